//! Copies an included effect's sprites and maps to where the host's `system.json` will find them.

use crate::draft::{AssetCopies, Draft};
use crate::error::{Error, Result};
use crate::{files, parts};
use particle_core::asset;
use particle_core::model::System;
use std::collections::BTreeSet;
use std::path::Path;

/// `beside` is a file in the guest's folder, and `pending` what the guest has itself included. A sprite whose name
/// means another picture in the host gets a number.
pub fn bring_sprites(guest: &mut System, beside: &Path, pending: &AssetCopies, draft: &mut Draft) -> Result<()> {
    let names: BTreeSet<_> = guest.emitters.iter().flat_map(parts::pictures).cloned().collect();
    let destination = draft.config.system_path();
    for name in names {
        let ours = picture(&name, &destination, &draft.asset_copies)?;
        let Some(theirs) = picture(&name, beside, pending)? else {
            let meant = if asset::is_builtin(&name) { "a built-in" } else { "missing" };
            if ours.is_some() {
                let host = destination.display();
                draft.warn(
                    "missing-sprite",
                    format!(
                        "its sprite {name:?} is {meant}, but a PNG beside {host} has that name and is drawn instead"
                    ),
                );
            } else if !asset::is_builtin(&name) {
                draft.warn(
                    "missing-sprite",
                    format!("its sprite {name:?} is not a PNG beside {}, so it was not copied", beside.display()),
                );
            }
            continue;
        };
        let new_name = place(&name, theirs, draft)?;
        let sprites = guest.emitters.iter_mut().flat_map(parts::pictures_mut);
        sprites.filter(|sprite| **sprite == name).for_each(|sprite| sprite.clone_from(&new_name));
    }
    Ok(())
}

/// The PNG that a sprite's name means beside a file.
fn picture(name: &str, beside: &Path, pending: &AssetCopies) -> Result<Option<Vec<u8>>> {
    for relative in asset::sprite_paths(name).into_iter().flatten() {
        let path = beside.with_file_name(&relative);
        if let Some(bytes) = pending.get(&relative) {
            return Ok(Some(bytes.clone()));
        } else if path.is_file() {
            let unreadable = |error| Error::bad_file(format!("{}: cannot be read: {error}", path.display()));
            // A received effect chooses these names, and must not be able to have any other file copied.
            return Ok(
                Some(files::read_bytes(&path).map_err(unreadable)?).filter(|bytes| bytes.starts_with(b"\x89PNG"))
            );
        }
    }
    Ok(None)
}

/// Gives the name that means this picture in the host, and has it copied there if need be.
fn place(name: &str, bytes: Vec<u8>, draft: &mut Draft) -> Result<String> {
    let destination = draft.config.system_path();
    let path_of = |name: &str| asset::sprite_paths(name).into_iter().flatten().next().unwrap_or_default();
    let first = path_of(name);
    let stem = &first[..first.len() - ".png".len()];
    for candidate in [name.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}-{number}"))) {
        let relative = path_of(&candidate);
        let path = destination.with_file_name(&relative);
        let is_used = draft.system.emitters.iter().flat_map(parts::pictures).any(|name| path_of(name) == relative);
        match picture(&candidate, &destination, &draft.asset_copies)? {
            Some(there) if there == bytes => return Ok(candidate),
            // A file with a built-in's name would hide it from every emitter.
            None if !is_used
                && !asset::is_builtin(relative.trim_end_matches(".png"))
                && path.symlink_metadata().is_err() =>
            {
                draft.said.push(format!("its sprite {name:?} is copied to {}", path.display()));
                draft.asset_copies.insert(relative, bytes);
                return Ok(candidate);
            }
            _ => {}
        }
    }
    Ok(name.into())
}
