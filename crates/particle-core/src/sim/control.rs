//! What a game does to an effect while it plays: moving, thinning, capping and stopping it.

use super::Simulator;
use super::pose::Pose;
use crate::math::Micros;

impl Simulator {
    /// Moves the effect. If it leaves its particles behind, the births of the next step are spread along the move, so
    /// that its trail has no gaps. At time 0 it simply starts there. A pose that is not finite is ignored.
    pub fn set_pose(&mut self, pose: Pose) {
        if !pose.is_finite() {
            return;
        }
        self.pose = pose;
        self.transform = (pose != Pose::default()).then(|| pose.transform());
        if self.now == 0 {
            self.stepped_pose = pose;
            let transform = pose.transform();
            self.pools.iter_mut().for_each(|pool| pool.transforms.fill(transform));
        }
    }

    /// Moves the effect at once, leaving no particles along the way, and no strip across it.
    pub fn teleport(&mut self, pose: Pose) {
        self.set_pose(pose);
        self.stepped_pose = self.pose;
        self.teleports = self.teleports.wrapping_add(1);
    }

    /// Gives each particle whose top-level ancestor was born after `before` the interpolated pose at that birth.
    pub(super) fn leave_particles_along_move(&mut self, before: Micros) {
        let from = self.stepped_pose;
        let to = self.pose;
        let span = (self.now - before) as f32;
        for pool in &mut self.pools {
            for (transform, record) in
                pool.transforms.iter_mut().zip(&pool.records).filter(|(_, record)| record.root_born > before)
            {
                *transform = from.towards(&to, ((record.root_born - before) as f32 / span).min(1.0)).transform();
            }
            for (strand, record) in pool.strands.iter_mut().zip(&pool.records) {
                if record.root_born > before && record.generation == 0 {
                    strand.teleports = self.teleports;
                }
            }
        }
        self.stepped_pose = to;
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
        if self.binding_cap() == before {
            return;
        }
        if self.now == 0 {
            self.restart();
        } else if before.is_none_or(|before| cap < before) {
            let mut free = (cap as usize).saturating_sub(self.live_count());
            self.cancel_births(|_| free.checked_sub(1).map(|left| free = left).is_none());
        }
    }

    /// Stops the top-level emitters. Live particles play out, and still trigger their children.
    pub fn stop(&mut self) {
        let stopped = *self.stopped.get_or_insert(self.now);
        self.cancel_births(|root_born| root_born > stopped);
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
