//! The way that each stretched particle last travelled, so that it still points that way when it stops.

use super::pool::{Moment, Pool};
use crate::simd::Vec3x4;
use glam::Vec3;
use wide::f32x4;

/// Below this speed, in field units a second, a velocity's direction may be only rounding error.
const STILL: f32 = 1e-3;

/// A mask of the lanes that are moving. `scale` is that of the pose which the velocities are in.
#[inline(always)]
pub(crate) fn is_moving(velocity: Vec3x4, scale: f32x4) -> f32x4 {
    velocity.dot(velocity).simd_gt(scale * scale * (STILL * STILL))
}

/// Each particle's last velocity while it moved, or else its launch velocity, in blocks of four.
#[derive(Default)]
pub(crate) struct Headings(Vec<Vec3x4>);

impl Headings {
    pub fn of(&self, block: usize) -> Vec3x4 {
        self.0[block]
    }

    /// Adds the particle that has this index.
    pub(super) fn push(&mut self, index: usize, velocity: Vec3) {
        self.0.resize(index / 4 + 1, Vec3x4::default());
        self.0[index / 4].set_lane(index % 4, velocity);
    }

    pub(super) fn shift(&mut self, from: usize, to: usize) {
        if !self.0.is_empty() {
            let heading = self.0[from / 4].lane(from % 4);
            self.0[to / 4].set_lane(to % 4, heading);
        }
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.0.truncate(len.div_ceil(4));
    }
}

impl Pool {
    /// Notes the velocities of the particles that are moving at the end of the window.
    pub(super) fn record_headings(&mut self, end: &Moment) {
        for block in 0..self.headings.0.len() {
            let velocity = self.state(block, end).velocity;
            let moving = is_moving(velocity, f32x4::ONE);
            self.headings.0[block] = velocity.zip(self.headings.0[block], |new, old| moving.select(new, old));
        }
    }
}
