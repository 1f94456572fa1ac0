//! Reduces a large drawing of a frame to pixel art.
//!
//! Each pixel stands for a square of samples. It is solid if most of them show, and has the palette's colour that most
//! of them are nearest to. A mean would give edges colours that neither side has. A spark or a line that is too thin to
//! win that vote is looked for on its own, and kept one pixel wide.

use super::palette::{Census, Matcher};
use crate::picture::Picture;
use glam::{IVec2, ivec2};
use particle_core::model::Color;

/// About the side that a frame is drawn at. It is a preview's, so what shows there is found.
const DRAWN_SIDE: u32 = 512;
/// The most samples along a pixel's side.
const MOST_SAMPLES: u32 = 16;
/// The opacity or light, out of 255, from which a sample shows.
const SHOWS: u8 = 64;
/// How much brighter a thin feature must be than what it lies on, out of 255.
const STANDS_OUT: u8 = 90;

/// The samples along each side of a pixel, in a frame of this size.
pub(super) fn samples_across(size: [u32; 2]) -> u32 {
    (DRAWN_SIDE / size[0].max(size[1]).max(1)).clamp(1, MOST_SAMPLES)
}

/// Counts the colours that show in a drawing.
pub(super) fn census(drawing: &Picture) -> Census {
    let mut census = Census::default();
    // Odd, so that it does not keep to a few columns.
    let shown = drawing.pixels.iter().step_by(7).filter(|&&sample| strength(sample) >= SHOWS);
    shown.for_each(|&sample| census.add(solid_color(sample)));
    census
}

/// `across` is the number of the drawing's samples along each side of a pixel. A clear pixel is all zeros.
pub(super) fn reduce(drawing: &Picture, across: u32, palette: &[Color]) -> Picture {
    let size = [drawing.width / across, drawing.height / across];
    let square = |index: usize| {
        let [left, top] = [index as u32 % size[0], index as u32 / size[0]].map(|at| at * across);
        let row = move |y: u32| &drawing.pixels[(y * drawing.width + left) as usize..][..across as usize];
        (top..top + across).flat_map(row).copied()
    };
    let mut art = Picture::filled(size, [0; 4]);
    let field = |measure: fn([u8; 4]) -> u8, contrast| {
        let values = (0..art.pixels.len()).map(|index| Value::of(square(index).map(measure)));
        Field { size: ivec2(size[0] as i32, size[1] as i32), values: values.collect(), contrast }
    };
    let strengths = field(strength, SHOWS);
    let lights = field(light, STANDS_OUT);

    let mut matcher = Matcher::new(palette);
    let mut votes = vec![0_u32; palette.len()];
    for (index, pixel) in art.pixels.iter_mut().enumerate().filter(|&(at, _)| strengths.values[at].peak >= SHOWS) {
        let shown = || square(index).filter(|&sample| strength(sample) >= SHOWS);
        let entry = if lights.is_thin_feature(index) {
            shown().max_by_key(|&sample| light(sample)).map(|sample| matcher.nearest(solid_color(sample)))
        } else if 2 * shown().count() as u32 >= across * across || strengths.is_thin_feature(index) {
            votes.fill(0);
            shown().for_each(|sample| votes[matcher.nearest(solid_color(sample))] += u32::from(strength(sample)));
            (0..votes.len()).max_by_key(|&entry| votes[entry])
        } else {
            None
        };
        if let Some(Color([r, g, b])) = entry.map(|entry| palette[entry]) {
            *pixel = [r, g, b, 255];
        }
    }
    art
}

fn light([r, g, b, _]: [u8; 4]) -> u8 {
    r.max(g).max(b)
}

/// How much a sample shows, by covering or by adding light.
fn strength(sample: [u8; 4]) -> u8 {
    light(sample).max(sample[3])
}

/// The colour of a sample that is made opaque. What covers has its own colour. Added light keeps half of its dimness,
/// so that a glow steps down through a palette's shades, and yet its rim is not black.
fn solid_color(sample: [u8; 4]) -> Color {
    let [r, g, b, cover] = sample.map(|level| f32::from(level) / 255.0);
    let strength = f32::from(strength(sample)) / 255.0;
    let added = 1.0 - cover / strength;
    let gain = 255.0 / (strength + (strength.sqrt() - strength) * added);
    Color([r, g, b].map(|channel| (channel * gain + 0.5) as u8))
}

/// One measure of the samples of a pixel.
#[derive(Clone, Copy, Default)]
struct Value {
    mean: f32,
    peak: u8,
}

impl Value {
    fn of(samples: impl Iterator<Item = u8>) -> Self {
        let add = |(sum, count, peak): (u32, u32, u8), sample| (sum + u32::from(sample), count + 1, peak.max(sample));
        let (sum, count, peak) = samples.fold((0, 0, 0), add);
        Self { mean: sum as f32 / count as f32, peak }
    }
}

/// That measure for each pixel of a frame.
struct Field {
    size: IVec2,
    values: Vec<Value>,
    /// How far a feature's peak must rise above its surroundings.
    contrast: u8,
}

impl Field {
    /// The edges' pixels repeat beyond them.
    fn at(&self, at: IVec2) -> Value {
        let at = at.clamp(IVec2::ZERO, self.size - 1);
        self.values[(at.y * self.size.x + at.x) as usize]
    }

    /// Whether a pixel is on the crest of a line, or is the centre of a speck.
    fn is_thin_feature(&self, index: usize) -> bool {
        let centre = ivec2(index as i32 % self.size.x, index as i32 / self.size.x);
        let around = |reach: i32| (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| ivec2(x, y)));
        let mean = |offset: IVec2| self.at(centre + offset).mean;
        let own = mean(IVec2::ZERO);
        let base = around(1).map(mean).fold(own, f32::min);
        let is_sharp = |offset: &IVec2| f32::from(self.at(centre + offset).peak) - base >= f32::from(self.contrast);
        // Of two pixels that tie, the first wins. A line shared evenly by two has sides that sum to its own height.
        let is_crest = |axis: IVec2| {
            let [before, after] = [mean(-axis), mean(axis)];
            own > before && own >= after && (before - base) + (after - base) <= 1.1 * (own - base)
        };
        if !is_sharp(&IVec2::ZERO) || !(is_crest(IVec2::X) || is_crest(IVec2::Y)) {
            return false;
        }
        // A speck that straddles four pixels is a crest in three of them, and would flicker in size as it moves.
        let sharp = || around(2).filter(is_sharp);
        let reach = sharp().fold(IVec2::ZERO, IVec2::max) - sharp().fold(IVec2::ZERO, IVec2::min);
        let strongest =
            || around(1).max_by(|&a, &b| mean(a).total_cmp(&mean(b)).then(b.y.cmp(&a.y)).then(b.x.cmp(&a.x)));
        reach.max_element() >= 2 || strongest() == Some(IVec2::ZERO)
    }
}
