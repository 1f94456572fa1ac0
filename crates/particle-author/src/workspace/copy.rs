//! Writes an effect's `system.json` anywhere, with the files that it names.

use super::Workspace;
use crate::error::{Result, Warning, bail};
use crate::files::{self, Batch};
use crate::store::system_text;
use particle_core::model::System;
use particle_render::Sprites;
use std::path::Path;

/// Nothing is lost: a file that holds anything but an effect is backed up, and another asset of one name is refused.
pub fn save_copy(workspace: &mut Workspace, path: &Path) -> Result<()> {
    let config = workspace.config()?;
    let subject = workspace.subject(&config, None)?;
    config.guard_inputs().check(path)?;

    let mut assets = Vec::new();
    Sprites::load_with(&subject.effect, |name| {
        let bytes = read_asset(subject.folder(), name)?;
        assets.push((path.with_file_name(name), bytes.clone()));
        Some(bytes)
    });
    let mut batch = Batch::default();
    for (copy, bytes) in assets {
        match files::read_existing(&copy)? {
            Some(there) if there == bytes => {}
            Some(_) => bail!("{} differs from the effect's own file; remove it, or save elsewhere", copy.display()),
            None => batch.write(&copy, &bytes)?,
        }
    }
    let is_effect = |bytes: Vec<u8>| files::decode(bytes).is_ok_and(|text| System::from_json(&text).is_ok());
    if files::read_existing(path)?.is_some_and(|old| !old.is_empty() && !is_effect(old)) {
        let backup = files::stage_backup(&mut batch, path)?;
        let message = format!("{} was no effect, so it is kept as {}", path.display(), backup.display());
        workspace.warnings.push(Warning::new("backup", message));
    }
    batch.write(path, system_text(subject.effect.system())?.as_bytes())?;
    batch.commit()
}

/// A received effect chooses these names, and must not be able to have any other file copied.
fn read_asset(folder: &Path, name: &str) -> Option<Vec<u8>> {
    let file = folder.join(name).canonicalize().ok().filter(|file| file.is_file())?;
    let bytes = files::read_bytes(&file).ok()?;
    let is_inside = file.starts_with(Path::new(".").join(folder).canonicalize().ok()?);
    (bytes.starts_with(b"\x89PNG") || is_inside && crate::combine::is_mesh_asset(name)).then_some(bytes)
}
