//! A frame's draw list on the device, and the draws that show it.

use crate::pipelines::bind;
use crate::{Gpu, lock};
use particle_core::model::Blend;
use particle_core::{Batch, MaterialParams, Quad, Shading};
use particle_render::backend::{NEAR, Scene, VAST};
use wgpu::{AddressMode, BindingResource, Buffer, BufferUsages, FilterMode};

/// The shader's `Style`: the bits of the intensity and of the covering, and the flags below.
type Style = [u32; 3];
const TEXTURED: u32 = 1;
const SHADED: u32 = 2;

/// It is also the coarsest alignment that a device may ask of a uniform's offset.
const MATERIAL_BYTES: usize = size_of::<MaterialParams>();

/// The shader's buffers, with space for some number of quads.
#[derive(Debug)]
pub(crate) struct Inputs {
    pub capacity: usize,
    frame: Buffer,
    quads: Buffer,
    styles: Buffer,
    indices: Buffer,
    binding: wgpu::BindGroup,
    /// Made for the first frame that has a material.
    materials: Option<MaterialInputs>,
}

impl Inputs {
    pub fn new(gpu: &Gpu, capacity: usize) -> Self {
        let frame = buffer(gpu, size_of::<[[f32; 4]; 4]>(), BufferUsages::UNIFORM);
        let quads = buffer(gpu, capacity * size_of::<Quad>(), BufferUsages::STORAGE);
        let styles = buffer(gpu, capacity * size_of::<Style>(), BufferUsages::STORAGE);
        let corners: Vec<_> =
            (0..capacity as u32).map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| 4 * quad + corner)).collect();
        // `create_buffer_init` would panic on a device that is out of memory.
        let indices = buffer(gpu, size_of_val(&corners[..]), BufferUsages::INDEX);
        gpu.queue.write_buffer(&indices, 0, bytemuck::cast_slice(&corners));
        let resources = [&frame, &quads, &styles].map(Buffer::as_entire_binding);
        let binding = bind(&gpu.device, &gpu.pipelines.frame_layout, &resources);
        Self { capacity, frame, quads, styles, indices, binding, materials: None }
    }

    /// Aims the shader at the tile with this top left corner and size.
    pub fn write_frame(&self, gpu: &Gpu, scene: &Scene, [left, top]: [u32; 2], [width, height]: [u32; 2]) {
        let [x, y, w] = scene.projection;
        let shifted = |row: [f32; 4], by: u32| std::array::from_fn(|column| row[column] - by as f32 * w[column]);
        let frame = [shifted(x, left), shifted(y, top), w, [width as f32, height as f32, NEAR, VAST]];
        gpu.queue.write_buffer(&self.frame, 0, bytemuck::cast_slice(&frame));
    }

    pub fn write_quads(&mut self, gpu: &Gpu, scene: &Scene) {
        let mut styles: Vec<Style> = Vec::with_capacity(scene.list.quads().len());
        for batch in scene.list.batches() {
            let covering = if batch.blend == Blend::Alpha { 1.0 - batch.additive } else { 0.0 };
            let textured = if scene.sprites.get(batch.sprite).is_some() { TEXTURED } else { 0 };
            let shaded = if batch.material != 0 { SHADED } else { 0 };
            styles.resize(batch.quads.end, [batch.intensity.to_bits(), covering.to_bits(), textured | shaded]);
        }
        gpu.queue.write_buffer(&self.quads, 0, bytemuck::cast_slice(scene.list.quads()));
        gpu.queue.write_buffer(&self.styles, 0, bytemuck::cast_slice(&styles));

        if !scene.list.shading().is_empty() {
            let count = scene.materials.len();
            let reused = self.materials.take().filter(|inputs| inputs.capacity >= count);
            let inputs = reused.unwrap_or_else(|| MaterialInputs::new(gpu, count, self.capacity));
            gpu.queue.write_buffer(&inputs.table, 0, bytemuck::cast_slice(scene.materials));
            gpu.queue.write_buffer(&inputs.shading, 0, bytemuck::cast_slice(scene.list.shading()));
            self.materials = Some(inputs);
        }
    }

    /// Starts a new draw only where the texture or the material changes, since sorting by depth can leave a batch for
    /// every quad. Plain discs join whichever draw is under way.
    pub fn record(&self, gpu: &Gpu, scene: &Scene, pass: &mut wgpu::RenderPass) {
        pass.set_bind_group(0, &self.binding, &[]);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        let mut bound: Option<&Batch> = None;
        let mut first = 0;
        for batch in scene.list.batches() {
            let is_plain_disc = batch.material == 0 && scene.sprites.get(batch.sprite).is_none();
            if is_plain_disc || bound.is_some_and(|it| it.sprite == batch.sprite && it.material == batch.material) {
                continue;
            }
            if bound.is_some() {
                let end = 6 * batch.quads.start as u32;
                pass.draw_indexed(std::mem::replace(&mut first, end)..end, 0, 0..1);
            }
            self.switch(gpu, scene, pass, bound.replace(batch), batch);
        }
        if bound.is_none() {
            pass.set_pipeline(gpu.pipelines.discs(&gpu.device));
        }
        pass.draw_indexed(first..6 * scene.list.quads().len() as u32, 0, 0..1);
    }

    /// Readies a pass that last drew `before` to draw `batch`.
    fn switch(&self, gpu: &Gpu, scene: &Scene, pass: &mut wgpu::RenderPass, before: Option<&Batch>, batch: &Batch) {
        let is_plain = batch.material == 0;
        if before.is_none_or(|before| (before.material == 0) != is_plain) {
            let pipelines = &gpu.pipelines;
            pass.set_pipeline(if is_plain { pipelines.sprites(&gpu.device) } else { pipelines.materials(&gpu.device) });
        }
        let mut textures = lock(&gpu.textures);
        pass.set_bind_group(1, &textures.binding(gpu, scene.sprites.get(batch.sprite)), &[]);
        if let Some(inputs) = self.materials.as_ref().filter(|_| !is_plain) {
            let map = scene.materials[batch.material as usize].map;
            let map = scene.sprites.get(map as u32).filter(|_| map >= 0.0);
            pass.set_bind_group(2, &textures.binding(gpu, map), &[]);
            pass.set_bind_group(3, &inputs.binding, &[batch.material * MATERIAL_BYTES as u32]);
        }
    }
}

