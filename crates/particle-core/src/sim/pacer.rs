//! Times the births of an emitter whose rate or schedule changes as it plays.
//!
//! A rate is integrated in whole numbers, so its births do not depend on how the time is divided into windows.

use super::clock::Window;
use crate::effect::schedule::Schedule;
use crate::effect::schedule::{BirthCount, Firing};
use crate::effect::source::Source;
use crate::math::{Micros, SECOND, micros};
use crate::model::Emission;
use crate::persist::persist;
use std::ops::{ControlFlow, RangeInclusive};

/// One birth, in millionths of a birth a second times microseconds.
const BIRTH: i128 = 1_000_000_000_000;
/// A window that spans more cycles than this is taken to start later.
const MOST_CYCLES: i64 = 100_000;

#[derive(Clone, Default)]
pub(super) struct Pacer {
    /// The cycle that `fired` counts from the start of.
    cycle: i64,
    fired: i64,
    /// What is left to build up before a rate's next birth. At 0 it is due at once.
    debt: i64,
    /// The last firing's time, and the least that its particle lives.
    last: Option<[Micros; 2]>,
}

persist!(Pacer { cycle, fired, debt, last });

/// What holds for one emitter throughout a window.
pub(super) struct Pace<'a> {
    pub source: &'a Source,
    /// The most that it may be.
    pub schedule: &'a Schedule,
    /// The rate that its travel asks for, if it emits by distance.
    pub by_distance: Option<f64>,
    pub is_warm: bool,
    /// The times of the firings that are wanted. The rest are only counted.
    pub wanted: RangeInclusive<Micros>,
}

type Visit<'a> = &'a mut dyn FnMut(Firing) -> ControlFlow<()>;

impl Pacer {
    /// Goes through a window, and visits the wanted firings in order until told to stop.
    pub fn run(&mut self, pace: &Pace, window: Window, visit: Visit) {
        let Schedule { duration, looping, .. } = *pace.schedule;
        let from = if pace.is_warm { window.start + 1 } else { (window.start + 1).max(0) };
        let to = if looping { window.end } else { window.end.min(duration - 1) };
        let restarts = pace.schedule.restarts();
        if let (Emission::Rate { rate, start_ms: None, stop_ms: None }, false) = (pace.source.emission, restarts) {
            return self.stream(pace, rate, from..=to, visit);
        }
        let last = to.div_euclid(duration);
        let earliest = if restarts { to.min(*pace.wanted.start()).div_euclid(duration) } else { Micros::MIN };
        for cycle in from.div_euclid(duration).max(earliest).max(last - MOST_CYCLES)..=last {
            if restarts && cycle != self.cycle {
                *self = Self { cycle, ..Self::default() };
            }
            let start = cycle * duration;
            let within =
                |first: Micros, end: Micros| from.max(start + first.max(0))..=to.min(start + end.min(duration) - 1);
            match pace.source.emission {
                Emission::Rate { rate, start_ms, stop_ms } => {
                    self.stream(
                        pace,
                        rate,
                        within(start_ms.map_or(0, micros), stop_ms.map_or(duration, micros)),
                        visit,
                    );
                }
                Emission::Burst { at_ms, .. } if micros(at_ms) > duration => {}
                Emission::Burst { at_ms, .. } => {
                    let first = if self.fired == 0 { micros(at_ms).min(duration - 1) } else { 0 };
                    self.bursts(pace, within(first, duration), visit);
                }
            }
        }
    }

    /// The last birth of a rate.
    pub fn last_firing(&self, schedule: &Schedule) -> Option<Firing> {
        self.last.map(|[time, _]| self.firing(schedule, self.fired - 1, time, None))
    }

    fn bursts(&mut self, pace: &Pace, times: RangeInclusive<Micros>, visit: Visit) {
        let Emission::Burst { count, interval_ms, repeat, .. } = pace.source.emission else { return };
        let most = interval_ms.map_or(1, |_| repeat.map_or(i64::MAX, |most| i64::from(*most)));
        let interval = interval_ms.map_or(0, micros).max(1000);
        while self.fired < most {
            let time = self.last.map_or(Micros::MIN, |[last, _]| last + interval).max(*times.start());
            if time > *times.end() {
                return;
            }
            if pace.wanted.contains(&time) {
                let _at_capacity = visit(self.firing(pace.schedule, self.fired, time, Some(*count)));
            }
            self.fired += 1;
            self.last = Some([time, 0]);
        }
    }

    fn stream(&mut self, pace: &Pace, rate: f64, times: RangeInclusive<Micros>, visit: Visit) {
        let rate = pace
            .schedule
            .rounded_rate(pace.by_distance.map_or(rate, |wanted| wanted.min(rate)), pace.by_distance.is_some());
        let step = i128::from((rate * 1e6) as i64);
        let (mut from, to) = times.into_inner();
        if step == 0 || from > to {
            return;
        }
        let life = pace.source.launch.life.at(-1.0);
        if let Some(handover) = self.handover(pace, step, life, from).filter(|&time| time <= to) {
            from = handover;
            self.debt = 0;
        }
        // The half step rounds each birth to its nearest microsecond.
        let debt = if self.debt == 0 { step / 2 + 1 } else { self.debt.into() };
        let born_by = |time: Micros| (i128::from(time - from + 1) * step - debt + BIRTH).max(0) / BIRTH;
        let time_of = |number: i128| from + ((debt + number * BIRTH - 1) / step) as Micros;
        let count = born_by(to);
        let wanted = born_by(from.max(*pace.wanted.start()) - 1)..born_by(to.min(*pace.wanted.end()));
        let firing = |number: i128| {
            let time = time_of(number);
            let left_over = debt + number * BIRTH - 1 - i128::from(time - from) * step;
            let fraction = (left_over as i64 as f64 / step as i64 as f64) as f32;
            Firing { fraction, ..self.firing(pace.schedule, self.fired + number as i64, time, None) }
        };
        let _at_capacity = wanted.map(firing).try_for_each(visit);
        if count > 0 {
            self.last = Some([time_of(count - 1), life]);
        }
        self.fired += count as i64;
        self.debt = (debt + count * BIRTH - i128::from(to - from + 1) * step) as i64;
    }

    /// When a birth must come early, if one must. A layer whose particles live until the next is born would otherwise
    /// blink out as its rate falls, or come back late after a pause.
    fn handover(&self, pace: &Pace, step: i128, life: Micros, from: Micros) -> Option<Micros> {
        let is_relay = i128::from(life + 1) * step >= BIRTH && pace.by_distance.is_none();
        let [born, lived] = self.last.filter(|_| is_relay)?;
        // It keeps the spacing that the budget allowed for.
        let least_gap = (SECOND as f64 / pace.schedule.highest_rate()).ceil() as Micros + 1;
        let handover = (born + lived.max(least_gap)).max(from);
        let due = from + ((i128::from(self.debt) - 1) / step) as Micros;
        (due > handover + 2).then_some(handover)
    }

    /// It has the draws that the same birth of a fixed schedule has.
    fn firing(&self, schedule: &Schedule, number: i64, time: Micros, burst: Option<u32>) -> Firing {
        let cycle = if schedule.periodic { 0 } else { self.cycle };
        let cycle = (!schedule.is_stream()).then_some(cycle);
        let size = burst.map_or(BirthCount::Nth(number), BirthCount::Burst);
        Firing { time, phase: time.rem_euclid(schedule.duration), fraction: 0.0, cycle, number, size }
    }
}
