//! A system's parameters and bindings, checked and compiled.
//!
//! This module serves the project's own crates, and may change in any release.

mod field;
mod graph;
mod literals;

pub use field::{Gain, UNBINDABLE, unbindable};
pub(crate) use field::{Part, Target};

use crate::expr::{self, Expr, Interval, Mistake, TIME, Value};
use crate::limits;
use crate::model::{Binding, Emitter, System};
use crate::table::Problem;

/// All that the parameters drive.
#[derive(Default)]
pub struct Program {
    pub(crate) params: Vec<Parameter>,
    /// The derived parameters, each after those that it reads.
    order: Vec<usize>,
    /// The system's own, and then each emitter's.
    pub bindings: Vec<Bound>,
}

pub(crate) struct Parameter {
    pub default: Value,
    pub is_vector: bool,
    /// What it is clamped to.
    pub limits: Interval,
    pub expr: Option<Expr>,
    /// Its own bit, and those of all that it reads.
    inputs: u64,
}

/// One binding.
pub struct Bound {
    /// None for the global forces.
    pub emitter: Option<usize>,
    /// Its index among its owner's.
    pub index: usize,
    pub(crate) target: Target,
    expr: Expr,
    /// A bit for each parameter that it reads, however indirectly, and the top bit for the time.
    pub inputs: u64,
    /// Its value is clamped to this, so that rounding cannot take it past what the budget allowed for.
    pub(crate) range: Interval,
    /// The same, before the field's own limits.
    unclamped: Interval,
}

impl Bound {
    /// The field's value, given each parameter's and the time in seconds.
    pub fn evaluate(&self, params: &[Value], time: f64) -> Value {
        self.range.clamp(self.expr.evaluate(params, time))
    }

    /// The least and the greatest that the field can be.
    pub fn range(&self) -> [Value; 2] {
        [self.range.low(), self.range.high()]
    }

    /// Whether the field's limits may cut the expression short.
    pub fn is_clamped(&self) -> bool {
        self.range != self.unclamped
    }

    /// Whether it changes with the time.
    pub fn is_timed(&self) -> bool {
        self.inputs & TIME != 0
    }

    /// Whether it gives a vector or a colour.
    pub fn is_vector(&self) -> bool {
        self.expr.is_vector
    }
}

impl Program {
    /// Compiles a system's, or lists what is wrong with them. Its other values need not have been checked.
    pub fn new(system: &System) -> Result<Self, Vec<Problem>> {
        let mut program = Self::of_params(system)?;
        let owners = std::iter::once(None).chain((0..system.emitters.len().min(limits::EMITTERS)).map(Some));
        let problems: Vec<_> = owners.flat_map(|owner| program.add_bindings(system, owner)).collect();
        if problems.is_empty() { Ok(program) } else { Err(problems) }
    }

    /// With only the bindings of one emitter, or of the global forces.
    pub(crate) fn of_owner(system: &System, owner: Option<usize>) -> Result<Self, Vec<Problem>> {
        let mut program = Self::of_params(system)?;
        let problems = program.add_bindings(system, owner);
        if problems.is_empty() { Ok(program) } else { Err(problems) }
    }

    /// With no bindings.
    pub fn of_params(system: &System) -> Result<Self, Vec<Problem>> {
        let (params, order) = graph::compile(&system.params[..system.params.len().min(limits::PARAMS)])?;
        Ok(Self { params, order, bindings: Vec::new() })
    }

    /// Each parameter's value when none is set, at time 0.
    pub fn defaults(&self) -> Vec<Value> {
        let mut values: Vec<_> = self.params.iter().map(|param| param.default).collect();
        self.derive(&mut values, 0.0, u64::MAX);
        values
    }

    /// A bit for each parameter that is a vector or a colour.
    pub fn vectors(&self) -> u64 {
        self.params.iter().rfold(0, |mask, param| mask << 1 | u64::from(param.is_vector))
    }

    /// Whether a parameter changes with the time.
    pub fn is_timed(&self, param: usize) -> bool {
        self.params[param].inputs & TIME != 0
    }

