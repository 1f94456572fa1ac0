use particle_tests::Studio;
use serde_json::json;

#[test]
fn the_refusal_has_the_shape_that_scripts_match() {
    for studio in Studio::both() {
        studio.ok("add-emitter --name drizzle --rate 2000 --lifetime 1600");
        let refusal = studio.refuses(1, "add-emitter --name flood --rate 20000 --lifetime 1600");
        let lines = "\n  flood                ~32000 live\n  drizzle              ~3200 live\n";
        ["about 35200 particles", "10000-particle budget", "--rate", "--lifetime", "--burst", lines]
            .into_iter()
            .fold(refusal, |refusal, part| refusal.complains(part));
    }
}

#[test]
fn every_kind_of_change_is_projected() {
    let studio = Studio::planar();
    studio.apply(
        "add-emitter --name big --burst 6000 --lifetime 2000
         add-emitter --name parent --burst 1 --lifetime 100
         add-subemitter --parent parent --on death --emitter child
         add-emitter --name child --rate 9000 --lifetime 1000",
    );
    for line in [
        "copy-emitter --name big --to twin",
        "edit-emitter --name big --burst 9999",
        "set-timeline --loop true",
        "init --keep-log --loop true",
        "add-subemitter --parent big --on death --emitter child",
        "remove-subemitter --parent parent --emitter child",
        "remove-emitter --name parent",
        "copy-emitter --name big --to twin --dry-run",
    ] {
        studio.refuses(1, line).complains("10000-particle budget");
    }
}

#[test]
fn an_effect_over_budget_renders_capped_and_can_be_turned_down_but_not_up() {
    let studio = Studio::planar();
    studio.ok("add-emitter --name a --burst 7 --lifetime 500");
    let log = String::from_utf8(studio.bytes("actions.json")).unwrap();
    studio.write("actions.json", log.replace("\"count\":7", "\"count\":30000"));
    studio.ok("render --frame 0 --size 16").says("peak live particles: 10000").complains("about 30000 particles");
    studio.run("validate").exits(1).complains("over-budget");
    let importer = studio.another();
    importer.write("big.json", studio.bytes("system.json")).ok("import big.json").complains("about 30000 particles");
    importer.refuses(1, "edit-emitter --name a --burst 30001");
    importer.ok("edit-emitter --name a --burst 900").says("900 of 10000");
    studio.refuses(1, "edit-emitter --name a --burst 30001");
    studio.ok("set-forces --drag 1");
    studio.ok("edit-emitter --name a --burst 20000");
    studio.refuses(1, "undo").complains("about 30000 particles");
}

#[test]
fn a_platform_in_the_config_lowers_the_ceiling() {
    let studio = Studio::planar();
    studio.configure(json!({"platform": "mobile-low"}));
    studio.refuses(1, "add-emitter --name a --burst 501 --lifetime 500").complains("500-particle budget of mobile-low");
    let layer = |sprite| {
        format!(
            "add-emitter --name {sprite} --burst 9 --lifetime 500 \n set-particle --emitter {sprite} --sprite {sprite}\n"
        )
    };
    studio.apply(&["soft", "star", "ring", "spark", "smoke"].map(layer).concat()).says("45 of 500");
    studio.refuses(1, "add-emitter --name sixth --burst 9 --lifetime 500").complains("6 draw calls, over the 5");
}
