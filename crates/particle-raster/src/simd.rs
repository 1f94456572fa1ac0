//! Values for four pixels at once.

use bytemuck::cast;
use wide::{f32x4, i32x4};

/// The premultiplied red, green, blue and alpha of four pixels.
pub(crate) type Rgba = [f32x4; 4];

/// Where four pixels are on a quad, from (0, 0) at its bottom left to (1, 1) at its top right.
#[derive(Clone, Copy, Default)]
pub(crate) struct Uv {
    pub u: f32x4,
    pub v: f32x4,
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
