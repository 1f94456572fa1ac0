//! The log of operations. It is changed by splicing its text, so that keys from a later release survive.

use super::Config;
use crate::console::{Warning, failure};
use crate::json::{Document, Fault, Step, Vocabulary};
use anyhow::{Result, ensure};
use particle_core::model::{Attractor, Collider, Emitter, Forces, Link, Look, System};
use particle_core::ops::{ApplyError, Operation};
use serde::Serialize;
use std::path::Path;

const LIMIT: usize = 100_000;
/// Replay lists this many skipped operations and clamped values.
const WARNINGS: usize = 10;

/// Every key that some operation has.
#[derive(schemars::JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct Keys {
    op: (),
    def: Emitter,
    forces: Forces,
    particle: Look,
    collider: Collider,
    attractor: Attractor,
    #[serde(flatten)]
    link: Link,
    to: (),
    fields: (),
    looping: (),
    prewarm: (),
    continues: (),
}

#[derive(Serialize)]
struct Written<'a> {
    #[serde(flatten)]
    operation: &'a Operation,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    continues: bool,
}

pub struct Entry {
    pub operation: Operation,
    /// Whether the command that recorded the entry before also recorded this one, so that `undo` takes both.
    pub continues: bool,
    offset: usize,
}

pub struct Log {
    document: Document,
    pub entries: Vec<Entry>,
}

impl Log {
    pub fn empty(path: &Path) -> Self {
        Self { document: Document { path: path.into(), text: "[]\n".into() }, entries: Vec::new() }
    }

    pub fn read(path: &Path, warnings: &mut Vec<Warning>) -> Result<Self> {
        let damaged = |fault: Fault| {
            let cure = "The log is left as it is. Mend it, or run init to keep it as a .bak and start again";
            failure("bad-file", format!("{}\n{cure}", fault.in_file(path)))
        };
        let document = Document::open(path).map_err(damaged)?;
        let Some(document) = document.filter(|document| !document.text.trim().is_empty()) else {
            return Ok(Self::empty(path));
        };
        let (mut vocabulary, mut marks) = (Vocabulary::of::<Keys>(), Vec::new());
        vocabulary.limit = Some((LIMIT, "operations"));
        let strangers = document.survey(&vocabulary, |path, offset| match (path, marks.last_mut()) {
            ([Step::Index(_)], _) => marks.push((offset, false)),
            ([_, Step::Key("continues")], Some(mark)) => mark.1 = document.text.as_bytes()[offset] == b't',
            _ => {}
        });
        warnings.extend(document.typo_warnings(&strangers.map_err(damaged)?).into_iter().take(WARNINGS));
        let operations = document.parse::<Vec<Operation>>().map_err(damaged)?.into_iter();
        let entries =
            operations.zip(marks).map(|(operation, (offset, continues))| Entry { operation, continues, offset });
        Ok(Self { entries: entries.collect(), document })
    }

    /// Folds the operations in order. One that does not fit is skipped with a warning, as older logs have them.
    pub fn replay(&self, config: &Config, warnings: &mut Vec<Warning>) -> Result<System> {
        let (mut system, mut skipped) = (config.empty_system(), Vec::new());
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
        self.document.locate(&mut skipped);
        warnings.extend(skipped.iter().map(|fault| Warning::new("skipped", fault.in_file(&self.document.path))));
        Ok(system)
    }

    /// Explains a replayed system that cannot be played, by the operations that hold bad values.
    pub fn bad_values(&self) -> anyhow::Error {
        let faults = self.entries.iter().enumerate().rev().flat_map(|(index, entry)| {
            let problems = entry.operation.check().into_iter().filter(|problem| !problem.playable);
            problems.map(move |problem| Fault::new(format!("/{index}{}", problem.pointer), problem.message))
        });
        self.document.error(faults.take(WARNINGS).collect())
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
            self.entries.len() + operations.len() <= LIMIT,
            "the log is at its limit of {LIMIT} operations; {compact}"
        );
        let whole = self.document.text.trim_end();
        let mut text = whole.strip_suffix(']').unwrap_or(whole).trim_end().to_owned();
        for (index, operation) in operations.iter().enumerate() {
            text += if self.entries.is_empty() && index == 0 { "\n  " } else { ",\n  " };
            text += &serde_json::to_string(&Written { operation, continues: index > 0 })?;
        }
        text += "\n]\n";
        ensure!(text.len() <= 64 << 20, "the log is at its limit of 64 MiB; {compact}");
        Ok(text)
    }
}
