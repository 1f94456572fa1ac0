//! The keys that a kind of document may hold, taken from its schema.

use super::{Fault, Stranger};
use crate::words;
use particle_core::limits;
use schemars::JsonSchema;
use serde_json::Value;

/// The keys of an object, or of each object in a list.
#[derive(Clone, Default)]
pub struct Vocabulary {
    keys: Vec<(String, Vocabulary)>,
    /// For a list, the most entries and what they are.
    pub limit: Option<(usize, &'static str)>,
}

/// A type's schema, with no references.
pub fn inline_schema<T: JsonSchema>() -> Value {
    let settings = schemars::generate::SchemaSettings::default().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<T>().to_value()
}

impl Vocabulary {
    pub fn of<T: JsonSchema>() -> Self {
        let mut vocabulary = Self::default();
        vocabulary.learn(&inline_schema::<T>());
        vocabulary
    }

    fn learn(&mut self, schema: &Value) {
        let branches = ["anyOf", "oneOf"].iter().filter_map(|key| schema[key].as_array()).flatten();
        branches.chain(schema.get("items")).for_each(|inner| self.learn(inner));
        for (key, inner) in schema["properties"].as_object().into_iter().flatten() {
            let mut child = Self { keys: Vec::new(), limit: limit(key) };
            child.learn(inner);
            self.keys.push((key.clone(), child));
        }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.keys.iter().find(|entry| entry.0 == key).map(|entry| &entry.1)
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.keys.iter().map(|entry| &*entry.0)
    }

    /// Describes a key that is not one of these. None where any key may stand.
    pub(super) fn stranger(&self, key: &str, pointer: String) -> Option<Stranger> {
        if self.keys.is_empty() || key.contains('\\') {
            return None;
        }
        let meant = words::misspelt(key, self.keys());
        let message = meant.map_or("this key is unknown and is ignored".into(), |meant| {
            format!("this key is unknown and is ignored; did you mean \"{meant}\"?")
        });
        Some(Stranger { fault: Fault::new(pointer, message), typo: meant.is_some() })
    }
}

fn limit(key: &str) -> Option<(usize, &'static str)> {
    Some(match key {
        "emitters" => (limits::EMITTERS, "emitters"),
        "subEmitters" => (limits::LINKS, "links"),
        "keys" | "colorGradient" | "palette" | "path" | "fields" => (limits::KEYS, "keys"),
        "colliders" => (limits::SOLIDS, "colliders"),
        "attractors" => (limits::SOLIDS, "attractors"),
        _ => return None,
    })
}
