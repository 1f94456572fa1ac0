//! What simulates a preview's particles, if the CPU does not.

use particle_core::{DrawList, Effect, Particle, PlayOptions, Simulator, View};

/// Starts plays on a device.
pub trait Engine: std::fmt::Debug + Send + Sync {
    /// As [`Simulator::starting_at`].
    fn start(&self, effect: &Effect, options: PlayOptions, time_ms: f64) -> Box<dyn Playing>;

    /// Why a play has gone back to the CPU, if any has.
    fn failure(&self) -> Option<String>;
}

/// A play, wherever its particles are.
pub trait Playing: Send {
    /// Its clock and its inputs, and those of its particles that are on the CPU.
    fn simulator(&mut self) -> &mut Simulator;

    /// As [`Simulator::draw`]. Returns each emitter's live particles, which may be 0 if it is hidden.
    fn draw_counted(&mut self, view: &View, list: &mut DrawList) -> Vec<usize>;

    /// As [`Simulator::particles`].
    fn all_particles(&mut self) -> Vec<Particle>;

    /// As [`Simulator::live_counts`].
    fn all_counts(&mut self) -> Vec<usize>;
}

impl Playing for Simulator {
    fn simulator(&mut self) -> &mut Simulator {
        self
    }

    fn draw_counted(&mut self, view: &View, list: &mut DrawList) -> Vec<usize> {
        self.draw(view, list);
        self.all_counts()
    }

    fn all_particles(&mut self) -> Vec<Particle> {
        self.particles()
    }

    fn all_counts(&mut self) -> Vec<usize> {
        self.live_counts().collect()
    }
}

/// Starts a play on the engine, or with none on the CPU.
pub fn start(engine: Option<&dyn Engine>, effect: &Effect, options: PlayOptions, time_ms: f64) -> Box<dyn Playing> {
    match engine {
        Some(engine) => engine.start(effect, options, time_ms),
        None => Box::new(Simulator::starting_at(effect, options, time_ms)),
    }
}

/// How many of these particles each of an effect's emitters has.
pub fn counts_of(particles: &[Particle], emitters: usize) -> Vec<usize> {
    let mut counts = vec![0; emitters];
    particles.iter().for_each(|particle| counts[particle.emitter as usize] += 1);
    counts
}
