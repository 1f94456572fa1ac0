//! One emitter's particles, in birth order, as flat arrays.
//!
//! Data that every tick reads is in SIMD blocks of four particles, and what few read is in a record for each. An
//! array for a feature that the emitter does not use stays empty.

use super::block::{Block, State};
use super::clock::Window;
use super::compact::Kept;
use super::heritage::Heritage;
use super::integrator::{Body, Integrator, Span, Steer};
use super::lanes::Lanes;
use super::newborn::Newborn;
use super::segment::Segment;
use super::slide::{Contacts, Course};
use super::spin::Spins;
use super::strand::Strand;
use super::sweep::SweepBuffers;
use super::trail::Trails;
use crate::effect::source::Source;
use crate::math::{Micros, seconds};
use crate::memory::prefetch_ahead;
use crate::persist::persist;
use crate::random::{Draws, Draws4, hash_combine};
use crate::simd::{Vec3x4, four, lane_count, lane_mask};
use crate::threads::Threads;
use crate::transform::Transform;
use glam::Vec3;
use std::hint::select_unpredictable;
use std::ops::Range;
use wide::f32x4;

#[derive(Clone, Copy, Default)]
pub(crate) struct Record {
    /// Unique within its emitter, and independent of the seed.
    pub id: u64,
    /// When its top-level ancestor was born.
    pub root_born: Micros,
    pub launch_direction: Vec3,
    /// The fraction of its children to emit. It is below 1 where its own burst was rounded up when scaled.
    pub emission_scale: f32,
    pub generation: u8,
    pub has_light: bool,
    pub is_demanded: bool,
}

impl Record {
    /// Its own among all of a play's particles, even those of a periodic loop, and small enough for JavaScript.
    pub fn public_id(&self, emitter: usize) -> u64 {
        hash_combine(hash_combine(self.id, emitter as u64), self.root_born as u64) >> 11
    }
}

/// The motion of one particle from a collision onwards.
#[derive(Clone, Copy, Default)]
pub(super) struct Rebound {
    pub index: usize,
    pub segment: Segment,
    /// How many collisions came before this one, if it counts as one.
    pub number: Option<u8>,
    /// That of the surface.
    pub normal: Vec3,
}

/// What solids do to any of four particles in a window.
#[derive(Clone, Copy, Default)]
pub(super) struct Hindrance {
    pub slides: bool,
    pub rebounds: bool,
    /// The index of the first of those.
    pub first_rebound: u32,
}

/// A time in the window. Nearly every block was born before the window, and they all share one span from its start.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    time: Micros,
    pub(super) span: Span,
}

