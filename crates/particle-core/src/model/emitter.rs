use super::{Forces, Look, Vector, Whole, is_default};
use serde::{Deserialize, Serialize};

/// A source of particles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Emitter {
    /// Names the emitter in links, and keys its random draws.
    pub name: String,
    /// Where around `position` particles are born.
    pub shape: Shape,
    /// The shape's centre. Unused by a child.
    pub position: Vector,
    /// The shape's measurements.
    pub extent: Extent,
    /// When particles are born.
    pub emission: Emission,
    /// How long a particle lives.
    pub lifetime_ms: f64,
    /// A uniform ± on the lifetime, in ms.
    #[serde(default)]
    pub lifetime_spread: f64,
    /// The launch speed, in field units a second.
    pub speed: f64,
    /// A uniform ± on the speed.
    #[serde(default)]
    pub speed_spread: f64,
    /// The launch direction. Zero means up.
    pub direction: Vector,
    /// The full opening angle about the direction, in degrees.
    #[serde(default)]
    pub cone_angle: f64,
    /// Pins this emitter's draws.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<Whole<u64>>,
    /// Launches away from the shape's centre instead of along `direction`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub outward: bool,
    /// Spaces each burst evenly over the shape, or from a point, across the cone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub even: bool,
    /// Turns the shape and direction, in degrees a second from the start of each cycle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spin: Option<f64>,
    /// The axis of `spin` in 3D; up if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spin_axis: Option<Vector>,
    /// Moves the emitter through these keys each cycle, in place of `position`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<PathKey>,
    /// Curves the path through its keys instead of joining them with lines.
    #[serde(default, skip_serializing_if = "is_default")]
    pub path_smooth: bool,
    /// Replaces the global forces, field by field.
    #[serde(default)]
    pub forces: Forces,
    /// How the particles look.
    #[serde(default)]
    pub particle: Look,
}

impl Emitter {
    /// A point at the origin whose particles stay still.
    pub fn new(name: impl Into<String>, emission: Emission, lifetime_ms: f64) -> Self {
        Self {
            name: name.into(),
            shape: Shape::Point,
            position: [0.0; 3],
            extent: Extent::default(),
            emission,
            lifetime_ms,
            lifetime_spread: 0.0,
            speed: 0.0,
            speed_spread: 0.0,
            direction: [0.0, 1.0, 0.0],
            cone_angle: 0.0,
            seed: None,
            outward: false,
            even: false,
            spin: None,
            spin_axis: None,
            path: Vec::new(),
            path_smooth: false,
            forces: Forces::default(),
            particle: Look::default(),
        }
    }
}

/// The region that particles are born in, uniformly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    /// The emitter's position.
    Point,
    /// A filled circle; flat in xz in 3D.
    Disc,
    /// A solid ball; a filled circle in 2D.
    Sphere,
    /// A base disc across the launch direction; a base segment in 2D.
    Cone,
    /// A solid box.
    Box,
    /// A segment along x.
    Edge,
}

/// A shape's measurements, in field units.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Extent {
    /// Of a disc, sphere or cone.
    pub radius: f64,
    /// A box's full extents. The first is an edge's length.
    pub size: Vector,
    /// Hollows a disc or sphere. Equal to `radius`, it gives a ring or shell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub inner_radius: Option<f64>,
    /// Radii along x, y and z that make a disc an ellipse, or a sphere an ellipsoid.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub radii: Option<Vector>,
    /// Keeps the part of a disc or sphere between two angles, in degrees counter-clockwise from +x.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub arc: Option<[f64; 2]>,
    /// The direction that a 3D disc faces; up if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub normal: Option<Vector>,
    /// The direction that an edge runs in; x if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub axis: Option<Vector>,
}

impl Default for Extent {
    fn default() -> Self {
        Self { radius: 1.0, size: [1.0; 3], inner_radius: None, radii: None, arc: None, normal: None, axis: None }
    }
}

/// When an emitter's particles are born. Times count from the start of each cycle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "mode", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Emission {
    /// Evenly spaced births.
    #[non_exhaustive]
    Rate {
        /// Births a second.
        rate: f64,
        /// When the births start.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        start_ms: Option<f64>,
        /// When the births stop.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        stop_ms: Option<f64>,
    },
    /// Many births at one instant.
    #[non_exhaustive]
    Burst {
        /// Births in each firing.
        count: Whole<u32>,
        /// When it fires.
        at_ms: f64,
        /// Fires again after this long, until the duration ends.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        interval_ms: Option<f64>,
        /// The most firings in a cycle, the first included.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        repeat: Option<Whole<u32>>,
    },
}

impl Emission {
    /// `rate` births a second throughout.
    pub fn rate(rate: f64) -> Self {
        Self::Rate { rate, start_ms: None, stop_ms: None }
    }

    /// `rate` births a second between two times of each cycle.
    pub fn rate_between(rate: f64, start_ms: f64, stop_ms: f64) -> Self {
        Self::Rate { rate, start_ms: Some(start_ms), stop_ms: Some(stop_ms) }
    }

    /// `count` births once a cycle.
    pub fn burst(count: u32, at_ms: f64) -> Self {
        Self::Burst { count: Whole(count), at_ms, interval_ms: None, repeat: None }
    }
}

/// Where a moving emitter is at one time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct PathKey {
    /// The time, from the start of the cycle.
    pub at_ms: f64,
    /// The emitter's position then.
    pub position: Vector,
}
