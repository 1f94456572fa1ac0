//! The measured warnings: for each an effect that draws it, near misses that do not, and the cure that it advises.

use particle_tests::Studio;
use serde_json::Value;

/// Each script starts with an emitter "a" in the middle of a field of 128, which draws no warning.
const START: &str = "init --width 128 --height 128 --duration 1500
    add-emitter --name a --burst 30 --lifetime 1000 --speed 30 --speed-spread 10 --cone-angle 360
    set-particle --emitter a --opacity-to 0 --color-gradient '#f80'";
/// A second emitter, to be made a child.
const CHILD: &str = "add-emitter --name b --burst 3 --lifetime 300 --speed 10 --cone-angle 360
    set-particle --emitter b --opacity-to 0";

/// Commands are separated by semicolons.
pub fn build(studio: Studio, script: &str) -> Studio {
    let start = if studio.tool == "particle-3d" { START.replace("--dur", "--depth 128 --dur") } else { START.into() };
    studio.apply(&format!("{start}\n{}", script.replace(';', "\n")));
    studio
}

pub fn report(studio: &Studio) -> Value {
    studio.write("checked.json", studio.system().to_string());
    studio.run("validate --json checked.json").json()["files"][0].take()
}

pub fn findings(studio: &Studio, code: &str) -> Vec<Value> {
    let mut all = report(studio)["findings"].as_array().unwrap().clone();
    all.retain(|finding| finding["code"] == code);
    all
}

#[track_caller]
pub fn is_spared(code: &str, script: &str) {
    let found = findings(&build(Studio::planar(), script), code);
    assert!(found.is_empty(), "{script}: {found:?}");
}

/// Asserts the one finding with this code, and gives its message.
#[track_caller]
pub fn finds(studio: &Studio, code: &str, pointer: &str, words: &str) -> String {
    let found = findings(studio, code);
    let [finding] = &found[..] else { panic!("wanted one {code} with {words:?}, got {}", report(studio)) };
    let message = finding["message"].as_str().unwrap();
    assert!(finding["pointer"] == pointer && finding["severity"] == "warning" && message.contains(words), "{finding}");
    message.into()
}

/// Also follows each alternative that the message gives, which must leave the effect seen and without that warning.
#[track_caller]
pub fn is_cured_in(studio: fn() -> Studio, code: &str, script: &str, pointer: &str, words: &str) {
    let message = finds(&build(studio(), script), code, pointer, words);
    assert!(message.contains('`'), "{message}");
    for alternative in message.split(", or ").filter(|part| part.contains('`')) {
        let studio = build(studio(), script);
        alternative.split('`').skip(1).step_by(2).for_each(|command| drop(studio.ok(command)));
        let left = [findings(&studio, code), findings(&studio, "invisible")].concat();
        assert!(left.is_empty(), "{alternative}: {left:?}");
    }
}

#[track_caller]
pub fn is_cured(code: &str, script: &str, pointer: &str, words: &str) {
    is_cured_in(Studio::planar, code, script, pointer, words);
}

#[test]
fn the_starting_effect_is_clean() {
    for studio in Studio::both() {
        assert_eq!(report(&build(studio, ""))["findings"], serde_json::json!([]));
    }
}

#[test]
fn out_of_field_says_where_the_centre_is() {
    let (code, place) = ("out-of-field", "/emitters/0/position");
    is_cured(code, "edit-emitter --name a --x 0 --y 0 --speed 0", place, "the centre is (64, 64)");
    is_cured(code, "edit-emitter --name a --x 0 --y -6", place, "--x 64 --y 58");
    is_cured(code, "edit-emitter --name a --x 400", place, "100% of its visible life");
    is_cured(code, "edit-emitter --name a --x 0 --y 0 --speed 900", place, "--speed");
    is_cured_in(Studio::spatial, code, "edit-emitter --name a --x 0 --y 0 --z 0", place, "(64, 64, 64)");
    is_cured_in(Studio::spatial, code, "edit-emitter --name a --z -60", place, "--z 64");
    is_spared(code, "edit-emitter --name a --x 2 --y 2 --dir-x 1 --dir-y 1 --cone-angle 40");
    is_spared(code, "edit-emitter --name a --y 0 --cone-angle 180");
}

