//! An effect for each row of the field table, in which that field is set and matters. They are built from the rows
//! alone, so a new field has one at once.

use particle_author::Dimensions;
use particle_core::model::{Emitter, Link, System};
use particle_core::table::{Kind, Record, Row, Table, Unit};
use proptest::prelude::*;
use proptest::test_runner::TestRng;
use serde_json::{Value, json};

/// Fields that say which object this is, or where it belongs.
const IDENTITY: [&str; 6] = ["name", "parent", "emitter", "mode", "on", "trigger"];

pub struct Specimen {
    /// The field's pointer, as `/emitters/0/forces/drag`.
    pub pointer: String,
    pub row: &'static Row,
    pub system: System,
}

/// One for each field, with values that `random` draws.
pub fn specimens(dimensions: Dimensions, random: &mut TestRng) -> Vec<Specimen> {
    let mut fields = Vec::new();
    collect(Emitter::TABLE, "/emitters/0", &mut fields);
    collect(particle_core::model::Forces::TABLE, "/forces", &mut fields);
    collect(Link::TABLE, "/subEmitters/0", &mut fields);
    fields.retain(|(_, _, row)| !(row.spatial && dimensions.is_planar()));
    let specimen = |(parent, table, row): (String, &'static Table, &'static Row)| {
        let mut document = plain(dimensions, &parent, row);
        let mut next = Some(row);
        while let Some(row) = next {
            let object = document.pointer_mut(&parent).unwrap();
            if object.get(row.key).is_none() || row.key != "sprite" {
                object[row.key] = sample(row, row.kind, random);
            }
            next = row.needs.and_then(|key| table.row(key));
        }
        let system: System = serde_json::from_value(document).unwrap();
        assert_eq!(system.check(), [], "{parent}/{}", row.key);
        Specimen { pointer: format!("{parent}/{}", row.key), row, system }
    };
    fields.into_iter().map(specimen).collect()
}

/// Each field that is set by one flag or is one number of a solid: its object's pointer, that table, and its row.
fn collect(table: &'static Table, pointer: &str, fields: &mut Vec<(String, &'static Table, &'static Row)>) {
    for row in table.rows.iter().filter(|row| !IDENTITY.contains(&row.key)) {
        match row.kind {
            Kind::Record(inner) if row.flag.is_none() => collect(inner, &format!("{pointer}/{}", row.key), fields),
            Kind::List(Kind::Record(inner)) if row.flag.is_none() => {
                collect(inner, &format!("{pointer}/{}/0", row.key), fields);
            }
            _ => fields.push((pointer.into(), table, row)),
        }
    }
}

/// An effect that has the object at `parent`, of a sort that `row` applies to.
fn plain(dimensions: Dimensions, parent: &str, row: &Row) -> Value {
    let z = if dimensions.is_planar() { 0 } else { 32 };
    let emitter = |name: &str, emission: Value| {
        json!({
            "name": name, "shape": "point", "position": [30, 34, z], "extent": {"radius": 20, "size": [1, 1, 1]},
            "emission": emission, "lifetimeMs": 730, "speed": 24, "direction": [1, 2, z / 32],
            "forces": {}, "particle": {"sprite": "square"},
        })
    };
    let burst = json!({"mode": "burst", "count": 3, "atMs": 20, "intervalMs": 130});
    // The rate has a start, since one that gains its first would get other random draws.
    let is_of_burst = ["count", "atMs", "intervalMs", "repeat", "even"].contains(&row.key);
    let mut document = json!({
        "dimensions": 2 + z / 32, "field": {"width": 64, "height": 64, "depth": 64}, "durationMs": 1000, "fps": 30,
        "loop": false, "forces": {},
        "emitters": [emitter("a", if is_of_burst { burst.clone() } else { json!({"mode": "rate", "rate": 17, "startMs": 3}) })],
    });
    let first = &mut document["emitters"][0];
    if parent.ends_with("/beam") || row.key == "place" {
        first["beam"] = json!({"from": [10, 20, z], "to": [50, 44, z / 2], "width": 3, "jitter": 4});
        first["particle"]["sizeCurve"] = json!({"interp": "linear", "from": 2, "to": 1});
    }
    match row.key {
        "ringThickness" => first["particle"]["sprite"] = "ring".into(),
        "cellBlend" => first["particle"]["spriteGrid"] = json!([2, 2]),
        "trailWidthCurve" | "trailOpacityCurve" | "trailGradient" => first["particle"]["trailMs"] = 240.into(),
        _ => {}
    }
    if parent.ends_with("/material") {
        first["material"] = json!({});
    }
    let shape = row.shapes.first().copied();
    match parent.split('/').rev().take(2).collect::<Vec<_>>()[..] {
        ["0", "subEmitters"] => {
            document["emitters"].as_array_mut().unwrap().push(emitter("b", burst));
            document["subEmitters"] = json!([{"parent": "a", "on": "death", "emitter": "b"}]);
        }
        ["0", list @ ("colliders" | "attractors")] => {
            let solid = match list {
                "colliders" => json!({
                    "shape": shape.unwrap_or("plane"), "position": [34, 42, z], "normal": [0, -1, 0], "bounce": 0.5,
                }),
                _ => json!({"position": [10, 5, z], "strength": 40}),
            };
            document.pointer_mut(parent.rsplitn(3, '/').last().unwrap()).unwrap()[list] = json!([solid]);
        }
        _ => document["emitters"][0]["shape"] = shape.unwrap_or("point").into(),
    }
    document
}

/// A value of an everyday size for its unit.
fn sample(row: &Row, kind: Kind, random: &mut TestRng) -> Value {
    let number = |random: &mut TestRng| {
        let usual = match row.unit {
            Unit::Measure { length: 1, time } => 8.0 * 2_f64.powi(-time),
            Unit::Measure { length: -1, .. } => 0.05,
            Unit::Measure { time: -1, .. } if row.flag.is_some_and(|flag| flag.value_name == "DEG_PER_S") => 90.0,
            Unit::Measure { time: -1, .. } => 2.5,
            Unit::DURATION | Unit::Instant => 240.0,
            Unit::Orientation => 100.0,
            Unit::Point => 30.0,
            Unit::Extents => 12.0,
            _ => 2.0_f64.min(row.max * 0.6),
        };
        (usual * random.random_range(0.6..1.4) * 1000.0).round() / 1000.0
    };
    match kind {
        Kind::Number => number(random).into(),
        Kind::Whole(_) => random.random_range(2..5).into(),
        Kind::Switch => true.into(),
        Kind::Text if row.key == "image" => "3x2:/wCAAP9A".into(),
        Kind::Text => "star".into(),
        Kind::Color => format!("#{:06x}", random.random_range(0..1 << 24)).into(),
        Kind::Choice(names) => (*names().last().unwrap()).into(),
        _ if kind.is_curve() => json!({"interp": "ease-in", "from": number(random), "to": number(random)}),
        Kind::Array(item, length) => (0..length).map(|_| sample(row, *item, random)).collect(),
        Kind::List(item) => (0..2).map(|_| sample(row, *item, random)).collect(),
        Kind::Record(table) if table.name == "Bounds" => {
            json!({"min": [0, 0, 0], "max": [60, 40.0 + number(random), 60]})
        }
        Kind::Record(table) => table.rows.iter().map(|part| (part.key, sample(part, part.kind, random))).collect(),
    }
}
