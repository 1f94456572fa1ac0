//! Finds every value of the wrong type, where serde would stop at the first.

use crate::error::Fault;
use crate::words;
use particle_core::model::{Color, MeshShape, Stencil, System};
use serde_json::{Value, json};

/// The schema of `system.json`, with no references.
pub fn system_schema() -> Value {
    let settings = schemars::generate::SchemaSettings::default().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<System>().to_value()
}

/// Lists where `value` breaks a schema that has no references. Each bad value is replaced with one of the right
/// type, so that the rest of the document can still be read and checked.
pub fn conform(schema: &Value, value: &mut Value, pointer: &str, faults: &mut Vec<Fault>) {
    if value.is_null() && (has_type(schema, "null") || schema.get("anyOf").is_some()) {
        return;
    }
    let schema = schema["anyOf"].get(0).unwrap_or(schema);
    let choices = schema["oneOf"].as_array().map_or(&[][..], |choices| choices);
    if choices.first().is_some_and(|first| has_type(first, "object")) {
        return conform_tagged(choices, value, pointer, faults);
    }
    if let Some(message) = mismatch(schema, choices, value) {
        faults.push(Fault::new(pointer, message));
        *value = stand_in(schema);
    } else if let Value::Array(items) = value {
        for (index, item) in items.iter_mut().enumerate() {
            conform(&schema["items"], item, &format!("{pointer}/{index}"), faults);
        }
    } else if let Value::Object(fields) = value {
        for (key, inner) in schema["properties"].as_object().into_iter().flatten() {
            let pointer = format!("{pointer}/{key}");
            if let Some(field) = fields.get_mut(key) {
                conform(inner, field, &pointer, faults);
            } else if required(schema).any(|required| required == key) {
                faults.push(Fault::new(pointer, format!("is missing; add \"{key}\"")));
                fields.insert(key.clone(), stand_in(inner));
            }
        }
    }
}

/// An object whose `mode` chooses its schema.
fn conform_tagged(choices: &[Value], value: &mut Value, pointer: &str, faults: &mut Vec<Fault>) {
    let modes = choices.iter().map(|choice| &choice["properties"]["mode"]);
    match modes.clone().position(|mode| mode["const"] == value["mode"]) {
        Some(chosen) => conform(&choices[chosen], value, pointer, faults),
        None => {
            faults.push(Fault::new(format!("{pointer}/mode"), not_one_of(modes, &value["mode"])));
            *value = stand_in(&choices[0]);
        }
    }
}

fn mismatch(schema: &Value, choices: &[Value], value: &Value) -> Option<String> {
    if !choices.is_empty() {
        return choices.iter().all(|choice| choice["const"] != *value).then(|| not_one_of(choices.iter(), value));
    }
    let (fits, wanted) = if has_type(schema, "integer") {
        let (low, high) = (&schema["minimum"], &schema["maximum"]);
        let within =
            |number: f64| number.fract() == 0.0 && Some(number) >= low.as_f64() && Some(number) <= high.as_f64();
        (value.as_f64().is_some_and(within), format!("a whole number from {low} to {high}"))
    } else if has_type(schema, "number") {
        (value.is_number(), "a number".into())
    } else if has_type(schema, "boolean") {
        (value.is_boolean(), "true or false".into())
    } else if schema["pattern"].as_str().is_some_and(|pattern| pattern.contains('#')) {
        (value.as_str().is_some_and(|text| text.parse::<Color>().is_ok()), "a colour such as \"#ff8800\"".into())
    } else if let (Some(text), Some(pattern)) = (value.as_str(), schema["pattern"].as_str()) {
        // Only a mesh may also be a name.
        return match pattern.contains('|') {
            true => text.parse::<MeshShape>().err().map(|error| error.to_string()),
            false => text.parse::<Stencil>().err().map(|error| error.to_string()),
        };
    } else if has_type(schema, "string") {
        (value.is_string(), "text in double quotes".into())
    } else if let Some(length) = schema["minItems"].as_u64() {
        let comma = value.as_array().is_some_and(|items| items.len() as u64 > length);
        let hint = if comma { " (a decimal comma makes two; write 1.5)" } else { "" };
        (
            value.as_array().is_some_and(|items| items.len() as u64 == length),
            format!("a list of {length} numbers{hint}"),
        )
    } else if has_type(schema, "array") {
        (value.is_array(), "a list".into())
    } else {
        (value.is_object(), "an object".into())
    };
    (!fits).then(|| format!("must be {wanted}, not {}", brief(value)))
}

fn not_one_of<'a>(choices: impl Iterator<Item = &'a Value>, value: &Value) -> String {
    let names: Vec<_> = choices.map(|choice| choice["const"].to_string()).collect();
    format!("must be {}, not {}", words::list(&names, "or"), brief(value))
}

fn stand_in(schema: &Value) -> Value {
    let first = schema["anyOf"].get(0).or(schema["oneOf"].get(0));
    match () {
        _ if first.is_some() => first.map_or(Value::Null, stand_in),
        _ if schema.get("const").is_some() => schema["const"].clone(),
        _ if has_type(schema, "null") => Value::Null,
        _ if has_type(schema, "integer") || has_type(schema, "number") => json!(1),
        _ if has_type(schema, "boolean") => json!(false),
        _ if has_type(schema, "string") => json!("#ffffff"),
        _ if has_type(schema, "array") => (0..schema["minItems"].as_u64().unwrap_or(0)).map(|_| json!(1)).collect(),
        _ => required(schema).map(|key| (key, stand_in(&schema["properties"][key]))).collect(),
    }
}

fn has_type(schema: &Value, name: &str) -> bool {
    schema["type"] == name || schema["type"].as_array().is_some_and(|types| types.iter().any(|one| one == name))
}

fn required(schema: &Value) -> impl Iterator<Item = &str> {
    schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str)
}

fn brief(value: &Value) -> String {
    let text = value.to_string();
    if text.chars().count() > 60 { text.chars().take(60).chain(['…']).collect() } else { text }
}
