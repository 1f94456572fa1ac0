//! Finds the line that took an effect over its budget.

use crate::draft::Draft;
use particle_core::model::{Field, System, Whole};

/// Enough to rebuild the effect as it was after any line since the log was last emptied.
pub(super) struct Steps {
    start: System,
    /// How many operations were recorded at the start.
    recorded: usize,
    steps: Vec<Step>,
}

struct Step {
    line: usize,
    recorded: usize,
    /// The settings, which change without an operation.
    field: Field,
    duration_ms: Whole<u32>,
    looping: bool,
}

impl Steps {
    pub fn starting_at(draft: &Draft) -> Self {
        Self { start: draft.system.clone(), recorded: draft.recorded.len(), steps: Vec::new() }
    }

    pub fn push(&mut self, line: usize, draft: &Draft) {
        let System { field, duration_ms, looping, .. } = draft.system;
        self.steps.push(Step { line, recorded: draft.recorded.len(), field, duration_ms, looping });
    }

    /// A line after which an effect that ends over budget is over, and before which it is not. A projection can take
    /// milliseconds, so this searches back from the end in strides that double, and then bisects.
    pub fn crossing(&self, draft: &Draft) -> Option<usize> {
        let is_over = |step: &Step| draft.config.ceiling().admit(&self.after(step, draft), draft.before).is_err();
        let mut over = self.steps.len().checked_sub(1)?;
        let mut stride = 1;
        while over >= stride && is_over(&self.steps[over - stride]) {
            over -= stride;
            stride *= 2;
        }
        let first_unknown = (over + 1).saturating_sub(stride);
        let within = self.steps[first_unknown..over].partition_point(|step| !is_over(step));
        Some(self.steps[first_unknown + within].line)
    }

    fn after(&self, step: &Step, draft: &Draft) -> System {
        let mut system = self.start.clone();
        for operation in &draft.recorded[self.recorded..step.recorded] {
            // Each of these has been applied once already.
            let _ = system.apply(operation);
        }
        system.field = step.field;
        system.duration_ms = step.duration_ms;
        system.looping = step.looping;
        system
    }
}
