//! Parameters, bindings and an effect's placement.

use super::{field_at, number, phrase, point};
use crate::formula;
use particle_core::expr::Value;
use particle_core::model::{Binding, Color, Mounting, Param, System};
use particle_core::program::{Bound, Gain, Program};

/// A bound beyond this is one that nothing but the field's own limit sets.
const ENDLESS: f64 = 1e6;

pub fn param(param: &Param, system: &System) -> String {
    let planar = system.is_planar();
    let kind = match param {
        Param { default: Some(default), .. } => format!("a number, {} by default", number(*default)),
        Param { point: Some(place), .. } => format!("a point, {} by default", point(*place, planar)),
        Param { vector: Some(vector), .. } => format!("a vector, {} by default", point(*vector, planar)),
        Param { color: Some(color), .. } => format!("a colour, {color} by default"),
        Param { expr, .. } => format!("derived as {}", formula::on_one_line(expr.as_deref().unwrap_or_default())),
    };
    let range = match (param.min.map(number), param.max.map(number)) {
        (Some(min), Some(max)) => format!(", from {min} to {max}"),
        (Some(min), None) => format!(", at least {min}"),
        (None, Some(max)) => format!(", at most {max}"),
        (None, None) => String::new(),
    };
    format!("{} is {kind}{range}", param.name)
}

/// A clause for each binding of an emitter, or of the global forces, that is `wanted`.
pub fn bindings(system: &System, emitter: Option<&str>, wanted: impl Fn(&Binding) -> bool) -> Vec<String> {
    let own: Vec<_> = formula::bindings(system).filter(|(owner, _)| *owner == emitter).map(|pair| pair.1).collect();
    let Some(program) = (!own.is_empty()).then(|| Program::new(system).ok()).flatten() else { return Vec::new() };
    let index = emitter.and_then(|name| system.emitters.iter().position(|it| it.name == name));
    let compiled = program.bindings.iter().filter(|bound| bound.emitter == index);
    let pairs = own.into_iter().zip(compiled).filter(|(binding, _)| wanted(binding));
    pairs.map(|(binding, bound)| clause(binding, bound, &program, system.is_planar())).collect()
}

fn clause(binding: &Binding, bound: &Bound, program: &Program, planar: bool) -> String {
    let gain = Gain::at(&binding.field);
    let is_color = super::NamedField::at(&binding.field).is_some_and(|(field, _)| field.is_color());
    let spell = |value: Value| match bound.is_vector() {
        true if is_color => Color(value.map(|channel| (channel * 255.0).round() as u8)).to_string(),
        true => point(value, planar),
        false => number(value[0]),
    };
    let verb = if gain.is_some() { "is multiplied by" } else { "follows" };
    let when = if bound.is_timed() { "at the defaults and time 0" } else { "at the defaults" };
    let default = spell(bound.evaluate(&program.defaults(), 0.0));
    let range = match bound.range() {
        [low, high] if !bound.is_vector() && low[0] > -ENDLESS && high[0] < ENDLESS => {
            let limited = if bound.is_clamped() { ", within the field's limits" } else { "" };
            format!(", and stays from {} to {}{limited}", spell(low), spell(high))
        }
        _ => String::new(),
    };
    format!(
        "{} {verb} {}, which is {default} {when}{range}",
        field_at(&binding.field),
        formula::on_one_line(&binding.to)
    )
}

pub fn placement(placement: &Mounting, planar: bool) -> Vec<String> {
    phrase::clauses(placement, planar, |_| None)
}
