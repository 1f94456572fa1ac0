//! Rewrites an expression so that it gives, in the mapped effect, the mapped value of what it gave before.
//!
//! A mapping is pushed down into the constants where it can be, so that `mix(4, 30, t)` at twice the size is
//! `mix(8, 60, t)`, and a point parameter that moves with the effect stays just its name.

use super::mapping::Mapping;
use super::rotation::Rotation;
use glam::DVec3;
use particle_core::expr::{Expr, Node};

pub struct Rewriter<'a> {
    pub mapping: &'a Mapping,
    /// A bit for each parameter that is a point, and is mapped itself.
    pub moved: u64,
    /// For each parameter, the expression that must stand in for it, if any.
    pub inlined: Vec<Option<Expr>>,
}

impl Rewriter<'_> {
    /// The value that it had, from the mapped time and points.
    pub fn same(&self, expr: &Expr) -> Expr {
        let Mapping { from, to, rotation, axes, time, delay_ms, .. } = *self.mapping;
        match expr.node {
            Node::Time => self.times(shifted(expr.clone(), -delay_ms / 1000.0), 1.0 / time),
            Node::Param(index) if let Some(inlined) = &self.inlined[index] => self.same(inlined),
            Node::Param(_) if self.is_moved(expr) && self.is_shift() => self.plus(expr.clone(), from - to),
            Node::Param(_) if self.is_moved(expr) => {
                let turned = self.turned(self.plus(expr.clone(), -to), rotation.inverse());
                self.plus(self.stretched(turned, axes.recip()), from)
            }
            Node::Multiply if expr.args[1].node == Node::Time && delay_ms == 0.0 => {
                self.times(binary(Node::Multiply, self.same(&expr.args[0]), expr.args[1].clone()), 1.0 / time)
            }
            Node::Subtract if self.is_shift() && self.is_span(expr) => self.each_arg(expr, |arg| self.point(arg)),
            Node::Length if axes == DVec3::splat(axes.x) && self.is_span(&expr.args[0]) => {
                self.times(self.each_arg(expr, |span| self.vector(span, 1.0, axes)), 1.0 / axes.x)
            }
            _ => self.each_arg(expr, |arg| self.same(arg)),
        }
    }

    /// It times `factor`, plus `offset`.
    pub fn number(&self, expr: &Expr, factor: f64, offset: f64) -> Expr {
        shifted(self.times(self.same(expr), factor), offset)
    }

    /// It as a place in the field.
    pub fn point(&self, expr: &Expr) -> Expr {
        let Mapping { from, to, rotation, axes, .. } = *self.mapping;
        if let Some(constant) = constant(expr) {
            return self.literal(self.mapping.point(constant));
        }
        let is_place = |arg: &Expr| self.holds_place(arg) || constant(arg).is_some();
        match &expr.args[..] {
            [] if self.is_moved(expr) => expr.clone(),
            [place, offset]
                if matches!(expr.node, Node::Add | Node::Subtract) && is_place(place) && offset.is_vector =>
            {
                binary(expr.node.clone(), self.point(place), self.vector(offset, 1.0, axes))
            }
            _ if let Some(blend) = self.each_value(expr, |value| self.point(value)) => blend,
            _ if self.is_shift() => self.plus(self.same(expr), to - from),
            _ => self.plus(self.turned(self.stretched(self.plus(self.same(expr), -from), axes), rotation), to),
        }
    }

    /// It stretched by `axes`, turned, and multiplied by `factor`.
    pub fn vector(&self, expr: &Expr, factor: f64, axes: DVec3) -> Expr {
        let rotation = self.mapping.rotation;
        if let Some(constant) = constant(expr) {
            return self.literal(self.mapping.scale_vector(constant, rotation.apply(constant * axes * factor)));
        }
        let ratio = axes / self.mapping.axes;
        match &expr.args[..] {
            _ if self.is_span(expr) && ratio == DVec3::splat(ratio.x) => {
                self.times(self.each_arg(expr, |end| self.point(end)), factor * ratio.x)
            }
            [vector, scalar] if expr.node == Node::Multiply && vector.is_vector && !scalar.is_vector => {
                binary(Node::Multiply, self.vector(vector, factor, axes), self.same(scalar))
            }
            _ if let Some(blend) = self.each_value(expr, |value| self.vector(value, factor, axes)) => blend,
            _ => self.turned(self.stretched(self.same(expr), axes * factor), rotation),
        }
    }

    /// It turned. Its length means nothing, so that may change.
    pub fn direction(&self, expr: &Expr) -> Expr {
        self.vector(expr, 1.0, if self.is_span(expr) { self.mapping.axes } else { DVec3::ONE })
    }

    /// It as a length along each axis, which swap places as the effect turns.
    pub fn extents(&self, expr: &Expr) -> Expr {
        let stretched = self.stretched(self.same(expr), self.mapping.axes);
        let targets = self.mapping.rotation.nearest_axes();
        if targets == [0, 1, 2] {
            return stretched;
        }
        let source = |axis: usize| targets.iter().position(|&target| target == axis).unwrap_or(axis);
        Expr::new(Node::Vector, (0..self.dimensions()).map(|axis| component(&stretched, source(axis))).collect())
    }

    pub fn dimensions(&self) -> usize {
        if self.mapping.planar { 2 } else { 3 }
    }

    fn is_shift(&self) -> bool {
        self.mapping.rotation.is_none() && self.mapping.axes == DVec3::ONE
    }

    fn is_moved(&self, expr: &Expr) -> bool {
        matches!(expr.node, Node::Param(index) if self.moved >> index & 1 == 1)
    }

    /// Whether it is built on a point that moves, as a place is.
    fn holds_place(&self, expr: &Expr) -> bool {
        match expr.node {
            Node::Add | Node::Subtract => self.holds_place(&expr.args[0]) && !self.holds_place(&expr.args[1]),
            Node::Mix | Node::If | Node::Curve(_) => expr.args.iter().any(|arg| self.holds_place(arg)),
            _ => self.is_moved(expr),
        }
    }

    /// Whether it is taken to be the way from one place to another. Any difference of vectors could be.
    fn is_span(&self, expr: &Expr) -> bool {
        let has_places =
            || expr.args.iter().all(|end| end.is_vector) && expr.args.iter().any(|end| self.holds_place(end));
        expr.node == Node::Subtract && has_places()
    }

    fn each_arg(&self, expr: &Expr, change: impl Fn(&Expr) -> Expr) -> Expr {
        Expr { args: expr.args.iter().map(change).collect(), ..expr.clone() }
    }

    /// Changes the vectors that a blend chooses among, if that is what it is.
    fn each_value(&self, expr: &Expr, change: impl Fn(&Expr) -> Expr) -> Option<Expr> {
        let values = blended(expr)?;
        let is_plain = expr.args.iter().enumerate().all(|(index, arg)| arg.is_vector == values.contains(&index));
        is_plain.then(|| self.each_arg(expr, |arg| if arg.is_vector { change(arg) } else { self.same(arg) }))
    }

    fn times(&self, expr: Expr, factor: f64) -> Expr {
        if factor == 1.0 {
            return expr;
        }
        let multiplied = || binary(Node::Multiply, expr.clone(), number(self.mapping.scale(1.0, factor)));
        self.folded(&expr, factor).unwrap_or_else(multiplied)
    }

    /// It times a factor, if its constants alone can take that.
    fn folded(&self, expr: &Expr, factor: f64) -> Option<Expr> {
        let mut folded = expr.clone();
        let scaled = match expr.node {
            Node::Number(value) => return Some(number(self.mapping.scale(value, factor))),
            Node::Multiply => {
                let operand = expr.args.iter().position(|arg| self.folded(arg, factor).is_some())?;
                operand..operand + 1
            }
            Node::Divide | Node::Negate => 0..1,
            Node::Add | Node::Subtract | Node::Vector | Node::Min | Node::Max | Node::Clamp => 0..expr.args.len(),
            _ => blended(expr)?,
        };
        for index in scaled {
            folded.args[index] = self.folded(&expr.args[index], factor)?;
        }
        let is_one = |operand: usize| folded.node == Node::Multiply && folded.args[operand].node == Node::Number(1.0);
        Some((0..2).find(|&operand| is_one(operand)).map_or(folded.clone(), |one| folded.args[1 - one].clone()))
    }

    fn stretched(&self, expr: Expr, axes: DVec3) -> Expr {
        match axes == DVec3::splat(axes.x) {
            true => self.times(expr, axes.x),
            false => binary(Node::Multiply, expr, self.literal(self.mapping.scale_vector(DVec3::ONE, axes))),
        }
    }

    fn turned(&self, expr: Expr, rotation: Rotation) -> Expr {
        if rotation.is_none() {
            return expr;
        }
        let (axis, degrees) = rotation.axis_and_degrees();
        let mut args = vec![expr, number(super::rounded(degrees, 7))];
        args.extend((axis != DVec3::Z).then(|| self.literal(super::mapping::round_together(axis))));
        Expr::new(Node::Rotate, args)
    }

    fn plus(&self, expr: Expr, offset: DVec3) -> Expr {
        let (expr, offset) = match &expr.args[..] {
            [rest, last]
                if expr.node == Node::Add
                    && let Some(earlier) = constant(last) =>
            {
                (rest.clone(), offset + earlier)
            }
            _ => (expr, offset),
        };
        if offset.abs().max_element() < 1e-9 {
            return expr;
        }
        binary(Node::Add, expr, self.literal(super::mapping::round_together(offset)))
    }

    fn literal(&self, vector: DVec3) -> Expr {
        vector_of(vector.to_array()[..self.dimensions()].iter().copied().map(number).collect())
    }
}

