use super::{Attractor, Collider, Curve, UP, Vector, XYZ};
use crate::limits;
use crate::table::{Checker, Heading, Spelling, Unit, layered, record, row};
use serde::{Deserialize, Serialize};

const PUSHES: Heading = Heading(0, "Pushes");
const LIMITS: Heading = Heading(1, "Limits");
const SWIRLS: Heading = Heading(2, "Swirls");

layered! {
    /// What moves particles after their launch. Accelerations are in field units a second squared. The centre is
    /// where the particle's emitter, or its parent, was at its birth.
    pub struct Forces {
        /// An acceleration along `gravityDir`.
        pub gravity: f64 = row(Unit::ACCELERATION).base().or(0.0)
            .flag(PUSHES, "A", "Units/s² along --gravity-dir, which is up: -6 pulls DOWN. To make things rise, use \
                                --wind"),
        /// The direction of `gravity`; down if absent.
        pub gravity_dir: Vector = row(Unit::WorldDirection).base().or_vector([0.0, -1.0, 0.0])
            .flag(PUSHES, XYZ, "The axis of --gravity. \"none\" records no axis, which players read as down \
                               [default: as recorded, else up]"),
        /// Slows particles by this multiple of their velocity a second.
        pub drag: f64 = row(Unit::PER_SECOND).base().not_negative().clamped().or(0.0)
            .flag(LIMITS, "K", "Slows particles, per second. One coasts speed ÷ K units in all: 1 is gentle, 6 a \
                               sharp stop"),
        /// An acceleration away from the centre.
        pub radial: f64 = row(Unit::ACCELERATION).base().or(0.0)
            .flag(PUSHES, "A", "Units/s² away from where the emitter was; negative pulls inwards"),
        /// An acceleration around the centre.
        pub vortex: f64 = row(Unit::ACCELERATION).base().or(0.0)
            .flag(SWIRLS, "A", "Units/s² around the emitter, counter-clockwise{| seen from above}; particles spiral \
                               outwards"),
        /// A swirling acceleration that varies from place to place.
        pub turbulence: Turbulence = row(Unit::Parts).base()
            .flag(SWIRLS, "AMPLITUDE,SCALE", "Eddies: units/s², and eddies per field unit. They stand still, so all that \
                                             stays in one drifts the same way. Try {60,0.06|20,0.15} [default: none]"),
        /// A constant acceleration.
        pub wind: Vector = row(Unit::ACCELERATION).base().or_vector([0.0; 3])
            .flag(PUSHES, XYZ, "A steady push, in units/s² [default: none]"),
        /// The axis of `vortex` in 3D; up if absent.
        pub vortex_axis: Vector = row(Unit::Direction).spatial().needs("vortex").or_vector(UP)
            .flag(SWIRLS, XYZ, "The axis of --vortex"),
        /// The distance from the axis at which `vortex` has half its strength.
        pub vortex_falloff: f64 = row(Unit::LENGTH).not_negative().needs("vortex")
            .flag(SWIRLS, "UNITS", "The distance at which --vortex has half its strength, in field units \
                                   [default: it never weakens]")
            .says("the vortex has half its strength {} units out"),
        /// Moves the turbulence pattern, in its cells a second.
        pub turbulence_drift: f64 = row(Unit::PER_SECOND).needs("turbulence").or(0.0)
            .flag(SWIRLS, "RATE", "Makes the eddies change with time, in eddies a second; a loop stays seamless")
            .says("the eddies drift by {} a second"),
        /// Carries particles around the centre at a fixed distance, in degrees a second.
        pub orbit: f64 = row(Unit::PER_SECOND).or(0.0)
            .flag(SWIRLS, "DEG_PER_S", "Carries particles around the emitter at a fixed distance, {anticlockwise on \
                                          the screen|on a level circle}, in degrees a second"),
        /// The axis of `orbit` in 3D; up if absent.
        pub orbit_axis: Vector = row(Unit::Direction).spatial().needs("orbit").or_vector(UP)
            .flag(SWIRLS, XYZ, "The axis of --orbit"),
        /// Turns a particle's velocity with `orbit`, so that an outward push or launch widens it into a spiral.
        pub orbit_spiral: bool = row(Unit::PURE).needs("orbit")
            .flag(SWIRLS, "BOOL", "Turns velocity with --orbit, so that --radial or a launch makes a spiral, outwards \
                                  or inwards")
            .says("velocity turns with the orbit, so outward motion makes a spiral|\
                   velocity does not turn with the orbit"),
        /// Rocks each particle from side to side, with its own phase.
        pub sway: Sway = row(Unit::Parts)
            .flag(SWIRLS, "UNITS,HZ", "Swings each particle {left and right|to and fro, on a level line of its own}: ± \
                                      field units, and swings a second. For confetti, leaves and bubbles, try \
                                      {4,1.2|1.5,1.2} [default: none]")
            .says("each particle sways ± {} units, at about {} Hz"),
        /// A uniform ± on each particle's drag, as a fraction of `drag` from 0 to 1.
        pub drag_spread: f64 = row(Unit::PURE).fraction().needs("drag").or(0.0)
            .flag(LIMITS, "SHARE", "A random ± on each particle's --drag, as a share from 0 to 1, so that they coast \
                                   and fall differently. Try 0.4")
            .spelt(Spelling::Spread)
            .says("each particle's drag varies by ± {%}%"),
        /// Multiplies a particle's speed over its life.
        pub speed_curve: Curve = row(Unit::PURE).between(0.0, 1000.0).or(1.0)
            .flag(LIMITS, "KEYS", "Multiplies speed over life: \"0@0,0@0.3,1@1\" grows in place, then moves. Keys \
                                  are as in set-particle")
            .named("speed-keys")
            .says("speed is multiplied by {}"),
        /// Particles die on leaving this box.
        pub bounds: Bounds = row(Unit::Parts)
            .flag(LIMITS, "BOX", "Particles die on leaving this box: \"field\", or corners {X,Y:X,Y|X,Y,Z:X,Y,Z} in \
                                 field units [default: none]")
            .says("particles die outside {} to {}"),
        /// Places that pull particles. An emitter's add to the global ones.
        pub attractors: Vec<Attractor> = row(Unit::Parts).up_to(limits::SOLIDS, "attractors"),
        /// Solids that particles hit. An emitter's add to the global ones.
        pub colliders: Vec<Collider> = row(Unit::Parts).up_to(limits::SOLIDS, "colliders"),
    }
}

