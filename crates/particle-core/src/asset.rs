//! Which files the name of a sprite or a mesh means. Previews, checks and games all ask here, so that they agree.

pub use crate::sprites::Picture;
use crate::sprites::{self, Builtin};

/// Why a name can mean no file. Its message follows the name, as in `the sprite "../puff" leads out of…`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameError {
    /// It climbs above the folder with `..`.
    #[error("leads out of the folder of system.json, where games do not look; {CURE}")]
    Outside,
    /// It starts at a root, a drive or a network share.
    #[error("is an absolute path, which games cannot load; {CURE}")]
    Absolute,
    /// It is an address such as `https://…` or `data:…`.
    #[error("is a URL, which players do not fetch; {CURE}")]
    Url,
    /// It is blank, or ends in a folder.
    #[error("does not end in a file's name; name a PNG, such as \"fx/puff\"")]
    NoFile,
    /// It is given as a mesh, and is neither a built-in one nor a file of a known format.
    #[error(
        "is no mesh; name a .obj, .glb or .gltf file, or a built-in mesh: cube, sphere, cylinder, cone, torus, rock, \
         shard"
    )]
    NotAMesh,
}

const CURE: &str = "copy the file beside system.json or into a folder below it, and name it from there";

/// The files to try for a sprite, best first. If none exists, it is the [`builtin_picture`], or else missing.
///
/// Each path is relative to the folder of `system.json` and stays inside it, links aside. Its parts are joined by `/`,
/// and none is `.` or `..`. It is not escaped: to make a URL, percent-encode each part.
///
/// ```
/// use particle_core::asset::{NameError, sprite_paths};
///
/// assert_eq!(sprite_paths("./fx\\puff")?, ["fx/puff.png", "fx/puff"]);
/// assert_eq!(sprite_paths("puff.PNG")?, ["puff.PNG"]);
/// assert_eq!(sprite_paths("../shared/puff"), Err(NameError::Outside));
/// # Ok::<(), NameError>(())
/// ```
pub fn sprite_paths(name: &str) -> Result<Vec<String>, NameError> {
    let path = relative_path(name)?;
    if path.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("png")) {
        return Ok(vec![path]);
    }
    let mut paths = vec![format!("{path}.png")];
    // A script that happens to be called `smoke` must not hide the built-in. The built-ins after `ribbon` came later
    // than effects whose own PNGs may have their names, with no extension.
    if Builtin::named(name).is_none_or(|builtin| builtin as u8 > Builtin::Ribbon as u8) {
        paths.push(path);
    }
    Ok(paths)
}

/// The file that a mesh's name means, as [`sprite_paths`] would give it. It is `None` for a
/// [built-in mesh](crate::mesh::Mesh::builtin), which no file replaces.
///
/// ```
/// use particle_core::asset::{NameError, mesh_path};
///
/// assert_eq!(mesh_path("./fx/crate.GLB")?.as_deref(), Some("fx/crate.GLB"));
/// assert_eq!(mesh_path("cube")?, None);
/// assert_eq!(mesh_path("crate.fbx"), Err(NameError::NotAMesh));
/// # Ok::<(), NameError>(())
/// ```
pub fn mesh_path(name: &str) -> Result<Option<String>, NameError> {
    if crate::mesh::Builtin::named(name).is_some() {
        return Ok(None);
    }
    let path =
        relative_path(name).map_err(|error| if error == NameError::NoFile { NameError::NotAMesh } else { error })?;
    let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
    let is_known = ["obj", "glb", "gltf"].iter().any(|known| extension.eq_ignore_ascii_case(known));
    if is_known { Ok(Some(path)) } else { Err(NameError::NotAMesh) }
}

/// Whether this name needs no file: it is a [`Builtin`]'s, or from `ring-1` to `ring-100`.
pub fn is_builtin(name: &str) -> bool {
    Builtin::named(name).is_some() || ring_percent(name).is_some()
}

/// Generates the built-in picture of this name, at its full size. `ring-20` is a band 20% of its radius thick.
///
/// ```
/// use particle_core::asset::builtin_picture;
///
/// assert_eq!(builtin_picture("ring-20").map(|ring| ring.size), Some([128, 128]));
/// assert_eq!(builtin_picture("puff"), None);
/// ```
pub fn builtin_picture(name: &str) -> Option<Picture> {
    Builtin::named(name).map(Builtin::picture).or_else(|| ring_percent(name).map(sprites::ring))
}

fn ring_percent(name: &str) -> Option<u8> {
    let digits = name.strip_prefix("ring-").filter(|digits| !digits.starts_with(['0', '+']))?;
    digits.parse().ok().filter(|&percent| percent <= 100)
}

/// A name as a path that stays inside its folder. It is read in the same way on every platform, so `\` separates and
/// `C:` is a drive even on Linux.
#[doc(hidden)]
pub fn relative_path(name: &str) -> Result<String, NameError> {
    let is_separator = |letter: char| letter == '/' || letter == '\\';
    if name.starts_with(is_separator) || has_drive(name) {
        return Err(NameError::Absolute);
    }
    if is_url(name) {
        return Err(NameError::Url);
    }
    let mut parts = Vec::new();
    let mut ends_in_file = false;
    for part in name.split(is_separator) {
        ends_in_file = !matches!(part.trim(), "" | "." | "..");
        match part {
            "" | "." => {}
            ".." => _ = parts.pop().ok_or(NameError::Outside)?,
            _ => parts.push(part),
        }
    }
    let path = parts.join("/");
    if has_drive(&path) {
        return Err(NameError::Absolute);
    }
    if ends_in_file { Ok(path) } else { Err(NameError::NoFile) }
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic())
}

/// A colon alone proves nothing, since `fx:puff` is a fair name for a file.
fn is_url(name: &str) -> bool {
    name.split_once(':').is_some_and(|(scheme, rest)| {
        rest.starts_with("//") || ["data", "blob", "file"].iter().any(|known| scheme.eq_ignore_ascii_case(known))
    })
}
