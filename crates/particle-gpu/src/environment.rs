//! What surrounds a frame's particles: the viewer, the lights, and the depth of what is opaque.

use crate::Gpu;
use crate::buffers::buffer;
use crate::pipelines::DEPTH_FORMAT;
use crate::textures::create;
use bytemuck::{Pod, Zeroable};
use particle_core::{Batch, PointLight, limits};
use particle_render::backend::Scene;
use wgpu::{BindingResource, Buffer, BufferUsages, TextureUsages, TextureView};

/// The shader's `Environment`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Uniform {
    viewer: [f32; 4],
    depth_row: [f32; 4],
    /// The sky, the ground, the way to the sun and its colour.
    daylight: [[f32; 4]; 4],
    lights: [PointLight; limits::LIGHTS],
    light_count: u32,
    padding: [u32; 3],
}

#[derive(Debug)]
pub(crate) struct Environment {
    uniform: Buffer,
    depth: TextureView,
    /// It fills the depth's slot while that is drawn to.
    placeholder: TextureView,
}

impl Environment {
    /// Without meshes or a lit quad, the plainer pipelines draw the same picture.
    pub fn is_needed(scene: &Scene) -> bool {
        let is_lit = |batch: &Batch| batch.material != 0 && scene.materials[batch.material as usize].needs_normal();
        !scene.list.mesh_batches().is_empty() || scene.list.batches().iter().any(is_lit)
    }

    /// For a target of this size.
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let depth = |size| create(&gpu.device, size, DEPTH_FORMAT, 1, usage).create_view(&Default::default());
        let uniform = buffer(gpu, size_of::<Uniform>(), BufferUsages::UNIFORM);
        Self { uniform, depth: depth(size), placeholder: depth([1; 2]) }
    }

    pub fn write(&self, gpu: &Gpu, scene: &Scene) {
        let extended = |[x, y, z]: [f32; 3], w: f32| [x, y, z, w];
        let eye_depth: f32 = scene.eye.iter().flatten().zip(scene.forward).map(|(eye, forward)| eye * forward).sum();
        let day = scene.daylight;
        let lights = scene.list.lights();
        let mut uniform = Uniform {
            viewer: scene.eye.map_or(extended(scene.forward.map(|part| -part), 0.0), |eye| extended(eye, 1.0)),
            depth_row: extended(scene.forward, -eye_depth),
            daylight: [day.sky, day.ground, day.sun_direction, day.sun_color].map(|three| extended(three, 0.0)),
            light_count: lights.len() as u32,
            ..Uniform::zeroed()
        };
        uniform.lights[..lights.len()].copy_from_slice(lights);
        gpu.queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&uniform));
    }

    pub fn depth_attachment(&self) -> wgpu::RenderPassDepthStencilAttachment<'_> {
        let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Store });
        wgpu::RenderPassDepthStencilAttachment { view: &self.depth, depth_ops, stencil_ops: None }
    }

    /// What blended quads and meshes read.
    pub fn with_depth(&self) -> [BindingResource<'_>; 2] {
        [self.uniform.as_entire_binding(), BindingResource::TextureView(&self.depth)]
    }

    /// What opaque meshes read.
    pub fn without_depth(&self) -> [BindingResource<'_>; 2] {
        [self.uniform.as_entire_binding(), BindingResource::TextureView(&self.placeholder)]
    }
}
