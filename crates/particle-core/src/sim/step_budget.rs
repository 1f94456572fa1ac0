//! Bounds the work of a long step, by taking several ticks at a time where single ones would cost too much.
//!
//! The projection bounds the work, but may be far above it. So a step takes single ticks until the work done so far,
//! plus the work that its live particles must still do, exceeds the allowance.

use super::Simulator;
use super::pool::Pool;
use crate::effect::source::Source;
use crate::limits;
use crate::math::{Micros, SECOND};

/// The particle-ticks that one step may spend before it takes longer ticks: 33 s of a full budget.
const STEP_WORK: f64 = 2e7;
/// The ticks that any step may take, however costly they are.
const STEP_TICKS: i64 = 16;

/// The work of visiting an emitter in a tick, and of one birth, in particle-ticks.
const EMITTER_WORK: f64 = 8.0;
const BIRTH_WORK: f64 = 2.0;
/// The visits to a GPU's emitters that use up an allowance. Each adds to what one step sends to the device.
const OFFLOADED_VISITS: f64 = 20_000.0;

/// The work of one step so far.
pub(super) struct StepBudget {
    /// The ticks to take at a time once single ones cost too much.
    long_stride: i64,
    least_stride: i64,
    over_budget: bool,
    spent: f64,
    ticks: i64,
}

impl StepBudget {
    /// For a step of this many ticks.
    pub fn new(simulator: &Simulator, ticks: i64) -> Self {
        let least_stride = simulator.options.least_stride.max(1).into();
        Self { long_stride: simulator.projected_stride(ticks), least_stride, over_budget: false, spent: 0.0, ticks: 0 }
    }

    /// The ticks that the next window should span.
    pub fn stride(&self) -> i64 {
        if self.over_budget { self.long_stride.max(self.least_stride) } else { self.least_stride }
    }

    /// Counts the work of the window that has just been planned.
    #[inline(never)]
    pub fn count_window(&mut self, simulator: &Simulator, target: Micros) {
        if self.over_budget || self.long_stride == 1 {
            return;
        }
        let pools = || simulator.pools.iter().zip(simulator.sources());
        self.spent += simulator.window_work();
        // Looking ahead takes a pass over the particles, so it is done only now and then.
        let looks_ahead = self.ticks % STEP_TICKS == 0;
        let ahead =
            if looks_ahead { pools().map(|(pool, source)| remaining_work(pool, source, target)).sum() } else { 0.0 };
        self.over_budget = self.spent + ahead > simulator.allowance();
        self.ticks += 1;
    }
}

/// The work that a pool's particles are sure to need before `target`.
fn remaining_work(pool: &Pool, source: &Source, target: Micros) -> f64 {
    if source.motion.solids.iter().any(|solid| solid.kills) {
        return 0.0;
    }
    let time_left = |index| (pool.span(index).1.min(target) - pool.window.end).max(0);
    (0..pool.len()).map(time_left).sum::<Micros>() as f64 * 60.0 / SECOND as f64 * source.cost()
}

impl Simulator {
    /// The work of the window that has just been planned.
    pub(super) fn window_work(&self) -> f64 {
        let tick =
            |(pool, source): (&Pool, &Source)| (pool.live_count(pool.window.end) as f64 + EMITTER_WORK) * source.cost();
        let offloaded = self.offload.as_ref().map_or(0.0, |offload| offload.window_work(self.sources()));
        let particles = self.pools.iter().zip(self.sources()).map(tick).sum::<f64>() + offloaded;
        particles + self.capacity.effort as f64 * BIRTH_WORK + self.offload_upkeep()
    }

    fn offload_upkeep(&self) -> f64 {
        self.pools.iter().filter(|pool| pool.is_offloaded).count() as f64 * self.allowance() / OFFLOADED_VISITS
    }

    pub(super) fn allowance(&self) -> f64 {
        // A caller who raises the cap has accepted the cost of that many particles.
        STEP_WORK * (f64::from(self.options.max_particles) / f64::from(limits::PARTICLES)).max(1.0)
    }

    /// How many ticks to take at a time to cover `ticks` within the allowance, if the whole projection is alive.
    fn projected_stride(&self, ticks: i64) -> i64 {
        if ticks <= STEP_TICKS {
            return 1;
        }
        let compiled = &self.effect.0;
        let cap = f64::from(self.options.max_particles);
        let projection = &compiled.timing(self.options.periodic).projection;
        let particles = self.sources().iter().zip(&projection.emitters).map(|(source, &live)| {
            let live = if self.is_open { u64::MAX } else { live };
            // The pool is busy for one reach at each end of the step. Between them, births are skipped.
            let busy = ticks.min(2 * source.reach[0] * 60 / SECOND + 2);
            (live as f64).min(cap) * source.cost() * busy as f64
        });
        // Every tick visits every emitter, and a play at its cap may replace all its particles in each.
        let upkeep = compiled.sources.iter().map(|source| EMITTER_WORK * source.cost()).sum::<f64>()
            + self.offload_upkeep()
            + self.binding_cap().map_or(0.0, |_| 4.0 * cap.max(4096.0));
        let work = particles.sum::<f64>() + upkeep * ticks as f64;
        ((work / self.allowance()).ceil() as i64).clamp(1, ticks / STEP_TICKS)
    }
}

#[cfg(test)]
mod tests {
    use crate::model::{Emission, Emitter, Event, Field, Link, System, Whole};
    use crate::{Effect, PlayOptions, Simulator};

    /// The windows that a loop of these rates and lifetimes takes to cover `seconds`.
    fn windows_taken(emitters: &[(f64, f64)], links: usize, seconds: i64) -> u64 {
        let mut system = System::new(Field { width: Whole(9), height: Whole(9), depth: None }, 1000, 30);
        system.looping = true;
        for (index, &(rate, lifetime)) in emitters.iter().enumerate() {
            system.emitters.push(Emitter::new(index.to_string(), Emission::rate(rate), lifetime));
        }
        system.sub_emitters = vec![Link::new("0", Event::Step, "1"); links];
        Simulator::new(&Effect::new(&system).unwrap(), PlayOptions::default()).advance(seconds * super::SECOND)
    }

    #[test]
    fn ordinary_effects_take_every_tick() {
        assert_eq!(windows_taken(&[(333.0, 30_000.0)], 0, 30), 1800);
        assert_eq!(windows_taken(&[(0.5, 600_000.0)], 0, 600), 36_000);
        assert_eq!(windows_taken(&[(0.1, 600_000.0), (9000.0, 1000.0)], 0, 600), 36_000);
    }

    #[test]
    fn an_effect_that_is_far_below_its_projection_takes_every_tick() {
        assert_eq!(windows_taken(&[(16.0, 600_000.0)], 0, 120), 7200);
    }

    #[test]
    fn costly_effects_take_a_bounded_number() {
        assert!((1000..=4200).contains(&windows_taken(&[(16.0, 600_000.0)], 0, 600)));
        assert!((100..=500).contains(&windows_taken(&[(1e6, 600_000.0)], 0, 600)));
        assert!((16..=200).contains(&windows_taken(&[(8.0, 600_000.0), (0.001, 1.0)], 1024, 600)));
    }
}
