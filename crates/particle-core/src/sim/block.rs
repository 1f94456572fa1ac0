//! Four particles, one in each SIMD lane.

use super::clock::Window;
use super::integrator::Body;
use crate::math::Micros;
use crate::simd::Vec3x4;
use wide::{f32x4, i32x4};

/// What every tick reads of them. Birth times wrap, which is safe because no particle is kept for 2³¹ µs.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Block {
    /// At the window's start, or at birth if that is later.
    pub body: Body,
    pub born: i32x4,
    /// Cut short by an early death, and 0 for an empty lane.
    pub lifetime: i32x4,
    /// One over the lifetime that was drawn at birth.
    pub life_per_micro: f32x4,
}

impl Block {
    #[inline(always)]
    pub fn age(&self, time: Micros) -> i32x4 {
        i32x4::splat(time as i32) - self.born
    }

    /// A bit for each lane that is alive.
    #[inline(always)]
    pub fn alive(&self, time: Micros) -> u32 {
        let age = self.age(time);
        (age.simd_lt(self.lifetime) & age.simd_gt(i32x4::splat(-1))).to_bitmask()
    }

    /// A bit for each lane that is alive, or whose trail still drains. That takes `linger`, or its lifetime if less.
    #[inline(always)]
    pub fn shown(&self, time: Micros, linger: Micros) -> u32 {
        let age = self.age(time);
        let end = self.lifetime + self.lifetime.min(i32x4::splat(linger as i32));
        (age.simd_lt(end) & age.simd_gt(i32x4::splat(-1))).to_bitmask()
    }

    /// A bit for each lane that dies after `time`, whether or not it is born by then.
    #[inline(always)]
    pub fn outlast(&self, time: Micros) -> u32 {
        self.age(time).simd_lt(self.lifetime).to_bitmask()
    }

    /// A bit for each lane that is born after `time`.
    #[inline(always)]
    pub fn unborn(&self, time: Micros) -> u32 {
        self.age(time).simd_lt(i32x4::ZERO).to_bitmask()
    }

    /// When a lane's particle is born, and when it dies.
    pub fn span(&self, lane: usize, Window { start, .. }: Window) -> (Micros, Micros) {
        let born = start + Micros::from(self.born.as_array()[lane].wrapping_sub(start as i32));
        (born, born + Micros::from(self.lifetime.as_array()[lane]))
    }

    /// The seconds from when `body` holds until `time`.
    #[inline(always)]
    pub fn elapsed(&self, window: Window, time: Micros) -> f32x4 {
        self.age(time).min(i32x4::splat((time - window.start) as i32)).max(i32x4::ZERO).round_float() * 1e-6
    }
}

crate::persist::persist_plainly!(Block);

/// Four particles at one time.
#[derive(Clone, Copy)]
pub(crate) struct State {
    pub position: Vec3x4,
    pub velocity: Vec3x4,
    pub age_micros: i32x4,
    /// From 0 to 1.
    pub life: f32x4,
}

impl State {
    #[inline(always)]
    pub(super) fn new(body: Body, block: &Block, time: Micros) -> Self {
        Self::aged(body, block, block.age(time))
    }

    #[inline(always)]
    pub(super) fn aged(Body { position, velocity }: Body, block: &Block, age_micros: i32x4) -> Self {
        Self { position, velocity, age_micros, life: age_micros.round_float() * block.life_per_micro }
    }

    /// In seconds.
    #[inline(always)]
    pub fn age(&self) -> f32x4 {
        self.age_micros.round_float() * 1e-6
    }
}
