//! Finding mesh files, and drawing what they hold. `particle-mesh` has the tests of the formats.

use crate::pixels::{Pixels, assert_near, encode_png};
use crate::support::*;
use particle_core::mesh::Mesh;
use particle_render::{Angle, Options, SpriteProblem, Sprites, read_mesh};
use serde_json::{Value, json};
use std::fs;
use std::path::Path;
use tempfile::TempDir;

on_both_back_ends!(blenders_exports_are_drawn_upright_with_their_textures);

const BLENDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/particle-mesh/tests/blender");
const TILE: &str = "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3";
/// The index of an effect's first mesh after those of the scenery.
const FIRST: u32 = 2;

fn showing(meshes: &[&str]) -> Value {
    let unlit = |mesh| with(dot([50; 3], 15.0, "#fff", json!({"mesh": mesh})), json!({"material": {"lit": 0}}));
    solid(meshes.iter().map(unlit))
}

fn load(folder: &Path, meshes: &[&str]) -> Sprites {
    Sprites::load(&effect(&showing(meshes)), folder).0
}

/// `fx/a.obj`, which shows `fx/a.png`.
fn tile() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("fx")).unwrap();
    fs::write(folder.path().join("fx/a.obj"), TILE).unwrap();
    fs::write(folder.path().join("fx/a.mtl"), "newmtl a\nmap_Kd a.png").unwrap();
    fs::write(
        folder.path().join("fx/a.png"),
        encode_png([2, 2], &[9, 8, 7, 0].repeat(4), |png| png.set_color(png::ColorType::Rgba)),
    )
    .unwrap();
    folder
}

/// Checks that there is one problem, and that a cube stands in.
#[track_caller]
fn assert_refused(folder: &Path, mesh: &str, words: &str) -> SpriteProblem {
    let sprites = load(folder, &[mesh]);
    assert_eq!(Some(sprites.mesh(FIRST).mesh()), Mesh::builtin("cube"));
    let [problem] = sprites.mesh_problems() else { panic!("{:?}", sprites.mesh_problems()) };
    assert!(problem.name == mesh && problem.reason.contains(words), "{problem:?}");
    problem.clone()
}

fn blenders_exports_are_drawn_upright_with_their_textures(renderer: &mut Renderer) {
    let options = Options { angle: Angle::Front, ..on(BLACK) };
    for name in ["sign.glb", "sign.gltf", "embedded.gltf", "shop sign.obj"] {
        let picture = renderer.at(&preview_in(BLENDER.as_ref(), &showing(&[name]), options.clone()), 0.0);
        // The yellow is clear in the file, but its material is opaque. The lamp is in the corner of the L.
        for (x, y, color) in
            [(43, 39, [255, 0, 0]), (43, 61, [0, 0, 255]), (57, 61, [255, 255, 0]), (56, 47, [255, 128, 0])]
        {
            assert_near(picture.pixel(x, y), [color[0], color[1], color[2], 255], 2);
        }
        assert_eq!(picture.pixel(60, 24), [0, 0, 0, 255], "{name}");
    }
}

#[test]
fn a_jpeg_is_decoded() {
    let sprites = load(BLENDER.as_ref(), &["mapped.glb"]);
    let model = sprites.mesh(FIRST);
    let (size, texels) = model.texture(&model.mesh().parts()[0]).unwrap().levels().next().unwrap();
    assert_eq!(size, [16, 16]);
    let texels = texels.as_chunks::<4>().0;
    assert_near(texels[16 * 3 + 3], [255, 0, 0, 255], 16);
    assert_near(texels[16 * 12 + 3], [0, 0, 255, 255], 16);
}

