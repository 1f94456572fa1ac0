//! Splits what was drawn into the two images that a canvas lays down.

use particle_raster::{Pixmap, round_to_int};
use wide::f32x4;

/// Writes the colour that each pixel's alpha can hold. `image` has `stride` pixels to a row.
pub fn write_cover(pixmap: &Pixmap, image: &mut [u32], stride: usize) {
    write(pixmap, image, stride, |&[r, g, b, alpha]| {
        let alpha = alpha.fast_min(f32x4::ONE);
        to_straight([r.fast_min(alpha), g.fast_min(alpha), b.fast_min(alpha)], alpha)
    });
}

/// Writes the rest of the colour, with the least alpha that can hold it. If nothing `covers`, that is all of it.
pub fn write_light(pixmap: &Pixmap, image: &mut [u32], stride: usize, covers: bool) {
    let pack = |r: f32x4, g: f32x4, b: f32x4| to_straight([r, g, b], r.fast_max(g).fast_max(b));
    let clamp = |channel: f32x4| channel.fast_min(f32x4::ONE);
    if covers {
        let excess = |channel: f32x4, alpha: f32x4| (clamp(channel) - alpha).fast_max(f32x4::ZERO);
        write(pixmap, image, stride, |&[r, g, b, alpha]| pack(excess(r, alpha), excess(g, alpha), excess(b, alpha)));
    } else {
        write(pixmap, image, stride, |&[r, g, b, _]| pack(clamp(r), clamp(g), clamp(b)));
    }
}

#[inline(always)]
fn write(pixmap: &Pixmap, image: &mut [u32], stride: usize, pack: impl Fn(&[f32x4; 4]) -> [u32; 4]) {
    for (blocks, row) in pixmap.block_rows().zip(image.chunks_mut(stride)) {
        for (block, pixels) in blocks.iter().zip(row.as_chunks_mut().0) {
            *pixels = pack(block);
        }
    }
}

/// Packs premultiplied colour as straight RGBA.
#[inline(always)]
fn to_straight(color: [f32x4; 3], alpha: f32x4) -> [u32; 4] {
    let scale = 255.0 / alpha.fast_max(f32x4::splat(1e-6));
    let [r, g, b] = color.map(|channel| round_to_int(channel * scale));
    bytemuck::cast(r | (g << 8) | (b << 16) | (round_to_int(alpha * 255.0) << 24))
}
