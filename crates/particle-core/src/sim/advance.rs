//! Moves the clock: chooses the windows to plan, and those that can be passed over.

use super::Simulator;
use super::clock::Window;
use super::offload::Cue;
use super::spawn::Planner;
use super::step_budget::StepBudget;
use crate::math::{Micros, micros};
use crate::random::hash_combine;
use crate::sim::Seed;
use crate::{Effect, limits};

/// The most ticks that are passed over one at a time, to follow a rate that changes. It is over an hour.
const MOST_PACED_TICKS: i64 = 250_000;

impl Simulator {
    /// `reports` is whether to gather the events on the way.
    pub(super) fn go_to(&mut self, time_ms: f64, reports: bool) {
        let time_ms = time_ms.clamp(0.0, 1e12);
        let target = micros(time_ms);
        if target < self.now {
            self.stopped = self.stopped.filter(|&stopped| stopped <= target);
            self.opening.clear();
            self.rewind();
        }
        let before = self.now;
        if let Some(rig) = self.rig.as_mut().filter(|_| target > before) {
            rig.travel.depart(before, target);
        }
        // Which births fit under a cap depends on those that a step would skip.
        let minds_cap = (self.rig.is_some() || self.is_open) && self.binding_cap().is_some() && target > before;
        if reports || minds_cap {
            self.walk(before, target, reports);
        }
        self.advance(target);
        self.clock_ms = time_ms;
        self.now = target;
        if target > before {
            self.events.reported = target;
            self.leave_particles_along_move(before, target);
            self.stepped_pose = self.pose;
        }
        if self.rig.is_some() {
            self.place_pools();
        }
    }

    /// Plans every tick up to `target` and skips no birth, as far as the work of one step allows.
    fn walk(&mut self, before: Micros, target: Micros, reports: bool) {
        let mut work = 0.0;
        loop {
            let start = self.grid.end_of(self.tick);
            if reports && start > self.events.reported {
                self.leave_particles_along_move(before, target);
                self.report(start.min(target));
            }
            if start >= target {
                return;
            } else if work > self.allowance() || self.events.buffer.len() >= limits::EVENTS {
                self.events.missed = reports;
                return;
            }
            self.tick += 1;
            self.plan(Window { start, end: self.grid.end_of(self.tick) }, start);
            work += self.window_work();
        }
    }

    /// At time 0, an input holds from the very first birth.
    pub(super) fn restart_if_fresh(&mut self) {
        if self.now == 0 {
            self.restart();
        }
    }

    pub(super) fn restart(&mut self) {
        self.rewind();
        self.advance(0);
        self.place_pools();
        (0..self.opening.len()).for_each(|index| _ = self.meet(self.opening[index]));
    }

    /// Empties the pools and goes back to before the earliest birth that can affect time 0.
    pub(super) fn rewind(&mut self) {
        let compiled = &self.effect.0;
        let projected = &compiled.timing(false).projection.emitters;
        let mut memos = 0_usize;
        for ((pool, source), &live) in self.pools.iter_mut().zip(&compiled.sources).zip(projected) {
            let play = match self.options.seed {
                Seed::Fresh(_) if source.seed.is_some() => 0,
                Seed::Given(seed) | Seed::Fresh(seed) => seed,
            };
            pool.key = hash_combine(source.draw_key(), play);
            // A block holds at least three living particles on average, since the dead are at most a quarter.
            pool.first_memo = memos;
            pool.is_tinted = false;
            memos += live.min(limits::PARTICLES.into()).div_ceil(3) as usize;
        }
        self.pacers.fill(Default::default());
        self.rig.iter_mut().for_each(|rig| rig.travel = super::travel::Travel::still(self.pose));
        self.is_open = self.rig.as_ref().is_some_and(|rig| !rig.world.is_empty());
        let start = if self.is_warm() { -self.reach() } else { 0 };
        self.tick = self.tick_before_cycle(start);
        self.jump(start);
        self.clock_ms = 0.0;
        self.now = 0;
        self.stepped_pose = self.pose;
        self.teleports = 0;
        self.demands = 0;
        self.is_resuming = false;
        self.events.reported = -1;
        self.events.early.clear();
    }

    /// A tick from which a whole window passes before the cycle that holds `time` starts.
    fn tick_before_cycle(&self, time: Micros) -> i64 {
        self.grid.holding(time - time.rem_euclid(self.effect.0.duration)) - 2
    }

