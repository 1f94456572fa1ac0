//! Values of parameters as callers give them, and those that every play of an effect starts with.

use super::Effect;
use crate::expr::{self, Expr, Node, Value};
use crate::model::{Color, Interp, System};
use crate::program::Gain;
use std::sync::Arc;

/// The value of a parameter.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ParamValue {
    /// A number.
    Number(f64),
    /// A point, a vector, or a colour's sRGB from 0 to 1.
    Vector([f64; 3]),
}

impl From<f64> for ParamValue {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<[f64; 3]> for ParamValue {
    fn from(vector: [f64; 3]) -> Self {
        Self::Vector(vector)
    }
}

impl From<Color> for ParamValue {
    fn from(color: Color) -> Self {
        Self::Vector(color.to_value())
    }
}

/// Why a play did not take an input. It is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InputError(pub(crate) String);

impl InputError {
    /// `what` is the sort of thing that was named.
    pub(crate) fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str> + Clone) -> Self {
        let all: Vec<_> = known.clone().take(12).collect();
        let advice = match expr::nearest(name, known) {
            Some(nearest) => format!("did you mean {nearest:?}?"),
            None if all.is_empty() => "the effect has none".into(),
            None => format!("the effect has {}", all.join(", ")),
        };
        Self(format!("no {what} is named {name:?}; {advice}"))
    }
}

/// For some parameters, by index, a curve over the time in seconds that stands in for the default.
#[derive(Clone, Default)]
pub(crate) struct Presets(Option<Arc<[(usize, Expr)]>>);

impl Presets {
    pub fn iter(&self) -> impl Iterator<Item = &(usize, Expr)> {
        self.0.iter().flat_map(|presets| presets.iter())
    }
}

impl Effect {
    /// The same effect, whose plays have a parameter follow keys until they set it. Each key is a time in ms and a
    /// value, and one key holds throughout. A point is in the field. The budget stays that of the whole range.
    pub fn with_param(&self, name: &str, keys: &[(f64, ParamValue)]) -> Result<Self, InputError> {
        let mut keys = keys.to_vec();
        keys.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut curve = Expr::new(Node::Curve(Vec::new()), vec![Expr::new(Node::Time, Vec::new())]);
        let mut index = None;
        for &(_, value) in &keys {
            let (param, value) = self.accept(name, value)?;
            let parts = value.map(|part| Expr::new(Node::Number(part), Vec::new()));
            curve.args.push(Expr::new(Node::Vector, parts.into()));
            index = Some(param);
        }
        let index = index.ok_or_else(|| InputError(format!("{name:?} needs at least one value")))?;
        curve.node = Node::Curve(keys.iter().map(|key| (expr::saturate(key.0 / 1000.0), Interp::Linear)).collect());
        let preset = if keys.len() == 1 { curve.args.swap_remove(1) } else { curve };
        let others = self.1.iter().filter(|preset| preset.0 != index).cloned();
        Ok(Self(self.0.clone(), Presets(Some(others.chain([(index, preset)]).collect()))))
    }

    /// The index of the first emitter with this name.
    pub fn emitter_index(&self, name: &str) -> Result<usize, InputError> {
        let names = self.system().emitters.iter().map(|emitter| emitter.name.as_str());
        names.clone().position(|known| known == name).ok_or_else(|| InputError::unknown("emitter", name, names))
    }

    /// The index of the parameter with this name.
    pub(crate) fn param_index(&self, name: &str) -> Result<usize, InputError> {
        let names = self.system().params.iter().map(|param| param.name.as_str());
        names.clone().position(|known| known == name).ok_or_else(|| InputError::unknown("parameter", name, names))
    }

    /// The index of a parameter that can be given this value, and the value within its range.
    pub(crate) fn accept(&self, name: &str, value: ParamValue) -> Result<(usize, Value), InputError> {
        let index = self.param_index(name)?;
        let param = &self.0.program.params[index];
        let fault = match (value, param.is_vector) {
            _ if param.expr.is_some() => "is derived from others, so set those instead",
            (ParamValue::Number(_), true) if self.system().params[index].color.is_some() => "takes a colour",
            (ParamValue::Number(_), true) => "takes x, y and z, and not one number",
            (ParamValue::Vector(_), false) => "takes one number",
            (ParamValue::Number(number), _) if number.is_finite() => {
                return Ok((index, param.limits.clamp([number; 3])));
            }
            (ParamValue::Vector(vector), _) if vector.iter().all(|part| part.is_finite()) => {
                return Ok((index, param.limits.clamp(vector)));
            }
            _ => "cannot be NaN or infinite",
        };
        Err(InputError(format!("{name:?} {fault}")))
    }

    /// The system with no parameters or bindings that plays as this one does at a time, for as long as nothing changes.
    #[doc(hidden)]
    pub fn frozen(&self, time_ms: f64) -> System {
        let program = &self.0.program;
        let time = time_ms / 1000.0;
        let mut values = program.defaults();
        self.1.iter().for_each(|(index, preset)| values[*index] = preset.evaluate(&[], time));
        program.derive(&mut values, time, u64::MAX);
        let mut system = self.system().clone();
        program.write_literals(&mut system, &values, time);
        for bound in &program.bindings {
            let Some(emitter) = bound.emitter.map(|emitter| &mut system.emitters[emitter]) else { continue };
            if let Some(gain) = Gain::at(&emitter.bindings[bound.index].field) {
                gain.multiply(&mut emitter.particle, bound.evaluate(&values, time));
            }
        }
        system.params.clear();
        system.bindings.clear();
        system.emitters.iter_mut().for_each(|emitter| emitter.bindings.clear());
        system
    }
}
