//! Triangle meshes: the built-in ones, and the form that a file's is put in before it is drawn.
//!
//! Every mesh is centred on its bounding box, and scaled so that the box's longest side runs from −1 to 1. So a mesh
//! particle is as large as a quad of the same size.

mod builtin;
mod lathe;
mod polyhedra;

pub(crate) use builtin::Builtin;

use crate::limits;
use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};
use std::ops::Range;

/// A triangle with less area than this, in a mesh that is 2 long, is dropped.
const LEAST_AREA: f32 = 1e-12;
/// Repeats of a texture that a UV may reach. Beyond this, a float's steps would show.
const LARGEST_UV: f32 = 1000.0;
/// A UV is kept this far inside its texture's edge. Rounding would speckle a face that lies along it with the far side.
const UV_MARGIN: f32 = 1e-5;

/// A corner of a mesh, in 36 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// y is up.
    pub position: [f32; 3],
    /// A unit vector, out of the surface.
    pub normal: [f32; 3],
    /// From (0, 0) at the texture's bottom left to (1, 1) at its top right. It repeats beyond that.
    pub uv: [f32; 2],
    /// Straight sRGB and opacity, which multiply the texture and the particle's.
    pub color: [u8; 4],
}

/// A run of triangles that show one texture.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    /// Its part of [`Mesh::triangles`].
    pub triangles: Range<usize>,
    /// Which of its file's pictures it shows. With none it is white.
    pub texture: Option<usize>,
}

impl Part {
    /// These triangles, with this picture.
    pub fn new(triangles: Range<usize>, texture: Option<usize>) -> Self {
        Self { triangles, texture }
    }
}

/// Why some triangles are not a mesh. Its message follows the mesh's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MeshError {
    /// It has no triangles.
    #[error("has no faces; export a mesh, and not only points, lines or an empty scene")]
    Empty,
    /// None of its triangles has an area.
    #[error("is degenerate, since none of its faces has an area; check that no scale is 0, and export it again")]
    Degenerate,
    /// A position is NaN or infinite.
    #[error("has a vertex that is not a finite number; remove it, and export the mesh again")]
    NotFinite,
    /// A triangle names a vertex that is not there.
    #[error("has a face whose vertex does not exist; export it again")]
    BadIndex,
    /// It has this many triangles.
    #[error("has {0} triangles, over the limit of {limit}; decimate it", limit = limits::MESH_TRIANGLES)]
    TooLarge(usize),
}

/// Checked triangles, centred and scaled. They are counter-clockwise from outside.
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh {
    vertices: Vec<Vertex>,
    triangles: Vec<[u32; 3]>,
    parts: Vec<Part>,
    extents: [f32; 3],
}

impl Mesh {
    /// Drops the triangles that have no area or are in no part, and the vertices that are then unused. A vertex with
    /// no usable normal gets that of its faces. `parts` must not overlap.
    pub fn new(vertices: &[Vertex], triangles: &[[u32; 3]], parts: &[Part]) -> Result<Self, MeshError> {
        if triangles.is_empty() {
            return Err(MeshError::Empty);
        }
        if triangles.len() > limits::MESH_TRIANGLES {
            return Err(MeshError::TooLarge(triangles.len()));
        }
        // A stray face with no area must not set the scale, so the faces are measured once to find it.
        let rough = Self::fitted(vertices, triangles, parts)?;
        let mut mesh = Self::fitted(&rough.vertices, &rough.triangles, &rough.parts)?;
        mesh.mend_vertices();
        Ok(mesh)
    }

