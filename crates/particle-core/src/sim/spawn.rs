//! Plans a window: births, then each new particle's forces, collisions and children, until nothing new is born.

use super::capacity::Capacity;
use super::clock::Window;
use super::pool::{Pool, Record};
use super::pose::Transform;
use super::slide::Contacts;
use super::spin::Spins;
use super::splash::on_open_side;
use super::strand::Strand;
use crate::effect::Compiled;
use crate::effect::bolt::Line;
use crate::effect::schedule::{BirthCount, BirthTimes, Schedule};
use crate::effect::source::Child;
use crate::effect::strip::Body;
use crate::limits;
use crate::math::Micros;
use crate::model::{Event, Place};
use crate::random::{Attribute, Draws, hash_combine};
use crate::simd::{Vec3x4, lanes};
use glam::Vec3;
use std::ops::ControlFlow::{self, Continue};
use std::ops::Range;

pub(super) struct Planner<'a> {
    pub effect: &'a Compiled,
    pub pools: &'a mut [Pool],
    pub capacity: &'a mut Capacity,
    pub window: Window,
    /// The time being stepped to. A particle is skipped if it and its descendants all die before then.
    pub target: Micros,
    /// The transform that top-level particles keep, under `leave_behind`.
    pub transform: Option<Transform>,
}

/// What the births of one firing share.
struct Origin<'a> {
    time: Micros,
    /// How long the emitter has been spinning.
    phase: Micros,
    id: u64,
    /// The number of a rate's birth, or 0 for a burst.
    ordinal: i64,
    root_born: Micros,
    centre: Vec3,
    velocity: Vec3,
    tint: Vec3,
    generation: u8,
    transform: Option<Transform>,
    /// Whether the parent is at a surface, which its children must not start behind.
    splashes: bool,
    /// The parent's beam, from `centre`, if each is born at a random point of it.
    beam: Option<&'a Line>,
    /// The strip that they are part of, if their emitter joins them.
    strand: Option<Strand>,
}

