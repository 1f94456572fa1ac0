//! An optional array of a pool, in blocks of four particles.

use super::compact::Kept;
use crate::persist::{Archive, Persist};
use bytemuck::Pod;
use std::ops::{Deref, DerefMut};

/// Each `Block` is a struct of SIMD vectors, with a particle in each lane. It is empty if the emitter has no use for
/// it.
pub(crate) struct Lanes<Block>(Vec<Block>);

impl<Block> Default for Lanes<Block> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<Block: Pod> Lanes<Block> {
    /// Adds the particle that has this index, with the values in that lane of `values`.
    pub(super) fn push(&mut self, index: usize, values: Block) {
        self.0.resize(index / 4 + 1, values);
        copy_lane(&values, index % 4, &mut self.0[index / 4], index % 4);
    }

    /// Adds a block of zeros.
    #[inline(always)]
    pub(super) fn push_block(&mut self) {
        self.0.push(Block::zeroed());
    }

    /// Leaves only these particles.
    pub(super) fn keep(&mut self, kept: Kept) {
        kept.among_blocks(&mut self.0);
    }
}

impl<Block: Pod> Persist for Lanes<Block> {
    fn persist(&mut self, archive: &mut Archive) {
        archive.plain_list(&mut self.0);
    }
}

impl<Block> Deref for Lanes<Block> {
    type Target = [Block];

    #[inline(always)]
    fn deref(&self) -> &[Block] {
        &self.0
    }
}

impl<Block> DerefMut for Lanes<Block> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Block] {
        &mut self.0
    }
}

#[inline(always)]
pub(crate) fn copy_lane<Block: Pod>(source: &Block, from: usize, target: &mut Block, to: usize) {
    let source: &[[u32; 4]] = bytemuck::cast_slice(std::slice::from_ref(source));
    let target: &mut [[u32; 4]] = bytemuck::cast_slice_mut(std::slice::from_mut(target));
    target.iter_mut().zip(source).for_each(|(target, source)| target[to] = source[from]);
}
