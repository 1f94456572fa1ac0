//! Spells values as flags.

use crate::shell::{named, quote};
use crate::words::{curve_name, flag_name, name_of, spell_keys};
use particle_core::model::{Curve, Interp, Light};
use particle_core::table::{Fallback, Kind, Record, Row, Spelling, Table};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// One command, as it is built.
pub struct Line {
    pub text: String,
    pub flags: usize,
    /// The components of a vector.
    pub axes: usize,
}

impl Line {
    pub fn flag(&mut self, flag: &str, value: impl ToString) -> &mut Self {
        self.push(&format!("{flag} {}", quote(&value.to_string())))
    }

    /// A flag whose value is a name, which may start with a dash.
    pub fn name(&mut self, flag: &str, name: &str) -> &mut Self {
        self.push(&named(flag, name))
    }

    pub fn switch(&mut self, flag: &str, on: bool) -> &mut Self {
        if on { self.push(flag) } else { self }
    }

    fn push(&mut self, flag: &str) -> &mut Self {
        self.text.extend([" ", flag]);
        self.flags += 1;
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

    /// A flag for each field of `record` that has one and is set, but for the keys in `handled`. A field that is
    /// always written is left out at its default.
    pub fn fields<T: Record + Serialize>(&mut self, record: &T, handled: &[&str]) -> &mut Self {
        let fields = serde_json::to_value(record).unwrap_or_default();
        for row in T::TABLE.rows.iter().filter(|row| row.flag.is_some() && !handled.contains(&row.key)) {
            let flag = format!("--{}", flag_name(row));
            match &fields[row.key] {
                Value::Null => continue,
                _ if row.spatial && self.axes == 2 => continue,
                Value::Array(items) if items.is_empty() => continue,
                Value::Bool(true) => self.switch(&flag, true),
                Value::String(name) if matches!(row.kind, Kind::Text) => self.name(&flag, name),
                word if let Some(vector) = vector_for(word, row, T::TABLE, &fields) => {
                    self.flag(&flag, self.spell(Kind::Array(&Kind::Number, 3), &vector))
                }
                value if !row.optional && row.fallback_number().is_some_and(|default| *value == default) => continue,
                value if row.kind.is_curve() => {
                    Curve::deserialize(value).iter().fold(&mut *self, |line, it| line.curve(row, it))
                }
                value => self.flag(&flag, self.spell(row.kind, value)),
            };
        }
        self
    }

    fn spell(&self, kind: Kind, value: &Value) -> String {
        let all = |item: &Kind, most: usize, separator: &str| {
            let items = value.as_array().into_iter().flatten().take(most);
            items.map(|value| self.spell(*item, value)).collect::<Vec<_>>().join(separator)
        };
        match kind {
            Kind::Number => value.as_f64().unwrap_or_default().to_string(),
            Kind::Text | Kind::Color | Kind::Choice(_) => value.as_str().unwrap_or_default().into(),
            Kind::Whole(_) | Kind::Switch => value.to_string(),
            Kind::Array(item @ Kind::Whole(_), length) => all(item, length, "x"),
            Kind::Array(item, length) => all(item, if kind.is_vector() { self.axes } else { length }, ","),
            Kind::List(item @ Kind::Record(table)) if table.name == "PathKey" => all(item, usize::MAX, " "),
            Kind::List(item) => all(item, usize::MAX, ","),
            Kind::Record(table) => {
                let parts: Vec<_> = table.rows.iter().map(|row| self.spell(row.kind, &value[row.key])).collect();
                match table.name {
                    "PathKey" => format!("{}@{}", parts[1], parts[0]),
                    "ColorStop" => parts.join("@"),
                    "Bounds" => parts.join(":"),
                    _ => parts.join(","),
                }
            }
        }
    }

    fn curve(&mut self, row: &Row, curve: &Curve) -> &mut Self {
        let name = curve_name(row);
        if curve.keys.is_empty() && row.flag.is_some_and(|flag| flag.spelling == Spelling::Ends) {
            let before = self.flags;
            self.unless(&format!("--{name}-from"), curve.from, 1.0).unless(&format!("--{name}-to"), curve.to, 0.0);
            let needed = curve.interp != Interp::Linear || self.flags == before;
            return if needed { self.flag(&format!("--{name}-curve"), name_of(curve.interp)) } else { self };
        }
        let keys = match &curve.keys[..] {
            [] => format!("{}@0:{},{}@1", curve.from, name_of(curve.interp), curve.to),
            keys => spell_keys(keys, |number| number.to_string()),
        };
        self.flag(&format!("--{}", flag_name(row)), keys)
    }
}

/// The direction that is typed in place of a row's word, if there is one. `fields` is the object that holds the row.
fn vector_for(word: &Value, row: &Row, table: &Table, fields: &Value) -> Option<Value> {
    let (Spelling::OrVector(key), Kind::Choice(words)) = (row.flag?.spelling, row.kind) else { return None };
    let Fallback::Vector(default) = table.row(key)?.fallback? else { return None };
    let vector = <[f64; 3]>::deserialize(&fields[key]).ok().filter(|&vector| vector != [0.0; 3]);
    (word == words().last()?).then(|| json!(vector.unwrap_or(default)))
}

/// The command that gives an emitter this light.
pub fn light_line(emitter: &str, light: &Light) -> String {
    let mut line = Line { text: "add-light".into(), flags: 0, axes: 3 };
    line.name("--emitter", emitter).fields(light, &[]);
    line.text
}
