//! Estimates what a job will cost before it starts. It counts pixels and reads no clock, so its answer is the same on
//! every run.

use crate::bake::Layout;
use crate::camera::Camera;
use crate::encode::{ApngTiming, GifTiming};
use crate::preview::RenderPass;
use crate::{Backend, BakeOptions, Error, Preview};
use particle_core::{DrawList, MaterialParams, MeshBatch, MeshPass};
use particle_raster::{Material, MeshAssets, Projected, Region, mesh_region};

/// The most frames of a run that are measured. Each stands for those around it.
const SAMPLES: usize = 240;
/// Jitters each sample within its group of frames, so that samples do not alias with a burst that repeats.
const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;

/// Seconds of one 2.6 GHz core: for the software rasterizer to set up a quad, to fill a pixel of a disc and of a
/// sprite, and to clear and encode a pixel of a frame.
const QUAD_SECONDS: f64 = 100e-9;
const DISC_SECONDS: f64 = 0.9e-9;
const SPRITE_SECONDS: f64 = 5.5e-9;
const FRAME_SECONDS: f64 = 5e-9;
/// The further seconds to decode a pixel of a quad to linear light, and to finish a frame's pixel from floats.
const DECODE_SECONDS: f64 = 2.5e-9;
const FINISH_SECONDS: f64 = 35e-9;
/// The seconds to project a triangle, to set up one that covers a pixel, to test a mesh's pixel against the depth, and
/// to add one light to a pixel.
const TRIANGLE_SECONDS: f64 = 10e-9;
const COVERING_SECONDS: f64 = 100e-9;
const DEPTH_SECONDS: f64 = 2e-9;
const LIGHT_SECONDS: f64 = 1e-9;
/// About the fraction of the rectangle around its box that a mesh covers.
const MESH_COVER: f64 = 0.5;
/// About the most times that a batch of opaque meshes shades a pixel, since what is hidden is skipped.
const OPAQUE_LAYERS: f64 = 2.0;

/// Something that a [`Preview`] can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Job {
    /// [`Preview::still`], of this frame.
    Still(u32),
    /// [`Preview::write_gif`].
    Gif,
    /// [`Preview::write_apng`].
    Apng,
    /// [`Preview::each_png`].
    Sequence,
    /// [`Preview::sheet`].
    Sheet,
    /// [`Preview::write_flipbook`] or [`Preview::bake`].
    Flipbook(BakeOptions),
}

/// About what a [`Job`] takes. Its seconds are those of one ordinary core, and leave out the simulation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Effort {
    /// The frames that are drawn.
    pub frames: u32,
    /// The pixels of those frames.
    pub frame_pixels: f64,
    /// The pixels that quads and meshes fill, each counted once for every one that covers it.
    pub filled_pixels: f64,
    /// The triangles of the meshes in all those frames.
    pub triangles: f64,
    /// The time to draw the quads and meshes.
    pub fill_seconds: f64,
    /// The time to clear and encode the frames.
    pub frame_seconds: f64,
}

impl Effort {
    /// Of runs of frames, each with its preview, its pass and its times.
    pub(crate) fn of<'a>(
        backend: &dyn Backend,
        runs: impl Iterator<Item = (&'a Preview, RenderPass, &'a [f64])>,
    ) -> Self {
        let mut effort = Self::default();
        runs.for_each(|(preview, pass, times)| preview.add_run(backend, &mut effort, &pass, times));
        effort.fill_seconds *= backend.fill_cost();
        effort
    }
}

impl Preview {
    /// Estimates a job, in a small part of the time that it would take. It fails where the job would refuse to start.
    pub fn effort(&self, backend: &dyn Backend, job: Job) -> Result<Effort, Error> {
        let frames = self.playback.frames;
        let whole = || self.pass([self.playback.options.size; 2]);
        let changes = || whole().map(|pass| RenderPass { changes_only: true, ..pass });
        let runs = match job {
            Job::Still(frame) => vec![(whole()?, vec![frames.time_ms(frame.min(frames.count() - 1))])],
            Job::Gif => vec![(changes()?, GifTiming::new(frames).times().collect())],
            Job::Apng => vec![(changes()?, ApngTiming::new(frames).times().collect())],
            Job::Sequence => vec![(whole()?, frames.times().collect())],
            Job::Sheet => self.sheet_runs(),
            Job::Flipbook(options) => {
                Layout::new(options)?;
                let pass = self.flipbook_pass(options.frame_size)?;
                let times = self.flipbook_times(options.frames).collect();
                self.palette_times(options.frames).into_iter().chain([times]).map(|times| (pass, times)).collect()
            }
        };
        Ok(Effort::of(backend, runs.iter().map(|(pass, times)| (self, *pass, &times[..]))))
    }

