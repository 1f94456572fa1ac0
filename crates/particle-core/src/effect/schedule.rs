//! When a top-level emitter's particles are born.

use crate::math::{Micros, SECOND, floor, micros};
use crate::model::Emission;
use crate::random::hash_combine;
use std::ops::ControlFlow;

/// Evenly spaced instants: `count` of them in every `span`, with number 0 at `origin`.
#[derive(Clone, Copy)]
pub(crate) struct BirthTimes {
    origin: Micros,
    count: f64,
    span: Micros,
}

impl BirthTimes {
    pub fn per_second(rate: f64, origin: Micros) -> Self {
        // The lowest rate, one birth in 31 years, plays as a single birth and keeps times from overflowing.
        Self { origin, count: rate.clamp(1e-9, crate::limits::RATE), span: SECOND }
    }

    /// The time of an instant from the origin, which is rounded down. Its bias is just over a half, so that exact ties
    /// all round up. Otherwise an interval could hold one more instant than `max_within` allows.
    pub fn offset(self, index: i64) -> f64 {
        index as f64 * self.span as f64 / self.count + 0.500_123
    }

    fn time(self, index: i64) -> Micros {
        self.origin + floor(self.offset(index))
    }

    fn fraction(self, index: i64) -> f32 {
        (self.offset(index) - floor(self.offset(index)) as f64) as f32
    }

    /// The index of the first instant at or after `time`.
    fn first_from(self, time: Micros) -> i64 {
        let mut index = ((time - self.origin) as f64 * self.count / self.span as f64).floor() as i64 - 1;
        while self.time(index) < time {
            index += 1;
        }
        index
    }

    /// The index and time of each instant from `from` to `to` inclusive.
    pub fn between(self, from: Micros, to: Micros) -> impl Iterator<Item = (i64, Micros)> {
        (self.first_from(from)..).map(move |index| (index, self.time(index))).take_while(move |&(_, time)| time <= to)
    }

    /// The most instants in any half-open interval of this length.
    pub fn max_within(self, length: Micros) -> f64 {
        // Reducing the product slightly keeps 1.1 a second for 10 s at 11, which rounding error would raise to 12.
        (self.count * length as f64 / self.span as f64 * (1.0 - 1e-13)).ceil()
    }
}

#[derive(Clone, Copy)]
enum Births {
    Never,
    /// A rate that runs on from cycle to cycle.
    Stream(BirthTimes),
    /// The first `firings` of `times`, which restart each cycle: bursts, or a rate with a start or stop.
    Cyclic {
        times: BirthTimes,
        firings: i64,
        burst: Option<u32>,
    },
}

/// The births of one instant.
#[derive(Clone, Copy)]
pub(crate) struct Firing {
    pub time: Micros,
    /// The time since the start of its cycle.
    pub phase: Micros,
    /// The part of a µs that rounding has taken off its time.
    pub fraction: f32,
    /// Its number in its cycle, or in a stream that has none.
    pub cycle: Option<i64>,
    pub number: i64,
    pub size: BirthCount,
}

impl Firing {
    /// Keys the draws.
    #[inline(always)]
    pub fn id(&self) -> u64 {
        self.cycle.map_or(self.number as u64, |cycle| hash_combine(cycle as u64, self.number as u64))
    }
}

#[derive(Clone, Copy)]
pub(crate) enum BirthCount {
    /// One birth of a stream, with its number.
    Nth(i64),
    Burst(u32),
}

impl BirthCount {
    /// Its number in its stream, unless it is a burst.
    pub fn ordinal(self) -> Option<i64> {
        if let Self::Nth(number) = self { Some(number) } else { None }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    births: Births,
    pub duration: Micros,
    pub looping: bool,
    /// Every cycle has the same draws.
    pub periodic: bool,
    /// The births are the most that there can be, and a pacer chooses their times as the effect plays.
    is_paced: bool,
}

impl Schedule {
    /// `emission` is none for a child, which has no births of its own.
    pub fn new(emission: Option<Emission>, duration: Micros, looping: bool) -> Self {
        let births = match emission {
            Some(Emission::Rate { rate, start_ms, stop_ms }) if rate > 0.0 => {
                let start = start_ms.map_or(0, micros).max(0);
                let stop = stop_ms.map_or(duration, micros).min(duration);
                let times = BirthTimes::per_second(rate, start);
                match stop - start {
                    ..=0 => Births::Never,
                    open if open == duration => Births::Stream(times),
                    _ => Births::Cyclic { times, firings: times.first_from(stop), burst: None },
                }
            }
            Some(Emission::Burst { count, at_ms, interval_ms, repeat }) if *count > 0 && micros(at_ms) <= duration => {
                let span = interval_ms.map_or(duration, micros).clamp(1000, duration);
                let times = BirthTimes { origin: micros(at_ms).max(0), count: 1.0, span };
                // A repeat at the very end is left out: on a loop it would double the next cycle's first firing.
                let firings = times.first_from(duration).min(repeat.map_or(i64::MAX, |most| i64::from(*most)));
                Births::Cyclic { times, firings: firings.max(1), burst: Some(*count) }
            }
            _ => Births::Never,
        };
        Self { births, duration, looping, periodic: false, is_paced: false }
    }

    /// Leaves the times to a pacer.
    pub fn paced(self) -> Self {
        Self { is_paced: !matches!(self.births, Births::Never), ..self }
    }

    pub fn is_paced(&self) -> bool {
        self.is_paced
    }

    /// Whether a pacer starts afresh in each cycle.
    pub fn restarts(&self) -> bool {
        self.periodic || !self.is_stream()
    }

