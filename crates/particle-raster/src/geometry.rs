//! Rectangles of pixels, the viewer, and quads on screen.

use crate::simd::{Uv, Vec3x4};
use glam::{Vec2, Vec3};
use particle_core::Quad;
use std::ops::{Range, Sub};
use wide::f32x4;

/// Whatever has a smaller w than this is too near the camera, and is clipped.
pub const NEAR: f32 = 0.01;
/// A quad is left out unless every projected coordinate is smaller than this, which keeps its arithmetic finite.
pub const MAX_COORDINATE: f32 = 1e12;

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

#[doc(hidden)]
impl Region {
    #[inline]
    pub fn whole([width, height]: [u32; 2]) -> Self {
        Self { left: 0, top: 0, width, height }
    }

    #[inline]
    pub fn right(&self) -> u32 {
        self.left + self.width
    }

    #[inline]
    pub fn bottom(&self) -> u32 {
        self.top + self.height
    }

    #[inline]
    pub fn pixels(&self) -> f64 {
        f64::from(self.width) * f64::from(self.height)
    }

    #[inline]
    pub fn shares_rows(&self, other: Self) -> bool {
        (self.top < other.bottom()) & (self.bottom() > other.top)
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        let left = self.left.min(other.left);
        let top = self.top.min(other.top);
        let width = self.right().max(other.right()) - left;
        let height = self.bottom().max(other.bottom()) - top;
        Self { left, top, width, height }
    }
}

/// The x at which a row enters a polygon, and that at which it leaves.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub start: f32,
    pub end: f32,
}

impl Span {
    #[inline(always)]
    pub fn columns(self) -> Range<u32> {
        self.start as i32 as u32..(self.end + 0.5) as i32 as u32
    }

    /// A mask of the pixels whose centres are inside it.
    #[inline(always)]
    pub fn contains(self, x: f32x4) -> f32x4 {
        x.simd_ge(f32x4::splat(self.start)) & x.simd_lt(f32x4::splat(self.end))
    }
}

/// Where a frame is seen from.
#[derive(Clone, Copy)]
pub struct Viewer {
    /// `None` if the projection is parallel.
    pub eye: Option<Vec3>,
    /// A unit vector.
    pub forward: Vec3,
}

impl Viewer {
    /// That of a 2D effect.
    pub const FRONT: Self = Self { eye: None, forward: Vec3::NEG_Z };

    /// The direction in which it sees a point, at any length.
    #[inline]
    pub(crate) fn sight(&self, point: Vec3) -> Vec3 {
        self.eye.map_or(self.forward, |eye| point - eye)
    }

    #[inline]
    pub(crate) fn depth(&self, point: Vec3) -> f32 {
        (point - self.eye.unwrap_or_default()).dot(self.forward)
    }
}

/// From the bottom left, counter-clockwise.
#[inline]
pub(crate) fn corners_of(quad: &Quad) -> [Vec3; 4] {
    std::array::from_fn(|index| Vec3::new(quad.x[index], quad.y[index], quad.z[index]))
}

/// A value that changes evenly over each of a quad's two triangles.
#[derive(Clone, Copy)]
pub(crate) struct QuadPlane<T> {
    pub origin: T,
    per_u: T,
    per_v: T,
    /// How far the top right corner is from where a parallelogram's would be.
    skew: T,
}

impl<T: Copy + Sub<Output = T>> QuadPlane<T> {
    #[inline]
    pub fn new([a, b, c, d]: [T; 4]) -> Self {
        Self { origin: a, per_u: b - a, per_v: d - a, skew: (c - b) - (d - a) }
    }
}

impl QuadPlane<f32> {
    #[inline(always)]
    pub fn at(&self, Uv { u, v }: Uv) -> f32x4 {
        u * self.per_u + v * self.per_v + u.fast_min(v) * self.skew + self.origin
    }
}

impl QuadPlane<Vec3> {
    #[inline(always)]
    pub fn at(&self, uv: Uv) -> Vec3x4 {
        let Self { origin, per_u, per_v, skew } = self;
        let along = |axis: usize| {
            QuadPlane { origin: origin[axis], per_u: per_u[axis], per_v: per_v[axis], skew: skew[axis] }.at(uv)
        };
        Vec3x4 { x: along(0), y: along(1), z: along(2) }
    }
}

