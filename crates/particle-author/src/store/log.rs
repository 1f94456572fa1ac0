//! The log of operations. It is changed by splicing its text, so that keys from a later release survive.

use super::Config;
use crate::error::{Error, Fault, Result, Warning, ensure};
use crate::files::Fingerprint;
use crate::json::vocabulary::{LOG, OPERATIONS};
use crate::json::{Document, Step};
use particle_core::model::{Shape, System};
use particle_core::ops::{ApplyError, Operation};
use serde::Serialize;
use std::path::Path;

/// Replay lists this many skipped operations and clamped values.
const WARNINGS: usize = 10;

#[derive(Serialize)]
struct Written<'a> {
    #[serde(flatten)]
    operation: &'a Operation,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    continues: bool,
}

#[derive(Clone)]
pub struct Entry {
    pub operation: Operation,
    /// Whether the command that recorded the entry before also recorded this one, so that `undo` takes both.
    pub continues: bool,
    offset: usize,
}

#[derive(Clone)]
pub struct Log {
    document: Document,
    pub entries: Vec<Entry>,
    absent: bool,
}

impl Log {
    pub fn empty(path: &Path) -> Self {
        Self { document: Document { path: path.into(), text: "[]\n".into() }, entries: Vec::new(), absent: true }
    }

    pub fn read(path: &Path, warnings: &mut Vec<Warning>) -> Result<Self> {
        let log = Document::open(path).and_then(|document| match document.filter(|it| !it.text.trim().is_empty()) {
            Some(document) => Self::of(document, warnings),
            None => Ok(Self::empty(path)),
        });
        let cure = "The log is left as it is. Mend it, or run init to keep it as a .bak and start again";
        log.map_err(|fault| fault.error(path).advising(cure))
    }

    pub fn of(document: Document, warnings: &mut Vec<Warning>) -> Result<Self, Fault> {
        let mut marks = Vec::new();
        let unknown_keys = document.survey(&LOG, |path, offset| match (path, marks.last_mut()) {
            ([Step::Index(_)], _) => marks.push((offset, false)),
            ([_, Step::Key("continues")], Some(mark)) => mark.1 = document.text.as_bytes()[offset] == b't',
            _ => {}
        });
        warnings.extend(document.typo_warnings(&unknown_keys?).into_iter().take(WARNINGS));
        let operations = document.parse::<Vec<Operation>>()?.into_iter();
        let entries =
            operations.zip(marks).map(|(operation, (offset, continues))| Entry { operation, continues, offset });
        Ok(Self { entries: entries.collect(), document, absent: false })
    }

    /// Folds the operations in order. One that does not fit is skipped with a warning, as older logs have them.
    pub fn replay(&self, config: &Config, warnings: &mut Vec<Warning>) -> Result<System> {
        let mut system = config.empty_system();
        let mut skipped = Vec::new();
        for (index, entry) in self.entries.iter().enumerate() {
            match system.apply(&entry.operation) {
                Err(error @ ApplyError::Limit(..)) => {
                    return Err(self.document.error(vec![Fault::new(format!("/{index}"), error.to_string())]));
                }
                Err(error) if skipped.len() < WARNINGS => {
                    skipped
                        .push(Fault::new(format!("/{index}"), format!("operation {} is skipped: {error}", index + 1)));
                }
                _ => {}
            }
        }
        warnings.extend(self.other_dimensions(system.is_planar()));
        self.document.locate(&mut skipped);
        warnings.extend(skipped.iter().map(|fault| Warning::new("skipped", fault.in_file(&self.document.path))));
        Ok(system)
    }

    /// Whether the log gave this system after any of its operations.
    pub fn ever_gave(&self, wanted: &System, config: &Config) -> bool {
        let mut system = config.empty_system();
        system == *wanted
            || self.entries.iter().any(|entry| system.apply(&entry.operation).is_ok() && system == *wanted)
    }

    /// Both binaries use the same log by default, and a log does not say whose it is. Its emitters' depths do.
    fn other_dimensions(&self, planar: bool) -> Option<Warning> {
        let first = self.entries.iter().find_map(|entry| match &entry.operation {
            Operation::AddEmitter { def } => Some(def),
            _ => None,
        })?;
        let (kind, tool) = match (planar, first.position[2] != 0.0) {
            (true, true) => ("3D", "particle-3d"),
            (false, false) if first.extent.size[2] == 0.0 && first.shape != Shape::Box => ("2D", "particle-2d"),
            _ => return None,
        };
        let message = format!(
            "{} looks like a {kind} effect; use {tool}, or work in another folder",
            self.document.path.display()
        );
        Some(Warning::new("other-dimensions", message))
    }

    /// Explains a replayed system that cannot be played, by the operations that hold bad values.
    pub fn bad_values(&self) -> Error {
        let faults = self.entries.iter().enumerate().rev().flat_map(|(index, entry)| {
            let problems = entry.operation.check().into_iter().filter(|problem| !problem.playable);
            problems.map(move |problem| Fault::new(format!("/{index}{}", problem.pointer), problem.message))
        });
        self.document.error(faults.take(WARNINGS).collect())
    }

    /// Identifies the first `count` entries, whatever follows them. None if there are not so many.
    pub fn fingerprint(&self, count: usize) -> Option<Fingerprint> {
        let text = &self.document.text;
        let end = self.entries.get(count).map_or(text.len(), |next| next.offset);
        (count <= self.entries.len()).then(|| Self::fingerprint_of(&text[..end]))
    }

    /// Identifies all the entries in a log's text.
    pub fn fingerprint_of(text: &str) -> Fingerprint {
        Fingerprint::of(text.trim_end_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ']')).as_bytes())
    }

    /// Whether the file was missing or blank, which is less than an empty list.
    pub fn is_absent(&self) -> bool {
        self.absent
    }

    /// Keeps the first `count` entries.
    pub fn truncate(&mut self, count: usize) {
        if let Some(first) = self.entries.get(count) {
            let kept = self.document.text[..first.offset].trim_end().trim_end_matches(',');
            self.document.text = format!("{kept}{}]\n", if count == 0 { "" } else { "\n" });
            self.entries.truncate(count);
        }
    }

    /// The text with one command's operations added.
    pub fn text_with(&self, operations: &[Operation]) -> Result<String> {
        if operations.is_empty() {
            return Ok(self.document.text.clone());
        }
        let compact = "to shorten it, run render, then import system.json";
        ensure!(
            self.entries.len() + operations.len() <= OPERATIONS,
            "the log is at its limit of {OPERATIONS} operations; {compact}"
        );
        let whole = self.document.text.trim_end();
        let mut text = whole.strip_suffix(']').unwrap_or(whole).trim_end().to_owned();
        for (index, operation) in operations.iter().enumerate() {
            text += if self.entries.is_empty() && index == 0 { "\n  " } else { ",\n  " };
            text += &serde_json::to_string(&Written { operation, continues: index > 0 })?;
        }
        text += "\n]\n";
        ensure!(text.len() as u64 <= crate::files::LIMIT, "the log is at its limit of 64 MiB; {compact}");
        Ok(text)
    }
}
