//! PNG, APNG and PNG sequences.

use super::timing::ApngTiming;
use crate::picture::Picture;
use crate::preview::{Shot, Take};
use crate::{Backend, Error, Preview};
use png::chunk::{IDAT, acTL, fcTL, fdAT};
use std::io::{self, Write};

/// A finished picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Four bytes a pixel, in rows from the top. Alpha is straight, unless a premultiplied flipbook was asked for.
    pub rgba: Vec<u8>,
}

impl Image {
    /// The bytes of a PNG file.
    ///
    /// # Panics
    ///
    /// If the image is empty, or `rgba` is not four bytes for each pixel.
    pub fn to_png(&self) -> Vec<u8> {
        encode([self.width, self.height], &self.rgba)
    }
}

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
        let take = Take { changes_only: true, ..self.take([self.options.size; 2])? };
        let timing = ApngTiming::new(self.frames);
        let (total, plays) = (timing.count, u32::from(!self.frames.looping));
        let mut writer = encoder(out, take.camera.size).write_header().map_err(unwritten)?;
        writer.write_chunk(acTL, [total, plays].map(u32::to_be_bytes).as_flattened()).map_err(unwritten)?;
        // Each frame is compressed as a PNG of its own, so that all threads can compress at once.
        let compress = |(): &mut (), shot: &Shot, picture: &mut Picture| (shot.region, image_data(&straight(picture)));
        self.film(backend, &take, timing.times(), compress, |frame, (region, data)| {
            let place = [(2 * frame).saturating_sub(1), region.width, region.height, region.left, region.top];
            let delay = [timing.delay(frame), self.frames.fps as u16].map(u16::to_be_bytes);
            let replace_and_keep = [png::DisposeOp::None as u8, png::BlendOp::Source as u8];
            let control =
                [place.map(u32::to_be_bytes).as_flattened(), delay.as_flattened(), &replace_and_keep].concat();
            let (kind, data) = match frame {
                0 => (IDAT, data),
                _ => (fdAT, [&(2 * frame).to_be_bytes()[..], &data].concat()),
            };
            writer.write_chunk(fcTL, &control).and_then(|()| writer.write_chunk(kind, &data)).map_err(unwritten)?;
            progress(frame + 1, total);
            Ok(())
        })?;
        writer.finish().map_err(unwritten)
    }

    /// Gives `sink` each frame's number and PNG, in order.
    pub fn each_png(
        &self,
        backend: &mut dyn Backend,
        sink: &mut (dyn FnMut(u32, &[u8]) -> io::Result<()> + Send),
    ) -> Result<(), Error> {
        let take = self.take([self.options.size; 2])?;
        let compress = |(): &mut (), _: &Shot, picture: &mut Picture| straight(picture);
        self.film(backend, &take, self.frames.times(), compress, |frame, png| Ok(sink(frame, &png)?))
    }
}

pub(super) fn encoder<W: Write>(out: W, [width, height]: [u32; 2]) -> png::Encoder<'static, W> {
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder
}

pub(crate) fn encode(size: [u32; 2], rgba: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let written = encoder(&mut bytes, size).write_header().and_then(|mut writer| writer.write_image_data(rgba));
    written.expect("an image has four bytes for each of its pixels");
    bytes
}

/// The pixels of a PNG that [`encode`] made.
pub(crate) fn decode(png: &[u8]) -> Vec<u8> {
    let read = || -> Option<Vec<u8>> {
        let mut reader = png::Decoder::new(io::Cursor::new(png)).read_info().ok()?;
        let mut rgba = vec![0; reader.output_buffer_size()?];
        reader.next_frame(&mut rgba).ok().map(|_| rgba)
    };
    read().expect("the encoder makes whole PNGs")
}

fn straight(picture: &mut Picture) -> Vec<u8> {
    picture.straighten();
    encode([picture.width, picture.height], picture.pixels.as_flattened())
}

/// The contents of a PNG's `IDAT` chunks.
fn image_data(png: &[u8]) -> Vec<u8> {
    let (mut rest, mut data) = (&png[8..], Vec::new());
    while let Some((length, chunk)) = rest.split_first_chunk() {
        let end = 4 + u32::from_be_bytes(*length) as usize;
        if chunk[..4] == IDAT.0 {
            data.extend_from_slice(&chunk[4..end]);
        }
        rest = &chunk[end + 4..];
    }
    data
}

pub(super) fn unwritten(error: png::EncodingError) -> Error {
    Error::Io(match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    })
}
