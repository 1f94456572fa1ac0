//! Plays an effect for a camera.

use crate::backend::{Region, Scene};
use crate::camera::{Camera, corners};
use crate::picture::Picture;
use crate::survey::Survey;
use crate::{Angle, Backend, Error, Frames, Image, MAX_SIDE, Options, Sprites, guides, pipeline};
use glam::{DVec3, Vec3};
use particle_core::model::Color;
use particle_core::{DrawList, Effect, PlayOptions, Simulator, View, limits};
use particle_raster::Projected;
use std::num::NonZero;
use std::sync::OnceLock;

/// The share of the picture that the particles span, when they are framed instead of the field.
const FIT_FILL: f32 = 0.94;
/// The most pixels that are worked on at once, which limits the threads for very large frames.
const PIXELS_IN_FLIGHT: usize = 1 << 25;
/// A seek that replays more than this may take longer ticks than a play does.
const EXACT_SEEK_MS: f64 = 4000.0;

/// An effect, ready to be pictured.
#[derive(Debug)]
pub struct Preview {
    pub(crate) effect: Effect,
    pub(crate) options: Options,
    pub(crate) frames: Frames,
    pub(crate) sprites: Sprites,
    threads: usize,
    survey: OnceLock<Survey>,
}

/// What stays the same through a run of frames.
#[derive(Clone, Copy)]
pub(crate) struct Take {
    pub camera: Camera,
    pub background: Option<Color>,
    pub guides: bool,
    /// Each frame after the first is cut down to the part that may differ from the frame before.
    pub changes_only: bool,
}

impl Take {
    /// Whether frames are cut down. Guides are drawn over the whole of one.
    pub fn is_partial(&self) -> bool {
        self.changes_only && !self.guides
    }
}

/// A frame whose quads are ready to draw.
pub(crate) struct Shot {
    pub time_ms: f64,
    pub camera: Camera,
    pub region: Region,
    /// The live particles of the emitters that are drawn.
    pub live: usize,
}

impl Preview {
    /// `sprites` are those loaded for this effect.
    pub fn new(effect: &Effect, sprites: &Sprites, mut options: Options) -> Self {
        if effect.system().is_planar() {
            (options.angle, options.orbit) = (Angle::Front, false);
        }
        // Even on one core, a second thread encodes while the first waits for a GPU.
        let threads = std::thread::available_parallelism().map_or(1, NonZero::get).clamp(2, 8);
        let frames = Frames::of(effect.system());
        Self { effect: effect.clone(), sprites: sprites.clone(), options, frames, threads, survey: OnceLock::new() }
    }

    /// Uses this many threads instead of one for each core. The output is the same for any number.
    pub fn with_threads(self, threads: NonZero<usize>) -> Self {
        Self { threads: threads.get(), ..self }
    }

    /// One frame of the animation. A number past the end gives the last frame.
    pub fn still(&self, backend: &mut dyn Backend, frame: u32) -> Result<Image, Error> {
        self.still_at(backend, self.frames.time_ms(frame.min(self.frames.count() - 1)))
    }

    /// The effect at any time, which may be past its duration.
    pub fn still_at(&self, backend: &mut dyn Backend, time_ms: f64) -> Result<Image, Error> {
        let take = self.take([self.options.size; 2])?;
        let (mut list, mut picture) = Default::default();
        let shot = self.shoot(&take, &mut self.play_until(time_ms), time_ms, &mut list);
        self.develop(backend, &take, &shot, &list, self.threads, &mut picture)?;
        Ok(picture.into_image())
    }

    /// The frame that shows the effect at its fullest.
    pub fn fullest_frame(&self) -> u32 {
        let (time_ms, options) = (self.survey().fullest_ms, PlayOptions::preview(self.options.seed));
        let nearest = self.frames.nearest(time_ms);
        let other = self
            .frames
            .nearest(time_ms + self.frames.time_ms(1).copysign(time_ms - self.frames.time_ms(nearest)) / 2.0);
        // The fullest moment is often the first or last of a burst's life, so only one frame beside it shows it.
        let live = |frame| self.shown_live(&Simulator::starting_at(&self.effect, options, self.frames.time_ms(frame)));
        if live(other) > 2 * live(nearest) { other } else { nearest }
    }

    /// The most particles alive in a frame, as the [sheet](Self::sheet) gives it.
    pub fn peak(&self) -> usize {
        self.survey().peaks.total
    }

    /// The view that frame 0 is drawn for.
    pub fn view(&self) -> View {
        self.with_solo(self.camera([self.options.size.clamp(1, MAX_SIDE); 2]).view())
    }

    pub(crate) fn play(&self) -> Simulator {
        Simulator::new(&self.effect, PlayOptions::preview(self.options.seed))
    }

    /// A play at or just before this time, in the state that the animation passes through.
    fn play_until(&self, time_ms: f64) -> Simulator {
        if self.effect.projection().total <= limits::PARTICLES.into() && self.effect.reach_ms() <= EXACT_SEEK_MS {
            return Simulator::starting_at(&self.effect, PlayOptions::preview(self.options.seed), time_ms);
        }
        let mut simulator = self.play();
        self.frames.times().take_while(|&time| time < time_ms).for_each(|time| simulator.seek(time));
        simulator
    }

