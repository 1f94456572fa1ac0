//! `hue-shift`: intensity clips a colour's strongest channel and goes on raising the others, so orange turns yellow.

use super::{Analysis, Finding, over_time, tints};
use crate::lint::advice::tidy;
use crate::words;
use glam::Vec3;
use particle_core::model::Color;

/// In degrees of hue.
const LEAST_SHIFT: f32 = 25.0;
/// A paler colour reads as a white-hot core, which is what intensity is for.
const LEAST_SATURATION: f32 = 0.35;
/// The share of the effect that an emitter must be, and the radius in pixels, for its hue to matter.
const LEAST_SHARE: f32 = 0.2;
const LEAST_PIXELS: f32 = 4.0;
/// How much of a soft sprite's peak most of it shows.
const TYPICAL_TEXEL: f32 = 0.7;

pub fn check(analysis: &Analysis) -> Vec<Finding> {
    let areas = over_time(analysis, |part| part.plain);
    let total: f32 = areas.iter().sum();
    let noted = |index: usize| {
        let emitter = &analysis.system.emitters[index];
        let intensity = emitter.particle.intensity.filter(|&intensity| intensity > 1.0)?;
        let [chosen, shown] = burnt(analysis, index, intensity as f32)?;
        let steps = (1..40).map(|step| tidy(intensity * 0.9_f64.powi(step)).max(1.0));
        let calm = steps.into_iter().find(|&lower| burnt(analysis, index, lower as f32).is_none()).unwrap_or(1.0);
        let cure = analysis.restyle(emitter, &format!("--intensity {}", words::number(calm)));
        let message = format!(
            "is {chosen}, but --intensity {} burns it to {shown}. Use a colour with less of its second channel, or try {cure}",
            words::number(intensity)
        );
        Some(analysis.warn("hue-shift", index, "particle/intensity", &message).cured_by(cure))
    };
    analysis.emitting().filter(|&index| areas[index] > LEAST_SHARE * total).filter_map(noted).collect()
}

/// The colour as it was chosen and as it shows, if they differ in hue for most of what shows of a particle's life.
fn burnt(analysis: &Analysis, index: usize, intensity: f32) -> Option<[Color; 2]> {
    let emitter = &analysis.system.emitters[index];
    let unit_pixels = analysis.camera.unit_pixels * analysis.breadth(emitter);
    let (mut all, mut shifted) = (0.0, 0.0);
    let mut worst = (0.0, [Vec3::ZERO; 2]);
    let tints = tints(emitter);
    for step in analysis.visibility[index].0.iter().filter(|step| step.size * unit_pixels >= LEAST_PIXELS) {
        for chosen in tints.iter().map(|&tint| tint * Vec3::from(step.color)) {
            let shown = (chosen * intensity * step.presence * TYPICAL_TEXEL).min(Vec3::ONE);
            let weight = step.presence * step.size * step.size;
            let shift = (hue(shown) - hue(chosen) + 180.0).rem_euclid(360.0) - 180.0;
            all += weight;
            if shift.abs() >= LEAST_SHIFT && 1.0 - shown.min_element() >= LEAST_SATURATION {
                shifted += weight;
                worst = if weight > worst.0 { (weight, [chosen, shown]) } else { worst };
            }
        }
    }
    (shifted > all / 2.0).then(|| worst.1.map(|color| Color(color.to_array().map(|part| (part * 255.0).round() as u8))))
}

/// In degrees from red.
fn hue(color: Vec3) -> f32 {
    (3_f32.sqrt() * (color.y - color.z)).atan2(2.0 * color.x - color.y - color.z).to_degrees()
}
