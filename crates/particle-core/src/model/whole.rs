use crate::table::{Checker, FieldType, Found, Kind, Rule, Slot};
use serde::de::{self, Unexpected};
use serde::{Deserialize, Deserializer, Serialize};
use std::{any::Any, fmt, ops::Deref};

/// An unsigned integer that is written as `30` and may be read from `30.0`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(transparent)]
pub struct Whole<T>(pub T);

impl<T> Whole<T> {
    const MAX: u64 = u64::MAX >> (64 - 8 * size_of::<T>());
}

impl<T> Deref for Whole<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: fmt::Display> fmt::Display for Whole<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T: Copy + Into<u64> + Any> FieldType for Whole<T> {
    const KIND: Kind = Kind::Whole(Self::MAX);

    fn check(&self, rule: Rule, checker: &mut Checker) {
        checker.number(self.0.into() as f64, rule);
    }

    fn slot(&mut self, path: &[String], rule: Rule) -> Found<'_> {
        let count = (&mut self.0 as &mut dyn Any).downcast_mut()?;
        path.is_empty().then_some((Slot::Count(count), rule))
    }
}

struct Visitor;

impl de::Visitor<'_> for Visitor {
    type Value = u64;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a whole number, 0 or more")
    }

    fn visit_u64<E>(self, value: u64) -> Result<u64, E> {
        Ok(value)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<u64, E> {
        u64::try_from(value).map_err(|_| E::invalid_value(Unexpected::Signed(value), &self))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<u64, E> {
        let whole = value as u64;
        if whole as f64 == value { Ok(whole) } else { Err(E::invalid_value(Unexpected::Float(value), &self)) }
    }
}

impl<'de, T: TryFrom<u64>> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = deserializer.deserialize_any(Visitor)?;
        T::try_from(value).map(Whole).map_err(|_| de::Error::custom(format_args!("{value} is too large")))
    }
}

#[cfg(feature = "schema")]
impl<T> schemars::JsonSchema for Whole<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Whole".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"type": "integer", "minimum": 0, "maximum": Self::MAX})
    }
}
