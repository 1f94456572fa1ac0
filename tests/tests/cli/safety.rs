//! Nothing is lost to other writers, kills, full disks or careless paths.

use crate::with_sparks;
use particle_tests::{Outcome, Studio, binaries};
use serde_json::{Value, json};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

fn start(studio: &Studio, line: &str) -> Child {
    studio.command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn drags(studio: &Studio) -> Vec<u32> {
    let log = studio.json("actions.json");
    log.as_array()
        .unwrap()
        .iter()
        .filter_map(|entry| entry["forces"]["drag"].as_f64())
        .map(|drag| drag as u32)
        .collect()
}

#[test]
fn fifty_writers_and_five_renderers_at_once_lose_nothing() {
    let [studio, _] = with_sparks();
    let line = |job: u32| if job % 11 == 5 { "render --size 32".into() } else { format!("set-forces --drag {job}") };
    for child in (0..55).map(|job| start(&studio, &line(job))).collect::<Vec<_>>() {
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
    let mut recorded = drags(&studio);
    recorded.sort();
    assert_eq!(recorded, (0..55).filter(|job| job % 11 != 5).collect::<Vec<_>>());
    assert_eq!(studio.json("system.json")["dimensions"], 2);
    assert_eq!(studio.files().len(), 4);
}

#[test]
fn five_hundred_kills_leave_whole_files_and_every_acknowledged_operation() {
    let [studio, _] = with_sparks();
    let line = |round: u32| {
        if round.is_multiple_of(2) { format!("set-forces --drag {round}") } else { "render --size 16".into() }
    };
    // The moments are spread over a little more than the time that each command takes here.
    let spans = [1000, 1001].map(|round| {
        let began = Instant::now();
        studio.ok(&line(round));
        began.elapsed().min(Duration::from_millis(200))
    });
    let (mut acknowledged, mut killed) = (vec![1000], 0);
    for round in 0..500 {
        let mut child = start(&studio, &line(round));
        std::thread::sleep(spans[round as usize % 2].mul_f64(1.2 * (f64::from(round) * 0.618_034).fract()));
        child.kill().unwrap();
        let output = child.wait_with_output().unwrap();
        killed += u32::from(output.status.code().is_none());
        assert!(output.status.code().is_none_or(|code| code == 0), "{output:?}");
        acknowledged.extend(output.stdout.starts_with(b"recorded").then_some(round));
        let recorded = drags(&studio);
        assert!(acknowledged.iter().all(|drag| recorded.contains(drag)));
        assert_eq!(studio.json("system.json")["emitters"][0]["name"], "sparks");
        assert_eq!(studio.bytes("effect.gif").last(), Some(&b';'));
        assert!(studio.files().len() <= 7, "temporary files pile up");
    }
    assert!(killed > 0);
    studio.ok(&line(0));
    studio.ok(&line(1));
    assert_eq!(studio.files().len(), 4);
}

#[test]
fn a_write_that_runs_out_of_room_changes_nothing() {
    let [studio, _] = with_sparks();
    studio.ok("render --size 64");
    for (blocks, line) in [(0, "set-forces --drag 1"), (0, "init --width 9"), (0, "render"), (8, "render"), (8, "bake")]
    {
        let before = studio.files();
        let limited = studio.shell(&format!("trap '' XFSZ; ulimit -f {blocks}; particle-2d {line}"));
        limited.exits(1).complains("which is unchanged").complains("free some space");
        assert!(before == studio.files(), "{line}");
    }
}

#[test]
fn a_read_only_folder_is_a_clear_error_and_can_still_be_read() {
    let [studio, _] = with_sparks();
    // Root ignores permissions, so it runs a copy of the binary as another user.
    studio.shell(&format!("cp '{}/particle-2d' . && chmod -R a+rX,a-w .", binaries().display())).exits(0);
    let run = |line: &str| {
        let mut command = Command::new(studio.path("particle-2d"));
        if studio.path("").metadata().unwrap().uid() == 0 {
            command.uid(65_534);
        }
        Outcome::of(command.args(line.split(' ')).current_dir(studio.path("")))
    };
    run("set-forces --drag 1").exits(1).complains("cannot write actions.json").complains("writable");
    run("render").exits(1).complains("cannot write system.json");
    run("show").exits(0).says("sparks");
    studio.shell("chmod u+w .").exits(0);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let [studio, _] = with_sparks();
    for line in ["simulate --particles --json", "show", "--help", "schema", "set-forces --gravity 5", "log"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status = studio.command(line).stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert_eq!(status.code(), Some(0), "{line}");
    }
}

#[test]
fn an_output_never_replaces_an_input_by_any_spelling() {
    let [studio, _] = with_sparks();
    studio.configure(json!({})).write("input.gif", studio.system().to_string());
    symlink("actions.json", studio.path("soft.gif")).unwrap();
    std::fs::hard_link(studio.path("actions.json"), studio.path("hard.gif")).unwrap();
    for (line, what) in [
        ("render --out actions.json", "the log"),
        ("render --out absent/../actions.json", "the log"),
        ("render --out soft.gif", "the log"),
        ("render --out hard.gif", "the log"),
        ("render --frame 0 --out ./particle-2d.config.json", "the config"),
        ("render --system input.gif --out input.gif", "the effect"),
        ("bake --out system.png", "the effect"),
        ("bake --out actions.png", "the log"),
    ] {
        studio.refuses(1, line).complains(&format!("would replace {what}"));
    }
    for config in [json!({"system": "actions.json"}), json!({"preview": "actions.json"})] {
        studio.configure(config).refuses(1, "render").complains("would replace the log");
    }
}

#[test]
fn a_linked_log_is_written_through_and_keeps_its_permissions() {
    let studio = Studio::planar();
    studio.write("kept/log.json", "[]");
    symlink("kept/log.json", studio.path("actions.json")).unwrap();
    std::fs::set_permissions(studio.path("kept/log.json"), PermissionsExt::from_mode(0o640)).unwrap();
    studio.ok("set-forces --drag 1");
    assert_ne!(studio.json("kept/log.json"), Value::Array(Vec::new()));
    assert_eq!(studio.path("kept/log.json").metadata().unwrap().mode() & 0o777, 0o640);
}
