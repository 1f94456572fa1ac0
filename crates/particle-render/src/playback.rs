//! An effect with the options that it is shown with.

use crate::camera::{Camera, Viewpoint};
use crate::engine::{self, Engine, Playing};
use crate::{Backend, Frames, Options};
use glam::{DVec3, Vec3};
use particle_core::{DrawList, Effect, PlayOptions, Simulator, View};
use particle_raster::Region;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

/// A seek that replays more than this may take longer ticks than a play does.
const EXACT_SEEK_MS: f64 = 4000.0;

/// A skim takes one tick at a time for each this many particles, up to the longest.
const SKIMMED_PARTICLES: u64 = 100_000;
const LONGEST_SKIM: u64 = 6;

/// All that decides what a preview simulates, and which of it shows.
#[derive(Debug)]
pub(crate) struct Playback {
    pub effect: Effect,
    pub options: Options,
    pub frames: Frames,
    /// It replaces the options' angle.
    pub viewpoint: Option<Viewpoint>,
    pub scenery: bool,
    pub max_particles: u32,
    /// What plays its pictures. Measuring is always done on the CPU.
    pub engine: AssertUnwindSafe<Option<Arc<dyn Engine>>>,
}

/// What is known of a frame once its quads are ready to draw.
#[derive(Clone, Copy)]
pub(crate) struct FrameInfo {
    pub time_ms: f64,
    pub camera: Camera,
    pub region: Region,
    /// The live particles of the emitters that are drawn.
    pub live: usize,
}

impl Playback {
    pub fn play_options(&self) -> PlayOptions {
        let mut options = PlayOptions::preview(self.options.seed);
        options.max_particles = self.max_particles;
        options.parallel = true;
        options
    }

    /// Seeks straight to a time.
    pub fn start_at(&self, time_ms: f64) -> Box<dyn Playing> {
        engine::start(self.engine.as_deref(), &self.effect, self.play_options(), time_ms)
    }

    /// Whether the effect is so large that it is measured from a sample.
    pub fn is_vast(&self) -> bool {
        self.effect.is_sampled(self.max_particles)
    }

    /// A play for a few moments that are far apart. A vast effect takes several ticks at a time between them.
    pub fn start_skimming(&self) -> Box<dyn Playing> {
        let mut options = self.play_options();
        if self.is_vast() {
            options.least_stride = (self.effect.projection().total / SKIMMED_PARTICLES).clamp(1, LONGEST_SKIM) as u8;
        }
        engine::start(self.engine.as_deref(), &self.effect, options, 0.0)
    }

    /// As [`start_at`](Self::start_at), but for measuring, and not for pictures. Of a large effect it plays only a sample.
    pub fn sample_at(&self, time_ms: f64) -> Simulator {
        Simulator::sampled(&self.effect, self.play_options(), time_ms)
    }

    /// Draws a sample, in as many parts as it has weights. Gives `visit` each, and the particles that one stands for.
    pub fn draw_sample(
        &self,
        sample: &Simulator,
        view: &View,
        list: &mut DrawList,
        mut visit: impl FnMut(&DrawList, f32),
    ) {
        let emitters = 0..self.effect.system().emitters.len();
        let mut weights: Vec<_> = emitters.clone().map(|emitter| sample.weight(emitter)).chain([1.0]).collect();
        weights.sort_by(f32::total_cmp);
        weights.dedup();
        let mut view = view.clone();
        for weight in weights {
            view.hidden = emitters.clone().map(|it| !self.shows(it) || sample.weight(it) != weight).collect();
            view.scenery &= weight == 1.0;
            sample.draw(&view, list);
            visit(list, weight);
        }
    }

    /// A play at or just before this time, in the state that the animation passes through.
    pub fn play_until(&self, time_ms: f64) -> Box<dyn Playing> {
        if self.effect.projection().total <= self.max_particles.into() && self.effect.reach_ms() <= EXACT_SEEK_MS {
            return self.start_at(time_ms);
        }
        let mut play = self.start_at(0.0);
        self.frames.times().take_while(|&time| time < time_ms).for_each(|time| play.simulator().seek(time));
        play
    }

    /// A camera that faces the right way, but has yet to frame anything.
    pub fn camera(&self, size: [u32; 2]) -> Camera {
        self.viewpoint.map_or_else(|| Camera::new(self.options.angle, size), |viewpoint| Camera::at(viewpoint, size))
    }

    pub fn zoom(&self) -> f32 {
        self.viewpoint.map_or(1.0, |viewpoint| viewpoint.zoom)
    }

    /// The camera at a time, and its view for `backend`.
    pub fn look(&self, backend: &dyn Backend, mut camera: Camera, time_ms: f64) -> (Camera, View) {
        if self.options.orbit {
            camera = camera.turned((time_ms / f64::from(self.frames.duration_ms)).fract() as f32);
        }
        let mut view = self.with_solo(camera.view());
        view.meshes = backend.draws_meshes();
        view.scenery = view.meshes && self.scenery && camera.sees_scenery;
        (camera, view)
    }

    /// Seeks to a time, and fills `list` with what the camera sees, for `backend` to draw.
    pub fn build_frame(
        &self,
        backend: &dyn Backend,
        camera: Camera,
        play: &mut dyn Playing,
        time_ms: f64,
        list: &mut DrawList,
    ) -> FrameInfo {
        let simulator = play.simulator();
        simulator.seek(time_ms);
        let time_ms = simulator.clock_ms();
        let (camera, view) = self.look(backend, camera, time_ms);
        let live = self.shown_among(play.draw_counted(&view, list).into_iter());
        FrameInfo { time_ms, camera, region: Region::whole(camera.size), live }
    }

    /// The field's width, height and depth.
    pub fn field(&self) -> Vec3 {
        DVec3::from(self.effect.system().extents()).as_vec3()
    }

    pub fn shows(&self, emitter: usize) -> bool {
        self.options.solo.is_none_or(|solo| solo == emitter)
    }

    pub fn shown_live(&self, simulator: &Simulator) -> usize {
        self.shown_among(simulator.estimated_counts())
    }

    fn shown_among(&self, counts: impl Iterator<Item = usize>) -> usize {
        counts.enumerate().filter(|&(emitter, _)| self.shows(emitter)).map(|(_, live)| live).sum()
    }

    pub fn with_solo(&self, mut view: View) -> View {
        if self.options.solo.is_some() {
            view.hidden = (0..self.effect.system().emitters.len()).map(|emitter| !self.shows(emitter)).collect();
        }
        view
    }
}
