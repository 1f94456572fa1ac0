//! Reads out the live particles.

use super::Simulator;
use super::block::State;
use super::integrator::Body;
use super::pool::Pool;
use crate::effect::appearance::{Appearance, Visuals};
use crate::math::Micros;
use crate::random::Draws4;
use crate::simd::lanes;
use crate::transform::{Transform, Transform4};
use std::ops::Range;
use wide::f32x4;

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

/// Four particles as the draw list needs them, with the effect's pose applied.
pub(crate) struct LiveBlock<'a> {
    pub block: usize,
    /// A bit for each lane that is alive.
    pub alive: u32,
    pub state: State,
    /// The same in the field's own space.
    pub unposed: State,
    pub visuals: Visuals,
    pub draws: Draws4,
    pub transform: Option<&'a Transform4>,
}

impl Pool {
    /// Where a block's particles were emitted, if the effect leaves them behind.
    #[inline(always)]
    fn transforms_of(&self, block: usize) -> Transform4 {
        Transform4::gather(|lane| self.transforms[(block * 4 + lane).min(self.len() - 1)])
    }

    /// The transform that all its particles have unless they are left behind, or `None` for the identity.
    pub fn shared_transform(&self) -> Option<Transform4> {
        self.transform.map(|transform| Transform4::gather(|_| transform))
    }

    /// In world space, how the effect was turned when a block's particles were born, if that shows.
    #[inline(always)]
    pub fn turns_of(&self, block: usize) -> Option<Transform4> {
        let gather = || Transform4::gather(|lane| self.turns[(block * 4 + lane).min(self.len() - 1)]);
        (!self.turns.is_empty()).then(gather)
    }

    /// What takes a vector of the field to the world, for one particle, or `None` for the identity.
    #[inline(always)]
    pub fn orientation_of(&self, index: usize) -> Option<Transform> {
        let transform = self.transforms.get(index).copied().or(self.transform);
        self.turns.get(index).map(|turn| transform.unwrap_or_default().after(turn)).or(transform)
    }

    /// A block's visuals in a state, and its draws.
    #[inline(always)]
    pub(super) fn visuals(&self, block: usize, look: &Appearance, state: &State) -> (Visuals, Draws4) {
        let draws = self.block_draws(block);
        let mut visuals = look.visuals(state.life, state.age(), draws);
        if look.tinted || self.is_tinted {
            visuals.color = visuals.color.zip(self.tints[block], |color, tint| color * tint);
        }
        if let Some(heritage) = self.heritages.get(block) {
            visuals.size *= heritage.size;
        }
        (visuals, draws)
    }
}

impl Simulator {
    /// Replaces the contents of `particles` with those alive now, by emitter and then in a stable order.
    pub fn capture(&self, particles: &mut Vec<Particle>) {
        particles.clear();
        for (emitter, source) in self.sources().iter().enumerate() {
            self.for_each_live_block(emitter, |&LiveBlock { alive, state, visuals, .. }| {
                // Adding 0 turns −0 into 0. Platforms disagree on which of the two is the greater.
                let plain = |part: f32x4| part + 0.0;
                let (position, velocity) = (state.position.map(plain), state.velocity.map(plain));
                particles.extend(lanes(alive).map(|lane| Particle {
                    position: position.lane(lane).into(),
                    velocity: velocity.lane(lane).into(),
                    color: visuals.color.lane(lane).into(),
                    size: visuals.size.as_array()[lane],
                    opacity: visuals.opacity.as_array()[lane],
                    stretch: source.look.stretch,
                    age_ms: (f64::from(state.age_micros.as_array()[lane]) / 1000.0) as f32,
                    life: state.life.as_array()[lane].min(1.0),
                    emitter: emitter as u32,
                }));
            });
        }
    }

    /// The particles alive now, in a new vector.
    pub fn particles(&self) -> Vec<Particle> {
        let mut particles = Vec::new();
        self.capture(&mut particles);
        particles
    }

    /// Visits each block of an emitter that has a live particle.
    #[inline(always)]
    pub(crate) fn for_each_live_block(&self, emitter: usize, visit: impl FnMut(&LiveBlock)) {
        self.for_each_live_block_of(emitter, 0..self.pools[emitter].blocks.len(), |_| 0b1111, visit);
    }

    /// The same among some blocks, as if only the lanes that `wanted` gives for a block's index could be alive.
    #[inline(always)]
    pub(crate) fn for_each_live_block_of(
        &self,
        emitter: usize,
        blocks: Range<usize>,
        wanted: impl Fn(usize) -> u32,
        mut visit: impl FnMut(&LiveBlock),
    ) {
        let pool = &self.pools[emitter];
        let look = &self.sources()[emitter].look;
        let moment = pool.moment(self.now);
        let mut transform = pool.shared_transform();
        for (block, alive) in pool.live_among(blocks, self.now) {
            let alive = alive & wanted(block);
            if alive == 0 {
                continue;
            }
            let unposed = pool.state(block, &moment);
            let mut state = unposed;
            let (mut visuals, draws) = pool.visuals(block, look, &state);
            if !pool.transforms.is_empty() {
                transform = Some(pool.transforms_of(block));
            }
            if let Some(transform) = &transform {
                state.position = transform.point(state.position);
                state.velocity = transform.vector(state.velocity);
                visuals.size *= transform.scale.abs();
            }
            visit(&LiveBlock { block, alive, state, unposed, visuals, draws, transform: transform.as_ref() });
        }
    }

    /// Visits each of some blocks that has a trail to draw, with a bit for each such lane. A dead particle has the age, the
    /// place and the visuals of its death. The pose is not applied.
    #[inline(always)]
    pub(crate) fn for_each_trailing_block(
        &self,
        emitter: usize,
        blocks: Range<usize>,
        linger: Micros,
        mut visit: impl FnMut(&LiveBlock),
    ) {
        let pool = &self.pools[emitter];
        let look = &self.sources()[emitter].look;
        let moment = pool.moment(self.now);
        let mut transform = pool.shared_transform();
        for (index, block) in blocks.clone().zip(&pool.blocks[blocks]) {
            let shown = block.shown(self.now, linger);
            if shown == 0 {
                continue;
            }
            let State { mut position, velocity, age_micros, .. } = pool.state(index, &moment);
            for lane in lanes(shown & !block.alive(self.now)) {
                position.set_lane(lane, pool.place_of_death(index * 4 + lane));
            }
            let state = State::aged(Body { position, velocity }, block, age_micros.min(block.lifetime));
            let (visuals, draws) = pool.visuals(index, look, &state);
            if !pool.transforms.is_empty() {
                transform = Some(pool.transforms_of(index));
            }
            let transform = transform.as_ref();
            visit(&LiveBlock { block: index, alive: shown, state, unposed: state, visuals, draws, transform });
        }
    }
}
