//! Plays an effect for a camera.

mod pass;

pub(crate) use pass::RenderPass;

use crate::camera::{Camera, Viewpoint, corners};
use crate::engine::Engine;
use crate::finish::Finish;
use crate::picture::Picture;
use crate::playback::{FrameInfo, Playback};
use crate::survey::Survey;
use crate::{Angle, Backend, Error, Frames, Image, MAX_SIDE, Options, SheetOptions, Sprites};
use glam::Vec3;
use particle_core::model::Color;
use particle_core::{Batch, DrawList, Effect, View, limits};
use particle_raster::Material;
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

/// The fraction of the picture that the particles span, when they are framed instead of the field.
const FIT_FILL: f32 = 0.94;
/// The strongest bloom.
const MOST_BLOOM: f32 = 100.0;
/// The furthest that a camera zooms in, or out.
const MOST_ZOOM: f32 = 100.0;

/// An effect, ready to be pictured.
#[derive(Debug)]
pub struct Preview {
    pub(crate) playback: Playback,
    pub(crate) sprites: Sprites,
    pub(crate) finish: Finish,
    /// The palette, if flipbooks are pixel art. It is empty if one is to be chosen.
    pub(crate) pixel_art: Option<Vec<Color>>,
    /// What a sheet's caption ends with.
    pub(crate) note: String,
    pub(crate) sheet_options: SheetOptions,
    /// What [`bounds`](Self::bounds) gives.
    pub(crate) bounds: OnceLock<Option<[Vec3; 2]>>,
    has_bloomed: AtomicBool,
    threads: usize,
    survey: OnceLock<Survey>,
}

impl Preview {
    /// `sprites` are those loaded for this effect.
    pub fn new(effect: &Effect, sprites: &Sprites, mut options: Options) -> Self {
        if effect.system().is_planar() {
            options.angle = Angle::Front;
            options.orbit = false;
        }
        // Even on one core, a second thread encodes while the first waits for a GPU.
        let threads = std::thread::available_parallelism().map_or(1, NonZero::get).clamp(2, 8);
        let frames = Frames::of(effect.system());
        let max_particles = limits::PARTICLES;
        let playback = Playback {
            effect: effect.clone(),
            options,
            frames,
            viewpoint: None,
            scenery: false,
            max_particles,
            engine: Default::default(),
        };
        Self {
            playback,
            sprites: sprites.clone(),
            finish: Finish::default(),
            pixel_art: None,
            note: String::new(),
            sheet_options: SheetOptions::default(),
            bounds: OnceLock::new(),
            has_bloomed: AtomicBool::new(false),
            threads,
            survey: OnceLock::new(),
        }
    }

    /// Draws on this many threads instead of one for each core. The output is the same for any number.
    pub fn with_threads(self, threads: NonZero<usize>) -> Self {
        Self { threads: threads.get(), ..self }
    }

    /// Plays up to this many particles at once, in place of 10,000. Above 20,000, the framing, the sheet's plot, the
    /// [peak](Self::peak) and the [effort](Self::effort) are estimated from a sample.
    pub fn with_max_particles(mut self, cap: u32) -> Self {
        self.playback.max_particles = cap;
        Self { survey: OnceLock::new(), bounds: OnceLock::new(), ..self }
    }

    /// Gives light that is beyond white a halo. A `strength` of 1 is usual, and 0 is none.
    ///
    /// As in an engine that blooms, light is then not clamped before smoke covers it. The back end needs
    /// [`draw_float`](Backend::draw_float).
    pub fn with_bloom(mut self, strength: f32) -> Self {
        self.finish.bloom = if strength > 0.0 { strength.min(MOST_BLOOM) } else { 0.0 };
        self
    }

    /// Blends in linear light, as an engine with a float target does: it decodes sRGB, blends, and encodes.
    ///
    /// A transparent picture is exact over black. The back end needs [`draw_float`](Backend::draw_float).
    pub fn with_linear_blending(mut self) -> Self {
        self.finish.linear = true;
        self
    }

    /// Adds the floor and the colliders of a 3D effect, as lit solids that hide what is behind them. The back end must
    /// [draw meshes](Backend::draws_meshes).
    pub fn with_scenery(mut self) -> Self {
        self.playback.scenery = !self.playback.effect.system().is_planar();
        self
    }

    /// Looks at a 3D effect in perspective from any direction, in place of the options' [`Angle`].
    ///
    /// At a `yaw` of 0 degrees it looks from +z, and at 90 from +x. `pitch` is its degrees above the horizon, from −90
    /// to 90. A `zoom` of 1 is the usual framing and 2 is from half as far, from 0.01 to 100.
    pub fn with_camera(mut self, yaw: f32, pitch: f32, zoom: f32) -> Self {
        let or = |value: f32, default: f32| if value.is_finite() { value } else { default };
        let viewpoint = Viewpoint {
            yaw: or(yaw, 0.0) % 360.0,
            pitch: or(pitch, 0.0).clamp(-90.0, 90.0),
            zoom: or(zoom, 1.0).clamp(1.0 / MOST_ZOOM, MOST_ZOOM),
        };
        self.playback.viewpoint = (!self.playback.effect.system().is_planar()).then_some(viewpoint);
        Self { survey: OnceLock::new(), bounds: OnceLock::new(), ..self }
    }

