//! One command's turn at a workspace's files: read under the lock, changed in memory, then written whole or not at all.

use super::Change;
use crate::draft::Draft;
use crate::error::{Error, Result, Warning, ensure};
use crate::files::{self, Batch, Lock};
use crate::json::Document;
use crate::shell;
use crate::store::{self, Checkpoint, Config, History, Location, Log, Replaced};
use std::path::PathBuf;

/// How a command begins.
#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    /// From the log.
    Log,
    /// From nothing, so that a damaged log does not stand in the way.
    Afresh,
}

pub struct Transaction {
    pub draft: Draft,
    /// None in a dry run.
    lock: Option<Lock>,
    /// The log that was read. A config that is created or removed may name another.
    log_path: PathBuf,
    /// The checkpoints that were taken back, newest first.
    reverted: Vec<Checkpoint>,
}

impl Transaction {
    pub fn begin(location: &Location, start: Start, dry_run: bool, warnings: &mut Vec<Warning>) -> Result<Self> {
        let (mut config, lock) = lock_and_load(location, start, dry_run, warnings)?;
        let log_path = config.log_path();
        let draft = match start {
            Start::Log => Draft::replay(config, Log::read(&log_path, warnings)?, warnings)?,
            Start::Afresh => {
                store::reserve_own_files(&mut config);
                Draft::empty(config)
            }
        };
        Ok(Self { draft, lock, log_path, reverted: Vec::new() })
    }

    pub fn is_dry(&self) -> bool {
        self.lock.is_none()
    }

    /// The newest command that changed more than the log's end, and that led to the log as it is.
    pub fn last_checkpoint(&self) -> Option<Checkpoint> {
        let is_reverted = |checkpoint: &Checkpoint| self.reverted.iter().any(|other| other.file == checkpoint.file);
        History::of(&self.log_path).checkpoints().find(|it| !is_reverted(it) && it.leads_to(&self.draft.log))
    }

    /// Brings back the log and the config from before a checkpoint's command.
    pub fn revert(&mut self, checkpoint: Checkpoint) -> Result<()> {
        let mut config = self.draft.config.clone();
        if let Some(revision) = &checkpoint.revision {
            let flag = shell::named("--config", &checkpoint.config.to_string_lossy());
            let is_same = files::is_same_path(&config.location.folder.join(&checkpoint.config), &config.path);
            ensure!(is_same, "the command to take back changed another config; run `undo {flag}`");
            if !config.revert(revision)? {
                self.draft.said.push(format!("what has been edited in {} since is kept", config.path.display()));
            }
        }
        let log = match checkpoint.replaced {
            Replaced::Nothing(length) => {
                self.draft.log.truncate(length);
                std::mem::replace(&mut self.draft.log, Log::empty(&self.log_path))
            }
            Replaced::Absent => Log::empty(&self.log_path),
            Replaced::Log => self.old_log(&checkpoint)?,
        };
        let said = std::mem::take(&mut self.draft.said);
        self.draft = Draft::replay(config, log, &mut Vec::new())?;
        self.draft.said = said;
        self.reverted.push(checkpoint);
        Ok(())
    }

    fn old_log(&self, checkpoint: &Checkpoint) -> Result<Log> {
        let damaged = |cause: String| {
            let file = checkpoint.file.display();
            let message =
                format!("the log from before cannot be read ({cause}); it is in {file}, after the first line");
            Error::bad_file(message)
        };
        let bytes = checkpoint.old_log().map_err(|error| damaged(error.to_string()))?;
        let text = files::decode(bytes).map_err(|error| damaged(error.to_string()))?;
        if text.trim().is_empty() {
            return Ok(Log::empty(&self.log_path));
        }
        Log::of(Document { path: self.log_path.clone(), text }, &mut Vec::new()).map_err(|fault| damaged(fault.message))
    }

    /// Checks the budget, and writes the result.
    pub fn commit(mut self, warnings: &mut Vec<Warning>) -> Result<Change> {
        let load = self.draft.config.ceiling().admit(&self.draft.system, self.draft.before)?;
        let text = self.draft.log.text_with(&self.draft.recorded)?;
        self.warn_of_shared_log();
        let understood = self.draft.said.len();
        if !self.is_dry() {
            self.write(&text)?;
        }
        warnings.append(&mut self.draft.warnings);
        let mut change = Change::of(self.draft, load);
        // What became of files is never left out.
        change.overview.extend_from_slice(&change.summary[understood..]);
        Ok(change)
    }

