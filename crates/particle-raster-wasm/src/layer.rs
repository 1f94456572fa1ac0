//! The images that a pass is painted into, at a resolution that keeps its cost within bounds.

use crate::frame::Frame;
use crate::split;
use glam::{Affine2, Vec2};
use particle_core::Daylight;
use particle_raster::{AffineQuad, Blitter, Layout, Lighting, PackedTexture, Pixmap, Region, Viewer};

/// The pixels of a plain disc that a pass may fill before the layer's resolution is lowered.
const FILL_BUDGET: f32 = 4e6;
/// A layer is never coarsened to fewer pixels than a preview has.
const COARSEST: f32 = 512.0 * 512.0;
/// The longest side of a layer.
const SIDE: f32 = 4000.0;

/// `painter_paint` describes these.
pub(crate) struct Pass {
    pub matrix: Affine2,
    pub canvas: Vec2,
    pub least_step: f32,
    pub covers: bool,
    pub adds_light: bool,
}

#[derive(Default)]
pub(crate) struct Layer {
    visible: Vec<VisibleQuad>,
    blitter: Blitter,
    /// Straight RGBA.
    cover: Vec<u32>,
    light: Vec<u32>,
    results: [usize; 9],
}

struct VisibleQuad {
    /// Indices into the frame.
    quad: usize,
    batch: usize,
    outline: AffineQuad,
}

impl Layer {
    /// Returns the results of `painter_paint`.
    pub fn paint(&mut self, frame: &Frame, pass: &Pass) -> Option<&[usize; 9]> {
        self.project(frame, pass.matrix, pass.canvas);
        let bounds = self.visible.iter().map(|quad| quad.outline.bounds()).reduce(Region::union)?;
        let low = Vec2::new(bounds.left as f32, bounds.top as f32);
        let high = Vec2::new(bounds.right() as f32, bounds.bottom() as f32);
        let extent = high - low;
        let area = extent.x * extent.y;
        let step = ((self.fill_cost(frame) + area) / FILL_BUDGET).sqrt().ceil().min((area / COARSEST).sqrt().round());
        let step = step.max(pass.least_step).max((extent.max_element() / SIDE).ceil());
        // A stretched image needs a blank border, or its edge would be hard.
        let border = if step > 1.0 { 1.0 } else { 0.0 };
        let low = (low / step).floor() - border;
        let high = (high / step).ceil() + border;
        let [width, height] = (high - low).to_array().map(|side| side as usize);
        let painted = [width, height].map(|side| side + border as usize);
        let to_layer = Affine2::from_translation(-low) * Affine2::from_scale(Vec2::splat(1.0 / step));
        self.project(frame, to_layer * pass.matrix, high - low + border);
        // Few sizes, so that the player can keep a canvas for each.
        let [stride, rows] = painted.map(|side| side.next_power_of_two().max(64));
        let [cover, light] = self.fill(frame, pass, painted, [stride, rows]);
        let [left, top] = ((low + 1.0) * step).to_array().map(|edge| edge as usize);
        self.results = [cover, light, stride, rows, width, height, left, top, step as usize];
        Some(&self.results)
    }

    /// Finds the quads that show in a picture of this size.
    fn project(&mut self, frame: &Frame, matrix: Affine2, size: Vec2) {
        self.visible.clear();
        let quads = frame.quads();
        for (batch, style) in frame.batches.iter().enumerate() {
            for quad in style.quads.clone() {
                if let Some(outline) = AffineQuad::new(&quads[quad], matrix, size) {
                    self.visible.push(VisibleQuad { quad, batch, outline });
                }
            }
        }
    }

    /// The work of filling the visible quads, in pixels of the disc.
    fn fill_cost(&self, frame: &Frame) -> f32 {
        let pixel_cost = |batch: usize| {
            let batch = &frame.batches[batch];
            if let Some(material) = frame.material(batch) {
                return material.pixel_cost();
            }
            match frame.texture(batch.sprite).map(PackedTexture::layout) {
                None => 1.0,
                Some(Layout::PackedWhite) => 3.0,
                Some(Layout::PackedGrey) => 4.0,
                Some(Layout::Rgba) => 7.0,
            }
        };
        self.visible.iter().map(|quad| quad.outline.shaded_pixels() * pixel_cost(quad.batch)).sum()
    }

    /// Returns the addresses of the cover and the light.
    fn fill(
        &mut self,
        frame: &Frame,
        pass: &Pass,
        [width, height]: [usize; 2],
        [stride, rows]: [usize; 2],
    ) -> [usize; 2] {
        let lighting = Lighting::new(Daylight::PREVIEW, frame.lights(), Viewer::FRONT);
        let quads = frame.quads();
        let mut images = [pass.covers.then_some(&mut self.cover), pass.adds_light.then_some(&mut self.light)];
        for image in images.iter_mut().flatten().filter(|image| image.len() < stride * rows) {
            image.resize(stride * rows, 0);
        }
        for top in (0..height).step_by(Pixmap::BAND_ROWS as usize) {
            let height = Pixmap::BAND_ROWS.min((height - top) as u32);
            let band = Region { left: 0, top: top as u32, width: width as u32, height };
            self.blitter.pixmap.clear(band, [0; 4]);
            for visible in self.visible.iter().filter(|quad| quad.outline.bounds().shares_rows(band)) {
                let batch = &frame.batches[visible.batch];
                let quad = &quads[visible.quad];
                let outline = &visible.outline;
                match frame.material(batch) {
                    None => self.blitter.draw_affine(quad, batch, frame.texture(batch.sprite), outline),
                    Some(material) => {
                        let material = material.with_lighting(&lighting);
                        let shading = &frame.shading()[visible.quad];
                        self.blitter.draw_material(quad, shading, &material, &outline.projected(), outline.bounds());
                    }
                }
            }
            let [cover, light] = &mut images;
            if let Some(cover) = cover {
                split::write_cover(&self.blitter.pixmap, &mut cover[top * stride..], stride);
            }
            if let Some(light) = light {
                split::write_light(&self.blitter.pixmap, &mut light[top * stride..], stride, pass.covers);
            }
        }
        images.map(|image| image.map_or(0, |image| image.as_ptr().expose_provenance()))
    }
}
