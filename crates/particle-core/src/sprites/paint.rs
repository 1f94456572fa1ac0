//! What the painters of sprites share.

use crate::noise;

/// The width and height of a sprite, or of one cell of a sheet.
pub(super) const SIDE: usize = 128;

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
