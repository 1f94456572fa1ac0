//! Finds the blocks of a pool that come near a solid, and deals them out to have their collisions planned.
//!
//! No block's plan depends on another's.

use super::block::Block;
use super::pool::{Hindrance, Moment, Pool, Rebound};
use super::slide::{Contacts, Course, NONE};
use super::spin::Spins;
use crate::effect::solid::Solid;
use crate::effect::source::Source;
use crate::memory::prefetch_ahead;
use crate::simd::{Vec3x4, lane_mask, max, set_bits};
use crate::threads::both;
use bytemuck::cast;
use std::mem::take;
use wide::f32x4;

/// The blocks that go through the passes together. Each has a bit in [`those_with`].
const CHUNK: usize = u32::BITS as usize;

/// Particles of one age collide together, so some parts take far longer than others.
const PARTS_A_THREAD: usize = 8;

/// Where a block would go in the window with nothing in its way.
#[derive(Clone, Copy, Default)]
pub(super) struct Moves {
    pub from: Vec3x4,
    pub to: Vec3x4,
    /// Masks of the lanes that have yet to be planned, that lay on a solid, and that may touch one.
    pub open: f32x4,
    lying: f32x4,
    pub near: f32x4,
    /// The radii that they met solids with in the last window and do in this one, and the greater.
    pub radii_before: f32x4,
    pub radii: f32x4,
    widest: f32x4,
}

/// What one part reuses.
#[derive(Default)]
pub(super) struct SweepBuffers {
    /// The first part's are the pool's own.
    pub rebounds: Vec<Rebound>,
    moves: Vec<Moves>,
    /// The solids as one particle meets them.
    pub inflated: Vec<Solid>,
}

/// One block, with all that planning its collisions may change.
pub(super) struct Sweep<'a> {
    /// It lacks the arrays that the rest are from.
    pub pool: &'a Pool,
    pub index: usize,
    pub block: &'a mut Block,
    pub contacts: &'a mut Contacts,
    pub course: &'a mut Course,
    pub hindrance: &'a mut Hindrance,
    pub spins: Option<&'a mut Spins>,
    pub buffers: &'a mut SweepBuffers,
}

/// The same for the blocks from `first` on.
struct Part<'a> {
    first: usize,
    blocks: &'a mut [Block],
    contacts: &'a mut [Contacts],
    courses: &'a mut [Course],
    hindrances: &'a mut [Hindrance],
    spins: &'a mut [Spins],
}

/// What all the parts share.
struct Plan<'a> {
    pool: &'a Pool,
    source: &'a Source,
    /// The first particle that has no plan yet.
    first: usize,
    end: Moment,
}

impl Pool {
    /// Plans the collisions of the particles from `first` on.
    pub(super) fn plan_collisions(&mut self, source: &Source, first: usize) {
        let len = self.blocks.len();
        let first = first.max(4 * self.spent);
        let was_free = self.hindrances.is_empty();
        self.courses.resize(len, Course::default());
        self.hindrances.resize(len, Hindrance::default());
        let threads = self.threads.count_for(len - first / 4);
        let parts = if threads > 1 { PARTS_A_THREAD * threads } else { 1 };
        let mut buffers = take(&mut self.sweep_buffers);
        buffers.resize_with(parts.max(buffers.len()), SweepBuffers::default);
        buffers[0].rebounds = take(&mut self.rebounds);

        let mut taken = (
            take(&mut self.blocks),
            take(&mut self.contacts),
            take(&mut self.courses),
            take(&mut self.hindrances),
            take(&mut self.spins),
        );
        let (blocks, contacts, courses, hindrances, spins) = &mut taken;
        let mut part = Part { first: 0, blocks, contacts, courses, hindrances, spins };
        part.split_off(first / 4);
        Plan { pool: self, source, first, end: self.moment(self.window.end) }.share(part, &mut buffers[..parts]);
        (self.blocks, self.contacts, self.courses, self.hindrances, self.spins) = taken;

        self.rebounds = take(&mut buffers[0].rebounds);
        for rebound in buffers[1..].iter_mut().flat_map(|buffers| buffers.rebounds.drain(..)) {
            if self.rebounds.last().is_none_or(|last| last.index / 4 != rebound.index / 4) {
                self.hindrances[rebound.index / 4].first_rebound = self.rebounds.len() as u32;
            }
            self.rebounds.push(rebound);
        }
        self.sweep_buffers = buffers;
        if was_free && self.rebounds.is_empty() && !self.hindrances.iter().any(|hindrance| hindrance.slides) {
            self.hindrances.clear();
        }
    }
}