/// The operands that a mix, a choice or a curve gives its value from.
fn blended(expr: &Expr) -> Option<std::ops::Range<usize>> {
    match expr.node {
        Node::Mix => Some(0..2),
        Node::If | Node::Curve(_) => Some(1..expr.args.len()),
        _ => None,
    }
}

/// Its value, if it is a vector of plain numbers.
fn constant(expr: &Expr) -> Option<DVec3> {
    let is_plain = expr.node == Node::Vector && expr.args.iter().all(|arg| matches!(arg.node, Node::Number(_)));
    is_plain.then(|| expr.evaluate(&[], 0.0).into())
}

fn shifted(expr: Expr, offset: f64) -> Expr {
    let (expr, offset) = match (&expr.node, expr.args.last().map(|last| &last.node)) {
        _ if offset == 0.0 => return expr,
        (Node::Add, Some(Node::Number(earlier))) => (expr.args[0].clone(), offset + earlier),
        (Node::Subtract, Some(Node::Number(earlier))) => (expr.args[0].clone(), offset - earlier),
        _ => (expr, offset),
    };
    let size = number(super::rounded(offset.abs(), 7));
    if offset.abs() < 1e-9 { expr } else { binary(if offset < 0.0 { Node::Subtract } else { Node::Add }, expr, size) }
}

fn component(vector: &Expr, axis: usize) -> Expr {
    match vector.node {
        Node::Vector => vector.args.get(axis).cloned().unwrap_or(number(0.0)),
        _ => Expr::new(Node::Component(axis), vec![vector.clone()]),
    }
}

pub fn number(value: f64) -> Expr {
    Expr::new(Node::Number(value), Vec::new())
}

pub fn vector_of(parts: Vec<Expr>) -> Expr {
    Expr { is_vector: true, ..Expr::new(Node::Vector, parts) }
}

fn binary(node: Node, left: Expr, right: Expr) -> Expr {
    Expr::new(node, vec![left, right])
}
