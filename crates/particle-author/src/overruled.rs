//! The bindings that an edit ends. The latest command wins, so a value that is given to a bound field replaces its
//! binding.

use crate::{formula, words};
use particle_core::model::System;
use particle_core::ops::Operation;
use particle_core::program::Gain;

#[derive(Default)]
pub struct Overruled {
    /// They must come before the edit.
    pub unbinds: Vec<Operation>,
    /// One for each binding that ends.
    pub messages: Vec<String>,
}

impl Overruled {
    /// `before` is the system that the operation is about to change.
    pub fn by(operation: &Operation, before: &System) -> Self {
        let mut overruled = Self::default();
        let owner = match operation {
            Operation::AddEmitter { def } | Operation::EditEmitter { def } => Some(def.name.as_str()),
            Operation::SetParticle { emitter, .. }
            | Operation::SetMaterial { emitter, .. }
            | Operation::AddLight { emitter, .. }
            | Operation::RemoveLight { emitter, .. } => Some(emitter.as_str()),
            Operation::SetForces { emitter, .. } | Operation::Unset { emitter, .. } => emitter.as_deref(),
            _ => return overruled,
        };
        let bindings: Vec<_> = formula::bindings(before).filter(|(other, _)| *other == owner).collect();
        if bindings.is_empty() {
            return overruled;
        }
        let [mut after, mut unbound] = [before.clone(), before.clone()];
        unbound.bindings.clear();
        unbound.emitters.iter_mut().for_each(|emitter| emitter.bindings.clear());
        if after.apply(operation).and(unbound.apply(operation)).is_err() {
            return overruled;
        }
        let [old, wanted, kept] = [before, &unbound, &after].map(|system| formula::holder(system, owner));
        for (_, binding) in bindings {
            let field = words::field_of(owner, &binding.field);
            let [old, wanted, kept] = [&old, &wanted, &kept].map(|holder| holder.pointer(&binding.field));
            let expression = formula::on_one_line(&binding.to);
            if !formula::bindings(&after).any(|other| other == (owner, binding)) {
                overruled.messages.push(format!("{field} is gone, and so is its binding to {expression}"));
            } else if wanted != old && wanted != kept && Gain::at(&binding.field).is_none() {
                overruled.unbinds.push(Operation::unbind(owner.map(String::from), &binding.field));
                let cure = "to keep it driven, undo and use bind";
                overruled
                    .messages
                    .push(format!("{field} has the value given, and no longer follows {expression}; {cure}"));
            }
        }
        overruled
    }
}
