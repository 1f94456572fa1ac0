//! Parameters, and births on demand.

use super::{ParticlePlay, with_play};
use crate::boundary::{Flags, Tagged, put, read_or_zero, text};
use crate::status::{ParticleStatus, bad_argument};
use particle_core::{EmitOptions, ParamValue};
use std::ffi::c_char;

/// Sets a parameter that is a number, within its range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn particle_play_set_number(
    play: *mut ParticlePlay,
    name: *const c_char,
    value: f64,
) -> ParticleStatus {
    with_play(play, |play| Ok(play.simulator.set(unsafe { text(name, "name") }?, value)?))
}

/// Sets a point, a vector or a colour.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn particle_play_set_vector(
    play: *mut ParticlePlay,
    name: *const c_char,
    x: f64,
    y: f64,
    z: f64,
) -> ParticleStatus {
    with_play(play, |play| Ok(play.simulator.set(unsafe { text(name, "name") }?, [x, y, z])?))
}

/// Puts a parameter back to its default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn particle_play_unset(play: *mut ParticlePlay, name: *const c_char) -> ParticleStatus {
    with_play(play, |play| Ok(play.simulator.unset(unsafe { text(name, "name") }?)?))
}

/// Writes a parameter's value now to three doubles. A number goes in all three.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn particle_play_get(
    play: *const ParticlePlay,
    name: *const c_char,
    value: *mut f64,
) -> ParticleStatus {
    with_play(play, |play| {
        let now = match play.simulator.get(unsafe { text(name, "name") }?)? {
            ParamValue::Number(number) => [number; 3],
            ParamValue::Vector(vector) => vector,
            _ => return bad_argument("that parameter is neither a number nor a vector"),
        };
        unsafe { put(value.cast(), "value", || Ok(now)) }
    })
}

/// Uses `count`, and not the amount that a link would give.
pub const PARTICLE_EMIT_COUNT: u32 = 1;
/// Uses `position`.
pub const PARTICLE_EMIT_POSITION: u32 = 2;
/// Uses `velocity`.
pub const PARTICLE_EMIT_VELOCITY: u32 = 4;
/// Uses `direction`.
pub const PARTICLE_EMIT_DIRECTION: u32 = 8;
/// Uses `color`.
pub const PARTICLE_EMIT_COLOR: u32 = 16;

/// Where and how to emit, in the game's world. What the flags do not name is as it was authored.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ParticleEmitOptions {
    pub size: u32,
    /// Any of `PARTICLE_EMIT_*`.
    pub flags: u32,
    pub count: u32,
    /// Where the emitter's shape is centred.
    pub position: [f32; 3],
    /// Is added to each particle's own.
    pub velocity: [f32; 3],
    /// Where the effect's forward direction points, as along a hit's normal.
    pub direction: [f32; 3],
    /// Multiplies each particle's. It is sRGB, from 0 to 1.
    pub color: [f32; 3],
}

// SAFETY: it starts with its size, and holds only numbers.
unsafe impl Tagged for ParticleEmitOptions {}

/// Gives birth to an emitter's particles now. `born` gets how many the cap let through. It and `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn particle_play_emit(
    play: *mut ParticlePlay,
    emitter: *const c_char,
    options: *const ParticleEmitOptions,
    born: *mut u32,
) -> ParticleStatus {
    with_play(play, |play| {
        let emitter = unsafe { text(emitter, "emitter") }?;
        let given = unsafe { read_or_zero(options, "options") }?;
        let flags = Flags::new(given.flags, 2 * PARTICLE_EMIT_COLOR - 1)?;
        let mut options = EmitOptions::default();
        options.position = flags.has(PARTICLE_EMIT_POSITION).then_some(given.position);
        options.velocity = flags.has(PARTICLE_EMIT_VELOCITY).then_some(given.velocity);
        options.direction = flags.has(PARTICLE_EMIT_DIRECTION).then_some(given.direction);
        options.color = flags.has(PARTICLE_EMIT_COLOR).then_some(given.color);
        let count = flags.has(PARTICLE_EMIT_COUNT).then_some(given.count);
        let mut emit = || Ok(play.simulator.emit(emitter, count, &options)?);
        if born.is_null() { emit().map(drop) } else { unsafe { put(born, "born", emit) } }
    })
}
