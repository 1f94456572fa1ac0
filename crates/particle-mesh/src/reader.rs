//! Reads an effect's meshes, within the limits that they share.

use crate::builder::Builder;
use crate::error::{Error, Fault, Quoted};
use crate::files::{self, Fetch, Folder, Source, Texture};
use crate::picture::{Picture, PictureFault};
use crate::{limits, obj, scene};
use particle_core::asset;
use particle_core::mesh::Mesh;
use std::collections::BTreeMap;
use std::sync::Arc;

/// What a file holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshFile {
    /// All of its objects, as one.
    pub mesh: Mesh,
    /// What [`Part::texture`](particle_core::mesh::Part::texture) indexes. A part whose picture is `None` is white.
    /// Meshes from one [`Reader`] share the pictures that they have in common.
    pub pictures: Vec<Option<Arc<Picture>>>,
    /// Each material or picture that it goes without, with the cause and the cure, worded to follow the mesh's name.
    pub warnings: Vec<String>,
}

/// Reads the meshes of one effect, which together must be within the [`limits`].
///
/// What a mesh has taken of them is not given back if it then fails, so that they bound the work as well.
#[derive(Debug)]
pub struct Reader {
    bytes_left: usize,
    triangles_left: usize,
    pictures: Pictures,
}

impl Default for Reader {
    fn default() -> Self {
        Self { bytes_left: limits::BYTES, triangles_left: limits::TRIANGLES, pictures: Pictures::default() }
    }
}

impl Reader {
    /// Reads the file that a system's name for a mesh means, and those that it refers to.
    pub async fn read(&mut self, name: &str, fetch: impl Fetch) -> Result<MeshFile, Error> {
        Ok(self.read_file(name, fetch, true).await?)
    }

    /// Does the same, but asks for no picture.
    pub async fn read_geometry(&mut self, name: &str, fetch: impl Fetch) -> Result<Mesh, Error> {
        Ok(self.read_file(name, fetch, false).await?.mesh)
    }

    /// How much of [`limits::PIXELS`] its pictures have taken.
    pub fn pixels(&self) -> u64 {
        self.pictures.pixels
    }

    async fn read_file(&mut self, name: &str, fetch: impl Fetch, with_pictures: bool) -> Result<MeshFile, Fault> {
        let path = asset::mesh_path(name)?.ok_or(Fault::Builtin)?;
        let (path, file) = files::split(&path);
        let mut folder = Folder { path, fetch, bytes_left: &mut self.bytes_left };
        let bytes = folder.read(file).await?.ok_or(Fault::Missing)?;

        let mut builder = Builder::new(&mut self.triangles_left);
        let mut warnings = Vec::new();
        if files::has_extension(file, "obj") {
            obj::read(bytes, &mut folder, &mut builder, &mut warnings).await?;
        } else {
            scene::read(bytes, &mut folder, &mut builder).await?;
        }
        let (mesh, textures) = builder.finish()?;

        let mut pictures = Vec::new();
        for texture in textures.iter().filter(|_| with_pictures) {
            let picture = self.pictures.get(texture, &mut folder).await?;
            if let Err(fault) = picture {
                warnings.push(match &texture.source {
                    Source::File(path) => format!("goes without its texture {}, which {fault}", Quoted::new(path)),
                    _ => format!("goes without one of its textures, which {fault}"),
                });
            }
            pictures.push(picture.ok());
        }
        warnings.dedup();
        Ok(MeshFile { mesh, pictures, warnings })
    }
}

type Found = Result<Arc<Picture>, PictureFault>;

/// The pictures that have been read so far.
#[derive(Debug, Default)]
struct Pictures {
    distinct: Vec<Arc<Picture>>,
    /// By their paths, and whether they are opaque.
    of_files: BTreeMap<(String, bool), Found>,
    pixels: u64,
    /// Embedded pictures may overlap, so the files' size does not bound this.
    bytes: usize,
}

impl Pictures {
    /// It fails if the mesh is to be refused, and gives a fault if the mesh can do without the picture.
    async fn get(&mut self, texture: &Texture, folder: &mut Folder<'_, impl Fetch>) -> Result<Found, Fault> {
        let path = match &texture.source {
            Source::File(path) => path,
            Source::Embedded(bytes) => return Ok(self.add(bytes, texture.is_opaque)),
            Source::Unknown => return Ok(Err(PictureFault::Format)),
        };
        let key = (format!("{}{path}", folder.path), texture.is_opaque);
        if let Some(known) = self.of_files.get(&key) {
            return Ok(known.clone());
        }
        let file = folder.read_needed(path).await?;
        let found = file.ok_or(PictureFault::Missing).and_then(|bytes| self.add(&bytes, texture.is_opaque));
        self.of_files.insert(key, found.clone());
        Ok(found)
    }

    fn add(&mut self, file: &[u8], is_opaque: bool) -> Found {
        let picture = Picture::new(file, is_opaque)?;
        if let Some(same) = self.distinct.iter().find(|known| ***known == picture) {
            return Ok(same.clone());
        }
        let pixels = self.pixels + u64::from(picture.size[0] * picture.size[1]);
        let bytes = self.bytes + picture.bytes.len();
        if pixels > limits::PIXELS || bytes > limits::BYTES {
            return Err(PictureFault::OverBudget);
        }
        self.pixels = pixels;
        self.bytes = bytes;
        let picture = Arc::new(picture);
        self.distinct.push(picture.clone());
        Ok(picture)
    }
}
