//! The pixels that wait for a material's passes.

use crate::simd::{Rgba, Uv};
use crate::tap::PackedFootprint;
use wide::f32x4;

/// Enough that starting a pass costs little, and few enough to stay in the first-level cache.
const CAPACITY: usize = 64;

/// Four pixels, and what the passes so far have found of them.
#[derive(Clone, Copy, Default)]
pub(super) struct Fragment {
    /// Which block the caller wants its colour in.
    pub target: usize,
    /// The quad's own v.
    pub along: f32x4,
    /// The quad's UV, and after the warp the cell's.
    pub uv: Uv,
    /// The mask of those inside the quad, and once the sprite is read, how much of each it covers.
    pub coverage: f32x4,
    pub footprint: PackedFootprint,
    /// The sprite's premultiplied texels. If only their brightness is read, it is in place of red.
    pub texel: Rgba,
    /// How much of the colour is not the rim's.
    pub body: f32x4,
}

/// The working memory of a [`MaterialShader`](super::MaterialShader).
pub struct Fragments {
    store: Box<[Fragment; CAPACITY]>,
    /// The first `len` are the indices of those that may yet show.
    live: [u8; CAPACITY],
    len: usize,
}

impl Default for Fragments {
    fn default() -> Self {
        Self { store: Box::new([Fragment::default(); CAPACITY]), live: [0; CAPACITY], len: 0 }
    }
}

impl Fragments {
    /// Queues as many blocks as there is room for, and returns how many. Each is its UVs and a mask of the pixels
    /// inside the quad, and their targets count up from `first`.
    #[inline(always)]
    pub(crate) fn extend(&mut self, first: usize, blocks: impl Iterator<Item = (Uv, f32x4)>) -> usize {
        let mut count = 0;
        for (fragment, (uv, inside)) in self.store[self.len..].iter_mut().zip(blocks) {
            fragment.target = first + count;
            fragment.along = uv.v;
            fragment.uv = uv;
            fragment.coverage = inside;
            count += 1;
        }
        self.len += count;
        count
    }

    /// Every queued block. It must not be called once any has been dropped.
    #[inline(always)]
    pub(super) fn queued(&mut self) -> &mut [Fragment] {
        &mut self.store[..self.len]
    }

    /// Runs a pass over the queued blocks, which returns a mask of the pixels that may show, and drops those with none.
    #[inline(always)]
    pub(super) fn select(&mut self, mut pass: impl FnMut(&mut Fragment) -> f32x4) {
        let mut kept = 0;
        for (index, fragment) in self.store[..self.len].iter_mut().enumerate() {
            self.live[kept % CAPACITY] = index as u8;
            kept += usize::from(pass(fragment).any());
        }
        self.len = kept;
    }

    /// The same, over those that are left.
    #[inline(always)]
    pub(super) fn retain(&mut self, mut pass: impl FnMut(&mut Fragment) -> f32x4) {
        let mut kept = 0;
        for place in 0..self.len.min(CAPACITY) {
            let index = self.live[place];
            self.live[kept % CAPACITY] = index;
            kept += usize::from(pass(&mut self.store[usize::from(index) % CAPACITY]).any());
        }
        self.len = kept;
    }

    /// Runs a pass over those that are left.
    #[inline(always)]
    pub(super) fn each(&mut self, mut pass: impl FnMut(&mut Fragment)) {
        for &index in &self.live[..self.len] {
            pass(&mut self.store[usize::from(index) % CAPACITY]);
        }
    }

    pub(super) fn clear(&mut self) {
        self.len = 0;
    }
}
