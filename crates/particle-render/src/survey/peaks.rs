//! The most particles that the preview's frames hold.

use crate::Frames;
use particle_core::Simulator;

/// An effect with more frames than this has only some of them counted.
const MOST_FRAMES: u32 = 4800;

#[derive(Debug)]
pub(crate) struct Peaks {
    /// Of all emitters together.
    pub total: usize,
    /// The first frame that holds so many.
    pub frame: u32,
    /// For each emitter.
    pub emitters: Vec<u32>,
}

impl Peaks {
    pub fn new(emitters: usize) -> Self {
        Self { total: 0, frame: 0, emitters: vec![0; emitters] }
    }

    /// The frames to count, in order: every one, or else the one at or after each of `times`.
    pub fn frames_to_count(frames: Frames, times: &[f64]) -> Vec<u32> {
        if frames.count() <= MOST_FRAMES {
            return (0..frames.count()).collect();
        }
        let next_frames = times.iter().map(|time_ms| (time_ms / frames.time_ms(1)).ceil() as u32);
        let mut chosen: Vec<_> = next_frames.filter(|&frame| frame < frames.count()).collect();
        chosen.dedup();
        chosen
    }

    /// `simulator` is at the time of `frame`.
    pub fn count(&mut self, frame: u32, simulator: &Simulator) {
        let mut total = 0;
        for (peak, live) in self.emitters.iter_mut().zip(simulator.estimated_counts()) {
            *peak = (*peak).max(live as u32);
            total += live;
        }
        if total > self.total {
            self.total = total;
            self.frame = frame;
        }
    }
}
