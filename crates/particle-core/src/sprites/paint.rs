//! What the painters of sprites share.

use crate::noise;
use glam::Vec2;

/// The width and height of a sprite, or of one cell of a sheet.
pub(super) const SIDE: usize = 128;

/// The columns of a sheet, and its rows.
pub(super) const SHEET: usize = 4;

/// A picture that is generated in code.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// Its width and height.
    pub size: [u32; 2],
    /// Straight RGBA, in rows from the top.
    pub pixels: Vec<[u8; 4]>,
}

/// A grey texel, from a shade and an alpha that go from 0 to 1.
pub(super) fn grey(shade: f32, alpha: f32) -> [u8; 4] {
    [shade, shade, shade, alpha].map(|value| (value * 255.0 + 0.5) as u8)
}

/// The centre of the texel at this index of a cell, from −1 to 1 with y up.
pub(super) fn centre(index: usize) -> (f32, f32) {
    let at = |index: usize| (index as f32 + 0.5) / SIDE as f32 * 2.0 - 1.0;
    (at(index % SIDE), -at(index / SIDE))
}

/// The indices of the texels of a cell that a box touches.
pub(super) fn within(least: Vec2, most: Vec2) -> impl Iterator<Item = usize> {
    let texel = |at: f32| (((at + 1.0) / 2.0 * SIDE as f32) as usize).min(SIDE - 1);
    let columns = texel(least.x)..texel(most.x) + 1;
    (texel(-most.y)..texel(-least.y) + 1).flat_map(move |row| columns.clone().map(move |column| row * SIDE + column))
}

/// Paints a sprite from its shade and alpha at each x, y and distance from its centre.
pub(super) fn shaded(texel: &dyn Fn(f32, f32, f32) -> (f32, f32)) -> Picture {
    let pixels = (0..SIDE * SIDE).map(centre).map(|(x, y)| texel(x, y, (x * x + y * y).sqrt()));
    Picture { size: [SIDE as u32; 2], pixels: pixels.map(|(shade, alpha)| grey(shade, alpha)).collect() }
}

/// Paints a white sprite from its alpha.
pub(super) fn white(alpha: &dyn Fn(f32, f32, f32) -> f32) -> Picture {
    shaded(&|x, y, r| (1.0, alpha(x, y, r)))
}

pub(super) fn square(value: f32) -> f32 {
    value * value
}

/// Goes smoothly from 0 at `edge0` to 1 at `edge1`.
pub(super) fn smoothstep(edge0: f32, edge1: f32, at: f32) -> f32 {
    let t = ((at - edge0) / (edge1 - edge0)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Three octaves of noise, roughly from −1 to 1.
pub(super) fn fbm(x: f32, y: f32, layer: f32) -> f32 {
    [(1.0, 0.7), (2.1, 0.36), (4.3, 0.18)]
        .iter()
        .map(|&(scale, gain)| gain * noise::value(x * scale, y * scale, layer * scale))
        .sum()
}

/// The alpha of a solid shape, at a point this far inside its outline.
pub(super) fn solid(depth: f32) -> f32 {
    smoothstep(-0.018, 0.018, depth)
}

/// The distance from a point to a line segment.
pub(super) fn distance_to_segment(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let along = (point - from).dot(to - from) / from.distance_squared(to).max(1e-9);
    point.distance(from + (to - from) * along.clamp(0.0, 1.0))
}

/// Lays out the cells of a sheet in reading order.
pub(super) fn sheet(cell: &mut dyn FnMut(usize) -> Picture) -> Picture {
    let width = SHEET * SIDE;
    let mut pixels = vec![[0; 4]; width * width];
    for index in 0..SHEET * SHEET {
        let corner = index / SHEET * SIDE * width + index % SHEET * SIDE;
        for (row, texels) in cell(index).pixels.chunks(SIDE).enumerate() {
            pixels[corner + row * width..][..SIDE].copy_from_slice(texels);
        }
    }
    Picture { size: [width as u32; 2], pixels }
}

/// Averages a square picture down to [`SIDE`].
pub(super) fn shrink(picture: &Picture) -> Vec<[u8; 4]> {
    let width = picture.size[0] as usize;
    let factor = width / SIDE;
    let mean = |index: usize| {
        let corner = (index / SIDE * width + index % SIDE) * factor;
        let block = (0..factor * factor).map(|at| picture.pixels[corner + at / factor * width + at % factor]);
        [0, 1, 2, 3].map(|channel| {
            (block.clone().map(|texel| usize::from(texel[channel])).sum::<usize>() / (factor * factor)) as u8
        })
    };
    (0..SIDE * SIDE).map(mean).collect()
}
