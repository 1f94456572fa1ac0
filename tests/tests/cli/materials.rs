//! `set-material`, and the flags of `set-particle` that go with it.

use crate::scripts::assert_rebuilds;
use crate::with_sparks;
use particle_tests::Studio;
use serde_json::{Value, json};

const EVERYTHING: &str = "set-material --emitter sparks --erode-keys 0@0.2,1@1 --erode-map cells --erode-softness 0.3 \
    --erode-edge '#f80,0.1' --erode-sweep 0,-0.5 --erode-tile 2,1 --erode-scroll -1,0 --ramp '#f00,#ff0@0.8' \
    --ramp-steps --cutoff 0.2 --filter nearest --scroll 0,2 --tile 1,3 --warp 0.1,-1.5 --additive 0.5 --layer -2";

fn part(studio: &Studio, key: &str) -> Value {
    studio.system()["emitters"][0][key].take()
}

#[test]
fn a_material_is_recorded_described_and_rebuilt() {
    for studio in with_sparks() {
        studio.ok(EVERYTHING).quietly().says("a #ff8800 rim, 0.1 wide").says("50% additive");
        let material = part(&studio, "material");
        assert_eq!(material["erodeEdge"], json!({"color": "#ff8800", "width": 0.1}));
        assert_eq!(material["warp"], json!({"amount": 0.1, "speed": -1.5}));
        assert_eq!(material.as_object().unwrap().len(), 16);
        studio.ok("show").says("#ffff00 at 80% of its brightness");
        studio.ok("log").says("set-material");
        assert_rebuilds(&studio);

        let fresh = studio.another();
        fresh.write("old.json", studio.system().to_string()).ok("import old.json").quietly();
        assert_eq!(fresh.system(), studio.system());
        fresh.run("validate --portable old.json").exits(1).complains("which comes from set-material");
    }
}

#[test]
fn a_material_outlasts_edits_and_is_unset_part_by_part() {
    let [studio, _] = with_sparks();
    studio.ok(EVERYTHING);
    let material = part(&studio, "material");
    studio.apply(
        "edit-emitter --name sparks --burst 9\nrename-emitter --name sparks --to a\ncopy-emitter --name a --to b",
    );
    assert_eq!(studio.system()["emitters"][1]["material"], material);
    studio.ok("unset --emitter a erode-keys warp");
    assert_eq!(part(&studio, "material").as_object().unwrap().len(), 14);
    studio.refuses(1, "unset --emitter a warp").complains("is not set");
    studio.ok("add-emitter --name a --burst 1 --lifetime 99");
    assert_eq!(part(&studio, "material"), Value::Null);
}

#[test]
fn a_bad_or_misplaced_flag_names_its_cure() {
    let [studio, _] = with_sparks();
    for (status, line, cure) in [
        (2, "set-material --emitter sparks", "name a part of the material"),
        (2, "set-material --emitter sparks --erode-edge 0.1", "a colour and a width"),
        (2, "set-material --emitter sparks --warp 0.1", "two numbers"),
        (1, "set-material --emitter sparks --erode-edge '#f80,2'", "--erode-edge must be within"),
        (1, "set-material --emitter sparks --erode-keys 0,2", "--erode-keys must be within"),
        (1, "set-material --emitter sparks --ramp 000,111,222,333,444,555,666,777,888", "the limit of 8"),
        (1, "set-material --emitter sparks --ramp '#fff@2'", "the brightness after each @"),
        (1, "set-material --emitter spark --layer 1", "did you mean \"sparks\""),
        (2, "set-material --emitter sparks --sprite star", "set-particle"),
        (2, "set-particle --emitter sparks --erode 1", "set-material --erode-keys"),
        (2, "set-particle --emitter sparks --ramp '#fff'", "set-material"),
        (2, "add-emitter --name a --burst 1 --lifetime 99 --scroll 1,0", "set-material"),
    ] {
        studio.refuses(status, line).complains(cure);
    }
}

#[test]
fn a_flag_that_would_do_nothing_is_warned_of() {
    for (before, line, warning) in [
        ("", "set-material --erode-softness 0", "until --erode-keys is set"),
        ("", "set-material --ramp-steps", "until --ramp is set"),
        ("", "set-material --cell-blend", "--sprite billow"),
        ("", "set-material --erode-keys 0,1 --erode-map cels", "did you mean the built-in cells"),
        ("", "set-particle --trail 99 --trail-sprite nope", "no PNG named \"nope\""),
        ("", "set-particle --trail-gradient '#f00'", "until --trail or --strip is set"),
        ("", "set-particle --ring-thickness 0.2", "until --sprite is set"),
        ("", "set-particle --sprite star --ring-thickness 0.2", "add --sprite ring"),
        ("set-material --additive 0.5", "set-particle --blend alpha", "unset additive"),
        ("set-particle --strip", "set-particle --rotation 90", "--rotation does nothing on a strip"),
        ("set-particle --strip", "set-particle --trail-sprite blade", "which shows --sprite"),
        ("set-particle --strip", "set-particle --strip-pinned", "use a --rate"),
        ("", "set-particle --trail 0.3", "a second is 1000"),
        ("", "set-material --tile 0,0", "1 shows it once"),
        ("", "set-material --ramp '#f00,#ff0' --ramp-steps", "place it lower"),
    ] {
        let [studio, _] = with_sparks();
        if !before.is_empty() {
            studio.ok(&format!("{before} --emitter sparks")).quietly();
        }
        studio.ok(&format!("{line} --emitter sparks")).complains(warning);
    }
    let [studio, _] = with_sparks();
    studio.ok("set-particle --emitter sparks --trail 99 --trail-width-keys 0,1 --trail-sprite blade").quietly();
    studio.ok("set-particle --emitter sparks --sprite ring --ring-thickness 0.2").quietly();
}

#[test]
fn a_built_in_sheet_brings_its_grid_and_takes_it_away() {
    let [studio, _] = with_sparks();
    let flipbook = || ["spriteGrid", "spriteRandom"].map(|key| part(&studio, "particle")[key].take());
    studio.ok("set-particle --emitter sparks --sprite runes").quietly().says("4 columns and 4 rows");
    assert_eq!(flipbook(), [json!([4, 4]), json!(true)]);
    studio.ok("set-particle --emitter sparks --sprite billow");
    studio.ok("set-material --emitter sparks --cell-blend").quietly();
    assert_eq!(flipbook(), [json!([4, 4]), Value::Null]);
    assert_rebuilds(&studio);
    for away in ["set-particle --emitter sparks --sprite star", "unset --emitter sparks sprite"] {
        studio.ok(away).says("sprite-grid is unset; cell-blend is unset");
        assert_eq!(flipbook(), [Value::Null, Value::Null]);
        studio.ok("undo");
    }

    // A PNG of that name is the author's own, and base players can show it.
    studio.ok("unset --emitter sparks sprite");
    studio.write("runes.png", crate::sprites::white_png(8, 8)).ok("set-particle --emitter sparks --sprite runes");
    assert_eq!(flipbook(), [Value::Null, Value::Null]);
    studio.write("own.json", studio.system().to_string()).ok("validate --portable own.json");
}
