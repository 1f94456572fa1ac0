//! A few rows of the layer, small enough to stay in the cache while every quad that touches them is drawn.

use super::piece::{Part, Piece};
use super::sampler::{Rgba, Sampler, whole};
use super::texture::{Kind, Texture};
use glam::Vec2;
use particle_core::model::Blend;
use particle_core::{Batch, Quad};
use std::ops::Range;
use wide::f32x4;

const LANES: f32x4 = f32x4::from_array([0.0, 1.0, 2.0, 3.0]);

#[derive(Default)]
pub struct Band {
    /// Four pixels each: premultiplied colour, and the coverage of alpha-blended quads. All zero between bands.
    blocks: Vec<Rgba>,
    columns: usize,
    rows: Range<usize>,
}

impl Band {
    pub const ROWS: usize = 32;

    pub fn open(&mut self, width: usize, rows: Range<usize>) {
        (self.columns, self.rows) = (width.div_ceil(4), rows);
        if self.blocks.len() < self.columns * Self::ROWS {
            self.blocks.resize(self.columns * Self::ROWS, [f32x4::ZERO; 4]);
        }
    }

    pub fn draw(&mut self, piece: &Piece, quad: &Quad, batch: &Batch, texture: Option<&Texture>) {
        let [bottom, top] = quad.colors.map(|rgba| {
            let [r, g, b, a] = rgba.map(|channel| f32::from(channel) / 255.0);
            [r * a * batch.intensity, g * a * batch.intensity, b * a * batch.intensity, a].map(f32x4::splat)
        });
        let covers = batch.blend == Blend::Alpha;
        let disc = |across: f32x4, up: f32x4| {
            let (x, y) = (across - 0.5, up - 0.5);
            (1.0 - (x * x + y * y).sqrt() * 2.0).fast_max(f32x4::ZERO)
        };
        let within = |across: f32x4, up: f32x4| {
            across.fast_min(up).simd_ge(f32x4::ZERO) & across.fast_max(up).simd_lt(f32x4::ONE)
        };
        let tinted = |[r, g, b, a]: Rgba| [bottom[0] * r, bottom[1] * g, bottom[2] * b, bottom[3] * a];
        let masked = |[r, g, b, a]: Rgba, inside: f32x4| [r & inside, g & inside, b & inside, a & inside];
        let plain = piece.part == Part::Whole && quad.colors[0] == quad.colors[1];
        // Nearly every quad is a parallelogram of one colour with no coloured sprite, and those get loops of their own.
        match texture.map(|texture| Sampler::new(texture, quad.uv, piece.sides)) {
            None if plain => self.fill(piece, covers, |across, up| tinted([disc(across, up); 4])),
            Some(sampler) if plain && sampler.kind == Kind::White => self.fill(piece, covers, |across, up| {
                tinted(masked(sampler.sample(Kind::White, across, up), within(across, up)))
            }),
            Some(sampler) if plain && sampler.kind == Kind::Grey => self.fill(piece, covers, |across, up| {
                tinted(masked(sampler.sample(Kind::Grey, across, up), within(across, up)))
            }),
            sampler => self.fill(piece, covers, |across, up| {
                let inside = match piece.part {
                    Part::Whole => within(across, up),
                    Part::Lower => within(across, up) & up.simd_lt(across),
                    Part::Upper => within(across, up) & up.simd_ge(across),
                };
                let mut texel = match &sampler {
                    None => [disc(across, up); 4],
                    Some(sampler) => sampler.sample(sampler.kind, across, up),
                };
                (0..4).for_each(|c| texel[c] = (texel[c] * (bottom[c] + (top[c] - bottom[c]) * up)) & inside);
                texel
            }),
        }
    }

    #[inline(always)]
    fn fill(&mut self, piece: &Piece, covers: bool, source: impl Fn(f32x4, f32x4) -> Rgba) {
        let (per_pixel, upright) = (piece.shares.x_axis, piece.shares.x_axis.y == 0.0);
        let (reach, whole) = (per_pixel.recip(), [piece.low.x as usize, piece.high.x as usize]);
        for row in self.rows.start.max(piece.low.y as usize)..self.rows.end.min(piece.high.y as usize) {
            let shares = piece.shares * (Vec2::new(0.5, row as f32 + 0.5) - piece.origin);
            let [start, end] = if upright { whole } else { piece.span(shares, reach) };
            let line = (row - self.rows.start) * self.columns;
            let Some(blocks) = self.blocks.get_mut(line + start / 4..line + end.div_ceil(4)) else { continue };
            let mut x = LANES + (start / 4 * 4) as f32;
            for block in blocks {
                let source = source(x * per_pixel.x + shares.x, x * per_pixel.y + shares.y);
                if covers {
                    // A screen saturates after every quad, so smoke dims white rather than the light beyond it.
                    let kept = 1.0 - source[3];
                    for (under, over) in block.iter_mut().zip(source) {
                        *under = over.fast_min(f32x4::ONE) + under.fast_min(f32x4::ONE) * kept;
                    }
                } else {
                    (0..3).for_each(|channel| block[channel] += source[channel]);
                }
                x += f32x4::splat(4.0);
            }
        }
    }

    /// Moves the band into the cover and the light. The cover takes the colour that its alpha can hold, and the light
    /// takes the rest, with the least alpha that can hold that.
    pub fn close(&mut self, [mut cover, mut light]: [Option<&mut [u32]>; 2], stride: usize) {
        for (row, blocks) in self.blocks.chunks_mut(self.columns).take(self.rows.len()).enumerate() {
            let pixels = row * stride..row * stride + self.columns * 4;
            if let Some(cover) = &mut cover {
                for (block, out) in blocks.iter_mut().zip(cover[pixels.clone()].as_chunks_mut().0) {
                    let alpha = block[3].fast_min(f32x4::ONE);
                    let held = [0, 1, 2].map(|channel| block[channel].fast_min(alpha));
                    *out = straighten(held, alpha);
                    (0..3).for_each(|channel| block[channel] = block[channel].fast_min(f32x4::ONE) - held[channel]);
                }
            }
            if let Some(light) = &mut light {
                for (block, out) in blocks.iter().zip(light[pixels].as_chunks_mut().0) {
                    let [r, g, b] = [0, 1, 2].map(|channel| block[channel].fast_min(f32x4::ONE));
                    *out = straighten([r, g, b], r.fast_max(g).fast_max(b));
                }
            }
            bytemuck::fill_zeroes(blocks);
        }
    }
}

/// Packs premultiplied colour as straight RGBA.
#[inline(always)]
fn straighten(color: [f32x4; 3], alpha: f32x4) -> [u32; 4] {
    let scale = 255.0 / alpha.fast_max(f32x4::splat(1e-6));
    let [r, g, b] = color.map(|channel| whole(channel * scale));
    bytemuck::cast(r | (g << 8) | (b << 16) | (whole(alpha * 255.0) << 24))
}
