use particle_core::model::{Forces, Look, System};
use particle_core::ops::Operation;

/// The operations that add a system's forces, emitters and links to another. The timeline is left to the caller.
pub fn operations(system: &System) -> Vec<Operation> {
    let set_forces = |emitter: Option<&String>, forces: &Forces| {
        let operation = || Operation::SetForces { emitter: emitter.cloned(), forces: Box::new(forces.clone()) };
        (*forces != Forces::default()).then(operation)
    };
    let mut operations = Vec::from_iter(set_forces(None, &system.forces));
    for emitter in &system.emitters {
        let mut def = Box::new(emitter.clone());
        let (forces, look) = (std::mem::take(&mut def.forces), std::mem::take(&mut def.particle));
        operations.push(Operation::AddEmitter { def });
        operations.extend(set_forces(Some(&emitter.name), &forces));
        if look != Look::default() {
            operations.push(Operation::SetParticle { emitter: emitter.name.clone(), particle: Box::new(look) });
        }
    }
    operations.extend(system.sub_emitters.iter().map(|link| Operation::AddSubemitter(Box::new(link.clone()))));
    operations
}
