//! The surface that a strip's width lies in: the screen, or a fixed plane.

use super::View;
use crate::simd::{Vec3x4, max};
use glam::Vec3;
use wide::f32x4;

pub(super) struct Facing {
    pub right: Vec3x4,
    pub up: Vec3x4,
    forward: Vec3x4,
    /// The origin, in a parallel projection.
    eye: Vec3x4,
    /// Whether the view is in perspective, and whether the surface is too.
    has_eye: bool,
    divides: bool,
    pixel: f32x4,
}

impl Facing {
    pub fn screen(view: &View) -> Self {
        let plane = Self::plane(Vec3x4::splat(view.right), Vec3x4::splat(view.up), view);
        Self { divides: plane.has_eye, ..plane }
    }

    pub fn plane(right: Vec3x4, up: Vec3x4, view: &View) -> Self {
        Self {
            right,
            up,
            forward: Vec3x4::splat(view.forward),
            eye: Vec3x4::splat(view.eye.unwrap_or_default()),
            has_eye: view.eye.is_some(),
            divides: false,
            pixel: view.pixel.into(),
        }
    }

    /// About the angle by which a path turns on the surface at the middle of three points, in radians.
    pub fn turn(&self, points: [Vec3; 3]) -> f32 {
        let [first, middle, last] = points.map(|point| self.project(Vec3x4::splat(point)).0.lane(0));
        let direction = |from: Vec3, to: Vec3| (to.truncate() * from.z - from.truncate() * to.z).normalize_or_zero();
        direction(first, middle).distance(direction(middle, last))
    }

    /// The x × w, y × w and w of four points on the surface, and a pixel's width at each.
    #[inline(always)]
    pub fn project(&self, points: Vec3x4) -> (Vec3x4, f32x4) {
        let sight = points - self.eye;
        let depth = if self.has_eye { sight.dot(self.forward) } else { f32x4::ONE };
        let w = if self.divides { depth } else { f32x4::ONE };
        (Vec3x4 { x: sight.dot(self.right), y: sight.dot(self.up), z: w }, max(depth, f32x4::ZERO) * self.pixel)
    }
}
