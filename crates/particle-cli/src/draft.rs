//! An effect with changes that are not written yet.

use crate::ceiling::Load;
use crate::console::Warning;
use crate::store::{Config, Log, Settings};
use crate::{Tool, args, words};
use anyhow::{Result, anyhow, bail};
use particle_core::model::{Emitter, System, Vector};
use particle_core::ops::Operation;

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
    pub restarted: bool,
    /// Whether settings were given, even if they changed nothing.
    pub configured: bool,
}

impl Draft {
    /// An empty draft that belongs to no files.
    pub fn scratch(tool: Tool) -> Self {
        Self::empty(tool, Config::built_in(tool.is_planar()))
    }

    pub fn empty(tool: Tool, config: Config) -> Self {
        Self {
            tool,
            system: config.empty_system(),
            log: Log::empty(&config.log_path()),
            config,
            said: Vec::new(),
            warnings: Vec::new(),
            recorded: Vec::new(),
            before: Load::default(),
            restarted: false,
            configured: false,
        }
    }

    /// A draft that goes on from a log.
    pub fn replay(tool: Tool, config: Config, log: Log, warnings: &mut Vec<Warning>) -> Result<Self> {
        let system = log.replay(&config, warnings)?;
        let before = config.ceiling().load(&system);
        Ok(Self { system, before, log, ..Self::empty(tool, config) })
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
        let log = self.config.log_path();
        self.config.change(settings)?;
        self.configured = true;
        if self.config.log_path() != log {
            let paths = [self.config.log_path(), self.config.system_path(), self.config.preview_path()];
            let paths = words::list(&paths.map(|path| path.display().to_string()), "and");
            let config = self.config.path.display();
            self.said
                .push(format!("{} belongs to another effect, so {config} has its own files: {paths}", log.display()));
        }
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
