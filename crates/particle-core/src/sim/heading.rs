//! The way that each stretched particle last travelled, so that it still points that way when it stops.

use super::pool::{Moment, Pool};
use crate::simd::Vec3x4;
use wide::f32x4;

/// Below this speed, in field units a second, a velocity's direction may be only rounding error.
const STILL: f32 = 1e-3;

/// A mask of the lanes that are moving. `scale` is that of the pose which the velocities are in.
#[inline(always)]
pub(crate) fn is_moving(velocity: Vec3x4, scale: f32x4) -> f32x4 {
    velocity.dot(velocity).simd_gt(scale * scale * (STILL * STILL))
}

impl Pool {
    /// Notes the velocities of the particles that are moving at the end of the window.
    pub(super) fn record_headings(&mut self, end: &Moment) {
        let mut headings = std::mem::take(&mut self.headings);
        self.threads.each(&mut headings, 0, |block, heading| {
            let velocity = self.state(block, end).velocity;
            *heading = velocity.select(is_moving(velocity, f32x4::ONE), *heading);
        });
        self.headings = headings;
    }
}
