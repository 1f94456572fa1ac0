//! The most particles and draw calls that an effect may need.

use crate::error::{Error, ErrorKind, Result};
use crate::shell::printable;
use particle_core::model::System;
use particle_core::{Effect, limits, project};

/// A target that games ship on, with its own limits on particles and draw calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Platform {
    /// 500 particles and 5 draw calls.
    MobileLow,
    /// 2,000 and 10.
    MobileHigh,
    /// 5,000 and 15.
    Vr,
    /// 10,000 and 20.
    PcLow,
    /// 10,000 and 50.
    Console,
    /// 10,000 and 100.
    PcHigh,
}

/// The budget, lowered by a platform if there is one.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Ceiling {
    pub particles: u64,
    draw_calls: Option<usize>,
    /// Words that name the platform, or none.
    of: &'static str,
}

/// What a system needs.
#[derive(Clone, Copy, Default)]
pub struct Load {
    pub particles: u64,
    /// [`Ceiling::load`] counts them only under a ceiling that limits them.
    draw_calls: usize,
}

impl Load {
    pub fn of(effect: &Effect) -> Self {
        Self { particles: effect.projection().total, draw_calls: effect.draw_calls() }
    }
}

#[doc(hidden)]
impl Ceiling {
    pub fn new(platform: Option<Platform>) -> Self {
        let (particles, draw_calls, of) = match platform {
            None => return Self { particles: limits::PARTICLES.into(), draw_calls: None, of: "" },
            Some(Platform::MobileLow) => (500, 5, " of mobile-low"),
            Some(Platform::MobileHigh) => (2000, 10, " of mobile-high"),
            Some(Platform::Vr) => (5000, 15, " of vr"),
            Some(Platform::PcLow) => (10_000, 20, " of pc-low"),
            Some(Platform::Console) => (10_000, 50, " of console"),
            Some(Platform::PcHigh) => (10_000, 100, " of pc-high"),
        };
        Self { particles, draw_calls: Some(draw_calls), of }
    }

    pub fn load(self, system: &System) -> Load {
        match self.draw_calls.and_then(|_| Effect::new(system).ok()) {
            Some(effect) => Load::of(&effect),
            None => Load { particles: project(system).total, draw_calls: 0 },
        }
    }

    /// Says how `system` passes the ceiling. One that needs no more than `before` passes, so that an effect that is
    /// over budget can be turned down a step at a time.
    pub fn excesses(self, system: &System, load: Load, before: Load) -> Vec<String> {
        let mut excesses = Vec::new();
        if load.particles > self.particles.max(before.particles) {
            excesses.push(self.too_many_particles(system));
        }
        if let Some(most) = self.draw_calls.filter(|&most| load.draw_calls > most.max(before.draw_calls)) {
            excesses.push(format!(
                "the effect needs {} draw calls, over the {most}{}. Each change of --sprite, --blend, --intensity or \
                 material from one emitter to the next costs one, as does each --glow and --trail; share \
                 or drop some",
                load.draw_calls, self.of
            ));
        }
        excesses
    }

    /// Refuses a change that leaves `system` over the ceiling and needing more than before.
    pub fn admit(self, system: &System, before: Load) -> Result<Load> {
        let load = self.load(system);
        let excesses = self.excesses(system, load, before);
        if excesses.is_empty() { Ok(load) } else { Err(Error::new(ErrorKind::OverBudget, excesses.join("\n"))) }
    }

    /// Scripts match the shape of this message.
    fn too_many_particles(self, system: &System) -> String {
        let projection = project(system);
        let mut shares: Vec<_> = system.emitters.iter().zip(projection.emitters).collect();
        shares.sort_by_key(|share| std::cmp::Reverse(share.1));
        let mut message = format!(
            "the effect would hold about {} particles at once, over the {}-particle budget{}. Lower --rate, \
             --lifetime or --burst on the largest emitters; a child counts once for each particle of its parent:",
            projection.total, self.particles, self.of
        );
        for (emitter, live) in shares {
            message += &format!("\n  {:<20} ~{live} live", printable(&emitter.name));
        }
        message
    }
}
