//! One labelled picture of many effects, each at its fullest.

use super::framing::{Framing, Grid};
use super::tile::{Kind, Tile};
use super::{ALERT, BACKGROUND, BRIGHT, GAP, LINE, MARGIN, WIDTH, at, backdrop, tile_width};
use crate::picture::Picture;
use crate::text::{Font, legible};
use crate::{Backend, Error, Image, Preview};

/// One effect of a catalogue.
#[doc(hidden)]
#[derive(Debug)]
pub struct Exhibit {
    /// Neighbours that have the same one are a group, which it is shown above.
    pub heading: String,
    pub label: String,
    pub preview: Preview,
}

/// An opaque picture, as wide as a sheet.
#[doc(hidden)]
pub fn catalogue(exhibits: &[Exhibit], columns: u32, backend: &dyn Backend) -> Result<Image, Error> {
    let side = tile_width(columns);
    let pitch = 2 * LINE + side + GAP;
    let cells = cells(exhibits, columns);
    let rows = cells.last().map_or(0, |last| last / columns + 1);
    let mut picture = Picture::filled([WIDTH, 2 * MARGIN + rows * pitch], BACKGROUND);
    let mut heading_before = None;
    for (Exhibit { heading, label, preview }, cell) in exhibits.iter().zip(cells) {
        let [left, top] = [MARGIN + cell % columns * (side + GAP), MARGIN + cell / columns * pitch];
        if heading_before.replace(heading) != Some(heading) {
            picture.text(heading, at(left, top + 6), Font::LARGE, ALERT);
        }
        let time_ms = preview.survey().fullest_ms;
        let framing = Framing::of(preview, &preview.fullest_subject(), None).tightened([(preview, vec![time_ms])]);
        let camera = framing.camera(Grid { columns, aspect: 1.0 });
        let tile =
            Tile { kind: Kind::Bare, camera, time_ms, ground: backdrop::ground(preview), corner: [left, top + LINE] };
        preview.draw_tiles(backend, &[tile], &[], &mut picture)?;
        let room = (side as f32 / Font::LARGE.measure(" ").x) as usize;
        picture.text(&legible(label, room), at(left, top + LINE + 3), Font::LARGE, BRIGHT);
    }
    Ok(picture.into_image())
}

/// Each exhibit's cell, counted along the rows. A group that would fit a row is not split between two.
fn cells(exhibits: &[Exhibit], columns: u32) -> Vec<u32> {
    let mut cells: Vec<u32> = Vec::new();
    for group in exhibits.chunk_by(|a, b| a.heading == b.heading) {
        let next = cells.last().map_or(0, |last| last + 1);
        let count = group.len() as u32;
        let is_split = count <= columns && next % columns + count > columns;
        let first = if is_split { next.next_multiple_of(columns) } else { next };
        cells.extend(first..first + count);
    }
    cells
}
