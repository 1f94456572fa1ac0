//! Replaces a file whole or not at all.

use super::{cannot_write, resolve};
use anyhow::Result;
use same_file::Handle;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// A file's next contents, kept beside it until [`commit`](Self::commit).
pub struct Staged {
    pub file: File,
    /// The path as the user gave it.
    shown: PathBuf,
    /// The temporary file and the one that it replaces. A device or pipe is written directly instead.
    rename: Option<(PathBuf, PathBuf)>,
}

impl Staged {
    pub fn new(path: &Path) -> Result<Self> {
        Self::open(path).map_err(|error| cannot_write(path, error))
    }

    /// Stages contents that could not be made again, so that they also survive a power cut.
    pub fn durable(path: &Path, bytes: &[u8]) -> Result<Self> {
        let mut staged = Self::new(path)?;
        let sync = |staged: &Self| if staged.rename.is_some() { staged.file.sync_data() } else { Ok(()) };
        staged.file.write_all(bytes).and_then(|()| sync(&staged)).map_err(|error| cannot_write(path, error))?;
        Ok(staged)
    }

    fn open(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Ok(Self { file: File::options().write(true).open(path)?, shown: path.into(), rename: None });
        }
        if existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        let target = resolve(path);
        let (folder, name) = target.parent().zip(target.file_name()).ok_or(io::ErrorKind::InvalidFilename)?;
        fs::create_dir_all(folder)?;
        let temporary = folder.join(format!(".{}.tmp", name.to_string_lossy().chars().take(60).collect::<String>()));
        let staged = Self { file: claim(&temporary)?, shown: path.into(), rename: Some((temporary, target)) };
        if let Some(existing) = existing {
            // Some shared folders have no permissions to set.
            let _ = staged.file.set_permissions(existing.permissions());
        }
        Ok(staged)
    }

    pub fn commit(mut self) -> Result<()> {
        if let Some((temporary, target)) = &self.rename {
            fs::rename(temporary, target).map_err(|error| cannot_write(&self.shown, error))?;
        }
        self.rename = None;
        Ok(())
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        if let Some((temporary, _)) = &self.rename {
            let _ = fs::remove_file(temporary);
        }
    }
}

/// Creates and locks a temporary file. Each target has one such name, so killed processes cannot pile them up: a
/// writer waits for the holder of that name, and removes the file if the holder died.
fn claim(temporary: &Path) -> io::Result<File> {
    let is_there = |file: &File| -> io::Result<bool> {
        let handle = Handle::from_file(file.try_clone()?)?;
        Ok(Handle::from_path(temporary).is_ok_and(|there| there == handle))
    };
    loop {
        let (file, ours) = match File::create_new(temporary) {
            Ok(file) => (file, true),
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
            Err(error) if fs::symlink_metadata(temporary).is_ok_and(|there| !there.is_file()) => return Err(error),
            Err(_) => match File::open(temporary) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                opened => (opened?, false),
            },
        };
        file.lock()?;
        match is_there(&file)? {
            true if ours => return Ok(file),
            true => fs::remove_file(temporary)?,
            false => {}
        }
    }
}

/// Writes a file that can be made again.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut staged = Staged::new(path)?;
    staged.file.write_all(bytes).map_err(|error| cannot_write(path, error))?;
    staged.commit()
}
