use crate::with_sparks;
use particle_tests::Studio;
use serde_json::json;

#[test]
fn the_base_vocabulary_gives_exactly_the_existing_format() {
    let studio = Studio::spatial();
    let emitter = "add-emitter --name blast --shape sphere --x 0 --y 1 --z 0 --radius 0.2 --burst 400 --at 0 \
                   --lifetime 700 --speed 9 --dir-y 1 --cone-angle 180 --seed 7";
    studio.ok(emitter).says("recorded operation 1\n").says("a half sphere").says("400 of 10000");
    studio.ok("set-forces --emitter blast --gravity -6 --drag 1.4 --radial 12").says("gravity pulls down").quietly();
    studio.ok("set-particle --emitter blast --size-curve ease-out --color-gradient '#FFF@0, #333333@1'");
    studio.ok("add-subemitter --parent blast --on death --emitter embers").complains("idle");
    assert!(!studio.path("system.json").exists());
    studio.ok("render --frame 12 --size 32");
    let expected = json!({
        "dimensions": 3, "field": {"width": 48, "height": 48, "depth": 48}, "durationMs": 1500, "fps": 30, "loop": false,
        "emitters": [{
            "name": "blast", "shape": "sphere", "position": [0.0, 1.0, 0.0],
            "extent": {"radius": 0.2, "size": [1.0, 1.0, 1.0]}, "emission": {"mode": "burst", "count": 400, "atMs": 0.0},
            "lifetimeMs": 700.0, "lifetimeSpread": 0.0, "speed": 9.0, "speedSpread": 0.0,
            "direction": [0.0, 1.0, 0.0], "coneAngle": 180.0, "seed": 7,
            "forces": {"gravity": -6.0, "gravityDir": [0.0, 1.0, 0.0], "drag": 1.4, "radial": 12.0},
            "particle": {"sizeCurve": {"interp": "ease-out", "from": 1.0, "to": 0.0},
                         "colorGradient": [{"color": "#ffffff", "at": 0.0}, {"color": "#333333", "at": 1.0}]}}],
        "forces": {}, "subEmitters": [{"parent": "blast", "on": "death", "emitter": "embers"}],
    });
    assert_eq!(studio.json("system.json"), expected);
    let log = studio.json("actions.json");
    assert_eq!(log[3], json!({"op": "add_subemitter", "parent": "blast", "on": "death", "emitter": "embers"}));
    assert!(log[0]["def"].get("forces").is_none() && log[0]["def"].get("particle").is_none());
}

#[test]
fn an_emitter_defaults_to_the_centre_and_up() {
    for (studio, centre, size) in [(Studio::planar(), [64.0, 64.0, 0.0], 0.0), (Studio::spatial(), [24.0; 3], 1.0)] {
        studio.ok("add-emitter --name up --rate 5 --lifetime 100 --lifetime-spread -20");
        studio.ok("add-emitter --name right --rate 5 --lifetime 100 --dir-x 1");
        let emitters = &studio.system()["emitters"];
        assert_eq!(emitters[0]["position"], json!(centre));
        assert_eq!(emitters[0]["extent"]["size"], json!([1.0, 1.0, size]));
        assert_eq!(emitters[0]["lifetimeSpread"], 20.0);
        assert_eq!(emitters[0]["direction"], json!([0.0, 1.0, 0.0]));
        assert_eq!(emitters[1]["direction"], json!([1.0, 0.0, 0.0]));
    }
}

#[test]
fn bad_values_are_refused_by_the_name_of_their_flag() {
    let [studio, _] = with_sparks();
    let add = "add-emitter --name a --rate 5 --lifetime 100";
    for (command, flags) in [
        (
            add,
            &["--speed NaN", "--speed inf", "--speed -inf", "--speed 1e39", "--radius -1", "--size-y -2", "--seed -1"]
                [..],
        ),
        ("add-emitter --name a --lifetime 100", &["--rate -1", "--rate 1000001", "--burst -5"]),
        ("add-emitter --name a --burst 1", &["--lifetime -1", "--lifetime 600001"]),
        ("add-emitter --name a --burst 1 --lifetime 100", &["--at -1", "--interval 0"]),
        ("add-emitter --burst 1 --lifetime 100", &["--name ''"]),
        ("set-forces", &["--drag -1", "--wind 1,NaN", "--turbulence inf,1", "--speed-keys 1@2"]),
        ("set-particle --emitter sparks", &["--opacity-from 1.5", "--size-to -1", "--stretch -1", "--glow 2"]),
        ("set-particle --emitter sparks", &["--color-gradient '#fff@1.5'", "--opacity-keys 2@0", "--sprite-grid 0x2"]),
        ("add-collider --floor 1", &["--bounce 2"]),
        ("add-subemitter --parent sparks --on death --emitter b", &["--probability 2"]),
        ("init", &["--fps 0", "--fps 241", "--duration 600001", "--width 0"]),
        ("render", &["--size 4097", "--frame -1"]),
        ("simulate", &["--at 5,-1", "--seed 9007199254740992"]),
    ] {
        for flag in flags {
            studio.refuses(1, &format!("{command} {flag}")).complains(flag.split(' ').next().unwrap());
        }
    }
    studio.ok(add).says("recorded operation 3");
}

