use super::quads::{Quad, Quads};
use super::sort::Sorter;
use crate::model::Blend;

/// A run of quads that draw alike.
///
/// A pixel's source is the sprite's premultiplied texel, times the quad's premultiplied colour, with red, green and
/// blue also times `intensity`. Additive adds it to the picture. Alpha first dims the picture by the source's alpha.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Batch {
    /// Its part of [`DrawList::quads`].
    pub quads: std::ops::Range<usize>,
    /// An index into [`Effect::sprites`](crate::Effect::sprites).
    pub sprite: u32,
    /// How it combines with what is behind it.
    pub blend: Blend,
    /// Whether `blend` is the effect's own choice rather than the view's.
    pub declared: bool,
    /// Multiplies red, green and blue.
    pub intensity: f32,
}

impl Batch {
    fn draws_like(&self, other: &Self) -> bool {
        (self.sprite, self.blend, self.declared, self.intensity)
            == (other.sprite, other.blend, other.declared, other.intensity)
    }
}

/// One frame of an effect, in drawing order. Reuse it from frame to frame, and it allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct DrawList {
    pub(super) quads: Quads,
    pub(super) batches: Vec<Batch>,
    pub(super) sorter: Sorter,
}

impl DrawList {
    /// Every quad.
    pub fn quads(&self) -> &[Quad] {
        self.quads.as_slice()
    }

    /// The runs that cover the quads, in order. None is empty.
    pub fn batches(&self) -> &[Batch] {
        &self.batches
    }

    pub(super) fn clear(&mut self) {
        self.quads.clear();
        self.batches.clear();
        self.sorter.clear();
    }

    /// Makes the quads added since the last batch a batch like `material`.
    #[inline]
    pub(super) fn close_batch(&mut self, material: &Batch) {
        let quads = self.batches.last().map_or(0, |last| last.quads.end)..self.quads().len();
        match self.batches.last_mut() {
            _ if quads.is_empty() => {}
            Some(last) if last.draws_like(material) => last.quads.end = quads.end,
            _ => self.batches.push(Batch { quads, ..*material }),
        }
    }
}
