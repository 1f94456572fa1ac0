//! Effects in a game's own wgpu device and passes.

use crate::golden;
use crate::pixels::Pixels;
use crate::support::*;
use glam::camera::rh::{proj::directx, view};
use glam::{Mat4, Vec3};
use particle_core::model::Color;
use particle_core::{PlayOptions, Simulator};
use particle_gpu::game::{Camera, Play, Renderer, Target};
use particle_gpu::wgpu::{self, LoadOp, StoreOp, TextureFormat, TextureUsages, TextureView};
use particle_render::{Image, Sprites};
use serde_json::{Value, json};
use std::path::Path;
use std::sync::Arc;

const SIDE: u32 = 128;

pub struct Game {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    target: Target,
    renderer: Renderer,
    /// What the depth buffer starts as. It stands for a wall.
    pub wall: f32,
    /// That of the last frame.
    pub depth: Option<TextureView>,
}

impl Game {
    /// Its device panics at any validation error.
    pub fn new(color: TextureFormat, change: impl FnOnce(&mut Target)) -> Self {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
        let mut target = Target::new(color);
        target.depth = Some(TextureFormat::Depth32Float);
        change(&mut target);
        let wall = if target.is_depth_reversed { 0.0 } else { 1.0 };
        Self { renderer: Renderer::new(&device, &queue, target), device, queue, target, wall, depth: None }
    }

    fn attachment(&self, format: TextureFormat, sample_count: u32, usage: TextureUsages) -> TextureView {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        texture.create_view(&Default::default())
    }

    /// With one sample, a second pass reads the first one's depth.
    pub fn draw(&mut self, mut camera: Camera, plays: &[Play], Color(background): Color) -> Image {
        let Target { color, depth, samples, .. } = self.target;
        let picture = self.attachment(color, 1, TextureUsages::COPY_SRC);
        let multisampled = (samples > 1).then(|| self.attachment(color, samples, TextureUsages::empty()));
        let depth = depth.map(|format| self.attachment(format, samples, TextureUsages::TEXTURE_BINDING));
        camera.scene_depth = depth.clone().filter(|_| samples == 1);
        self.renderer.prepare(&camera, plays).unwrap();

        let mut encoder = self.device.create_command_encoder(&Default::default());
        let [r, g, b] = background.map(|channel| f64::from(channel) / 255.0);
        for is_first in [true, false] {
            let load = if is_first { LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }) } else { LoadOp::Load };
            let color = wgpu::RenderPassColorAttachment {
                view: multisampled.as_ref().unwrap_or(&picture),
                depth_slice: None,
                resolve_target: multisampled.as_ref().map(|_| &picture),
                ops: wgpu::Operations { load, store: StoreOp::Store },
            };
            let depth_ops =
                is_first.then_some(wgpu::Operations { load: LoadOp::Clear(self.wall), store: StoreOp::Store });
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(color)],
                depth_stencil_attachment: depth.as_ref().map(|view| wgpu::RenderPassDepthStencilAttachment {
                    view,
                    depth_ops,
                    stencil_ops: None,
                }),
                ..Default::default()
            });
            if is_first { self.renderer.draw_opaque(&mut pass) } else { self.renderer.draw_blended(&mut pass) }
        }
        self.depth = depth;
        self.read_back(encoder, picture.texture())
    }

    fn read_back(&self, mut encoder: wgpu::CommandEncoder, texture: &wgpu::Texture) -> Image {
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (SIDE * SIDE * 4).into(),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(SIDE * 4), rows_per_image: None };
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., drop);
        self.queue.submit([encoder.finish()]);
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        Image { width: SIDE, height: SIDE, rgba: buffer.get_mapped_range(..).unwrap().to_vec() }
    }
}

fn camera(view: Mat4, projection: Mat4) -> Camera {
    Camera::new(view.to_cols_array_2d(), projection.to_cols_array_2d(), [SIDE; 2])
}

/// Its depth is a half at z = 0.
pub fn front_camera() -> Camera {
    camera(Mat4::IDENTITY, directx::orthographic(0.0, 100.0, 0.0, 100.0, -200.0, 200.0))
}