    /// Works out again each derived parameter that reads any of the inputs in `changed`.
    pub fn derive(&self, values: &mut [Value], time: f64, changed: u64) {
        for &index in &self.order {
            let param = &self.params[index];
            if let Some(expr) = param.expr.as_ref().filter(|_| param.inputs & changed != 0) {
                values[index] = param.limits.clamp(expr.evaluate(values, time));
            }
        }
    }

    fn add_bindings(&mut self, system: &System, owner: Option<usize>) -> Vec<Problem> {
        let bindings = owner.map_or(&system.bindings, |emitter| &system.emitters[emitter].bindings);
        if bindings.is_empty() {
            return Vec::new();
        }
        let place = owner.map_or(String::new(), |emitter| format!("/emitters/{emitter}"));
        let mut holder = holder(system, owner);
        let mut problems = Vec::new();
        for (index, binding) in bindings.iter().enumerate().take(limits::BINDINGS) {
            let bound = match bindings[..index].iter().find(|earlier| earlier.overlaps(&binding.field)) {
                Some(earlier) => Err(("field", format!("is already bound, as {:?}", earlier.field))),
                None => self.bind(system, owner, &mut holder, binding),
            };
            match bound {
                Ok(bound) => self.bindings.push(Bound { index, ..bound }),
                Err((key, message)) => problems.push(problem(format!("{place}/bindings/{index}/{key}"), message)),
            }
        }
        problems
    }

    /// An error has the key of the binding that is at fault.
    fn bind(
        &self,
        system: &System,
        owner: Option<usize>,
        holder: &mut Emitter,
        binding: &Binding,
    ) -> Result<Bound, (&'static str, String)> {
        if owner.is_none() && !binding.field.starts_with("/forces/") {
            return Err(("field", "must start with /forces/; an emitter holds its own bindings".into()));
        }
        let (target, form) = Target::find(holder, &binding.field).map_err(|message| ("field", message))?;
        let expr = self.parse(system, &binding.to).and_then(|expr| form.accept(expr));
        let expr = expr.map_err(|mistake| ("to", mistake.to_string()))?;

        // A one-shot's own births are over at its duration, so a rate may grow with the time and still be bounded.
        let ends = !system.looping && binding.field.starts_with("/emission/") && !system.is_child(&holder.name);
        let time = Interval::between(0.0, if ends { f64::from(*system.duration_ms) / 1000.0 } else { 1e9 });
        let unclamped = expr.interval(&self.intervals(time), time);
        let named = expr.inputs();
        let read = self.params.iter().enumerate().filter(|&(index, _)| named >> index & 1 == 1);
        let inputs = read.fold(named, |inputs, (_, param)| inputs | param.inputs);
        Ok(Bound { emitter: owner, index: 0, target, expr, inputs, range: unclamped.within(form.limits), unclamped })
    }

    /// Parses an expression over the system's parameters, and checks its types.
    pub fn parse(&self, system: &System, text: &str) -> Result<Expr, Mistake> {
        let names: Vec<_> = system.params.iter().take(limits::PARAMS).map(|param| param.name.as_str()).collect();
        let mut expr = expr::parse(text, &names)?;
        expr.check_types(self.vectors())?;
        Ok(expr)
    }

    fn intervals(&self, time: Interval) -> Vec<Interval> {
        let mut intervals: Vec<_> = self.params.iter().map(|param| param.limits).collect();
        for &index in &self.order {
            if let Some(expr) = &self.params[index].expr {
                intervals[index] = expr.interval(&intervals, time).within(intervals[index]);
            }
        }
        intervals
    }
}

/// A copy of an emitter, or a blank one that has the global forces, so that one kind of path serves both.
fn holder(system: &System, owner: Option<usize>) -> Emitter {
    match owner {
        Some(emitter) => system.emitters[emitter].clone(),
        None => Emitter { forces: system.forces.clone(), ..Emitter::new("", crate::model::Emission::rate(0.0), 0.0) },
    }
}

fn problem(pointer: String, message: String) -> Problem {
    Problem { pointer, message, playable: false }
}
