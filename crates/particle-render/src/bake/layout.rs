//! Where each frame goes on the sheet.

use super::BakeOptions;
use crate::{Error, MAX_SHEET_SIDE};

/// A grid that fits on a sheet.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub columns: u32,
    pub rows: u32,
    /// A cell's width and height, with its padding.
    pub pitch: [u32; 2],
    /// The sheet's width and height.
    pub size: [u32; 2],
}

impl Layout {
    pub fn new(options: BakeOptions) -> Result<Self, Error> {
        let BakeOptions { frame_size, frames, padding, .. } = options;
        if frames == 0 || options.columns == Some(0) {
            return Err(Error::NoCells);
        }
        let pitch = frame_size.map(|side| u64::from(side) + 2 * u64::from(padding));
        let columns = options.columns.unwrap_or_else(|| squarish_columns(frames, pitch));
        let [width, height] = sheet_size(frames, columns, pitch);
        if width.max(height) > MAX_SHEET_SIDE.into() {
            return Err(Error::SheetSize(width, height));
        }
        let size = [width as u32, height as u32];
        Ok(Self { columns, rows: frames.div_ceil(columns), pitch: pitch.map(|side| side as u32), size })
    }

    /// The top left corner of a frame's cell.
    pub fn corner(&self, frame: u32) -> [u32; 2] {
        [frame % self.columns * self.pitch[0], frame / self.columns * self.pitch[1]]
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
