//! Draws one frame and reads it back.

use crate::buffers::buffer;
use crate::environment::Environment;
use crate::meshes::Meshes;
use crate::quads::Quads;
use crate::textures::{create, extent, rows_of};
use crate::{Error, Gpu};
use particle_core::MeshPass;
use particle_render::backend::{NEAR, Region, Scene, VAST};
use std::ops::Range;
use wgpu::{Buffer, BufferUsages, TextureUsages};

/// The resources that a frame has to itself while it is in flight.
#[derive(Debug)]
pub(crate) struct Target {
    pub size: [u32; 2],
    texture: wgpu::Texture,
    view: wgpu::TextureView,
    read_back: Buffer,
    /// The shader's `Frame`.
    frame: Buffer,
    quads: Quads,
    meshes: Meshes,
    /// Only while the frames need one.
    environment: Option<Environment>,
}

impl Target {
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let texture = create(&gpu.device, size, gpu.precision.format(), 1, usage);
        let read_back = buffer(gpu, (row_bytes(gpu, size[0]) * size[1]) as usize, BufferUsages::MAP_READ);
        Self {
            size,
            view: texture.create_view(&Default::default()),
            texture,
            read_back,
            frame: buffer(gpu, size_of::<[[f32; 4]; 4]>(), BufferUsages::UNIFORM),
            quads: Quads::default(),
            meshes: Meshes::default(),
            environment: None,
        }
    }

    /// The tiles lie on a fixed grid, so that a pixel's value does not depend on the region that is wanted.
    pub fn draw(&mut self, gpu: &Gpu, scene: &Scene, pixels: &mut [[u8; 4]]) -> Result<(), Error> {
        self.quads.write(gpu, scene);
        self.meshes.write(gpu, scene);
        if Environment::is_needed(scene) {
            self.environment.get_or_insert_with(|| Environment::new(gpu, self.size)).write(gpu, scene);
        } else {
            self.environment = None;
        }

        let region = scene.region;
        for (tile_top, rows) in tiles(region.top, region.height, self.size[1]) {
            for (tile_left, columns) in tiles(region.left, region.width, self.size[0]) {
                self.write_frame(gpu, scene, [tile_left, tile_top]);
                let part = Region {
                    left: columns.start - tile_left,
                    top: rows.start - tile_top,
                    width: columns.len() as u32,
                    height: rows.len() as u32,
                };
                let first = (rows.start - region.top) * region.width + columns.start - region.left;
                self.draw_tile(gpu, scene, part, &mut pixels[first as usize..])?;
            }
        }
        Ok(())
    }

    /// Aims the shader at the tile with this top left corner.
    fn write_frame(&self, gpu: &Gpu, scene: &Scene, [left, top]: [u32; 2]) {
        let [x, y, w] = scene.projection;
        let [width, height] = self.size;
        let shifted = |row: [f32; 4], by: u32| std::array::from_fn(|column| row[column] - by as f32 * w[column]);
        let frame = [shifted(x, left), shifted(y, top), w, [width as f32, height as f32, NEAR, VAST]];
        gpu.queue.write_buffer(&self.frame, 0, bytemuck::cast_slice(&frame));
    }

    /// What is blended reads the opaque meshes' depth as a texture, so it has a pass of its own.
    fn record(&self, gpu: &Gpu, scene: &Scene, encoder: &mut wgpu::CommandEncoder) {
        let [r, g, b, a] = scene.background.map(|channel| f64::from(channel) / 255.0);
        let clear = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a });
        let Some(environment) = &self.environment else {
            return self.quads.record(gpu, scene, &mut self.begin(encoder, clear, None), &self.frame, None);
        };
        let mut pass = self.begin(encoder, clear, Some(environment.depth_attachment()));
        self.meshes.record(gpu, scene, &mut pass, &self.frame, environment, MeshPass::Opaque);
        drop(pass);

        let mut pass = self.begin(encoder, wgpu::LoadOp::Load, None);
        self.meshes.record(gpu, scene, &mut pass, &self.frame, environment, MeshPass::BeforeQuads);
        self.quads.record(gpu, scene, &mut pass, &self.frame, Some(environment));
        self.meshes.record(gpu, scene, &mut pass, &self.frame, environment, MeshPass::AfterQuads);
    }

    fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        load: wgpu::LoadOp<wgpu::Color>,
        depth_stencil_attachment: Option<wgpu::RenderPassDepthStencilAttachment>,
    ) -> wgpu::RenderPass<'a> {
        let ops = wgpu::Operations { load, ..Default::default() };
        let color = wgpu::RenderPassColorAttachment { view: &self.view, depth_slice: None, resolve_target: None, ops };
        let color_attachments = &[Some(color)];
        let pass = wgpu::RenderPassDescriptor { color_attachments, depth_stencil_attachment, ..Default::default() };
        encoder.begin_render_pass(&pass)
    }

    /// Copies `part` of the tile to the start of `pixels`, whose rows are as long as those of the scene's region.
    fn draw_tile(&self, gpu: &Gpu, scene: &Scene, part: Region, pixels: &mut [[u8; 4]]) -> Result<(), Error> {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        self.record(gpu, scene, &mut encoder);

        let Region { left, top, width, height } = part;
        let stride = row_bytes(gpu, width);
        encoder.copy_texture_to_buffer(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: left, y: top, z: 0 },
                ..self.texture.as_image_copy()
            },
            wgpu::TexelCopyBufferInfo { buffer: &self.read_back, layout: rows_of(stride) },
            extent([width, height]),
        );
        let (mapped, wait) = std::sync::mpsc::channel();
        let bytes = ..u64::from(stride * height);
        encoder
            .map_buffer_on_submit(&self.read_back, wgpu::MapMode::Read, bytes, move |result| _ = mapped.send(result));
        let submission_index = gpu.queue.submit([encoder.finish()]);
        gpu.check()?;
        gpu.device.poll(wgpu::PollType::Wait { submission_index, timeout: None }).map_err(Error::driver)?;
        wait.recv().map_err(Error::driver)?.map_err(Error::driver)?;

        let rows = self.read_back.get_mapped_range(bytes).map_err(Error::driver)?;
        for (row, bytes) in pixels.chunks_mut(scene.region.width as usize).zip(rows.chunks(stride as usize)) {
            gpu.precision.to_bytes(bytes, row[..width as usize].as_flattened_mut());
        }
        drop(rows);
        self.read_back.unmap();
        gpu.check()
    }
}

/// The tiles that `length` pixels from `first` fall in, along one axis: where each starts, and its part of the pixels.
fn tiles(first: u32, length: u32, side: u32) -> impl Iterator<Item = (u32, Range<u32>)> {
    let end = first + length;
    (first / side * side..end).step_by(side as usize).map(move |start| (start, start.max(first)..end.min(start + side)))
}

fn row_bytes(gpu: &Gpu, width: u32) -> u32 {
    (width * gpu.precision.pixel_bytes()).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}
