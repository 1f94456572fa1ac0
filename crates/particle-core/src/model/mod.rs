//! The `system.json` document.
//!
//! Every field beyond the base vocabulary is optional and left out when unused. Players that know only the base
//! vocabulary skip unknown fields but fail on an unknown `shape`, `mode`, `interp` or `on`, so anything new is written
//! as the nearest base value plus a field that refines it.

/// Declares a struct of optional fields that operations change one at a time.
macro_rules! layered {
    ($(#[$doc:meta])* pub struct $name:ident { $($(#[$field_doc:meta])* pub $field:ident: $ty:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(rename_all = "camelCase")]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$field_doc])* #[serde(default, skip_serializing_if = "Option::is_none")] pub $field: Option<$ty>,)*
        }

        impl $name {
            /// Replaces each field that `top` sets.
            pub fn overlay(&mut self, top: &Self) {
                $(if top.$field.is_some() { self.$field.clone_from(&top.$field) })*
            }

            /// Clears the field with this JSON key.
            pub(crate) fn unset(&mut self, key: &str) {
                $(if crate::model::is_key_of(key, stringify!($field)) { self.$field = None })*
            }
        }
    };
}

mod color;
mod curve;
mod emitter;
mod forces;
mod link;
mod look;
mod whole;

pub use color::{Color, ColorError, ColorStop};
pub use curve::{Curve, Interp, Key};
pub use emitter::{Emission, Emitter, Extent, PathKey, Shape};
pub use forces::{Attractor, Bounds, Collider, ColliderShape, Falloff, Forces, Turbulence};
pub use link::{Event, Link, On, Trigger};
pub use look::{Blend, Look, Plane};
pub use whole::Whole;

use serde::{Deserialize, Serialize};

/// x across, y up, z in depth. z is 0 in 2D.
pub type Vector = [f64; 3];

/// A particle effect, as stored in `system.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct System {
    /// 2 or 3.
    #[cfg_attr(feature = "schema", schemars(range(min = 2, max = 3)))]
    pub dimensions: Whole<u32>,
    /// The space that the effect is made for.
    pub field: Field,
    /// How long a one-shot emits, or the length of a loop's cycle.
    pub duration_ms: Whole<u32>,
    /// The preview's frame rate. The simulation does not depend on it.
    pub fps: Whole<u32>,
    /// Whether the effect repeats for ever.
    #[serde(rename = "loop")]
    pub looping: bool,
    /// Whether a loop starts in its steady state.
    #[serde(default, skip_serializing_if = "is_default")]
    pub prewarm: bool,
    /// The emitters, in drawing order.
    pub emitters: Vec<Emitter>,
    /// The forces on every emitter that does not replace them.
    #[serde(default)]
    pub forces: Forces,
    /// Emitters that other particles trigger.
    #[serde(default)]
    pub sub_emitters: Vec<Link>,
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

    /// The first emitter with this name.
    pub fn emitter(&self, name: &str) -> Option<&Emitter> {
        self.emitters.iter().find(|emitter| emitter.name == name)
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

/// The field spans 0..width, 0..height and 0..depth, so its origin is a corner. Particles may leave it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Field {
    /// The extent along x.
    pub width: Whole<u32>,
    /// The extent along y.
    pub height: Whole<u32>,
    /// The extent along z, in 3D.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub depth: Option<Whole<u32>>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Whether the camel-case `key` spells the snake-case `field`.
fn is_key_of(key: &str, field: &str) -> bool {
    key.bytes().map(|byte| byte.to_ascii_lowercase()).eq(field.bytes().filter(|&byte| byte != b'_'))
}
