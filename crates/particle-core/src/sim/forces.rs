//! Works out what acts on each particle through a window.
//!
//! A force that depends on position is read once, where the particle would coast to by mid-window, and held. That is
//! the midpoint rule, and it leaves motion inside the window in closed form.

use super::flow::{Span, Steer};
use super::pool::Pool;
use super::turbulence::{BATCH, curl};
use crate::effect::curve::Place;
use crate::effect::motion::{Attractor, Motion, Vortex};
use crate::math::{Micros, seconds, sin_cos};
use crate::simd::{self, Vec3x4};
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
        let half = self.flow.span((seconds(self.window.end - self.window.start) * 0.5).into());
        let local = motion.radial.is_some() || motion.vortex.is_some() || !motion.attractors.is_empty();
        if local {
            blocks.clone().for_each(|index| self.accelerations[index] = self.local_forces(motion, index, &half));
        }
        let Some(turbulence) = &motion.turbulence else { return };
        let middle = self.window.start + (self.window.end - self.window.start) / 2;
        let shift = Vec3x4::splat(drift(turbulence.drift, middle, cycle));
        let (scale, amplitude) = (f32x4::splat(turbulence.scale), f32x4::splat(turbulence.amplitude));
        let (mut rest, mut indices, mut batch) = (blocks, [0; BATCH], [Vec3x4::default(); BATCH]);
        while !rest.is_empty() {
            let mut count = 0;
            for index in rest.by_ref().filter(|&index| self.blocks[index].outlast(self.window.start) != 0).take(BATCH) {
                (indices[count], batch[count]) = (index, self.midpoint(index, &half) * scale + shift);
                count += 1;
            }
            curl(&mut batch[..count], motion.planar);
            for (&index, &curl) in indices.iter().zip(&batch[..count]) {
                let others = if local { self.accelerations[index] } else { self.uniform };
                self.accelerations[index] = others + curl * amplitude;
            }
        }
    }

    /// `half` spans half the window.
    #[inline(always)]
    fn midpoint(&self, index: usize, half: &Span) -> Vec3x4 {
        let block = &self.blocks[index];
        if index < self.plain_blocks() {
            return half.coast(block.body, None);
        }
        let young = block.unborn(self.window.start) != 0;
        let span = if young { self.flow.span(block.elapsed(self.window, self.window.end) * 0.5) } else { *half };
        span.coast(block.body, self.steers.get(index))
    }

    fn local_forces(&self, motion: &Motion, index: usize, half: &Span) -> Vec3x4 {
        let (records, position) = (self.records_of(index), self.midpoint(index, half));
        let offset = position - Vec3x4::gather(|lane| records[lane].centre);
        let mut total = self.uniform;
        if let Some(strength) = motion.radial {
            let away = offset.unit();
            let (centred, heading) =
                (away.dot(away).simd_eq(f32x4::ZERO), Vec3x4::gather(|lane| records[lane].heading));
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
            steer.pace = pace.at(Place::of(life));
        }
        if let Some((axis, rate)) = motion.orbit {
            // The velocity along the chord of the arc, so that the distance from the axis never creeps.
            let (records, axis, h) = (self.records_of(index), Vec3x4::splat(axis), simd::max(h, 1e-4.into()));
            let tangent = axis.cross(block.body.position - Vec3x4::gather(|lane| records[lane].centre));
            let (sin, cos) = simd::sin_cos(h * (rate / 2.0));
            steer.drift = (tangent * cos + axis.cross(tangent) * sin) * ((sin + sin) / h);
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
    let weakening = if attractor.inverse_square { simd::max(towards.dot(towards), f32x4::ONE) } else { f32x4::ONE };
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
