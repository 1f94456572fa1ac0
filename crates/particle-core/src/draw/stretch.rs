//! Stretching turns a sprite's top to face the way that it moves, and lengthens it that way however it spins.

use super::QuadBuilder;
use crate::sim::heading::is_moving;
use crate::simd::{Floats, Vec3x4, Vectors, max, min};
use crate::transform::Transform4;
use wide::f32x4;

/// Quads that are to be stretched.
#[derive(Clone, Copy)]
pub(super) struct Streaks<V: Vectors> {
    pub centre: V,
    /// The unit directions of the sprite's right and top.
    pub axes: [V; 2],
    pub half_height: V::Floats,
    pub heading: V,
    /// A mask of the particles that have halted, whose heading is an earlier velocity.
    pub halted: V::Floats,
    pub age: V::Floats,
}

impl QuadBuilder<'_> {
    /// The heading of a block that has this posed velocity, and the mask of those that have halted.
    #[inline(always)]
    pub(super) fn heading(&self, block: usize, velocity: Vec3x4, transform: Option<&Transform4>) -> (Vec3x4, f32x4) {
        let moving = is_moving(velocity, transform.map_or(f32x4::ONE, |transform| transform.scale));
        if moving.all() {
            return (velocity, f32x4::ZERO);
        }
        let last = self.pool.headings[block];
        let halted = !moving & is_moving(last, f32x4::ONE);
        let last = transform.map_or(last, |transform| transform.vector(last));
        (last.select(halted, velocity), halted)
    }

    /// Returns their new centres and axes, and what is added to half their heights. If `is_flat`, they do not face
    /// the viewer.
    #[inline(always)]
    pub(super) fn stretch<V: Vectors>(&self, streaks: Streaks<V>, is_flat: bool) -> (V, [V; 2], V::Floats) {
        let Streaks { centre, axes: [right, up], half_height, heading, halted, age } = streaks;
        let velocity = if is_flat { heading } else { self.view.across(centre, heading) };
        let (x, y) = (velocity.dot(right), velocity.dot(up));
        let speed = (x * x + y * y).sqrt();
        let mut moving = speed.simd_gt(speed.filled(1e-6));
        if is_flat {
            // Across a quad that faces the way it moves, the velocity is only rounding error.
            moving = moving & (speed * speed).simd_gt(velocity.dot(velocity) * speed.filled(1e-8));
        }
        let (sin, cos) = (moving & (x / speed), moving.select(y / speed, speed.filled(1.0)));
        let (right, up) = (right * cos - up * sin, right * sin + up * cos);
        let streak = !halted & (speed * min(age.filled(self.look.streak_seconds), age) * speed.filled(0.5));
        let growth = max(speed.filled(self.look.stretch - 1.0), speed.filled(0.0));
        let lengthening = moving & (half_height * growth + streak);
        (centre - up * streak, [right, up], lengthening)
    }
}
