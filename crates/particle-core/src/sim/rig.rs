//! What a play needs once it has parameters, or a place in a game's world. Other plays have none of it.
//!
//! No input is logged. Each takes hold at a tick, and what it has done is then in the particles themselves.
//!
//! Each pool has a space of its own. It is the field's, or for an attached emitter the field's less that emitter's
//! displacement. In world space, the other pools have the world's, divided by the pose's scale so that a unit is still
//! a field unit.

use super::clock::Window;
use super::params::Params;
use super::pose::Pose;
use super::travel::Travel;
use super::world::World;
use crate::Effect;
use crate::effect::solid::Solid;
use crate::effect::source::Source;
use crate::effect::tuning::Tuning;
use crate::expr::{TIME, Value};
use crate::math::{Micros, SECOND, seconds};
use crate::model::Emission;
use crate::persist::{Archive, Persist, persist};
use crate::transform::Transform;
use glam::Vec3;

/// How one emitter moves in the planned window.
#[derive(Clone, Default)]
pub(super) struct Track {
    /// In the field, at the window's end.
    position: Vec3,
    /// From there to where its bindings had it at the window's start.
    pub lag: Vec3,
    /// In field units a second, through the world.
    speed: f32,
    /// Whether its solids are not those of the last window.
    pub has_new_solids: bool,
}

persist!(Track { position, lag, speed, has_new_solids });

pub(crate) struct Rig {
    pub(super) tuning: Tuning,
    pub(super) params: Params,
    pub(super) travel: Travel,
    pub(super) tracks: Vec<Track>,
    /// As the game last gave it, and as it was when the window was planned.
    pub(super) world: World,
    planned_world: World,
    /// Each binding's value when the window was planned.
    planned_results: Vec<Value>,
    window: Window,
    /// The world's units in a field unit, if it is in world space.
    pub(super) world_scale: Option<f32>,
    /// The share of the effect's own velocity that top-level particles are given.
    pub(super) inherit_velocity: f32,
    pub(super) reach: Micros,
    old_solids: Vec<Solid>,
}

impl Rig {
    pub(super) fn new(effect: &Effect, pose: Pose, is_world: bool) -> Self {
        let system = effect.system();
        let mut tuning = Tuning::new(system, &effect.0.program, true);
        for (source, emitter) in tuning.sources.iter_mut().zip(&system.emitters) {
            source.is_attached |= is_world && emitter.beam.is_some() && !system.is_child(&emitter.name);
        }
        let mut params = Params::new(effect);
        params.evaluate(effect, u64::MAX, &mut tuning);
        Self {
            reach: tuning.sources.iter().map(|source| source.reach[0]).max().unwrap_or(0),
            tracks: tuning.sources.iter().map(|source| Track { position: source.home, ..Track::default() }).collect(),
            planned_results: tuning.results().to_vec(),
            tuning,
            params,
            travel: Travel::still(pose),
            world: World::default(),
            planned_world: World::default(),
            window: Window::default(),
            world_scale: is_world.then_some(1.0),
            inherit_velocity: 0.0,
            old_solids: Vec::new(),
        }
    }

    /// Whether every play of this effect has one.
    pub(super) fn is_needed_by(effect: &Effect) -> bool {
        let system = effect.system();
        let is_driven = |source: &Source| source.is_attached || source.schedule.is_paced();
        !system.params.is_empty() || system.has_bindings() || effect.0.sources.iter().any(is_driven)
    }

    pub fn sources(&self) -> &[Source] {
        &self.tuning.sources
    }

    /// Reads the inputs for a window. Returns what lengths in the world's pools must now be multiplied by.
    pub(super) fn open(&mut self, effect: &Effect, window: Window, is_periodic: bool) -> f32 {
        let compiled = &effect.0;
        let time = if is_periodic && compiled.system.looping { compiled.phase(window.end) } else { window.end.max(0) };
        self.params.time = time as f64 / SECOND as f64;
        self.params.evaluate(effect, TIME, &mut self.tuning);
        self.planned_results.copy_from_slice(self.tuning.results());
        self.window = window;

        let last_pose = self.travel.sweep[1];
        let was_cut = self.travel.open(window);
        let pose = self.travel.sweep[1];
        let old_scale = self.world_scale;
        self.world_scale = old_scale.map(|_| pose.scale.abs().max(Transform::LEAST_SCALE));
        let is_new_world = self.world != self.planned_world;
        // Even if they are equal, so that they share their surfaces, as they do not once loaded.
        self.planned_world.copy_from(&self.world);
        let minds_pose = self.world_scale.is_some() || !self.world.is_empty();
        let is_moved = is_new_world || minds_pose && (was_cut || pose != last_pose);
        for emitter in 0..self.tracks.len() {
            let is_displaced = self.follow(effect, emitter, was_cut);
            self.tracks[emitter].has_new_solids = false;
            if is_moved || is_displaced || self.tuning.is_motion_stale(emitter) {
                self.old_solids.clone_from(&self.tuning.sources[emitter].motion.solids);
                self.place_motion(emitter);
                self.tracks[emitter].has_new_solids = self.old_solids != self.tuning.sources[emitter].motion.solids;
            }
        }
        old_scale.zip(self.world_scale).map_or(1.0, |(old, new)| old / new)
    }

