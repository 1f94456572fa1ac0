//! The parts of a draw list that typed arrays cannot read as they are, as floats.

use particle_core::model::Blend;
use particle_core::{Batch, DrawList, MaterialParams, MeshBatch};

#[derive(Default)]
pub(crate) struct Streams {
    /// The first quad, the number of quads, the sprite, 1 for alpha, 1 if the blend is declared, and the intensity.
    pub batches: Vec<[f32; 6]>,
    /// Each batch's material and additive share. Empty if they are all 0.
    pub batch_materials: Vec<[f32; 2]>,
    /// Each batch's soft distance. Empty if they are all 0.
    pub batch_soft: Vec<f32>,
    /// The first instance, the number of instances, the sprite or −1, 1 for alpha, the mesh, the intensity, the pass,
    /// the faces, the additive share and the soft distance, and then two spare floats.
    pub mesh_batches: Vec<[f32; 12]>,
    /// Each of those batches' material.
    pub mesh_materials: Vec<MaterialParams>,
}

impl Streams {
    pub fn fill(&mut self, list: &DrawList) {
        let batches = list.batches();
        self.batches.clear();
        self.batches.extend(batches.iter().map(batch_floats));
        self.batch_materials.clear();
        if batches.iter().any(|batch| batch.material != 0 || batch.additive != 0.0) {
            self.batch_materials.extend(batches.iter().map(|batch| [batch.material as f32, batch.additive]));
        }
        self.batch_soft.clear();
        if batches.iter().any(|batch| batch.soft != 0.0) {
            self.batch_soft.extend(batches.iter().map(|batch| batch.soft));
        }
        self.mesh_batches.clear();
        self.mesh_batches.extend(list.mesh_batches().iter().map(mesh_batch_floats));
        self.mesh_materials.clear();
        self.mesh_materials.extend(list.mesh_batches().iter().map(|batch| batch.material));
    }
}

fn batch_floats(batch: &Batch) -> [f32; 6] {
    let first = batch.quads.start as f32;
    let count = batch.quads.len() as f32;
    let alpha = batch.blend == Blend::Alpha;
    [first, count, batch.sprite as f32, alpha.into(), batch.declared.into(), batch.intensity]
}

fn mesh_batch_floats(batch: &MeshBatch) -> [f32; 12] {
    [
        batch.instances.start as f32,
        batch.instances.len() as f32,
        batch.sprite.map_or(-1.0, |sprite| sprite as f32),
        (batch.blend == Blend::Alpha).into(),
        batch.mesh as f32,
        batch.intensity,
        (batch.pass as u8).into(),
        (batch.faces as u8).into(),
        batch.additive,
        batch.soft,
        0.0,
        0.0,
    ]
}
