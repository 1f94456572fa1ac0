use super::shading::Shading;
use crate::memory::prefetch_ahead;
use crate::simd::{Floats, Four, Vec3x4, Vectors, Width, four, lane_count, round};
use bytemuck::{Pod, Zeroable, cast, cast_slice, cast_slice_mut};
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
    with_opacity(pack_rgb(Vec3x4 { x: red, y: green, z: blue }), opacity)
}

/// The same with no opacity.
#[inline(always)]
pub(super) fn pack_rgb(color: Vec3x4) -> i32x4 {
    byte(color.x) | byte(color.y) << 8_i32 | byte(color.z) << 16_i32
}

#[inline(always)]
pub(super) fn with_opacity(rgb: i32x4, opacity: f32x4) -> i32x4 {
    rgb | byte(opacity) << 24_i32
}

#[inline(always)]
fn byte(channel: f32x4) -> i32x4 {
    round(channel * 255.0).1
}

/// The bits of the first and of the second halves of four quads' [`Quad::uv`].
#[inline(always)]
pub(super) fn uv_halves(uv: [[u16; 4]; 4]) -> [f32x4; 2] {
    let words: [[u32; 2]; 4] = cast(uv);
    cast([four(|lane| words[lane][0]), four(|lane| words[lane][1])])
}

/// A mask of the quads whose corners are finite. Sizes, speeds and stretches that are each legal can multiply past what
/// a float holds.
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
    store: Vec<AlignedQuad>,
    len: usize,
    /// As far as the last quad that has any.
    shading: Vec<Shading>,
}

impl Quads {
    #[inline(always)]
    pub fn as_slice(&self) -> &[Quad] {
        cast_slice(&self.store[..self.len])
    }

    pub fn as_mut_slice(&mut self) -> &mut [Quad] {
        cast_slice_mut(&mut self.store[..self.len])
    }

    /// Adds this many quads, for the caller to overwrite.
    #[inline(always)]
    pub fn extend(&mut self, count: usize) -> &mut [Quad] {
        let first = self.len;
        self.len += count;
        if self.store.len() < self.len {
            self.grow();
        }
        cast_slice_mut(&mut self.store[first..self.len])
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
        self.len -= write(cast_slice_mut(&mut self.store[first..self.len]), &mut self.shading[first.min(shaded)..]);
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
        cast_slice_mut(&mut self.store[self.len..][..4])
    }

    #[cold]
    fn grow(&mut self) {
        self.store.resize(self.len + 64, AlignedQuad::zeroed());
    }

    #[inline(always)]
    pub fn push(&mut self, quad: Quad) {
        self.spare()[0] = quad;
        self.len += 1;
    }

    /// Does what [`write_lanes`] does for one block, at the end of the list.
    #[inline(always)]
    pub fn push_lanes(&mut self, mask: u32, shape: [Vec3x4; 3], rgba: i32x4, uv: [[u16; 4]; 4]) -> u32 {
        let added = write_lanes(Four, &mut self.spare(), mask, shape, [rgba; 2], uv);
        self.len += lane_count(added);
        added
    }
}

/// A quad that starts a cache line. A store that straddles two takes twice as long.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
struct AlignedQuad(Quad);

/// Writes a quad for each lane in `mask` that is not clear, and takes those off the front of `room`, which must hold
/// all the lanes. `shape` is their centres, and the vectors from those to their right and top edges. `rgba` has red in
/// its low byte, and each block has the same `uv`. Returns the mask of those that it wrote.
#[inline(always)]
pub(super) fn write_lanes<W: Width>(
    _: W,
    room: &mut &mut [Quad],
    mask: u32,
    shape: [W::Vectors; 3],
    rgba: [i32x4; 2],
    uv: [[u16; 4]; 4],
) -> u32 {
    let rows: &mut [[[f32; 4]; 4]] = cast_slice_mut(&mut room[..4 * W::BLOCKS]);
    let mut written = 0;
    let mut count = 0;
    // A quad that is left out is overwritten by the next.
    let mut places = [[0; 4]; 2];
    for block in 0..W::BLOCKS {
        let mask = mask >> (4 * block) & 0b1111 & !(rgba[block] >> 24_i32).simd_eq(i32x4::ZERO).to_bitmask();
        for lane in 0..4 {
            prefetch_ahead(&rows[4 * block + lane]);
            places[block][lane] = count;
            count += (mask >> lane & 1) as usize;
        }
        written |= mask << (4 * block);
    }
    let [centre, right, up] = [shape[0].parts(), shape[1].parts(), shape[2].parts()];
    for axis in 0..3 {
        let (bottom, top) = (centre[axis] - up[axis], centre[axis] + up[axis]);
        let right = right[axis];
        let corners = Floats::transpose([bottom - right, bottom + right, top + right, top - right]);
        for block in 0..W::BLOCKS {
            for lane in 0..4 {
                rows[places[block][lane]][axis] = corners[lane].split()[block].into();
            }
        }
    }
    let uv = uv_halves(uv);
    for block in 0..W::BLOCKS {
        let rest = f32x4::transpose([cast(rgba[block]), cast(rgba[block]), uv[0], uv[1]]);
        for lane in 0..4 {
            rows[places[block][lane]][3] = rest[lane].into();
        }
    }
    *room = &mut std::mem::take(room)[count..];
    written
}
