//! JSON files, read within limits and with every fault placed by line and path.

mod scan;
mod shape;
mod syntax;
pub mod vocabulary;

pub use scan::Step;
pub use shape::{conform, system_schema};

use crate::console::{Warning, failure};
use crate::files;
use scan::LineCounter;
use serde::de::DeserializeOwned;
use std::collections::{HashMap, HashSet};
use std::io;
use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};
use vocabulary::Vocabulary;

const DEPTH: usize = 64;
/// Serde holds a tagged object in memory whole, unknown keys and all. This bounds the values in the emissions.
const BUFFERED: usize = 1_000_000;
/// Unknown keys beyond this many are not examined.
const STRANGERS: usize = 200;

/// Something wrong at one place in a document.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Fault {
    /// A JSON pointer; empty for the whole document.
    pub pointer: String,
    pub message: String,
    pub line: Option<usize>,
}

impl Fault {
    pub fn new(pointer: impl Into<String>, message: impl Into<String>) -> Self {
        Self { pointer: pointer.into(), line: None, message: message.into() }
    }

    /// As `FILE:LINE: POINTER: MESSAGE`.
    pub fn in_file(&self, path: &Path) -> String {
        let line = self.line.map_or(String::new(), |line| format!(":{line}"));
        let pointer = if self.pointer.is_empty() { String::new() } else { format!(" {}:", self.pointer) };
        format!("{}{line}:{pointer} {}", path.display(), self.message)
    }

    pub fn error(&self, path: &Path) -> anyhow::Error {
        failure("bad-file", self.in_file(path))
    }
}

impl From<particle_core::Problem> for Fault {
    fn from(problem: particle_core::Problem) -> Self {
        Self::new(problem.pointer, problem.message)
    }
}

/// A key that readers skip.
pub struct Stranger {
    pub fault: Fault,
    /// Whether it looks like a known key.
    pub typo: bool,
}

/// The text of a JSON file.
pub struct Document {
    pub path: PathBuf,
    pub text: String,
}

impl Document {
    /// None if there is no such file.
    pub fn open(path: &Path) -> Result<Option<Self>, Fault> {
        let text = match files::read_bytes(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Err(error) => Err(error.into()),
            Ok(bytes) => files::decode(bytes),
        };
        let text = text.map_err(|error| Fault::new("", format!("cannot be read: {error}")))?;
        Ok(Some(Self { path: path.into(), text }))
    }

    /// Checks the limits before anything is built from the text, and finds unknown keys. `visit` sees each value's
    /// path and offset.
    pub fn survey(
        &self,
        vocabulary: &Vocabulary,
        mut visit: impl FnMut(&[Step], usize),
    ) -> Result<Vec<Stranger>, Fault> {
        let (mut strangers, mut known, mut buffered) = (Vec::new(), [Some(vocabulary); DEPTH + 1], 0);
        let mut counter = LineCounter::default();
        let excess = scan::scan(&self.text, |path, offset| {
            let depth = path.len();
            if depth == DEPTH && matches!(self.text.as_bytes()[offset], b'[' | b'{') {
                let message = format!("is nested deeper than the limit of {DEPTH} levels");
                return Break(self.fault_at(scan::pointer(&path[..3]), offset, message));
            }
            let (Some(step), above) = (path.last(), &path[..depth.saturating_sub(1)]) else { return Continue(()) };
            buffered += usize::from(path.get(2) == Some(&Step::Key("emission")));
            if buffered > BUFFERED {
                let message = format!("holds more than the limit of {BUFFERED} values; remove its unknown keys");
                return Break(self.fault_at(scan::pointer(&path[..3]), offset, message));
            }
            let parent = known[depth - 1];
            known[depth] = match (*step, parent) {
                (_, None) => None,
                (Step::Index(index), Some(list)) => match list.limit.filter(|&(limit, _)| index >= limit) {
                    Some((limit, what)) => {
                        let message = format!("holds more than the limit of {limit} {what}");
                        return Break(self.fault_at(scan::pointer(above), offset, message));
                    }
                    None => parent,
                },
                (Step::Key(key), Some(object)) => object.get(key).or_else(|| {
                    if strangers.len() < STRANGERS {
                        let place = || (scan::pointer(path), counter.line_at(&self.text, offset));
                        strangers.extend(object.stranger(key, place));
                    }
                    None
                }),
            };
            visit(path, offset);
            Continue(())
        });
        excess.map_or(Ok(strangers), Err)
    }

