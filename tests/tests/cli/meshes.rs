//! Particles that are drawn as meshes or born from one, and debris.

use crate::scripts::assert_rebuilds;
use particle_core::mesh::Mesh;
use particle_tests::Studio;
use serde_json::{Value, json};

/// It is 4 by 2 by 1, and closed.
const WEDGE: &str = "v 0 0 0\nv 4 0 0\nv 0 2 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
const TRIANGLE: &str = "v 0 0 0\nv 4 0 0\nv 0 0 2\nf 1 2 3\n";

fn with_chips() -> Studio {
    let studio = Studio::spatial();
    studio.ok("add-emitter --name chips --burst 20 --lifetime 1400 --speed 12 --cone-angle 120");
    studio
}

fn part(studio: &Studio, key: &str) -> Value {
    studio.system()["emitters"][0][key].take()
}

/// Each particle's place at birth, from the field's centre.
fn births(studio: &Studio) -> Vec<[f64; 3]> {
    let report = studio.ok("simulate --at 0 --seed 1 --particles --json").json();
    let particles = report["samples"][0]["particles"].as_array().unwrap();
    assert!(!particles.is_empty());
    particles.iter().map(|it| [0, 1, 2].map(|axis| it["position"][axis].as_f64().unwrap() - 24.0)).collect()
}

/// A square of this many cells a side, with a ripple.
fn sheet(cells: usize) -> String {
    let side = cells + 1;
    let vertices = (0..side * side).map(|at| format!("v {} {} {}\n", at % side, at % 3, at / side));
    let corners = (0..cells * cells).map(|at| at / cells * side + at % cells + 1);
    vertices.chain(corners.map(|at| format!("f {at} {} {} {}\n", at + side, at + side + 1, at + 1))).collect()
}

#[test]
fn debris_is_recorded_described_and_rebuilt() {
    let studio = with_chips();
    studio.ok("set-particle --emitter chips --mesh rock --spin-3d -300 --scale-3d 1,2 --face -1,0,2").quietly();
    studio.ok("add-collider --floor 4 --particle-radius --spin-damping 0.5").quietly().says("100% of its own radius");
    let look = json!({
        "mesh": "rock", "scale3d": [1.0, 2.0, 1.0], "spin3d": -300.0, "face": "direction",
        "faceDirection": [-1.0, 0.0, 2.0],
    });
    assert_eq!(part(&studio, "particle"), look);
    let collider = &studio.system()["forces"]["colliders"][0];
    assert_eq!([&collider["particleRadius"], &collider["spinDamping"]], [1.0, 0.5]);
    studio.ok("show").says("faces along (-1, 0, 2)").says("its meshes are opaque and lit").says("takes 50%");
    assert_rebuilds(&studio);

    studio.ok("set-particle --emitter chips --face velocity").says("faces the way that it moves");
    assert_eq!(part(&studio, "particle").get("faceDirection"), None);
    assert_rebuilds(&studio);
    studio.ok("undo");
    assert_eq!(part(&studio, "particle"), look);
    studio.ok("unset --emitter chips mesh spin-3d scale-3d face").says("spin-3d is unset");
    assert_eq!(part(&studio, "particle"), json!({}));
}

#[test]
fn the_help_lists_every_built_in_mesh_in_3d_only() {
    let [planar, spatial] = Studio::both();
    for (name, words) in Mesh::builtins() {
        spatial.ok("set-particle --help").says(&format!("  {name:<10}{words}"));
        spatial.ok("add-emitter --help").says(&format!(" {name}"));
    }
    for line in ["--help", "set-particle --help", "add-emitter --help", "set-material --help"] {
        assert!(!planar.ok(line).out.contains("mesh"), "{line}");
    }
    let offered = planar.ok("completions bash").out;
    assert!(!offered.contains("--mesh") && !offered.contains("image mesh"));
    spatial.ok("completions bash").says("--spin-3d").says("image mesh").says("add-light");
}

#[test]
fn each_reply_that_changes_whether_a_mesh_is_opaque_says_so() {
    let studio = with_chips();
    for (line, style, cure) in [
        ("set-particle --mesh sphere", "opaque and lit", "--blend additive"),
        ("set-particle --blend alpha", "opaque and lit", "--fresnel"),
        ("set-material --fresnel 2", "translucent and unlit", "unset blend"),
        ("set-material --lit 0.5", "translucent and 50% lit", "--lit 0"),
        ("unset fresnel", "opaque and 50% lit", "--blend additive"),
        ("set-material --additive 0", "opaque and 50% lit", "raise set-material's --additive"),
        ("set-material --additive 0.5", "translucent and 50% lit", "unset additive blend"),
        ("unset additive blend", "opaque and 50% lit", "--blend additive"),
    ] {
        studio.ok(&format!("{line} --emitter chips")).quietly().says(&format!("its meshes are {style}")).says(cure);
    }
    assert!(!studio.ok("set-particle --emitter chips --size-from 2").out.contains("its meshes"));
}

