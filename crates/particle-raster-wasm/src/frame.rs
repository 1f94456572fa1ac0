//! A copy of a frame's streams, as `particle-wasm` lays them out.

use particle_core::model::Blend;
use particle_core::{Batch, PointLight, Quad, Shading};
use particle_raster::{Material, PackedTexture};
use std::ops::Range;
use std::rc::Rc;

#[derive(Default)]
pub(crate) struct Frame {
    /// In the order of `painter_stream`.
    pub streams: [Vec<f32>; 6],
    /// By sprite index. None is the disc.
    pub textures: Vec<Option<Rc<PackedTexture>>>,
    /// Those that are being painted.
    pub batches: Vec<Batch>,
}

impl Frame {
    pub fn read_batches(&mut self, range: Range<usize>) {
        let floats = self.streams[1].as_chunks().0;
        let materials = self.streams[2].as_chunks().0;
        self.batches.clear();
        for index in range {
            let [first, count, sprite, alpha, _, intensity] = floats[index];
            let [material, additive] = materials.get(index).copied().unwrap_or([0.0; 2]);
            let mut batch = Batch::default();
            batch.quads = first as usize..first as usize + count as usize;
            batch.sprite = sprite as u32;
            batch.blend = if alpha == 0.0 { Blend::Additive } else { Blend::Alpha };
            batch.intensity = intensity;
            batch.additive = additive;
            batch.material = material as u32;
            self.batches.push(batch);
        }
    }

    pub fn quads(&self) -> &[Quad] {
        bytemuck::cast_slice(&self.streams[0])
    }

    pub fn shading(&self) -> &[Shading] {
        bytemuck::cast_slice(&self.streams[3])
    }

    pub fn lights(&self) -> &[PointLight] {
        bytemuck::cast_slice(&self.streams[5])
    }

    pub fn texture(&self, sprite: u32) -> Option<&PackedTexture> {
        self.textures.get(sprite as usize)?.as_deref()
    }

    pub fn material<'a>(&'a self, batch: &'a Batch) -> Option<Material<'a>> {
        Material::of_packed(batch, bytemuck::cast_slice(&self.streams[4]), |sprite| self.texture(sprite))
    }
}