#[test]
fn out_of_field_weighs_only_what_can_be_seen() {
    let (code, fast) = ("out-of-field", "edit-emitter --name a --speed 600");
    is_cured(code, fast, "/emitters/0/speed", "whose centre is (64, 64)");
    is_cured(code, "edit-emitter --name a --speed 0; set-forces --gravity -9000", "/emitters/0/lifetimeMs", "\"a\"");
    is_spared(code, "edit-emitter --name a --speed 130");
    is_spared(code, &format!("{fast}; set-particle --emitter a --opacity-keys 1@0,0@0.15"));
    is_spared(code, &format!("{fast}; set-forces --bounds field"));
}

#[test]
fn out_of_field_follows_paths_and_parents() {
    let (code, link) = ("out-of-field", "add-subemitter --parent a --on death --emitter b");
    is_spared(code, "edit-emitter --name a --rate 30 --x 0 --y 0 --path '20,64 100,64'");
    let away = build(Studio::planar(), "edit-emitter --name a --rate 30 --path '64,64 2000,64'");
    finds(&away, code, "/emitters/0/path", "--path");
    is_spared(code, &format!("{CHILD}; edit-emitter --name b --x 0 --y 0; {link}"));
    is_cured(code, &format!("{CHILD}; edit-emitter --name a --speed 130; {link}"), "/emitters/1/speed", "--name a");
    is_cured(code, &format!("{CHILD}; edit-emitter --name a --x 400; {link}"), "/emitters/0/position", "\"a\"");
}

#[test]
fn invisible_names_each_cause() {
    for (flags, key, words) in [
        ("--size-from 0.02", "sizeCurve", "size is at most 0.02"),
        ("--opacity-from 0.01", "opacityCurve", "opacity is at most 0.01"),
        ("--color-gradient '#030303'", "colorGradient", "--blend alpha"),
        ("--palette '#00f'", "palette", "multiplies its gradient"),
        ("--intensity 0", "intensity", "--intensity 1"),
        ("--aspect 0.001", "aspect", "--aspect 1"),
        ("--size-from 0 --opacity-from 0 --color-gradient '#000'", "sizeCurve", "and its colour"),
    ] {
        let pointer = format!("/emitters/0/particle/{key}");
        is_cured("invisible", &format!("set-particle --emitter a {flags}"), &pointer, words);
    }
    is_cured("invisible", "edit-emitter --name a --lifetime 1.5", "/emitters/0/lifetimeMs", "less than a frame");
    is_spared("invisible", "edit-emitter --name a --lifetime 5 --rate 1000");
    let apart = "set-particle --emitter a --size-keys 1@0,0@0.4 --opacity-keys 0@0.5,1@1";
    is_cured("invisible", apart, "/emitters/0/particle", "at once");
}

#[test]
fn invisible_spares_whatever_shows() {
    for flags in [
        "--size-from 0.15",
        "--opacity-from 0.15",
        "--color-gradient '#000' --blend alpha",
        "--color-gradient '#080808' --intensity 12",
        "--size-from 0.02 --glow 0.8 --glow-size 40",
        "--size-from 0.02 --trail 300 --trail-width 30",
        "--opacity-keys 0@0,1@0.5,0@1",
        "--opacity-from 0.02 --size-from 12 --size-to 12",
    ] {
        is_spared("invisible", &format!("set-particle --emitter a {flags}"));
    }
    let carrier = "set-particle --emitter a --opacity-from 0; add-subemitter --parent a --on step --emitter b";
    is_spared("invisible", &format!("{CHILD}; {carrier}"));
}

#[test]
fn invisible_finds_an_emitter_with_no_particles() {
    for (flags, key) in [("--burst 0", "count"), ("--rate 0", "rate"), ("--burst 5 --at 2000", "atMs")] {
        let script = format!("add-emitter --name 'b c' {flags} --lifetime 300");
        is_cured("invisible", &script, &format!("/emitters/1/emission/{key}"), "\"b c\" never emits");
    }
    let buried = build(Studio::planar(), "add-collider --floor 100 --kill");
    finds(&buried, "invisible", "/emitters/0/position", "at birth");
    is_spared("invisible", "edit-emitter --name a --burst 0");
}

