//! Draws effects with a game's own device, in its own render pass.
//!
//! Each frame, call [`Renderer::prepare`], and then [`Renderer::draw`] in a pass once the scene's solids are in its depth
//! buffer. All the plays are sorted against each other, and their quads take one draw call. `examples/game.rs` is a whole
//! program.

mod assets;
mod pipelines;
mod table;

use assets::Assets;
use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4};
use particle_core::batcher::{Batcher, MeshRun, Part, Summary};
use particle_core::{DrawList, MeshPass, Simulator, mount};
use particle_render::Sprites;
use pipelines::Pipelines;
use std::sync::Arc;
use table::Table;
use wgpu::{BindGroup, BindingResource, Buffer, BufferUsages, Device, Queue, RenderPass, TextureFormat, TextureView};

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

/// Who is looking. The matrices are in columns.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Camera {
    /// From the world to a right-handed camera that looks along its −z.
    pub view: [[f32; 4]; 4],
    /// From there to wgpu's clip space, in perspective or in parallel.
    pub projection: [[f32; 4]; 4],
    /// The viewport's width and height in pixels.
    pub viewport: [u32; 2],
    /// The scene's depth, which soft particles fade against. Without it, edges are hard. It has one sample a pixel and
    /// the target's size. It may be the pass's own depth buffer only if that pass does not write depth.
    pub scene_depth: Option<TextureView>,
}

impl Camera {
    /// One with no scene depth.
    pub fn new(view: [[f32; 4]; 4], projection: [[f32; 4]; 4], viewport: [u32; 2]) -> Self {
        Self { view, projection, viewport, scene_depth: None }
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
}

impl<'a> Play<'a> {
    /// As it was authored.
    pub fn new(simulator: &'a Simulator, sprites: &'a Arc<Sprites>) -> Self {
        Self { simulator, sprites, tint: [1.0; 4], scenery: false }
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
    device: Device,
    queue: Queue,
    pipelines: Pipelines,
    assets: Assets,
    table: Table,
    uniforms: Buffer,
    /// Those of the frame, and of the scene's depth. They are made again when what they hold is replaced.
    frame_group: Option<BindGroup>,
    depth_group: Option<(Option<TextureView>, BindGroup)>,
    list: DrawList,
    batcher: Batcher,
    summary: Summary,
    has_materials: bool,
}

impl Renderer {
    /// Compiles all its pipelines. The device needs no feature, and only the default limits.
    pub fn new(device: &Device, queue: &Queue, target: Target) -> Self {
        let uniforms = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("particle frame"),
            size: size_of::<Uniforms>() as u64,
            usage: BufferUsages::UNIFORM | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Self {
            device: device.clone(),
            queue: queue.clone(),
            pipelines: Pipelines::new(device, target),
            assets: Assets::new(device),
            table: Table::new(device, 1),
            uniforms,
            frame_group: None,
            depth_group: None,
            list: DrawList::default(),
            batcher: Batcher::default(),
            summary: Summary::default(),
            has_materials: false,
        }
    }

    /// Uploads sprites and meshes before they are first drawn. Those that the game has dropped go when others next come.
    pub fn preload(&mut self, sprites: &[&Arc<Sprites>]) -> Result<(), AtlasError> {
        self.admit(sprites.iter().copied())
    }

    /// Builds and uploads a frame. It takes the last one's place at the queue's next submission.
    pub fn prepare(&mut self, camera: &Camera, plays: &[Play]) -> Result<(), AtlasError> {
        self.admit(plays.iter().map(|play| play.sprites))?;
        let is_perspective = camera.projection[2][3] != 0.0;
        self.build_table(camera, is_perspective, plays);
        if self.table.upload(&self.device, &self.queue, &mut self.batcher) {
            self.frame_group = None;
        }
        let uniforms = Uniforms {
            to_view: camera.view,
            projection: camera.projection,
            viewport: camera.viewport.map(|side| side as f32),
            depth_encoding: if camera.scene_depth.is_some() { 2.0 } else { 0.0 },
            is_parallel: (!is_perspective).into(),
        };
        self.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));
        self.bind(camera.scene_depth.as_ref());
        Ok(())
    }

