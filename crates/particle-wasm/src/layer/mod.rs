//! Paints a draw list into pixels for the canvas player.
//!
//! A 2D canvas cannot tint an image, and one `drawImage` a particle costs as much as the gradient that it would
//! replace. So the quads are composited here, and the canvas lays down two images: what the effect covers, with
//! `source-over`, and the light that it adds, with `lighter`. Light saturates together with what is already on the
//! canvas, so where smoke goes over light, the smoke starts another pass.

mod band;
mod piece;
mod sampler;
mod texture;

use crate::play::Play;
use crate::{Port, address};
use band::Band;
use glam::{Affine2, Vec2};
use particle_core::Batch;
use particle_core::model::Blend;
use piece::Piece;
use std::ops::Range;
use texture::Texture;

/// The pixels of a plain disc that a pass may fill before the layer's resolution is lowered.
const FILL_BUDGET: f32 = 4e6;
/// A layer is never coarsened to fewer pixels than a preview has.
const COARSEST: f32 = 512.0 * 512.0;
/// The longest side of a layer.
const SIDE: f32 = 4000.0;
/// The last pass takes all that is left, as of a depth-sorted effect that changes blend at every quad.
const PASSES: usize = 4;

/// The scratch memory that all canvas players share.
#[derive(Default)]
pub struct Layer {
    /// By sprite index. None is the disc.
    textures: Vec<Option<Texture>>,
    pieces: Vec<Piece>,
    band: Band,
    /// Straight RGBA.
    cover: Vec<u32>,
    light: Vec<u32>,
}

/// Makes the layer, which is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn layer_new() -> Box<Layer> {
    Box::default()
}

/// Makes a texture of the straight RGBA in the bytes.
#[unsafe(no_mangle)]
pub extern "C" fn texture_new(port: &mut Port, width: usize, height: usize) -> Box<Texture> {
    Box::new(Texture::new(&std::mem::take(&mut port.bytes), width, height))
}

/// Frees a texture.
#[unsafe(no_mangle)]
pub extern "C" fn texture_free(_: Box<Texture>) {}

/// Gives the next painting its sprites, from index 0 upwards. Null is the disc.
#[unsafe(no_mangle)]
pub extern "C" fn layer_sprite(layer: &mut Layer, index: usize, texture: Option<&Texture>) {
    layer.textures.truncate(index);
    layer.textures.push(texture.cloned());
}

/// Paints one pass of a play's last draw list, and returns whether another follows.
///
/// The slots are the matrix from its space to the canvas's pixels (0), the canvas's size (6), and the least `step` (8),
/// which is the canvas's pixels to each of the layer's. Results: the addresses of the cover and the light, each 0 if
/// blank; the images' width and height; the width and height of their used part; its left and top on the canvas, plus
/// `step`; and `step`. If that is over 1, one more row and column are painted, for the canvas to blend with.
#[unsafe(no_mangle)]
pub extern "C" fn layer_paint(port: &mut Port, layer: &mut Layer, play: &Play, pass: usize) -> bool {
    let batches = batches_of(pass, play.frame.batches());
    let (matrix, canvas) = (Affine2::from_cols_array(&port.floats(0)), Vec2::from(port.floats(6)));
    let (mut low, mut high, fill) = layer.cut(play, batches.clone(), matrix, canvas);
    let least_step = port.slots[8] as f32;
    port.answer([0, 0]);
    if !layer.pieces.is_empty() {
        let extent = high - low;
        let area = extent.x * extent.y;
        let step = ((fill + area) / FILL_BUDGET).sqrt().ceil().min((area / COARSEST).sqrt().round());
        let step = step.max(least_step).max((extent.max_element() / SIDE).ceil());
        // A stretched image needs a blank border, or its edge would be hard.
        let border = if step > 1.0 { 1.0 } else { 0.0 };
        (low, high) = ((low / step).floor() - border, (high / step).ceil() + border);
        let [width, height] = (high - low).to_array().map(|side| side as usize);
        let painted = [width, height].map(|side| side + border as usize);
        let to_layer = Affine2::from_translation(-low) * Affine2::from_scale(Vec2::splat(1.0 / step));
        layer.cut(play, batches.clone(), to_layer * matrix, high - low + border);
        // Few sizes, so that the player can keep a canvas for each.
        let [stride, rows] = painted.map(|side| side.next_power_of_two().max(64));
        let [cover, light] = layer.paint(play, batches.clone(), painted, [stride, rows]);
        let [left, top] = ((low + 1.0) * step).to_array().map(|edge| edge as usize);
        port.answer([cover, light, stride, rows, width, height, left, top, step as usize]);
    }
    batches.end < play.frame.batches().len()
}

fn batches_of(pass: usize, batches: &[Batch]) -> Range<usize> {
    let covers_light = |&next: &usize| batches[next].blend == Blend::Alpha && adds_light(&batches[next - 1]);
    let starts = std::iter::once(0).chain((1..batches.len()).filter(covers_light)).take(PASSES);
    let mut bounds = starts.skip(pass).chain([batches.len(); 2]);
    bounds.next().unwrap_or(0)..bounds.next().unwrap_or(0)
}

fn adds_light(batch: &Batch) -> bool {
    batch.blend != Blend::Alpha || batch.intensity > 1.0
}

impl Layer {
    /// Cuts the quads that show into pieces. Returns the corners of the box around them, and the work of filling them.
    fn cut(&mut self, play: &Play, batches: Range<usize>, matrix: Affine2, size: Vec2) -> (Vec2, Vec2, f32) {
        let (mut low, mut high, mut fill) = (size, Vec2::ZERO, 0.0);
        self.pieces.clear();
        for number in batches {
            let batch = &play.frame.batches()[number];
            let cost = self.textures.get(batch.sprite as usize).and_then(Option::as_ref).map_or(1.0, Texture::cost);
            for index in batch.quads.clone() {
                Piece::cut(&play.frame.quads()[index], [index, number], matrix, size, |piece| {
                    (low, high) = (low.min(piece.low), high.max(piece.high));
                    fill += piece.area() * cost;
                    self.pieces.push(piece);
                });
            }
        }
        (low, high, fill)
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
        let lights = frame.batches()[batches].iter().any(adds_light);
        let mut images = [covers.then_some(&mut self.cover), lights.then_some(&mut self.light)];
        for image in images.iter_mut().flatten().filter(|image| image.len() < stride * rows) {
            image.resize(stride * rows, 0);
        }
        for top in (0..height).step_by(Band::ROWS) {
            let rows = top..height.min(top + Band::ROWS);
            self.band.open(width, rows.clone());
            let (start, end) = (rows.start as f32, rows.end as f32);
            for piece in self.pieces.iter().filter(|piece| piece.low.y < end && piece.high.y > start) {
                let batch = &frame.batches()[piece.batch];
                let texture = self.textures.get(batch.sprite as usize).and_then(Option::as_ref);
                self.band.draw(piece, &frame.quads()[piece.quad], batch, texture);
            }
            self.band.close(images.each_mut().map(|image| Some(&mut image.as_mut()?[top * stride..])), stride);
        }
        images.map(|image| image.map_or(0, |image| address(image)))
    }
}
