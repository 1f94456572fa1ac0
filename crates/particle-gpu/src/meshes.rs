//! A frame's mesh instances on the device, and the draws that show them.

use crate::environment::Environment;
use crate::pipelines::Kind;
use crate::stream::{SHADED, Stream, Style, TEXTURED};
use crate::{Gpu, lock};
use bytemuck::Zeroable;
use particle_core::{Faces, MeshBatch, MeshPass};
use particle_render::backend::Scene;
use wgpu::{Buffer, Face, RenderPass};

#[derive(Debug, Default)]
pub(crate) struct Meshes {
    /// It has a material for each batch.
    stream: Stream,
}

impl Meshes {
    pub fn write(&mut self, gpu: &Gpu, scene: &Scene) {
        let batches = scene.list.mesh_batches();
        if batches.is_empty() {
            return;
        }
        let mut styles = vec![Style::zeroed(); scene.list.instances().len()];
        for batch in batches {
            let covering = batch.covering();
            let style = Style { intensity: batch.intensity, covering, flags: TEXTURED | SHADED, soft: batch.soft };
            styles[batch.instances.clone()].fill(style);
        }
        let materials: Vec<_> = batches.iter().map(|batch| batch.material).collect();
        self.stream.write(gpu, scene.list.instances(), &styles);
        self.stream.write_materials(gpu, &materials, scene.list.instance_shading());
    }

    /// Draws the batches that are drawn `when`.
    pub fn record(
        &self,
        gpu: &Gpu,
        scene: &Scene,
        pass: &mut RenderPass,
        frame: &Buffer,
        environment: &Environment,
        when: MeshPass,
    ) {
        let mut batches = scene.list.mesh_batches().iter().zip(0..).filter(|(batch, _)| batch.pass == when).peekable();
        if batches.peek().is_some() {
            let resources =
                if when == MeshPass::Opaque { environment.without_depth() } else { environment.with_depth() };
            self.stream.bind(gpu, pass, frame, Some(resources));
        }
        for (batch, index) in batches {
            pass.set_pipeline(&gpu.pipelines.get(&gpu.device, kind_of(batch)));
            self.stream.bind_material(gpu, scene, pass, index, &batch.material);
            draw(gpu, scene, pass, batch);
        }
    }
}

fn kind_of(batch: &MeshBatch) -> Kind {
    let culled = match batch.faces {
        Faces::Back => Some(Face::Front),
        Faces::Front => Some(Face::Back),
        _ => None,
    };
    if batch.pass == MeshPass::Opaque { Kind::OpaqueMeshes(culled) } else { Kind::BlendedMeshes(culled) }
}

/// One draw for each part, or one for them all if a sprite replaces their textures.
fn draw(gpu: &Gpu, scene: &Scene, pass: &mut RenderPass, batch: &MeshBatch) {
    let model = scene.sprites.mesh(batch.mesh);
    let mut uploads = lock(&gpu.uploads);
    let geometry = uploads.geometry(gpu, model);
    pass.set_vertex_buffer(0, geometry.vertices.slice(..));
    pass.set_index_buffer(geometry.indices.slice(..), wgpu::IndexFormat::Uint32);

    let instances = batch.instances.start as u32..batch.instances.end as u32;
    let mut draw = |triangles: std::ops::Range<usize>, texture| {
        pass.set_bind_group(1, &uploads.texture(gpu, texture), &[]);
        pass.draw_indexed(3 * triangles.start as u32..3 * triangles.end as u32, 0, instances.clone());
    };
    match batch.sprite {
        Some(sprite) => draw(0..model.mesh().triangles().len(), scene.sprites.get(sprite)),
        None => model.mesh().parts().iter().for_each(|part| draw(part.triangles.clone(), model.texture(part))),
    }
}
