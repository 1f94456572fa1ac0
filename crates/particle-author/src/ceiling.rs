//! The most particles, draw calls, triangles and lights that an effect may need.

use crate::error::{Error, ErrorKind, Result};
use crate::mesh_sizes::MeshSizes;
use crate::shell::printable;
use crate::{formula, words};
use particle_core::model::{Param, System};
use particle_core::program::{Bound, Program};
use particle_core::{Effect, Projection, limits, project};

/// A target that games ship on, with its own limits on particles, draw calls, the triangles of meshes, and lights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Platform {
    /// 500 particles, 5 draw calls, 10,000 triangles and 2 lights.
    MobileLow,
    /// 2,000, 10, 50,000 and 4.
    MobileHigh,
    /// 5,000, 15, 100,000 and 4.
    Vr,
    /// 10,000, 20, 250,000 and 6.
    PcLow,
    /// 10,000, 50, 1,000,000 and 8.
    Console,
    /// 10,000, 100, 2,000,000 and 8.
    PcHigh,
}

/// The most triangles and lights that an effect can have at once, and the most that it may.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SceneCost {
    /// In all its meshes. A file that cannot be had counts as the cube that stands in for it.
    pub triangles: u64,
    /// The most triangles that it may have.
    pub triangle_budget: u64,
    /// The lights that its emitters ask for.
    pub lights: u64,
    /// The most lights that it may have.
    pub light_budget: u64,
}

impl SceneCost {
    /// A line for each that is not 0.
    #[doc(hidden)]
    pub fn lines(&self) -> impl Iterator<Item = String> + use<> {
        let rows = [("triangles", self.triangles, self.triangle_budget), ("lights", self.lights, self.light_budget)];
        rows.into_iter()
            .filter(|row| row.1 > 0)
            .map(|(noun, count, most)| format!("projected {noun}: {count} of {most}"))
    }
}

/// The budget, lowered by a platform if there is one.
#[derive(Clone)]
#[doc(hidden)]
pub struct Ceiling {
    pub particles: u64,
    draw_calls: Option<usize>,
    triangles: u64,
    lights: u64,
    /// Words that name the platform, or none.
    of: &'static str,
    /// The same, unless the budget has fewer particles than the platform.
    particles_of: &'static str,
    meshes: MeshSizes,
}

/// What a system needs.
#[derive(Clone, Copy, Default)]
pub struct Load {
    pub particles: u64,
    /// [`Ceiling::load`] counts them only under a ceiling that limits them.
    pub draw_calls: usize,
    triangles: u64,
    lights: u64,
}

#[doc(hidden)]
impl Ceiling {
    /// `budget` replaces the usual number of particles.
    pub fn new(platform: Option<Platform>, budget: Option<u32>, meshes: MeshSizes) -> Self {
        let budget = budget.unwrap_or(limits::PARTICLES).into();
        let (particles, draw_calls, triangles, lights, of) = match platform {
            None => (budget, None, limits::TRIANGLES, limits::LIGHTS as u64, ""),
            Some(Platform::MobileLow) => (500, Some(5), 10_000, 2, " of mobile-low"),
            Some(Platform::MobileHigh) => (2000, Some(10), 50_000, 4, " of mobile-high"),
            Some(Platform::Vr) => (5000, Some(15), 100_000, 4, " of vr"),
            Some(Platform::PcLow) => (10_000, Some(20), 250_000, 6, " of pc-low"),
            Some(Platform::Console) => (10_000, Some(50), 1_000_000, 8, " of console"),
            Some(Platform::PcHigh) => (10_000, Some(100), 2_000_000, 8, " of pc-high"),
        };
        let particles_of = if particles <= budget { of } else { "" };
        Self { particles: particles.min(budget), draw_calls, triangles, lights, of, particles_of, meshes }
    }

    pub fn load(&self, system: &System) -> Load {
        match self.draw_calls.and_then(|_| Effect::new(system).ok()) {
            Some(effect) => self.load_of(&effect),
            None => self.projected(&project(system)),
        }
    }

    pub fn load_of(&self, effect: &Effect) -> Load {
        Load { draw_calls: effect.draw_calls(), ..self.projected(effect.projection()) }
    }

    /// With no draw calls.
    fn projected(&self, projection: &Projection) -> Load {
        let triangles = self.triangles_of(projection).into_iter().fold(0, u64::saturating_add);
        Load { particles: projection.total, draw_calls: 0, triangles, lights: projection.lights }
    }

    fn triangles_of(&self, projection: &Projection) -> Vec<u64> {
        projection.triangles(|name| self.meshes.triangles(name))
    }

    pub fn scene_cost(&self, load: Load) -> SceneCost {
        let Load { triangles, lights, .. } = load;
        SceneCost { triangles, triangle_budget: self.triangles, lights, light_budget: self.lights }
    }

    /// Whether a system has few enough particles, triangles and lights.
    pub(crate) fn holds(&self, system: &System) -> bool {
        let load = self.projected(&project(system));
        load.particles <= self.particles && load.triangles <= self.triangles && load.lights <= self.lights
    }

