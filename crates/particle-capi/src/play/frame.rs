//! A frame as the draw list's own streams, for a renderer that has the material function.

use super::{ParticlePlay, Play, with_play};
use crate::boundary::{Tagged, fill, read};
use crate::records::{ParticleInstance, ParticleLight, ParticleMaterial, ParticleQuad, ParticleShading};
use crate::status::ParticleStatus;
use crate::view::{Camera, ParticleView};
use particle_core::{Batch, DrawList, MeshBatch};

/// A run of quads that draw alike, in 32 bytes.
///
/// A pixel's source is the sprite's texel times the quad's premultiplied colour, with red, green and blue also times
/// `intensity`. It is added to the picture, once that is dimmed by the source's alpha times `covering`.
#[repr(C)]
pub struct ParticleBatch {
    pub first_quad: u32,
    pub quad_count: u32,
    pub sprite: u32,
    /// An index into the frame's materials, or 0 for none.
    pub material: u32,
    pub intensity: f32,
    /// From 0 for added light to 1 for smoke.
    pub covering: f32,
    /// The distance from what is behind it within which a pixel fades, or 0.
    pub soft: f32,
    pub reserved: u32,
}

/// A run of instances that draw alike, in 304 bytes. Its `intensity`, `covering` and `soft` are as for quads.
#[repr(C)]
pub struct ParticleMeshBatch {
    pub first_instance: u32,
    pub instance_count: u32,
    pub mesh: u32,
    /// With -1, each of the mesh's parts shows its own picture.
    pub sprite: i32,
    /// 0 is opaque and comes first, 1 is blended before the quads, and 2 after them.
    pub pass: u32,
    /// 0 is all triangles, 1 those that face away, and 2 those that face the viewer.
    pub faces: u32,
    pub intensity: f32,
    pub covering: f32,
    pub soft: f32,
    pub reserved: [u32; 3],
    pub material: ParticleMaterial,
}

/// All that a play draws now, in order.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ParticleFrame {
    pub size: u32,
    pub quads: *const ParticleQuad,
    pub quad_count: usize,
    /// Beside the quads, as far as the last that has a material.
    pub shading: *const ParticleShading,
    pub shading_count: usize,
    pub batches: *const ParticleBatch,
    pub batch_count: usize,
    pub materials: *const ParticleMaterial,
    pub material_count: usize,
    pub instances: *const ParticleInstance,
    /// Beside the instances.
    pub instance_shading: *const ParticleShading,
    pub instance_count: usize,
    pub mesh_batches: *const ParticleMeshBatch,
    pub mesh_batch_count: usize,
    pub lights: *const ParticleLight,
    pub light_count: usize,
}

// SAFETY: it starts with its size, and holds only numbers and pointers.
unsafe impl Tagged for ParticleFrame {}

/// Those that C cannot read as they are.
#[derive(Default)]
pub struct Streams {
    batches: Vec<ParticleBatch>,
    mesh_batches: Vec<ParticleMeshBatch>,
}

fn batch_record(batch: &Batch) -> ParticleBatch {
    ParticleBatch {
        first_quad: batch.quads.start as u32,
        quad_count: batch.quads.len() as u32,
        sprite: batch.sprite,
        material: batch.material,
        intensity: batch.intensity,
        covering: batch.covering(),
        soft: batch.soft,
        reserved: 0,
    }
}

fn mesh_batch_record(batch: &MeshBatch) -> ParticleMeshBatch {
    ParticleMeshBatch {
        first_instance: batch.instances.start as u32,
        instance_count: batch.instances.len() as u32,
        mesh: batch.mesh,
        sprite: batch.sprite.map_or(-1, |sprite| sprite as i32),
        pass: batch.pass as u32,
        faces: batch.faces as u32,
        intensity: batch.intensity,
        covering: batch.covering(),
        soft: batch.soft,
        reserved: [0; 3],
        material: ParticleMaterial { floats: bytemuck::cast(batch.material) },
    }
}

impl Streams {
    fn describe(&mut self, list: &DrawList) -> ParticleFrame {
        self.batches.clear();
        self.batches.extend(list.batches().iter().map(batch_record));
        self.mesh_batches.clear();
        self.mesh_batches.extend(list.mesh_batches().iter().map(mesh_batch_record));
        ParticleFrame {
            size: 0,
            quads: list.quads().as_ptr().cast(),
            quad_count: list.quads().len(),
            shading: list.shading().as_ptr().cast(),
            shading_count: list.shading().len(),
            batches: self.batches.as_ptr(),
            batch_count: self.batches.len(),
            materials: list.materials().as_ptr().cast(),
            material_count: list.materials().len(),
            instances: list.instances().as_ptr().cast(),
            instance_shading: list.instance_shading().as_ptr().cast(),
            instance_count: list.instances().len(),
            mesh_batches: self.mesh_batches.as_ptr(),
            mesh_batch_count: self.mesh_batches.len(),
            lights: list.lights().as_ptr().cast(),
            light_count: list.lights().len(),
        }
    }
}

/// Gives a frame as raw streams. They last until the next call of this or of `particle_play_geometry` on the play.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn particle_play_frame(
    play: *mut ParticlePlay,
    view: *const ParticleView,
    frame: *mut ParticleFrame,
) -> ParticleStatus {
    with_play(play, |Play { simulator, list, streams, .. }| {
        let camera = Camera::new(unsafe { read(view, "view") }?)?;
        let draw = || {
            simulator.draw(&camera.view, list);
            Ok(streams.describe(list))
        };
        unsafe { fill(frame, "frame", draw) }
    })
}
