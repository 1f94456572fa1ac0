//! The atlas and the meshes of all the effects that a game has drawn and still holds.

use crate::textures::{create, extent, rows_of};
use particle_render::Sprites;
use particle_render::packed::{Index, Merged, Packed, TooLarge};
use std::ops::Range;
use std::sync::{Arc, Weak};
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{Buffer, BufferUsages, Device, FilterMode, Queue, RenderPass, Sampler, TextureFormat, TextureUsages};
use wgpu::{Texture, TextureView};

struct Mesh {
    vertices: Buffer,
    pictures: Buffer,
    indices: Buffer,
}

pub(super) struct Assets {
    pub atlas: TextureView,
    pub sampler: Sampler,
    /// One clear texel.
    pub blank: TextureView,
    indices: Vec<(Weak<Sprites>, Index)>,
    meshes: Vec<Mesh>,
}

impl Assets {
    pub fn new(device: &Device) -> Self {
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: FilterMode::Linear,
            min_filter: FilterMode::Linear,
            ..Default::default()
        });
        let blank = new_texture(device, [1, 1]).create_view(&Default::default());
        Self { atlas: blank.clone(), sampler, blank, indices: Vec::new(), meshes: Vec::new() }
    }

    pub fn index_of(&self, sprites: &Arc<Sprites>) -> Option<&Index> {
        self.indices.iter().find(|(held, _)| held.as_ptr() == Arc::as_ptr(sprites)).map(|(_, index)| index)
    }

    /// Lays out these sprites with those that are still in use. If they do not fit, nothing changes.
    pub fn repack<'a>(
        &mut self,
        device: &Device,
        queue: &Queue,
        added: impl Iterator<Item = &'a Arc<Sprites>>,
    ) -> Result<(), TooLarge> {
        let mut all: Vec<_> = self.indices.iter().filter_map(|(held, _)| held.upgrade()).collect();
        for sprites in added {
            if !all.iter().any(|other| Arc::ptr_eq(other, sprites)) {
                all.push(sprites.clone());
            }
        }
        let Packed { size, texels, models, indices } =
            Packed::new(&Vec::from_iter(all.iter().map(Arc::as_ref)), device.limits().max_texture_dimension_2d)?;
        let texture = new_texture(device, size);
        queue.write_texture(texture.as_image_copy(), &texels, rows_of(size[0] * 4), extent(size));
        self.atlas = texture.create_view(&Default::default());
        self.indices = all.iter().map(Arc::downgrade).zip(indices).collect();
        self.meshes = models.iter().map(|model| upload(device, &Merged::new(model))).collect();
        Ok(())
    }

    pub fn draw_mesh(&self, pass: &mut RenderPass, id: u32, instances: Range<u32>) {
        let Mesh { vertices, pictures, indices } = &self.meshes[id as usize];
        pass.set_vertex_buffer(0, vertices.slice(..));
        pass.set_vertex_buffer(1, pictures.slice(..));
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..indices.size() as u32 / 4, 0, instances);
    }
}

fn new_texture(device: &Device, size: [u32; 2]) -> Texture {
    create(device, size, TextureFormat::Rgba8Unorm, 1, TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST)
}

fn upload(device: &Device, merged: &Merged) -> Mesh {
    let buffer = |contents, usage| device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage });
    Mesh {
        vertices: buffer(bytemuck::cast_slice(&merged.vertices), BufferUsages::VERTEX),
        pictures: buffer(bytemuck::cast_slice(&merged.pictures), BufferUsages::VERTEX),
        indices: buffer(bytemuck::cast_slice(&merged.triangles), BufferUsages::INDEX),
    }
}