    /// Says how `system` passes the ceiling. One that needs no more than `before` passes, so that an effect that is
    /// over budget can be turned down a step at a time.
    pub fn excesses(&self, system: &System, load: Load, before: Load) -> Vec<String> {
        let mut excesses = Vec::new();
        if load.particles > self.particles.max(before.particles) {
            excesses.push(self.too_many_particles(system));
        }
        if let Some(most) = self.draw_calls.filter(|&most| load.draw_calls > most.max(before.draw_calls)) {
            excesses.push(format!(
                "the effect needs {} draw calls, over the {most}{}. All its quads cost one, each different opaque \
                 --mesh one, and each emitter of translucent meshes two; share or drop some meshes",
                load.draw_calls, self.of
            ));
        }
        if load.triangles > self.triangles.max(before.triangles) {
            excesses.push(self.too_many_triangles(system, load.triangles));
        }
        if load.lights > self.lights.max(before.lights) {
            excesses.push(self.too_many_lights(system));
        }
        excesses
    }

    /// Refuses a change that leaves `system` over the ceiling and needing more than before.
    pub fn admit(&self, system: &System, before: Load) -> Result<Load> {
        let load = self.load(system);
        let excesses = self.excesses(system, load, before);
        if excesses.is_empty() { Ok(load) } else { Err(Error::new(ErrorKind::OverBudget, excesses.join("\n"))) }
    }

    /// Scripts match the shape of this message.
    fn too_many_particles(&self, system: &System) -> String {
        let projection = project(system);
        format!(
            "the effect would hold about {} particles at once, over the {}-particle budget{}. Lower --rate, \
             --lifetime or --burst on the largest emitters; a child counts once for each particle of its parent:{}{}",
            projection.total,
            self.particles,
            self.particles_of,
            largest_first(system, &projection.emitters, |_, live| Some(format!("~{live} live"))),
            bound_amounts(system)
        )
    }

    fn too_many_triangles(&self, system: &System, total: u64) -> String {
        let projection = project(system);
        let share = |index: usize, triangles: u64| {
            let live = projection.emitters[index];
            let mesh = system.emitters[index].particle.mesh.as_ref().filter(|_| triangles > 0)?;
            Some(format!("~{triangles} triangles: {live} live of {mesh:?}, which has {}", triangles / live))
        };
        format!(
            "the effect would hold about {total} triangles at once, over the {}-triangle budget{}. Lower --rate, \
             --lifetime or --burst on the largest emitters, or give them a simpler --mesh, such as shard, rock or a \
             decimated file:{}",
            self.triangles,
            self.of,
            largest_first(system, &self.triangles_of(&projection), share)
        )
    }

    fn too_many_lights(&self, system: &System) -> String {
        let projection = project(system);
        let share = |_, lights: u64| (lights > 0).then(|| format!("{lights} at once"));
        format!(
            "the effect would have {} lights at once, over the {}-light budget{}. Give add-light a lower --max, or \
             take one away with remove-light:{}",
            projection.lights,
            self.lights,
            self.of,
            largest_first(system, &projection.emitter_lights, share)
        )
    }
}

/// A further line, if any births or lifetimes are bound.
fn bound_amounts(system: &System) -> String {
    let counts = |field: &str| field.starts_with("/emission/") || field.starts_with("/lifetime");
    let bound: Vec<_> = formula::bindings(system).filter(|(_, binding)| counts(&binding.field)).collect();
    if bound.is_empty() {
        return String::new();
    }
    let fields: Vec<_> = bound.iter().map(|(emitter, binding)| words::field_of(*emitter, &binding.field)).collect();
    let compiled = Program::new(system).map_or(Vec::new(), |program| program.bindings);
    let field_of = |it: &Bound| it.emitter.map_or("", |emitter| &system.emitters[emitter].bindings[it.index].field);
    let inputs = compiled.iter().filter(|it| counts(field_of(it))).fold(0, |mask, it| mask | it.inputs);
    let read = system.params.iter().enumerate().filter(|(index, _)| inputs >> index & 1 == 1).map(|pair| pair.1);
    let numbers: Vec<_> = read.filter(|param| param.default.is_some()).collect();
    let lack = |param: &&Param| match (param.min, param.max) {
        (None, None) => Some(format!("{} has no range", param.name)),
        (None, _) => Some(format!("{} has no --min", param.name)),
        (_, None) => Some(format!("{} has no --max", param.name)),
        _ => None,
    };
    let lacks: Vec<_> = numbers.iter().filter_map(lack).collect();
    let cure = match (numbers.is_empty(), lacks.is_empty()) {
        (true, _) => "Put the expression in min() or clamp()".into(),
        (_, true) => "Narrow its parameters with add-param --min and --max, or put it in min() or clamp()".into(),
        _ => format!("Here {}; give add-param both --min and --max", words::some(&lacks)),
    };
    format!("\nA bound field counts at the most that its expression can give: {}. {cure}", words::some(&fields))
}

/// A line for each emitter that `words` has any for. It is given the emitter's index and its share.
fn largest_first(system: &System, shares: &[u64], words: impl Fn(usize, u64) -> Option<String>) -> String {
    let mut order: Vec<_> = (0..shares.len()).collect();
    order.sort_by_key(|&index| std::cmp::Reverse(shares[index]));
    let line = |index: usize| {
        Some(format!("\n  {:<20} {}", printable(&system.emitters[index].name), words(index, shares[index])?))
    };
    order.into_iter().filter_map(line).collect()
}
