//! The files of a workspace: the config, the log, its history and `system.json`.

mod config;
mod history;
mod log;
mod publish;
mod sharing;
mod system;

pub use config::{Background, Config, Settings};
pub use history::{Checkpoint, History, Replaced};
pub use log::Log;
pub use publish::publish;
pub use sharing::{other_owner, reserve_own_files};
pub use system::{Inspection, Subject, has_sprite_beside, sprite_paths, system_text};
