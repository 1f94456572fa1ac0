//! The file in which another's next contents are written.

use super::platform;
use same_file::Handle;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The temporary files that this process has made and not yet renamed or removed.
static UNFINISHED: Mutex<Vec<Arc<Entry>>> = Mutex::new(Vec::new());

struct Entry {
    path: PathBuf,
    handle: Handle,
    /// The folders that were made for it, innermost first.
    new_folders: Vec<PathBuf>,
}

/// While this is held, [`abandon_writes`] waits.
pub(super) struct Uninterrupted(MutexGuard<'static, Vec<Arc<Entry>>>);

impl Uninterrupted {
    pub fn begin() -> Self {
        Self(UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Says whether it was still listed.
    fn forget(&mut self, entry: &Arc<Entry>) -> bool {
        self.0.extract_if(.., |listed| Arc::ptr_eq(listed, entry)).count() > 0
    }
}

/// Removes every unfinished file, and calls `exit` before any other can be made. It is for a process that is told to
/// stop. Files that are being put in place together are all put in place first.
pub fn abandon_writes(exit: impl FnOnce()) {
    let unfinished = Uninterrupted::begin();
    unfinished.0.iter().rev().for_each(|entry| entry.remove());
    exit();
}

impl Entry {
    fn remove(&self) {
        if is_at(&self.handle, &self.path) {
            let _ = fs::remove_file(&self.path);
        }
        let _ = self.new_folders.iter().try_for_each(fs::remove_dir);
    }
}

fn is_at(handle: &Handle, path: &Path) -> bool {
    Handle::from_path(path).is_ok_and(|there| there == *handle)
}

/// A locked file that is removed unless it is renamed.
pub(super) struct Temporary(Arc<Entry>);

impl Temporary {
    /// Each target has one such name, so killed processes cannot pile them up: a writer waits for the holder of that
    /// name, and removes the file if the holder died.
    pub fn beside(target: &Path) -> io::Result<Self> {
        let name = target.file_name().ok_or(io::ErrorKind::InvalidFilename)?;
        // The start keeps it recognisable and within the limit on a name's length, and the checksum keeps it distinct.
        let start: String = name.to_string_lossy().chars().take(48).collect();
        let path = target.with_file_name(format!(".{start}.{:08x}.tmp", crc32fast::hash(name.as_encoded_bytes())));
        loop {
            match Self::create(&path) {
                Ok(temporary) => {
                    temporary.file().lock()?;
                    // Before the lock was taken, another writer may have removed it as a leftover.
                    if is_at(&temporary.0.handle, &path) {
                        return Ok(temporary);
                    }
                }
                Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
                Err(error) if fs::symlink_metadata(&path).is_ok_and(|there| !there.is_file()) => return Err(error),
                Err(_) => outwait(&path)?,
            }
        }
    }

    fn create(path: &Path) -> io::Result<Self> {
        let mut unfinished = Uninterrupted::begin();
        let folders = path.ancestors().skip(1).take_while(|folder| folder.symlink_metadata().is_err());
        let new_folders: Vec<_> = folders.map(Path::to_owned).collect();
        new_folders.first().map_or(Ok(()), fs::create_dir_all)?;
        let handle = Handle::from_file(File::create_new(path)?)?;
        let entry = Arc::new(Entry { path: path.into(), handle, new_folders });
        unfinished.0.push(entry.clone());
        Ok(Self(entry))
    }

    pub fn file(&self) -> &File {
        self.0.handle.as_file()
    }

    pub fn rename(&self, target: &Path, unfinished: &mut Uninterrupted) -> io::Result<()> {
        platform::rename(&self.0.path, target)?;
        unfinished.forget(&self.0);
        Ok(())
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let mut unfinished = Uninterrupted::begin();
        if unfinished.forget(&self.0) {
            self.0.remove();
        }
    }
}

/// Waits for another writer's temporary file to go, and removes it if that writer died.
fn outwait(path: &Path) -> io::Result<()> {
    // NFS gives an exclusive lock only to a writer. Another user's file may be open only to readers.
    let file = match File::options().write(true).open(path).or_else(|_| File::open(path)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        opened => opened?,
    };
    file.lock()?;
    let handle = Handle::from_file(file)?;
    if is_at(&handle, path) { fs::remove_file(path) } else { Ok(()) }
}
