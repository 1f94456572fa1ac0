//! Joins plays' draw lists into the table that the GPU players draw from.

use crate::play::Play;
use crate::{Port, address};
use glam::Affine3A;
use particle_core::batcher::{Batcher, MeshAsset, MeshRun, Part};

/// A batcher, and its arguments and results as plain numbers.
#[derive(Default)]
pub struct Batch {
    batcher: Batcher,
    meshes: Vec<MeshAsset>,
    /// The first instance, their number, the mesh's id, the pass, the faces, 1 if it covers, and 1 if they are items of
    /// a device's frame.
    runs: Vec<[f32; 7]>,
    /// The quads and the runs of that frame, if the table has one.
    computed_quads: Option<u32>,
    computed_runs: Vec<MeshRun>,
}

/// Makes the batch, which is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn batch_new() -> Box<Batch> {
    Box::default()
}

/// Starts a table for a 2D game.
#[unsafe(no_mangle)]
pub extern "C" fn batch_begin_flat(batch: &mut Batch, has_depth: bool) {
    batch.batcher.begin_flat(has_depth);
}

/// Starts a table for a scene. The slots are the matrix from its space to the camera's.
#[unsafe(no_mangle)]
pub extern "C" fn batch_begin_sorted(port: &Port, batch: &mut Batch) {
    batch.batcher.begin_sorted(Affine3A::from_cols_array(&port.floats(0)));
}

/// Adds a play's last draw list. One that has particles on a device must be alone in its table.
///
/// The slots are the matrix from its space to the table's. The places are those of its pictures, and then for
/// each of its `meshes` the id, the triangles, and the first and the end of its own pictures.
#[unsafe(no_mangle)]
pub extern "C" fn batch_add(port: &Port, batch: &mut Batch, play: &mut Play, meshes: usize, has_quads: bool) {
    let texels = port.places.as_chunks().0;
    let (places, meshes) = texels.split_at(texels.len() - meshes);
    batch.meshes.clear();
    batch.meshes.extend(meshes.iter().map(|&[id, triangles, first, end]| MeshAsset {
        id: id as u32,
        triangles: triangles as usize,
        pictures: first as usize..end as usize,
    }));
    let matrix = Affine3A::from_cols_array(&port.floats(0)) * play.space.stretch.unwrap_or_default();
    let part = Part { list: &play.frame.list, matrix, places, meshes: &batch.meshes, has_quads };
    batch.batcher.add(&part);
    let is_offloaded = play.simulator.queued_work().is_some();
    if let (Some(computed), Some(view), true) = (&mut play.computed, &play.frame.view, is_offloaded) {
        batch.batcher.add_offloaded(&play.simulator, view, &part, &mut computed.frame);
        batch.computed_quads = Some(computed.frame.quads);
        batch.computed_runs.clone_from(&computed.frame.mesh_runs);
    }
}

/// Ends the table. Results: its texels; its quads; whether they cover, add light, declare a blend, are soft, and did
/// not all fit; whether meshes were cut; and the address and the number of the meshes' runs.
#[unsafe(no_mangle)]
pub extern "C" fn batch_finish(port: &mut Port, batch: &mut Batch) {
    let summary = batch.batcher.finish();
    batch.runs.clear();
    batch.runs.extend(batch.batcher.mesh_runs().iter().map(|run| numbers_of(run, false)));
    batch.runs.extend(batch.computed_runs.drain(..).map(|run| numbers_of(&run, true)));
    port.answer([
        batch.batcher.texels().len(),
        batch.computed_quads.take().map_or(summary.quads, |quads| quads as usize),
        summary.covers.into(),
        summary.adds_light.into(),
        summary.is_declared.into(),
        summary.is_soft.into(),
        summary.is_full.into(),
        batch.batcher.has_cut_meshes().into(),
        address(&batch.runs),
        batch.runs.len(),
    ]);
}

fn numbers_of(run: &MeshRun, is_computed: bool) -> [f32; 7] {
    let [first, count] = [run.instances.start as f32, run.instances.len() as f32];
    let [pass, faces] = [run.pass as u8, run.faces as u8].map(f32::from);
    [first, count, run.mesh as f32, pass, faces, run.covers.into(), is_computed.into()]
}

/// The address of the table, with room after it for a texture of this many texels.
#[unsafe(no_mangle)]
pub extern "C" fn batch_texels(batch: &mut Batch, count: usize) -> usize {
    address(batch.batcher.padded(count))
}
