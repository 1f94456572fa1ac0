//! The files that are written from the field table. `UPDATE_GENERATED=1 cargo test -p particle-author` writes them.

use particle_core::model::System;
use particle_core::table::{Record, Table};
use serde_json::Value;
use std::path::Path;

/// Where a type's name in TypeScript is not the schema's.
const RENAMED: [(&str, &str); 3] = [("System", "ParticleSystem"), ("Look", "ParticleLook"), ("Link", "SubEmitter")];
/// The types that the runtime exports. The others are reached through these.
const EXPORTED: [&str; 8] = ["System", "Emitter", "Emission", "Forces", "Look", "Curve", "Link", "Param"];

#[track_caller]
fn assert_current(file: &str, generate: impl Fn(&str) -> String) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(file);
    let stored = std::fs::read_to_string(&path).unwrap();
    let wanted = generate(&stored);
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        std::fs::write(&path, &wanted).unwrap();
    }
    let is_current = std::fs::read_to_string(&path).unwrap() == wanted;
    assert!(is_current, "{file} is stale; run UPDATE_GENERATED=1 cargo test -p particle-author");
}

#[test]
fn the_typescript_types_are_current() {
    let schema = serde_json::to_value(particle_author::internal::schema()).unwrap();
    let definitions = schema["$defs"].as_object().unwrap().iter().map(|(name, inner)| (name.as_str(), inner));
    let types: Vec<_> = [("System", &schema)].into_iter().chain(definitions).map(declaration).collect();
    let head = "// The `system.json` document. Times are in ms, angles in degrees, and speeds in field units a \
                second.\n\
                // Generated from the field table by `UPDATE_GENERATED=1 cargo test -p particle-author`.\n\n\
                /** x across, y up, z in depth. z is 0 in 2D. */\nexport type Vec3 = [number, number, number];\n";
    assert_current("web/runtime/src/system.ts", |_| format!("{head}\n{}", types.join("\n")));
}

fn declaration((name, schema): (&str, &Value)) -> String {
    let export = if EXPORTED.contains(&name) { "export " } else { "" };
    let name = typescript_name(name);
    let body = typescript(schema, "");
    let declared = match schema.get("properties") {
        Some(_) => format!("interface {name} {body}"),
        None => format!("type {name} = {body};"),
    };
    format!("{}{export}{declared}\n", comment(schema, ""))
}

fn typescript_name(name: &str) -> &str {
    RENAMED.iter().find(|pair| pair.0 == name).map_or(name, |pair| pair.1)
}

fn comment(schema: &Value, indent: &str) -> String {
    schema["description"].as_str().map_or(String::new(), |text| format!("{indent}/** {} */\n", text.replace('\n', " ")))
}

/// Null is left out: readers take it for an absent field, and nothing writes it.
fn typescript(schema: &Value, indent: &str) -> String {
    if let Some(choices) = schema["oneOf"].as_array().or(schema["anyOf"].as_array()) {
        let choices = choices.iter().filter(|choice| choice["type"] != "null");
        return choices.map(|choice| typescript(choice, indent)).collect::<Vec<_>>().join(" | ");
    } else if let Some(reference) = schema["$ref"].as_str() {
        return typescript_name(reference.trim_start_matches("#/$defs/")).into();
    } else if let Some(word) = schema.get("const") {
        return word.to_string();
    }
    let item = || typescript(&schema["items"], indent);
    match (schema["type"].as_str().or(schema["type"][0].as_str()).unwrap(), schema["maxItems"].as_u64()) {
        ("integer", _) if schema["maximum"] == 3 => "2 | 3".into(),
        ("integer", _) => "number".into(),
        ("array", Some(3)) => "Vec3".into(),
        ("array", Some(length)) => format!("[{}]", vec![item(); length as usize].join(", ")),
        ("array", None) => format!("{}[]", item()),
        ("object", _) => {
            let inner = format!("{indent}  ");
            let field = |(key, field): (&String, &Value)| {
                let is_required = schema["required"].as_array().is_some_and(|keys| keys.iter().any(|it| it == key));
                let mark = if is_required { "" } else { "?" };
                format!("{}{inner}{key}{mark}: {};\n", comment(field, &inner), typescript(field, &inner))
            };
            format!("{{\n{}{indent}}}", String::from_iter(schema["properties"].as_object().unwrap().iter().map(field)))
        }
        (plain, _) => plain.into(),
    }
}

#[test]
fn the_list_of_extended_fields_is_current() {
    fn collect(table: &'static Table, tables: &mut Vec<&'static Table>) {
        if tables.iter().all(|known| known.name != table.name) {
            tables.push(table);
            table.rows.iter().filter_map(|row| row.kind.table()).for_each(|inner| collect(inner, tables));
        }
    }
    let mut tables = Vec::new();
    collect(System::TABLE, &mut tables);
    let line = |table: &Table| {
        let keys: Vec<_> = table.rows.iter().filter(|row| !row.base).map(|row| format!("`{}`", row.key)).collect();
        (!keys.is_empty()).then(|| format!("| {} | {} |\n", table.name, keys.join(", ")))
    };
    let lines = String::from_iter(tables.into_iter().filter_map(line));
    assert_current("docs/formats.md", |page| {
        let (before, rest) = page.split_once("<!-- generated -->").unwrap();
        let (_, after) = rest.split_once("<!-- end -->").unwrap();
        format!("{before}<!-- generated -->\n| in | fields |\n| --- | --- |\n{lines}<!-- end -->{after}")
    });
}
