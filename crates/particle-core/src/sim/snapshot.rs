//! Puts a play away as bytes, so that its host can free it, and brings it back exactly.

use super::Simulator;
use crate::persist::{Archive, Persist};

#[doc(hidden)]
impl Simulator {
    /// Adds the whole state to `bytes`, less its options and handlers. Only this very build can read them.
    pub fn save(&mut self, bytes: &mut Vec<u8>) {
        self.persist(&mut Archive::Saving(bytes));
    }

    /// Takes the state that a play of the same effect, with the same options, has saved.
    pub fn load(&mut self, bytes: &[u8]) {
        self.persist(&mut Archive::Loading(bytes));
    }

    fn persist(&mut self, archive: &mut Archive) {
        let mut has_rig = self.rig.is_some();
        has_rig.persist(archive);
        if has_rig {
            self.rig_mut().persist(archive);
        }
        let Self {
            effect: _,
            options: _,
            grid: _,
            rig: _,
            // Its particles are on a device, so such a play is never put away.
            offload: _,
            // It is set up afresh for each window, and for each demand.
            capacity: _,
            tick,
            clock_ms,
            now,
            pools,
            pacers,
            pose,
            stepped_pose,
            transform,
            teleports,
            emission_scale,
            stopped,
            is_resuming,
            is_open,
            demands,
            opening,
            events,
        } = self;
        let parts: [&mut dyn Persist; 16] = [
            tick,
            clock_ms,
            now,
            pools,
            pacers,
            pose,
            stepped_pose,
            transform,
            teleports,
            emission_scale,
            stopped,
            is_resuming,
            is_open,
            demands,
            opening,
            events,
        ];
        parts.into_iter().for_each(|part| part.persist(archive));
    }
}