#[test]
fn mistyped_commands_are_usage_errors_that_give_the_cure() {
    let [studio, _] = with_sparks();
    for (line, cure) in [
        ("", "name a command"),
        ("add-emiter", "add-emitter"),
        ("add-emitter --name a --lifetime 100", "--rate"),
        ("add-emitter --name a --rate 1", "--lifetime"),
        ("add-emitter --name a --lifetime 100 --rate 1 --burst 1", "cannot be used with"),
        ("add-emitter --name a --rate 1 --lifetime 2s", "so write 2000"),
        ("add-emitter --name a --rate 1,5 --lifetime 100", "with a point"),
        ("add-emitter --name a --rate 1 --lifetime 100 --interval 5", "for a --burst"),
        ("add-emitter --name a --rate 1 --lifetime 100 --shape line", "--from and --to"),
        ("set-forces --gravity --drag=1", "number is missing"),
        ("set-forces", "name a force"),
        ("add-emitter --name a --count 50 --lifetime 100", "--burst N"),
        ("set-timeline --duration=2000", "init --keep-log"),
        ("export", "bake"),
        ("set-particle --emitter sparks --color-gradient", "quote colours"),
        ("set-particle --emitter sparks --color-gradient red", "#rrggbb"),
        ("set-particle --emitter sparks --size-keys 0,5@0,1@1", "with a point"),
    ] {
        studio.refuses(2, line).complains(cure);
    }
}

#[test]
fn an_unknown_emitter_gets_the_nearest_name() {
    let [studio, _] = with_sparks();
    for line in [
        "set-forces --emitter spraks --drag 1",
        "set-particle --emitter Spark --stretch 2",
        "edit-emitter --name spark --speed 1",
        "add-subemitter --parent spark --on step --emitter x",
        "add-collider --emitter spark --floor 0",
        "render --solo spark",
    ] {
        studio.refuses(1, line).complains("did you mean \"sparks\"?");
    }
}

#[test]
fn the_planar_tool_refuses_a_third_dimension() {
    let studio = Studio::planar();
    let add = "add-emitter --name a --rate 5 --lifetime 100";
    for flag in ["--z 0", "--size-z 1", "--dir-z 1", "--path '1,2,3 4,5,6'", "--radii 1,2,3", "--normal 0,1"] {
        studio.refuses(1, &format!("{add} {flag}")).complains("planar");
    }
    for line in ["set-forces --wind 1,2,3", "set-forces --gravity-dir 0,1,0", "init --depth 4", "render --orbit"] {
        studio.refuses(1, line).complains("planar");
    }
    for line in ["add-emitter --help", "set-forces --help", "completions bash"] {
        let help = studio.ok(line).out;
        assert!(["--z", "--size-z", "--dir-z", "X,Y,Z"].iter().all(|flag| !help.contains(flag)), "{help}");
    }
}

#[test]
fn a_part_of_a_curve_that_is_left_out_is_kept() {
    let [studio, _] = with_sparks();
    studio.ok("set-particle --emitter sparks --size-from 3");
    assert_eq!(
        studio.system()["emitters"][0]["particle"]["sizeCurve"],
        json!({"interp": "linear", "from": 3.0, "to": 0.0})
    );
    studio.ok("set-particle --emitter sparks --size-curve ease-in --size-to 2");
    assert_eq!(
        studio.system()["emitters"][0]["particle"]["sizeCurve"],
        json!({"interp": "ease-in", "from": 3.0, "to": 2.0})
    );
}

#[test]
fn stops_are_sorted_and_those_with_no_position_are_spread() {
    let [studio, _] = with_sparks();
    for (stops, expected) in [
        ("#00f@1, #F00@0", json!([["#ff0000", 0.0], ["#0000ff", 1.0]])),
        ("#f00,#0f0,#00f", json!([["#ff0000", 0.0], ["#00ff00", 0.5], ["#0000ff", 1.0]])),
        ("#f00@0.5,#0f0,#00f", json!([["#ff0000", 0.5], ["#00ff00", 0.75], ["#0000ff", 1.0]])),
        ("#f00", json!([["#ff0000", 0.0]])),
    ] {
        studio.ok(&format!("set-particle --emitter sparks --color-gradient '{stops}'"));
        let stops = studio.system()["emitters"][0]["particle"]["colorGradient"].take();
        let pairs: Vec<_> = stops.as_array().unwrap().iter().map(|stop| json!([stop["color"], stop["at"]])).collect();
        assert_eq!(json!(pairs), expected);
    }
}

