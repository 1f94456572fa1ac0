use super::Scratch;
use super::instance::{MeshBatch, MeshInstance};
use super::mesh_stream::Meshes;
use super::offload::Gap;
use super::quads::{Quad, Quads};
use super::shading::Shading;
use super::sort::Sorter;
use crate::model::Blend;
use crate::{MaterialParams, PointLight};

/// A run of quads that draw alike.
///
/// A pixel's source is the sprite's premultiplied texel, times the quad's premultiplied colour, with red, green and
/// blue also times `intensity`. Additive adds it to the picture. Alpha first dims the picture by the source's alpha,
/// less its `additive` share. With a `material`, the material function gives the source instead; a renderer that lacks
/// it still draws a plainer picture.
#[derive(Clone, Debug, Default, PartialEq)]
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
    /// Under [`Blend::Alpha`], the fraction of the source's alpha that does not dim the picture. It is less than 1.
    pub additive: f32,
    /// An index into [`DrawList::materials`], or 0 for none.
    pub material: u32,
    /// The distance from what is behind it within which a pixel fades, in the units of the pose. 0 is none.
    pub soft: f32,
}

/// The part of a source's alpha that dims the picture.
pub(super) fn covering(blend: Blend, additive: f32) -> f32 {
    if blend == Blend::Alpha { 1.0 - additive } else { 0.0 }
}

impl Batch {
    /// The part of its alpha that dims the picture: from 0 for added light to 1 for smoke.
    pub fn covering(&self) -> f32 {
        covering(self.blend, self.additive)
    }

    #[inline(always)]
    pub(super) fn draws_like(&self, other: &Self) -> bool {
        *self == Self { quads: self.quads.clone(), ..*other }
    }
}

/// One frame of an effect, in drawing order. Reuse it from frame to frame, and it allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct DrawList {
    pub(super) quads: Quads,
    pub(super) batches: Vec<Batch>,
    pub(super) meshes: Meshes,
    pub(super) lights: Vec<PointLight>,
    pub(super) materials: Vec<MaterialParams>,
    pub(super) sorter: Sorter,
    pub(super) scratch: Scratch,
    pub(super) gaps: Vec<Gap>,
}

impl DrawList {
    /// Every quad.
    pub fn quads(&self) -> &[Quad] {
        self.quads.as_slice()
    }

    /// What the material function needs for each quad, in the same order. Only the entries of batches that have a
    /// material mean anything, and the list ends with the last of those.
    pub fn shading(&self) -> &[Shading] {
        self.quads.shading()
    }

    /// The runs that cover the quads, in order. None is empty.
    pub fn batches(&self) -> &[Batch] {
        &self.batches
    }

    /// The effect's [materials](crate::Effect::materials), as its bindings had them in this frame.
    pub fn materials(&self) -> &[MaterialParams] {
        &self.materials
    }

    /// Every mesh. There are none unless the [`View`](crate::View) asks for them.
    pub fn instances(&self) -> &[MeshInstance] {
        self.meshes.instances()
    }

    /// What the material function needs for each of those, in the same order.
    pub fn instance_shading(&self) -> &[Shading] {
        self.meshes.shading()
    }

    /// The runs of those, in drawing order. None is empty.
    pub fn mesh_batches(&self) -> &[MeshBatch] {
        &self.meshes.batches
    }

    /// The lights that shine now: at most [`limits::LIGHTS`](crate::limits::LIGHTS).
    pub fn lights(&self) -> &[PointLight] {
        &self.lights
    }

    pub(super) fn clear(&mut self) {
        self.clear_quads();
        self.meshes.clear();
        self.lights.clear();
        self.materials.clear();
        self.gaps.clear();
    }

    pub(super) fn clear_quads(&mut self) {
        self.quads.clear();
        self.batches.clear();
        self.sorter.clear();
    }

    pub(super) fn push_quad(&mut self, quad: Quad, shading: Option<Shading>, style: &Batch) {
        let index = self.quads().len();
        self.quads.push(quad);
        shading.into_iter().for_each(|shading| self.quads.shade(index, shading));
        self.close_batch(style);
    }

    /// Makes the quads added since the last batch a batch like `style`.
    #[inline]
    pub(super) fn close_batch(&mut self, style: &Batch) {
        self.close_batch_at(self.quads().len(), style);
    }

    /// The same for those before `end`.
    #[inline]
    pub(super) fn close_batch_at(&mut self, end: usize, style: &Batch) {
        let quads = self.batches.last().map_or(0, |last| last.quads.end)..end;
        match self.batches.last_mut() {
            _ if quads.is_empty() => {}
            Some(last) if last.draws_like(style) => last.quads.end = quads.end,
            _ => self.batches.push(Batch { quads, ..*style }),
        }
    }
}