    /// The most births or firings a second.
    pub fn highest_rate(&self) -> f64 {
        match self.births {
            Births::Never => 0.0,
            Births::Stream(times) | Births::Cyclic { times, .. } => times.count * SECOND as f64 / times.span as f64,
        }
    }

    /// A time within which a stream, or a cycle's one burst, is sure to have fired.
    pub fn longest_gap(&self) -> Micros {
        if self.is_stream() { (SECOND as f64 / self.highest_rate()).min(1e15) as Micros + 1 } else { self.duration }
    }

    /// What a pacer plays a rate as. In a periodic stream that is whole births a cycle, unless it `is_exact`.
    pub fn rounded_rate(&self, rate: f64, is_exact: bool) -> f64 {
        if !(self.periodic && self.is_stream()) || rate <= 0.0 {
            return rate;
        }
        let cycle = self.duration as f64 / SECOND as f64;
        if is_exact { rate } else { (rate * cycle).round().max(1.0) / cycle }.min(self.highest_rate())
    }

    /// What [`max_within`](Self::max_within) is for a pacer. Within a cycle it keeps to the spacing, but each cycle's
    /// first birth may come at once.
    fn paced_max_within(&self, length: Micros) -> f64 {
        let cycles = if self.looping { ((length + self.duration - 2) / self.duration + 1) as f64 } else { 1.0 };
        let (times, firings, burst) = match self.births {
            Births::Never => return 0.0,
            Births::Stream(times) => (times, times.count, None),
            // A rate that is rounded to microseconds in another way may fit one more.
            Births::Cyclic { times, firings, burst } => (times, (firings + i64::from(burst.is_none())) as f64, burst),
        };
        f64::from(burst.unwrap_or(1)) * (times.max_within(length) + cycles - 1.0).min(firings * cycles)
    }

    /// Makes every cycle of a loop alike. `round` makes the births in a cycle whole; there is always at least one.
    pub fn periodic(mut self, round: fn(f64) -> f64) -> Self {
        if let Births::Stream(times) = &mut self.births {
            let count = round(times.count * self.duration as f64 / SECOND as f64 * (1.0 + 1e-13)).max(1.0);
            *times = BirthTimes { count, span: self.duration, ..*times };
        }
        Self { periodic: true, ..self }
    }

    /// How far into each cycle the births start.
    pub fn first_phase(&self) -> Micros {
        if let Births::Cyclic { times, .. } = self.births { times.origin } else { 0 }
    }

    /// Whether it is a rate that runs on from cycle to cycle.
    pub fn is_stream(&self) -> bool {
        matches!(self.births, Births::Stream(_))
    }

    /// Whether it has one birth in each cycle.
    pub fn is_single(&self) -> bool {
        matches!(self.births, Births::Cyclic { firings: 1, burst: Some(1), .. })
    }

    /// The time of a one-shot's last birth, if it has any.
    pub fn last_birth(&self) -> Option<Micros> {
        match self.births {
            Births::Never => None,
            _ if self.is_paced => Some(self.duration - 1),
            Births::Stream(times) => Some(times.time(times.first_from(self.duration) - 1)),
            Births::Cyclic { times, firings, .. } => Some(times.time(firings - 1)),
        }
    }

    /// The most births in any half-open interval of this length.
    pub fn max_within(&self, length: Micros) -> f64 {
        let (times, firings, burst) = match self.births {
            _ if self.is_paced && self.restarts() => return self.paced_max_within(length),
            Births::Never => return 0.0,
            Births::Stream(times) => return times.max_within(length),
            Births::Cyclic { times, firings, burst } => (times, firings, burst),
        };
        let (cycles, rest) = if self.looping { (length / self.duration, length % self.duration) } else { (0, length) };
        // The part of a cycle that is left over may straddle the end of one cycle and the start of the next. There a
        // rate's instants, each rounded to a microsecond, can be one closer.
        let gap = self.duration - (times.time(firings - 1) - times.origin);
        let straddling = if self.looping && rest > gap {
            1.0 + times.max_within(rest - gap + Micros::from(burst.is_none()))
        } else {
            0.0
        };
        let partial = times.max_within(rest).max(straddling).min(firings as f64);
        f64::from(burst.unwrap_or(1)) * ((cycles * firings) as f64 + partial)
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
            Births::Stream(times) => {
                let to = if self.looping { to } else { to.min(self.duration - 1) };
                for (index, time) in times.between(from, to) {
                    let number = if self.periodic { index.rem_euclid(times.count as i64) } else { index };
                    let phase = time.rem_euclid(self.duration);
                    let fraction = times.fraction(index);
                    visit(Firing { time, phase, fraction, cycle: None, number, size: BirthCount::Nth(number) })?;
                }
            }
            Births::Cyclic { times, firings, burst } => {
                let earliest = (from - 1).div_euclid(self.duration);
                let cycles = match (self.looping, warm) {
                    (false, _) => 0..=0,
                    (true, false) => earliest.max(0)..=to.div_euclid(self.duration),
                    (true, true) => earliest..=to.div_euclid(self.duration),
                };
                for cycle in cycles {
                    let start = cycle * self.duration;
                    let cycle = if self.periodic { 0 } else { cycle };
                    let due = times.between((from - start).max(times.origin), to - start);
                    for (firing, phase) in due.take_while(|&(firing, _)| firing < firings) {
                        let size = burst.map_or(BirthCount::Nth(cycle * firings + firing), BirthCount::Burst);
                        visit(Firing {
                            time: start + phase,
                            phase,
                            fraction: times.fraction(firing),
                            cycle: Some(cycle),
                            number: firing,
                            size,
                        })?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }
}
