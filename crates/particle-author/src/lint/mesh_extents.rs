//! `mesh-extents`: a mesh's file does not have the proportions that colliders take it to have.

use super::Finding;
use super::analysis::Analysis;
use super::graph::meets_at_its_edge;
use crate::shell::named;
use crate::words::number;
use particle_core::mesh::Mesh;
use particle_render::Sprites;

/// How far the two may differ along an axis, in radii.
const TOLERANCE: f64 = 0.02;

pub fn check(analysis: &Analysis, sprites: &Sprites) -> Vec<Finding> {
    analysis.emitting().filter_map(|emitter| judge(analysis, sprites, emitter)).collect()
}

fn judge(analysis: &Analysis, sprites: &Sprites, index: usize) -> Option<Finding> {
    let emitter = &analysis.system.emitters[index];
    let look = &emitter.particle;
    let name = look.mesh.as_ref().filter(|name| analysis.resolved[index].is_mesh && Mesh::builtin(name).is_none())?;
    let mesh = analysis.effect.meshes().iter().position(|known| known == name)?;
    let measured = sprites.mesh(mesh as u32).mesh().extents().map(f64::from);
    let is_loaded = sprites.mesh_problems().iter().all(|problem| problem.name != *name);
    // With none recorded it is taken for a cube, which matters only where its edge meets a collider.
    let recorded = look.mesh_extents.or(meets_at_its_edge(analysis.system, emitter).then_some([1.0; 3]))?;
    if !is_loaded || (0..3).all(|axis| (recorded[axis] - measured[axis]).abs() <= TOLERANCE) {
        return None;
    }
    let cure = analysis.restyle(emitter, &named("--mesh", name));
    let [recorded, measured] = [recorded, measured].map(|extents| extents.map(number).join(","));
    let message = format!(
        "takes {name:?} to have the proportions {recorded}, but the file has {measured}, so it would sink into a \
         collider or float over it. Measure it again with {cure}"
    );
    Some(analysis.warn("mesh-extents", index, "particle/meshExtents", &message).cured_by(cure))
}
