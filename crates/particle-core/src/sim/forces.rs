//! Works out what acts on each particle through a window.
//!
//! A force that depends on position is read once, where the particle would coast to by mid-window, and held. That is
//! the midpoint rule, and it leaves motion inside the window in closed form.

use super::flow::Steer;
use super::pool::Pool;
use super::turbulence::with_cells;
use crate::effect::motion::{Attractor, Motion, Vortex};
use crate::math::{Micros, Vec3x4, rotate, sin_cos, tame};
use glam::Vec3;
use wide::f32x4;

impl Pool {
    /// Plans the forces on the particles from `first` on. `cycle` is a loop's duration.
    pub(super) fn plan_forces(&mut self, motion: &Motion, first: usize, cycle: Option<Micros>) {
        let blocks = first / 4..self.blocks.len();
        if motion.steers() {
            self.steers.resize(blocks.end, Steer::default());
            blocks.clone().for_each(|index| self.steers[index] = self.steer(motion, index));
        }
        if !motion.varies() {
            return;
        }
        self.accelerations.resize(blocks.end, self.uniform);
        let local = motion.radial.is_some() || motion.vortex.is_some() || !motion.attractors.is_empty();
        if local {
            blocks.clone().for_each(|index| self.accelerations[index] = self.local_forces(motion, index));
        }
        let Some(turbulence) = &motion.turbulence else { return };
        let middle = self.window.start.midpoint(self.window.end);
        let shift = Vec3x4::splat(drift(turbulence.drift, middle, cycle));
        let (scale, amplitude) = (f32x4::splat(turbulence.scale), f32x4::splat(turbulence.amplitude));
        with_cells(|cells| {
            for index in blocks {
                let block = &self.blocks[index];
                if block.age(self.window.start).simd_lt(block.lifetime).any() {
                    let curl = cells.curl(self.midpoint(index) * scale + shift, motion.planar);
                    let others = if local { self.accelerations[index] } else { self.uniform };
                    self.accelerations[index] = others + curl * amplitude;
                }
            }
        });
    }

    #[inline(always)]
    fn midpoint(&self, index: usize) -> Vec3x4 {
        let block = &self.blocks[index];
        let half = block.elapsed(self.window, self.window.end) * 0.5;
        let coasted = block.body.velocity * self.flow.coast(half);
        block.body.position + self.steers.get(index).map_or(coasted, |steer| coasted * steer.pace + steer.drift * half)
    }

    fn local_forces(&self, motion: &Motion, index: usize) -> Vec3x4 {
        let record = |lane: usize| &self.records[(index * 4 + lane).min(self.len() - 1)];
        let position = self.midpoint(index);
        let offset = position - Vec3x4::gather(|lane| record(lane).centre);
        let mut total = self.uniform;
        if let Some(strength) = motion.radial {
            let away = offset.unit();
            let (centred, heading) = (away.dot(away).simd_eq(f32x4::ZERO), Vec3x4::gather(|lane| record(lane).heading));
            total = total + heading.zip(away, |heading, away| centred.select(heading, away)) * strength.into();
        }
        if let Some(vortex) = &motion.vortex {
            total = total + swirl(vortex, offset);
        }
        motion.attractors.iter().fold(total, |total, attractor| total + pull(attractor, position))
    }

    fn steer(&self, motion: &Motion, index: usize) -> Steer {
        let (block, mut steer) = (&self.blocks[index], Steer::default());
        let h = block.elapsed(self.window, self.window.end);
        if let Some(pace) = &motion.pace {
            let life = (block.age(self.window.end).round_float() - h * 0.5e6) * block.life_per_micro;
            steer.pace = life.to_array().map(|life| tame(pace.at(f64::from(life))).clamp(0.0, 1000.0)).into();
        }
        if let Some((axis, rate)) = motion.orbit {
            // The velocity along the chord of the arc, so that the distance from the axis never creeps.
            steer.drift = Vec3x4::gather(|lane| {
                let (Some(record), h @ 1e-7..) = (self.records.get(index * 4 + lane), h.as_array()[lane]) else {
                    return Vec3::ZERO;
                };
                let offset = block.body.position.lane(lane) - record.centre;
                (rotate(offset, axis, sin_cos(rate * h)) - offset) / h
            });
        }
        steer
    }
}

fn swirl(vortex: &Vortex, offset: Vec3x4) -> Vec3x4 {
    let tangent = Vec3x4::splat(vortex.axis).cross(offset);
    let weakening = vortex.half_distance.map_or(f32x4::ONE, |half| 1.0 + tangent.dot(tangent) / (half * half));
    tangent.unit() * (vortex.strength / weakening)
}

fn pull(attractor: &Attractor, position: Vec3x4) -> Vec3x4 {
    let mut towards = Vec3x4::splat(attractor.position) - position;
    if let Some(radii) = attractor.radii.map(Vec3x4::splat) {
        towards =
            towards - towards.zip(radii, |part, radius| part / radius).unit().zip(radii, |part, radius| part * radius);
    }
    let weakening = if attractor.inverse_square { towards.dot(towards).fast_max(f32x4::ONE) } else { f32x4::ONE };
    towards.unit() * (attractor.strength / weakening)
}

/// How far the turbulence pattern has moved, in its cells. It rises, or on a loop goes once round a circle.
fn drift(speed: f32, time: Micros, cycle: Option<Micros>) -> Vec3 {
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
