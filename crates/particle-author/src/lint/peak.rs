//! The most particles alive in a frame of the preview.

use super::cost::Cost;
use super::graph::{LinkGraph, can_be_killed};
use crate::timing::lifetimes;
use particle_core::model::{Emitter, Event, Forces};
use particle_core::{Effect, PlayOptions, Simulator, limits};
use particle_render::Frames;

/// The most that the count may cost.
const ALLOWANCE: f64 = 2.5e7;
/// Particles with no forces and no children cost this many times less than is estimated.
const DISCOUNT: f64 = 4.0;

/// Counts every frame if that can be afforded, and else those in which an emitter should be at its fullest.
pub fn peak(effect: &Effect, graph: &LinkGraph, play: PlayOptions) -> usize {
    let still = motionless(effect);
    let is_plain = still.is_some() && effect.system().sub_emitters.is_empty();
    let effect = still.as_ref().unwrap_or(effect);
    let allowance = ALLOWANCE * if is_plain { DISCOUNT } else { 1.0 };
    let frames = Frames::of(effect.system());
    let cost = Cost::of(effect);
    let most = effect.projection().total.min(play.max_particles.into()) as usize;
    let count = (most.min(limits::PARTICLES as usize) / 8 + effect.system().emitters.len()) as f64;
    let every = cost.play([0.0], count) + f64::from(frames.count()) * (cost.seek(frames.time_ms(1)) + count);
    let chosen = match every <= allowance {
        true => (0..frames.count()).collect(),
        false => cost.afford(&fullest(effect, graph), |&frame| frames.time_ms(frame), count, allowance),
    };
    let Some(&first) = chosen.first() else { return 0 };
    let mut simulator = Simulator::sampled(effect, play, frames.time_ms(first));
    let mut peak = 0;
    for frame in chosen {
        simulator.seek(frames.time_ms(frame));
        peak = peak.max(simulator.estimated_counts().sum());
        if peak >= most {
            break;
        }
    }
    peak
}

/// The same births and deaths at a fraction of the cost, unless they depend on where particles go or on bindings.
fn motionless(effect: &Effect) -> Option<Effect> {
    let mut system = effect.system().clone();
    let collides = system.sub_emitters.iter().any(|link| link.event() == Event::Collision);
    let is_driven = system.has_bindings() || system.emitters.iter().any(|emitter| emitter.per_distance.is_some());
    if collides || is_driven || system.emitters.iter().any(|emitter| can_be_killed(&system, emitter)) {
        return None;
    }
    system.forces = Forces::default();
    for emitter in &mut system.emitters {
        let mut still = Emitter::new(&emitter.name, emitter.emission, emitter.lifetime_ms);
        still.lifetime_spread = emitter.lifetime_spread;
        still.seed = emitter.seed;
        *emitter = still;
    }
    Effect::new(&system).ok()
}

/// Frames, the likeliest to hold the peak first.
fn fullest(effect: &Effect, graph: &LinkGraph) -> Vec<u32> {
    let system = effect.system();
    let frames = Frames::of(effect.system());
    let mut times = Vec::new();
    for (index, (emitter, live)) in system.emitters.iter().zip(&effect.projection().emitters).enumerate() {
        let Some([first, last]) = graph.births(index) else { continue };
        let filled = (first + lifetimes(emitter)[1]).min(last);
        let later = (1..=8).map(|eighth| filled + (last - filled) * f64::from(eighth) / 8.0);
        times.extend([filled, first].into_iter().chain(later).enumerate().map(|(rank, time)| (rank, !live, time)));
    }
    times.sort_by_key(|&(rank, fewer, _)| (rank, fewer));
    let mut known = std::collections::HashSet::new();
    let frame = |(_, _, time): (usize, u64, f64)| {
        let frame = (time / frames.time_ms(1)).ceil() as u32;
        if system.looping { frame % frames.count() } else { frame.min(frames.count() - 1) }
    };
    times.into_iter().map(frame).filter(|&frame| known.insert(frame)).collect()
}