    /// The built-in mesh of this name.
    ///
    /// ```
    /// use particle_core::mesh::Mesh;
    ///
    /// assert_eq!(Mesh::builtin("cube").map(|cube| cube.triangles().len()), Some(12));
    /// assert_eq!(Mesh::builtin("crate.glb"), None);
    /// ```
    pub fn builtin(name: &str) -> Option<&'static Self> {
        Builtin::named(name).map(Builtin::mesh)
    }

    /// Each built-in mesh's name, and a few words on it.
    pub fn builtins() -> impl Iterator<Item = (&'static str, &'static str)> {
        Builtin::ALL.iter().map(|&(name, _, words)| (name, words))
    }

    /// Every one is used by some triangle.
    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices
    }

    /// Indices into [`vertices`](Self::vertices). There is at least one triangle.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// The runs that cover the triangles, in order. None is empty.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// How far it reaches from its centre along x, y and z. The longest is 1.
    pub fn extents(&self) -> [f32; 3] {
        self.extents
    }

    fn fitted(vertices: &[Vertex], triangles: &[[u32; 3]], parts: &[Part]) -> Result<Self, MeshError> {
        let [low, high] = bounds(vertices, triangles)?;
        let centre = low.midpoint(high);
        let longest = (high - centre).max_element();
        if longest <= 0.0 {
            return Err(MeshError::Degenerate);
        }
        let place =
            |index: u32| ((Vec3::from(vertices[index as usize].position).as_dvec3() - centre) / longest).as_vec3();
        let extents = ((high - centre) / longest).as_vec3().into();
        let mut mesh = Self { vertices: Vec::new(), triangles: Vec::new(), parts: Vec::new(), extents };
        let mut renumbered = vec![None; vertices.len()];
        for part in parts {
            let first = mesh.triangles.len();
            for &triangle in triangles.get(part.triangles.clone()).ok_or(MeshError::BadIndex)? {
                if area_vector(triangle.map(place)).length() < LEAST_AREA {
                    continue;
                }
                let corners = triangle.map(|index| {
                    *renumbered[index as usize].get_or_insert_with(|| {
                        mesh.vertices.push(Vertex { position: place(index).into(), ..vertices[index as usize] });
                        mesh.vertices.len() as u32 - 1
                    })
                });
                mesh.triangles.push(corners);
            }
            if mesh.triangles.len() > first {
                mesh.parts.push(Part::new(first..mesh.triangles.len(), part.texture));
            }
        }
        if mesh.triangles.is_empty() { Err(MeshError::Degenerate) } else { Ok(mesh) }
    }

    /// Makes each normal a unit vector, and each UV finite.
    fn mend_vertices(&mut self) {
        let mut face_normals = vec![Vec3::ZERO; self.vertices.len()];
        for triangle in &self.triangles {
            let area = area_vector(triangle.map(|index| self.vertices[index as usize].position.into()));
            triangle.iter().for_each(|&index| face_normals[index as usize] += area);
        }
        for (vertex, face_normal) in self.vertices.iter_mut().zip(face_normals) {
            vertex.normal = Vec3::from(vertex.normal).normalize_or(face_normal.normalize_or(Vec3::Y)).into();
            vertex.uv = vertex.uv.map(usable_uv);
        }
    }
}

fn usable_uv(coordinate: f32) -> f32 {
    match coordinate {
        0.0..=1.0 => coordinate.clamp(UV_MARGIN, 1.0 - UV_MARGIN),
        _ if coordinate.is_nan() => 0.5,
        _ => coordinate.clamp(-LARGEST_UV, LARGEST_UV),
    }
}

/// The lowest and highest corners of the box around the triangles.
fn bounds(vertices: &[Vertex], triangles: &[[u32; 3]]) -> Result<[DVec3; 2], MeshError> {
    let mut low = DVec3::MAX;
    let mut high = DVec3::MIN;
    for &index in triangles.as_flattened() {
        let position = Vec3::from(vertices.get(index as usize).ok_or(MeshError::BadIndex)?.position).as_dvec3();
        if !position.is_finite() {
            return Err(MeshError::NotFinite);
        }
        low = low.min(position);
        high = high.max(position);
    }
    Ok([low, high])
}

/// A triangle's normal, as long as its area.
pub(crate) fn area_vector([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a) / 2.0
}
