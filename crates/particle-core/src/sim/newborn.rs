//! Gives new particles their places and velocities, many at a time.
//!
//! Births are admitted one after another, since each may take the last free place. This is the greater part of their
//! work, and no particle's depends on another's, so threads can share it.

use super::block::Block;
use super::pool::{Pool, Record};
use super::splash::on_open_side;
use crate::effect::shape::Rank;
use crate::effect::source::Source;
use crate::math::Micros;
use crate::random::Draws;
use crate::simd::Vec3x4;
use crate::threads::{Threads, both};
use crate::transform::Transform;
use glam::Vec3;

/// The most that wait: few enough to stay in one core's cache, or else enough to share.
const MOST_WAITING: [usize; 2] = [256, 32_768];
/// A launch takes about as long as moving this many blocks.
const BLOCKS_OF_WORK: usize = 4;

/// A particle that is in its pool, and waits to be launched. Most fields are its [`Origin`](super::spawn::Origin)'s.
#[derive(Clone, Copy)]
pub(super) struct Newborn {
    pub draws: Draws,
    pub centre: Vec3,
    pub tint: Vec3,
    pub phase: Micros,
    pub rank: Rank,
    pub velocity: Vec3,
    pub turn: Option<Transform>,
    pub splashes: bool,
}

/// Some of them, with the blocks that hold them.
struct Part<'a> {
    newborn: &'a [Newborn],
    records: &'a mut [Record],
    blocks: &'a mut [Block],
    centres: &'a mut [Vec3x4],
    tints: &'a mut [Vec3x4],
    /// That of the first, in the first block.
    lane: usize,
}

impl Pool {
    /// Notes how to launch the last particle.
    #[inline(always)]
    pub(super) fn await_launch(&mut self, source: &Source, newborn: Newborn) {
        self.newborn.push(newborn);
        let Threads(may_share) = self.threads;
        if self.newborn.len() == MOST_WAITING[usize::from(may_share)] {
            self.launch(source);
        }
    }

    /// Launches all that wait.
    #[inline(never)]
    pub(super) fn launch(&mut self, source: &Source) {
        let first = self.len() - self.newborn.len();
        let part = Part {
            newborn: &self.newborn,
            records: &mut self.records[first..],
            blocks: &mut self.blocks[first / 4..],
            centres: &mut self.centres[first / 4..],
            tints: &mut self.tints[first / 4..],
            lane: first % 4,
        };
        part.share(source, self.threads.count_for(BLOCKS_OF_WORK * self.newborn.len()));
        self.newborn.clear();
        if source.look.keeps_headings {
            for index in first..self.len() {
                let velocity = self.blocks[index / 4].body.velocity.lane(index % 4);
                self.headings.push(index, Vec3x4::splat(velocity));
            }
        }
        if source.look.ribbon.is_some() {
            for index in first..self.len() {
                self.trails.push(index, self.blocks[index / 4].body.position.lane(index % 4));
            }
        }
    }
}

impl Part<'_> {
    fn share(self, source: &Source, threads: usize) {
        let front_blocks = self.blocks.len() * (threads / 2) / threads;
        if front_blocks == 0 {
            return self.launch(source);
        }
        let count = 4 * front_blocks - self.lane;
        let newborn = self.newborn.split_at(count);
        let records = self.records.split_at_mut(count);
        let blocks = self.blocks.split_at_mut(front_blocks);
        let centres = self.centres.split_at_mut(front_blocks);
        let tints = self.tints.split_at_mut(front_blocks);
        let front = Part {
            newborn: newborn.0,
            records: records.0,
            blocks: blocks.0,
            centres: centres.0,
            tints: tints.0,
            lane: self.lane,
        };
        let back = Part {
            newborn: newborn.1,
            records: records.1,
            blocks: blocks.1,
            centres: centres.1,
            tints: tints.1,
            lane: 0,
        };
        both(|| front.share(source, threads / 2), || back.share(source, threads - threads / 2));
    }

    fn launch(self, source: &Source) {
        for (index, (newborn, record)) in (self.lane..).zip(self.newborn.iter().zip(self.records)) {
            let mut start = source.launch.start(newborn.draws, newborn.phase, newborn.rank);
            if let Some(turn) = &newborn.turn {
                start.offset = turn.vector(start.offset);
                start.direction = turn.vector(start.direction);
            }
            record.launch_direction = start.direction;
            let mut position = newborn.centre + start.offset;
            let mut velocity = newborn.velocity + start.direction * start.speed;
            if newborn.splashes {
                (position, velocity) = on_open_side(&source.motion.solids, newborn.centre, position, velocity);
            }
            let body = &mut self.blocks[index / 4].body;
            body.position.set_lane(index % 4, position);
            body.velocity.set_lane(index % 4, velocity);
            self.centres[index / 4].set_lane(index % 4, newborn.centre);
            self.tints[index / 4].set_lane(index % 4, newborn.tint * start.tint);
        }
    }
}
