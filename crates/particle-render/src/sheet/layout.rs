//! Chooses a sheet's tiles, and where they go.

use super::framing::{Framing, Grid};
use super::plot::Plot;
use super::tile::{Kind, Tile};
use super::{ALERT, GAP, LINE, MARGIN, at, backdrop, caption, moments};
use crate::camera::Camera;
use crate::picture::{Picture, Rgba};
use crate::text::Font;
use crate::{Angle, Backend, Error, Preview};

/// The fewest moments that one view gets.
const MOMENTS: u32 = 9;
const SQUARES: Grid = Grid { columns: 5, aspect: 1.0 };

pub(super) struct Layout<'a> {
    pub rows: Rows,
    pub times: Vec<f64>,
    pub plot: Plot<'a>,
    pub plot_top: u32,
    pub height: u32,
}

/// Tiles that are laid out from the top down.
pub(super) struct Rows {
    pub tiles: Vec<Tile>,
    /// Each with its top.
    headings: Vec<(String, u32)>,
    /// That of the next row.
    pub top: u32,
}

impl Rows {
    pub fn below(top: u32) -> Self {
        Self { tiles: Vec::new(), headings: Vec::new(), top }
    }

    pub fn heading(&mut self, text: String) {
        self.headings.push((text, self.top));
        self.top += LINE;
    }

    pub fn add_moments(&mut self, camera: Camera, columns: u32, ground: Rgba, times: &[f64]) {
        for row in times.chunks(columns as usize) {
            self.add_row(ground, row.iter().map(|&time_ms| (Kind::Moment, camera, time_ms)));
        }
    }

    /// `colors` are those of each emitter's paths.
    pub fn draw(
        &self,
        preview: &Preview,
        backend: &dyn Backend,
        colors: &[Rgba],
        sheet: &mut Picture,
    ) -> Result<(), Error> {
        for (text, top) in &self.headings {
            sheet.text(text, at(MARGIN, top + 3), Font::LARGE, ALERT);
        }
        preview.draw_tiles(backend, &self.tiles, colors, sheet)
    }

    /// The cameras' pictures must all be of one size.
    fn add_row(&mut self, ground: Rgba, tiles: impl IntoIterator<Item = (Kind, Camera, f64)>) {
        let mut height = 0;
        for ((kind, camera, time_ms), column) in tiles.into_iter().zip(0..) {
            let corner = [MARGIN + column * (camera.size[0] + GAP), self.top];
            self.tiles.push(Tile { kind, camera, time_ms, ground, corner });
            height = camera.size[1];
        }
        self.top += LINE + height + GAP;
    }
}

impl<'a> Layout<'a> {
    /// It is framed on what shows at the `seen` times.
    pub fn of(preview: &'a Preview, seen: &[f64]) -> Self {
        let subject = preview.subject();
        let views = &preview.sheet_options.views[..];
        let views = if preview.playback.effect.system().is_planar() { &[] } else { views };
        let frame = |angle| Framing::of(preview, &subject, angle).tightened([(preview, seen.to_vec())]);
        let first = frame(views.first().copied());
        let grid = if views.len() > 1 { SQUARES } else { first.grid() };
        let count = if views.len() > 1 { grid.columns } else { MOMENTS.next_multiple_of(grid.columns) };
        let times = moments::choose(preview, count);
        let ground = backdrop::ground(preview);

        let mut rows = Rows::below(MARGIN + caption::LINES * LINE + GAP);
        if views.is_empty() {
            rows.add_moments(first.camera(grid), grid.columns, ground, &times);
        }
        for &angle in views {
            rows.heading(format!("{} view", caption::name_of(angle)));
            let framing = if angle == views[0] { first } else { frame(Some(angle)) };
            rows.add_moments(framing.camera(grid), grid.columns, ground, &times);
        }
        let (other_ground, name) = backdrop::opposite(ground);
        let aside = if preview.playback.scenery { ", without the scene" } else { "" };
        rows.heading(format!("On a {name} background{aside}"));
        let some = moments::among(preview, &times, grid.columns);
        rows.add_moments(Camera { sees_scenery: false, ..first.camera(grid) }, grid.columns, other_ground, &some);

        let footer_top = rows.top + GAP;
        rows.top = footer_top;
        let studies = studies(preview, first, views.first().copied());
        let has_room = studies.len() <= 2;
        let studies_width = studies.len() as u32 * (studies[0].1.size[0] + GAP);
        rows.add_row(ground, studies);
        let plot = Plot::new(preview, MARGIN + if has_room { studies_width + MARGIN } else { 0 });
        let plot_top = if has_room { footer_top } else { rows.top + GAP };
        let height = rows.top.max(plot_top + plot.least_height()) + MARGIN;
        Self { rows, times, plot, plot_top, height }
    }
}

/// The tiles of the last row.
fn studies(preview: &Preview, framing: Framing, angle: Option<Angle>) -> Vec<(Kind, Camera, f64)> {
    let fullest_ms = preview.survey().fullest_ms;
    let close = framing.camera(SQUARES);
    // Paths go on after their particles have faded.
    let wide = Framing::of(preview, &preview.subject(), angle).camera(SQUARES);
    let whole = Framing::of(preview, &preview.subject_in_field(), angle).unzoomed().camera(SQUARES);
    let mut studies = vec![(Kind::Field, whole, fullest_ms), (Kind::Paths, wide, fullest_ms)];
    let frames = preview.playback.frames;
    if frames.looping {
        // The frames run on past the end, so that each is as far from the next as any other is.
        let seam_ms = f64::from(frames.duration_ms);
        let time = |frame: i8| (seam_ms + f64::from(frame) * frames.time_ms(1)).max(0.0);
        studies.extend([-1, 0, 1].map(|frame| (Kind::Seam(frame), close, time(frame))));
    }
    studies
}
