//! Which way gravity pulls and how orbits turn, from the flag to the particle.

use crate::scripts::assert_rebuilds;
use particle_tests::Studio;
use serde_json::json;

const STILL: &str = "--y 0 --burst 1 --lifetime 2000";

/// The height of each particle after a second.
fn heights(studio: &Studio) -> Vec<f64> {
    let samples = studio.ok("simulate --at 1000 --particles --json").json();
    let particles = samples["samples"][0]["particles"].as_array().unwrap().iter();
    particles.map(|particle| (particle["position"][1].as_f64().unwrap() * 100.0).round() / 100.0).collect()
}

#[test]
fn negative_pulls_down_and_positive_warns_that_it_pulls_up() {
    for studio in Studio::both() {
        studio.ok(&format!("add-emitter --name a {STILL}"));
        studio.ok("set-forces --gravity -20").says("pulls down").quietly();
        assert_eq!(heights(&studio), [-10.0]);
        assert_eq!(studio.system()["forces"], json!({"gravity": -20.0, "gravityDir": [0.0, 1.0, 0.0]}));
        studio.ok("set-forces --emitter a --gravity 8").says("pulls up").complains("pulls up");
        assert_eq!(heights(&studio), [4.0]);
    }
}

#[test]
fn a_recorded_direction_is_kept() {
    let studio = Studio::planar();
    studio.apply(&format!("set-forces --gravity-dir 0,-1 \n add-emitter --name a {STILL}"));
    studio.ok("set-forces --emitter a --gravity 20").says("pulls down").quietly();
    assert_eq!(studio.system()["emitters"][0]["forces"], json!({"gravity": 20.0}));
    studio.ok("set-forces --gravity-dir 0,1").says("\"a\" follows the global direction: gravity pulls up");
}

#[test]
fn a_new_global_axis_does_not_turn_over_an_older_emitter() {
    let studio = Studio::planar();
    studio.apply(&format!("add-emitter --name old {STILL} \n add-emitter --name new {STILL}"));
    let mut log = studio.json("actions.json");
    log.as_array_mut().unwrap().push(json!({"op": "set_forces", "emitter": "old", "forces": {"gravity": 60}}));
    studio.write("actions.json", log.to_string()).ok("set-forces --gravity -20");
    assert_eq!(heights(&studio), [-30.0, -10.0]);
    studio.ok("undo");
    assert_eq!(studio.json("actions.json"), log);
}

#[test]
fn unsetting_gravity_turns_no_other_gravity_over() {
    let studio = Studio::planar();
    studio.apply(&format!(
        "add-emitter --name a {STILL} \n set-forces --gravity -20 \n set-forces --emitter a --gravity -8"
    ));
    studio.ok("unset gravity");
    assert_eq!(heights(&studio), [-4.0]);
    studio.apply(&format!(
        "init \n add-emitter --name a {STILL} \n set-forces --gravity 20 --gravity-dir none \n set-forces --emitter a --gravity -8"
    ));
    studio.ok("unset --emitter a gravity").says("now gravity pulls down at 20");
    assert_eq!(heights(&studio), [-10.0]);
}

/// How far the one particle is from the origin after 1.9 s.
fn radius(studio: &Studio) -> f64 {
    let samples = studio.ok("simulate --at 1900 --particles --json").json();
    let position = samples["samples"][0]["particles"][0]["position"].as_array().unwrap().iter();
    position.map(|part| part.as_f64().unwrap().powi(2)).sum::<f64>().sqrt().round()
}

#[test]
fn an_orbit_that_cancels_the_radial_force_names_the_flag_for_a_spiral() {
    for (studio, origin) in Studio::both().into_iter().zip(["--x 0", "--x 0 --z 0"]) {
        studio.ok(&format!("add-emitter --name a --shape ring --radius 2 {origin} {STILL}"));
        studio.ok("set-forces --radial 10 --orbit 540").complains("`set-forces --orbit-spiral`");
        assert_eq!(radius(&studio), 2.0);
        studio.ok("set-forces --orbit-spiral").says("spiral").quietly();
        assert_eq!(radius(&studio), 20.0);
        studio.ok("set-forces --emitter a --radial 10 --orbit-spiral false").quietly();
        assert_eq!(radius(&studio), 2.0);
        assert_rebuilds(&studio);
        studio.ok("unset --emitter a orbit-spiral");
        assert_eq!(radius(&studio), 20.0);
    }
}

#[test]
fn that_warning_follows_forces_that_an_emitter_inherits() {
    let studio = Studio::planar();
    studio.ok(&format!("add-emitter --name a {STILL}"));
    studio.ok("set-forces --orbit-spiral --dry-run").complains("does nothing until --orbit");
    studio.ok("set-forces --emitter a --radial 10").quietly();
    studio.ok("set-forces --orbit 540").complains("`set-forces --orbit-spiral`");
    studio.ok("set-forces --emitter a --radial 20").complains("`set-forces --emitter a --orbit-spiral`");
    studio.ok("set-forces --drag 1").quietly();
}
