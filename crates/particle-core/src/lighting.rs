//! What lit particles are lit by. Colours here are linear light, and light of 1 shows a surface in its own colour.

use bytemuck::{Pod, Zeroable};

/// A light that a particle carries, in 32 bytes.
///
/// At a distance d, its light is `color` × `intensity` × `radius` / max(d, `radius` / 6) × (1 − (d / `radius`)⁴)², and
/// beyond `radius` it is none. Away from its centre, that is the point light of three.js and Godot with a decay of 1.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
#[non_exhaustive]
pub struct PointLight {
    /// In the space of the pose.
    pub position: [f32; 3],
    /// Above 0.
    pub radius: f32,
    /// Linear red, green and blue, from 0 to 1.
    pub color: [f32; 3],
    /// Above 0.
    pub intensity: f32,
}

/// A sun and ambient light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Daylight {
    /// The ambient light on a surface that faces up.
    pub sky: [f32; 3],
    /// The ambient light on one that faces down.
    pub ground: [f32; 3],
    /// A unit vector towards the sun.
    pub sun_direction: [f32; 3],
    /// The light on a surface that faces the sun.
    pub sun_color: [f32; 3],
}

impl Daylight {
    /// That of previews, and of players that are given no other. The sun is high, in front and to the left. It takes
    /// no surface beyond white, so daylight alone never blooms.
    pub const PREVIEW: Self = Self {
        sky: [0.26, 0.28, 0.33],
        ground: [0.09, 0.085, 0.08],
        sun_direction: [-0.36, 0.8, 0.48],
        sun_color: [0.74, 0.72, 0.66],
    };
}
