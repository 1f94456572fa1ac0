//! A coarse copy of a sprite.

use particle_render::Sprites;

/// The longest side of the mip level that is read.
const SIDE: u32 = 128;

#[derive(Clone, Copy)]
pub enum Stamp<'a> {
    Disc,
    /// A width and height, and premultiplied RGBA in rows from the top.
    Texels([usize; 2], &'a [[u8; 4]]),
}

impl<'a> Stamp<'a> {
    pub fn of(sprites: &'a Sprites, sprite: u32) -> Self {
        let level = sprites.get(sprite).and_then(|texture| texture.levels().find(|([w, h], _)| *w.max(h) <= SIDE));
        level.map_or(Self::Disc, |(size, bytes)| Self::Texels(size.map(|side| side as usize), bytes.as_chunks().0))
    }

    /// Premultiplied RGBA at a point of a quad, from 0 to 1 from its bottom left. `uv` is the quad's.
    #[inline]
    pub fn at(self, across: f32, up: f32, uv: [u16; 4]) -> [f32; 4] {
        let Self::Texels([width, height], texels) = self else {
            return [(1.0 - 2.0 * ((across - 0.5).powi(2) + (up - 0.5).powi(2)).sqrt()).max(0.0); 4];
        };
        let [left, top, right, bottom] = uv.map(|edge| f32::from(edge) / 65_536.0);
        let index = |share: f32, side: usize| ((share * side as f32) as usize).min(side - 1);
        let (column, row) = (index(left + (right - left) * across, width), index(bottom + (top - bottom) * up, height));
        texels[row * width + column].map(|channel| f32::from(channel) / 255.0)
    }

    /// The most that any texel in one cell of a grid shows, from 0 to 1: its alpha if it covers, and else its light.
    pub fn peak(self, [columns, rows]: [usize; 2], cell: usize, covers: bool) -> f32 {
        let Self::Texels([width, height], texels) = self else { return 1.0 };
        let part = |index: usize, count: usize, side: usize| index * side / count..((index + 1) * side).div_ceil(count);
        let lines = part(cell / columns, rows, height).map(|row| &texels[row * width..]);
        let inside = lines.flat_map(|line| &line[part(cell % columns, columns, width)]);
        let most = inside.map(|&[r, g, b, alpha]| if covers { alpha } else { r.max(g).max(b) }).max();
        f32::from(most.unwrap_or(0)) / 255.0
    }
}
