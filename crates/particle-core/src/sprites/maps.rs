//! The erosion maps. Each tiles, and is white with its value in alpha.

use super::paint::{Picture, SIDE, grey};
use super::perlin::perlin;
use crate::math::lerp;

pub(super) fn noise() -> Picture {
    equalized(&|u, v| {
        let bent_u = u + 0.06 * perlin(u, v, [3, 3], 1);
        let bent_v = v + 0.06 * perlin(u, v, [3, 3], 2);
        // Of a hundred layers, this is among the most even, so that no side of a sprite erodes first.
        perlin(bent_u, bent_v, [4, 4], 33) + 0.2 * perlin(bent_u, bent_v, [9, 9], 4)
    })
}

/// The u and v of each hole, and how far the others have opened when it starts to.
const HOLES: [[f32; 3]; 13] = [
    [0.14, 0.16, 0.0],
    [0.62, 0.36, 0.0],
    [0.33, 0.7, 0.01],
    [0.86, 0.78, 0.02],
    [0.47, 0.03, 0.04],
    [0.02, 0.5, 0.04],
    [0.78, 0.08, 0.06],
    [0.32, 0.41, 0.07],
    [0.61, 0.67, 0.08],
    [0.13, 0.89, 0.08],
    [0.89, 0.29, 0.09],
    [0.65, 0.88, 0.1],
    [0.81, 0.55, 0.1],
];

pub(super) fn cells() -> Picture {
    equalized(&|u, v| {
        let wrapped = |offset: f32| offset.abs().min(1.0 - offset.abs());
        let opens = HOLES.map(|[hole_u, hole_v, delay]| {
            let [across, along] = [u - hole_u, v - hole_v].map(wrapped);
            (across * across + along * along).sqrt() + delay
        });
        opens.into_iter().fold(f32::MAX, f32::min)
    })
}

pub(super) fn streaks() -> Picture {
    equalized(&|u, v| {
        let u = u + 0.025 * perlin(u, v, [3, 2], 5);
        perlin(u, v, [9, 2], 6) + 0.55 * perlin(u, v, [16, 1], 7)
    })
}

/// Paints a field by its rank, so that an erosion of 0.3 removes 30% of the area. Its contours stay as they are.
fn equalized(field: &dyn Fn(f32, f32) -> f32) -> Picture {
    const BINS: usize = 256;
    let at = |index: usize| (index as f32 + 0.5) / SIDE as f32;
    let values: Vec<_> = (0..SIDE * SIDE).map(|index| field(at(index % SIDE), at(index / SIDE))).collect();
    let least = values.iter().copied().fold(f32::MAX, f32::min);
    let most = values.iter().copied().fold(f32::MIN, f32::max);
    let bin_of = |value: f32| (value - least) / (most - least) * (BINS - 1) as f32;

    let mut below = [0.0; BINS + 1];
    for &value in &values {
        below[bin_of(value) as usize + 1] += 1.0 / values.len() as f32;
    }
    for bin in 0..BINS {
        below[bin + 1] += below[bin];
    }
    let rank = |bin: f32| lerp(below[bin as usize], below[bin as usize + 1], bin.fract());
    Picture { size: [SIDE as u32; 2], pixels: values.iter().map(|&value| grey(1.0, rank(bin_of(value)))).collect() }
}
