//! A system and its operations in plain words.

mod emitter;
mod field;
mod flag;
mod forces;
mod light;
mod look;
mod material;
mod names;
mod operation;
mod param;
mod phrase;

pub use emitter::{emitter, link, shape};
pub use field::{FIELDS, NamedField, field_at, field_of};
pub use flag::{curve_name, flag_at, flag_name, kebab, spell_keys};
pub use forces::{forces, forces_in, gravity};
pub use light::{light, shaded};
pub use look::{look, mesh_style};
pub use material::material;
pub use names::{misspelt, nearest, unknown_emitter, unknown_param};
pub use operation::operation;
pub use param::{bindings, param, placement};

use particle_core::model::{System, Vector};

/// A number to about four significant digits.
pub fn number(value: f64) -> String {
    if value != 0.0 && !(1e-4..1e9).contains(&value.abs()) {
        return format!("{value:.2e}");
    }
    let decimals = if value == 0.0 { 0 } else { (3.0 - value.abs().log10().floor()).max(0.0) as usize };
    let text = format!("{:.decimals$}", value + 0.0);
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
}

/// As `(1, 2)` or `(1, 2, 3)`.
pub fn point(vector: Vector, planar: bool) -> String {
    format!("({})", joined(vector, planar, ", "))
}

fn joined(vector: Vector, planar: bool, separator: &str) -> String {
    vector.map(number)[..if planar { 2 } else { 3 }].join(separator)
}

/// As `down`, or `along (1, 1)`.
pub fn way(vector: Vector, planar: bool) -> String {
    let [x, y, z] = [vector[0], vector[1], if planar { 0.0 } else { vector[2] }].map(|value| value.partial_cmp(&0.0));
    use std::cmp::Ordering::*;
    match [x, y, z].map(|order| order.unwrap_or(Equal)) {
        [Equal, Greater | Equal, Equal] => "up".into(),
        [Equal, Less, Equal] => "down".into(),
        [Greater, Equal, Equal] => "right (+x)".into(),
        [Less, Equal, Equal] => "left (-x)".into(),
        [Equal, Equal, Greater] => "forward (+z)".into(),
        [Equal, Equal, Less] => "back (-z)".into(),
        [_, Greater, _] => format!("upwards along {}", point(vector, planar)),
        [_, Less, _] => format!("downwards along {}", point(vector, planar)),
        _ => format!("along {}", point(vector, planar)),
    }
}

/// As `700` or `700 ± 100`.
fn spread(value: f64, spread: f64) -> String {
    if spread == 0.0 { number(value) } else { format!("{} ± {}", number(value), number(spread.abs())) }
}

/// As `a, b or c`.
pub fn list(items: &[String], conjunction: &str) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// As `a, b and 3 more`, where there are too many to list.
pub fn some(items: &[String]) -> String {
    const MOST: usize = 12;
    let more = (items.len() > MOST).then(|| format!("{} more", items.len() - MOST));
    list(&Vec::from_iter(items.iter().take(MOST).cloned().chain(more)), "and")
}

/// As `"a" and "b"`.
pub fn names(names: &[String]) -> String {
    some(&Vec::from_iter(names.iter().map(|name| format!("{name:?}"))))
}

/// As `1 particle` or `2 particles`.
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// The word that a file uses for one of the model's choices.
pub fn name_of(choice: impl serde::Serialize) -> String {
    serde_json::to_value(choice).ok().and_then(|value| value.as_str().map(String::from)).unwrap_or_default()
}

/// The field and the timeline.
pub fn setting(system: &System) -> String {
    let planar = system.is_planar();
    let extents = system.extents();
    let centre = point(extents.map(|extent| extent / 2.0), planar);
    format!("a field of {} with its centre at {centre}; {}", joined(extents, planar, " × "), timeline(system))
}

fn timeline(system: &System) -> String {
    let kind = if system.looping { "a loop" } else { "a one-shot" };
    let warm = if system.looping && system.prewarm { ", which starts in its steady state" } else { "" };
    format!("{kind} of {} ms at {} fps{warm}", system.duration_ms, system.fps)
}
