//! `blown-out`: much of the effect adds up to flat white, for longer than a flash.

use super::Finding;
use super::advice::{self, percent};
use super::analysis::Analysis;
use super::picture::POINTS;
use super::survey::WHITE;

/// The share of the lit area that may be white, over the whole play. Each point counts by its brightness, so that
/// a faint haze excuses nothing.
const MOST: f32 = 0.35;
/// A white patch under this share of the picture is a hot core.
const CORE: f32 = 0.02;
/// A larger one is a flash if it lasts a quarter of the play, kept within these limits.
const FLASH_MS: [f64; 2] = [300.0, 600.0];
/// An opacity under this has too few levels to fade smoothly, so fewer particles are advised instead.
const THINNEST: f64 = 0.1;

struct Clipping {
    /// Of the lit area.
    share: f32,
    /// How long there is more than a core.
    lasts_ms: f64,
}

pub fn check(analysis: &Analysis) -> Vec<Finding> {
    let snapshots = &analysis.survey.snapshots;
    let watched_ms: f64 = snapshots.iter().map(|snapshot| snapshot.weight_ms).sum();
    let flash_ms = (watched_ms / 4.0).clamp(FLASH_MS[0], FLASH_MS[1]);
    let flash_ms = if analysis.system.looping { flash_ms.min(watched_ms / 2.0) } else { flash_ms };
    let Clipping { share, lasts_ms } = clipping(analysis, 1.0);
    if share <= MOST || lasts_ms <= flash_ms {
        return Vec::new();
    }
    let is_calm = |&gain: &f32| clipping(analysis, gain).share < MOST / 2.0;
    let gain = (1..40).map(|step| 0.7_f32.powi(step)).find(is_calm).unwrap_or(1e-6);
    let load = |emitter: usize| snapshots.iter().map(|it| it.parts[emitter].clipping * it.weight_ms as f32).sum();
    let loads: Vec<_> = (0..analysis.visibility.len()).map(load).collect();
    let culprits = advice::culprits(&loads, (gain / 2.0).max(0.02));
    let cure = advice::for_each(&analysis.system.emitters, &culprits, &loads, |index| {
        let emitter = &analysis.system.emitters[index];
        let gain = f64::from(gain);
        let too_thin = f64::from(analysis.visibility[index].most(|sample| sample.opacity)) * gain < THINNEST;
        let fade = |factor| advice::scaled("opacity", emitter.particle.opacity_curve.as_ref(), factor);
        if too_thin { advice::thinned(analysis, emitter, gain, fade) } else { analysis.restyle(emitter, &fade(gain)) }
    });
    let message =
        format!("adds up to flat white over {} of the lit area. Use deeper colours, or try {cure}", percent(share));
    Vec::from_iter(
        culprits
            .first()
            .map(|&first| analysis.warn("blown-out", first, "particle/opacityCurve", &message).cured_by(cure)),
    )
}

/// With all the light multiplied by `gain`.
fn clipping(analysis: &Analysis, gain: f32) -> Clipping {
    let mut white_sum = 0.0;
    let mut lit_sum = 0.0;
    let mut lasts_ms = 0.0;
    for snapshot in &analysis.survey.snapshots {
        let white = snapshot.light.iter().filter(|[weakest, _]| weakest * gain >= WHITE).count() as f64;
        let lit: f64 = snapshot.light.iter().map(|[_, strongest]| f64::from((strongest * gain).min(1.0))).sum();
        white_sum += white * snapshot.weight_ms;
        lit_sum += lit * snapshot.weight_ms;
        lasts_ms += if white as f32 > CORE * POINTS as f32 { snapshot.weight_ms } else { 0.0 };
    }
    Clipping { share: if lit_sum > 0.0 { (white_sum / lit_sum) as f32 } else { 0.0 }, lasts_ms }
}
