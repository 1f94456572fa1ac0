//! An effect's meshes, and the triangles of each.
//!
//! A mesh crosses as bytes: its vertices, its triangles, and then for each part its first triangle, its number of
//! triangles, and its picture or −1.

use crate::Port;
use particle_core::mesh::{Mesh, Part, Vertex};
use particle_core::{Effect, asset};

/// Answers with a mesh's name. Returns false past the last.
#[unsafe(no_mangle)]
pub extern "C" fn effect_mesh(port: &mut Port, effect: &Effect, index: usize) -> bool {
    effect.meshes().get(index).map(|name| port.answer_bytes(name.as_str().into())).is_some()
}

/// Returns false past the last of the emitters that draw meshes, in drawing order. Results: the index of its mesh, and
/// 1 if it is opaque.
#[unsafe(no_mangle)]
pub extern "C" fn effect_mesh_look(port: &mut Port, effect: &Effect, index: usize) -> bool {
    effect.mesh_looks().nth(index).map(|(mesh, is_opaque)| port.answer([mesh as usize, is_opaque.into()])).is_some()
}

/// Answers with the file of the mesh that the bytes name, which is empty for a built-in one. If the name can mean no
/// mesh, returns false and answers with the reason.
#[unsafe(no_mangle)]
pub extern "C" fn mesh_path(port: &mut Port) -> bool {
    let path = asset::mesh_path(&String::from_utf8_lossy(&port.bytes));
    let is_usable = path.is_ok();
    port.answer_bytes(path.map_or_else(|error| error.to_string(), Option::unwrap_or_default).into_bytes());
    is_usable
}

/// Answers with the built-in mesh that the bytes name. Returns false if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn builtin_mesh(port: &mut Port) -> bool {
    Mesh::builtin(&String::from_utf8_lossy(&port.bytes)).map(|mesh| answer_mesh(port, mesh)).is_some()
}

/// Answers with the mesh in the bytes, checked, centred and scaled. If it is none, returns false and answers with the
/// reason.
#[unsafe(no_mangle)]
pub extern "C" fn fitted_mesh(port: &mut Port, vertices: usize, triangles: usize) -> bool {
    let bytes = std::mem::take(&mut port.bytes);
    let (vertices, rest) = bytes.split_at(vertices * size_of::<Vertex>());
    let (triangles, parts) = rest.split_at(triangles * size_of::<[u32; 3]>());
    let part = |[first, count, picture]: [i32; 3]| {
        Part::new(first as usize..(first + count) as usize, picture.try_into().ok())
    };
    let parts: Vec<_> = read(parts).into_iter().map(part).collect();
    match Mesh::new(&read(vertices), &read(triangles), &parts) {
        Ok(mesh) => {
            answer_mesh(port, &mesh);
            true
        }
        Err(error) => {
            port.answer_bytes(error.to_string().into_bytes());
            false
        }
    }
}

fn read<T: bytemuck::Pod>(bytes: &[u8]) -> Vec<T> {
    bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect()
}

/// Results: the bytes' address and length, and the numbers of vertices and of triangles.
fn answer_mesh(port: &mut Port, mesh: &Mesh) {
    let mut bytes = [bytemuck::cast_slice(mesh.vertices()), bytemuck::cast_slice::<_, u8>(mesh.triangles())].concat();
    for Part { triangles, texture, .. } in mesh.parts() {
        let picture = texture.map_or(-1, |picture| picture as i32);
        bytes.extend(bytemuck::bytes_of(&[triangles.start as i32, triangles.len() as i32, picture]));
    }
    port.answer_bytes(bytes);
    port.slots[2] = mesh.vertices().len() as f64;
    port.slots[3] = mesh.triangles().len() as f64;
}
