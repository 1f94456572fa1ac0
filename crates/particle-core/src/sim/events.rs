//! Tells a game of births, deaths and collisions. They are read from a window's plan as the clock passes them.

use super::Simulator;
use super::pool::Pool;
use crate::limits;
use crate::math::Micros;
use crate::persist::{Archive, Persist, persist};
use crate::simd::lanes;
use glam::Vec3;
use std::panic::AssertUnwindSafe;

/// What can happen to a particle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum EventKind {
    /// It is born.
    #[default]
    Birth = 0,
    /// It strikes a collider, or first comes to lie on one.
    Collision = 1,
    /// It dies, of age or early.
    Death = 2,
}

impl EventKind {
    /// Each, in the order of their numbers.
    pub const ALL: &[Self] = &[Self::Birth, Self::Collision, Self::Death];

    /// `birth`, `collision` or `death`.
    pub fn name(self) -> &'static str {
        ["birth", "collision", "death"][self as usize]
    }
}

impl Persist for EventKind {
    fn persist(&mut self, archive: &mut Archive) {
        let mut index = *self as u8;
        archive.plain(&mut index);
        *self = Self::ALL[usize::from(index) % Self::ALL.len()];
    }
}

/// One thing that happened to one particle, with the effect's pose applied.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ParticleEvent {
    /// What happened.
    pub kind: EventKind,
    /// Its emitter's index in the system.
    pub emitter: u32,
    /// On the play's clock.
    pub time_ms: f64,
    /// The particle's, as [`Simulator::ids`] has it.
    pub id: u64,
    /// Where it was.
    pub position: [f32; 3],
    /// In a collision, that with which it arrived.
    pub velocity: [f32; 3],
    /// In a collision, the surface's. Otherwise it is zero.
    pub normal: [f32; 3],
    generation: u8,
    /// How many of the particle's collisions came before.
    number: u8,
}

persist!(ParticleEvent { kind, emitter, time_ms, id, position, velocity, normal, generation, number });

type Handler = AssertUnwindSafe<Box<dyn FnMut(&ParticleEvent) + Send + Sync>>;

#[derive(Default)]
pub(super) struct Events {
    /// A bit for each kind that is wanted.
    pub kinds: u8,
    /// Those up to and including this time are past.
    pub reported: Micros,
    /// Those of the last step.
    pub buffer: Vec<ParticleEvent>,
    /// Those of particles that were emitted since, at that very time.
    pub early: Vec<ParticleEvent>,
    pub missed: bool,
    handlers: Vec<(EventKind, Handler)>,
}

persist!(Events { kinds, reported, buffer, early, missed; handlers });

impl Events {
    pub fn call_handlers(&mut self) {
        for event in &self.buffer {
            let handlers = self.handlers.iter_mut().filter(|(kind, _)| *kind == event.kind);
            handlers.for_each(|(_, handler)| (handler.0)(event));
        }
    }
}

impl Simulator {
    /// Chooses the kinds of event that [`events`](Self::events) holds, besides those that have handlers.
    pub fn listen(&mut self, kinds: &[EventKind]) {
        let handled = self.events.handlers.iter().map(|(kind, _)| kind);
        self.events.kinds = kinds.iter().chain(handled).fold(0, |mask, &kind| mask | 1 << kind as u8);
    }

    /// Calls `handler` at the end of each step, for each event of this kind in it.
    pub fn on(&mut self, kind: EventKind, handler: impl FnMut(&ParticleEvent) + Send + Sync + 'static) {
        self.events.kinds |= 1 << kind as u8;
        self.events.handlers.push((kind, AssertUnwindSafe(Box::new(handler))));
    }

    /// Drops the handlers of this kind, and stops listening for it.
    pub fn off(&mut self, kind: EventKind) {
        self.events.kinds &= !(1 << kind as u8);
        self.events.handlers.retain(|(handled, _)| *handled != kind);
    }

    /// The events of the last step, in order of time, and a parent's before its children's. Each comes once, whatever
    /// the size of the steps, and a seek has none. Once it has grown to fit, it allocates nothing.
    pub fn events(&self) -> &[ParticleEvent] {
        &self.events.buffer
    }

    /// Whether the last step was so long that its later part was passed over as in a seek. That takes over a million
    /// events, or more work than about 30 s of 10,000 particles.
    pub fn missed_events(&self) -> bool {
        self.events.missed
    }

