use super::View;
use crate::model::Blend;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// A tinted, textured quad in 64 bytes.
///
/// Its corners are the sprite's bottom left, bottom right, top right and top left, in the space of the pose. It is
/// drawn as the triangles 0-1-2 and 0-2-3, from either side.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    /// Each corner's x.
    pub x: [f32; 4],
    /// Each corner's y.
    pub y: [f32; 4],
    /// Each corner's z.
    pub z: [f32; 4],
    /// Straight sRGB and opacity, along the bottom edge and along the top edge.
    pub colors: [[u8; 4]; 2],
    /// The left, top, right and bottom of the part of the sprite that it shows, where 65,535 is the whole side.
    pub uv: [u16; 4],
}

impl Quad {
    /// The `uv` of a whole sprite.
    pub const WHOLE: [u16; 4] = [0, 0, u16::MAX, u16::MAX];

    #[inline]
    pub(super) fn new(corners: [Vec3; 4], colors: [[u8; 4]; 2], uv: [u16; 4]) -> Self {
        Self { x: corners.map(|c| c.x), y: corners.map(|c| c.y), z: corners.map(|c| c.z), colors, uv }
    }
}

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
    pub(super) quads: Vec<Quad>,
    batches: Vec<Batch>,
    /// Sort keys, each with a quad's index and its batch's.
    order: Vec<(u64, u32)>,
    spare_quads: Vec<Quad>,
    spare_batches: Vec<Batch>,
}

impl DrawList {
    /// Every quad.
    pub fn quads(&self) -> &[Quad] {
        &self.quads
    }

    /// The runs that cover the quads, in order. None is empty.
    pub fn batches(&self) -> &[Batch] {
        &self.batches
    }

    pub(super) fn clear(&mut self) {
        self.quads.clear();
        self.batches.clear();
    }

    /// Makes the quads added since the last batch a batch like `material`.
    pub(super) fn close_batch(&mut self, material: &Batch) {
        let quads = self.batches.last().map_or(0, |last| last.quads.end)..self.quads.len();
        match self.batches.last_mut() {
            _ if quads.is_empty() => {}
            Some(last) if last.draws_like(material) => last.quads.end = quads.end,
            _ => self.batches.push(Batch { quads, ..*material }),
        }
    }

    /// Orders the quads from far to near, if any of them covers what is behind it.
    pub(super) fn sort_by_depth(&mut self, view: &View) {
        if self.batches.iter().all(|batch| batch.blend == Blend::Additive) {
            return;
        }
        self.order.clear();
        for (number, batch) in self.batches.iter().enumerate() {
            self.order.extend(batch.quads.clone().map(|index| {
                let Quad { x, y, z, .. } = &self.quads[index];
                let nearness = (-Vec3::new(x[0] + x[2], y[0] + y[2], z[0] + z[2]).dot(view.forward)).to_bits();
                let ordered = if nearness >> 31 == 0 { nearness | 1 << 31 } else { !nearness };
                // Dropping the last bits lets a glow and its particle tie, so that the glow stays behind.
                (u64::from(ordered >> 8) << 32 | index as u64, number as u32)
            }));
        }
        self.order.sort_unstable_by_key(|entry| entry.0);
        let quads = std::mem::replace(&mut self.quads, std::mem::take(&mut self.spare_quads));
        let batches = std::mem::replace(&mut self.batches, std::mem::take(&mut self.spare_batches));
        self.clear();
        for position in 0..self.order.len() {
            let (key, batch) = self.order[position];
            self.quads.push(quads[key as u32 as usize]);
            self.close_batch(&batches[batch as usize]);
        }
        (self.spare_quads, self.spare_batches) = (quads, batches);
    }
}