    /// Draws the opaque meshes, and then all else.
    pub fn draw(&self, pass: &mut RenderPass) {
        self.draw_opaque(pass);
        self.draw_blended(pass);
    }

    /// Draws the opaque meshes, which write depth.
    pub fn draw_opaque(&self, pass: &mut RenderPass) {
        pass.set_bind_group(0, self.frame_group.as_ref(), &[]);
        self.draw_meshes(pass, MeshPass::Opaque);
    }

    /// Draws the quads and the translucent meshes, which only test depth.
    pub fn draw_blended(&self, pass: &mut RenderPass) {
        pass.set_bind_group(0, self.frame_group.as_ref(), &[]);
        pass.set_bind_group(1, self.depth_group.as_ref().map(|(_, group)| group), &[]);
        self.draw_meshes(pass, MeshPass::BeforeQuads);
        if self.summary.quads > 0 {
            pass.set_pipeline(self.pipelines.for_quads(self.has_materials));
            pass.draw(0..6 * self.summary.quads as u32, 0..1);
        }
        self.draw_meshes(pass, MeshPass::AfterQuads);
    }

    fn draw_meshes(&self, pass: &mut RenderPass, wanted: MeshPass) {
        for MeshRun { instances, mesh, faces, .. } in self.batcher.mesh_runs().iter().filter(|run| run.pass == wanted) {
            pass.set_pipeline(self.pipelines.for_meshes(*faces));
            self.assets.draw_mesh(pass, *mesh, instances.start as u32..instances.end as u32);
        }
    }

    fn admit<'a>(&mut self, sprites: impl Iterator<Item = &'a Arc<Sprites>> + Clone) -> Result<(), AtlasError> {
        if sprites.clone().all(|sprites| self.assets.index_of(sprites).is_some()) {
            return Ok(());
        }
        self.assets.repack(&self.device, &self.queue, sprites).map_err(AtlasError)?;
        // The last frame refers to the old layout.
        self.batcher.begin_flat(false);
        self.summary = Summary::default();
        self.frame_group = None;
        Ok(())
    }

    fn build_table(&mut self, camera: &Camera, is_perspective: bool, plays: &[Play]) {
        let to_view = Affine3A::from_mat4(Mat4::from_cols_array_2d(&camera.view));
        let focal_pixels = camera.projection[1][1].abs() * camera.viewport[1] as f32 / 2.0;
        let mut view = mount::view_from(&to_view, focal_pixels, is_perspective);
        view.meshes = true;
        self.has_materials = false;
        self.batcher.begin_sorted(to_view);
        for play in plays {
            let Some(index) = self.assets.index_of(play.sprites) else { continue };
            view.tint = play.tint;
            view.scenery = play.scenery;
            play.simulator.draw(&view, &mut self.list);
            self.has_materials |= self.list.batches().iter().any(|batch| batch.material != 0);
            let (places, meshes) = (&index.places[..], &index.meshes[..]);
            self.batcher.add(&Part { list: &self.list, matrix: Affine3A::IDENTITY, places, meshes, has_quads: true });
        }
        self.summary = self.batcher.finish();
    }

    fn bind(&mut self, scene_depth: Option<&TextureView>) {
        let Self { device, pipelines, assets, table, .. } = self;
        self.frame_group.get_or_insert_with(|| {
            let resources = [
                self.uniforms.as_entire_binding(),
                BindingResource::TextureView(&table.view),
                BindingResource::TextureView(&assets.atlas),
                BindingResource::Sampler(&assets.sampler),
            ];
            crate::pipelines::bind(device, &pipelines.frame_layout, &resources)
        });
        if self.depth_group.as_ref().is_none_or(|(bound, _)| bound.as_ref() != scene_depth) {
            // With no depth, any texture fills the slot.
            let resources = [BindingResource::TextureView(scene_depth.unwrap_or(&assets.blank))];
            let group = crate::pipelines::bind(device, &pipelines.depth_layout, &resources);
            self.depth_group = Some((scene_depth.cloned(), group));
        }
    }
}
