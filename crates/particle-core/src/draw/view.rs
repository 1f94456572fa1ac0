use crate::model::Blend;
use crate::simd::{Floats, Vectors, max};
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
    /// Whether the renderer draws [meshes](crate::DrawList::mesh_batches). If not, each is a quad of about its size.
    pub meshes: bool,
    /// Adds the floor and the colliders of a 3D effect, as opaque meshes.
    pub scenery: bool,
    /// The [`Batch::soft`](crate::Batch::soft) of emitters that declare none, in field units. It leaves alone meshes,
    /// and quads that can lie flat on a surface.
    pub soft: f32,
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
            meshes: false,
            scenery: false,
            soft: 0.0,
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

    pub(super) fn usable_tint(&self) -> [f32; 4] {
        self.tint.map(|channel| if channel.is_nan() { 1.0 } else { channel.clamp(0.0, 1.0) })
    }

    /// A pixel's width at some points.
    #[inline(always)]
    pub(super) fn pixel_at<V: Vectors>(&self, point: V) -> V::Floats {
        let pixel = point.parts()[0].filled(self.pixel);
        let Some(eye) = self.eye else { return pixel };
        max((point - point.filled(eye)).dot(point.filled(self.forward)), pixel.filled(0.0)) * pixel
    }

    /// The parts of some velocities that show on screen, as vectors across the view at each point's depth.
    #[inline(always)]
    pub(super) fn across<V: Vectors>(&self, point: V, velocity: V) -> V {
        let forward = point.filled(self.forward);
        let away = velocity.dot(forward);
        let Some(eye) = self.eye else { return velocity - forward * away };
        let sight = point - point.filled(eye);
        velocity - sight * (away / max(sight.dot(forward), away.filled(1e-6)))
    }
}
