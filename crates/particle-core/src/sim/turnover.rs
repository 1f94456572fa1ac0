//! Takes a pool from one window into the next: moves its particles, and drops the dead.

use super::block::Block;
use super::clock::Window;
use super::integrator::{Body, Integrator, Steer};
use super::lanes::copy_lane;
use super::pool::Pool;
use super::slide::{Contacts, NONE};
use crate::effect::source::Source;
use crate::math::{Micros, SECOND};
use crate::simd::{Vec3x4, lane_count, lanes};
use wide::f32x4;

impl Pool {
    /// Moves every particle to the end of its window, and opens the next one.
    pub(super) fn advance(&mut self, source: &Source, next: Window, cycle: Option<Micros>) {
        let end = self.window.end;
        let moment = self.moment(end);
        let plain = self.plain_blocks();
        if source.motion.can_halt() {
            self.record_headings(&moment);
        }
        self.damp_spins();
        let linger = source.look.linger();
        if linger > 0 {
            self.record_deaths();
        }
        let mut blocks = std::mem::take(&mut self.blocks);
        let mut kept = self.threads.sum(&mut blocks, 0, |first, blocks| {
            let (simple, rest) = blocks.split_at_mut(plain.saturating_sub(first).min(blocks.len()));
            let free = |index, block: &Block| self.plain_body(index, block, &moment);
            let hindered = |index, block: &Block| {
                let mut body = self.free_body(index, block, &moment);
                if self.hindrance(index).rebounds {
                    let mut rebounded = body;
                    self.apply_rebounds(index, end, &mut rebounded, &mut Steer::default());
                    body = rebounded;
                }
                body
            };
            move_blocks(first, simple, source, end, free)
                + move_blocks(first + simple.len(), rest, source, end, hindered)
        });
        self.blocks = blocks;
        if source.look.ribbon.is_some() {
            self.trails.record(cycle, self.window, &self.blocks);
        }
        if linger > 0 {
            kept = self.blocks.iter().map(|block| lane_count(block.shown(end, linger))).sum();
        }
        if (self.len() - kept) * 4 > self.len() || end - self.compacted > 60 * SECOND {
            self.compact(end, linger);
        }
        self.clear_collisions();
        // Bindings can turn off the forces that these hold.
        if !source.motion.steers() {
            self.steers.clear();
        }
        if !source.motion.varies() {
            self.accelerations.clear();
        }
        self.window = next;
        self.planned = 0;
        self.carried = self.len();
        self.integrator = Integrator::new(source.motion.drag, next);
        self.uniform = Vec3x4::splat(source.motion.uniform);
    }

    /// Multiplies every length, at the start of a window, since the pool's unit has changed.
    pub(super) fn rescale(&mut self, factor: f32) {
        let scaled = |vector: Vec3x4| vector.map(|part| crate::simd::clamp(part * factor, -1e15, 1e15));
        for block in &mut self.blocks {
            block.body = Body { position: scaled(block.body.position), velocity: scaled(block.body.velocity) };
        }
        self.records.iter_mut().for_each(|record| record.centre = scaled(Vec3x4::splat(record.centre)).lane(0));
        self.trails.rescale(scaled);
    }

    /// Forgets what each particle lay on, at the start of a window.
    pub(super) fn meet_new_solids(&mut self, source: &Source) {
        self.contacts.iter_mut().for_each(|contacts| contacts.lying_on = NONE.into());
        if !std::mem::replace(&mut self.keeps_contacts, true) {
            for (index, record) in self.records.iter().enumerate() {
                let heritage = self.heritages.get(index / 4).copied().unwrap_or_default();
                self.contacts.push(index, Contacts::of(source, record.draws, heritage.size));
            }
        }
    }

    /// Removes the particles that no longer show, keeping the order of the rest.
    fn compact(&mut self, time: Micros, linger: Micros) {
        let mut kept = 0;
        for index in 0..self.blocks.len() {
            for lane in lanes(self.blocks[index].shown(time, linger)) {
                let from = index * 4 + lane;
                let source = self.blocks[index];
                copy_lane(&source, lane, &mut self.blocks[kept / 4], kept % 4);
                self.records[kept] = self.records[from];
                if !self.transforms.is_empty() {
                    self.transforms[kept] = self.transforms[from];
                }
                if !self.turns.is_empty() {
                    self.turns[kept] = self.turns[from];
                }
                if !self.strands.is_empty() {
                    self.strands[kept] = self.strands[from];
                }
                self.trails.shift(from, kept);
                self.headings.shift(from, kept);
                self.spin_draws.shift(from, kept);
                self.spins.shift(from, kept);
                self.heritages.shift(from, kept);
                self.contacts.shift(from, kept);
                kept += 1;
            }
        }
        self.truncate(kept);
        self.compacted = time;
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.blocks.truncate(len.div_ceil(4));
        (len..self.blocks.len() * 4).for_each(|empty| self.set_lifetime(empty, 0));
        self.records.truncate(len);
        self.carried = len;
        self.transforms.truncate(len);
        self.turns.truncate(len);
        self.strands.truncate(len);
        self.trails.truncate(len);
        self.headings.truncate(len);
        self.spin_draws.truncate(len);
        self.spins.truncate(len);
        self.heritages.truncate(len);
        self.contacts.truncate(len);
    }
}

/// Moves each live block to the window's end, and returns the count of live particles. `first` is the first one's index.
#[inline(never)]
fn move_blocks(
    first: usize,
    blocks: &mut [Block],
    source: &Source,
    end: Micros,
    moved: impl Fn(usize, &Block) -> Body,
) -> usize {
    let drags = source.motion.drag > 0.0;
    let mut live = 0;
    for (index, block) in (first..).zip(blocks) {
        let alive = block.alive(end);
        live += lane_count(alive);
        if alive != 0 {
            let mut body = moved(index, block);
            if drags {
                // Drag would take a velocity into the denormal range, where arithmetic is many times slower.
                body.velocity = body.velocity.map(|part| part & part.abs().simd_gt(f32x4::splat(1e-15)));
            }
            block.body = body;
        }
    }
    live
}
