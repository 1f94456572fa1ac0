//! The recent path of each particle that draws a ribbon.

use super::block::Block;
use super::clock::{Grid, Window};
use super::compact::Kept;
use super::lanes::Lanes;
use super::pool::Pool;
use crate::math::{Micros, SECOND, seconds};
use crate::persist::persist;
use crate::simd::{Vec3x4, lanes};
use bytemuck::cast;
use glam::Vec3;
use wide::{f32x4, i32x4};

/// A sample this near in time to either end of a path is skipped, since rounding would decide the direction between.
const SHORTEST_STEP: i32 = 3000;

/// The time of a sample that has not been taken. It is before any play, and far from overflowing.
const NEVER: Micros = Micros::MIN / 2;

/// A ring of samples of a pool's positions. A frame reads each of the latest from end to end, which a processor foresees.
#[derive(Default)]
pub(crate) struct Trails {
    birthplaces: Lanes<Vec3x4>,
    deathplaces: Lanes<Vec3x4>,
    /// Empty if the emitter has no ribbon.
    samples: Vec<Sample>,
    newest: usize,
    period: Micros,
}

#[derive(Default)]
struct Sample {
    time: Micros,
    positions: Lanes<Vec3x4>,
}

persist!(Trails { birthplaces, deathplaces, samples, newest, period });
persist!(Sample { time, positions });

/// The part of four particles' lives that their ribbons show, in µs. The head is now, or when a particle died.
pub(crate) struct Stretch {
    /// From the birth to the head.
    age: i32x4,
    /// From the head to now. That much of the ribbon has slid into the place of death.
    pub drained: i32x4,
    /// From the tail to the head.
    pub duration: i32x4,
}

impl Trails {
    /// Keeps this many samples of each path, at least `period` apart.
    pub(super) fn new((samples, period): (usize, Micros)) -> Self {
        let samples = (0..samples).map(|_| Sample { time: NEVER, positions: Lanes::default() }).collect();
        Self { samples, period, ..Self::default() }
    }

    /// The most points that a path has: its head, its samples and its birthplace.
    pub fn most_points(&self) -> usize {
        self.samples.len() + 2
    }

    /// About the most seconds between two samples.
    pub fn longest_step(&self) -> f32 {
        seconds(self.period.max(SECOND / 60))
    }

    pub(super) fn restart(&mut self) {
        self.samples.iter_mut().for_each(|sample| sample.time = NEVER);
    }

    fn arrays(&mut self) -> impl Iterator<Item = &mut Lanes<Vec3x4>> {
        let samples = self.samples.iter_mut().map(|sample| &mut sample.positions);
        samples.chain([&mut self.birthplaces, &mut self.deathplaces])
    }

    pub(super) fn rescale(&mut self, scaled: impl Fn(Vec3x4) -> Vec3x4) {
        self.arrays().flat_map(|points| points.iter_mut()).for_each(|point| *point = scaled(*point));
    }

    /// Adds the particle that has this index.
    pub(super) fn push(&mut self, index: usize, birthplace: Vec3) {
        if index.is_multiple_of(4) {
            self.arrays().for_each(Lanes::push_block);
        }
        self.birthplaces[index / 4].set_lane(index % 4, birthplace);
    }

    /// Leaves only these particles' paths.
    pub(super) fn keep(&mut self, kept: Kept) {
        self.arrays().for_each(|points| points.keep(kept));
    }

    /// Samples blocks that have reached the end of `window`, if a sample is due.
    pub(super) fn record(&mut self, cycle: Option<Micros>, window: Window, blocks: &[Block]) {
        let grid = Grid::at_least(self.period, cycle);
        if grid.holding(window.start) == grid.holding(window.end) {
            return;
        }
        self.newest = (self.newest + 1) % self.samples.len();
        let sample = &mut self.samples[self.newest];
        sample.time = window.end;
        sample.positions.iter_mut().zip(blocks).for_each(|(position, block)| *position = block.body.position);
    }

    /// Visits where a block's particles were, from before the head back to the first point past the tail. With each
    /// point go the seconds from there to the head, and a mask of the lanes whose path it is on.
    #[inline(always)]
    pub fn walk(&self, block: usize, now: Micros, stretch: &Stretch, mut visit: impl FnMut(Vec3x4, f32x4, f32x4)) {
        let mut short_of_tail = stretch.duration.simd_gt(i32x4::ZERO);
        let mut slot = self.newest;
        for _ in 0..self.samples.len() {
            let sample = &self.samples[slot];
            let ago = (now - sample.time).min(i32::MAX.into()) as i32;
            let time = i32x4::splat(ago) - stretch.drained;
            let open = short_of_tail & time.simd_lt(stretch.age - SHORTEST_STEP);
            if open.none() {
                break;
            }
            let taken = open & time.simd_gt(i32x4::splat(SHORTEST_STEP));
            if taken.any() {
                visit(sample.positions[block], time.round_float() * 1e-6, cast(taken));
            }
            short_of_tail &= !taken | time.simd_lt(stretch.duration);
            slot = if slot == 0 { self.samples.len() - 1 } else { slot - 1 };
        }
        if short_of_tail.any() {
            visit(self.birthplaces[block], stretch.age.round_float() * 1e-6, cast(short_of_tail));
        }
    }
}

impl Pool {
    /// What ribbons of this length show of a block, in the lanes of `shown`. The others' duration is 0.
    #[inline(always)]
    pub fn stretch(&self, block: usize, now: Micros, length: Micros, shown: u32) -> Stretch {
        let block = &self.blocks[block];
        let age = block.age(now).min(block.lifetime);
        let drained = block.age(now) - age;
        let is_shown = (i32x4::splat(shown as i32) & i32x4::from([1, 2, 4, 8])).simd_gt(i32x4::ZERO);
        Stretch { age, drained, duration: is_shown & (age.min(i32x4::splat(length as i32)) - drained) }
    }

    /// Where a particle that has died did so.
    pub(super) fn place_of_death(&self, index: usize) -> Vec3 {
        let (_, dies) = self.span(index);
        if dies > self.window.start {
            self.state(index / 4, &self.moment(dies)).position.lane(index % 4)
        } else {
            self.trails.deathplaces[index / 4].lane(index % 4)
        }
    }

    /// Notes where the particles that die in this window do so, before their blocks move on.
    pub(super) fn record_deaths(&mut self) {
        for block in self.spent..self.blocks.len() {
            let dying = self.blocks[block].outlast(self.window.start) & !self.blocks[block].outlast(self.window.end);
            for lane in lanes(dying) {
                let place = self.place_of_death(block * 4 + lane);
                self.trails.deathplaces[block].set_lane(lane, place);
            }
        }
    }
}
