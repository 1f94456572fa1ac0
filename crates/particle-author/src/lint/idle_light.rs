//! `idle-light`: a light never shines, or in 2D has nothing to shine on.

use super::Finding;
use super::analysis::Analysis;
use super::cure::Cure;
use super::curve;
use super::visibility::Visibility;
use crate::shell::named;
use particle_core::model::{Color, Curve, Emitter, Interp, Light};

/// A light that has less than this of its full strength, all through life, is not seen.
const DIM: f32 = 0.01;
/// The reach of an advised light, as a share of the field's largest extent.
const REACH: f64 = 0.25;

pub fn check(analysis: &Analysis) -> Vec<Finding> {
    let judge = |index: usize| {
        let light = analysis.system.emitters[index].light.as_ref()?;
        dark(analysis, index, light).or_else(|| unreceived(analysis, index))
    };
    analysis.emitting().filter_map(judge).collect()
}

fn dark(analysis: &Analysis, index: usize, light: &Light) -> Option<Finding> {
    let visibility = &analysis.visibility[index];
    let fade = |sample: &Visibility| if light.intensity_curve.is_some() { 1.0 } else { sample.presence };
    // Light is the square of sRGB.
    let strength = |color: f32| color * color;
    let mut mended = light.clone();
    let (key, why) = if light.radius <= 0.0 {
        mended.radius = REACH * analysis.system.extents().into_iter().fold(0.0, f64::max);
        ("radius", "its radius is 0")
    } else if light.intensity == Some(0.0) {
        mended.intensity = None;
        ("intensity", "its intensity is 0")
    } else if light.intensity_curve.as_ref().is_some_and(|keys| curve::most(keys) <= 0.0) {
        mended.intensity_curve = Some(dying());
        ("intensityCurve", "its intensity keys are all 0")
    } else if visibility.most(fade) < DIM {
        mended.intensity_curve = Some(dying());
        ("intensityCurve", "it fades as its particle does, and that is always clear")
    } else if light.color.is_some_and(|color| color.to_unit().into_iter().all(|channel| strength(channel) < DIM)) {
        mended.color = Some(Color([255; 3]));
        ("color", "its colour is black")
    } else if light.color.is_none() && visibility.most(|sample| strength(sample.brightness)) < DIM {
        mended.color = Some(Color([255; 3]));
        ("color", "it has its particle's colour, which is black")
    } else {
        return None;
    };
    let cure = replace(analysis, &analysis.system.emitters[index], &mended);
    let message = format!("has a light that never shines: {why}. Try {cure}");
    Some(analysis.warn("idle-light", index, &format!("light/{key}"), &message).cured_by(cure))
}

fn dying() -> Curve {
    Curve::new(Interp::Linear, 1.0, 0.0)
}

/// `add-light` keeps nothing of the light that it replaces, so the command gives every field.
fn replace(analysis: &Analysis, emitter: &Emitter, light: &Light) -> Cure {
    analysis.command(&crate::rebuild::light_line(&emitter.name, light))
}

/// In 3D a light also falls on the game's scene.
fn unreceived(analysis: &Analysis, index: usize) -> Option<Finding> {
    let emitters = &analysis.system.emitters;
    let is_received =
        !analysis.system.is_planar() || analysis.emitting().any(|it| emitters[it].material.lit > Some(0.0));
    let message = format!(
        "has a light, but no emitter is lit, so it changes nothing. Give smoke or the like set-material --lit 1, \
         or run {}",
        analysis.command(&format!("remove-light {}", named("--emitter", &emitters[index].name)))
    );
    (!is_received).then(|| analysis.warn("idle-light", index, "light", &message))
}
