//! What a game does to an effect while it plays: moving, thinning, capping, stopping and resuming it.

use super::Simulator;
use super::offload::Cue;
use super::pose::Pose;
use crate::math::{Micros, micros};
use crate::transform::Transform;

impl Simulator {
    /// Uses four lanes even where the processor has eight, for tests and benchmarks to compare.
    #[doc(hidden)]
    pub fn keep_to_four_lanes(&mut self) {
        self.pools.iter_mut().for_each(|pool| pool.is_narrow = true);
    }

    /// Moves the effect. If it leaves its particles behind or is in world space, the births of the next step are spread
    /// along the move, so that its trail has no gaps. At time 0 it simply starts there. A pose that is not finite is
    /// ignored.
    pub fn set_pose(&mut self, pose: Pose) {
        if !pose.is_finite() {
            return;
        }
        let is_new = std::mem::replace(&mut self.pose, pose) != pose;
        self.transform = (pose != Pose::default()).then(|| pose.transform());
        if self.now == 0 {
            self.stepped_pose = pose;
            let transform = pose.transform();
            self.pools.iter_mut().for_each(|pool| pool.transforms.fill(transform));
        }
        if let Some(rig) = self.rig.as_mut().filter(|_| is_new) {
            if self.now == 0 {
                rig.travel.jump(pose)
            } else {
                rig.travel.head_for(pose)
            }
            if rig.params.points != 0 {
                rig.params.locate_points(&pose);
                rig.params.evaluate(&self.effect, rig.params.points, &mut rig.tuning);
            }
            if rig.world_scale.is_some() || rig.params.points != 0 || !rig.world.is_empty() {
                self.restart_if_fresh();
            }
        }
        self.place_pools();
    }

    /// The same, but in world space the move takes this long, however the steps that follow are cut.
    pub fn set_pose_over(&mut self, pose: Pose, duration_ms: f64) {
        self.set_pose(pose);
        if let Some(rig) = self.rig.as_mut().filter(|_| duration_ms >= 0.0) {
            rig.travel.depart(self.now, micros(self.clock_ms + duration_ms));
        }
    }

    /// Moves the effect at once, leaving no particles along the way, and no strip across it.
    pub fn teleport(&mut self, pose: Pose) {
        self.set_pose(pose);
        self.stepped_pose = self.pose;
        if self.now > 0 || !self.is_in_world_space() {
            self.teleports = self.teleports.wrapping_add(1);
        }
        if let Some(rig) = self.rig.as_mut().filter(|_| self.now > 0) {
            rig.travel.jump(self.pose);
        }
    }

    /// Adds this share of the effect's own velocity to each top-level particle's, if particles are left behind or are
    /// in world space. Those that move with the effect have all of it already.
    pub fn set_inherit_velocity(&mut self, share: f32) {
        let share = if share.is_nan() { 0.0 } else { share.clamp(-1e3, 1e3) };
        if share != 0.0 || self.rig.is_some() {
            self.rig_mut().inherit_velocity = share;
        }
    }

    /// From a pool's space to the world at a time, or `None` for the identity.
    pub(super) fn pool_transform(&self, emitter: usize, time: Micros) -> Option<Transform> {
        let Some(rig) = &self.rig else { return self.transform };
        let source = &rig.sources()[emitter];
        let transform = match rig.world_scale {
            _ if source.is_attached => {
                let displaced = Transform::translation(source.displacement(self.effect.0.phase(time)));
                self.transform.unwrap_or_default().after(&displaced)
            }
            Some(scale) => Transform::scaling(scale),
            None => return self.transform,
        };
        Some(transform).filter(|transform| *transform != Transform::default())
    }

    /// Gives each pool its transform for now.
    pub(super) fn place_pools(&mut self) {
        for emitter in 0..self.pools.len() {
            self.pools[emitter].transform = self.pool_transform(emitter, self.now);
        }
    }

    /// Gives each particle whose top-level ancestor was born after `before` the interpolated pose at that birth.
    pub(super) fn leave_particles_along_move(&mut self, before: Micros, target: Micros) {
        if !self.leaves_behind() || target == before {
            return;
        }
        let from = self.stepped_pose;
        let to = self.pose;
        let span = (target - before) as f32;
        for pool in &mut self.pools {
            for (transform, record) in
                pool.transforms.iter_mut().zip(&pool.records).filter(|(_, record)| record.root_born > before)
            {
                *transform = from.towards(&to, ((record.root_born - before) as f32 / span).min(1.0)).transform();
            }
            for (strand, record) in pool.strands.iter_mut().zip(&pool.records).take(pool.transforms.len()) {
                if record.root_born > before && record.generation == 0 {
                    strand.teleports = self.teleports;
                }
            }
        }
    }

    /// Emits this fraction of the authored particles, from 0 to 1, for a distant effect or a slow device. It takes hold
    /// within a tick, or at time 0 from the very first birth. A burst keeps at least one particle unless it is 0.
    pub fn set_emission_scale(&mut self, scale: f32) {
        let scale = if scale.is_nan() { 1.0 } else { scale.clamp(0.0, 1.0) };
        if std::mem::replace(&mut self.emission_scale, scale) != scale && self.now == 0 {
            self.restart();
        }
    }

    /// Changes the cap. Particles that are alive stay alive, except at time 0, where the play starts over.
    pub fn set_max_particles(&mut self, cap: u32) {
        let before = self.binding_cap();
        self.options.max_particles = cap;
        if self.offload.is_some() && u64::from(cap) < self.effect.projection().total {
            self.recall();
        }
        if self.binding_cap() == before {
            return;
        }
        if self.now == 0 {
            self.restart();
        } else if before.is_none_or(|before| cap < before) {
            let mut free = (self.cpu_cap() as usize).saturating_sub(self.live_count());
            self.cancel_births(|_| free.checked_sub(1).map(|left| free = left).is_none());
        }
    }

    /// Stops the top-level emitters. Live particles play out, and still trigger their children.
    pub fn stop(&mut self) {
        let now = self.now;
        self.stopped.get_or_insert(now);
        self.cancel_births(|root_born| root_born > now);
        self.cue_offload(Cue::Stop(now));
    }

    /// Starts the top-level emitters again, from the next tick, as if they had run on unseen. A steady layer that has
    /// gone out comes back at once.
    pub fn resume(&mut self) {
        if self.stopped.take().is_some() {
            self.is_resuming = true;
            self.restart_if_fresh();
        }
    }

    /// Whether [`stop`](Self::stop) holds.
    pub fn is_stopped(&self) -> bool {
        self.stopped.is_some()
    }

    /// Cancels births that are planned for later in this window, chosen by their top-level ancestor's birth time.
    fn cancel_births(&mut self, mut cancel: impl FnMut(Micros) -> bool) {
        for pool in &mut self.pools {
            for index in 0..pool.len() {
                let (born, dies) = pool.span(index);
                if born > self.now && dies > born && cancel(pool.records[index].root_born) {
                    pool.set_lifetime(index, 0);
                }
            }
        }
    }
}
