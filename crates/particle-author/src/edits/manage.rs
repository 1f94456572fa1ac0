//! Copying, renaming, reordering and removing emitters.

use super::link::warn_of_orphans;
use crate::draft::Draft;
use crate::error::Result;
use particle_core::ops::Operation;

#[derive(clap::Args)]
pub struct Copy {
    /// The emitter to copy
    #[arg(long, alias = "emitter")]
    name: String,
    /// The copy's name
    #[arg(long, value_name = "NAME")]
    to: String,
}

#[derive(clap::Args)]
pub struct Rename {
    /// The emitter to rename
    #[arg(long, alias = "emitter")]
    name: String,
    /// Its new name
    #[arg(long, value_name = "NAME")]
    to: String,
}

#[derive(clap::Args)]
pub struct Move {
    /// The emitter to move
    #[arg(long, alias = "emitter")]
    name: String,
    /// Draw it just before this one, and so behind it [default: last, in front of all]
    #[arg(long, value_name = "NAME")]
    before: Option<String>,
}

#[derive(clap::Args)]
pub struct Remove {
    /// The emitter to remove
    #[arg(long, alias = "emitter")]
    name: String,
}

impl Copy {
    pub fn change(self, draft: &mut Draft) -> Result<()> {
        draft.emitter(&self.name)?;
        if draft.system.sub_emitters.iter().any(|link| link.parent == self.name || link.emitter == self.name) {
            let message = format!("the links of {:?} are not copied; add the copy's with add-subemitter", self.name);
            draft.warn("links-not-copied", message);
        }
        draft.record(Operation::CopyEmitter { emitter: self.name, to: self.to })
    }
}

impl Rename {
    pub fn change(self, draft: &mut Draft) -> Result<()> {
        draft.emitter(&self.name)?;
        draft.record(Operation::RenameEmitter { emitter: self.name, to: self.to })
    }
}

impl Move {
    pub fn change(self, draft: &mut Draft) -> Result<()> {
        draft.emitter(&self.name)?;
        draft.record(Operation::MoveEmitter { emitter: self.name, before: super::known(draft, self.before)? })
    }
}

impl Remove {
    pub fn change(self, draft: &mut Draft) -> Result<()> {
        draft.emitter(&self.name)?;
        warn_of_orphans(draft, Operation::RemoveEmitter { emitter: self.name })
    }
}
