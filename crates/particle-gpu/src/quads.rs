//! A frame's quads on the device, and the draws that show them.

use crate::buffers::filled;
use crate::environment::Environment;
use crate::pipelines::Kind;
use crate::stream::{SHADED, Stream, Style, TEXTURED};
use crate::{Gpu, lock};
use particle_core::{Batch, Quad};
use particle_render::backend::Scene;
use wgpu::{Buffer, BufferUsages, RenderPass};

const TRIANGLE_CORNERS: [u32; 6] = [0, 1, 2, 0, 2, 3];

#[derive(Debug, Default)]
pub(crate) struct Quads {
    stream: Stream,
    indices: Option<Buffer>,
}

impl Quads {
    pub fn write(&mut self, gpu: &Gpu, scene: &Scene) {
        let quads = scene.list.quads();
        let mut styles = Vec::with_capacity(quads.len());
        for batch in scene.list.batches() {
            let textured = if scene.sprites.get(batch.sprite).is_some() { TEXTURED } else { 0 };
            let shaded = if batch.material != 0 { SHADED } else { 0 };
            let covering = batch.covering();
            let style = Style { intensity: batch.intensity, covering, flags: textured | shaded, soft: batch.soft };
            styles.resize(batch.quads.end, style);
        }
        self.stream.write(gpu, quads, &styles);
        if !scene.list.shading().is_empty() {
            self.stream.write_materials(gpu, scene.materials, scene.list.shading());
        }

        let index_bytes = quads.len() * size_of_val(&TRIANGLE_CORNERS);
        if self.indices.as_ref().is_none_or(|indices| indices.size() < index_bytes as u64) {
            let capacity = quads.len().max(1024).next_power_of_two() as u32;
            let corners: Vec<_> = (0..capacity).map(|quad| TRIANGLE_CORNERS.map(|corner| 4 * quad + corner)).collect();
            self.indices = Some(filled(gpu, &corners, BufferUsages::INDEX));
        }
    }

    /// Starts a new draw only where the texture or the material changes, since sorting by depth can leave a batch for
    /// every quad. Plain discs join whichever draw is under way.
    pub fn record(
        &self,
        gpu: &Gpu,
        scene: &Scene,
        pass: &mut RenderPass,
        frame: &Buffer,
        environment: Option<&Environment>,
    ) {
        let Some(indices) = self.indices.as_ref().filter(|_| !scene.list.quads().is_empty()) else { return };
        self.stream.bind(gpu, pass, frame, environment.map(Environment::with_depth));
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        let [discs, sprites, materials] = match environment {
            None => [Kind::Discs, Kind::Sprites, Kind::Materials],
            Some(_) => [Kind::SceneSprites, Kind::SceneSprites, Kind::SceneMaterials],
        };
        let is_whole = |batch: &Batch| {
            let size = scene.sprites.get(batch.sprite).and_then(|texture| texture.levels().next());
            size.is_some_and(|(size, _)| size.iter().all(|side| side.is_power_of_two()))
                && scene.list.quads()[batch.quads.clone()].iter().all(|quad| quad.uv == Quad::WHOLE)
        };
        let kind_of = |batch: &Batch| match batch.material {
            0 if environment.is_none() && is_whole(batch) => Kind::WholeSprites,
            0 => sprites,
            _ => materials,
        };

        let mut bound = None;
        let mut first = 0;
        for batch in scene.list.batches() {
            let is_plain_disc = batch.material == 0 && scene.sprites.get(batch.sprite).is_none();
            let kind = kind_of(batch);
            let wanted = (kind, batch.sprite, batch.material);
            if is_plain_disc || bound == Some(wanted) {
                continue;
            }
            if bound.is_some() {
                let end = 6 * batch.quads.start as u32;
                pass.draw_indexed(std::mem::replace(&mut first, end)..end, 0, 0..1);
            }
            if bound.replace(wanted).is_none_or(|last| last.0 != kind) {
                pass.set_pipeline(&gpu.pipelines.get(&gpu.device, kind));
            }
            pass.set_bind_group(1, &lock(&gpu.uploads).texture(gpu, scene.sprites.get(batch.sprite)), &[]);
            if batch.material != 0 {
                self.stream.bind_material(gpu, scene, pass, batch.material, &scene.materials[batch.material as usize]);
            }
        }
        if bound.is_none() {
            pass.set_pipeline(&gpu.pipelines.get(&gpu.device, discs));
            if discs != Kind::Discs {
                pass.set_bind_group(1, &lock(&gpu.uploads).texture(gpu, None), &[]);
            }
        }
        pass.draw_indexed(first..6 * scene.list.quads().len() as u32, 0, 0..1);
    }
}
