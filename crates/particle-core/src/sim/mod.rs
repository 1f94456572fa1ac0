//! The simulator.

mod attraction;
mod capacity;
pub(crate) mod capture;
mod clock;
mod collide;
mod control;
mod forces;
pub(crate) mod heading;
mod integrator;
pub(crate) mod lanes;
mod options;
mod patches;
pub(crate) mod pool;
pub(crate) mod pose;
mod slide;
mod spawn;
pub(crate) mod spin;
mod splash;
mod step_budget;
pub(crate) mod strand;
mod support;
pub(crate) mod trail;
mod turbulence;

pub use capture::Particle;
pub use options::{PlayOptions, Seed};
pub use pose::Pose;

use crate::effect::source::Source;
use crate::math::{Micros, micros};
use crate::random::hash_combine;
use crate::{Effect, limits};
use capacity::Capacity;
use clock::{Grid, Window};
use pool::Pool;
use pose::Transform;
use spawn::Planner;
use step_budget::StepBudget;

/// One play of an [`Effect`]. Once its arrays have grown to fit, stepping and drawing allocate nothing. Simulators
/// share no mutable state, so independent effects can step on different threads.
pub struct Simulator {
    pub(crate) effect: Effect,
    options: PlayOptions,
    grid: Grid,
    /// The tick that ends the planned window.
    tick: i64,
    clock_ms: f64,
    pub(crate) now: Micros,
    pub(crate) pools: Vec<Pool>,
    capacity: Capacity,
    pose: Pose,
    /// The pose at the end of the last step.
    stepped_pose: Pose,
    /// The pose as a transform, or `None` for the identity.
    pub(crate) transform: Option<Transform>,
    teleports: u32,
    emission_scale: f32,
    stopped: Option<Micros>,
}

impl Simulator {
    /// Starts a play at time 0. Particles born at time 0 are already alive.
    pub fn new(effect: &Effect, options: PlayOptions) -> Self {
        Self::starting_at(effect, options, 0.0)
    }

    /// The same as [`new`](Self::new) and then [`seek`](Self::seek), but a warm loop is simulated once, not twice.
    pub fn starting_at(effect: &Effect, options: PlayOptions, time_ms: f64) -> Self {
        let compiled = &effect.0;
        let projection = effect.projection();
        let pool = |(source, &live)| Pool::new(source, projection.quad_share, live);
        let mut simulator = Self {
            effect: effect.clone(),
            options,
            grid: Grid::new(compiled.cycle()),
            tick: 0,
            clock_ms: 0.0,
            now: 0,
            pools: compiled.sources.iter().zip(&projection.emitters).map(pool).collect(),
            capacity: Capacity::default(),
            pose: Pose::default(),
            stepped_pose: Pose::default(),
            transform: None,
            teleports: 0,
            emission_scale: 1.0,
            stopped: None,
        };
        simulator.rewind();
        simulator.seek(if time_ms.is_finite() { time_ms } else { 0.0 });
        simulator
    }

    /// The effect that it plays.
    pub fn effect(&self) -> &Effect {
        &self.effect
    }

    /// The time since the play began.
    pub fn clock_ms(&self) -> f64 {
        self.clock_ms
    }

    /// Moves time on. A step that is not a positive, finite number does nothing.
    pub fn step(&mut self, dt_ms: f64) {
        if dt_ms > 0.0 && dt_ms.is_finite() {
            self.seek(self.clock_ms + dt_ms);
        }
    }

    /// Goes to any time, forwards or back. It replays no more than the longest chain of lifetimes.
    pub fn seek(&mut self, time_ms: f64) {
        if !time_ms.is_finite() {
            return;
        }
        let time_ms = time_ms.clamp(0.0, 1e12);
        let target = micros(time_ms);
        if target < self.now {
            self.stopped = self.stopped.filter(|&stopped| stopped <= target);
            self.rewind();
        }
        let before = self.now;
        self.advance(target);
        self.clock_ms = time_ms;
        self.now = target;
        if self.options.leave_behind && target > before {
            self.leave_particles_along_move(before);
        }
    }

