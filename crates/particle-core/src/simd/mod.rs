//! Arithmetic on four or eight particles at once. It is built from IEEE adds, multiplies, divides, roots and comparisons alone,
//! which give the same bits on every platform; the built-in minimum, maximum and conversions do not.

#[cfg(target_arch = "x86_64")]
mod eight;
mod width;

#[cfg(target_arch = "x86_64")]
pub(crate) use eight::Eight;
pub(crate) use width::{Floats, Four, Vectors, Width, at_widest};

use glam::Vec3;
use std::ops::{Add, Mul, Sub};
use wide::{f32x4, i32x4};

#[inline(always)]
pub(crate) fn min<F: Floats>(a: F, b: F) -> F {
    a.lesser(b)
}

#[inline(always)]
pub(crate) fn max<F: Floats>(a: F, b: F) -> F {
    a.greater(b)
}

#[inline(always)]
pub(crate) fn clamp(value: f32x4, low: f32, high: f32) -> f32x4 {
    min(max(value, low.into()), high.into())
}

#[inline(always)]
pub(crate) fn mix(from: f32x4, to: f32x4, t: f32x4) -> f32x4 {
    from + (to - from) * t
}

/// The largest magnitude that [`round`] takes.
pub(crate) const ROUNDABLE: f32 = 4e6;

/// 1.5 × 2²³. Adding it rounds a float to an integer, which can be read from the low bits of the mantissa.
pub(crate) const WHOLE: f32 = 12_582_912.0;

/// The nearest whole numbers, as floats and as integers.
#[inline(always)]
pub(crate) fn round(value: f32x4) -> (f32x4, i32x4) {
    let shifted = value + WHOLE;
    (shifted - WHOLE, bytemuck::cast::<_, i32x4>(shifted) - i32x4::splat(WHOLE.to_bits() as i32))
}

/// The sines and cosines of angles in whole turns, to within two millionths.
#[inline(always)]
pub(crate) fn sin_cos(turns: f32x4) -> (f32x4, f32x4) {
    let turns = clamp(turns, -ROUNDABLE, ROUNDABLE);
    let half = (turns - round(turns).0) * std::f32::consts::PI;
    let square = half * half;
    let series = |steps: [f32; 5]| steps.iter().fold(f32x4::ONE, |sum, step| 1.0 - square * (1.0 / step) * sum);
    let (sin, cos) = (half * series([110.0, 72.0, 42.0, 20.0, 6.0]), series([90.0, 56.0, 30.0, 12.0, 2.0]));
    ((sin + sin) * cos, 1.0 - (sin + sin) * sin)
}

/// The same to within a five-hundredth, in half the steps. Past [`ROUNDABLE`] turns it is still finite, and not zero.
#[inline(always)]
pub(crate) fn rough_sin_cos(turns: f32x4) -> (f32x4, f32x4) {
    let part = turns - round(turns).0;
    let part = part & part.abs().simd_lt(f32x4::ONE);
    let square = part * part;
    // Fits to the half angle's. The cosine's is 0 at half a turn, where the part wraps round.
    let sin = part * (3.140_634 - square * (5.136_811 - square * 2.299_245));
    let cos = (0.25 - square) * (4.0 - square * 3.581_6);
    ((sin + sin) * cos, cos * cos - sin * sin)
}

/// Each lane's value, in lane order.
#[inline(always)]
pub(crate) fn four<T>(mut lane: impl FnMut(usize) -> T) -> [T; 4] {
    [lane(0), lane(1), lane(2), lane(3)]
}

/// How many bits a lane mask has set. Baseline x86-64 has no instruction for `count_ones`.
#[inline(always)]
pub(crate) fn lane_count(mask: u32) -> usize {
    // Each hexadecimal digit is the count for one mask.
    (0x4332_3221_3221_2110_u64 >> (mask % 16 * 4)) as usize % 8
}

/// A vector that is all ones in the lanes whose bits are set.
#[inline(always)]
pub(crate) fn lane_mask(bits: u32) -> f32x4 {
    bytemuck::cast((i32x4::splat(bits as i32) & i32x4::from([1, 2, 4, 8])).simd_gt(i32x4::ZERO))
}