    pub fn typo_warnings(&self, strangers: &[Stranger]) -> Vec<Warning> {
        let typos = strangers.iter().filter(|stranger| stranger.typo);
        typos.map(|stranger| Warning::new("unknown-key", stranger.fault.in_file(&self.path))).collect()
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Fault> {
        serde_json::from_str(&self.text).map_err(|error| {
            // Bad syntax further on is the likelier cause, as when a decimal comma makes a vector too long.
            let error = serde_json::from_str::<serde::de::IgnoredAny>(&self.text).err().unwrap_or(error);
            let offset = syntax::offset(&self.text, &error);
            // Tracking the path slows parsing, so it is done only to explain a failure.
            let pointer =
                if error.is_data() { syntax::failing_pointer::<T>(&self.text) } else { self.pointer_at(offset) };
            self.fault_at(pointer, offset, syntax::explain(&self.text, offset, &error))
        })
    }

    /// Gives each fault the line of its value, or of the nearest one around it.
    pub fn locate<'a>(&self, faults: impl IntoIterator<Item = &'a mut Fault>) {
        let mut faults: Vec<_> = faults.into_iter().filter(|fault| fault.line.is_none()).collect();
        let wanted: Vec<String> = faults.iter().map(|fault| fault.pointer.clone()).collect();
        if wanted.is_empty() {
            return;
        }
        let mut lines: HashMap<&str, Option<usize>> =
            wanted.iter().flat_map(|pointer| ancestors(pointer)).map(|pointer| (pointer, None)).collect();
        let entered: HashSet<&str> = wanted.iter().flat_map(|pointer| ancestors(pointer).skip(1)).collect();
        let (mut counter, mut skip_below, mut left) = (LineCounter::default(), usize::MAX, lines.len());
        scan::scan(&self.text, |path, offset| {
            if path.len() <= skip_below {
                let pointer = scan::pointer(path);
                skip_below = if entered.contains(pointer.as_str()) { usize::MAX } else { path.len() };
                if let Some(line) = lines.get_mut(pointer.as_str()) {
                    left -= usize::from(line.replace(counter.line_at(&self.text, offset)).is_none());
                }
            }
            if left == 0 { Break(()) } else { Continue(()) }
        });
        for (fault, pointer) in faults.iter_mut().zip(&wanted) {
            fault.line = ancestors(pointer).find_map(|pointer| lines[pointer]);
        }
    }

    /// One error that lists these faults, placed.
    pub fn error(&self, mut faults: Vec<Fault>) -> anyhow::Error {
        self.locate(&mut faults);
        failure("bad-file", faults.iter().map(|fault| fault.in_file(&self.path)).collect::<Vec<_>>().join("\n"))
    }

    fn fault_at(&self, pointer: String, offset: usize, message: String) -> Fault {
        Fault { pointer, line: Some(LineCounter::default().line_at(&self.text, offset)), message }
    }

    /// The pointer of the last value that starts before `offset`.
    fn pointer_at(&self, offset: usize) -> String {
        let mut last = Vec::new();
        scan::scan(&self.text, |path, start| {
            if start > offset || path.len() > DEPTH {
                return Break(());
            }
            path.clone_into(&mut last);
            Continue(())
        });
        scan::pointer(&last)
    }
}

/// A pointer and those around it, innermost first.
fn ancestors(pointer: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(pointer), |pointer| pointer.rsplit_once('/').map(|(parent, _)| parent))
}
