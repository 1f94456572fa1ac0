//! A mesh and its textures, ready to draw.

use super::Texture;
use particle_core::mesh::{Mesh, Part};
use std::sync::Arc;

/// A mesh, and the textures that its file gives it.
pub struct Model {
    geometry: Geometry,
    pub(super) textures: Vec<Option<Arc<Texture>>>,
}

enum Geometry {
    /// Only its name is kept, so that it is not generated unless it is drawn.
    Builtin(String),
    File(Mesh),
}

impl Model {
    /// `name` must be a built-in mesh's.
    pub(super) fn builtin(name: &str) -> Self {
        Self { geometry: Geometry::Builtin(name.into()), textures: Vec::new() }
    }

    pub(super) fn new(mesh: Mesh, textures: Vec<Option<Arc<Texture>>>) -> Self {
        Self { geometry: Geometry::File(mesh), textures }
    }

    /// Its triangles.
    pub fn mesh(&self) -> &Mesh {
        match &self.geometry {
            Geometry::Builtin(name) => Mesh::builtin(name).expect("the name is a built-in mesh's"),
            Geometry::File(mesh) => mesh,
        }
    }

    /// The texture of one of the mesh's parts, or `None` if it is white.
    pub fn texture(&self, part: &Part) -> Option<&Arc<Texture>> {
        self.textures.get(part.texture?)?.as_ref()
    }
}

impl std::fmt::Debug for Model {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let triangles = self.mesh().triangles().len();
        f.debug_struct("Model").field("triangles", &triangles).field("textures", &self.textures).finish()
    }
}
