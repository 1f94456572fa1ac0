//! Turns a `system.json` into a log and settings.

use crate::ceiling::Load;
use crate::draft::Draft;
use crate::error::Result;
use crate::store::has_sprite_beside;
use crate::{parts, words};
use particle_core::asset;
use particle_core::model::System;
use std::collections::BTreeSet;
use std::path::Path;

pub fn import(system: &System, file: &Path, draft: &mut Draft) -> Result<()> {
    draft.config.guard_inputs().check(file)?;
    warn_of_sprites(system, file, draft);
    warn_of_meshes(system, file, draft);
    draft.restart_as(system)?;
    for excess in draft.config.ceiling().excesses(&draft.system, draft.before, Load::default()) {
        draft.warn("over-budget", format!("it is imported to be turned down, and fails validate until then: {excess}"));
    }
    let emitters = words::counted(system.emitters.len(), "emitter");
    draft.said.push(format!("imported {emitters} from {}; show describes them", file.display()));
    draft.said.push(format!("{} now holds {}", draft.config.path.display(), words::setting(system)));
    Ok(())
}

/// Sprites are named relative to `system.json`, so moving the effect leaves them behind.
fn warn_of_sprites(system: &System, file: &Path, draft: &mut Draft) {
    let destination = draft.config.system_path();
    let names: BTreeSet<_> = system.emitters.iter().flat_map(parts::pictures).collect();
    for name in names.into_iter().filter(|name| has_sprite_beside(file, name) && !has_sprite_beside(&destination, name))
    {
        let [from, to] = [file, &destination].map(Path::display);
        draft.warn("missing-sprite", format!("the sprite {name:?} is beside {from}; copy it beside {to}"));
    }
}

/// The same goes for meshes.
fn warn_of_meshes(system: &System, file: &Path, draft: &mut Draft) {
    let destination = draft.config.system_path();
    let names = system.emitters.iter().flat_map(|emitter| &emitter.particle.mesh);
    let paths: BTreeSet<_> = names.filter_map(|name| asset::mesh_path(name).ok()?).collect();
    let is_left = |path: &&String| file.with_file_name(path).is_file() && !destination.with_file_name(path).is_file();
    for path in paths.iter().filter(is_left) {
        let [from, to] = [file, &destination].map(Path::display);
        let cure = format!("copy it, and any files that it refers to, beside {to}");
        draft.warn("missing-mesh", format!("the mesh {path:?} is beside {from}; {cure}"));
    }
}
