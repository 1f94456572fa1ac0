//! The pictures that a look or a material names.

use crate::draft::Draft;
use crate::store::has_sprite_beside;
use crate::words;
use particle_core::{Builtin, asset};

/// What a picture is for.
pub struct Role {
    noun: &'static str,
    /// The code of the warning that it is missing.
    code: &'static str,
}

pub const SPRITE: Role = Role { noun: "sprite", code: "missing-sprite" };
pub const MAP: Role = Role { noun: "map", code: "missing-map" };

pub fn warn_if_missing(name: &str, role: Role, draft: &mut Draft) {
    let system = draft.config.system_path();
    if let Err(error) = asset::sprite_paths(name) {
        draft.warn(role.code, format!("the {} {name:?} {error}", role.noun));
    } else if Builtin::named(name).is_none() && !has_sprite_beside(&system, name) {
        let nearest = words::nearest(name, Builtin::ALL.iter().map(|entry| entry.0));
        let advice = nearest.map_or(String::new(), |nearest| format!("; did you mean the built-in {nearest}?"));
        draft.warn(role.code, format!("there is no PNG named {name:?} beside {} yet{advice}", system.display()));
    }
}
