//! Gathers the meshes of many plays into runs that each take one draw.

use super::looks::Looks;
use super::{Part, Texel};
use crate::draw::sort::{Entry, ordered_bits, radix_sort};
use crate::draw::{Faces, MeshBatch, MeshInstance, MeshPass};
use crate::limits;
use glam::{Affine3A, Vec3};
use std::ops::Range;

/// What a table needs to know of a mesh.
#[derive(Clone, Debug, Default)]
pub struct MeshAsset {
    /// The same for all plays that draw these triangles.
    pub id: u32,
    /// How many it has.
    pub triangles: usize,
    /// Its pictures' part of [`Part::places`].
    pub pictures: Range<usize>,
}

/// Instances that are drawn together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MeshRun {
    /// Its part of the table's instances.
    pub instances: Range<usize>,
    /// A [`MeshAsset::id`].
    pub mesh: u32,
    /// When it is drawn.
    pub pass: MeshPass,
    /// Which triangles are drawn.
    pub faces: Faces,
    /// Whether it dims what is behind it.
    pub covers: bool,
    /// Its place among each play's blended batches, whose order matters.
    turn: usize,
    /// Its place among the runs as they were found.
    found: u32,
    /// Whether it is blended, and its instances are from several plays.
    needs_sorting: bool,
}

impl MeshRun {
    pub(super) fn of(batch: &MeshBatch, asset: &MeshAsset, instances: Range<usize>) -> Self {
        let MeshBatch { pass, faces, .. } = *batch;
        let covers = batch.covering() > 0.0;
        Self { instances, mesh: asset.id, pass, faces, covers, turn: 0, found: 0, needs_sorting: false }
    }
}

#[derive(Default)]
pub(super) struct Instances {
    pub are_cut: bool,
    /// In drawing order.
    runs: Vec<MeshRun>,
    records: Vec<[Texel; 4]>,
    /// Each record's nearness and run.
    order: Vec<Entry>,
    spare_order: Vec<Entry>,
    /// For each run as it was found, where its next instance goes.
    next: Vec<usize>,
}

impl Instances {
    pub fn len(&self) -> usize {
        self.records.len()
    }

    pub fn runs(&self) -> &[MeshRun] {
        &self.runs
    }

    pub fn clear(&mut self) {
        self.are_cut = false;
        self.runs.clear();
        self.records.clear();
        self.order.clear();
    }

    /// `to_view` is from the part's own space.
    pub fn add(&mut self, part: &Part, to_view: &Affine3A, looks: &mut Looks) {
        let batches = part.list.mesh_batches();
        let mut turn = 0;
        for (index, batch) in batches.iter().enumerate() {
            let Some(asset) = part.meshes.get(batch.mesh as usize) else { continue };
            let count = allowed(part, index);
            self.are_cut |= count < batch.instances.len();
            turn += usize::from(batch.pass != MeshPass::Opaque);
            let run = self.join(MeshRun { turn, found: self.runs.len() as u32, ..MeshRun::of(batch, asset, 0..count) });
            let style = looks.add_mesh_style(batch, part);
            for index in batch.instances.clone().take(count) {
                let (instance, shading) = (&part.list.instances()[index], &part.list.instance_shading()[index]);
                let centre = to_view.transform_point3(Vec3::from(instance.rows.map(|row| row[3])));
                self.order.push(Entry { key: ordered_bits(centre.z), quad: self.records.len() as u32, batch: run });
                self.records.push(record(instance, &part.matrix, looks.shaded(style, shading), shading.erosion[0]));
            }
        }
    }

    /// Adds to the run that is like this one, or starts it. Returns its `found`.
    fn join(&mut self, new: MeshRun) -> u32 {
        let kind = |run: &MeshRun| (run.pass, run.turn, run.mesh, run.faces, run.covers);
        if let Some(run) = self.runs.iter_mut().find(|run| kind(run) == kind(&new)) {
            run.instances.end += new.instances.end;
            run.needs_sorting = run.covers && run.pass != MeshPass::Opaque;
            return run.found;
        }
        let found = new.found;
        let place = self.runs.partition_point(|run| (run.pass, run.turn) <= (new.pass, new.turn));
        self.runs.insert(place, new);
        found
    }

    /// Writes the instances, run by run.
    pub fn finish(&mut self, into: &mut [[Texel; 4]]) {
        self.next.resize(self.runs.len(), 0);
        let mut first = 0;
        for run in &mut self.runs {
            run.instances = first..first + run.instances.len();
            self.next[run.found as usize] = first;
            first = run.instances.end;
        }
        if self.runs.iter().any(|run| run.needs_sorting) {
            radix_sort(&mut self.order, &mut self.spare_order, 3);
        }
        for entry in &self.order {
            let next = &mut self.next[entry.batch as usize];
            into[*next] = self.records[entry.quad as usize];
            *next += 1;
        }
    }
}

/// How many of a batch's instances fit in the triangles that a play may draw.
fn allowed(part: &Part, index: usize) -> usize {
    let batches = part.list.mesh_batches();
    let mut room = limits::TRIANGLES as usize;
    // A translucent mesh's front faces are those of the same instances as its back faces.
    for batch in batches.iter().filter(|batch| batch.faces != Faces::Front) {
        let triangles = part.meshes.get(batch.mesh as usize).map_or(1, |asset| asset.triangles.max(1));
        let count = batch.instances.len().min(room / triangles);
        if batch.instances == batches[index].instances {
            return count;
        }
        room -= count * triangles;
    }
    0
}

fn record(instance: &MeshInstance, matrix: &Affine3A, look: f32, erosion: f32) -> [Texel; 4] {
    let columns = [0, 1, 2, 3].map(|column| instance.rows.map(|row| row[column]));
    let mut placing = *matrix * Affine3A::from_cols_array_2d(&columns);
    // A mirror must not turn the faces inside out.
    if matrix.matrix3.determinant() < 0.0 {
        placing.matrix3.x_axis *= -1.0;
    }
    let columns = placing.to_cols_array_2d();
    let [x, y, z] = [0, 1, 2].map(|row| columns.map(|column| column[row]));
    let opacity = f32::from(instance.color[3]) / 255.0;
    let color = u32::from_le_bytes(instance.color) & 0xff_ffff;
    [x, y, z, [color as f32, opacity, look, (opacity * (1.0 - erosion).clamp(0.0, 1.0)).sqrt()]]
}
