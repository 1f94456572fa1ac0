//! Reads a device's frame back as a draw list, so that a preview can picture it with any back end.

use super::{Frame, Style};
use crate::draw::{DrawList, MeshBatch, MeshInstance, Quad, Shading};
use crate::records::{self, Job};
use crate::sim::offload::Kernel;

/// An item is read back as a quad or an instance, which may be followed by its shading.
const RECORD_WORDS: usize = 16;
/// This word is its colour, or the index of a quad of the CPU's. The next is its segment.
const COLOR: usize = 12;

/// Builds a whole draw list from the CPU's, and from what is read back.
pub struct Export<'a> {
    frame: &'a Frame,
    partial: &'a DrawList,
    whole: &'a mut DrawList,
    /// For each emitter, its live particles on the device. One that is not drawn has none.
    live: &'a mut [usize],
    /// The segment of the last instance.
    last_mesh: Option<usize>,
}

impl Frame {
    fn stride(&self) -> usize {
        if self.has_materials || !self.meshes.is_empty() { 2 * RECORD_WORDS } else { RECORD_WORDS }
    }

    /// Adds to its work the reading back of every item.
    pub fn plan_export(&mut self) {
        let job = Job { stride: self.stride() as u32, ..Job::default() };
        self.work.run_and_read(Kernel { entry: "export_items", level: records::OBSTACLES }, &job, self.items);
    }
}

impl<'a> Export<'a> {
    /// `partial` is the list that the frame was planned from. The device's live counts are added to `live`.
    pub fn new(frame: &'a Frame, partial: &'a DrawList, whole: &'a mut DrawList, live: &'a mut [usize]) -> Self {
        whole.clear();
        whole.materials.clone_from(&partial.materials);
        whole.lights.clone_from(&partial.lights);
        whole.meshes.clone_from(&partial.meshes);
        Self { frame, partial, whole, live, last_mesh: None }
    }

    /// Takes the next of what is read back.
    pub fn take(&mut self, words: &[u32]) {
        for record in words.chunks_exact(self.frame.stride()) {
            let segment = record[COLOR + 1] as usize;
            let Some(gap) = self.frame.gaps.get(segment) else { continue };
            let Some(gap) = gap.map(|gap| &self.partial.gaps[gap]) else {
                self.copy_quad(record[COLOR] as usize);
                continue;
            };
            let is_second = matches!(&gap.style, Style::Meshes(batch) if batch.faces == crate::Faces::Front);
            self.live[gap.emitter] += usize::from(!gap.is_glow && !is_second);
            if record[COLOR] >> 24 == 0 {
                continue;
            }
            let (own, shading) = record.split_at(RECORD_WORDS);
            match &gap.style {
                Style::Quads(batch) => {
                    let quad: Quad = read(own);
                    let shading = (batch.material != 0).then(|| read(shading));
                    self.whole.push_quad(Quad { colors: [quad.colors[0]; 2], ..quad }, shading, batch);
                }
                Style::Meshes(batch) => self.add_instance(read(own), read(shading), batch, segment),
            }
        }
    }

    /// Ends the list.
    pub fn finish(self) {
        self.whole.meshes.finish();
    }

    fn copy_quad(&mut self, index: usize) {
        let batches = self.partial.batches();
        let Some(batch) = batches.get(batches.partition_point(|batch| batch.quads.end <= index)) else { return };
        let shading = (batch.material != 0).then(|| self.partial.shading()[index]);
        self.whole.push_quad(self.partial.quads()[index], shading, batch);
    }

    fn add_instance(&mut self, instance: MeshInstance, shading: Shading, batch: &MeshBatch, segment: usize) {
        let meshes = &mut self.whole.meshes;
        let index = meshes.len();
        meshes.push(MeshInstance { reserved: [0; 3], ..instance });
        meshes.shade(index, shading);
        match meshes.batches.last_mut().filter(|_| self.last_mesh == Some(segment)) {
            Some(last) => last.instances.end += 1,
            None => meshes.batches.push(MeshBatch { instances: index..index + 1, ..batch.clone() }),
        }
        self.last_mesh = Some(segment);
    }
}

fn read<T: bytemuck::Pod>(words: &[u32]) -> T {
    bytemuck::pod_read_unaligned(bytemuck::cast_slice(words))
}
