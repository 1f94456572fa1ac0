//! When an emitter's particles are born and die, worked out from the system alone.

use particle_core::limits;
use particle_core::model::{Emission, Emitter, System, Whole};

/// The first and the last birth of a top-level emitter.
pub fn own_births(system: &System, emitter: &Emitter) -> Option<[f64; 2]> {
    births_within(emitter.emission, f64::from(*system.duration_ms))
}

pub fn births_within(emission: Emission, duration: f64) -> Option<[f64; 2]> {
    match emission {
        Emission::Rate { rate, start_ms, stop_ms, .. } => {
            let start = start_ms.unwrap_or(0.0).max(0.0);
            let stop = stop_ms.unwrap_or(duration).min(duration);
            (rate > 0.0 && start < stop).then_some([start, stop])
        }
        Emission::Burst { count, at_ms, interval_ms, repeat, .. } => {
            let first = at_ms.max(0.0);
            let interval = interval_ms.unwrap_or(duration).clamp(1.0, duration.max(1.0));
            let firings = ((duration - first) / interval).ceil().min(repeat.map_or(f64::MAX, |most| f64::from(*most)));
            (*count > 0 && first <= duration).then_some([first, first + (firings.max(1.0) - 1.0) * interval])
        }
    }
}

/// The shortest and the longest, in ms.
pub fn lifetimes(emitter: &Emitter) -> [f64; 2] {
    let spread = emitter.lifetime_spread.abs().min(limits::TIME_MS);
    [-spread, spread].map(|change| (emitter.lifetime_ms.min(limits::TIME_MS) + change).max(1.0))
}

/// Whether it is a loop's one particle, which lasts the whole cycle and so never goes out.
pub fn lasts_the_cycle(emitter: &Emitter, system: &System) -> bool {
    let is_single = matches!(emitter.emission, Emission::Burst { count: Whole(1), interval_ms: None, .. });
    let lasts = emitter.lifetime_ms == f64::from(*system.duration_ms) && emitter.lifetime_spread == 0.0;
    system.looping && is_single && lasts && !system.is_child(&emitter.name)
}

/// Whether its lifetime follows the cycle when that changes: it is such a beam, mesh or light, or is attached or bound.
/// A plain particle's does not, since released scripts rely on it staying as it was given.
pub fn is_steady(emitter: &Emitter, system: &System) -> bool {
    let is_fixture = emitter.beam.is_some() || emitter.particle.mesh.is_some() || emitter.light.is_some();
    let is_driven = emitter.attached || !emitter.bindings.is_empty();
    (is_fixture || is_driven) && !emitter.binds("/lifetimeMs") && lasts_the_cycle(emitter, system)
}

/// Makes each steady emitter last a cycle of this length, in which it would otherwise blink or overlap itself.
pub fn keep_steady(system: &mut System, cycle_ms: u32) {
    for index in 0..system.emitters.len() {
        if is_steady(&system.emitters[index], system) {
            system.emitters[index].lifetime_ms = cycle_ms.into();
        }
    }
}

/// Ends at `end_ms` the births that would go on for as long as the effect does.
pub fn end_births(emission: &mut Emission, end_ms: f64) {
    match emission {
        Emission::Rate { start_ms, stop_ms, .. } if start_ms.unwrap_or(0.0) < end_ms => {
            *stop_ms = Some(stop_ms.map_or(end_ms, |stop| stop.min(end_ms)));
        }
        Emission::Burst { at_ms, interval_ms: Some(interval), repeat, .. } => {
            // Rounded times may put a firing that was at the end a hair before it.
            let firings = ((end_ms - *at_ms) / *interval - 1e-5).ceil().max(1.0) as u32;
            *repeat = Some(Whole(repeat.map_or(firings, |most| firings.min(*most))));
        }
        _ => {}
    }
}

/// Makes a one-shot longer, or a loop's cycle, with no more births than it had.
pub fn lengthen(system: &mut System, duration_ms: u32) {
    let end_ms = f64::from(*system.duration_ms);
    for index in 0..system.emitters.len() {
        if !system.is_child(&system.emitters[index].name) {
            end_births(&mut system.emitters[index].emission, end_ms);
        }
    }
    system.duration_ms = Whole(duration_ms);
}

/// The earliest of the times in the cycle that an emitter names.
pub fn earliest_time(emitter: &Emitter) -> f64 {
    let start = match emitter.emission {
        Emission::Rate { start_ms, .. } => start_ms.unwrap_or(0.0),
        Emission::Burst { at_ms, .. } => at_ms,
    };
    emitter.path.iter().map(|key| key.at_ms).fold(start, f64::min)
}
