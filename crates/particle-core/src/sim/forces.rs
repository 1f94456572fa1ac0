//! Works out what acts on each particle through a window.
//!
//! A force that depends on position is read once, where the particle would coast to by mid-window, and held. That is
//! the midpoint rule, and it leaves motion inside the window in closed form. Attractors refine it on a close pass.

use super::attraction::{Moves, PlacedAttractor, Pull, attract};
use super::block::Block;
use super::integrator::{Span, Steer};
use super::pool::Pool;
use super::turbulence::{BATCH, curl};
use crate::effect::curve::TableIndex;
use crate::effect::motion::{Motion, Orbit, Sway, Turbulence, Vortex};
use crate::effect::solid::Solid;
use crate::limits;
use crate::math::{Micros, seconds, sin_cos};
use crate::random::Attribute;
use crate::simd::{self, Vec3x4, lanes};
use glam::Vec3;
use std::mem::take;
use wide::{f32x4, i32x4};

/// A sway grows from nothing over this many swings, so that a particle starts where it is born whatever its phase.
const SWAY_FADE_IN: f32 = 0.5;

impl Pool {
    /// Plans the forces on the particles from `first` on. `cycle` is a loop's duration.
    pub(super) fn plan_forces(&mut self, motion: &Motion, first: usize, cycle: Option<Micros>) {
        if motion.steers() {
            let mut steers = take(&mut self.steers);
            steers.resize(self.blocks.len(), Steer::default());
            self.threads.each(&mut steers, first / 4, |index, steer| *steer = self.steer(motion, index));
            self.steers = steers;
        }
        if let Some(orbit) = motion.spiral() {
            let mut blocks = take(&mut self.blocks);
            self.threads.each(&mut blocks, first / 4, |index, block| self.turn_velocities(orbit, index, block, first));
            self.blocks = blocks;
        }
        if motion.varies() {
            let mut accelerations = take(&mut self.accelerations);
            accelerations.resize(self.blocks.len(), self.uniform);
            self.threads.share(&mut accelerations, first / 4, |first, accelerations| {
                self.plan_accelerations(motion, first, accelerations, cycle);
            });
            self.accelerations = accelerations;
        }
        if let Some(sway) = &motion.sway {
            let mut steers = take(&mut self.steers);
            self.threads.each(&mut steers, first / 4, |index, steer| self.add_sway(sway, motion, index, steer));
            self.steers = steers;
        }
    }

    /// Works out those of the blocks from `first` on.
    fn plan_accelerations(&self, motion: &Motion, first: usize, accelerations: &mut [Vec3x4], cycle: Option<Micros>) {
        let half = self.integrator.span((seconds(self.window.end - self.window.start) * 0.5).into());
        if motion.radial.is_some() || motion.vortex.is_some() {
            for (index, acceleration) in (first..).zip(&mut *accelerations) {
                *acceleration = self.local_forces(motion, index, &half);
            }
        } else {
            accelerations.fill(self.uniform);
        }
        if let Some(turbulence) = &motion.turbulence {
            self.add_turbulence(turbulence, motion.planar, first, accelerations, &half, cycle);
        }
        if motion.attracts() {
            self.add_attraction(motion, first, accelerations, &half);
        }
        if let Some(orbit) = motion.spiral() {
            // Forces are read at mid-window, so they are turned through the second half.
            for (index, acceleration) in (first..).zip(accelerations) {
                let turns = self.orbit_turns(orbit, index, &self.blocks[index]) * 0.5;
                *acceleration = rotate(*acceleration, orbit.axis, turns);
            }
        }
    }

    #[inline(never)]
    fn add_turbulence(
        &self,
        turbulence: &Turbulence,
        planar: bool,
        first: usize,
        accelerations: &mut [Vec3x4],
        half: &Span,
        cycle: Option<Micros>,
    ) {
        let middle = self.window.start + (self.window.end - self.window.start) / 2;
        let shift = Vec3x4::splat(drift(turbulence.drift, middle, cycle));
        let scale = f32x4::splat(turbulence.scale);
        let amplitude = f32x4::splat(turbulence.amplitude);
        let mut batch = [Vec3x4::default(); BATCH];
        let mut memos = [0; BATCH];
        for (first, accelerations) in (first..).step_by(BATCH).zip(accelerations.chunks_mut(BATCH)) {
            let mut count = 0;
            for index in first..first + accelerations.len() {
                if self.blocks[index].outlast(self.window.start) != 0 {
                    batch[count] = self.midpoint(index, half) * scale + shift;
                    memos[count] = self.first_memo + index;
                    count += 1;
                }
            }
            curl(&mut batch[..count], &memos[..count], planar, self.is_narrow);
            for (&memo, &curl) in memos.iter().zip(&batch[..count]) {
                let acceleration = &mut accelerations[memo - self.first_memo - first];
                *acceleration = *acceleration + curl * amplitude;
            }
        }
    }

