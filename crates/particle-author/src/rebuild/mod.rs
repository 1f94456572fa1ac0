//! Turns a system back into the operations, or the commands, that give it.

mod line;
mod write;

pub use line::light_line;
pub use write::{link_command, script};

use crate::parts::authored;
use particle_core::model::{Emitter, Forces, Link, Look, Material, System};
use particle_core::ops::Operation;

/// The operations that add a system's forces, emitters and links to another. The timeline is left to the caller.
pub fn operations(system: &System) -> Vec<Operation> {
    let mut operations = Vec::from_iter(set_forces(None, system.forces.clone()));
    for emitter in &system.emitters {
        operations.push(Operation::AddEmitter { def: definition(emitter) });
        operations.extend(set_forces(Some(&emitter.name), emitter.forces.clone()));
        operations.extend(set_particle(&emitter.name, authored(emitter).particle));
        operations.extend(set_material(&emitter.name, emitter.material.clone()));
        operations.extend(add_light(emitter));
    }
    operations.extend(system.sub_emitters.iter().map(|link| Operation::AddSubemitter(Box::new(link.clone()))));
    operations
}

/// The operations that turn `old` into `new`, which has the same emitters and links. Only a look's `plane` may be lost.
pub fn changes(old: &System, new: &System) -> Vec<Operation> {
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

/// An emitter less its forces, look, material and light, as an operation declares it.
pub fn definition(emitter: &Emitter) -> Box<Emitter> {
    let mut def = Box::new(authored(emitter));
    def.forces = Forces::default();
    def.particle = Look::default();
    def.material = Material::default();
    def.light = None;
    def
}

/// Whether adding one would replace the other, unless `--again` is given.
pub fn is_same_link(one: &Link, other: &Link) -> bool {
    (&one.parent, one.event(), &one.emitter) == (&other.parent, other.event(), &other.emitter)
}