#[derive(Default)]
pub(crate) struct Pool {
    pub(super) key: u64,
    /// The index of its first block's memo in the turbulence cache.
    pub(super) first_memo: usize,
    pub(super) window: Window,
    pub(super) integrator: Integrator,
    pub(super) uniform: Vec3x4,
    pub(super) blocks: Vec<Block>,
    pub(super) accelerations: Vec<Vec3x4>,
    pub(super) steers: Vec<Steer>,
    /// This window's, in order of particle and then time.
    pub(super) rebounds: Vec<Rebound>,
    /// How each block that slides sets off, with those of its particles held to their planes. The rest are stale.
    pub(super) courses: Vec<Course>,
    /// What solids do to each block in this window. It is empty if they do nothing.
    pub(super) hindrances: Vec<Hindrance>,
    /// How many particles have their plan for this window.
    pub(super) planned: usize,
    pub records: Vec<Record>,
    /// These three are not in the records, since many looks and forces read one of them in every frame.
    pub(super) draws: Vec<Draws>,
    pub centres: Lanes<Vec3x4>,
    pub(super) tints: Lanes<Vec3x4>,
    /// From its space to the world, or `None` for the identity.
    pub transform: Option<Transform>,
    /// In world space, how the effect was turned at each particle's birth, if that shows.
    pub turns: Vec<Transform>,
    pub(super) keeps_turns: bool,
    pub(super) keeps_contacts: bool,
    /// Whether a game has given any particle a colour.
    pub is_tinted: bool,
    /// Where each particle was emitted, if the effect leaves its particles behind.
    pub transforms: Vec<Transform>,
    pub trails: Trails,
    /// Which strip each particle is part of, if the emitter joins them.
    pub strands: Vec<Strand>,
    /// Each particle's last velocity while it moved, or else its launch velocity, if it points that way.
    pub headings: Lanes<Vec3x4>,
    /// The draws that set how each particle turns over, if it does. Hashing them would slow every frame.
    pub spin_draws: Lanes<[f32x4; 3]>,
    pub spins: Lanes<Spins>,
    pub(super) heritages: Lanes<Heritage>,
    pub(super) contacts: Lanes<Contacts>,
    /// One particle in this many carries a light, if any does.
    pub(super) light_stride: Option<i64>,
    /// The last particles, if they have yet to be launched. There are none between steps.
    pub(super) newborn: Vec<Newborn>,
    /// Room for those of [`Kept::Lanes`].
    pub(super) masks: Vec<u8>,
    /// For each part whose collisions are planned.
    pub(super) sweep_buffers: Vec<SweepBuffers>,
    /// How many particles came from earlier windows.
    pub(super) carried: usize,
    /// How many blocks at the start have nothing left to show.
    pub(super) spent: usize,
    pub(super) compacted: Micros,
    /// The fraction of its particles that it keeps. It is below 1 only in a sample.
    pub(super) share: f32,
    /// Whether the emitter's particles are on a GPU, but for those that a game asks for.
    pub is_offloaded: bool,
    pub threads: Threads,
    /// Keeps to four lanes, whatever the processor has.
    pub is_narrow: bool,
}

persist!(Record { id, root_born, launch_direction, emission_scale, generation, has_light, is_demanded });
persist!(Rebound { index, segment, number, normal });
persist!(Hindrance { slides, rebounds, first_rebound });
persist!(Pool {
    key, first_memo, window, integrator, uniform, blocks, accelerations, steers, rebounds, courses, hindrances, planned,
    records, draws, centres, tints, transform, turns, keeps_turns, keeps_contacts, is_tinted, transforms, trails,
    strands, headings, spin_draws, spins, heritages, contacts, light_stride, carried, spent, compacted;
    newborn, masks, sweep_buffers, share, is_offloaded, threads, is_narrow
});

