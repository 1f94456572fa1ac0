//! Writes `system.json` without losing one that was received or edited by hand.

use super::{Config, History, Log, system_text};
use crate::error::Result;
use crate::files::{self, Batch};
use particle_core::model::System;
use std::path::{Path, PathBuf};

/// Gives the backup, if the file that was there needed one.
pub(super) fn publish(text: &str, config: &Config, log: &Log) -> Result<Option<PathBuf>> {
    let path = config.system_path();
    let history = History::of(&config.log_path());
    let is_foreign = |old: &Vec<u8>| {
        let is_ours = old == text.as_bytes() || history.wrote(&path, old) || is_from_log(old, config, log);
        !is_ours && !old.trim_ascii().is_empty()
    };
    let backup = match files::read_existing(&path)?.filter(is_foreign) {
        Some(_) => Some(replace_keeping(&path, text)?),
        None => files::write(&path, text.as_bytes()).map(|()| None)?,
    };
    history.note(&path, text.as_bytes());
    Ok(backup)
}

/// Gives the backup.
pub fn replace_keeping(path: &Path, text: &str) -> Result<PathBuf> {
    let mut batch = Batch::default();
    let backup = files::stage_backup(&mut batch, path)?;
    batch.write(path, text.as_bytes())?;
    batch.commit()?;
    Ok(backup)
}

/// Whether the log gave just this text at some point. That serves where there is no history, as in a fresh clone.
fn is_from_log(bytes: &[u8], config: &Config, log: &Log) -> bool {
    let Ok(text) = files::decode(bytes.into()) else { return false };
    let Ok(system) = System::from_json(&text) else { return false };
    system_text(&system).is_ok_and(|written| written == text) && log.ever_gave(&system, config)
}

/// Explains a `system.json` that holds something and has no log, so that the log's empty effect is not what is meant.
pub fn received_effect(config: &Config, log: &Log) -> Option<String> {
    let path = Some(config.system_path()).filter(|path| log.is_absent() && path.is_file())?;
    let text = files::read_bytes(&path).ok().and_then(|bytes| files::decode(bytes).ok());
    let is_empty =
        |text: String| text.trim().is_empty() || System::from_json(&text).is_ok_and(|it| it.emitters.is_empty());
    if text.is_some_and(is_empty) {
        return None;
    }
    let file = path.display().to_string();
    let log = config.log_path();
    let quoted = crate::shell::quote(&file);
    Some(format!(
        "{file} has no log, {}, so the effect here is empty. To use that file as it is, add `--system {quoted}`; to \
         edit it, run `import {quoted}{}`",
        log.display(),
        config.flag()
    ))
}
