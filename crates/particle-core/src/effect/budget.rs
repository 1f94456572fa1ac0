//! An upper bound on the particles alive at once, from the system alone.
//!
//! Everything follows from one question: how many of an emitter's particles can be born within a stretch of time?
//! Asked of its longest lifetime, that is its live count. A child's answer comes from its parents', asked of the
//! longer stretch in which those parents can have been born.

use super::Timing;
use super::schedule::{Lattice, Schedule};
use super::source::{self, Child, GENERATIONS, Source};
use crate::limits;
use crate::math::Micros;
use crate::model::{Event, System};
use std::collections::BTreeMap;

/// The most particles that can be alive at once, for any seed and time.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Projection {
    /// Over all emitters. It is 0 only if no particle is ever born.
    pub total: u64,
    /// For each emitter, in order.
    pub emitters: Vec<u64>,
}

/// Projects any system, including one with bad values.
pub fn project(system: &System) -> Projection {
    // What lies past a limit is left out. Every emitter copies the global forces, so a vast list would multiply.
    let mut system = system.clone();
    system.emitters.truncate(limits::EMITTERS);
    system.sub_emitters.truncate(limits::LINKS);
    system.forces.colliders.iter_mut().for_each(|colliders| colliders.truncate(limits::SOLIDS));
    (system.forces.attractors, system.forces.speed_curve) = (None, None);
    Timing::plain(&source::compile(&system).0).projection
}

/// After this many questions, stretches are rounded up to powers of two. That keeps the bound true, and keeps a dense
/// web of links from asking about billions of paths.
const EXACT_QUESTIONS: u32 = 50_000;

pub(super) struct Traffic<'a> {
    sources: &'a [Source],
    schedules: &'a [Schedule],
    /// For each emitter, its parents and their links to it.
    parents: Vec<Vec<(usize, &'a Child)>>,
    known: BTreeMap<(usize, usize, Micros), f64>,
    questions: u32,
}

impl<'a> Traffic<'a> {
    pub fn new(sources: &'a [Source], schedules: &'a [Schedule]) -> Self {
        let mut parents = vec![Vec::new(); sources.len()];
        for (parent, source) in sources.iter().enumerate() {
            source.children.iter().for_each(|link| parents[link.source].push((parent, link)));
        }
        Self { sources, schedules, parents, known: BTreeMap::new(), questions: 0 }
    }

    pub fn project(mut self) -> Projection {
        let count = self.sources.len();
        let live = |emitter: usize| {
            let lifetime = self.sources[emitter].launch.lifetime(1.0);
            (0..GENERATIONS).map(|generation| self.births(emitter, generation, lifetime)).sum::<f64>() as u64
        };
        let emitters: Vec<u64> = (0..count).map(live).collect();
        Projection { total: emitters.iter().fold(0, |total, &live| total.saturating_add(live)), emitters }
    }

    /// The most births of one emitter and generation in any half-open stretch of this length.
    fn births(&mut self, emitter: usize, generation: usize, length: Micros) -> f64 {
        self.questions = self.questions.saturating_add(1);
        if generation == 0 {
            return self.schedules[emitter].most_within(length);
        }
        let length =
            if self.questions > EXACT_QUESTIONS { (length as u64).next_power_of_two() as Micros } else { length };
        if let Some(&known) = self.known.get(&(emitter, generation, length)) {
            return known;
        }
        let mut total = 0.0;
        for index in 0..self.parents[emitter].len() {
            let (parent, link) = self.parents[emitter][index];
            total += self.through(parent, link, generation - 1, length);
        }
        self.known.insert((emitter, generation, length), total);
        total
    }

    /// The most births that one link causes in a stretch, from parents of one generation.
    fn through(&mut self, parent: usize, link: &Child, generation: usize, length: Micros) -> f64 {
        let source = &self.sources[parent];
        let longest = source.launch.lifetime(1.0);
        let shortest =
            if source.motion.solids.iter().any(|solid| solid.kills) { 0 } else { source.launch.lifetime(-1.0) };
        let mut parents = |length| self.births(parent, generation, length);
        match link.event {
            Event::Birth => link.amount * parents(length),
            Event::Death => link.amount * parents(length + longest - shortest),
            Event::Collision => link.amount * f64::from(link.max_collisions) * parents(length + longest),
            Event::Step => {
                // Either count every parent that is alive in the stretch, or every age at which a parent emits.
                let ages = Lattice::per_second(link.amount, 0);
                let by_parent = ages.most_within(length.min(longest)) * parents(length + longest);
                by_parent.min(ages.most_within(longest) * parents(length))
            }
        }
    }
}
