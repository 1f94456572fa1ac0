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
}

#[test]
fn quads_share_one_draw_call_and_a_platform_limits_those_of_meshes() {
    let studio = Studio::spatial();
    studio.configure(json!({"platform": "mobile-low"}));
    let layer = |flag: &str, name: &str| {
        format!("add-emitter --name {name} --burst 2 --lifetime 500 \n set-particle --emitter {name} {flag} {name}\n")
    };
    studio.apply(&["soft", "star", "ring", "spark", "smoke", "flame"].map(|name| layer("--sprite", name)).concat());
    assert_eq!(studio.ok("show --json").json()["drawCalls"], 1);
    studio.apply(&["cube", "rock", "shard", "cone"].map(|name| layer("--mesh", name)).concat());
    studio.ok("set-particle --emitter star --mesh cube");
    studio.refuses(1, "set-particle --emitter star --mesh torus").complains("6 draw calls, over the 5");
}

/// An OBJ file of this many triangles.
fn fan(triangles: usize) -> String {
    let rim = (0..=triangles).map(|step| format!("v {step} 1000 0\n"));
    let faces = (0..triangles).map(|face| format!("f 1 {} {}\n", face + 2, face + 3));
    std::iter::once("v 0 0 500\n".into()).chain(rim).chain(faces).collect()
}

#[test]
fn triangles_are_counted_from_the_files_and_bounded() {
    let studio = Studio::spatial();
    studio.write("fan.obj", fan(1000));
    let plain = studio.ok("add-emitter --name a --burst 2000 --lifetime 500");
    assert!(!plain.out.contains("triangles") && !plain.out.contains("lights"), "{}", plain.out);
    studio.ok("set-particle --emitter a --mesh absent.obj").says("projected triangles: 24000 of 2000000");
    studio.ok("set-particle --emitter a --mesh fan.obj").says("projected triangles: 2000000 of 2000000");
    studio.ok("show").says("projected triangles: 2000000 of 2000000");
    for line in ["show --json", "set-forces --drag 1 --json"] {
        let reply = studio.ok(line).json();
        let cost = ["triangles", "triangleBudget", "lights", "lightBudget"].map(|key| reply[key].as_u64());
        assert_eq!(cost, [2_000_000, 2_000_000, 0, 8].map(Some), "{line}");
    }
    let refusal = studio.refuses(1, "edit-emitter --name a --burst 2001").complains("2000000-triangle budget");
    refusal.complains("simpler --mesh").complains("~2001000 triangles: 2001 live of \"fan.obj\", which has 1000");
    studio.refuses(1, "copy-emitter --name a --to b").complains("about 4000000 triangles");
}

#[test]
fn a_file_that_grows_past_the_budget_fails_validate_and_can_be_turned_down_but_not_up() {
    let studio = Studio::spatial();
    studio.write("fan.obj", fan(10));
    studio.apply("add-emitter --name a --burst 2000 --lifetime 500 \n set-particle --emitter a --mesh fan.obj");
    studio.write("fx/a.json", studio.system().to_string()).write("fan.obj", fan(1500)).write("fx/fan.obj", fan(1200));
    studio.run("validate fx/a.json").exits(1).complains("[over-budget] the effect would hold about 2400000 triangles");
    studio.ok("show --system fx/a.json").says("2400000 of 2000000");
    studio.refuses(1, "edit-emitter --name a --burst 2001");
    studio.ok("edit-emitter --name a --burst 1900").says("2850000 of 2000000");
}

#[test]
fn an_included_effects_meshes_count_before_they_are_copied() {
    let guest = Studio::spatial();
    guest.write("fan.obj", fan(1000));
    guest.apply("add-emitter --name a --burst 60 --lifetime 500 \n set-particle --emitter a --mesh fan.obj");
    let studio = guest.another();
    studio.write("guest/a.json", guest.system().to_string()).write("guest/fan.obj", fan(1000));
    studio.configure(json!({"platform": "mobile-high"}));
    studio.refuses(1, "include guest/a.json").complains("about 60000 triangles");
}

#[test]
fn lights_are_bounded() {
    for studio in Studio::both() {
        studio.apply(
            "add-emitter --name many --burst 50 --lifetime 500 \n add-emitter --name few --burst 3 --lifetime 500",
        );
        studio.ok("add-light --emitter many --radius 9 --max 6").says("projected lights: 6 of 8");
        let refusal = studio.refuses(1, "add-light --emitter few --radius 9 --max 8").complains("8-light budget");
        refusal
            .complains("lower --max")
            .complains("\n  many                 6 at once\n  few                  3 at once\n");
        studio.ok("add-light --emitter few --radius 9").says("projected lights: 8 of 8");
        studio.configure(json!({"platform": "mobile-high"}));
        studio.ok("remove-light --emitter few").says("projected lights: 6 of 4");
        studio.refuses(1, "undo").complains("4-light budget of mobile-high");
    }
}

