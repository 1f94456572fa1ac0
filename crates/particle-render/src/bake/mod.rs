//! Flipbooks, for engines that do not embed the runtime.

use crate::picture::Picture;
use crate::preview::Shot;
use crate::{Backend, Error, Image, MAX_SHEET_SIDE, Preview};

/// How to lay out a flipbook.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BakeOptions {
    /// A frame's width and height in pixels, without padding.
    pub frame_size: [u32; 2],
    /// How many frames share the effect's duration.
    pub frames: u32,
    /// `None` chooses a squarish grid, with no spare cells if it can.
    pub columns: Option<u32>,
    /// Transparent pixels on each side of every frame.
    pub padding: u32,
    /// Whether red, green and blue are multiplied by alpha.
    pub premultiplied: bool,
}

/// A flipbook. Its frames, with their padding, divide the image evenly, in reading order.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Baked {
    /// The sheet.
    pub image: Image,
    /// Cells across.
    pub columns: u32,
    /// Cells down.
    pub rows: u32,
    /// Each frame's x, y, width and height, without padding.
    pub cells: Vec<[u32; 4]>,
    /// How long each frame shows. Frame n is the effect at n times this.
    pub frame_ms: f64,
    /// Where the field's centre is in a frame, as shares of its width and height from the top left corner.
    pub anchor: [f32; 2],
}

impl Preview {
    /// Draws the effect's duration as a flipbook. A loop's last frame leads into its first.
    pub fn bake(&self, backend: &mut dyn Backend, options: BakeOptions) -> Result<Baked, Error> {
        let BakeOptions { frame_size, frames, padding, .. } = options;
        if frames == 0 || options.columns == Some(0) {
            return Err(Error::NoCells);
        }
        let pitch = frame_size.map(|side| u64::from(side) + 2 * u64::from(padding));
        let columns = options.columns.unwrap_or_else(|| squarish_columns(frames, pitch));
        let rows = frames.div_ceil(columns);
        let [width, height] = sheet_size(frames, columns, pitch);
        if width.max(height) > MAX_SHEET_SIDE.into() {
            return Err(Error::SheetSize(width, height));
        }
        let (take, pitch) = (self.take(frame_size)?, pitch.map(|side| side as u32));

        let frame_ms = f64::from(self.frames.duration_ms) / f64::from(frames);
        let corner = |frame: u32| [frame % columns * pitch[0], frame / columns * pitch[1]];
        let mut image =
            Image { width: width as u32, height: height as u32, rgba: vec![0; (width * height * 4) as usize] };
        let finish = |(): &mut (), _: &Shot, picture: &mut Picture| {
            let mut cell = Picture::filled(pitch, [0; 4]);
            cell.lay(picture, [padding; 2]);
            if options.premultiplied {
                cell.settle_alpha();
            } else {
                cell.straighten();
                bleed(&mut cell);
            }
            cell
        };
        self.film(backend, &take, (0..frames).map(|frame| f64::from(frame) * frame_ms), finish, |frame, cell| {
            let [left, top] = corner(frame).map(|at| at as usize);
            let rows = image.rgba.as_chunks_mut().0.chunks_mut(width as usize).skip(top);
            for (row, pixels) in rows.zip(cell.pixels.chunks(cell.width as usize)) {
                row[left..][..pixels.len()].copy_from_slice(pixels);
            }
            Ok(())
        })?;

        let cells = (0..frames).map(corner).map(|[x, y]| [x + padding, y + padding, frame_size[0], frame_size[1]]);
        let anchor = take.camera.point(self.field() / 2.0).map_or([0.5; 2], |at| (at / take.camera.extent()).into());
        Ok(Baked { image, columns, rows, cells: cells.collect(), frame_ms, anchor })
    }
}

fn sheet_size(frames: u32, columns: u32, pitch: [u64; 2]) -> [u64; 2] {
    [pitch[0].saturating_mul(columns.into()), pitch[1].saturating_mul(frames.div_ceil(columns).into())]
}

/// Spare cells play as blanks when the sheet is a sprite, so a full grid wins unless it is twice as long.
fn squarish_columns(frames: u32, pitch: [u64; 2]) -> u32 {
    let cost = |&columns: &u32| {
        let side = sheet_size(frames, columns, pitch).into_iter().fold(0, u64::max);
        (side > MAX_SHEET_SIDE.into(), side.saturating_mul(if frames.is_multiple_of(columns) { 1 } else { 2 }))
    };
    (1..=frames.min(MAX_SHEET_SIDE)).rev().min_by_key(cost).unwrap_or(1)
}

/// Gives each transparent pixel the colour of the nearest visible one, so that filtering mixes in no black.
fn bleed(picture: &mut Picture) {
    let (width, pixels) = (picture.width as usize, &mut picture.pixels);
    let mut distances: Vec<_> = pixels.iter().map(|pixel| if pixel[3] > 0 { 0 } else { u16::MAX }).collect();
    // Each sweep spreads colour right and down, and the second runs on the picture turned round.
    for _ in 0..2 {
        for index in 0..pixels.len() {
            let neighbours = [(index % width > 0).then(|| index - 1), index.checked_sub(width)];
            for from in neighbours.into_iter().flatten() {
                if distances[from].saturating_add(1) < distances[index] {
                    let [r, g, b, _] = pixels[from];
                    (pixels[index], distances[index]) = ([r, g, b, 0], distances[from] + 1);
                }
            }
        }
        pixels.reverse();
        distances.reverse();
    }
}
