//! Compiles the parameters, and puts those that are derived in order.

use super::{Parameter, problem};
use crate::expr::{self, Interval, Mistake};
use crate::model::Param;
use crate::table::Problem;

/// The parameters, and the indices of the derived ones in the order to work them out in.
pub(super) fn compile(declared: &[Param]) -> Result<(Vec<Parameter>, Vec<usize>), Vec<Problem>> {
    let names: Vec<_> = declared.iter().map(|param| param.name.as_str()).collect();
    let mut params = Vec::new();
    let mut problems = Vec::new();
    for (index, param) in declared.iter().enumerate() {
        if names[..index].contains(&names[index]) {
            problems.push(problem(format!("/params/{index}/name"), format!("{:?} is declared twice", param.name)));
        }
        match param.expr.as_ref().map(|text| expr::parse(text, &names)).transpose() {
            Ok(expr) => params.push(Parameter { expr, inputs: 1 << index, ..plain(param) }),
            Err(mistake) => problems.push(in_expr(index, &mistake)),
        }
    }
    if !problems.is_empty() {
        return Err(problems);
    }
    let mut sorter = Sorter { params, names, order: Vec::new(), trail: Vec::new() };
    (0..declared.len()).try_for_each(|index| sorter.visit(index)).map_err(|problem| vec![problem])?;
    Ok((sorter.params, sorter.order))
}

fn plain(param: &Param) -> Parameter {
    let vector = param.point.or(param.vector).or(param.color.map(|color| color.to_value()));
    let low = param.min.map_or(f64::MIN, expr::saturate);
    let limits = match param.color {
        Some(_) => Interval::between(0.0, 1.0),
        None => Interval::between(low, param.max.map_or(f64::MAX, expr::saturate).max(low)),
    };
    let default = limits.clamp(vector.unwrap_or([param.default.unwrap_or(0.0); 3]));
    Parameter { default, is_vector: vector.is_some(), limits, expr: None, inputs: 0 }
}

fn in_expr(index: usize, mistake: &Mistake) -> Problem {
    problem(format!("/params/{index}/expr"), mistake.to_string())
}

/// A depth-first topological sort.
struct Sorter<'a> {
    params: Vec<Parameter>,
    names: Vec<&'a str>,
    order: Vec<usize>,
    /// The parameters that are being visited.
    trail: Vec<usize>,
}

impl Sorter<'_> {
    fn visit(&mut self, index: usize) -> Result<(), Problem> {
        let Some(mut expr) = self.params[index].expr.clone().filter(|_| !self.order.contains(&index)) else {
            return Ok(());
        };
        if let Some(start) = self.trail.iter().position(|&earlier| earlier == index) {
            let cycle: Vec<_> = self.trail[start..].iter().chain([&index]).map(|&param| self.names[param]).collect();
            let message = format!("makes a cycle, {}; give one of them a default instead", cycle.join(" -> "));
            return Err(problem(format!("/params/{index}/expr"), message));
        }
        self.trail.push(index);
        let named = expr.inputs();
        let mut vectors = 0;
        self.params[index].inputs |= named;
        for input in (0..self.params.len()).filter(|input| named >> input & 1 == 1) {
            self.visit(input)?;
            self.params[index].inputs |= self.params[input].inputs;
            vectors |= u64::from(self.params[input].is_vector) << input;
        }
        self.trail.pop();
        expr.check_types(vectors).map_err(|mistake| in_expr(index, &mistake))?;
        self.params[index].is_vector = expr.is_vector;
        self.params[index].expr = Some(expr);
        self.order.push(index);
        Ok(())
    }
}
