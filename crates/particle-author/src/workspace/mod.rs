//! An effect's files, and what can be done to them.

mod change;
mod copy;
mod fix;
mod import;
mod transaction;
mod undo;

pub use change::Change;
pub use copy::save_copy;

use crate::dimensions::Dimensions;
use crate::draft::Draft;
use crate::edit::Edit;
use crate::error::{Result, Warning, bail};
use crate::lint::{Lint, Report};
use crate::script::{self, Command, Parser, Script};
use crate::store::{self, Config, Location, Log, Subject};
use particle_core::Effect;
use std::path::{Path, PathBuf};
use transaction::{Start, Transaction};

/// An effect that is being authored: a config, a log and a `system.json`, none of which need exist yet.
///
/// It holds no file open. Each change takes the log's lock, and is written whole or not at all, so any number of
/// workspaces, threads and processes can share the files.
#[derive(Debug)]
pub struct Workspace {
    location: Location,
    dry_run: bool,
    warnings: Vec<Warning>,
}

impl Workspace {
    /// The effect in a folder. The config's paths, and those given to its methods and edits, are relative to that.
    pub fn new(folder: impl Into<PathBuf>, dimensions: Dimensions) -> Self {
        let location = Location { folder: folder.into(), dimensions, config: None };
        Self { location, dry_run: false, warnings: Vec::new() }
    }

    /// Uses this config in place of the default one. It must exist, unless `init` or an import is to create it.
    pub fn set_config(&mut self, path: impl Into<PathBuf>) {
        self.location.config = Some(path.into());
    }

    /// While this is on, changes are checked and described, but not written.
    pub fn set_dry_run(&mut self, dry_run: bool) {
        self.dry_run = dry_run;
    }

    /// Whether it is 2D or 3D.
    pub fn dimensions(&self) -> Dimensions {
        self.location.dimensions
    }

    /// The warnings since this was last called.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        std::mem::take(&mut self.warnings)
    }

    /// Makes one change.
    pub fn edit(&mut self, edit: &Edit) -> Result<Change> {
        self.execute(Parser::new(self.dimensions()).parse(edit.words())?)
    }

    /// Makes all of a script's changes, or none. They are one step for [`undo`](Self::undo).
    pub fn run(&mut self, script: Script) -> Result<Change> {
        let start = if script.restarts() { Start::Afresh } else { Start::Log };
        self.transact(start, |draft| script.run(draft))
    }

    /// Replaces the log and the settings with those that give a `system.json`.
    pub fn import(&mut self, file: &Path) -> Result<Change> {
        let path = self.location.folder.join(file);
        let mut warnings = Vec::new();
        let system = store::read_for_editing(&path, self.dimensions(), "import", &mut warnings);
        self.warnings.append(&mut warnings);
        let system = system?;
        self.transact(Start::Afresh, |draft| import::import(&system, &path, draft))
    }

    /// Takes back this many changes.
    pub fn undo(&mut self, count: usize) -> Result<Change> {
        let mut transaction = self.begin(Start::Log)?;
        undo::undo(&mut transaction, count)?;
        transaction.commit(&mut self.warnings)
    }

    /// What the log gives, ready to play.
    pub fn effect(&mut self) -> Result<Effect> {
        let config = self.config()?;
        Ok(self.subject(&config, None)?.effect)
    }

    /// The shortest script that rebuilds the effect.
    pub fn script(&mut self) -> Result<String> {
        let config = self.config()?;
        let effect = self.subject(&config, None)?.effect;
        Ok(script::rebuilding_script(effect.system(), &config, &mut self.warnings))
    }

    /// Writes `system.json`, and gives its path. One that was received or edited by hand is first backed up.
    pub fn publish(&mut self) -> Result<PathBuf> {
        let config = self.config()?;
        let subject = self.subject(&config, None)?;
        if let Some(message) = subject.mistaken(&config) {
            bail!("{message}");
        }
        if !self.dry_run {
            subject.publish(&config, &mut self.warnings)?;
        }
        Ok(subject.path)
    }

    /// Checks the `system.json` that was last published, and that it is up to date.
    pub fn validate(&mut self, lint: &Lint) -> Result<Report> {
        Ok(lint.published(&self.config()?))
    }

    /// Applies the cures of the lint's findings as one change, and publishes the result.
    pub fn fix(&mut self, lint: &Lint) -> Result<Change> {
        let change = self.cure(lint)?;
        self.publish()?;
        Ok(change)
    }

    /// Applies the cures to a `system.json` that has no log, keeping the old one as a backup.
    pub fn fix_file(&mut self, file: &Path, lint: &Lint) -> Result<Change> {
        fix::fix_file(&self.location.folder.join(file), lint, self.dry_run, &mut self.warnings)
    }

    fn begin(&mut self, start: Start) -> Result<Transaction> {
        Transaction::begin(&self.location, start, self.dry_run, &mut self.warnings)
    }

    fn transact(&mut self, start: Start, change: impl FnOnce(&mut Draft) -> Result<()>) -> Result<Change> {
        let mut transaction = self.begin(start)?;
        change(&mut transaction.draft)?;
        transaction.commit(&mut self.warnings)
    }
}

/// For the project's own front ends.
#[doc(hidden)]
impl Workspace {
    pub fn execute(&mut self, command: Command) -> Result<Change> {
        let start = if command.restarts() { Start::Afresh } else { Start::Log };
        self.transact(start, |draft| command.change(draft))
    }

    /// [`fix`](Self::fix), less the publishing.
    pub fn cure(&mut self, lint: &Lint) -> Result<Change> {
        let mut transaction = self.begin(Start::Log)?;
        let draft = &mut transaction.draft;
        if let Some(message) = store::received_effect(&draft.config, &draft.log) {
            bail!("{message}");
        }
        fix::apply_cures(lint, draft);
        transaction.commit(&mut self.warnings)
    }

    pub fn folder(&self) -> &Path {
        &self.location.folder
    }

    pub fn has_named_config(&self) -> bool {
        self.location.config.is_some()
    }

    pub fn config(&mut self) -> Result<Config> {
        Config::load(&self.location, &mut self.warnings)
    }

    pub fn log(&mut self, config: &Config) -> Result<Log> {
        Log::read(&config.log_path(), &mut self.warnings)
    }

    pub fn subject(&mut self, config: &Config, file: Option<&Path>) -> Result<Subject> {
        Subject::load(config, file.map(|file| self.location.folder.join(file)).as_deref(), &mut self.warnings)
    }

    pub fn warnings(&mut self) -> &mut Vec<Warning> {
        &mut self.warnings
    }
}
