//! No command destroys content that it did not make.

use crate::{SPARKS, with_sparks};
use particle_tests::Studio;
use serde_json::json;

const RENDER: &str = "render --frame 0 --size 8";

/// An effect as another author's `render` wrote it.
fn received() -> Vec<u8> {
    let sender = Studio::planar();
    sender.ok("recipe rain");
    sender.ok(RENDER);
    sender.bytes("system.json")
}

#[test]
fn an_effect_with_no_log_is_not_replaced_by_an_empty_one() {
    for contents in [received(), b"{\"cut\": ".to_vec()] {
        let studio = Studio::planar();
        studio.write("system.json", &contents);
        for line in ["render", "render --sheet", "bake"] {
            studio.refuses(1, line).complains("`--system system.json`").complains("`import system.json`");
        }
        studio.refuses(0, "show").complains("has no log");
        studio.refuses(0, "simulate --at 0").complains("has no log");
    }
}

#[test]
fn an_empty_folder_renders_again_and_again() {
    let studio = Studio::planar();
    studio.ok(RENDER);
    assert!(!studio.ok(RENDER).err.contains("kept as"));
}

#[test]
fn each_received_or_edited_effect_gets_a_backup_of_its_own() {
    let [studio, _] = with_sparks();
    studio.ok(RENDER);
    let ours = String::from_utf8(studio.bytes("system.json")).unwrap();
    let foreign = [
        ("system.json.bak", received()),
        ("system.json.bak.2", ours.replace("1500", "1600").into()),
        ("system.json.bak.3", ours.replacen('{', "{\"author\": \"me\",", 1).into()),
    ];
    for (backup, contents) in foreign.iter().chain(&foreign) {
        studio.write("system.json", contents).ok(RENDER).complains(&format!("kept as {backup};"));
        assert_eq!(studio.bytes("system.json"), ours.as_bytes());
    }
    foreign.iter().for_each(|(backup, contents)| assert_eq!(studio.bytes(backup), *contents));
    studio.ok("import system.json.bak");
}

#[test]
fn an_effect_that_render_wrote_needs_no_backup() {
    let [studio, _] = with_sparks();
    studio.write("again.fx", format!("init --duration 1400 \n {SPARKS} \n set-forces --drag 3"));
    for line in ["set-forces --drag 1", "undo", "init --keep-log --duration 2000", "apply again.fx", "undo"] {
        studio.ok(RENDER).quietly();
        studio.ok(line);
    }
    studio.ok(RENDER).quietly();

    // A clone has no history, and may have other line endings.
    let clone = studio.another();
    for name in ["actions.json", "particle-2d.config.json", "system.json"] {
        clone.write(name, String::from_utf8(studio.bytes(name)).unwrap().replace('\n', "\r\n"));
    }
    clone.ok("set-forces --drag 2");
    clone.ok(RENDER).quietly();
}

