//! As much of Godot's C interface as it takes to register classes whose methods take and give variants.
//!
//! The `godot` crate would do this, but is under a licence that the project does not ship.

// This module is the language boundary.
#![allow(unsafe_code)]

mod class;
mod interface;
mod variant;

pub use class::{Class, Method, register, unregister};
pub use interface::{GetProcAddress, Pointer, load};
pub use variant::{Argument, Arguments, Variant};
