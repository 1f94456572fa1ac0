//! Keeps each bound field's own value in step with its binding, for players that know no bindings.

use super::{Bound, Program, Target, holder};
use crate::expr::Value;
use crate::model::{Binding, System};
use crate::table::FieldType;

impl System {
    /// An emitter's, or those of the global forces.
    pub(crate) fn bindings_mut(&mut self, owner: Option<usize>) -> &mut Vec<Binding> {
        match owner {
            Some(emitter) => &mut self.emitters[emitter].bindings,
            None => &mut self.bindings,
        }
    }

    /// Drops the bindings of an emitter, or of the global forces, whose fields are gone. The rest of its bound fields
    /// take their values at the defaults.
    pub(crate) fn settle_bindings(&mut self, owner: Option<usize>) {
        if self.bindings_mut(owner).is_empty() {
            return;
        }
        let mut holder = holder(self, owner);
        self.bindings_mut(owner).retain(|binding| Target::find(&mut holder, &binding.field).is_ok());
        let Ok(mut program) = Program::of_params(self) else { return };
        program.add_bindings(self, owner);
        program.settle(self);
    }
}

impl Program {
    /// Gives each bound field of the system that it was compiled from its value. Curves are not multiplied.
    pub fn write_literals(&self, system: &mut System, params: &[Value], time: f64) {
        self.write(system, |bound| bound.evaluate(params, time));
    }

    /// The same at the defaults, to the seven digits that the simulator reads, since people read these too.
    pub fn settle(&self, system: &mut System) {
        let defaults = self.defaults();
        let rounded = |part: f64| format!("{part:.6e}").parse().unwrap_or(part);
        self.write(system, |bound| bound.range.clamp(bound.evaluate(&defaults, 0.0).map(rounded)));
    }

    fn write(&self, system: &mut System, value: impl Fn(&Bound) -> Value) {
        for bindings in self.bindings.chunk_by(|a, b| a.emitter == b.emitter) {
            let owner = bindings[0].emitter;
            let mut holder = holder(system, owner);
            for bound in bindings {
                bound.target.write(&mut holder, value(bound));
            }
            if system.is_planar() {
                holder.flatten();
            }
            holder.stand_in_for_beam(system.unit_radius());
            match owner {
                Some(emitter) => system.emitters[emitter] = holder,
                None => system.forces = holder.forces,
            }
        }
    }
}
