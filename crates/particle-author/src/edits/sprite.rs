//! The pictures that a look or a material names.

use crate::draft::Draft;
use crate::error::Result;
use crate::parts::sheet_grid;
use crate::store::has_sprite_beside;
use crate::words;
use particle_core::model::{Emitter, Look};
use particle_core::ops::Operation;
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
    } else if !asset::is_builtin(name) && !has_sprite_beside(&system, name) {
        let nearest = words::nearest(name, Builtin::ALL.iter().map(|entry| entry.0));
        let advice = nearest.map_or(String::new(), |nearest| format!("; did you mean the built-in {nearest}?"));
        draft.warn(role.code, format!("there is no PNG named {name:?} beside {} yet{advice}", system.display()));
    }
}

/// Whether a look's sprite is a built-in sheet, which no PNG hides.
fn is_builtin_sheet(look: &Look, draft: &Draft) -> bool {
    let is_hidden = |name: &String| has_sprite_beside(&draft.config.system_path(), name);
    sheet_grid(look).is_some() && !look.sprite.as_ref().is_some_and(is_hidden)
}

/// Gives a built-in sheet its grid, unless one is given. Runes are not an animation, so each particle picks one.
pub fn add_grid(given: &mut Look, now: &Look, draft: &Draft) {
    let is_new = given.sprite != now.sprite || now.sprite_grid.is_none();
    if is_new && given.sprite_grid.is_none() && is_builtin_sheet(given, draft) {
        given.sprite_grid = sheet_grid(given);
        if given.sprite.as_deref() == Some("runes") {
            given.sprite_random.get_or_insert(true);
        }
    }
}

/// Clears the grid that came with a built-in sheet, and what depends on it, when `next` takes that sheet's place.
pub fn drop_grid(emitter: &Emitter, next: &Look, draft: &mut Draft) -> Result<()> {
    let look = &emitter.particle;
    if next.sprite == look.sprite || !is_builtin_sheet(look, draft) || look.sprite_grid != sheet_grid(look) {
        return Ok(());
    }
    let has_no_cells = next.sprite_grid.is_none();
    let parts = [
        ("spriteGrid", has_no_cells),
        ("spriteCells", look.sprite_cells.is_some()),
        ("spriteRandom", look.sprite_random.is_some()),
        ("spriteFps", look.sprite_fps.is_some() && has_no_cells),
        ("cellBlend", emitter.material.cell_blend.is_some() && has_no_cells),
    ];
    let fields: Vec<_> = parts.iter().filter(|part| part.1).map(|part| part.0.into()).collect();
    if fields.is_empty() {
        return Ok(());
    }
    draft.record(Operation::Unset { emitter: Some(emitter.name.clone()), fields })
}
