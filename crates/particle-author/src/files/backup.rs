//! Keeps what is about to be replaced.

use super::{Batch, cannot_write, read_bytes, suffixed};
use crate::error::Result;
use std::path::{Path, PathBuf};

/// Tells contents apart without holding them. It guards against accidents, not against forgery.
#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Fingerprint {
    length: usize,
    crc32: u32,
}

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        Self { length: bytes.len(), crc32: crc32fast::hash(bytes) }
    }
}

/// What a write to `path` would replace. None if no ordinary file is there.
pub fn read_existing(path: &Path) -> Result<Option<Vec<u8>>> {
    path.is_file().then(|| std::fs::read(path)).transpose().map_err(|error| cannot_write(path, error))
}

/// Copies a file to a backup, and gives that.
pub fn back_up(path: &Path) -> Result<PathBuf> {
    let mut batch = Batch::default();
    let backup = stage_backup(&mut batch, path)?;
    batch.commit().map(|()| backup)
}

/// As [`back_up`], but as part of a batch that is still to be committed.
pub fn stage_backup(batch: &mut Batch, path: &Path) -> Result<PathBuf> {
    let contents = read_existing(path)?.unwrap_or_default();
    let backup = spare_backup(path, &contents);
    batch.write(&backup, &contents)?;
    Ok(backup)
}

/// Where to keep `contents` so that no other backup is lost: `<path>.bak`, or else a numbered one.
fn spare_backup(path: &Path, contents: &[u8]) -> PathBuf {
    let first = suffixed(path, ".bak");
    if can_take(&first, contents) { first } else { numbered_backup(path, contents) }
}

/// The first of `<path>.bak.2`, `<path>.bak.3` and so on that can take `contents`.
pub fn numbered_backup(path: &Path, contents: &[u8]) -> PathBuf {
    let mut backups = (2_u64..).map(|number| suffixed(path, &format!(".bak.{number}")));
    backups.find(|backup| can_take(backup, contents)).unwrap_or_default()
}

/// Whether it is free, or holds the same already.
fn can_take(backup: &Path, contents: &[u8]) -> bool {
    backup.symlink_metadata().is_err() || backup.is_file() && read_bytes(backup).is_ok_and(|held| held == contents)
}
