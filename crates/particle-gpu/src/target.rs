//! Draws one frame and reads it back.

use crate::inputs::{Inputs, buffer};
use crate::textures::{create, extent, rows_of};
use crate::{Error, Gpu};
use particle_render::backend::{Region, Scene};
use std::ops::Range;
use wgpu::{Buffer, BufferUsages, TextureUsages};

/// The resources that a frame has to itself while it is in flight.
#[derive(Debug)]
pub(crate) struct Target {
    pub size: [u32; 2],
    texture: wgpu::Texture,
    view: wgpu::TextureView,
    read_back: Buffer,
    inputs: Option<Inputs>,
}

impl Target {
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let texture = create(gpu, size, gpu.precision.format(), 1, usage);
        let read_back = buffer(gpu, (row_bytes(gpu, size[0]) * size[1]) as usize, BufferUsages::MAP_READ);
        Self { size, view: texture.create_view(&Default::default()), texture, read_back, inputs: None }
    }

    /// The tiles lie on a fixed grid, so that a pixel's value does not depend on the region that is wanted.
    pub fn draw(&mut self, gpu: &Gpu, scene: &Scene, pixels: &mut [[u8; 4]]) -> Result<(), Error> {
        let count = scene.list.quads().len();
        let reused = self.inputs.take().filter(|inputs| inputs.capacity >= count);
        let mut inputs = reused.unwrap_or_else(|| Inputs::new(gpu, count.max(1024).next_power_of_two()));
        inputs.write_quads(gpu, scene);

        let region = scene.region;
        for (tile_top, rows) in tiles(region.top, region.height, self.size[1]) {
            for (tile_left, columns) in tiles(region.left, region.width, self.size[0]) {
                inputs.write_frame(gpu, scene, [tile_left, tile_top], self.size);
                let part = Region {
                    left: columns.start - tile_left,
                    top: rows.start - tile_top,
                    width: columns.len() as u32,
                    height: rows.len() as u32,
                };
                let first = (rows.start - region.top) * region.width + columns.start - region.left;
                self.draw_tile(gpu, scene, &inputs, part, &mut pixels[first as usize..])?;
            }
        }
        self.inputs = Some(inputs);
        Ok(())
    }

    /// Copies `part` of the tile to the start of `pixels`, whose rows are as long as those of the scene's region.
    fn draw_tile(
        &self,
        gpu: &Gpu,
        scene: &Scene,
        inputs: &Inputs,
        part: Region,
        pixels: &mut [[u8; 4]],
    ) -> Result<(), Error> {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let [r, g, b, a] = scene.background.map(|channel| f64::from(channel) / 255.0);
        let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }), ..Default::default() };
        let color = wgpu::RenderPassColorAttachment { view: &self.view, depth_slice: None, resolve_target: None, ops };
        let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(color)], ..Default::default() };
        inputs.record(gpu, scene, &mut encoder.begin_render_pass(&pass));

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
