//! `add-beam` and `edit-beam`.

use crate::scripts::assert_rebuilds;
use particle_tests::Studio;
use serde_json::{Value, json};

const LASER: &str = "add-beam --name laser --from 4,20 --to 44,24 --width 2";

fn with_laser() -> Studio {
    let studio = Studio::planar();
    studio.ok(LASER).quietly();
    studio
}

fn laser(studio: &Studio) -> Value {
    studio.system()["emitters"][0].take()
}

#[test]
fn a_beam_is_rebuilt_and_described_without_its_stand_in() {
    for studio in Studio::both() {
        studio.ok(LASER).quietly().says("1 beam at 0 ms").says("each lasts 1500 ms");
        let script = studio.ok("show --script").quietly().out;
        assert!(script.ends_with("--width 2\n"), "{script}");
        studio.apply(
            "add-beam --name bolt --from 24,46 --to 20,2 --width 1 --jitter 4 --rejitter 60 --forks 3 --bend 2,0 \
                 --to-spread 5 --burst 2 --at 100 --interval 300 --repeat 3 --lifetime 200 --lifetime-spread 50 --seed 4
             add-beam --name arcs --from 0,0 --to 0,0 --to-spread 9 --width 1 --rate 9 --stop 900 --lifetime 90
             add-subemitter --parent laser --on step --emitter arcs --place end
             set-particle --emitter bolt --size-to 0.5 --trail-width-keys 1,0.2",
        );
        assert_rebuilds(&studio);
        let shown = studio.ok("show").says("while it lasts, at its end").says("its width is multiplied by").out;
        assert!(!shown.contains("times as long") && !shown.contains("leaves at"), "{shown}");
    }
}

#[test]
fn a_beam_with_no_timing_never_goes_out_in_a_loop() {
    let studio = Studio::planar();
    studio.write("a.fx", format!("init --duration 1000 --loop \n {LASER}"));
    studio.ok("apply a.fx --verbose").says("with no break");
    let other = studio.system().to_string();
    for change in [
        "show",
        "transform --speed 3",
        "transform --emitter laser --speed 2",
        "init --keep-log --duration 1700",
        "include other.json",
    ] {
        studio.write("other.json", &other).ok(change);
        let system = studio.system();
        let duration = system["durationMs"].as_f64().unwrap();
        for time in [duration - 0.1, duration, duration + 0.1] {
            let live = studio.ok(&format!("simulate --at {time} --json")).json()["samples"][0]["live"].take();
            assert_eq!(live, system["emitters"].as_array().unwrap().len(), "{change} at {time}");
        }
    }
    studio.ok("render --frame 0 --size 16").quietly();
}

#[test]
fn a_beam_is_changed_and_keeps_its_look() {
    let studio = with_laser();
    studio.apply("set-particle --emitter laser --glow 0.5\nset-material --emitter laser --layer 2");
    studio.ok("edit-beam --name laser --to 100,90 --jitter 3 --lifetime 400").quietly();
    studio.ok("edit-emitter --name laser --at 50").quietly();
    studio.ok("edit-beam --name laser --width 2").complains("as it was");
    let changed = laser(&studio);
    assert_eq!(
        changed["beam"],
        json!({"from": [4.0, 20.0, 0.0], "to": [100.0, 90.0, 0.0], "width": 2.0, "jitter": 3.0})
    );
    assert_eq!(changed["position"], json!([52.0, 55.0, 0.0]));
    assert_eq!([&changed["particle"]["glow"], &changed["material"]["layer"]], [0.5, 2.0]);
    studio.ok("unset --emitter laser jitter");
    assert_eq!(laser(&studio)["beam"].as_object().unwrap().len(), 3);
}

#[test]
fn what_a_beam_cannot_do_is_refused_with_the_cure() {
    let studio = with_laser();
    studio.ok("add-emitter --name dust --burst 9 --lifetime 99");
    for (status, line, cure) in [
        (1, "edit-emitter --name laser --speed 5", "`edit-beam --name laser`"),
        (1, "edit-emitter --name laser --shape ring", "--shape is for particles"),
        (1, "edit-emitter --name laser --from 1,1 --to 2,2", "edit-beam"),
        (1, "edit-beam --name dust --width 1", "edit-emitter"),
        (1, "edit-beam --name laser --to 4,20", "has no length"),
        (1, "edit-beam --name laser --forks 17", "--forks must be within"),
        (1, "edit-beam --name laser --width -1", "--width must be 0 or more"),
        (1, "edit-beam --name laser --to 1,2,3", "planar"),
        (1, "unset --emitter laser stretch", "is not set"),
        (1, "unset --emitter laser width", "not a field that can be unset"),
        (2, "edit-beam --name laser --stop 500", "--at and --lifetime"),
        (2, "edit-beam --name laser --speed 5", "add-subemitter"),
        (2, "edit-emitter --name dust --jitter 5", "add-beam"),
        (2, &format!("{LASER} --rate 5"), "need a --lifetime"),
        (2, "add-beam --name a --from 1,1 --to 2,2", "--width"),
    ] {
        studio.refuses(status, line).complains(cure);
    }
}

#[test]
fn what_a_beam_ignores_is_warned_of() {
    let studio = with_laser();
    studio.ok("add-emitter --name dust --burst 9 --lifetime 99");
    let stand_in = laser(&studio)["particle"]["stretch"].take();
    for (line, warning) in [
        ("set-particle --emitter laser --stretch 3", "--stretch does nothing on a beam"),
        ("set-particle --emitter laser --aspect 3", "--aspect does nothing on a beam"),
        ("set-particle --emitter laser --trail 90", "--trail does nothing on a beam"),
        ("set-forces --emitter laser --drag 1", "forces and colliders do not move"),
        ("add-collider --emitter laser --floor 1", "forces and colliders do not move"),
        ("edit-beam --name laser --rejitter 50", "until --jitter or --forks is set"),
        ("add-subemitter --parent laser --on collision --emitter dust", "--on step --place end"),
        ("add-subemitter --parent laser --on step --emitter dust --inherit-velocity", "is still"),
        ("add-subemitter --parent dust --on death --emitter laser --place end", "\"dust\" is not a beam"),
    ] {
        studio.ok(line).complains(warning);
    }
    assert_eq!(laser(&studio)["particle"]["stretch"], stand_in);
}

#[test]
fn show_and_validate_bound_the_quads() {
    let studio = with_laser();
    let quads = || studio.ok("show --json").json()["quads"].as_u64().unwrap();
    let plain = quads();
    studio.ok("edit-beam --name laser --forks 4");
    assert!(1 < plain && plain < quads());
    studio.ok("show").says(&format!("projected quads: {}", quads()));
    studio.ok("render --frame 0 --size 8");
    assert_eq!(studio.ok("validate --json").json()["files"][0]["quads"], quads());
    studio.run("validate --portable").exits(1).complains("which comes from add-beam");
}
