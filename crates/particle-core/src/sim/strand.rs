//! Which of an emitter's particles are joined into one strip.

use super::pool::Pool;
use crate::effect::schedule::{BirthCount, Firing};
use crate::effect::source::Source;
use crate::math::Micros;
use crate::random::Draws;

/// The start of a strand that runs on from cycle to cycle.
const ALWAYS: Micros = Micros::MIN;

/// The particles of one burst, of one run of a rate, or of one parent. Strands sort from the oldest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Strand {
    start: Micros,
    id: u64,
    /// How often the game had teleported the effect when the particle was born.
    pub(super) teleports: u32,
}

crate::persist::persist!(Strand { start, id, teleports });

impl Strand {
    pub(super) fn new(start: Micros, id: u64) -> Self {
        Self { start, id, teleports: 0 }
    }

    /// That of a top-level birth. A rate's is broken wherever its emitter jumps.
    pub(super) fn of(firing: &Firing, source: &Source, teleports: u32) -> Self {
        let strand = match firing.size {
            BirthCount::Burst(_) => Self::new(firing.time, firing.id()),
            BirthCount::Nth(_) if source.look.is_continuous => Self::new(ALWAYS, 0),
            BirthCount::Nth(_) => {
                let start = firing.time - firing.phase + source.schedule.first_phase();
                Self::new(start, source.launch.path.jumps_by(firing.phase) as u64)
            }
        };
        Self { teleports, ..strand }
    }

    /// The time since it started. For one that never did, it is the time into the cycle.
    pub fn age(self, now: Micros, cycle: Micros) -> Micros {
        if self.start == ALWAYS { now % cycle } else { now - self.start }
    }
}

impl Pool {
    pub fn draws_of(&self, strand: Strand) -> Draws {
        Draws(self.key ^ strand.id)
    }
}
