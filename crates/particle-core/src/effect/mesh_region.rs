//! Births from a mesh.

use super::volume::Volume;
use crate::math::{clamp_to_f32, clamp_to_vec3, direction};
use crate::mesh::area_vector;
use crate::model::{Emitter, Extent, MeshFrom, MeshShape, Shape};
use crate::random::{Attribute, Draws, pick, running_sums};
use glam::Vec3;
use std::sync::OnceLock;

/// The most triangles that an outline traces.
const OUTLINE_TRIANGLES: usize = 200;

pub(super) struct MeshRegion {
    shape: MeshShape,
    pub(super) from: MeshFrom,
    /// Where the mesh's own x, y and z go.
    axes: [Vec3; 3],
    /// Where those of the geometry go, if bindings resize or turn it.
    pub(super) remap: Option<[Vec3; 3]>,
    /// Built on first use, because budgets and checks never read it.
    geometry: OnceLock<Geometry>,
}

/// The mesh at its size in the field.
pub(super) struct Geometry {
    /// Each vertex and its normal.
    pub vertices: Vec<(Vec3, Vec3)>,
    pub triangles: Vec<[Vec3; 3]>,
    /// For each triangle, the sum of its area and that of all before it.
    pub running_areas: Vec<f64>,
    pub volume: Option<Volume>,
}

/// Where a mesh's own x, y and z go.
fn axes_of(extent: &Extent) -> [Vec3; 3] {
    let radii = extent.radii.map_or(Vec3::splat(clamp_to_f32(extent.radius)), |radii| clamp_to_vec3(radii, false));
    let y = direction(extent.normal, false, Vec3::Y);
    let level = |axis: Vec3| Some(axis - y * y.dot(axis)).filter(|axis| axis.length() > 1e-3);
    let x = level(direction(extent.axis, false, Vec3::X)).or(level(Vec3::NEG_Z)).unwrap_or(Vec3::X).normalize();
    [x, y, x.cross(y)].map(|axis| axis * radii)
}

impl MeshRegion {
    pub fn new(emitter: &Emitter, planar: bool) -> Option<Self> {
        let extent = &emitter.extent;
        let shape = extent.mesh.clone().filter(|_| emitter.shape == Shape::Sphere && !planar)?;
        let from = extent.mesh_from.unwrap_or_default();
        let mut axes = axes_of(extent);
        if emitter.binds("/extent") {
            // It must have an inverse, whatever the bindings may do to it.
            axes = Vec3::AXES.map(|axis| axis * axes.iter().map(|axis| axis.length()).fold(1.0, f32::max));
        }
        Some(Self { shape, from, axes, remap: None, geometry: OnceLock::new() })
    }

    /// Takes the emitter's size and turn, without building the geometry again.
    pub fn update(&mut self, emitter: &Emitter) {
        let axes = axes_of(&emitter.extent);
        self.remap = (axes != self.axes).then(|| axes.map(|axis| axis / self.axes[0].x));
    }

    /// A birthplace, and the normal there if it has one. `quantile`, from 0 to 1, chooses the face or the vertex.
    pub fn sample(&self, draws: Draws, quantile: f32) -> (Vec3, Option<Vec3>) {
        let (position, normal) = self.sample_geometry(draws, quantile);
        let Some([x, y, z]) = self.remap else { return (position, normal) };
        let normal = normal.map(|normal| y.cross(z) * normal.x + z.cross(x) * normal.y + x.cross(y) * normal.z);
        (self.remapped(position), normal.and_then(Vec3::try_normalize))
    }

    fn remapped(&self, point: Vec3) -> Vec3 {
        self.remap.map_or(point, |[x, y, z]| x * point.x + y * point.y + z * point.z)
    }

    fn sample_geometry(&self, draws: Draws, quantile: f32) -> (Vec3, Option<Vec3>) {
        let Geometry { vertices, triangles, running_areas, volume } = self.geometry();
        if self.from == MeshFrom::Vertices {
            let (position, normal) = vertices[((quantile * vertices.len() as f32) as usize).min(vertices.len() - 1)];
            return (position, normal.try_normalize());
        }
        if let Some(inside) = volume.as_ref().and_then(|volume| volume.sample(triangles, draws)) {
            return (inside, None);
        }
        let [a, b, c] = triangles[pick(running_areas, quantile)];
        let from_corner = draws.unit(Attribute::PositionB).sqrt();
        let across = draws.unit(Attribute::PositionC);
        (a + (b - a + (c - b) * across) * from_corner, area_vector([a, b, c]).try_normalize())
    }

    /// Line segments that trace some of its triangles.
    pub fn outline(&self) -> Vec<[Vec3; 2]> {
        let triangles = &self.geometry().triangles;
        // An odd stride takes both halves of a grid's squares.
        let stride = triangles.len().div_ceil(OUTLINE_TRIANGLES) | 1;
        let traced = triangles.iter().step_by(stride).map(|corners| corners.map(|corner| self.remapped(corner)));
        traced.flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]).collect()
    }

    pub(super) fn geometry(&self) -> &Geometry {
        self.geometry.get_or_init(|| {
            let (points, indices) = self.shape.geometry();
            let [x, y, z] = self.axes;
            let mut vertices: Vec<_> =
                points.iter().map(|at| (x * at[0] + y * at[1] + z * at[2], Vec3::ZERO)).collect();
            let mut triangles = Vec::new();
            for corners in indices.iter().map(|corners| corners.map(usize::from)) {
                let triangle = corners.map(|corner| vertices[corner].0);
                let normal = area_vector(triangle).normalize_or_zero();
                for (at, &corner) in corners.iter().enumerate() {
                    // Weighing by angle keeps a vertex's normal from depending on how its faces were cut up.
                    let [next, last] =
                        [1, 2].map(|step| (triangle[(at + step) % 3] - triangle[at]).normalize_or_zero());
                    vertices[corner].1 += normal * libm::acosf(next.dot(last).clamp(-1.0, 1.0));
                }
                triangles.push(triangle);
            }
            let areas = triangles.iter().map(|&triangle| area_vector(triangle).as_dvec3().length());
            let running_areas = running_sums(areas);
            let volume = (self.from == MeshFrom::Volume).then(|| Volume::new(&triangles));
            Geometry { vertices, triangles, running_areas, volume }
        })
    }
}
