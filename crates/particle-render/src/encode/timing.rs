//! Fits a preview's frames to a GIF's clock, which counts hundredths of a second.

use crate::Frames;

/// Browsers slow down any shorter delay.
const SHORTEST: u32 = 2;

/// The preview's own frames, unless they are too many for its duration, and then as many as fit.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    frames: Frames,
    resampled: bool,
    pub count: u32,
    /// In hundredths of a second.
    length: u32,
}

impl Timing {
    pub fn new(frames: Frames) -> Self {
        let length = (frames.duration_ms + 5) / 10;
        let overrun_ms = f64::from(frames.count() * SHORTEST * 10) - f64::from(frames.duration_ms);
        let resampled = frames.fps * SHORTEST > 100 || overrun_ms > frames.time_ms(1);
        let count = if resampled { (length / SHORTEST).max(1) } else { frames.count() };
        Self { frames, resampled, count, length: length.max(count * SHORTEST) }
    }

    /// The time that frame `n` shows.
    pub fn time_ms(&self, n: u32) -> f64 {
        match (self.resampled, self.frames.looping) {
            (false, _) => self.frames.time_ms(n),
            (true, false) if n > 0 && n + 1 == self.count => self.frames.duration_ms.into(),
            (true, _) => f64::from(n) * f64::from(self.frames.duration_ms) / f64::from(self.count),
        }
    }

    pub fn delay(&self, n: u32) -> u16 {
        (self.start(n + 1) - self.start(n)) as u16
    }

    /// Each frame starts at its own time, except that the last few move up to end with the effect.
    fn start(&self, n: u32) -> u32 {
        let latest = self.length - (self.count - n) * SHORTEST;
        if n == self.count { latest } else { latest.min((self.time_ms(n) / 10.0).round() as u32) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_gif_lasts_as_long_as_its_effect_with_no_short_delay() {
        for (fps, looping) in (1..=240).flat_map(|fps| [(fps, false), (fps, true)]) {
            for duration_ms in (20..130).chain([990, 1000, 1005, 1010, 1015, 1499, 2345]) {
                let frames = Frames { duration_ms, fps, looping };
                let timing = Timing::new(frames);
                let delays: Vec<_> = (0..timing.count).map(|n| timing.delay(n)).collect();
                assert!(delays.iter().all(|&delay| (2..=150).contains(&delay)), "{frames:?}: {delays:?}");
                let error = f64::from(delays.iter().sum::<u16>()) * 10.0 - f64::from(duration_ms);
                assert!(error.abs() <= frames.time_ms(1).max(5.0), "{frames:?} is {error} ms out");
            }
        }
    }
}
