//! Particles that are drawn as meshes.

use crate::draft::Draft;
use crate::error::{Error, Result, bail};
use crate::transform::rounded;
use crate::words;
use particle_core::Resolved;
use particle_core::asset::{self, NameError};
use particle_core::mesh::Mesh;
use particle_core::model::{Look, Vector};
use std::path::PathBuf;

/// Checks the mesh that `given` names, and gives it its file's extents unless it has some.
pub fn measure(given: &mut Look, draft: &mut Draft) -> Result<()> {
    let Some(name) = &given.mesh else { return Ok(()) };
    let system = draft.config.system_path();
    let relative = match asset::mesh_path(name) {
        Ok(Some(relative)) => relative,
        Ok(None) => return Ok(()),
        Err(error) => bail!("--mesh {name:?} {error}{}", suggestion(name, error, &[system.with_file_name(name)])),
    };
    let extents = file_extents(name, &relative, draft)?.or_else(|| known_extents(name, draft));
    given.mesh_extents = given.mesh_extents.or(extents);
    Ok(())
}

/// Reads a mesh as a preview will. It may not be there yet, but if it is, it must be sound.
fn file_extents(name: &str, relative: &str, draft: &mut Draft) -> Result<Option<Vector>> {
    let system = draft.config.system_path();
    let Some(folder) = draft.config.folder().and(system.parent()) else { return Ok(None) };
    match particle_render::read_mesh_files(folder, relative, &draft.asset_copies) {
        Ok((file, _)) => {
            file.warnings.iter().for_each(|warning| draft.warn("missing-texture", format!("{name:?} {warning}")));
            Ok(Some(file.mesh.extents().map(|extent| rounded(extent.into(), 4))))
        }
        Err(error) if error.is_missing() => {
            let cure = "until then it is drawn as a cube. Once it is there, give --mesh again to have it measured";
            let message = format!("there is no file named {name:?} beside {} yet; {cure}", system.display());
            draft.warn("missing-mesh", message);
            Ok(None)
        }
        Err(error) => Err(Error::bad_file(format!("--mesh {name:?} {error}"))),
    }
}

/// Those that any emitter has recorded for this mesh.
fn known_extents(name: &str, draft: &Draft) -> Option<Vector> {
    let looks = draft.system.emitters.iter().map(|emitter| &emitter.particle);
    looks.filter(|look| look.mesh.as_deref() == Some(name)).find_map(|look| look.mesh_extents)
}

/// What a name that is no mesh's probably meant, after a semicolon. `places` are where it would be as a file.
pub fn suggestion(name: &str, error: NameError, places: &[PathBuf]) -> String {
    let is_there = |extension: &&str| places.iter().any(|place| place.with_extension(extension).is_file());
    let file = ["glb", "gltf", "obj"].into_iter().find(is_there);
    let file = file.map(|extension| PathBuf::from(name).with_extension(extension).display().to_string());
    let builtin = || words::nearest(name, Mesh::builtins().map(|entry| entry.0)).map(String::from);
    let alias = || {
        let aliases = [
            ("box", "cube"),
            ("ball", "sphere"),
            ("dome", "sphere, centred on the floor"),
            ("tube", "cylinder"),
            ("ring", "torus"),
            ("stone", "rock"),
        ];
        aliases.into_iter().find(|alias| alias.0 == name).map(|alias| alias.1.into())
    };
    let meant = file.or_else(alias).or_else(builtin).filter(|_| error == NameError::NotAMesh);
    meant.map_or(String::new(), |meant| format!("; did you mean {meant}?"))
}

/// Says whether an emitter's meshes are opaque and lit, and what would change that, if it differs from `before` or if
/// the command `bears` on it.
pub fn say_style(name: &str, before: Resolved, bears: bool, draft: &mut Draft) -> Result<()> {
    let emitter = draft.emitter(name)?;
    let now = emitter.resolved(draft.dimensions.is_planar());
    let style = words::mesh_style(now).filter(|style| bears || words::mesh_style(before).as_ref() != Some(style));
    let Some(style) = style else { return Ok(()) };
    let cover = match (now.is_opaque, emitter.material.additive) {
        (true, None) => {
            "they fade by dithering; to see through them, give set-particle --blend additive, or give --blend alpha \
             and one of --sprite and set-material's --erode-keys, --fresnel and --soft"
        }
        (true, Some(_)) => "they fade by dithering; to see through them, raise set-material's --additive",
        (false, None) => "to make them opaque, unset blend",
        (false, Some(_)) if emitter.particle.blend.is_some() => "to make them opaque, unset additive blend",
        (false, Some(_)) => "to make them opaque, unset additive",
    };
    let light = if now.lit > 0.0 { "--lit 0 gives them a flat colour" } else { "--lit 1 shades them" };
    draft.said.extend([format!("{style}; set-material {light}"), cover.into()]);
    Ok(())
}
