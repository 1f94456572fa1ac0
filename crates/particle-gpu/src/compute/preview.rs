//! The compute simulator behind a preview. Each frame is read back as a draw list, so any back end can picture it.

use super::{GpuSimulator, Kernels};
use particle_core::offload::{Export, Frame};
use particle_core::{DrawList, Effect, Particle, PlayOptions, Simulator, View};
use particle_render::engine::{Engine, Playing, counts_of};
use std::sync::{Arc, OnceLock};

#[derive(Debug)]
pub(crate) struct PreviewEngine {
    kernels: Kernels,
    failure: Arc<OnceLock<String>>,
}

impl PreviewEngine {
    pub fn new(kernels: Kernels) -> Self {
        Self { kernels, failure: Arc::default() }
    }
}

impl Engine for PreviewEngine {
    fn start(&self, effect: &Effect, options: PlayOptions, time_ms: f64) -> Box<dyn Playing> {
        let play = GpuSimulator::starting_at(&self.kernels, effect, options, &[], time_ms);
        let failure = self.failure.clone();
        Box::new(PreviewPlay { play, failure, partial: DrawList::default(), frame: Frame::default() })
    }

    fn failure(&self) -> Option<String> {
        self.failure.get().cloned()
    }
}

struct PreviewPlay {
    play: GpuSimulator,
    failure: Arc<OnceLock<String>>,
    /// What is on the CPU.
    partial: DrawList,
    frame: Frame,
}

impl PreviewPlay {
    fn note_fallback(&self) {
        self.play.fallback().into_iter().for_each(|error| _ = self.failure.set(error.to_string()));
    }
}

impl Playing for PreviewPlay {
    fn simulator(&mut self) -> &mut Simulator {
        self.play.flush();
        &mut self.play.simulator
    }

    fn draw_counted(&mut self, view: &View, list: &mut DrawList) -> Vec<usize> {
        let Self { play, partial, frame, .. } = self;
        play.flush();
        let mut live = play.simulator.draw_counted(view, partial);
        play.simulator.plan_frame(view, partial, frame);
        frame.plan_export();
        let mut export = Export::new(frame, partial, list, &mut live);
        if play.run(&frame.work, &mut |words| export.take(words)) {
            export.finish();
            return live;
        }
        self.note_fallback();
        self.play.simulator.draw_counted(view, list)
    }

    fn all_particles(&mut self) -> Vec<Particle> {
        let particles = self.play.read_particles();
        self.note_fallback();
        particles
    }

    fn all_counts(&mut self) -> Vec<usize> {
        counts_of(&self.all_particles(), self.play.hindrances().len())
    }
}
