//! What is wrong with an effect that can be played.

mod links;
mod portable;

pub use portable::unportable;

use crate::ceiling::{Ceiling, Load};
use crate::json::Fault;
use particle_core::{Effect, PlayOptions, Simulator};
use particle_render::{Frames, SpriteProblem, Sprites};
use serde::Serialize;

/// The code of every warning. They are stable, since scripts pass them to `--allow`.
pub const WARNINGS: [&str; 11] = [
    "out-of-field",
    "invisible",
    "cut-off",
    "pop",
    "blown-out",
    "overdraw",
    "missing-sprite",
    "idle-link",
    "duplicate-name",
    "unknown-key",
    "stale",
];

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Serialize)]
pub struct Finding {
    pub severity: Severity,
    pub code: &'static str,
    #[serde(flatten)]
    pub fault: Fault,
}

impl Finding {
    pub fn error(code: &'static str, fault: Fault) -> Self {
        Self { severity: Severity::Error, code, fault }
    }

    pub fn warning(code: &'static str, fault: Fault) -> Self {
        Self { severity: Severity::Warning, code, fault }
    }

    /// The code and the message, with no place.
    pub fn brief(&self) -> String {
        format!("[{}] {}", self.code, self.fault.message)
    }
}

/// What playing an effect showed.
pub struct Diagnosis {
    /// The most particles alive in a frame.
    pub peak: usize,
    pub findings: Vec<Finding>,
}

/// The errors that need no play: an effect that is empty, or over its ceiling.
pub fn standing(effect: &Effect, ceiling: Ceiling) -> Vec<Finding> {
    let (system, at) = (effect.system(), |message: String| Fault::new("/emitters", message));
    if effect.projection().total == 0 {
        let cause = match system.emitters.len() {
            0 => "there are no emitters; start with add-emitter or recipe",
            _ => "every emitter has a --rate or --burst of 0, starts after the end, or is the child of one that does",
        };
        return vec![Finding::error("empty", at(format!("the effect is empty: {cause}")))];
    }
    let excesses = ceiling.excesses(system, ceiling.load(system), Load::default());
    excesses.into_iter().map(|message| Finding::error("over-budget", at(message))).collect()
}

/// Plays the effect as its preview does.
pub fn diagnose(effect: &Effect, _sprites: &Sprites, problems: &[SpriteProblem], seed: u64) -> Diagnosis {
    let (frames, mut simulator) = (Frames::of(effect.system()), Simulator::new(effect, PlayOptions::preview(seed)));
    let live = |frame| {
        simulator.seek(frames.time_ms(frame));
        simulator.live_count()
    };
    let peak = (0..frames.count()).map(live).max().unwrap_or(0);
    Diagnosis { peak, findings: links::references(effect.system(), problems) }
}
