//! The expressions of parameters and bindings.
//!
//! This module serves the project's own crates, and may change in any release.

mod evaluate;
mod interval;
mod parse;
mod types;

pub(crate) use evaluate::saturate;
pub(crate) use interval::Interval;
pub use parse::{nearest, parse};

use crate::model::{Color, Interp};
use std::fmt;

/// A vector, or a number three times over, so that the two mix with no conversion.
pub type Value = [f64; 3];

/// The bit for the time, in a mask of inputs. Each parameter has the bit of its index.
pub(crate) const TIME: u64 = 1 << 63;

/// An expression, or a part of one.
#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    /// What it does.
    pub node: Node,
    /// Its operands.
    pub args: Vec<Expr>,
    /// Where it is in the text, in characters from 1.
    pub column: usize,
    /// Whether it gives a vector or a colour. Parsing leaves it false.
    pub is_vector: bool,
}

/// An operation. Unless it says otherwise, it works on each component alone.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "the names are the usual ones")]
pub enum Node {
    Number(f64),
    Color(Color),
    Time,
    /// The parameter with this index.
    Param(usize),
    /// Of two or three numbers.
    Vector,
    Component(usize),
    Negate,
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    If,
    Mix,
    Clamp,
    Min,
    Max,
    Abs,
    Floor,
    Sqrt,
    Sin,
    Cos,
    Smoothstep,
    Noise,
    Length,
    Normalize,
    Dot,
    /// A vector, by degrees counter-clockwise, about an axis that is z if left out.
    Rotate,
    /// The first operand is the input, and each of the others is the value of one of these keys, which are in order.
    Curve(Vec<(f64, Interp)>),
}

/// Each operator that stands between two operands, with its precedence. Of two that start alike, the longer is first.
pub const OPERATORS: [(&str, Node, u8); 11] = [
    ("<=", Node::LessOrEqual, 1),
    (">=", Node::GreaterOrEqual, 1),
    ("==", Node::Equal, 1),
    ("!=", Node::NotEqual, 1),
    ("<", Node::Less, 1),
    (">", Node::Greater, 1),
    ("+", Node::Add, 2),
    ("-", Node::Subtract, 2),
    ("*", Node::Multiply, 3),
    ("/", Node::Divide, 3),
    ("%", Node::Modulo, 3),
];

/// Each function, and its operands as an error shows them. One in brackets may be left out.
pub const FUNCTIONS: [(&str, Node, &str); 17] = [
    ("mix", Node::Mix, "from, to, t"),
    ("clamp", Node::Clamp, "x, low, high"),
    ("min", Node::Min, "a, b"),
    ("max", Node::Max, "a, b"),
    ("abs", Node::Abs, "x"),
    ("floor", Node::Floor, "x"),
    ("sqrt", Node::Sqrt, "x"),
    ("sin", Node::Sin, "radians"),
    ("cos", Node::Cos, "radians"),
    ("smoothstep", Node::Smoothstep, "low, high, x"),
    ("noise", Node::Noise, "x"),
    ("if", Node::If, "test, then, otherwise"),
    ("length", Node::Length, "vector"),
    ("normalize", Node::Normalize, "vector"),
    ("dot", Node::Dot, "a, b"),
    ("rotate", Node::Rotate, "vector, degrees, [axis]"),
    ("curve", Node::Curve(Vec::new()), "x, VALUE@AT, VALUE@AT, ..."),
];

impl Expr {
    /// One that is not from any text.
    pub fn new(node: Node, args: Vec<Self>) -> Self {
        Self { node, args, column: 1, is_vector: false }
    }

    /// A bit for each parameter that it names, and the top bit for the time.
    pub fn inputs(&self) -> u64 {
        match self.node {
            Node::Time => TIME,
            Node::Param(index) => 1 << index,
            _ => self.args.iter().fold(0, |inputs, arg| inputs | arg.inputs()),
        }
    }
}

/// What is wrong with an expression.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// In characters from 1.
    pub column: usize,
    /// The cause and the cure.
    pub message: String,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "at column {}: {}", self.column, self.message)
    }
}

impl Mistake {
    /// The column that a printed one names.
    pub fn column_in(message: &str) -> Option<usize> {
        message.strip_prefix("at column ")?.split_once(':')?.0.parse().ok()
    }
}
