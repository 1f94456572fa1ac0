//! Expressions as text, and what an effect's parameters read.

use particle_core::expr::{self, Expr, FUNCTIONS, Node, OPERATORS};
use particle_core::model::{Binding, Color, Interp, Param, System};

/// Binds tighter than any operator.
const TIGHTEST: u8 = u8::MAX;

/// In order of declaration, as expressions index them.
pub fn names(params: &[Param]) -> Vec<&str> {
    params.iter().map(|param| param.name.as_str()).collect()
}

/// The text that parses back to an expression. `names` are the parameters.
pub fn print(expr: &Expr, names: &[&str]) -> String {
    let all = |args: &[Expr]| Vec::from_iter(args.iter().map(|arg| print(arg, names))).join(", ");
    let operand = |index: usize, least: u8| match &expr.args[index] {
        arg if precedence(arg) < least => format!("({})", print(arg, names)),
        arg => print(arg, names),
    };
    if let Some((symbol, _, own)) = OPERATORS.iter().find(|operator| operator.1 == expr.node) {
        return format!("{} {symbol} {}", operand(0, *own), operand(1, own + 1));
    }
    match &expr.node {
        Node::Number(std::f64::consts::PI) => "pi".into(),
        Node::Number(number) => (number + 0.0).to_string(),
        Node::Color(color) => color.to_string(),
        Node::Time => "time".into(),
        Node::Param(index) => names[*index].into(),
        Node::Vector => format!("({})", all(&expr.args)),
        Node::Component(axis) => format!("{}.{}", operand(0, TIGHTEST), ["x", "y", "z"][*axis]),
        Node::Negate => format!("-{}", operand(0, TIGHTEST)),
        Node::Curve(keys) => {
            let key = |(&(at, interp), value): (&(f64, Interp), &Expr)| {
                let easing = serde_json::to_value(interp).ok().filter(|_| interp != Interp::Linear);
                let easing = easing.and_then(|word| Some(format!(":{}", word.as_str()?)));
                format!(", {}@{at}{}", print(value, names), easing.unwrap_or_default())
            };
            format!("curve({}{})", operand(0, 0), String::from_iter(keys.iter().zip(&expr.args[1..]).map(key)))
        }
        node => {
            let name = FUNCTIONS.iter().find(|function| function.1 == *node).map_or("", |function| function.0);
            format!("{name}({})", all(&expr.args))
        }
    }
}

fn precedence(expr: &Expr) -> u8 {
    let operator = OPERATORS.iter().find(|operator| operator.1 == expr.node);
    operator.map_or(TIGHTEST - u8::from(expr.node == Node::Negate), |operator| operator.2)
}

/// Changes each colour that is written in an expression.
pub fn change_colors(text: &mut String, names: &[&str], change: &dyn Fn(Color) -> Color) {
    fn changed(expr: &Expr, change: &dyn Fn(Color) -> Color) -> Expr {
        match expr.node {
            Node::Color(color) => Expr { node: Node::Color(change(color)), ..expr.clone() },
            _ => Expr { args: expr.args.iter().map(|arg| changed(arg, change)).collect(), ..expr.clone() },
        }
    }
    let Ok(old) = expr::parse(text, names) else { return };
    let new = changed(&old, change);
    if new != old {
        *text = print(&new, names);
    }
}

/// With each run of white space as one space.
pub fn on_one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// Whether an expression names the parameter with this index.
pub fn reads(text: &str, params: &[Param], index: usize) -> bool {
    expr::parse(text, &names(params)).is_ok_and(|expr| expr.inputs() >> index & 1 == 1)
}

/// The indices of the parameters, each after those that it reads and otherwise as they are listed.
pub fn declaration_order(params: &[Param]) -> Vec<usize> {
    let names = names(params);
    let inputs = |param: &Param| expr::parse(param.expr.as_ref()?, &names).ok().map(|expr| expr.inputs());
    let inputs: Vec<_> = params.iter().map(|param| inputs(param).unwrap_or(0)).collect();
    let mut waiting = Vec::from_iter(0..params.len());
    let mut order = Vec::new();
    while !waiting.is_empty() {
        let is_ready = |&index: &usize| waiting.iter().all(|other| inputs[index] >> other & 1 == 0);
        order.push(waiting.remove(waiting.iter().position(is_ready).unwrap_or(0)));
    }
    order
}

/// Every binding, with the name of its emitter. The global ones come first.
pub fn bindings(system: &System) -> impl Iterator<Item = (Option<&str>, &Binding)> {
    let own = system.emitters.iter().flat_map(|it| it.bindings.iter().map(|binding| (Some(&*it.name), binding)));
    system.bindings.iter().map(|binding| (None, binding)).chain(own)
}

/// The fields that an emitter's bindings point into, or the global ones, as JSON.
pub fn holder(system: &System, emitter: Option<&str>) -> serde_json::Value {
    match emitter {
        Some(name) => serde_json::json!(system.emitter(name)),
        None => serde_json::json!({"forces": system.forces}),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_printed_is_what_was_written() {
        let names = ["a", "b"];
        for text in [
            "a - (b - 1) * -2 / (a * b)",
            "-(a + b).x - -a",
            "(-a).y + #ff8800.z",
            "a < b == (a >= 1 % b)",
            "curve(time * pi, 0@-1:ease-in, (1, a, 3)@0.25, a + 1@2)",
            "rotate(mix((1, 0), (0, 1), noise(time)), 0.00001)",
        ] {
            assert_eq!(print(&expr::parse(text, &names).unwrap(), &names), text);
        }
    }
}