impl Part<'_> {
    #[inline(always)]
    fn block<'a>(&'a mut self, at: usize, pool: &'a Pool, buffers: &'a mut SweepBuffers) -> Sweep<'a> {
        Sweep {
            pool,
            index: self.first + at,
            block: &mut self.blocks[at],
            contacts: &mut self.contacts[at],
            course: &mut self.courses[at],
            hindrance: &mut self.hindrances[at],
            spins: self.spins.get_mut(at),
            buffers,
        }
    }

    /// Gives up its first blocks.
    fn split_off(&mut self, count: usize) -> Self {
        fn front<'a, T>(items: &mut &'a mut [T], count: usize) -> &'a mut [T] {
            items.split_off_mut(..count).unwrap_or_default()
        }
        self.first += count;
        Self {
            first: self.first - count,
            blocks: front(&mut self.blocks, count),
            contacts: front(&mut self.contacts, count),
            courses: front(&mut self.courses, count),
            hindrances: front(&mut self.hindrances, count),
            spins: front(&mut self.spins, count),
        }
    }
}

impl Plan<'_> {
    /// Cuts a part into one for each of the buffers.
    fn share(&self, mut part: Part, buffers: &mut [SweepBuffers]) {
        if let [buffers] = buffers {
            return self.sweep(part, buffers);
        }
        let front = part.split_off(part.blocks.len() * (buffers.len() / 2) / buffers.len());
        let (front_buffers, buffers) = buffers.split_at_mut(buffers.len() / 2);
        both(|| self.share(front, front_buffers), || self.share(part, buffers));
    }

    /// It makes several short passes over a few blocks at a time, since most blocks need only the first two.
    #[inline(never)]
    fn sweep(&self, mut part: Part, buffers: &mut SweepBuffers) {
        let mut moves = take(&mut buffers.moves);
        moves.resize(CHUNK, Moves::default());
        while !part.blocks.is_empty() {
            let mut chunk = part.split_off(CHUNK.min(part.blocks.len()));
            let moves = &mut moves[..chunk.blocks.len()];
            self.open(&mut chunk, moves);
            for solid in &self.source.motion.solids {
                solid.mark_near(moves.iter_mut().map(|it| ([&it.from, &it.to], &it.widest, &mut it.near)));
            }
            // Only a particle that nothing steers can slide.
            let planes = if self.pool.steers.is_empty() { &self.source.motion.solids[..] } else { &[] };
            for at in those_with(moves, |moves| moves.lying) {
                let Moves { open, radii, .. } = &mut moves[at];
                *open &= !chunk.block(at, self.pool, buffers).slide(planes, *open, *radii, self.end.span);
            }
            for at in those_with(moves, |moves| moves.near & moves.open) {
                chunk.block(at, self.pool, buffers).collide(self.source, &moves[at]);
            }
        }
        buffers.moves = moves;
    }

    /// Finds where each block would go with nothing in its way.
    #[inline(never)]
    fn open(&self, chunk: &mut Part, moves: &mut [Moves]) {
        let pool = self.pool;
        let start = pool.window.start;
        let span = self.end.span;
        for (index, ((block, contacts), moves)) in
            (chunk.first..).zip(chunk.blocks.iter().zip(&*chunk.contacts).zip(&mut *moves))
        {
            prefetch_ahead(block);
            moves.open = cast(block.age(start).simd_lt(block.lifetime));
            moves.lying = moves.open & contacts.lying_on.simd_gt(f32x4::splat(NONE));
            moves.near = f32x4::ZERO;
            moves.from = block.body.position;
            moves.to = span.after(block.body, pool.acceleration(index), None).position;
        }
        for (at, moves) in moves.iter_mut().enumerate().skip(pool.plain_blocks().saturating_sub(chunk.first)) {
            let (index, block) = (chunk.first + at, &chunk.blocks[at]);
            let course = Course { body: block.body, acceleration: pool.acceleration(index) };
            moves.to = pool.body_on(course, index, block, &self.end).position;
            moves.open &= lane_mask((1 << (pool.len() - 4 * index).min(4)) - 1);
            // An earlier pass may have planned the first few lanes of the first block.
            if index * 4 < self.first {
                let unplanned = lane_mask(0b1111 << (self.first % 4));
                moves.open &= unplanned;
                chunk.courses[at] = course.select(unplanned, chunk.courses[at]);
            }
        }
        // Without edges, every radius is and stays 0.
        let with_edges = chunk.blocks.iter().zip(&mut *chunk.contacts).zip(moves).filter(|_| self.source.has_edges);
        for ((block, contacts), moves) in with_edges {
            moves.radii_before = contacts.radius;
            moves.radii = contacts.radii(self.source, block, start);
            moves.widest = max(moves.radii, moves.radii_before);
            contacts.radius = moves.open.select(moves.radii, moves.radii_before);
        }
    }
}

/// The indices of those whose mask has any lane. Finding them all first saves a branch for each that cannot be predicted.
#[inline(always)]
fn those_with<F: Fn(&Moves) -> f32x4>(moves: &[Moves], mask: F) -> impl Iterator<Item = usize> + use<F> {
    set_bits(moves.iter().rev().fold(0, |bits, moves| bits << 1 | u32::from(mask(moves).any())))
}
