//! One compiled emitter, and the links to its children.

use super::appearance::{Appearance, Lives};
use super::assets::Assets;
use super::launch::{Launch, Lifetime};
use super::material::MaterialParams;
use super::motion::Motion;
use super::path::Path;
use super::schedule::Schedule;
use super::shape::Stride;
use crate::limits;
use crate::math::{Micros, clamp_to_f32, micros};
use crate::model::{Emission, Emitter, Event, Place, System};
use crate::random::{hash_combine, hash_name};
use glam::Vec3;

pub(crate) const GENERATIONS: usize = limits::GENERATION as usize + 1;

pub(crate) struct Source {
    /// Keys the draws. It comes from the name, so that adding or editing another emitter changes nothing here.
    pub key: u64,
    pub seed: Option<u64>,
    /// Under bindings, the most that it can be.
    pub schedule: Schedule,
    /// As it is now.
    pub emission: Emission,
    /// The shortest and the longest that a particle can ever live.
    pub lives: [Micros; 2],
    /// Whether its particles move with it. They are simulated as if it stayed at `home`.
    pub is_attached: bool,
    pub home: Vec3,
    /// The radius of a particle of size 1.
    unit_radius: f32,
    pub launch: Launch,
    pub motion: Motion,
    pub look: Appearance,
    /// Whether any collider can keep its particles off by their thickness.
    pub has_edges: bool,
    /// How far its longest axis reaches past that, as a multiple of it. It is 0 unless it turns in 3D.
    pub overhang: f32,
    /// Whether any collider damps its spin.
    pub is_damped: bool,
    pub children: Vec<Child>,
    /// For each generation, the longest that one of these particles, its trail and its descendants last.
    pub reach: [Micros; GENERATIONS],
}

impl Source {
    /// Keys its own particles' draws. Beams with the same seed share them, so that one can outline another.
    pub fn draw_key(&self) -> u64 {
        let is_shared = self.seed.is_some() && self.look.bolt().is_some();
        hash_combine(if is_shared { 0 } else { self.key }, self.seed.unwrap_or(0))
    }

    /// Whether each particle must keep the way that the effect was turned at its birth.
    pub fn keeps_turns(&self, is_world: bool) -> bool {
        is_world && !self.is_attached && (self.look.has_direction() || !self.children.is_empty())
    }

    /// Half the least thickness of a particle of size 1.
    pub fn contact_radius(&self) -> f32 {
        self.look.hull.reach.min_element() * self.unit_radius
    }

    /// Takes the look's new numbers.
    pub(super) fn update_look(&mut self, emitter: &Emitter, materials: &mut [MaterialParams]) {
        self.look.update(emitter, materials);
        self.overhang = overhang(&self.look);
    }

    /// How far an attached emitter is from home, this long into a cycle.
    pub fn displacement(&self, phase: Micros) -> Vec3 {
        self.launch.path.at(phase) - self.home
    }

    /// A rough cost of taking one particle through one tick, where 1 is a particle under turbulence.
    pub fn cost(&self) -> f64 {
        let link = |child: &Child| if child.event == Event::Step { 1.0 } else { 0.05 };
        let solids = self.motion.solids.len() as f64;
        let attractors = self.motion.attractors.len() as f64;
        1.0 + solids / 2.0 + attractors / 8.0 + self.children.iter().map(link).sum::<f64>()
    }
}

/// A link that can fire.
pub(crate) struct Child {
    pub source: usize,
    pub event: Event,
    /// The most that [`amount`] can be.
    pub amount: f64,
    /// Sets this link's draws apart from those of the child's other links.
    pub key: u64,
    pub inherit_velocity: f32,
    pub inherit_color: bool,
    pub inherit_size: bool,
    pub inherit_angle: bool,
    pub probability: f32,
    pub max_collisions: u8,
    /// Where on a beam its children start.
    pub place: Place,
}