    /// Updates an emitter's track, and says whether its pool's space has moved in the field.
    fn follow(&mut self, effect: &Effect, emitter: usize, was_cut: bool) -> bool {
        let source = &self.tuning.sources[emitter];
        let path = &source.launch.path;
        let [start, end] = [self.window.start, self.window.end].map(|time| effect.0.phase(time));
        let position = path.at(end);
        let track = &mut self.tracks[emitter];
        let last = std::mem::replace(&mut track.position, position);
        track.lag = if path.is_still() && !was_cut { last - position } else { Vec3::ZERO };
        if self.tuning.per_distance(emitter).is_some() {
            let wraps_with_a_jump = end < start && path.at(0) != path.at(effect.0.duration);
            let jumps = was_cut || wraps_with_a_jump || end > start && path.jumps_by(start) != path.jumps_by(end);
            let [from, to] = self.travel.sweep.map(|pose| pose.transform());
            let distance = from.point(if jumps { position } else { last }).distance(to.point(position));
            let speed = distance / to.scale.abs() / seconds(self.window.end - self.window.start);
            track.speed = if speed.is_finite() { speed } else { 0.0 };
        }
        source.is_attached && last != position
    }

    /// Resolves an emitter's forces and solids, in its pool's space.
    fn place_motion(&mut self, emitter: usize) {
        self.tuning.update_motion(emitter);
        let pose = self.travel.sweep[1];
        let field_to_world = self.field_to_world(&pose);
        let Source { motion, look, is_attached, home, .. } = &mut self.tuning.sources[emitter];
        let displacement = if *is_attached { self.tracks[emitter].position - *home } else { Vec3::ZERO };
        let from_world = || pose.transform().after(&Transform::translation(displacement)).inverse();
        if displacement != Vec3::ZERO {
            motion.place(&Transform::translation(-displacement));
        }
        match field_to_world {
            Some(_) if *is_attached => motion.uniform = from_world().direction(motion.uniform),
            Some(field_to_world) => motion.place(&field_to_world),
            None => {}
        }
        if look.bolt().is_none() && self.planned_world != World::default() {
            let scale = self.world_scale.filter(|_| !*is_attached);
            let from_world = scale.map_or_else(from_world, |scale| Transform::scaling(1.0 / scale));
            self.planned_world.add_to(&mut motion.solids, emitter, *is_attached, &from_world, motion.planar);
        }
    }

    /// From the field to the space of the world's pools, under a pose. None unless it is in world space.
    pub(super) fn field_to_world(&self, pose: &Pose) -> Option<Transform> {
        let position = (Vec3::from(pose.position) / self.world_scale?).clamp(Vec3::splat(-1e15), Vec3::splat(1e15));
        let scale = if pose.scale < 0.0 { -1.0 } else { 1.0 };
        Some(Pose { position: position.into(), scale, ..*pose }.transform())
    }

    /// How far through the planned window a time is, from 0 to 1.
    pub(super) fn fraction(&self, time: Micros) -> f32 {
        (time - self.window.start) as f32 / (self.window.end - self.window.start) as f32
    }

    /// The same transform, at a time in the planned window.
    pub(super) fn field_to_world_at(&self, time: Micros) -> Option<Transform> {
        self.world_scale?;
        let [from, to] = &self.travel.sweep;
        self.field_to_world(&if from == to { *to } else { from.towards(to, self.fraction(time)) })
    }

    /// What a top-level particle that is born at this point of the field takes of the effect's own velocity.
    pub(super) fn inherited_velocity(&self, point: Vec3) -> Vec3 {
        if self.inherit_velocity == 0.0 {
            return Vec3::ZERO;
        }
        let [from, to] = self.travel.sweep.map(|pose| pose.transform());
        let moved = to.point(point) - from.point(point);
        let moved = self.world_scale.map_or_else(|| to.inverse().vector(moved), |scale| moved / scale);
        let velocity = moved * (self.inherit_velocity / seconds(self.window.end - self.window.start));
        if velocity.is_finite() { velocity.clamp(Vec3::splat(-1e9), Vec3::splat(1e9)) } else { Vec3::ZERO }
    }

    /// The rate that an emitter's travel asks for, if it emits by distance.
    pub(super) fn rate_by_distance(&self, emitter: usize) -> Option<f64> {
        let is_rate = matches!(self.tuning.sources[emitter].emission, Emission::Rate { .. });
        Some(self.tuning.per_distance(emitter).filter(|_| is_rate)? * f64::from(self.tracks[emitter].speed))
    }

    /// Whether nothing that times any births will change, from the end of the planned window on.
    pub(super) fn is_steady(&self, effect: &Effect) -> bool {
        let is_timed = effect.0.program.bindings.iter().any(|bound| bound.is_timed());
        let has_keys = effect.1.iter().any(|preset| preset.1.inputs() != 0);
        let travels = |emitter: usize| {
            let is_still = self.sources()[emitter].launch.path.is_still() && self.tracks[emitter].speed == 0.0;
            self.tuning.per_distance(emitter).is_some() && !is_still
        };
        !is_timed && !has_keys && self.travel.is_still_from(self.window.end) && !(0..self.tracks.len()).any(travels)
    }
}

impl Persist for Rig {
    fn persist(&mut self, archive: &mut Archive) {
        let Self { tuning, params, travel, tracks, world, planned_world, planned_results, window, .. } = self;
        let mut results = tuning.results().to_vec();
        let parts: [&mut dyn Persist; 10] = [
            &mut results,
            params,
            travel,
            tracks,
            world,
            planned_world,
            planned_results,
            window,
            &mut self.world_scale,
            &mut self.inherit_velocity,
        ];
        parts.into_iter().for_each(|part| part.persist(archive));
        if matches!(archive, Archive::Loading(_)) {
            self.tuning.assign(|binding| Some(self.planned_results[binding]));
            (0..self.tracks.len()).for_each(|emitter| self.place_motion(emitter));
            self.tuning.assign(|binding| Some(results[binding]));
        }
    }
}
