//! The pose as a function of time, so that births are spread along a move however the ticks fall among the frames.

use super::clock::Window;
use super::pose::Pose;
use crate::math::{Micros, lerp};
use crate::persist::persist;
use glam::Vec3;

/// A window is planned when it opens, which at a high frame rate is several moves before it ends. A move that follows
/// another is therefore taken to go on, to at most this many times its length.
const MOST_AHEAD: f32 = 5.0;

#[derive(Clone, Default)]
pub(super) struct Travel {
    /// The last move.
    from: Pose,
    to: Pose,
    start: Micros,
    end: Micros,
    /// Whether it began as the one before it ended.
    follows: bool,
    /// A pose that waits to learn the length of the next step.
    waiting: Option<Pose>,
    /// Whether the next window starts afresh.
    is_cut: bool,
    /// The poses at the ends of the planned window.
    pub sweep: [Pose; 2],
}

persist!(Travel { from, to, start, end, follows, waiting, is_cut, sweep });

impl Travel {
    pub fn still(pose: Pose) -> Self {
        Self { from: pose, to: pose, sweep: [pose; 2], is_cut: true, ..Self::default() }
    }

    /// Goes there with nothing in between. The planned window stays as it is.
    pub fn jump(&mut self, pose: Pose) {
        *self = Self { sweep: self.sweep, ..Self::still(pose) };
    }

    /// Arrives at the end of the next step.
    pub fn head_for(&mut self, pose: Pose) {
        self.waiting = Some(pose);
    }

    /// Sets off for the pose that is waiting, if any is.
    pub fn depart(&mut self, start: Micros, end: Micros) {
        let Some(to) = self.waiting.take() else { return };
        let follows = self.from != self.to && (start - self.end).abs() <= 1;
        let from = self.at(start, 1.0);
        *self = Self { from, to, start, end, follows, ..*self };
    }

    /// Whether the pose is the same at all times from this one on.
    pub fn is_still_from(&self, time: Micros) -> bool {
        time >= self.end && self.sweep == [self.to; 2]
    }

    /// Moves on to a window, and says whether it started afresh.
    pub fn open(&mut self, window: Window) -> bool {
        let was_cut = std::mem::take(&mut self.is_cut);
        let first = if was_cut { self.from } else { self.sweep[1] };
        let most = if self.follows && window.start < self.end { MOST_AHEAD } else { 1.0 };
        self.sweep = [first, self.at(window.end, most)];
        was_cut
    }

    /// Only the position goes past the end of the move.
    fn at(&self, time: Micros, most: f32) -> Pose {
        let t = if self.end > self.start { (time - self.start) as f32 / (self.end - self.start) as f32 } else { 1.0 };
        match t.clamp(0.0, most) {
            1.0 => self.to,
            _ if self.from == self.to => self.to,
            t if t < 1.0 => self.from.towards(&self.to, t),
            t => Pose { position: lerp(Vec3::from(self.from.position), self.to.position.into(), t).into(), ..self.to },
        }
    }
}
