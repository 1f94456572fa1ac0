//! What a log cannot say about itself, kept in a hidden folder beside it: what `init` and `import` replaced, and which
//! files the tools wrote. Losing the folder loses only the way back.

use super::Log;
use super::config::Revision;
use crate::error::Result;
use crate::files::{self, Batch, Fingerprint};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

/// The most checkpoints that are kept.
const CHECKPOINTS: usize = 100;

/// How to take back a command that replaced the log or set the config. It is the first line of a file named
/// `<number>.undo`, and the log that it replaced is the rest.
#[derive(Serialize, Deserialize)]
pub struct Checkpoint {
    /// The config that the command was given, relative to its workspace.
    pub config: PathBuf,
    pub revision: Option<Revision>,
    pub replaced: Replaced,
    /// How many operations the log held afterwards.
    pub length: usize,
    /// Of those operations. A log that has since been edited or swapped no longer matches.
    pub fingerprint: Fingerprint,
    #[serde(skip)]
    pub file: PathBuf,
}

/// What became of the log that was there.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Replaced {
    /// It was kept, and held this many operations.
    Nothing(usize),
    /// It is in the checkpoint's file.
    Log,
    /// There was none.
    Absent,
}

impl Checkpoint {
    fn read(file: PathBuf) -> Option<Self> {
        let mut line = String::new();
        let opened = file.is_file().then(|| File::open(&file))?.ok()?;
        BufReader::new(opened.take(files::LIMIT)).read_line(&mut line).ok()?;
        Some(Self { file, ..serde_json::from_str(&line).ok()? })
    }

    /// Whether the log starts with what this command left.
    pub fn leads_to(&self, log: &Log) -> bool {
        log.fingerprint(self.length) == Some(self.fingerprint)
    }

    /// The bytes of the log that it replaced.
    pub fn old_log(&self) -> std::io::Result<Vec<u8>> {
        let mut reader = BufReader::new(File::open(&self.file)?);
        reader.skip_until(b'\n')?;
        files::read_stream(reader, 0)
    }
}

pub struct History {
    folder: PathBuf,
}

impl History {
    pub fn of(log: &Path) -> Self {
        let mut name = OsString::from(".");
        name.extend([log.file_name().unwrap_or_default(), ".history".as_ref()]);
        Self { folder: log.with_file_name(name) }
    }

    /// Newest first. One that cannot be read is passed over.
    pub fn checkpoints(&self) -> impl Iterator<Item = Checkpoint> + use<> {
        let files: Vec<_> = self.numbers().into_iter().rev().map(|number| self.file(number)).collect();
        files.into_iter().filter_map(Checkpoint::read)
    }

    /// In order.
    fn numbers(&self) -> Vec<u64> {
        let names = self.folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
        let mut numbers: Vec<_> = names.filter_map(|name| name.to_str()?.strip_suffix(".undo")?.parse().ok()).collect();
        numbers.sort_unstable();
        numbers
    }

    fn file(&self, number: u64) -> PathBuf {
        self.folder.join(format!("{number}.undo"))
    }

    pub fn push(&self, checkpoint: &Checkpoint, old_log: &[u8], batch: &mut Batch) -> Result<()> {
        let numbers = self.numbers();
        numbers.iter().rev().skip(CHECKPOINTS - 1).for_each(|&number| batch.remove(&self.file(number)));
        let bytes = [&serde_json::to_vec(checkpoint)?[..], b"\n", old_log].concat();
        batch.write(&self.file(numbers.last().map_or(1, |last| last.saturating_add(1))), &bytes)?;
        self.hide_from_git(|path, text| batch.write(path, text))
    }

    fn hide_from_git(&self, write: impl FnOnce(&Path, &[u8]) -> Result<()>) -> Result<()> {
        let path = self.folder.join(".gitignore");
        if path.exists() { Ok(()) } else { write(&path, b"*\n") }
    }

    /// Whether these are the contents that the tools last wrote to `path`.
    pub fn wrote(&self, path: &Path, contents: &[u8]) -> bool {
        let receipt = Some(self.receipt(path)).filter(|receipt| receipt.is_file());
        let noted = receipt.and_then(|receipt| serde_json::from_slice(&files::read_bytes(&receipt).ok()?).ok());
        noted == Some(Fingerprint::of(contents))
    }

    /// Notes a write. If that fails, the worst that follows is a needless backup.
    pub fn note(&self, path: &Path, contents: &[u8]) {
        if !self.wrote(path, contents) {
            let receipt = serde_json::to_vec(&Fingerprint::of(contents)).unwrap_or_default();
            let _ = files::write(&self.receipt(path), &receipt).and_then(|()| self.hide_from_git(files::write));
        }
    }

    fn receipt(&self, path: &Path) -> PathBuf {
        self.folder
            .join(format!("{:08x}.written", crc32fast::hash(path.file_name().unwrap_or_default().as_encoded_bytes())))
    }
}
