//! The files of a workspace: the config, the log, its history and `system.json`.

mod config;
mod history;
mod log;
mod publish;
mod sharing;
mod system;

pub use config::{Background, Config, Location, Settings};
pub use history::{Checkpoint, History, Replaced};
pub use log::Log;
pub use publish::{received_effect, replace_keeping};
pub use sharing::{other_owner, other_starter, reserve_own_files};
pub use system::{Inspection, Subject, has_sprite_beside, read_for_editing, sprite_paths, system_text};