record! {
    /// Curl noise.
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    pub struct Turbulence {
        /// The typical acceleration.
        pub amplitude: f64 = row(Unit::ACCELERATION).base().or(0.0),
        /// Cells of the pattern in a field unit.
        pub scale: f64 = row(Unit::PER_LENGTH).base().or(1.0),
    }
}

record! {
    /// A level swing about the path that a particle would otherwise take: along x in 2D, and in a direction of its own
    /// in 3D.
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    #[non_exhaustive]
    pub struct Sway {
        /// How far it swings to each side, in field units.
        pub amplitude: f64 = row(Unit::LENGTH).not_negative().or(0.0),
        /// Whole swings a second. Each particle's is within 25% of this.
        pub frequency: f64 = row(Unit::PER_SECOND).not_negative().or(1.0),
    }
}

impl Sway {
    /// A swing of ± `amplitude` field units, `frequency` times a second.
    pub fn new(amplitude: f64, frequency: f64) -> Self {
        Self { amplitude, frequency }
    }
}

record! {
    /// An axis-aligned box.
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    pub struct Bounds {
        /// The lowest corner.
        pub min: Vector = row(Unit::Point),
        /// The highest corner.
        pub max: Vector = row(Unit::Point),
    }
    rules = check_corners;
}

fn check_corners(bounds: &Bounds, checker: &mut Checker) {
    if bounds.min.iter().zip(bounds.max).any(|(&min, max)| min > max) {
        checker.report("the lowest corner must come first".into(), false);
    }
}
