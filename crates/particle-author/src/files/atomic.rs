//! Replaces a file whole or not at all.

use super::path::resolve;
use super::temporary::{Temporary, Uninterrupted};
use super::{cannot_write, platform};
use crate::error::Result;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// A file's next contents, kept beside it until [`commit`](Self::commit).
pub struct Staged {
    /// The path as the user gave it.
    pub(super) shown: PathBuf,
    output: Output,
}

enum Output {
    Replacement {
        temporary: Temporary,
        target: PathBuf,
    },
    /// A device or a pipe, which is written directly.
    Stream(File),
}

impl Staged {
    pub fn new(path: &Path) -> Result<Self> {
        let output = Output::open(path).map_err(|error| cannot_write(path, error))?;
        Ok(Self { shown: path.into(), output })
    }

    pub fn file(&self) -> &File {
        match &self.output {
            Output::Replacement { temporary, .. } => temporary.file(),
            Output::Stream(file) => file,
        }
    }

    pub(super) fn write(&self, bytes: &[u8]) -> Result<()> {
        self.file().write_all(bytes).map_err(|error| cannot_write(&self.shown, error))
    }

    /// Makes the contents survive a power cut.
    pub(super) fn sync(&self) -> Result<()> {
        match self.output {
            Output::Replacement { .. } => platform::sync(self.file()).map_err(|error| cannot_write(&self.shown, error)),
            Output::Stream(_) => Ok(()),
        }
    }

    pub fn commit(self) -> Result<()> {
        let mut unfinished = Uninterrupted::begin();
        self.put_in_place(&mut unfinished)
    }

    pub(super) fn put_in_place(&self, unfinished: &mut Uninterrupted) -> Result<()> {
        let Output::Replacement { temporary, target } = &self.output else { return Ok(()) };
        temporary.rename(target, unfinished).map_err(|error| cannot_write(&self.shown, error))
    }
}

impl Output {
    fn open(path: &Path) -> io::Result<Self> {
        let permissions = match fs::metadata(path) {
            Ok(existing) if !existing.is_file() => return File::options().write(true).open(path).map(Self::Stream),
            Ok(existing) if existing.permissions().readonly() => {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
            }
            Ok(existing) => Some(existing.permissions()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let target = resolve(path);
        let temporary = Temporary::beside(&target)?;
        if let Some(permissions) = permissions {
            // Some shared folders have no permissions to set.
            let _ = temporary.file().set_permissions(permissions);
        }
        Ok(Self::Replacement { temporary, target })
    }
}

/// Writes a file that can be made again.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let staged = Staged::new(path)?;
    staged.write(bytes)?;
    staged.commit()
}
