//! The CPU's half of a play whose particles are on a GPU.
//!
//! The simulator goes on reading inputs and timing births, but gives the births of each emitter that a GPU can run to a
//! *ring* there. For each window it queues [`Work`], which a host runs. Nothing comes back.

mod division;
mod jobs;
mod layout;
mod ring;
mod runs;
mod surfaces;
mod work;

pub use division::hindrances;
pub use work::{Command, JOB_BYTES, Kernel, Work};

use super::clock::Window;
use super::spawn::Planner;
use super::{Particle, PlayOptions, Simulator};
use crate::Effect;
use crate::effect::export::Tables;
use crate::effect::schedule::Firing;
use crate::effect::source::Source;
use crate::math::Micros;
use crate::records::{self, Job, Segment};
use ring::Ring;
use surfaces::Surfaces;

/// The first words of the counts say where a link's children go. Each ring's counter has two more.
const FIRST_COUNTER: u32 = 2;
/// A captured particle, and a word that says whether it is dead.
const CAPTURED_WORDS: usize = size_of::<Particle>() / 4 + 1;

/// The buffers that a play needs on its device.
#[derive(Clone, Debug, Default)]
pub struct Storage {
    /// The words of the one that never changes.
    pub tables: Vec<u32>,
    /// The bytes of each of the others.
    pub body_bytes: u64,
    /// See `body_bytes`.
    pub extra_bytes: u64,
    /// See `body_bytes`.
    pub count_bytes: u64,
}

/// What the simulator has come to.
pub(super) enum Cue {
    /// The planned window is over.
    Advance,
    /// The next begins. Lengths in the world's rings must be multiplied by this.
    Open(Window, f32),
    /// The CPU has planned its births.
    GiveBirth,
    /// The play is stopped at this time.
    Stop(Micros),
}

pub(crate) struct Offload {
    /// The simulator calls these through pointers, so that a program which never offloads links none of that code.
    take_cue: fn(&mut Self, &[Source], Cue),
    pub(super) hand_over_stream: fn(&mut Planner, usize),
    /// For each emitter.
    rings: Vec<Option<Ring>>,
    is_root: Vec<bool>,
    /// The emitters whose children are born on the device, each before its children.
    parents: Vec<usize>,
    /// Where the sums of a link's parents go, among the counts.
    sums: u32,
    /// The most particles that the rings can have alive.
    pub(super) projected: u32,
    cycle: Option<Micros>,
    window: Window,
    previous_length: Micros,
    /// The births of the rate that is being planned.
    pub(super) firings: Vec<Firing>,
    surfaces: Surfaces,
    work: Work,
}

impl Offload {
    fn new(simulator: &Simulator, division: &division::Division) -> (Self, Storage) {
        let sources = simulator.sources();
        let generations = division::generations(simulator.effect.system(), sources);
        let is_parent = |&emitter: &usize| division[emitter].is_ok() && !sources[emitter].children.is_empty();
        let mut parents: Vec<_> = (0..sources.len()).filter(is_parent).collect();
        crate::order::sort_few(&mut parents, |&a, &b| generations[a].cmp(&generations[b]));

        let mut tables = vec![0];
        let [mut bodies, mut words, mut projected] = [0; 3];
        let mut rings = Vec::new();
        for (emitter, (part, source)) in division.iter().zip(sources).enumerate() {
            let is_linked = parents.iter().flat_map(|&parent| &sources[parent].children).any(|it| it.source == emitter);
            let counter = if is_linked { FIRST_COUNTER + 2 * emitter as u32 } else { 0 };
            rings.push(part.as_ref().ok().map(|&layout| {
                let record = records::Ring { first_body: bodies, first_word: words, counter, ..layout };
                bodies += record.capacity;
                words += record.capacity * record.stride;
                projected += simulator.effect.projection().emitters[emitter] as u32;
                Ring::new(record, Tables::new(source, &mut tables))
            }));
        }
        let sums = FIRST_COUNTER + 2 * sources.len() as u32;
        let chunks =
            parents.iter().flat_map(|&parent| &rings[parent]).map(|ring| ring.record.capacity.div_ceil(records::CHUNK));
        let storage = Storage {
            tables,
            body_bytes: u64::from(bodies * layout::BODY_BYTES),
            extra_bytes: u64::from(words) * 4,
            count_bytes: u64::from(sums + chunks.max().unwrap_or(0)) * 4,
        };
        let offload = Self {
            take_cue: Self::take_cue,
            hand_over_stream: |planner, emitter| planner.hand_over_stream(emitter),
            rings,
            is_root: generations.iter().map(|&mask| mask == 1).collect(),
            parents,
            sums,
            projected,
            cycle: simulator.effect.0.cycle(),
            window: Window::default(),
            previous_length: 0,
            firings: Vec::new(),
            surfaces: Surfaces::default(),
            work: Work::default(),
        };
        (offload, storage)
    }

    /// Whether any of an emitter's particles here may die after this time.
    pub(super) fn outlasts(&self, emitter: usize, time: Micros) -> bool {
        self.rings[emitter].as_ref().is_some_and(|ring| ring.expiry > time)
    }

