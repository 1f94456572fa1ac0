use super::resolve;
use std::path::{Path, PathBuf};

/// Files that an output must not replace, each with what it is.
#[derive(Default)]
pub struct Guard(Vec<(PathBuf, &'static str)>);

impl Guard {
    pub fn keep(&mut self, path: &Path, what: &'static str) {
        self.0.push((resolve(path), what));
    }

    /// Refuses an output that names a kept file, by any spelling or link.
    pub fn check(&self, output: &Path) -> anyhow::Result<()> {
        let target = resolve(output);
        // Comparing identities opens the files, which would block on a pipe.
        let linked =
            |kept: &Path| kept.is_file() && target.is_file() && same_file::is_same_file(kept, &target).unwrap_or(false);
        match self.0.iter().find(|(kept, _)| *kept == target || linked(kept)) {
            Some((_, what)) => {
                anyhow::bail!("writing {} would replace {what}; choose another path for it", output.display())
            }
            None => Ok(()),
        }
    }
}
