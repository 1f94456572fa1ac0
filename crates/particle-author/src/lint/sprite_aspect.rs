//! `sprite-aspect`: a sprite that is not square is drawn on a square quad.

use super::Finding;
use super::analysis::Analysis;
use super::visibility::scale_of;
use crate::parts::is_band;
use crate::words::number;
use particle_core::Sprite;
use particle_render::Sprites;

/// A cell may be this many times as long one way as the other before the squeeze shows.
const MOST: f64 = 1.2;

pub fn check(analysis: &Analysis, sprites: &Sprites) -> Vec<Finding> {
    analysis.emitting().filter_map(|emitter| judge(analysis, sprites, emitter)).collect()
}

fn judge(analysis: &Analysis, sprites: &Sprites, index: usize) -> Option<Finding> {
    let emitter = &analysis.system.emitters[index];
    let look = &emitter.particle;
    let [across, along, _] = scale_of(emitter, analysis.system);
    let is_shaped = look.aspect.is_some() || across != along || analysis.resolved[index].is_mesh;
    let is_square = !is_shaped && !is_band(emitter) && look.trail_only != Some(true);
    let name = look.sprite.as_ref().filter(|_| is_square)?;
    let sprite =
        analysis.effect.sprites().iter().position(|sprite| matches!(sprite, Sprite::Named(it) if it == name))?;
    let (size, _) = sprites.get(sprite as u32)?.levels().next()?;
    let grid = look.sprite_grid.map_or([1; 2], |grid| grid.map(|cells| *cells));
    let tile = emitter.material.tile.unwrap_or([1.0; 2]);
    let [width, height] = [0, 1].map(|axis| f64::from(size[axis]) / f64::from(grid[axis]));
    // Repeats that are uneven are a shape that the author chose.
    if tile[0] != tile[1] {
        return None;
    }
    let is_lengthened = look.stretch > Some(1.0) || look.streak_ms > Some(0.0);
    if width <= height * MOST && (height <= width * MOST || is_lengthened) {
        return None;
    }
    let what = if grid == [1; 2] { "a sprite" } else { "sprite cells" };
    let cure = analysis.restyle(emitter, &format!("--aspect {}", number(width / height)));
    let message = format!(
        "draws {what} of {}x{} pixels as a square. Keep the shape with {cure}; --aspect 1 says that a square is meant",
        number(width),
        number(height)
    );
    Some(analysis.warn("sprite-aspect", index, "particle/aspect", &message).cured_by(cure))
}