    /// A copy of a config names the same log as the original, and a command with no `--config` may reach another's.
    fn warn_of_shared_log(&mut self) {
        let draft = &mut self.draft;
        if draft.restarted || draft.recorded.is_empty() {
            return;
        }
        if let Some(owner) = store::other_starter(&draft.config) {
            let message = format!(
                "{} is the log of {}, so this changes that effect. If that is meant, give {}; if not, undo, and start \
                 another with init and a new name for --config",
                self.log_path.display(),
                owner.display(),
                shell::named("--config", &owner.to_string_lossy())
            );
            draft.warn("shared-log", message);
        }
    }

    fn write(&mut self, log: &str) -> Result<()> {
        let mut batch = Batch::default();
        let mut backup = None;
        if self.draft.configured {
            self.log_path = self.draft.config.log_path();
            let old = if self.draft.restarted { files::read_existing(&self.log_path)? } else { None };
            self.save_checkpoint(log, old.as_deref(), &mut batch)?;
            backup = old.filter(|old| holds_something(old) && old != log.as_bytes());
        }
        if let Some(old) = &backup {
            self.back_up(old, &mut batch)?;
        }
        let config = &self.draft.config;
        for (path, bytes) in &self.draft.asset_copies {
            batch.write(&config.system_path().with_file_name(path), bytes)?;
        }
        match config.revision().map(|revision| revision.after) {
            Some(Some(text)) => batch.write(&config.path, text.as_bytes())?,
            Some(None) => batch.remove(&config.path),
            None => {}
        }
        match self.reverted.last().map(|checkpoint| checkpoint.replaced) {
            Some(Replaced::Absent) => batch.remove(&self.log_path),
            _ => batch.write(&self.log_path, log.as_bytes())?,
        }
        self.reverted.iter().for_each(|checkpoint| batch.remove(&checkpoint.file));
        batch.commit()?;
        if let Some(old) = &backup {
            History::of(&self.log_path).note(&config.backup_path(), old);
        }
        Ok(())
    }

    fn save_checkpoint(&self, log: &str, old: Option<&[u8]>, batch: &mut Batch) -> Result<()> {
        let draft = &self.draft;
        let revision = draft.config.revision();
        let replaced = match old {
            _ if !draft.restarted => Replaced::Nothing(draft.log.entries.len()),
            Some(_) => Replaced::Log,
            // Taking the operations off the end does all that there is to do.
            None if revision.is_none() => return Ok(()),
            None => Replaced::Absent,
        };
        let checkpoint = Checkpoint {
            config: draft.config.location.name(),
            revision,
            replaced,
            length: draft.log.entries.len() + draft.recorded.len(),
            fingerprint: Log::fingerprint_of(log),
            file: PathBuf::new(),
        };
        History::of(&self.log_path).push(&checkpoint, old.unwrap_or_default(), batch)
    }

    /// Copies the log that is replaced to `<log>.bak`, where it is easy to find.
    fn back_up(&mut self, old: &[u8], batch: &mut Batch) -> Result<()> {
        let draft = &mut self.draft;
        let path = draft.config.backup_path();
        // A backup that the history knows is also in a checkpoint. Any other may be the only copy.
        let is_unknown = |held: &Vec<u8>| held != old && !History::of(&self.log_path).wrote(&path, held);
        if let Some(held) = files::read_existing(&path)?.filter(is_unknown) {
            let spare = files::numbered_backup(&self.log_path, &held);
            batch.write(&spare, &held)?;
            draft.said.push(format!("the earlier {} is now {}", path.display(), spare.display()));
        }
        batch.write(&path, old)?;
        draft.said.push(format!("the old log is kept as {}; undo brings it back", path.display()));
        if let Some(owner) = store::other_owner(&draft.config) {
            let message = format!(
                "{} is also the log of {}, whose effect is replaced too. To keep both, undo, then start this one with \
                 init and a new name for --config, which gets files of its own",
                self.log_path.display(),
                owner.display()
            );
            draft.warnings.push(Warning::new("shared-log", message));
        }
        Ok(())
    }
}

/// The config says which log to lock, but may change until that lock is held, so it is read again afterwards.
fn lock_and_load(
    location: &Location,
    start: Start,
    dry_run: bool,
    warnings: &mut Vec<Warning>,
) -> Result<(Config, Option<Lock>)> {
    let warned = warnings.len();
    let mut load = || {
        warnings.truncate(warned);
        if start == Start::Log { Config::load(location, warnings) } else { Config::load_or_start(location, warnings) }
    };
    let mut config = load()?;
    if dry_run {
        return Ok((config, None));
    }
    loop {
        let locked = config.log_path();
        let lock = Lock::wait(&locked)?;
        config = load()?;
        if config.log_path() == locked {
            return Ok((config, Some(lock)));
        }
    }
}

fn holds_something(log: &[u8]) -> bool {
    log.iter().any(|byte| !b"[] \t\r\n".contains(byte))
}
