//! Authoring as a library: all that `particle-2d` and `particle-3d` do to an effect, short of drawing it.
//!
//! A [`Workspace`] is an effect's config, log and `system.json` in a folder. An [`Edit`] is one change, in the words of
//! the command line, and a [`Script`] is many. Nothing here prints or exits, and the folder is always named.
//!
//! ```
//! use particle_author::{Dimensions, Edit, Lint, Workspace};
//!
//! # let folder = tempfile::tempdir()?;
//! let mut workspace = Workspace::new(folder.path(), Dimensions::Two);
//! workspace.edit(&"add-emitter --name sparks --burst 80 --lifetime 900 --speed 40 --cone-angle 360".parse()?)?;
//! workspace.edit(&Edit::new("set-particle").flag("emitter", "sparks").flag("color-gradient", "#fff,#f80"))?;
//!
//! let findings = Lint::default().effect(&workspace.effect()?, folder.path()).findings;
//! assert_eq!(findings[0].code, "pop");
//! for edit in &findings[0].cure {
//!     workspace.edit(edit)?;
//! }
//! workspace.publish()?; // writes system.json
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ceiling;
mod combine;
mod describe;
mod dimensions;
mod draft;
mod edit;
mod edits;
mod error;
#[doc(hidden)]
mod files;
#[doc(hidden)]
mod flags;
mod formula;
#[cfg(fuzzing)]
pub mod fuzzing;
#[doc(hidden)]
mod json;
mod lint;
mod mesh_sizes;
mod overruled;
mod parts;
mod rebuild;
mod recipes;
mod script;
#[doc(hidden)]
mod shell;
mod stencil;
#[doc(hidden)]
mod store;
mod timing;
mod transform;
#[doc(hidden)]
mod words;
mod workspace;

pub use ceiling::{Platform, SceneCost};
pub use describe::{Description, EmitterDescription, describe};
pub use dimensions::Dimensions;
pub use edit::Edit;
pub use error::{Error, ErrorKind, Fault, Result, Warning};
pub use lint::{Finding, Lint, Report, Severity};
pub use recipes::{Recipe, recipes};
pub use script::Script;
pub use workspace::{Change, Workspace};

/// What the project's own front ends need besides. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::ceiling::Ceiling;
    pub use crate::describe::{LoggedOperation, describe_log};
    pub use crate::json::schema;
    pub use crate::lint::{NOTES, WARNINGS, diagnose, standing};
    pub use crate::mesh_sizes::MeshSizes;
    pub use crate::script::{Command, rebuilding_script, scripted};
    pub use crate::shell::{named, printable};
    pub use crate::store::{Background, Config, Subject, sprite_paths, system_text};
    pub use crate::workspace::save_copy;

    pub mod files {
        pub use crate::files::{Batch, Guard, Staged, abandon_writes, back_up, cannot_write, decode};
        pub use crate::files::{read_existing, read_stream, script_text, write};
    }

    pub mod flags {
        pub use crate::flags::{
            Dry, LEAST_LIKELY_MS, ParamArg, count, fit_flags, fit_help, misread, not_negative, play_seed, sides, whole,
        };
    }

    pub mod words {
        pub use crate::words::{counted, list, name_of, nearest, number, point, some, unknown_emitter};
    }
}
