//! Files that change together.

use super::path::resolve;
use super::temporary::Uninterrupted;
use super::{Staged, cannot_write};
use crate::error::{Result, bail};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

/// Every file is staged and synced before any is replaced, so that a full disk changes nothing.
#[derive(Default)]
pub struct Batch {
    staged: Vec<Staged>,
    removals: Vec<PathBuf>,
}

impl Batch {
    /// Gives the file to write the next contents of `path` to.
    pub fn stage(&mut self, path: &Path) -> Result<&File> {
        self.push(path).map(Staged::file)
    }

    pub fn write(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.push(path)?.write(bytes)
    }

    fn push(&mut self, path: &Path) -> Result<&Staged> {
        // The second would wait for ever for the first one's temporary file.
        if let Some(twin) = self.staged.iter().find(|staged| resolve(&staged.shown) == resolve(path)) {
            let [twin, path] = [&twin.shown, path].map(Path::display);
            bail!("{twin} and {path} are one file, which cannot hold both; give each a path of its own");
        }
        Ok(self.staged.push_mut(Staged::new(path)?))
    }

    /// Removes a file once the others are in place. A link to it stays.
    pub fn remove(&mut self, path: &Path) {
        self.removals.push(path.into());
    }

    /// Replaces the files in the order in which they were staged.
    pub fn commit(self) -> Result<()> {
        self.staged.iter().try_for_each(Staged::sync)?;
        let mut unfinished = Uninterrupted::begin();
        self.staged.iter().try_for_each(|staged| staged.put_in_place(&mut unfinished))?;
        self.removals.iter().try_for_each(|path| match std::fs::remove_file(resolve(path)) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(cannot_write(path, error)),
            _ => Ok(()),
        })
    }
}

impl Drop for Batch {
    /// Last first, since a later file may be in a folder that was made for an earlier one.
    fn drop(&mut self) {
        while self.staged.pop().is_some() {}
    }
}
