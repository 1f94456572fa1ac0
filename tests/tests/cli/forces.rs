//! Which way gravity pulls, from the flag to the particle.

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
