//! Plans a window: each new particle's forces, collisions and children, until nothing new is born.

use super::Simulator;
use super::capacity::Capacity;
use super::clock::Window;
use super::heritage::Heritage;
use super::newborn::Newborn;
use super::offload::Offload;
use super::pacer::Pacer;
use super::pool::{Pool, Record};
use super::rig::Rig;
use super::slide::Contacts;
use super::spin::Spins;
use super::strand::Strand;
use crate::effect::Compiled;
use crate::effect::bolt::Line;
use crate::effect::schedule::{BirthCount, BirthTimes, Schedule};
use crate::effect::shape::Rank;
use crate::effect::source::{Child, Source, amount};
use crate::effect::strip::Body;
use crate::limits;
use crate::math::Micros;
use crate::model::{Event, Place};
use crate::random::{Attribute, Draws, hash_combine};
use crate::records;
use crate::simd::lanes;
use crate::transform::Transform;
use glam::Vec3;
use std::ops::ControlFlow::{self, Continue};
use std::ops::Range;

pub(super) struct Planner<'a> {
    pub effect: &'a Compiled,
    pub sources: &'a [Source],
    pub schedules: &'a [Schedule],
    pub rig: Option<&'a Rig>,
    pub pools: &'a mut [Pool],
    pub pacers: &'a mut [Pacer],
    pub capacity: &'a mut Capacity,
    pub offload: Option<&'a mut Offload>,
    pub window: Window,
    /// The time being stepped to. A particle is skipped if it and its descendants all die before then.
    pub target: Micros,
    /// The transform that top-level particles keep, under `leave_behind`.
    pub transform: Option<Transform>,
    /// The fraction of the authored particles to emit.
    pub emission_scale: f32,
    /// In world space, how often the game has teleported the effect.
    pub teleports: u32,
}

/// What the births of one firing share.
#[derive(Default)]
pub(super) struct Origin<'a> {
    pub time: Micros,
    /// How long the emitter has been spinning.
    pub phase: Micros,
    /// How long ago they were due, which is taken off their lifetimes.
    pub late: Micros,
    pub id: u64,
    /// The number of a rate's birth, or none for a burst.
    pub ordinal: Option<i64>,
    pub root_born: Micros,
    pub centre: Vec3,
    pub velocity: Vec3,
    pub tint: Vec3,
    pub heritage: Heritage,
    pub generation: u8,
    pub transform: Option<Transform>,
    /// Turns the shape, the launch and the beam into the pool's space.
    pub turn: Option<Transform>,
    /// Whether the parent is at a surface, which its children must not start behind.
    pub splashes: bool,
    /// The parent's beam, from `centre`, if each is born at a random point of it.
    pub beam: Option<&'a Line>,
    /// The strip that they are part of, if their emitter joins them.
    pub strand: Option<Strand>,
    /// The fraction of such parents that a sample keeps, or 1.
    pub parent_share: f32,
    /// Whether a game asked for them, or for their ancestor. No ring has room for those, so they stay on the CPU.
    pub is_demanded: bool,
}

impl Origin<'_> {
    /// That of plain top-level births.
    #[inline(always)]
    pub fn root(time: Micros, id: u64, centre: Vec3) -> Self {
        Self { time, id, root_born: time, centre, tint: Vec3::ONE, parent_share: 1.0, ..Self::default() }
    }
}

/// A scale is taken in these, because a tenth as an `f32` would keep 11 of 100.
pub(super) fn millionths(scale: f32) -> u32 {
    ((scale * records::MILLION as f32 + 0.5) as u32).max((scale > 0.0).into()).min(records::MILLION)
}

