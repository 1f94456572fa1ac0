//! Lets a hot loop be written once, and take one block at a time or two, as the processor allows.
//!
//! Each lane has the same arithmetic either way, so the bits are the same.

use super::Vec3x4;
use glam::Vec3;
use std::ops::{Add, BitAnd, Div, Mul, Not, Sub};
use wide::f32x4;

/// Runs an expression with the widest [`Width`] that the processor has, or with [`Four`] if `is_narrow`.
///
/// All that the expression calls must be `#[inline(always)]`, closures too, to be compiled with the wider instructions.
macro_rules! at_widest {
    ($is_narrow:expr, |$width:ident| $work:expr) => {
        'done: {
            #[cfg(target_arch = "x86_64")]
            if let Some($width) = $crate::simd::Eight::detect().filter(|_| !$is_narrow) {
                break 'done $width.run(
                    #[inline(always)]
                    || $work,
                );
            }
            _ = $is_narrow;
            let $width = $crate::simd::Four;
            break 'done $work;
        }
    };
}

pub(crate) use at_widest;

/// A number of lanes. What goes with each block is in a pair, of which [`Four`] has no use for the second.
pub(crate) trait Width: Copy {
    type Floats: Floats;
    type Vectors: Vectors<Floats = Self::Floats>;
    const BLOCKS: usize;

    fn join(self, blocks: [f32x4; 2]) -> Self::Floats;

    /// What `block` gives for each block's number.
    #[inline(always)]
    fn each<T: Copy>(self, mut block: impl FnMut(usize) -> T) -> [T; 2] {
        let first = block(0);
        [first, if Self::BLOCKS == 1 { first } else { block(1) }]
    }

    /// The vectors of the block with this number.
    #[inline(always)]
    fn block_of(vectors: Self::Vectors, block: usize) -> Vec3x4 {
        let [x, y, z] = vectors.parts();
        Vec3x4 { x: x.split()[block], y: y.split()[block], z: z.split()[block] }
    }

    #[inline(always)]
    fn join_vectors(self, [a, b]: [Vec3x4; 2]) -> Self::Vectors {
        Vectors::new([self.join([a.x, b.x]), self.join([a.y, b.y]), self.join([a.z, b.z])])
    }
}

/// A float in each lane. A mask has all of a lane's bits set, or none.
pub(crate) trait Floats:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + BitAnd<Output = Self>
    + Not<Output = Self>
{
    /// As many lanes, each with this value.
    fn filled(self, value: f32) -> Self;
    fn split(self) -> [f32x4; 2];
    fn sqrt(self) -> Self;
    fn abs(self) -> Self;
    fn simd_lt(self, other: Self) -> Self;
    fn select(self, yes: Self, no: Self) -> Self;
    fn to_bitmask(self) -> u32;
    /// Each block is a matrix of its own.
    fn transpose(rows: [Self; 4]) -> [Self; 4];

    #[inline(always)]
    fn simd_gt(self, other: Self) -> Self {
        other.simd_lt(self)
    }

    /// It is `other` unless this is less, so it is the same everywhere for zeros and NaNs.
    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        self.simd_lt(other).select(self, other)
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        self.simd_gt(other).select(self, other)
    }
}

/// A vector in each lane.
pub(crate) trait Vectors:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Self::Floats, Output = Self>
{
    type Floats: Floats;

    fn new(parts: [Self::Floats; 3]) -> Self;
    fn parts(self) -> [Self::Floats; 3];

    /// As many lanes, each with this value.
    #[inline(always)]
    fn filled(self, value: Vec3) -> Self {
        let [x, ..] = self.parts();
        Self::new([x.filled(value.x), x.filled(value.y), x.filled(value.z)])
    }

    #[inline(always)]
    fn dot(self, other: Self) -> Self::Floats {
        let (a, b) = (self.parts(), other.parts());
        a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
    }
}

/// One block, which every processor has.
#[derive(Clone, Copy)]
pub(crate) struct Four;

impl Width for Four {
    type Floats = f32x4;
    type Vectors = Vec3x4;
    const BLOCKS: usize = 1;

    #[inline(always)]
    fn join(self, blocks: [f32x4; 2]) -> f32x4 {
        blocks[0]
    }
}

impl Floats for f32x4 {
    #[inline(always)]
    fn filled(self, value: f32) -> Self {
        value.into()
    }

    #[inline(always)]
    fn split(self) -> [f32x4; 2] {
        [self; 2]
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        self.sqrt()
    }

    #[inline(always)]
    fn abs(self) -> Self {
        self.abs()
    }

    #[inline(always)]
    fn simd_lt(self, other: Self) -> Self {
        self.simd_lt(other)
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        self.select(yes, no)
    }

    #[inline(always)]
    fn to_bitmask(self) -> u32 {
        self.to_bitmask()
    }

    #[inline(always)]
    fn transpose(rows: [Self; 4]) -> [Self; 4] {
        Self::transpose(rows)
    }

    #[cfg(target_feature = "simd128")]
    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        std::arch::wasm32::f32x4_pmin(other.into(), self.into()).into()
    }

    #[cfg(target_feature = "simd128")]
    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        std::arch::wasm32::f32x4_pmax(other.into(), self.into()).into()
    }
}

impl Vectors for Vec3x4 {
    type Floats = f32x4;

    #[inline(always)]
    fn new([x, y, z]: [f32x4; 3]) -> Self {
        Self { x, y, z }
    }

    #[inline(always)]
    fn parts(self) -> [f32x4; 3] {
        [self.x, self.y, self.z]
    }
}
