//! Draws an effect as a game would, into an sRGB target with a depth buffer, and saves one frame as `game.png`.
//!
//! `cargo run -p particle-gpu --example game -- system.json`. With `--compute` after that, the device also simulates it.

use glam::Vec3;
use glam::camera::rh::{proj, view};
use particle_core::{Effect, PlayOptions, Simulator};
use particle_gpu::compute::{GpuSimulator, Kernels};
use particle_gpu::game::{Camera, Play, Renderer, Target};
use particle_gpu::wgpu::{self, TextureFormat, TextureUsages};
use particle_render::{Image, Sprites};
use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;

const SIDE: u32 = 512;

fn main() -> Result<(), Box<dyn Error>> {
    // What the game has already.
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let color = attachment(&device, TextureFormat::Rgba8UnormSrgb);
    let depth = attachment(&device, TextureFormat::Depth32Float);

    // As it loads.
    let mut target = Target::new(color.texture().format());
    target.depth = Some(depth.texture().format());
    let mut renderer = Renderer::new(&device, &queue, target);
    let path = PathBuf::from(std::env::args_os().nth(1).ok_or("name a system.json")?);
    let effect = Effect::from_bytes(&std::fs::read(&path)?)?;
    let (sprites, problems) = Sprites::load(&effect, &path.with_file_name(""));
    problems.iter().for_each(|problem| eprintln!("{}", problem.reason));
    let sprites = Arc::new(sprites);
    let view = view::look_at_mat4(Vec3::new(40.0, 25.0, 50.0), Vec3::ZERO, Vec3::Y);
    let projection = proj::directx::perspective(0.8, 1.0, 0.1, 1000.0);
    let camera = Camera::new(view.to_cols_array_2d(), projection.to_cols_array_2d(), [SIDE; 2]);
    let pose = effect.pose_at([0.0; 3]);
    let mut options = PlayOptions::default();

    // A game makes the simulator once, and steps and prepares it in each frame.
    if std::env::args().any(|argument| argument == "--compute") {
        options.max_particles = particle_core::limits::BUDGET;
        let mut simulator = GpuSimulator::new(&Kernels::new(&device, &queue), &effect, options);
        simulator.update(|simulator| simulator.teleport(pose));
        simulator.step(400.0);
        simulator.fallback().into_iter().for_each(|cause| eprintln!("playing on the CPU: {cause}"));
        renderer.prepare(&camera, &[Play::computed(&simulator, &sprites)])?;
    } else {
        let mut simulator = Simulator::new(&effect, options);
        simulator.teleport(pose);
        simulator.step(400.0);
        renderer.prepare(&camera, &[Play::new(&simulator, &sprites)])?;
    }
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = begin_pass(&mut encoder, &color, &depth);
    renderer.draw(&mut pass);
    drop(pass);

    let rgba = read_back(&device, &queue, encoder, color.texture())?;
    Ok(std::fs::write("game.png", Image { width: SIDE, height: SIDE, rgba }.to_png())?)
}

fn attachment(device: &wgpu::Device, format: TextureFormat) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    texture.create_view(&Default::default())
}

fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    color: &wgpu::TextureView,
    depth: &wgpu::TextureView,
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store };
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Discard });
    let color = wgpu::RenderPassColorAttachment { view: color, depth_slice: None, resolve_target: None, ops };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(color)],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: depth,
            depth_ops,
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

/// It stands in for showing the frame in a window.
fn read_back(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    mut encoder: wgpu::CommandEncoder,
    texture: &wgpu::Texture,
) -> Result<Vec<u8>, Box<dyn Error>> {
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: (SIDE * SIDE * 4).into(),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(SIDE * 4), rows_per_image: None };
    let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
    encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
    encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., drop);
    queue.submit([encoder.finish()]);
    device.poll(wgpu::PollType::wait_indefinitely())?;
    Ok(buffer.get_mapped_range(..)?.to_vec())
}
