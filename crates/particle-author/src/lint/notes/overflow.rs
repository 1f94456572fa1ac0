//! `overflow`: much of an emitter lies outside its field, which is all that a flipbook or a 2D preview shows.

use super::{Analysis, Finding, greatest, over_time};
use crate::lint::advice::percent;
use particle_core::model::{Emitter, Shape};

/// The share of an emitter that may lie outside, unless it is less than this other share of the effect.
const MOST: f32 = 0.2;
const SLIGHT: f32 = 0.01;
/// A shape that is this much of the field's width is meant to fill it from edge to edge, as weather does.
const SPANNING: f64 = 0.9;

pub fn check(analysis: &Analysis) -> Option<Finding> {
    let system = analysis.system;
    let spans = |emitter: &Emitter| {
        matches!(emitter.shape, Shape::Box | Shape::Edge) && emitter.extent.size[0] >= SPANNING * system.extents()[0]
    };
    if system.emitters.iter().any(spans) {
        return None;
    }
    let [all, outside] = [0, 1].map(|which| over_time(analysis, |part| part.ink[which]));
    let least = SLIGHT * all.iter().sum::<f32>();
    let shares =
        Vec::from_iter(outside.iter().zip(&all).map(|(outside, &all)| if all > least { outside / all } else { 0.0 }));
    let worst = greatest(&shares).filter(|&worst| shares[worst] > MOST)?;
    let message = format!(
        "lies {} outside the field. A game draws it all, but a GIF or a bake may crop it. For a recipe, give recipe \
         --contain; otherwise see transform --scale and --move",
        percent(shares[worst])
    );
    Some(analysis.warn("overflow", worst, "position", &message))
}
