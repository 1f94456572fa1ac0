//! Deals a pool's blocks out to have their collisions planned. No block's plan depends on another's.

use super::block::Block;
use super::pool::{Hindrance, Moment, Pool, Rebound, Record};
use super::slide::{Contacts, Course};
use super::spin::Spins;
use crate::effect::solid::Solid;
use crate::effect::source::Source;
use crate::threads::both;
use std::mem::take;

/// What one thread reuses.
#[derive(Default)]
pub(super) struct SweepBuffers {
    /// The first thread's are the pool's own.
    pub rebounds: Vec<Rebound>,
    /// The solids as one particle meets them.
    pub inflated: Vec<Solid>,
}

/// One block, with all that planning its collisions may change.
pub(super) struct Sweep<'a> {
    /// It lacks the arrays that the rest are from.
    pub pool: &'a Pool,
    pub index: usize,
    pub block: &'a mut Block,
    /// One for each lane that is used.
    pub records: &'a mut [Record],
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
    records: &'a mut [Record],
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
        let was_free = self.hindrances.is_empty();
        self.courses.resize(len, Course::default());
        self.hindrances.resize(len, Hindrance::default());
        let threads = self.threads.count_for(len - first / 4);
        let mut buffers = take(&mut self.sweep_buffers);
        buffers.resize_with(threads.max(buffers.len()), SweepBuffers::default);
        buffers[0].rebounds = take(&mut self.rebounds);

        let mut taken = (
            take(&mut self.blocks),
            take(&mut self.records),
            take(&mut self.contacts),
            take(&mut self.courses),
            take(&mut self.hindrances),
            take(&mut self.spins),
        );
        let (blocks, records, contacts, courses, hindrances, spins) = &mut taken;
        let mut part = Part { first: 0, blocks, records, contacts, courses, hindrances, spins };
        part.split_off(first / 4);
        Plan { pool: self, source, first, end: self.moment(self.window.end) }.share(part, &mut buffers[..threads]);
        (self.blocks, self.records, self.contacts, self.courses, self.hindrances, self.spins) = taken;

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
    /// Gives up its first blocks.
    fn split_off(&mut self, count: usize) -> Self {
        fn front<'a, T>(items: &mut &'a mut [T], count: usize) -> &'a mut [T] {
            items.split_off_mut(..count).unwrap_or_default()
        }
        self.first += count;
        Self {
            first: self.first - count,
            blocks: front(&mut self.blocks, count),
            records: front(&mut self.records, 4 * count),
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

    #[inline(never)]
    fn sweep(&self, part: Part, buffers: &mut SweepBuffers) {
        for (at, (block, records)) in part.blocks.iter_mut().zip(part.records.chunks_mut(4)).enumerate() {
            let index = part.first + at;
            let mut sweep = Sweep {
                pool: self.pool,
                index,
                block,
                records,
                contacts: &mut part.contacts[at],
                course: &mut part.courses[at],
                hindrance: &mut part.hindrances[at],
                spins: part.spins.get_mut(at),
                buffers,
            };
            // An earlier pass may have planned the first few lanes of the first block.
            sweep.plan(self.source, 0b1111 << self.first.saturating_sub(index * 4) & 0b1111, &self.end);
        }
    }
}
