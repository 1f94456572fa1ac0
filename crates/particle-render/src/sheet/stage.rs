//! What a cell shows behind and over its particles.

use crate::Preview;
use crate::guides::Guides;
use crate::picture::{Ink, Picture};
use crate::preview::Shot;
use particle_core::model::{Blend, Color};

/// Dark enough for a glow, and light enough for black smoke.
const DARK: Ink = [54, 56, 62, 255];
/// For smoke that would vanish against the other.
const LIGHT: Ink = [100, 102, 108, 255];
/// A difference in levels that is plain to see.
const PLAIN: u8 = 32;

/// The field goes behind the particles, so that any smoke shows by hiding its grid. Only the first cell has labels,
/// which leaves the others clear.
pub(super) fn set(preview: &Preview, shot: &Shot, particles: &Picture, first: bool) -> Picture {
    let mut cell = Picture::filled(shot.camera.size, grey(preview));
    let mut guides = Guides::new(preview, shot, &mut cell);
    guides.field();
    if first {
        guides.coordinates();
    } else if preview.options.guides {
        guides.emitters(false);
    }
    guides.picture.lay(particles, [0; 2]);
    if first && preview.options.guides {
        guides.emitters(true);
    }
    cell
}

/// The grey that the alpha-blended colours stand out from better. Added light shows on either.
fn grey(preview: &Preview) -> Ink {
    let emitters = preview.effect.system().emitters.iter().enumerate().filter(|&(index, _)| preview.shows(index));
    let covering = emitters.map(|(_, emitter)| &emitter.particle).filter(|look| look.blend == Some(Blend::Alpha));
    let colors = covering.flat_map(|look| look.color_gradient.iter().flatten()).map(|stop| stop.color);
    let contrast = |grey: Ink| -> u32 {
        let gap = |Color(color)| color.iter().zip(grey).map(|(a, b)| a.abs_diff(b)).fold(0, u8::max).min(PLAIN);
        colors.clone().map(gap).map(u32::from).sum()
    };
    if contrast(LIGHT) > contrast(DARK) { LIGHT } else { DARK }
}