impl Pool {
    /// `quad_share` is the quads that each trail may have, and `live` the most particles alive at once.
    pub(super) fn new(source: &Source, quad_share: usize, live: u64) -> Self {
        let trails = source.look.ribbon.as_ref().map(|ribbon| Trails::new(ribbon.sampling(quad_share)));
        let light_stride = source.look.lamp.as_ref().map(|lamp| lamp.stride(live));
        Self {
            trails: trails.unwrap_or_default(),
            light_stride,
            share: 1.0,
            keeps_contacts: !source.motion.solids.is_empty(),
            ..Self::default()
        }
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// The blocks that may have something to show.
    pub fn unspent_blocks(&self) -> Range<usize> {
        self.spent..self.blocks.len()
    }

    pub(super) fn clear(&mut self, time: Micros) {
        self.keep(Kept::From(self.blocks.len()));
        self.clear_collisions();
        self.trails.restart();
        self.window = Window { start: time, end: time };
        self.compacted = time;
    }

    pub(super) fn clear_collisions(&mut self) {
        self.rebounds.clear();
        self.hindrances.clear();
    }

    #[inline(always)]
    pub(super) fn hindrance(&self, block: usize) -> Hindrance {
        self.hindrances.get(block).copied().unwrap_or_default()
    }

    /// How a block sets off in this window.
    #[inline(always)]
    pub(super) fn course(&self, index: usize, block: &Block) -> Course {
        // Choosing between addresses takes no branch, and which blocks slide cannot be predicted.
        let free = (&block.body, self.accelerations.get(index).unwrap_or(&self.uniform));
        let held = self.courses.get(index).map_or(free, |course| (&course.body, &course.acceleration));
        let slides = self.hindrance(index).slides;
        Course {
            body: *select_unpredictable(slides, held.0, free.0),
            acceleration: *select_unpredictable(slides, held.1, free.1),
        }
    }

    /// Adds a particle that has yet to be [launched](Self::launch).
    #[inline(always)]
    pub(super) fn push(&mut self, record: Record, draws: Draws, born: Micros, lifetime: Micros) {
        let index = self.len() / 4;
        let lane = self.len() % 4;
        if lane == 0 {
            self.blocks.push(Block::default());
            self.centres.push_block();
            self.tints.push_block();
        }
        let block = &mut self.blocks[index];
        block.born.as_mut_array()[lane] = born as i32;
        block.lifetime.as_mut_array()[lane] = lifetime as i32;
        block.life_per_micro.as_mut_array()[lane] = 1.0 / lifetime as f32;
        self.records.push(record);
        self.draws.push(draws);
    }

    /// When a particle is born, and when it dies.
    pub fn span(&self, index: usize) -> (Micros, Micros) {
        self.blocks[index / 4].span(index % 4, self.window)
    }

    /// A block's records. An empty lane repeats the last one.
    #[inline(always)]
    pub fn records_of(&self, block: usize) -> [&Record; 4] {
        four(|lane| &self.records[(block * 4 + lane).min(self.len() - 1)])
    }

    /// The same for its draws.
    #[inline(always)]
    pub(super) fn block_draws(&self, block: usize) -> Draws4 {
        let draws = &self.draws[4 * block..];
        Draws4(draws.first_chunk().copied().unwrap_or_else(|| four(|lane| draws[lane.min(draws.len() - 1)])))
    }

    pub(super) fn set_lifetime(&mut self, index: usize, lifetime: Micros) {
        self.blocks[index / 4].lifetime.as_mut_array()[index % 4] = lifetime as i32;
    }

    pub(super) fn live_count(&self, time: Micros) -> usize {
        self.blocks.iter().map(|block| lane_count(block.alive(time))).sum()
    }

    /// The index of each block that has a live lane, with a bit for each such lane.
    #[inline(always)]
    pub fn live_blocks(&self, time: Micros) -> impl Iterator<Item = (usize, u32)> {
        self.live_among(0..self.blocks.len(), time)
    }

    #[inline(always)]
    pub fn live_among(&self, blocks: Range<usize>, time: Micros) -> impl Iterator<Item = (usize, u32)> {
        let alive = self.blocks[blocks.clone()].iter().map(move |block| block.alive(time));
        blocks.zip(alive).filter(|&(_, alive)| alive != 0)
    }

    #[inline(always)]
    pub(super) fn acceleration(&self, block: usize) -> Vec3x4 {
        *self.accelerations.get(block).unwrap_or(&self.uniform)
    }

    /// The acceleration of all its particles, if they share one and none slides. A loop that knows so works out its
    /// effect only once.
    pub fn uniform_acceleration(&self) -> Option<Vec3x4> {
        (self.accelerations.is_empty() && self.hindrances.is_empty()).then_some(self.uniform)
    }

    pub fn moment(&self, time: Micros) -> Moment {
        Moment { time, span: self.integrator.span(f32x4::splat(seconds(time - self.window.start))) }
    }

    /// A block's motion at a moment, as if it struck nothing.
    #[inline(always)]
    pub(super) fn free_body(&self, index: usize, block: &Block, moment: &Moment) -> Body {
        self.body_on(self.course(index, block), index, block, moment)
    }

    /// The same, given its course.
    #[inline(always)]
    pub(super) fn body_on(
        &self,
        Course { body, acceleration }: Course,
        index: usize,
        block: &Block,
        moment: &Moment,
    ) -> Body {
        let young = block.unborn(self.window.start) != 0;
        let span = if young { self.integrator.span(block.elapsed(self.window, moment.time)) } else { moment.span };
        span.after(body, acceleration, self.steers.get(index))
    }

    /// How many blocks at the start keep to their [`course`](Self::course) through the whole window, but for rebounds.
    /// That is nearly all of most pools, and a loop over them with no branches keeps its values in registers.
    pub fn plain_blocks(&self) -> usize {
        if self.steers.is_empty() { self.carried / 4 } else { 0 }
    }

    /// Visits the index, the live lanes and the state of each of some blocks that has any such lane. Its motion is right
    /// only if it is one of the [`plain_blocks`](Self::plain_blocks), and lacks its rebounds. `uniform` is none, or
    /// the [`uniform_acceleration`](Self::uniform_acceleration).
    #[inline(always)]
    pub fn for_each_as_plain(
        &self,
        blocks: Range<usize>,
        moment: &Moment,
        uniform: Option<Vec3x4>,
        mut visit: impl FnMut(usize, u32, State),
    ) {
        let Moment { time, span } = *moment;
        for (index, block) in blocks.clone().zip(&self.blocks[blocks]) {
            prefetch_ahead(block);
            let alive = block.alive(time);
            if alive != 0 {
                visit(index, alive, State::new(self.plain_body(index, block, span, uniform), block, time));
            }
        }
    }

    /// [`free_body`](Self::free_body) for such a block.
    #[inline(always)]
    pub(super) fn plain_body(&self, index: usize, block: &Block, span: Span, uniform: Option<Vec3x4>) -> Body {
        let Course { body, acceleration } =
            uniform.map_or_else(|| self.course(index, block), |acceleration| Course { body: block.body, acceleration });
        span.after(body, acceleration, None)
    }

    /// The rebounds of this particle and those after it.
    pub(super) fn rebounds_from(&self, index: usize) -> &[Rebound] {
        &self.rebounds[self.rebounds.partition_point(|rebound| rebound.index < index)..]
    }

    /// The rebounds in some blocks that have begun by `time`, each with its particle's index.
    #[inline(always)]
    pub(super) fn rebounds_among(&self, blocks: Range<usize>, time: Micros) -> impl Iterator<Item = (usize, &Segment)> {
        let own = self.rebounds_from(4 * blocks.start).iter().take_while(move |rebound| rebound.index < 4 * blocks.end);
        own.filter(move |rebound| rebound.segment.time <= time).map(|rebound| (rebound.index, &rebound.segment))
    }

    /// Visits the index, position and velocity of each particle in some blocks that has rebounded by a moment. Of several
    /// visits, the last holds.
    #[inline(always)]
    pub fn for_each_rebounded(&self, blocks: Range<usize>, moment: &Moment, mut visit: impl FnMut(usize, Vec3, Vec3)) {
        for (index, segment) in self.rebounds_among(blocks, moment.time) {
            let body = segment.body_at(moment.time, self.integrator).travelling(&segment.steer());
            visit(index, body.position.lane(0), body.velocity.lane(0));
        }
    }

    /// A block at a moment.
    #[inline(always)]
    pub fn state(&self, index: usize, moment: &Moment) -> State {
        let block = &self.blocks[index];
        let mut body = self.free_body(index, block, moment);
        if let Some(steer) = self.steers.get(index) {
            body = body.travelling(steer);
        }
        // Taken apart, it stays in registers. Whole, WebAssembly would call out of the module to copy it.
        let Body { mut position, mut velocity } = body;
        if self.hindrance(index).rebounds {
            let mut rebounded = Body { position, velocity };
            self.apply_rebounds(index, moment.time, &mut rebounded);
            (position, velocity) = (rebounded.position, rebounded.velocity);
        }
        State::new(Body { position, velocity }, block, moment.time)
    }

    /// Replaces the lanes that have collided by `time`.
    #[inline(never)]
    fn apply_rebounds(&self, index: usize, time: Micros, body: &mut Body) {
        let rest = self.rebounds[self.hindrance(index).first_rebound as usize..].iter();
        let own = rest.take_while(|rebound| rebound.index / 4 == index);
        for Rebound { index, segment, .. } in own.filter(|rebound| rebound.segment.time <= time) {
            let after = segment.body_at(time, self.integrator).travelling(&segment.steer());
            *body = after.select(lane_mask(1 << (index % 4)), *body);
        }
    }
}
