//! Keeps two configs in one folder from using one log.

use super::{Config, History, Log};
use crate::Tool;
use crate::files::{is_same_path, suffixed};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Another config that names the same log: either binary's default, or one that the log's history knows.
pub fn other_owner(config: &Config, tool: Tool) -> Option<PathBuf> {
    let log = config.log_path();
    let defaults = [tool.name(), tool.sibling()].map(Config::default_path);
    let known = History::of(&log).checkpoints().map(|checkpoint| checkpoint.config);
    let candidates: BTreeSet<_> = known.chain(defaults).collect();
    let names_log = |path: &PathBuf| {
        let other = Config::read(path.clone(), tool.is_planar(), &mut Vec::new());
        other.is_ok_and(|other| is_same_path(&other.log_path(), &log))
    };
    candidates.into_iter().filter(|path| path.is_file() && !is_same_path(path, &config.path)).find(names_log)
}

/// Gives a config that is about to be created files of its own, if the usual ones belong to another effect.
pub fn reserve_own_files(config: &mut Config, tool: Tool) {
    if !config.is_new() || !is_taken(config, tool) {
        return;
    }
    let stem = stem(&config.path);
    let numbered = (2..).map(|number| suffixed(&stem, &format!("-{number}")));
    let is_free = |stem: &String| {
        let mut trial = config.clone();
        trial.reserve_files(stem);
        trial.create().is_ok() && !is_taken(&trial, tool)
    };
    let stems = [stem.clone()].into_iter().chain(numbered).map(|stem| stem.to_string_lossy().into_owned());
    if let Some(stem) = stems.take(100).find(is_free) {
        config.reserve_files(&stem);
    }
}

/// Whether the config's log belongs to another effect.
fn is_taken(config: &Config, tool: Tool) -> bool {
    let log = config.log_path();
    // Work that was done with no config at all belongs to the default one.
    let is_default = is_same_path(&config.path, &Config::default_path(tool.name()));
    let started_it =
        History::of(&log).checkpoints().next().is_some_and(|last| is_same_path(&last.config, &config.path));
    let holds_work = || Log::read(&log, &mut Vec::new()).map_or(true, |log| !log.entries.is_empty());
    other_owner(config, tool).is_some() || !is_default && !started_it && holds_work()
}

/// `fx/smoke` for `fx/smoke.json` or `fx/smoke.config.json`.
fn stem(config: &Path) -> PathBuf {
    let stem = config.with_extension("");
    if stem.extension().is_some_and(|extension| extension == "config") { stem.with_extension("") } else { stem }
}
