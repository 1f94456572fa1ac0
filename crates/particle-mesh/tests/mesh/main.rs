//! Mesh files, from their bytes to triangles and pictures.

mod blender;
mod gltf;
mod limits;
mod obj;
mod pictures;
mod references;
mod support;
