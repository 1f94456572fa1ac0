//! Where a game has put an effect. The simulation runs in the field's own space, and a pose moves only the result.

use crate::math::lerp;
use crate::simd::{Vec3x4, four};
use glam::Vec3;
use wide::f32x4;

/// A position, rotation and scale for an effect. Its forces turn and scale with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// Where `anchor` goes.
    pub position: [f32; 3],
    /// A quaternion: x, y, z, w.
    pub rotation: [f32; 4],
    /// Multiplies distances and sizes.
    pub scale: f32,
    /// The point of the field that the effect turns and scales about.
    pub anchor: [f32; 3],
}

impl Default for Pose {
    fn default() -> Self {
        Self { position: [0.0; 3], rotation: [0.0, 0.0, 0.0, 1.0], scale: 1.0, anchor: [0.0; 3] }
    }
}

fn dot(a: [f32; 4], b: [f32; 4]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
}

impl Pose {
    pub(super) fn is_finite(&self) -> bool {
        self.position.iter().chain(&self.rotation).chain(&self.anchor).chain([&self.scale]).all(|part| part.is_finite())
    }

    pub(super) fn towards(&self, to: &Self, t: f32) -> Self {
        let short_way = if dot(self.rotation, to.rotation) < 0.0 { -1.0 } else { 1.0 };
        Self {
            position: lerp(Vec3::from(self.position), to.position.into(), t).into(),
            rotation: [0, 1, 2, 3].map(|part| lerp(self.rotation[part], to.rotation[part] * short_way, t)),
            scale: lerp(self.scale, to.scale, t),
            anchor: lerp(Vec3::from(self.anchor), to.anchor.into(), t).into(),
        }
    }

    pub(super) fn transform(&self) -> Transform {
        let norm = dot(self.rotation, self.rotation);
        let [x, y, z, w] = self.rotation;
        let imaginary = Vec3::new(x, y, z);
        let twice = if norm.is_normal() { 2.0 / norm } else { 0.0 };
        let axes = Vec3::AXES.map(|axis| axis + imaginary.cross(imaginary.cross(axis) + axis * w) * twice);
        let transform = Transform { axes, origin: Vec3::ZERO, scale: self.scale };
        Transform { origin: Vec3::from(self.position) - transform.vector(self.anchor.into()), ..transform }
    }
}

/// A pose as a rotation matrix, a translation and a uniform scale.
#[derive(Clone, Copy)]
pub(crate) struct Transform {
    /// Unit vectors.
    axes: [Vec3; 3],
    origin: Vec3,
    pub scale: f32,
}

impl Transform {
    pub fn point(&self, p: Vec3) -> Vec3 {
        self.origin + self.vector(p)
    }

    #[inline]
    pub fn vector(&self, v: Vec3) -> Vec3 {
        (self.axes[0] * v.x + self.axes[1] * v.y + self.axes[2] * v.z) * self.scale
    }
}

/// The transforms of four particles.
#[derive(Clone, Copy)]
pub(crate) struct Transform4 {
    axes: [Vec3x4; 3],
    origin: Vec3x4,
    pub scale: f32x4,
}

impl Transform4 {
    #[inline(always)]
    pub fn gather(transform: impl Fn(usize) -> Transform) -> Self {
        let transforms = four(transform);
        let axis = |axis: usize| Vec3x4::gather(|lane| transforms[lane].axes[axis]);
        let origin = Vec3x4::gather(|lane| transforms[lane].origin);
        let scale = four(|lane| transforms[lane].scale).into();
        Self { axes: [axis(0), axis(1), axis(2)], origin, scale }
    }

    /// The unit vector that one of the field's axes points along. A negative scale reverses it.
    #[inline(always)]
    pub fn axis(&self, axis: usize) -> Vec3x4 {
        self.axes[axis] * self.handedness()
    }

    /// −1 where it mirrors, and otherwise 1.
    #[inline(always)]
    pub fn handedness(&self) -> f32x4 {
        self.scale.simd_lt(f32x4::ZERO).select(-f32x4::ONE, f32x4::ONE)
    }

    /// Turns and mirrors a vector, and keeps its length.
    #[inline(always)]
    pub fn direction(&self, v: Vec3x4) -> Vec3x4 {
        (self.axes[0] * v.x + self.axes[1] * v.y + self.axes[2] * v.z) * self.handedness()
    }

    #[inline(always)]
    pub fn vector(&self, v: Vec3x4) -> Vec3x4 {
        (self.axes[0] * v.x + self.axes[1] * v.y + self.axes[2] * v.z) * self.scale
    }

    #[inline(always)]
    pub fn point(&self, p: Vec3x4) -> Vec3x4 {
        self.origin + self.vector(p)
    }
}
