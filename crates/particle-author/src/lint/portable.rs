//! What players that know only the base vocabulary would ignore.

use super::Finding;
use crate::error::Fault;
use crate::words::{flag_at, flag_name};
use particle_core::asset;
use particle_core::model::System;
use particle_core::table::{Record, Table};
use serde_json::Value;
use std::path::Path;

/// `folder` holds the sprites.
pub fn unportable(system: &System, folder: &Path) -> Vec<Finding> {
    let mut faults = Vec::new();
    walk(System::TABLE, &serde_json::to_value(system).unwrap_or_default(), "", &mut faults);
    let has_png = |name: &str| asset::sprite_paths(name).iter().flatten().any(|path| folder.join(path).is_file());
    for (index, emitter) in system.emitters.iter().enumerate() {
        if let Some(name) = emitter.particle.sprite.as_ref().filter(|name| asset::is_builtin(name) && !has_png(name)) {
            let message = format!("base players have no built-in sprite {name:?}; use a PNG, or unset sprite");
            faults.push(Fault::new(format!("/emitters/{index}/particle/sprite"), message));
        }
    }
    faults.into_iter().map(|fault| Finding::error("not-portable", fault)).collect()
}

/// `value` is an object of this table, or a list of them.
fn walk(table: &Table, value: &Value, pointer: &str, faults: &mut Vec<Fault>) {
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        walk(table, item, &format!("{pointer}/{index}"), faults);
    }
    for row in table.rows {
        let Some(value) = value.get(row.key) else { continue };
        let pointer = format!("{pointer}/{}", row.key);
        if row.base {
            row.kind.table().into_iter().for_each(|inner| walk(inner, value, &pointer, faults));
            continue;
        }
        let source = match row.key {
            "keys" => flag_at(System::TABLE, &pointer),
            "trigger" => format!("--on {}", value.as_str().unwrap_or_default()),
            "material" => "set-material".into(),
            "params" => "add-param".into(),
            "bindings" => "bind".into(),
            "placement" => "set-placement".into(),
            "light" => "add-light".into(),
            "faceDirection" => "--face".into(),
            "meshExtents" => "--mesh".into(),
            "beam" => "add-beam".into(),
            "colliders" | "attractors" => format!("add-{}", row.key.trim_end_matches('s')),
            _ => format!("--{}", flag_name(row)),
        };
        faults.push(Fault::new(pointer, format!("base players ignore \"{}\", which comes from {source}", row.key)));
    }
}
