//! Draws runs of frames.

use super::Preview;
use crate::backend::{self, Scene};
use crate::camera::Camera;
use crate::engine::Playing;
use crate::finish::Ground;
use crate::picture::Picture;
use crate::playback::FrameInfo;
use crate::{Backend, Error, MAX_SIDE, Options, guides, pipeline};
use glam::Vec3;
use particle_core::model::Color;
use particle_core::{Daylight, DrawList};
use particle_raster::{Projected, Region, mesh_region};
use std::sync::atomic::Ordering;

/// The most pixels that are worked on at once, which limits the threads for very large frames.
const PIXELS_IN_FLIGHT: usize = 1 << 25;
/// A frame with float pixels takes about this many times the memory.
const FLOAT_MEMORY: usize = 12;

/// What stays the same through a run of frames.
#[derive(Clone, Copy)]
pub(crate) struct RenderPass {
    pub camera: Camera,
    pub ground: Ground,
    pub guides: bool,
    /// Each frame after the first is cut down to the part that may differ from the frame before.
    pub changes_only: bool,
}

impl RenderPass {
    /// Whole frames with an alpha, which are to be laid over this colour.
    pub fn matte(camera: Camera, color: Color) -> Self {
        Self { camera, ground: Ground::Matte(color), guides: false, changes_only: false }
    }
}

impl Preview {
    /// A pass of whole frames of this size, as the options ask for them.
    pub(crate) fn pass(&self, size: [u32; 2]) -> Result<RenderPass, Error> {
        if let Some(side) = size.into_iter().find(|side| !(1..=MAX_SIDE).contains(side)) {
            return Err(Error::FrameSize(side));
        }
        let Options { background, guides, .. } = self.playback.options;
        let ground = background.map_or(Ground::Matte(Color([0; 3])), Ground::Opaque);
        Ok(RenderPass { camera: self.camera(size), ground, guides, changes_only: false })
    }

    /// Whether a pass's frames are cut down. They are not if there are guides or halos, which may reach anywhere.
    pub(crate) fn is_partial(&self, pass: &RenderPass) -> bool {
        pass.changes_only && !pass.guides && self.finish.bloom == 0.0
    }

    /// The pixels that a list may draw on. Scenery counts, since lights change it.
    fn touched(&self, list: &DrawList, camera: &Camera) -> Option<Region> {
        let projection = &camera.projection();
        let quads = list.quads().iter().filter_map(|quad| Projected::new(quad, projection).region(camera.size));
        let meshes = list.mesh_batches().iter().flat_map(|batch| {
            let mesh = self.sprites.mesh(batch.mesh).mesh();
            let instances = list.instances()[batch.instances.clone()].iter();
            instances.filter_map(move |instance| mesh_region(instance, mesh, projection, camera.size))
        });
        quads.chain(meshes).reduce(Region::union)
    }

    /// Draws the frames at `times` on all threads, passes each through `encode` there, and delivers them in order.
    pub(crate) fn render_frames<Scratch: Default, Done: Send>(
        &self,
        backend: &dyn Backend,
        pass: &RenderPass,
        times: impl Iterator<Item = f64> + Send,
        encode: impl Fn(&mut Scratch, &FrameInfo, &mut Picture) -> Done + Sync,
        deliver: impl FnMut(u32, Done) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let shots = times.map(|time_ms| (*pass, time_ms));
        self.render_shots(backend, self.playback.start_at(0.0), pass.camera.size, shots, encode, deliver)
    }

    /// The same for frames that each have a pass of their own. `size` is that of the largest.
    pub(crate) fn render_shots<Scratch: Default, Done: Send>(
        &self,
        backend: &dyn Backend,
        mut play: Box<dyn Playing>,
        size: [u32; 2],
        mut shots: impl Iterator<Item = (RenderPass, f64)> + Send,
        encode: impl Fn(&mut Scratch, &FrameInfo, &mut Picture) -> Done + Sync,
        mut deliver: impl FnMut(u32, Done) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut touched = Some(Region::whole(size));
        let next = |(list, ..): &mut (DrawList, Picture, Scratch)| {
            let (pass, time_ms) = shots.next()?;
            let mut info = self.playback.build_frame(backend, pass.camera, &mut *play, time_ms, list);
            if self.is_partial(&pass) {
                let before = std::mem::replace(&mut touched, self.touched(list, &info.camera));
                info.region = before.into_iter().chain(touched).reduce(Region::union).unwrap_or(Region::whole([1; 2]));
            }
            Some((pass, info))
        };
        let work = |(list, picture, scratch): &mut (DrawList, Picture, Scratch),
                    (pass, info): (RenderPass, FrameInfo)| {
            self.render_frame(backend, &pass, &info, list, 1, picture)?;
            Ok(encode(scratch, &info, picture))
        };
        let weight = (size[0] * size[1]) as usize * if self.finish.needs_floats() { FLOAT_MEMORY } else { 1 };
        let threads = self.threads.min(PIXELS_IN_FLIGHT / weight).max(1);
        let mut delivered = 0;
        pipeline::run(threads, next, work, |done| {
            delivered += 1;
            deliver(delivered - 1, done)
        })
    }

    /// Has the back end draw a frame, and adds any guides.
    pub(crate) fn render_frame(
        &self,
        backend: &dyn Backend,
        pass: &RenderPass,
        info: &FrameInfo,
        list: &DrawList,
        threads: usize,
        picture: &mut Picture,
    ) -> Result<(), Error> {
        let FrameInfo { camera, region, .. } = *info;
        let background = match pass.ground {
            Ground::Opaque(Color([r, g, b])) if !self.finish.needs_floats() => [r, g, b, 255],
            _ => [0; 4],
        };
        picture.resize(region.width, region.height)?;
        let scene = Scene {
            list,
            sprites: &self.sprites,
            materials: list.materials(),
            projection: camera.projection(),
            eye: camera.eye().map(Vec3::into),
            forward: (-camera.back()).into(),
            daylight: Daylight::PREVIEW,
            size: camera.size,
            region: backend::Region::from_raster(region),
            background,
            threads,
        };
        if self.finish.needs_floats() {
            let mut floats = Vec::new();
            floats.try_reserve_exact(picture.pixels.len()).map_err(|_| Error::Memory(region.width, region.height))?;
            floats.resize(picture.pixels.len(), [0.0; 4]);
            backend.draw_float(&scene, self.finish.linear, &mut floats)?;
            self.has_bloomed.fetch_or(self.finish.resolve(&floats, pass.ground, picture), Ordering::Relaxed);
        } else {
            backend.draw(&scene, &mut picture.pixels)?;
        }
        if pass.guides {
            guides::draw(&self.playback, info, picture);
        }
        Ok(())
    }
}
