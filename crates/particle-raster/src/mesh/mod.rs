//! Draws a frame's meshes.
//!
//! `bins` projects them once, drops each triangle that covers no pixel or faces the wrong way, and notes the rest in
//! the bands that they touch. In a band, `triangle` finds a triangle's pixels, and `fill` tests them against the
//! depths and queues those that are left for the material's passes.

mod bins;
mod fill;
mod placement;
mod triangle;

pub(crate) use fill::{Surfaces, Target};
pub use placement::mesh_region;

use crate::float_blend::FloatBlend;
use crate::geometry::Region;
use crate::lighting::Lighting;
use crate::material::Material;
use crate::texture::Texture;
use bins::{Bins, Run};
use fill::Instance;
use particle_core::mesh::{Mesh, Part};
use particle_core::{DrawList, Faces, MeshBatch, MeshPass};
use placement::Placement;

/// What a draw list's batches of meshes index.
pub trait MeshAssets {
    /// A batch's mesh.
    fn mesh(&self, mesh: u32) -> &Mesh;
    /// The picture that a part of that mesh has of its own.
    fn part_texture(&self, mesh: u32, part: &Part) -> Option<&Texture>;
    /// One of the effect's sprites.
    fn sprite(&self, sprite: u32) -> Option<&Texture>;
}

/// A frame's meshes, sorted into the bands of a region.
pub struct BinnedMeshes<'a> {
    list: &'a DrawList,
    lighting: &'a Lighting<'a>,
    projection: [[f32; 4]; 3],
    size: [u32; 2],
    /// In drawing order.
    draws: Vec<Draw<'a>>,
    bins: Bins,
    /// About how many pixels they cover.
    pixels: u64,
}

/// One part of a batch's mesh, for all of its instances.
struct Draw<'a> {
    batch: &'a MeshBatch,
    mesh: &'a Mesh,
    material: Material<'a>,
}

impl<'a> BinnedMeshes<'a> {
    /// `region` is the part of a picture of this `size` that will be drawn, in bands from its top.
    pub fn new(
        list: &'a DrawList,
        assets: &'a impl MeshAssets,
        lighting: &'a Lighting<'a>,
        projection: [[f32; 4]; 3],
        size: [u32; 2],
        region: Region,
    ) -> Self {
        let mut meshes =
            Self { list, lighting, projection, size, draws: Vec::new(), bins: Bins::new(region), pixels: 0 };
        for batch in list.mesh_batches() {
            meshes.add_batch(batch, assets);
        }
        meshes
    }

    /// Whether there is anything to hide the quads.
    pub fn has_depth(&self) -> bool {
        self.list.mesh_batches().first().is_some_and(|batch| batch.pass == MeshPass::Opaque)
    }

    /// Whether any triangle is in a band.
    pub fn touches(&self, band: Region) -> bool {
        !self.bins.of(band).is_empty()
    }

    /// About how many pixels they cover, each counted for every mesh that does.
    pub fn pixels(&self) -> u64 {
        self.pixels
    }

    fn add_batch(&mut self, batch: &'a MeshBatch, assets: &'a impl MeshAssets) {
        let mesh = assets.mesh(batch.mesh);
        let place = |index: usize| {
            let placement = Placement::new(&self.list.instances()[index], &self.projection, &self.lighting.viewer);
            Some((index as u32, placement, placement.bounds(mesh, self.size)?))
        };
        let mut shown: Vec<_> = batch.instances.clone().filter_map(place).collect();
        self.pixels += shown.iter().map(|(.., bounds)| bounds.region.pixels() as u64).sum::<u64>();
        let is_opaque = batch.pass == MeshPass::Opaque;
        if is_opaque {
            // The nearest go first, so that what they hide is never shaded.
            shown.sort_by(|a, b| a.1.depth().total_cmp(&b.1.depth()));
        }
        let is_sealed = is_opaque && batch.sprite.is_none() && batch.material.map < 0.0 && is_closed(mesh);

        for part in mesh.parts() {
            let sprite = match batch.sprite {
                Some(sprite) => assets.sprite(sprite),
                None => assets.part_texture(batch.mesh, part),
            };
            let draw = self.draws.len() as u32;
            let material = Material::of_mesh(batch, sprite, |map| assets.sprite(map));
            self.draws.push(Draw { batch, mesh, material });
            let piece = bins::Piece::new(mesh, part, draw);
            for (instance, placement, bounds) in &shown {
                let faces = if is_sealed && bounds.is_ahead { Faces::Front } else { batch.faces };
                self.bins.add(&piece, *instance, placement, faces);
            }
        }
    }

    /// Draws a band's meshes that come after the quads, or else the others. `linear` is `None` unless the target is
    /// of floats.
    pub(crate) fn draw(&self, target: &mut Target, after_quads: bool, linear: Option<bool>) {
        let runs = self.bins.of(target.pixmap.region());
        let is_before = |run: &Run| self.draws[run.draw as usize].batch.pass != MeshPass::AfterQuads;
        let (before, after) = runs.split_at(runs.partition_point(is_before));
        let wanted = if after_quads { after } else { before };
        for runs in wanted.chunk_by(|a, b| (a.draw, a.instance) == (b.draw, b.instance)) {
            let draw = &self.draws[runs[0].draw as usize];
            let index = runs[0].instance as usize;
            let instance = &self.list.instances()[index];
            let shading = &self.list.instance_shading()[index];
            let placement = Placement::new(instance, &self.projection, &self.lighting.viewer);
            let float = linear.map(|linear| FloatBlend::of_mesh(draw.batch, linear));
            if let Some(instance) = Instance::new(draw, instance, shading, self.lighting, float) {
                instance.fill(target, &placement, runs.iter().flat_map(Run::triangles), self.size);
            }
        }
    }
}

/// Whether a mesh's front faces are known to hide all its back faces. That halves the work on debris.
fn is_closed(mesh: &Mesh) -> bool {
    Mesh::builtins().filter_map(|(name, _)| Mesh::builtin(name)).any(|builtin| builtin == mesh)
}