/// Scales the births of a firing. Returns their count, and the scale for their children, which makes up for rounding.
pub(super) fn thin(size: BirthCount, emission_scale: f32) -> (u32, f32) {
    const MILLION: u64 = records::MILLION as u64;
    let portion = |count: u64| (count * u64::from(millionths(emission_scale))).div_ceil(MILLION);
    match size {
        BirthCount::Nth(_) if emission_scale >= 1.0 => (1, 1.0),
        BirthCount::Burst(count) if emission_scale >= 1.0 => (count, 1.0),
        BirthCount::Nth(number) => {
            let number = number.rem_euclid(MILLION as i64) as u64;
            ((portion(number + 1) - portion(number)) as u32, 1.0)
        }
        BirthCount::Burst(count) => {
            let kept = portion(count.into());
            (kept as u32, emission_scale * count as f32 / kept.max(1) as f32)
        }
    }
}

impl<'a> Planner<'a> {
    pub fn of(simulator: &'a mut Simulator, window: Window, target: Micros) -> Self {
        let transform = simulator.leaves_behind().then(|| simulator.pose.transform());
        let teleports = if simulator.is_in_world_space() { simulator.teleports } else { 0 };
        let effect = &*simulator.effect.0;
        let rig = simulator.rig.as_deref();
        Self {
            effect,
            sources: rig.map_or(&effect.sources, Rig::sources),
            schedules: &effect.timing(simulator.options.periodic).schedules,
            rig,
            pools: &mut simulator.pools,
            pacers: &mut simulator.pacers,
            capacity: &mut simulator.capacity,
            offload: simulator.offload.as_deref_mut(),
            window,
            target,
            transform,
            emission_scale: simulator.emission_scale,
            teleports,
        }
    }

    /// Plans every particle that has no plan yet, and those that it triggers.
    pub fn settle(&mut self) {
        let effect = self.effect;
        // Each pass handles one generation: only the particles that existed when the pass began. That keeps each
        // pool's order the same whichever particles a long step has skipped.
        let mut ends = [0; limits::EMITTERS];
        while self.pools.iter().any(|pool| pool.planned < pool.len()) {
            for ((pool, source), end) in self.pools.iter_mut().zip(self.sources).zip(&mut ends) {
                *end = pool.len();
                if pool.planned < *end {
                    pool.launch(source);
                    pool.plan_forces(&source.motion, pool.planned, effect.cycle());
                    if !source.motion.solids.is_empty() {
                        pool.plan_collisions(source, pool.planned);
                    }
                }
            }
            for (parent, source) in self.sources.iter().enumerate() {
                let fresh = std::mem::replace(&mut self.pools[parent].planned, ends[parent])..ends[parent];
                let _at_capacity = source.children.iter().try_for_each(|link| self.link(parent, fresh.clone(), link));
            }
        }
    }

    /// The earliest birth in the window that can leave a particle or a descendant alive at the target.
    pub fn earliest(&self, source: usize, generation: u8) -> Micros {
        self.window.start.max(self.target - self.sources[source].reach[usize::from(generation)]) + 1
    }

    /// Follows one link from those of the `fresh` particles that may fire it in this window.
    fn link(&mut self, parent: usize, fresh: Range<usize>, link: &Child) -> ControlFlow<()> {
        let Window { start, end } = self.window;
        for number in fresh.start / 4..fresh.end.div_ceil(4) {
            let block = &self.pools[parent].blocks[number];
            let candidates = match link.event {
                Event::Birth => block.unborn(start),
                Event::Death => block.outlast(start) & !block.outlast(end),
                Event::Step => block.outlast(start),
                Event::Collision => self.pools[parent]
                    .rebounds_from(number * 4)
                    .iter()
                    .take_while(|rebound| rebound.index / 4 == number)
                    .fold(0, |mask, rebound| mask | u32::from(rebound.number.is_some()) << (rebound.index % 4)),
            };
            for index in lanes(candidates).map(|lane| number * 4 + lane).filter(|index| fresh.contains(index)) {
                self.trigger(parent, index, link)?;
            }
        }
        Continue(())
    }

