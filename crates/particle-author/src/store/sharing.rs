//! Keeps two configs in one folder from using one log.

use super::{Config, History, Location, Log, Replaced};
use crate::files::{is_same_path, suffixed};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Another config that names the same log: either binary's default, or one that the log's history knows.
pub fn other_owner(config: &Config) -> Option<PathBuf> {
    let known = History::of(&config.log_path()).checkpoints().map(|checkpoint| checkpoint.config);
    BTreeSet::from_iter(known.chain(default_names(config))).into_iter().find(|name| shares_log(config, name))
}

/// The config that started the log, if that is another one that still names it.
pub fn other_starter(config: &Config) -> Option<PathBuf> {
    let mut checkpoints = History::of(&config.log_path()).checkpoints();
    match checkpoints.find(|checkpoint| !matches!(checkpoint.replaced, Replaced::Nothing(_))) {
        Some(start) => Some(start.config).filter(|name| shares_log(config, name)),
        None => {
            config.location.config.as_ref().and(default_names(config).into_iter().find(|name| shares_log(config, name)))
        }
    }
}

fn default_names(config: &Config) -> [PathBuf; 2] {
    let here = &config.location;
    [here.dimensions, here.dimensions.other()]
        .map(|dimensions| Location { dimensions, config: None, ..here.clone() }.name())
}

/// Whether `name` is another config, with the same log.
fn shares_log(config: &Config, name: &Path) -> bool {
    let path = config.location.folder.join(name);
    let load = || Config::load(&Location { config: Some(name.into()), ..config.location.clone() }, &mut Vec::new());
    path.is_file()
        && !is_same_path(&path, &config.path)
        && load().is_ok_and(|it| is_same_path(&it.log_path(), &config.log_path()))
}

/// Gives a config that is about to be created files of its own, if the usual ones belong to another effect.
pub fn reserve_own_files(config: &mut Config) {
    if !config.is_new() || !is_taken(config) {
        return;
    }
    let stem = stem(&config.location.name());
    let numbered = (2..100).map(|number| suffixed(&stem, &format!("-{number}")));
    let is_free = |stem: &String| {
        let mut trial = config.clone();
        trial.reserve_files(stem);
        trial.create().is_ok() && !is_taken(&trial)
    };
    let mut stems = [stem.clone()].into_iter().chain(numbered).map(|stem| stem.to_string_lossy().into_owned());
    if let Some(stem) = stems.find(is_free) {
        config.reserve_files(&stem);
    }
}

/// Whether the config's log belongs to another effect.
fn is_taken(config: &Config) -> bool {
    let log = config.log_path();
    let is_this = |name: PathBuf| is_same_path(&config.location.folder.join(name), &config.path);
    // Work that was done with no config at all belongs to the default one.
    let is_default = is_this(Location { config: None, ..config.location.clone() }.name());
    let started_it = History::of(&log).checkpoints().next().is_some_and(|last| is_this(last.config));
    let holds_work = || Log::read(&log, &mut Vec::new()).map_or(true, |log| !log.entries.is_empty());
    other_owner(config).is_some() || !is_default && !started_it && holds_work()
}

/// `fx/smoke` for `fx/smoke.json` or `fx/smoke.config.json`.
fn stem(config: &Path) -> PathBuf {
    let stem = config.with_extension("");
    if stem.extension().is_some_and(|extension| extension == "config") { stem.with_extension("") } else { stem }
}
