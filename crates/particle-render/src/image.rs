//! A finished picture, and its bytes as a PNG.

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
        encode_png([self.width, self.height], &self.rgba)
    }
}

pub(crate) fn png_encoder<W: Write>(out: W, [width, height]: [u32; 2]) -> png::Encoder<'static, W> {
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder
}

pub(crate) fn encode_png(size: [u32; 2], rgba: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let written = png_encoder(&mut bytes, size).write_header().and_then(|mut writer| writer.write_image_data(rgba));
    written.expect("an image has four bytes for each of its pixels");
    bytes
}

/// The pixels of a PNG that [`encode_png`] made.
pub(crate) fn decode_png(png: &[u8]) -> Vec<u8> {
    let read = || -> Option<Vec<u8>> {
        let mut reader = png::Decoder::new(io::Cursor::new(png)).read_info().ok()?;
        let mut rgba = vec![0; reader.output_buffer_size()?];
        reader.next_frame(&mut rgba).ok().map(|_| rgba)
    };
    read().expect("the encoder makes whole PNGs")
}
