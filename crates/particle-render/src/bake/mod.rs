//! Flipbooks, for engines that do not embed the runtime.

mod cell;
mod layout;
mod palette;
mod pixel_art;

pub(crate) use layout::Layout;

use crate::encode::stream_png;
use crate::finish::Ground;
use crate::picture::Picture;
use crate::playback::FrameInfo;
use crate::preview::RenderPass;
use crate::{Backend, Error, Image, Preview};
use cell::{Cell, STRIP_ROWS};
use palette::Census;
use particle_core::model::Color;
use std::io::{self, Write};

/// A row of cells with more pixels than this is kept compressed until it is written.
const MOST_RAW_PIXELS: u32 = 1 << 22;
/// The most frames that a palette is chosen from.
const PALETTE_FRAMES: u32 = 64;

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
    /// Where the field's centre is in a frame, as fractions of its width and height from the top left corner.
    pub anchor: [f32; 2],
    /// The palette, if it is [pixel art](Preview::with_pixel_art), and otherwise empty.
    pub palette: Vec<Color>,
}

/// A flipbook that was written as a PNG. Its grid is that of a [`Baked`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flipbook {
    /// The sheet's width and height in pixels.
    pub size: [u32; 2],
    /// Cells across.
    pub columns: u32,
    /// Cells down.
    pub rows: u32,
    /// See [`Baked::cells`].
    pub cells: Vec<[u32; 4]>,
    /// See [`Baked::frame_ms`].
    pub frame_ms: f64,
    /// See [`Baked::anchor`].
    pub anchor: [f32; 2],
    /// Whether anything plainly visible touches the edge of a frame.
    pub cropped: bool,
    /// Whether every pixel is clear.
    pub blank: bool,
    /// See [`Baked::palette`].
    pub palette: Vec<Color>,
}

impl Preview {
    /// Draws the effect's duration as a flipbook. A loop's last frame leads into its first.
    ///
    /// The whole sheet is held in memory, up to 1 GiB; [`write_flipbook`](Self::write_flipbook) streams it.
    pub fn bake(&self, backend: &mut dyn Backend, options: BakeOptions) -> Result<Baked, Error> {
        let layout = Layout::new(options)?;
        let pass = self.flipbook_pass(options.frame_size)?;
        let [width, height] = layout.size;
        let mut rgba = Vec::new();
        rgba.try_reserve_exact(width as usize * height as usize * 4).map_err(|_| Error::Memory(width, height))?;
        let Flipbook { columns, rows, cells, frame_ms, anchor, palette, .. } =
            self.bake_rows(backend, &pass, options, layout, &mut rgba)?;
        Ok(Baked { image: Image { width, height, rgba }, columns, rows, cells, frame_ms, anchor, palette })
    }

    /// Writes the sheet that [`bake`](Self::bake) gives as a PNG, holding only one row of its cells at a time.
    pub fn write_flipbook(
        &self,
        backend: &mut dyn Backend,
        options: BakeOptions,
        out: &mut (dyn Write + Send),
    ) -> Result<Flipbook, Error> {
        let layout = Layout::new(options)?;
        let pass = self.flipbook_pass(options.frame_size)?;
        stream_png(out, layout.size, |pixels| self.bake_rows(backend, &pass, options, layout, pixels))
    }

    /// Pixel art is drawn larger than its frames.
    pub(crate) fn flipbook_pass(&self, size: [u32; 2]) -> Result<RenderPass, Error> {
        let scale = if self.pixel_art.is_some() { pixel_art::samples_across(size) } else { 1 };
        let mut pass = self.pass(size.map(|side| side * scale))?;
        if self.playback.options.background.is_none() {
            pass.ground = Ground::Sprite;
        }
        Ok(pass)
    }

    /// The times of the frames that a palette is chosen from, if one is to be.
    pub(crate) fn palette_times(&self, frames: u32) -> Option<Vec<f64>> {
        let times = || self.flipbook_times(frames).step_by(frames.div_ceil(PALETTE_FRAMES) as usize).collect();
        self.pixel_art.as_ref().is_some_and(Vec::is_empty).then(times)
    }