    /// Fires one link for one particle, as often as it does in this window.
    fn trigger(&mut self, parent: usize, index: usize, link: &Child) -> ControlFlow<()> {
        self.capacity.attempt()?;
        let pool = &self.pools[parent];
        let (born, dies) = pool.span(index);
        let generation = pool.records[index].generation;
        if generation >= limits::GENERATION {
            return Continue(());
        }
        let due = self.earliest(link.source, generation + 1)..=self.window.end;
        let burst = BirthCount::Burst(amount(self.sources[link.source].emission, link.event) as u32);
        match link.event {
            Event::Birth if due.contains(&born) => self.fire(parent, index, link, born, 0, burst),
            Event::Death if due.contains(&dies) => self.fire(parent, index, link, dies, 0, burst),
            Event::Birth | Event::Death => {}
            Event::Step => {
                let times = BirthTimes::per_second(link.amount, born);
                for (number, time) in times.between(born.max(*due.start()), self.window.end.min(dies - 1)) {
                    self.capacity.attempt()?;
                    self.fire(parent, index, link, time, number as u64, BirthCount::Nth(number));
                }
            }
            Event::Collision => {
                let mut next = pool.rebounds.len() - pool.rebounds_from(index).len();
                while let Some(rebound) = self.pools[parent].rebounds.get(next).filter(|rebound| rebound.index == index)
                {
                    let number = rebound.number.filter(|&number| number < link.max_collisions);
                    if let Some(number) = number.filter(|_| due.contains(&rebound.segment.time)) {
                        self.fire(parent, index, link, rebound.segment.time, u64::from(number), burst);
                    }
                    next += 1;
                }
            }
        }
        Continue(())
    }

    fn fire(&mut self, parent: usize, index: usize, link: &Child, time: Micros, number: u64, size: BirthCount) {
        let pool = &self.pools[parent];
        let record = pool.records[index];
        let id = hash_combine(record.id ^ link.key, number);
        if link.probability < 1.0
            && Draws(hash_combine(self.pools[link.source].key, id)).unit(Attribute::Chance) >= link.probability
        {
            return;
        }
        let state = pool.state(index / 4, &pool.moment(time));
        let lane = index % 4;
        let look = &self.sources[parent].look;
        let color = || pool.visuals(index / 4, look, &state).0.color.lane(lane);
        // Bounded like the inputs, so that a chain of generations cannot multiply its way to infinity.
        let bounded = |vector: Vec3, most: f32| vector.clamp(Vec3::splat(-most), Vec3::splat(most));
        let age = state.age_micros.as_array()[lane].into();
        let strike = look.bolt().map(|bolt| bolt.strike(pool.draws[index], age));
        let beam = strike.as_ref().map(|strike| &strike.trunk);
        let mut centre = bounded(state.position.lane(lane), 1e15);
        let mut velocity = bounded(state.velocity.lane(lane) * link.inherit_velocity, 1e9);
        let mut turn = pool.turns.get(index).copied();
        if self.sources[parent].is_attached {
            turn = self.rig.and_then(|rig| rig.field_to_world_at(time));
            let to_child = turn.unwrap_or_default();
            centre = to_child.point(centre + self.sources[parent].displacement(self.effect.phase(time)));
            velocity = to_child.vector(velocity);
        }
        if let Some(end) = beam.filter(|_| link.place == Place::End).map(|beam| beam.at(1.0)) {
            centre += turn.map_or(end, |turn| turn.vector(end));
        }
        let strand = || match link.event {
            Event::Step => Strand::new(time - age, record.id ^ link.key),
            _ => Strand::new(time, id),
        };
        let solids = &self.sources[link.source].motion.solids;
        let origin = Origin {
            time,
            phase: age,
            id,
            ordinal: size.ordinal(),
            root_born: record.root_born,
            centre,
            velocity,
            late: 0,
            tint: if link.inherit_color { color() } else { Vec3::ONE },
            heritage: pool.bequest(index, look, link, &state),
            generation: record.generation + 1,
            transform: pool.transforms.get(index).copied().or(self.transform),
            // A splash rises from the world, however the effect was turned.
            turn: turn.filter(|_| link.event != Event::Collision),
            splashes: link.event == Event::Collision || solids.iter().any(|solid| solid.normal_at(centre).is_some()),
            beam: beam.filter(|_| link.place == Place::Along),
            strand: matches!(self.sources[link.source].look.body, Body::Joined).then(strand),
            parent_share: pool.share,
            is_demanded: record.is_demanded,
        };
        // A rate that a binding has lowered keeps some of the births of its highest, so that it never bunches up.
        let share = match size {
            BirthCount::Nth(_) => amount(self.sources[link.source].emission, link.event) / link.amount,
            BirthCount::Burst(_) => 1.0,
        };
        self.spawn(link.source, &origin, thin(size, record.emission_scale * share as f32));
    }

