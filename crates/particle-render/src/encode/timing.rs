//! Fits a preview's frames to the delays that browsers honour.

use crate::Frames;

/// In a GIF's hundredths of a second. Browsers slow down any shorter delay.
const SHORTEST: u32 = 2;
/// Browsers round an APNG's delay down to whole milliseconds, and stretch 10 or fewer to 100.
const FASTEST_APNG_FPS: u32 = 90;

/// The preview's own frames, unless they are too many for its duration, and then as many as fit.
#[derive(Clone, Copy)]
pub(crate) struct GifTiming {
    frames: Frames,
    resampled: bool,
    pub count: u32,
    /// In hundredths of a second.
    length: u32,
}

impl GifTiming {
    pub fn new(frames: Frames) -> Self {
        let length = (frames.duration_ms + 5) / 10;
        let overrun_ms = f64::from(frames.count() * SHORTEST * 10) - f64::from(frames.duration_ms);
        let resampled = frames.fps * SHORTEST > 100 || overrun_ms > frames.time_ms(1);
        let count = if resampled { (length / SHORTEST).max(1) } else { frames.count() };
        Self { frames, resampled, count, length: length.max(count * SHORTEST) }
    }

    pub fn times(self) -> impl Iterator<Item = f64> {
        (0..self.count).map(move |n| self.time_ms(n))
    }

    /// The time that frame `n` shows.
    fn time_ms(&self, n: u32) -> f64 {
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

/// The preview's own frames, or every second or third of them where they come too fast.
#[derive(Clone, Copy)]
pub(crate) struct ApngTiming {
    frames: Frames,
    /// The fewest of the preview's frames that one of these lasts.
    stride: u32,
    pub count: u32,
}

impl ApngTiming {
    pub fn new(frames: Frames) -> Self {
        let stride = frames.fps.div_ceil(FASTEST_APNG_FPS);
        Self { frames, stride, count: (frames.count() / stride).max(1) }
    }

    /// A one-shot stays on its last frame, so that one is always kept.
    pub fn times(self) -> impl Iterator<Item = f64> {
        (0..self.count).map(move |n| {
            let is_ending = n > 0 && n + 1 == self.count && !self.frames.looping;
            self.frames.time_ms(if is_ending { self.frames.count() - 1 } else { n * self.stride })
        })
    }

    /// In frames of the preview. The last also takes those that are left over.
    pub fn delay(&self, n: u32) -> u16 {
        let left = self.frames.count() - n * self.stride;
        (if n + 1 == self.count { left.max(self.stride) } else { self.stride }) as u16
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
                let timing = GifTiming::new(frames);
                let delays: Vec<_> = (0..timing.count).map(|n| timing.delay(n)).collect();
                assert!(delays.iter().all(|&delay| (2..=150).contains(&delay)), "{frames:?}: {delays:?}");
                let error = f64::from(delays.iter().sum::<u16>()) * 10.0 - f64::from(duration_ms);
                assert!(error.abs() <= frames.time_ms(1).max(5.0), "{frames:?} is {error} ms out");
            }
        }
    }

    #[test]
    fn any_apng_lasts_as_long_as_its_frames_with_no_short_delay() {
        for (fps, looping) in (1..=240).flat_map(|fps| [(fps, false), (fps, true)]) {
            for duration_ms in (1..60).chain([990, 1000, 1005, 2345]) {
                let frames = Frames { duration_ms, fps, looping };
                let timing = ApngTiming::new(frames);
                let delays: Vec<_> = (0..timing.count).map(|n| u32::from(timing.delay(n))).collect();
                assert!(delays.iter().all(|delay| delay * 1000 / fps > 10), "{frames:?}: {delays:?}");
                assert!(timing.count == 1 || delays.iter().sum::<u32>() == frames.count(), "{frames:?}: {delays:?}");
                assert!(fps > 90 || timing.times().eq(frames.times()), "{frames:?}");
            }
        }
    }
}