/// Compiles a system whose values need not have been checked, and whose emitters hold all their forces. `in_world`
/// keeps the collision links of emitters that have no collider, since a game may give them some.
pub(super) fn compile(system: &System, in_world: bool) -> (Vec<Source>, Assets) {
    let planar = system.is_planar();
    let duration = micros(f64::from(*system.duration_ms)).max(1000);
    let mut assets = Assets::new(planar);
    let mut sources = Vec::new();
    for (index, emitter) in system.emitters.iter().enumerate() {
        let same_name_count = system.emitters[..index].iter().filter(|other| other.name == emitter.name).count();
        let is_root = !system.is_child(&emitter.name);
        let mut schedule = Schedule::new(is_root.then_some(emitter.emission), duration, system.looping);
        if is_paced(emitter) {
            schedule = schedule.paced();
        }
        let mut launch = Launch::new(emitter, planar, is_root.then_some(duration));
        if system.looping && schedule.is_stream() && !schedule.is_paced() {
            launch.stride = Stride::closing_in(schedule.highest_rate() * f64::from(*system.duration_ms) / 1000.0);
        }
        let motion = Motion::new(&emitter.forces, planar);
        let is_continuous = if emitter.particle.strip == Some(true) && emitter.beam.is_none() {
            schedule.is_stream() && launch.is_seamless(duration)
        } else {
            schedule.is_single() && launch.life.at(-1.0) >= duration
        };
        let lives = Lives {
            longest: launch.life.at(1.0),
            end_early: motion.solids.iter().any(|solid| solid.kills),
            continuous_cycle: (system.looping && is_continuous).then_some(duration),
        };
        let look = Appearance::new(emitter, planar, lives, &mut assets);
        sources.push(Source {
            has_edges: motion.solids.iter().any(|solid| solid.particle_radius > 0.0),
            overhang: overhang(&look),
            emission: emitter.emission,
            lives: [-1.0, 1.0].map(|spread| launch.life.at(spread)),
            is_attached: is_root && (emitter.attached || emitter.binds("/beam")),
            home: Vec3::ZERO,
            unit_radius: system.unit_radius() as f32,
            is_damped: look.can_spin() && motion.solids.iter().any(|solid| solid.spin_damping > 0.0),
            key: hash_combine(hash_name(&emitter.name), same_name_count as u64),
            // Rounded as JavaScript rounds it, so that a game that parses the file gets the same draws.
            seed: emitter.seed.map(|seed| *seed as f64 as u64),
            schedule,
            launch,
            motion,
            look,
            children: Vec::new(),
            reach: [0; GENERATIONS],
        });
    }
    connect(system, &mut sources, in_world);
    for generation in (0..GENERATIONS).rev() {
        for index in 0..sources.len() {
            let after =
                sources[index].children.iter().filter_map(|child| sources[child.source].reach.get(generation + 1));
            let after = after.copied().fold(sources[index].look.linger(), Micros::max);
            sources[index].reach[generation] = sources[index].lives[1] + after;
        }
    }
    (sources, assets)
}

/// Whether the times of its births depend on more than the clock.
pub(super) fn is_paced(emitter: &Emitter) -> bool {
    let sets_times = |field: &str| field.starts_with("/emission/") && field != "/emission/count";
    let is_by_distance = emitter.per_distance.is_some() && matches!(emitter.emission, Emission::Rate { .. });
    is_by_distance || emitter.bindings.iter().any(|binding| sets_times(&binding.field))
}

pub(super) fn shortest_life(emitter: &Emitter) -> Micros {
    Lifetime::new(emitter).at(-1.0)
}

/// Where an emitter starts, going by the file's own values.
pub(super) fn home(emitter: &Emitter, planar: bool) -> Vec3 {
    if let Some(beam) = &emitter.beam {
        return crate::math::clamp_to_vec3(beam.from, planar);
    }
    let mut path = Path::default();
    path.update(emitter, planar);
    path.at(0)
}

fn overhang(look: &Appearance) -> f32 {
    let reach = look.hull.reach;
    look.orientation.map_or(0.0, |_| (reach.max_element() / reach.min_element().max(1e-6) - 1.0).max(0.0))
}

/// What a child gives: births a second on `Step`, and births a firing otherwise.
pub(crate) fn amount(emission: Emission, event: Event) -> f64 {
    match (emission, event) {
        (Emission::Burst { count, .. }, _) => f64::from(*count),
        (Emission::Rate { rate, .. }, Event::Step) => rate,
        (Emission::Rate { rate, .. }, _) if rate > 0.0 => (rate.min(limits::RATE) * 0.1).round().max(1.0),
        (Emission::Rate { .. }, _) => 0.0,
    }
}

fn connect(system: &System, sources: &mut [Source], in_world: bool) {
    let emitters = &system.emitters;
    let find = |name: &str| emitters.iter().position(|emitter| emitter.name == name);
    for link in &system.sub_emitters {
        let (Some(parent), Some(source)) = (find(&link.parent), find(&link.emitter)) else { continue };
        let event = link.event();
        let amount = amount(emitters[source].emission, event);
        let probability = link.probability.map_or(1.0, clamp_to_f32);
        let has_collider = sources[parent].motion.solids.iter().any(|solid| solid.is_collider());
        let possible = event != Event::Collision || has_collider || in_world;
        if amount > 0.0 && probability > 0.0 && possible {
            let duplicates =
                sources[parent].children.iter().filter(|other| other.source == source && other.event == event);
            let child = Child {
                source,
                event,
                amount,
                key: hash_combine(hash_combine(sources[parent].key, event as u64), duplicates.count() as u64),
                inherit_velocity: link.inherit_velocity.map_or(0.0, clamp_to_f32),
                inherit_color: link.inherit_color,
                inherit_size: link.inherit_size,
                inherit_angle: link.inherit_angle,
                probability,
                max_collisions: link.max_collisions.map_or(1, |most| (*most).min(255) as u8),
                place: link.place.unwrap_or_default(),
            };
            sources[parent].children.push(child);
            sources[source].look.tinted |= link.inherit_color;
            sources[source].look.inherit(link.inherit_size, link.inherit_angle);
        }
    }
}
