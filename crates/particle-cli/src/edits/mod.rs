//! The commands that add operations to the log.

mod attractor;
mod collider;
mod emitter;
mod forces;
mod init;
mod link;
mod look;
mod manage;
mod position;
mod shape;
mod timeline;
mod unset;

pub use init::Init;
pub use link::{idle_links, is_same_link};
pub use look::Easing;

use crate::draft::Draft;
use anyhow::Result;

/// A command with the flag that every change takes.
#[derive(clap::Args)]
pub struct Dry<T: clap::Args> {
    #[command(flatten)]
    pub flags: T,
    /// Report what would happen, and write nothing
    #[arg(long, help_heading = "Everywhere")]
    pub dry_run: bool,
}

/// Declares the commands once, for both their help and their dispatch.
macro_rules! edits {
    ($($(#[$doc:meta])* $name:ident($flags:ty) = $help:literal,)*) => {
        #[derive(clap::Subcommand)]
        #[expect(clippy::enum_variant_names, reason = "the variants name the commands")]
        pub enum Edit {
            $($(#[$doc])* #[command(after_help = include_str!(concat!("../../help/", $help, ".txt")))]
            $name(Box<Dry<$flags>>),)*
        }

        impl Edit {
            pub fn is_dry(&self) -> bool {
                match self { $(Self::$name(command) => command.dry_run,)* }
            }

            pub fn change(self, draft: &mut Draft) -> Result<()> {
                match self { $(Self::$name(command) => command.flags.change(draft),)* }
            }
        }
    };
}

edits! {
    /// Start an empty log, and set the field, duration and background
    Init(Init) = "init",
    /// Record a ready-made effect, or list them
    Recipe(crate::recipes::Recipe) = "recipe",
    /// Declare a source of particles: where, when and how fast
    AddEmitter(emitter::Add) = "add-emitter",
    /// Set how an emitter's particles look: size, colour, sprite, trail
    SetParticle(look::SetParticle) = "set-particle",
    /// Set gravity, drag, turbulence and other forces
    SetForces(forces::SetForces) = "set-forces",
    /// Pull particles to a point or a surface
    AddAttractor(attractor::AddAttractor) = "add-attractor",
    /// Add a floor, wall, ball or box that particles hit
    AddCollider(collider::AddCollider) = "add-collider",
    /// Make one emitter's particles trigger another emitter
    AddSubemitter(link::Add) = "add-subemitter",
    /// Make the effect a loop or a one-shot
    SetTimeline(timeline::SetTimeline) = "set-timeline",
    /// Change some of an emitter's flags, and keep the rest
    EditEmitter(emitter::Change) = "edit-emitter",
    /// Copy an emitter with its forces and look
    CopyEmitter(manage::Copy) = "copy-emitter",
    /// Rename an emitter
    RenameEmitter(manage::Rename) = "rename-emitter",
    /// Draw an emitter in front of or behind the others
    MoveEmitter(manage::Move) = "move-emitter",
    /// Remove an emitter and its links
    RemoveEmitter(manage::Remove) = "remove-emitter",
    /// Remove a link between two emitters
    RemoveSubemitter(link::Remove) = "remove-subemitter",
    /// Clear a force or a part of the look
    Unset(unset::Unset) = "unset",
}

impl Edit {
    /// Whether it throws the log away, and so need not read it.
    pub fn restarts(&self) -> bool {
        matches!(self, Self::Init(init) if !init.flags.keep_log)
    }
}

/// Replaces a value if its flag was given.
fn set<T>(value: &mut T, flag: Option<T>) {
    if let Some(given) = flag {
        *value = given;
    }
}

/// Refuses an `--emitter` that is not declared.
fn known(draft: &Draft, emitter: Option<String>) -> Result<Option<String>> {
    emitter.map(|name| draft.emitter(&name).map(|emitter| emitter.name.clone())).transpose()
}

/// Warns of each flag that was given but needs another that is absent: (flag, given, the other, present).
fn warn_of_unmet<const N: usize>(draft: &mut Draft, needs: [(&str, bool, &str, bool); N]) {
    for (flag, given, base, present) in needs {
        if given && !present {
            draft.warn("no-effect", format!("{flag} does nothing until {base} is set"));
        }
    }
}

/// Declares a flag's choices as a mirror of one of the model's enums.
macro_rules! choices {
    ($vis:vis enum $name:ident for $model:ty { $($variant:ident),* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
        $vis enum $name { $($variant),* }

        impl From<$name> for $model {
            fn from(choice: $name) -> Self {
                match choice { $($name::$variant => Self::$variant),* }
            }
        }
    };
}
use choices;
