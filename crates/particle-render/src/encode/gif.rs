//! Streams a GIF. Each frame has its own palette, and covers only what may have changed.

use super::histogram::Histogram;
use super::palette::Palette;
use super::timing::GifTiming;
use super::{dither, lzw};
use crate::picture::Picture;
use crate::preview::{Shot, Take};
use crate::{Backend, Error, Preview};
use particle_core::model::Color;
use std::io::{self, Write};

impl Preview {
    /// Writes the animation as a GIF, resampled if it runs above 50 frames a second. `progress` gets the frames done
    /// and their total.
    pub fn write_gif(
        &self,
        backend: &mut dyn Backend,
        out: &mut (dyn Write + Send),
        progress: &(dyn Fn(u32, u32) + Sync),
    ) -> Result<(), Error> {
        let background = self.options.background.unwrap_or(Color([0; 3]));
        let take = Take { background: Some(background), changes_only: true, ..self.take([self.options.size; 2])? };
        let (timing, side) = (GifTiming::new(self.frames), self.options.size as u16);
        let mut encoder = gif::Encoder::new(io::BufWriter::new(out), side, side, &background.0).map_err(unwritten)?;
        if self.frames.looping {
            encoder.set_repeat(gif::Repeat::Infinite).map_err(unwritten)?;
        }
        let compress = |histogram: &mut Histogram, shot: &Shot, picture: &mut Picture| {
            histogram.count(&picture.pixels, background);
            let mut palette = Palette::new(&histogram.bins);
            let pixels = dither::entries(histogram, &mut palette, shot);
            gif::Frame {
                left: shot.region.left as u16,
                top: shot.region.top as u16,
                width: picture.width as u16,
                height: picture.height as u16,
                palette: Some(palette.bytes()),
                buffer: lzw::compress(&pixels).into(),
                dispose: gif::DisposalMethod::Keep,
                ..gif::Frame::default()
            }
        };
        self.film(backend, &take, timing.times(), compress, |n, frame| {
            encoder.write_lzw_pre_encoded_frame(&gif::Frame { delay: timing.delay(n), ..frame }).map_err(unwritten)?;
            progress(n + 1, timing.count);
            Ok(())
        })?;
        Ok(encoder.into_inner().map_err(unwritten)?.flush()?)
    }
}

fn unwritten(error: gif::EncodingError) -> Error {
    Error::Io(match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    })
}
