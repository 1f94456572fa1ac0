//! Paints a draw list into pixels for the canvas player.
//!
//! A 2D canvas cannot tint an image, and one `drawImage` a particle costs as much as the gradient that it would
//! replace. So the quads are composited here, and the canvas lays down two images: what the effect covers, with
//! `source-over`, and the light that it adds, with `lighter`. Light saturates together with what is already on the
//! canvas, so where smoke goes over light, the smoke starts another pass.

mod split;

use crate::play::Play;
use crate::{Port, address};
use glam::{Affine2, Vec2};
use particle_core::model::Blend;
use particle_core::{Batch, Daylight};
use particle_raster::{
    AffineQuad, Blitter, Layout, Lighting, Material, PackedTexture, Pixmap, Region, Texture, Viewer,
};
use std::ops::Range;
use std::rc::Rc;

/// The pixels of a plain disc that a pass may fill before the layer's resolution is lowered.
const FILL_BUDGET: f32 = 4e6;
/// A layer is never coarsened to fewer pixels than a preview has.
const COARSEST: f32 = 512.0 * 512.0;
/// The longest side of a layer.
const SIDE: f32 = 4000.0;
/// The most passes. The last takes all that is left, since a depth-sorted effect may change blend at every quad.
const PASSES: usize = 4;

/// The scratch memory that all canvas players share.
#[derive(Default)]
pub struct Layer {
    /// By sprite index. None is the disc.
    textures: Vec<Option<Rc<PackedTexture>>>,
    visible: Vec<VisibleQuad>,
    blitter: Blitter,
    /// Straight RGBA.
    cover: Vec<u32>,
    light: Vec<u32>,
}

/// JavaScript's reference to a texture. The layer holds its own, so this one may be freed at any time.
pub struct TextureHandle(Rc<PackedTexture>);

struct VisibleQuad {
    /// Indices into the draw list.
    quad: usize,
    batch: usize,
    outline: AffineQuad,
}

/// Makes the layer, which is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn layer_new() -> Box<Layer> {
    Box::default()
}

/// Makes a texture of the straight RGBA in the bytes.
#[unsafe(no_mangle)]
pub extern "C" fn texture_new(port: &mut Port, width: u32, height: u32) -> Box<TextureHandle> {
    let texels = bytemuck::pod_collect_to_vec(&std::mem::take(&mut port.bytes));
    Box::new(TextureHandle(Rc::new(PackedTexture::new(Texture::new([width, height], texels)))))
}

/// Frees a texture.
#[unsafe(no_mangle)]
pub extern "C" fn texture_free(_: Box<TextureHandle>) {}

/// Gives the next painting its sprites, from index 0 upwards. Null is the disc.
#[unsafe(no_mangle)]
pub extern "C" fn layer_sprite(layer: &mut Layer, index: usize, texture: Option<&TextureHandle>) {
    layer.textures.truncate(index);
    layer.textures.push(texture.map(|handle| Rc::clone(&handle.0)));
}

/// Paints one pass of a play's last draw list, and returns whether another follows.
///
/// The slots are the matrix from its space to the canvas's pixels (0), the canvas's size (6), and the least `step` (8),
/// which is the canvas's pixels to each of the layer's. Results: the addresses of the cover and the light, each 0 if
/// blank; the images' width and height; the width and height of their used part; its left and top on the canvas, plus
/// `step`; and `step`. If that is over 1, one more row and column are painted, for the canvas to blend with.
#[unsafe(no_mangle)]
pub extern "C" fn layer_paint(port: &mut Port, layer: &mut Layer, play: &Play, pass: usize) -> bool {
    let batches = batches_of(pass, play);
    let matrix = Affine2::from_cols_array(&port.floats(0));
    let canvas = Vec2::from(port.floats(6));
    let least_step = port.slots[8] as f32;
    port.answer([0, 0]);
    layer.project(play, batches.clone(), matrix, canvas);
    if let Some(bounds) = layer.visible.iter().map(|quad| quad.outline.bounds()).reduce(Region::union) {
        let low = Vec2::new(bounds.left as f32, bounds.top as f32);
        let high = Vec2::new(bounds.right() as f32, bounds.bottom() as f32);
        let extent = high - low;
        let area = extent.x * extent.y;
        let step = ((layer.fill_cost(play) + area) / FILL_BUDGET).sqrt().ceil().min((area / COARSEST).sqrt().round());
        let step = step.max(least_step).max((extent.max_element() / SIDE).ceil());
        // A stretched image needs a blank border, or its edge would be hard.
        let border = if step > 1.0 { 1.0 } else { 0.0 };
        let low = (low / step).floor() - border;
        let high = (high / step).ceil() + border;
        let [width, height] = (high - low).to_array().map(|side| side as usize);
        let painted = [width, height].map(|side| side + border as usize);
        let to_layer = Affine2::from_translation(-low) * Affine2::from_scale(Vec2::splat(1.0 / step));
        layer.project(play, batches.clone(), to_layer * matrix, high - low + border);
        // Few sizes, so that the player can keep a canvas for each.
        let [stride, rows] = painted.map(|side| side.next_power_of_two().max(64));
        let [cover, light] = layer.paint(play, batches.clone(), painted, [stride, rows]);
        let [left, top] = ((low + 1.0) * step).to_array().map(|edge| edge as usize);
        port.answer([cover, light, stride, rows, width, height, left, top, step as usize]);
    }
    batches.end < play.frame.batches().len()
}

