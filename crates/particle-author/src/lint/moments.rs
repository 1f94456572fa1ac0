//! Chooses when to look at an effect, from when its emitters are active rather than from its frames.

use super::graph::LinkGraph;
use crate::timing::lifetimes;
use particle_core::Effect;
use particle_core::model::{Emission, Emitter, System};

/// Shares of an emitter's active time, the most telling first.
const SHARES: [f64; 9] = [0.375, 0.0, 0.125, 0.625, 0.25, 0.5, 0.875, 0.75, 0.0625];

#[derive(Clone, Copy)]
pub struct Moment {
    pub time_ms: f64,
    /// The furthest on either side that it can stand for.
    pub reach_ms: f64,
}

/// The most telling first, so that a costly effect can do with the first few. A one-shot's first is its end.
pub fn wanted(effect: &Effect, graph: &LinkGraph) -> Vec<Moment> {
    let system = effect.system();
    let duration = f64::from(*effect.system().duration_ms);
    let mut emitters: Vec<_> = (0..system.emitters.len()).collect();
    emitters.sort_by_key(|&emitter| std::cmp::Reverse(effect.projection().emitters[emitter]));
    let steady = system.looping && system.emitters.iter().all(|emitter| is_steady(system, emitter));
    let mut spans = Vec::new();
    let mut first_lives = Vec::new();
    for emitter in emitters {
        let Some([first, last]) = graph.births(emitter) else { continue };
        let lifetime = lifetimes(&system.emitters[emitter])[1];
        let room = if system.looping { duration } else { duration - first };
        let length = (last + lifetime - first).min(if steady { room / 4.0 } else { room });
        spans.extend((length > 0.0).then_some((first, length)));
        // Brief bursts that repeat could fall between all the others.
        first_lives.extend((length > 4.0 * lifetime).then_some((first + lifetime / 4.0, lifetime)));
    }
    let mut moments = Vec::from_iter((!system.looping).then_some(Moment { time_ms: duration, reach_ms: 0.0 }));
    let spread = SHARES.iter().flat_map(|share| spans.iter().map(move |&(at, length)| (at + length * share, length)));
    for (time, length) in spread.chain(first_lives) {
        let time_ms = if system.looping { time % duration } else { time };
        match moments.iter_mut().find(|known| (known.time_ms - time_ms).abs() < length / 20.0) {
            Some(known) => known.reach_ms = known.reach_ms.max(length / 8.0),
            None => moments.push(Moment { time_ms, reach_ms: length / 8.0 }),
        }
    }
    moments
}

/// Whether it looks much the same all through a loop, so that a part of the cycle tells as much as the whole.
fn is_steady(system: &System, emitter: &Emitter) -> bool {
    let births = |rate: f64| rate * f64::from(*system.duration_ms) / 1000.0;
    let flows =
        matches!(emitter.emission, Emission::Rate { rate, start_ms: None, stop_ms: None, .. } if births(rate) >= 100.0);
    flows && emitter.path.is_empty() && emitter.spin.is_none()
}
