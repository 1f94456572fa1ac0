//! Bounds an expression's value, for any values of its inputs, by interval arithmetic. That keeps the budget a proof.
//!
//! Each use of a parameter is bounded alone, so `x - x` spans twice the range of `x`.

use super::evaluate::{LARGEST, apply, saturate};
use super::{Expr, Node, Value};

/// The least and the greatest of each component.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Interval(pub [Span; 3]);

type Span = [f64; 2];

const ANY: Span = [-LARGEST, LARGEST];

impl Interval {
    /// The same for each component.
    pub fn between(low: f64, high: f64) -> Self {
        Self([[low, high].map(saturate); 3])
    }

    pub fn low(self) -> Value {
        self.0.map(|span| span[0])
    }

    pub fn high(self) -> Value {
        self.0.map(|span| span[1])
    }

    pub fn clamp(self, value: Value) -> Value {
        [0, 1, 2].map(|axis| saturate(value[axis]).clamp(self.0[axis][0], self.0[axis][1]))
    }

    /// What its values come to once they are clamped to `limits`.
    pub fn within(self, limits: Self) -> Self {
        Self::spanning(limits.clamp(self.low()), limits.clamp(self.high()))
    }

    fn spanning(low: Value, high: Value) -> Self {
        Self([0, 1, 2].map(|axis| [low[axis], high[axis]]))
    }

    fn union(self, other: Self) -> Self {
        Self([0, 1, 2].map(|axis| hull(self.0[axis].into_iter().chain(other.0[axis]))))
    }

    fn longest(self) -> f64 {
        self.0.iter().map(|&span| magnitude(span) * magnitude(span)).sum::<f64>().sqrt()
    }
}

impl Expr {
    /// Holds every value that it can have, to within rounding.
    pub(crate) fn interval(&self, params: &[Interval], time: Interval) -> Interval {
        let args: Vec<_> = self.args.iter().map(|arg| arg.interval(params, time)).collect();
        let arg = |index: usize| args.get(index).copied().unwrap_or(Interval::between(0.0, 0.0));
        let around_zero = |reach: f64| Interval::between(-reach, reach);
        match &self.node {
            Node::Number(number) => Interval::between(*number, *number),
            Node::Color(color) => Interval::spanning(color.to_value(), color.to_value()),
            Node::Time => time,
            Node::Param(index) => params[*index],
            Node::Vector => Interval([0, 1, 2].map(|index| arg(index).0[0])),
            Node::Component(axis) => Interval([arg(0).0[*axis]; 3]),
            Node::Length => Interval::between(0.0, arg(0).longest()),
            Node::Dot => around_zero(arg(0).longest() * arg(1).longest()),
            Node::Normalize => around_zero(1.0),
            Node::Rotate => around_zero(arg(0).longest()),
            Node::Curve(_) => args[1..].iter().copied().fold(arg(1), Interval::union),
            Node::If => arg(1).union(arg(2)),
            Node::Multiply if self.args[0].is_same_input(&self.args[1]) => {
                Interval(arg(0).0.map(|span| absolute(span).map(|end| saturate(end * end))))
            }
            node => Interval([0, 1, 2].map(|axis| span_of(node, [0, 1, 2].map(|index| arg(index).0[axis])))),
        }
    }

    fn is_same_input(&self, other: &Self) -> bool {
        self.args.is_empty() && self.node == other.node
    }
}

/// For an operation that works on each component alone.
fn span_of(node: &Node, [a, b, c]: [Span; 3]) -> Span {
    match node {
        Node::Divide if b[0] <= 0.0 && b[1] >= 0.0 => ANY,
        Node::Modulo => hull([b[0], b[1], 0.0]),
        Node::Abs => absolute(a),
        Node::Sin | Node::Cos | Node::Noise => [-1.0, 1.0],
        Node::Equal | Node::NotEqual | Node::Smoothstep => [0.0, 1.0],
        // The rest only rise or only fall with each operand, so their extremes are at the corners.
        _ => hull((0..8).map(|corner| saturate(apply(node, a[corner & 1], b[corner >> 1 & 1], c[corner >> 2])))),
    }
}

fn hull(values: impl IntoIterator<Item = f64>) -> Span {
    values.into_iter().fold([LARGEST, -LARGEST], |[low, high], value| [low.min(value), high.max(value)])
}

fn magnitude([low, high]: Span) -> f64 {
    low.abs().max(high.abs())
}

fn absolute(span: Span) -> Span {
    [0.0_f64.clamp(span[0], span[1]).abs(), magnitude(span)]
}
