//! Perlin noise that tiles.

use crate::random::split_mix;
use noise::core::perlin::perlin_3d;
use noise::permutationtable::NoiseHasher;

/// A lattice that repeats after so many steps across and along.
struct Torus([isize; 2]);

impl NoiseHasher for Torus {
    fn hash(&self, point: &[isize]) -> usize {
        let across = point[0].rem_euclid(self.0[0]) as u64;
        let along = point[1].rem_euclid(self.0[1]) as u64;
        (split_mix(across | along << 16 | (point[2] as u64) << 32) >> 56) as usize
    }
}

/// From −1 to 1, with `waves` across and along. Each `layer` is another pattern.
///
/// The crate's Perlin noise uses only exact arithmetic. Its Worley noise calls `powf`, which differs between platforms.
pub(super) fn perlin(u: f32, v: f32, waves: [isize; 2], layer: u8) -> f32 {
    // Just off a plane of the lattice, the noise is not pinned to 0 on a grid.
    let point = [u * waves[0] as f32, v * waves[1] as f32, f32::from(layer) * 2.0 + 0.17];
    perlin_3d(point.map(f64::from).into(), &Torus(waves)) as f32
}
