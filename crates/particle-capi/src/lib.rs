//! `particle-core` behind a stable C ABI. The comments of its exported items are those of `include/particle.h`, which
//! `tests/generated.rs` writes, and whose first comment gives the rules that all its functions share.

// This crate is a language boundary. `boundary` holds all that it does with a caller's pointers.
#![allow(unsafe_code)]
#![allow(clippy::missing_safety_doc, reason = "the header gives the rules once, for every function")]

mod assets;
mod atlas;
mod boundary;
mod effect;
mod handles;
mod play;
mod records;
mod status;
mod view;
