//! All that the checks know about an effect.

use super::Finding;
use super::graph::LinkGraph;
use super::moments;
use super::picture::Camera;
use super::probe::ProbeBudget;
use super::survey::Survey;
use super::visibility::{VisibilityCurve, scale_of};
use crate::error::Fault;
use glam::{DVec3, Vec3};
use particle_core::model::{Beam, Emitter, System};
use particle_core::{Effect, PlayOptions, Resolved};
use particle_render::Sprites;

pub struct Analysis<'a> {
    pub effect: &'a Effect,
    pub system: &'a System,
    pub graph: &'a LinkGraph,
    pub camera: Camera,
    /// For each emitter.
    pub resolved: Vec<Resolved>,
    /// For each emitter.
    pub visibility: Vec<VisibilityCurve>,
    pub survey: Survey,
    /// The most particles that were played at once.
    pub cap: u32,
    pub budget: ProbeBudget,
    /// What each advised command ends with.
    pub config_flag: &'a str,
}

impl<'a> Analysis<'a> {
    pub fn open(
        effect: &'a Effect,
        graph: &'a LinkGraph,
        sprites: &Sprites,
        play: PlayOptions,
        config_flag: &'a str,
    ) -> Option<Self> {
        let camera = Camera::of(effect);
        let system = effect.system();
        let resolved: Vec<_> = system.emitters.iter().map(|emitter| emitter.resolved(system.is_planar())).collect();
        let visibility = VisibilityCurve::of(effect, &resolved, sprites, &camera)?;
        let survey = Survey::of(effect, sprites, &camera, &moments::wanted(effect, graph), play);
        Some(Self {
            effect,
            system,
            graph,
            camera,
            resolved,
            visibility,
            survey,
            cap: play.max_particles,
            budget: ProbeBudget::full(),
            config_flag,
        })
    }

    /// The index of each emitter that emits.
    pub fn emitting(&self) -> impl Iterator<Item = usize> {
        (0..self.system.emitters.len()).filter(|&emitter| self.graph.emits(emitter))
    }

    /// Says whether a particle of some size, at some position, has its core in the field.
    pub fn field(&self) -> impl Fn([f32; 3], f32) -> bool + use<> {
        let extents = self.system.extents().map(|extent| extent as f32);
        let unit = self.effect.unit_radius();
        move |position, size| {
            let margin = unit * (size / 2.0).max(0.25);
            (0..3).all(|axis| (-margin..=extents[axis] + margin).contains(&position[axis]))
        }
    }

    /// The size of a particle that is as wide as an emitter's beam, or 1 if it has none.
    pub fn breadth(&self, emitter: &Emitter) -> f32 {
        emitter.beam.as_ref().map_or(1.0, |beam| (beam.width / 2.0 / self.system.unit_radius()) as f32)
    }

    /// How much of one of an emitter's particles is in the field: all or none, or for a beam a share of its length.
    pub fn share_in_field(&self, emitter: &Emitter) -> impl Fn([f32; 3], f32) -> f32 + use<> {
        let holds = self.field();
        let offsets = emitter.beam.as_ref().map_or(vec![Vec3::ZERO], along);
        let breadth = self.breadth(emitter) * scale_of(emitter, self.system).into_iter().fold(0.0, f32::max);
        move |position, size| {
            let inside =
                offsets.iter().filter(|&&offset| holds((Vec3::from(position) + offset).into(), size * breadth));
            inside.count() as f32 / offsets.len() as f32
        }
    }

    /// A warning whose message follows an emitter's name. `key` is the rest of the pointer.
    pub fn warn(&self, code: &'static str, emitter: usize, key: &str, message: &str) -> Finding {
        let message = format!("{:?} {message}", self.system.emitters[emitter].name);
        Finding::warning(code, Fault::new(format!("/emitters/{emitter}/{key}"), message))
    }
}

/// Evenly spaced points of a beam, measured from its start.
fn along(beam: &Beam) -> Vec<Vec3> {
    const POINTS: u8 = 32;
    let reach = DVec3::from(beam.to) - DVec3::from(beam.from);
    let bend = DVec3::from(beam.bend.unwrap_or_default());
    let shares = (0..POINTS).map(|point| (f64::from(point) + 0.5) / f64::from(POINTS));
    shares.map(|t| (reach * t + bend * (4.0 * t * (1.0 - t))).as_vec3()).collect()
}
