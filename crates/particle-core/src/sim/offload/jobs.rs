//! The kernels that take the rings through a window.

use super::ring::Ring;
use super::work::{Command, Kernel, Work};
use super::{Cue, Offload};
use crate::effect::schedule::{BirthCount, BirthTimes};
use crate::effect::source::{Child, Source, amount};
use crate::math::Micros;
use crate::model::Event;
use crate::records::{self, Job, Slice, fixed};
use crate::sim::clock::Window;
use crate::sim::forces::drift;
use crate::sim::pool::Pool;
use crate::sim::spawn::{millionths, thin};
use crate::transform::Transform;

/// An invocation launches about this many of one parent's children, until a parent has this many invocations.
const CHILDREN_EACH: u32 = 8;
const MOST_SLICES: u32 = 4096;

impl Offload {
    pub(super) fn take_cue(&mut self, sources: &[Source], cue: Cue) {
        match cue {
            Cue::Advance => self.advance(sources),
            Cue::Open(window, rescale) => self.open(sources, window, rescale),
            Cue::GiveBirth => self.give_birth(sources),
            Cue::Stop(now) => self.cancel_births(sources, now),
        }
    }

    /// The rings that may have a live particle in the planned window, each with its emitter.
    pub(super) fn active(&self) -> impl Iterator<Item = (usize, &Ring)> {
        let rings = self.rings.iter().enumerate().filter_map(|(emitter, ring)| Some((emitter, ring.as_ref()?)));
        rings.filter(|(_, ring)| ring.expiry > self.window.start)
    }

    /// One for moving a ring through the planned window. `pose` leads from its space to the world.
    pub(super) fn job(&self, ring: &Ring, source: &Source, pose: Option<Transform>, lists: &mut Vec<u32>) -> Job {
        let Window { start, end } = self.window;
        let speed = source.motion.turbulence.as_ref().map_or(0.0, |turbulence| turbulence.drift);
        let motion = records::Motion {
            start: start as i32,
            length: (end - start) as i32,
            previous_length: self.previous_length as i32,
            turbulence_shift: drift(speed, start + (end - start) / 2, self.cycle),
            solids: self.solids(source, lists),
            ..source.motion_record(&ring.tables, lists)
        };
        Job { ring: ring.record(), motion, look: source.look_record(&ring.tables, pose), ..Job::default() }
    }

    pub(super) fn solids(&self, source: &Source, lists: &mut Vec<u32>) -> Slice {
        source.solid_records(|surface| self.surfaces.place_of(surface), lists)
    }

    /// Adds where a job's births go.
    fn with_nursery(&self, job: Job, ring: &Ring, source: &Source, lists: &mut Vec<u32>) -> Job {
        let launch = source.launch_record(&ring.tables, lists);
        Job { nursery: ring.record(), launch, nursery_solids: self.solids(source, lists), next_slot: ring.next, ..job }
    }

    fn add_work(&mut self, add: impl FnOnce(&Self, &mut Work)) {
        let mut work = std::mem::take(&mut self.work);
        add(self, &mut work);
        self.work = work;
    }

    /// Empties the rings. What is yet to be run no longer matters.
    pub(in crate::sim) fn clear(&mut self, pools: &[Pool], time: Micros) {
        self.work.clear();
        self.surfaces.forget();
        self.window = Window { start: time, end: time };
        for (ring, pool) in self.rings.iter_mut().zip(pools).filter_map(|(ring, pool)| Some((ring.as_mut()?, pool))) {
            ring.clear(pool.key);
            if ring.is_counted_there() {
                self.work.run(Kernel::plain("clear"), &Job { ring: ring.record, ..Job::default() }, 1);
            }
        }
    }

    /// Moves every particle to the end of the planned window, under the forces that it was planned with.
    fn advance(&mut self, sources: &[Source]) {
        self.add_work(|offload, work| {
            for (emitter, ring) in offload.active() {
                let job = offload.job(ring, &sources[emitter], None, &mut work.lists);
                work.run(Kernel { entry: "advance", level: sources[emitter].level() }, &job, ring.len());
            }
        });
    }

    fn open(&mut self, sources: &[Source], window: Window, rescale: f32) {
        self.previous_length = self.window.end - self.window.start;
        self.window = window;
        self.rings.iter_mut().flatten().for_each(|ring| ring.open(window.start));
        let offloaded = sources.iter().zip(&self.rings).filter(|(_, ring)| ring.is_some());
        self.surfaces.update(offloaded.flat_map(|(source, _)| source.surfaces()), &mut self.work);
        self.add_work(|offload, work| {
            for (_, ring) in offload.active().filter(|&(emitter, _)| rescale != 1.0 && !sources[emitter].is_attached) {
                let job = Job { ring: ring.record(), factor: rescale, ..Job::default() };
                work.run(Kernel::plain("rescale"), &job, ring.len());
            }
        });
    }

