//! Each sprite and mesh is uploaded once, and kept for as long as its owner keeps it.

use crate::buffers::filled;
use crate::{Gpu, textures};
use particle_render::backend::{Model, Texture};
use std::sync::{Arc, Weak};
use wgpu::{AddressMode, BindGroup, Buffer, BufferUsages, FilterMode, Sampler};

#[derive(Debug, Default)]
pub(crate) struct Uploads {
    sprites: Vec<(Weak<Texture>, BindGroup)>,
    models: Vec<(Weak<Model>, Geometry)>,
    white: Option<BindGroup>,
    wrapping: Option<Sampler>,
}

/// A mesh on the device.
#[derive(Clone, Debug)]
pub(crate) struct Geometry {
    pub vertices: Buffer,
    pub indices: Buffer,
}

impl Uploads {
    /// With no texture it is one white texel, which is what a missing map reads as.
    pub fn texture(&mut self, gpu: &Gpu, texture: Option<&Arc<Texture>>) -> BindGroup {
        let Some(texture) = texture else {
            return self.white.get_or_insert_with(|| textures::upload(gpu, &[([1; 2], &[255; 4])])).clone();
        };
        cached(&mut self.sprites, texture, || textures::upload(gpu, &texture.levels().collect::<Vec<_>>()))
    }

    pub fn geometry(&mut self, gpu: &Gpu, model: &Arc<Model>) -> Geometry {
        cached(&mut self.models, model, || Geometry {
            vertices: filled(gpu, model.mesh().vertices(), BufferUsages::VERTEX),
            indices: filled(gpu, model.mesh().triangles(), BufferUsages::INDEX),
        })
    }

    /// The sampler of erosion maps.
    pub fn wrapping(&mut self, gpu: &Gpu) -> Sampler {
        let descriptor = wgpu::SamplerDescriptor {
            address_mode_u: AddressMode::Repeat,
            address_mode_v: AddressMode::Repeat,
            mag_filter: FilterMode::Linear,
            min_filter: FilterMode::Linear,
            ..Default::default()
        };
        self.wrapping.get_or_insert_with(|| gpu.device.create_sampler(&descriptor)).clone()
    }
}

fn cached<K, V: Clone>(cache: &mut Vec<(Weak<K>, V)>, key: &Arc<K>, upload: impl FnOnce() -> V) -> V {
    if let Some((_, value)) = cache.iter().find(|(known, _)| known.as_ptr() == Arc::as_ptr(key)) {
        return value.clone();
    }
    cache.retain(|(known, _)| known.strong_count() > 0);
    let value = upload();
    cache.push((Arc::downgrade(key), value.clone()));
    value
}
