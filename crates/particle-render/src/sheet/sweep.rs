//! A sheet with a row for each of several variants of one effect, all at the same times and through one camera.

use super::{ALERT, BACKGROUND, BRIGHT, GAP, LINE, MARGIN, WIDTH, at, caption, moments};
use crate::camera::Camera;
use crate::picture::Picture;
use crate::text::{Font, legible};
use crate::{Backend, Effort, Error, Image, Preview};

/// Cells that are about square go this many to a row, so that five rows fit a screen.
const COLUMNS: u32 = 6;

/// Previews of one effect, as at several values of a parameter.
#[doc(hidden)]
#[derive(Debug)]
pub struct Sweep {
    rows: Vec<(String, Preview)>,
    camera: Camera,
    times: Vec<f64>,
}

impl Sweep {
    /// Each row has a label. It gives `None` if there are no rows.
    pub fn new(rows: Vec<(String, Preview)>) -> Option<Self> {
        let fullest = rows.iter().map(|(_, preview)| preview).max_by_key(|preview| preview.peak())?;
        // A row in which nothing shows would frame the whole field.
        let is_framed = |preview: &&Preview| preview.fitted().is_some() == fullest.fitted().is_some();
        let subject: Vec<_> = rows.iter().map(|(_, it)| it).filter(is_framed).flat_map(Preview::subject).collect();
        let (columns, shaped) = fullest.cell_camera(&subject);
        let aspect = shaped.size[1] as f32 / shaped.size[0] as f32;
        let columns = if aspect < 0.5 { columns } else { COLUMNS + 2 * u32::from(aspect > 1.0) };
        let camera = fullest.framing(&subject, columns, aspect);
        let times = moments::choose(fullest, columns);
        Some(Self { rows, camera, times })
    }

    /// Each row's label and preview.
    pub fn rows(&self) -> &[(String, Preview)] {
        &self.rows
    }

    /// What drawing it takes.
    pub fn effort(&self, backend: &dyn Backend) -> Effort {
        Effort::of(backend, self.rows.iter().map(|(_, it)| (it, it.cell_pass(self.camera), &self.times[..])))
    }

    /// An opaque picture, as wide as a plain sheet.
    pub fn draw(&self, backend: &dyn Backend) -> Result<Image, Error> {
        let [width, height] = self.camera.size;
        let pitch = 2 * LINE + height + GAP;
        let first = MARGIN + LINE + GAP;
        let mut sheet = Picture::filled([WIDTH, first + self.rows.len() as u32 * pitch + MARGIN], BACKGROUND);
        sheet.text(&caption::summary(&self.rows[0].1), at(MARGIN, MARGIN), Font::LARGE, BRIGHT);
        for ((label, preview), row) in self.rows.iter().zip(0..) {
            let top = first + row * pitch;
            let title = format!("{}: peak {}", legible(label, 80), preview.peak());
            sheet.text(&title, at(MARGIN, top + 3), Font::LARGE, ALERT);
            preview.cells(backend, self.camera, &self.times, |column, cell, live| {
                let left = MARGIN + column * (width + GAP);
                sheet.composite(&cell, [left, top + 2 * LINE]);
                let text = format!("{:.0} ms, {live} live", self.times[column as usize]);
                sheet.text(&text, at(left, top + LINE + 3), Font::LARGE, BRIGHT);
            })?;
        }
        Ok(sheet.into_image())
    }
}
