//! Turns a system back into the operations, or the commands, that give it.

mod line;
mod write;

pub use line::light_line;
pub use write::{link_command, script};

use crate::formula;
use crate::parts::authored;
use particle_core::model::{Binding, Emitter, Forces, Link, Look, Material, Mounting, Param, System};
use particle_core::ops::Operation;

/// The operations that add all of a system to another. The timeline is left to the caller.
pub fn operations(system: &System) -> Vec<Operation> {
    let mut operations = Vec::from_iter(add_params(&system.params, &[]));
    operations.extend(set_placement(system.placement.clone()));
    operations.extend(set_forces(None, system.forces.clone()));
    operations.extend(bind(None, &system.bindings, &[]));
    for emitter in &system.emitters {
        operations.push(Operation::AddEmitter { def: definition(emitter) });
        operations.extend(set_forces(Some(&emitter.name), emitter.forces.clone()));
        operations.extend(set_particle(&emitter.name, authored(emitter).particle));
        operations.extend(set_material(&emitter.name, emitter.material.clone()));
        operations.extend(add_light(emitter));
        operations.extend(bind(Some(&emitter.name), &emitter.bindings, &[]));
    }
    operations.extend(system.sub_emitters.iter().map(|link| Operation::AddSubemitter(Box::new(link.clone()))));
    operations
}

/// The operations that turn `old` into `new`, which has the same emitters, links and names of parameters.
pub fn changes(old: &System, new: &System) -> Vec<Operation> {
    let own = old.emitters.iter().zip(&new.emitters).map(|(old, new)| (Some(&new.name), &old.bindings, &new.bindings));
    let owners = [(None, &old.bindings, &new.bindings)].into_iter().chain(own);
    let mut operations = Vec::new();
    for (emitter, old, new) in owners.clone() {
        let gone = old.iter().filter(|old| new.iter().all(|new| new.field != old.field));
        operations.extend(gone.map(|binding| Operation::unbind(emitter.cloned(), &binding.field)));
    }
    operations.extend(literal_changes(old, new));
    operations.extend(add_params(&new.params, &old.params));
    operations.extend(owners.flat_map(|(emitter, old, new)| bind(emitter, new, old)));
    operations.extend(set_placement(new.placement.changed_from(&old.placement)));
    operations
}

/// The same for the forces and the emitters' own values. Only a look's `plane` may be lost.
pub fn literal_changes(old: &System, new: &System) -> Vec<Operation> {
    let mut operations = Vec::from_iter(set_forces(None, new.forces.changed_from(&old.forces)));
    for (old, new) in old.emitters.iter().zip(&new.emitters) {
        let def = definition(new);
        operations.extend((def != definition(old)).then_some(Operation::EditEmitter { def }));
        operations.extend(set_forces(Some(&new.name), new.forces.changed_from(&old.forces)));
        if old.particle.plane.is_some() && new.particle.plane.is_none() {
            operations.push(Operation::Unset { emitter: Some(new.name.clone()), fields: vec!["plane".into()] });
        }
        operations.extend(set_particle(&new.name, authored(new).particle.changed_from(&old.particle)));
        operations.extend(set_material(&new.name, new.material.changed_from(&old.material)));
        operations.extend(add_light(new).filter(|_| new.light != old.light));
    }
    operations
}

/// Those that are not among `old`, each after those that it reads.
fn add_params(params: &[Param], old: &[Param]) -> impl Iterator<Item = Operation> {
    let ordered = formula::declaration_order(params).into_iter().map(|index| &params[index]);
    ordered.filter(|param| !old.contains(param)).cloned().map(Operation::add_param)
}

/// Those that are not among `old`.
fn bind(emitter: Option<&String>, bindings: &[Binding], old: &[Binding]) -> impl Iterator<Item = Operation> {
    let new = bindings.iter().filter(|binding| !old.contains(binding));
    new.map(move |binding| Operation::bind(emitter.cloned(), binding.clone()))
}

fn set_placement(placement: Mounting) -> Option<Operation> {
    (placement != Mounting::default()).then(|| Operation::set_placement(placement))
}

fn set_forces(emitter: Option<&String>, forces: Forces) -> Option<Operation> {
    (forces != Forces::default()).then(|| Operation::SetForces { emitter: emitter.cloned(), forces: Box::new(forces) })
}

fn set_particle(emitter: &str, look: Look) -> Option<Operation> {
    (look != Look::default()).then(|| Operation::SetParticle { emitter: emitter.into(), particle: Box::new(look) })
}

fn set_material(emitter: &str, material: Material) -> Option<Operation> {
    (material != Material::default()).then(|| Operation::set_material(emitter, material))
}

fn add_light(emitter: &Emitter) -> Option<Operation> {
    Some(Operation::add_light(&emitter.name, emitter.light.clone()?))
}

/// An emitter less its forces, look, material, light and bindings, as an operation declares it.
pub fn definition(emitter: &Emitter) -> Box<Emitter> {
    let mut def = Box::new(authored(emitter));
    def.forces = Forces::default();
    def.particle = Look::default();
    def.material = Material::default();
    def.light = None;
    def.bindings.clear();
    def
}

/// Whether adding one would replace the other, unless `--again` is given.
pub fn is_same_link(one: &Link, other: &Link) -> bool {
    (&one.parent, one.event(), &one.emitter) == (&other.parent, other.event(), &other.emitter)
}
