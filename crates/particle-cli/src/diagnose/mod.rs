//! What is wrong with an effect that can be played.

mod advice;
mod blown_out;
mod case;
mod cost;
mod cut_off;
mod family;
mod idle_link;
mod invisible;
mod moments;
mod names;
mod obstacle;
mod out_of_field;
mod overdraw;
mod peak;
mod picture;
mod pop;
mod portable;
mod probe;
mod sprite_aspect;
mod stamp;
mod survey;
mod tones;

pub use portable::unportable;

use crate::ceiling::{Ceiling, Load};
use crate::json::Fault;
use case::Case;
use family::Family;
use particle_core::Effect;
use particle_render::{SpriteProblem, Sprites};
use serde::Serialize;

/// The code of every warning. They are stable, since scripts pass them to `--allow`.
pub const WARNINGS: [&str; 12] = [
    "out-of-field",
    "invisible",
    "cut-off",
    "pop",
    "blown-out",
    "overdraw",
    "missing-sprite",
    "sprite-aspect",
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
    let excesses = ceiling.excesses(system, Load::of(effect), Load::default());
    excesses.into_iter().map(|message| Finding::error("over-budget", at(message))).collect()
}

/// Plays the effect as its preview does, and looks for what a viewer would call a mistake. The work is bounded: what
/// is too costly to measure gets no warning.
pub fn diagnose(
    effect: &Effect,
    sprites: &Sprites,
    problems: &[SpriteProblem],
    seed: u64,
    config_flag: &str,
) -> Diagnosis {
    let (family, mut findings) = (Family::of(effect.system()), Vec::new());
    if let Some(case) = Case::open(effect, &family, sprites, seed, config_flag) {
        findings.extend(idle_link::check(&case).into_iter().chain(names::check(&case, problems)));
        findings.extend(sprite_aspect::check(&case, sprites));
        // An empty effect has its own error.
        if effect.projection().total > 0 {
            let checks =
                [out_of_field::check, invisible::check, cut_off::check, pop::check, blown_out::check, overdraw::check];
            findings.extend(checks.iter().flat_map(|check| check(&case)));
        }
    }
    Diagnosis { peak: peak::peak(effect, &family, seed), findings }
}
