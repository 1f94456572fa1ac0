//! What an effect's mesh files cost to draw.

use particle_core::mesh::Mesh;
use particle_core::{Effect, asset};
use particle_render::{Sprites, read_mesh};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A cube stands in for a mesh that cannot be had.
fn triangles_of(mesh: Option<&Mesh>) -> usize {
    mesh.or(Mesh::builtin("cube")).map_or(0, |mesh| mesh.triangles().len())
}

/// Reads each file when it is first asked for. Its clones share what has been read.
#[derive(Clone, Default)]
#[doc(hidden)]
pub struct MeshSizes {
    /// Where `system.json` is. With none, no file is read.
    folder: Option<PathBuf>,
    /// The triangles, by each file's path from that folder.
    known: Arc<Mutex<HashMap<String, usize>>>,
}

#[doc(hidden)]
impl MeshSizes {
    /// Those of the files beside a `system.json`.
    pub fn beside(system: &Path) -> Self {
        Self::default().within(system)
    }

    /// Those of the meshes that were loaded with an effect's sprites.
    pub fn loaded(effect: &Effect, sprites: &Sprites) -> Self {
        let sizes = Self::default();
        effect.meshes().iter().zip(0..).for_each(|(name, index)| sizes.note(name, sprites.mesh(index).mesh()));
        sizes
    }

    /// The same, with the rest to be read from beside a `system.json`.
    pub(crate) fn within(&self, system: &Path) -> Self {
        Self { folder: Some(system.with_file_name("")), known: Arc::clone(&self.known) }
    }

    /// Records the mesh of a file that is already read, or is yet to be copied into place.
    pub(crate) fn note(&self, name: &str, mesh: &Mesh) {
        if let Ok(Some(path)) = asset::mesh_path(name) {
            self.known().insert(path, triangles_of(Some(mesh)));
        }
    }

    pub(crate) fn triangles(&self, name: &str) -> usize {
        let Ok(Some(path)) = asset::mesh_path(name) else { return triangles_of(Mesh::builtin(name)) };
        let read = |path: &String| read_mesh(&self.folder.as_ref()?.join(path)).ok();
        *self.known().entry(path).or_insert_with_key(|path| triangles_of(read(path).as_ref()))
    }

    fn known(&self) -> MutexGuard<'_, HashMap<String, usize>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
