//! Reads out the live particles.

use super::Simulator;
use super::pool::{Pool, State, lanes};
use super::pose::Frame;
use crate::effect::appearance::{Appearance, Tone};
use crate::math::{Micros, seconds};
use crate::random::Draws;
use glam::Vec3;

/// One live particle, with the effect's pose applied.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
#[non_exhaustive]
pub struct Particle {
    /// In field units.
    pub position: [f32; 3],
    /// In field units a second.
    pub velocity: [f32; 3],
    /// sRGB, from 0 to 1.
    pub color: [f32; 3],
    /// Its radius, as a multiple of [`Effect::unit_radius`](crate::Effect::unit_radius).
    pub size: f32,
    /// From 0 to 1.
    pub opacity: f32,
    /// Its emitter's `stretch`, or 1.
    pub stretch: f32,
    /// The time since its birth.
    pub age_ms: f32,
    /// 0 at birth, and 1 at the end of the lifetime that it was born with.
    pub life: f32,
    /// Its emitter's index in the system.
    pub emitter: u32,
}

/// A live particle as the draw list needs it, with the effect's pose applied.
pub(crate) struct Seen<'a> {
    pub index: usize,
    pub position: Vec3,
    pub velocity: Vec3,
    pub tone: Tone,
    pub age: Micros,
    pub life: f32,
    pub draws: Draws,
    pub frame: Option<&'a Frame>,
}

impl Simulator {
    /// Replaces the contents of `particles` with those alive now, by emitter and then in a stable order.
    pub fn capture(&self, particles: &mut Vec<Particle>) {
        particles.clear();
        for (emitter, source) in self.effect.0.sources.iter().enumerate() {
            self.each_seen(emitter, |seen| {
                particles.push(Particle {
                    position: seen.position.into(),
                    velocity: seen.velocity.into(),
                    color: seen.tone.color.into(),
                    size: seen.tone.size,
                    opacity: seen.tone.opacity,
                    stretch: source.look.stretch,
                    age_ms: (seen.age as f64 / 1000.0) as f32,
                    life: seen.life,
                    emitter: emitter as u32,
                });
            });
        }
    }

    /// The particles alive now, in a new vector.
    pub fn particles(&self) -> Vec<Particle> {
        let mut particles = Vec::new();
        self.capture(&mut particles);
        particles
    }

    #[inline(always)]
    pub(crate) fn each_seen(&self, emitter: usize, mut visit: impl FnMut(&Seen)) {
        let (pool, look) = (&self.pools[emitter], &self.effect.0.sources[emitter].look);
        for (block, alive) in pool.live_blocks(self.now) {
            let state = pool.state(block, self.now);
            for lane in lanes(alive) {
                visit(&self.see(pool, look, &state, block * 4 + lane));
            }
        }
    }

    #[inline(always)]
    fn see<'a>(&'a self, pool: &'a Pool, look: &Appearance, state: &State, index: usize) -> Seen<'a> {
        let (lane, record) = (index % 4, &pool.records[index]);
        let (age, life) = (Micros::from(state.age_micros.as_array()[lane]), state.life.as_array()[lane]);
        let mut seen = Seen {
            index,
            position: state.position.lane(lane),
            velocity: state.velocity.lane(lane),
            tone: look.tone(life, seconds(age), record.draws, record.tint),
            age,
            life,
            draws: record.draws,
            frame: pool.frames.get(index).or(self.frame.as_ref()),
        };
        if let Some(frame) = seen.frame {
            (seen.position, seen.velocity) = (frame.point(seen.position), frame.vector(seen.velocity));
            seen.tone.size *= frame.scale.abs();
        }
        seen
    }
}
