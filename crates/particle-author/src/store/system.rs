use super::publish::{publish, received_effect};
use super::{Config, Log};
use crate::dimensions::Dimensions;
use crate::error::{Error, Fault, Result, Warning};
use crate::json::{self, Document, UnknownKey, vocabulary};
use particle_core::model::System;
use particle_core::{Effect, asset};
use serde_json::Value;
use std::path::{Path, PathBuf};

/// A document with more values than this is too large to hold as a tree, so only its first type error is reported.
const TREE_VALUES: usize = 1_000_000;

const NOT_A_SYSTEM: &str =
    "this is a log or a config, not a system.json, which render writes; undo brings back a log's .bak";

/// The bytes of `system.json`.
pub fn system_text(system: &System) -> Result<String> {
    Ok(serde_json::to_string_pretty(system)? + "\n")
}

/// The files that a sprite's name may mean.
pub fn sprite_paths(system: &Path, name: &str) -> Vec<PathBuf> {
    asset::sprite_paths(name).into_iter().flatten().map(|path| system.with_file_name(path)).collect()
}

pub fn has_sprite_beside(system: &Path, name: &str) -> bool {
    sprite_paths(system, name).iter().any(|path| path.is_file())
}

/// A `system.json` file, and everything that is wrong with its form.
pub struct Inspection {
    pub document: Document,
    /// None if the file cannot be played.
    pub effect: Option<Effect>,
    /// What stops it from playing.
    pub faults: Vec<Fault>,
    /// Bad values that players clamp.
    pub clamped: Vec<Fault>,
    pub unknown_keys: Vec<UnknownKey>,
}

impl Inspection {
    pub fn open(path: &Path) -> Result<Self, Fault> {
        Self::of(Document::open(path)?.ok_or_else(|| Fault::new("", "no such file; check the path"))?)
    }

    pub fn of(document: Document) -> Result<Self, Fault> {
        let mut values = 0;
        let unknown_keys = document.survey(&vocabulary::SYSTEM, |_, _| values += 1)?;
        let mut faults = Vec::new();
        let mut clamped = Vec::new();
        let system = match document.parse::<System>() {
            Ok(system) => system,
            Err(first) if values > TREE_VALUES => return Err(first),
            Err(first) => {
                let mut tree: Value = document.parse()?;
                if tree[0].get("op").is_some() || tree.get("duration_ms").is_some() && tree.get("emitters").is_none() {
                    return Err(Fault::new("", NOT_A_SYSTEM));
                }
                json::conform(&json::system_schema(), &mut tree, "", &mut faults);
                serde_json::from_value(tree).ok().filter(|_| !faults.is_empty()).ok_or(first)?
            }
        };
        let mistyped: std::collections::HashSet<_> = faults.iter().map(|fault| fault.pointer.clone()).collect();
        // A mistyped value has been replaced, with all that is inside it.
        let is_stand_in = |pointer: &str| {
            let parents = pointer.match_indices('/').map(|(end, _)| &pointer[..end]);
            parents.chain([pointer]).any(|place| mistyped.contains(place))
        };
        for problem in system.check().into_iter().filter(|problem| !is_stand_in(&problem.pointer)) {
            if problem.playable { &mut clamped } else { &mut faults }.push(Fault::from(problem));
        }
        document.locate(faults.iter_mut().chain(&mut clamped));
        let effect = faults.is_empty().then(|| Effect::new(&system).ok()).flatten();
        Ok(Self { document, effect, faults, clamped, unknown_keys })
    }

    /// The effect, or an error that lists the faults. What players put up with is a warning.
    pub fn playable(&self, warnings: &mut Vec<Warning>) -> Result<Effect> {
        warnings.extend(self.document.typo_warnings(&self.unknown_keys));
        let effect = self.effect.clone().ok_or_else(|| self.document.error(self.faults.clone()))?;
        warnings.extend(self.clamped.iter().map(|fault| clamped(fault.in_file(&self.document.path))));
        Ok(effect)
    }

