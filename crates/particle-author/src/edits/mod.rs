//! The commands that change a draft by themselves. Those that bring in another effect are in `script`.

pub mod attractor;
pub mod beam;
pub mod bind;
mod bind_advice;
pub mod collider;
pub mod emitter;
pub mod forces;
mod image;
pub mod init;
pub mod light;
pub mod link;
pub mod look;
pub mod manage;
pub mod material;
mod mesh;
mod mesh_shape;
pub mod param;
pub mod placement;
mod schedule;
mod shape;
mod sprite;
pub mod timeline;
pub mod transform;
pub mod unset;

use crate::draft::Draft;
use crate::error::Result;
use crate::flags::Fields;
use crate::words::flag_name;
use particle_core::table::Record;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Refuses an `--emitter` that is not declared.
fn known(draft: &Draft, emitter: Option<String>) -> Result<Option<String>> {
    emitter.map(|name| draft.emitter(&name).map(|emitter| emitter.name.clone())).transpose()
}

/// The same, for an `--emitter` that is given forces.
fn movable(draft: &mut Draft, emitter: Option<String>) -> Result<Option<String>> {
    beam::warn_of_forces(&emitter, draft);
    known(draft, emitter)
}

/// Warns of each flag that was given, but that needs another field which is not set in `now`.
fn warn_of_unmet<T: Record + Serialize + DeserializeOwned>(
    given: &Fields<T>,
    now: &T,
    draft: &mut Draft,
) -> Result<()> {
    for (flag, row) in given.in_use() {
        let Some(needed) = row.needs.and_then(|key| T::TABLE.row(key)) else { continue };
        if serde_json::to_value(now)?.get(needed.key).is_none() {
            draft.warn("no-effect", format!("--{flag} does nothing until --{} is set", flag_name(needed)));
        }
    }
    Ok(())
}
