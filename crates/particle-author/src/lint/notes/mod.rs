//! What misleads an author, but may be meant. Each of these is a note, which fails nothing unless it is asked for.

mod costly_layer;
mod daylight;
mod hue_shift;
mod overflow;
mod ropes;

use super::analysis::Analysis;
use super::survey::Part;
use super::{Finding, Severity};
use glam::Vec3;
use particle_core::model::Emitter;

/// `warnings` are those that the effect has, which a note need not repeat.
pub fn check(analysis: &Analysis, warnings: &[Finding]) -> Vec<Finding> {
    let has = |code: &str| warnings.iter().any(|warning| warning.code == code);
    let mut notes = hue_shift::check(analysis);
    notes.extend(daylight::check(analysis));
    notes.extend(ropes::check(analysis));
    notes.extend(costly_layer::check(analysis).filter(|_| !has("invisible") && !has("overdraw")));
    notes.extend(overflow::check(analysis).filter(|_| !has("out-of-field")));
    notes.into_iter().map(|note| Finding { severity: Severity::Note, ..note }).collect()
}

/// For each emitter, a measure of its part summed over the play.
fn over_time(analysis: &Analysis, measure: impl Fn(&Part) -> f32) -> Vec<f32> {
    let snapshots = &analysis.survey.snapshots;
    let sum = |emitter: usize| snapshots.iter().map(|it| measure(&it.parts[emitter]) * it.weight_ms as f32).sum();
    (0..analysis.system.emitters.len()).map(sum).collect()
}

fn greatest(values: &[f32]) -> Option<usize> {
    (0..values.len()).max_by(|&a, &b| values[a].total_cmp(&values[b]))
}

/// The colours that multiply an emitter's gradient: those of its palette, by those of its ramp.
fn tints(emitter: &Emitter) -> Vec<Vec3> {
    let or_white = |colors: Vec<Vec3>| if colors.is_empty() { vec![Vec3::ONE] } else { colors };
    let palette = or_white(emitter.particle.palette.iter().flatten().map(|color| color.to_unit().into()).collect());
    let ramp = or_white(emitter.material.ramp.iter().flatten().map(|stop| stop.color.to_unit().into()).collect());
    palette.iter().flat_map(|&entry| ramp.iter().map(move |&stop| entry * stop)).collect()
}
