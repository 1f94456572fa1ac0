//! Streams a GIF. Each frame has its own palette, and covers only what may have changed.

use super::histogram::Histogram;
use super::palette::Palette;
use super::timing::GifTiming;
use super::{dither, lzw};
use crate::finish::Ground;
use crate::picture::Picture;
use crate::playback::FrameInfo;
use crate::preview::RenderPass;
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
        let background = self.playback.options.background.unwrap_or(Color([0; 3]));
        let pass = RenderPass {
            ground: Ground::Opaque(background),
            changes_only: true,
            ..self.pass([self.playback.options.size; 2])?
        };
        let timing = GifTiming::new(self.playback.frames);
        let side = self.playback.options.size as u16;
        let mut encoder = gif::Encoder::new(io::BufWriter::new(out), side, side, &background.0).map_err(to_io_error)?;
        if self.playback.frames.looping {
            encoder.set_repeat(gif::Repeat::Infinite).map_err(to_io_error)?;
        }
        let compress = |histogram: &mut Histogram, info: &FrameInfo, picture: &mut Picture| {
            histogram.count(&picture.pixels, background);
            let mut palette = Palette::new(&histogram.bins);
            let pixels = dither::entries(histogram, &mut palette, info);
            gif::Frame {
                left: info.region.left as u16,
                top: info.region.top as u16,
                width: picture.width as u16,
                height: picture.height as u16,
                palette: Some(palette.bytes()),
                buffer: lzw::compress(&pixels).into(),
                dispose: gif::DisposalMethod::Keep,
                ..gif::Frame::default()
            }
        };
        self.render_frames(backend, &pass, timing.times(), compress, |n, frame| {
            encoder
                .write_lzw_pre_encoded_frame(&gif::Frame { delay: timing.delay(n), ..frame })
                .map_err(to_io_error)?;
            progress(n + 1, timing.count);
            Ok(())
        })?;
        Ok(encoder.into_inner().map_err(to_io_error)?.flush()?)
    }
}

fn to_io_error(error: gif::EncodingError) -> Error {
    Error::Io(match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    })
}
