//! A frame's quads, or its mesh instances, on the device: the shaders read both in the same way.

use crate::buffers::refilled;
use crate::pipelines::bind;
use crate::{Gpu, lock};
use bytemuck::{Pod, Zeroable};
use particle_core::{MaterialParams, Shading};
use particle_render::backend::Scene;
use wgpu::{BindGroup, BindingResource, Buffer, BufferUsages, RenderPass};

/// The flags of a [`Style`].
pub(crate) const TEXTURED: u32 = 1;
pub(crate) const SHADED: u32 = 2;

/// It is also the coarsest alignment that a device may ask of a uniform's offset.
const MATERIAL_BYTES: u32 = size_of::<MaterialParams>() as u32;

/// The shader's `Style`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Style {
    pub intensity: f32,
    pub covering: f32,
    pub flags: u32,
    pub soft: f32,
}

/// Each buffer is made for the first frame that needs it, and grows.
#[derive(Debug, Default)]
pub(crate) struct Stream {
    items: Option<Buffer>,
    styles: Option<Buffer>,
    materials: Option<Buffer>,
    shading: Option<Buffer>,
    material_binding: Option<BindGroup>,
}

impl Stream {
    pub fn write(&mut self, gpu: &Gpu, items: &[impl Pod], styles: &[Style]) {
        self.items = Some(refilled(gpu, self.items.take(), items, BufferUsages::STORAGE));
        self.styles = Some(refilled(gpu, self.styles.take(), styles, BufferUsages::STORAGE));
    }

    pub fn write_materials(&mut self, gpu: &Gpu, materials: &[MaterialParams], shading: &[Shading]) {
        let materials = refilled(gpu, self.materials.take(), materials, BufferUsages::UNIFORM);
        let shading = refilled(gpu, self.shading.take(), shading, BufferUsages::STORAGE);
        let size = wgpu::BufferSize::new(MATERIAL_BYTES.into());
        let one = BindingResource::Buffer(wgpu::BufferBinding { buffer: &materials, offset: 0, size });
        let wrapping = lock(&gpu.uploads).wrapping(gpu);
        let resources = [one, shading.as_entire_binding(), BindingResource::Sampler(&wrapping)];
        self.material_binding = Some(bind(&gpu.device, &gpu.pipelines.material_layout, &resources));
        self.materials = Some(materials);
        self.shading = Some(shading);
    }

    /// Sets the first group. `environment` is the rest of it, for the pipelines that have one.
    pub fn bind(&self, gpu: &Gpu, pass: &mut RenderPass, frame: &Buffer, environment: Option<[BindingResource; 2]>) {
        let layout = if environment.is_some() { &gpu.pipelines.scene_layout } else { &gpu.pipelines.frame_layout };
        let buffers = [frame].into_iter().chain(&self.items).chain(&self.styles).map(Buffer::as_entire_binding);
        let resources: Vec<_> = buffers.chain(environment.into_iter().flatten()).collect();
        pass.set_bind_group(0, &bind(&gpu.device, layout, &resources), &[]);
    }

    /// Sets the groups of `material`, which was written at `index`.
    pub fn bind_material(
        &self,
        gpu: &Gpu,
        scene: &Scene,
        pass: &mut RenderPass,
        index: u32,
        material: &MaterialParams,
    ) {
        let map = scene.sprites.get(material.map as u32).filter(|_| material.map >= 0.0);
        pass.set_bind_group(2, &lock(&gpu.uploads).texture(gpu, map), &[]);
        pass.set_bind_group(3, self.material_binding.as_ref(), &[index * MATERIAL_BYTES]);
    }
}
