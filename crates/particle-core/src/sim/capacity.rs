//! Keeps the live count within the cap. It does nothing unless the play could exceed it.

use super::pool::Pool;
use crate::math::Micros;
use crate::simd::{lane_count, lanes};
use std::ops::ControlFlow::{self, Break, Continue};
use wide::i32x4;

#[derive(Default)]
pub(super) struct Capacity {
    limited: bool,
    /// The cap, less those alive at the window's start and those admitted since.
    free: i64,
    /// The deaths in this window of those alive at its start, in order.
    deaths: Vec<Micros>,
    /// Bounds the work of a system that asks for billions of births.
    attempts: i64,
    /// The attempts made and the births admitted in this window, as a measure of its work.
    pub effort: u64,
}

impl Capacity {
    /// Counts the free places, and lists the deaths that will free more during the window.
    pub fn begin_window(&mut self, cap: Option<u32>, pools: &[Pool]) {
        self.limited = cap.is_some();
        self.effort = 0;
        let Some(cap) = cap else { return };
        self.free = i64::from(cap);
        self.attempts = 8 * i64::from(cap) + 32_768;
        self.deaths.clear();
        for pool in pools {
            for (index, block) in pool.blocks.iter().enumerate() {
                let alive = block.alive(pool.window.start);
                self.free -= lane_count(alive) as i64;
                let dying = lanes(alive & !block.outlast(pool.window.end));
                self.deaths.extend(dying.map(|lane| pool.span(index * 4 + lane).1));
            }
        }
        self.deaths.sort_unstable();
    }

    /// Counts the places that are free at `now` and that no birth later in the window is planned for.
    pub fn reopen(&mut self, cap: u32, pools: &[Pool], now: Micros) {
        self.begin_window(Some(cap), &[]);
        for block in pools.iter().flat_map(|pool| &pool.blocks) {
            self.free -= lane_count(block.outlast(now) & block.lifetime.simd_gt(i32x4::ZERO).to_bitmask()) as i64;
        }
    }

    /// Spends one attempt, and breaks if no birth later in this window can succeed.
    pub fn attempt(&mut self) -> ControlFlow<()> {
        self.attempts -= 1;
        self.effort += 1;
        let exhausted = self.limited && (self.attempts < 0 || self.free + self.deaths.len() as i64 <= 0);
        if exhausted { Break(()) } else { Continue(()) }
    }

    /// Admits as many as it can of `count` births at `time`.
    pub fn admit(&mut self, count: u32, time: Micros) -> u32 {
        if !self.limited {
            self.effort += u64::from(count);
            return count;
        }
        let freed = self.deaths.partition_point(|&dies| dies <= time) as i64;
        let admitted = (self.free + freed).clamp(0, i64::from(count));
        self.free -= admitted;
        self.effort += admitted as u64;
        admitted as u32
    }
}
