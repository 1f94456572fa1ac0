//! The noise behind turbulence and expressions. It is part of the file format: another noise would bend every existing plume
//! another way.

use crate::math::lerp;
use crate::random::split_mix;

/// The offsets of the three components of the potential whose curl is the turbulence.
pub(crate) const OFFSETS: [[f32; 3]; 3] = [[0.0; 3], [31.4, 17.2, 4.7], [7.1, 23.9, 55.3]];

/// Half the span of the central differences that define the curl.
pub(crate) const DIFFERENCE: f32 = 0.1;

/// The value at a lattice point, from −1 to 1.
pub(crate) fn lattice(i: i32, j: i32, k: i32) -> f32 {
    let [i, j, k] = [i, j, k].map(|index| split_mix(i64::from(index) as u64));
    (split_mix(i ^ j.rotate_left(21) ^ k.rotate_left(42)) >> 40) as i32 as f32 / (1 << 23) as f32 - 1.0
}

fn split(at: f32) -> (i32, f32) {
    let t = at - at.floor();
    (at.floor() as i32, t * t * (3.0 - 2.0 * t))
}

/// The noise on the lattice line through (i, j), at any z.
pub(crate) fn along_z(i: i32, j: i32, z: f32) -> f32 {
    let (k, fade) = split(z);
    lerp(lattice(i, j, k), lattice(i, j, k + 1), fade)
}

/// The noise at any point.
pub(crate) fn value(x: f32, y: f32, z: f32) -> f32 {
    let ((i, across), (j, up)) = (split(x), split(y));
    let row = |j| lerp(along_z(i, j, z), along_z(i + 1, j, z), across);
    lerp(row(j), row(j + 1), up)
}

/// The `noise` of expressions: smooth, from −1 to 1, and 0 at each whole number.
pub(crate) fn gradient(at: f64) -> f64 {
    let slope = |cell: f64| (split_mix(cell as i64 as u64) >> 40) as f64 / f64::from(1 << 23) - 1.0;
    let cell = at.floor();
    let t = at - cell;
    let fade = t * t * (3.0 - 2.0 * t);
    2.0 * (slope(cell) * t * (1.0 - fade) + slope(cell + 1.0) * (t - 1.0) * fade)
}
