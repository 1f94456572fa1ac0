//! What a cell shows behind and over its particles.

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

/// The field goes behind the particles, so that any smoke shows by hiding its grid, unless a floor would hide it all.
/// Only the first cell has labels, which leaves the others clear.
pub(super) fn compose(playback: &Playback, info: &FrameInfo, particles: &Picture, first: bool) -> Picture {
    let mut cell = Picture::filled(info.camera.size, grey(playback));
    let mut guides = Guides::new(playback, info, &mut cell);
    if playback.scenery {
        guides.picture.composite(particles, [0; 2]);
    }
    guides.field();
    if first {
        guides.coordinates();
    } else if playback.options.guides {
        guides.emitters(false);
    }
    if !playback.scenery {
        guides.picture.composite(particles, [0; 2]);
    }
    if first && playback.options.guides {
        guides.emitters(true);
    }
    cell
}

/// The grey that the alpha-blended colours stand out from better. Added light shows on either.
pub(super) fn grey(playback: &Playback) -> Rgba {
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
