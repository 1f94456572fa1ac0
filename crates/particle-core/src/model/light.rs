use super::{Color, Curve, Whole};
use crate::limits;
use crate::table::{Heading, Unit, record, row};
use serde::{Deserialize, Serialize};

const LIGHT: Heading = Heading(0, "Light");

record! {
    /// Point lights that some of an emitter's particles carry. They shade what is `lit`, and a game's scene.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    #[serde(rename_all = "camelCase")]
    #[non_exhaustive]
    pub struct Light {
        /// The distance at which it has faded to nothing.
        pub radius: f64 = row(Unit::LENGTH).not_negative()
            .flag(LIGHT, "UNITS", "How far it reaches, in field units. It is strong within half of this")
            .says("a particle carries a light that reaches {} units"),
        /// Multiplies its brightness; 1 if absent.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub intensity: Option<f64> = row(Unit::PURE).between(0.0, 100.0).or(1.0)
            .flag(LIGHT, "K", "Its brightness: 1 is a torch, and 5 a blast")
            .says("the light's intensity is {}"),
        /// Multiplies the intensity over its particle's life. If absent, the particle's opacity and erosion do.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub intensity_curve: Option<Curve> = row(Unit::PURE).between(0.0, 100.0)
            .flag(LIGHT, "KEYS", "Multiplies that over its particle's life: \"1@0,0@1\" dies away. Keys are as in \
                                 set-particle [default: it fades as the particle does]")
            .named("intensity-keys")
            .says("the light is multiplied by {}"),
        /// Its colour; its particle's if absent.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub color: Option<Color> = row(Unit::Color)
            .flag(LIGHT, "COLOR", "Its colour [default: the particle's, as that changes]")
            .says("the light is {}"),
        /// The share of its brightness that it loses at the bottom of a flicker, 0 to 1.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub flicker: Option<f64> = row(Unit::PURE).fraction().or(0.0)
            .flag(LIGHT, "SHARE", "The most of its brightness that it loses as it flickers, 0 to 1. Try 0.4 for fire")
            .says("the light flickers by {%}%"),
        /// Flickers a second; 7 if absent.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub flicker_rate: Option<f64> = row(Unit::PER_SECOND).between(0.0, limits::REPEATS).needs("flicker").or(7.0)
            .flag(LIGHT, "N", "Flickers a second")
            .says("{} flickers a second"),
        /// The most of these lights at once; 2 if absent.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub max: Option<Whole<u32>> = row(Unit::PURE).between(1.0, limits::LIGHTS as f64).or(2.0)
            .flag(LIGHT, "N", "The most at once. With more particles than this, only every so many carries a light. \
                              An effect may have 8 in all")
            .says("its lights number at most {}"),
    }
}

impl Light {
    /// A steady light of its particle's colour.
    pub fn new(radius: f64) -> Self {
        Self {
            radius,
            intensity: None,
            intensity_curve: None,
            color: None,
            flicker: None,
            flicker_rate: None,
            max: None,
        }
    }
}
