//! Eight lanes, on a processor that has AVX2.

use super::{Floats, Vectors, Width};
use bytemuck::cast;
use fearless_simd::{Avx2, Level, Simd, kernel};
use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, Div, Mul, Not, Sub};
use wide::f32x4;

/// Two blocks. To hold one proves that the processor has the instructions.
#[derive(Clone, Copy)]
pub(crate) struct Eight(Avx2);

#[derive(Clone, Copy)]
pub(crate) struct F32x8(Avx2, __m256);

#[derive(Clone, Copy)]
pub(crate) struct Vec3x8([F32x8; 3]);

impl Eight {
    pub fn detect() -> Option<Self> {
        Level::new().as_avx2().map(Self)
    }

    /// What is inlined into `work` is compiled for AVX2.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        self.0.vectorize(work)
    }
}

impl Width for Eight {
    type Floats = F32x8;
    type Vectors = Vec3x8;
    const BLOCKS: usize = 2;

    #[inline(always)]
    fn join(self, [low, high]: [f32x4; 2]) -> F32x8 {
        F32x8(self.0, join(self.0, cast(low), cast(high)))
    }
}

macro_rules! instructions {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $output:ty { $($body:tt)* })*) => {$(
        kernel!(#[inline(always)] fn $name(_avx2: Avx2, $($argument: $type),*) -> $output { $($body)* });
    )*};
}

instructions! {
    fn join(low: __m128, high: __m128) -> __m256 { _mm256_set_m128(high, low) }
    fn split(a: __m256) -> [__m128; 2] { [_mm256_castps256_ps128(a), _mm256_extractf128_ps::<1>(a)] }
    fn splat(value: f32) -> __m256 { _mm256_set1_ps(value) }
    fn add(a: __m256, b: __m256) -> __m256 { _mm256_add_ps(a, b) }
    fn sub(a: __m256, b: __m256) -> __m256 { _mm256_sub_ps(a, b) }
    fn mul(a: __m256, b: __m256) -> __m256 { _mm256_mul_ps(a, b) }
    fn div(a: __m256, b: __m256) -> __m256 { _mm256_div_ps(a, b) }
    fn bitand(a: __m256, b: __m256) -> __m256 { _mm256_and_ps(a, b) }
    fn not(a: __m256) -> __m256 { _mm256_xor_ps(a, cast([u32::MAX; 8])) }
    fn sqrt(a: __m256) -> __m256 { _mm256_sqrt_ps(a) }
    fn less(a: __m256, b: __m256) -> __m256 { _mm256_cmp_ps::<_CMP_LT_OQ>(a, b) }
    fn select(mask: __m256, yes: __m256, no: __m256) -> __m256 { _mm256_blendv_ps(no, yes, mask) }
    fn bitmask(mask: __m256) -> u32 { _mm256_movemask_ps(mask) as u32 }
    fn transpose(a: __m256, b: __m256, c: __m256, d: __m256) -> [__m256; 4] {
        let low = [_mm256_unpacklo_ps(a, b), _mm256_unpacklo_ps(c, d)];
        let high = [_mm256_unpackhi_ps(a, b), _mm256_unpackhi_ps(c, d)];
        [
            _mm256_shuffle_ps::<0b01_00_01_00>(low[0], low[1]),
            _mm256_shuffle_ps::<0b11_10_11_10>(low[0], low[1]),
            _mm256_shuffle_ps::<0b01_00_01_00>(high[0], high[1]),
            _mm256_shuffle_ps::<0b11_10_11_10>(high[0], high[1]),
        ]
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for F32x8 {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0, $method(self.0, self.1, other.1))
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div, BitAnd bitand);

impl Not for F32x8 {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0, not(self.0, self.1))
    }
}

impl Floats for F32x8 {
    #[inline(always)]
    fn filled(self, value: f32) -> Self {
        Self(self.0, splat(self.0, value))
    }

    #[inline(always)]
    fn split(self) -> [f32x4; 2] {
        cast(split(self.0, self.1))
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(self.0, sqrt(self.0, self.1))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        self & !self.filled(-0.0)
    }

    #[inline(always)]
    fn simd_lt(self, other: Self) -> Self {
        Self(self.0, less(self.0, self.1, other.1))
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        Self(self.0, select(self.0, self.1, yes.1, no.1))
    }

    #[inline(always)]
    fn to_bitmask(self) -> u32 {
        bitmask(self.0, self.1)
    }

    #[inline(always)]
    fn transpose([Self(avx2, a), b, c, d]: [Self; 4]) -> [Self; 4] {
        let [a, b, c, d] = transpose(avx2, a, b.1, c.1, d.1);
        [Self(avx2, a), Self(avx2, b), Self(avx2, c), Self(avx2, d)]
    }
}

impl Vectors for Vec3x8 {
    type Floats = F32x8;

    #[inline(always)]
    fn new(parts: [F32x8; 3]) -> Self {
        Self(parts)
    }

    #[inline(always)]
    fn parts(self) -> [F32x8; 3] {
        self.0
    }
}

impl Add for Vec3x8 {
    type Output = Self;

    #[inline(always)]
    fn add(self, Self([x, y, z]): Self) -> Self {
        Self([self.0[0] + x, self.0[1] + y, self.0[2] + z])
    }
}

impl Sub for Vec3x8 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, Self([x, y, z]): Self) -> Self {
        Self([self.0[0] - x, self.0[1] - y, self.0[2] - z])
    }
}

impl Mul<F32x8> for Vec3x8 {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: F32x8) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor, self.0[2] * factor])
    }
}
