//! Values for four pixels at once.

use bytemuck::cast;
use glam::Vec3;
use std::num::NonZero;
use std::ops::{Add, Mul, Sub};
use wide::{f32x4, i32x4};

/// The premultiplied red, green, blue and alpha of four pixels.
pub(crate) type Rgba = [f32x4; 4];

/// Where four pixels are on a quad, from (0, 0) at its bottom left to (1, 1) at its top right.
#[derive(Clone, Copy, Default)]
pub(crate) struct Uv {
    pub u: f32x4,
    pub v: f32x4,
}

/// A point or a direction for each of four pixels.
#[derive(Clone, Copy, Default)]
pub(crate) struct Vec3x4 {
    pub x: f32x4,
    pub y: f32x4,
    pub z: f32x4,
}

impl Vec3x4 {
    #[inline(always)]
    pub fn splat(vector: Vec3) -> Self {
        Self { x: vector.x.into(), y: vector.y.into(), z: vector.z.into() }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x4 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// Zero stays zero.
    #[inline(always)]
    pub fn normalize(self) -> Self {
        self * (1.0 / self.dot(self).fast_max(f32x4::splat(1e-30)).sqrt())
    }
}

impl Add for Vec3x4 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl Sub for Vec3x4 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl Mul<f32x4> for Vec3x4 {
    type Output = Self;

    #[inline(always)]
    fn mul(self, scale: f32x4) -> Self {
        Self { x: self.x * scale, y: self.y * scale, z: self.z * scale }
    }
}

/// The places of the bits that are set, from the lowest.
#[inline(always)]
pub(crate) fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = NonZero::new(mask)?.trailing_zeros() as usize;
        mask &= mask - 1;
        Some(place)
    })
}

/// One colour in all four pixels.
#[inline(always)]
pub(crate) fn splat(color: f32x4) -> Rgba {
    let [r, g, b, alpha] = color.to_array();
    [f32x4::splat(r), f32x4::splat(g), f32x4::splat(b), f32x4::splat(alpha)]
}

/// Clears the pixels that are outside `mask`.
#[inline(always)]
pub(crate) fn masked([r, g, b, alpha]: Rgba, mask: f32x4) -> Rgba {
    [r & mask, g & mask, b & mask, alpha & mask]
}

/// Clamps to the range from 0 to 1.
#[inline(always)]
pub(crate) fn saturate(value: f32x4) -> f32x4 {
    value.fast_max(f32x4::ZERO).fast_min(f32x4::ONE)
}

/// How far numbers within ±2²² are from the nearest whole one, from −0.5 to 0.5.
#[inline(always)]
pub(crate) fn off_whole(value: f32x4) -> f32x4 {
    // A number of this size has no bits left for a fraction.
    let large = f32x4::splat((3 << 22) as f32);
    value - ((value + large) - large)
}

/// Rounds down numbers from 0 to 2²³. WebAssembly has a fast floor and a slow conversion, and SSE2 the reverse.
#[inline(always)]
pub(crate) fn floor(value: f32x4) -> f32x4 {
    if cfg!(target_arch = "wasm32") { value.floor() } else { f32x4::from_i32x4(value.fast_trunc_int()) }
}

/// The same as [`floor`], as integers.
#[inline(always)]
pub(crate) fn floor_to_int(value: f32x4) -> i32x4 {
    if cfg!(target_arch = "wasm32") { round_to_int(value.floor()) } else { value.fast_trunc_int() }
}

/// Rounds numbers from 0 to 2²³.
#[inline(always)]
pub fn round_to_int(value: f32x4) -> i32x4 {
    to_fixed_point::<0>(value)
}

/// Rounds to 23-bit fixed point with `FRACTION` bits after the point.
///
/// Adding a large power of two leaves the result in the mantissa, which in WebAssembly is faster than a conversion.
#[inline(always)]
pub(crate) fn to_fixed_point<const FRACTION: u32>(value: f32x4) -> i32x4 {
    cast::<_, i32x4>(value + (1 << (23 - FRACTION)) as f32) & i32x4::splat(0x7f_ffff)
}
