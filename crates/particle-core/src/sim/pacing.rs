//! Bounds the work of a long step, by taking several ticks at a time where single ones would cost too much.

use super::Simulator;
use crate::limits;
use crate::math::SECOND;

/// The particle-ticks that one step may spend before it takes longer ticks: 33 s of a full budget.
const STEP_WORK: f64 = 2e7;
/// The ticks that any step may take, however costly they are.
const STEP_TICKS: i64 = 16;

impl Simulator {
    /// How many ticks to take at a time to cover `ticks`.
    pub(super) fn stride(&self, ticks: i64) -> i64 {
        if ticks <= STEP_TICKS {
            return 1;
        }
        let (compiled, cap) = (&self.effect.0, f64::from(self.options.max_particles));
        let projection = &compiled.timing(self.options.periodic).projection;
        let particles = compiled.sources.iter().zip(&projection.emitters).map(|(source, &live)| {
            // Those alive now play out, and then none is born until its line can last to the end of the step.
            let busy = ticks.min(2 * source.reach[0] * 60 / SECOND + 2);
            (live as f64).min(cap) * source.cost() * busy as f64
        });
        // Every tick visits every emitter, and a play at its cap may replace all its particles in each.
        let upkeep = compiled.sources.iter().map(|source| 8.0 * source.cost()).sum::<f64>()
            + self.binding_cap().map_or(0.0, |_| 4.0 * cap.max(4096.0));
        let work = particles.sum::<f64>() + upkeep * ticks as f64;
        // A caller who raises the cap has accepted the cost of that many particles.
        let allowance = STEP_WORK * (cap / f64::from(limits::PARTICLES)).max(1.0);
        ((work / allowance).ceil() as i64).clamp(1, ticks / STEP_TICKS)
    }
}

#[cfg(test)]
mod tests {
    use crate::model::{Emission, Emitter, Event, Field, Link, System, Whole};
    use crate::{Effect, PlayOptions, Simulator};

    /// The ticks that a loop of these rates and lifetimes takes to cover `seconds`.
    fn ticks_taken(emitters: &[(f64, f64)], links: usize, seconds: i64) -> i64 {
        let mut system = System::new(Field { width: Whole(9), height: Whole(9), depth: None }, 1000, 30);
        system.looping = true;
        for (index, &(rate, lifetime)) in emitters.iter().enumerate() {
            system.emitters.push(Emitter::new(index.to_string(), Emission::rate(rate), lifetime));
        }
        system.sub_emitters = vec![Link::new("0", Event::Step, "1"); links];
        seconds * 60 / Simulator::new(&Effect::new(&system).unwrap(), PlayOptions::default()).stride(seconds * 60)
    }

    #[test]
    fn ordinary_effects_take_every_tick() {
        assert_eq!(ticks_taken(&[(333.0, 30_000.0)], 0, 30), 1800);
        assert_eq!(ticks_taken(&[(0.5, 600_000.0)], 0, 600), 36_000);
        assert_eq!(ticks_taken(&[(0.1, 600_000.0), (9000.0, 1000.0)], 0, 600), 36_000);
    }

    #[test]
    fn costly_effects_take_a_bounded_number() {
        assert!((1000..=2100).contains(&ticks_taken(&[(16.0, 600_000.0)], 0, 600)));
        assert!((100..=500).contains(&ticks_taken(&[(1e6, 600_000.0)], 0, 600)));
        assert!((16..=32).contains(&ticks_taken(&[(8.0, 600_000.0), (0.001, 1.0)], 1024, 600)));
    }
}
