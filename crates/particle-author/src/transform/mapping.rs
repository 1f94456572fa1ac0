//! Carries any record of the field table to another place, size and pace, by the units in its rows.

use super::rotation::Rotation;
use crate::error::Result;
use glam::DVec3;
use particle_core::limits;
use particle_core::model::{Curve, Interp};
use particle_core::table::{Fallback, Record, Row, Table, Unit};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// A point is scaled and turned about `from`, which then goes to `to`.
#[derive(Clone, Copy)]
pub struct Mapping {
    pub from: DVec3,
    pub to: DVec3,
    pub rotation: Rotation,
    /// Multiplies distances along each axis.
    pub axes: DVec3,
    /// Multiplies distances that have no axis.
    pub length: f64,
    /// Multiplies particle sizes.
    pub size: f64,
    /// Multiplies times.
    pub time: f64,
    /// Is then added to instants.
    pub delay_ms: f64,
    pub planar: bool,
    pub finish: Finish,
}

/// How the results are written.
#[derive(Clone, Copy, PartialEq)]
pub enum Finish {
    /// As exactly as the simulator reads them. A default that would change is written out.
    Exact,
    /// To be easy to read: three digits, times in whole ms, places to this many digits, and defaults left alone.
    Tidy { point_digits: usize },
}

/// To this many significant digits.
pub fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// The digits that an `f32` holds.
const EXACT_DIGITS: usize = 7;

impl Mapping {
    pub fn identity(planar: bool) -> Self {
        Self {
            from: DVec3::ZERO,
            to: DVec3::ZERO,
            rotation: Rotation::NONE,
            axes: DVec3::ONE,
            length: 1.0,
            size: 1.0,
            time: 1.0,
            delay_ms: 0.0,
            planar,
            finish: Finish::Exact,
        }
    }

    pub fn record<T: Record + Serialize + DeserializeOwned>(&self, record: &T) -> Result<T> {
        let mut document = serde_json::to_value(record)?;
        self.object(T::TABLE, &mut document, "");
        Ok(serde_json::from_value(document)?)
    }

    /// `shape` is that of the nearest object around this one that has a shape.
    fn object(&self, table: &Table, object: &mut Value, shape: &str) {
        if object.get("beam").is_some() && self.size != 1.0 {
            // A beam's size multiplies its width, which is a length and is scaled as one.
            return Self { size: 1.0, ..*self }.object(table, object, shape);
        }
        let shape = object["shape"].as_str().unwrap_or(shape).to_owned();
        let is_mesh = table.name == "Extent" && shape == "sphere" && object.get("mesh").is_some() && !self.planar;
        let suits = |row: &Row| row.suits(&shape) || is_mesh && row.suits("mesh");
        for row in table.rows.iter().filter(|row| suits(row) && !(row.spatial && self.planar)) {
            if let Some(value) = object.get_mut(row.key) {
                self.field(row, value, &shape);
                continue;
            }
            let matters =
                self.finish == Finish::Exact && row.optional && row.needs.is_none_or(|key| object.get(key).is_some());
            let Some(default) = fallback(row).filter(|_| matters) else { continue };
            let mut value = default.clone();
            self.field(row, &mut value, &shape);
            if value != default {
                object[row.key] = value;
            }
        }
    }

    fn field(&self, row: &Row, value: &mut Value, shape: &str) {
        match row.unit {
            Unit::Parts => {
                let Some(table) = row.kind.table() else { return };
                match value {
                    Value::Array(items) => items.iter_mut().for_each(|item| self.object(table, item, shape)),
                    object => self.object(table, object, shape),
                }
            }
            Unit::PURE | Unit::WorldDirection | Unit::Color | Unit::OfCurve => {}
            Unit::Measure { length, time } if row.kind.is_vector() => {
                let factors = self.axes.powf(length.into()) * self.factor(0, time);
                each_vector(value, |vector| self.scale_vector(vector, self.rotation.apply(vector * factors)));
            }
            Unit::DURATION => each_number(value, &|ms| self.ms(ms, 0.0)),
            Unit::Instant => each_number(value, &|ms| self.ms(ms, self.delay_ms)),
            Unit::Measure { length, time } => {
                each_number(value, &|number| self.scale(number, self.factor(length, time)))
            }
            Unit::Size => each_number(value, &|size| self.scale(size, self.size)),
            Unit::Point => each_vector(value, |point| self.point(point)),
            Unit::Direction if self.rotation.is_none() => {}
            Unit::Direction => each_vector(value, |direction| {
                let unset = if let Some(Fallback::Vector(default)) = row.fallback { default.into() } else { direction };
                let direction = if direction == DVec3::ZERO { unset } else { direction };
                self.scale_vector(direction, self.rotation.apply(direction))
            }),
            // An edge's length is the first of its extents, whichever way it runs.
            Unit::Extents if shape == "edge" => each_vector(value, |size| size.with_x(self.scale(size.x, self.axes.x))),
            Unit::Extents => {
                each_vector(value, |size| self.scale_vector(size, self.rotation.permute(size * self.axes)))
            }
            Unit::Orientation => {
                let turn = self.rotation.planar_degrees();
                each_number(value, &|degrees| {
                    if turn == 0.0 { degrees } else { rounded(degrees + turn, EXACT_DIGITS) }
                });
            }
        }
    }

