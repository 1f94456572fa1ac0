//! Plays a random sample of a large effect, so that lint and framing cost no more than for a small one.

use super::{PlayOptions, Simulator};
use crate::Effect;
use crate::effect::source::GENERATIONS;

/// About how many particles a sample has.
const SAMPLE: u64 = 20_000;
/// The fewest of any one emitter.
const LEAST: u64 = 200;

#[doc(hidden)]
impl Effect {
    /// Whether a play under this cap is worth sampling. One that meets its cap cannot be sampled.
    pub fn is_sampled(&self, cap: u32) -> bool {
        (SAMPLE + 1..=cap.into()).contains(&self.projection().total)
    }

    /// The fraction of each emitter's particles that a sample keeps. No child keeps more than its parent.
    fn sample_shares(&self) -> Vec<f32> {
        let projected = &self.projection().emitters;
        let large = projected.iter().filter(|&&live| live > LEAST).count() as u64;
        let quota = (SAMPLE / large.max(1)).max(LEAST) as f32;
        let mut shares: Vec<_> = projected.iter().map(|&live| (quota / live as f32).min(1.0)).collect();
        for _ in 1..GENERATIONS {
            for (parent, source) in self.0.sources.iter().enumerate() {
                for child in &source.children {
                    shares[child.source] = shares[child.source].min(shares[parent]);
                }
            }
        }
        shares
    }
}

#[doc(hidden)]
impl Simulator {
    /// As [`starting_at`](Self::starting_at), but with only a sample if the effect [is sampled](Effect::is_sampled).
    /// Each of its particles is just as it is in the whole play.
    pub fn sampled(effect: &Effect, options: PlayOptions, time_ms: f64) -> Self {
        let mut simulator = Self::unstarted(effect, options);
        if effect.is_sampled(options.max_particles) {
            simulator.pools.iter_mut().zip(effect.sample_shares()).for_each(|(pool, share)| pool.share = share);
        }
        simulator.started_at(time_ms)
    }

    /// How many particles each of an emitter's stands for.
    pub fn weight(&self, emitter: usize) -> f32 {
        1.0 / self.pools[emitter].share
    }

    /// The live counts of the whole play, as far as a sample tells them.
    pub fn estimated_counts(&self) -> impl Iterator<Item = usize> {
        let counts = self.live_counts().zip(&self.effect.projection().emitters).enumerate();
        counts.map(|(emitter, (live, &most))| {
            ((live as f32 * self.weight(emitter)) as usize).min(most as usize).max(live)
        })
    }
}
