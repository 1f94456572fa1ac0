use super::{Curve, Vector, is_default};
use serde::{Deserialize, Serialize};

layered! {
    /// What moves particles after their launch. Accelerations are in field units a second squared. The centre is
    /// where the particle's emitter, or its parent, was at its birth.
    pub struct Forces {
        /// An acceleration along `gravityDir`.
        pub gravity: f64,
        /// The direction of `gravity`; down if absent.
        pub gravity_dir: Vector,
        /// Slows particles by this multiple of their velocity a second.
        pub drag: f64,
        /// An acceleration away from the centre.
        pub radial: f64,
        /// An acceleration around the centre.
        pub vortex: f64,
        /// A swirling acceleration that varies from place to place.
        pub turbulence: Turbulence,
        /// A constant acceleration.
        pub wind: Vector,
        /// The axis of `vortex` in 3D; up if absent.
        pub vortex_axis: Vector,
        /// The distance from the axis at which `vortex` has half its strength.
        pub vortex_falloff: f64,
        /// Moves the turbulence pattern, in its cells a second.
        pub turbulence_drift: f64,
        /// Carries particles around the centre at a fixed distance, in degrees a second.
        pub orbit: f64,
        /// The axis of `orbit` in 3D; up if absent.
        pub orbit_axis: Vector,
        /// Turns a particle's velocity with `orbit`, so that an outward push or launch widens it into a spiral.
        pub orbit_spiral: bool,
        /// Multiplies a particle's speed over its life.
        pub speed_curve: Curve,
        /// Particles die on leaving this box.
        pub bounds: Bounds,
        /// Places that pull particles. An emitter's add to the global ones.
        pub attractors: Vec<Attractor>,
        /// Solids that particles hit. An emitter's add to the global ones.
        pub colliders: Vec<Collider>,
    }
}

/// Curl noise.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Turbulence {
    /// The typical acceleration.
    pub amplitude: f64,
    /// Cells of the pattern in a field unit.
    pub scale: f64,
}

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Bounds {
    /// The lowest corner.
    pub min: Vector,
    /// The highest corner.
    pub max: Vector,
}

/// Pulls particles to a point, or to the surface of an ellipsoid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Attractor {
    /// The point, or the ellipsoid's centre.
    pub position: Vector,
    /// The acceleration. Negative repels.
    pub strength: f64,
    /// How the pull weakens with distance.
    #[serde(default, skip_serializing_if = "is_default")]
    pub falloff: Falloff,
    /// The ellipsoid's radii along x, y and z.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub radii: Option<Vector>,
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

/// A solid that particles hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Collider {
    /// The kind of solid.
    pub shape: ColliderShape,
    /// A point on a plane, or the centre of a sphere or box.
    pub position: Vector,
    /// The open side of a plane; up if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub normal: Option<Vector>,
    /// Of a sphere; 1 if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub radius: Option<f64>,
    /// A box's full extents; 1 if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size: Option<Vector>,
    /// The share of the speed into the surface that comes back, 0 to 1.
    #[serde(default)]
    pub bounce: f64,
    /// The share of the speed along the surface that each contact takes, 0 to 1.
    #[serde(default)]
    pub friction: f64,
    /// Particles die on contact.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kill: bool,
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
