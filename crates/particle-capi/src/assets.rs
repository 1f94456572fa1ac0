//! An effect's pictures and meshes, for a host to upload.

use crate::atlas::Atlas;
use crate::boundary::{Tagged, fill};
use crate::effect::{EFFECTS, ParticleEffect, item};
use crate::records::ParticleMeshVertex;
use crate::status::{ParticleStatus, guard};
use particle_render::backend::Texture;
use std::sync::Arc;

// SAFETY: each starts with its size, and holds only numbers and pointers.
unsafe impl Tagged for ParticlePicture {}
unsafe impl Tagged for ParticleMesh {}
unsafe impl Tagged for ParticleMeshPart {}

/// Premultiplied sRGB and alpha, four bytes a pixel, in rows from the top.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ParticlePicture {
    pub size: u32,
    pub width: u32,
    pub height: u32,
    /// Null if there is no picture.
    pub pixels: *const u8,
}

fn picture_of(texture: Option<&Arc<Texture>>) -> ParticlePicture {
    let level = texture.and_then(|texture| texture.levels().next());
    let ([width, height], pixels) = level.map_or(([0; 2], std::ptr::null()), |(size, bytes)| (size, bytes.as_ptr()));
    ParticlePicture { size: 0, width, height, pixels }
}

/// Gives the one texture that `particle_play_geometry` refers to. Sample it bilinearly, and make it no mip levels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn particle_effect_atlas(
    effect: *const ParticleEffect,
    atlas: *mut ParticlePicture,
) -> ParticleStatus {
    let describe = || {
        let loaded = EFFECTS.get(effect)?;
        let Atlas { size: [width, height], texels, .. } = loaded.atlas();
        Ok(ParticlePicture { size: 0, width: *width, height: *height, pixels: texels.as_ptr().cast() })
    };
    guard(|| unsafe { fill(atlas, "atlas", describe) })
}

/// Gives the sprite that a raw batch has the index of. One with no pixels is the disc, or as a map is white.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn particle_effect_sprite(
    effect: *const ParticleEffect,
    index: u32,
    sprite: *mut ParticlePicture,
) -> ParticleStatus {
    let describe = || {
        let loaded = EFFECTS.get(effect)?;
        item(loaded.effect.sprites(), index, "sprite").map(|_| picture_of(loaded.sprites.get(index)))
    };
    guard(|| unsafe { fill(sprite, "sprite", describe) })
}

/// Triangles that are counter-clockwise from outside, between -1 and 1.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ParticleMesh {
    pub size: u32,
    pub part_count: u32,
    pub vertices: *const ParticleMeshVertex,
    pub vertex_count: usize,
    pub indices: *const u32,
    pub index_count: usize,
}

/// Gives the mesh that a raw batch has the index of.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn particle_effect_mesh(
    effect: *const ParticleEffect,
    index: u32,
    mesh: *mut ParticleMesh,
) -> ParticleStatus {
    let describe = || {
        let loaded = EFFECTS.get(effect)?;
        let mesh = loaded.model(index)?.mesh();
        Ok(ParticleMesh {
            size: 0,
            part_count: mesh.parts().len() as u32,
            vertices: mesh.vertices().as_ptr().cast(),
            vertex_count: mesh.vertices().len(),
            indices: mesh.triangles().as_ptr().cast(),
            index_count: mesh.triangles().len() * 3,
        })
    };
    guard(|| unsafe { fill(mesh, "mesh", describe) })
}

/// A run of a mesh's indices, and the picture that it shows. With no pixels, it is white.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ParticleMeshPart {
    pub size: u32,
    pub first_index: u32,
    pub index_count: u32,
    pub width: u32,
    pub height: u32,
    /// As in a `ParticlePicture`.
    pub pixels: *const u8,
}

/// Gives one part of a mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn particle_effect_mesh_part(
    effect: *const ParticleEffect,
    mesh: u32,
    index: u32,
    part: *mut ParticleMeshPart,
) -> ParticleStatus {
    let describe = || {
        let loaded = EFFECTS.get(effect)?;
        let model = loaded.model(mesh)?;
        let part = item(model.mesh().parts(), index, "part")?;
        let ParticlePicture { width, height, pixels, .. } = picture_of(model.texture(part));
        let (first_index, index_count) = (part.triangles.start as u32 * 3, part.triangles.len() as u32 * 3);
        Ok(ParticleMeshPart { size: 0, first_index, index_count, width, height, pixels })
    };
    guard(|| unsafe { fill(part, "part", describe) })
}
