//! The contact sheet: a whole effect in one picture, for a reader who cannot watch it move.

mod backdrop;
mod bounds;
mod caption;
mod moments;
mod plot;
mod sweep;

pub use sweep::Sweep;

use crate::camera::{Camera, corners, span};
use crate::finish::Ground;
use crate::picture::{Picture, Rgba};
use crate::playback::FrameInfo;
use crate::preview::RenderPass;
use crate::text::{Font, number};
use crate::{Backend, Error, Image, Options, Preview};
use glam::{Vec2, Vec3};
use particle_core::model::Color;
use plot::Plot;

const WIDTH: u32 = 1500;
const MARGIN: u32 = 12;
const GAP: u32 = 6;
/// The height of a line of text.
const LINE: u32 = 24;
const CELLS: u32 = 12;

const BACKGROUND: Rgba = [20, 21, 25, 255];
const BRIGHT: Rgba = [240, 241, 245, 255];
const DIM: Rgba = [170, 174, 186, 255];
const ALERT: Rgba = [255, 190, 90, 255];

/// The fraction of a cell that its subject spans.
const FILL: f32 = 0.94;
/// How far outside the field a cell follows the particles, as a fraction of the field's largest extent.
const OVERSPILL: f32 = 0.2;
/// The side of the close-up, in pixels.
const CLOSE_UP: u32 = 340;
/// The close-up is left out unless it is at least this many times larger than the cells.
const LEAST_ZOOM: f32 = 1.5;

impl Preview {
    /// An opaque picture, 1,500 pixels wide, of a dozen moments when the effect is active and a plot of each
    /// emitter's live count. An effect that is small in its field also gets a close-up. The sheet has its own size and
    /// background.
    pub fn sheet(&self, backend: &mut dyn Backend) -> Result<Image, Error> {
        let caption = caption::lines(self);
        let times = moments::choose(self, CELLS);
        let (columns, camera) = self.cell_camera(&self.subject());
        let close_up = self.close_up(&camera);
        let plot = Plot::new(self, MARGIN + close_up.map_or(0, |_| CLOSE_UP + 2 * MARGIN));
        let pitch = [camera.size[0] + GAP, camera.size[1] + LINE + GAP];
        let cells_top = MARGIN + caption.len() as u32 * LINE + GAP;
        let plot_top = cells_top + (times.len() as u32).div_ceil(columns) * pitch[1] + GAP;
        let footer = plot.least_height().max(close_up.map_or(0, |_| LINE + CLOSE_UP));

        let mut sheet = Picture::filled([WIDTH, plot_top + footer + MARGIN], BACKGROUND);
        for ((text, color), line) in caption.iter().zip(0..) {
            sheet.text(text, at(MARGIN, MARGIN + line * LINE), Font::LARGE, *color);
        }
        self.cells(backend, camera, &times, |index, cell, live| {
            let (left, top) = (MARGIN + index % columns * pitch[0], cells_top + index / columns * pitch[1]);
            sheet.composite(&cell, [left, top + LINE]);
            self.label_cell(&mut sheet, at(left, top + 3), cell.width, times[index as usize], live);
        })?;
        if let Some((close, time_ms)) = close_up {
            self.cells(backend, close, &[time_ms], |_, cell, _| sheet.composite(&cell, [MARGIN, plot_top + LINE]))?;
            let title = format!("Close-up at {time_ms:.0} ms ({}x)", number(close.scale / camera.scale, 1.0));
            sheet.text(&title, at(MARGIN, plot_top), Font::LARGE, BRIGHT);
        }
        plot.draw(&mut sheet, plot_top, &times);
        Ok(sheet.into_image())
    }

    /// The frames that a sheet draws: its cells, and any close-up.
    pub(crate) fn sheet_runs(&self) -> Vec<(RenderPass, Vec<f64>)> {
        let (_, camera) = self.cell_camera(&self.subject());
        let mut runs = vec![(self.cell_pass(camera), moments::choose(self, CELLS))];
        runs.extend(self.close_up(&camera).map(|(close, time_ms)| (self.cell_pass(close), vec![time_ms])));
        runs
    }

