//! `costly-layer`: one emitter takes much of the effect's particles or fill, and shows little for it.

use super::{Analysis, Finding, over_time};
use crate::lint::advice::percent;
use crate::lint::visibility::FAINT;

/// The share of the effect's cost from which an emitter's counts as much.
const MUCH: f32 = 0.4;
/// Fewer particles, or fewer paintings of the field, cost too little to matter.
const LEAST_PARTICLES: f32 = 500.0;
const LEAST_FILL: f32 = 3.0;
/// The share of what the effect shows under which an emitter's counts as little.
const LITTLE: f32 = 0.05;
/// The share of its life that a particle may spend unseen.
const MOST_UNSEEN: f32 = 0.6;

pub fn check<'a>(analysis: &'a Analysis) -> impl Iterator<Item = Finding> + 'a {
    let shares = |values: Vec<f32>| {
        let total = values.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        Vec::from_iter(values.into_iter().map(|value| value / total))
    };
    let weights = &analysis.survey.weights;
    let lives = over_time(analysis, |part| part.live as f32);
    let particle_shares = shares(lives.iter().zip(weights).map(|(live, weight)| live * weight).collect());
    let fill_shares = shares(over_time(analysis, |part| part.fill));
    let shown_shares = shares(over_time(analysis, |part| part.plain + part.seen / 10.0));
    analysis.emitting().filter_map(move |index| {
        let parts = || analysis.survey.parts(index);
        let live = parts().map(|part| part.live).max()? as f32 * weights[index];
        let fill = parts().map(|part| part.fill).fold(0.0, f32::max);
        let has_many = live >= LEAST_PARTICLES && particle_shares[index] >= MUCH;
        let paints_much = fill >= LEAST_FILL && fill_shares[index] >= MUCH;
        let life = &analysis.visibility[index].0;
        let last_seen = life.iter().rposition(|step| step.contrast >= FAINT / 2.0);
        let unseen = last_seen.map_or(0.0, |last| 1.0 - (last + 1) as f32 / life.len() as f32);
        let has_children = analysis.graph.links_from(analysis.system, index).next().is_some();

        let cost = match (has_many, paints_much) {
            _ if has_children => return None,
            (true, _) => format!("has {live:.0} particles, {} of the effect's", percent(particle_shares[index])),
            (_, true) => {
                format!("paints the field {fill:.0} times over, {} of the effect's fill", percent(fill_shares[index]))
            }
            _ => return None,
        };
        let waste = if unseen > MOST_UNSEEN {
            format!(
                "they are unseen for the last {} of their lives. Shorten --lifetime, and stretch the curves to match",
                percent(unseen)
            )
        } else if shown_shares[index] < LITTLE {
            format!(
                "it is {} of what shows. Look at it with render --solo; then use fewer and stronger, or remove it",
                percent(shown_shares[index])
            )
        } else {
            return None;
        };
        Some(analysis.warn("costly-layer", index, "emission", &format!("{cost}, but {waste}")))
    })
}
