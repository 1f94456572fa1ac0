//! Draws effects with a game's own device, in its own render pass.
//!
//! Each frame, call [`Renderer::prepare`], and then [`Renderer::draw`] in a pass once the scene's solids are in its depth
//! buffer. All the plays on the CPU are sorted against each other, and their quads take one draw call.
//! `examples/game.rs` is a whole program.

mod assets;
mod computed;
mod layer;
mod pipelines;
mod table;

pub use crate::camera::Camera;

use crate::buffers::new_buffer;
use crate::compute::GpuSimulator;
use assets::Assets;
use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4};
use layer::{Layer, Shared};
use particle_core::{Simulator, mount};
use particle_render::Sprites;
use pipelines::Pipelines;
use std::sync::Arc;
use wgpu::{BindGroup, BindingResource, BufferUsages, Device, Queue, RenderPass, TextureFormat, TextureView};

/// The attachments of the passes that a [`Renderer`] draws in.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Target {
    /// It must be one that blends.
    pub color: TextureFormat,
    /// By default there is none, and nothing hides anything else.
    pub depth: Option<TextureFormat>,
    /// Whether what is nearer has the greater depth.
    pub is_depth_reversed: bool,
    /// By default 1.
    pub samples: u32,
    /// Whether shaders write linear light to it, as they do by default to an sRGB or a float format. Otherwise they
    /// write sRGB, and the picture is the preview's.
    pub is_linear: bool,
}

impl Target {
    /// One attachment of this format.
    pub fn new(color: TextureFormat) -> Self {
        use TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
        let is_linear = color.has_srgb_suffix() || matches!(color, Rg11b10Ufloat | Rgba16Float | Rgba32Float);
        Self { color, depth: None, is_depth_reversed: false, samples: 1, is_linear }
    }
}

/// An effect to draw, where its simulator's pose puts it.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Play<'a> {
    /// What is drawn.
    pub simulator: &'a Simulator,
    /// Those loaded for its effect.
    pub sprites: &'a Arc<Sprites>,
    /// As [`View::tint`](particle_core::View::tint).
    pub tint: [f32; 4],
    /// As [`View::scenery`](particle_core::View::scenery).
    pub scenery: bool,
    computed: Option<&'a GpuSimulator>,
}

impl<'a> Play<'a> {
    /// As it was authored.
    pub fn new(simulator: &'a Simulator, sprites: &'a Arc<Sprites>) -> Self {
        Self { simulator, sprites, tint: [1.0; 4], scenery: false, computed: None }
    }

    /// One that is simulated on the renderer's device. It is sorted within itself, and drawn in the order given, before
    /// the plays that are on the CPU.
    pub fn computed(simulator: &'a GpuSimulator, sprites: &'a Arc<Sprites>) -> Self {
        let computed = simulator.fallback().is_none().then_some(simulator);
        Self { computed, ..Self::new(simulator.simulator(), sprites) }
    }
}

/// The sprites that are in use do not fit one of the device's textures.
#[derive(Clone, Debug, thiserror::Error)]
#[error(transparent)]
pub struct AtlasError(particle_render::packed::TooLarge);

/// `Frame` in game.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Uniforms {
    to_view: [[f32; 4]; 4],
    projection: [[f32; 4]; 4],
    viewport: [f32; 2],
    depth_encoding: f32,
    is_parallel: f32,
}

/// Draws what one camera sees. Each view of a split screen needs its own.
pub struct Renderer {
    shared: Shared,
    /// One for each computed play.
    computed: Vec<Layer>,
    /// That of all the others.
    batched: Layer,
    /// The scene's depth, and its group.
    depth_group: Option<(Option<TextureView>, BindGroup)>,
}

impl Renderer {
    /// Compiles its pipelines, but for those of [computed](Play::computed) plays, which wait for their first draw. The
    /// device needs no feature, and only the default limits.
    pub fn new(device: &Device, queue: &Queue, target: Target) -> Self {
        let uniforms = new_buffer(device, size_of::<Uniforms>() as u64, BufferUsages::UNIFORM);
        let pipelines = Pipelines::new(device, target);
        let assets = Assets::new(device);
        let shared = Shared { device: device.clone(), queue: queue.clone(), pipelines, assets, uniforms };
        Self { shared, computed: Vec::new(), batched: Layer::new(device), depth_group: None }
    }

