//! What the field table's rows are called on the command line.

use particle_core::model::Key;
use particle_core::table::{Row, Spelling, Table};

/// `speedSpread` as `speed-spread`, `spin3d` as `spin-3d`, and `trailMs` as `trail`.
pub fn kebab(key: &str) -> String {
    let mut name = String::new();
    for c in key.strip_suffix("Ms").unwrap_or(key).chars() {
        let starts_word = c.is_ascii_uppercase() || c.is_ascii_digit() && name.ends_with(char::is_alphabetic);
        name.extend(starts_word.then_some('-'));
        name.push(c.to_ascii_lowercase());
    }
    name
}

/// A row's flag, with no dashes in front. For one with a flag for each component, it is their prefix.
pub fn flag_name(row: &Row) -> String {
    row.flag.and_then(|flag| flag.name).map_or_else(|| kebab(row.key), String::from)
}

/// The name that a curve's flags start with, such as `size`.
pub fn curve_name(row: &Row) -> String {
    kebab(row.key.trim_end_matches("Curve"))
}

/// The flag that sets the value at a JSON pointer.
pub fn flag_at(table: &'static Table, pointer: &str) -> String {
    let rows = table.along(pointer);
    let last = pointer.rsplit('/').next().unwrap_or_default();
    let Some(row) = rows.iter().find(|row| row.flag.is_some()).or(rows.last()) else { return pointer.into() };
    let name = flag_name(row);
    match row.flag.map(|flag| flag.spelling) {
        _ if last == "at" && row.key == "ramp" => format!("--{name}: the brightness after each @"),
        _ if last == "at" && row.key.starts_with("trail") => format!("--{name}: the share of the way after each @"),
        _ if last == "at" => format!("--{name}: the share of life after each @"),
        Some(Spelling::Ends) if matches!(last, "from" | "to") => format!("--{}-{last}", curve_name(row)),
        Some(Spelling::Components(_)) => format!("--{name}{}", ["x", "y", "z"][last.parse().unwrap_or(0)]),
        _ => format!("--{name}"),
    }
}

/// A curve's keys as their flag takes them, with each number written by `number`.
pub fn spell_keys(keys: &[Key], number: fn(f64) -> String) -> String {
    let key = |key: &Key| {
        let handles = key.handles.map(|handles| format!("bezier({})", handles.map(number).join(",")));
        let way = handles.or(key.interp.map(super::name_of)).map_or(String::new(), |way| format!(":{way}"));
        format!("{}@{}{way}", number(key.value), number(key.at))
    };
    keys.iter().map(key).collect::<Vec<_>>().join(",")
}
