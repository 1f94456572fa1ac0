//! The library, through its public API.

mod bindings;
mod bound_units;
mod drawing;
mod fixing;
mod generated;
mod including;
mod library;
mod placing;
mod specimens;
mod units;

use particle_author::{Change, Dimensions, Error, Script, Workspace};
use particle_core::model::System;
use particle_core::{Particle, PlayOptions, Simulator};
use std::path::PathBuf;

const BOTH: [Dimensions; 2] = [Dimensions::Two, Dimensions::Three];

/// A workspace in a folder of its own.
struct Bench {
    folder: tempfile::TempDir,
    workspace: Workspace,
}

impl Bench {
    /// Commands are separated by semicolons.
    #[track_caller]
    fn new(dimensions: Dimensions, script: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut bench = Self { workspace: Workspace::new(folder.path(), dimensions), folder };
        bench.run(script);
        bench.warnings();
        bench
    }

    #[track_caller]
    fn planar(script: &str) -> Self {
        Self::new(Dimensions::Two, script)
    }

    fn attempt(&mut self, script: &str) -> Result<Change, Error> {
        self.workspace.run(Script::parse("script", &script.replace(';', "\n"), self.workspace.dimensions())?)
    }

    /// Gives what was said.
    #[track_caller]
    fn run(&mut self, script: &str) -> String {
        self.attempt(script).unwrap().summary.join("\n")
    }

    /// Gives the error, which must leave the effect as it was.
    #[track_caller]
    fn refuses(&mut self, script: &str) -> Error {
        let before = self.system();
        let error = self.attempt(script).unwrap_err();
        assert_eq!(self.system(), before);
        error
    }

    fn warnings(&mut self) -> String {
        self.workspace.take_warnings().iter().map(|it| format!("[{}] {}\n", it.code, it.message)).collect()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn system(&mut self) -> System {
        self.workspace.effect().unwrap().system().clone()
    }

    /// One emitter's particles at a time.
    fn particles(&mut self, emitter: &str, time_ms: f64) -> Vec<Particle> {
        let effect = self.workspace.effect().unwrap();
        let index = effect.system().emitters.iter().position(|it| it.name == emitter).unwrap();
        let mut simulator = Simulator::new(&effect, PlayOptions::seeded(1));
        simulator.seek(time_ms);
        simulator.particles().into_iter().filter(|particle| particle.emitter as usize == index).collect()
    }
}

/// Asserts that there are particles, and that `new` are where `place` puts `old`.
#[track_caller]
fn assert_placed(old: &[Particle], new: &[Particle], place: impl Fn([f32; 3]) -> [f32; 3]) {
    assert!(!old.is_empty());
    assert_eq!(old.len(), new.len());
    for (old, new) in old.iter().zip(new) {
        let wanted = place(old.position);
        assert!(
            (0..3).all(|axis| (wanted[axis] - new.position[axis]).abs() < 0.02),
            "{:?}, not {wanted:?}",
            new.position
        );
    }
}

#[track_caller]
fn assert_holds(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "{text:?} lacks {part:?}");
}
