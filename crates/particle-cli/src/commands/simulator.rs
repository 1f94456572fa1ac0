//! `--simulator`, which `render` and `simulate` share.

use crate::context::Context;
use anyhow::{Context as _, Result};
use particle_author::internal::words;
use particle_core::offload::hindrances;
use particle_core::{Effect, PlayOptions};
use particle_render::Backend;
use particle_render::engine::Engine;
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kind {
    Cpu,
    Gpu,
}

#[derive(Clone, clap::Args)]
pub struct SimulatorArg {
    /// {3d}Where the particles move. gpu runs the compute shaders that a game would use for a very large effect; it
    /// gives the same particles to within rounding, and show says which emitters stay on the CPU [default: cpu]
    #[arg(long)]
    simulator: Option<Kind>,
}

impl SimulatorArg {
    pub fn is_gpu(&self) -> bool {
        self.simulator == Some(Kind::Gpu)
    }

    /// `backend` lends its device, if it has one.
    pub fn open(&self, context: &mut Context, backend: Option<&dyn Backend>) -> Chosen {
        if !self.is_gpu() {
            return Chosen::default();
        }
        let engine = backend.and_then(Backend::engine).map_or_else(|| open_device(context), Ok);
        Chosen { engine: engine.map_err(|error| warn_of_fallback(context, error)).ok() }
    }
}

fn open_device(context: &Context) -> Result<Arc<dyn Engine>> {
    let open = context.gpu.context("this program has no graphics library")?;
    let (backend, name) = open()?;
    backend.engine().with_context(|| format!("{name} cannot run compute shaders"))
}

fn warn_of_fallback(context: &mut Context, cause: impl std::fmt::Display) {
    context.warn("no-gpu", format!("--simulator gpu fell back to the CPU, which gives the same particles: {cause}"));
}

/// The simulator that was opened.
#[derive(Default)]
pub struct Chosen {
    /// None for the CPU.
    pub engine: Option<Arc<dyn Engine>>,
}

impl Chosen {
    /// Comes after the playing. Says what did simulate, and warns if that is not what was asked for.
    pub fn report(&self, context: &mut Context, effect: &Effect, options: PlayOptions) -> String {
        let Some(engine) = &self.engine else { return "cpu".into() };
        if let Some(cause) = engine.failure() {
            warn_of_fallback(context, cause);
            return "cpu".into();
        }
        let emitters = effect.system().emitters.iter().zip(hindrances(effect, options));
        let kept: Vec<_> = emitters.filter_map(|(emitter, why)| why.map(|_| format!("{:?}", emitter.name))).collect();
        match kept.len() {
            0 => "gpu".into(),
            count if count < effect.system().emitters.len() => {
                format!("gpu (but the CPU has {}; show says why)", words::some(&kept))
            }
            _ => {
                context.warn("no-effect", "--simulator gpu can run none of these emitters; show says why");
                "cpu".into()
            }
        }
    }
}
