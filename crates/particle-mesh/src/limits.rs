//! The largest files that are read. One mesh's triangles are limited by [`particle_core::limits::MESH_TRIANGLES`].

/// Bytes in all of an effect's mesh files, with their materials, buffers and pictures.
pub const BYTES: usize = 64 << 20;
/// Triangles in all of an effect's mesh files.
pub const TRIANGLES: usize = 400_000;
/// Pixels in all of an effect's pictures: three of the largest, or 256 MiB with their mip levels.
pub const PIXELS: u64 = 3 * (SIDE as u64).pow(2);
/// The longest side of a picture, in pixels.
pub const SIDE: u32 = 4096;
/// Pictures that one mesh shows. It has a part for each, and one for the faces that show none.
pub const PICTURES: usize = 16;
/// Material libraries or buffers that one mesh keeps in other files.
pub const SIDE_FILES: usize = 16;
/// Materials that an OBJ file uses, and that its libraries define.
pub const MATERIALS: usize = 4096;
/// Times that an OBJ file names a library, or a library a picture.
pub const REFERENCES: usize = 65_536;
/// Positions in an OBJ file; and likewise UVs, and normals.
pub const POINTS: usize = 1_000_000;
/// Corners of one face in an OBJ file.
pub const CORNERS: usize = 1024;
/// Nodes and primitives in a glTF scene, each counted as often as it is used.
pub const NODES: usize = 100_000;
/// Keys and values in a glTF file's JSON, each of which may take hundreds of bytes once it is parsed. Escapes count
/// too, and bytes that an error would escape.
pub const JSON_ITEMS: usize = 500_000;