    /// Makes flipbooks pixel art: each pixel is clear, or opaque in one of the palette's colours. With an empty
    /// palette, up to 16 are chosen from the effect. Other pictures do not change.
    pub fn with_pixel_art(self, palette: &[Color]) -> Self {
        Self { pixel_art: Some(palette.to_vec()), ..self }
    }

    /// Plays its pictures on this engine, or with none on the CPU.
    #[doc(hidden)]
    pub fn with_engine(mut self, engine: Option<Arc<dyn Engine>>) -> Self {
        self.playback.engine.0 = engine;
        self
    }

    /// Adds words to a sheet's caption.
    #[doc(hidden)]
    pub fn with_note(self, note: String) -> Self {
        Self { note, ..self }
    }

    /// Whether any frame that was drawn so far had a halo.
    #[doc(hidden)]
    pub fn has_bloomed(&self) -> bool {
        self.has_bloomed.load(Ordering::Relaxed)
    }

    /// One frame of the animation. A number past the end gives the last frame.
    pub fn still(&self, backend: &mut dyn Backend, frame: u32) -> Result<Image, Error> {
        self.still_at(backend, self.playback.frames.time_ms(frame.min(self.playback.frames.count() - 1)))
    }

    /// The effect at any time, which may be past its duration.
    pub fn still_at(&self, backend: &mut dyn Backend, time_ms: f64) -> Result<Image, Error> {
        let pass = self.pass([self.playback.options.size; 2])?;
        let mut play = self.playback.play_until(time_ms);
        let mut list = DrawList::default();
        let mut picture = Picture::default();
        let info = self.playback.build_frame(backend, pass.camera, &mut *play, time_ms, &mut list);
        self.render_frame(backend, &pass, &info, &list, self.threads, &mut picture)?;
        Ok(picture.into_image())
    }

    /// The straight RGBA of every frame of its animation, one after another.
    #[doc(hidden)]
    pub fn all_pixels(&self, backend: &dyn Backend) -> Result<Vec<u8>, Error> {
        let size = self.playback.options.size;
        let pass = self.pass([size; 2])?;
        let bytes = (4 * (size * size) as usize).saturating_mul(self.playback.frames.count() as usize);
        let mut rgba = Vec::new();
        rgba.try_reserve_exact(bytes).map_err(|_| Error::Memory(size, size))?;
        let finish = |(): &mut (), _: &FrameInfo, picture: &mut Picture| std::mem::take(picture).into_image();
        self.render_frames(backend, &pass, self.playback.frames.times(), finish, |_, image| {
            rgba.extend(image.rgba);
            Ok(())
        })?;
        Ok(rgba)
    }

    /// The frames of its animation.
    #[doc(hidden)]
    pub fn frames(&self) -> Frames {
        self.playback.frames
    }

    /// The frame that shows the effect at its fullest.
    pub fn fullest_frame(&self) -> u32 {
        let frames = self.playback.frames;
        let time_ms = self.survey().fullest_ms;
        let nearest = frames.nearest(time_ms);
        let other = frames.nearest(time_ms + frames.time_ms(1).copysign(time_ms - frames.time_ms(nearest)) / 2.0);
        // The fullest moment is often the very start or end of a burst, which only one of the frames around it shows.
        let live = |frame| self.playback.shown_live(&self.playback.sample_at(frames.time_ms(frame)));
        if live(other) > 2 * live(nearest) { other } else { nearest }
    }

    /// The most particles alive in a frame, as the [sheet](Self::sheet) gives it.
    pub fn peak(&self) -> usize {
        self.survey().peaks.total
    }

    /// The view that frame 0 is drawn for.
    pub fn view(&self) -> View {
        self.playback.with_solo(self.camera([self.playback.options.size.clamp(1, MAX_SIDE); 2]).view())
    }

    pub(crate) fn survey(&self) -> &Survey {
        self.survey.get_or_init(|| Survey::of(&self.playback, &self.sprites))
    }

    pub(crate) fn material<'a>(&'a self, batch: &'a Batch, list: &'a DrawList) -> Option<Material<'a>> {
        Material::of(batch, list.materials(), |sprite| Some(self.sprites.get(sprite)?.raster()))
    }

    /// The points to frame instead of the field, if that was asked for and anything shows.
    pub(crate) fn fitted(&self) -> Option<&[Vec3]> {
        self.playback.options.fit.then(|| &self.survey().body[..]).filter(|body| !body.is_empty())
    }

    fn camera(&self, size: [u32; 2]) -> Camera {
        let orbit = self.playback.options.orbit;
        let camera = self.playback.camera(size);
        let framed = match self.fitted() {
            Some(body) => camera.frame_tightly(body, FIT_FILL, orbit),
            None => camera.frame(&corners(Vec3::ZERO, self.playback.field()), 1.0, orbit),
        };
        framed.zoomed(self.playback.zoom())
    }
}
