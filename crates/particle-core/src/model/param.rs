//! What a game may change while an effect plays, and the fields that follow it.

use super::{Color, Vector};
use crate::table::{Checker, Unit, record, row};
use serde::{Deserialize, Serialize};

record! {
    /// A named value that expressions read. It has just one of `default`, `point`, `vector`, `color` and `expr`.
    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    #[non_exhaustive]
    pub struct Param {
        /// Letters, digits and underscores.
        pub name: String = row(Unit::PURE),
        /// Makes it a number, which is this until a game sets it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub default: Option<f64> = row(Unit::PURE),
        /// The least that a number can be.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub min: Option<f64> = row(Unit::PURE),
        /// The greatest.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub max: Option<f64> = row(Unit::PURE),
        /// Makes it a place, which is here in the field until a game gives one in its own world.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub point: Option<Vector> = row(Unit::Point),
        /// Makes it three numbers, such as a wind, which no placement changes.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub vector: Option<Vector> = row(Unit::PURE),
        /// Makes it a colour.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub color: Option<Color> = row(Unit::Color),
        /// Derives it from other parameters and the time, so that it cannot be set.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub expr: Option<String> = row(Unit::PURE),
    }
    rules = check_param;
}

impl Param {
    /// A number from `min` to `max`.
    pub fn number(name: impl Into<String>, default: f64, min: f64, max: f64) -> Self {
        Self { name: name.into(), default: Some(default), min: Some(min), max: Some(max), ..Default::default() }
    }

    /// A place in the field.
    pub fn point(name: impl Into<String>, default: Vector) -> Self {
        Self { name: name.into(), point: Some(default), ..Default::default() }
    }

    /// One that an expression gives.
    pub fn derived(name: impl Into<String>, expr: impl Into<String>) -> Self {
        Self { name: name.into(), expr: Some(expr.into()), ..Default::default() }
    }

    /// The span that tools try a number over: its range, with twice its default for an end that it lacks.
    pub fn span(&self) -> Option<[f64; 2]> {
        let default = self.default?;
        let reach = if default == 0.0 { 1.0 } else { default.abs() };
        let low = if default == 0.0 { 0.0 } else { default - reach };
        Some([self.min.unwrap_or(low), self.max.unwrap_or(default + reach)])
    }
}

fn check_param(param: &Param, checker: &mut Checker) {
    let name = &param.name;
    let is_word = name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    if !is_word || name.is_empty() || name.len() > 64 || name.starts_with(|letter: char| letter.is_ascii_digit()) {
        let rule = "must be up to 64 letters, digits and underscores, and not start with a digit, such as engine_heat";
        checker.refuse("name", rule.into());
    } else if name == "time" || name == "pi" {
        checker.refuse("name", format!("cannot be {name}, which expressions already have"));
    }
    let is_vector = [param.point.is_some(), param.vector.is_some(), param.color.is_some()];
    let kinds = is_vector.into_iter().chain([param.default.is_some(), param.expr.is_some()]);
    if kinds.filter(|&is_given| is_given).count() != 1 {
        return checker.report("must have just one of default, point, vector, color and expr".into(), false);
    }
    let low = param.min.unwrap_or(f64::MIN);
    let high = param.max.unwrap_or(f64::MAX);
    if is_vector.contains(&true) && param.min.or(param.max).is_some() {
        checker.refuse(if param.min.is_some() { "min" } else { "max" }, "is only for a number".into());
    } else if low > high {
        checker.refuse("max", format!("must be at least the min of {low}, not {high}"));
    } else if let Some(default) = param.default.filter(|&default| default < low || default > high) {
        let limit =
            if default < low { format!("at least the min of {low}") } else { format!("at most the max of {high}") };
        checker.refuse("default", format!("must be {limit}, not {default}"));
    }
}

record! {
    /// Makes a field follow an expression. The field's own value stays in the file, as its value at the defaults.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    #[non_exhaustive]
    pub struct Binding {
        /// A JSON pointer from the object that holds the binding, such as `/speed` or `/forces/wind`. A look's
        /// `sizeCurve`, `opacityCurve` and `colorGradient` are multiplied, and any other field is replaced.
        pub field: String = row(Unit::PURE),
        /// The expression.
        pub to: String = row(Unit::PURE),
    }
}

impl Binding {
    /// Binds the field at a JSON pointer.
    pub fn new(field: impl Into<String>, to: impl Into<String>) -> Self {
        Self { field: field.into(), to: to.into() }
    }

    /// Whether the field at this pointer is the bound one, is part of it, or holds it.
    pub fn overlaps(&self, field: &str) -> bool {
        self.field.split('/').zip(field.split('/')).all(|(own, other)| own == other)
    }
}
