//! The recent path of each particle that draws a ribbon.

use super::block::Block;
use super::clock::{Grid, Window};
use super::compact::Kept;
use super::pool::Pool;
use crate::math::{Micros, SECOND, seconds};
use crate::simd::{Vec3x4, lanes};
use bytemuck::cast;
use glam::Vec3;
use wide::{f32x4, i32x4};

/// A sample this near in time to either end of a path is skipped, since rounding would decide the direction between.
const SHORTEST_STEP: i32 = 3000;

/// The time of a sample that has not been taken. It is before any play, and far from overflowing.
const NEVER: Micros = Micros::MIN / 2;

/// Each block has its birthplaces, the places of its deaths, and then its samples.
const BIRTH: usize = 0;
const DEATH: usize = 1;
const ENDS: usize = 2;

/// A ring of samples for each block of particles, all taken at the same times.
#[derive(Default)]
pub(crate) struct Trails {
    points: Vec<Vec3x4>,
    /// Empty if the emitter has no ribbon.
    times: Vec<Micros>,
    newest: usize,
    period: Micros,
}

crate::persist::persist!(Trails { points, times, newest, period });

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
        Self { points: Vec::new(), times: vec![NEVER; samples], newest: 0, period }
    }

    /// The most points that a path has.
    pub fn stride(&self) -> usize {
        ENDS + self.times.len()
    }

    /// About the most seconds between two samples.
    pub fn longest_step(&self) -> f32 {
        seconds(self.period.max(SECOND / 60))
    }

    pub(super) fn restart(&mut self) {
        self.times.fill(NEVER);
    }

    pub(super) fn rescale(&mut self, scaled: impl Fn(Vec3x4) -> Vec3x4) {
        self.points.iter_mut().for_each(|point| *point = scaled(*point));
    }

    /// Adds the particle that has this index.
    pub(super) fn push(&mut self, index: usize, birthplace: Vec3) {
        let stride = self.stride();
        self.points.resize((index / 4 + 1) * stride, Vec3x4::default());
        self.points[index / 4 * stride + BIRTH].set_lane(index % 4, birthplace);
    }

    /// Leaves only these particles' paths.
    pub(super) fn keep(&mut self, kept: Kept) {
        let stride = self.stride();
        kept.among_blocks(&mut self.points, stride);
    }

    /// Samples blocks that have reached the end of `window`, if a sample is due.
    pub(super) fn record(&mut self, cycle: Option<Micros>, window: Window, blocks: &[Block]) {
        let grid = Grid::at_least(self.period, cycle);
        if grid.holding(window.start) == grid.holding(window.end) {
            return;
        }
        self.newest = (self.newest + 1) % self.times.len();
        self.times[self.newest] = window.end;
        let stride = self.stride();
        for (paths, block) in self.points.chunks_exact_mut(stride).zip(blocks) {
            paths[ENDS + self.newest] = block.body.position;
        }
    }

    /// Visits where a block's particles were, from before the head back to the first point past the tail. With each
    /// point go the seconds from there to the head, and a mask of the lanes whose path it is on.
    #[inline(always)]
    pub fn walk(&self, block: usize, now: Micros, stretch: &Stretch, mut visit: impl FnMut(Vec3x4, f32x4, f32x4)) {
        let (ends, samples) = self.points[block * self.stride()..][..self.stride()].split_at(ENDS);
        let mut short_of_tail = stretch.duration.simd_gt(i32x4::ZERO);
        let mut slot = self.newest;
        for _ in 0..samples.len() {
            let ago = (now - self.times[slot]).min(i32::MAX.into()) as i32;
            let time = i32x4::splat(ago) - stretch.drained;
            let open = short_of_tail & time.simd_lt(stretch.age - SHORTEST_STEP);
            if open.none() {
                break;
            }
            let taken = open & time.simd_gt(i32x4::splat(SHORTEST_STEP));
            if taken.any() {
                visit(samples[slot], time.round_float() * 1e-6, cast(taken));
            }
            short_of_tail &= !taken | time.simd_lt(stretch.duration);
            slot = if slot == 0 { samples.len() - 1 } else { slot - 1 };
        }
        if short_of_tail.any() {
            visit(ends[BIRTH], stretch.age.round_float() * 1e-6, cast(short_of_tail));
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
            self.trails.points[index / 4 * self.trails.stride() + DEATH].lane(index % 4)
        }
    }

    /// Notes where the particles that die in this window do so, before their blocks move on.
    pub(super) fn record_deaths(&mut self) {
        let stride = self.trails.stride();
        for block in self.spent..self.blocks.len() {
            let dying = self.blocks[block].outlast(self.window.start) & !self.blocks[block].outlast(self.window.end);
            for lane in lanes(dying) {
                let place = self.place_of_death(block * 4 + lane);
                self.trails.points[block * stride + DEATH].set_lane(lane, place);
            }
        }
    }
}
