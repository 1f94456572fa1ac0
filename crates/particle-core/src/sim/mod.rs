//! The simulator.

mod advance;
mod attraction;
mod births;
pub(crate) mod block;
mod bounce;
mod capacity;
pub(crate) mod capture;
mod clock;
mod collide;
mod compact;
mod control;
mod demand;
mod events;
mod forces;
pub(crate) mod heading;
mod heritage;
mod integrator;
pub(crate) mod lanes;
mod newborn;
pub(crate) mod offload;
mod options;
mod pacer;
mod params;
mod patches;
pub(crate) mod pool;
pub(crate) mod pose;
mod rig;
mod sample;
mod segment;
mod slide;
mod snapshot;
mod spawn;
pub(crate) mod spin;
mod splash;
mod step_budget;
pub(crate) mod strand;
mod support;
mod sweep;
pub(crate) mod trail;
mod travel;
mod turbulence;
mod turnover;
mod world;

pub use capture::Particle;
pub use demand::EmitOptions;
pub use events::{EventKind, ParticleEvent};
pub use options::{PlayOptions, Seed};
pub use pose::Pose;
pub use world::{ColliderOptions, WorldCollider};

use crate::effect::source::Source;
use crate::effect::tuning::Tuning;
use crate::math::Micros;
use crate::transform::Transform;
use crate::{Effect, MaterialParams};
use capacity::Capacity;
use clock::Grid;
use demand::Demand;
use events::Events;
use offload::Offload;
use pacer::Pacer;
use pool::Pool;
use rig::Rig;

/// When a play that starts stopped was stopped.
const BEFORE_ALL: Micros = -(1 << 50);

/// One play of an [`Effect`]. Once its arrays have grown to fit, stepping and drawing allocate nothing. Simulators
/// share no mutable state, so independent effects can step on different threads.
pub struct Simulator {
    pub(crate) effect: Effect,
    pub(crate) options: PlayOptions,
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
    /// Whether the next window is the first after a pause.
    is_resuming: bool,
    rig: Option<Box<Rig>>,
    /// For each emitter, if there is a rig.
    pacers: Vec<Pacer>,
    /// Whether a game's demands or colliders can take it past its projection.
    is_open: bool,
    /// How many demands there have been.
    demands: u64,
    /// Those made at time 0, which a restart makes again.
    opening: Vec<Demand>,
    events: Events,
    pub(crate) offload: Option<Box<Offload>>,
}

impl Simulator {
    /// Starts a play at time 0. Particles born at time 0 are already alive.
    pub fn new(effect: &Effect, options: PlayOptions) -> Self {
        Self::starting_at(effect, options, 0.0)
    }

    /// The same as [`new`](Self::new) and then [`seek`](Self::seek), but a warm loop is simulated once, not twice.
    pub fn starting_at(effect: &Effect, options: PlayOptions, time_ms: f64) -> Self {
        Self::unstarted(effect, options).started_at(time_ms)
    }

    fn unstarted(effect: &Effect, options: PlayOptions) -> Self {
        let compiled = &effect.0;
        let projection = effect.projection();
        let pool =
            |(source, &live)| Pool { threads: options.threads(), ..Pool::new(source, projection.quad_share, live) };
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
            stopped: options.stopped.then_some(BEFORE_ALL),
            is_resuming: false,
            rig: None,
            pacers: Vec::new(),
            is_open: false,
            demands: 0,
            opening: Vec::new(),
            events: Events::default(),
            offload: None,
        };
        if simulator.is_in_world_space() || Rig::is_needed_by(effect) {
            simulator.rig_mut();
        }
        simulator
    }

    fn started_at(mut self, time_ms: f64) -> Self {
        self.rewind();
        self.seek(if time_ms.is_finite() { time_ms } else { 0.0 });
        self
    }

    /// The effect that it plays.
    pub fn effect(&self) -> &Effect {
        &self.effect
    }

    /// The time since the play began.
    pub fn clock_ms(&self) -> f64 {
        self.clock_ms
    }

    /// Moves time on. A step that is not a positive, finite number does nothing, and has no events.
    pub fn step(&mut self, dt_ms: f64) {
        self.events.buffer.clear();
        self.events.missed = false;
        if dt_ms > 0.0 && dt_ms.is_finite() {
            std::mem::swap(&mut self.events.buffer, &mut self.events.early);
            self.go_to(self.clock_ms + dt_ms, self.events.kinds != 0);
            self.events.call_handlers();
        }
    }

    /// Goes to any time, forwards or back, with no events. It replays no more than the longest chain of lifetimes.
    ///
    /// Going back replays with the present parameters, pose and colliders, and without what was emitted on demand.
    pub fn seek(&mut self, time_ms: f64) {
        if time_ms.is_finite() {
            self.events.buffer.clear();
            self.events.early.clear();
            self.events.missed = false;
            self.go_to(time_ms, false);
        }
    }

    /// Starts again from time 0 with the same seed. It keeps the pose, the cap, the emission scale, the parameters, the
    /// colliders and the handlers.
    pub fn reset(&mut self) {
        self.stopped = self.options.stopped.then_some(BEFORE_ALL);
        self.opening.clear();
        self.events.buffer.clear();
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
        let is_offloaded = (0..self.pools.len()).any(|emitter| self.has_offloaded(emitter));
        !emitting && !is_offloaded && !self.pools.iter().zip(&compiled.sources).any(lasts)
    }

    fn is_warm(&self) -> bool {
        let system = self.effect.system();
        system.looping && (system.prewarm || self.options.prewarm || self.options.periodic)
    }

    /// Whether particles stay in the world once born.
    pub fn is_in_world_space(&self) -> bool {
        self.options.world_space.or(self.effect.system().placement.world_space).unwrap_or(false)
    }

    fn leaves_behind(&self) -> bool {
        self.options.leave_behind && !self.is_in_world_space()
    }

    /// The cap, if the effect could exceed it.
    fn binding_cap(&self) -> Option<u32> {
        let projected = self.effect.0.timing(self.options.periodic).projection.total;
        (u64::from(self.options.max_particles) < projected || self.is_open).then(|| self.cpu_cap())
    }

    /// The cap, less what is set aside for a GPU's particles.
    fn cpu_cap(&self) -> u32 {
        self.options.max_particles.saturating_sub(self.offload.as_ref().map_or(0, |offload| offload.projected))
    }

    /// The emitters as they are now.
    #[inline(always)]
    pub(crate) fn sources(&self) -> &[Source] {
        self.rig.as_ref().map_or(&self.effect.0.sources, |rig| rig.sources())
    }

    pub(crate) fn tuning(&self) -> Option<&Tuning> {
        self.rig.as_ref().map(|rig| &rig.tuning)
    }

    pub(crate) fn materials(&self) -> &[MaterialParams] {
        self.tuning().map_or(self.effect.materials(), Tuning::materials)
    }

    fn reach(&self) -> Micros {
        self.rig.as_ref().map_or(self.effect.0.reach, |rig| rig.reach)
    }

    /// Makes the rig, if there is none yet.
    fn rig_mut(&mut self) -> &mut Rig {
        let is_world = self.is_in_world_space();
        self.rig.get_or_insert_with(|| {
            let rig = Rig::new(&self.effect, self.pose, is_world);
            for (pool, source) in self.pools.iter_mut().zip(rig.sources()) {
                pool.keeps_turns = source.keeps_turns(is_world);
            }
            self.pacers.resize(self.pools.len(), Pacer::default());
            Box::new(rig)
        })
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