    /// Replaces the contents of `ids` with those of the particles that [`capture`](Self::capture) gives, in its order.
    /// Each is below 2⁵³, and is its particle's for life.
    pub fn ids(&self, ids: &mut Vec<u64>) {
        ids.clear();
        for (emitter, pool) in self.pools.iter().enumerate() {
            for (block, alive) in pool.live_blocks(self.now) {
                ids.extend(lanes(alive).map(|lane| pool.records[block * 4 + lane].public_id(emitter)));
            }
        }
    }

    /// Adds to the buffer what happens in the planned window, after the time that is reported and up to `until`.
    pub(super) fn report(&mut self, until: Micros) {
        let mut buffer = std::mem::take(&mut self.events.buffer);
        self.collect(|_| 0, self.events.reported, until, &mut buffer);
        self.events.buffer = buffer;
        self.events.reported = until;
    }

    /// Keeps for the next step what has already happened to the particles that have just been emitted. `first` gives
    /// the index of the first of those in each pool.
    pub(super) fn report_emitted(&mut self, first: impl Fn(usize) -> usize) {
        if self.events.kinds != 0 && self.events.reported == self.now && self.events.early.len() < limits::EVENTS {
            let mut early = std::mem::take(&mut self.events.early);
            self.collect(first, self.now - 1, self.now, &mut early);
            self.events.early = early;
        }
    }

    fn collect(&self, first: impl Fn(usize) -> usize, after: Micros, until: Micros, events: &mut Vec<ParticleEvent>) {
        let start = events.len();
        let wants = |kind: EventKind| if self.events.kinds >> kind as u8 & 1 == 1 { 0b1111 } else { 0 };
        for (emitter, pool) in self.pools.iter().enumerate() {
            let first = first(emitter);
            // One whose birth was cancelled, or that died as it was born, never lived.
            let counts = |index: usize| index >= first && index < pool.len() && pool.span(index).0 < pool.span(index).1;
            for (number, block) in pool.blocks.iter().enumerate().skip(first / 4) {
                let indices = |mask: u32| lanes(mask).map(|lane| number * 4 + lane).filter(|&index| counts(index));
                for index in indices(block.unborn(after) & !block.unborn(until) & wants(EventKind::Birth)) {
                    events.push(self.event(EventKind::Birth, emitter, index, pool.span(index).0, Vec3::ZERO));
                }
                for index in indices(block.outlast(after) & !block.outlast(until) & wants(EventKind::Death)) {
                    events.push(self.event(EventKind::Death, emitter, index, pool.span(index).1, Vec3::ZERO));
                }
            }
            let rebounds = pool.rebounds.iter().filter(|_| wants(EventKind::Collision) != 0);
            for rebound in rebounds.filter(|it| it.segment.time > after && it.segment.time <= until && counts(it.index))
            {
                let Some(number) = rebound.number else { continue };
                let event =
                    self.event(EventKind::Collision, emitter, rebound.index, rebound.segment.time, rebound.normal);
                events.push(ParticleEvent { number, ..event });
            }
        }
        let order = |event: &ParticleEvent| (event.generation, event.kind, event.emitter, event.id, event.number);
        events[start..].sort_unstable_by(|a, b| a.time_ms.total_cmp(&b.time_ms).then_with(|| order(a).cmp(&order(b))));
    }

    fn event(&self, kind: EventKind, emitter: usize, index: usize, time: Micros, normal: Vec3) -> ParticleEvent {
        let pool = &self.pools[emitter];
        let arrival = if kind == EventKind::Collision { time - 1 } else { time };
        let transform = pool.transforms.get(index).copied().or_else(|| self.pool_transform(emitter, time));
        let transform = transform.unwrap_or_default();
        // Adding 0 turns −0 into 0. Platforms disagree on which of the two is the greater.
        let plain = |vector: Vec3| (vector + 0.0).to_array();
        let record = &pool.records[index];
        ParticleEvent {
            kind,
            emitter: emitter as u32,
            time_ms: time as f64 / 1000.0,
            id: record.public_id(emitter),
            position: plain(transform.point(pool.body_at(index, time).0)),
            velocity: plain(transform.vector(pool.body_at(index, arrival).1)),
            normal: plain(transform.direction(normal)),
            generation: record.generation,
            number: 0,
        }
    }
}

impl Pool {
    /// One particle's position and velocity.
    fn body_at(&self, index: usize, time: Micros) -> (Vec3, Vec3) {
        let state = self.state(index / 4, &self.moment(time));
        (state.position.lane(index % 4), state.velocity.lane(index % 4))
    }
}
