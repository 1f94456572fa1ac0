//! `invisible`, for a strip or a beam whose particles may be plain to see, but which has no length or no breadth.

use super::Finding;
use super::analysis::Analysis;
use super::curve;
use super::graph::{amount, is_still};
use crate::parts::is_band;
use crate::timing::lifetimes;
use particle_core::model::{Emission, Event};

/// The particles that an advised strip has at once.
const JOINTS: f64 = 16.0;

pub fn unseen(analysis: &Analysis, index: usize) -> Option<Finding> {
    let emitter = &analysis.system.emitters[index];
    if !is_band(emitter) || emitter.beam.is_none() && emitter.particle.trail_ms > Some(0.0) {
        return None;
    }
    flattened(analysis, index).or_else(|| if emitter.beam.is_none() { unjoined(analysis, index) } else { None })
}

fn flattened(analysis: &Analysis, index: usize) -> Option<Finding> {
    let emitter = &analysis.system.emitters[index];
    let look = &emitter.particle;
    let curves = [
        ("width", "trailWidthCurve", &look.trail_width_curve),
        ("opacity", "trailOpacityCurve", &look.trail_opacity_curve),
    ];
    let (name, key, _) = curves.into_iter().find(|it| it.2.as_ref().is_some_and(|along| curve::most(along) <= 0.0))?;
    let cure = analysis.restyle(emitter, &format!("--trail-{name}-keys 1"));
    let message = format!("cannot be seen: its {name} is 0 all along it. Try {cure}");
    Some(analysis.warn("invisible", index, &format!("particle/{key}"), &message).cured_by(cure))
}

fn unjoined(analysis: &Analysis, index: usize) -> Option<Finding> {
    let emitter = &analysis.system.emitters[index];
    let mut links = analysis.system.sub_emitters.iter().filter(|link| link.emitter == emitter.name);
    let is_stepped = links.any(|link| link.event() == Event::Step);
    let is_rate = matches!(emitter.emission, Emission::Rate { .. });
    // A strip joins one burst, one run of a rate, or what one parent gives: on a trigger, a tenth of a rate.
    let joints_for_each = match is_rate {
        true if !is_stepped && analysis.system.is_child(&emitter.name) => 0.1,
        false if !is_stepped => 1.0,
        _ => lifetimes(emitter)[1] / 1000.0,
    };
    let (flag, given) = amount(emitter);
    if given * joints_for_each <= 1.0 {
        let more = (JOINTS / joints_for_each).ceil();
        let cure = analysis.edit(emitter, &format!("{flag} {more}"));
        let message = format!("is a strip that never has two particles to join, so nothing is drawn. Try {cure}");
        return Some(analysis.warn("invisible", index, "emission", &message).cured_by(cure));
    }
    let message = "is a strip whose particles are all at one point, so nothing is drawn. Move its emitter with \
                   edit-emitter --path or --spin, or give it a --speed";
    is_still(analysis.system, emitter).then(|| analysis.warn("invisible", index, "particle/strip", message))
}
