//! Authoring commands, each as a whole process. Run `cargo build --release` first.

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use std::path::Path;
use std::process::Command;

fn run(folder: &Path, line: &str) {
    let binary = std::env::current_exe().unwrap().ancestors().nth(2).unwrap().join("particle-3d");
    let output = Command::new(binary).args(line.split(' ')).current_dir(folder).output();
    assert!(output.expect("run cargo build --release first").status.success());
}

fn operation(criterion: &mut Criterion) {
    for length in [10, 10_000] {
        let folder = tempfile::tempdir().unwrap();
        let (folder, log) = (folder.path(), folder.path().join("actions.json"));
        let line = |index: usize| match (index % 3, index / 3 % 20) {
            (0, name) => format!("add-emitter --name e{name} --shape disc --rate 50 --lifetime 900 --speed 9\n"),
            (1, name) => format!("set-forces --emitter e{name} --gravity -6 --turbulence 5,0.1\n"),
            (_, name) => format!("set-particle --emitter e{name} --size-to 2 --color-gradient '#fff,#f80,#400'\n"),
        };
        std::fs::write(folder.join("script"), (0..length).map(line).collect::<String>()).unwrap();
        run(folder, "apply script");
        let text = std::fs::read(&log).unwrap();
        let restore = || {
            std::fs::write(&log, &text).unwrap();
            std::fs::File::open(&log).unwrap().sync_all().unwrap();
        };
        criterion.bench_function(&format!("operation/log of {length}"), |bencher| {
            bencher.iter_batched(restore, |()| run(folder, "set-forces --drag 1"), BatchSize::PerIteration);
        });
    }
}

/// The largest effect that the format allows: 256 emitters and 1,024 links.
fn largest_effect() -> String {
    let emitters = (0..256).map(|name| format!("add-emitter --name e{name} --burst 1 --lifetime 100\n"));
    let link = |index: usize| {
        let parent = index / 8;
        let child = 128 + (parent + index % 8) % 128;
        format!("add-subemitter --parent e{parent} --on death --emitter e{child}\n")
    };
    emitters.chain((0..1024).map(link)).collect()
}

fn script(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let edit = |index: usize| format!("edit-emitter --name e{} --speed {}\n", index % 256, index + 1);
    std::fs::write(folder.join("effect"), largest_effect()).unwrap();
    std::fs::write(folder.join("edits"), (0..1000).map(edit).collect::<String>()).unwrap();
    run(folder, "apply effect");
    criterion.bench_function("script/show", |bencher| bencher.iter(|| run(folder, "show --script")));

    run(folder, "apply edits");
    criterion.bench_function("script/apply 1000 edits", |bencher| {
        bencher.iter_batched(|| run(folder, "undo"), |()| run(folder, "apply edits"), BatchSize::PerIteration);
    });
}

criterion_group!(benches, operation, script);
criterion_main!(benches);
