//! Gives each pixel its palette entry, dithering a frame only if 256 colours would leave bands in it.
//!
//! The pattern is fixed to the picture, so it does not crawl, and its strength varies smoothly with the frame's
//! error, so it does not flicker on and off.

use super::histogram::Histogram;
use super::palette::{Palette, mean};
use crate::playback::FrameInfo;
use glam::{UVec4, Vec3A};

/// Mean squared errors. Dithering starts at 47 dB and is at full strength by 45.
const BANDS_START: f32 = 1.3;
const BANDS_PLAIN: f32 = 2.1;
/// 40 dB, less a margin for the spread of colours within bins. Dithering adds error, but stops short of this.
const GOAL: f32 = 5.5;
/// How much a pair's graininess counts against it, beside the error that is left in its mean.
const GRAIN: f32 = 0.08;
const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// A bin's colour as a mixture of its own entry and another.
struct Mixture {
    other: u8,
    ratio: f32,
    /// The squared error that it adds to a pixel, on average.
    cost: f32,
}

impl Mixture {
    fn best(color: Vec3A, entry: u8, others: &[u8], palette: &Palette) -> Self {
        let own = palette.colors[usize::from(entry)];
        let residual = color - own;
        let scored = others.iter().map(|&other| {
            let step = palette.colors[usize::from(other)] - own;
            let gain = residual.dot(step).max(0.0);
            let length = step.length_squared().max(1.0);
            let ratio = (gain / length).min(0.5);
            let score = (residual - step * ratio).length_squared() + GRAIN * ratio * (1.0 - ratio) * length;
            (score.to_bits(), Self { other, ratio, cost: ratio * (length - 2.0 * gain) })
        });
        scored.min_by_key(|scored| scored.0).map_or(Self { other: entry, ratio: 0.0, cost: 0.0 }, |scored| scored.1)
    }
}

pub(super) fn entries(histogram: &Histogram, palette: &mut Palette, info: &FrameInfo) -> Vec<u8> {
    let Histogram { bins, bin_of_pixel, .. } = histogram;
    let samples = 3.0 * info.camera.extent().element_product();
    let need = ((palette.error / samples - BANDS_START) / (BANDS_PLAIN - BANDS_START)).min(1.0);
    if need <= 0.0 {
        return bin_of_pixel.iter().map(|&bin| palette.entries[usize::from(bin)]).collect();
    }
    let neighbours = palette.neighbours();
    (0..3).for_each(|_| palette.refine(bins, &neighbours));
    let mix = |(bin, &entry): (&UVec4, &u8)| Mixture::best(mean(bin), entry, &neighbours[usize::from(entry)], palette);
    let mixtures: Vec<_> = bins.iter().zip(&palette.entries).map(mix).collect();

    // The error that dithering may add. A frame that is already past the goal may add as much as it is past it, so
    // that the strength has no jump there.
    let spare = (GOAL * samples - palette.error).abs();
    let cost: f32 = mixtures.iter().zip(bins).map(|(mixture, bin)| mixture.cost * bin.w as f32).sum();
    let strength = need.min(spare / cost.max(1.0));
    let mut entries = Vec::with_capacity(bin_of_pixel.len());
    for (row, y) in bin_of_pixel.chunks(info.region.width as usize).zip(info.region.top as usize..) {
        entries.extend(row.iter().zip(info.region.left as usize..).map(|(&bin, x)| {
            let Mixture { other, ratio, .. } = mixtures[usize::from(bin)];
            let threshold = (f32::from(BAYER[y % 4][x % 4]) + 0.5) / 16.0;
            if ratio * strength > threshold { other } else { palette.entries[usize::from(bin)] }
        }));
    }
    entries
}
