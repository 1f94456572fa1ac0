use super::shading::Shading;
use crate::simd::{Floats, Vectors, Width, lane_count, lanes, round};
use bytemuck::{Pod, Zeroable};
use wide::{f32x4, i32x4};

/// A tinted, textured quad in 64 bytes.
///
/// Its corners are the sprite's bottom left, bottom right, top right and top left, in the space of the pose. It is
/// drawn as the triangles 0-1-2 and 0-2-3, from either side.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    /// Each corner's x.
    pub x: [f32; 4],
    /// Each corner's y.
    pub y: [f32; 4],
    /// Each corner's z.
    pub z: [f32; 4],
    /// Straight sRGB and opacity, along the bottom edge and along the top edge.
    pub colors: [[u8; 4]; 2],
    /// The left, top, right and bottom of the part of the sprite that it shows, where 65,535 is the whole side.
    pub uv: [u16; 4],
}

impl Quad {
    /// The `uv` of a whole sprite.
    pub const WHOLE: [u16; 4] = [0, 0, u16::MAX, u16::MAX];
}

/// Four colours as [`Quad::colors`] has them, from red, green, blue and opacity. Red is in the low byte.
#[inline(always)]
pub(super) fn pack([red, green, blue, opacity]: [f32x4; 4]) -> i32x4 {
    let byte = |channel: f32x4| round(channel * 255.0).1;
    byte(red) | byte(green) << 8_i32 | byte(blue) << 16_i32 | byte(opacity) << 24_i32
}

/// A mask of the quads whose corners are. Sizes, speeds and stretches that are each legal can multiply past what a float
/// holds.
#[inline(always)]
pub(super) fn are_finite<V: Vectors>([centre, right, up]: [V; 3]) -> V::Floats {
    #[inline(always)]
    fn magnitudes<V: Vectors>(vectors: V) -> V {
        let [x, y, z] = vectors.parts();
        V::new([x.abs(), y.abs(), z.abs()])
    }
    let [x, y, z] = (magnitudes(centre) + magnitudes(right) + magnitudes(up)).parts();
    (x + y + z).simd_lt(x.filled(1e37))
}

/// A list of quads with spare room at its end, so that four can be written and only some kept.
#[derive(Clone, Debug, Default)]
pub(super) struct Quads {
    store: Vec<Quad>,
    len: usize,
    /// As far as the last quad that has any.
    shading: Vec<Shading>,
}

impl Quads {
    #[inline(always)]
    pub fn as_slice(&self) -> &[Quad] {
        &self.store[..self.len]
    }

    pub fn as_mut_slice(&mut self) -> &mut [Quad] {
        &mut self.store[..self.len]
    }

    /// Adds this many quads, for the caller to overwrite.
    #[inline(always)]
    pub fn extend(&mut self, count: usize) -> &mut [Quad] {
        let first = self.len;
        self.len += count;
        if self.store.len() < self.len {
            self.grow();
        }
        &mut self.store[first..self.len]
    }

    /// Gives `write` room for this many, and for their shading if they have any. It returns how many it left unused.
    pub fn fill(&mut self, most: usize, is_shaded: bool, write: impl FnOnce(&mut [Quad], &mut [Shading]) -> usize) {
        let first = self.len;
        let shaded_before = self.shading.len();
        self.extend(most);
        if is_shaded {
            self.shading.resize(self.len, Shading::zeroed());
        }
        let shaded = self.shading.len();
        self.len -= write(&mut self.store[first..self.len], &mut self.shading[first.min(shaded)..]);
        self.shading.truncate(if self.len > first { self.len } else { shaded_before });
    }

    pub fn clear(&mut self) {
        self.len = 0;
        self.shading.clear();
    }

    pub fn shading(&self) -> &[Shading] {
        &self.shading
    }

    /// Gives the quad with this index its shading. No later quad may have any yet.
    #[inline]
    pub fn shade(&mut self, index: usize, shading: Shading) {
        self.shading.resize(index, Shading::zeroed());
        self.shading.push(shading);
    }

    #[inline(always)]
    fn spare(&mut self) -> &mut [Quad] {
        if self.store.len() < self.len + 4 {
            self.grow();
        }
        &mut self.store[self.len..][..4]
    }

    #[cold]
    fn grow(&mut self) {
        self.store.resize(self.len + 64, Quad::zeroed());
    }

    #[inline(always)]
    pub fn push(&mut self, quad: Quad) {
        self.spare()[0] = quad;
        self.len += 1;
    }

    /// Adds a quad for each lane in `mask` that is not clear. `right` and `up` run from its centre to its edges, and
    /// `rgba` has red in its low byte. Each block has the same `uv`. Returns the mask of those that it added.
    #[inline(always)]
    pub fn push_lanes<W: Width>(
        &mut self,
        _: W,
        mask: u32,
        [centre, right, up]: [W::Vectors; 3],
        rgba: [i32x4; 2],
        uv: [[u16; 4]; 4],
    ) -> u32 {
        let (bottom, top) = (centre - up, centre + up);
        let [a, b, c, d] =
            [(bottom - right).parts(), (bottom + right).parts(), (top + right).parts(), (top - right).parts()];
        let x = Floats::transpose([a[0], b[0], c[0], d[0]]);
        let y = Floats::transpose([a[1], b[1], c[1], d[1]]);
        let z = Floats::transpose([a[2], b[2], c[2], d[2]]);
        let mut added = 0;
        for (block, rgba) in rgba.into_iter().enumerate().take(W::BLOCKS) {
            let mask = mask >> (4 * block) & 0b1111 & !(rgba >> 24_i32).simd_eq(i32x4::ZERO).to_bitmask();
            let spare = self.spare();
            for lane in 0..4 {
                spare[lane] = Quad {
                    x: x[lane].split()[block].into(),
                    y: y[lane].split()[block].into(),
                    z: z[lane].split()[block].into(),
                    colors: [rgba.as_array()[lane].to_le_bytes(); 2],
                    uv: uv[lane],
                };
            }
            if mask != 0b1111 {
                lanes(mask).enumerate().for_each(|(kept, lane)| spare[kept] = spare[lane]);
            }
            self.len += lane_count(mask);
            added |= mask << (4 * block);
        }
        added
    }
}
