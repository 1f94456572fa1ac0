use crate::model::Blend;
use glam::Vec3;

/// Who is looking. Stretch, the fade of tiny particles and depth order all depend on it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// The radius of a particle of size 1, in place of [`Effect::unit_radius`](crate::Effect::unit_radius).
    pub unit_radius: Option<f32>,
    /// Multiplies every particle's red, green, blue and opacity. Each is from 0 to 1.
    pub tint: [f32; 4],
    /// The blend of emitters that declare none.
    pub blend: Blend,
    /// Leaves out each emitter whose entry here is true.
    pub hidden: Vec<bool>,
    pub(super) right: Vec3,
    pub(super) up: Vec3,
    pub(super) forward: Vec3,
    /// None for a parallel projection.
    pub(super) eye: Option<Vec3>,
    /// A pixel's width in field units; in perspective, at one unit of depth.
    pub(super) pixel: f32,
}

impl View {
    /// Looks straight at the xy plane.
    pub fn planar(pixels_per_unit: f32) -> Self {
        Self::orthographic([1.0, 0.0, 0.0], [0.0, 1.0, 0.0], pixels_per_unit)
    }

    /// A parallel projection. `right` and `up` are the screen's axes, as unit vectors.
    pub fn orthographic(right: [f32; 3], up: [f32; 3], pixels_per_unit: f32) -> Self {
        let (right, up) = (Vec3::from(right), Vec3::from(up));
        Self {
            unit_radius: None,
            tint: [1.0; 4],
            blend: Blend::Additive,
            hidden: Vec::new(),
            right,
            up,
            forward: up.cross(right),
            eye: None,
            pixel: if pixels_per_unit > 0.0 { 1.0 / pixels_per_unit } else { 0.0 },
        }
    }

    /// A camera at `eye`. `focal_pixels` is the pixels that one unit spans at one unit of depth: half the viewport's
    /// height over the tangent of half its field of view.
    pub fn perspective(eye: [f32; 3], right: [f32; 3], up: [f32; 3], focal_pixels: f32) -> Self {
        Self { eye: Some(eye.into()), ..Self::orthographic(right, up, focal_pixels) }
    }

    /// A pixel's width at a point.
    #[inline]
    pub(super) fn pixel_at(&self, point: Vec3) -> f32 {
        self.eye.map_or(self.pixel, |eye| (point - eye).dot(self.forward).max(0.0) * self.pixel)
    }

    /// The part of a velocity that shows on screen, as a vector across the view at that point's depth.
    #[inline]
    pub(super) fn across(&self, point: Vec3, velocity: Vec3) -> Vec3 {
        let sight =
            self.eye.map(|eye| point - eye).filter(|sight| sight.dot(self.forward) > 1e-6).unwrap_or(self.forward);
        velocity - sight * (velocity.dot(self.forward) / sight.dot(self.forward))
    }
}
