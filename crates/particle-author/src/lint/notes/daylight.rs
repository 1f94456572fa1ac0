//! `daylight`: the effect vanishes on a light background, where added light has nothing left to add.

use super::{Analysis, Finding, greatest, over_time, tints};
use crate::lint::visibility::cover_share;
use glam::Vec3;

/// About that of a sheet's light row.
const BACKGROUND: f32 = 0.87;
/// How far a particle must darken a channel of that to show on it.
const LEAST_DARKENING: f32 = 0.12;
/// The share of the effect that must still show.
const LEAST_LEFT: f32 = 0.1;

pub fn check(analysis: &Analysis) -> Option<Finding> {
    let areas = over_time(analysis, |part| part.seen);
    let shows = |index: usize| darkening(analysis, index, None) >= LEAST_DARKENING;
    let left: f32 = analysis.emitting().filter(|&index| shows(index)).map(|index| areas[index]).sum();
    let main = greatest(&areas).filter(|_| left < LEAST_LEFT * areas.iter().sum::<f32>())?;
    let emitter = &analysis.system.emitters[main];
    let would_show = darkening(analysis, main, Some(0.8)) >= LEAST_DARKENING;
    let cure = would_show.then(|| analysis.reshade(emitter, "--additive 0.2"));
    let advice = cure
        .as_ref()
        .map_or("give it a deeper colour and set-material --additive 0.2".into(), |cure| format!("try {cure}"));
    let message =
        format!("and the rest of the effect all but vanish on a light background. If it will play on one, {advice}");
    Some(analysis.warn("daylight", main, "particle/blend", &message).cured_by(cure))
}

/// The most that a particle takes from any channel of the background, with its own share of cover or with another.
fn darkening(analysis: &Analysis, index: usize, cover: Option<f32>) -> f32 {
    let emitter = &analysis.system.emitters[index];
    let resolved = analysis.resolved[index];
    let cover = cover.unwrap_or_else(|| cover_share(emitter, resolved));
    // Light leaves a shaded side, and so does a grey sprite.
    let is_shaded = resolved.lit > 0.0 || matches!(emitter.particle.sprite.as_deref(), Some("smoke" | "billow"));
    let gain = emitter.particle.intensity.unwrap_or(1.0) as f32 * if is_shaded { 0.6 } else { 1.0 };
    let tint = tints(emitter).into_iter().fold(Vec3::ONE, Vec3::min);
    analysis.visibility[index]
        .most(|step| (BACKGROUND * cover - (Vec3::from(step.color) * tint).min_element() * gain) * step.presence)
}