#[test]
fn new_shapes_are_written_as_base_shapes_with_refinements() {
    let studio = Studio::planar();
    for (flags, shape, key, value) in [
        ("--shape ring --radius 5", "disc", "innerRadius", json!(5.0)),
        ("--shape shell --radius 5", "sphere", "innerRadius", json!(5.0)),
        ("--shape ellipse --radii 6,2", "disc", "radius", json!(4.0)),
        ("--shape arc --radius 5", "disc", "arc", json!([0.0, 180.0])),
        ("--shape line --from 0,0 --to 3,4", "edge", "size", json!([5.0, 1.0, 0.0])),
    ] {
        studio.ok(&format!("add-emitter --name a --rate 5 --lifetime 100 {flags}"));
        let emitter = &studio.system()["emitters"][0];
        assert_eq!((&emitter["shape"], &emitter["extent"][key]), (&json!(shape), &value));
    }
}

#[test]
fn likely_surprises_are_recorded_with_a_warning() {
    let [studio, _] = with_sparks();
    for (line, warning) in [
        ("set-particle --emitter sparks --stretch 0.3", "draws round"),
        ("set-particle --emitter sparks --rotation 90", "--sprite"),
        ("add-emitter --name a --rate 5 --lifetime 1.5", "in ms"),
        ("add-emitter --name b --rate 5 --lifetime 100 --radius 9", "--radius does nothing on a point"),
        ("add-emitter --name c --rate 5 --lifetime 100 --at 200", "--start"),
        ("add-emitter --name d --burst 5 --lifetime 100 --at 9000", "not within the duration"),
        ("edit-emitter --name sparks --shape ring --outward", "--cone-angle 0"),
        ("edit-emitter --name sparks --cone-angle 6.28", "did you mean 360?"),
        ("set-particle --emitter sparks --sprite stars", "built-in star?"),
        ("add-subemitter --parent a --on collision --emitter b", "add-collider"),
        ("add-emitter --name sparks --burst 1 --lifetime 100", "forces and look are reset"),
    ] {
        studio.ok(line).says("recorded operation").complains(warning);
    }
    assert_eq!(studio.system()["emitters"][0]["particle"], json!({}));
}

#[test]
fn init_keeps_the_old_log_and_the_configs_other_keys() {
    let [studio, _] = with_sparks();
    let log = studio.configure(json!({"note": "mine", "fps": 24})).bytes("actions.json");
    studio.ok("init --width 64 --duration 800 --loop true --background '#123'").says("actions.json.bak");
    let config =
        json!({"note": "mine", "fps": 24, "width": 64, "duration_ms": 800, "loop": true, "background": "#112233"});
    assert_eq!(studio.json("particle-2d.config.json"), config);
    assert_eq!(studio.json("actions.json"), json!([]));
    studio.ok("init");
    assert_eq!(studio.bytes("actions.json.bak"), log);
}

#[test]
fn a_config_may_be_named_before_or_after_the_command_and_must_exist() {
    let studio = Studio::spatial();
    studio.refuses(1, "--config mine.json add-emitter --name a --rate 5 --lifetime 100").complains("mine.json");
    studio.refuses(1, "init --keep-log --fps 9 --config mine.json").complains("no such config");
    studio.write("mine.json", r#"{"width": 10.0, "actions": "deep/er/log.json", "system": "out/fx.json"}"#);
    studio.ok("--config mine.json add-emitter --name a --rate 5 --lifetime 100");
    studio.ok("render --frame 0 --size 16 --config mine.json");
    assert_eq!(studio.json("out/fx.json")["field"], json!({"width": 10, "height": 48, "depth": 10}));
    assert_eq!(studio.json("deep/er/log.json")[0]["op"], "add_emitter");
}

#[test]
fn every_command_answers_in_json_and_so_do_errors() {
    let [studio, _] = with_sparks();
    for line in ["set-forces --drag 1", "undo", "log", "show", "show --script", "render --size 16", "recipe", "init"] {
        assert_eq!(studio.ok(&format!("{line} --json")).json()["ok"], true, "{line}");
    }
    for line in
        ["schema", "completions zsh", "simulate", "validate", "bake --size 8", "apply script.fx", "import system.json"]
    {
        assert!(studio.ok(&format!("--json {line}")).json().is_object(), "{line}");
    }
    for (status, line, code) in [
        (2, "nonsense", "usage"),
        (1, "set-forces --drag -1", "refused"),
        (1, "add-emitter --name a --burst 20000 --lifetime 100", "over-budget"),
        (1, "import absent.json", "bad-file"),
    ] {
        assert_eq!(studio.refuses(status, &format!("{line} --json")).json()["error"]["code"], code);
    }
    assert_eq!(studio.ok("set-forces --gravity 5 --json").json()["warnings"][0]["code"], "gravity-up");
}

#[test]
fn a_log_from_the_other_binary_is_noticed() {
    let [planar, spatial] = with_sparks();
    let logs = [&planar, &spatial].map(|studio| studio.bytes("actions.json"));
    planar.write("actions.json", &logs[1]).ok("show").complains("use particle-3d");
    spatial.write("actions.json", &logs[0]).ok("show").complains("use particle-2d");
}
