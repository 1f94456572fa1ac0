//! What `render` and `bake` share: the effect, its sprites, the framing and the renderer.

use super::camera::CameraArg;
use super::params::Params;
use super::renderer::{MOST_WGPU_QUADS, NamedBackend, Need, Renderer};
use super::simulator::Chosen;
use super::{effort, output};
use crate::console;
use crate::context::Context;
use anyhow::{Result, anyhow, bail};
use particle_author::Finding;
use particle_author::internal::files::Guard;
use particle_author::internal::{Ceiling, Config, MeshSizes, Subject, diagnose, flags, standing, words};
use particle_core::{Effect, PlayOptions};
use particle_render::{Angle, Backend, Effort, Job, Options, Preview, SheetOptions, SpriteProblem, Sprites};
use std::path::PathBuf;

/// `render` lists this many of the warnings that `validate` gives.
const WARNINGS: usize = 8;
/// The strongest `--bloom`.
const MOST_BLOOM: f32 = 10.0;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Viewpoint {
    Iso,
    Front,
    Side,
    Top,
}

impl From<Viewpoint> for Angle {
    fn from(view: Viewpoint) -> Self {
        match view {
            Viewpoint::Iso => Self::Iso,
            Viewpoint::Front => Self::Front,
            Viewpoint::Side => Self::Side,
            Viewpoint::Top => Self::Top,
        }
    }
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "What is shown")]
pub struct Staging {
    /// Draw this system.json, and write no other [default: the log]
    #[arg(long, value_name = "FILE")]
    system: Option<PathBuf>,
    /// The play seed; another gives another of the plays that a game might show
    #[arg(long, value_name = "N", default_value = "0", value_parser = flags::play_seed)]
    seed: u64,
    #[command(flatten)]
    params: Params,
    /// Draw only this emitter [default: all]
    #[arg(long, value_name = "EMITTER")]
    solo: Option<String>,
    /// Frame the particles instead of the field
    #[arg(long)]
    fit: bool,
    /// Give a halo to light beyond white, which comes of --intensity or of additive particles that overlap. STRENGTH
    /// is up to 10, and 1 if left out
    #[arg(long, value_name = "STRENGTH", num_args = 0..=1, default_missing_value = "1", value_parser = bloom_strength)]
    bloom: Option<f32>,
    /// {3d}Where the camera stands [default: iso]
    #[arg(long)]
    view: Option<Viewpoint>,
    /// {3d}Or stand anywhere, in perspective. YAW is degrees round from the front (+z) towards +x, PITCH is degrees
    /// above the horizon, and a ZOOM of 2 is twice as close. It aims at the field's centre, or with --fit at the
    /// particles. 45,31 is about iso
    #[arg(long, value_name = "YAW,PITCH[,ZOOM]", value_parser = CameraArg::parse)]
    camera: Option<CameraArg>,
    /// {3d}auto uses wgpu where there is a driver, and else the software rasterizer, cpu [default: auto]
    #[arg(long)]
    renderer: Option<Renderer>,
    /// Draw it even if that would take minutes
    #[arg(long)]
    force: bool,
}

fn bloom_strength(text: &str) -> Result<f32, String> {
    let strength = text.trim().parse().ok().filter(|strength| (0.0..=MOST_BLOOM).contains(strength));
    strength.ok_or_else(|| format!("its strength is a number from 0 to {MOST_BLOOM}"))
}

/// An effect that is ready to draw.
pub struct Stage {
    pub config: Config,
    pub subject: Subject,
    pub sprites: Sprites,
    sprite_problems: Vec<SpriteProblem>,
    pub options: Options,
    pub camera: Option<CameraArg>,
    /// Whether to draw the floor and the colliders.
    pub scenery: bool,
    pub simulator: Chosen,
    pub sheet: SheetOptions,
    params: Params,
    /// Its strength, or 0 for none.
    bloom: f32,
    linear: bool,
    force: bool,
}

impl Staging {
    /// `linear` is whether to blend in linear light.
    pub fn load(self, context: &mut Context, linear: bool) -> Result<(Stage, NamedBackend)> {
        if self.view.is_some() && self.camera.is_some() {
            return Err(console::usage("--view and --camera both place the camera; give only one of them"));
        }
        let config = context.workspace.config()?;
        let mut subject = context.workspace.subject(&config, self.system.as_deref())?;
        if let Some(message) = subject.mistaken(&config) {
            bail!(message);
        }
        subject.effect = self.params.apply(&subject.effect, context)?;
        let system = subject.effect.system();
        let mut options = Options::default();
        let index = |name: String| {
            let found = system.emitters.iter().position(|emitter| emitter.name == name);
            found.ok_or_else(|| anyhow!("--solo: {}", words::unknown_emitter(&name, system)))
        };
        options.seed = self.seed;
        options.solo = self.solo.map(index).transpose()?;
        options.fit = self.fit;
        options.angle = self.view.unwrap_or(Viewpoint::Iso).into();
        let bloom = self.bloom.unwrap_or(0.0);
        let needs_floats = (bloom > 0.0).then_some("--bloom").or(linear.then_some("--linear"));
        let is_vast = subject.effect.is_sampled(config.cap()) && subject.effect.projection().quads > MOST_WGPU_QUADS;
        let need = needs_floats.map(Need::Floats).or(is_vast.then_some(Need::Quads));
        let renderer = self.renderer.unwrap_or(Renderer::Auto).open(context, need)?;
        let (sprites, sprite_problems) = Sprites::load(&subject.effect, subject.folder());
        let Self { camera, force, params, .. } = self;
        let scenery = false;
        Ok((
            Stage {
                config,
                subject,
                sprites,
                sprite_problems,
                options,
                camera,
                scenery,
                simulator: Chosen::default(),
                sheet: SheetOptions::default(),
                params,
                bloom,
                linear,
                force,
            },
            renderer,
        ))
    }
}

