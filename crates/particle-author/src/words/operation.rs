use super::forces::{attractor, collider};
use super::{
    bindings, emitter, field_of, forces, forces_in, kebab, light, link, look, material, param, placement, timeline,
};
use particle_core::model::{Mounting, System};
use particle_core::ops::Operation;
use particle_core::program::Gain;
use particle_core::table::Record;

/// What an operation means, given the system that it led to.
pub fn operation(operation: &Operation, system: &System) -> String {
    let planar = system.is_planar();
    let about = |name: &str, clauses: Vec<String>| format!("{name:?}: {}", clauses.join("; "));
    let scoped = |name: &Option<String>, clauses: Vec<String>| match name {
        Some(name) => about(name, clauses),
        None => format!("all emitters: {}", clauses.join("; ")),
    };
    match operation {
        Operation::AddEmitter { def } | Operation::EditEmitter { def } => about(&def.name, emitter(def, system)),
        Operation::RemoveEmitter { emitter } => format!("{emitter:?} is removed, with its links"),
        Operation::CopyEmitter { emitter, to } => format!("{to:?} is a copy of {emitter:?}, with its own random draws"),
        Operation::RenameEmitter { emitter, to } => {
            format!("{emitter:?} is now {to:?}, in its links too; the name keys its random draws, so those change")
        }
        Operation::MoveEmitter { .. } => {
            let names: Vec<_> = system.emitters.iter().map(|emitter| format!("{:?}", emitter.name)).collect();
            format!("from back to front, the emitters are {}", names.join(", "))
        }
        Operation::SetForces { emitter, forces: own } => {
            scoped(emitter, forces(own, &forces_in(system, emitter.as_deref()), planar))
        }
        Operation::SetParticle { emitter, particle } => {
            let is_beam = system.emitter(emitter).is_some_and(|emitter| emitter.beam.is_some());
            about(emitter, look(particle, is_beam, system))
        }
        Operation::SetMaterial { emitter, material: given, .. } => about(emitter, material(given)),
        Operation::AddLight { emitter, light: added, .. } => about(emitter, light(added)),
        Operation::RemoveLight { emitter, .. } => about(emitter, vec!["its light is removed".into()]),
        Operation::Unset { emitter: None, fields } if fields.iter().all(|key| Mounting::TABLE.row(key).is_some()) => {
            format!(
                "the placement: {}",
                Vec::from_iter(fields.iter().map(|key| format!("{} is unset", kebab(key)))).join("; ")
            )
        }
        Operation::Unset { emitter, fields } => {
            scoped(emitter, fields.iter().map(|key| format!("{} is unset", kebab(key))).collect())
        }
        Operation::AddCollider { emitter, collider: solid } => scoped(emitter, vec![collider(solid, planar)]),
        Operation::AddAttractor { emitter, attractor: pull } => scoped(emitter, vec![attractor(pull, planar)]),
        Operation::AddSubemitter(added) => link(added, system),
        Operation::RemoveSubemitter { parent, emitter, .. } => {
            format!("the link from {parent:?} to {emitter:?} is removed")
        }
        Operation::SetTimeline { .. } => format!("the effect is {}", timeline(system)),
        Operation::AddParam { param: added, .. } => format!("the parameter {}", param(added, system)),
        Operation::RemoveParam { name, .. } => format!("the parameter {name} is removed"),
        Operation::Bind { emitter, binding, .. } => {
            scoped(emitter, bindings(system, emitter.as_deref(), |other| other.field == binding.field))
        }
        Operation::Unbind { emitter, field, .. } if Gain::at(field).is_some() => {
            format!("{} is no longer multiplied", field_of(emitter.as_deref(), field))
        }
        Operation::Unbind { emitter, field, .. } => {
            format!("{} is unbound, and keeps its value at the defaults", field_of(emitter.as_deref(), field))
        }
        Operation::SetPlacement { placement: given, .. } => {
            format!("in a game, {}", placement(given, planar).join("; "))
        }
        other => serde_json::to_string(other).unwrap_or_default(),
    }
}
