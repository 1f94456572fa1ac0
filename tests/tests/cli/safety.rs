//! Nothing is lost to other writers, kills, full disks or careless paths.

use crate::with_sparks;
use particle_tests::{Outcome, Studio, binaries, root};
use serde_json::{Value, json};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// The script, the log, its history, the effect and its GIF.
const FILES: usize = 5;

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
    assert_eq!(studio.files().len(), FILES);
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
        assert!(studio.files().len() <= FILES + 3, "temporary files pile up");
    }
    assert!(killed > 0);
    studio.ok(&line(0));
    studio.ok(&line(1));
    assert_eq!(studio.files().len(), FILES);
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

#[test]
fn settings_that_are_changed_at_once_are_all_kept() {
    let settings = [("width", 70), ("height", 71), ("fps", 72), ("duration", 73)];
    for _ in 0..8 {
        let [studio, _] = with_sparks();
        let children = settings.map(|(flag, value)| start(&studio, &format!("init --keep-log --{flag} {value}")));
        children.into_iter().for_each(|child| assert!(child.wait_with_output().unwrap().status.success()));
        let config = studio.json("particle-2d.config.json");
        assert_eq!(config, json!({"width": 70, "height": 71, "fps": 72, "duration_ms": 73}));
    }
}

#[test]
fn files_that_are_written_together_never_wait_for_each_other() {
    let [studio, _] = with_sparks();
    for stem in ["a".repeat(70), "é".repeat(120), "🔥".repeat(62)] {
        studio.ok(&format!("bake --frames 2 --size 8 --out {stem}.png"));
        assert_eq!(studio.json(&format!("{stem}.json"))["meta"]["image"], format!("{stem}.png"));
    }
    symlink("twin.png", studio.path("twin.json")).unwrap();
    studio.refuses(1, "bake --frames 2 --size 8 --out twin.png").complains("are one file");
}

#[test]
fn a_dangling_link_is_written_through() {
    let studio = Studio::planar();
    symlink("hop", studio.path("actions.json")).unwrap();
    symlink("kept/log.json", studio.path("hop")).unwrap();
    symlink("../out.json", studio.write("game/readme", "").path("game/fx.json")).unwrap();
    studio.configure(json!({"system": "game/fx.json"})).ok("set-forces --drag 1");
    studio.ok("render --frame 0 --size 8");
    assert!(studio.path("actions.json").is_symlink() && studio.path("game/fx.json").is_symlink());
    assert_eq!(studio.json("kept/log.json")[0]["op"], "set_forces");
    assert_eq!(studio.json("out.json")["forces"]["drag"], 1.0);

    symlink("loop.gif", studio.path("loop.gif")).unwrap();
    studio.refuses(1, "render --out loop.gif").complains("cannot write loop.gif");
}

fn temporaries(studio: &Studio) -> Vec<String> {
    let names = std::fs::read_dir(studio.path("")).unwrap().map(|entry| entry.unwrap().file_name());
    names.map(|name| name.into_string().unwrap()).filter(|name| name.starts_with(".effect.gif")).collect()
}

/// Starts a render of ten minutes of effect under a shell's `setup`, and waits until it is writing its GIF.
fn long_render(studio: &Studio, setup: &str) -> Child {
    studio.apply("init --duration 600000 --fps 50 \n add-emitter --name a --rate 99 --lifetime 999 --speed 50");
    let script = format!("{setup}; exec '{}/particle-2d' render", binaries().display());
    let mut shell = Command::new("sh");
    let mut child = shell.args(["-c", &script]).current_dir(studio.path("")).stderr(Stdio::null()).spawn().unwrap();
    while temporaries(studio).is_empty() {
        assert!(child.try_wait().unwrap().is_none(), "the render ended first");
        std::thread::sleep(Duration::from_millis(2));
    }
    child
}

#[test]
fn an_interrupted_render_leaves_nothing_and_dies_of_its_signal() {
    // Whatever runs the tests may have left SIGINT ignored, and then it must stay so.
    let ignores_interrupts = Studio::planar().shell("kill -INT $$").status.is_some();
    let cases = [
        ("true", "INT TERM", if ignores_interrupts { 15 } else { 2 }),
        ("true", "TERM", 15),
        ("trap '' HUP", "HUP TERM", 15),
    ];
    for (setup, signals, fatal) in cases {
        let studio = Studio::planar();
        let mut child = long_render(&studio, setup);
        studio.shell(&format!("for signal in {signals}; do kill -$signal {}; sleep 0.1; done", child.id())).exits(0);
        assert_eq!(child.wait().unwrap().signal(), Some(fatal), "{signals}");
        assert_eq!(temporaries(&studio), [""; 0]);
        assert!(!studio.path("effect.gif").exists());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_network_share_that_rejects_syncs_and_read_only_locks_works() {
    let studio = Studio::planar();
    let mut killed = long_render(&studio, "true");
    killed.kill().unwrap();
    killed.wait().unwrap();
    let script = format!(
        "cc -Wall -Wextra -Werror -shared -fPIC -o share.so '{}/tests/tests/cli/share.c'
         export LD_PRELOAD=$PWD/share.so
         particle-2d init --duration 100
         for drag in 1 2 3 4 5 6; do particle-2d set-forces --drag $drag & done; wait
         particle-2d render --size 8",
        root().display()
    );
    studio.shell(&script).exits(0);
    assert_eq!(drags(&studio).len(), 6);
    assert_eq!(temporaries(&studio), [""; 0]);
    assert!(studio.path("actions.json.lock").exists(), "the share was not imitated");
}
