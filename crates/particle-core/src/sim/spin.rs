//! What colliders have done to each particle's spin.
//!
//! A particle is turned by its rate times the time for which it has spun. Contacts slow that time down, and stop it
//! once the particle lies on a surface. They take effect at the end of their window.

use super::pool::Pool;
use crate::math::seconds;
use crate::simd::Vec3x4;
use glam::Vec3;
use wide::f32x4;

/// A particle that lies on a surface stops turning once it has less than this much of its spin.
const LEAST_SPIN: f32 = 0.1;

/// Four particles. Times are in seconds of their ages.
#[derive(Clone, Copy)]
pub(crate) struct SpinBlock {
    /// A particle has spun for `offset` + `pace` × its age.
    offset: f32x4,
    pace: f32x4,
    /// When it stopped, or the largest float.
    pub stopped: f32x4,
    /// The normal of the surface that it last lay on, once it has stopped.
    pub normal: Vec3x4,
}

impl SpinBlock {
    fn free() -> Self {
        Self { offset: f32x4::ZERO, pace: f32x4::ONE, stopped: f32::MAX.into(), normal: Vec3x4::default() }
    }

    /// How long each particle has spun for, at its full rate.
    #[inline(always)]
    pub fn time(&self, age: f32x4) -> f32x4 {
        self.offset + self.pace * age
    }

    fn copy_lane(&mut self, to: usize, source: &Self, from: usize) {
        self.offset.as_mut_array()[to] = source.offset.as_array()[from];
        self.pace.as_mut_array()[to] = source.pace.as_array()[from];
        self.stopped.as_mut_array()[to] = source.stopped.as_array()[from];
        self.normal.set_lane(to, source.normal.lane(from));
    }
}

/// A contact that damps a particle's spin.
pub(super) struct Touch {
    pub index: usize,
    /// The fraction of its spin that is left.
    pub kept: f32,
    /// The normal of the surface, if it lies there.
    pub lying_on: Option<Vec3>,
}

/// It stays empty unless the emitter's particles turn and a collider damps them.
#[derive(Default)]
pub(crate) struct Spins {
    blocks: Vec<SpinBlock>,
    /// This window's.
    pub(super) touches: Vec<Touch>,
}

impl Spins {
    #[inline(always)]
    pub fn of(&self, block: usize) -> Option<&SpinBlock> {
        self.blocks.get(block)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    /// Adds the particle that has this index.
    pub(super) fn push(&mut self, index: usize) {
        self.blocks.resize(index / 4 + 1, SpinBlock::free());
        self.blocks[index / 4].copy_lane(index % 4, &SpinBlock::free(), 0);
    }

    pub(super) fn shift(&mut self, from: usize, to: usize) {
        if let Some(&source) = self.blocks.get(from / 4) {
            self.blocks[to / 4].copy_lane(to % 4, &source, from % 4);
        }
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.blocks.truncate(len.div_ceil(4));
        self.touches.clear();
    }
}

impl Pool {
    /// Applies the window's touches, at its end.
    pub(super) fn damp_spins(&mut self) {
        for Touch { index, kept, lying_on } in self.spins.touches.drain(..) {
            let lane = index % 4;
            let age = seconds(self.blocks[index / 4].age(self.window.end).as_array()[lane].into());
            let block = &mut self.spins.blocks[index / 4];
            let before = block.pace.as_array()[lane];
            let mut pace = before * kept;
            if let Some(normal) = lying_on.filter(|_| pace < LEAST_SPIN) {
                pace = 0.0;
                block.stopped.as_mut_array()[lane] = block.stopped.as_array()[lane].min(age);
                block.normal.set_lane(lane, normal);
            }
            // Many bounces would otherwise take it into the slow denormal range.
            let pace = if pace < 1e-6 { 0.0 } else { pace };
            block.offset.as_mut_array()[lane] += (before - pace) * age;
            block.pace.as_mut_array()[lane] = pace;
        }
    }
}