    /// Empties the pools, and makes the next window the one that holds `time`.
    fn jump(&mut self, time: Micros) {
        let last = self.grid.holding(time) - 1;
        if self.rig.is_some() {
            self.pass_over(last);
        }
        self.tick = last;
        self.is_resuming = false;
        let end = self.grid.end_of(self.tick);
        self.pools.iter_mut().for_each(|pool| pool.clear(end));
        self.offload.iter_mut().for_each(|offload| offload.clear(&self.pools, end));
    }

    /// Reads the inputs and counts the paced births up to a tick, with no particles.
    fn pass_over(&mut self, last: i64) {
        let schedules = &self.effect.0.timing(self.options.periodic).schedules;
        let mut paced = schedules.iter().filter(|schedule| schedule.is_paced()).peekable();
        let is_over = |time: Micros, effect: &Effect| !effect.system().looping && time >= effect.0.duration;
        if paced.peek().is_none() || is_over(self.grid.end_of(self.tick), &self.effect) {
            self.tick = self.tick.max(last - 1);
        } else if self.effect.system().looping && paced.all(|schedule| schedule.restarts()) {
            self.tick = self.tick.max(self.tick_before_cycle(self.grid.end_of(last)));
        }
        let stride = (last - self.tick) / MOST_PACED_TICKS + 1;
        let mut is_steady = false;
        while self.tick < last {
            let start = self.grid.end_of(self.tick);
            self.tick = (self.tick + if is_steady { i64::MAX / 2 } else { stride }).min(last - 1).max(self.tick + 1);
            let window = Window { start, end: self.grid.end_of(self.tick) };
            self.open_rig(window);
            let is_warm = self.is_warm();
            Planner::of(self, window, window.start).count_paced(is_warm);
            is_steady =
                is_over(window.end, &self.effect) || self.rig.as_ref().is_some_and(|rig| rig.is_steady(&self.effect));
        }
    }

    /// Plans windows until one holds `target`, and returns how many.
    pub(super) fn advance(&mut self, target: Micros) -> u64 {
        let last = self.grid.holding(target);
        let earliest = target - self.reach();
        if earliest > self.grid.end_of(self.tick) {
            self.jump(earliest);
        }
        let mut step_budget = StepBudget::new(self, last - self.tick);
        let mut windows = 0;
        while self.tick < last {
            let start = self.grid.end_of(self.tick);
            // The last window is always a single tick, so that ordinary steps go on from the ordinary grid.
            self.tick = (self.tick + step_budget.stride()).min(last - 1).max(self.tick + 1);
            self.plan(Window { start, end: self.grid.end_of(self.tick) }, target);
            step_budget.count_window(self, target);
            windows += 1;
        }
        windows
    }

    /// Returns what lengths in the world's pools must be multiplied by.
    fn open_rig(&mut self, window: Window) -> f32 {
        self.rig.as_mut().map_or(1.0, |rig| rig.open(&self.effect, window, self.options.periodic))
    }

    /// A particle is skipped if it and its descendants all die by `target`.
    fn plan(&mut self, window: Window, target: Micros) {
        self.cue_offload(Cue::Advance);
        let rescale = self.open_rig(window);
        self.cue_offload(Cue::Open(window, rescale));
        let cap = self.binding_cap();
        let is_warm = self.is_warm();
        let compiled = &*self.effect.0;
        let sources = self.rig.as_ref().map_or(&compiled.sources[..], |rig| rig.sources());
        for (emitter, (pool, source)) in self.pools.iter_mut().zip(sources).enumerate() {
            pool.advance(source, window, compiled.cycle());
            let Some(rig) = &self.rig else { continue };
            if rescale != 1.0 && !source.is_attached {
                pool.rescale(rescale);
            }
            if rig.tracks[emitter].has_new_solids || !source.motion.solids.is_empty() && !pool.keeps_contacts {
                pool.meet_new_solids(source);
            }
        }
        self.capacity.begin_window(cap, &self.pools);
        let last = self.stopped.map_or(window.end, |stopped| stopped.min(window.end));
        let is_resuming = std::mem::take(&mut self.is_resuming) && self.stopped.is_none();
        let mut planner = Planner::of(self, window, target);
        if is_resuming {
            planner.rekindle(is_warm);
        }
        planner.emit(last, is_warm);
        planner.settle();
        self.cue_offload(Cue::GiveBirth);
    }
}
