use crate::with_sparks;
use particle_tests::Studio;
use serde_json::{Value, json};

/// The code and pointer of each error in a system.
fn errors(system: &Value, flags: &str) -> Vec<(String, String)> {
    let studio = Studio::planar();
    let outcome = studio.write("a.json", system.to_string()).run(&format!("validate a.json --json {flags}"));
    let findings = outcome.json()["files"][0]["findings"].take();
    let errors = findings.as_array().unwrap().iter().filter(|finding| finding["severity"] == "error");
    let errors: Vec<_> =
        errors.map(|error| serde_json::from_value(json!([error["code"], error["pointer"]])).unwrap()).collect();
    outcome.exits(i32::from(!errors.is_empty()));
    errors
}

fn pointers(system: &Value, flags: &str) -> Vec<String> {
    let mut pointers: Vec<_> = errors(system, flags).into_iter().map(|error| error.1).collect();
    pointers.sort();
    pointers
}

#[test]
fn either_binary_reports_on_files_of_either_kind() {
    let [planar, spatial] = with_sparks();
    planar.write("flat.json", planar.system().to_string()).write("deep.json", spatial.system().to_string());
    let report = planar.ok("validate flat.json deep.json --strict --json").quietly().json();
    let deep = json!({
        "path": "deep.json", "ok": true, "peak": 40, "playedPeak": 40, "drawCalls": 1, "quads": 40, "findings": [],
        "triangles": 0, "triangleBudget": 2_000_000, "lights": 0, "lightBudget": 8, "notes": report["files"][1]["notes"],
    });
    assert_eq!(deep["notes"][0]["code"], "daylight");
    assert_eq!(report["files"][1], deep);
    planar.run("validate absent.json flat.json").exits(1).complains("absent.json").says("flat.json: ok");
}

#[test]
fn one_run_reports_every_fault_with_its_line_and_path() {
    let [studio, _] = with_sparks();
    let mut system = studio.system();
    (system["fps"], system["loop"]) = (json!(0), json!("yes"));
    let emitter = &mut system["emitters"][0];
    (emitter["shape"], emitter["position"], emitter["lifetimeMs"]) = (json!("torus"), json!([1, 2]), json!(-1));
    (emitter["emission"]["count"], emitter["particle"]["colorGradient"][1]["color"]) = (json!(1.5), json!("red"));
    emitter["particle"]["opacityCurve"]["from"] = json!(2);
    emitter.as_object_mut().unwrap().remove("speed");
    let within = [
        "emission/count",
        "lifetimeMs",
        "particle/colorGradient/1/color",
        "particle/opacityCurve/from",
        "position",
        "shape",
        "speed",
    ];
    let expected: Vec<_> =
        within.iter().map(|key| format!("/emitters/0/{key}")).chain(["/fps".into(), "/loop".into()]).collect();
    assert_eq!(pointers(&system, ""), expected);

    let text = serde_json::to_string_pretty(&system).unwrap();
    let line = text.lines().position(|line| line.contains("torus")).unwrap() + 1;
    studio.write("a.json", text).run("validate a.json").complains(&format!("a.json:{line}: /emitters/0/shape: "));
}

#[test]
fn an_effect_in_which_nothing_is_born_is_empty() {
    let studio = Studio::planar();
    studio.run("validate").exits(1).complains("never rendered");
    for script in [
        "",
        "add-emitter --name a --rate 0 --lifetime 100",
        "add-emitter --name a --burst 5 --at 2000 --lifetime 100",
        "add-emitter --name a --burst 0 --lifetime 100 \n add-emitter --name b --burst 5 --lifetime 100
         add-subemitter --parent a --on death --emitter b",
    ] {
        studio.apply(&format!("init \n {script}"));
        assert_eq!(errors(&studio.system(), ""), [("empty".into(), "/emitters".into())]);
    }
}

#[test]
fn warnings_fail_only_under_strict_and_can_be_allowed() {
    let [studio, _] = with_sparks();
    studio.apply("add-subemitter --parent sparks --on death --emitter absent \n render --frame 0 --size 8");
    studio.ok("validate").complains("[idle-link]");
    studio.run("validate --strict --allow pop").exits(1);
    studio.ok("validate --strict --allow pop --allow idle-link");
    studio.refuses(2, "validate --allow idle").complains("idle-link");
    studio.ok("set-forces --drag 1");
    studio.ok("validate").complains("[stale]");
}