#[test]
fn sprites_are_missing_or_judged_by_their_texels() {
    let studio = build(Studio::planar(), "set-particle --emitter a --sprite book --sprite-grid 2x1 --opacity-to 1");
    finds(&studio, "missing-sprite", "/emitters/0/particle/sprite", "book.png");
    let codes_with = |alphas: [u8; 2]| {
        let mut encoder = png::Encoder::new(std::fs::File::create(studio.path("book.png")).unwrap(), 2, 1);
        encoder.set_color(png::ColorType::Rgba);
        let texels = alphas.map(|alpha| [255, 255, 255, alpha]);
        encoder.write_header().unwrap().write_image_data(texels.as_flattened()).unwrap();
        report(&studio)["findings"].as_array().unwrap().iter().map(|it| it["code"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(codes_with([0, 0]), ["invisible"]);
    assert_eq!(codes_with([255, 255]), ["pop"]);
    assert_eq!(codes_with([255, 10]), [""; 0]);
    is_spared("missing-sprite", "set-particle --emitter a --sprite star");
}

#[test]
fn cut_off_gives_the_time_that_is_needed() {
    let (code, life, emission) = ("cut-off", "/emitters/0/lifetimeMs", "/emitters/0/emission");
    is_cured(code, "edit-emitter --name a --lifetime 3000 --lifetime-spread 200", life, "--duration 3200");
    is_cured(code, "edit-emitter --name a --at 1500", life, "30 particles");
    is_cured(code, "edit-emitter --name a --rate 40", emission, "--stop 500");
    is_cured(code, "edit-emitter --name a --rate 40 --lifetime 2000", life, "--duration 3500");
    is_cured(code, "edit-emitter --name a --interval 200", emission, "--repeat 3");
    let late = format!("{CHILD}; add-subemitter --parent a --on death --emitter b; edit-emitter --name a --lifetime");
    is_cured(code, &format!("{late} 1400"), "/emitters/1/lifetimeMs", "--duration 1700");
    is_cured(code, &format!("{late} 1600"), "/emitters/1/lifetimeMs", "not born until 1600 ms");
    is_spared(code, "edit-emitter --name a --lifetime 1650");
    is_spared(code, "edit-emitter --name a --lifetime 3000 --speed 200");
    is_spared(code, "edit-emitter --name a --rate 40; set-timeline --loop true");
}

#[test]
fn pop_is_cured_for_every_kind_of_curve() {
    for script in [
        "unset --emitter a opacity",
        "set-particle --emitter a --opacity-curve constant",
        "set-particle --emitter a --opacity-from 0 --opacity-to 1",
        "set-particle --emitter a --opacity-keys '0@0:ease-out,1@0.2:bezier(0,0,1,1),0.9@1'",
        "unset --emitter a opacity; add-collider --floor 60 --bounce 0.5",
    ] {
        is_cured("pop", script, "/emitters/0/particle/opacityCurve", "100% of its particles");
    }
}

#[test]
fn pop_spares_deaths_that_are_hidden_or_explained() {
    for script in [
        "set-particle --emitter a --size-to 0",
        "set-particle --emitter a --color-gradient '#fff,#000'",
        "edit-emitter --name a --lifetime 40",
        "edit-emitter --name a --speed 120",
        "set-forces --gravity -400; add-collider --floor 10 --kill",
        "edit-emitter --name a --burst 1 --speed 0 --speed-spread 0 --lifetime 1500; set-timeline --loop true",
        &format!("{CHILD}; add-subemitter --parent a --on death --emitter b"),
    ] {
        is_spared("pop", &format!("unset --emitter a opacity; {script}"));
    }
}

#[test]
fn a_particle_that_has_drifted_is_not_hidden_by_the_next() {
    for force in ["--gravity -6", "--sway 8,1.3"] {
        let still = "edit-emitter --name a --burst 1 --speed 0 --speed-spread 0 --lifetime 1500";
        let script = format!("unset --emitter a opacity; {still}; set-timeline --loop true; set-forces {force}");
        is_cured("pop", &script, "/emitters/0/particle/opacityCurve", "100% of its particles");
    }
}

#[test]
fn blown_out_is_lasting_white() {
    let (code, pointer) = ("blown-out", "/emitters/0/particle/opacityCurve");
    let heap = "edit-emitter --name a --shape disc --radius 20 --speed 10 --burst 200
        set-particle --emitter a --size-from 4 --size-to 4 --color-gradient '#fc8'";
    is_cured(code, heap, pointer, "flat white");
    is_cured(code, &format!("{heap}; edit-emitter --name a --rate 3000; set-timeline --loop true"), pointer, "--rate");
    is_cured(
        code,
        &format!("{heap}; copy-emitter --name a --to b; edit-emitter --name b --burst 150"),
        pointer,
        " and `",
    );
    is_cured_in(Studio::spatial, code, &format!("{heap}; edit-emitter --name a --radius 40 --burst 900"), pointer, "%");
    is_spared(code, &format!("{heap}; edit-emitter --name a --lifetime 200"));
    is_spared(code, &format!("{heap}; set-particle --emitter a --color-gradient '#f40'"));
    is_spared(code, &format!("{heap}; set-particle --emitter a --color-gradient '#fff' --blend alpha"));
}

#[test]
fn overdraw_counts_every_quad_in_the_field() {
    let (code, pointer) = ("overdraw", "/emitters/0/particle/sizeCurve");
    let crowd = |count, flags| format!("edit-emitter --name a --burst {count}; set-particle --emitter a {flags}");
    is_cured(code, &crowd(400, "--size-from 10"), pointer, "64 times over");
    is_cured(code, &crowd(30, "--size-from 200"), pointer, "--burst 15");
    is_cured(code, &crowd(400, "--size-from 3 --glow 0.1"), pointer, "--burst");
    is_cured(
        code,
        &format!(
            "{}; edit-emitter --name a --rate 14 --lifetime 9000; set-timeline --loop true",
            crowd(1, "--size-from 60 --size-to 60")
        ),
        pointer,
        "--size-from",
    );
    is_spared(code, &crowd(100, "--size-from 10"));
    is_spared(code, &crowd(2, "--size-from 500"));
    is_spared(code, &crowd(9000, "--size-from 0.5"));
}

#[test]
fn idle_link_says_what_blocks_it() {
    let link = |on: &str, more: &str| format!("{CHILD}; add-subemitter --parent a --emitter b --on {on}; {more}");
    let (code, at) = ("idle-link", |key| format!("/subEmitters/0/{key}"));
    is_cured(code, &link("death --probability 0", ""), &at("probability"), "probability is 0");
    is_cured(code, &link("death", "edit-emitter --name b --burst 0"), &at("emitter"), "--burst is 0");
    is_cured(code, &link("collision", "set-forces --gravity -300"), &at("trigger"), "nothing to hit");
    is_cured(code, "add-subemitter --parent a --emitter a --on death", &at("parent"), "cycle");
    for (script, key, words) in [
        (link("collision", "add-collider --floor 5"), "trigger", "reaches a collider"),
        (link("step", "edit-emitter --name a --at 9000"), "parent", "the parent never emits"),
        ("add-subemitter --parent a --emitter c --on death".into(), "emitter", "no emitter is named \"c\""),
    ] {
        finds(&build(Studio::planar(), &script), code, &at(key), words);
    }
    is_spared(code, &link("death --probability 0.001", ""));
    // This one particle may well miss in the preview, but hits in other plays.
    is_spared(code, &link("collision", "add-collider --floor 35; edit-emitter --name a --burst 1"));
    is_spared(code, &link("death", "add-subemitter --parent b --emitter b --on death"));
}

#[test]
fn a_brief_emitter_in_a_long_effect_is_judged_at_any_fps() {
    let reports = [1, 240].map(|fps| {
        let script = format!(
            "init --keep-log --duration 600000 --fps {fps}; edit-emitter --name a --rate 20 --stop 590000
            add-emitter --name b --burst 500 --at 333333 --lifetime 150 --speed 5000 --cone-angle 360"
        );
        let studio = build(Studio::planar(), &script);
        finds(&studio, "out-of-field", "/emitters/1/speed", "\"b\"");
        report(&studio)
    });
    assert_eq!(reports[0]["findings"], reports[1]["findings"]);
    assert_eq!([&reports[0]["playedPeak"], &reports[1]["playedPeak"]], [20, 520]);
}

#[test]
fn the_largest_effects_and_numbers_get_plain_figures() {
    let vast = "init --keep-log --duration 600000 --fps 240; edit-emitter --name a --burst 10000 --lifetime 600000
        edit-emitter --name a --speed 0 --speed-spread 0; set-particle --emitter a --size-from 60 --size-to 60";
    let studio = build(Studio::planar(), vast);
    finds(&studio, "overdraw", "/emitters/0/particle/sizeCurve", "10000 times");
    assert_eq!(report(&studio)["playedPeak"], 10_000);

    let wild = "edit-emitter --name a --speed 3e38 --x 3e38; set-particle --emitter a --size-from 3e38 --stretch 3e38";
    let text = report(&build(Studio::planar(), wild)).to_string();
    assert!(!text.contains("NaN") && !text.contains("inf"), "{text}");
}

#[test]
fn the_played_peak_is_that_of_the_fullest_frame() {
    let family = format!("{CHILD}; edit-emitter --name a --rate 70 --lifetime-spread 600");
    for script in [
        "add-subemitter --parent a --on death --emitter b --probability 0.6",
        "add-subemitter --parent a --on step --emitter b; set-timeline --loop true",
        "add-subemitter --parent a --on collision --emitter b; add-collider --floor 55 --kill",
    ] {
        let studio = build(Studio::planar(), &format!("{family}; {script}"));
        let played = studio.ok("simulate --periodic --json").json();
        let most = played["samples"].as_array().unwrap().iter().filter_map(|sample| sample["live"].as_u64()).max();
        assert_eq!(report(&studio)["playedPeak"], most.unwrap(), "{script}");
    }
}

#[test]
fn the_collider_that_is_advised_is_one_that_the_particles_hit() {
    let link = "add-subemitter --parent a --on collision --emitter b";
    for studio in [Studio::planar, Studio::spatial] {
        for (motion, words) in [
            ("set-forces --gravity -10", "--floor"),
            ("edit-emitter --name a --cone-angle 10", "--normal 0,-1"),
            ("edit-emitter --name a --cone-angle 0 --dir-x -1 --dir-y 0", "--normal 1,0"),
            ("edit-emitter --name a --cone-angle 0; set-forces --gravity -900", "--floor 0"),
            ("add-collider --floor 1", "--floor"),
        ] {
            is_cured_in(studio, "idle-link", &format!("{CHILD}; {link}; {motion}"), "/subEmitters/0/trigger", words);
        }
    }
    let still = format!("{CHILD}; {link}; edit-emitter --name a --speed 0 --speed-spread 0");
    finds(&build(Studio::planar(), &still), "idle-link", "/subEmitters/0/trigger", "Set its particles moving");
}

#[test]
fn advice_names_the_config_that_was_given() {
    let studio = Studio::planar();
    let config = "--config 'my fx.json'";
    studio.ok("recipe rain");
    studio.ok(&format!("init {config}"));
    studio.ok(&format!("add-emitter --name a --x 0 --y 0 --burst 30 --lifetime 9000 --speed 3 {config}"));
    let log = studio.bytes("actions.json");
    for line in ["render --frame 0 --size 8", "bake --frames 1 --size 8", "validate"] {
        let advice = studio.ok(&format!("{line} {config}")).err;
        let commands: Vec<_> = advice.split('`').skip(1).step_by(2).collect();
        assert!(commands.len() > 2 && commands.iter().all(|command| command.ends_with(config)), "{advice}");
        commands.iter().for_each(|command| drop(studio.ok(&format!("{command} --dry-run"))));
    }
    assert_eq!(studio.bytes("actions.json"), log);
}

/// Makes "a" a beam across the field that fades.
const BEAM: &str = "add-beam --name a --from 10,64 --to 118,64 --width 4; set-particle --emitter a --opacity-to 0";
/// Makes it a strip that is drawn upwards and fades.
const STRIP: &str = "add-emitter --name a --y 20 --rate 30 --stop 400 --lifetime 1000 --speed 60
    set-particle --emitter a --strip --opacity-to 0";

#[test]
fn a_plain_beam_or_strip_is_clean() {
    for script in [BEAM, STRIP] {
        let studio = build(Studio::planar(), &format!("{script}; set-forces --bounds field"));
        assert_eq!(report(&studio)["findings"], serde_json::json!([]));
    }
}

#[test]
fn a_missing_map_or_trail_sprite_is_named() {
    let script = "set-material --emitter a --erode-keys 0,1 --erode-map gone";
    is_cured("missing-map", script, "/emitters/0/material/erodeMap", "erodes evenly");
    is_spared("missing-sprite", script);
    is_spared("missing-map", "set-material --emitter a --erode-map gone");
    let damaged = build(Studio::planar(), script);
    damaged.write("gone.png", "not a picture");
    finds(&damaged, "missing-map", "/emitters/0/material/erodeMap", "not a whole PNG");
    damaged.ok("validate --fix --strict").says("--erode-map noise");

    let trail = build(Studio::planar(), "set-particle --emitter a --trail 99 --trail-sprite gone");
    finds(&trail, "missing-sprite", "/emitters/0/particle/trailSprite", "on its trail");
}

#[test]
fn what_erodes_tapers_or_is_steady_does_not_pop() {
    let unfaded = "unset --emitter a opacity";
    let pointer = "/emitters/0/particle/opacityCurve";
    is_spared(
        "pop",
        &format!("{unfaded}; set-particle --emitter a --glow 1; set-material --emitter a --erode-keys 0,1"),
    );
    is_cured("pop", &format!("{unfaded}; set-material --emitter a --erode-keys 0.4"), pointer, "its particles");
    is_spared("pop", &format!("{unfaded}; set-particle --emitter a --trail 200 --trail-only"));
    is_spared("pop", &format!("{STRIP}; {unfaded}; set-particle --emitter a --trail-width-keys 1,0"));
    is_spared("pop", &format!("{BEAM}; {unfaded}; set-timeline --loop; set-forces --gravity -9"));
    is_cured(
        "pop",
        &format!("{BEAM}; {unfaded}; set-timeline --loop; edit-beam --name a --lifetime 700"),
        pointer,
        "beams",
    );
}

#[test]
fn a_material_a_beam_or_a_strip_can_be_invisible() {
    for (script, key, cause) in [
        (
            "set-particle --emitter a --glow 1; set-material --emitter a --erode-keys 1",
            "material/erodeCurve",
            "erosion",
        ),
        ("set-material --emitter a --cutoff 1", "material/cutoff", "its cutoff"),
        ("set-material --emitter a --ramp '#020202' --additive 1", "material/additive", "almost no light"),
        (&format!("{BEAM}; edit-beam --name a --width 0.01"), "beam/width", "pixels wide"),
        (&format!("{BEAM}; edit-beam --name a --at 2000; {CHILD}"), "emission/atMs", "edit-beam"),
        (&format!("{BEAM}; set-particle --emitter a --trail-width-keys 0"), "particle/trailWidthCurve", "all along"),
        (&format!("{STRIP}; edit-emitter --name a --rate 1"), "emission", "never has two"),
        (&format!("{STRIP}; edit-emitter --name a --burst 1 --cone-angle 90"), "emission", "never has two"),
    ] {
        is_cured("invisible", script, &format!("/emitters/0/{key}"), cause);
    }
    let still = build(Studio::planar(), &format!("{STRIP}; edit-emitter --name a --speed 0"));
    finds(&still, "invisible", "/emitters/0/particle/strip", "all at one point");
}

#[test]
fn a_beam_is_judged_by_its_whole_length() {
    let between = |ends: &str| format!("{BEAM}; edit-beam --name a {ends}");
    is_spared("out-of-field", &between("--from 0,0 --to 128,128"));
    is_spared("out-of-field", &between("--from 64,180 --to 64,0"));
    for ends in ["--from 64,64 --to 900,64", "--from -50,0 --to 50,0", "--from 200,200 --to 260,200"] {
        is_cured("out-of-field", &between(ends), "/emitters/0/beam", "edit-beam");
    }
    // It starts outside the field, and is too thin to light much of it.
    let late = between("--from 64,180 --to 64,0 --width 1 --at 1200 --lifetime 900");
    is_cured("cut-off", &late, "/emitters/0/lifetimeMs", "still shows 1 beam");
}

#[test]
fn a_beam_never_collides() {
    let script =
        format!("{BEAM}; {CHILD}; add-collider --floor 64; add-subemitter --parent a --on collision --emitter b");
    is_cured("idle-link", &script, "/subEmitters/0/trigger", "a beam never collides");
}

#[test]
fn a_sprite_on_a_strip_or_a_beam_may_have_any_aspect() {
    for (script, warnings) in [("", 1), (BEAM, 0), (STRIP, 0)] {
        let studio = build(Studio::planar(), &format!("{script}; set-particle --emitter a --sprite long"));
        studio.write("long.png", crate::sprites::white_png(8, 64));
        assert_eq!(findings(&studio, "sprite-aspect").len(), warnings);
    }
}
