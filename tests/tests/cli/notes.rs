//! Lint's notes: for each an effect that draws it, near misses that do not, and the cure that it advises.

use crate::diagnose::{build, is_spared, report};
use particle_tests::Studio;
use serde_json::Value;

fn note(studio: &Studio, code: &str) -> Option<Value> {
    report(studio)["notes"].as_array().unwrap().iter().find(|note| note["code"] == code).cloned()
}

/// Asserts the note, and that its cure removes it, if it is to have one.
#[track_caller]
fn is_noted(code: &str, script: &str, words: &str, has_cure: bool) {
    let studio = build(Studio::planar(), script);
    let found = note(&studio, code).unwrap_or_else(|| panic!("{script}: {}", report(&studio)));
    assert!(found["severity"] == "note" && found["message"].as_str().unwrap().contains(words), "{found}");
    let cure = found["cure"].as_array().cloned().unwrap_or_default();
    assert_eq!(!cure.is_empty(), has_cure, "{found}");
    cure.iter().for_each(|command| drop(studio.ok(command.as_str().unwrap())));
    assert_eq!(note(&studio, code).is_none(), has_cure);
}

#[track_caller]
fn is_not_noted(code: &str, script: &str) {
    assert_eq!(note(&build(Studio::planar(), script), code), None, "{script}");
}

#[test]
fn a_note_fails_nothing_and_is_not_fixed_unless_it_is_asked_for() {
    let studio = build(Studio::planar(), "");
    studio.ok("render --frame 0 --size 8").quietly().says("note: [daylight]");
    let system = studio.system();
    studio.ok("validate --strict --fix").quietly().says("[daylight]").says("ok");
    assert_eq!(studio.system(), system);
    studio.run("validate --strict --warn daylight").exits(1).complains("[daylight]");
    studio.ok("validate --strict --warn ropes");
    studio.ok("validate --strict --warn all --allow daylight");
    studio.ok("validate --strict --warn all --fix").says("--additive 0.2");
    studio.refuses(2, "validate --warn pop").complains("daylight");
}

#[test]
fn hue_shift_is_a_colour_that_intensity_turns_into_another() {
    let look = |flags: &str| format!("set-particle --emitter a --opacity-keys 1@0.9,0@1 {flags}");
    is_noted("hue-shift", &look("--intensity 4"), "#ff8800", true);
    is_not_noted("hue-shift", &look("--intensity 1.3"));
    is_not_noted("hue-shift", &look("--intensity 4 --color '#f00'"));
    is_not_noted("hue-shift", &look("--intensity 4 --color '#fda'"));
}

#[test]
fn daylight_is_an_effect_with_nothing_that_darkens() {
    is_noted("daylight", "", "light background", true);
    is_noted("daylight", "set-particle --emitter a --color '#fff' --blend alpha", "deeper colour", false);
    is_not_noted("daylight", "set-particle --emitter a --blend alpha");
    let smoke = "add-emitter --name smoke --burst 3 --lifetime 900;set-particle --emitter smoke --sprite smoke";
    is_not_noted("daylight", &format!("{smoke} --blend alpha --size-from 10u --opacity-to 0"));
}

#[test]
fn ropes_are_lines_that_turbulence_makes_of_a_cloud() {
    let cloud = |shape: &str, forces: &str| {
        format!(
            "init --keep-log --duration 4000;add-emitter --name b --shape {shape} --burst 400 --lifetime 4000;\
             set-particle --emitter b --opacity-to 0;set-forces --emitter b {forces}"
        )
    };
    is_noted("ropes", &cloud("sphere --radius 30", "--turbulence 200,0.08 --drag 6"), "--sway", true);
    is_not_noted("ropes", &cloud("sphere --radius 30", "--turbulence 10,0.03 --drag 3"));
    is_not_noted("ropes", &cloud("ring --radius 30", "--turbulence 10,0.03 --drag 3"));
}

#[test]
fn a_costly_layer_shows_little_or_is_long_unseen() {
    let with_dust = |count: u32, look: &str| {
        format!(
            "set-particle --emitter a --size-keys 20u;add-emitter --name dust --shape sphere --radius 40 --burst {count} \
             --lifetime 1000;set-particle --emitter dust {look}"
        )
    };
    let faint = "--size-keys 0.3u --opacity-keys 0.25@0.9,0@1";
    is_noted("costly-layer", &with_dust(3000, faint), "of what shows", false);
    is_noted("costly-layer", &with_dust(3000, "--opacity-keys 1@0,0@0.2"), "Shorten --lifetime", false);
    is_not_noted("costly-layer", &with_dust(100, faint));
    is_not_noted("costly-layer", &with_dust(3000, "--size-from 1u --opacity-from 0.5"));
}

#[test]
fn overflow_is_cured_by_containing_a_recipe() {
    for studio in Studio::both() {
        studio.ok("recipe explosion --scale 1.5");
        assert!(note(&studio, "overflow").unwrap()["message"].as_str().unwrap().contains("recipe --contain"));
        studio.ok("validate --warn overflow --allow overdraw --fix").says("--fix has left");
        studio.ok("init --defaults");
        studio.ok("recipe explosion --scale 1.5 --contain").says("it is inside the field");
        assert_eq!(note(&studio, "overflow"), None);
    }
    let studio = Studio::planar();
    studio.ok("recipe snow");
    assert_eq!(note(&studio, "overflow"), None);
}

#[test]
fn a_contained_recipe_leaves_the_edges_of_its_frames_clear() {
    for recipe in ["explosion", "fire", "shatter --move 30,0"] {
        let studio = Studio::planar();
        studio.apply(&format!("init --defaults --fps 10\nrecipe {recipe} --contain"));
        let frames = studio.ok("render --sequence --size 100 --background '#000' --json").json()["frames"].take();
        let mut widest = 0;
        for file in studio.path("frames").read_dir().unwrap() {
            let (_, _, pixels) = studio.picture(file.unwrap().path().to_str().unwrap());
            let lit = (0..10_000).filter(|&at| pixels[at][..3].iter().any(|&level| level > 2));
            let reach = lit.map(|at| (at % 100).abs_diff(50).max((at / 100).abs_diff(50))).max();
            widest = widest.max(reach.unwrap_or(0));
        }
        assert!((35..50).contains(&widest), "{recipe} reaches {widest} in {frames} frames");
    }
}

#[test]
fn a_burst_that_a_loop_replaces_where_it_dies_does_not_pop() {
    let stars = |orbit: u32| {
        format!(
            "init --width 128 --height 128 --duration 2000 --loop;add-emitter --name s --shape ring --radius 30 --even \
             --burst 5 --lifetime 2000;set-forces --emitter s --orbit {orbit}"
        )
    };
    is_spared("pop", &stars(180));
    is_spared("pop", &stars(36));
    crate::diagnose::finds(&build(Studio::planar(), &stars(50)), "pop", "/emitters/0/particle/opacityCurve", "(2.5u)");
}
