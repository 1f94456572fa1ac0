//! The files that `tests/blender/export.py` made.

use crate::support::{areas, assert_normals_match_winding, corners, each};
use glam::{Vec2, Vec3};
use particle_core::mesh::Vertex;
use particle_mesh::{Error, MeshFile, PictureFormat, Reader, Unavailable};
use std::path::Path;

const ORANGE: [u8; 4] = [255, 128, 0, 255];

fn open(name: &str) -> Result<MeshFile, Error> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/blender");
    let fetch = async |path: &str, _: usize| std::fs::read(folder.join(path)).map_err(|_| Unavailable::Missing);
    pollster::block_on(Reader::default().read(name, fetch))
}

/// The UV that the script gives a vertex of the sign.
fn own_uv(vertex: &Vertex) -> Vec2 {
    (Vec3::from(vertex.position).truncate() * Vec2::new(1.5, 1.0) + 1.0) / 2.0
}

#[test]
fn each_format_gives_the_same_sign() {
    let reference = open("sign.glb").unwrap();
    for name in ["sign.glb", "sign.gltf", "embedded.gltf", "shop sign.obj"] {
        let MeshFile { mesh, pictures, warnings, .. } = open(name).unwrap();
        assert_eq!(warnings, [""; 0], "{name}");
        assert!(Vec3::from(mesh.extents()).abs_diff_eq(Vec3::new(2.0, 3.0, 1.0) / 3.0, 1e-5), "{name}");
        assert_normals_match_winding(&mesh);
        assert_eq!(pictures, reference.pictures, "{name}");

        let [first, second] = mesh.parts() else { panic!("{name} has {:?}", mesh.parts()) };
        let [sign, lamp] = if first.texture.is_some() { [first, second] } else { [second, first] };
        assert_eq!([sign.triangles.len(), lamp.triangles.len()], [20, 8], "{name}");
        let triangles: Vec<_> = corners(&mesh).collect();
        for vertex in triangles[sign.triangles.clone()].as_flattened() {
            assert!(own_uv(vertex).abs_diff_eq(vertex.uv.into(), 3e-5), "{name}: {vertex:?}");
            assert_eq!(vertex.color, [255; 4], "{name}");
        }
        // Two faces of 4, and a rim of 10, at two thirds of their size.
        let area: f32 = areas(&mesh)[sign.triangles.clone()].iter().map(|area| area.length()).sum();
        assert!((area - 8.0).abs() < 1e-4, "{name} has an area of {area}");
        let mut volume = 0.0;
        for triangle in &triangles[lamp.triangles.clone()] {
            let [a, b, c] = triangle.map(|vertex| Vec3::from(vertex.position));
            volume += a.dot(b.cross(c)) / 6.0;
            assert_eq!(triangle.map(|vertex| vertex.color), [ORANGE; 3], "{name}");
            assert!(reference.mesh.vertices().iter().any(|own| a.abs_diff_eq(own.position.into(), 1e-5)), "{name}");
        }
        assert!(volume > 0.0, "the mirrored lamp of {name} is inside out");
    }
    let picture = reference.pictures[0].as_ref().unwrap();
    assert_eq!((picture.format, picture.size, picture.is_opaque), (PictureFormat::Png, [16, 16], true));
}

#[test]
fn a_mapping_node_moves_the_uvs_as_it_does_in_blender() {
    let MeshFile { mesh, pictures, .. } = open("mapped.glb").unwrap();
    for vertex in mesh.vertices() {
        let expected = (own_uv(vertex) * Vec2::new(2.0, 3.0)).perp() + Vec2::new(0.25, 0.5);
        assert!(expected.abs_diff_eq(vertex.uv.into(), 1e-4), "{vertex:?} should be at {expected}");
    }
    let picture = pictures[0].as_ref().unwrap();
    assert_eq!((picture.format, picture.size), (PictureFormat::Jpeg, [16, 16]));
}

#[test]
fn vertex_paint_has_one_colour_in_both_formats() {
    for name in ["painted.obj", "painted.glb"] {
        let mesh = open(name).unwrap().mesh;
        assert_eq!(each(&mesh, |vertex| vertex.color), [ORANGE; 60], "{name}");
        assert_normals_match_winding(&mesh);
    }
}

#[test]
fn an_empty_scene_has_no_faces() {
    assert!(open("empty.glb").unwrap_err().to_string().starts_with("has no faces"));
}

#[test]
fn no_cut_or_changed_byte_panics() {
    let files: [(&str, &[u8]); 2] =
        [("a.glb", include_bytes!("../blender/mapped.glb")), ("a.obj", include_bytes!("../blender/painted.obj"))];
    for (name, whole) in files {
        let is_read = |bytes: &[u8]| crate::support::read_with(&mut Reader::default(), &[(name, bytes)]).0.is_ok();
        let mut read = 0;
        for at in 0..whole.len() {
            read += usize::from(is_read(&whole[..at]));
            for byte in [0, b'9', 0xff] {
                read += usize::from(is_read(&[&whole[..at], &[byte], &whole[at + 1..]].concat()));
            }
        }
        assert!(read > 0 && read < 3 * whole.len(), "{read} changes of {name} were read");
    }
}