    /// The system as a log can hold it. What is dropped or renamed for that is a warning.
    pub fn editable(&self, warnings: &mut Vec<Warning>) -> Result<System> {
        let mut system = self.playable(warnings)?.system().clone();
        for key in self.unknown_keys.iter().filter(|key| !key.typo) {
            let message = format!("{}, so it is left out", key.fault.in_file(&self.document.path));
            warnings.push(Warning::new("unknown-key", message));
        }
        make_names_unique(&mut system, warnings);
        Ok(system)
    }
}

/// Reads a `system.json` as a log can hold it, for the command that messages name.
pub fn read_for_editing(
    path: &Path,
    dimensions: Dimensions,
    command: &str,
    warnings: &mut Vec<Warning>,
) -> Result<System> {
    let inspection = Inspection::open(path).map_err(|fault| fault.error(path))?;
    let system = inspection.editable(warnings)?;
    if Dimensions::of(&system) != dimensions {
        let other = dimensions.other().binary();
        return Err(Error::bad_file(format!(
            "{} is a {}D effect; use {other} {command}",
            path.display(),
            system.dimensions
        )));
    }
    Ok(system)
}

/// A file may hold two emitters of one name, but in a log the second would replace the first.
fn make_names_unique(system: &mut System, warnings: &mut Vec<Warning>) {
    for index in 0..system.emitters.len() {
        let name = system.emitters[index].name.clone();
        if system.emitters[..index].iter().any(|earlier| earlier.name == name) {
            let unique = (2..).map(|number| format!("{name}-{number}")).find(|name| system.emitter(name).is_none());
            system.emitters[index].name = unique.unwrap_or_default();
            let message = format!("a second emitter named {name:?} is now {:?}", system.emitters[index].name);
            warnings.push(Warning::new("duplicate-name", message));
        }
    }
}

fn clamped(fault: String) -> Warning {
    Warning::new("clamped", format!("{fault}; players clamp it, and validate refuses it"))
}

/// The effect that a command looks at: the log's, or that of the file that `--system` names.
pub struct Subject {
    pub effect: Effect,
    /// The `system.json` that it came from or goes to. Sprites are beside it.
    pub path: PathBuf,
    /// The log, if it came from one.
    pub log: Option<Log>,
}

impl Subject {
    pub fn load(config: &Config, file: Option<&Path>, warnings: &mut Vec<Warning>) -> Result<Self> {
        if let Some(path) = file {
            let inspection = Inspection::open(path).map_err(|fault| fault.error(path))?;
            return Ok(Self { effect: inspection.playable(warnings)?, path: path.into(), log: None });
        }
        let log = Log::read(&config.log_path(), warnings)?;
        let system = log.replay(config, warnings)?;
        let effect = Effect::new(&system).map_err(|_| log.bad_values())?;
        warnings.extend(system.check().iter().map(|problem| clamped(problem.to_string())));
        Ok(Self { effect, path: config.system_path(), log: Some(log) })
    }

    /// Says why the log's effect is probably not the one that was meant.
    pub fn mistaken(&self, config: &Config) -> Option<String> {
        received_effect(config, self.log.as_ref()?)
    }

    /// Writes the log's effect to its `system.json`, and says whether it came from a log.
    pub fn publish(&self, config: &Config, warnings: &mut Vec<Warning>) -> Result<bool> {
        let Some(log) = &self.log else { return Ok(false) };
        if let Some(backup) = publish(&system_text(self.effect.system())?, config, log)? {
            let backup = backup.display().to_string();
            let message = format!(
                "{} was received or edited by hand, and the log's effect has replaced it. It is kept as {backup}; to \
                 go on from it instead, run `import {}{}`",
                self.path.display(),
                crate::shell::quote(&backup),
                config.flag()
            );
            warnings.push(Warning::new("backup", message));
        }
        Ok(true)
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }
}
