//! Particles that strike one plane once in a window, four at a time.
//!
//! Most collisions are so. Each step here is that of `collide`'s `follow`, and gives the same bits.

use super::integrator::Body;
use super::segment::Segment;
use super::slide::{Course, NONE, along_plane};
use super::support::{ROUNDING, slip};
use super::sweep::{Moves, Sweep};
use crate::effect::solid::Solid;
use crate::effect::source::Source;
use crate::math::{Micros, seconds};
use crate::simd::{Vec3x4, lane_mask, max, mix};
use glam::Vec3;
use wide::{f32x4, i32x4};

/// What becomes of some of a block's particles at one plane.
pub(super) struct Bounces {
    /// Each of these has a bit for a lane: those that this is the whole plan of; and of them, those that live to reach
    /// the plane, that move into it, that do so harder than one which lies there, and that then stay on it.
    planned: u32,
    reaching: u32,
    landing: u32,
    striking: u32,
    lying: u32,
    /// From the window's start to each contact.
    micros: i32x4,
    after: Course,
    solid: usize,
    normal: Vec3,
    kills: bool,
}

impl Bounces {
    #[inline(always)]
    pub fn has(&self, lane: usize) -> bool {
        self.planned >> lane & 1 == 1
    }
}

impl Sweep<'_> {
    /// The bounces among the `near` lanes, at the first plane that any of them crosses.
    #[inline(always)]
    pub(super) fn bounces(&self, source: &Source, moves: &Moves, near: u32) -> Option<Bounces> {
        if source.has_edges || self.spins.is_some() || !self.pool.steers.is_empty() {
            return None;
        }
        let solids = &source.motion.solids;
        for (index, solid) in solids.iter().enumerate() {
            let Some(normal) = solid.plane_normal() else { continue };
            let heights = [solid.distance(moves.from).0, solid.distance(moves.to).0];
            let crosses = heights[0].simd_gt(solid.touching_gap(moves.from)) & heights[1].simd_lt(f32x4::ZERO);
            let crossing = crosses & lane_mask(near);
            if crossing.any() {
                return Some(self.bounce_off(solids, (index, normal), moves, heights, crossing));
            }
        }
        None
    }

    /// `heights` are those of the moves' ends over the plane, which the lanes in `crossing` cross.
    #[inline(always)]
    fn bounce_off(
        &self,
        solids: &[Solid],
        (index, normal): (usize, Vec3),
        moves: &Moves,
        heights: [f32x4; 2],
        crossing: f32x4,
    ) -> Bounces {
        let solid = &solids[index];
        let normals = Vec3x4::splat(normal);
        let window = self.pool.window;
        let span_of = |micros: i32x4| self.pool.integrator.span(micros.round_float() * 1e-6);
        let length = i32x4::splat((window.end - window.start) as i32);
        let window_seconds = f32x4::splat(seconds(window.end - window.start));

        let age = self.block.age(window.start);
        let set_off = (-age).max(i32x4::ZERO);
        let fraction = crossing & (heights[0] / (heights[0] - heights[1]));
        let micros = set_off + ((length - set_off).round_float() * fraction).trunc_int();
        let micros = micros.max(i32x4::ONE).min(length);
        let reaching = (age + micros).simd_lt(self.block.lifetime);

        let Course { body, acceleration } = self.free_course();
        let position = solid.clear_of_plane(moves.from.zip(moves.to, |from, to| mix(from, to, fraction)));
        let arriving = span_of(micros - set_off).after(body, acceleration, None).velocity;
        let pressure = max(-acceleration.dot(normals), f32x4::ZERO) * window_seconds;
        let resting_speed = |velocity: Vec3x4| pressure + velocity.dot(velocity).sqrt() * ROUNDING;
        let inward = -arriving.dot(normals);
        let sliding = arriving + normals * inward;
        let velocity = sliding * (1.0 - solid.friction).into() + normals * (inward * solid.bounce);
        let mut after = Course { body: Body { position, velocity }, acceleration };

        let height = solid.distance(position).0;
        let mut lying = f32x4::ZERO;
        let mut planned = crossing & inward.simd_ge(f32x4::ZERO);
        let mut end = position;
        if !solid.kills {
            let is_pressed = !(velocity + acceleration * window_seconds).dot(normals).simd_ge(f32x4::ZERO);
            let bounces = (-velocity.dot(normals) * solid.bounce).simd_gt(resting_speed(velocity));
            lying = is_pressed & !bounces & height.abs().simd_le(solid.touching_gap(position));
            let body = Body { position, velocity: along_plane(velocity, normals) };
            let held = Course { body, acceleration: along_plane(acceleration, normals) * slip(solid).into() };
            after = held.select(lying, after);
            end = span_of(length - micros).after(after.body, after.acceleration, None).position;
            planned &= height.simd_ge(f32x4::ZERO) & solid.distance(end).0.simd_ge(f32x4::ZERO);
        }
        for other in solids[..index].iter().chain(&solids[index + 1..]) {
            planned &= !touches_either(other, [moves.from, moves.to], [position, end]);
        }
        Bounces {
            planned: planned.to_bitmask(),
            reaching: reaching.to_bitmask(),
            landing: inward.simd_gt(f32x4::ZERO).to_bitmask(),
            striking: inward.simd_gt(resting_speed(arriving) * 2.0).to_bitmask(),
            lying: lying.to_bitmask(),
            micros,
            after,
            solid: index,
            normal,
            kills: solid.kills,
        }
    }

    /// Adds one lane's to the plan.
    #[inline(always)]
    pub(super) fn add_bounce(&mut self, bounces: &Bounces, lane: usize) {
        let is_set = |mask: u32| mask >> lane & 1 == 1;
        if !is_set(bounces.reaching) {
            return;
        }
        let Course { body, acceleration } = &bounces.after;
        let time = self.pool.window.start + Micros::from(bounces.micros.as_array()[lane]);
        let segment = Segment {
            time,
            position: body.position.lane(lane),
            velocity: body.velocity.lane(lane),
            acceleration: acceleration.lane(lane),
            speed_scale: 1.0,
            drift: Vec3::ZERO,
            drag: None,
        };
        let lands = is_set(bounces.landing) && self.is_untouched(lane);
        let collides = bounces.kills || is_set(bounces.striking) || lands;
        self.record(lane, &segment, collides.then_some(bounces.normal));
        if bounces.kills {
            self.block.lifetime.as_mut_array()[lane] = self.block.age(time).as_array()[lane];
        }
        self.contacts.lying_on.as_mut_array()[lane] = if is_set(bounces.lying) { bounces.solid as f32 } else { NONE };
    }
}

/// A mask of the lanes in which either move may touch a solid.
#[inline(never)]
fn touches_either(solid: &Solid, first: [Vec3x4; 2], second: [Vec3x4; 2]) -> f32x4 {
    [first, second].into_iter().fold(f32x4::ZERO, |near, [from, to]| near | solid.may_touch(from, to, f32x4::ZERO))
}
