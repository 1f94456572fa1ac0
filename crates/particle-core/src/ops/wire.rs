//! An operation's JSON form. It is read through one flat struct, because serde buffers an internally tagged enum,
//! which is slower on long logs and loses the path of an error.

use super::Operation;
use crate::model::{Attractor, Collider, Emitter, Event, Forces, Link, Look, Trigger, Whole};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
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
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an operation")]
struct Flat {
    op: Kind,
    def: Option<Box<Emitter>>,
    emitter: Option<String>,
    to: Option<String>,
    before: Option<String>,
    forces: Option<Box<Forces>>,
    particle: Option<Box<Look>>,
    fields: Option<Vec<String>>,
    collider: Option<Box<Collider>>,
    attractor: Option<Box<Attractor>>,
    parent: Option<String>,
    on: Option<Event>,
    trigger: Option<Trigger>,
    inherit_velocity: Option<f64>,
    inherit_color: Option<bool>,
    probability: Option<f64>,
    max_collisions: Option<Whole<u32>>,
    looping: Option<bool>,
    prewarm: Option<bool>,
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
            Kind::AddEmitter => Self::AddEmitter { def: need!(def) },
            Kind::EditEmitter => Self::EditEmitter { def: need!(def) },
            Kind::RemoveEmitter => Self::RemoveEmitter { emitter: need!(emitter) },
            Kind::CopyEmitter => Self::CopyEmitter { emitter: need!(emitter), to: need!(to) },
            Kind::RenameEmitter => Self::RenameEmitter { emitter: need!(emitter), to: need!(to) },
            Kind::MoveEmitter => Self::MoveEmitter { emitter: need!(emitter), before: flat.before },
            Kind::SetForces => Self::SetForces { emitter: flat.emitter, forces: need!(forces) },
            Kind::SetParticle => Self::SetParticle { emitter: need!(emitter), particle: need!(particle) },
            Kind::Unset => Self::Unset { emitter: flat.emitter, fields: need!(fields) },
            Kind::AddCollider => Self::AddCollider { emitter: flat.emitter, collider: need!(collider) },
            Kind::AddAttractor => Self::AddAttractor { emitter: flat.emitter, attractor: need!(attractor) },
            Kind::AddSubemitter => {
                let link = Link::new(need!(parent), need!(on), need!(emitter));
                Self::AddSubemitter(Box::new(Link {
                    trigger: flat.trigger.or(link.trigger),
                    inherit_velocity: flat.inherit_velocity,
                    inherit_color: flat.inherit_color.unwrap_or(false),
                    probability: flat.probability,
                    max_collisions: flat.max_collisions,
                    ..link
                }))
            }
            Kind::RemoveSubemitter => {
                Self::RemoveSubemitter { parent: need!(parent), on: flat.on, emitter: need!(emitter) }
            }
            Kind::SetTimeline => Self::SetTimeline { looping: need!(looping), prewarm: flat.prewarm },
        })
    }
}

/// Writes an emitter less its forces and look.
pub(super) fn definition<S: Serializer>(emitter: &Emitter, serializer: S) -> Result<S::Ok, S::Error> {
    let mut value = serde_json::to_value(emitter).map_err(serde::ser::Error::custom)?;
    if let Some(fields) = value.as_object_mut() {
        fields.retain(|key, _| key != "forces" && key != "particle");
    }
    value.serialize(serializer)
}
