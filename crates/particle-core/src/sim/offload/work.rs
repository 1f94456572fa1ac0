//! What a host is to do on its device.

use crate::effect::export::Surface;
use crate::records::{self, Job, Value, push};

/// Jobs are this far apart, which is a multiple of the alignment that a device may ask of a uniform.
pub const JOB_BYTES: usize = (Job::WORDS * 4).next_multiple_of(256);
/// The most items that are read back at once.
pub(crate) const READ_ITEMS: u32 = 1 << 18;

/// One entry point of the kernels, at one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kernel {
    /// Its name.
    pub entry: &'static str,
    /// The value of the constant `LEVEL`.
    pub level: u32,
}

impl Kernel {
    pub(crate) fn plain(entry: &'static str) -> Self {
        Self { entry, level: records::PLAIN }
    }
}

/// One thing to do.
#[derive(Clone)]
pub enum Command {
    /// Dispatches a kernel, with the job at this byte, in this many workgroups along x and y.
    Run(Kernel, u32, [u32; 2]),
    /// Replaces the buffer of surfaces with one of this many floats.
    ResizeSurfaces(usize),
    /// Writes a surface's samples there, from this float on.
    WriteSurface(usize, Surface),
    /// Reads back this many words of the output.
    Read(usize),
}

/// Commands, with the two buffers that they need uploaded. Reuse it, and it allocates nothing.
#[derive(Clone, Default)]
pub struct Work {
    /// In order.
    pub commands: Vec<Command>,
    /// The words of a uniform buffer.
    pub jobs: Vec<u32>,
    /// Those of a storage buffer.
    pub lists: Vec<u32>,
    /// The words that sorting needs.
    pub order_words: usize,
    /// Those of the output.
    pub output_words: usize,
}

impl Work {
    /// Leaves nothing to do.
    pub fn clear(&mut self) {
        self.commands.clear();
        self.jobs.clear();
        self.lists.clear();
        self.order_words = 0;
        self.output_words = 0;
    }

    /// Returns its first byte.
    pub(crate) fn add_job(&mut self, job: &Job) -> u32 {
        let first = push(&mut self.jobs, job);
        self.jobs.resize(first as usize + JOB_BYTES / 4, 0);
        first * 4
    }

    /// Runs a kernel once for each of `count` items.
    pub(crate) fn run(&mut self, kernel: Kernel, job: &Job, count: u32) {
        let job = self.add_job(job);
        self.commands.push(Command::Run(kernel, job, [count.div_ceil(records::GROUP), 1]));
    }

    /// The same for a kernel that writes `job.stride` words of output for each, which are read back.
    pub(crate) fn run_and_read(&mut self, kernel: Kernel, job: &Job, count: u32) {
        for first in (0..count).step_by(READ_ITEMS as usize) {
            let len = READ_ITEMS.min(count - first);
            let words = (len * job.stride) as usize;
            self.run(kernel, &Job { items: records::Slice { first, len }, ..*job }, len);
            self.commands.push(Command::Read(words));
            self.output_words = self.output_words.max(words);
        }
    }
}
