//! `render --scene` and `--camera`, and pictures of meshes.

use particle_tests::{Studio, root};
use serde_json::json;

/// A still particle in a field 100 units a side.
fn with_one([x, y, z]: [u32; 3], look: &str) -> Studio {
    let studio = Studio::spatial();
    studio.ok("init --width 100 --height 100 --depth 100 --duration 200");
    studio.apply(&format!(
        "add-emitter --name a --burst 1 --lifetime 200 --speed 0 --x {x} --y {y} --z {z}
         set-particle --emitter a {look}"
    ));
    studio
}

/// The column and row of the middle of what is drawn, and its number of pixels.
fn drawn(studio: &Studio, flags: &str) -> [usize; 3] {
    studio.ok(&format!("render --renderer cpu --frame 1 --size 100 --background transparent {flags}"));
    let pixels = studio.picture("frame.png").2;
    let solid: Vec<_> = (0..pixels.len()).filter(|&index| pixels[index][3] == 255).collect();
    let mean = |part: fn(&usize) -> usize| solid.iter().map(part).sum::<usize>() / solid.len();
    [mean(|index| index % 100), mean(|index| index / 100), solid.len()]
}

#[test]
fn the_camera_goes_round_towards_x_and_up_to_the_poles() {
    let studio = with_one([90, 50, 50], "--mesh sphere --size-from 3 --size-to 3");
    let [front, behind, facing, opposite] =
        ["0,0", "180,0", "90,0", "-90,0"].map(|camera| drawn(&studio, &format!("--camera {camera}")));
    assert!(front[0] > 70 && behind[0] < 30, "{front:?} {behind:?}");
    assert!(facing[0].abs_diff(50) <= 1 && facing[2] > 2 * opposite[2], "{facing:?} {opposite:?}");
    assert!(drawn(&studio, "--camera 90,90")[1] > 70 && drawn(&studio, "--camera 90,-90")[1] < 30);
    assert_eq!(drawn(&studio, "--camera=-270,0"), facing);
}

#[test]
fn a_zoom_of_2_is_twice_as_large() {
    let studio = with_one([50, 50, 50], "--mesh sphere --size-from 8 --size-to 8");
    let [usual, close] = ["20,10", "20,10,2"].map(|camera| drawn(&studio, &format!("--camera {camera}"))[2] as f64);
    assert!((3.9..4.3).contains(&(close / usual)), "{usual} and {close}");
}

#[test]
fn the_scene_and_the_camera_go_with_every_kind_of_picture() {
    let studio = with_one([50, 20, 50], "--mesh rock --size-from 8 --size-to 8");
    for kind in
        ["--sheet", "--sheet --fit --guides", "--size 32 --orbit", "--size 32 --apng --bloom", "--frame 1 --guides"]
    {
        let files = ["", "--scene", "--scene --camera -30,90,1.5"].map(|flags| {
            let reply = studio.ok(&format!("render --json --renderer cpu {kind} {flags}")).json();
            studio.bytes(reply["written"].as_array().unwrap().last().unwrap().as_str().unwrap())
        });
        assert!(files[0] != files[1] && files[1] != files[2], "{kind}");
    }
    let bake = "bake --renderer cpu --frames 2 --size 32 --fit --camera";
    assert!(!studio.ok(&format!("{bake} 10,20")).err.contains("cut off"));
    studio.ok(&format!("{bake} 10,20,2")).complains("give --camera a lower zoom");
}

#[test]
fn a_bad_camera_is_refused_with_its_cure() {
    let studio = with_one([50, 50, 50], "--mesh cube");
    for bad in ["30", "30,15,1,1", "a,b", "nan,0", "1e99,0", "''"] {
        studio.refuses(2, &format!("render --camera {bad}")).complains("such as 30,15");
    }
    studio.refuses(2, "render --camera 0,91").complains("from -90");
    studio.refuses(2, "bake --camera 0,0,0").complains("from 0.01 to 100");
    studio.refuses(2, "render --camera 0,0 --view top").complains("give only one");
    for line in ["render --scene", "render --camera -30,15", "bake --camera 30,15"] {
        Studio::planar().refuses(1, line).complains("is for particle-3d");
    }
}

#[test]
fn what_needs_a_floor_to_show_gets_a_note() {
    let studio = with_one([50, 5, 50], "--size-from 5 --size-to 5");
    let note = |flags: &str| {
        studio.ok(&format!("render --json --renderer cpu --frame 1 --size 16 {flags}")).json()["note"].clone()
    };
    assert_eq!(note(""), json!(null));
    studio.ok("add-light --emitter a --radius 30");
    studio
        .ok("render --renderer cpu --frame 1 --size 16")
        .says("note: the effect's lights need a floor to show; --scene");
    studio.ok("set-material --emitter a --lit 1");
    assert_eq!(note(""), json!(null));
    studio.ok("set-material --emitter a --soft 5");
    assert_eq!(note(""), "the effect's soft edges need a floor to show; --scene draws one");
    assert_eq!(note("--scene"), json!(null));
}

#[test]
fn no_picture_replaces_a_file_of_a_mesh() {
    let studio = with_one([50, 50, 50], "--size-from 10 --size-to 10");
    for name in ["hut.obj", "hut.mtl", "wall.png", "roof.png"] {
        studio.write(name, std::fs::read(root().join("tests/golden/scenes/meshes").join(name)).unwrap());
    }
    studio.ok("set-particle --emitter a --mesh hut.obj");
    for line in ["render --frame 1 --out wall.png", "bake --out ./roof.png", "render --out hut.obj"] {
        studio.refuses(1, &format!("{line} --renderer cpu")).complains("a file of a mesh");
    }
    std::fs::remove_file(studio.path("roof.png")).unwrap();
    studio.ok("render --renderer cpu --frame 1 --size 16").complains("roof.png");
    std::fs::remove_file(studio.path("hut.obj")).unwrap();
    studio.ok("render --renderer cpu --frame 1 --size 16").complains("missing-mesh");
}

#[test]
fn too_many_triangles_are_refused_even_by_force() {
    let studio = with_one([50, 50, 50], "--mesh sphere");
    studio.ok("render --renderer cpu --frame 1 --size 16");
    let mut system = studio.system();
    system["emitters"][0]["emission"]["count"] = json!(5000);
    studio.write("crowd.json", system.to_string());
    for command in ["render --force", "bake"] {
        let line = format!("{command} --renderer cpu --system crowd.json");
        studio.refuses(1, &line).complains("2000000-triangle budget").complains("a simpler --mesh");
    }
}
