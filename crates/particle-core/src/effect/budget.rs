//! An upper bound on the particles alive at once, from the system alone.
//!
//! An emitter's live count is at most the births that fit in an interval as long as its longest lifetime. A child's
//! births in an interval follow from its parents' births in a longer one, which covers every parent that could
//! trigger it then.

use super::Timing;
use super::schedule::{BirthTimes, Schedule};
use super::source::{Child, GENERATIONS, Source};
use super::strip::quad_share;
use super::tuning::Tuning;
use crate::limits;
use crate::math::Micros;
use crate::mesh::Mesh;
use crate::model::{Event, System};
use crate::program::Program;
use std::collections::BTreeMap;

/// The most particles that can be alive at once, for any seed, time and values of the parameters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Projection {
    /// Over all emitters. It is 0 only if no particle is ever born.
    pub total: u64,
    /// For each emitter, in order.
    pub emitters: Vec<u64>,
    /// The most quads in a draw list, with those of glows, trails, strips and beams.
    pub quads: u64,
    /// The quads that each trail, beam or joined particle may have.
    pub(crate) quad_share: usize,
    /// The most lights that the emitters ask for. A draw list has no more than this, nor than [`limits::LIGHTS`].
    pub lights: u64,
    /// Each emitter's share of those.
    #[doc(hidden)]
    pub emitter_lights: Vec<u64>,
    /// For each emitter, the name of its mesh, if it draws one.
    meshes: Vec<Option<String>>,
}

impl Projection {
    /// The most triangles in each emitter's meshes, in order. `in_file` gives those of a mesh that is not built in.
    pub fn triangles(&self, mut in_file: impl FnMut(&str) -> usize) -> Vec<u64> {
        let mut count = |name: &str| Mesh::builtin(name).map_or_else(|| in_file(name), |mesh| mesh.triangles().len());
        let each = self.meshes.iter().zip(&self.emitters);
        each.map(|(mesh, live)| live.saturating_mul(mesh.as_deref().map_or(0, &mut count) as u64)).collect()
    }
}

/// Projects any system, including one with bad values.
pub fn project(system: &System) -> Projection {
    // Lists are cut to their limits first: every emitter copies the global forces, which multiplies a long one.
    let mut system = system.clone();
    system.emitters.truncate(limits::EMITTERS);
    system.sub_emitters.truncate(limits::LINKS);
    system.forces.attractors.iter_mut().for_each(|attractors| attractors.truncate(limits::SOLIDS));
    system.forces.colliders.iter_mut().for_each(|colliders| colliders.truncate(limits::SOLIDS));
    system.forces.speed_curve = None;
    let program = Program::new(&system).unwrap_or_default();
    Timing::plain(&Tuning::new(&system, &program, false).sources).projection
}

/// After this many queries, intervals are rounded up to powers of two so that they hit the cache. The bound still
/// holds, and a dense graph of links does not have its billions of paths walked.
const EXACT_QUERIES: u32 = 50_000;

pub(super) struct BirthCounter<'a> {
    sources: &'a [Source],
    schedules: &'a [Schedule],
    /// For each emitter, its parents and their links to it.
    parents: Vec<Vec<(usize, &'a Child)>>,
    cache: BTreeMap<(usize, usize, Micros), f64>,
    queries: u32,
}

impl<'a> BirthCounter<'a> {
    pub fn new(sources: &'a [Source], schedules: &'a [Schedule]) -> Self {
        let mut parents = vec![Vec::new(); sources.len()];
        for (parent, source) in sources.iter().enumerate() {
            source.children.iter().for_each(|link| parents[link.source].push((parent, link)));
        }
        Self { sources, schedules, parents, cache: BTreeMap::new(), queries: 0 }
    }

    pub fn project(mut self) -> Projection {
        let sources = self.sources;
        let emitters: Vec<u64> = (0..sources.len()).map(|emitter| self.shown(emitter, 0)).collect();
        let trails = |emitter: usize| match &sources[emitter].look.ribbon {
            None => 0,
            Some(ribbon) if ribbon.linger == 0 => emitters[emitter],
            Some(ribbon) => self.shown(emitter, ribbon.linger),
        };
        let trails: Vec<u64> = (0..sources.len()).map(trails).collect();
        let each = || sources.iter().map(|source| &source.look).zip(emitters.iter().zip(&trails));

        let strips = each().flat_map(|(look, (&live, &trails))| [trails, if look.body.is_strip() { live } else { 0 }]);
        let quad_share = quad_share(sum(strips));
        let quads = each().flat_map(|(look, (live, trails))| {
            let per_body = look.body_quads(quad_share);
            let per_trail = look.ribbon.as_ref().map_or(0, |ribbon| ribbon.quads(quad_share));
            [live.saturating_mul(per_body as u64), trails.saturating_mul(per_trail as u64)]
        });
        let lights = each().map(|(look, (&live, _))| look.lamp.as_ref().map_or(0, |lamp| live.min(lamp.most as u64)));
        let emitter_lights: Vec<u64> = lights.collect();
        let lights = sum(emitter_lights.iter().copied());
        let meshes = sources.iter().map(|source| Some(source.look.mesh.as_ref()?.name.clone())).collect();
        let total = sum(emitters.iter().copied());
        Projection { total, quads: sum(quads), quad_share, lights, emitter_lights, meshes, emitters }
    }

    /// The most of an emitter's particles that are alive at once, or died no more than `linger` ago.
    pub(super) fn shown(&mut self, emitter: usize, linger: Micros) -> u64 {
        let length = self.sources[emitter].lives[1] + linger;
        (0..GENERATIONS).map(|generation| self.births(emitter, generation, length)).sum::<f64>() as u64
    }

    /// The most births of one emitter and generation in any half-open interval of this length.
    fn births(&mut self, emitter: usize, generation: usize, length: Micros) -> f64 {
        self.queries = self.queries.saturating_add(1);
        if generation == 0 {
            return self.schedules[emitter].max_within(length);
        }
        let length = if self.queries > EXACT_QUERIES { (length as u64).next_power_of_two() as Micros } else { length };
        if let Some(&births) = self.cache.get(&(emitter, generation, length)) {
            return births;
        }
        let mut total = 0.0;
        for index in 0..self.parents[emitter].len() {
            let (parent, link) = self.parents[emitter][index];
            total += self.through(parent, link, generation - 1, length);
        }
        self.cache.insert((emitter, generation, length), total);
        total
    }

    /// The most births that one link causes in an interval, from parents of one generation.
    fn through(&mut self, parent: usize, link: &Child, generation: usize, length: Micros) -> f64 {
        let source = &self.sources[parent];
        let longest = source.lives[1];
        let shortest = if source.motion.solids.iter().any(|solid| solid.kills) { 0 } else { source.lives[0] };
        let mut parents = |length| self.births(parent, generation, length);
        match link.event {
            Event::Birth => link.amount * parents(length),
            Event::Death => link.amount * parents(length + longest - shortest),
            Event::Collision => link.amount * f64::from(link.max_collisions) * parents(length + longest),
            Event::Step => {
                // Either count every parent that is alive in the interval, or every age at which a parent emits.
                let ages = BirthTimes::per_second(link.amount, 0);
                let by_parent = ages.max_within(length.min(longest)) * parents(length + longest);
                by_parent.min(ages.max_within(longest) * parents(length))
            }
        }
    }
}

fn sum(counts: impl Iterator<Item = u64>) -> u64 {
    counts.fold(0, u64::saturating_add)
}
