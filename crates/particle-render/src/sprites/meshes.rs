//! Finds and loads an effect's meshes.

use super::{Model, SpriteProblem};
use particle_core::mesh::Mesh;
use particle_core::{Effect, asset};
use std::path::Path;
use std::sync::Arc;

/// The models that an effect's mesh batches show.
#[derive(Clone, Debug)]
pub(super) struct Meshes {
    models: Vec<Option<Arc<Model>>>,
    /// It stands in for those that could not be had.
    cube: Arc<Model>,
    pub problems: Vec<SpriteProblem>,
}

impl Meshes {
    pub fn load(effect: &Effect, folder: &Path) -> Self {
        let mut problems = Vec::new();
        let models = effect.meshes().iter().map(|name| {
            let reason = match asset::mesh_path(name) {
                Ok(None) => return Some(Arc::new(Model::builtin(name))),
                Ok(Some(path)) => read_mesh(&folder.join(path)).err()?,
                Err(error) => format!("its mesh's name {error}"),
            };
            problems.push(SpriteProblem { name: name.clone(), missing: false, reason });
            None
        });
        Self { models: models.collect(), cube: Arc::new(Model::builtin("cube")), problems }
    }

    pub fn get(&self, index: u32) -> &Arc<Model> {
        self.models.get(index as usize).and_then(Option::as_ref).unwrap_or(&self.cube)
    }
}

/// Reads the geometry of an OBJ or glTF file, and none of its pictures. An error gives the cause and the cure.
#[doc(hidden)]
pub fn read_mesh(path: &Path) -> Result<Mesh, String> {
    Err(format!("{path:?} cannot be read, since mesh files are not supported yet; name a built-in mesh"))
}
