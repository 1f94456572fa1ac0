//! Takes a pool from one window into the next.

use super::block::Block;
use super::clock::Window;
use super::integrator::{Body, Integrator};
use super::pool::{Moment, Pool};
use super::slide::{Contacts, NONE};
use crate::effect::source::Source;
use crate::math::Micros;
use crate::memory::prefetch_ahead;
use crate::simd::{Vec3x4, lane_count};
use wide::f32x4;

impl Pool {
    /// Moves every particle to the end of its window, and opens the next one.
    pub(super) fn advance(&mut self, source: &Source, next: Window, cycle: Option<Micros>) {
        let end = self.window.end;
        let moment = self.moment(end);
        if source.motion.can_halt() {
            self.record_headings(&moment);
        }
        self.damp_spins();
        let linger = source.look.linger();
        if linger > 0 {
            self.record_deaths();
        }
        let mut blocks = std::mem::take(&mut self.blocks);
        let mut kept =
            self.threads.sum(&mut blocks, self.spent, |first, part| self.move_part(source, &moment, first, part));
        self.blocks = blocks;
        if source.look.ribbon.is_some() {
            self.trails.record(cycle, self.window, &self.blocks);
        }
        if linger > 0 {
            kept = self.blocks[self.spent..].iter().map(|block| lane_count(block.shown(end, linger))).sum();
        }
        self.drop_dead(end, linger, kept);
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

    /// Moves the blocks from `first` on to the window's `end`, and returns how many of their particles are alive then.
    fn move_part(&self, source: &Source, end: &Moment, first: usize, blocks: &mut [Block]) -> usize {
        let time = self.window.end;
        let span = end.span;
        let (plain, rest) = blocks.split_at_mut(self.plain_blocks().saturating_sub(first).min(blocks.len()));
        let mut live = match self.uniform_acceleration() {
            Some(uniform) => move_blocks(first, plain, source, time, move |index, block| {
                self.plain_body(index, block, span, Some(uniform))
            }),
            None => {
                move_blocks(first, plain, source, time, move |index, block| self.plain_body(index, block, span, None))
            }
        };
        live += move_blocks(first + plain.len(), rest, source, time, |index, block| self.free_body(index, block, end));
        for (index, segment) in self.rebounds_among(first..first + blocks.len(), time) {
            let after = settled(segment.body_at(time, self.integrator), source.motion.drag > 0.0);
            let body = &mut blocks[index / 4 - first].body;
            body.position.set_lane(index % 4, after.position.lane(0));
            body.velocity.set_lane(index % 4, after.velocity.lane(0));
        }
        live
    }

    /// Multiplies every length, at the start of a window, since the pool's unit has changed.
    pub(super) fn rescale(&mut self, factor: f32) {
        let scaled = |vector: Vec3x4| vector.map(|part| crate::simd::clamp(part * factor, -1e15, 1e15));
        for block in &mut self.blocks {
            block.body = Body { position: scaled(block.body.position), velocity: scaled(block.body.velocity) };
        }
        self.centres.iter_mut().for_each(|centres| *centres = scaled(*centres));
        self.trails.rescale(scaled);
    }

    /// Forgets what each particle lay on, at the start of a window.
    pub(super) fn meet_new_solids(&mut self, source: &Source) {
        self.contacts.iter_mut().for_each(|contacts| contacts.lying_on = NONE.into());
        if !std::mem::replace(&mut self.keeps_contacts, true) {
            for (index, &draws) in self.draws.iter().enumerate() {
                let heritage = self.heritages.get(index / 4).copied().unwrap_or_default();
                self.contacts.push(index, Contacts::of(source, draws, heritage.size));
            }
        }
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
        prefetch_ahead(block);
        let alive = block.alive(end);
        live += lane_count(alive);
        if alive != 0 {
            block.body = settled(moved(index, block), drags);
        }
    }
    live
}

/// Drag would take a velocity into the denormal range, where arithmetic is many times slower.
#[inline(always)]
fn settled(body: Body, drags: bool) -> Body {
    let flushed = |part: f32x4| part & part.abs().simd_gt(f32x4::splat(1e-15));
    if drags { Body { velocity: body.velocity.map(flushed), ..body } } else { body }
}
