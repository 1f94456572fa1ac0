//! Chooses between wgpu and the software rasterizer.

use crate::context::Context;
use anyhow::{Context as _, Result, ensure};
use particle_core::Quad;
use particle_render::{Backend, Software};

/// Those that fit the 128 MiB that every device can bind.
pub const MOST_WGPU_QUADS: u64 = (128 << 20) / size_of::<Quad>() as u64;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Renderer {
    Auto,
    Wgpu,
    Cpu,
}

/// The renderer that was chosen.
pub struct NamedBackend {
    pub backend: Box<dyn Backend>,
    pub name: String,
}

/// What only the software rasterizer has.
pub enum Need {
    /// For this flag.
    Floats(&'static str),
    Quads,
}

impl Renderer {
    pub fn open(self, context: &mut Context, need: Option<Need>) -> Result<NamedBackend> {
        let software = |why: &str| NamedBackend {
            backend: Box::<Software>::default(),
            name: format!("cpu (the software rasterizer{why})"),
        };
        let Some(open) = context.gpu.filter(|_| self != Self::Cpu) else { return Ok(software("")) };
        match need {
            Some(Need::Floats(flag)) => {
                let cure = format!("leave out --renderer, or leave out {flag}");
                ensure!(self == Self::Auto, "{flag} needs float pixels, which --renderer wgpu does not have; {cure}");
                return Ok(software(&format!(", which {flag} needs")));
            }
            Some(Need::Quads) => {
                ensure!(self == Self::Auto, "--renderer wgpu draws at most {MOST_WGPU_QUADS} quads; leave it out");
                return Ok(software(", which so many quads need"));
            }
            None => {}
        }
        match open() {
            Ok((backend, name)) => Ok(NamedBackend { backend, name: format!("wgpu ({name})") }),
            Err(error) if self == Self::Auto => {
                let message = format!("falling back to the software rasterizer, which gives the same picture: {error}");
                context.warn("no-gpu", message);
                Ok(software(""))
            }
            Err(error) => Err(error).context("--renderer wgpu cannot be used, though --renderer cpu can"),
        }
    }
}
