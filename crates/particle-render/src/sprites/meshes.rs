//! Loads an effect's meshes, and decodes their textures.

use super::{Model, Source, SpriteProblem, Texture, file};
use particle_core::{Effect, asset};
use particle_mesh::{MeshFile, Picture, PictureFormat, Reader};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::Cursor;
use std::path::PathBuf;
use std::sync::Arc;

/// The models that an effect's mesh batches show.
#[derive(Clone, Debug)]
pub(super) struct Meshes {
    pub models: Vec<Arc<Model>>,
    /// It stands in for those that could not be had.
    cube: Arc<Model>,
    pub problems: Vec<SpriteProblem>,
    pub warnings: Vec<SpriteProblem>,
    pub paths: Vec<PathBuf>,
}

impl Meshes {
    /// Takes their textures' pixels out of `budget`, which must be whole.
    pub fn load(effect: &Effect, source: &mut Source, budget: &mut u64) -> Self {
        let cube = Arc::new(Model::builtin("cube"));
        let models = vec![cube.clone(); effect.meshes().len()];
        let mut meshes = Self { models, cube, problems: Vec::new(), warnings: Vec::new(), paths: Vec::new() };
        let mut reader = Reader::default();
        let mut files = Vec::new();
        for (index, name) in effect.meshes().iter().enumerate() {
            let mut report =
                |missing, reason| meshes.problems.push(SpriteProblem { name: name.clone(), missing, reason });
            match asset::mesh_path(name) {
                Ok(None) => meshes.models[index] = Arc::new(Model::builtin(name)),
                Ok(Some(path)) => {
                    let fetch = async |wanted: &str, most_bytes| {
                        meshes.paths.push(source.full_path(wanted));
                        source.mesh_file(&path, wanted, most_bytes)
                    };
                    match pollster::block_on(reader.read(&path, fetch)) {
                        Ok(file) => files.push((index, source.full_path(&path), file)),
                        Err(error) => report(error.is_missing(), format!("{:?} {error}", source.full_path(&path))),
                    }
                }
                Err(error) => report(false, format!("its mesh's name {error}")),
            }
        }
        *budget -= reader.pixels();
        drop(reader);

        // Only now, so that the memory for parsing and for pixels is never needed at once.
        let addresses: Vec<Vec<_>> =
            files.iter().map(|(_, _, file)| file.pictures.iter().map(address).collect()).collect();
        let decoded = decode_all(files.iter_mut().flat_map(|(_, _, file)| file.pictures.drain(..)).flatten().collect());
        for ((index, path, MeshFile { mesh, mut warnings, .. }), addresses) in files.into_iter().zip(addresses) {
            let textures = addresses
                .iter()
                .map(|address| decoded[address.as_ref()?].clone().map_err(|warning| warnings.push(warning)).ok());
            meshes.models[index] = Arc::new(Model::new(mesh, textures.collect()));
            meshes.warnings.extend(warnings.iter().map(|warning| SpriteProblem {
                name: effect.meshes()[index].clone(),
                missing: false,
                reason: format!("{path:?} {warning}"),
            }));
        }
        meshes
    }

    pub fn get(&self, index: u32) -> &Arc<Model> {
        self.models.get(index as usize).unwrap_or(&self.cube)
    }
}

/// Meshes share pictures, which this tells apart.
fn address(picture: &Option<Arc<Picture>>) -> Option<*const Picture> {
    picture.as_ref().map(Arc::as_ptr)
}

/// The largest files come first and are then freed, since the last decoder has the least memory to work in.
fn decode_all(mut pictures: Vec<Arc<Picture>>) -> HashMap<*const Picture, Result<Arc<Texture>, String>> {
    pictures.sort_by_key(|picture| Reverse(picture.bytes.len()));
    let mut decoded = HashMap::new();
    for picture in pictures {
        decoded.entry(Arc::as_ptr(&picture)).or_insert_with(|| texture(&picture));
    }
    decoded
}

/// An error follows the mesh's name.
fn texture(picture: &Picture) -> Result<Arc<Texture>, String> {
    let decoded = match picture.format {
        PictureFormat::Png => file::decode_png(Cursor::new(&picture.bytes), picture.size),
        PictureFormat::Jpeg => file::decode_jpeg(&picture.bytes, picture.size),
    };
    let mut texels = decoded.map_err(|cause| {
        format!("goes without one of its textures, which is damaged ({}); save it again", cause.trim())
    })?;
    if picture.is_opaque {
        texels.iter_mut().for_each(|texel| *texel |= u32::from_ne_bytes([0, 0, 0, 255]));
    }
    Ok(Arc::new(Texture::new(picture.size, texels)))
}
