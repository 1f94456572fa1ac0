//! One frame of a flipbook, from when it is drawn until its row of the sheet is written.

use crate::image::{decode_png, encode_png};
use crate::picture::Picture;
use std::borrow::Cow;

/// The rows that are compressed together.
pub(super) const STRIP_ROWS: u32 = 32;
/// An alpha that is plain to see.
const VISIBLE_ALPHA: u8 = 64;

/// A frame without its padding.
pub(super) struct Cell {
    strips: Vec<Vec<u8>>,
    /// Whether each strip is a PNG, rather than raw pixels.
    compressed: bool,
    /// Whether anything plainly visible touches its edge.
    pub cropped: bool,
    /// Whether every pixel is clear.
    pub blank: bool,
}

impl Cell {
    pub fn new(picture: &mut Picture, premultiplied: bool, compressed: bool) -> Self {
        if premultiplied {
            picture.raise_alpha();
        } else {
            picture.unpremultiply();
            bleed(picture);
        }
        let width = picture.width;
        // A copy gives back the spare room that the encoder's buffer grew.
        let store = |strip: &[[u8; 4]]| match compressed {
            true => encode_png([width, strip.len() as u32 / width], strip.as_flattened()).as_slice().to_vec(),
            false => strip.as_flattened().to_vec(),
        };
        let strips = picture.pixels.chunks((width * STRIP_ROWS) as usize).map(store).collect();
        let blank = picture.pixels.iter().all(|pixel| pixel[3] == 0);
        Self { strips, compressed, cropped: touches_edge(picture), blank }
    }

    /// The pixels of up to [`STRIP_ROWS`] rows.
    pub fn strip(&self, index: u32) -> Cow<'_, [u8]> {
        let strip = &self.strips[index as usize];
        if self.compressed { decode_png(strip).into() } else { strip.into() }
    }
}

fn touches_edge(picture: &Picture) -> bool {
    let width = picture.width as usize;
    let pixels = &picture.pixels;
    let top_and_bottom = pixels[..width].iter().chain(&pixels[pixels.len() - width..]);
    let sides = pixels.chunks(width).flat_map(|row| [&row[0], &row[width - 1]]);
    top_and_bottom.chain(sides).any(|pixel| pixel[3] > VISIBLE_ALPHA)
}

/// Gives each transparent pixel the colour of the nearest visible one, so that filtering mixes in no black.
fn bleed(picture: &mut Picture) {
    let width = picture.width as usize;
    let pixels = &mut picture.pixels;
    let mut distances: Vec<_> = pixels.iter().map(|pixel| if pixel[3] > 0 { 0 } else { u16::MAX }).collect();
    // Each sweep spreads colour right and down, and the second runs on the picture turned round.
    for _ in 0..2 {
        for index in 0..pixels.len() {
            let neighbours = [(index % width > 0).then(|| index - 1), index.checked_sub(width)];
            for from in neighbours.into_iter().flatten() {
                if distances[from].saturating_add(1) < distances[index] {
                    let [r, g, b, _] = pixels[from];
                    pixels[index] = [r, g, b, 0];
                    distances[index] = distances[from] + 1;
                }
            }
        }
        pixels.reverse();
        distances.reverse();
    }
}