    /// This comes after the other forces, since a close pass depends on the whole move.
    #[inline(never)]
    fn add_attraction(&self, motion: &Motion, first: usize, accelerations: &mut [Vec3x4], half: &Span) {
        // The global attractors, the emitter's own, and the pull to the centre.
        let mut pulls = [Pull::default(); 2 * limits::SOLIDS + 1];
        let pulls = &mut pulls[..motion.attractors.len() + usize::from(motion.centre_pull.is_some())];
        let placed = motion
            .attractors
            .iter()
            .map(|attractor| PlacedAttractor { attractor, centre: Vec3x4::splat(attractor.position) });
        for (index, acceleration) in (first..).zip(accelerations) {
            let block = &self.blocks[index];
            if block.outlast(self.window.start) == 0 {
                continue;
            }
            let steer = self.steers.get(index);
            let span = self.integrator.span(block.elapsed(self.window, self.window.end));
            let moves = Moves {
                from: block.body.position,
                midpoint: self.midpoint(index, half),
                coasted: span.coast(block.body, steer),
                response: span.response(steer),
            };
            let central =
                motion.centre_pull.as_ref().map(|attractor| PlacedAttractor { attractor, centre: self.centres[index] });
            *acceleration = attract(placed.clone().chain(central), &moves, *acceleration, pulls);
        }
    }

    /// A sway carries a particle instead of pushing it, so drag cannot change its amplitude. It comes after the
    /// accelerations, which decide whether a particle rests on a collider.
    #[inline(never)]
    fn add_sway(&self, sway: &Sway, motion: &Motion, index: usize, steer: &mut Steer) {
        if self.blocks[index].outlast(self.window.start) == 0 {
            return;
        }
        let mut velocity = self.sway_velocity(sway, motion, index);
        for lane in lanes(self.resting_lanes(&motion.solids, index)) {
            velocity.set_lane(lane, Vec3::ZERO);
        }
        steer.drift = steer.drift + velocity;
    }

    /// The velocity that takes a block from its sway's offset at the window's start to that at its end.
    #[inline(always)]
    fn sway_velocity(&self, sway: &Sway, motion: &Motion, index: usize) -> Vec3x4 {
        let block = &self.blocks[index];
        let draws = self.block_draws(index);
        let frequency = draws.around(Attribute::SwayRate, sway.frequency, sway.frequency / 4.0);
        let phase = draws.unit(Attribute::SwayPhase);
        let offset_at = |time: Micros| {
            let mut age = block.age(time).max(i32x4::ZERO).round_float();
            if let Some(curve) = &motion.speed_curve {
                // An empty lane has no lifetime to divide by.
                let life_per_micro = simd::max(block.life_per_micro, 1e-12.into());
                age = motion.sway_progress(curve, age * life_per_micro) / life_per_micro;
            }
            let swings = age * 1e-6 * frequency;
            let t = simd::min(swings / SWAY_FADE_IN, f32x4::ONE);
            let fade_in = t * t * (3.0 - 2.0 * t);
            simd::sin_cos(phase + swings).0 * fade_in * sway.amplitude
        };
        let h = simd::max(block.elapsed(self.window, self.window.end), 1e-6.into());
        let speed = (offset_at(self.window.end) - offset_at(self.window.start)) / h;
        if motion.planar {
            return Vec3x4 { x: speed, ..Vec3x4::default() };
        }
        let (sin, cos) = simd::sin_cos(draws.unit(Attribute::SwayDirection));
        Vec3x4 { x: speed * cos, y: f32x4::ZERO, z: speed * sin }
    }

    /// A bit for each lane that touches a collider, and is either pressed onto it or has no velocity of its own. One
    /// that only brushes a wall as it falls is not resting.
    #[inline(always)]
    fn resting_lanes(&self, solids: &[Solid], index: usize) -> u32 {
        let body = &self.blocks[index].body;
        let radii = self.contacts.get(index).map_or(f32x4::ZERO, |contacts| contacts.radius);
        let mut resting = 0;
        for solid in solids.iter().filter(|solid| !solid.kills) {
            for lane in lanes(solid.may_touch(body.position, body.position, radii).to_bitmask()) {
                let solid = solid.inflated(radii.as_array()[lane]);
                let Some(normal) = solid.normal_at(body.position.lane(lane)) else { continue };
                let pressed = self.acceleration(index).lane(lane).dot(normal) < 0.0;
                resting |= u32::from(pressed || body.velocity.lane(lane) == Vec3::ZERO) << lane;
            }
        }
        resting
    }

