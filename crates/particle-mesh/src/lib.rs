//! Reads OBJ and glTF files as meshes and their pictures.
//!
//! It opens no file and decodes no picture, so previews and browsers share it, and refuse the same files. A [`Reader`]
//! asks its caller for each file that it needs. Its methods are `async` so that the caller may download them.
//!
//! ```
//! use particle_mesh::{Reader, Unavailable};
//!
//! let fetch = async |path: &str, _most_bytes: usize| match path {
//!     "fx/tile.obj" => Ok(b"v 0 0 0\nv 4 0 0\nv 4 2 0\nv 0 2 0\nf 1 2 3 4".to_vec()),
//!     _ => Err(Unavailable::Missing),
//! };
//! let tile = pollster::block_on(Reader::default().read("fx/tile.obj", fetch))?;
//! assert_eq!(tile.mesh.triangles().len(), 2);
//! assert_eq!(tile.mesh.extents(), [1.0, 0.5, 0.0]);
//! # Ok::<(), particle_mesh::Error>(())
//! ```

mod builder;
mod error;
mod files;
pub mod limits;
mod obj;
mod picture;
mod reader;
mod scene;

pub use error::{Error, Unavailable};
pub use files::Fetch;
pub use picture::{Picture, PictureFormat};
pub use reader::{MeshFile, Reader};
