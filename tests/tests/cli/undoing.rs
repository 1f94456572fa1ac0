//! `undo` brings back the effect and the config that were there, whatever the command was.

use crate::{SPARKS, with_sparks};
use particle_tests::Studio;
use serde_json::json;

const CONFIG: &str = "particle-2d.config.json";

/// The log and the config, each if it exists.
fn state(studio: &Studio) -> [Option<String>; 2] {
    ["actions.json", CONFIG].map(|name| std::fs::read_to_string(studio.path(name)).ok())
}

#[test]
fn undo_takes_back_whole_commands_to_the_byte() {
    let [studio, _] = with_sparks();
    let log = studio.bytes("actions.json");
    studio.ok("set-forces --drag 1");
    studio.apply("set-forces --radial 2 \n set-timeline --loop");
    studio.ok("log").says("   4   set-forces").says("   5 + set-timeline");
    studio.refuses(1, "undo 4").complains("only 3 commands");
    studio.ok("undo 2").says("took back operation 3");
    assert_eq!(studio.bytes("actions.json"), log);
    studio.ok("undo");
    assert_eq!(studio.json("actions.json"), json!([]));
    studio.refuses(1, "undo").complains("nothing to undo");
}

#[test]
fn every_kind_of_command_is_one_step_back() {
    let [sender, _] = with_sparks();
    sender.ok("init --keep-log --width 99 --fps 12");
    let commands = [
        "import other.json",
        "set-forces --drag 1",
        "init --keep-log --duration 3000",
        "init --keep-log --duration 3000",
        "init --keep-log --loop",
        "apply restart.fx",
        "apply restart.fx",
        "apply longer.fx",
        "init",
        "recipe smoke",
        "init --defaults",
        "import other.json",
    ];
    let author = || {
        let studio = Studio::planar();
        studio.write("other.json", sender.system().to_string());
        studio.write("restart.fx", format!("init --height 50 \n {SPARKS}"));
        studio.write("longer.fx", "set-forces --radial 1 \n init --keep-log --duration 5000 \n set-forces --drag 2");
        let run = |line: &&str| {
            let before = state(&studio);
            studio.ok(line);
            before
        };
        let states: Vec<_> = commands.iter().map(run).collect();
        (studio, states)
    };
    let (studio, states) = author();
    for (line, before) in commands.iter().zip(&states).rev() {
        studio.refuses(0, "undo --dry-run");
        studio.ok("undo");
        assert_eq!(state(&studio), *before, "{line}");
    }
    studio.refuses(1, "undo").complains("nothing to undo");

    let (studio, states) = author();
    studio.refuses(1, "undo 13").complains("only 12 commands");
    studio.ok("undo 10");
    assert_eq!(state(&studio), states[2]);
}

#[test]
fn undo_keeps_what_was_put_in_the_config_since() {
    let [studio, _] = with_sparks();
    studio.configure(json!({"fps": 24})).ok("init --keep-log --duration 3000 --fps 60 --width 80");
    studio.configure(json!({"fps": 60, "duration_ms": 3000, "width": 70, "platform": "vr"}));
    studio.ok("undo").says("since is kept");
    assert_eq!(studio.json(CONFIG), json!({"fps": 24, "width": 70, "platform": "vr"}));
}

#[test]
fn a_log_that_was_swapped_by_hand_is_undone_as_itself() {
    let [studio, _] = with_sparks();
    studio.apply("init --duration 700 \n set-forces --drag 1");
    studio.write("actions.json", r#"[{"op": "set_timeline", "looping": true}]"#).ok("undo");
    assert_eq!(studio.json("actions.json"), json!([]));
    assert_eq!(studio.json(CONFIG)["duration_ms"], 700);
}

#[test]
fn settings_are_undone_only_in_the_config_that_they_were_made_in() {
    let [studio, _] = with_sparks();
    studio.write("slow.json", "{}").ok("init --keep-log --duration 4000 --config slow.json");
    studio.refuses(1, "undo").complains("`undo --config slow.json`");
    studio.ok("undo --config slow.json");
    assert_eq!(studio.bytes("slow.json"), b"{}");
}

#[test]
fn a_damaged_log_that_init_replaced_is_pointed_to() {
    let studio = Studio::planar();
    studio.write("actions.json", "[{oops").ok("init");
    studio.refuses(1, "undo").complains("1.undo");
}

#[test]
fn the_history_keeps_the_last_hundred_restarts() {
    let [studio, _] = with_sparks();
    for duration in 1001..=1102 {
        studio.ok(&format!("init --duration {duration}"));
    }
    studio.refuses(1, "undo 101").complains("only 100 commands");
    studio.ok("undo 100");
    assert_eq!(studio.system()["durationMs"], 1002);
}

#[test]
fn a_script_says_which_settings_it_takes_from_the_config() {
    let studio = Studio::planar();
    studio.configure(json!({"width": 64, "duration_ms": 3000, "fps": 30, "note": "mine"}));
    studio.apply("init --width 64").complains("line 1: init takes --duration 3000 from");
    studio.apply("init --width 64 --duration 3000").quietly();
    studio.apply("init --defaults --height 20").quietly();
    assert_eq!(studio.json(CONFIG), json!({"note": "mine", "height": 20}));
}