/// A quad's corners in homogeneous pixels: column × w, row × w, and w.
#[derive(Clone, Copy)]
pub struct Projected {
    x: f32x4,
    y: f32x4,
    w: f32x4,
}

impl Projected {
    /// `projection` is the rows of the matrix that takes (x, y, z, 1) there.
    #[inline]
    pub fn new(quad: &Quad, projection: &[[f32; 4]; 3]) -> Self {
        let (x, y, z) = (f32x4::from(quad.x), f32x4::from(quad.y), f32x4::from(quad.z));
        let apply = |[a, b, c, d]: [f32; 4]| x * a + y * b + z * c + d;
        Self { x: apply(projection[0]), y: apply(projection[1]), w: apply(projection[2]) }
    }

    /// Of corners that are already in pixels.
    #[inline]
    pub(crate) fn flat(corners: [Vec2; 4]) -> Self {
        Self { x: corners.map(|at| at.x).into(), y: corners.map(|at| at.y).into(), w: f32x4::ONE }
    }

    /// The pixels that the quad may touch in a picture of this size.
    #[inline]
    pub fn region(&self, size: [u32; 2]) -> Option<Region> {
        let in_range = |values: f32x4| values.abs().simd_lt(f32x4::splat(MAX_COORDINATE));
        let ahead = self.w.simd_ge(f32x4::splat(NEAR));
        if !(in_range(self.x) & in_range(self.y) & in_range(self.w)).all() || !ahead.any() {
            return None;
        }
        if !ahead.all() {
            return Some(Region::whole(size));
        }
        let range = |values: f32x4, side: u32| {
            let at = (values / self.w).fast_max(f32x4::splat(-1.0)).fast_min(f32x4::splat(side as f32));
            ((at.fast_reduce_min() as i32).max(0) as u32, ((at.fast_reduce_max() + 1.0) as i32 as u32).min(side))
        };
        let (left, right) = range(self.x, size[0]);
        let (top, bottom) = range(self.y, size[1]);
        (left < right && top < bottom).then(|| Region { left, top, width: right - left, height: bottom - top })
    }

    /// In pixels, whether in the picture or not. It is infinite if the quad reaches behind the camera.
    #[inline]
    pub fn area(&self) -> f64 {
        if self.w.simd_lt(f32x4::splat(NEAR)).any() {
            return f64::INFINITY;
        }
        let [x, y] = [self.x, self.y].map(|values| (values / self.w).to_array().map(f64::from));
        ((x[2] - x[0]) * (y[3] - y[1]) - (y[2] - y[0]) * (x[3] - x[1])).abs() / 2.0
    }

    /// Each corner's column × w, row × w and w.
    #[inline]
    pub(crate) fn homogeneous(&self) -> [[f32; 4]; 3] {
        [self.x.to_array(), self.y.to_array(), self.w.to_array()]
    }

    /// The corners in pixels, if the quad is a parallelogram that faces the camera.
    #[inline]
    pub(crate) fn parallelogram(&self) -> Option<[Vec2; 4]> {
        let corners = to_points(self.x / self.w, self.y / self.w);
        let w = self.w.to_array()[0];
        let faces_camera = (self.w - w).abs().simd_le(f32x4::splat(w * 1e-4)).all();
        (faces_camera && is_parallelogram(corners)).then_some(corners)
    }

    /// See [`mean_size`].
    #[inline]
    pub(crate) fn mean_size(&self) -> Vec2 {
        let w = self.w.fast_max(f32x4::splat(NEAR));
        mean_size(to_points(self.x / w, self.y / w))
    }
}

#[inline(always)]
pub(crate) fn to_points(x: f32x4, y: f32x4) -> [Vec2; 4] {
    let (x, y) = (x.to_array(), y.to_array());
    [Vec2::new(x[0], y[0]), Vec2::new(x[1], y[1]), Vec2::new(x[2], y[2]), Vec2::new(x[3], y[3])]
}

/// To within a hundredth of a pixel.
#[inline(always)]
pub(crate) fn is_parallelogram([a, b, c, d]: [Vec2; 4]) -> bool {
    (a + c - b - d).length_squared() < 1e-4
}

/// The mean length of a quad's bottom and top edges, and that of its left and right edges.
#[inline(always)]
pub(crate) fn mean_size([a, b, c, d]: [Vec2; 4]) -> Vec2 {
    Vec2::new(a.distance(b) + d.distance(c), a.distance(d) + b.distance(c)) / 2.0
}
