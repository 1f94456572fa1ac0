//! Gives the mesh reader its files from a folder, which may hold links, FIFOs and files of any size.

use particle_core::asset;
use particle_core::mesh::Mesh;
use particle_mesh::{Error, MeshFile, Reader, Unavailable};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

/// Files' bytes, by their paths from the folder of a system.
type Files = BTreeMap<String, Vec<u8>>;

/// Reads a mesh as a preview does, and also gives each file that it is made of. `pending` are files that are yet to be
/// written to `folder`.
#[doc(hidden)]
pub fn read_mesh_files(folder: &Path, path: &str, pending: &Files) -> Result<(MeshFile, Files), Error> {
    let mut files = Files::new();
    let mesh = pollster::block_on(Reader::default().read(path, async |wanted: &str, most_bytes| {
        let bytes = pending.get(wanted).cloned().map_or_else(|| fetch(folder, path, wanted, most_bytes), Ok)?;
        files.insert(wanted.into(), bytes.clone());
        Ok(bytes)
    }))?;
    Ok((mesh, files))
}

/// A file that the mesh at `path` wants, which may be its own.
pub(super) fn fetch(folder: &Path, path: &str, wanted: &str, most_bytes: usize) -> Result<Vec<u8>, Unavailable> {
    let file = folder.join(wanted);
    check_inside(&file, folder, "the folder of system.json")?;
    if wanted != path {
        check_inside(&file, folder_of(&folder.join(path)), "the mesh's folder")?;
    }
    read_ordinary(&file, most_bytes)
}

/// Reads the geometry of an OBJ or glTF file, and none of its pictures. An error gives the cause and the cure.
#[doc(hidden)]
pub fn read_mesh(path: &Path) -> Result<Mesh, String> {
    // The path may be anywhere, and need not be text, so the reader is given a name with only its extension.
    let name = format!(".{}", path.extension().unwrap_or_default().display());
    let name = asset::mesh_path(&name).map_err(|error| format!("{path:?} {error}"))?.unwrap_or(name);
    let fetch = async |wanted: &str, most_bytes: usize| {
        if wanted == name {
            return read_ordinary(path, most_bytes);
        }
        let file = folder_of(path).join(wanted);
        check_inside(&file, folder_of(path), "the mesh's folder")?;
        read_ordinary(&file, most_bytes)
    };
    pollster::block_on(Reader::default().read_geometry(&name, fetch)).map_err(|error| format!("{path:?} {error}"))
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

fn check_inside(file: &Path, folder: &Path, words: &str) -> Result<(), Unavailable> {
    // A folder may be the empty path.
    let folder = Path::new(".").join(folder).canonicalize().map_err(unreadable)?;
    if file.canonicalize().map_err(unreadable)?.starts_with(folder) {
        return Ok(());
    }
    Err(Unavailable::Refused(format!("links out of {words}; copy it in instead")))
}

fn read_ordinary(path: &Path, most_bytes: usize) -> Result<Vec<u8>, Unavailable> {
    // This comes first, since opening a FIFO would wait for a writer.
    let metadata = path.metadata().map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(Unavailable::Refused("is not an ordinary file; put one there".into()));
    }
    if metadata.len() > most_bytes as u64 {
        return Err(Unavailable::TooLarge);
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path).and_then(|file| file.take(metadata.len()).read_to_end(&mut bytes)).map_err(unreadable)?;
    Ok(bytes)
}

fn unreadable(error: io::Error) -> Unavailable {
    match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::InvalidFilename | ErrorKind::InvalidInput => {
            Unavailable::Missing
        }
        _ => Unavailable::Refused(format!("cannot be read ({error}); check its permissions and links")),
    }
}
