//! Keeps outputs off files that hold something else.

use super::is_same_path;
use crate::error::{Result, bail};
use std::path::{Path, PathBuf};

/// Files that an output must not replace, each with what it is.
#[derive(Default)]
pub struct Guard(Vec<(PathBuf, &'static str)>);

impl Guard {
    pub fn keep(&mut self, path: &Path, what: &'static str) {
        self.0.push((path.into(), what));
    }

    /// Refuses an output that names a kept file, by any spelling or link.
    pub fn check(&self, output: &Path) -> Result<()> {
        match self.0.iter().find(|(kept, _)| is_same_path(kept, output)) {
            Some((_, what)) => bail!("writing {} would replace {what}; choose another path for it", output.display()),
            None => Ok(()),
        }
    }
}
