use super::{Vector, Whole, XYZ};
use crate::limits;
use crate::table::{Heading, Spelling, Unit, choices, record, row};
use serde::{Deserialize, Serialize};

const LINE: Heading = Heading(0, "Line");
const BOLT: Heading = Heading(2, "Lightning");

record! {
    /// Draws each of an emitter's particles as a strip between two points. The emitter's shape, launch and forces are
    /// unused, and stay as a stand-in for base players.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    #[serde(rename_all = "camelCase")]
    #[non_exhaustive]
    pub struct Beam {
        /// Where it starts. A child starts at its parent instead, and keeps its length and direction.
        pub from: Vector = row(Unit::Point).flag(LINE, XYZ, "Where it starts, in field units"),
        /// Where it ends.
        pub to: Vector = row(Unit::Point).flag(LINE, XYZ, "Where it ends"),
        /// Its full width, in field units. The look's size multiplies it.
        pub width: f64 = row(Unit::LENGTH).not_negative()
            .flag(LINE, "UNITS", "Its full width, in field units; set-particle's size multiplies it over life"),
        /// Bows it, so that its middle is this far from the straight line.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub bend: Option<Vector> = row(Unit::LENGTH).or_vector([0.0; 3])
            .flag(LINE, XYZ, "Bows it into an arc, by moving its middle this far")
            .says("its middle is bent by {}"),
        /// Each beam ends at a random point within this distance of `to`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub to_spread: Option<f64> = row(Unit::LENGTH).not_negative().or(0.0)
            .flag(LINE, "UNITS", "Each beam ends at a random point within this distance of --to")
            .spelt(Spelling::Spread)
            .says("its end varies by up to {} units"),
        /// The furthest that it zigzags from its line, in field units.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub jitter: Option<f64> = row(Unit::LENGTH).not_negative().or(0.0)
            .flag(BOLT, "UNITS", "The furthest that it zigzags from its line; try a tenth of its length")
            .says("it zigzags by up to {} units"),
        /// It takes a new zigzag and new forks this often; never if absent.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub rejitter_ms: Option<f64> = row(Unit::DURATION).between(1.0, limits::TIME_MS)
            .flag(BOLT, "MS", "Take a new zigzag and new forks every this many ms; try 60 [default: never]")
            .says("it takes a new shape every {} ms"),
        /// How many thinner branches leave it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub forks: Option<Whole<u32>> = row(Unit::PURE).between(0.0, limits::FORKS as f64).or(0.0)
            .flag(BOLT, "N", "Thinner branches that leave it, up to 16")
            .says("its forks number {}"),
    }
}

impl Beam {
    /// A straight beam.
    pub fn new(from: Vector, to: Vector, width: f64) -> Self {
        Self { from, to, width, bend: None, to_spread: None, jitter: None, rejitter_ms: None, forks: None }
    }
}

/// Where on a beam its children are born.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Place {
    /// Each at a random point of its length.
    #[default]
    Along,
    /// Where it starts.
    Start,
    /// Where it ends.
    End,
}

choices!(Place);
