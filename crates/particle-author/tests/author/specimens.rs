//! An effect for each row of the field table, in which that field is set and matters. They are built from the rows
//! alone, so a new field has one at once.

use particle_author::Dimensions;
use particle_core::model::{Emitter, Link, System};
use particle_core::table::{Kind, Record, Row, Table, Unit};
use proptest::prelude::*;
use proptest::test_runner::TestRng;
use serde_json::{Value, json};

/// Fields that say which object this is, where it belongs, or what drives it.
const IDENTITY: [&str; 7] = ["name", "parent", "emitter", "mode", "on", "trigger", "bindings"];

/// A lopsided tetrahedron, as a document holds it.
const TETRAHEDRON: &str = "4x4:AYDgsdjc/39QyVieuAuwuahhwOAgTtAHAAABAAIAAAADAAEAAQADAAIAAgADAAAA";

/// What else is set, since a field may mean something else beside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Plain,
    /// Particles are drawn as meshes.
    Meshes,
    /// They are meshes that point along this word of `face`.
    Facing(&'static str),
    /// They are born from a mesh.
    MeshShape,
}

pub struct Specimen {
    /// The field's pointer, as `/emitters/0/forces/drag`.
    pub pointer: String,
    pub setting: Setting,
    pub row: &'static Row,
    pub system: System,
}

impl Specimen {
    /// What a failure calls it.
    pub fn name(&self) -> String {
        format!("{} ({}D, {:?})", self.pointer, self.system.dimensions, self.setting)
    }
}

/// One for each field in each of its settings, with values that `random` draws.
pub fn specimens(dimensions: Dimensions, random: &mut TestRng) -> Vec<Specimen> {
    let mut fields = Vec::new();
    collect(Emitter::TABLE, "/emitters/0", &mut fields);
    collect(particle_core::model::Forces::TABLE, "/forces", &mut fields);
    collect(Link::TABLE, "/subEmitters/0", &mut fields);
    fields.retain(|(_, _, row)| !(row.spatial && dimensions.is_planar()));
    let mut specimen = |(parent, table, row): &(String, &'static Table, &'static Row), setting: Setting| {
        let row = *row;
        let mut document = plain(dimensions, parent, row);
        arrange(&mut document["emitters"][0], row, setting);
        let mut next = Some(row);
        while let Some(row) = next {
            let object = document.pointer_mut(parent).unwrap();
            if object.get(row.key).is_none() || !["sprite", "mesh", "face"].contains(&row.key) {
                object[row.key] = sample(row, row.kind, random);
            }
            next = row.needs.and_then(|key| table.row(key));
        }
        let system: System = serde_json::from_value(document).unwrap();
        assert_eq!(system.check(), [], "{parent}/{}", row.key);
        Specimen { pointer: format!("{parent}/{}", row.key), setting, row, system }
    };
    let cases =
        fields.iter().flat_map(|field| settings(dimensions, field.1, field.2).into_iter().map(move |it| (field, it)));
    cases.map(|(field, setting)| specimen(field, setting)).collect()
}

fn settings(dimensions: Dimensions, table: &Table, row: &Row) -> Vec<Setting> {
    match (table.name, row.key) {
        _ if dimensions.is_planar() => vec![Setting::Plain],
        ("Extent", _) if row.shapes == ["mesh"] => vec![Setting::MeshShape],
        ("Extent", _) if row.suits("mesh") => vec![Setting::Plain, Setting::MeshShape],
        ("Emitter", "outward" | "even" | "spin") => vec![Setting::Plain, Setting::MeshShape],
        ("Look", "mesh" | "meshExtents") => vec![Setting::Meshes],
        ("Look", "face") => {
            vec![Setting::Plain, Setting::Meshes, Setting::Facing("velocity"), Setting::Facing("outward")]
        }
        ("Look" | "Material", _) | ("Collider", "particleRadius" | "spinDamping") => {
            vec![Setting::Plain, Setting::Meshes]
        }
        _ => vec![Setting::Plain],
    }
}

/// Puts an emitter in a setting, in which `row` matters.
fn arrange(emitter: &mut Value, row: &Row, setting: Setting) {
    match setting {
        Setting::Plain => return,
        Setting::MeshShape => {
            emitter["shape"] = "sphere".into();
            emitter["extent"]["mesh"] = TETRAHEDRON.into();
            return;
        }
        Setting::Facing(word) => emitter["particle"]["face"] = word.into(),
        Setting::Meshes => {}
    }
    emitter["particle"]["mesh"] = if row.key == "meshExtents" { "plank.obj" } else { "shard" }.into();
    match row.key {
        "meshExtents" => {
            let roof = json!({"shape": "plane", "position": [34, 42, 32], "normal": [0, -1, 0], "particleRadius": 1});
            emitter["forces"]["colliders"] = json!([roof]);
        }
        "soft" => emitter["particle"]["blend"] = "alpha".into(),
        _ => {}
    }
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
        "perDistance" | "attached" => {
            first["path"] = json!([{"atMs": 0, "position": [30, 34, z]}, {"atMs": 900, "position": [90, 70, z]}]);
        }
        "spinDamping" => first["particle"]["rotation"] = 140.into(),
        "cellBlend" => first["particle"]["spriteGrid"] = json!([2, 2]),
        "trailWidthCurve" | "trailOpacityCurve" | "trailGradient" => first["particle"]["trailMs"] = 240.into(),
        _ => {}
    }
    if parent.ends_with("/material") {
        first["material"] = json!({});
    }
    if parent.ends_with("/light") {
        first["light"] = json!({"radius": 20});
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