    fn add_run(&self, backend: &dyn Backend, effort: &mut Effort, pass: &RenderPass, times: &[f64]) {
        let mut simulator = None;
        let mut list = DrawList::default();
        for (index, group) in times.chunks(times.len().div_ceil(SAMPLES)).enumerate() {
            let time_ms = group[((index as f64 * GOLDEN_RATIO).fract() * group.len() as f64) as usize];
            let simulator = simulator.get_or_insert_with(|| self.playback.sample_at(time_ms));
            simulator.seek(time_ms);
            let (camera, view) = self.playback.look(backend, pass.camera, time_ms);
            let count = group.len() as f64;
            let mut touched = None;
            self.playback.draw_sample(simulator, &view, &mut list, |list, weight| {
                let region = self.add_list(effort, &camera, list, count * f64::from(weight));
                touched = touched.into_iter().chain(region).reduce(Region::union);
            });
            let whole = Region::whole(camera.size);
            let encoded = if self.is_partial(pass) { touched } else { Some(whole) };
            let frame_seconds = FRAME_SECONDS + if self.finish.needs_floats() { FINISH_SECONDS } else { 0.0 };
            effort.frames += group.len() as u32;
            effort.frame_pixels += count * whole.pixels();
            effort.frame_seconds += count * encoded.map_or(0.0, |region| region.pixels()) * frame_seconds;
        }
    }

    /// Adds a list `weight` times, and returns the pixels that it may touch.
    fn add_list(&self, effort: &mut Effort, camera: &Camera, list: &DrawList, weight: f64) -> Option<Region> {
        let projection = camera.projection();
        let decode_seconds = if self.finish.linear { DECODE_SECONDS } else { 0.0 };
        let mut touched = None;
        for batch in list.batches() {
            let pixel_seconds = match self.material(batch, list) {
                Some(material) => shading_seconds(&material, &list.materials()[batch.material as usize], list),
                None if self.sprites.get(batch.sprite).is_some() => SPRITE_SECONDS,
                None => DISC_SECONDS,
            };
            for quad in &list.quads()[batch.quads.clone()] {
                let corners = Projected::new(quad, &projection);
                let Some(region) = corners.region(camera.size) else { continue };
                let filled = corners.area().min(region.pixels());
                effort.filled_pixels += weight * filled;
                effort.fill_seconds += weight * (QUAD_SECONDS + filled * (pixel_seconds + decode_seconds));
                touched = Some(touched.map_or(region, |touched: Region| touched.union(region)));
            }
        }
        for batch in list.mesh_batches() {
            touched =
                touched.into_iter().chain(self.add_meshes(effort, camera, list, batch, weight)).reduce(Region::union);
        }
        touched
    }

    /// Adds a batch `weight` times, and returns the pixels that it may touch.
    fn add_meshes(
        &self,
        effort: &mut Effort,
        camera: &Camera,
        list: &DrawList,
        batch: &MeshBatch,
        weight: f64,
    ) -> Option<Region> {
        let projection = camera.projection();
        let mesh = self.sprites.mesh(batch.mesh).mesh();
        let instances = list.instances()[batch.instances.clone()].iter();
        let regions: Vec<_> = instances.filter_map(|it| mesh_region(it, mesh, &projection, camera.size)).collect();
        let filled = MESH_COVER * regions.iter().map(Region::pixels).sum::<f64>();
        let triangles = (regions.len() * mesh.triangles().len()) as f64;

        let own_texture = || mesh.parts().iter().find_map(|part| self.sprites.part_texture(batch.mesh, part));
        let sprite = batch.sprite.map_or_else(own_texture, |sprite| self.sprites.sprite(sprite));
        let material = Material::of_mesh(batch, sprite, |map| self.sprites.sprite(map));
        let is_solid = batch.pass == MeshPass::Opaque && batch.material.map < 0.0;
        let shaded = if is_solid { filled.min(OPAQUE_LAYERS * Region::whole(camera.size).pixels()) } else { filled };
        let setup_seconds = triangles * TRIANGLE_SECONDS + (triangles / 2.0).min(filled) * COVERING_SECONDS;
        let pixel_seconds = filled * DEPTH_SECONDS + shaded * shading_seconds(&material, &batch.material, list);
        effort.filled_pixels += weight * filled;
        effort.triangles += weight * triangles;
        effort.fill_seconds += weight * (setup_seconds + pixel_seconds);
        regions.into_iter().reduce(Region::union)
    }
}

/// The seconds to shade one pixel with a material, whose `params` these are.
fn shading_seconds(material: &Material, params: &MaterialParams, list: &DrawList) -> f64 {
    let lights = if params.lit > 0.0 { list.lights().len() } else { 0 };
    f64::from(material.pixel_cost()) * DISC_SECONDS + lights as f64 * LIGHT_SECONDS
}
