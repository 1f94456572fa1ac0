//! The recent path of each particle that draws a ribbon.

use super::clock::{Grid, Window};
use super::pool::{Block, Pool};
use crate::math::Micros;
use crate::simd::lanes;
use glam::Vec3;

/// A sample this near in time to either end of a path is skipped, since rounding would decide the direction between.
const SHORTEST_STEP: Micros = 3000;

/// Each path has its birthplace, the place of its death, and then its samples.
const BIRTH: usize = 0;
const DEATH: usize = 1;
const ENDS: usize = 2;

/// A ring of samples for each particle, all taken at the same times.
#[derive(Default)]
pub(crate) struct Trails {
    points: Vec<Vec3>,
    /// Empty if the emitter has no ribbon.
    times: Vec<Micros>,
    newest: usize,
    period: Micros,
}

/// The part of a particle's life that its ribbon shows.
pub(crate) struct Stretch {
    pub born: Micros,
    /// Now, or when it died.
    pub head: Micros,
    pub tail: Micros,
}

impl Trails {
    /// Keeps this many samples of each path, at least `period` apart.
    pub(super) fn new((samples, period): (usize, Micros)) -> Self {
        Self { points: Vec::new(), times: vec![Micros::MIN; samples], newest: 0, period }
    }

    fn stride(&self) -> usize {
        ENDS + self.times.len()
    }

    pub(super) fn restart(&mut self) {
        self.times.fill(Micros::MIN);
    }

    pub(super) fn push(&mut self, birthplace: Vec3) {
        self.points.resize(self.points.len() + self.stride(), birthplace);
    }

    pub(super) fn shift(&mut self, from: usize, to: usize) {
        if !self.points.is_empty() {
            let stride = self.stride();
            self.points.copy_within(from * stride..(from + 1) * stride, to * stride);
        }
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.points.truncate(len * self.stride());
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
        for (index, path) in self.points.chunks_exact_mut(stride).enumerate() {
            path[ENDS + self.newest] = blocks[index / 4].body.position.lane(index % 4);
        }
    }

    /// Visits where a particle was, and when, from before the head of `stretch` back to the first point past its tail.
    #[inline(always)]
    pub fn walk(&self, index: usize, stretch: &Stretch, mut visit: impl FnMut(Vec3, Micros)) {
        let (ends, samples) = self.points[index * self.stride()..][..self.stride()].split_at(ENDS);
        let mut slot = self.newest;
        for _ in 0..samples.len() {
            let time = self.times[slot];
            if time < stretch.born + SHORTEST_STEP {
                break;
            }
            if time <= stretch.head - SHORTEST_STEP {
                visit(samples[slot], time);
                if time <= stretch.tail {
                    return;
                }
            }
            slot = slot.checked_sub(1).unwrap_or(samples.len() - 1);
        }
        visit(ends[BIRTH], stretch.born);
    }
}

impl Pool {
    /// Where a particle that has died did so.
    pub fn place_of_death(&self, index: usize) -> Vec3 {
        let (_, dies) = self.span(index);
        if dies > self.window.start {
            self.state(index / 4, &self.moment(dies)).position.lane(index % 4)
        } else {
            self.trails.points[index * self.trails.stride() + DEATH]
        }
    }

    /// Notes where the particles that die in this window do so, before their blocks move on.
    pub(super) fn record_deaths(&mut self) {
        for block in 0..self.blocks.len() {
            let dying = self.blocks[block].outlast(self.window.start) & !self.blocks[block].outlast(self.window.end);
            for index in lanes(dying).map(|lane| block * 4 + lane) {
                if index < self.len() {
                    let at = index * self.trails.stride() + DEATH;
                    self.trails.points[at] = self.place_of_death(index);
                }
            }
        }
    }
}
