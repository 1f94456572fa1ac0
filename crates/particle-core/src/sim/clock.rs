//! The fixed grid of ticks that the simulation is integrated on.

use crate::math::{Micros, SECOND};

/// The times after `start`, up to and including `end`. Everything in a window is planned when the clock enters it,
/// and the state at a time inside it is read from the plan.
#[derive(Clone, Copy, Default)]
pub(crate) struct Window {
    pub start: Micros,
    pub end: Micros,
}

crate::persist::persist!(Window { start, end });

/// Evenly spaced ticks. A loop has a whole number in each cycle, so that all its cycles play alike.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    span: Micros,
    ticks: i64,
}

impl Grid {
    /// About 60 ticks a second.
    pub fn new(cycle: Option<Micros>) -> Self {
        let span = cycle.filter(|&cycle| cycle >= SECOND / 60).unwrap_or(SECOND);
        Self { span, ticks: (span * 60 + SECOND / 2) / SECOND }
    }

    /// Ticks that are at least `period` long.
    pub fn at_least(period: Micros, cycle: Option<Micros>) -> Self {
        let span = cycle.unwrap_or(period).max(period);
        Self { span, ticks: span / period }
    }

    pub fn longest_window(self) -> Micros {
        self.span / self.ticks + 1
    }

    pub fn end_of(self, tick: i64) -> Micros {
        tick.div_euclid(self.ticks) * self.span
            + (tick.rem_euclid(self.ticks) * self.span + self.ticks / 2) / self.ticks
    }

    /// The tick whose window holds `time`.
    pub fn holding(self, time: Micros) -> i64 {
        let tick = time.div_euclid(self.span) * self.ticks + time.rem_euclid(self.span) * self.ticks / self.span;
        tick + i64::from(self.end_of(tick) < time)
    }
}
