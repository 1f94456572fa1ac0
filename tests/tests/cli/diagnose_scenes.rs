//! The warnings on effects that have meshes and lights.

use crate::diagnose::{build, findings, finds, is_cured_in, report};
use particle_tests::Studio;
use serde_json::json;

const LOOP: &str =
    "set-timeline --loop true; edit-emitter --name a --burst 1 --lifetime 1500 --speed 0 --speed-spread 0
    set-particle --emitter a --size-from 18 --size-to 18 --opacity-to 1";

fn spatial(script: &str) -> Studio {
    build(Studio::spatial(), script)
}

#[track_caller]
fn is_clean(script: &str) {
    assert_eq!(report(&spatial(script))["findings"], json!([]), "{script}");
}

#[track_caller]
fn is_cured(code: &str, script: &str, key: &str, words: &str) {
    is_cured_in(Studio::spatial, code, script, &format!("/emitters/0/{key}"), words);
}

/// An OBJ file of a tetrahedron that is 2 wide and deep.
fn wedge(height: f64) -> String {
    format!("v 0 0 0\nv 2 0 0\nv 0 0 2\nv 0 {height} 0\nf 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n")
}

#[test]
fn a_shield_a_tornado_and_debris_draw_no_warning() {
    is_clean(&format!(
        "{LOOP}; set-particle --emitter a --mesh sphere --blend additive --color-gradient '#9cf' --intensity 2
         set-material --emitter a --fresnel 3 --soft 2; add-light --emitter a --radius 40"
    ));
    is_clean(&format!(
        "{LOOP}; set-particle --emitter a --mesh cone --face 0,-1,0 --scale-3d 1,1.6,1 --spin-3d 240 --blend alpha
         set-particle --emitter a --sprite streaks --color-gradient '#433'
         set-material --emitter a --scroll 2,0.5 --erode-keys 0.3 --lit 1"
    ));
    is_clean(
        "set-particle --emitter a --mesh rock --spin-3d 300 --color-gradient '#111' --opacity-to 1
         set-particle --emitter a --size-keys 2@0,2@0.8,0@1; set-forces --gravity -200
         add-collider --floor 0 --particle-radius",
    );
    is_clean(
        "edit-emitter --name a --shape mesh --mesh torus --radius 50 --mesh-from volume --speed 2 --speed-spread 0",
    );
}

#[test]
fn a_mesh_is_invisible_only_where_it_cannot_be_seen() {
    let rocks = "set-particle --emitter a --mesh rock";
    is_cured(
        "invisible",
        &format!("{rocks} --color-gradient '#000' --blend additive"),
        "particle/colorGradient",
        "light",
    );
    is_cured("invisible", &format!("{rocks} --scale-3d 0,1,0"), "particle/scale3d", "--scale-3d 1,1,1");
    is_cured("invisible", "set-particle --emitter a --scale-3d 1,0,1", "particle/scale3d", "--scale-3d 1,1,1");
    is_clean(&format!("{rocks} --scale-3d 1,0,1"));
    is_clean(&format!("{rocks} --size-from 0.02 --size-to 0.02 --scale-3d 100,100,100"));
}

#[test]
fn an_opaque_mesh_that_pops_is_advised_to_shrink() {
    let rocks = "set-particle --emitter a --mesh rock --opacity-to 1";
    is_cured("pop", rocks, "particle/sizeCurve", "Shrink them");
    is_cured("pop", &format!("{rocks} --size-from 2 --size-to 3"), "particle/sizeCurve", "2@0,3@0.8,0@1");
    is_cured("pop", &format!("{rocks} --size-keys 2"), "particle/sizeCurve", "2@0,2@0.8,0@1");
    is_cured("pop", &format!("{rocks} --blend additive"), "particle/opacityCurve", "Fade them");
}

#[test]
fn blown_out_and_overdraw_go_by_a_meshs_own_surface() {
    let ball = format!("{LOOP}; set-particle --emitter a --mesh sphere --blend additive --color-gradient '#fff'");
    is_cured("blown-out", &ball, "particle/opacityCurve", "flat white");
    is_clean(&format!("{ball}; set-material --emitter a --fresnel 4"));

    let crowd =
        "edit-emitter --name a --burst 100; set-particle --emitter a --size-from 18 --size-to 18 --opacity-from 0.1";
    let crowd = |mesh: &str| format!("{crowd} --blend additive --mesh {mesh}");
    is_cured("overdraw", &crowd("cube"), "particle/sizeCurve", "paints the field");
    assert!(findings(&spatial(&crowd("shard")), "overdraw").is_empty());
}

