//! Paints a draw list into pixels for the canvas player of `web/runtime`, whose tests cover it. It is a module of its
//! own, so that no other player's game downloads it. The ABI is private to that package.
//!
//! A 2D canvas cannot tint an image, and one `drawImage` a particle costs as much as the gradient that it would
//! replace. So the quads are composited here, and the canvas lays down two images: what the effect covers, with
//! `source-over`, and the light that it adds, with `lighter`.

// Only for `no_mangle`: no function here dereferences a raw pointer.
#![allow(unsafe_code)]

mod frame;
mod layer;
mod split;

use glam::{Affine2, Vec2};
use layer::{Layer, Pass};
use particle_raster::{PackedTexture, Texture};
use std::rc::Rc;

/// The memory that all canvas players share.
#[derive(Default)]
pub struct Painter {
    /// A painting's arguments, and then its results.
    slots: [f32; 9],
    /// Those of the next texture, in straight RGBA.
    texels: Vec<u32>,
    layer: Layer,
    frame: frame::Frame,
}

/// JavaScript's reference to a texture. The painter holds its own, so this one may be freed at any time.
pub struct TextureHandle(Rc<PackedTexture>);

/// Makes the painter, which is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn painter_new() -> Box<Painter> {
    Box::default()
}

/// The address of the slots.
#[unsafe(no_mangle)]
pub extern "C" fn painter_slots(painter: &mut Painter) -> *mut f32 {
    painter.slots.as_mut_ptr()
}

/// Makes room for the texels of the next texture.
#[unsafe(no_mangle)]
pub extern "C" fn painter_texels(painter: &mut Painter, count: usize) -> *mut u32 {
    painter.texels.resize(count, 0);
    painter.texels.as_mut_ptr()
}

/// Makes a texture of those.
#[unsafe(no_mangle)]
pub extern "C" fn texture_new(painter: &mut Painter, width: u32, height: u32) -> Box<TextureHandle> {
    let texture = Texture::new([width, height], std::mem::take(&mut painter.texels));
    Box::new(TextureHandle(Rc::new(PackedTexture::new(texture))))
}

/// Frees a texture.
#[unsafe(no_mangle)]
pub extern "C" fn texture_free(_: Box<TextureHandle>) {}

/// Gives the next painting its sprites, from index 0 upwards. Null is the disc.
#[unsafe(no_mangle)]
pub extern "C" fn painter_sprite(painter: &mut Painter, index: usize, texture: Option<&TextureHandle>) {
    painter.frame.textures.truncate(index);
    painter.frame.textures.push(texture.map(|handle| Rc::clone(&handle.0)));
}

/// Makes room for one of a frame's streams: its quads (0), batches (1), the batches' materials (2), the quads' shading
/// (3), the materials (4) or the lights (5).
#[unsafe(no_mangle)]
pub extern "C" fn painter_stream(painter: &mut Painter, stream: usize, floats: usize) -> *mut f32 {
    painter.frame.streams[stream].resize(floats, 0.0);
    painter.frame.streams[stream].as_mut_ptr()
}

/// Paints some of the frame's batches. Returns the address of the results, or null if nothing shows.
///
/// The slots are the matrix from the frame's space to the canvas's pixels (0), the canvas's size (6), and the least
/// `step` (8), which is the canvas's pixels to each of the layer's. Results: the addresses of the cover and the light,
/// each 0 if blank; the images' width and height; the width and height of their used part; its left and top on the
/// canvas, plus `step`; and `step`. If that is over 1, one more row and column are painted, for the canvas to blend with.
#[unsafe(no_mangle)]
pub extern "C" fn painter_paint(
    painter: &mut Painter,
    first: usize,
    end: usize,
    covers: bool,
    adds_light: bool,
) -> Option<&[usize; 9]> {
    let Painter { slots, layer, frame, .. } = painter;
    frame.read_batches(first..end);
    let pass = Pass {
        matrix: Affine2::from_cols_slice(slots),
        canvas: Vec2::from_slice(&slots[6..]),
        least_step: slots[8],
        covers,
        adds_light,
    };
    layer.paint(frame, &pass)
}
