//! From an emitter's look to the points of its trails, strips and beams.

use super::QuadBuilder;
use super::facing::Facing;
use super::quads::pack_rgb;
use super::strip::{StripPoints, Strips};
use crate::effect::appearance::{Glow, Visuals};
use crate::math::lerp;
use crate::simd::Vec3x4;
use crate::transform::Transform4;
use glam::Vec3;
use wide::f32x4;

/// How far a strip's segments may stray from its curve, in pixels.
const TOLERANCE: f32 = 0.3;
/// In a view that does not give its scale, a particle of size 1 is taken to have this radius, as in a preview.
const UNIT_PIXELS: f32 = 10.0;

/// The most that a half-width may change along one segment, in tolerances. A quad that tapers skews its sprite by half
/// of that, which a plain cross-section hides better.
pub(super) fn taper_step(may_skew: bool) -> f32 {
    if may_skew { 7.0 } else { 2.0 }
}

/// One lane of [`StripPoints`], for strips that are built one at a time.
#[derive(Clone, Copy)]
pub(super) struct StripPoint {
    pub position: Vec3,
    pub color: f32x4,
    pub half_width: f32,
    pub v: f32,
    pub erosion: f32,
}

impl StripPoint {
    pub fn lerp(&self, to: &Self, t: f32) -> Self {
        Self {
            position: lerp(self.position, to.position, t),
            color: lerp(self.color, to.color, t),
            half_width: lerp(self.half_width, to.half_width, t),
            v: lerp(self.v, to.v, t),
            erosion: lerp(self.erosion, to.erosion, t),
        }
    }
}

impl Strips {
    /// Adds a point to the first strip.
    #[inline(never)]
    pub fn push_one(&mut self, point: StripPoint) {
        let [red, green, blue, opacity] = point.color.to_array();
        self.extend(1)[0] = StripPoints {
            active: bytemuck::cast([u32::MAX, 0, 0, 0]),
            position: Vec3x4::splat(point.position),
            rgb: pack_rgb(Vec3x4::splat(Vec3::new(red, green, blue))),
            opacity: opacity.into(),
            half_width: point.half_width.into(),
            v: point.v.into(),
            erosion: point.erosion.into(),
        };
    }
}

impl QuadBuilder<'_> {
    /// How far a segment may stray from its curve, where a pixel is this wide.
    #[inline(always)]
    pub(super) fn tolerance(&self, pixel: f32x4) -> f32x4 {
        pixel.simd_gt(f32x4::ZERO).select(pixel, (self.unit_radius / UNIT_PIXELS).into()) * TOLERANCE
    }

    /// The same, at one point.
    pub(super) fn tolerance_at(&self, position: Vec3, facing: &Facing) -> f32 {
        self.tolerance(facing.project(Vec3x4::splat(position)).1).as_array()[0]
    }

    /// Four particles' red, green, blue and opacity, with the view's tint.
    #[inline(always)]
    pub(super) fn tinted(&self, Visuals { color, opacity, .. }: &Visuals) -> [f32x4; 4] {
        [color.x * self.tint.x, color.y * self.tint.y, color.z * self.tint.z, *opacity * self.opacity]
    }

    /// What the strip or beam of the particle with this index faces. In 2D, all lie in the picture.
    pub(super) fn facing(&self, index: usize) -> Facing {
        if self.look.plane.is_none() || self.planar {
            return Facing::screen(self.view);
        }
        let transform = self.pool.orientation_of(index);
        let (right, up) = self.axes(transform.map(|transform| Transform4::gather(|_| transform)).as_ref());
        Facing::plane(right, up, self.view)
    }

    /// A point of a strip or a beam, with the curves that run along it.
    pub(super) fn profiled(&self, point: StripPoint, along: f32) -> StripPoint {
        let (width, tint) = self.look.profile.at(along, 1.0);
        StripPoint { half_width: point.half_width * width, color: point.color * tint, ..point }
    }
}

impl Glow {
    /// The glow's point around a strip's. It has no material, so it fades as the strip erodes.
    pub(super) fn around(&self, point: StripPoint) -> StripPoint {
        let color =
            point.color * f32x4::from([self.tint.x, self.tint.y, self.tint.z, self.opacity * (1.0 - point.erosion)]);
        StripPoint { color, half_width: point.half_width * self.size, ..point }
    }
}
