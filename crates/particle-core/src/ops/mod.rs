//! The operations of an authoring log. Folding them over an empty [`System`](crate::model::System) gives the effect.

mod apply;
mod params;
mod wire;

pub use apply::ApplyError;

use crate::model::{
    Attractor, Binding, Collider, Emitter, Event, Forces, Light, Link, Look, Material, Mounting, Param,
};
use crate::table::{Checker, FieldType, Problem, Record, Rule, Table};
use serde::Serialize;

/// One entry of a log. Where `emitter` is optional, none means the global forces.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "op", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Operation {
    /// Declares an emitter, or replaces the one of that name in place. Its forces, look, material,
    /// light and bindings start empty.
    AddEmitter {
        #[serde(serialize_with = "wire::definition")]
        def: Box<Emitter>,
    },
    /// Replaces the emitter of that name, keeping its forces, look, material, light and bindings.
    EditEmitter {
        #[serde(serialize_with = "wire::definition")]
        def: Box<Emitter>,
    },
    /// Removes an emitter, and the links from and to it.
    RemoveEmitter { emitter: String },
    /// Adds a copy of an emitter with its forces, look, material, light and bindings.
    CopyEmitter { emitter: String, to: String },
    /// Renames an emitter, in its links too.
    RenameEmitter { emitter: String, to: String },
    /// Moves an emitter to just before another in the drawing order, or to the end.
    MoveEmitter {
        emitter: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        before: Option<String>,
    },
    /// Replaces the forces that it carries.
    SetForces {
        #[serde(skip_serializing_if = "Option::is_none")]
        emitter: Option<String>,
        forces: Box<Forces>,
    },
    /// Replaces the parts of the look that it carries.
    SetParticle { emitter: String, particle: Box<Look> },
    /// Clears the forces and the parts of the look, the material and the placement with these JSON keys.
    Unset {
        #[serde(skip_serializing_if = "Option::is_none")]
        emitter: Option<String>,
        fields: Vec<String>,
    },
    /// Adds a collider.
    AddCollider {
        #[serde(skip_serializing_if = "Option::is_none")]
        emitter: Option<String>,
        collider: Box<Collider>,
    },
    /// Adds an attractor.
    AddAttractor {
        #[serde(skip_serializing_if = "Option::is_none")]
        emitter: Option<String>,
        attractor: Box<Attractor>,
    },
    /// Adds a link.
    AddSubemitter(Box<Link>),
    /// Removes the links from `parent` to `emitter`, or those of them with one trigger.
    RemoveSubemitter {
        parent: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        on: Option<Event>,
        emitter: String,
    },
    /// Sets whether the effect loops, and whether a loop starts in its steady state.
    SetTimeline {
        looping: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        prewarm: Option<bool>,
    },
    /// Replaces the parts of the material that it carries.
    #[non_exhaustive]
    SetMaterial { emitter: String, material: Box<Material> },
    /// Gives an emitter's particles lights, in place of any that they have.
    #[non_exhaustive]
    AddLight { emitter: String, light: Box<Light> },
    /// Takes an emitter's lights away.
    #[non_exhaustive]
    RemoveLight { emitter: String },
    /// Declares a parameter, or replaces the one of that name in place.
    #[non_exhaustive]
    AddParam { param: Box<Param> },
    /// Removes a parameter that nothing reads.
    #[non_exhaustive]
    RemoveParam { name: String },
    /// Makes a field that is set follow an expression, in place of any binding that overlaps it.
    #[non_exhaustive]
    Bind {
        #[serde(skip_serializing_if = "Option::is_none")]
        emitter: Option<String>,
        binding: Box<Binding>,
    },
    /// Leaves the field at a JSON pointer at its value at the defaults.
    #[non_exhaustive]
    Unbind {
        #[serde(skip_serializing_if = "Option::is_none")]
        emitter: Option<String>,
        field: String,
    },
    /// Replaces the parts of the placement that it carries.
    #[non_exhaustive]
    SetPlacement { placement: Box<Mounting> },
}

impl Operation {
    /// Makes a [`SetMaterial`](Self::SetMaterial).
    pub fn set_material(emitter: impl Into<String>, material: Material) -> Self {
        Self::SetMaterial { emitter: emitter.into(), material: Box::new(material) }
    }

    /// Makes an [`AddLight`](Self::AddLight).
    pub fn add_light(emitter: impl Into<String>, light: Light) -> Self {
        Self::AddLight { emitter: emitter.into(), light: Box::new(light) }
    }

    /// Makes a [`RemoveLight`](Self::RemoveLight).
    pub fn remove_light(emitter: impl Into<String>) -> Self {
        Self::RemoveLight { emitter: emitter.into() }
    }

    /// Makes an [`AddParam`](Self::AddParam).
    pub fn add_param(param: Param) -> Self {
        Self::AddParam { param: Box::new(param) }
    }

    /// Makes a [`RemoveParam`](Self::RemoveParam).
    pub fn remove_param(name: impl Into<String>) -> Self {
        Self::RemoveParam { name: name.into() }
    }

    /// Makes a [`Bind`](Self::Bind).
    pub fn bind(emitter: Option<String>, binding: Binding) -> Self {
        Self::Bind { emitter, binding: Box::new(binding) }
    }

    /// Makes an [`Unbind`](Self::Unbind).
    pub fn unbind(emitter: Option<String>, field: impl Into<String>) -> Self {
        Self::Unbind { emitter, field: field.into() }
    }

    /// Makes a [`SetPlacement`](Self::SetPlacement).
    pub fn set_placement(placement: Mounting) -> Self {
        Self::SetPlacement { placement: Box::new(placement) }
    }

    /// Every bad value in the operation, with pointers into its JSON form.
    pub fn check(&self) -> Vec<Problem> {
        let mut checker = Checker::default();
        match self {
            Self::AddEmitter { def } | Self::EditEmitter { def } => checker.field("def", def, Rule::ANY),
            Self::CopyEmitter { to, .. } | Self::RenameEmitter { to, .. } => checker.field("to", to, Rule::ANY),
            Self::SetForces { forces, .. } => checker.field("forces", forces, Rule::ANY),
            Self::SetParticle { particle, .. } => checker.field("particle", particle, Rule::ANY),
            Self::SetMaterial { material, .. } => checker.field("material", material, Rule::ANY),
            Self::AddLight { light, .. } => checker.field("light", light, Rule::ANY),
            Self::AddCollider { collider, .. } => checker.field("collider", collider, Rule::ANY),
            Self::AddAttractor { attractor, .. } => checker.field("attractor", attractor, Rule::ANY),
            Self::AddSubemitter(link) => link.check(Rule::ANY, &mut checker),
            Self::AddParam { param } => checker.field("param", param, Rule::ANY),
            Self::SetPlacement { placement } => checker.field("placement", placement, Rule::ANY),
            Self::RemoveEmitter { .. }
            | Self::RemoveParam { .. }
            | Self::Bind { .. }
            | Self::Unbind { .. }
            | Self::MoveEmitter { .. }
            | Self::Unset { .. }
            | Self::RemoveLight { .. }
            | Self::RemoveSubemitter { .. }
            | Self::SetTimeline { .. } => {}
        }
        checker.problems
    }
}

impl Record for Operation {
    const TABLE: &'static Table = wire::Flat::TABLE;
}