    /// Starts again from time 0 with the same seed, keeping the pose, the cap and the emission scale.
    pub fn reset(&mut self) {
        self.stopped = None;
        self.restart();
    }

    /// Starts again from time 0 with another seed.
    pub fn reset_with(&mut self, seed: Seed) {
        self.options.seed = seed;
        self.reset();
    }

    /// The particles alive now.
    pub fn live_count(&self) -> usize {
        self.live_counts().sum()
    }

    /// The particles alive now, for each emitter in order.
    pub fn live_counts(&self) -> impl Iterator<Item = usize> {
        self.pools.iter().map(|pool| pool.live_count(self.now))
    }

    /// Whether nothing is left to draw and nothing more will be born. A loop finishes only after [`stop`](Self::stop).
    pub fn is_finished(&self) -> bool {
        let compiled = &self.effect.0;
        let mut last_births = compiled.sources.iter().filter_map(|source| source.schedule.last_birth());
        let emitting = self.stopped.is_none() && last_births.any(|last| compiled.system.looping || last > self.now);
        let lasts = |(pool, source): (&Pool, &Source)| {
            let linger = source.look.linger();
            let mut spans = (0..pool.len()).rev().map(|index| pool.span(index));
            spans.any(|(born, dies)| dies > born && dies + linger.min(dies - born) > self.now)
        };
        !emitting && !self.pools.iter().zip(&compiled.sources).any(lasts)
    }

    fn is_warm(&self) -> bool {
        let system = self.effect.system();
        system.looping && (system.prewarm || self.options.prewarm || self.options.periodic)
    }

    /// The cap, if the effect could exceed it.
    fn binding_cap(&self) -> Option<u32> {
        let projected = self.effect.0.timing(self.options.periodic).projection.total;
        Some(self.options.max_particles).filter(|&cap| u64::from(cap) < projected)
    }

    fn restart(&mut self) {
        self.rewind();
        self.advance(0);
    }

    /// Empties the pools and goes back to before the earliest birth that can affect time 0.
    fn rewind(&mut self) {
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
            memos += live.min(limits::PARTICLES.into()).div_ceil(3) as usize;
        }
        self.jump(if self.is_warm() { -self.effect.0.reach } else { 0 });
        self.clock_ms = 0.0;
        self.now = 0;
        self.stepped_pose = self.pose;
        self.teleports = 0;
    }

    /// Empties the pools, and makes the next window the one that holds `time`.
    fn jump(&mut self, time: Micros) {
        self.tick = self.grid.holding(time) - 1;
        let end = self.grid.end_of(self.tick);
        self.pools.iter_mut().for_each(|pool| pool.clear(end));
    }

    /// Plans windows until one holds `target`, and returns how many.
    fn advance(&mut self, target: Micros) -> u64 {
        let last = self.grid.holding(target);
        let earliest = target - self.effect.0.reach;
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

    fn plan(&mut self, window: Window, target: Micros) {
        let cap = self.binding_cap();
        let warm = self.is_warm();
        let compiled = &*self.effect.0;
        self.pools
            .iter_mut()
            .zip(&compiled.sources)
            .for_each(|(pool, source)| pool.advance(source, window, compiled.cycle()));
        self.capacity.begin_window(cap, &self.pools);
        let transform = self.options.leave_behind.then(|| self.pose.transform());
        let mut planner = Planner {
            effect: compiled,
            pools: &mut self.pools,
            capacity: &mut self.capacity,
            window,
            target,
            transform,
        };
        let last = self.stopped.map_or(window.end, |stopped| stopped.min(window.end));
        let _at_capacity =
            planner.emit(&compiled.timing(self.options.periodic).schedules, last, warm, self.emission_scale);
        planner.settle();
    }
}

impl std::fmt::Debug for Simulator {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Simulator")
            .field("clock_ms", &self.clock_ms)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}
