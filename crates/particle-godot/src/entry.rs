//! What Godot calls as it loads the library.

#![allow(unsafe_code)]

use crate::effect::NativeEffect;
use crate::gdextension::{GetProcAddress, Pointer, load, register, unregister};
use crate::play::NativePlay;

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
        register::<NativeEffect>();
        register::<NativePlay>();
    }
}

extern "C" fn deinitialize(_: Pointer, level: u32) {
    if level == SCENE_LEVEL {
        unregister::<NativePlay>();
        unregister::<NativeEffect>();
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
        load(get, library)
    }
}
