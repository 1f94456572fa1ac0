//! The built-in meshes, and the checks that any mesh goes through.

use crate::support::*;
use glam::Vec3;
use particle_core::asset::{NameError, mesh_path};
use particle_core::limits;
use particle_core::mesh::{Mesh, MeshError, Part, Vertex};
use std::collections::HashMap;
use std::f32::consts::PI;

pub fn corners(mesh: &Mesh) -> impl Iterator<Item = [Vec3; 3]> {
    mesh.triangles().iter().map(|triangle| triangle.map(|index| mesh.vertices()[index as usize].position.into()))
}

/// Bare positions, as one part.
pub fn mesh_of(positions: &[[f32; 3]], triangles: &[[u32; 3]]) -> Result<Mesh, MeshError> {
    let vertex = |&position| Vertex { position, normal: [0.0; 3], uv: [f32::NAN, 1e30], color: [255; 4] };
    Mesh::new(&Vec::from_iter(positions.iter().map(vertex)), triangles, &[Part::new(0..triangles.len(), None)])
}

#[test]
fn every_built_in_is_closed_and_faces_outwards() {
    for (name, _) in Mesh::builtins() {
        let mesh = Mesh::builtin(name).unwrap();
        let mut edges = HashMap::new();
        for (triangle, [a, b, c]) in mesh.triangles().iter().zip(corners(mesh)) {
            let normal = (b - a).cross(c - a).normalize();
            let agrees = |&index: &u32| normal.dot(mesh.vertices()[index as usize].normal.into()) > 0.9;
            assert!(triangle.iter().all(agrees), "{name}");
            let [a, b, c] = [a, b, c].map(|corner| (corner * 1e4).round().as_ivec3().to_array());
            for (from, to) in [(a, b), (b, c), (c, a)] {
                *edges.entry((from.min(to), from.max(to))).or_insert(0) += if from < to { 1 } else { -1 };
            }
        }
        assert!(edges.values().all(|&balance| balance == 0), "{name} has a hole");
        near(mesh.extents().into_iter().fold(0.0, f32::max), 1.0, 1e-6);
    }
}

#[test]
fn the_built_ins_have_the_volumes_of_their_shapes() {
    let torus = 2.0 * PI * PI * 0.75 * 0.25 * 0.25;
    let volumes = [("cube", 8.0), ("sphere", PI * 4.0 / 3.0), ("cylinder", 2.0 * PI), ("cone", PI * 2.0 / 3.0)];
    for (name, volume) in volumes.into_iter().chain([("torus", torus)]) {
        let measured: f32 = corners(Mesh::builtin(name).unwrap()).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
        near(measured / volume, 0.985, 0.02);
    }
}

#[test]
fn a_sprite_is_upright_and_unmirrored_on_the_front_of_a_built_in() {
    for name in ["cube", "sphere", "cylinder", "cone"] {
        let mesh = Mesh::builtin(name).unwrap();
        let front = mesh.vertices().iter().filter(|vertex| vertex.normal[2] > 0.7 && vertex.uv[1] < 0.999);
        assert!(front.clone().count() > 1);
        for vertex in front {
            assert!(vertex.position[0] * (vertex.uv[0] - 0.5) >= -1e-6, "{name} {vertex:?}");
            assert!(vertex.position[1] * (vertex.uv[1] - 0.5) >= -1e-6, "{name} {vertex:?}");
        }
    }
}

#[test]
fn a_mesh_is_centred_and_scaled_and_loses_what_cannot_be_drawn() {
    let positions = [[10.0, 0.0, 0.0], [18.0, 0.0, 0.0], [10.0, 4.0, 0.0], [900.0, 0.0, 0.0], [f32::NAN; 3]];
    let mesh = mesh_of(&positions, &[[0, 1, 3], [0, 1, 2]]).unwrap();
    assert_eq!(mesh.triangles(), [[0, 1, 2]]);
    all_near(mesh.extents(), [1.0, 0.5, 0.0], 1e-4);
    all_near(mesh.vertices()[0].position, [-1.0, -0.5, 0.0], 1e-4);
    assert_eq!((mesh.vertices()[0].normal, mesh.vertices()[0].uv), ([0.0, 0.0, 1.0], [0.5, 1000.0]));
}

#[test]
fn no_uv_lies_on_the_edge_where_its_texture_wraps_round() {
    let [low, high] = range(Mesh::builtin("cube").unwrap().vertices().iter().flat_map(|vertex| vertex.uv));
    assert!(0.0 < low && low < 1e-4 && 0.9999 < high && high < 1.0);
}

#[test]
fn a_mesh_of_any_size_comes_out_the_same() {
    for size in [1e-30, 1.0, 3e38] {
        let mesh = mesh_of(&[[-size, -size, 0.0], [size, -size, 0.0], [size, size, 0.0]], &[[0, 1, 2]]).unwrap();
        assert_eq!(mesh.vertices()[2].position, [1.0, 1.0, 0.0]);
    }
}

#[test]
fn each_kind_of_bad_mesh_is_named() {
    let line = [[0.0; 3], [1.0; 3], [2.0; 3], [f32::INFINITY; 3]];
    assert_eq!(mesh_of(&line, &[]), Err(MeshError::Empty));
    assert_eq!(mesh_of(&line, &[[0, 1, 2]]), Err(MeshError::Degenerate));
    assert_eq!(mesh_of(&line, &[[1, 1, 1]]), Err(MeshError::Degenerate));
    assert_eq!(mesh_of(&line, &[[0, 1, 3]]), Err(MeshError::NotFinite));
    assert_eq!(mesh_of(&line, &[[0, 1, 4]]), Err(MeshError::BadIndex));
    let too_many = limits::MESH_TRIANGLES + 1;
    assert_eq!(mesh_of(&line, &vec![[0, 1, 2]; too_many]), Err(MeshError::TooLarge(too_many)));
}

#[test]
fn a_mesh_name_stays_in_its_folder() {
    assert_eq!(mesh_path("../crate.obj"), Err(NameError::Outside));
    assert_eq!(mesh_path("C:\\crate.obj"), Err(NameError::Absolute));
    assert_eq!(mesh_path("https://example.com/crate.glb"), Err(NameError::Url));
    assert_eq!(mesh_path("fx/"), Err(NameError::NotAMesh));
    let message = NameError::NotAMesh.to_string();
    assert!(Mesh::builtins().all(|(name, _)| message.contains(name)), "{message}");
}
