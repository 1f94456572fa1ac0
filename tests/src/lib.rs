//! Runs the real binaries in temporary folders.

use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The project's root.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The folder of the binaries: `PARTICLE_BIN`, or where `cargo test --workspace` has just built them.
pub fn binaries() -> PathBuf {
    let built = || std::env::current_exe().unwrap().ancestors().nth(2).unwrap().to_owned();
    let folder = std::env::var_os("PARTICLE_BIN").map_or_else(built, PathBuf::from);
    let binary = folder.join(format!("particle-2d{}", std::env::consts::EXE_SUFFIX));
    assert!(binary.exists(), "{} is not built; run cargo test --workspace", binary.display());
    folder
}

/// How a command ended.
#[derive(Debug)]
pub struct Outcome {
    /// Its exit status, or none if a signal ended it.
    pub status: Option<i32>,
    /// Its stdout.
    pub out: String,
    /// Its stderr.
    pub err: String,
}

impl Outcome {
    /// Runs a command to its end.
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!err.contains("panicked"), "{command:?}: {err}");
        Self { status: output.status.code(), out, err }
    }

    /// Asserts its exit status.
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{self:#?}");
        self
    }

    /// Asserts that stdout holds `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.out.contains(text), "stdout lacks {text:?}:\n{}", self.out);
        self
    }

    /// Asserts that stderr starts with the binary's name and holds `text`.
    #[track_caller]
    pub fn complains(self, text: &str) -> Self {
        assert!(self.err.starts_with("particle-") && self.err.contains(text), "stderr lacks {text:?}:\n{}", self.err);
        self
    }

    /// Asserts that stderr is empty.
    #[track_caller]
    pub fn quietly(self) -> Self {
        assert_eq!(self.err, "");
        self
    }

    /// Its stdout, parsed.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }
}

/// An empty folder in which one of the binaries runs.
pub struct Studio {
    folder: tempfile::TempDir,
    /// The binary's name.
    pub tool: &'static str,
}

impl Studio {
    /// For `particle-2d`.
    pub fn planar() -> Self {
        Self { folder: tempfile::tempdir().unwrap(), tool: "particle-2d" }
    }

    /// For `particle-3d`.
    pub fn spatial() -> Self {
        Self { tool: "particle-3d", ..Self::planar() }
    }

    /// One for each binary.
    pub fn both() -> [Self; 2] {
        [Self::planar(), Self::spatial()]
    }

    /// Another empty folder for the same binary.
    pub fn another(&self) -> Self {
        Self { tool: self.tool, ..Self::planar() }
    }

    /// A path in the folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The binary with these arguments, split as a shell would.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(binaries().join(self.tool));
        command.args(shlex::split(line).unwrap()).current_dir(self.path("")).stdin(Stdio::null());
        command
    }

    /// Runs the binary.
    pub fn run(&self, line: &str) -> Outcome {
        Outcome::of(&mut self.command(line))
    }

    /// Runs the binary, which must succeed.
    #[track_caller]
    pub fn ok(&self, line: &str) -> Outcome {
        self.run(line).exits(0)
    }

    /// Runs the binary, which must fail with this status and leave every file as it was.
    #[track_caller]
    pub fn refuses(&self, status: i32, line: &str) -> Outcome {
        // Where a folder cannot be locked, as on Windows, an empty file is, and stays.
        let files = || Vec::from_iter(self.files().into_iter().filter(|(name, _)| !name.ends_with(".lock")));
        let before = files();
        let outcome = self.run(line).exits(status);
        assert!(before == files(), "{line} changed the folder");
        outcome
    }

    /// Applies a script, which must succeed.
    #[track_caller]
    pub fn apply(&self, script: &str) -> Outcome {
        self.write("script.fx", script).ok("apply script.fx")
    }

    /// Runs a shell script with both binaries on the path. It stops at the first failure.
    pub fn shell(&self, script: &str) -> Outcome {
        let path = std::env::var_os("PATH").unwrap();
        let path = std::env::join_paths([binaries()].into_iter().chain(std::env::split_paths(&path))).unwrap();
        let mut shell = Command::new("sh");
        Outcome::of(shell.args(["-ec", script]).env("PATH", path).current_dir(self.path("")).stdin(Stdio::null()))
    }

    /// Writes a file.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    /// Writes the binary's default config.
    pub fn configure(&self, config: Value) -> &Self {
        self.write(&format!("{}.config.json", self.tool), config.to_string())
    }

    /// Reads a file.
    #[track_caller]
    pub fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// Reads a JSON file.
    #[track_caller]
    pub fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&self.bytes(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// What the log replays to.
    #[track_caller]
    pub fn system(&self) -> Value {
        self.ok("show --json").json()["system"].take()
    }

    /// The name and contents of everything directly in the folder, in order.
    pub fn files(&self) -> Vec<(String, Vec<u8>)> {
        let entries = std::fs::read_dir(self.path("")).unwrap().map(Result::unwrap);
        let file = |entry: std::fs::DirEntry| {
            (entry.file_name().into_string().unwrap(), std::fs::read(entry.path()).unwrap_or_default())
        };
        let mut files: Vec<_> = entries.map(file).collect();
        files.sort();
        files
    }

    /// A PNG's width, height and RGBA pixels.
    #[track_caller]
    pub fn picture(&self, name: &str) -> (u32, u32, Vec<[u8; 4]>) {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(self.bytes(name)));
        decoder.set_transformations(png::Transformations::ALPHA);
        let mut reader = decoder.read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut pixels).unwrap();
        (frame.width, frame.height, pixels.as_chunks().0.to_vec())
    }
}