/// The preview's, for a cube of 100.
pub fn iso_camera(is_depth_reversed: bool) -> Camera {
    let fov = 45_f32.to_radians();
    let back = Vec3::new(1.0, 0.85, 1.0).normalize();
    let turn = view::look_to_mat4(Vec3::ZERO, -back, Vec3::Y);
    let corners = (0..8).map(|bits| Vec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -50.0 } else { 50.0 })));
    let seen = corners.map(|corner| turn.transform_point3(corner));
    let distance = seen.map(|it| it.x.abs().max(it.y.abs()) / (fov / 2.0).tan() + it.z).fold(0.0, f32::max);
    let projection = match is_depth_reversed {
        true => directx::perspective_infinite_reverse(fov, 1.0, 1.0),
        false => directx::perspective(fov, 1.0, 1.0, 2000.0),
    };
    camera(view::look_to_mat4(back * distance + 50.0, -back, Vec3::Y), projection)
}

fn start(system: &Value, folder: &Path) -> (Simulator, Arc<Sprites>) {
    let effect = effect(system);
    (Simulator::starting_at(&effect, PlayOptions::preview(0), 600.0), Arc::new(Sprites::load(&effect, folder).0))
}

fn square(position: [i32; 3], color: &str) -> (Simulator, Arc<Sprites>) {
    start(&solid([dot(position, 10.0, color, json!({"sprite": "square", "blend": "alpha"}))]), Path::new(""))
}

fn plays(started: &[(Simulator, Arc<Sprites>)]) -> Vec<Play<'_>> {
    started.iter().map(|(simulator, sprites)| Play::new(simulator, sprites)).collect()
}

#[test]
#[ignore = "needs Vulkan"]
fn it_meets_the_goldens_with_either_kind_of_depth() {
    for is_reversed in [false, true] {
        let mut game = Game::new(TextureFormat::Rgba8Unorm, |target| target.is_depth_reversed = is_reversed);
        golden::check_each(&golden::shared_systems(), |name| {
            let system = golden::system(&golden::folder(), name);
            let (simulator, sprites) = start(&system, golden::folder().join(name).parent().unwrap());
            let mut camera = iso_camera(is_reversed);
            if system["dimensions"] == 2 || name.contains("_front") {
                camera = front_camera();
                camera.projection[2][2] *= if is_reversed { -1.0 } else { 1.0 };
            }
            let mut play = Play::new(&simulator, &sprites);
            play.scenery = name.contains("_scene");
            let background = if name.ends_with("_daylight") { DAYLIGHT } else { DUSK };
            golden::check_host("game", name, &game.draw(camera, &[play], background));
        });
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn an_opaque_particle_keeps_its_colour_in_each_kind_of_target() {
    let changes: [(_, fn(&mut Target)); 4] = [
        (TextureFormat::Rgba8UnormSrgb, |_| {}),
        (TextureFormat::Rgba8UnormSrgb, |target| target.samples = 4),
        (TextureFormat::Rgba8Unorm, |target| target.depth = None),
        (TextureFormat::Rgba8Unorm, |target| target.depth = Some(TextureFormat::Depth24Plus)),
    ];
    for (format, change) in changes {
        let image = Game::new(format, change).draw(front_camera(), &plays(&[square([50; 3], "#c06020")]), BLACK);
        assert!(
            image.pixel(64, 64).iter().zip([0xc0, 0x60, 0x20, 0xff]).all(|(seen, wanted)| seen.abs_diff(wanted) <= 1)
        );
        assert_eq!(image.pixel(5, 5), [0, 0, 0, 255]);
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn the_games_depth_hides_it_and_plays_sort_against_each_other() {
    let mut game = Game::new(TextureFormat::Rgba8Unorm, |_| {});
    game.wall = 0.5 - 30.0 / 400.0;
    let started = [square([50, 50, 90], "#ff0000"), square([60, 50, 60], "#00ff00"), square([15, 15, 10], "#0000ff")];
    let image = game.draw(front_camera(), &plays(&started), BLACK);
    let seen = [image.pixel(70, 64), image.pixel(96, 64), image.pixel(19, 109)];
    assert_eq!(seen, [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 0, 255]]);
}

#[test]
#[ignore = "needs Vulkan"]
fn it_draws_nothing_with_no_plays_and_grows_to_fit_many() {
    let mut game = Game::new(TextureFormat::Rgba8Unorm, |_| {});
    let started = [start(&solid([spray(9000, 1.0, "#ffffff", json!({}))]), Path::new("")), square([50; 3], "#ff0000")];
    game.renderer.preload(&[&started[1].1]).unwrap();
    assert!(game.draw(front_camera(), &[], BLACK).pixels().iter().all(|&pixel| pixel == [0, 0, 0, 255]));
    assert_eq!(game.draw(front_camera(), &plays(&started[..1]), BLACK).pixel(64, 40), [255; 4]);
    assert_eq!(game.draw(front_camera(), &plays(&started[1..]), BLACK).pixel(64, 64), [255, 0, 0, 255]);
}
