//! What every command is given.

use particle_author::{Dimensions, Warning, Workspace};
use particle_render::Backend;
use std::path::PathBuf;

/// Opens a graphics device and gives its name, or says why there is none.
pub type OpenGpu = fn() -> anyhow::Result<(Box<dyn Backend>, String)>;

pub struct Context {
    /// It also holds the command's warnings.
    pub workspace: Workspace,
    /// None in a binary that links no graphics library.
    pub gpu: Option<OpenGpu>,
    pub json: bool,
    /// How many of the warnings have been printed.
    pub warned: usize,
    /// Where output goes if another program runs the command, in which case nothing is printed.
    pub captured: Option<Vec<u8>>,
    /// What that program gives in place of standard input.
    pub input: Option<String>,
}

impl Context {
    pub fn new(dimensions: Dimensions, gpu: Option<OpenGpu>, json: bool) -> Self {
        Self { workspace: Workspace::new("", dimensions), gpu, json, warned: 0, captured: None, input: None }
    }

    pub fn dimensions(&self) -> Dimensions {
        self.workspace.dimensions()
    }

    /// Where a file goes if no flag says.
    pub fn in_folder(&self, name: &str) -> PathBuf {
        self.workspace.folder().join(name)
    }

    pub fn warn(&mut self, code: &'static str, message: impl Into<String>) {
        self.workspace.warnings().push(Warning::new(code, message));
    }
}
