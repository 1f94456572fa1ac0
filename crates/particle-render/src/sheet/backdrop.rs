//! What a tile shows behind and over its particles.

use super::tile::{Kind, Tile};
use crate::Preview;
use crate::guides::Guides;
use crate::picture::{Picture, Rgba};
use crate::playback::{FrameInfo, Playback};
use particle_core::model::{Blend, Color, Emitter};

/// Dark enough for a glow, and light enough for black smoke.
const DARK: Rgba = [54, 56, 62, 255];
/// For smoke that would vanish against `DARK`.
const LIGHT: Rgba = [100, 102, 108, 255];
/// A difference in levels that is plain to see.
const ENOUGH_CONTRAST: u8 = 32;

/// Daylight, which added light hardly shows on.
const PALE: Rgba = [214, 221, 230, 255];

/// The field goes behind the particles, where smoke shows by hiding its grid. No line or label is drawn over them
/// unless `--guides` asks for that, or a floor would hide the field in the one tile that is there to show it.
pub(super) fn compose(playback: &Playback, info: &FrameInfo, tile: &Tile, particles: &Picture) -> Picture {
    let mut picture = Picture::filled(info.camera.size, tile.ground);
    let mut guides = Guides::new(playback, info, &mut picture);
    let is_field = tile.kind == Kind::Field;
    let is_floored = is_field && playback.scenery;
    if is_floored {
        guides.picture.composite(particles, [0; 2]);
    }
    if is_field {
        guides.field();
        guides.coordinates();
    } else if tile.kind != Kind::Bare {
        guides.faint_field();
        if playback.options.guides {
            guides.emitters(false);
        }
    }
    if !is_floored {
        guides.picture.composite(particles, [0; 2]);
    }
    if is_field && playback.options.guides {
        guides.emitters(true);
    }
    picture
}

/// That of most of a sheet's tiles.
pub(super) fn ground(preview: &Preview) -> Rgba {
    preview.sheet_options.background.map_or_else(|| grey(&preview.playback), |Color([r, g, b])| [r, g, b, 255])
}

/// A light ground for a dark one, and a dark one for a light, with its name.
pub(super) fn opposite([r, g, b, _]: Rgba) -> (Rgba, &'static str) {
    let luma = 0.3 * f32::from(r) + 0.59 * f32::from(g) + 0.11 * f32::from(b);
    if luma < 150.0 { (PALE, "light") } else { (DARK, "dark") }
}

/// The grey that the alpha-blended colours stand out from better. Added light shows on either.
fn grey(playback: &Playback) -> Rgba {
    let emitters = playback.effect.system().emitters.iter().enumerate().filter(|&(index, _)| playback.shows(index));
    let covers = |emitter: &&Emitter| match emitter.material.additive {
        Some(share) => share < 0.5,
        None => emitter.particle.blend.map_or(emitter.particle.mesh.is_some(), |blend| blend == Blend::Alpha),
    };
    let covering = emitters.map(|(_, emitter)| emitter).filter(covers);
    let stops = covering.flat_map(|emitter| emitter.material.ramp.iter().chain(&emitter.particle.color_gradient));
    let colors = stops.flatten().map(|stop| stop.color);
    let contrast = |grey: Rgba| -> u32 {
        let gap =
            |Color(color)| color.iter().zip(grey).map(|(a, b)| a.abs_diff(b)).fold(0, u8::max).min(ENOUGH_CONTRAST);
        colors.clone().map(gap).map(u32::from).sum()
    };
    if contrast(LIGHT) > contrast(DARK) { LIGHT } else { DARK }
}
