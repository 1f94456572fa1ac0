use crate::table::{FieldType, Found, Kind, Rule, Slot, Unit, record, row};
use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

/// An sRGB colour, written `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Color(pub [u8; 3]);

/// Text that is not a colour.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a colour; write #rrggbb or #rgb, such as #ff8800")]
pub struct ColorError(String);

impl Color {
    /// Red, green and blue from 0 to 1.
    pub fn to_unit(self) -> [f32; 3] {
        self.0.map(|channel| f32::from(channel) / 255.0)
    }

    /// The same, as a parameter has it.
    pub fn to_value(self) -> [f64; 3] {
        self.0.map(|channel| f64::from(channel) / 255.0)
    }
}

impl FromStr for Color {
    type Err = ColorError;

    fn from_str(text: &str) -> Result<Self, ColorError> {
        let hex = text.trim();
        let digits = hex.strip_prefix('#').unwrap_or(hex).chars().map(|c| c.to_digit(16).map(|digit| digit as u8));
        match digits.collect::<Option<Vec<u8>>>().as_deref() {
            Some(&[r, g, b]) => Ok(Self([r * 17, g * 17, b * 17])),
            Some(&[r1, r0, g1, g0, b1, b0]) => Ok(Self([r1 * 16 + r0, g1 * 16 + g0, b1 * 16 + b0])),
            _ => Err(ColorError(text.chars().take(40).collect())),
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [r, g, b] = self.0;
        write!(f, "#{r:02x}{g:02x}{b:02x}")
    }
}

impl TryFrom<String> for Color {
    type Error = ColorError;

    fn try_from(text: String) -> Result<Self, ColorError> {
        text.parse()
    }
}

impl From<Color> for String {
    fn from(color: Color) -> String {
        color.to_string()
    }
}

impl FieldType for Color {
    const KIND: Kind = Kind::Color;

    fn slot(&mut self, path: &[String], rule: Rule) -> Found<'_> {
        path.is_empty().then_some((Slot::Color(&mut self.0), rule))
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Color {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Color".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"type": "string", "pattern": r"^\s*#?([0-9a-fA-F]{3}){1,2}\s*$"})
    }
}

record! {
    /// A colour at one point of a particle's life.
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    pub struct ColorStop {
        /// The colour there.
        pub color: Color = row(Unit::Color).base(),
        /// 0 at birth to 1 at death.
        pub at: f64 = row(Unit::PURE).base().fraction().clamped(),
    }
}
