//! The `system.json` document.
//!
//! Every field beyond the base vocabulary is optional and left out when unused. Players that know only the base
//! vocabulary skip unknown fields but fail on an unknown `shape`, `mode`, `interp` or `on`, so anything new is written
//! as the nearest base value plus a field that refines it.

mod beam;
mod color;
mod curve;
mod emission;
mod emitter;
mod forces;
mod light;
mod link;
mod look;
mod material;
mod mesh_shape;
mod param;
mod placement;
mod shape;
mod solid;
mod stencil;
mod whole;

pub use beam::{Beam, Place};
pub use color::{Color, ColorError, ColorStop};
pub use curve::{Curve, Interp, Key};
pub use emission::Emission;
pub use emitter::{Emitter, PathKey};
pub use forces::{Bounds, Forces, Sway, Turbulence};
pub use light::Light;
pub use link::{Event, Link, On, Trigger};
pub use look::{Blend, Face, Look, Plane};
pub use material::{Filter, Material, Rim, Warp};
pub use mesh_shape::{MeshShape, MeshShapeError};
pub use param::{Binding, Param};
pub use placement::Mounting;
pub use shape::{Extent, MeshFrom, Shape};
pub use solid::{Attractor, Collider, ColliderShape, Falloff};
pub use stencil::{Stencil, StencilError};
pub use whole::Whole;

use crate::limits;
use crate::table::{Checker, Unit, record, row};
use emission::WHEN;
use serde::{Deserialize, Serialize};
use shape::WHERE;

/// x across, y up, z in depth. z is 0 in 2D.
pub type Vector = [f64; 3];

const UP: Vector = [0.0, 1.0, 0.0];
/// What the help calls a vector.
const XYZ: &str = "{X,Y|X,Y,Z}";
const POSITION_HELP: [&str; 3] = [
    "Its place, from the field's left side, in field units [default: the field's centre]",
    "From the field's bottom [default: the field's centre]",
    "From the field's back [default: the field's centre]",
];

record! {
    /// A particle effect, as stored in `system.json`.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    #[serde(rename_all = "camelCase")]
    #[non_exhaustive]
    pub struct System {
        /// 2 or 3.
        #[cfg_attr(feature = "schema", schemars(range(min = 2, max = 3)))]
        pub dimensions: Whole<u32> = row(Unit::PURE).base(),
        /// The space that the effect is made for.
        pub field: Field = row(Unit::Parts).base(),
        /// How long a one-shot emits, or the length of a loop's cycle.
        pub duration_ms: Whole<u32> = row(Unit::DURATION).base().between(1.0, limits::TIME_MS),
        /// The preview's frame rate. The simulation does not depend on it.
        pub fps: Whole<u32> = row(Unit::PURE).base().between(1.0, limits::FPS as f64),
        /// Whether the effect repeats for ever.
        #[serde(rename = "loop")]
        pub looping: bool = row(Unit::PURE).base().key("loop"),
        /// Whether a loop starts in its steady state.
        #[serde(default, skip_serializing_if = "is_default")]
        pub prewarm: bool = row(Unit::PURE),
        /// The emitters, in drawing order.
        pub emitters: Vec<Emitter> = row(Unit::Parts).base().up_to(limits::EMITTERS, "emitters"),
        /// The forces on every emitter that does not replace them.
        #[serde(default)]
        pub forces: Forces = row(Unit::Parts).base(),
        /// Emitters that other particles trigger.
        #[serde(default)]
        pub sub_emitters: Vec<Link> = row(Unit::Parts).base().up_to(limits::LINKS, "links"),
        /// What a game may set, and what is derived from that.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub params: Vec<Param> = row(Unit::Parts).up_to(limits::PARAMS, "parameters"),
        /// The global forces that follow expressions.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub bindings: Vec<Binding> = row(Unit::Parts).up_to(limits::BINDINGS, "bindings"),
        /// How it sits in a game's world.
        #[serde(default, skip_serializing_if = "is_default")]
        pub placement: Mounting = row(Unit::Parts),
    }
    rules = check_dimensions;
}

impl System {
    /// A one-shot with no emitters. It is 3D if the field has a depth.
    pub fn new(field: Field, duration_ms: u32, fps: u32) -> Self {
        Self {
            dimensions: Whole(if field.depth.is_some() { 3 } else { 2 }),
            field,
            duration_ms: Whole(duration_ms),
            fps: Whole(fps),
            looping: false,
            prewarm: false,
            emitters: Vec::new(),
            forces: Forces::default(),
            sub_emitters: Vec::new(),
            params: Vec::new(),
            bindings: Vec::new(),
            placement: Mounting::default(),
        }
    }

    /// Whether the system is 2D.
    pub fn is_planar(&self) -> bool {
        *self.dimensions == 2
    }

    /// The field's width, height and depth. The depth is 0 in 2D.
    pub fn extents(&self) -> Vector {
        let Field { width, height, depth } = self.field;
        [*width, *height, if self.is_planar() { 0 } else { *depth.unwrap_or(width) }].map(f64::from)
    }

    /// The radius of a particle of size 1, in field units.
    pub fn unit_radius(&self) -> f64 {
        self.extents().into_iter().fold(0.0, f64::max) * 0.02
    }

    /// The first emitter with this name.
    pub fn emitter(&self, name: &str) -> Option<&Emitter> {
        self.emitters.iter().find(|emitter| emitter.name == name)
    }

    /// The parameter with this name.
    pub fn param(&self, name: &str) -> Option<&Param> {
        self.params.iter().find(|param| param.name == name)
    }

    /// Whether any field follows an expression.
    pub fn has_bindings(&self) -> bool {
        !self.bindings.is_empty() || self.emitters.iter().any(|emitter| !emitter.bindings.is_empty())
    }

    /// Whether the named emitter is some link's child, and so emits only when triggered.
    pub fn is_child(&self, name: &str) -> bool {
        self.sub_emitters.iter().any(|link| link.emitter == name)
    }

    /// The global forces, replaced field by field with the emitter's. Colliders and attractors add up instead.
    pub fn forces_on(&self, emitter: &Emitter) -> Forces {
        fn joined<T: Clone>(global: &Option<Vec<T>>, own: &Option<Vec<T>>) -> Option<Vec<T>> {
            Some(global.iter().chain(own).flatten().cloned().collect::<Vec<T>>()).filter(|all| !all.is_empty())
        }
        let mut forces = self.forces.clone();
        forces.overlay(&emitter.forces);
        forces.colliders = joined(&self.forces.colliders, &emitter.forces.colliders);
        forces.attractors = joined(&self.forces.attractors, &emitter.forces.attractors);
        forces
    }
}

record! {
    /// The field spans 0..width, 0..height and 0..depth, so its origin is a corner. Particles may leave it.
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    pub struct Field {
        /// The extent along x.
        pub width: Whole<u32> = row(Unit::LENGTH).base().between(1.0, u32::MAX as f64),
        /// The extent along y.
        pub height: Whole<u32> = row(Unit::LENGTH).base().between(1.0, u32::MAX as f64),
        /// The extent along z, in 3D.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub depth: Option<Whole<u32>> = row(Unit::LENGTH).base().spatial(),
    }
}

fn check_dimensions(system: &System, checker: &mut Checker) {
    if !matches!(*system.dimensions, 2 | 3) {
        checker.refuse("dimensions", format!("must be 2 or 3, not {}", system.dimensions));
    }
    if let Some(depth) = system.field.depth.filter(|_| !system.is_planar()) {
        checker.narrow("field/depth", f64::from(*depth), [1.0, f64::from(u32::MAX)]);
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
