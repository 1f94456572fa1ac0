use super::{
    Beam, Binding, Emission, Extent, Forces, Light, Look, Material, POSITION_HELP, Shape, UP, Vector, WHEN, WHERE,
    Whole, XYZ, is_default,
};
use crate::limits;
use crate::table::{Heading, Spelling, Unit, record, row};
use serde::{Deserialize, Serialize};

const LAUNCH: Heading = Heading(2, "Launch");
const MOVING: Heading = Heading(3, "A moving emitter");

const DIRECTION_HELP: [&str; 3] = [
    "The direction's x, of any length [default: up if no --dir flag is given, else 0]",
    "Its y; positive is up",
    "Its z; positive is forward",
];

record! {
    /// A source of particles.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    #[serde(rename_all = "camelCase")]
    #[non_exhaustive]
    pub struct Emitter {
        /// Names the emitter in links, and keys its random draws.
        pub name: String = row(Unit::PURE).base(),
        /// Where around `position` particles are born.
        pub shape: Shape = row(Unit::PURE).base(),
        /// The shape's centre. Unused by a child.
        pub position: Vector = row(Unit::Point).base().flags(WHERE, "", POSITION_HELP),
        /// The shape's measurements.
        pub extent: Extent = row(Unit::Parts).base(),
        /// When particles are born.
        pub emission: Emission = row(Unit::Parts).base(),
        /// How long a particle lives.
        pub lifetime_ms: f64 = row(Unit::DURATION).base().between(0.0, limits::TIME_MS)
            .flag(WHEN, "MS", "How long each particle lives, in ms"),
        /// A uniform ± on the lifetime, in ms.
        #[serde(default)]
        pub lifetime_spread: f64 = row(Unit::DURATION).base().between(-limits::TIME_MS, limits::TIME_MS).or(0.0)
            .flag(WHEN, "MS", "A random ± on the lifetime, in ms").spelt(Spelling::Spread),
        /// The launch speed, in field units a second.
        pub speed: f64 = row(Unit::SPEED).base().or(0.0)
            .flag(LAUNCH, "V", "Field units a second; negative launches backwards"),
        /// A uniform ± on the speed.
        #[serde(default)]
        pub speed_spread: f64 = row(Unit::SPEED).base().or(0.0)
            .flag(LAUNCH, "V", "A random ± on the speed, in field units a second").spelt(Spelling::Spread),
        /// The launch direction. Zero means up.
        pub direction: Vector = row(Unit::Direction).base().or_vector(UP).flags(LAUNCH, "dir-", DIRECTION_HELP),
        /// The full opening angle about the direction, in degrees.
        #[serde(default)]
        pub cone_angle: f64 = row(Unit::PURE).base().or(0.0)
            .flag(LAUNCH, "DEG", "The full opening angle, in degrees: 0 a beam, 180 a half, 360 all round"),
        /// Pins this emitter's draws.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub seed: Option<Whole<u64>> = row(Unit::PURE).base()
            .flag(LAUNCH, "N", "Pins the random draws, so that games play the preview's very particles \
                               [default: new draws each play]")
            .says("seed {}"),
        /// Launches away from the shape's centre instead of along `direction`.
        #[serde(default, skip_serializing_if = "is_default")]
        pub outward: bool = row(Unit::PURE)
            .flag(LAUNCH, "BOOL", "Launch away from the shape's centre instead of along the direction"),
        /// Spaces its births evenly over the shape, or from a point, across the cone.
        #[serde(default, skip_serializing_if = "is_default")]
        pub even: bool = row(Unit::PURE)
            .flag(LAUNCH, "BOOL", "Space births evenly around or along the shape, or from a point across the cone, as \
                                  for rays. A rate then has no clumps or gaps")
            .says("its births are evenly spaced|"),
        /// Turns the shape and direction, in degrees a second from the start of each cycle.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub spin: Option<f64> = row(Unit::PER_SECOND).or(0.0)
            .flag(MOVING, "DEG_PER_S", "Turns the shape and direction counter-clockwise, in degrees a second"),
        /// The axis of `spin` in 3D; up if absent.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub spin_axis: Option<Vector> = row(Unit::Direction).spatial().needs("spin").or_vector(UP)
            .flag(MOVING, XYZ, "The axis of --spin")
            .says("it spins about the axis {}"),
        /// Moves the emitter through these keys each cycle, in place of `position`.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub path: Vec<PathKey> = row(Unit::Parts).up_to(limits::KEYS, "keys")
            .flag(MOVING, "KEYS", "Moves the emitter through \"{X,Y|X,Y,Z}@MS {X,Y|X,Y,Z}@MS ...\"; keys with no @MS \
                                  are spread over the duration"),
        /// Curves the path through its keys instead of joining them with lines.
        #[serde(default, skip_serializing_if = "is_default")]
        pub path_smooth: bool = row(Unit::PURE).needs("path")
            .flag(MOVING, "BOOL", "Curve the path through its keys instead of joining them with lines"),
        /// Spaces a rate's births along the way that the emitter moves: this many in each field unit. The rate is then
        /// the most in a second.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub per_distance: Option<f64> = row(Unit::PER_LENGTH).between(0.0, limits::RATE)
            .flag(MOVING, "N", "Emit this many for each field unit that a --path, a binding or a game moves it, and \
                               none while it is still. Give --rate too, as the most in a second [default: by time]")
            .says("it emits {} for each unit that it moves"),
        /// Its particles go on moving with it once born, along its path, with its bindings and with the effect.
        #[serde(default, skip_serializing_if = "is_default")]
        pub attached: bool = row(Unit::PURE)
            .flag(MOVING, "BOOL", "Its particles move with it once born, even in world space, as a nozzle's glow does")
            .says("its particles move with it|"),
        /// Makes each particle a beam.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub beam: Option<Beam> = row(Unit::Parts),
        /// Replaces the global forces, field by field.
        #[serde(default)]
        pub forces: Forces = row(Unit::Parts).base(),
        /// How the particles look.
        #[serde(default)]
        pub particle: Look = row(Unit::Parts).base(),
        /// How their pixels are shaded.
        #[serde(default, skip_serializing_if = "is_default")]
        pub material: Material = row(Unit::Parts),
        /// The lights that they carry.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub light: Option<Light> = row(Unit::Parts),
        /// Its fields that follow expressions.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub bindings: Vec<Binding> = row(Unit::Parts).up_to(limits::BINDINGS, "bindings"),
    }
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
            per_distance: None,
            attached: false,
            beam: None,
            forces: Forces::default(),
            particle: Look::default(),
            material: Material::default(),
            light: None,
            bindings: Vec::new(),
        }
    }

    /// Whether the field at this JSON pointer, or any part of it, is bound.
    pub fn binds(&self, field: &str) -> bool {
        self.bindings.iter().any(|binding| binding.overlaps(field))
    }

    /// Gives a beam the fields that base players draw as a streak between its ends. Other players do not read them.
    pub(crate) fn stand_in_for_beam(&mut self, unit_radius: f64) {
        let Some(Beam { from, to, .. }) = self.beam else { return };
        let bounded = |value: f64| value.clamp(-1e30, 1e30);
        let [x, y, z] = [0, 1, 2].map(|axis| bounded(to[axis] - from[axis]));
        let stretch = (x * x + y * y + z * z).sqrt() / (2.0 * unit_radius);
        self.position = [0, 1, 2].map(|axis| from[axis].midpoint(to[axis]));
        self.direction = [x, y, z];
        // Just enough to turn the quad.
        self.speed = 0.01;
        self.particle.stretch = Some((bounded(stretch).max(1.0) * 10.0).round() / 10.0);
    }
}

record! {
    /// Where a moving emitter is at one time.
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    #[serde(rename_all = "camelCase")]
    pub struct PathKey {
        /// The time, from the start of the cycle.
        pub at_ms: f64 = row(Unit::Instant).not_negative(),
        /// The emitter's position then.
        pub position: Vector = row(Unit::Point),
    }
}
