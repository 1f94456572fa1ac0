//! `--shape mesh`, which is written as a sphere that holds a mesh.

use super::mesh;
use crate::draft::Draft;
use crate::error::{Error, Result, bail};
use crate::flags::Fields;
use crate::stencil::is_embedded;
use crate::transform::rounded;
use particle_core::asset::{self, NameError};
use particle_core::limits;
use particle_core::model::{Emitter, Extent, MeshFrom, MeshShape};
use std::path::{Path, PathBuf};

/// The radius of a mesh of no given size, as a fraction of the field's shortest side.
const FILL: f64 = 0.25;

/// Replaces a file's name in `--mesh` with a copy of its triangles.
pub fn embed(fields: &mut Fields<Emitter>, draft: &mut Draft) -> Result<()> {
    let Some(reference) = fields.get::<String>("mesh") else { return Ok(()) };
    let shape = match reference.parse::<MeshShape>() {
        Ok(shape) => shape,
        Err(error) if is_embedded(&reference) => bail!("--mesh {error}"),
        Err(_) => copy(&reference, draft)?,
    };
    fields.replace("mesh", shape.to_string().into());
    Ok(())
}

fn copy(reference: &str, draft: &mut Draft) -> Result<MeshShape> {
    let candidates = candidates(reference, draft);
    // The file is copied, so it may be in any folder.
    let file_name = Path::new(reference).file_name().unwrap_or_default().to_string_lossy();
    if !matches!(asset::mesh_path(&file_name), Ok(Some(_))) {
        let error = NameError::NotAMesh;
        bail!("--mesh {reference:?} {error}{}", mesh::suggestion(reference, error, &candidates));
    }
    let Some(path) = candidates.iter().find(|path| path.exists()) else {
        let places = "in the working folder, beside the script or beside system.json";
        return Err(Error::bad_file(format!("--mesh: there is no file named {reference:?} {places}; check the path")));
    };
    let whole = particle_render::read_mesh(path).map_err(|cause| Error::bad_file(format!("--mesh {cause}")))?;
    let Some(shape) = MeshShape::copy_of(&whole) else {
        let cure = "remove any stray part that is far from the rest, and export it again";
        return Err(Error::bad_file(format!("--mesh: every face of {reference:?} is a speck beside its size; {cure}")));
    };
    let triangles = whole.triangles().len();
    if triangles > limits::SHAPE_TRIANGLES {
        let kept = shape.geometry().1.len();
        draft.said.push(format!("the copy of {reference:?} is simplified, from {triangles} triangles to {kept}"));
    }
    Ok(shape)
}

/// The files that a name may mean, best first: in the working folder, beside the script, and beside `system.json`.
fn candidates(reference: &str, draft: &Draft) -> Vec<PathBuf> {
    let Some(folder) = draft.config.folder() else { return Vec::new() };
    let system = draft.config.system_path();
    let folders = [Some(folder), draft.script_folder.as_deref(), system.parent()];
    folders.into_iter().flatten().map(|folder| folder.join(reference)).collect()
}

/// Gives a new mesh a size that shows, unless it has one. `old` is the extent before the flags.
pub fn fit(extent: &mut Extent, old: &Extent, fields: &Fields<Emitter>, draft: &Draft) {
    let is_sized = fields.has_any(&["radius", "radii"]) || old.radius != Extent::default().radius;
    if extent.mesh.is_some() && old.mesh.is_none() && !is_sized {
        extent.radius = rounded(draft.system.extents().into_iter().fold(f64::MAX, f64::min) * FILL, 4);
    }
}

/// Warns of each flag that does not do what it seems to with this mesh.
pub fn warn(def: &Emitter, fields: &Fields<Emitter>, draft: &mut Draft) {
    let extent = &def.extent;
    if extent.mesh.is_none() {
        if fields.has("mesh-from") {
            draft.warn("no-effect", "--mesh-from does nothing until --shape mesh and --mesh are set");
        }
        return;
    }
    let wants_volume = extent.mesh_from == Some(MeshFrom::Volume) && fields.has_any(&["mesh", "mesh-from"]);
    if wants_volume && !def.is_born_inside_mesh() {
        let cure = "close its holes and export it again, or use --mesh-from surface";
        draft.warn("open-mesh", format!("the mesh encloses nothing, so particles are born on its surface; {cure}"));
    }
}
