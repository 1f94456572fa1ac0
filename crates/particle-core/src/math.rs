//! Vector helpers that give the same bits on every platform.

use glam::Vec3;
use std::ops::{Add, Mul, Sub};

/// Times are whole microseconds, so that births and deaths compare exactly.
pub(crate) type Micros = i64;

pub(crate) const SECOND: Micros = 1_000_000;

/// Saturates at about 31 years, which leaves room to add times without overflow.
pub(crate) fn micros(ms: f64) -> Micros {
    floor((ms * 1000.0).clamp(-1e15, 1e15) + 0.5)
}

/// The whole number at or below. Baseline x86-64 has no instruction for `f64::floor`, and calls a function.
#[inline(always)]
pub(crate) fn floor(value: f64) -> i64 {
    let truncated = value as i64;
    truncated.saturating_sub(i64::from(truncated as f64 > value))
}

pub(crate) fn seconds(time: Micros) -> f32 {
    time as f32 * 1e-6
}

/// Clamps an input to ±1e9, so that squared distances cannot overflow. NaN becomes 0.
pub(crate) fn clamp_to_f32(value: f64) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(-1e9, 1e9) as f32 }
}

pub(crate) fn clamp_to_vec3(vector: [f64; 3], planar: bool) -> Vec3 {
    Vec3::new(clamp_to_f32(vector[0]), clamp_to_f32(vector[1]), if planar { 0.0 } else { clamp_to_f32(vector[2]) })
}

/// The unit vector along `vector`, however long or short it is, or `fallback` if it is absent or zero.
pub(crate) fn direction(vector: Option<[f64; 3]>, planar: bool, fallback: Vec3) -> Vec3 {
    let Some([x, y, z]) = vector else { return fallback };
    let z = if planar { 0.0 } else { z };
    let length = (x * x + y * y + z * z).sqrt();
    if length.is_normal() { Vec3::from([x, y, z].map(|part| (part / length) as f32)) } else { fallback }
}

/// The axis of a turn: out of the screen in 2D, and up by default in 3D.
pub(crate) fn turn_axis(axis: Option<[f64; 3]>, planar: bool) -> Vec3 {
    if planar { Vec3::Z } else { direction(axis, false, Vec3::Y) }
}

pub(crate) fn sin_cos(radians: f32) -> (f32, f32) {
    libm::sincosf(radians)
}

/// Turns `vector` counter-clockwise about a unit axis, by an angle given as its sine and cosine.
pub(crate) fn rotate(vector: Vec3, axis: Vec3, (sin, cos): (f32, f32)) -> Vec3 {
    vector * cos + axis.cross(vector) * sin + axis * (axis.dot(vector) * (1.0 - cos))
}

pub(crate) fn lerp<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>>(from: T, to: T, t: f32) -> T {
    from + (to - from) * t
}

#[cfg(test)]
mod tests {
    #[test]
    fn floor_is_the_standard_one_and_saturates() {
        for magnitude in [0.0, 1e-300, 0.5, 1.0, 1.5, 1e15 + 0.5, 1e18, 1e19, f64::INFINITY, f64::NAN] {
            for value in [magnitude, -magnitude] {
                assert_eq!(super::floor(value), value.floor() as i64, "{value}");
            }
        }
    }
}
