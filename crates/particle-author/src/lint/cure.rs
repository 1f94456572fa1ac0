//! Commands that cure a finding, as they are applied and as a message shows them.

use super::analysis::Analysis;
use crate::edit::Edit;
use crate::shell::named;
use particle_core::model::Emitter;
use std::fmt::{self, Display};

/// It displays as commands that are ready to be pasted.
#[derive(Clone)]
pub struct Cure {
    pub edits: Vec<Edit>,
    pub text: String,
}

impl Cure {
    pub fn and(mut self, other: Self) -> Self {
        self.edits.extend(other.edits);
        Self { text: format!("{} and {}", self.text, other.text), ..self }
    }
}

impl Display for Cure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Analysis<'_> {
    /// `line` is a command with its words quoted.
    pub fn command(&self, line: &str) -> Cure {
        Cure { edits: Vec::from_iter(line.parse()), text: format!("`{line}{}`", self.config_flag) }
    }

    pub fn edit(&self, emitter: &Emitter, flags: &str) -> Cure {
        let command = if emitter.beam.is_some() { "edit-beam" } else { "edit-emitter" };
        self.command(&format!("{command} {} {flags}", named("--name", &emitter.name)))
    }

    pub fn reshade(&self, emitter: &Emitter, flags: &str) -> Cure {
        self.command(&format!("set-material {} {flags}", named("--emitter", &emitter.name)))
    }

    pub fn restyle(&self, emitter: &Emitter, flags: &str) -> Cure {
        self.command(&format!("set-particle {} {flags}", named("--emitter", &emitter.name)))
    }
}
