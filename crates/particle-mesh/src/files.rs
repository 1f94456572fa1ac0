//! The files that a mesh refers to: which it may name, and how they are asked for.

use crate::error::{Fault, Quoted, Unavailable};
use particle_core::asset::{self, NameError};
use std::ops::{Deref, Range};
use std::sync::Arc;

/// Bytes in a file's name. No system allows a longer path.
const LONGEST_NAME: usize = 4096;

/// Gives the bytes of a file, if it has no more than the given number.
///
/// The path is relative to the same folder as the mesh's name, and is as [`asset::sprite_paths`] would give it. It is
/// inside the mesh's own folder, links aside: a caller that can see links must refuse one that leads out.
pub trait Fetch: AsyncFnMut(&str, usize) -> Result<Vec<u8>, Unavailable> {}

impl<F: AsyncFnMut(&str, usize) -> Result<Vec<u8>, Unavailable>> Fetch for F {}

/// The folder of one mesh.
pub(crate) struct Folder<'a, F> {
    /// It is empty, or ends in `/`.
    pub path: &'a str,
    pub fetch: F,
    pub bytes_left: &'a mut usize,
}

impl<F: Fetch> Folder<'_, F> {
    /// The bytes of the file at a path within the folder, or `None` if there is none.
    pub async fn read(&mut self, path: &str) -> Result<Option<Vec<u8>>, Fault> {
        let bytes = match (self.fetch)(&format!("{}{path}", self.path), *self.bytes_left).await {
            Ok(bytes) => bytes,
            Err(Unavailable::Missing) => return Ok(None),
            Err(Unavailable::TooLarge) => return Err(Fault::Bytes),
            Err(Unavailable::Refused(reason)) => return Err(Fault::Refused(reason)),
        };
        *self.bytes_left = self.bytes_left.checked_sub(bytes.len()).ok_or(Fault::Bytes)?;
        if bytes.starts_with(b"version https://git-lfs") { Err(Fault::LfsPointer) } else { Ok(Some(bytes)) }
    }

    /// The same for a file that the mesh refers to, which an error then names.
    pub async fn read_needed(&mut self, path: &str) -> Result<Option<Vec<u8>>, Fault> {
        self.read(path).await.map_err(|fault| Fault::Needs(Quoted::new(path), fault.into()))
    }
}

/// A path's folder, with its last `/`, and its file.
pub(crate) fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

/// The path, within the mesh's folder, that `name` means in a file whose own folder is `from`.
pub(crate) fn resolve(from: &str, name: &[u8]) -> Result<String, Fault> {
    let quoted = Quoted::new(name);
    if name.len() > LONGEST_NAME {
        return Err(Fault::Misnamed(quoted, "a file"));
    }
    let name = String::from_utf8_lossy(name);
    let path = match asset::relative_path(&name) {
        Ok(_) | Err(NameError::Outside) => asset::relative_path(&format!("{from}{name}")),
        refused => refused,
    };
    path.map_err(|error| match error {
        NameError::Outside => Fault::Outside(quoted),
        NameError::Absolute => Fault::Absolute(quoted),
        NameError::Url => Fault::Url(quoted),
        _ => Fault::Misnamed(quoted, "a file"),
    })
}

pub(crate) fn has_extension(path: &str, extension: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(extension))
}

pub(crate) fn without_bom(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

/// A part of a file, which it shares with the other parts.
#[derive(Clone)]
pub(crate) struct Bytes {
    file: Arc<Vec<u8>>,
    range: Range<usize>,
}

impl Bytes {
    /// It is `None` if that is not all within these bytes.
    pub fn part(&self, offset: u64, length: u64) -> Option<Self> {
        let end = offset.checked_add(length).filter(|&end| end <= self.len() as u64)?;
        let range = self.range.start + offset as usize..self.range.start + end as usize;
        Some(Self { file: self.file.clone(), range })
    }
}

impl From<Vec<u8>> for Bytes {
    fn from(file: Vec<u8>) -> Self {
        Self { range: 0..file.len(), file: file.into() }
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.file[self.range.clone()]
    }
}

impl PartialEq for Bytes {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.file, &other.file) && self.range == other.range
    }
}

/// Where a texture's picture is.
#[derive(Clone, PartialEq)]
pub(crate) enum Source {
    /// At this path within the mesh's folder.
    File(String),
    Embedded(Bytes),
    /// Only an extension for another format says.
    Unknown,
}

/// A picture that some faces show.
#[derive(Clone, PartialEq)]
pub(crate) struct Texture {
    pub source: Source,
    /// Whether the picture's alpha is ignored.
    pub is_opaque: bool,
}