    /// Uploads sprites and meshes before they are first drawn. Those that the game has dropped go when others next come.
    pub fn preload(&mut self, sprites: &[&Arc<Sprites>]) -> Result<(), AtlasError> {
        self.admit(sprites.iter().copied())
    }

    /// Builds and uploads a frame. It takes the last one's place at the queue's next submission.
    pub fn prepare(&mut self, camera: &Camera, plays: &[Play]) -> Result<(), AtlasError> {
        self.admit(plays.iter().map(|play| play.sprites))?;
        let is_perspective = camera.projection[2][3] != 0.0;
        self.build_tables(camera, is_perspective, plays);
        let uniforms = Uniforms {
            to_view: camera.view,
            projection: camera.projection,
            viewport: camera.viewport.map(|side| side as f32),
            depth_encoding: if camera.scene_depth.is_some() { 2.0 } else { 0.0 },
            is_parallel: (!is_perspective).into(),
        };
        self.shared.queue.write_buffer(&self.shared.uniforms, 0, bytemuck::bytes_of(&uniforms));
        self.bind_depth(camera.scene_depth.as_ref());
        Ok(())
    }

    /// Draws the opaque meshes, and then all else.
    pub fn draw(&self, pass: &mut RenderPass) {
        self.draw_opaque(pass);
        self.draw_blended(pass);
    }

    /// Draws the opaque meshes, which write depth.
    pub fn draw_opaque(&self, pass: &mut RenderPass) {
        self.layers().for_each(|layer| layer.draw_opaque(&self.shared, pass));
    }

    /// Draws the quads and the translucent meshes, which only test depth.
    pub fn draw_blended(&self, pass: &mut RenderPass) {
        pass.set_bind_group(1, self.depth_group.as_ref().map(|(_, group)| group), &[]);
        self.layers().for_each(|layer| layer.draw_blended(&self.shared, pass));
    }

    fn layers(&self) -> impl Iterator<Item = &Layer> {
        self.computed.iter().chain([&self.batched])
    }

    fn admit<'a>(&mut self, sprites: impl Iterator<Item = &'a Arc<Sprites>> + Clone) -> Result<(), AtlasError> {
        let Shared { device, queue, assets, .. } = &mut self.shared;
        if sprites.clone().all(|sprites| assets.index_of(sprites).is_some()) {
            return Ok(());
        }
        assets.repack(device, queue, sprites).map_err(AtlasError)?;
        // The last frame refers to the old layout.
        self.computed.clear();
        self.batched = Layer::new(device);
        Ok(())
    }

    fn build_tables(&mut self, camera: &Camera, is_perspective: bool, plays: &[Play]) {
        let to_view = Affine3A::from_mat4(Mat4::from_cols_array_2d(&camera.view));
        let focal_pixels = camera.projection[1][1].abs() * camera.viewport[1] as f32 / 2.0;
        let mut view = mount::view_from(&to_view, focal_pixels, is_perspective);
        view.meshes = true;
        let computed = plays.iter().filter(|play| play.computed.is_some());
        self.computed.resize_with(computed.clone().count(), || Layer::new(&self.shared.device));
        for (layer, play) in self.computed.iter_mut().zip(computed) {
            layer.prepare(&self.shared, to_view, &mut view, std::iter::once(play));
        }
        self.batched.prepare(&self.shared, to_view, &mut view, plays.iter().filter(|play| play.computed.is_none()));
    }

    fn bind_depth(&mut self, scene_depth: Option<&TextureView>) {
        let Shared { device, pipelines, assets, .. } = &self.shared;
        if self.depth_group.as_ref().is_none_or(|(bound, _)| bound.as_ref() != scene_depth) {
            // With no depth, any texture fills the slot.
            let resources = [BindingResource::TextureView(scene_depth.unwrap_or(&assets.blank))];
            let group = crate::pipelines::bind(device, &pipelines.depth_layout, &resources);
            self.depth_group = Some((scene_depth.cloned(), group));
        }
    }
}
