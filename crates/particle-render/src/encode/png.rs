//! APNG and PNG sequences.

use super::timing::ApngTiming;
use crate::image::{encode_png, png_encoder};
use crate::picture::Picture;
use crate::playback::FrameInfo;
use crate::preview::RenderPass;
use crate::{Backend, Error, Preview};
use png::chunk::{IDAT, acTL, fcTL, fdAT};
use std::io::{self, Write};

impl Preview {
    /// Writes an animated PNG, with full alpha and each frame at exactly its time. Above 90 frames a second, which
    /// browsers would play far too slowly, it keeps every second or third frame. `progress` gets the frames done and
    /// their total.
    pub fn write_apng(
        &self,
        backend: &mut dyn Backend,
        out: &mut (dyn Write + Send),
        progress: &(dyn Fn(u32, u32) + Sync),
    ) -> Result<(), Error> {
        let pass = RenderPass { changes_only: true, ..self.pass([self.playback.options.size; 2])? };
        let timing = ApngTiming::new(self.playback.frames);
        let total = timing.count;
        let plays = u32::from(!self.playback.frames.looping);
        let mut writer = png_encoder(out, pass.camera.size).write_header().map_err(to_io_error)?;
        writer.write_chunk(acTL, [total, plays].map(u32::to_be_bytes).as_flattened()).map_err(to_io_error)?;
        // Each frame is compressed as a PNG of its own, so that all threads can compress at once.
        let compress =
            |(): &mut (), info: &FrameInfo, picture: &mut Picture| (info.region, image_data(&to_png(picture)));
        self.render_frames(backend, &pass, timing.times(), compress, |frame, (region, data)| {
            let fields = [(2 * frame).saturating_sub(1), region.width, region.height, region.left, region.top];
            let delay = [timing.delay(frame), self.playback.frames.fps as u16].map(u16::to_be_bytes);
            let replace_and_keep = [png::DisposeOp::None as u8, png::BlendOp::Source as u8];
            let control =
                [fields.map(u32::to_be_bytes).as_flattened(), delay.as_flattened(), &replace_and_keep].concat();
            let (kind, data) = match frame {
                0 => (IDAT, data),
                _ => (fdAT, [&(2 * frame).to_be_bytes()[..], &data].concat()),
            };
            writer.write_chunk(fcTL, &control).and_then(|()| writer.write_chunk(kind, &data)).map_err(to_io_error)?;
            progress(frame + 1, total);
            Ok(())
        })?;
        writer.finish().map_err(to_io_error)
    }

    /// Gives `sink` each frame's number and PNG, in order.
    pub fn each_png(
        &self,
        backend: &mut dyn Backend,
        sink: &mut (dyn FnMut(u32, &[u8]) -> io::Result<()> + Send),
    ) -> Result<(), Error> {
        let pass = self.pass([self.playback.options.size; 2])?;
        let compress = |(): &mut (), _: &FrameInfo, picture: &mut Picture| to_png(picture);
        self.render_frames(backend, &pass, self.playback.frames.times(), compress, |frame, png| Ok(sink(frame, &png)?))
    }
}

fn to_png(picture: &mut Picture) -> Vec<u8> {
    picture.unpremultiply();
    encode_png([picture.width, picture.height], picture.pixels.as_flattened())
}

/// The contents of a PNG's `IDAT` chunks.
fn image_data(png: &[u8]) -> Vec<u8> {
    let mut rest = &png[8..];
    let mut data = Vec::new();
    while let Some((length, chunk)) = rest.split_first_chunk() {
        let end = 4 + u32::from_be_bytes(*length) as usize;
        if chunk[..4] == IDAT.0 {
            data.extend_from_slice(&chunk[4..end]);
        }
        rest = &chunk[end + 4..];
    }
    data
}

pub(super) fn to_io_error(error: png::EncodingError) -> Error {
    Error::Io(match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    })
}
