//! A rotation, a translation and a uniform scale, for one particle or for four.

use crate::persist::persist;
use crate::simd::{Vec3x4, four};
use glam::Vec3;
use wide::f32x4;

/// A negative scale mirrors through the origin.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Transform {
    /// Unit vectors.
    pub axes: [Vec3; 3],
    pub origin: Vec3,
    pub scale: f32,
}

persist!(Transform { axes, origin, scale });

impl Default for Transform {
    fn default() -> Self {
        Self { axes: Vec3::AXES, origin: Vec3::ZERO, scale: 1.0 }
    }
}

impl Transform {
    /// No scale is taken to be nearer 0 than this, so that every transform has an inverse.
    pub const LEAST_SCALE: f32 = 1e-6;

    pub fn translation(origin: Vec3) -> Self {
        Self { origin, ..Self::default() }
    }

    pub fn scaling(scale: f32) -> Self {
        Self { scale, ..Self::default() }
    }

    /// By a quaternion of any length: x, y, z, w.
    pub fn rotation([x, y, z, w]: [f32; 4]) -> Self {
        let norm = x * x + y * y + z * z + w * w;
        let imaginary = Vec3::new(x, y, z);
        let twice = if norm.is_normal() { 2.0 / norm } else { 0.0 };
        let axes = Vec3::AXES.map(|axis| axis + imaginary.cross(imaginary.cross(axis) + axis * w) * twice);
        Self { axes, ..Self::default() }
    }

    pub fn point(&self, p: Vec3) -> Vec3 {
        self.origin + self.vector(p)
    }

    #[inline]
    pub fn vector(&self, v: Vec3) -> Vec3 {
        self.rotate(v) * self.scale
    }

    /// Turns and mirrors a vector, and keeps its length.
    pub fn direction(&self, v: Vec3) -> Vec3 {
        self.rotate(v) * self.handedness()
    }

    /// Turns a vector, as a mirror does the axis of a spin.
    #[inline]
    pub fn rotate(&self, v: Vec3) -> Vec3 {
        self.axes[0] * v.x + self.axes[1] * v.y + self.axes[2] * v.z
    }

    /// −1 if it mirrors, and otherwise 1.
    pub fn handedness(&self) -> f32 {
        if self.scale < 0.0 { -1.0 } else { 1.0 }
    }

    /// Does `first`, and then this.
    pub fn after(&self, first: &Self) -> Self {
        let axes = first.axes.map(|axis| self.rotate(axis));
        Self { axes, origin: self.point(first.origin), scale: self.scale * first.scale }
    }

    pub fn inverse(&self) -> Self {
        let axes = [0, 1, 2].map(|row| Vec3::from(self.axes.map(|axis| axis[row])));
        let scale = self.handedness() / self.scale.abs().max(Self::LEAST_SCALE);
        let inverse = Self { axes, origin: Vec3::ZERO, scale };
        Self { origin: -inverse.vector(self.origin), ..inverse }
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
