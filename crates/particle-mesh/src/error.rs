//! Why a mesh cannot be had.

use crate::limits;
use particle_core::asset::NameError;
use particle_core::mesh::{Mesh, MeshError};
use std::fmt;

/// Why the caller cannot give a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unavailable {
    /// There is none.
    Missing,
    /// It has more bytes than were asked for.
    TooLarge,
    /// The cause and the cure, worded to follow the file's name.
    Refused(String),
}

/// Why a mesh cannot be had. Its message gives the cause and the cure, and follows the mesh's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct Error(#[from] Fault);

impl Error {
    /// Whether the mesh's own file does not exist.
    pub fn is_missing(&self) -> bool {
        self.0 == Fault::Missing
    }
}

const COPY_IN: &str = "keep what it needs beside it or in a folder below (in Blender, export OBJ with Path Mode: Copy, \
                       or glTF as .glb)";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error(transparent)]
    Name(#[from] NameError),
    #[error(transparent)]
    Mesh(#[from] MeshError),
    #[error("is a built-in mesh, and has no file")]
    Builtin,
    #[error("does not exist; put the file there, or name a built-in mesh: {}", builtin_names())]
    Missing,
    #[error("does not exist; copy it in, or export the mesh again as .glb")]
    MissingBuffer,
    #[error("{0}")]
    Refused(String),
    #[error("is a Git LFS pointer, and not the file itself; run git lfs pull")]
    LfsPointer,
    #[error(
        "is past the limit of {} MiB for all of an effect's meshes and their textures; decimate the meshes, or scale \
         their textures down",
        limits::BYTES >> 20
    )]
    Bytes,
    #[error("takes the effect's meshes past the limit of {} triangles in all; decimate some", limits::TRIANGLES)]
    Triangles,
    #[error("has more {what} than the limit of {limit}; {cure}")]
    TooMany { what: &'static str, limit: usize, cure: &'static str },
    #[error("refers to {0}, which is outside its folder; {COPY_IN}")]
    Outside(Quoted),
    #[error("refers to {0}, an absolute path, which games cannot load; {COPY_IN}")]
    Absolute(Quoted),
    #[error("refers to {0}, a URL, which players do not fetch; {COPY_IN}")]
    Url(Quoted),
    #[error("refers to {0}, which is not the name of {1}; export it again")]
    Misnamed(Quoted, &'static str),
    #[error("needs {0}, which {1}")]
    Needs(Quoted, Box<Self>),
    #[error("is not a whole {0} file ({1}); export it again")]
    Damaged(&'static str, String),
    #[error("uses {0}, which is not supported; {1}")]
    Unsupported(Quoted, &'static str),
}

fn builtin_names() -> String {
    Mesh::builtins().map(|(name, _)| name).collect::<Vec<_>>().join(", ")
}

/// Fails if `count` is over `limit`.
pub(crate) fn at_most(count: usize, limit: usize, what: &'static str, cure: &'static str) -> Result<(), Fault> {
    if count > limit { Err(Fault::TooMany { what, limit, cure }) } else { Ok(()) }
}

/// Some of a file's text, short enough for a message. It is shown in quotes, with its control characters escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Quoted(String);

impl Quoted {
    pub fn new(text: impl AsRef<[u8]>) -> Self {
        Self(shortened(text.as_ref()))
    }
}

impl fmt::Display for Quoted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?}", self.0)
    }
}

pub(crate) fn shortened(text: &[u8]) -> String {
    const LONGEST: usize = 160;
    let start = String::from_utf8_lossy(&text[..text.len().min(LONGEST)]);
    if text.len() > LONGEST { format!("{start}…") } else { start.into() }
}
