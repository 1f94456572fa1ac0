//! Works out an expression's value. Every step is finite, and has the same bits on every platform.

use super::{Expr, Node, Value};
use crate::model::Interp;
use crate::noise;
use glam::DVec3;

/// No result is larger, so that no product of two overflows.
pub(super) const LARGEST: f64 = 1e18;

/// Keeps a number finite. NaN and −0 become 0.
pub(crate) fn saturate(value: f64) -> f64 {
    if value.is_nan() { 0.0 } else { value.clamp(-LARGEST, LARGEST) + 0.0 }
}

impl Expr {
    /// Its value, given each parameter's and the time in seconds.
    pub fn evaluate(&self, params: &[Value], time: f64) -> Value {
        let arg = |index: usize| self.args.get(index).map_or([0.0; 3], |arg| arg.evaluate(params, time));
        let vector = |index: usize| DVec3::from(arg(index));
        match &self.node {
            Node::Number(number) => [*number; 3],
            Node::Color(color) => color.to_value(),
            Node::Time => [time; 3],
            Node::Param(index) => params[*index],
            Node::Vector => [0, 1, 2].map(|index| arg(index)[0]),
            Node::Component(axis) => [arg(0)[*axis]; 3],
            Node::Length => [saturate(vector(0).length()); 3],
            Node::Dot => [saturate(vector(0).dot(vector(1))); 3],
            Node::Normalize => vector(0).normalize_or_zero().to_array().map(saturate),
            Node::Rotate => rotate(vector(0), arg(1)[0], vector(2).normalize_or(DVec3::Z)).to_array().map(saturate),
            Node::Curve(keys) => {
                let (from, to, t) = segment(keys, arg(0)[0]);
                let [from, to] = [from, to].map(|key| arg(key + 1));
                [0, 1, 2].map(|axis| saturate(mix(from[axis], to[axis], t)))
            }
            node => {
                let [a, b, c] = [arg(0), arg(1), arg(2)];
                let component = |axis: usize| saturate(apply(node, a[axis], b[axis], c[axis]));
                if self.is_vector { [0, 1, 2].map(component) } else { [component(0); 3] }
            }
        }
    }
}

/// An operation that works on each component alone.
pub(super) fn apply(node: &Node, a: f64, b: f64, c: f64) -> f64 {
    match node {
        Node::Negate => -a,
        Node::Add => a + b,
        Node::Subtract => a - b,
        Node::Multiply => a * b,
        Node::Divide | Node::Modulo if b == 0.0 => 0.0,
        Node::Divide => a / b,
        Node::Modulo => (a - b * (a / b).floor()).clamp(b.min(0.0), b.max(0.0)),
        Node::Less => (a < b).into(),
        Node::LessOrEqual => (a <= b).into(),
        Node::Greater => (a > b).into(),
        Node::GreaterOrEqual => (a >= b).into(),
        Node::Equal => (a == b).into(),
        Node::NotEqual => (a != b).into(),
        Node::If if a != 0.0 => b,
        Node::If => c,
        Node::Mix => mix(a, b, c),
        Node::Clamp => a.max(b).min(c),
        Node::Min => a.min(b),
        Node::Max => a.max(b),
        Node::Abs => a.abs(),
        Node::Floor => a.floor(),
        Node::Sqrt => a.max(0.0).sqrt(),
        Node::Sin => libm::sin(a),
        Node::Cos => libm::cos(a),
        Node::Smoothstep if a == b => (c >= b).into(),
        Node::Smoothstep => Interp::Bezier.ease(((c - a) / (b - a)).clamp(0.0, 1.0)),
        Node::Noise => noise::gradient(a),
        _ => 0.0,
    }
}

/// It is exact at both ends.
fn mix(from: f64, to: f64, t: f64) -> f64 {
    if t == 1.0 { to } else { from + (to - from) * t }
}

/// The keys on each side of `at`, and the eased fraction of the way between them.
fn segment(keys: &[(f64, Interp)], at: f64) -> (usize, usize, f64) {
    let next = keys.partition_point(|key| key.0 <= at);
    let from = next.saturating_sub(1);
    let to = next.min(keys.len() - 1);
    let (start, interp) = keys[from];
    (from, to, if from == to { 0.0 } else { interp.ease((at - start) / (keys[to].0 - start)) })
}

fn rotate(vector: DVec3, degrees: f64, axis: DVec3) -> DVec3 {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    vector * cos + axis.cross(vector) * sin + axis * (axis.dot(vector) * (1.0 - cos))
}
