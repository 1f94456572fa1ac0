//! The operations on parameters and bindings. None leaves an expression that does not compile.

use super::apply::push;
use super::{ApplyError, Operation};
use crate::limits;
use crate::model::{Binding, Param, System};
use crate::program::Program;
use crate::table::{FieldType, Problem};

impl System {
    pub(super) fn add_param(&mut self, param: &Param) -> Result<(), ApplyError> {
        let mut param = param.clone();
        if self.is_planar() {
            param.flatten();
        }
        let mut params = self.params.clone();
        match params.iter_mut().find(|other| other.name == param.name) {
            Some(existing) => *existing = param,
            None => push(&mut params, param, limits::PARAMS, "parameters")?,
        }
        self.replace_if_it_compiles(|system| &mut system.params, params, Program::new)
    }

    pub(super) fn remove_param(&mut self, name: &str) -> Result<(), ApplyError> {
        self.param(name).ok_or_else(|| ApplyError::Absent("parameter", name.into()))?;
        let params = self.params.iter().filter(|param| param.name != name).cloned().collect();
        self.replace_if_it_compiles(|system| &mut system.params, params, Program::new)
    }

    pub(super) fn bind(&mut self, emitter: &Option<String>, binding: &Binding) -> Result<(), ApplyError> {
        let owner = self.owner(emitter)?;
        let mut bindings = self.bindings_mut(owner).clone();
        match bindings.iter_mut().find(|other| other.field == binding.field) {
            Some(existing) => existing.clone_from(binding),
            None => {
                bindings.retain(|other| !other.overlaps(&binding.field));
                push(&mut bindings, binding.clone(), limits::BINDINGS, "bindings")?;
            }
        }
        self.replace_if_it_compiles(
            |system| system.bindings_mut(owner),
            bindings,
            |system| Program::of_owner(system, owner),
        )
    }

    pub(super) fn unbind(&mut self, emitter: &Option<String>, field: &str) -> Result<(), ApplyError> {
        let bindings = self.bindings_mut(self.owner(emitter)?);
        let index = bindings.iter().position(|binding| binding.field == field);
        bindings.remove(index.ok_or_else(|| ApplyError::Absent("binding", field.into()))?);
        Ok(())
    }

    /// Settles the bindings whose fields or inputs an operation may have changed.
    pub(super) fn settle_after(&mut self, operation: &Operation) {
        let name = match operation {
            Operation::AddParam { .. } => {
                (0..self.emitters.len()).for_each(|emitter| self.settle_bindings(Some(emitter)));
                None
            }
            Operation::EditEmitter { def } => Some(&def.name),
            Operation::SetParticle { emitter, .. }
            | Operation::SetMaterial { emitter, .. }
            | Operation::AddLight { emitter, .. }
            | Operation::RemoveLight { emitter } => Some(emitter),
            Operation::SetForces { emitter, .. }
            | Operation::Unset { emitter, .. }
            | Operation::Bind { emitter, .. } => emitter.as_ref(),
            _ => return,
        };
        self.settle_bindings(name.and_then(|name| self.index_of(name).ok()));
    }

    fn owner(&self, emitter: &Option<String>) -> Result<Option<usize>, ApplyError> {
        emitter.as_ref().map(|name| self.index_of(name)).transpose()
    }

    fn replace_if_it_compiles<T>(
        &mut self,
        part: impl Fn(&mut Self) -> &mut T,
        new: T,
        compile: impl Fn(&Self) -> Result<Program, Vec<Problem>>,
    ) -> Result<(), ApplyError> {
        let old = std::mem::replace(part(self), new);
        let Err(mut problems) = compile(self) else { return Ok(()) };
        *part(self) = old;
        Err(ApplyError::Expression(problems.swap_remove(0)))
    }
}