    /// Cancels the top-level births that are planned for later in the window, and their descendants.
    fn cancel_births(&mut self, sources: &[Source], now: Micros) {
        let mut has_lost_parents = false;
        self.add_work(|offload, work| {
            for (emitter, ring) in offload.active() {
                let own = (offload.is_root[emitter] && ring.last_birth > now).then(|| ring.all());
                for items in own.into_iter().chain(ring.descendants_after(now)) {
                    offload.cancel(ring, items, now, work);
                    has_lost_parents |= !sources[emitter].children.is_empty();
                }
            }
        });
        for ring in self.rings.iter_mut().flatten() {
            ring.last_birth = ring.last_birth.min(now);
            ring.descendants.retain(|&(ancestor_born, _)| ancestor_born <= now);
        }
        if has_lost_parents {
            // A child on the device does not know its ancestor, so all of the window's are born anew.
            self.add_work(|offload, work| {
                let linked = offload.active().filter(|(_, ring)| ring.is_counted_there());
                linked.for_each(|(_, ring)| offload.cancel(ring, ring.all(), offload.window.start, work));
            });
            self.follow_links(sources);
        }
    }

    /// Empties those of some slots whose births come after a time.
    fn cancel(&self, ring: &Ring, items: Slice, after: Micros, work: &mut Work) {
        let job = Job { ring: ring.record(), items, time: after as i32, ..Job::default() };
        work.run(Kernel::plain("cancel"), &job, items.len);
    }

    /// Launches the births that the CPU has planned, and then the children of those on the device.
    fn give_birth(&mut self, sources: &[Source]) {
        for (emitter, source) in sources.iter().enumerate() {
            self.launch(emitter, source);
        }
        self.follow_links(sources);
    }

    fn follow_links(&mut self, sources: &[Source]) {
        for turn in 0..self.parents.len() {
            let parent = self.parents[turn];
            if self.outlasts(parent, self.window.start) {
                sources[parent].children.iter().for_each(|link| self.follow(sources, parent, link));
            }
        }
    }

    fn launch(&mut self, emitter: usize, source: &Source) {
        self.add_work(|offload, work| {
            let Some(ring) = offload.rings[emitter].as_ref().filter(|ring| !ring.runs.is_empty()) else { return };
            // A window of many ticks can have more births than the ring holds.
            let len = ring.planned().min(ring.record.capacity);
            let items = Slice { first: ring.planned() - len, len };
            let runs = Slice::of(&mut work.lists, ring.runs.iter().copied());
            let job = offload.with_nursery(Job { runs, items, ..Job::default() }, ring, source, &mut work.lists);
            let level = if ring.runs.iter().any(|run| run.splashes) { source.level() } else { records::PLAIN };
            work.run(Kernel { entry: "launch_runs", level }, &job, len);
        });
        if let Some(ring) = self.rings[emitter].as_mut().filter(|ring| !ring.runs.is_empty()) {
            ring.take_runs(source.launch.life.at(1.0));
        }
    }

    fn follow(&mut self, sources: &[Source], parent: usize, link: &Child) {
        let (source, child) = (&sources[parent], &sources[link.source]);
        let scale = self.rings[parent].as_ref().map_or(1.0, |ring| ring.child_scale);
        let amount = amount(child.emission, link.event);
        let (count, child_scale) = thin(BirthCount::Burst(amount as u32), scale);
        let steps = BirthTimes::per_second(link.amount, 0);
        let (event, most) = match link.event {
            Event::Birth => (records::ON_BIRTH, count),
            Event::Step => (records::ON_STEP, steps.max_within(self.window.end - self.window.start) as u32),
            _ => (records::ON_DEATH, count),
        };
        let record = records::Link {
            event,
            count,
            key: link.key,
            // No particle lives as long as the limit.
            interval: fixed((steps.offset(1) - steps.offset(0)).min(1.5e9)),
            share: if event == records::ON_STEP {
                millionths(scale * (amount / link.amount) as f32)
            } else {
                records::MILLION
            },
            probability: link.probability,
            inherit_velocity: link.inherit_velocity,
            inherits_color: link.inherit_color,
            may_end_early: source.motion.solids.iter().any(|solid| solid.kills),
        };
        self.add_work(|offload, work| {
            let (Some(ring), Some(nursery)) = (&offload.rings[parent], &offload.rings[link.source]) else { return };
            let job = Job { link: record, sums: offload.sums, ..offload.job(ring, source, None, &mut work.lists) };
            let job = offload.with_nursery(job, nursery, child, &mut work.lists);
            let job = work.add_job(&job);
            let counting = if record.may_end_early { source.level() } else { records::PLAIN };
            let splashing = if child.motion.solids.is_empty() { records::PLAIN } else { child.level() };
            let groups = |items: u32| items.div_ceil(records::GROUP);
            work.commands.extend([
                Command::Run(
                    Kernel { entry: "count_children", level: counting },
                    job,
                    [groups(ring.len().div_ceil(records::CHUNK)), 1],
                ),
                Command::Run(Kernel::plain("place_children"), job, [1, 1]),
                Command::Run(
                    Kernel { entry: "launch_children", level: source.level().max(splashing) },
                    job,
                    [groups(ring.len()), most.div_ceil(CHILDREN_EACH).clamp(1, MOST_SLICES)],
                ),
            ]);
        });
        if let Some(nursery) = &mut self.rings[link.source] {
            nursery.expiry = nursery.expiry.max(self.window.end + child.launch.life.at(1.0));
            nursery.child_scale = if event == records::ON_STEP { 1.0 } else { child_scale };
        }
    }
}
