//! Sprites on the device.

use crate::Gpu;
use crate::pipelines::bind;
use wgpu::{BindGroup, BindingResource, FilterMode, TextureFormat, TextureUsages};

/// A taller sprite goes to the device in strips, because each write is copied and kept until it is submitted.
const UPLOAD_ROWS: u32 = 512;

/// Each level is its size and its bytes.
pub(crate) fn upload(gpu: &Gpu, levels: &[([u32; 2], &[u8])]) -> BindGroup {
    let size = levels.first().map_or([1; 2], |level| level.0);
    let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
    let texture = create(&gpu.device, size, TextureFormat::Rgba8Unorm, levels.len() as u32, usage);
    for (&(size, bytes), mip_level) in levels.iter().zip(0..) {
        let stride = size[0] * 4;
        for (strip, y) in bytes.chunks((stride * UPLOAD_ROWS) as usize).zip((0..).step_by(UPLOAD_ROWS as usize)) {
            let origin = wgpu::Origin3d { x: 0, y, z: 0 };
            let destination = wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() };
            gpu.queue.write_texture(
                destination,
                strip,
                rows_of(stride),
                extent([size[0], strip.len() as u32 / stride]),
            );
            if size[1] > UPLOAD_ROWS {
                // A failure here shows again when the frame is submitted.
                let submission_index = gpu.queue.submit([]);
                let _ = gpu.device.poll(wgpu::PollType::Wait { submission_index, timeout: None });
            }
        }
    }
    let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: FilterMode::Linear,
        min_filter: FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    });
    let view = texture.create_view(&Default::default());
    let resources = [BindingResource::TextureView(&view), BindingResource::Sampler(&sampler)];
    bind(&gpu.device, &gpu.pipelines.sprite_layout, &resources)
}

pub(crate) fn create(
    device: &wgpu::Device,
    size: [u32; 2],
    format: TextureFormat,
    mip_level_count: u32,
    usage: TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: extent(size),
        mip_level_count,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    })
}

pub(crate) fn extent([width, height]: [u32; 2]) -> wgpu::Extent3d {
    wgpu::Extent3d { width, height, depth_or_array_layers: 1 }
}

pub(crate) fn rows_of(bytes: u32) -> wgpu::TexelCopyBufferLayout {
    wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(bytes), rows_per_image: None }
}
