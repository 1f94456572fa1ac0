//! Where an effect's files come from.

use super::file::{self, LoadError, Texels};
use super::mesh_file;
use particle_core::asset;
use particle_mesh::Unavailable;
use std::fs::File;
use std::io::Cursor;
use std::path::{Path, PathBuf};

pub(super) enum Source<'a> {
    Folder(&'a Path),
    /// Gives the bytes at a path, if there are any.
    Host(&'a mut dyn FnMut(&str) -> Option<Vec<u8>>),
}

impl Source<'_> {
    /// What a path from the folder of `system.json` is called in messages.
    pub fn full_path(&self, path: &str) -> PathBuf {
        match self {
            Self::Folder(folder) => folder.join(path),
            Self::Host(_) => path.into(),
        }
    }

    /// The picture at one of the paths that a sprite's name may mean, or `None` if no file is there.
    pub fn sprite(&mut self, name: &str, path: &str, budget: &mut u64) -> Result<Option<Texels>, LoadError> {
        let full_path = self.full_path(path);
        // A script that happens to be called `noise` must not hide the built-in.
        let may_be_unrelated = asset::is_builtin(name) && full_path.extension().is_none();
        match self {
            Self::Folder(_) => {
                let is_png = || File::open(&full_path).ok().and_then(file::claimed_size).is_some();
                let is_meant = full_path.is_file() && (!may_be_unrelated || is_png());
                is_meant.then(|| file::read(&full_path, budget)).transpose()
            }
            Self::Host(read) => {
                let is_meant = |bytes: &Vec<u8>| !may_be_unrelated || file::claimed_size(Cursor::new(bytes)).is_some();
                read(path).filter(is_meant).map(|png| file::read_from(Cursor::new(png), &full_path, budget)).transpose()
            }
        }
    }

    /// Whether something that is no file is at a path.
    pub fn is_obstructed(&self, path: &str) -> bool {
        matches!(self, Self::Folder(folder) if folder.join(path).exists() && !folder.join(path).is_file())
    }

    /// A file that the mesh at `mesh` wants, which may be its own.
    pub fn mesh_file(&mut self, mesh: &str, wanted: &str, most_bytes: usize) -> Result<Vec<u8>, Unavailable> {
        match self {
            Self::Folder(folder) => mesh_file::fetch(folder, mesh, wanted, most_bytes),
            Self::Host(read) => read(wanted).ok_or(Unavailable::Missing),
        }
    }
}
