//! An operation's JSON form. It is read through one flat struct, because serde buffers an internally tagged enum,
//! which is slower on long logs and loses the path of an error.

use super::Operation;
use crate::limits;
use crate::model::{
    Attractor, Binding, Collider, Emitter, Event, Forces, Light, Link, Look, Material, Mounting, Param, Place, Trigger,
    Whole,
};
use crate::table::{Unit, choices, record, row};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Op {
    AddEmitter,
    EditEmitter,
    RemoveEmitter,
    CopyEmitter,
    RenameEmitter,
    MoveEmitter,
    SetForces,
    SetParticle,
    Unset,
    AddCollider,
    AddAttractor,
    AddSubemitter,
    RemoveSubemitter,
    SetTimeline,
    SetMaterial,
    AddLight,
    RemoveLight,
    AddParam,
    RemoveParam,
    Bind,
    Unbind,
    SetPlacement,
}

choices!(Op);

record! {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase", expecting = "an operation")]
    pub(super) struct Flat {
        op: Op = row(Unit::PURE),
        def: Option<Box<Emitter>> = row(Unit::Parts),
        emitter: Option<String> = row(Unit::PURE),
        to: Option<String> = row(Unit::PURE),
        before: Option<String> = row(Unit::PURE),
        forces: Option<Box<Forces>> = row(Unit::Parts),
        particle: Option<Box<Look>> = row(Unit::Parts),
        material: Option<Box<Material>> = row(Unit::Parts),
        light: Option<Box<Light>> = row(Unit::Parts),
        fields: Option<Vec<String>> = row(Unit::PURE).up_to(limits::KEYS, "keys"),
        collider: Option<Box<Collider>> = row(Unit::Parts),
        attractor: Option<Box<Attractor>> = row(Unit::Parts),
        parent: Option<String> = row(Unit::PURE),
        on: Option<Event> = row(Unit::PURE),
        trigger: Option<Trigger> = row(Unit::PURE),
        inherit_velocity: Option<f64> = row(Unit::PURE),
        inherit_color: Option<bool> = row(Unit::PURE),
        inherit_size: Option<bool> = row(Unit::PURE),
        inherit_angle: Option<bool> = row(Unit::PURE),
        probability: Option<f64> = row(Unit::PURE),
        max_collisions: Option<Whole<u32>> = row(Unit::PURE),
        place: Option<Place> = row(Unit::PURE),
        looping: Option<bool> = row(Unit::PURE),
        prewarm: Option<bool> = row(Unit::PURE),
        param: Option<Box<Param>> = row(Unit::Parts),
        name: Option<String> = row(Unit::PURE),
        binding: Option<Box<Binding>> = row(Unit::Parts),
        field: Option<String> = row(Unit::PURE),
        placement: Option<Box<Mounting>> = row(Unit::Parts),
        /// The log's own mark, which any value may stand in.
        #[serde(skip)]
        continues: bool = row(Unit::PURE),
    }
}

impl<'de> Deserialize<'de> for Operation {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let flat = Flat::deserialize(deserializer)?;
        macro_rules! need {
            ($field:ident) => {
                flat.$field.ok_or_else(|| D::Error::missing_field(stringify!($field)))?
            };
        }
        Ok(match flat.op {
            Op::AddEmitter => Self::AddEmitter { def: need!(def) },
            Op::EditEmitter => Self::EditEmitter { def: need!(def) },
            Op::RemoveEmitter => Self::RemoveEmitter { emitter: need!(emitter) },
            Op::CopyEmitter => Self::CopyEmitter { emitter: need!(emitter), to: need!(to) },
            Op::RenameEmitter => Self::RenameEmitter { emitter: need!(emitter), to: need!(to) },
            Op::MoveEmitter => Self::MoveEmitter { emitter: need!(emitter), before: flat.before },
            Op::SetForces => Self::SetForces { emitter: flat.emitter, forces: need!(forces) },
            Op::SetParticle => Self::SetParticle { emitter: need!(emitter), particle: need!(particle) },
            Op::SetMaterial => Self::SetMaterial { emitter: need!(emitter), material: need!(material) },
            Op::AddLight => Self::AddLight { emitter: need!(emitter), light: need!(light) },
            Op::RemoveLight => Self::RemoveLight { emitter: need!(emitter) },
            Op::AddParam => Self::AddParam { param: need!(param) },
            Op::RemoveParam => Self::RemoveParam { name: need!(name) },
            Op::Bind => Self::Bind { emitter: flat.emitter, binding: need!(binding) },
            Op::Unbind => Self::Unbind { emitter: flat.emitter, field: need!(field) },
            Op::SetPlacement => Self::SetPlacement { placement: need!(placement) },
            Op::Unset => Self::Unset { emitter: flat.emitter, fields: need!(fields) },
            Op::AddCollider => Self::AddCollider { emitter: flat.emitter, collider: need!(collider) },
            Op::AddAttractor => Self::AddAttractor { emitter: flat.emitter, attractor: need!(attractor) },
            Op::AddSubemitter => {
                let link = Link::new(need!(parent), need!(on), need!(emitter));
                Self::AddSubemitter(Box::new(Link {
                    trigger: flat.trigger.or(link.trigger),
                    inherit_velocity: flat.inherit_velocity,
                    inherit_color: flat.inherit_color.unwrap_or(false),
                    inherit_size: flat.inherit_size.unwrap_or(false),
                    inherit_angle: flat.inherit_angle.unwrap_or(false),
                    probability: flat.probability,
                    max_collisions: flat.max_collisions,
                    place: flat.place,
                    ..link
                }))
            }
            Op::RemoveSubemitter => {
                Self::RemoveSubemitter { parent: need!(parent), on: flat.on, emitter: need!(emitter) }
            }
            Op::SetTimeline => Self::SetTimeline { looping: need!(looping), prewarm: flat.prewarm },
        })
    }
}

/// Writes an emitter less its forces, look, material, light and bindings.
pub(super) fn definition<S: Serializer>(emitter: &Emitter, serializer: S) -> Result<S::Ok, S::Error> {
    let mut value = serde_json::to_value(emitter).map_err(serde::ser::Error::custom)?;
    if let Some(fields) = value.as_object_mut() {
        fields.retain(|key, _| !["forces", "particle", "material", "light", "bindings"].contains(&key.as_str()));
    }
    value.serialize(serializer)
}
