//! Plans the top-level births of a window: those of the schedules, of the pacers, and of a game's demands.

use super::demand::Order;
use super::pacer::Pace;
use super::spawn::{Origin, Planner, thin};
use super::strand::Strand;
use crate::effect::schedule::{BirthCount, Firing};
use crate::effect::strip::Body;
use crate::math::Micros;
use crate::model::Emission;
use crate::random::hash_combine;
use std::ops::ControlFlow::{self, Continue};
use std::ops::RangeInclusive;

/// Sets the draws of a game's demands apart from those of any schedule.
const DEMAND_KEY: u64 = u64::MAX;

impl Planner<'_> {
    /// Plans the births up to `last`. A `warm` loop has been running for ever.
    pub fn emit(&mut self, last: Micros, is_warm: bool) {
        let mut flow = Continue(());
        for (index, schedule) in self.schedules.iter().enumerate() {
            let earliest = self.earliest(index, 0);
            if schedule.is_paced() {
                self.pace(index, earliest..=last, is_warm);
            } else if flow.is_continue() || self.pools[index].is_offloaded {
                let own = schedule.each(earliest, last, is_warm, |firing| self.fire_root(index, firing, 0));
                flow = if flow.is_break() { flow } else { own };
            }
            if let Some(offload) = self.offload.as_ref().filter(|_| self.pools[index].is_offloaded) {
                (offload.hand_over_stream)(self, index);
            }
        }
    }

    /// Takes the pacers through the window, and gives birth to nothing.
    pub fn count_paced(&mut self, is_warm: bool) {
        for (index, _) in self.schedules.iter().enumerate().filter(|(_, schedule)| schedule.is_paced()) {
            self.pace(index, self.window.end + 1..=self.window.end, is_warm);
        }
    }

    fn pace(&mut self, index: usize, wanted: RangeInclusive<Micros>, is_warm: bool) {
        let by_distance = self.rig.and_then(|rig| rig.rate_by_distance(index));
        let pace =
            Pace { source: &self.sources[index], schedule: &self.schedules[index], by_distance, is_warm, wanted };
        let mut pacer = std::mem::take(&mut self.pacers[index]);
        pacer.run(&pace, self.window, &mut |firing| self.fire_root(index, firing, 0));
        self.pacers[index] = pacer;
    }

    /// After a pause, gives each steady layer that has gone out the rest of the particle that it would now have.
    pub fn rekindle(&mut self, is_warm: bool) {
        let start = self.window.start;
        for (index, (source, schedule)) in self.sources.iter().zip(self.schedules).enumerate() {
            let is_steady = schedule.is_stream() || source.look.is_continuous;
            let is_out = self.pools[index].blocks.iter().all(|block| block.outlast(start) == 0)
                && !self.offload.as_ref().is_some_and(|offload| offload.outlasts(index, start));
            // A late parent's children would come nearer to the next one's than the budget allowed for.
            if !is_steady || !is_out || !source.children.is_empty() {
                continue;
            }
            let mut missed = None;
            if schedule.is_paced() {
                missed = self.pacers[index].last_firing(schedule).filter(|_| schedule.is_stream());
            } else {
                let from = start - source.lives[1].min(schedule.longest_gap());
                let _never = schedule.each(from, start, is_warm, |firing| {
                    missed = Some(firing);
                    Continue(())
                });
            }
            if let Some(firing) = missed {
                let late = start + 1 - firing.time;
                let _at_capacity = self.fire_root(index, Firing { time: start + 1, ..firing }, late);
            }
        }
    }

    /// `late` is taken off each particle's lifetime.
    #[inline(never)]
    fn fire_root(&mut self, index: usize, mut firing: Firing, late: Micros) -> ControlFlow<()> {
        match (&mut self.offload, firing.size) {
            (Some(offload), BirthCount::Nth(_)) if self.pools[index].is_offloaded && late == 0 => {
                offload.firings.push(firing);
                return Continue(());
            }
            _ if self.pools[index].is_offloaded => {}
            _ => self.capacity.attempt()?,
        }
        let origin = self.root_origin(index, &mut firing, late);
        self.spawn_inline(index, &origin, thin(firing.size, self.emission_scale));
        Continue(())
    }

    /// It also gives a bound burst its present count.
    #[inline(always)]
    pub fn root_origin(&self, index: usize, firing: &mut Firing, late: Micros) -> Origin<'static> {
        let source = &self.sources[index];
        let mut origin = Origin {
            phase: firing.phase,
            ordinal: firing.size.ordinal(),
            late,
            transform: self.transform,
            strand: matches!(source.look.body, Body::Joined).then(|| Strand::of(firing, source, self.teleports)),
            ..Origin::root(firing.time, firing.id(), source.launch.path.at(firing.phase))
        };
        if let Some(rig) = self.rig {
            if let (BirthCount::Burst(size), Emission::Burst { count, .. }) = (&mut firing.size, source.emission) {
                *size = *count;
            } else {
                origin.centre += rig.tracks[index].lag * (1.0 - rig.fraction(firing.time));
            }
            if source.is_attached {
                origin.centre = source.home;
            } else {
                origin.turn = rig.field_to_world_at(firing.time);
                if origin.turn.or(origin.transform).is_some() {
                    origin.velocity = rig.inherited_velocity(origin.centre);
                }
                origin.centre = origin.turn.map_or(origin.centre, |turn| turn.point(origin.centre));
            }
        }
        origin
    }

    /// Gives birth to a game's demand, and returns how many are admitted.
    pub fn fill(&mut self, order: &Order, time: Micros) -> u32 {
        let id = hash_combine(DEMAND_KEY, order.number);
        let origin = Origin {
            phase: self.effect.phase(time),
            velocity: order.velocity,
            tint: order.tint,
            turn: order.turn,
            is_demanded: true,
            transform: self.transform,
            splashes: self.sources[order.emitter].motion.solids.iter().any(|it| it.normal_at(order.centre).is_some()),
            strand: matches!(self.sources[order.emitter].look.body, Body::Joined).then(|| Strand::new(time, id)),
            ..Origin::root(time, id, order.centre)
        };
        self.spawn(order.emitter, &origin, thin(BirthCount::Burst(order.count), self.emission_scale))
    }
}
