//! The recent path of each particle that draws a ribbon.

use super::clock::{Grid, Window};
use super::pool::Block;
use crate::math::{Micros, lerp};
use glam::Vec3;

const SAMPLES: usize = 16;

/// The most points on a path: the samples, a head and a tail.
pub(crate) const POINTS: usize = SAMPLES + 2;

#[derive(Clone, Copy)]
struct Path {
    birthplace: Vec3,
    samples: [Vec3; SAMPLES],
}

/// A ring of samples for each particle, all taken at the same times.
#[derive(Default)]
pub(crate) struct Trails {
    paths: Vec<Path>,
    times: [Micros; SAMPLES],
    newest: usize,
}

impl Trails {
    pub(super) fn restart(&mut self) {
        self.times = [Micros::MIN; SAMPLES];
    }

    pub(super) fn push(&mut self, birthplace: Vec3) {
        self.paths.push(Path { birthplace, samples: [birthplace; SAMPLES] });
    }

    pub(super) fn shift(&mut self, from: usize, to: usize) {
        if !self.paths.is_empty() {
            self.paths[to] = self.paths[from];
        }
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.paths.truncate(len);
    }

    /// Samples blocks that have reached the end of `window`, often enough for the ring to span `length`.
    pub(super) fn record(&mut self, length: Micros, cycle: Option<Micros>, window: Window, blocks: &[Block]) {
        let grid = Grid::at_least((length / (SAMPLES as Micros - 2)).max(1), cycle);
        if grid.holding(window.start) == grid.holding(window.end) {
            return;
        }
        self.newest = (self.newest + 1) % SAMPLES;
        self.times[self.newest] = window.end;
        for (index, path) in self.paths.iter_mut().enumerate() {
            path.samples[self.newest] = blocks[index / 4].body.position.lane(index % 4);
        }
    }

    /// Visits a particle's path from `head` back through `length`, with how long ago it was at each point.
    pub fn walk(
        &self,
        index: usize,
        head: Vec3,
        now: Micros,
        age: Micros,
        length: Micros,
        mut visit: impl FnMut(Vec3, Micros),
    ) {
        let path = &self.paths[index];
        let slots = (0..SAMPLES).map(|back| (self.newest + SAMPLES - back) % SAMPLES);
        let samples = slots.map(|slot| (path.samples[slot], now.saturating_sub(self.times[slot])));
        let mut last = (head, 0);
        visit(head, 0);
        for (point, ago) in samples.take_while(|&(_, ago)| ago < age).chain([(path.birthplace, age)]) {
            if ago >= length {
                return visit(lerp(last.0, point, (length - last.1) as f32 / (ago - last.1) as f32), length);
            }
            if ago > last.1 {
                last = (point, ago);
                visit(point, ago);
            }
        }
    }
}
