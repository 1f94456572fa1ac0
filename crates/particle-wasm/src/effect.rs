//! Compiling a system, and what can be asked of it.

use crate::Port;
use particle_core::{Effect, Sprite, asset};

/// Compiles the JSON in the bytes. On failure, returns null and answers with the message.
#[unsafe(no_mangle)]
pub extern "C" fn effect_new(port: &mut Port) -> Option<Box<Effect>> {
    let text = std::mem::take(&mut port.bytes);
    port.explain(Effect::from_json(&String::from_utf8_lossy(&text))).map(Box::new)
}

/// Frees an effect. Plays that are under way hold their own reference to it.
#[unsafe(no_mangle)]
pub extern "C" fn effect_free(_: Box<Effect>) {}

/// The most particles that can be alive at once.
#[unsafe(no_mangle)]
pub extern "C" fn effect_projection(effect: &Effect) -> f64 {
    effect.projection().total as f64
}

/// The longest that a particle and its descendants last, in ms.
#[unsafe(no_mangle)]
pub extern "C" fn effect_reach(effect: &Effect) -> f64 {
    effect.reach_ms()
}

/// Results: its anchor, and the scale that gives it its world size.
#[unsafe(no_mangle)]
pub extern "C" fn effect_placement(port: &mut Port, effect: &Effect) {
    let pose = effect.pose_at([0.0; 3]);
    port.answer_floats(0, &pose.anchor);
    port.answer_floats(3, &[pose.scale]);
}

/// Answers with a sprite's name. Returns 0 past the last sprite, 1 for the disc, 2 for a built-in, and 3 for a name
/// that the game may supply.
#[unsafe(no_mangle)]
pub extern "C" fn effect_sprite(port: &mut Port, effect: &Effect, index: usize) -> u32 {
    let (kind, name) = match effect.sprites().get(index) {
        None => (0, ""),
        Some(Sprite::Disc) => (1, ""),
        Some(Sprite::Builtin(sprite)) => (2, sprite.name()),
        Some(Sprite::Named(name)) => (3, name.as_str()),
    };
    port.answer_bytes(name.into());
    kind
}

/// Answers with the files to try for the sprite that the bytes name, joined by `\`, which no path holds. If the name
/// can mean no file, returns false and answers with the reason.
#[unsafe(no_mangle)]
pub extern "C" fn sprite_paths(port: &mut Port) -> bool {
    let paths = asset::sprite_paths(&String::from_utf8_lossy(&port.bytes));
    let is_usable = paths.is_ok();
    port.answer_bytes(paths.map_or_else(|error| error.to_string(), |paths| paths.join("\\")).into_bytes());
    is_usable
}

/// Answers with the pixels of the square built-in that the bytes name. Returns its side, or 0 if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn builtin_pixels(port: &mut Port) -> usize {
    let Some(picture) = asset::builtin_picture(&String::from_utf8_lossy(&port.bytes)) else { return 0 };
    port.answer_bytes(picture.pixels.into_flattened());
    picture.size[0] as usize
}
