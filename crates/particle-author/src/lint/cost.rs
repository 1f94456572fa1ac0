//! Estimates what a play costs before it is made, so that the work is bounded without reading a clock. The unit is
//! one particle taken through one tick.

use crate::timing::lifetimes;
use particle_core::model::{Event, System};
use particle_core::{Effect, limits};
use std::collections::HashMap;

const TICK_MS: f64 = 1000.0 / 60.0;
/// The simulator keeps one seek to about this much, by taking longer ticks.
const SEEK: f64 = 2e7;
/// But it takes at least this many, whatever they cost.
const SEEK_TICKS: f64 = 16.0;
/// An emitter's own cost in each tick, and a birth's.
const UPKEEP: f64 = 8.0;

pub struct Cost {
    /// For each emitter, the cost of its particles in a tick, and the most ticks of a seek in which it has any.
    emitters: Vec<(f64, f64)>,
    upkeep: f64,
    /// Of any seek.
    max_seek: f64,
    reach_ms: f64,
    warm: bool,
}

impl Cost {
    pub fn of(effect: &Effect) -> Self {
        let system = effect.system();
        let cap = f64::from(limits::PARTICLES);
        let projection = effect.projection();
        let links = link_costs(system);
        let mut emitters = Vec::new();
        let mut upkeep = if projection.total as f64 > cap { 8.0 * cap } else { 0.0 };
        for (emitter, &live) in system.emitters.iter().zip(&projection.emitters) {
            let solids = [&system.forces, &emitter.forces].map(|forces| {
                forces.colliders.iter().flatten().count() as f64 / 2.0
                    + forces.attractors.iter().flatten().count() as f64 / 8.0
            });
            let links = links.get(emitter.name.as_str());
            let lifetime = lifetimes(emitter)[1];
            let each = 1.0 + solids[0] + solids[1] + links.unwrap_or(&0.0);
            let births = UPKEEP * TICK_MS / lifetime;
            let busy_ms = if links.is_some() { effect.reach_ms() } else { lifetime };
            emitters.push(((live as f64).min(cap) * (each + births), 2.0 * busy_ms / TICK_MS + 1.0));
            upkeep += UPKEEP * each;
        }
        let tick = emitters.iter().map(|emitter| emitter.0).fold(0.0, f64::max);
        Self {
            emitters,
            upkeep,
            max_seek: SEEK.max(SEEK_TICKS * tick),
            reach_ms: effect.reach_ms(),
            warm: system.looping,
        }
    }

    /// Of moving on by this many ms.
    pub fn seek(&self, gap_ms: f64) -> f64 {
        let ticks = gap_ms.min(self.reach_ms + TICK_MS) / TICK_MS;
        let particles: f64 = self.emitters.iter().map(|&(tick, busy)| tick * ticks.min(busy)).sum();
        (particles + self.upkeep * ticks).min(self.max_seek)
    }

    /// Of a play that stops at each of these times, which are in order, and spends `look` there.
    pub fn play(&self, times: impl IntoIterator<Item = f64>, look: f64) -> f64 {
        let mut before = if self.warm { f64::MIN } else { 0.0 };
        times.into_iter().map(|time| self.seek(time - std::mem::replace(&mut before, time)) + look).sum()
    }

    /// As many from the front of `wanted` as `allowance` pays for, and at least one, in order of time.
    pub fn afford<T: Copy>(&self, wanted: &[T], time: impl Fn(&T) -> f64, look: f64, allowance: f64) -> Vec<T> {
        let mut count = wanted.len();
        loop {
            let mut chosen = wanted[..count].to_vec();
            chosen.sort_by(|a, b| time(a).total_cmp(&time(b)));
            if count <= 1 || self.play(chosen.iter().map(&time), look) <= allowance {
                return chosen;
            }
            count = count * 3 / 4;
        }
    }
}

/// What its links add to the cost of each parent's particles.
fn link_costs(system: &System) -> HashMap<&str, f64> {
    let mut costs = HashMap::new();
    for link in &system.sub_emitters {
        *costs.entry(link.parent.as_str()).or_default() += if link.event() == Event::Step { 1.0 } else { 0.05 };
    }
    costs
}