    pub(super) fn factor(&self, length: i32, time: i32) -> f64 {
        self.length.powi(length) / self.time.powi(-time)
    }

    pub fn scale(&self, value: f64, factor: f64) -> f64 {
        match self.finish {
            Finish::Exact if factor == 1.0 => value,
            Finish::Exact => rounded(value * factor, EXACT_DIGITS),
            Finish::Tidy { .. } => rounded(value * factor, 3),
        }
    }

    /// Rounds a vector that was mapped from `before`.
    pub(super) fn scale_vector(&self, before: DVec3, after: DVec3) -> DVec3 {
        match self.finish {
            Finish::Exact if after == before => before,
            Finish::Exact => round_together(after),
            Finish::Tidy { .. } => after.map(|part| rounded(part, 3)),
        }
    }

    fn ms(&self, ms: f64, delay_ms: f64) -> f64 {
        match self.finish {
            Finish::Exact if self.time == 1.0 && delay_ms == 0.0 => ms,
            // The simulator counts microseconds.
            Finish::Exact => ((ms * self.time + delay_ms) * 1000.0).round() / 1000.0 + 0.0,
            // Downwards, so that nothing outlasts the duration.
            Finish::Tidy { .. } if ms > 0.0 => (ms * self.time + 1e-6).floor().clamp(1.0, limits::TIME_MS),
            Finish::Tidy { .. } => ms,
        }
    }

    pub fn point(&self, point: DVec3) -> DVec3 {
        let moved = self.to + self.rotation.apply((point - self.from) * self.axes);
        match self.finish {
            Finish::Exact if moved.abs_diff_eq(point, 1e-12) => point,
            Finish::Exact => round_together(moved),
            Finish::Tidy { point_digits } => moved.map(|part| rounded(part, point_digits)),
        }
    }
}

/// Rounds to the digits of the largest component, so that what should be 0 is.
pub(super) fn round_together(vector: DVec3) -> DVec3 {
    let largest = vector.abs().max_element();
    let round = |part: f64| {
        let fewer = (largest.log10().floor() - part.abs().log10().floor()) as usize;
        if fewer < EXACT_DIGITS && part != 0.0 { rounded(part, EXACT_DIGITS - fewer) } else { 0.0 }
    };
    vector.map(round)
}

/// What an absent field stands for, as JSON.
pub fn fallback(row: &Row) -> Option<Value> {
    Some(match row.fallback? {
        Fallback::Number(number) if row.kind.is_curve() => json!(Curve::new(Interp::Linear, number, number)),
        Fallback::Number(number) => json!(number),
        Fallback::Vector(vector) => json!(vector),
    })
}

/// Changes a number, each number in a list, or each value of a curve.
fn each_number(value: &mut Value, change: &dyn Fn(f64) -> f64) {
    match value {
        Value::Number(number) => *value = json!(change(number.as_f64().unwrap_or_default())),
        Value::Array(items) => items.iter_mut().for_each(|item| each_number(item, change)),
        Value::Object(fields) => {
            let values = fields.iter_mut().filter(|(key, _)| matches!(key.as_str(), "from" | "to" | "keys" | "value"));
            values.for_each(|(_, value)| each_number(value, change));
        }
        _ => {}
    }
}

fn each_vector(value: &mut Value, change: impl Fn(DVec3) -> DVec3) {
    if let Ok(vector) = <[f64; 3]>::deserialize(&*value) {
        *value = json!(change(vector.into()).to_array());
    }
}