impl Stage {
    pub fn preview(&self) -> Preview {
        self.preview_of(&self.subject.effect)
    }

    /// `effect` is the subject, with other values for its parameters.
    pub fn preview_of(&self, effect: &Effect) -> Preview {
        let plain = Preview::new(effect, &self.sprites, self.options.clone()).with_max_particles(self.config.cap());
        let mut preview = plain.with_bloom(self.bloom).with_note(self.params.to_string());
        preview = preview.with_engine(self.simulator.engine.clone()).with_sheet_options(self.sheet.clone());
        if let Some(CameraArg { yaw, pitch, zoom }) = self.camera {
            preview = preview.with_camera(yaw, pitch, zoom);
        }
        if self.scenery {
            preview = preview.with_scenery();
        }
        if self.linear { preview.with_linear_blending() } else { preview }
    }

    pub fn play_options(&self) -> PlayOptions {
        let mut options = PlayOptions::preview(self.options.seed);
        options.max_particles = self.config.cap();
        options
    }

    /// Comes after the drawing.
    pub fn check_bloom(&self, context: &mut Context, preview: &Preview) {
        if self.bloom > 0.0 && !preview.has_bloomed() {
            let message = "--bloom found no light beyond white; give an emitter some with set-particle --intensity 3";
            context.warn("no-effect", message);
        }
    }

    pub fn guard(&self) -> Guard {
        output::guard(&self.config, &self.subject, &self.sprites)
    }

    /// Players cap the particles that they simulate, but nothing here would cap the triangles.
    fn refuse_too_many_triangles(&self, sizes: MeshSizes) -> Result<()> {
        let budget = Ceiling::new(None, self.config.budget(), sizes);
        let cost = budget.scene_cost(budget.load_of(&self.subject.effect));
        if cost.triangles > cost.triangle_budget {
            budget.admit(self.subject.effect.system(), Default::default())?;
        }
        Ok(())
    }

    /// Comes before any drawing. Prints the effect's warnings, refuses a job that has too many triangles or would
    /// take minutes, and gives the peak live count and lint's notes.
    pub fn vet(
        &self,
        context: &mut Context,
        preview: &Preview,
        backend: &dyn Backend,
        job: Job,
    ) -> Result<(usize, Vec<Finding>)> {
        let effect = &self.subject.effect;
        let sizes = MeshSizes::loaded(effect, &self.sprites);
        self.refuse_too_many_triangles(sizes.clone())?;
        let ceiling = Ceiling::new(self.config.platform(), self.config.budget(), sizes);
        let play = self.play_options();
        let examine = || diagnose(effect, &self.sprites, &self.sprite_problems, play, &self.config.flag());
        let (estimate, diagnosis) = std::thread::scope(|scope| {
            let examining = std::thread::Builder::new().spawn_scoped(scope, examine).ok();
            (preview.effort(backend, job), examining.and_then(|thread| thread.join().ok()))
        });
        let estimate = estimate?;
        let diagnosis = diagnosis.unwrap_or_else(examine);
        let findings: Vec<_> = standing(effect, &ceiling).into_iter().chain(diagnosis.findings).collect();
        findings.iter().take(WARNINGS).for_each(|finding| context.warn(finding.code, finding.brief()));
        if findings.len() > WARNINGS {
            context.warn("more", format!("validate lists {} more", findings.len() - WARNINGS));
        }
        if self.subject.log.is_none() && findings.iter().any(|finding| !finding.cure.is_empty()) {
            let file = self.subject.path.display();
            context.warn(
                "no-log",
                format!("those commands change the log; for {file}, import it first, or give it to validate --fix"),
            );
        }
        console::warn_now(context);
        self.afford(job, estimate, backend)?;
        // In a very long effect each count samples the frames in its own way, and one render must give one figure.
        Ok((if job == Job::Sheet { preview.peak() } else { diagnosis.peak }, diagnosis.notes))
    }

    /// The same with no lint, for a program that asks for picture after picture.
    pub fn vet_briefly(&self, context: &mut Context, preview: &Preview, backend: &dyn Backend, job: Job) -> Result<()> {
        self.refuse_too_many_triangles(MeshSizes::loaded(&self.subject.effect, &self.sprites))?;
        self.sprites.warnings(&self.sprite_problems).for_each(|(code, message)| context.warn(code, message));
        self.afford(job, preview.effort(backend, job)?, backend)
    }

    /// Refuses a job that would take minutes.
    pub fn afford(&self, job: Job, estimate: Effort, backend: &dyn Backend) -> Result<()> {
        if self.force { Ok(()) } else { effort::check(job, estimate, backend.fill_cost()) }
    }
}
