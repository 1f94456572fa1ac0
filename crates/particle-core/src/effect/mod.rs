//! A system with its names, defaults and options resolved, so that the simulator has no error paths.

pub(crate) mod appearance;
mod assets;
pub(crate) mod bolt;
mod budget;
pub(crate) mod curve;
pub(crate) mod export;
pub(crate) mod form;
pub(crate) mod lamp;
mod launch;
pub(crate) mod material;
mod mesh_region;
pub(crate) mod motion;
pub(crate) mod obstacle;
mod path;
mod presets;
mod resolved;
pub(crate) mod scenery;
pub(crate) mod schedule;
pub(crate) mod shape;
pub(crate) mod solid;
pub(crate) mod source;
mod stencil;
pub(crate) mod strip;
mod surface;
pub(crate) mod tuning;
mod volume;

pub use budget::{Projection, project};
pub use material::MaterialParams;
pub(crate) use presets::Presets;
pub use presets::{InputError, ParamValue};
pub use resolved::Resolved;
pub use surface::{DepthImage, HeightField, SurfaceError};

use crate::Error;
use crate::math::{Micros, micros};
use crate::model::System;
use crate::order::sort_few;
use crate::program::Program;
use crate::sprites::Sprite;
use assets::Assets;
use budget::BirthCounter;
use scenery::Prop;
use schedule::Schedule;
use source::Source;
use std::sync::{Arc, OnceLock};
use strip::Body;
use tuning::Tuning;

/// A checked and compiled system. Clones share it, and any number of simulators can play it at once.
#[derive(Clone)]
pub struct Effect(pub(crate) Arc<Compiled>, pub(crate) Presets);

pub(crate) struct Compiled {
    pub system: System,
    pub program: Program,
    /// With the parameters at their defaults.
    pub sources: Vec<Source>,
    assets: Assets,
    /// The emitters in the order that they draw: by layer, and then as they are listed.
    pub draw_order: Vec<usize>,
    /// The highest layer of the emitters that have quads.
    pub top_quad_layer: f32,
    pub duration: Micros,
    /// The longest that a birth, with all its descendants, stays in view.
    pub reach: Micros,
    plain: Timing,
    periodic: OnceLock<Timing>,
    scenery: OnceLock<Vec<Prop>>,
}

/// Each emitter's births, and the budget that follows from them.
pub(crate) struct Timing {
    pub schedules: Vec<Schedule>,
    pub projection: Projection,
}

impl Timing {
    pub fn plain(sources: &[Source]) -> Self {
        Self::new(sources, |index| sources[index].schedule)
    }

    fn new(sources: &[Source], schedule: impl Fn(usize) -> Schedule) -> Self {
        let schedules: Vec<_> = (0..sources.len()).map(schedule).collect();
        Self { projection: BirthCounter::new(sources, &schedules).project(), schedules }
    }

    /// Rounds each rate to the nearest whole births a cycle, or down where its line would then exceed `budget`.
    fn periodic(sources: &[Source], budget: &Projection) -> Self {
        let nearest = Self::new(sources, |index| sources[index].schedule.periodic(f64::round));
        let mut over: Vec<_> = nearest.projection.emitters.iter().zip(&budget.emitters).map(|(a, b)| a > b).collect();
        if !over.contains(&true) {
            return nearest;
        }
        for _ in 1..source::GENERATIONS {
            for (index, source) in sources.iter().enumerate() {
                over[index] |= source.children.iter().any(|child| over[child.source]);
            }
        }
        Self::new(sources, |index| sources[index].schedule.periodic(if over[index] { f64::floor } else { f64::round }))
    }
}

impl Compiled {
    pub fn timing(&self, periodic: bool) -> &Timing {
        if !(periodic && self.system.looping) {
            return &self.plain;
        }
        self.periodic.get_or_init(|| Timing::periodic(&self.sources, &self.plain.projection))
    }

    /// For each emitter, the most that are alive at once or died no more than `linger` ago.
    pub fn room(&self, periodic: bool, linger: Micros) -> Vec<u64> {
        let mut counter = BirthCounter::new(&self.sources, &self.timing(periodic).schedules);
        (0..self.sources.len()).map(|emitter| counter.shown(emitter, linger)).collect()
    }

    /// The floor and the colliders of a 3D effect.
    pub fn scenery(&self) -> &[Prop] {
        self.scenery.get_or_init(|| scenery::props(&self.system))
    }

    /// How far into its cycle a time is. A one-shot has just one.
    pub fn phase(&self, time: Micros) -> Micros {
        if self.system.looping { time.rem_euclid(self.duration) } else { time }
    }

    /// A loop's duration.
    pub fn cycle(&self) -> Option<Micros> {
        self.system.looping.then_some(self.duration)
    }
}