#[test]
fn bake_replaces_only_an_atlas() {
    let [studio, _] = with_sparks();
    let bake = "bake --frames 2 --size 16 --out fire.png";
    for other in [r#"{"width": 64}"#, r#"{"frames": 12}"#, r#"[{}, {}]"#, "notes"] {
        studio.write("fire.json", other).refuses(1, bake).complains("fire.json, which is not an atlas");
    }
    studio.write("fire.json", r#"{"frames": [], "meta": {}}"#).ok(bake);
    studio.ok(bake);
    assert_eq!(studio.json("fire.json")["meta"]["image"], "fire.png");
}

#[test]
fn a_picture_replaces_only_a_picture() {
    let [studio, _] = with_sparks();
    for name in ["notes", "sheet.png", "frames/frame_0003.png"] {
        studio.write(name, "my notes");
    }
    for line in ["render --out notes", "render --sheet", "render --sequence", "bake --out notes"] {
        studio.refuses(1, line).complains("not a PNG or GIF");
    }
}

#[test]
fn a_picture_that_another_program_made_is_kept_and_our_own_are_not() {
    let mut painted = Vec::new();
    png::Encoder::new(&mut painted, 2, 1).write_header().unwrap().write_image_data(&[0, 255]).unwrap();
    let mut animated = Vec::new();
    gif::Encoder::new(&mut animated, 1, 1, &[9; 12]).unwrap();
    let [studio, _] = with_sparks();
    for (line, name, theirs) in [
        ("render --sheet", "sheet.png", &painted),
        ("render --size 8", "effect.gif", &animated),
        ("render --size 8 --apng --out art.png", "art.png", &painted),
        ("render --size 8 --sequence", "frames/frame_0002.png", &painted),
        ("bake --size 8 --frames 2 --out hero.png", "hero.png", &painted),
    ] {
        studio.write(name, theirs).ok(line).complains(&format!("kept as {name}.bak"));
        assert_eq!(studio.bytes(&format!("{name}.bak")), *theirs);
        assert!(!studio.ok(line).err.contains("kept as"), "{line}");
    }
}

#[test]
fn a_change_that_reaches_another_configs_log_says_so() {
    let studio = Studio::planar();
    studio.ok("init --config fire.json");
    studio.ok("recipe fire --config fire.json").quietly();
    studio.ok("set-forces --drag 1").complains("actions.json is the log of fire.json");
    studio.write("blue.json", studio.bytes("fire.json"));
    studio.ok("transform --color '#38f' --config blue.json").complains("give --config fire.json");
}

#[test]
fn an_effect_or_an_atlas_is_never_taken_for_a_config() {
    let [studio, _] = with_sparks();
    studio.ok("bake --frames 2 --size 16");
    studio.write("rain.json", received());
    for name in ["rain.json", "flipbook.json"] {
        studio.refuses(1, &format!("init --fps 12 --config {name}")).complains("not a config");
    }
}

#[test]
fn a_second_config_gets_files_of_its_own() {
    let studio = Studio::planar();
    studio.ok("init --config fire.json");
    studio.ok("init --config smoke.json --duration 2000").says("smoke.actions.json");
    studio.ok("init --config smoke.config.json").says("smoke-2.actions.json");
    studio.ok("init --width 64").says("particle-2d.actions.json");
    for name in ["fire", "smoke"] {
        studio.ok(&format!("recipe {name} --config {name}.json"));
        studio.ok(&format!("render --size 8 --config {name}.json"));
    }
    studio.ok("init --config fx/rain.json").says("fx/rain.actions.json");
    let has = |file: &str, emitter: &str| studio.json(file)["emitters"].to_string().contains(emitter);
    assert!(has("system.json", "flames") && !has("smoke.system.json", "flames"));
    assert!(studio.path("effect.gif").exists() && studio.path("smoke.gif").exists());
    studio.ok("show --config fire.json").says("flames");
}

#[test]
fn a_named_config_leaves_alone_the_work_that_was_done_with_none() {
    let [studio, _] = with_sparks();
    let log = studio.bytes("actions.json");
    studio.write("rain.json", received()).ok("import rain.json --config weather.json").says("weather.actions.json");
    assert_eq!(studio.bytes("actions.json"), log);
}

#[test]
fn configs_that_already_share_a_log_go_on_sharing_it_with_a_warning() {
    let studio = Studio::planar();
    studio.ok("init --config fire.json");
    studio.ok("recipe fire --config fire.json");
    studio.write("slow.json", json!({"duration_ms": 4000}).to_string()).ok("show --config slow.json").says("flames");
    studio.ok("init --config slow.json").complains("also the log of fire.json");
    studio.ok("undo --config slow.json");
    studio.ok("show --config fire.json").says("flames");
}

#[test]
fn a_backup_that_is_the_only_copy_is_moved_aside() {
    let [studio, _] = with_sparks();
    studio.write("actions.json.bak", "mine").ok("init").says("actions.json.bak.2");
    for name in ["fire", "smoke"] {
        studio.ok(&format!("recipe {name}"));
        studio.ok("init");
    }
    assert_eq!(studio.bytes("actions.json.bak.2"), b"mine");
    assert!(!studio.path("actions.json.bak.3").exists());
    studio.ok("undo 5");
    studio.ok("show").says("\"sparks\"");
}