    /// That of the planned window, as a step's budget counts it.
    pub(super) fn window_work(&self, sources: &[Source]) -> f64 {
        self.active().map(|(emitter, ring)| f64::from(ring.len()) * sources[emitter].cost()).sum()
    }
}

#[doc(hidden)]
impl Simulator {
    /// As [`starting_at`](Self::starting_at), but with the particles on a GPU where they can be. The emitters in `kept`
    /// stay on the CPU. It also gives, for each emitter, why that stays if it does.
    pub fn offloaded(
        effect: &Effect,
        options: PlayOptions,
        kept: &[usize],
        time_ms: f64,
    ) -> (Self, Storage, Vec<Option<String>>) {
        let mut simulator = Self::unstarted(effect, options);
        let division = division::divide(effect, options, kept);
        let (offload, storage) = Offload::new(&simulator, &division);
        simulator.pools.iter_mut().zip(&division).for_each(|(pool, part)| pool.is_offloaded = part.is_ok());
        simulator.offload = Some(Box::new(offload));
        (simulator.started_at(time_ms), storage, division.into_iter().map(Result::err).collect())
    }

    /// What the host must run, and then clear, before it draws or reads a particle. None once they are all on the CPU.
    pub fn queued_work(&mut self) -> Option<&mut Work> {
        self.offload.as_mut().map(|offload| &mut offload.work)
    }

    /// Brings all the particles to the CPU, by replaying them as a seek does.
    pub fn recall(&mut self) {
        if self.offload.take().is_some() {
            self.pools.iter_mut().for_each(|pool| pool.is_offloaded = false);
            let time_ms = self.clock_ms;
            self.restart();
            self.go_to(time_ms, false);
        }
    }

    /// The kernels that its motion needs at present, for a host to compile before they are due.
    pub fn moving_kernels(&self) -> impl Iterator<Item = Kernel> {
        let sources = self.sources().iter().zip(&self.pools).filter(|(_, pool)| pool.is_offloaded);
        sources.flat_map(|(source, _)| ["advance", "present"].map(|entry| Kernel { entry, level: source.level() }))
    }

    /// Adds the work of reading back the particles that are on the device. [`captured`] takes what is read.
    pub fn plan_capture(&self, work: &mut Work) {
        self.each_ring_now(work, |work, job, level| {
            let job = Job { stride: CAPTURED_WORDS as u32, ..job };
            work.run_and_read(Kernel { entry: "capture", level }, &job, job.ring.len);
        });
    }

    /// Adds the work of noting where each is now, for the kernels that draw.
    pub(crate) fn plan_present(&self, work: &mut Work) {
        self.each_ring_now(work, |work, job, level| work.run(Kernel { entry: "present", level }, &job, job.ring.len));
    }

    fn each_ring_now(&self, work: &mut Work, mut visit: impl FnMut(&mut Work, Job, u32)) {
        let Some(offload) = &self.offload else { return };
        for (emitter, ring) in offload.active().filter(|(_, ring)| ring.expiry > self.now) {
            let source = &self.sources()[emitter];
            let job = offload.job(ring, source, self.pools[emitter].transform, &mut work.lists);
            visit(work, Job { time: self.time_in_window(), emitter: emitter as u32, ..job }, source.level());
        }
    }

    pub(crate) fn time_in_window(&self) -> i32 {
        self.offload.as_ref().map_or(0, |offload| (self.now - offload.window.start) as i32)
    }

    /// Whether an emitter may have a live particle on the device.
    pub(crate) fn has_offloaded(&self, emitter: usize) -> bool {
        self.offload.as_ref().is_some_and(|offload| offload.outlasts(emitter, self.now))
    }

    /// With only an emitter's ring, look and solids.
    pub(crate) fn segment_of(&self, emitter: usize, lists: &mut Vec<u32>) -> Option<Segment> {
        let offload = self.offload.as_ref()?;
        let ring = offload.rings[emitter].as_ref()?;
        let source = &self.sources()[emitter];
        let look = source.look_record(&ring.tables, self.pools[emitter].transform);
        let solids = if source.has_edges { offload.solids(source, lists) } else { Default::default() };
        Some(Segment { ring: ring.record(), look, solids, ..Segment::default() })
    }

    pub(super) fn cue_offload(&mut self, cue: Cue) {
        if let Some(offload) = &mut self.offload {
            (offload.take_cue)(offload, self.rig.as_ref().map_or(&self.effect.0.sources, |rig| rig.sources()), cue);
        }
    }
}

/// The live particles in some of what [`Simulator::plan_capture`] reads back.
pub fn captured(words: &[u32]) -> impl Iterator<Item = Particle> {
    let records = words.as_chunks::<CAPTURED_WORDS>().0.iter().filter_map(|record| record.split_last());
    records
        .filter(|(mark, _)| **mark != records::DEAD)
        .map(|(_, words)| bytemuck::pod_read_unaligned(bytemuck::cast_slice(words)))
}
