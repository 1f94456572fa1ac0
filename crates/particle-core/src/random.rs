//! Keyed random draws. Each value is a hash of a particle's key and an attribute. There is no generator state, so a
//! seek need not replay the past, and adding an attribute leaves the other draws as they are.

use crate::persist::{Archive, Persist};
use crate::simd::four;
use wide::f32x4;

/// The SplitMix64 step.
pub(crate) const fn split_mix(state: u64) -> u64 {
    let mut z = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// Derives a key from a key and one more value.
pub(crate) const fn hash_combine(key: u64, value: u64) -> u64 {
    split_mix(split_mix(key) ^ value)
}

pub(crate) fn hash_name(name: &str) -> u64 {
    name.bytes().fold(0, |key, byte| hash_combine(key, u64::from(byte)))
}

/// What a draw is for. The numbers are part of every effect's look: add to them, and never change one.
#[derive(Clone, Copy)]
pub(crate) enum Attribute {
    Lifetime = 1,
    Speed = 2,
    PositionA = 3,
    PositionB = 4,
    PositionC = 5,
    ConeTilt = 6,
    ConeTurn = 7,
    Size = 8,
    Angle = 9,
    Rotation = 10,
    Palette = 11,
    TumblePhase = 12,
    TumbleRate = 13,
    TwinklePhase = 14,
    TwinkleRate = 15,
    Cell = 16,
    Chance = 17,
    SwayPhase = 18,
    SwayRate = 19,
    SwayDirection = 20,
    Drag = 21,
    MapU = 22,
    MapV = 23,
    Pixel = 24,
    Along = 25,
    Spin = 26,
    Flicker = 27,
    Sample = 28,
}

/// The draws of one particle or one event.
#[derive(Clone, Copy, Default)]
pub(crate) struct Draws(pub u64);

impl Persist for Draws {
    fn persist(&mut self, archive: &mut Archive) {
        archive.plain(&mut self.0);
    }
}

impl Draws {
    #[inline(always)]
    fn bits(self, attribute: Attribute) -> u64 {
        split_mix(self.0 ^ (attribute as u64).wrapping_mul(0xd1b5_4a32_d192_ed03))
    }

    /// Uniform in 0..1.
    #[inline(always)]
    pub fn unit(self, attribute: Attribute) -> f32 {
        (self.bits(attribute) >> 40) as i32 as f32 / (1 << 24) as f32
    }

    /// Three draws for one attribute, each uniform in 0..1 with 16 bits.
    pub fn three_units(self, attribute: Attribute) -> [f32; 3] {
        [0, 16, 32].map(|shift| f32::from((self.bits(attribute) >> shift) as u16) / 65_536.0)
    }

    /// Uniform in −1..1.
    pub fn signed(self, attribute: Attribute) -> f32 {
        self.unit(attribute) * 2.0 - 1.0
    }

    /// Uniform in 0..count.
    pub fn index(self, attribute: Attribute, count: usize) -> usize {
        ((self.unit(attribute) * count as f32) as usize).min(count.saturating_sub(1))
    }
}

/// The draws of four particles.
#[derive(Clone, Copy)]
pub(crate) struct Draws4(pub [Draws; 4]);

impl Draws4 {
    /// Uniform in 0..1.
    #[inline(always)]
    pub fn unit(self, attribute: Attribute) -> f32x4 {
        four(|lane| self.0[lane].unit(attribute)).into()
    }

    /// Uniform within `spread` of `middle`.
    #[inline(always)]
    pub fn around(self, attribute: Attribute, middle: f32, spread: f32) -> f32x4 {
        if spread == 0.0 { middle.into() } else { middle + (self.unit(attribute) * 2.0 - 1.0) * spread }
    }
}

/// Each weight plus all those before it.
pub(crate) fn running_sums(weights: impl Iterator<Item = f64>) -> Vec<f64> {
    let sums = weights.scan(0.0, |sum, weight| {
        *sum += weight;
        Some(*sum)
    });
    sums.collect()
}

/// The index at which [`running_sums`], of which there is at least one, pass this fraction of their total.
pub(crate) fn pick(sums: &[f64], quantile: f32) -> usize {
    let last = sums.len() - 1;
    let wanted = sums[last] * f64::from(quantile);
    sums.partition_point(|&sum| sum <= wanted).min(last)
}
