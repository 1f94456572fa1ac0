//! A few points that stand for a whole mesh, when an effect is measured or framed.

use crate::Sprites;
use crate::camera::corners;
use glam::{IVec3, Vec3, Vec4};
use particle_core::mesh::Mesh;
use particle_core::{DrawList, Faces, MeshBatch, MeshInstance, Shading};
use std::collections::HashMap;

/// A hull has the furthest vertex towards each cell on the surface of a cube, which reaches this many cells from its
/// centre. A sphere's is then within 3% of it.
const CELLS: i32 = 3;

/// Each mesh's hull is found when it is first wanted.
pub(crate) struct Hulls<'a> {
    sprites: &'a Sprites,
    known: HashMap<u32, Vec<Vec3>>,
}

impl<'a> Hulls<'a> {
    pub fn new(sprites: &'a Sprites) -> Self {
        Self { sprites, known: HashMap::new() }
    }

    /// The corners of the box around an instance of a mesh.
    pub fn boxed(&self, mesh: u32, instance: &MeshInstance) -> [Vec3; 8] {
        let extents = Vec3::from(self.sprites.mesh(mesh).mesh().extents());
        corners(-extents, extents).map(|corner| place(instance, corner))
    }

    /// Its outermost vertices.
    pub fn tight(&mut self, mesh: u32, instance: &MeshInstance) -> impl Iterator<Item = Vec3> {
        let hull = self.known.entry(mesh).or_insert_with(|| outermost(self.sprites.mesh(mesh).mesh()));
        hull.iter().map(|&point| place(instance, point))
    }
}

/// Each mesh of a list that has not eroded away, once.
pub(crate) fn each_mesh(list: &DrawList) -> impl Iterator<Item = (&MeshBatch, &MeshInstance, &Shading)> + Clone {
    let batches = list.mesh_batches().iter().filter(|batch| batch.faces != Faces::Back);
    let meshes = batches.flat_map(move |batch| {
        batch.instances.clone().map(move |index| (batch, &list.instances()[index], &list.instance_shading()[index]))
    });
    meshes.filter(|(.., shading)| shading.erosion[0] < 1.0)
}

fn place(instance: &MeshInstance, point: Vec3) -> Vec3 {
    instance.rows.map(|row| Vec4::from(row).dot(point.extend(1.0))).into()
}

fn outermost(mesh: &Mesh) -> Vec<Vec3> {
    let side = || -CELLS..=CELLS;
    let cells = side().flat_map(|x| side().flat_map(move |y| side().map(move |z| IVec3::new(x, y, z))));
    // Over the extents, so that a long or flat mesh has as many points round its short sides.
    let scale = Vec3::from(mesh.extents()).max(Vec3::splat(1e-3)).recip();
    let position = |index: usize| Vec3::from(mesh.vertices()[index].position);
    let furthest = |cell: IVec3| {
        let direction = cell.as_vec3() * scale;
        let reaches = (0..mesh.vertices().len()).map(|index| (position(index).dot(direction), index));
        reaches.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, index)| index)
    };
    let mut indices: Vec<_> = cells.filter(|cell| cell.abs().max_element() == CELLS).filter_map(furthest).collect();
    indices.sort_unstable();
    indices.dedup();
    indices.into_iter().map(position).collect()
}
