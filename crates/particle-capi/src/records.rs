//! The core's own records, as C declares them. Their arrays are lent as they are, so these never change.

use particle_core::mesh::Vertex;
use particle_core::{MaterialParams, MeshInstance, Particle, PointLight, Quad, Shading};

/// One live particle, in 60 bytes.
#[repr(C)]
pub struct ParticleSample {
    pub position: [f32; 3],
    /// In units a second.
    pub velocity: [f32; 3],
    /// sRGB, from 0 to 1.
    pub color: [f32; 3],
    /// As it is authored, where 1 is a radius of a fiftieth of the field.
    pub size: f32,
    pub opacity: f32,
    pub stretch: f32,
    pub age_ms: f32,
    /// From 0 at birth to 1.
    pub life: f32,
    pub emitter: u32,
}

/// A tinted, textured quad, in 64 bytes. Its corners are the sprite's bottom left, bottom right, top right and top left.
#[repr(C)]
pub struct ParticleQuad {
    pub x: [f32; 4],
    pub y: [f32; 4],
    pub z: [f32; 4],
    /// Straight sRGB and opacity along the bottom edge, and then along the top.
    pub colors: [u8; 8],
    /// The left, top, right and bottom of the part of the sprite that it shows, where 65,535 is the whole side.
    pub uv: [u16; 4],
}

/// The part of a material that differs from quad to quad, in 64 bytes. The manual's page on materials gives the fields.
#[repr(C)]
pub struct ParticleShading {
    pub cell: [u16; 4],
    pub next_cell: [u16; 4],
    pub span: [f32; 2],
    pub pixels: [f32; 2],
    pub scroll: [f32; 2],
    pub map_scroll: [f32; 2],
    pub erosion: [f32; 2],
    pub cell_blend: f32,
    pub warp_phase: f32,
}

/// The part of a material that all its quads share, as the 64 floats that the manual's page on materials gives.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ParticleMaterial {
    pub floats: [f32; 64],
}

/// One placed and tinted copy of a mesh, in 64 bytes.
#[repr(C)]
pub struct ParticleInstance {
    /// The three rows of the matrix that places a vertex (x, y, z, 1).
    pub rows: [f32; 12],
    /// Straight sRGB and opacity.
    pub color: [u8; 4],
    pub reserved: [u32; 3],
}

/// A corner of a mesh, in 36 bytes.
#[repr(C)]
pub struct ParticleMeshVertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    /// From (0, 0) at the picture's bottom left. It repeats.
    pub uv: [f32; 2],
    /// Straight sRGB and opacity.
    pub color: [u8; 4],
}

/// A point light, in 32 bytes. At a distance d it gives about color x intensity x radius / d, fading out at `radius`.
#[repr(C)]
pub struct ParticleLight {
    pub position: [f32; 3],
    pub radius: f32,
    /// Linear.
    pub color: [f32; 3],
    pub intensity: f32,
}

macro_rules! assert_same_layout {
    ($($ours:ty = $theirs:ty { $($field:ident)* })*) => {
        const _: () = {$(
            assert!(size_of::<$ours>() == size_of::<$theirs>());
            $(assert!(std::mem::offset_of!($ours, $field) == std::mem::offset_of!($theirs, $field));)*
        )*};
    };
}

assert_same_layout! {
    ParticleSample = Particle { position velocity color size opacity stretch age_ms life emitter }
    ParticleQuad = Quad { x y z colors uv }
    ParticleShading = Shading { cell next_cell span pixels scroll map_scroll erosion cell_blend warp_phase }
    ParticleMaterial = MaterialParams {}
    ParticleInstance = MeshInstance { rows color }
    ParticleMeshVertex = Vertex { position normal uv color }
    ParticleLight = PointLight { position radius color intensity }
}
