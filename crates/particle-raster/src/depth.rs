//! What opaque meshes hide, and the fade of what comes near them.

use crate::geometry::{QuadPlane, Viewer, corners_of};
use crate::simd::{Rgba, Uv, saturate};
use particle_core::Quad;
use wide::{f32x4, i32x4};

/// A quad faces the viewer if its corners' depths differ by less than this fraction of its diagonal.
const LEVEL: f32 = 1e-3;

/// The depth of the nearest opaque mesh, for each of a [`Pixmap`](crate::Pixmap)'s blocks.
#[derive(Default)]
pub(crate) struct DepthBuffer {
    pub blocks: Vec<f32x4>,
}

impl DepthBuffer {
    pub fn clear(&mut self, blocks: usize) {
        self.blocks.clear();
        self.blocks.resize(blocks, f32x4::splat(f32::MAX));
    }

    /// A mask of the pixels of a block at which something at this depth shows.
    #[inline(always)]
    pub fn test(&self, block: usize, depth: f32x4) -> f32x4 {
        depth.simd_le(self.blocks[block])
    }

    /// How much of something at this depth shows, if it fades over the distance `soft`, which may be 0.
    #[inline(always)]
    pub fn fade(&self, block: usize, depth: f32x4, soft: f32) -> f32x4 {
        if soft == 0.0 {
            return self.test(block, depth) & f32x4::ONE;
        }
        let gap = saturate((self.blocks[block] - depth) / soft);
        gap * gap * (3.0 - (gap + gap))
    }
}

/// One quad, against a band's depths.
pub(crate) struct QuadDepth<'a> {
    buffer: &'a DepthBuffer,
    depth: QuadPlane<f32>,
    soft: f32,
    /// Whether it is at one depth all over, so that any UV will do.
    pub is_level: bool,
}

impl<'a> QuadDepth<'a> {
    #[inline]
    pub fn new(buffer: &'a DepthBuffer, quad: &Quad, viewer: &Viewer, soft: f32) -> Self {
        let corners = corners_of(quad);
        let depths = corners.map(|corner| viewer.depth(corner));
        let tolerance = LEVEL * corners[0].distance(corners[2]);
        let is_level = depths.iter().all(|depth| (depth - depths[0]).abs() <= tolerance);
        Self { buffer, depth: QuadPlane::new(if is_level { [depths[0]; 4] } else { depths }), soft, is_level }
    }

    /// How much shows of four pixels of a block, at the quad's own UVs.
    #[inline(always)]
    pub fn fade(&self, block: usize, uv: Uv) -> f32x4 {
        let depth = if self.is_level { self.depth.origin.into() } else { self.depth.at(uv) };
        self.buffer.fade(block, depth, self.soft)
    }

    /// For a quad that has no material.
    #[inline(always)]
    pub fn test(&self) -> impl DepthTest {
        #[inline(always)]
        move |[r, g, b, alpha]: Rgba, block, uv| {
            let fade = self.fade(block, uv);
            [r * fade, g * fade, b * fade, alpha * fade]
        }
    }
}

/// Takes the source of a block, that block's index and the quad's UVs there to what shows of it.
pub(crate) trait DepthTest: Fn(Rgba, usize, Uv) -> Rgba + Copy {}

impl<F: Fn(Rgba, usize, Uv) -> Rgba + Copy> DepthTest for F {}

/// The [`DepthTest`] of a frame that has nothing opaque.
#[inline(always)]
pub(crate) fn untested(source: Rgba, _: usize, _: Uv) -> Rgba {
    source
}

/// An 8 by 8 Bayer matrix, between 0 and 1, at the centres `x` of four pixels of a row.
#[inline(always)]
pub(crate) fn dither(x: f32x4, row: u32) -> f32x4 {
    let mixed = x.fast_trunc_int() ^ i32x4::splat(row as i32);
    let bit = |place: i32| mixed & i32x4::splat(1 << place);
    let of_row = (row & 1) << 4 | (row & 2) << 1 | (row & 4) >> 2;
    let rank: i32x4 = bit(0) << 5_i32 | bit(1) << 2_i32 | bit(2) >> 1_i32 | i32x4::splat(of_row as i32);
    (f32x4::from_i32x4(rank) + 0.5) * (1.0 / 64.0)
}
