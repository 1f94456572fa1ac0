//! Drops a pool's dead, and keeps the order of the rest.
//!
//! They stay until they are a quarter of the pool, since skipping them is cheaper than compacting every tick.

use super::lanes::copy_lane;
use super::pool::Pool;
use crate::math::{Micros, SECOND};
use crate::threads::both;
use bytemuck::Pod;

/// No dead particle stays for longer, so that its age cannot wrap.
const LONGEST_KEPT: Micros = 60 * SECOND;

/// The particles that stay.
#[derive(Clone, Copy)]
pub(super) enum Kept<'a> {
    /// All of the blocks from this one on.
    From(usize),
    /// Those that have a bit in their block's mask.
    Lanes(&'a [u8]),
}

impl Pool {
    /// `shown` is how many particles still show at `time`, when a trail outlasts its particle by `linger`.
    pub(super) fn drop_dead(&mut self, time: Micros, linger: Micros, shown: usize) {
        let full_blocks = &self.blocks[self.spent..self.len() / 4];
        self.spent += full_blocks.iter().take_while(|block| block.shown(time, linger) == 0).count();
        let dead = self.len() - shown;
        let is_overdue = time - self.compacted > LONGEST_KEPT;
        if dead * 4 <= self.len() && !is_overdue {
            return;
        }
        // Where lives are about as long as each other, nearly all the dead come first, and whole blocks can move.
        if (dead - 4 * self.spent) * 8 < dead && !is_overdue {
            return self.keep(Kept::From(self.spent));
        }
        let mut masks = std::mem::take(&mut self.masks);
        masks.clear();
        masks.extend(self.blocks.iter().map(|block| block.shown(time, linger) as u8));
        self.keep(Kept::Lanes(&masks));
        self.masks = masks;
        self.compacted = time;
    }

    pub(super) fn keep(&mut self, kept: Kept) {
        let is_shared = self.threads.count_for(self.blocks.len()) > 1;
        let mut keep_records = || {
            kept.among(&mut self.records);
            kept.among(&mut self.draws);
            self.centres.keep(kept);
        };
        let mut keep_the_rest = || {
            kept.among_blocks(&mut self.blocks);
            self.tints.keep(kept);
            kept.among(&mut self.transforms);
            kept.among(&mut self.turns);
            kept.among(&mut self.strands);
            self.trails.keep(kept);
            self.headings.keep(kept);
            self.spin_draws.keep(kept);
            self.spins.keep(kept);
            self.heritages.keep(kept);
            self.contacts.keep(kept);
        };
        if is_shared {
            both(keep_records, keep_the_rest);
        } else {
            keep_records();
            keep_the_rest();
        }
        (self.len()..self.blocks.len() * 4).for_each(|empty| self.set_lifetime(empty, 0));
        self.carried = self.len();
        self.spent = 0;
    }
}

impl Kept<'_> {
    /// For an array with an item for each particle, or none.
    fn among<T: Copy>(self, items: &mut Vec<T>) {
        match self {
            Self::From(first) => _ = items.drain(..items.len().min(4 * first)),
            Self::Lanes(masks) => {
                let mut len = 0;
                for index in 0..items.len() {
                    // One that does not stay is overwritten by the next, which saves a branch that cannot be predicted.
                    items[len] = items[index];
                    len += usize::from(masks[index / 4] >> (index % 4) & 1);
                }
                items.truncate(len);
            }
        }
    }

    /// For an array with an item for each block, or none. An item is SIMD vectors, with a particle in each lane.
    pub fn among_blocks<T: Pod>(self, items: &mut Vec<T>) {
        match self {
            _ if items.is_empty() => {}
            Self::From(first) => _ = items.drain(..first),
            Self::Lanes(masks) => {
                let mut len = 0;
                for (index, &mask) in masks.iter().enumerate() {
                    let source = items[index];
                    for lane in 0..4 {
                        copy_lane(&source, lane, &mut items[len / 4], len % 4);
                        len += usize::from(mask >> lane & 1);
                    }
                }
                items.truncate(len.div_ceil(4));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Kept;

    #[test]
    fn particles_and_their_lanes_keep_their_order_either_way() {
        let cases: [(_, &[u32]); 3] = [
            (Kept::From(2), &[8, 9]),
            (Kept::From(3), &[]),
            (Kept::Lanes(&[0b1010, 0b1101, 0b0010]), &[1, 3, 4, 6, 7, 9]),
        ];
        for (kept, expected) in cases {
            let mut particles = Vec::from_iter(0..10);
            let mut blocks = vec![[0_u32, 1, 2, 3], [4, 5, 6, 7], [8, 9, 0, 0]];
            kept.among(&mut particles);
            kept.among_blocks(&mut blocks);
            assert_eq!(particles, expected);
            assert_eq!(blocks.len(), expected.len().div_ceil(4));
            assert_eq!(&blocks.as_flattened()[..expected.len()], expected);
        }
    }
}