#[test]
fn a_flag_that_does_nothing_is_warned_of() {
    for (before, line, warning) in [
        ("--mesh cube", "set-particle --tumble 90", "--tumble does nothing on a mesh"),
        ("--tumble 90", "set-particle --mesh cube", "its --tumble does nothing"),
        ("--strip", "set-particle --mesh cube", "--mesh does nothing on a strip"),
        ("--mesh cube", "set-particle --strip", "its --mesh does nothing"),
        ("--trail 90 --trail-only", "set-particle --spin-3d 90", "--spin-3d does nothing under --trail-only"),
        ("--face outward", "set-particle --plane xz", "--plane does nothing under --face"),
        ("--plane xz", "set-particle --face outward", "its --plane does nothing"),
        ("--mesh cube", "set-particle --ring-thickness 0.2", "until --sprite is set"),
        ("--mesh cube", "set-particle --mesh-extents 1,1,0.5", "on a built-in mesh"),
        ("--sprite star", "set-particle --scale-3d 1,1,4", "which is flat"),
        ("--sprite star", "set-particle --mesh a.glb", "in place of any textures of its own"),
        ("--mesh cube", "set-material --soft 2", "--soft does nothing on an opaque mesh"),
        ("--mesh cube", "edit-emitter --mesh-from volume", "until --shape mesh"),
        ("--mesh cube", "edit-emitter --shape mesh --mesh cube --arc 0,90", "--arc does nothing on the surface of"),
        ("--mesh cube", "add-collider --floor 1 --particle-radius 2", "not in field units"),
        ("--mesh cube", "add-collider --floor 1 --kill --spin-damping", "--spin-damping does nothing"),
    ] {
        let studio = with_chips();
        studio.ok(&format!("set-particle --emitter chips {before}")).quietly();
        studio.ok(&format!("{line} --emitter chips")).complains(warning);
    }
    let studio = with_chips();
    studio.ok("set-particle --emitter chips --mesh cube --rotation 90 --plane xy --stretch 2").quietly();
    studio.ok("add-beam --name ray --from 0,0 --to 9,9 --width 1");
    studio.ok("set-particle --emitter ray --face velocity").complains("--face does nothing on a beam");
}

#[test]
fn a_bad_or_misplaced_flag_names_its_cure() {
    let studio = with_chips();
    studio.write("crate.obj", WEDGE).write("empty.obj", "v 0 0 0\n").write("flat.obj", "v 0 0 0\nv 1 0 0\nf 1 2 2\n");
    studio.write("nosy.obj", format!("mtllib ../secret.mtl\nusemtl a\n{WEDGE}"));
    for (status, line, cure) in [
        (1, "set-particle --mesh spehre", "did you mean sphere?"),
        (1, "set-particle --mesh box", "did you mean cube?"),
        (1, "set-particle --mesh crate", "did you mean crate.obj?"),
        (1, "set-particle --mesh ship.fbx", "name a .obj, .glb or .gltf"),
        (1, "set-particle --mesh ../crate.obj", "leads out of the folder"),
        (1, "set-particle --mesh empty.obj", "has no faces"),
        (1, "set-particle --mesh flat.obj", "is degenerate"),
        (1, "set-particle --mesh nosy.obj", "../secret.mtl"),
        (1, "set-particle --face 0,0,0", "--face must have a length"),
        (2, "set-particle --face up", "velocity, outward or a direction"),
        (1, "set-particle --scale-3d 1,-1,1", "--scale-3d must be 0 or more"),
        (2, "set-particle --mesh-from volume", "add-emitter --shape mesh"),
        (2, "edit-emitter --spin-3d 90", "set-particle"),
        (2, "edit-emitter --mesh cube", "use set-particle --mesh"),
        (2, "edit-emitter --shape mesh", "needs its mesh"),
        (1, "edit-emitter --shape mesh --mesh torrus", "did you mean torus?"),
        (1, "edit-emitter --shape mesh --mesh gone.glb", "no file named \"gone.glb\""),
        (1, "edit-emitter --shape mesh --mesh empty.obj", "has no faces"),
        (1, "edit-emitter --shape mesh --mesh 3x1:AAAA", "make it again"),
        (1, "add-collider --floor 1 --particle-radius 6", "a share of each particle's own radius"),
    ] {
        studio.refuses(status, &format!("{line} --emitter chips")).complains(cure);
    }
}

#[test]
fn in_2d_only_the_colliders_flags_are_known() {
    let studio = Studio::planar();
    studio.ok("add-emitter --name chips --burst 20 --lifetime 900");
    studio.ok("add-collider --floor 4 --particle-radius 0.5 --spin-damping").quietly();
    for line in ["--mesh cube", "--spin-3d -9", "--scale-3d 1,2", "--face velocity", "--face -1,0"] {
        studio.refuses(1, &format!("set-particle --emitter chips {line}")).complains("is for particle-3d");
    }
    for line in ["--shape mesh", "--mesh cube", "--mesh-from volume"] {
        studio.refuses(1, &format!("edit-emitter --name chips {line}")).complains("is for particle-3d");
    }
    assert_rebuilds(&studio);
}

