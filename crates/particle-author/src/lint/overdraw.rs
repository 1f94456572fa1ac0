//! `overdraw`: the quads of one moment paint the field many times over, which is what slows a GPU.

use super::Finding;
use super::advice;
use super::analysis::Analysis;
use super::survey::Snapshot;
use crate::parts::is_band;

/// The most times that the field may be painted.
const MOST: f32 = 25.0;
/// What a cure aims for.
const AIM: f32 = 15.0;

pub fn check(analysis: &Analysis) -> Vec<Finding> {
    let snapshots = &analysis.survey.snapshots;
    let fill = |it: &Snapshot| it.parts.iter().map(|part| part.fill).sum::<f32>();
    let Some(worst) = snapshots.iter().max_by(|a, b| fill(a).total_cmp(&fill(b))).filter(|it| fill(it) > MOST) else {
        return Vec::new();
    };
    let share = AIM / fill(worst);
    let loads: Vec<_> = worst.parts.iter().map(|part| part.fill).collect();
    let culprits = advice::culprits(&loads, share / 2.0);
    let cure = advice::for_each(&analysis.system.emitters, &culprits, &loads, |index| {
        let emitter = &analysis.system.emitters[index];
        let look = &emitter.particle;
        advice::thinned(analysis, emitter, share.into(), |share| {
            // Shrinking a quad first takes away what hangs over the edge, and a strip or streak only gets thinner.
            let widest = analysis.survey.parts(index).map(|part| part.area).fold(0.0, f32::max);
            let area = share * f64::from(loads[index] / widest);
            let factor =
                if is_band(emitter) || look.trail_ms.or(look.streak_ms).is_some() { area } else { area.sqrt() };
            advice::scaled("size", look.size_curve.as_ref(), factor)
        })
    });
    let report = |&first: &usize| {
        let paints = if loads[first] < fill(worst) - 0.5 { "and the other emitters paint" } else { "paints" };
        let message = format!(
            "{paints} the field {:.0} times over at {:.0} ms; more than {MOST} is slow to draw. Try {cure}",
            fill(worst),
            worst.time_ms
        );
        analysis.warn("overdraw", first, "particle/sizeCurve", &message).cured_by(cure)
    };
    Vec::from_iter(culprits.first().map(report))
}
