//! A sheet with a row for each of several variants of one effect, all at the same times and through one camera.

use super::framing::{Framing, Grid};
use super::layout::Rows;
use super::{BACKGROUND, BRIGHT, GAP, LINE, MARGIN, WIDTH, at, backdrop, caption, moments, tile};
use crate::camera::Camera;
use crate::picture::Picture;
use crate::text::{Font, legible};
use crate::{Backend, Effort, Error, Image, Preview};

/// Tiles that are about square go this many to a row, so that five rows fit a screen.
const COLUMNS: u32 = 6;

/// Previews of one effect, as at several values of a parameter.
#[doc(hidden)]
#[derive(Debug)]
pub struct Sweep {
    rows: Vec<(String, Preview)>,
    camera: Camera,
    columns: u32,
    times: Vec<f64>,
}

impl Sweep {
    /// Each row has a label. It gives `None` if there are no rows.
    pub fn new(rows: Vec<(String, Preview)>) -> Option<Self> {
        let fullest = rows.iter().map(|(_, preview)| preview).max_by_key(|preview| preview.peak())?;
        // A row in which nothing shows would frame the whole field.
        let is_framed = |preview: &&Preview| preview.bounds().is_some() == fullest.bounds().is_some();
        let subject: Vec<_> = rows.iter().map(|(_, it)| it).filter(is_framed).flat_map(Preview::subject).collect();
        let shown = rows.iter().map(|(_, preview)| (preview, preview.active_times()));
        let framing = Framing::of(fullest, &subject, None).tightened(shown);
        let Grid { columns, aspect } = framing.grid();
        let columns = if aspect < 0.7 { columns } else { COLUMNS + 2 * u32::from(aspect > 1.15) };
        let camera = framing.camera(Grid { columns, aspect });
        let times = moments::choose(fullest, columns);
        Some(Self { rows, camera, columns, times })
    }

    /// Each row's label and preview.
    pub fn rows(&self) -> &[(String, Preview)] {
        &self.rows
    }

    /// What drawing it takes.
    pub fn effort(&self, backend: &dyn Backend) -> Effort {
        let runs = self
            .lay_out()
            .into_iter()
            .flat_map(|(it, rows)| tile::runs(&rows.tiles).into_iter().map(move |run| (it, run)));
        let runs: Vec<_> = runs.collect();
        Effort::of(backend, runs.iter().map(|(preview, (pass, times))| (*preview, *pass, &times[..])))
    }

    /// An opaque picture, as wide as a plain sheet.
    pub fn draw(&self, backend: &dyn Backend) -> Result<Image, Error> {
        let parts = self.lay_out();
        let bottom = parts.last().map_or(0, |(_, rows)| rows.top);
        let mut sheet = Picture::filled([WIDTH, bottom + MARGIN], BACKGROUND);
        sheet.text(&caption::summary(&self.rows[0].1), at(MARGIN, MARGIN), Font::LARGE, BRIGHT);
        for (preview, rows) in &parts {
            rows.draw(preview, backend, &[], &mut sheet)?;
        }
        Ok(sheet.into_image())
    }

    fn lay_out(&self) -> Vec<(&Preview, Rows)> {
        let mut top = MARGIN + LINE + GAP;
        let mut parts = Vec::new();
        for (label, preview) in &self.rows {
            let mut rows = Rows::below(top);
            let hint =
                if preview.is_cropped() { ". It goes far outside the field, where --fit follows it" } else { "" };
            rows.heading(format!("{}: peak {}{hint}", legible(label, 60), preview.peak()));
            rows.add_moments(self.camera, self.columns, backdrop::ground(preview), &self.times);
            top = rows.top;
            parts.push((preview, rows));
        }
        parts
    }
}
