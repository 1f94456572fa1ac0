use super::path::resolve;
use super::{cannot_write, suffixed};
use std::fs::{self, File};
use std::io;
use std::path::Path;

/// The right to change a file. The system releases it when the process ends, however that happens.
pub struct Lock {
    _held: File,
}

impl Lock {
    /// Waits for the lock. It is on the file's folder, which outlasts each replacement of the file and leaves nothing
    /// behind. Where folders cannot be locked, as on Windows and NFS, it is on a `.lock` file.
    pub fn wait(path: &Path) -> crate::error::Result<Self> {
        let hold = |file: io::Result<File>| file.and_then(|file| file.lock().map(|()| Self { _held: file }));
        let target = resolve(path);
        let folder = target.parent().unwrap_or(&target);
        let lock_file = || File::options().write(true).create(true).truncate(false).open(suffixed(&target, ".lock"));
        fs::create_dir_all(folder)
            .and_then(|()| hold(File::open(folder)).or_else(|_| hold(lock_file())))
            .map_err(|error| cannot_write(path, error))
    }
}
