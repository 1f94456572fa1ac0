//! Copies an included effect's mesh files, and the files that they refer to, to where the host will find them.

use crate::draft::{AssetCopies, Draft};
use crate::error::{Result, bail};
use crate::{files, parts, words};
use particle_core::asset;
use particle_core::mesh::Mesh;
use particle_core::model::System;
use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::path::Path;

/// A received mesh chooses the names of its files, and must not be able to have any other kind copied.
const EXTENSIONS: [&str; 10] = ["obj", "glb", "gltf", "mtl", "bin", "glbin", "glbuf", "png", "jpg", "jpeg"];
/// The most numbered folders that are tried for one mesh.
const FOLDERS: usize = 1000;

/// `beside` is a file in the guest's folder, and `pending` what the guest has itself included. A mesh's files name each
/// other, so if any of those names is taken in the host, they all go in a numbered folder.
pub fn bring_meshes(guest: &mut System, beside: &Path, pending: &AssetCopies, draft: &mut Draft) -> Result<()> {
    let names: BTreeSet<_> = guest.emitters.iter().flat_map(|emitter| emitter.particle.mesh.clone()).collect();
    let mut moved = BTreeMap::new();
    for name in names {
        let Ok(Some(path)) = asset::mesh_path(&name) else { continue };
        let Some((mesh, copies)) = gather(&name, &path, beside, pending, draft) else { continue };
        let folder = free_folder(&path, &copies, draft)?;
        draft.config.mesh_sizes.note(&format!("{folder}{path}"), &mesh);
        let destination = draft.config.system_path();
        let copies = copies.into_iter().map(|(path, bytes)| (format!("{folder}{path}"), bytes));
        let new: Vec<_> = copies.filter(|(path, bytes)| !is_there(path, bytes, draft)).collect();
        if !new.is_empty() {
            let paths = new.iter().map(|(path, _)| destination.with_file_name(path).display().to_string());
            draft.said.push(format!("its mesh {name:?} is copied, as {}", words::some(&Vec::from_iter(paths))));
        }
        draft.asset_copies.extend(new);
        moved.extend((!folder.is_empty()).then(|| (name, format!("{folder}{path}"))));
    }
    for name in guest.emitters.iter_mut().flat_map(|emitter| &mut emitter.particle.mesh) {
        *name = moved.get(name).unwrap_or(name).clone();
    }
    Ok(())
}

/// Whether a mesh may be made of a file of this name.
pub fn is_mesh_asset(path: &str) -> bool {
    EXTENSIONS.contains(&path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase().as_str())
}

/// One mesh and its files, with a warning for what cannot be brought.
fn gather(
    name: &str,
    path: &str,
    beside: &Path,
    pending: &AssetCopies,
    draft: &mut Draft,
) -> Option<(Mesh, AssetCopies)> {
    let folder = beside.parent().unwrap_or(Path::new(""));
    let (file, mut copies) = match particle_render::read_mesh_files(folder, path, pending) {
        Ok(read) => read,
        Err(error) => {
            let is_hidden = draft.config.system_path().with_file_name(path).exists();
            let instead = if is_hidden { "this effect's file of that name is drawn" } else { "a cube stands in" };
            let source = folder.join(path);
            let message = format!("its mesh {name:?} is not copied, and {instead}: {} {error}", source.display());
            draft.warn("missing-mesh", message);
            return None;
        }
    };
    file.warnings.iter().for_each(|warning| draft.warn("missing-texture", format!("its mesh {name:?} {warning}")));
    copies.retain(|path, _| {
        let is_known = is_mesh_asset(path);
        if !is_known {
            let cure = "copy it yourself, or export the mesh as .glb";
            draft.warn("missing-mesh", format!("its mesh {name:?} needs {path:?}, which is not copied; {cure}"));
        }
        is_known
    });
    Some((file.mesh, copies))
}

/// Where a mesh's files replace nothing: no folder at all, or one that is named after it and ends in `/`.
fn free_folder(path: &str, copies: &AssetCopies, draft: &Draft) -> Result<String> {
    let stem = Path::new(path).file_stem().unwrap_or_default().display();
    let numbered = (2..=FOLDERS).map(|number| format!("{stem}-{number}/"));
    let fits = |folder: &String| {
        let mut moved = copies.iter().map(|(path, bytes)| (format!("{folder}{path}"), bytes));
        moved.all(|(path, bytes)| is_there(&path, bytes, draft) || is_free(&path, draft))
    };
    match [String::new()].into_iter().chain(numbered).find(fits) {
        Some(folder) => Ok(folder),
        None => bail!("there is no free name for a copy of the mesh {path:?}; rename it"),
    }
}

/// Whether the host has, or is about to have, these very bytes at this path.
fn is_there(path: &str, bytes: &[u8], draft: &Draft) -> bool {
    let file = draft.config.system_path().with_file_name(path);
    match draft.asset_copies.get(path) {
        Some(pending) => pending == bytes,
        None => file.is_file() && files::read_bytes(&file).is_ok_and(|there| there == bytes),
    }
}

/// Whether a new file at this path would replace nothing, and change nothing that the host draws.
fn is_free(path: &str, draft: &Draft) -> bool {
    let emitters = || draft.system.emitters.iter();
    let sprites = emitters().flat_map(parts::pictures).flat_map(|name| asset::sprite_paths(name).unwrap_or_default());
    let meshes = emitters().flat_map(|it| &it.particle.mesh).filter_map(|name| asset::mesh_path(name).ok()?);
    let is_named = sprites.chain(meshes).any(|named| named == path);
    let hides_builtin = path.strip_suffix(".png").is_some_and(asset::is_builtin);
    let metadata = draft.config.system_path().with_file_name(path).symlink_metadata();
    let is_absent = metadata.is_err_and(|error| error.kind() == ErrorKind::NotFound);
    is_absent && !is_named && !hides_builtin && !draft.asset_copies.contains_key(path)
}
