use crate::limits;
use crate::threads::Threads;

/// Chooses a play's random draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seed {
    /// Mixed into every emitter's draws. The preview uses 0.
    Given(u64),
    /// For a game that gave no seed: an emitter with its own `seed` plays as in the preview, and the others mix in
    /// this value, which the caller draws anew for each play.
    Fresh(u64),
}

/// How to play an effect.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayOptions {
    /// By default `Given(0)`, as in the preview.
    pub seed: Seed,
    /// Nothing is born while this many are alive. By default 10,000.
    pub max_particles: u32,
    /// Starts a loop in its steady state, even if the system does not ask for that.
    pub prewarm: bool,
    /// Makes a loop repeat exactly, as its preview does: it starts in its steady state, each rate is rounded to whole
    /// births a cycle, and every cycle has the same draws.
    pub periodic: bool,
    /// Particles stay where they were emitted when the pose changes, instead of moving with it.
    pub leave_behind: bool,
    /// Particles stay in the world once born, and gravity and wind do not turn with the pose. By default it is as the
    /// system says. It takes the place of `leave_behind`.
    pub world_space: Option<bool>,
    /// Nothing is born until [`emit`](crate::Simulator::emit) or [`resume`](crate::Simulator::resume).
    pub stopped: bool,
    /// Steps and draws each emitter of more than about 25,000 particles on all the threads of the rayon pool that it is
    /// called in, or else of the global one. The results are the same to the bit.
    #[cfg(feature = "threads")]
    pub parallel: bool,
    /// The fewest ticks that a long step takes at a time, for a picture that need not be exact. By default 1.
    #[doc(hidden)]
    pub least_stride: u8,
}

impl Default for PlayOptions {
    fn default() -> Self {
        let max_particles = limits::PARTICLES;
        Self {
            seed: Seed::Given(0),
            max_particles,
            prewarm: false,
            periodic: false,
            leave_behind: false,
            world_space: None,
            stopped: false,
            least_stride: 1,
            #[cfg(feature = "threads")]
            parallel: false,
        }
    }
}

impl PlayOptions {
    pub(crate) fn threads(&self) -> Threads {
        #[cfg(feature = "threads")]
        return Threads(self.parallel);
        #[cfg(not(feature = "threads"))]
        Threads(false)
    }

    /// The default options with a given seed.
    pub fn seeded(seed: u64) -> Self {
        Self { seed: Seed::Given(seed), ..Self::default() }
    }

    /// The options under which a play equals the preview with this seed.
    pub fn preview(seed: u64) -> Self {
        Self { periodic: true, ..Self::seeded(seed) }
    }
}