    /// Empty unless the flipbook is pixel art.
    fn palette(&self, backend: &dyn Backend, pass: &RenderPass, frames: u32) -> Result<Vec<Color>, Error> {
        let Some(times) = self.palette_times(frames) else { return Ok(self.pixel_art.clone().unwrap_or_default()) };
        let mut census = Census::default();
        let count = |(): &mut (), _: &FrameInfo, drawing: &mut Picture| pixel_art::census(drawing);
        self.render_frames(backend, pass, times.into_iter(), count, |_, frame| {
            census.merge(frame);
            Ok(())
        })?;
        Ok(census.palette())
    }

    pub(crate) fn flipbook_times(&self, frames: u32) -> impl Iterator<Item = f64> + use<> {
        let frame_ms = self.flipbook_frame_ms(frames);
        (0..frames).map(move |frame| f64::from(frame) * frame_ms)
    }

    fn flipbook_frame_ms(&self, frames: u32) -> f64 {
        f64::from(self.playback.frames.duration_ms) / f64::from(frames)
    }

    /// Writes the sheet's raw pixels, in rows from the top.
    fn bake_rows(
        &self,
        backend: &dyn Backend,
        pass: &RenderPass,
        mut options: BakeOptions,
        layout: Layout,
        pixels: &mut dyn Write,
    ) -> Result<Flipbook, Error> {
        let palette = self.palette(backend, pass, options.frames)?;
        // Pixel art is the same in either form, but for its clear pixels, which this leaves without a colour.
        options.premultiplied |= !palette.is_empty();
        let BakeOptions { frame_size: [width, height], frames, padding, premultiplied, .. } = options;
        let compressed = layout.columns * width * height > MOST_RAW_PIXELS;
        let finish = |(): &mut (), _: &FrameInfo, picture: &mut Picture| {
            let mut art = (!palette.is_empty()).then(|| pixel_art::reduce(picture, picture.width / width, &palette));
            Cell::new(art.as_mut().unwrap_or(picture), premultiplied, compressed)
        };
        let mut row = Vec::new();
        let mut cropped = false;
        let mut blank = true;
        self.render_frames(backend, pass, self.flipbook_times(frames), finish, |frame, cell| {
            cropped |= cell.cropped;
            blank &= cell.blank;
            row.push(cell);
            if row.len() == layout.columns as usize || frame + 1 == frames {
                write_cells(&row, options, layout, pixels)?;
                row.clear();
            }
            Ok(())
        })?;

        let cells =
            (0..frames).map(|frame| layout.corner(frame)).map(|[x, y]| [x + padding, y + padding, width, height]);
        let anchor =
            pass.camera.point(self.playback.field() / 2.0).map_or([0.5; 2], |at| (at / pass.camera.extent()).into());
        let Layout { size, columns, rows, .. } = layout;
        let frame_ms = self.flipbook_frame_ms(frames);
        Ok(Flipbook { size, columns, rows, cells: cells.collect(), frame_ms, anchor, cropped, blank, palette })
    }
}

/// Writes one row of cells. Padding is clear, and in straight alpha has the colour of the frame's edge.
fn write_cells(cells: &[Cell], options: BakeOptions, layout: Layout, pixels: &mut dyn Write) -> io::Result<()> {
    let [width, height] = options.frame_size;
    let padding = options.padding as usize;
    let clear = |[r, g, b, _]: [u8; 4]| if options.premultiplied { [0; 4] } else { [r, g, b, 0] };
    let write_padding = |line: &[[u8; 4]], pixels: &mut dyn Write| {
        let cleared: Vec<_> = line.iter().copied().map(clear).collect();
        (0..padding).try_for_each(|_| pixels.write_all(cleared.as_flattened()))
    };

    let mut line = vec![[0; 4]; layout.size[0] as usize];
    let mut strips = Vec::new();
    for y in 0..height {
        if y % STRIP_ROWS == 0 {
            strips = cells.iter().map(|cell| cell.strip(y / STRIP_ROWS)).collect();
        }
        for (strip, padded) in strips.iter().zip(line.chunks_mut(layout.pitch[0] as usize)) {
            let row = &strip.as_chunks().0[(y % STRIP_ROWS * width) as usize..][..width as usize];
            padded[..padding].fill(clear(row[0]));
            padded[padding..][..row.len()].copy_from_slice(row);
            padded[padding + row.len()..].fill(clear(row[row.len() - 1]));
        }
        if y == 0 {
            write_padding(&line, pixels)?;
        }
        pixels.write_all(line.as_flattened())?;
    }
    write_padding(&line, pixels)
}
