//! What the CPU knows of one emitter's particles on the device.

use crate::effect::export::Tables;
use crate::math::Micros;
use crate::records::{self, Run, Slice};
use std::collections::VecDeque;

pub(super) struct Ring {
    /// Its `oldest` and `len` are not kept up.
    pub record: records::Ring,
    pub tables: Tables,
    /// The slot of the next birth, unless the device counts them.
    pub next: u32,
    /// For each window that had births, when all those and the earlier ones are dead, and how many they were.
    windows: VecDeque<(Micros, u32)>,
    held: u64,
    /// When all its particles are dead.
    pub expiry: Micros,
    /// The fraction of their children to emit.
    pub child_scale: f32,
    /// The births of the planned window, and the time of the last.
    pub runs: Vec<Run>,
    pub last_birth: Micros,
    /// Those of the births whose top-level ancestor is of the same window, each with when that is born.
    pub descendants: Vec<(Micros, Slice)>,
}

impl Ring {
    pub fn new(record: records::Ring, tables: Tables) -> Self {
        Self {
            record,
            tables,
            next: 0,
            windows: VecDeque::new(),
            held: 0,
            expiry: Micros::MIN,
            child_scale: 1.0,
            runs: Vec::new(),
            last_birth: Micros::MIN,
            descendants: Vec::new(),
        }
    }

    pub fn clear(&mut self, key: u64) {
        self.record.key = key;
        self.windows.clear();
        self.descendants.clear();
        self.held = 0;
        self.expiry = Micros::MIN;
        self.last_birth = Micros::MIN;
    }

    /// Whether its parents are on the device, so that only the device knows how many it has.
    pub fn is_counted_there(&self) -> bool {
        self.record.counter != 0
    }

    /// The slots that may hold a live particle. If the device counts them, that is all.
    pub fn len(&self) -> u32 {
        if self.is_counted_there() { self.record.capacity } else { self.held.min(self.record.capacity.into()) as u32 }
    }

    pub fn all(&self) -> Slice {
        Slice { first: 0, len: self.len() }
    }

    pub fn record(&self) -> records::Ring {
        let capacity = self.record.capacity;
        records::Ring { oldest: (self.next + capacity - self.len()) % capacity, len: self.len(), ..self.record }
    }

    /// The births of the planned window so far.
    pub fn planned(&self) -> u32 {
        self.runs.last().map_or(0, |run| run.first.saturating_add(run.count))
    }

    pub fn add_run(&mut self, run: Run, last_birth: Micros) {
        self.runs.push(Run { first: self.planned(), ..run });
        self.last_birth = self.last_birth.max(last_birth);
    }

    /// Takes in the planned births, none of which lives longer than this.
    pub fn take_runs(&mut self, longest_life: Micros) {
        let born = self.planned();
        self.expiry = self.expiry.max(self.last_birth + longest_life);
        self.windows.push_back((self.expiry, born));
        self.held += u64::from(born);
        self.next = (self.next + born % self.record.capacity) % self.record.capacity;
        self.runs.clear();
    }

    /// Where the `descendants` of ancestors born after this time are, from its oldest slot.
    pub fn descendants_after(&self, time: Micros) -> impl Iterator<Item = Slice> {
        let first = self.windows.back().and_then(|&(_, born)| self.len().checked_sub(born));
        let later = self.descendants.iter().filter(move |(ancestor_born, _)| *ancestor_born > time);
        later.filter_map(move |&(_, births)| Some(Slice { first: first? + births.first, ..births }))
    }

    /// Starts a window, without the births that are all dead by then.
    pub fn open(&mut self, time: Micros) {
        self.descendants.clear();
        while let Some((_, born)) = self.windows.pop_front_if(|(expiry, _)| *expiry <= time) {
            self.held -= u64::from(born);
        }
    }
}