/// The material table, with space for some number of materials, and each quad's shading.
#[derive(Debug)]
struct MaterialInputs {
    capacity: usize,
    table: Buffer,
    shading: Buffer,
    binding: wgpu::BindGroup,
}

impl MaterialInputs {
    fn new(gpu: &Gpu, capacity: usize, quads: usize) -> Self {
        let table = buffer(gpu, capacity * MATERIAL_BYTES, BufferUsages::UNIFORM);
        let shading = buffer(gpu, quads * size_of::<Shading>(), BufferUsages::STORAGE);
        let wrapping = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: AddressMode::Repeat,
            address_mode_v: AddressMode::Repeat,
            mag_filter: FilterMode::Linear,
            min_filter: FilterMode::Linear,
            ..Default::default()
        });
        let one = wgpu::BufferBinding { buffer: &table, offset: 0, size: wgpu::BufferSize::new(MATERIAL_BYTES as u64) };
        let resources =
            [BindingResource::Buffer(one), shading.as_entire_binding(), BindingResource::Sampler(&wrapping)];
        let binding = bind(&gpu.device, &gpu.pipelines.material_layout, &resources);
        Self { capacity, table, shading, binding }
    }
}

pub(crate) fn buffer(gpu: &Gpu, bytes: usize, usage: BufferUsages) -> Buffer {
    let usage = usage | BufferUsages::COPY_DST;
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: bytes as u64,
        usage,
        mapped_at_creation: false,
    })
}