#[test]
fn meshes_share_a_texture_whose_alpha_an_opaque_material_ignores() {
    let folder = tile();
    fs::write(folder.path().join("fx/b.obj"), TILE).unwrap();
    let sprites = load(folder.path(), &["fx/a.obj", ".\\fx\\b.obj"]);
    let [a, b] =
        [FIRST, FIRST + 1].map(|index| sprites.mesh(index)).map(|it| it.texture(&it.mesh().parts()[0]).unwrap());
    assert!(std::sync::Arc::ptr_eq(a, b));
    assert_eq!(a.levels().last().unwrap().1, [9, 8, 7, 255]);
    assert_eq!(sprites.mesh_warnings(), []);
}

#[test]
fn a_damaged_texture_is_a_warning_and_its_faces_are_white() {
    let folder = tile();
    let path = folder.path().join("fx/a.png");
    let mut picture = fs::read(&path).unwrap();
    picture[45] ^= 0xff;
    fs::write(&path, picture).unwrap();
    let sprites = load(folder.path(), &["fx/a.obj"]);
    let model = sprites.mesh(FIRST);
    assert!(model.mesh().triangles().len() == 1 && model.texture(&model.mesh().parts()[0]).is_none());
    let [warning] = sprites.mesh_warnings() else { panic!("{:?}", sprites.mesh_warnings()) };
    assert!(warning.reason.contains("a.obj\" goes without one of its textures, which is damaged"), "{warning:?}");
}

#[test]
fn what_is_not_a_mesh_file_says_why() {
    let folder = tile();
    let folder = folder.path();
    fs::create_dir(folder.join("folder.glb")).unwrap();
    fs::File::create(folder.join("huge.glb")).unwrap().set_len(1 << 32).unwrap();
    assert!(assert_refused(folder, "lost.obj", "does not exist; put the file there, or name a built-in").missing);
    assert!(!assert_refused(folder, "folder.glb", "is not an ordinary file").missing);
    assert_refused(folder, "huge.glb", "past the limit of 64 MiB");
    assert_refused(folder, "../a.obj", "leads out of the folder");
    assert_refused(folder, "fx/a.fbx", "name a .obj, .glb or .gltf file");
    assert!(read_mesh(&folder.join("fx/a.mtl")).unwrap_err().contains("a.mtl\" is no mesh"));
    assert!(read_mesh(&folder.join("lost.obj")).unwrap_err().contains("lost.obj\" does not exist"));
    assert_eq!(read_mesh(&folder.join("fx/a.obj")).unwrap().extents(), [1.0, 1.0, 0.0]);
}

#[test]
#[cfg(unix)]
fn a_link_may_not_lead_out_and_a_fifo_is_not_waited_for() {
    use std::os::unix::fs::symlink;
    let elsewhere = tile();
    for (file, words) in [
        ("a.obj", "links out of the folder of system.json"),
        ("a.mtl", "needs \"a.mtl\", which links out of"),
        ("a.png", "needs \"a.png\", which links out of"),
    ] {
        let folder = tile();
        let path = folder.path().join("fx").join(file);
        let moved = folder.path().join("fx/moved");
        fs::rename(&path, &moved).unwrap();
        symlink("moved", &path).unwrap();
        assert_eq!(load(folder.path(), &["fx/a.obj"]).mesh_problems(), []);

        fs::remove_file(&moved).unwrap();
        symlink(elsewhere.path().join("fx").join(file), &moved).unwrap();
        assert_refused(folder.path(), "fx/a.obj", words);

        fs::remove_file(&moved).unwrap();
        assert!(std::process::Command::new("mkfifo").arg(&moved).status().unwrap().success());
        assert_refused(folder.path(), "fx/a.obj", "is not an ordinary file");
    }
    let folder = tile();
    fs::rename(folder.path().join("fx/a.mtl"), folder.path().join("a.mtl")).unwrap();
    symlink("../a.mtl", folder.path().join("fx/a.mtl")).unwrap();
    assert_refused(folder.path(), "fx/a.obj", "links out of the mesh's folder");
    assert!(read_mesh(&folder.path().join("fx/a.obj")).unwrap_err().contains("links out of the mesh's folder"));
}
