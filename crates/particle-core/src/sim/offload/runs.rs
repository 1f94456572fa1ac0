//! Describes a window's births in a few runs, however many they are.

use super::Offload;
use crate::effect::schedule::Firing;
use crate::math::lerp;
use crate::records::{self, Run, Slice, Stand, fixed};
use crate::sim::spawn::{Origin, Planner, millionths};
use crate::transform::Transform;

/// How far a birth may be from the straight line of its run, as a fraction of the field.
const STRAY: f32 = 1e-5;
/// The same for the axes of its turn.
const TURN_STRAY: f32 = 1e-4;
/// Keeps a birth that is due on a whole µs from being rounded into the one before.
const TIE: f64 = 1e-6;

fn stand(origin: &Origin) -> Stand {
    let turn = origin.turn.unwrap_or_default();
    let placed = Transform { axes: turn.axes.map(|axis| axis * turn.scale), origin: origin.centre, scale: 1.0 };
    Stand { placed: placed.into(), velocity: origin.velocity }
}

fn in_million(ordinal: Option<i64>) -> u32 {
    ordinal.unwrap_or(0).rem_euclid(records::MILLION.into()) as u32
}

impl Offload {
    pub(in crate::sim) fn add_burst(&mut self, emitter: usize, origin: &Origin, count: u32, child_scale: f32) {
        let Some(ring) = self.rings[emitter].as_mut().filter(|_| count > 0) else { return };
        let run = Run {
            count,
            is_burst: true,
            id: origin.id,
            time: (origin.time as u64) << 32,
            phase: origin.phase as i32,
            late: origin.late as i32,
            ordinal: in_million(origin.ordinal),
            is_of_stream: origin.ordinal.is_some(),
            share: records::MILLION,
            tint: origin.tint,
            splashes: origin.splashes,
            start: stand(origin),
            end: stand(origin),
            ..Run::default()
        };
        ring.child_scale = child_scale;
        if origin.generation > 0 && origin.root_born > self.window.start {
            ring.descendants.push((origin.root_born, Slice { first: ring.planned(), len: count }));
        }
        ring.add_run(run, origin.time);
    }
}

impl Planner<'_> {
    /// Turns the births of a rate, which have been gathered, into runs.
    pub(super) fn hand_over_stream(&mut self, emitter: usize) {
        let Some(offload) = self.offload.take() else { return };
        if let Some(ring) = offload.rings[emitter].as_mut().filter(|_| self.emission_scale > 0.0) {
            for firings in offload.firings.chunk_by(is_followed_by) {
                self.split(emitter, firings, &mut |run, last| ring.add_run(run, last.time));
            }
        }
        offload.firings.clear();
        self.offload = Some(offload);
    }

    /// Halves the births until each part is a run.
    fn split(&self, emitter: usize, firings: &[Firing], add: &mut dyn FnMut(Run, &Firing)) {
        let Some(last) = firings.last() else { return };
        let run = self.run_through(emitter, firings);
        if firings.len() == 1 || keeps_time(&run, firings) && self.keeps_course(emitter, &run, firings) {
            return add(run, last);
        }
        let (earlier, later) = firings.split_at(firings.len() / 2);
        self.split(emitter, earlier, add);
        self.split(emitter, later, add);
    }

    fn stand_at(&self, emitter: usize, mut firing: Firing) -> Stand {
        stand(&self.root_origin(emitter, &mut firing, 0))
    }

    /// The run that starts and ends as these births do.
    fn run_through(&self, emitter: usize, firings: &[Firing]) -> Run {
        let (first, last) = (firings[0], firings[firings.len() - 1]);
        let span = (last.time - first.time) as f64 + f64::from(last.fraction) - f64::from(first.fraction);
        let fraction = if firings.len() > 1 { (f64::from(first.fraction) + TIE).min(1.0 - TIE) } else { 0.0 };
        Run {
            count: firings.len() as u32,
            is_cyclic: first.cycle.is_some(),
            id: first.number as u64,
            cycle: first.cycle.unwrap_or(0) as u64,
            time: (first.time as u64) << 32 | fixed(fraction),
            interval: fixed(span / (firings.len() - 1).max(1) as f64),
            phase: first.phase as i32,
            ordinal: in_million(first.size.ordinal()),
            is_of_stream: true,
            share: millionths(self.emission_scale),
            tint: glam::Vec3::ONE,
            start: self.stand_at(emitter, first),
            end: self.stand_at(emitter, last),
            ..Run::default()
        }
    }

    /// Whether the emitter is on the run's line. It is tried at two births, since a bend either way can cross that.
    fn keeps_course(&self, emitter: usize, run: &Run, firings: &[Firing]) -> bool {
        let field = self.effect.system.extents().into_iter().fold(1.0, f64::max) as f32;
        [firings.len() / 3, firings.len() * 2 / 3].into_iter().all(|index| {
            let along = index as f32 / (firings.len() - 1) as f32;
            let stand = self.stand_at(emitter, firings[index]);
            let is_near = |part: fn(&Stand) -> glam::Vec3, stray: f32| {
                let rounding = part(&stand).abs().max_element() * 1e-6;
                lerp(part(&run.start), part(&run.end), along).abs_diff_eq(part(&stand), stray + rounding)
            };
            is_near(|it| it.placed.origin, STRAY * field)
                && is_near(|it| it.velocity, STRAY * field)
                && is_near(|it| it.placed.x, TURN_STRAY)
                && is_near(|it| it.placed.y, TURN_STRAY)
        })
    }
}

/// Whether a birth is the next of the same cycle.
fn is_followed_by(birth: &Firing, next: &Firing) -> bool {
    let cycle_start = |firing: &Firing| firing.time - firing.phase;
    cycle_start(birth) == cycle_start(next) && (birth.cycle, birth.number + 1) == (next.cycle, next.number)
}

/// Whether the kernel will give each birth its very time.
fn keeps_time(run: &Run, firings: &[Firing]) -> bool {
    firings.iter().zip(0..).all(|(firing, index)| {
        let time = run.time.wrapping_add(run.interval.wrapping_mul(index)) >> 32;
        time as u32 == firing.time as u32
    })
}
