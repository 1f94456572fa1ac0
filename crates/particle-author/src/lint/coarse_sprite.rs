//! A sprite at a coarse mip level.

use particle_raster::{Sampler, Texture};
use particle_render::Sprites;

/// The longest side of the mip level that is read.
const SIDE: u32 = 128;

#[derive(Clone, Copy)]
pub enum CoarseSprite<'a> {
    Disc,
    Level(&'a Texture, usize),
}

impl<'a> CoarseSprite<'a> {
    pub fn of(sprites: &'a Sprites, sprite: u32) -> Self {
        let Some(texture) = sprites.get(sprite) else { return Self::Disc };
        Self::Level(
            texture.raster(),
            texture.levels().take_while(|([width, height], _)| *width.max(height) > SIDE).count(),
        )
    }

    /// For a quad with this `uv`. The disc needs none.
    #[inline]
    pub fn sampler(self, uv: [u16; 4]) -> Option<Sampler<'a>> {
        let Self::Level(texture, level) = self else { return None };
        Some(Sampler::at_level(texture, uv, level))
    }

    /// The most that any texel in one cell of a grid shows, from 0 to 1: its alpha if it covers, and else its light.
    pub fn peak(self, [columns, rows]: [usize; 2], cell: usize, covers: bool) -> f32 {
        let Self::Level(texture, level) = self else { return 1.0 };
        let (size, texels) = texture.level(level);
        let [width, height] = size.map(|side| side as usize);
        let part = |index: usize, count: usize, side: usize| index * side / count..((index + 1) * side).div_ceil(count);
        let lines = part(cell / columns, rows, height).map(|row| &texels[row * width..]);
        let inside = lines.flat_map(|line| &line[part(cell % columns, columns, width)]);
        let most = inside.map(|&[r, g, b, alpha]| if covers { alpha } else { r.max(g).max(b) }).max();
        f32::from(most.unwrap_or(0)) / 255.0
    }
}
