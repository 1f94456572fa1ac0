use particle_core::model::System;

/// The frames of a preview. With N = duration × fps, rounded, a one-shot has frames 0 to N and a loop 0 to N − 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frames {
    pub(crate) duration_ms: u32,
    pub(crate) fps: u32,
    pub(crate) looping: bool,
}

impl Frames {
    /// The frames of this system.
    pub fn of(system: &System) -> Self {
        Self { duration_ms: (*system.duration_ms).max(1), fps: (*system.fps).max(1), looping: system.looping }
    }

    /// How many there are; at least one.
    pub fn count(&self) -> u32 {
        let steps = (f64::from(self.duration_ms) * f64::from(self.fps) / 1000.0).round() as u32;
        if self.looping { steps.max(1) } else { steps.saturating_add(1) }
    }

    /// The time that frame `n` shows.
    pub fn time_ms(&self, n: u32) -> f64 {
        f64::from(n) * 1000.0 / f64::from(self.fps)
    }

    /// The frame whose time is nearest.
    pub(crate) fn nearest(&self, time_ms: f64) -> u32 {
        ((time_ms * f64::from(self.fps) / 1000.0).round() as u32).min(self.count() - 1)
    }

    pub(crate) fn times(self) -> impl Iterator<Item = f64> {
        (0..self.count()).map(move |n| self.time_ms(n))
    }
}