impl Effect {
    /// Compiles a system, or lists the values that stop it from playing.
    pub fn new(system: &System) -> Result<Self, Error> {
        let problems: Vec<_> = system.check().into_iter().filter(|problem| !problem.playable).collect();
        if !problems.is_empty() {
            return Err(Error(problems));
        }
        let program = Program::new(system).map_err(Error)?;
        let mut tuning = Tuning::new(system, &program, false);
        let defaults = program.defaults();
        tuning.assign(|binding| Some(program.bindings[binding].evaluate(&defaults, 0.0)));
        let Tuning { sources, assets, .. } = tuning;
        let mut draw_order = Vec::from_iter(0..sources.len());
        sort_few(&mut draw_order, |&a, &b| sources[a].look.layer.total_cmp(&sources[b].look.layer));
        let quad_layers = sources.iter().filter(|source| source.look.has_quads()).map(|source| source.look.layer);
        Ok(Self(
            Arc::new(Compiled {
                top_quad_layer: quad_layers.reduce(f32::max).unwrap_or(0.0),
                system: system.clone(),
                duration: micros(f64::from(*system.duration_ms)),
                reach: sources.iter().map(|source| source.reach[0]).max().unwrap_or(0),
                plain: Timing::plain(&sources),
                periodic: OnceLock::new(),
                scenery: OnceLock::new(),
                program,
                sources,
                assets,
                draw_order,
            }),
            Presets::default(),
        ))
    }

    /// Parses and compiles the text of a `system.json`.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        Self::new(&System::from_json(text)?)
    }

    /// The same for a file's bytes, in UTF-8 or UTF-16.
    pub fn from_bytes(file: &[u8]) -> Result<Self, Error> {
        let malformed = |message| Error(vec![crate::Problem { pointer: String::new(), message, playable: false }]);
        Self::from_json(&crate::text::decode(file.to_vec()).map_err(malformed)?)
    }

    /// The system that it was compiled from.
    pub fn system(&self) -> &System {
        &self.0.system
    }

    /// The most particles that can be alive at once.
    pub fn projection(&self) -> &Projection {
        &self.0.plain.projection
    }

    /// The sprites that [`Batch::sprite`](crate::Batch::sprite) indexes. The first is always [`Sprite::Disc`].
    pub fn sprites(&self) -> &[Sprite] {
        &self.0.assets.sprites
    }

    /// The materials that [`Batch::material`](crate::Batch::material) indexes. The first stands for none.
    /// Those that bindings change are at their defaults, so draw with [`DrawList::materials`](crate::DrawList::materials).
    pub fn materials(&self) -> &[MaterialParams] {
        &self.0.assets.materials
    }

    /// The names of the meshes that [`MeshBatch::mesh`](crate::MeshBatch::mesh) indexes. Each is a
    /// [built-in one](crate::mesh::Mesh::builtin) or [a file](crate::asset::mesh_path), and a cube stands in for one
    /// that cannot be had. In 3D the first two are always `cube` and `sphere`, for
    /// [`View::scenery`](crate::View::scenery).
    pub fn meshes(&self) -> &[String] {
        &self.0.assets.meshes
    }

    /// For each emitter that draws meshes, in drawing order: its index in [`meshes`](Self::meshes), and whether it is
    /// opaque. A scene graph makes its objects from these, before there is a draw list.
    #[doc(hidden)]
    pub fn mesh_looks(&self) -> impl Iterator<Item = (u32, bool)> {
        let looks = self.0.draw_order.iter().filter_map(|&emitter| self.0.sources[emitter].look.mesh.as_ref());
        looks.map(|mesh| (mesh.index, mesh.is_opaque))
    }

    /// The radius of a particle of size 1, in field units.
    pub fn unit_radius(&self) -> f32 {
        self.system().unit_radius() as f32
    }

    /// The longest that a particle, its trail and its descendants last, in ms.
    pub fn reach_ms(&self) -> f64 {
        self.0.reach as f64 / 1000.0
    }

    /// The most draw calls that it takes a renderer with an [atlas](crate::atlas): one for all its quads, one for each
    /// mesh that is opaque, and two for each emitter of translucent meshes.
    pub fn draw_calls(&self) -> usize {
        let active = self.0.sources.iter().zip(&self.projection().emitters).filter(|(_, count)| **count > 0);
        let mut has_quads = false;
        let mut is_drawn_opaque = vec![false; self.meshes().len()];
        let mut translucent = 0;
        for (Source { look, .. }, _) in active {
            has_quads |= look.glow.is_some() || look.ribbon.is_some();
            match &look.mesh {
                Some(mesh) if mesh.is_opaque => is_drawn_opaque[mesh.index as usize] = true,
                Some(_) => translucent += 1,
                None => has_quads |= !matches!(look.body, Body::Hidden),
            }
        }
        usize::from(has_quads) + is_drawn_opaque.into_iter().filter(|&is_drawn| is_drawn).count() + 2 * translucent
    }

    /// Line segments that trace an emitter's shape and mark its centre, at a time in the cycle.
    pub fn outline(&self, emitter: usize, time_ms: f64) -> Vec<[[f32; 3]; 2]> {
        let Some(source) = self.0.sources.get(emitter) else { return Vec::new() };
        let axes = &glam::Vec3::AXES[..if self.system().is_planar() { 2 } else { 3 }];
        let cross = axes.iter().map(|&axis| [-0.6, 0.6].map(|end| axis * (end * self.unit_radius())));
        let centre = source.launch.path.at(micros(time_ms));
        let shape = source.look.bolt().map_or_else(|| source.launch.outline(), bolt::Bolt::outline);
        let segments = shape.into_iter().chain(cross);
        segments.map(|ends| ends.map(|end| (centre + end).to_array())).collect()
    }
}

impl std::fmt::Debug for Effect {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("Effect").field(self.system()).finish()
    }
}