    /// Returns how many are admitted.
    #[inline(never)]
    pub fn spawn(&mut self, source: usize, origin: &Origin, size: (u32, f32)) -> u32 {
        self.spawn_inline(source, origin, size)
    }

    /// The same, for a rate's births. Each has an origin of its own, and most of that is constant.
    #[inline(always)]
    pub fn spawn_inline(&mut self, source: usize, origin: &Origin, (count, emission_scale): (u32, f32)) -> u32 {
        let pool = &mut self.pools[source];
        if let Some(offload) = self.offload.as_mut().filter(|_| pool.is_offloaded && !origin.is_demanded) {
            offload.add_burst(source, origin, count, emission_scale);
            return count;
        }
        let source = &self.sources[source];
        let descendant_time = source.reach[usize::from(origin.generation)] - source.lives[1];
        let admitted = self.capacity.admit(count, origin.time);
        for number in 0..admitted {
            let id = hash_combine(origin.id, u64::from(number));
            let draws = Draws(pool.key ^ id);
            if pool.share < origin.parent_share && draws.unit(Attribute::Sample) * origin.parent_share >= pool.share {
                continue;
            }
            let lifetime = source.launch.life.drawn(draws) - origin.late;
            if origin.time + lifetime + descendant_time <= self.target || lifetime <= 0 {
                continue;
            }
            let along = origin.beam.map(|beam| beam.at(draws.unit(Attribute::Along)));
            let along = along.map(|along| origin.turn.as_ref().map_or(along, |turn| turn.vector(along)));
            let palette = &source.look.palette;
            let picked =
                if palette.is_empty() { Vec3::ONE } else { palette[draws.index(Attribute::Palette, palette.len())] };
            let centre = along.map_or(origin.centre, |along| origin.centre + along);
            let record = Record {
                id,
                root_born: origin.root_born,
                launch_direction: Vec3::ZERO,
                emission_scale,
                generation: origin.generation,
                is_demanded: origin.is_demanded,
                has_light: pool
                    .light_stride
                    .is_some_and(|stride| (origin.ordinal.unwrap_or(0) + i64::from(number)) % stride == 0),
            };
            if source.look.orientation.is_some_and(|orientation| orientation.spin.is_some()) {
                pool.spin_draws.push(pool.len(), draws.three_units(Attribute::Spin).map(Into::into));
            }
            if source.is_damped {
                pool.spins.push(pool.len(), Spins::free());
            }
            if pool.keeps_contacts {
                pool.contacts.push(pool.len(), Contacts::of(source, draws, origin.heritage.size));
            }
            if source.look.inherits_size || source.look.inherits_angle {
                pool.heritages.push(pool.len(), origin.heritage);
            }
            pool.push(record, draws, origin.time, lifetime);
            if !source.is_attached {
                pool.transforms.extend(origin.transform);
            }
            if pool.keeps_turns {
                pool.turns.push(origin.turn.unwrap_or_default());
            }
            pool.strands.extend(origin.strand);
            let rank = origin.ordinal.map_or(Rank::InBurst { number, count }, Rank::InStream);
            let Origin { phase, velocity, turn, splashes, .. } = *origin;
            pool.await_launch(
                source,
                Newborn { draws, centre, tint: origin.tint * picked, phase, rank, velocity, turn, splashes },
            );
        }
        admitted
    }
}
