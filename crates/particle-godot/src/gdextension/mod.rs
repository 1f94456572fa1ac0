//! As much of Godot's C interface as it takes to register classes whose methods take and give variants.
//!
//! The `godot` crate would do this, but is under a licence that the project does not ship.

// This module is the language boundary.
#![allow(unsafe_code)]

mod class;
mod interface;
mod variant;

pub use class::{Class, Method};
pub use variant::{Argument, Arguments, Variant};

use crate::effect::NativeEffect;
use crate::play::NativePlay;
use interface::{GetProcAddress, Pointer};

/// When a scene's classes are registered.
const SCENE_LEVEL: u32 = 2;

#[repr(C)]
struct Initialization {
    minimum_level: u32,
    userdata: Pointer,
    initialize: extern "C" fn(Pointer, u32),
    deinitialize: extern "C" fn(Pointer, u32),
}

extern "C" fn initialize(_: Pointer, level: u32) {
    if level == SCENE_LEVEL {
        class::register::<NativeEffect>();
        class::register::<NativePlay>();
    }
}

extern "C" fn deinitialize(_: Pointer, level: u32) {
    if level == SCENE_LEVEL {
        class::unregister::<NativePlay>();
        class::unregister::<NativeEffect>();
    }
}

/// The entry that `particle_fx.gdextension` names.
#[unsafe(no_mangle)]
unsafe extern "C" fn particle_fx_init(
    get: GetProcAddress,
    library: Pointer,
    initialization: *mut Initialization,
) -> bool {
    let wanted =
        Initialization { minimum_level: SCENE_LEVEL, userdata: std::ptr::null_mut(), initialize, deinitialize };
    // SAFETY: Godot passes its own function, and room for that struct.
    unsafe {
        initialization.write(wanted);
        interface::load(get, library)
    }
}
