//! When a top-level emitter's particles are born.

use crate::math::{Micros, SECOND, micros};
use crate::model::Emission;
use crate::random::mix;
use std::ops::ControlFlow;

/// Evenly spaced instants: `count` of them in every `span`, with number 0 at `origin`.
#[derive(Clone, Copy)]
pub(crate) struct Lattice {
    pub origin: Micros,
    pub count: f64,
    pub span: Micros,
}

impl Lattice {
    pub fn per_second(rate: f64, origin: Micros) -> Self {
        Self { origin, count: rate, span: SECOND }
    }

    pub fn time(self, index: i64) -> Micros {
        self.origin + (index as f64 * self.span as f64 / self.count + 0.5).floor().clamp(-4e18, 4e18) as Micros
    }

    /// The index of the first instant at or after `time`.
    pub fn first_from(self, time: Micros) -> i64 {
        let mut index = ((time - self.origin) as f64 * self.count / self.span as f64).floor() as i64 - 1;
        while self.time(index) < time {
            index += 1;
        }
        index
    }

    /// The most instants in any half-open stretch of this length.
    pub fn most_within(self, length: Micros) -> f64 {
        // Shaving the product keeps 1.1 a second for 10 s at 11, which rounding error would raise to 12.
        (self.count * length as f64 / self.span as f64 * (1.0 - 1e-13)).ceil()
    }
}

#[derive(Clone, Copy)]
enum Births {
    Never,
    /// Births on a lattice, kept from `lattice.origin` until `stop` in each cycle.
    Rate {
        lattice: Lattice,
        stop: Micros,
        gated: bool,
    },
    Bursts {
        count: u32,
        first: Micros,
        interval: Micros,
        firings: i64,
    },
}

/// The births of one instant.
#[derive(Clone, Copy)]
pub(crate) struct Firing {
    pub time: Micros,
    /// The time since the start of its cycle.
    pub phase: Micros,
    /// Keys the draws.
    pub id: u64,
    pub size: Size,
}

#[derive(Clone, Copy)]
pub(crate) enum Size {
    /// One birth of a stream, with its number.
    Nth(i64),
    Burst(u32),
}

#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    births: Births,
    duration: Micros,
    looping: bool,
    /// Every cycle has the same draws.
    periodic: bool,
}

impl Schedule {
    /// `emission` is none for a child, which has no births of its own.
    pub fn new(emission: Option<Emission>, duration: Micros, looping: bool) -> Self {
        let births = match emission {
            Some(Emission::Rate { rate, start_ms, stop_ms }) if rate > 0.0 => {
                let start = start_ms.map_or(0, micros).max(0);
                let stop = stop_ms.map_or(duration, micros).min(duration);
                let lattice = Lattice::per_second(rate.min(crate::limits::RATE), start);
                if start < stop {
                    Births::Rate { lattice, stop, gated: stop - start < duration }
                } else {
                    Births::Never
                }
            }
            Some(Emission::Burst { count, at_ms, interval_ms, repeat }) if *count > 0 && micros(at_ms) <= duration => {
                let first = micros(at_ms).max(0);
                let interval = interval_ms.map_or(duration + 1, micros).max(1000);
                // A repeat at the very end of a loop would double the next cycle's first firing.
                let fitting = (duration - first - Micros::from(looping)).max(0) / interval + 1;
                let firings = repeat.map_or(fitting, |most| fitting.min(i64::from(*most).max(1)));
                Births::Bursts { count: *count, first, interval, firings }
            }
            _ => Births::Never,
        };
        Self { births, duration, looping, periodic: false }
    }

    /// Makes every cycle of a loop alike. `round` makes the births in a cycle whole; there is always at least one.
    pub fn periodic(mut self, round: fn(f64) -> f64) -> Self {
        if let Births::Rate { lattice, .. } = &mut self.births {
            let count = round(lattice.count * self.duration as f64 / SECOND as f64 * (1.0 + 1e-13)).max(1.0);
            *lattice = Lattice { count, span: self.duration, ..*lattice };
        }
        Self { periodic: true, ..self }
    }

    /// The time of a one-shot's last birth, if it has any.
    pub fn last_birth(&self) -> Option<Micros> {
        match self.births {
            Births::Never => None,
            Births::Rate { lattice, stop, .. } => Some(lattice.time(lattice.first_from(stop) - 1)),
            Births::Bursts { first, interval, firings, .. } => Some(first + (firings - 1) * interval),
        }
    }

    /// The most births in any half-open stretch of this length.
    pub fn most_within(&self, length: Micros) -> f64 {
        let pieces = |length: Micros, piece: Micros| ((length + piece - 1) / piece) as f64;
        match self.births {
            Births::Never => 0.0,
            Births::Rate { lattice, gated: false, .. } => lattice.most_within(length),
            Births::Rate { lattice, stop, gated: true } => {
                let open = stop - lattice.origin;
                let cycles = if self.looping { pieces(length + open, self.duration) } else { 1.0 };
                lattice.most_within(length).min(lattice.most_within(open) * cycles)
            }
            Births::Bursts { count, interval, firings, .. } => {
                let in_one_cycle = |length| pieces(length, interval).min(firings as f64);
                if !self.looping {
                    return f64::from(count) * in_one_cycle(length);
                }
                // The part of a cycle that is left over may straddle the end of one cycle and the start of the next.
                let (rest, gap) = (length % self.duration, self.duration - (firings - 1) * interval);
                let straddling = if rest > gap { 1.0 + pieces(rest - gap, interval) } else { 0.0 };
                let partial = in_one_cycle(rest).max(straddling.min(firings as f64));
                f64::from(count) * ((length / self.duration * firings) as f64 + partial)
            }
        }
    }

    /// Visits the firings from `from` to `to` inclusive, in order. A `warm` loop has been running for ever.
    pub fn each(
        &self,
        from: Micros,
        to: Micros,
        warm: bool,
        mut visit: impl FnMut(Firing) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let from = if warm { from } else { from.max(0) };
        match self.births {
            Births::Never => {}
            Births::Rate { lattice, stop, .. } => {
                let to = if self.looping { to } else { to.min(stop - 1) };
                let mut index = lattice.first_from(from);
                while let time = lattice.time(index)
                    && time <= to
                {
                    let phase = time.rem_euclid(self.duration);
                    if phase < lattice.origin || phase >= stop {
                        let skip = if phase < lattice.origin { 0 } else { self.duration };
                        index = lattice.first_from(time - phase + skip + lattice.origin);
                        continue;
                    }
                    let number = if self.periodic { index.rem_euclid(lattice.count as i64) } else { index };
                    visit(Firing { time, phase, id: number as u64, size: Size::Nth(number) })?;
                    index += 1;
                }
            }
            Births::Bursts { count, first, interval, firings } => {
                let earliest = (from - 1).div_euclid(self.duration);
                let cycles = match (self.looping, warm) {
                    (false, _) => 0..=0,
                    (true, false) => earliest.max(0)..=to.div_euclid(self.duration),
                    (true, true) => earliest..=to.div_euclid(self.duration),
                };
                for cycle in cycles {
                    let start = cycle * self.duration + first;
                    let last = (to - start).div_euclid(interval).min(firings - 1);
                    for firing in ((from - start + interval - 1).div_euclid(interval)).max(0)..=last {
                        let id = mix(if self.periodic { 0 } else { cycle as u64 }, firing as u64);
                        let offset = firing * interval;
                        visit(Firing { time: start + offset, phase: first + offset, id, size: Size::Burst(count) })?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }
}
