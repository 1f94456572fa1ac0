//! Plays that are drawn from one table: all those on the CPU, or one that has particles on the device.

use super::assets::Assets;
use super::pipelines::{Pipelines, Set};
use super::table::Table;
use super::{Play, computed::Computed};
use glam::Affine3A;
use particle_core::batcher::{Batcher, MeshRun, Part, Summary};
use particle_core::{DrawList, MeshPass, View};
use wgpu::{BindGroup, BindingResource, Buffer, Device, Queue, RenderPass};

/// What the layers of a renderer share.
pub(super) struct Shared {
    pub device: Device,
    pub queue: Queue,
    pub pipelines: Pipelines,
    pub assets: Assets,
    pub uniforms: Buffer,
}

pub(super) struct Layer {
    list: DrawList,
    batcher: Batcher,
    summary: Summary,
    has_materials: bool,
    table: Table,
    /// It is made again when what it holds is replaced.
    frame_group: Option<BindGroup>,
    computed: Computed,
}

impl Layer {
    pub fn new(device: &Device) -> Self {
        Self {
            list: DrawList::default(),
            batcher: Batcher::default(),
            summary: Summary::default(),
            has_materials: false,
            table: Table::new(device, 1),
            frame_group: None,
            computed: Computed::default(),
        }
    }

    /// Builds and uploads its table.
    pub fn prepare<'a>(
        &mut self,
        shared: &Shared,
        to_view: Affine3A,
        view: &mut View,
        plays: impl Iterator<Item = &'a Play<'a>>,
    ) {
        self.has_materials = false;
        self.batcher.begin_sorted(to_view);
        for play in plays {
            let Some(index) = shared.assets.index_of(play.sprites) else { continue };
            view.tint = play.tint;
            view.scenery = play.scenery;
            play.simulator.draw(view, &mut self.list);
            self.has_materials |= self.list.batches().iter().any(|batch| batch.material != 0);
            let (places, meshes) = (&index.places[..], &index.meshes[..]);
            let part = Part { list: &self.list, matrix: Affine3A::IDENTITY, places, meshes, has_quads: true };
            self.batcher.add(&part);
            if let Some(computed) = play.computed {
                self.computed.prepare(shared, computed, view, &part, &mut self.batcher);
            }
        }
        self.summary = self.batcher.finish();
        if self.table.upload(&shared.device, &shared.queue, &mut self.batcher) {
            self.frame_group = None;
        }
        self.frame_group.get_or_insert_with(|| {
            let resources = [
                shared.uniforms.as_entire_binding(),
                BindingResource::TextureView(&self.table.view),
                BindingResource::TextureView(&shared.assets.atlas),
                BindingResource::Sampler(&shared.assets.sampler),
            ];
            crate::pipelines::bind(&shared.device, &shared.pipelines.frame_layout, &resources)
        });
    }

    pub fn draw_opaque(&self, shared: &Shared, pass: &mut RenderPass) {
        pass.set_bind_group(0, self.frame_group.as_ref(), &[]);
        self.draw_meshes(shared, pass, MeshPass::Opaque);
    }

    pub fn draw_blended(&self, shared: &Shared, pass: &mut RenderPass) {
        pass.set_bind_group(0, self.frame_group.as_ref(), &[]);
        self.draw_meshes(shared, pass, MeshPass::BeforeQuads);
        if self.computed.is_ready() {
            self.computed.draw_quads(shared, pass, self.has_materials);
        } else if self.summary.quads > 0 {
            pass.set_pipeline(shared.pipelines.for_quads(Set::Stored, self.has_materials));
            pass.draw(0..6 * self.summary.quads as u32, 0..1);
        }
        self.draw_meshes(shared, pass, MeshPass::AfterQuads);
    }

    fn draw_meshes(&self, shared: &Shared, pass: &mut RenderPass, wanted: MeshPass) {
        for MeshRun { instances, mesh, faces, .. } in self.batcher.mesh_runs().iter().filter(|run| run.pass == wanted) {
            pass.set_pipeline(shared.pipelines.for_meshes(Set::Stored, *faces));
            shared.assets.draw_mesh(pass, *mesh, instances.start as u32..instances.end as u32);
        }
        self.computed.draw_meshes(shared, pass, wanted);
    }
}