#[test]
fn each_platform_holds_its_particles_and_no_more() {
    let [studio, _] = with_sparks();
    let mut system = studio.system();
    for (platform, most) in
        [("mobile-low", 500), ("mobile-high", 2000), ("vr", 5000), ("pc-low", 10_000), ("pc-high", 10_000)]
    {
        for count in [most, most + 1] {
            system["emitters"][0]["emission"]["count"] = json!(count);
            assert_eq!(errors(&system, &format!("--platform {platform}")).len(), count - most);
        }
    }
}

#[test]
fn portable_lists_what_base_players_would_ignore() {
    let [studio, _] = with_sparks();
    assert_eq!(errors(&studio.system(), "--portable"), []);
    studio.apply(
        "edit-emitter --name sparks --shape ring --radius 4 \n add-collider --floor 0
         set-particle --emitter sparks --size-keys 0,1,0 --sprite star --rotation 90",
    );
    let ignored = [
        "/emitters/0/extent/innerRadius",
        "/emitters/0/particle/sizeCurve/keys",
        "/emitters/0/particle/sprite",
        "/forces/colliders",
    ];
    assert_eq!(pointers(&studio.system(), "--portable"), ignored);
    assert_eq!(errors(&studio.system(), ""), []);
}

#[test]
fn portable_lists_meshes_lights_and_soft_edges() {
    let [_, studio] = with_sparks();
    studio.apply(
        "edit-emitter --name sparks --shape mesh --mesh torus --radius 4 --mesh-from volume
         set-particle --emitter sparks --mesh rock --scale-3d 1,2,1 --spin-3d 90 --face 1,0,0
         set-material --emitter sparks --lit 0.5 \n add-light --emitter sparks --radius 9",
    );
    let keys = "extent/mesh extent/meshFrom light material particle/face particle/faceDirection particle/mesh \
                particle/scale3d particle/spin3d";
    let ignored: Vec<_> = keys.split(' ').map(|key| format!("/emitters/0/{key}")).collect();
    assert_eq!(pointers(&studio.system(), "--portable"), ignored);
    let outcome = studio.write("a.json", studio.system().to_string()).run("validate a.json --portable");
    outcome
        .complains("\"light\", which comes from add-light")
        .complains("\"faceDirection\", which comes from --face\n");
}

#[test]
fn a_value_of_the_wrong_type_is_one_error() {
    for text in ["5", "[]", "null"] {
        let report = Studio::planar().write("a.json", text).run("validate --json a.json").exits(1).json();
        let findings = report["files"][0]["findings"].as_array().unwrap();
        assert_eq!(findings.len(), 1, "{findings:?}");
        assert_eq!(findings[0]["message"], format!("must be an object, not {text}"));
    }
}

#[test]
fn fix_runs_the_advised_commands_on_the_log_or_on_a_file() {
    let studio = Studio::planar();
    studio.ok("add-emitter --name a --burst 30 --lifetime 900 --speed 20 --cone-angle 360");
    studio.ok("render --frame 0 --size 8");
    studio.write("copy.json", studio.bytes("system.json")).write("broken.json", "{");
    let cure = "set-particle --emitter a --opacity-to 0";
    assert_eq!(studio.ok("validate --json").json()["files"][0]["findings"][0]["cure"], json!([cure]));
    studio.ok("validate").says("--fix runs the commands advised for 1 warning");
    studio.ok("render --frame 0 --size 8 --system copy.json").complains("for copy.json, import it first");

    for files in ["", "copy.json"] {
        studio.refuses(0, &format!("validate --fix --dry-run {files}")).says(cure).says("nothing was written");
    }
    studio.ok("validate --strict --fix").quietly().says(&format!("fixed [pop] with: {cure}"));
    let fixed = studio.run("validate --strict --fix --json copy.json broken.json").exits(1).json();
    assert_eq!((&fixed["files"][0]["ok"], &fixed["files"][1]["ok"]), (&json!(true), &json!(false)));
    assert_eq!(fixed["fixed"][1], "wrote copy.json; undo does not cover that, but the old one is copy.json.bak");
    assert_eq!(studio.bytes("copy.json"), studio.bytes("system.json"));
    studio.refuses(0, "validate --fix");
    studio.ok("undo");
    assert_eq!(studio.system(), studio.json("copy.json.bak"));
}