    pub(crate) fn survey(&self) -> &Survey {
        self.survey.get_or_init(|| Survey::of(self))
    }

    /// The field's width, height and depth.
    pub(crate) fn field(&self) -> Vec3 {
        DVec3::from(self.effect.system().extents()).as_vec3()
    }

    pub(crate) fn shows(&self, emitter: usize) -> bool {
        self.options.solo.is_none_or(|solo| solo == emitter)
    }

    fn shown_live(&self, simulator: &Simulator) -> usize {
        simulator.live_counts().enumerate().filter(|&(emitter, _)| self.shows(emitter)).map(|(_, live)| live).sum()
    }

    pub(crate) fn with_solo(&self, mut view: View) -> View {
        if self.options.solo.is_some() {
            view.hidden = (0..self.effect.system().emitters.len()).map(|emitter| !self.shows(emitter)).collect();
        }
        view
    }

    /// The points to frame instead of the field, if that was asked for and anything shows.
    pub(crate) fn fitted(&self) -> Option<&[Vec3]> {
        self.options.fit.then(|| &self.survey().body[..]).filter(|body| !body.is_empty())
    }

    fn camera(&self, size: [u32; 2]) -> Camera {
        let (camera, orbit) = (Camera::new(self.options.angle, size), self.options.orbit);
        match self.fitted() {
            Some(body) => camera.frame_tightly(body, FIT_FILL, orbit),
            None => camera.frame(&corners(Vec3::ZERO, self.field()), 1.0, orbit),
        }
    }

    /// Whole frames of this size, as the options ask for them.
    pub(crate) fn take(&self, size: [u32; 2]) -> Result<Take, Error> {
        if let Some(side) = size.into_iter().find(|side| !(1..=MAX_SIDE).contains(side)) {
            return Err(Error::FrameSize(side));
        }
        let Options { background, guides, .. } = self.options;
        Ok(Take { camera: self.camera(size), background, guides, changes_only: false })
    }

    /// Draws the frames at `times` on all threads, passes each through `encode` there, and delivers them in order.
    pub(crate) fn film<Scratch: Default, Done: Send>(
        &self,
        backend: &dyn Backend,
        take: &Take,
        mut times: impl Iterator<Item = f64> + Send,
        encode: impl Fn(&mut Scratch, &Shot, &mut Picture) -> Done + Sync,
        mut deliver: impl FnMut(u32, Done) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let size = take.camera.size;
        let (mut simulator, mut touched, mut delivered) = (self.play(), Some(Region::whole(size)), 0);
        let next = |(list, ..): &mut (DrawList, Picture, Scratch)| {
            let mut shot = self.shoot(take, &mut simulator, times.next()?, list);
            if take.is_partial() {
                let projection = shot.camera.projection();
                let regions = list.quads().iter().filter_map(|quad| Projected::new(quad, &projection).region(size));
                let before = std::mem::replace(&mut touched, regions.reduce(Region::union));
                shot.region = before.into_iter().chain(touched).reduce(Region::union).unwrap_or(Region::whole([1; 2]));
            }
            Some(shot)
        };
        let work = |(list, picture, scratch): &mut (DrawList, Picture, Scratch), shot: Shot| {
            self.develop(backend, take, &shot, list, 1, picture)?;
            Ok(encode(scratch, &shot, picture))
        };
        let threads = self.threads.min(PIXELS_IN_FLIGHT / (size[0] * size[1]) as usize);
        pipeline::run(threads, next, work, |done| {
            delivered += 1;
            deliver(delivered - 1, done)
        })
    }

    pub(crate) fn shoot(&self, take: &Take, simulator: &mut Simulator, time_ms: f64, list: &mut DrawList) -> Shot {
        simulator.seek(time_ms);
        let (time_ms, mut camera) = (simulator.clock_ms(), take.camera);
        if self.options.orbit {
            camera = camera.turned((time_ms / f64::from(self.frames.duration_ms)).fract() as f32);
        }
        simulator.draw(&self.with_solo(camera.view()), list);
        Shot { time_ms, camera, region: Region::whole(camera.size), live: self.shown_live(simulator) }
    }

    fn develop(
        &self,
        backend: &dyn Backend,
        take: &Take,
        shot: &Shot,
        list: &DrawList,
        threads: usize,
        picture: &mut Picture,
    ) -> Result<(), Error> {
        let (projection, size, region) = (shot.camera.projection(), shot.camera.size, shot.region);
        let background = take.background.map_or([0; 4], |Color([r, g, b])| [r, g, b, 255]);
        picture.resize(region.width, region.height)?;
        let scene = Scene { list, sprites: &self.sprites, projection, size, region, background, threads };
        backend.draw(&scene, &mut picture.pixels)?;
        if take.guides {
            guides::draw(self, shot, picture);
        }
        Ok(())
    }
}