/// The set bits of a lane mask.
#[inline(always)]
pub(crate) fn lanes(mask: u32) -> impl Iterator<Item = usize> {
    set_bits(mask).map(|lane| lane % 4)
}

/// From the lowest.
#[inline(always)]
pub(crate) fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        bit
    })
}

/// Four vectors, one in each SIMD lane.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Vec3x4 {
    pub x: f32x4,
    pub y: f32x4,
    pub z: f32x4,
}

crate::persist::persist_plainly!(Vec3x4);

impl Vec3x4 {
    #[inline(always)]
    pub fn splat(v: Vec3) -> Self {
        Self { x: f32x4::splat(v.x), y: f32x4::splat(v.y), z: f32x4::splat(v.z) }
    }

    #[inline(always)]
    pub fn gather(lane: impl Fn(usize) -> Vec3) -> Self {
        let v = four(lane);
        Self { x: four(|i| v[i].x).into(), y: four(|i| v[i].y).into(), z: four(|i| v[i].z).into() }
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Vec3 {
        Vec3::new(self.x.as_array()[lane], self.y.as_array()[lane], self.z.as_array()[lane])
    }

    #[inline(always)]
    pub fn set_lane(&mut self, lane: usize, v: Vec3) {
        self.x.as_mut_array()[lane] = v.x;
        self.y.as_mut_array()[lane] = v.y;
        self.z.as_mut_array()[lane] = v.z;
    }

    #[inline(always)]
    pub fn map(self, f: impl Fn(f32x4) -> f32x4) -> Self {
        Self { x: f(self.x), y: f(self.y), z: f(self.z) }
    }

    #[inline(always)]
    pub fn zip(self, other: Self, f: impl Fn(f32x4, f32x4) -> f32x4) -> Self {
        Self { x: f(self.x, other.x), y: f(self.y, other.y), z: f(self.z, other.z) }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x4 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn cross(self, o: Self) -> Self {
        Self { x: self.y * o.z - self.z * o.y, y: self.z * o.x - self.x * o.z, z: self.x * o.y - self.y * o.x }
    }

    /// A mask of the lanes in which no part exceeds `other`'s.
    #[inline(always)]
    pub fn all_at_most(self, other: Self) -> f32x4 {
        self.x.simd_le(other.x) & self.y.simd_le(other.y) & self.z.simd_le(other.z)
    }

    /// The unit vectors, and zero where there is no direction.
    #[inline(always)]
    pub fn unit(self) -> Self {
        let square = self.dot(self);
        self * square.simd_gt(f32x4::splat(1e-12)).select(f32x4::ONE / square.sqrt(), f32x4::ZERO)
    }

    /// The unit vectors, and `fallback`'s where there is no direction.
    #[inline(always)]
    pub fn unit_or(self, fallback: impl FnOnce() -> Self) -> Self {
        let has_direction = self.dot(self).simd_gt(f32x4::splat(1e-12));
        if has_direction.all() { self.unit() } else { self.unit().select(has_direction, fallback()) }
    }

    /// These in the lanes of `mask`, and `other` in the rest.
    #[inline(always)]
    pub fn select(self, mask: f32x4, other: Self) -> Self {
        self.zip(other, |own, other| mask.select(own, other))
    }
}

impl Add for Vec3x4 {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, f32x4::add)
    }
}

impl Sub for Vec3x4 {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, f32x4::sub)
    }
}

impl Mul<f32x4> for Vec3x4 {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: f32x4) -> Self {
        self.map(|part| part * factor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sines_and_cosines_are_as_close_as_they_claim() {
        for turns in (-3000..3000).map(|step| step as f32 / 997.0) {
            let (sin, cos) = sin_cos(turns.into());
            let (true_sin, true_cos) = libm::sincos(f64::from(turns) * std::f64::consts::TAU);
            assert!((f64::from(sin.as_array()[0]) - true_sin).abs() < 2e-6, "sin of {turns}");
            assert!((f64::from(cos.as_array()[0]) - true_cos).abs() < 2e-6, "cos of {turns}");
            let (sin, cos) = rough_sin_cos(turns.into());
            let errors = [f64::from(sin.as_array()[0]) - true_sin, f64::from(cos.as_array()[0]) - true_cos];
            assert!(errors.iter().all(|error| error.abs() < 2e-3), "roughly, at {turns}: {errors:?}");
        }
    }
}
