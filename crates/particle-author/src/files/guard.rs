//! Keeps outputs off files that hold something else.

use super::{cannot_write, is_same_path};
use crate::error::{Result, bail};
use std::io::Read;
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

/// Refuses to put a picture in place of a file that holds anything but a picture.
pub fn expect_picture(output: &Path) -> Result<()> {
    let mut start = Vec::new();
    if output.is_file() {
        let file = std::fs::File::open(output);
        file.and_then(|file| file.take(4).read_to_end(&mut start)).map_err(|error| cannot_write(output, error))?;
    }
    if !matches!(&start[..], b"" | b"\x89PNG" | b"GIF8") {
        bail!(
            "writing {} would replace a file that is not a PNG or GIF; choose another path, or remove it",
            output.display()
        );
    }
    Ok(())
}
