//! Spells values as flags.

use super::split::quote;
use crate::args::flag_of;
use crate::words::name_of;
use particle_core::model::{Curve, Interp, Key};
use serde::Serialize;
use serde_json::Value;

/// `flag` with a name as its value. A name that starts with a dash is joined on, or it would be read as a flag.
pub fn named(flag: &str, name: &str) -> String {
    format!("{flag}{}{}", if name.starts_with('-') { '=' } else { ' ' }, quote(name))
}

/// A curve's keys as their flag takes them, with each number written by `number`.
pub fn spell_keys(keys: &[Key], number: fn(f64) -> String) -> String {
    let key = |key: &Key| {
        let handles = key.handles.map(|handles| format!("bezier({})", handles.map(number).join(",")));
        let way = handles.or(key.interp.map(name_of)).map_or(String::new(), |way| format!(":{way}"));
        format!("{}@{}{way}", number(key.value), number(key.at))
    };
    keys.iter().map(key).collect::<Vec<_>>().join(",")
}

/// One command, as it is built.
pub struct Line {
    pub text: String,
    pub flags: usize,
    /// The components of a vector.
    pub axes: usize,
}

impl Line {
    pub fn flag(&mut self, flag: &str, value: impl ToString) -> &mut Self {
        let value = value.to_string();
        let is_name = ["--name", "--emitter", "--parent", "--sprite"].contains(&flag);
        self.text.push(' ');
        self.text += &if is_name { named(flag, &value) } else { format!("{flag} {}", quote(&value)) };
        self.flags += 1;
        self
    }

    pub fn switch(&mut self, flag: &str, on: bool) -> &mut Self {
        self.text.extend(on.then(|| format!(" {flag}")));
        self.flags += usize::from(on);
        self
    }

    pub fn unless(&mut self, flag: &str, value: f64, default: f64) -> &mut Self {
        if value == default { self } else { self.flag(flag, value) }
    }

    /// A flag for each component that is not its default.
    pub fn components(&mut self, prefix: &str, vector: [f64; 3], default: [f64; 3]) -> &mut Self {
        for (axis, name) in ["x", "y", "z"].iter().enumerate().take(self.axes) {
            self.unless(&format!("{prefix}{name}"), vector[axis], default[axis]);
        }
        self
    }

    /// A flag for each field of `object` but those in `handled`, named after its key.
    pub fn fields(&mut self, object: impl Serialize, handled: &[&str]) -> &mut Self {
        let Ok(Value::Object(fields)) = serde_json::to_value(object) else { return self };
        for (key, value) in fields.iter().filter(|(key, _)| !handled.contains(&key.as_str())) {
            match value {
                Value::Bool(true) => self.switch(&flag_of(key), true),
                Value::Array(items) if items.is_empty() => self,
                _ => self.flag(&flag_of(key), self.spell(key, value)),
            };
        }
        self
    }

    fn spell(&self, key: &str, value: &Value) -> String {
        let all = |items: &[Value], separator| {
            items.iter().map(|item| self.spell(key, item)).collect::<Vec<_>>().join(separator)
        };
        let parts = |first: &str, separator: &str, second: &str| {
            [first, second].map(|part| self.spell(key, &value[part])).join(separator)
        };
        match (key, value) {
            (_, Value::String(text)) => text.clone(),
            (_, Value::Number(number)) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
            ("spriteGrid", Value::Array(items)) => all(items, "x"),
            ("path", Value::Array(items)) if items[0].is_object() => all(items, " "),
            (_, Value::Array(items)) if items[0].is_number() => all(&items[..items.len().min(self.axes)], ","),
            (_, Value::Array(items)) => all(items, ","),
            ("path", Value::Object(_)) => parts("position", "@", "atMs"),
            ("colorGradient", Value::Object(_)) => parts("color", "@", "at"),
            ("turbulence", Value::Object(_)) => parts("amplitude", ",", "scale"),
            ("bounds", Value::Object(_)) => parts("min", ":", "max"),
            _ => value.to_string(),
        }
    }

    pub fn curve(&mut self, name: &str, curve: &Option<Curve>) -> &mut Self {
        let Some(curve) = curve else { return self };
        if curve.keys.is_empty() && name != "speed" {
            let before = self.flags;
            self.unless(&format!("--{name}-from"), curve.from, 1.0).unless(&format!("--{name}-to"), curve.to, 0.0);
            let needed = curve.interp != Interp::Linear || self.flags == before;
            return if needed { self.flag(&format!("--{name}-curve"), name_of(curve.interp)) } else { self };
        }
        let keys = match &curve.keys[..] {
            [] => format!("{}@0:{},{}@1", curve.from, name_of(curve.interp), curve.to),
            keys => spell_keys(keys, |number| number.to_string()),
        };
        self.flag(&format!("--{name}-keys"), keys)
    }
}