#[test]
fn each_platform_holds_its_triangles_and_lights_and_no_more() {
    let studio = Studio::spatial();
    studio.apply(
        "add-emitter --name a --burst 9 --lifetime 50 --at 1400 \n set-particle --emitter a --mesh fan.obj
         add-light --emitter a --radius 9",
    );
    let mut system = studio.write("fan.obj", fan(10_000)).system();
    let mut report = |platform: &str, count: u64, lights: u64| {
        system["emitters"][0]["emission"]["count"] = json!(count);
        system["emitters"][0]["light"]["max"] = json!(lights);
        studio.write("a.json", system.to_string());
        studio.run(&format!("validate a.json --json --platform {platform}")).json()["files"][0].take()
    };
    let refuses =
        |report: serde_json::Value, noun: &str| report["findings"].to_string().contains(&format!("-{noun} budget"));
    for (platform, triangles, lights) in [
        ("mobile-low", 10_000, 2),
        ("mobile-high", 50_000, 4),
        ("vr", 100_000, 4),
        ("pc-low", 250_000, 6),
        ("console", 1_000_000, 8),
        ("pc-high", 2_000_000, 8),
    ] {
        let full = report(platform, triangles / 10_000, lights);
        assert_eq!([&full["triangles"], &full["triangleBudget"], &full["lightBudget"]], [triangles, triangles, lights]);
        assert_eq!(full["ok"], true, "{full}");
        assert!(refuses(report(platform, triangles / 10_000 + 1, lights), "triangle"));
        assert_eq!(refuses(report(platform, 9, (lights + 1).min(8)), "light"), lights < 8);
    }
}

#[test]
fn all_the_textures_of_a_file_share_its_draw_calls() {
    let studio = Studio::spatial();
    studio.apply("add-emitter --name a --burst 2 --lifetime 500 \n render --frame 0 --size 8 --out a.png");
    studio.write("b.png", studio.bytes("a.png")).write("two.mtl", "newmtl a\nmap_Kd a.png\nnewmtl b\nmap_Kd b.png\n");
    let corners = "mtllib two.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvt 0 0\n";
    studio.write("two.obj", format!("{corners}usemtl a\nf 1/1 2/1 3/1\nusemtl b\nf 1/1 3/1 4/1\n"));
    for (flags, calls) in [("--mesh two.obj", 1), ("--blend additive", 2), ("--sprite noise", 2)] {
        studio.ok(&format!("set-particle --emitter a {flags}"));
        assert_eq!(studio.ok("show --json").json()["drawCalls"], calls, "{flags}");
        studio.write("a.json", studio.system().to_string());
        studio.ok("validate a.json").says(&format!("up to 2 particles and 4 triangles in {calls} draw call"));
    }
}

#[test]
fn each_line_of_a_rebuilding_script_fits_the_triangles() {
    let studio = Studio::spatial();
    studio.configure(json!({"platform": "mobile-low"})).apply(
        "add-emitter --name parent --burst 1 --lifetime 50
         add-emitter --name child --rate 300 --lifetime 1000 \n set-particle --emitter child --mesh rock
         add-subemitter --parent parent --on step --emitter child",
    );
    let fresh = studio.another();
    fresh.configure(json!({"platform": "mobile-low"}));
    for line in studio.ok("show --script").out.lines() {
        fresh.ok(line.trim_start_matches("particle-3d "));
    }
    assert_eq!(fresh.system(), studio.system());
}

#[test]
fn only_the_config_raises_the_budget_for_authoring_and_only_its_flag_does_for_validate() {
    let studio = Studio::spatial();
    let swarm = "add-emitter --name swarm --shape sphere --radius 15 --burst 60000 --lifetime 1000";
    assert!(!studio.refuses(1, swarm).err.contains("config"));
    studio.refuses(2, &format!("{swarm} --budget 60000"));
    studio.configure(json!({"budget": 60_000}));
    studio.ok(swarm).says("60000 of 60000");
    studio
        .refuses(1, "edit-emitter --name swarm --burst 60001")
        .complains("60000-particle budget")
        .complains("--burst");
    studio.ok("set-particle --emitter swarm --size-from 0.05 --opacity-to 0");
    studio.ok("simulate --at 10").says("60000 live");
    studio.ok("render --frame 1 --size 32 --renderer cpu").says("peak live particles: about");
    studio.run("validate").exits(1).complains("10000-particle budget").complains("give --budget 60000");
    studio.run("validate --budget 59999").exits(1).complains("over-budget");
    studio.ok("validate --budget 60000");
    studio.run("validate --budget 60000 --platform console").exits(1).complains("budget of console");
    studio.refuses(1, "validate --budget 4000001").complains("1 to 4000000");
}

#[test]
fn a_budget_that_is_out_of_range_is_ignored_with_a_warning() {
    for budget in [json!(0), json!(4_000_001), json!(1.5), json!("lots")] {
        let studio = Studio::planar();
        studio.configure(json!({"budget": budget}));
        studio.ok("add-emitter --name a --burst 9 --lifetime 9").says("of 10000").complains("from 1 to 4000000");
    }
}
