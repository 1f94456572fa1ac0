//! What `bind` calls each field, and where that is in an emitter.

use super::{flag_name, kebab};
use particle_core::model::Emitter;
use particle_core::program::Gain;
use particle_core::table::{Kind, Record, Row, Spelling, Table, Unit};
use std::sync::LazyLock;

/// Stands for the index of a list's item in a pointer.
const ITEM: &str = "#";

/// A number, a vector or a colour of an emitter. The core says which of them can be bound.
pub struct NamedField {
    pub name: String,
    pointer: String,
    /// The innermost.
    pub row: &'static Row,
}

/// A whole vector comes before its components.
pub static FIELDS: LazyLock<Vec<NamedField>> = LazyLock::new(|| {
    let mut fields = Vec::new();
    collect(Emitter::TABLE, "", "", &mut fields);
    fields
});

/// `prefix` goes before the name of each of the table's fields.
fn collect(table: &Table, parent: &str, prefix: &str, fields: &mut Vec<NamedField>) {
    for row in table.rows {
        let pointer = format!("{parent}/{}", row.key);
        let has_components = row.flag.is_some_and(|flag| matches!(flag.spelling, Spelling::Components(_)));
        let name = match Gain::at(&pointer) {
            Some(gain) => format!("{gain:?}").to_lowercase(),
            None if pointer == "/extent/size" => "box-size".into(),
            None => format!("{prefix}{}", if has_components { kebab(row.key) } else { flag_name(row) }),
        };
        let mut add = |name: String, pointer: String| fields.push(NamedField { name, pointer, row });
        match row.kind {
            kind if kind.is_curve() || matches!(row.key, "colorGradient" | "trailGradient") => add(name, pointer),
            Kind::Number | Kind::Whole(_) | Kind::Color => add(name, pointer),
            Kind::List(Kind::Color) => add(name, format!("{pointer}/{ITEM}")),
            Kind::Array(_, length) => {
                let stem = if has_components { format!("{prefix}{}", flag_name(row)) } else { format!("{name}-") };
                add(name, pointer.clone());
                for (axis, letter) in ["x", "y", "z"].iter().enumerate().take(length) {
                    add(format!("{stem}{letter}"), format!("{pointer}/{axis}"));
                }
            }
            Kind::Record(inner) if row.flag.is_none() && row.key != "light" => collect(inner, &pointer, "", fields),
            Kind::Record(inner) => collect(inner, &pointer, &format!("{name}-"), fields),
            Kind::List(Kind::Record(inner)) => {
                collect(inner, &format!("{pointer}/{ITEM}"), &format!("{}-", name.trim_end_matches('s')), fields);
            }
            _ => {}
        }
    }
}

impl NamedField {
    /// The one with this name, or with its flag's other name.
    pub fn called(name: &str) -> Option<&'static Self> {
        let has_alias = |field: &&Self| field.row.flag.is_some_and(|flag| flag.alias == Some(name));
        FIELDS.iter().find(|field| field.name == name).or_else(|| FIELDS.iter().find(has_alias))
    }

    /// The one that a flag sets, or a part of which it does.
    pub fn set_by(flag: &str) -> Option<&'static Self> {
        let endings = ["-from", "-to", "-curve", "-keys", "-gradient"];
        let curve = endings.iter().find_map(|ending| Self::called(flag.strip_suffix(ending)?));
        Self::called(flag).or(curve.filter(|field| Gain::at(&field.pointer).is_some()))
    }

    /// The one at a pointer, and its index if it is in a list.
    pub fn at(pointer: &str) -> Option<(&'static Self, Option<usize>)> {
        FIELDS.iter().find_map(|field| {
            let step = field.pointer.split('/').position(|step| step == ITEM);
            let index = step.and_then(|step| pointer.split('/').nth(step)?.parse().ok());
            (field.pointer(index.unwrap_or(0)) == pointer).then_some((field, index))
        })
    }

    /// From its emitter. `index` matters only if it is in a list.
    pub fn pointer(&self, index: usize) -> String {
        self.pointer.replace(ITEM, &index.to_string())
    }

    pub fn is_color(&self) -> bool {
        self.row.unit == Unit::Color || Gain::at(&self.pointer) == Some(Gain::Color)
    }

    /// The pointer of the list that it is in, if any.
    pub fn list(&self) -> Option<&str> {
        self.pointer.split_once(ITEM).map(|(list, _)| list.trim_end_matches('/'))
    }
}

/// What a message calls the field at a pointer, as `speed` or `collider-bounce (index 1)`.
pub fn field_at(pointer: &str) -> String {
    match NamedField::at(pointer) {
        Some((field, Some(index @ 1..))) => format!("{} (index {index})", field.name),
        Some((field, _)) => field.name.clone(),
        None => pointer.into(),
    }
}

/// As `the speed field of "plume"`, or with no emitter `the global wind`.
pub fn field_of(emitter: Option<&str>, pointer: &str) -> String {
    match emitter {
        Some(name) => format!("the {} field of {name:?}", field_at(pointer)),
        None => format!("the global {}", field_at(pointer)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_field_has_a_name_of_its_own_which_leads_back_to_it() {
        for field in FIELDS.iter() {
            assert_eq!(NamedField::called(&field.name).unwrap().pointer, field.pointer, "{}", field.name);
            assert_eq!(NamedField::at(&field.pointer(2)).unwrap().0.name, field.name);
        }
    }
}
