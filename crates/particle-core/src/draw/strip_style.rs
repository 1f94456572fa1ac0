//! What trails, strips and beams share between an emitter's look and their points.

use super::QuadBuilder;
use super::strip::{Facing, StripPoint};
use crate::effect::appearance::{Glow, Visuals};
use crate::sim::pose::Transform4;
use wide::f32x4;

/// How far a strip's segments may stray from its curve, in pixels.
const TOLERANCE: f32 = 0.3;
/// In a view that does not give its scale, a particle of size 1 is taken to have this radius, as in a preview.
const UNIT_PIXELS: f32 = 10.0;

impl QuadBuilder<'_> {
    /// How far a segment may stray from its curve, where a pixel is this wide.
    #[inline(always)]
    pub(super) fn tolerance(&self, pixel: f32) -> f32 {
        TOLERANCE * if pixel > 0.0 { pixel } else { self.simulator.effect.unit_radius() / UNIT_PIXELS }
    }

    /// Each of four particles' red, green, blue and opacity, with the view's tint.
    #[inline(always)]
    pub(super) fn colors(&self, Visuals { color, opacity, .. }: &Visuals) -> [f32x4; 4] {
        f32x4::transpose([color.x * self.tint.x, color.y * self.tint.y, color.z * self.tint.z, *opacity * self.opacity])
    }

    /// What the strip or beam of the particle with this index faces. In 2D, all lie in the picture.
    pub(super) fn facing(&self, index: usize) -> Facing {
        if self.look.plane.is_none() || self.planar {
            return Facing::screen(self.view);
        }
        let transform = self.simulator.transform_of(self.emitter, index);
        let (right, up) = self.axes(transform.map(|&transform| Transform4::gather(|_| transform)).as_ref());
        Facing::plane(right.lane(0), up.lane(0), self.view)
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
        let color = point.color * f32x4::from([1.0, 1.0, 1.0, self.opacity * (1.0 - point.erosion)]);
        StripPoint { color, half_width: point.half_width * self.size, ..point }
    }
}
