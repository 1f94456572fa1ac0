//! What a back end is given to draw.

use crate::{Error, Sprites};
use particle_core::{DrawList, Quad};
use wide::f32x4;

pub use crate::sprites::Texture;

/// Whatever has a smaller w than this is too near the camera, and is clipped.
pub const NEAR: f32 = 0.01;
/// A quad is left out unless every projected coordinate is smaller than this, which keeps its arithmetic finite.
pub const VAST: f32 = 1e12;

/// Draws quads. Several threads call it at once, each with its own frame.
pub trait Backend: Send + Sync {
    /// Overwrites `pixels` with the scene's region, in rows from the top.
    ///
    /// Red, green and blue are premultiplied. Alpha starts as the background's, and only alpha-blended quads add to it.
    fn draw(&self, scene: &Scene, pixels: &mut [[u8; 4]]) -> Result<(), Error>;

    /// About how long it takes to fill a pixel, where [`Software`](crate::Software) takes 1. It scales an
    /// [`Effort`](crate::Effort).
    fn fill_cost(&self) -> f64 {
        1.0
    }
}

/// One frame.
#[derive(Debug)]
#[non_exhaustive]
pub struct Scene<'a> {
    /// The quads.
    pub list: &'a DrawList,
    /// What their batches show.
    pub sprites: &'a Sprites,
    /// The rows that take a point (x, y, z, 1) to (column × w, row × w, w), in pixels from the top left corner.
    pub projection: [[f32; 4]; 3],
    /// The whole picture's width and height.
    pub size: [u32; 2],
    /// The part of the picture that is wanted. It is never empty.
    pub region: Region,
    /// Premultiplied.
    pub background: [u8; 4],
    /// How many threads the back end may use for this frame.
    pub(crate) threads: usize,
}

/// A rectangle of pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    /// Its first column.
    pub left: u32,
    /// Its first row.
    pub top: u32,
    /// Its columns.
    pub width: u32,
    /// Its rows.
    pub height: u32,
}

impl Region {
    pub(crate) fn whole([width, height]: [u32; 2]) -> Self {
        Self { left: 0, top: 0, width, height }
    }

    pub(crate) fn right(&self) -> u32 {
        self.left + self.width
    }

    pub(crate) fn bottom(&self) -> u32 {
        self.top + self.height
    }

    pub(crate) fn pixels(&self) -> f64 {
        f64::from(self.width) * f64::from(self.height)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self {
            left,
            top,
            width: self.right().max(other.right()) - left,
            height: self.bottom().max(other.bottom()) - top,
        }
    }
}

/// A quad's corners after [`Scene::projection`].
#[derive(Clone, Copy)]
pub(crate) struct Projected {
    pub x: f32x4,
    pub y: f32x4,
    pub w: f32x4,
}

impl Projected {
    #[inline]
    pub fn new(quad: &Quad, projection: &[[f32; 4]; 3]) -> Self {
        let (x, y, z) = (f32x4::from(quad.x), f32x4::from(quad.y), f32x4::from(quad.z));
        let apply = |[a, b, c, d]: [f32; 4]| x * a + y * b + z * c + d;
        Self { x: apply(projection[0]), y: apply(projection[1]), w: apply(projection[2]) }
    }

    /// The pixels that the quad may touch in a picture of this size.
    #[inline]
    pub fn region(&self, size: [u32; 2]) -> Option<Region> {
        let tame = |values: f32x4| values.abs().simd_lt(f32x4::splat(VAST));
        let ahead = self.w.simd_ge(f32x4::splat(NEAR));
        if !(tame(self.x) & tame(self.y) & tame(self.w)).all() || !ahead.any() {
            return None;
        }
        if !ahead.all() {
            return Some(Region::whole(size));
        }
        let range = |values: f32x4, side: u32| {
            let at = (values / self.w).fast_max(f32x4::splat(-1.0)).fast_min(f32x4::splat(side as f32));
            ((at.fast_reduce_min() as i32).max(0) as u32, ((at.fast_reduce_max() + 1.0) as i32 as u32).min(side))
        };
        let ((left, right), (top, bottom)) = (range(self.x, size[0]), range(self.y, size[1]));
        (left < right && top < bottom).then(|| Region { left, top, width: right - left, height: bottom - top })
    }
}
