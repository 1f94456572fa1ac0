//! The pixels that wait for a material's passes.

use crate::lighting::Gain;
use crate::simd::{Rgba, Uv, bits};
use crate::tap::PackedFootprint;
use wide::f32x4;

/// Four pixels, and what the passes so far have found of them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Fragment {
    /// Which block the caller wants its colour in.
    pub target: usize,
    /// The quad's own v.
    pub along: f32x4,
    /// The quad's own u, if it was [kept](Fragments::keep_own_uvs).
    across: f32x4,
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

impl Fragment {
    /// See [`Fragments::keep_own_uvs`].
    #[inline(always)]
    pub fn own_uv(&self) -> Uv {
        Uv { u: self.across, v: self.along }
    }

    /// Its texels must be straight by now.
    #[inline(always)]
    pub fn scale(&mut self, gain: Gain) {
        (0..3).for_each(|channel| self.texel[channel] *= gain.color[channel]);
        self.coverage *= gain.opacity;
    }
}

/// The working memory of a [`MaterialShader`](super::MaterialShader).
pub struct Fragments {
    store: Box<[Fragment; Self::CAPACITY]>,
    len: usize,
    /// A bit for each that may yet show. With a list of indices, each block's loads waited for the last one's result.
    live: u64,
}

impl Default for Fragments {
    fn default() -> Self {
        Self { store: Box::new([Fragment::default(); Self::CAPACITY]), len: 0, live: 0 }
    }
}

impl Fragments {
    /// Enough that starting a pass costs little, and few enough to stay in the first-level cache.
    pub(crate) const CAPACITY: usize = u64::BITS as usize;

    /// How many blocks are queued.
    #[inline(always)]
    pub(crate) fn count(&self) -> usize {
        self.len
    }

    /// Comes before the passes, for those that need to know where on the quad a pixel is.
    pub(crate) fn keep_own_uvs(&mut self) {
        self.queued().iter_mut().for_each(|fragment| fragment.across = fragment.uv.u);
    }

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

    /// Every queued block, whether it may show or not.
    #[inline(always)]
    pub(super) fn queued(&mut self) -> &mut [Fragment] {
        &mut self.store[..self.len]
    }

    /// Runs a pass over the queued blocks, which returns a mask of the pixels that may show, and drops those with none.
    #[inline(always)]
    pub(super) fn select(&mut self, mut pass: impl FnMut(&mut Fragment) -> f32x4) {
        self.live = self.queued().iter_mut().rfold(0, |live, fragment| live << 1 | u64::from(pass(fragment).any()));
    }

    /// The same, over those that are left.
    #[inline(always)]
    pub(crate) fn retain(&mut self, mut pass: impl FnMut(&mut Fragment) -> f32x4) {
        self.retain_indexed(
            #[inline(always)]
            |_, fragment| pass(fragment),
        );
    }

    /// The same, with each one's place in the queue.
    #[inline(always)]
    pub(crate) fn retain_indexed(&mut self, mut pass: impl FnMut(usize, &mut Fragment) -> f32x4) {
        let keep = |index: usize| u64::from(pass(index, &mut self.store[index]).any()) << index;
        self.live = bits(self.live).map(keep).fold(0, |live, bit| live | bit);
    }

    /// Runs a pass over those that are left.
    #[inline(always)]
    pub(super) fn each(&mut self, mut pass: impl FnMut(&mut Fragment)) {
        for index in bits(self.live) {
            pass(&mut self.store[index]);
        }
    }

    /// The same, with each one's place in the queue.
    #[inline(always)]
    pub(crate) fn each_indexed(&mut self, mut pass: impl FnMut(usize, &mut Fragment)) {
        for index in bits(self.live) {
            pass(index, &mut self.store[index]);
        }
    }

    pub(super) fn clear(&mut self) {
        self.len = 0;
    }
}
