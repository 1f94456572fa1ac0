//! One command's changes to a workspace, which are kept whole or not at all.

use crate::ceiling::Load;
use crate::console::{Reply, Warning};
use crate::files::{self, Lock, Staged};
use crate::store::{Config, Log, Settings};
use crate::{Context, Tool, args, words};
use anyhow::{Result, anyhow, bail};
use particle_core::model::{Emitter, System, Vector};
use particle_core::ops::Operation;
use serde_json::json;

/// A system with changes that are not written yet.
pub struct Draft {
    pub tool: Tool,
    pub config: Config,
    pub system: System,
    /// What was understood, in plain words.
    pub said: Vec<String>,
    pub warnings: Vec<Warning>,
    pub recorded: Vec<Operation>,
    /// What the system needed before these changes.
    pub before: Load,
    /// The operations that come before `recorded`.
    pub log: Log,
    /// Whether the log that was there is replaced.
    restarted: bool,
}

/// How a command begins.
#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    /// From the log.
    Log,
    /// From nothing, so that a damaged log does not stand in the way.
    Afresh,
}

impl Draft {
    /// An empty draft that belongs to no files.
    pub fn scratch(tool: Tool) -> Self {
        Self::empty(tool, Config::built_in(tool.is_planar()))
    }

    fn empty(tool: Tool, config: Config) -> Self {
        let (system, log) = (config.empty_system(), Log::empty(&config.log_path()));
        let (said, warnings, recorded) = Default::default();
        Self { tool, config, system, said, warnings, recorded, before: Load::default(), log, restarted: false }
    }

    /// Lets `change` work on the log under its lock, checks the budget, and writes the result.
    pub fn transact(
        context: &mut Context,
        start: Start,
        dry_run: bool,
        change: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Reply> {
        let config = if start == Start::Log { Config::load(context)? } else { Config::load_or_start(context)? };
        let _lock = (!dry_run).then(|| Lock::wait(&config.log_path())).transpose()?;
        let mut draft = Self::empty(context.tool, config);
        if start == Start::Log {
            draft.log = Log::read(&draft.config.log_path(), &mut context.warnings)?;
            draft.system = draft.log.replay(&draft.config, &mut context.warnings)?;
            draft.before = draft.config.ceiling().load(&draft.system);
        }
        change(&mut draft)?;
        draft.config.require(context)?;
        let load = draft.config.ceiling().admit(&draft.system, draft.before)?;
        let text = draft.log.text_with(&draft.recorded)?;
        if !dry_run {
            draft.write(&text)?;
        }
        context.warnings.append(&mut draft.warnings);
        Ok(draft.reply(load, dry_run, context.json))
    }

    /// Stages every file before it replaces any, so that a full disk changes nothing.
    fn write(&mut self, log: &str) -> Result<()> {
        let (path, backup, mut staged) = (self.config.log_path(), self.config.backup_path(), Vec::new());
        let holds_something = |old: &Vec<u8>| old.iter().any(|byte| !b"[] \t\r\n".contains(byte));
        match self.restarted.then(|| std::fs::read(&path)) {
            Some(Ok(old)) if holds_something(&old) && old != log.as_bytes() => {
                staged.push(Staged::durable(&backup, &old)?);
                self.said.push(format!(
                    "the old log is kept as {}; to go back to it, copy it over {}",
                    backup.display(),
                    path.display()
                ));
            }
            Some(Err(error)) if error.kind() != std::io::ErrorKind::NotFound => {
                return Err(files::cannot_write(&path, error));
            }
            _ => {}
        }
        if let Some(text) = self.config.changed_text() {
            staged.push(Staged::durable(&self.config.path, text.as_bytes())?);
        }
        staged.push(Staged::durable(&path, log.as_bytes())?);
        staged.into_iter().try_for_each(Staged::commit)
    }

    fn reply(self, load: Load, dry_run: bool, as_json: bool) -> Reply {
        let (earlier, ceiling) = (self.log.entries.len(), self.config.ceiling().particles);
        let (count, verb) = (earlier + self.recorded.len(), if dry_run { "would record" } else { "recorded" });
        let mut lines = match self.recorded.len() {
            0 => Vec::new(),
            1 => vec![format!("{verb} operation {count}")],
            many => vec![format!("{verb} operation {count}, the last of {many} from this command")],
        };
        lines.extend(self.said.iter().cloned());
        lines.push(format!("projected live particles: {} of {ceiling}", load.particles));
        lines.extend(dry_run.then(|| "dry run: nothing was written".into()));
        // A long script's operations take several times more memory as a JSON tree.
        let recorded = if as_json { &self.recorded[..] } else { &[] };
        let json = json!({
            "operationCount": count, "recorded": recorded, "dryRun": dry_run, "summary": self.said,
            "projected": load.particles, "budget": ceiling,
        });
        Reply::new(lines, json)
    }

    /// Checks an operation's values, applies it and says what it means.
    pub fn record(&mut self, operation: Operation) -> Result<()> {
        let problems = operation.check().into_iter();
        let mut refusals: Vec<_> =
            problems.map(|problem| format!("{} {}", args::flag_at(&problem.pointer), problem.message)).collect();
        refusals.dedup();
        if !refusals.is_empty() {
            bail!(refusals.join("; "));
        }
        self.adopt(operation)?;
        self.said.extend(self.recorded.last().map(|operation| words::operation(operation, &self.system)));
        Ok(())
    }

    /// Applies an operation whose values are already accepted.
    pub fn adopt(&mut self, operation: Operation) -> Result<()> {
        self.system.apply(&operation)?;
        self.recorded.push(operation);
        Ok(())
    }

    /// Empties the log.
    pub fn restart(&mut self) {
        let (said, warnings) = (std::mem::take(&mut self.said), std::mem::take(&mut self.warnings));
        *self = Self { said, warnings, restarted: true, ..Self::empty(self.tool, self.config.clone()) };
    }

    /// Changes the config, and the system with it.
    pub fn configure(&mut self, settings: Settings) -> Result<()> {
        self.config.change(settings)?;
        let empty = self.config.empty_system();
        if let Some(problem) = empty.check().first() {
            bail!("{} {}", args::flag_at(&problem.pointer), problem.message);
        }
        (self.system.field, self.system.duration_ms, self.system.fps) = (empty.field, empty.duration_ms, empty.fps);
        if self.log.entries.is_empty() && self.recorded.is_empty() {
            self.system.looping = empty.looping;
        }
        Ok(())
    }

    pub fn warn(&mut self, code: &'static str, message: impl Into<String>) {
        self.warnings.push(Warning::new(code, message));
    }

    /// The emitter with this name, or an error that suggests the nearest.
    pub fn emitter(&self, name: &str) -> Result<&Emitter> {
        self.system.emitter(name).ok_or_else(|| anyhow!(words::unknown_emitter(name, &self.system)))
    }

    pub fn centre(&self) -> Vector {
        self.system.extents().map(|extent| extent / 2.0)
    }
}
