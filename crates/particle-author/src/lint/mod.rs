//! What is wrong with an effect that can be played.

mod advice;
mod analysis;
mod blown_out;
mod coarse_sprite;
mod cost;
mod cure;
mod curve;
mod cut_off;
mod driven;
mod graph;
mod idle_light;
mod idle_link;
mod invisible;
mod mesh_extents;
mod mesh_picture;
mod moments;
mod names;
mod notes;
mod obstacle;
mod out_of_field;
mod overdraw;
mod peak;
mod picture;
mod pop;
mod portable;
mod probe;
mod report;
mod sprite_aspect;
mod strip;
mod survey;
mod visibility;

pub use report::{Lint, Report};

use crate::ceiling::{Ceiling, Load};
use crate::edit::Edit;
use crate::error::Fault;
use analysis::Analysis;
use cure::Cure;
use graph::LinkGraph;
use particle_core::{Effect, PlayOptions, limits};
use particle_render::{SpriteProblem, Sprites};
use serde::Serialize;

/// The code of every warning. They are stable, since scripts pass them to `--allow`.
pub const WARNINGS: [&str; 18] = [
    "out-of-field",
    "invisible",
    "cut-off",
    "pop",
    "blown-out",
    "overdraw",
    "missing-sprite",
    "missing-map",
    "missing-mesh",
    "missing-texture",
    "mesh-extents",
    "sprite-aspect",
    "idle-link",
    "idle-light",
    "idle-param",
    "duplicate-name",
    "unknown-key",
    "stale",
];

/// The code of every note. A note is advice, and fails nothing unless it is [asked for](Lint::warn).
pub const NOTES: [&str; 5] = ["hue-shift", "daylight", "ropes", "costly-layer", "overflow"];

/// Whether a finding always fails an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// It does.
    Error,
    /// Only if the lint is strict.
    Warning,
    /// It never does.
    Note,
}

/// One thing that is wrong with an effect.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// Whether it is an error or a warning.
    pub severity: Severity,
    /// A stable name for this sort of finding.
    pub code: &'static str,
    /// Where it is, and what is wrong.
    #[serde(flatten)]
    pub fault: Fault,
    /// The edits that the message advises first, in order. Empty if only the author can decide.
    pub cure: Vec<Edit>,
}

impl Finding {
    fn error(code: &'static str, fault: Fault) -> Self {
        Self { severity: Severity::Error, code, fault, cure: Vec::new() }
    }

    fn warning(code: &'static str, fault: Fault) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, fault) }
    }

    fn cured_by(self, cure: impl Into<Option<Cure>>) -> Self {
        Self { cure: cure.into().map_or(Vec::new(), |cure| cure.edits), ..self }
    }

    /// The code and the message, with no place.
    #[doc(hidden)]
    pub fn brief(&self) -> String {
        format!("[{}] {}", self.code, self.fault.message)
    }
}

/// What playing an effect showed.
pub struct Diagnosis {
    /// The most particles alive in a frame.
    pub peak: usize,
    pub findings: Vec<Finding>,
    pub notes: Vec<Finding>,
}

/// The errors that need no play: an effect that is empty, or over its ceiling.
pub fn standing(effect: &Effect, ceiling: &Ceiling) -> Vec<Finding> {
    let system = effect.system();
    let at = |message: String| Fault::new("/emitters", message);
    if effect.projection().total == 0 {
        let cause = match system.emitters.len() {
            0 => "there are no emitters; start with add-emitter or recipe",
            _ => "every emitter has a --rate or --burst of 0, starts after the end, or is the child of one that does",
        };
        return vec![Finding::error("empty", at(format!("the effect is empty: {cause}")))];
    }
    let excesses = ceiling.excesses(system, ceiling.load_of(effect), Load::default());
    excesses.into_iter().map(|message| Finding::error("over-budget", at(message))).collect()
}

/// Plays the effect as its preview does, and looks for what a viewer would call a mistake. The work is bounded: what
/// is too costly to measure gets no warning.
pub fn diagnose(
    effect: &Effect,
    sprites: &Sprites,
    problems: &[SpriteProblem],
    mut play: PlayOptions,
    config_flag: &str,
) -> Diagnosis {
    let system = effect.system();
    // An effect that is over a raised budget cannot be sampled, and has failed already.
    let fits = effect.projection().total <= play.max_particles.into();
    play.max_particles = if fits { play.max_particles.max(limits::PARTICLES) } else { limits::PARTICLES };
    let mut findings = match system.has_bindings() {
        true => driven::findings(effect, |frozen| {
            examine(frozen, &sprites.reindexed(effect, frozen), problems, play, config_flag)
        }),
        false => examine(effect, sprites, problems, play, config_flag),
    };
    findings.extend(driven::idle_params(system));
    let (notes, findings) = findings.into_iter().partition(|finding| finding.severity == Severity::Note);
    Diagnosis { peak: peak::peak(effect, &LinkGraph::of(system), play), findings, notes }
}

/// The effect has no bindings.
fn examine(
    effect: &Effect,
    sprites: &Sprites,
    problems: &[SpriteProblem],
    play: PlayOptions,
    config_flag: &str,
) -> Vec<Finding> {
    let graph = LinkGraph::of(effect.system());
    let mut findings = Vec::new();
    if let Some(analysis) = Analysis::open(effect, &graph, sprites, play, config_flag) {
        findings.extend(idle_link::check(&analysis).into_iter().chain(names::check(&analysis, problems, sprites)));
        findings.extend(idle_light::check(&analysis));
        findings.extend(mesh_extents::check(&analysis, sprites));
        findings.extend(sprite_aspect::check(&analysis, sprites));
        // An empty effect has its own error.
        if effect.projection().total > 0 {
            let checks =
                [out_of_field::check, invisible::check, cut_off::check, pop::check, blown_out::check, overdraw::check];
            findings.extend(checks.iter().flat_map(|check| check(&analysis)));
            // These come last, so that they take none of the work that the warnings may spend.
            findings.extend(notes::check(&analysis, &findings));
        }
    }
    findings
}
