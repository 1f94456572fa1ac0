//! Draws a play whose particles are on the device, from where they are.

use super::layer::Shared;
use super::pipelines::Set;
use crate::compute::{GpuSimulator, Runner};
use crate::pipelines::bind;
use particle_core::batcher::{Batcher, Part};
use particle_core::offload::Frame;
use particle_core::{MeshPass, View};
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BindGroup, Buffer, Device, RenderPass};

/// As in computed.wgsl.
const INDEXED_QUADS: u16 = 1024;

#[derive(Default)]
pub(super) struct Computed {
    frame: Frame,
    runner: Runner,
    /// The buffers that the vertex stage reads, and their group. There are none unless the frame is ready.
    bound: Option<([Buffer; 7], BindGroup)>,
    indices: Option<Buffer>,
}

impl Computed {
    /// `part` has just been added to the batcher, and its list was drawn for `view`.
    pub fn prepare(&mut self, shared: &Shared, play: &GpuSimulator, view: &View, part: &Part, batcher: &mut Batcher) {
        let Self { frame, runner, .. } = self;
        let last = self.bound.take();
        let Some(mut store) = play.store().cloned() else { return };
        batcher.add_offloaded(play.simulator(), view, part, frame);
        let kernels = play.kernels();
        if let Err(error) = kernels.attempt(|| runner.run(kernels, &mut store, &frame.work, &mut |_| {})) {
            play.draw_failure.get_or_init(|| error);
            return;
        }
        let Some(scratch) = runner.scratch() else { return };
        let [tables, surfaces, bodies, extras, counts] = store.buffers;
        let buffers = [tables, surfaces, bodies, extras, counts, scratch.lists.clone(), scratch.order.clone()];
        self.bound = last.filter(|(bound, _)| *bound == buffers).or_else(|| {
            let resources = buffers.each_ref().map(Buffer::as_entire_binding);
            let group = bind(&shared.device, shared.pipelines.storage_layout(), &resources);
            Some((buffers, group))
        });
        self.indices.get_or_insert_with(|| quad_indices(&shared.device));
    }

    pub fn is_ready(&self) -> bool {
        self.bound.is_some()
    }

    /// Draws those of the CPU too, in their places among the rest. `has_materials` is whether any of those has one.
    pub fn draw_quads(&self, shared: &Shared, pass: &mut RenderPass, has_materials: bool) {
        let (Some((_, group)), Some(indices), quads @ 1..) = (&self.bound, &self.indices, self.frame.quads) else {
            return;
        };
        pass.set_pipeline(shared.pipelines.for_quads(Set::Computed, has_materials || self.frame.has_materials));
        pass.set_bind_group(2, group, &[]);
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint16);
        let each = quads.min(INDEXED_QUADS.into());
        pass.draw_indexed(0..6 * each, 0, 0..quads.div_ceil(each));
    }

    pub fn draw_meshes(&self, shared: &Shared, pass: &mut RenderPass, wanted: MeshPass) {
        let Some((_, group)) = &self.bound else { return };
        for run in self.frame.mesh_runs.iter().filter(|run| run.pass == wanted && !run.instances.is_empty()) {
            pass.set_pipeline(shared.pipelines.for_meshes(Set::Computed, run.faces));
            pass.set_bind_group(2, group, &[]);
            shared.assets.draw_mesh(pass, run.mesh, run.instances.start as u32..run.instances.end as u32);
        }
    }
}

/// With these, each quad's costly vertex stage runs four times, and not six.
fn quad_indices(device: &Device) -> Buffer {
    let indices: Vec<_> =
        (0..INDEXED_QUADS).flat_map(|quad| [0, 1, 3, 0, 3, 2].map(|corner| 4 * quad + corner)).collect();
    let contents = bytemuck::cast_slice(&indices);
    device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage: wgpu::BufferUsages::INDEX })
}
