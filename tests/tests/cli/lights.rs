//! `add-light`, `remove-light`, and the parts of a material that light falls on.

use crate::scripts::assert_rebuilds;
use crate::with_sparks;
use particle_core::{DrawList, Effect, PlayOptions, PointLight, Simulator, View};
use particle_tests::Studio;
use serde_json::{Value, json};

const EVERYTHING: &str = "add-light --emitter sparks --radius 20 --intensity 3 --intensity-keys 1@0,0@1 --color '#f80' \
    --flicker 0.4 --flicker-rate 9 --max 3";

fn light(studio: &Studio, emitter: usize) -> Value {
    studio.system()["emitters"][emitter]["light"].take()
}

fn shining(studio: &Studio) -> Vec<PointLight> {
    let effect = Effect::from_json(&studio.system().to_string()).unwrap();
    let mut simulator = Simulator::new(&effect, PlayOptions::seeded(1));
    simulator.seek(100.0);
    let mut list = DrawList::default();
    simulator.draw(&View::planar(4.0), &mut list);
    list.lights().to_vec()
}

#[test]
fn a_light_is_recorded_described_and_rebuilt() {
    for studio in with_sparks() {
        studio.ok(EVERYTHING).quietly().says("reaches 20 units").says("flickers by 40%");
        let mut recorded = light(&studio, 0);
        assert_eq!(recorded["intensityCurve"]["keys"].as_array().unwrap().len(), 2);
        recorded["intensityCurve"].take();
        let wanted = json!({
            "radius": 20.0, "intensity": 3.0, "intensityCurve": null, "color": "#ff8800", "flicker": 0.4,
            "flickerRate": 9.0, "max": 3,
        });
        assert_eq!(recorded, wanted);
        assert_eq!(shining(&studio).len(), 3);
        studio.ok("show").says("the light is #ff8800");
        studio.ok("log").says("add-light");
        assert_rebuilds(&studio);

        let fresh = studio.another();
        fresh.write("old.json", studio.system().to_string()).ok("import old.json").quietly();
        assert_eq!(fresh.system(), studio.system());
        fresh.run("validate --portable old.json").exits(1).complains("which comes from add-light");
        fresh.ok("include old.json --scale 0.5");
        assert_eq!(light(&fresh, 1)["radius"], 10.0);
    }
}

#[test]
fn a_light_outlasts_edits_and_is_replaced_unset_removed_and_undone() {
    let [studio, _] = with_sparks();
    studio.ok(EVERYTHING);
    let whole = light(&studio, 0);
    studio.ok("edit-emitter --name sparks --burst 40").complains("as it was");
    studio.apply("edit-emitter --name sparks --burst 9\ncopy-emitter --name sparks --to b");
    assert_eq!([light(&studio, 0), light(&studio, 1)], [whole.clone(), whole.clone()]);

    studio.ok("add-light --emitter b --radius 5").quietly().says("it replaces the light");
    assert_eq!(light(&studio, 1), json!({"radius": 5.0}));
    studio.ok("remove-light --emitter b").says("its light is removed");
    studio.refuses(1, "remove-light --emitter b").complains("has no light");
    studio.ok("undo 2");
    assert_eq!(light(&studio, 1), whole);
    studio.ok("unset --emitter b light");
    assert_eq!(light(&studio, 1), Value::Null);

    // A name that the look has too means the look's, while that is set.
    studio.ok("unset --emitter sparks color");
    assert_eq!(light(&studio, 0), whole);
    studio.ok("set-particle --emitter sparks --intensity 2");
    studio.ok("unset --emitter sparks color light-intensity intensity-keys flicker flicker-rate max");
    assert_eq!(light(&studio, 0), json!({"radius": 20.0}));
    assert_eq!(studio.system()["emitters"][0]["particle"]["intensity"], 2.0);
}

#[test]
fn the_reply_says_what_a_light_falls_on() {
    let [planar, spatial] = with_sparks();
    let said = planar.ok(EVERYTHING).says("no emitter is yet").says("set-material --lit");
    assert!(!said.out.contains("--scene"));
    planar.ok("set-material --emitter sparks --lit 0.5 --fresnel 2").quietly().says("50% lit");
    planar.ok(EVERYTHING).says("it shades \"sparks\"");
    planar.refuses(1, "set-material --emitter sparks --soft 2").complains("--soft is for particle-3d");

    spatial.apply("add-emitter --name rocks --burst 3 --lifetime 900\nset-particle --emitter rocks --mesh rock");
    spatial.ok(EVERYTHING).says("it shades \"rocks\",").says("render --scene");
    spatial.ok("add-light --emitter rocks --radius 0").complains("does not shine");
    spatial.ok("add-light --emitter rocks --radius 9 --flicker-rate 3").complains("until --flicker is set");
}

#[test]
fn a_light_follows_a_ramp_and_a_new_colour() {
    let studio = Studio::planar();
    studio.apply(
        "add-emitter --name fire --burst 1 --lifetime 900
        set-material --emitter fire --ramp '#f00,#f00@0.8,#fff'
        add-light --emitter fire --radius 30
        copy-emitter --name fire --to own
        add-light --emitter own --radius 30 --color '#f00'",
    );
    assert_eq!(Vec::from_iter(shining(&studio).iter().map(|light| light.color)), [[1.0, 0.0, 0.0]; 2]);
    studio.ok("transform --color '#00f'");
    assert_eq!(Vec::from_iter(shining(&studio).iter().map(|light| light.color)), [[0.0, 0.0, 1.0]; 2]);
}

#[test]
fn a_bad_or_misplaced_flag_names_its_cure() {
    let [studio, _] = with_sparks();
    for (status, line, cure) in [
        (2, "add-light --emitter sparks", "--radius"),
        (1, "add-light --emitter sparx --radius 4", "did you mean \"sparks\"?"),
        (1, "add-light --emitter sparks --radius -4", "--radius must be 0 or more"),
        (1, "add-light --emitter sparks --radius 4 --max 9", "--max must be within the limits of 1 to 8"),
        (1, "add-light --emitter sparks --radius 4 --intensity-keys 1,-1", "--intensity-keys must be"),
        (2, "add-light --emitter sparks --range 4", "a light reaches --radius"),
        (2, "add-light --emitter sparks --radius 4 --lit 1", "a flag of set-material"),
        (2, "set-particle --emitter sparks --flicker 0.4", "add-light"),
        (2, "set-light --emitter sparks", "add-light"),
        (1, "set-material --emitter sparks --lit 2", "--lit must be within"),
    ] {
        studio.refuses(status, line).complains(cure);
    }
}