#[test]
fn a_files_extents_are_measured_and_go_with_it() {
    let studio = with_chips();
    let extents = || part(&studio, "particle")["meshExtents"].take();
    studio.ok("set-particle --emitter chips --mesh fx/wedge.obj").complains("there is no file named");
    assert_eq!(extents(), Value::Null);
    studio.write("fx/wedge.obj", WEDGE).ok("set-particle --emitter chips --mesh fx/wedge.obj").quietly();
    assert_eq!(extents(), json!([1.0, 0.5, 0.25]));
    // The script needs no file.
    assert_rebuilds(&studio);

    let elsewhere = studio.another();
    elsewhere.write("old/system.json", studio.system().to_string()).write("old/fx/wedge.obj", WEDGE);
    elsewhere.ok("import old/system.json").complains("the mesh \"fx/wedge.obj\" is beside");

    for line in ["set-particle --mesh cube", "set-particle --mesh other.obj", "unset mesh"] {
        studio.ok(&format!("{line} --emitter chips"));
        assert_eq!(extents(), Value::Null, "{line}");
        studio.ok("undo");
    }
    studio.write("bare.obj", format!("mtllib bare.mtl\nusemtl a\n{WEDGE}"));
    studio.ok("set-particle --emitter chips --mesh bare.obj").complains("bare.mtl");
}

#[test]
fn particles_are_born_from_a_copy_of_a_file() {
    let studio = Studio::spatial();
    let add = "add-emitter --name a --burst 200 --lifetime 900 --shape mesh --mesh art/wedge.obj";
    studio.write("art/wedge.obj", WEDGE).ok(add).quietly().says("the surface of a mesh of 4 triangles, of radius 12");
    std::fs::remove_file(studio.path("art/wedge.obj")).unwrap();
    assert_eq!(part(&studio, "shape"), "sphere");
    assert_rebuilds(&studio);

    let reach = |axis: usize| births(&studio).iter().map(|at| at[axis].abs()).fold(0.0, f64::max).round();
    studio.ok("edit-emitter --name a --mesh-from vertices --radius 8").quietly().says("the vertices of");
    assert_eq!([0, 1, 2].map(reach), [8.0, 4.0, 2.0]);
    studio.ok("edit-emitter --name a --normal 0,0,1 --axis 0,1,0").quietly().says("its top forward");
    assert_eq!([0, 1, 2].map(reach), [2.0, 8.0, 4.0]);
    studio.ok("edit-emitter --name a --radii 4,8,16").quietly();
    assert_eq!([0, 1, 2].map(reach), [1.0, 8.0, 8.0]);
    assert_rebuilds(&studio);

    // Another mesh keeps the rest, and another shape drops it.
    studio.ok("edit-emitter --name a --mesh cube").quietly().says("the vertices of a cube mesh, of radii (4, 8, 16)");
    studio.ok("edit-emitter --name a --shape sphere").says("from a ball");
    assert!(["mesh", "meshFrom", "axis"].iter().all(|key| part(&studio, "extent").get(key).is_none()));
}

#[test]
fn a_copy_that_is_simplified_or_encloses_nothing_is_remarked_on() {
    let studio = Studio::spatial();
    studio.write("big.obj", sheet(70)).write("flat.obj", TRIANGLE).write("wedge.obj", WEDGE);
    let add = |flags: &str| {
        studio.ok(&format!("add-emitter --name a --burst 9 --lifetime 900 --shape mesh {flags} --dry-run"))
    };
    add("--mesh big.obj").quietly().says("is simplified, from 9800 triangles to");
    add("--mesh flat.obj --mesh-from volume").complains("encloses nothing");
    for mesh in Mesh::builtins().map(|entry| entry.0).chain(["wedge.obj"]) {
        add(&format!("--mesh {mesh} --mesh-from volume")).quietly().says("the inside of");
    }
}

#[test]
fn unset_mesh_means_the_looks_before_the_shapes() {
    let studio = with_chips();
    studio.apply("edit-emitter --name chips --shape mesh --mesh torus\nset-particle --emitter chips --mesh cube");
    studio.ok("unset --emitter chips mesh");
    assert_eq!([part(&studio, "particle"), part(&studio, "extent")["mesh"].take()], [json!({}), json!("torus")]);
    studio.ok("unset --emitter chips mesh").says("from a ball");
}

#[test]
fn a_damaged_copy_in_a_file_is_named_beside_other_faults() {
    let studio = with_chips();
    studio.ok("edit-emitter --name chips --shape mesh --mesh torus");
    let mut system = studio.system();
    system["fps"] = "fast".into();
    let faults = studio.write("a.json", system.to_string()).run("validate a.json").exits(1).complains("/fps").err;
    assert!(!faults.contains("/extent/mesh"), "{faults}");
    system["emitters"][0]["extent"]["mesh"] = "teapot".into();
    studio.write("a.json", system.to_string()).run("validate a.json").exits(1).complains("neither a built-in mesh");
}