    fn cell_pass(&self, camera: Camera) -> RenderPass {
        let [r, g, b, _] = backdrop::grey(&self.playback);
        RenderPass { camera, ground: Ground::Matte(Color([r, g, b])), guides: false, changes_only: false }
    }

    /// Gives `place` each cell's index, picture and live count.
    fn cells(
        &self,
        backend: &dyn Backend,
        camera: Camera,
        times: &[f64],
        mut place: impl FnMut(u32, Picture, usize),
    ) -> Result<(), Error> {
        let compose = |(): &mut (), info: &FrameInfo, particles: &mut Picture| {
            (backdrop::compose(&self.playback, info, particles, info.time_ms == times[0]), info.live)
        };
        self.render_frames(backend, &self.cell_pass(camera), times.iter().copied(), compose, |index, (cell, live)| {
            place(index, cell, live);
            Ok(())
        })
    }

    /// A camera on the effect at its fullest, and that time, if it is worth having beside the cells' camera.
    fn close_up(&self, cells: &Camera) -> Option<(Camera, f64)> {
        let survey = self.survey();
        let Options { orbit, fit, .. } = &self.playback.options;
        let camera = || self.playback.camera([CLOSE_UP; 2]).frame_tightly(&survey.fullest_body, FILL, *orbit);
        let close_up = (!fit && !survey.fullest_body.is_empty()).then(|| (camera(), survey.fullest_ms));
        close_up.filter(|(close, _)| close.scale > LEAST_ZOOM * cells.scale)
    }

    /// The points that a cell must show.
    fn subject(&self) -> Vec<Vec3> {
        let field = self.playback.field();
        let margin = OVERSPILL * field.max_element();
        let spill = self.survey().body.iter().map(|point| point.clamp(Vec3::splat(-margin), field + margin));
        self.fitted().map_or_else(|| spill.chain(corners(Vec3::ZERO, field)).collect(), <[_]>::to_vec)
    }

    /// The columns of cells, and a camera whose picture has the shape of what it frames.
    fn cell_camera(&self, subject: &[Vec3]) -> (u32, Camera) {
        let facing = self.playback.camera([1; 2]);
        let [across, up] = [facing.right, facing.up].map(|axis| span(subject, axis)).map(|span| span.y - span.x);
        let aspect = if self.playback.options.orbit || across <= 0.0 { 1.0 } else { up / across };
        let (columns, aspect) = match aspect {
            ..0.5 => (3, aspect.max(0.35)),
            1.5.. => (6, aspect.min(2.2)),
            _ => (4, aspect.min(1.0)),
        };
        (columns, self.framing(subject, columns, aspect))
    }

    /// The camera for one of this many cells across, whose height is `aspect` times its width.
    fn framing(&self, subject: &[Vec3], columns: u32, aspect: f32) -> Camera {
        let width = (WIDTH - 2 * MARGIN + GAP) / columns - GAP;
        let camera = self.playback.camera([width, (width as f32 * aspect) as u32]);
        camera.frame_tightly(subject, FILL, self.playback.options.orbit).zoomed(self.playback.zoom())
    }

    fn label_cell(&self, sheet: &mut Picture, corner: Vec2, width: u32, time_ms: f64, live: usize) {
        let text = format!("{time_ms:.0} ms, {live} live");
        let frame = self.playback.frames.nearest(time_ms);
        sheet.text(&text, corner, Font::LARGE, BRIGHT);
        let name = format!("  frame {frame}");
        let [used, wanted] = [&text, &name].map(|text| Font::LARGE.measure(text).x);
        if self.playback.frames.time_ms(frame) == time_ms && used + wanted < width as f32 {
            sheet.text(&name, corner + Vec2::X * used, Font::LARGE, DIM);
        }
    }
}

fn at(x: u32, y: u32) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}
