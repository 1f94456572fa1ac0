//! The three files of a workspace: the config, the log and `system.json`.

mod config;
mod log;
mod system;

pub use config::{Background, Config, Settings};
pub use log::Log;
pub use system::{Inspection, Subject, has_sprite_beside, sprite_paths, system_text};
