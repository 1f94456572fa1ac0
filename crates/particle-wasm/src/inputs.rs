//! Parameters, and births on demand. Each is named by its index in the system, and points are in the game's world.

use crate::Port;
use crate::play::Play;
use particle_core::model::Param;
use particle_core::{Effect, EmitOptions, ParamValue};

fn param(effect: &Effect, index: usize) -> &Param {
    &effect.system().params[index]
}

/// Answers with the reason that the bytes name no emitter, or no parameter.
#[unsafe(no_mangle)]
pub extern "C" fn play_unknown(port: &mut Port, play: &Play, is_emitter: bool) {
    let name = String::from_utf8_lossy(&port.bytes);
    let simulator = &play.simulator;
    let found =
        if is_emitter { simulator.effect().emitter_index(&name).map(drop) } else { simulator.get(&name).map(drop) };
    port.explain(found);
}

/// The slots are the value. On failure, returns false and answers with the reason.
#[unsafe(no_mangle)]
pub extern "C" fn play_set(port: &mut Port, play: &mut Play, index: usize) -> bool {
    let effect = play.simulator.effect().clone();
    let param = param(&effect, index);
    let vector = [0, 1, 2].map(|slot| port.slots[slot]);
    let value = match param {
        Param { default: Some(_), .. } => ParamValue::Number(vector[0]),
        Param { point: Some(_), .. } => ParamValue::Vector(play.space.point_in(vector)),
        _ => ParamValue::Vector(vector),
    };
    port.explain(play.simulator.set(&param.name, value)).is_some()
}

/// Puts a parameter back to its default.
#[unsafe(no_mangle)]
pub extern "C" fn play_unset(play: &mut Play, index: usize) {
    let effect = play.simulator.effect().clone();
    // It fails only for an unknown name.
    _ = play.simulator.unset(&param(&effect, index).name);
}

/// Returns whether a parameter is a vector. Results: its value.
#[unsafe(no_mangle)]
pub extern "C" fn play_get(port: &mut Port, play: &Play, index: usize) -> bool {
    let param = param(play.simulator.effect(), index);
    let (value, is_vector) = match play.simulator.get(&param.name) {
        Ok(ParamValue::Vector(point)) if param.point.is_some() => (play.space.point_out(point), true),
        Ok(ParamValue::Vector(vector)) => (vector, true),
        Ok(ParamValue::Number(number)) => ([number; 3], false),
        _ => ([0.0; 3], false),
    };
    port.slots[..3].copy_from_slice(&value);
    is_vector
}

/// Returns how many were born.
///
/// The slots are the position (0), the velocity (3), the direction (6), the colour (9) and the count (12). Each is NaN
/// if it is left out.
#[unsafe(no_mangle)]
pub extern "C" fn play_emit(port: &Port, play: &mut Play, emitter: usize) -> u32 {
    let Play { simulator, space, .. } = play;
    let mut options = EmitOptions::default();
    options.position = port.optional(0).map(|point| space.point_in(point.map(f64::from)).map(|part| part as f32));
    options.velocity = port.optional(3).map(|vector| space.vector_in(vector));
    options.direction = port.optional(6).map(|vector| space.vector_in(vector));
    options.color = port.optional(9);
    let count = port.optional(12).map(|[count]| count as u32);
    let effect = simulator.effect().clone();
    // It fails only where the mount has made a number overflow.
    simulator.emit(&effect.system().emitters[emitter].name, count, &options).unwrap_or(0)
}
