//! The draw list, in a layout that typed arrays can read.

use particle_core::{Batch, DrawList, Quad};

#[derive(Default)]
pub(crate) struct Frame {
    pub list: DrawList,
    /// The list's quads under an uneven scale. Empty under an even one.
    pub stretched: Vec<Quad>,
    /// The first quad, the number of quads, the sprite, 1 for alpha, 1 if the blend is declared, and the intensity.
    pub batch_floats: Vec<[f32; 6]>,
    /// Each batch's material and additive share. Empty if they are all 0.
    pub batch_materials: Vec<[f32; 2]>,
    /// The view's hidden emitters, kept so that a frame allocates nothing.
    pub hidden: Vec<bool>,
}

impl Frame {
    pub fn quads(&self) -> &[Quad] {
        if self.stretched.is_empty() { self.list.quads() } else { &self.stretched }
    }

    pub fn batches(&self) -> &[Batch] {
        self.list.batches()
    }
}
