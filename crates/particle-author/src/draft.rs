//! An effect with changes that are not written yet.

use crate::ceiling::Load;
use crate::dimensions::Dimensions;
use crate::error::{Error, ErrorKind, Result, Warning, bail};
use crate::overruled::Overruled;
use crate::store::{Config, Location, Log, Settings};
use crate::{rebuild, words};
use particle_core::model::{Emitter, System, Vector};
use particle_core::ops::Operation;
use particle_core::table::Record;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Sprites and mesh files that are to be written, by their paths from the folder of `system.json`.
pub type AssetCopies = BTreeMap<String, Vec<u8>>;

/// A system with changes that are not written yet.
#[derive(Clone)]
pub struct Draft {
    pub dimensions: Dimensions,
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
    pub asset_copies: AssetCopies,
    /// The folder of the script that is being run, if it came from a file.
    pub script_folder: Option<PathBuf>,
    /// The scripts that are being included, outermost first, if this is the draft of the last.
    pub including: Vec<PathBuf>,
    /// How many files have been included.
    pub included: usize,
}

impl Draft {
    /// An empty draft that belongs to no files.
    pub fn scratch(dimensions: Dimensions) -> Self {
        Self::empty(Config::built_in(dimensions))
    }

    /// An empty draft that is never written, in the folder of `file` and with the field and timeline of `like`.
    pub fn beside(file: &Path, like: &System) -> Result<Self> {
        let folder = file.parent().unwrap_or(Path::new("")).into();
        let mut config = Config::unwritten(Location { folder, dimensions: Dimensions::of(like), config: None });
        config.change(Settings::of(like))?;
        Ok(Self::empty(config))
    }

    pub fn empty(config: Config) -> Self {
        Self {
            dimensions: config.location.dimensions,
            system: config.empty_system(),
            log: Log::empty(&config.log_path()),
            config,
            said: Vec::new(),
            warnings: Vec::new(),
            recorded: Vec::new(),
            before: Load::default(),
            restarted: false,
            configured: false,
            asset_copies: AssetCopies::new(),
            script_folder: None,
            including: Vec::new(),
            included: 0,
        }
    }

    /// A draft that goes on from a log.
    pub fn replay(config: Config, log: Log, warnings: &mut Vec<Warning>) -> Result<Self> {
        let system = log.replay(&config, warnings)?;
        let before = config.ceiling().load(&system);
        Ok(Self { system, before, log, ..Self::empty(config) })
    }

    /// Checks an operation's values, applies it and says what it means.
    pub fn record(&mut self, operation: Operation) -> Result<()> {
        check(&operation, true)?;
        let overruled = Overruled::by(&operation, &self.system);
        overruled.unbinds.into_iter().chain([operation]).try_for_each(|operation| self.adopt(operation))?;
        self.said.extend(self.recorded.last().map(|operation| words::operation(operation, &self.system)));
        overruled.messages.into_iter().for_each(|message| self.warn("unbound", message));
        Ok(())
    }

    /// Applies an operation that was worked out from an effect, if players would accept its values.
    pub fn adopt_checked(&mut self, operation: Operation) -> Result<()> {
        check(&operation, false).map_err(|error| match &operation {
            Operation::AddEmitter { def } | Operation::EditEmitter { def } => {
                error.within(format_args!("{:?}", def.name))
            }
            Operation::SetForces { emitter: Some(name), .. }
            | Operation::SetParticle { emitter: name, .. }
            | Operation::SetMaterial { emitter: name, .. }
            | Operation::AddLight { emitter: name, .. } => error.within(format_args!("{name:?}")),
            _ => error,
        })?;
        self.adopt(operation)
    }

    /// Records what turns the effect into `new`, which has the same emitters and links.
    pub fn change_to(&mut self, new: &System) -> Result<()> {
        if new.duration_ms != self.system.duration_ms {
            self.set_duration(*new.duration_ms)?;
        }
        rebuild::changes(&self.system, new).into_iter().try_for_each(|operation| self.adopt_checked(operation))
    }

    /// Applies an operation whose values are already accepted.
    pub fn adopt(&mut self, operation: Operation) -> Result<()> {
        self.system.apply(&operation)?;
        self.recorded.push(operation);
        Ok(())
    }

    /// Empties the log.
    pub fn restart(&mut self) {
        *self = Self {
            said: std::mem::take(&mut self.said),
            warnings: std::mem::take(&mut self.warnings),
            script_folder: self.script_folder.take(),
            including: std::mem::take(&mut self.including),
            included: self.included,
            restarted: true,
            ..Self::empty(self.config.clone())
        };
    }

    /// Replaces the log and the settings with those that give `system`. If that is over budget it is let in, since
    /// editing is the only way to turn it down, but it cannot then be raised.
    pub fn restart_as(&mut self, system: &System) -> Result<()> {
        self.restart();
        self.configure(Settings::of(system))?;
        if system.prewarm {
            self.adopt(Operation::SetTimeline { looping: system.looping, prewarm: Some(true) })?;
        }
        rebuild::operations(system).into_iter().try_for_each(|operation| self.adopt(operation))?;
        self.before = self.config.ceiling().load(&self.system);
        Ok(())
    }

    /// For a command that changes the duration only as a consequence.
    pub fn set_duration(&mut self, duration_ms: u32) -> Result<()> {
        self.said.push(format!("the duration was {} ms, and is now {duration_ms}", self.system.duration_ms));
        self.keep_background()?;
        self.configure(Settings { duration_ms: Some(duration_ms), ..Settings::default() })
    }

    /// Having a config at all changes the default background, which must not happen unasked.
    pub fn keep_background(&mut self) -> Result<()> {
        let background = self.config.is_absent().then(|| self.config.background());
        self.config.change(Settings { background, ..Settings::default() })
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
            bail!("{} {}", words::flag_at(System::TABLE, &problem.pointer), problem.message);
        }
        self.system.field = empty.field;
        self.system.duration_ms = empty.duration_ms;
        self.system.fps = empty.fps;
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
        self.system
            .emitter(name)
            .ok_or_else(|| Error::new(ErrorKind::UnknownEmitter, words::unknown_emitter(name, &self.system)))
    }

    pub fn centre(&self) -> Vector {
        self.system.extents().map(|extent| extent / 2.0)
    }
}

/// Refuses bad values, by their flags. Unless it is `strict`, those that players clamp pass.
fn check(operation: &Operation, strict: bool) -> Result<()> {
    let problems = operation.check().into_iter().filter(|problem| strict || !problem.playable);
    let mut refusals: Vec<_> = problems
        .map(|problem| format!("{} {}", words::flag_at(Operation::TABLE, &problem.pointer), problem.message))
        .collect();
    refusals.dedup();
    if !refusals.is_empty() {
        bail!("{}", refusals.join("; "));
    }
    Ok(())
}
