//! What goes wrong, and what may have.

use particle_core::ops::ApplyError;
use serde::Serialize;
use std::fmt::Display;
use std::path::Path;

/// The result of anything that can be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why nothing was done. Its message names the cause and the cure.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    line: Option<usize>,
    faults: Vec<Fault>,
}

/// The sorts of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An edit has an unknown command or flag, or a value of the wrong form.
    Usage,
    /// A change is well formed, but a value is out of range or it does not fit the effect.
    Refused,
    /// A change names an emitter that is not declared.
    UnknownEmitter,
    /// A change would take the effect over its budget.
    OverBudget,
    /// A config, log, script or `system.json` is missing or malformed.
    BadFile,
    /// A file could not be written.
    Io,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), line: None, faults: Vec::new() }
    }

    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    pub(crate) fn bad_file(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::BadFile, message)
    }

    /// Lists the faults of a JSON file.
    pub(crate) fn in_file(path: &Path, faults: Vec<Fault>) -> Self {
        let lines: Vec<_> = faults.iter().map(|fault| fault.in_file(path)).collect();
        Self { faults, ..Self::bad_file(lines.join("\n")) }
    }

    /// Says where it happened, before the message.
    pub(crate) fn within(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    /// Adds a line of advice.
    pub(crate) fn advising(self, cure: &str) -> Self {
        Self { message: format!("{}\n{cure}", self.message), ..self }
    }

    pub(crate) fn in_script(self, name: &str, line: usize, kind: ErrorKind) -> Self {
        Self { kind, line: Some(line), ..self.within(format_args!("{name}: line {line}")) }
    }

    /// What sort of error it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line of the script that is at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// Each place at fault in a JSON file.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }
}

impl From<ApplyError> for Error {
    fn from(error: ApplyError) -> Self {
        let is_unknown = matches!(error, ApplyError::UnknownEmitter(_));
        Self::new(if is_unknown { ErrorKind::UnknownEmitter } else { ErrorKind::Refused }, error.to_string())
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::new(ErrorKind::Refused, error.to_string())
    }
}

/// Returns a refusal with this message.
macro_rules! bail {
    ($($message:tt)*) => {
        return Err($crate::error::Error::new($crate::error::ErrorKind::Refused, format!($($message)*)))
    };
}

/// Returns a refusal unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        let holds: bool = $condition;
        if !holds {
            $crate::error::bail!($($message)*);
        }
    };
}

pub(crate) use {bail, ensure};

/// Something that worked, but perhaps not as the author meant.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Warning {
    /// A stable name for this sort of warning.
    pub code: &'static str,
    /// The cause and the cure.
    pub message: String,
}

impl Warning {
    #[doc(hidden)]
    pub fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }
}

/// Something wrong at one place in a JSON file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// A JSON pointer; empty for the whole document.
    pub pointer: String,
    /// The cause and the cure.
    pub message: String,
    /// The line of that value, or of the nearest one around it.
    pub line: Option<usize>,
}

impl Fault {
    pub(crate) fn new(pointer: impl Into<String>, message: impl Into<String>) -> Self {
        Self { pointer: pointer.into(), line: None, message: message.into() }
    }

    /// As `FILE:LINE: POINTER: MESSAGE`.
    pub fn in_file(&self, path: &Path) -> String {
        let line = self.line.map_or(String::new(), |line| format!(":{line}"));
        let pointer = if self.pointer.is_empty() { String::new() } else { format!(" {}:", self.pointer) };
        format!("{}{line}:{pointer} {}", path.display(), self.message)
    }

    pub(crate) fn error(self, path: &Path) -> Error {
        Error::in_file(path, vec![self])
    }
}

impl From<particle_core::Problem> for Fault {
    fn from(problem: particle_core::Problem) -> Self {
        Self::new(problem.pointer, problem.message)
    }
}
