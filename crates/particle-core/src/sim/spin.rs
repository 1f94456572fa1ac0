//! What colliders have done to each particle's spin.
//!
//! A particle is turned by its rate times the time for which it has spun. Contacts slow that time down, and stop it
//! once the particle lies on a surface. They take effect at the end of their window.

use super::pool::Pool;
use crate::simd::{Vec3x4, min};
use glam::Vec3;
use wide::f32x4;

/// A particle that lies on a surface stops turning once it has less than this much of its spin.
const LEAST_SPIN: f32 = 0.1;

/// Four particles. Times are in seconds of their ages.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Spins {
    /// A particle has spun for `offset` + `pace` × its age.
    offset: f32x4,
    pace: f32x4,
    /// When it stopped, or the largest float.
    pub stopped: f32x4,
    /// The normal of the surface that it last lay on, once it has stopped.
    pub normal: Vec3x4,
    /// The fraction of its spin that this window's contacts leave.
    kept: f32x4,
    /// The normal of the surface that it lies on in this window, or zero.
    lying_on: Vec3x4,
}

impl Spins {
    /// Those of particles that have touched nothing.
    pub(super) fn free() -> Self {
        let none = Vec3x4::default();
        let one = f32x4::ONE;
        Self { offset: f32x4::ZERO, pace: one, stopped: f32::MAX.into(), normal: none, kept: one, lying_on: none }
    }

    /// How long each particle has spun for, at its full rate.
    #[inline(always)]
    pub fn time(&self, age: f32x4) -> f32x4 {
        self.offset + self.pace * age
    }

    /// Notes a contact that leaves the fraction `kept` of the spin in the lanes of `mask`. `lying_on` is the surface's
    /// normal if they lie there.
    #[inline(always)]
    pub(super) fn touch(&mut self, mask: f32x4, kept: f32, lying_on: Option<Vec3>) {
        self.kept = mask.select(self.kept * kept, self.kept);
        if let Some(normal) = lying_on.filter(|_| kept < 1.0) {
            self.lying_on = Vec3x4::splat(normal).select(mask, self.lying_on);
        }
    }

    /// Applies the contacts, at the end of their window.
    #[inline(always)]
    fn damp(&mut self, age: f32x4) {
        let damped = self.pace * self.kept;
        let stops = self.lying_on.dot(self.lying_on).simd_gt(f32x4::ZERO) & damped.simd_lt(f32x4::splat(LEAST_SPIN));
        // Many bounces would otherwise take it into the slow denormal range.
        let pace = !stops & damped.simd_gt(f32x4::splat(1e-6)) & damped;
        self.offset += (self.pace - pace) * age;
        self.pace = pace;
        self.stopped = stops.select(min(self.stopped, age), self.stopped);
        self.normal = self.lying_on.select(stops, self.normal);
        self.kept = f32x4::ONE;
        self.lying_on = Vec3x4::default();
    }
}

impl Pool {
    /// How long a block's particles have spun for, at this age.
    #[inline(always)]
    pub fn spin_time(&self, block: usize, age: f32x4) -> f32x4 {
        self.spins.get(block).map_or(age, |spins| spins.time(age))
    }

    /// Applies the window's contacts, at its end.
    pub(super) fn damp_spins(&mut self) {
        for (spins, block) in self.spins.iter_mut().zip(&self.blocks) {
            if spins.kept.simd_lt(f32x4::ONE).any() {
                spins.damp(block.age(self.window.end).round_float() * 1e-6);
            }
        }
    }
}
