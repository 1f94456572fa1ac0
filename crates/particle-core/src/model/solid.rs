//! Attractors and colliders.

use super::{POSITION_HELP, UP, Vector, XYZ, is_default};
use crate::table::{Heading, Spelling, Unit, choices, record, row};
use serde::{Deserialize, Serialize};

const PULL: Heading = Heading(0, "Pull");
const SOLID: Heading = Heading(0, "Solid");
const CONTACT: Heading = Heading(1, "Contact");

record! {
    /// Pulls particles to a point, or to the surface of an ellipsoid.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    #[non_exhaustive]
    pub struct Attractor {
        /// The point, or the ellipsoid's centre.
        pub position: Vector = row(Unit::Point).flags(PULL, "", POSITION_HELP),
        /// The acceleration. Negative repels.
        pub strength: f64 = row(Unit::ACCELERATION)
            .flag(PULL, "A", "The pull, in units/s²; negative repels"),
        /// How the pull weakens with distance.
        #[serde(default, skip_serializing_if = "is_default")]
        pub falloff: Falloff = row(Unit::PURE)
            .flag(PULL, "FALLOFF", "inverse-square has its full strength within 1 unit, and a hundredth at 10 \
                                   [default: constant]"),
        /// The ellipsoid's radii along x, y and z.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub radii: Option<Vector> = row(Unit::Extents).not_negative()
            .flag(PULL, XYZ, "Pull to the surface of an {ellipse|ellipsoid} with these radii, in field units"),
    }
}

/// How a pull weakens with distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Falloff {
    /// The same everywhere.
    #[default]
    Constant,
    /// Full strength within one unit, and divided by the distance squared beyond.
    InverseSquare,
}

record! {
    /// A solid that particles hit.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    #[serde(rename_all = "camelCase")]
    #[non_exhaustive]
    pub struct Collider {
        /// The kind of solid.
        pub shape: ColliderShape = row(Unit::PURE)
            .flag(SOLID, "SHAPE", "Or any of these"),
        /// A point on a plane, or the centre of a sphere or box.
        pub position: Vector = row(Unit::Point).flags(SOLID, "", POSITION_HELP),
        /// The open side of a plane; up if absent.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub normal: Option<Vector> = row(Unit::Direction).shapes(&["plane"]).or_vector(UP)
            .flag(SOLID, XYZ, "A plane's open side [default: up]"),
        /// Of a sphere; 1 if absent.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub radius: Option<f64> = row(Unit::LENGTH).shapes(&["sphere"]).not_negative().or(1.0)
            .flag(SOLID, "UNITS", "A sphere's radius, in field units"),
        /// A box's full extents; 1 if absent.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub size: Option<Vector> = row(Unit::Extents).shapes(&["box"]).not_negative().or_vector([1.0; 3])
            .flags(SOLID, "size-", ["A box's full width", "A box's full height", "A box's full depth"]),
        /// The share of the speed into the surface that comes back, 0 to 1.
        #[serde(default)]
        pub bounce: f64 = row(Unit::PURE).fraction().or(0.0)
            .flag(CONTACT, "K", "The share of the speed into the surface that comes back, 0 to 1"),
        /// The share of the speed along the surface that each contact takes, 0 to 1.
        #[serde(default)]
        pub friction: f64 = row(Unit::PURE).fraction().or(0.0)
            .flag(CONTACT, "K", "The share of the speed along the surface that each contact takes, 0 to 1"),
        /// Particles die on contact.
        #[serde(default, skip_serializing_if = "is_default")]
        pub kill: bool = row(Unit::PURE)
            .flag(CONTACT, "BOOL", "Particles die on contact, which triggers their death links"),
        /// Particles touch with this share of their own thickness, and not with their centres.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub particle_radius: Option<f64> = row(Unit::PURE).between(0.0, 4.0).or(0.0)
            .flag(CONTACT, "SHARE", "Particles touch with their edges, at this share of their own radius; it is not \
                                    in field units. Alone it means 1; try 0.5 for a soft sprite \
                                    [default: 0, their centres]")
            .spelt(Spelling::Implied("1"))
            .says("a particle touches it with {%}% of its own radius"),
        /// The share of a particle's spin that each contact takes, 0 to 1. If absent, it is 0.3 with `particleRadius`
        /// and otherwise 0.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub spin_damping: Option<f64> = row(Unit::PURE).fraction()
            .flag(CONTACT, "K", "The share of a particle's spin that each contact takes, 0 to 1. One that has landed \
                                stops turning{|, and tips onto its broadest side} [default: 0.3 with \
                                --particle-radius, else 0]")
            .spelt(Spelling::Implied("0.3"))
            .says("each contact takes {%}% of a particle's spin"),
    }
}

/// The kinds of solid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ColliderShape {
    /// Everything behind a plane.
    #[default]
    Plane,
    /// A ball.
    Sphere,
    /// An axis-aligned box.
    Box,
}

choices!(Falloff, ColliderShape);