/// Scales the births of a firing. Returns their count, and the scale for their children, which makes up for rounding.
fn thin(size: BirthCount, emission_scale: f32) -> (u32, f32) {
    // In whole millionths, because a tenth as an `f32` would keep 11 of 100.
    const MILLION: u64 = 1_000_000;
    let portion = |count: u64| {
        (count * ((emission_scale * MILLION as f32 + 0.5) as u64).max((emission_scale > 0.0).into())).div_ceil(MILLION)
    };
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

impl Planner<'_> {
    /// Plans the top-level births up to `last`, at `emission_scale` of the authored amount.
    pub fn emit(&mut self, schedules: &[Schedule], last: Micros, warm: bool, emission_scale: f32) -> ControlFlow<()> {
        let effect = self.effect;
        for (index, (source, schedule)) in effect.sources.iter().zip(schedules).enumerate() {
            schedule.each(self.earliest(index, 0), last, warm, |firing| {
                self.capacity.attempt()?;
                let origin = Origin {
                    time: firing.time,
                    phase: firing.phase,
                    id: firing.id,
                    ordinal: firing.size.ordinal(),
                    root_born: firing.time,
                    centre: source.launch.path.at(firing.phase),
                    velocity: Vec3::ZERO,
                    tint: Vec3::ONE,
                    generation: 0,
                    transform: self.transform,
                    splashes: false,
                    beam: None,
                    strand: matches!(source.look.body, Body::Joined).then(|| Strand::of(&firing, source)),
                };
                self.spawn(index, &origin, thin(firing.size, emission_scale));
                Continue(())
            })?;
        }
        Continue(())
    }

    /// Plans every particle that has no plan yet, and those that it triggers.
    pub fn settle(&mut self) {
        let effect = self.effect;
        // Each pass handles one generation: only the particles that existed when the pass began. That keeps each
        // pool's order the same whichever particles a long step has skipped.
        let mut ends = [0; limits::EMITTERS];
        while self.pools.iter().any(|pool| pool.planned < pool.len()) {
            for ((pool, source), end) in self.pools.iter_mut().zip(&effect.sources).zip(&mut ends) {
                *end = pool.len();
                if pool.planned < *end {
                    pool.plan_forces(&source.motion, pool.planned, effect.cycle());
                    if !source.motion.solids.is_empty() {
                        pool.plan_collisions(source, pool.planned);
                    }
                }
            }
            for (parent, source) in effect.sources.iter().enumerate() {
                let fresh = std::mem::replace(&mut self.pools[parent].planned, ends[parent])..ends[parent];
                let _at_capacity = source.children.iter().try_for_each(|link| self.link(parent, fresh.clone(), link));
            }
        }
    }

    /// The earliest birth in the window that can leave a particle or a descendant alive at the target.
    fn earliest(&self, source: usize, generation: u8) -> Micros {
        self.window.start.max(self.target - self.effect.sources[source].reach[usize::from(generation)]) + 1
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
        let burst = BirthCount::Burst(link.amount as u32);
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
                    if let Some(number) = number.filter(|_| due.contains(&rebound.time)) {
                        self.fire(parent, index, link, rebound.time, u64::from(number), burst);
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
        let look = &self.effect.sources[parent].look;
        let color = || pool.visuals(index / 4, look, &state).0.color.lane(lane);
        // Bounded like the inputs, so that a chain of generations cannot multiply its way to infinity.
        let bounded = |vector: Vec3, most: f32| vector.clamp(Vec3::splat(-most), Vec3::splat(most));
        let age = state.age_micros.as_array()[lane].into();
        let strike = look.bolt().map(|bolt| bolt.strike(record.draws, age));
        let beam = strike.as_ref().map(|strike| &strike.trunk);
        let mut centre = bounded(state.position.lane(lane), 1e15);
        if let Some(beam) = beam.filter(|_| link.place == Place::End) {
            centre += beam.at(1.0);
        }
        let strand = || match link.event {
            Event::Step => Strand::new(time - age, record.id ^ link.key),
            _ => Strand::new(time, id),
        };
        let solids = &self.effect.sources[link.source].motion.solids;
        let origin = Origin {
            time,
            phase: age,
            id,
            ordinal: size.ordinal(),
            root_born: record.root_born,
            centre,
            velocity: bounded(state.velocity.lane(lane) * link.inherit_velocity, 1e9),
            tint: if link.inherit_color { color() } else { Vec3::ONE },
            generation: record.generation + 1,
            transform: pool.transforms.get(index).copied(),
            splashes: link.event == Event::Collision || solids.iter().any(|solid| solid.normal_at(centre).is_some()),
            beam: beam.filter(|_| link.place == Place::Along),
            strand: matches!(self.effect.sources[link.source].look.body, Body::Joined).then(strand),
        };
        self.spawn(link.source, &origin, thin(size, record.emission_scale));
    }

    fn spawn(&mut self, source: usize, origin: &Origin, (count, emission_scale): (u32, f32)) {
        let pool = &mut self.pools[source];
        let source = &self.effect.sources[source];
        let descendant_time = source.reach[usize::from(origin.generation)] - source.launch.lifetime(1.0);
        for number in 0..self.capacity.admit(count, origin.time) {
            let id = hash_combine(origin.id, u64::from(number));
            let draws = Draws(pool.key ^ id);
            let lifetime = source.launch.lifetime(draws.signed(Attribute::Lifetime));
            if origin.time + lifetime + descendant_time <= self.target {
                continue;
            }
            let start = source.launch.start(draws, origin.phase, number, count);
            let palette = &source.look.palette;
            let picked =
                if palette.is_empty() { Vec3::ONE } else { palette[draws.index(Attribute::Palette, palette.len())] };
            let centre =
                origin.beam.map_or(origin.centre, |beam| origin.centre + beam.at(draws.unit(Attribute::Along)));
            let record = Record {
                id,
                draws,
                root_born: origin.root_born,
                centre,
                launch_direction: start.direction,
                tint: origin.tint * picked * start.tint,
                emission_scale,
                generation: origin.generation,
                collisions: 0,
                has_light: pool.light_stride.is_some_and(|stride| (origin.ordinal + i64::from(number)) % stride == 0),
            };
            let mut position = centre + start.offset;
            let mut velocity = origin.velocity + start.direction * start.speed;
            if origin.splashes {
                (position, velocity) = on_open_side(&source.motion.solids, centre, position, velocity);
            }
            if source.look.follows_velocity() {
                pool.headings.push(pool.len(), Vec3x4::splat(velocity));
            }
            if source.look.orientation.is_some_and(|orientation| orientation.spin.is_some()) {
                pool.spin_draws.push(pool.len(), draws.three_units(Attribute::Spin).map(Into::into));
            }
            if source.is_damped {
                pool.spins.push(pool.len(), Spins::free());
            }
            if !source.motion.solids.is_empty() {
                let radius = source.contact_radius.map_or(0.0, |radius| radius * source.look.size_factor(draws));
                pool.contacts.push(pool.len(), Contacts::new(radius));
            }
            pool.push(record, origin.time, lifetime, position, velocity);
            pool.transforms.extend(origin.transform);
            pool.strands.extend(origin.strand);
            if source.look.ribbon.is_some() {
                pool.trails.push(pool.len() - 1, position);
            }
        }
    }
}
