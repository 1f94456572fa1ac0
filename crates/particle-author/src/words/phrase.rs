//! Describes fields by the phrases in their rows.

use super::{name_of, number, point};
use particle_core::model::{ColorStop, Curve, Interp};
use particle_core::table::{Kind, Record, Row};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A clause for each field that is set, in the order of the help. `special` words those whose rows have no phrase.
pub(super) fn clauses<T: Record + Serialize>(
    record: &T,
    planar: bool,
    special: impl Fn(&str) -> Option<String>,
) -> Vec<String> {
    let fields = serde_json::to_value(record).unwrap_or_default();
    let mut rows: Vec<_> = T::TABLE.rows.iter().filter(|row| row.flag.is_some()).collect();
    rows.sort_by_key(|row| row.flag.map(|flag| flag.heading));
    let clause = |row: &Row| match row.phrase {
        "" => special(row.key),
        _ => Some(phrase(row, fields.get(row.key)?, planar)),
    };
    rows.into_iter().filter_map(clause).filter(|clause| !clause.is_empty()).collect()
}

fn phrase(row: &Row, value: &Value, planar: bool) -> String {
    if let (Some(on), Some((if_on, if_off))) = (value.as_bool(), row.phrase.split_once('|')) {
        return if on { if_on } else { if_off }.into();
    }
    if let Some(fraction) = value.as_f64().filter(|_| row.phrase.contains("{%}")) {
        return row.phrase.replace("{%}", &number(fraction * 100.0));
    }
    if let Some(along) = Curve::deserialize(value).ok().filter(|_| row.key.starts_with("trail")) {
        return row.phrase.replace("{}", &curve_along(&along));
    }
    let mut values = parts(row.kind, value, planar).into_iter();
    row.phrase.split("{}").flat_map(|text| [text.into(), values.next().unwrap_or_default()]).collect()
}

/// Each number, vector, curve or word in a value.
fn parts(kind: Kind, value: &Value, planar: bool) -> Vec<String> {
    let part = match (kind, value) {
        _ if kind.is_vector() => Deserialize::deserialize(value).map(|vector| point(vector, planar)).ok(),
        _ if kind.is_curve() => Curve::deserialize(value).as_ref().map(curve).ok(),
        (Kind::Record(table), _) => {
            return table.rows.iter().flat_map(|row| parts(row.kind, &value[row.key], planar)).collect();
        }
        (Kind::Array(item, _) | Kind::List(item), Value::Array(items)) => {
            return items.iter().flat_map(|value| parts(*item, value, planar)).collect();
        }
        (Kind::Number, _) => value.as_f64().map(number),
        (Kind::Text, Value::String(name)) => Some(format!("{name:?}")),
        (_, Value::String(word)) => Some(word.clone()),
        _ => Some(value.to_string()),
    };
    Vec::from_iter(part)
}

/// As `#ffffff at 0%, #ff8800 at 100%`.
pub(super) fn stops(stops: &[ColorStop]) -> String {
    Vec::from_iter(stops.iter().map(|stop| format!("{} at {}%", stop.color, number(stop.at * 100.0)))).join(", ")
}

/// A curve over life.
pub(super) fn curve(curve: &Curve) -> String {
    curve_over(curve, "life", ["birth", "death"])
}

/// A curve along a trail, a strip or a beam.
fn curve_along(curve: &Curve) -> String {
    curve_over(curve, "the way", ["the head", "the tail"])
}

fn curve_over(curve: &Curve, span: &str, [start, end]: [&str; 2]) -> String {
    let keys: Vec<_> =
        curve.keys.iter().map(|key| format!("{} at {}%", number(key.value), number(key.at * 100.0))).collect();
    match curve.interp {
        _ if !keys.is_empty() => format!("{} of {span}", keys.join(", ")),
        interp if interp == Interp::Constant || curve.from == curve.to => format!("{} throughout", number(curve.from)),
        interp => format!("{} at {start} to {} at {end}, {}", number(curve.from), number(curve.to), name_of(interp)),
    }
}