fn batches_of(pass: usize, play: &Play) -> Range<usize> {
    let batches = play.frame.batches();
    let covers_light = |&next: &usize| batches[next].blend == Blend::Alpha && adds_light(play, &batches[next - 1]);
    let starts = std::iter::once(0).chain((1..batches.len()).filter(covers_light)).take(PASSES);
    let mut bounds = starts.skip(pass).chain([batches.len(); 2]);
    bounds.next().unwrap_or(0)..bounds.next().unwrap_or(0)
}

fn adds_light(play: &Play, batch: &Batch) -> bool {
    // Daylight alone brightens nothing.
    let material = play.frame.list.materials().get(batch.material as usize);
    let is_brightened = material.is_some_and(|it| it.fresnel > 0.0 || it.lit > 0.0 && !play.frame.lights().is_empty());
    batch.blend != Blend::Alpha || batch.intensity > 1.0 || batch.additive > 0.0 || is_brightened
}

fn texture_of(textures: &[Option<Rc<PackedTexture>>], sprite: u32) -> Option<&PackedTexture> {
    textures.get(sprite as usize)?.as_deref()
}

fn material_of<'a>(
    textures: &'a [Option<Rc<PackedTexture>>],
    play: &'a Play,
    batch: &'a Batch,
) -> Option<Material<'a>> {
    Material::of_packed(batch, play.frame.list.materials(), |sprite| texture_of(textures, sprite))
}

impl Layer {
    /// Finds the quads that show in a picture of this size.
    fn project(&mut self, play: &Play, batches: Range<usize>, matrix: Affine2, size: Vec2) {
        self.visible.clear();
        let quads = play.frame.quads();
        for batch in batches {
            for quad in play.frame.batches()[batch].quads.clone() {
                if let Some(outline) = AffineQuad::new(&quads[quad], matrix, size) {
                    self.visible.push(VisibleQuad { quad, batch, outline });
                }
            }
        }
    }

    /// The work of filling the visible quads, in pixels of the disc.
    fn fill_cost(&self, play: &Play) -> f32 {
        let pixel_cost = |batch: usize| {
            let batch = &play.frame.batches()[batch];
            if let Some(material) = material_of(&self.textures, play, batch) {
                return material.pixel_cost();
            }
            match texture_of(&self.textures, batch.sprite).map(PackedTexture::layout) {
                None => 1.0,
                Some(Layout::PackedWhite) => 3.0,
                Some(Layout::PackedGrey) => 4.0,
                Some(Layout::Rgba) => 7.0,
            }
        };
        self.visible.iter().map(|quad| quad.outline.shaded_pixels() * pixel_cost(quad.batch)).sum()
    }

    /// Returns the addresses of the cover and the light.
    fn paint(
        &mut self,
        play: &Play,
        batches: Range<usize>,
        [width, height]: [usize; 2],
        [stride, rows]: [usize; 2],
    ) -> [usize; 2] {
        let frame = &play.frame;
        let covers = frame.batches()[batches.clone()].iter().any(|batch| batch.blend == Blend::Alpha);
        let lights = frame.batches()[batches].iter().any(|batch| adds_light(play, batch));
        let lighting = Lighting::new(Daylight::PREVIEW, frame.lights(), Viewer::FRONT);
        let mut images = [covers.then_some(&mut self.cover), lights.then_some(&mut self.light)];
        for image in images.iter_mut().flatten().filter(|image| image.len() < stride * rows) {
            image.resize(stride * rows, 0);
        }
        for top in (0..height).step_by(Pixmap::BAND_ROWS as usize) {
            let height = Pixmap::BAND_ROWS.min((height - top) as u32);
            let band = Region { left: 0, top: top as u32, width: width as u32, height };
            self.blitter.pixmap.clear(band, [0; 4]);
            for visible in self.visible.iter().filter(|quad| quad.outline.bounds().shares_rows(band)) {
                let batch = &frame.batches()[visible.batch];
                let quad = &frame.quads()[visible.quad];
                let outline = &visible.outline;
                match material_of(&self.textures, play, batch) {
                    None => self.blitter.draw_affine(quad, batch, texture_of(&self.textures, batch.sprite), outline),
                    Some(material) => {
                        let material = material.with_lighting(&lighting);
                        let shading = &frame.list.shading()[visible.quad];
                        self.blitter.draw_material(quad, shading, &material, &outline.projected(), outline.bounds());
                    }
                }
            }
            let [cover, light] = &mut images;
            if let Some(cover) = cover {
                split::write_cover(&self.blitter.pixmap, &mut cover[top * stride..], stride);
            }
            if let Some(light) = light {
                split::write_light(&self.blitter.pixmap, &mut light[top * stride..], stride, covers);
            }
        }
        images.map(|image| image.map_or(0, |image| address(image)))
    }
}