    /// `half` spans half the window.
    #[inline(always)]
    fn midpoint(&self, index: usize, half: &Span) -> Vec3x4 {
        let block = &self.blocks[index];
        if index < self.plain_blocks() {
            return half.coast(block.body, None);
        }
        let young = block.unborn(self.window.start) != 0;
        let span = if young { self.integrator.span(block.elapsed(self.window, self.window.end) * 0.5) } else { *half };
        span.coast(block.body, self.steers.get(index))
    }

    #[inline(always)]
    fn local_forces(&self, motion: &Motion, index: usize, half: &Span) -> Vec3x4 {
        let offset = self.midpoint(index, half) - self.centres[index];
        let mut total = self.uniform;
        if let Some(strength) = motion.radial {
            let away = offset.unit();
            let centred = away.dot(away).simd_eq(f32x4::ZERO);
            let launch = || Vec3x4::gather(|lane| self.records_of(index)[lane].launch_direction);
            total = total + if centred.any() { launch().select(centred, away) } else { away } * strength.into();
        }
        if let Some(vortex) = &motion.vortex {
            total = total + swirl(vortex, offset);
        }
        total
    }

    #[inline(always)]
    fn steer(&self, motion: &Motion, index: usize) -> Steer {
        let block = &self.blocks[index];
        let mut steer = Steer::default();
        let h = block.elapsed(self.window, self.window.end);
        if let Some(spread) = motion.drag_spread {
            steer.drag = Some(self.block_draws(index).around(Attribute::Drag, motion.drag, spread));
        }
        if let Some(curve) = &motion.speed_curve {
            let life = (block.age(self.window.end).round_float() - h * 0.5e6) * block.life_per_micro;
            steer.speed_scale = curve.at(TableIndex::of(life));
        }
        if let Some(orbit) = &motion.orbit {
            // The velocity along the chord of the arc, so that the distance from the axis does not drift.
            let axis = Vec3x4::splat(orbit.axis);
            let h = simd::max(h, 1e-4.into());
            let tangent = axis.cross(block.body.position - self.centres[index]);
            let (sin, cos) = simd::sin_cos(h * steer.speed_scale * (orbit.rate / 2.0));
            steer.drift = (tangent * cos + axis.cross(tangent) * sin) * ((sin + sin) / h);
        }
        steer
    }

    /// The turns that an orbit carries a block through in this window.
    fn orbit_turns(&self, orbit: &Orbit, index: usize, block: &Block) -> f32x4 {
        block.elapsed(self.window, self.window.end) * self.steers[index].speed_scale * orbit.rate
    }

    /// Turns a block's velocities with its orbit. Those before `first` are already turned.
    fn turn_velocities(&self, orbit: &Orbit, index: usize, block: &mut Block, first: usize) {
        let velocity = block.body.velocity;
        let mut turned = rotate(velocity, orbit.axis, self.orbit_turns(orbit, index, block));
        (0..first.saturating_sub(index * 4)).for_each(|lane| turned.set_lane(lane, velocity.lane(lane)));
        block.body.velocity = turned;
    }
}

/// Turns four vectors counter-clockwise about a unit axis.
fn rotate(vector: Vec3x4, axis: Vec3, turns: f32x4) -> Vec3x4 {
    let axis = Vec3x4::splat(axis);
    let (sin, cos) = simd::sin_cos(turns);
    let tangent = axis.cross(vector);
    vector + tangent * sin + axis.cross(tangent) * (1.0 - cos)
}

fn swirl(vortex: &Vortex, offset: Vec3x4) -> Vec3x4 {
    let tangent = Vec3x4::splat(vortex.axis).cross(offset);
    let attenuation = vortex.half_distance.map_or(f32x4::ONE, |half| 1.0 + tangent.dot(tangent) / (half * half));
    tangent.unit() * (vortex.strength / attenuation)
}

/// How far the turbulence pattern has moved, in its cells. It rises, or on a loop goes once round a circle.
pub(super) fn drift(speed: f32, time: Micros, cycle: Option<Micros>) -> Vec3 {
    let travelled = |time: Micros| speed * (time as f64 * 1e-6) as f32;
    match cycle {
        _ if speed == 0.0 => Vec3::ZERO,
        None => Vec3::NEG_Y * travelled(time),
        Some(cycle) => {
            let (sin, cos) = sin_cos(std::f32::consts::TAU * (time.rem_euclid(cycle) as f32 / cycle as f32));
            Vec3::new(cos - 1.0, -sin, 0.0) * (travelled(cycle) / std::f32::consts::TAU)
        }
    }
}