#[test]
fn a_mesh_emitter_is_as_wide_as_its_mesh() {
    let hoop = spatial("edit-emitter --name a --shape mesh --mesh torus --radius 300");
    finds(&hoop, "out-of-field", "/emitters/0/position", "100% of its visible life");
}

#[test]
fn a_particle_that_reaches_a_collider_only_with_its_edge_fires_its_link() {
    let script = "edit-emitter --name a --speed 10 --speed-spread 0; set-particle --emitter a --size-from 8 --size-to 8
        add-emitter --name b --burst 3 --lifetime 300; add-subemitter --parent a --on collision --emitter b
        add-collider --floor 40";
    assert_eq!(findings(&spatial(script), "idle-link").len(), 1);
    assert!(findings(&spatial(&format!("{script} --particle-radius")), "idle-link").is_empty());
}

#[test]
fn an_emitter_may_be_only_a_light_if_that_shines() {
    let clear = "set-particle --emitter a --opacity-from 0; add-light --emitter a --radius 30";
    is_clean(&format!("{clear} --intensity-keys 1,0"));
    is_clean("set-particle --emitter a --size-from 0 --size-to 0; add-light --emitter a --radius 30");
    is_cured("idle-light", &format!("{clear} --flicker 0.5"), "light/intensityCurve", "--flicker 0.5");
    for (flags, key) in [
        ("--radius 0", "radius"),
        ("--radius 9 --intensity 0", "intensity"),
        ("--radius 9 --intensity-keys 0,0", "intensityCurve"),
        ("--radius 9 --color '#000'", "color"),
        ("--radius 9; set-particle --emitter a --blend alpha --color-gradient '#080808'", "color"),
    ] {
        is_cured("idle-light", &format!("add-light --emitter a {flags}"), &format!("light/{key}"), "never shines");
    }
}

#[test]
fn a_light_in_2d_needs_something_lit() {
    let studio = build(Studio::planar(), "add-light --emitter a --radius 30");
    finds(&studio, "idle-light", "/emitters/0/light", "set-material --lit 1");
    studio.ok("set-material --emitter a --lit 1");
    assert_eq!(report(&studio)["findings"], json!([]));
}

#[test]
fn a_mesh_that_cannot_be_had_is_reported() {
    let studio = spatial("set-particle --emitter a --mesh wedge.obj");
    finds(&studio, "missing-mesh", "/emitters/0/particle/mesh", "is drawn as cubes");
    studio.ok("render --frame 0 --size 8").complains("[missing-mesh]");
    studio.write("wedge.obj", "v 0 0 0\n");
    finds(&studio, "missing-mesh", "/emitters/0/particle/mesh", "has no faces");
    studio.write("wedge.obj", format!("mtllib absent.mtl\nusemtl a\n{}", wedge(1.0)));
    finds(&studio, "missing-texture", "/emitters/0/particle/mesh", "absent.mtl");
    studio.write("wedge.obj", wedge(1.0));
    assert_eq!(report(&studio)["findings"], json!([]));

    let mut system = studio.system();
    system["emitters"][0]["particle"]["mesh"] = json!("../wedge.obj");
    studio.write("a.json", system.to_string()).run("validate --strict a.json").exits(1).complains("[missing-mesh]");
    studio.ok("set-particle --emitter a --sprite absent");
    finds(&studio, "missing-sprite", "/emitters/0/particle/sprite", "has no texture on its meshes");
}

#[test]
fn a_file_that_has_changed_shape_is_measured_again() {
    let studio = spatial("set-particle --emitter a --mesh wedge.obj; add-collider --floor 0 --particle-radius");
    for (height, words) in [(1.0, "proportions 1,1,1, but the file has 1,0.5,1"), (0.5, "the file has 1,0.25,1")] {
        studio.write("wedge.obj", wedge(height));
        finds(&studio, "mesh-extents", "/emitters/0/particle/meshExtents", words);
        studio
            .ok("validate --strict --fix")
            .says("fixed [mesh-extents] with: set-particle --emitter a --mesh wedge.obj");
    }
}

#[test]
fn a_sprite_on_a_mesh_may_have_any_shape() {
    let studio = spatial("");
    studio.ok("bake --frames 2 --columns 2 --size 16 --out wide.png");
    studio.ok("set-particle --emitter a --sprite wide");
    assert_eq!(findings(&studio, "sprite-aspect").len(), 1);
    for flags in ["--scale-3d 2,1,1", "--scale-3d 1,1,1 --mesh sphere"] {
        studio.ok(&format!("set-particle --emitter a {flags}"));
        assert!(findings(&studio, "sprite-aspect").is_empty(), "{flags}");
    }
}
