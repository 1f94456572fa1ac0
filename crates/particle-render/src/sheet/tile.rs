//! Draws a sheet's tiles, all from one play.

use super::{BRIGHT, DIM, LINE, at, backdrop, motion};
use crate::camera::Camera;
use crate::picture::{Picture, Rgba};
use crate::playback::FrameInfo;
use crate::preview::RenderPass;
use crate::text::Font;
use crate::{Backend, Error, Preview};
use glam::Vec2;
use particle_core::model::Color;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Moment,
    /// The only one with axes and numbers.
    Field,
    /// The effect, dimmed, under the paths of some of its particles.
    Paths,
    /// This many frames after a loop's cycle ends.
    Seam(i8),
    /// One that its caller labels.
    Bare,
}

#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub kind: Kind,
    pub camera: Camera,
    pub time_ms: f64,
    pub ground: Rgba,
    /// The top left of its label, which is above it.
    pub corner: [u32; 2],
}

impl Tile {
    fn pass(&self) -> RenderPass {
        let [r, g, b, _] = self.ground;
        RenderPass::matte(self.camera, Color([r, g, b]))
    }
}

/// The frames that drawing some tiles takes, as runs that each have one size and scale.
pub(super) fn runs(tiles: &[Tile]) -> Vec<(RenderPass, Vec<f64>)> {
    let are_alike = |a: &Tile, b: &Tile| a.camera.projection() == b.camera.projection() && a.time_ms <= b.time_ms;
    tiles.chunk_by(are_alike).map(|run| (run[0].pass(), run.iter().map(|tile| tile.time_ms).collect())).collect()
}

impl Preview {
    /// `colors` are those of each emitter's paths.
    pub(super) fn draw_tiles(
        &self,
        backend: &dyn Backend,
        tiles: &[Tile],
        colors: &[Rgba],
        sheet: &mut Picture,
    ) -> Result<(), Error> {
        let mut tiles = tiles.to_vec();
        tiles.sort_by(|a, b| a.time_ms.total_cmp(&b.time_ms));
        let largest = tiles.iter().map(|tile| tile.camera.size).max().unwrap_or([1; 2]);
        let shots = tiles.iter().map(|tile| (tile.pass(), tile.time_ms));
        let keep = |(): &mut (), info: &FrameInfo, particles: &mut Picture| (*info, std::mem::take(particles));
        self.render_shots(backend, self.playback.start_skimming(), largest, shots, keep, |index, (info, particles)| {
            let tile = &tiles[index as usize];
            let mut picture = backdrop::compose(&self.playback, &info, tile, &particles);
            if tile.kind == Kind::Paths {
                motion::draw(self, &info.camera, colors, &mut picture);
            }
            let [left, top] = tile.corner;
            sheet.composite(&picture, [left, top + LINE]);
            self.label(sheet, tile, info.live);
            Ok(())
        })
    }

    fn label(&self, sheet: &mut Picture, tile: &Tile, live: usize) {
        let Tile { time_ms, corner: [left, top], .. } = *tile;
        let frames = self.playback.frames;
        let frame = frames.nearest(time_ms);
        let (text, aside) = match tile.kind {
            Kind::Moment if frames.time_ms(frame) == time_ms => {
                (format!("{time_ms:.0} ms, {live} live"), format!(" frame {frame}"))
            }
            Kind::Moment => (format!("{time_ms:.0} ms, {live} live"), String::new()),
            Kind::Field => ("In its field".into(), format!(" at {time_ms:.0} ms")),
            Kind::Paths => ("Paths".into(), " end at the dots".into()),
            Kind::Seam(..0) => ("Seam".into(), " the last frame,".into()),
            Kind::Seam(0) => (String::new(), "the first,".into()),
            Kind::Seam(_) => (String::new(), "and the second".into()),
            Kind::Bare => return,
        };
        let corner = at(left, top + 3);
        sheet.text(&text, corner, Font::LARGE, BRIGHT);
        let [used, wanted] = [&text, &aside].map(|text| Font::LARGE.measure(text).x);
        if used + wanted + Font::LARGE.measure(" ").x < tile.camera.size[0] as f32 {
            sheet.text(&aside, corner + Vec2::X * used, Font::LARGE, DIM);
        }
    }
}
