//! Holds today's product to what each release promised. `tests/released/README.md` says how.

mod playback;
// A frozen program cannot follow a deprecation or a new lint.
#[allow(deprecated, clippy::all)]
#[path = "../../released/0.1/rust/mod.rs"]
mod program_0_1;
#[cfg(unix)]
mod scripts;
