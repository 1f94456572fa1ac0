//! The batcher's table, as a texture.

use crate::textures::{create, extent, rows_of};
use particle_core::batcher::{Batcher, TABLE_WIDTH, Texel};
use wgpu::{Device, Queue, Texture, TextureFormat, TextureUsages, TextureView};

pub(super) struct Table {
    texture: Texture,
    pub view: TextureView,
}

impl Table {
    pub fn new(device: &Device, rows: usize) -> Self {
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let texture = create(device, [TABLE_WIDTH as u32, rows as u32], TextureFormat::Rgba32Float, 1, usage);
        Self { view: texture.create_view(&Default::default()), texture }
    }

    /// Returns whether it has outgrown its texture, and has another.
    pub fn upload(&mut self, device: &Device, queue: &Queue, batcher: &mut Batcher) -> bool {
        let rows = batcher.texels().len().div_ceil(TABLE_WIDTH);
        let has_grown = rows > self.texture.height() as usize;
        if has_grown {
            *self = Self::new(device, rows.next_power_of_two());
        }
        queue.write_texture(
            self.texture.as_image_copy(),
            bytemuck::cast_slice(&batcher.padded(rows * TABLE_WIDTH)[..rows * TABLE_WIDTH]),
            rows_of((TABLE_WIDTH * size_of::<Texel>()) as u32),
            extent([TABLE_WIDTH as u32, rows as u32]),
        );
        has_grown
    }
}
