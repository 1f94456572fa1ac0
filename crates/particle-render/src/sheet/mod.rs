//! The contact sheet: a whole effect in one picture, for a reader who cannot watch it move.

mod backdrop;
mod bounds;
mod caption;
mod catalogue;
mod framing;
mod layout;
mod moments;
mod motion;
mod plot;
mod sweep;
mod tile;
mod window;

pub use catalogue::{Exhibit, catalogue};
pub use sweep::Sweep;

use crate::picture::{Picture, Rgba};
use crate::preview::RenderPass;
use crate::text::Font;
use crate::{Backend, Error, Image, Preview, SheetOptions};
use glam::Vec2;
use layout::Layout;

const WIDTH: u32 = 1500;
const MARGIN: u32 = 12;
const GAP: u32 = 6;
/// The height of a line of text.
const LINE: u32 = 24;

const BACKGROUND: Rgba = [20, 21, 25, 255];
const BRIGHT: Rgba = [240, 241, 245, 255];
const DIM: Rgba = [170, 174, 186, 255];
const ALERT: Rgba = [255, 190, 90, 255];

impl Preview {
    /// An opaque picture, 1,500 pixels wide, with its own background. It has the moments when the effect is active,
    /// framed to fill their tiles, and some of them again on a light background. Below are the effect in its field, the
    /// paths of some particles, a loop's seam, and a plot of each emitter's live count.
    pub fn sheet(&self, backend: &mut dyn Backend) -> Result<Image, Error> {
        let layout = Layout::of(self, &self.active_times());
        let mut sheet = Picture::filled([WIDTH, layout.height], BACKGROUND);
        for ((text, color), line) in caption::lines(self).iter().zip(0..) {
            sheet.text(text, at(MARGIN, MARGIN + line * LINE), Font::LARGE, *color);
        }
        layout.rows.draw(self, backend, &layout.plot.colors(), &mut sheet)?;
        layout.plot.draw(&mut sheet, layout.plot_top, &layout.times);
        Ok(sheet.into_image())
    }

    /// Changes what a sheet or a sweep shows.
    #[doc(hidden)]
    pub fn with_sheet_options(mut self, options: SheetOptions) -> Self {
        self.sheet_options = options;
        self
    }

    /// The lowest and highest corners of the box that holds all that shows, or `None` if nothing does.
    #[doc(hidden)]
    pub fn bounds(&self) -> Option<[glam::Vec3; 2]> {
        *self.bounds.get_or_init(|| bounds::of(self))
    }

    /// About the frames that a sheet draws.
    pub(crate) fn sheet_runs(&self) -> Vec<(RenderPass, Vec<f64>)> {
        // An estimate needs only a rough framing.
        let seen = Vec::from_iter(self.active_times().into_iter().step_by(8));
        tile::runs(&Layout::of(self, &seen).rows.tiles)
    }
}

fn at(x: u32, y: u32) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}

/// The width of each of this many tiles across a sheet.
fn tile_width(columns: u32) -> u32 {
    (WIDTH - 2 * MARGIN + GAP) / columns - GAP
}
