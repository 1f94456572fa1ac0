use super::Operation;
use crate::limits;
use crate::model::{Binding, Emitter, Forces, Light, Look, Material, System};
use crate::table::{FieldType, Problem};
use std::mem::take;

/// Why an operation does not fit a system.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ApplyError {
    /// It addresses an emitter that is not declared.
    #[error("no emitter is named {0:?}")]
    UnknownEmitter(String),
    /// It would give two emitters one name.
    #[error("an emitter is already named {0:?}; choose another name, or remove that one first")]
    NameTaken(String),
    /// It removes a link that does not exist.
    #[error("no such link leads from {0:?} to {1:?}")]
    UnknownLink(String, String),
    /// It would pass the limit on this many of these things.
    #[error("the limit is {0} {1}; remove one first")]
    Limit(usize, &'static str),
    /// It would leave a parameter or a binding that is wrong.
    #[error("{0}")]
    Expression(Problem),
    /// It removes a parameter or a binding that does not exist.
    #[error("there is no such {0} as {1:?}")]
    Absent(&'static str, String),
}

impl System {
    /// Applies one operation, or changes nothing and says why. In 2D every z becomes 0. A field that is bound keeps
    /// its value at the defaults, and the binding of one that is taken away goes with it.
    pub fn apply(&mut self, operation: &Operation) -> Result<(), ApplyError> {
        self.change(operation)?;
        self.settle_after(operation);
        Ok(())
    }

    fn change(&mut self, operation: &Operation) -> Result<(), ApplyError> {
        let planar = self.is_planar();
        let unit_radius = self.unit_radius();
        match operation {
            Operation::AddEmitter { def } => {
                let mut emitter = defined(def, Layers::default(), planar);
                emitter.stand_in_for_beam(unit_radius);
                match self.emitter_mut(&def.name) {
                    Ok(existing) => *existing = emitter,
                    Err(_) => push(&mut self.emitters, emitter, limits::EMITTERS, "emitters")?,
                }
            }
            Operation::EditEmitter { def } => {
                let emitter = self.emitter_mut(&def.name)?;
                let Emitter { forces, particle, material, light, bindings, .. } = emitter;
                let layers = (take(forces), take(particle), take(material), take(light), take(bindings));
                *emitter = defined(def, layers, planar);
                emitter.stand_in_for_beam(unit_radius);
            }
            Operation::RemoveEmitter { emitter } => {
                self.emitter_mut(emitter)?;
                self.emitters.retain(|other| other.name != *emitter);
                self.sub_emitters.retain(|link| link.parent != *emitter && link.emitter != *emitter);
            }
            Operation::CopyEmitter { emitter, to } => {
                let copy = Emitter { name: self.unused(to)?, ..self.emitter_mut(emitter)?.clone() };
                push(&mut self.emitters, copy, limits::EMITTERS, "emitters")?;
            }
            Operation::RenameEmitter { emitter, to } => {
                self.emitter_mut(emitter)?.name = self.unused(to)?;
                let ends = self.sub_emitters.iter_mut().flat_map(|link| [&mut link.parent, &mut link.emitter]);
                ends.filter(|name| *name == emitter).for_each(|name| name.clone_from(to));
            }
            Operation::MoveEmitter { emitter, before } => {
                let from = self.index_of(emitter)?;
                let to = before.as_ref().map_or(Ok(self.emitters.len()), |name| self.index_of(name))?;
                let moved = self.emitters.remove(from);
                self.emitters.insert(to - usize::from(to > from), moved);
            }
            Operation::SetForces { emitter, forces } => self.change_forces(emitter, |own| {
                own.overlay(forces);
                Ok(())
            })?,
            Operation::SetParticle { emitter, particle } => {
                let look = &mut self.emitter_mut(emitter)?.particle;
                look.overlay(particle);
                if planar {
                    look.flatten();
                }
            }
            Operation::SetMaterial { emitter, material } => self.emitter_mut(emitter)?.material.overlay(material),
            Operation::AddLight { emitter, light } => self.emitter_mut(emitter)?.light = Some((**light).clone()),
            Operation::RemoveLight { emitter } => self.emitter_mut(emitter)?.light = None,
            Operation::Unset { emitter: None, fields } => {
                for key in fields {
                    self.forces.unset(key);
                    self.placement.unset(key);
                }
            }
            Operation::AddParam { param } => self.add_param(param)?,
            Operation::RemoveParam { name } => self.remove_param(name)?,
            Operation::Bind { emitter, binding } => self.bind(emitter, binding)?,
            Operation::Unbind { emitter, field } => self.unbind(emitter, field)?,
            Operation::SetPlacement { placement } => {
                self.placement.overlay(placement);
                if planar {
                    self.placement.flatten();
                }
            }
            Operation::Unset { emitter: Some(name), fields } => {
                let emitter = self.emitter_mut(name)?;
                for key in fields {
                    emitter.forces.unset(key);
                    emitter.particle.unset(key);
                    emitter.material.unset(key);
                }
            }
            Operation::AddCollider { emitter, collider } => self.change_forces(emitter, |own| {
                push(own.colliders.get_or_insert_default(), **collider, limits::SOLIDS, "colliders")
            })?,
            Operation::AddAttractor { emitter, attractor } => self.change_forces(emitter, |own| {
                push(own.attractors.get_or_insert_default(), **attractor, limits::SOLIDS, "attractors")
            })?,
            Operation::AddSubemitter(link) => push(&mut self.sub_emitters, (**link).clone(), limits::LINKS, "links")?,
            Operation::RemoveSubemitter { parent, on, emitter } => {
                let before = self.sub_emitters.len();
                self.sub_emitters.retain(|link| {
                    link.parent != *parent || link.emitter != *emitter || on.is_some_and(|on| on != link.event())
                });
                if self.sub_emitters.len() == before {
                    return Err(ApplyError::UnknownLink(parent.clone(), emitter.clone()));
                }
            }
            Operation::SetTimeline { looping, prewarm } => {
                self.looping = *looping;
                self.prewarm = prewarm.unwrap_or(self.prewarm);
            }
        }
        Ok(())
    }

    pub(super) fn index_of(&self, name: &str) -> Result<usize, ApplyError> {
        let found = self.emitters.iter().position(|emitter| emitter.name == name);
        found.ok_or_else(|| ApplyError::UnknownEmitter(name.into()))
    }

    fn emitter_mut(&mut self, name: &str) -> Result<&mut Emitter, ApplyError> {
        self.index_of(name).map(|index| &mut self.emitters[index])
    }

    fn unused(&self, name: &str) -> Result<String, ApplyError> {
        if self.emitter(name).is_some() { Err(ApplyError::NameTaken(name.into())) } else { Ok(name.into()) }
    }

    fn change_forces(
        &mut self,
        emitter: &Option<String>,
        change: impl FnOnce(&mut Forces) -> Result<(), ApplyError>,
    ) -> Result<(), ApplyError> {
        let planar = self.is_planar();
        let forces = match emitter {
            Some(name) => &mut self.emitter_mut(name)?.forces,
            None => &mut self.forces,
        };
        change(forces)?;
        if planar {
            forces.flatten();
        }
        Ok(())
    }
}

pub(super) fn push<T>(list: &mut Vec<T>, item: T, limit: usize, what: &'static str) -> Result<(), ApplyError> {
    if list.len() >= limit {
        return Err(ApplyError::Limit(limit, what));
    }
    list.push(item);
    Ok(())
}

/// The parts of an emitter that have operations of their own.
type Layers = (Forces, Look, Material, Option<Light>, Vec<Binding>);

fn defined(def: &Emitter, (forces, particle, material, light, bindings): Layers, planar: bool) -> Emitter {
    let mut emitter = Emitter { forces, particle, material, light, bindings, ..def.clone() };
    if planar {
        emitter.flatten();
    }
    emitter
}
