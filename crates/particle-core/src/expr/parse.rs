//! Reads an expression, by precedence climbing.

use super::{Expr, FUNCTIONS, Mistake, Node, OPERATORS};
use crate::limits;
use crate::model::Interp;
use crate::table::variant_names;
use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

type Parsed<T = Expr> = Result<T, Mistake>;

/// Parses `text`, in which `names` are the parameters. The types of its parts are not checked.
pub fn parse(text: &str, names: &[&str]) -> Parsed {
    let mut parser = Parser { text, at: 0, names: &names[..names.len().min(limits::PARAMS)], depth: 0, parts: 0 };
    if text.len() > limits::EXPRESSION_LENGTH {
        let limit = limits::EXPRESSION_LENGTH;
        return parser.fail(format!("it is over the limit of {limit} characters; move a part into a parameter"));
    }
    let expr = parser.expression()?;
    match parser.peek() {
        None => Ok(expr),
        Some(')') => parser.fail("this ) closes nothing"),
        Some(',') => parser.fail("a vector needs brackets, as in (1, 2); write decimals with a point"),
        Some('@') => parser.fail("keys go in a curve, as in curve(time, 0@0, 1@0.8)"),
        Some(_) => parser.expected("an operator"),
    }
}

/// The known name that is most like `name`, if any is alike.
pub fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.get(..name.len().min(64))?.to_ascii_lowercase();
    let distances = known.map(|known| (strsim::osa_distance(&name, &known.to_ascii_lowercase()), known));
    let (distance, nearest) = distances.min_by_key(|entry| entry.0)?;
    (distance <= name.len().min(nearest.len()).div_ceil(2)).then_some(nearest)
}

struct Parser<'a> {
    text: &'a str,
    /// In bytes.
    at: usize,
    names: &'a [&'a str],
    depth: usize,
    parts: usize,
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Skips spaces, and gives the next character.
    fn peek(&mut self) -> Option<char> {
        self.at = self.text.len() - self.rest().trim_start().len();
        self.rest().chars().next()
    }

    fn column(&mut self) -> usize {
        self.peek();
        self.text[..self.at].chars().count() + 1
    }

    fn take(&mut self, token: &str) -> bool {
        self.peek();
        let is_next = self.rest().starts_with(token);
        self.at += if is_next { token.len() } else { 0 };
        is_next
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let token = &rest[..rest.len() - rest.trim_start_matches(belongs).len()];
        self.at += token.len();
        token
    }

    fn word(&mut self) -> &'a str {
        self.take_while(|letter| letter.is_ascii_alphanumeric() || letter == '_')
    }

    fn fail<T>(&mut self, message: impl Into<String>) -> Parsed<T> {
        Err(Mistake { column: self.column(), message: message.into() })
    }

    fn expected<T>(&mut self, what: &str) -> Parsed<T> {
        match self.peek() {
            None => self.fail(format!("it ends where {what} should be")),
            Some('^') => self.fail("there is no ^; write x * x, or sqrt(x)"),
            Some('?') => self.fail("there is no ?; write if(test, then, otherwise)"),
            Some('&' | '|') => self.fail("a comparison is 1 or 0, so write a * b for both, and max(a, b) for either"),
            Some('=') => self.fail("compare with ==; an expression cannot assign"),
            Some('$') => self.fail("a parameter is just its name, with no $"),
            Some(found) => self.fail(format!("expected {what}, not {found:?}")),
        }
    }

    fn node(&mut self, node: Node, args: Vec<Expr>, column: usize) -> Parsed {
        self.parts += 1;
        if self.parts > limits::EXPRESSION_PARTS {
            let limit = limits::EXPRESSION_PARTS;
            return self.fail(format!("it is over the limit of {limit} parts; move some into a parameter"));
        }
        Ok(Expr { column, ..Expr::new(node, args) })
    }

    fn expression(&mut self) -> Parsed {
        self.operators_above(0)
    }

    fn operators_above(&mut self, precedence: u8) -> Parsed {
        let mut left = self.operand()?;
        loop {
            let column = self.column();
            let next = OPERATORS.into_iter().find(|operator| self.rest().starts_with(operator.0));
            let Some((token, node, own)) = next.filter(|operator| operator.2 > precedence) else { return Ok(left) };
            self.take(token);
            let right = self.operators_above(own)?;
            left = self.node(node, vec![left, right], column)?;
        }
    }

    /// Every recursion passes through here.
    fn operand(&mut self) -> Parsed {
        if self.depth == limits::EXPRESSION_DEPTH {
            let limit = limits::EXPRESSION_DEPTH;
            return self.fail(format!("it is nested over the limit of {limit} deep; move a part into a parameter"));
        }
        self.depth += 1;
        let column = self.column();
        let operand = if self.take("-") {
            match self.operand()? {
                Expr { node: Node::Number(number), .. } => self.node(Node::Number(-number), Vec::new(), column)?,
                negated => self.node(Node::Negate, vec![negated], column)?,
            }
        } else {
            let primary = self.primary()?;
            self.components(primary)?
        };
        self.depth -= 1;
        Ok(operand)
    }

    fn components(&mut self, mut of: Expr) -> Parsed {
        while self.take(".") {
            let column = self.column();
            let word = self.word();
            let Some(axis) = ["x", "y", "z", "r", "g", "b"].iter().position(|&name| name == word) else {
                return Err(Mistake { column, message: "a component is .x, .y or .z, or .r, .g or .b".into() });
            };
            of = self.node(Node::Component(axis % 3), vec![of], column)?;
        }
        Ok(of)
    }

    fn primary(&mut self) -> Parsed {
        let column = self.column();
        let node = match self.peek() {
            Some('(') => return self.brackets(column),
            Some('0'..='9' | '.') => Node::Number(self.number()?),
            Some('#') => {
                self.take("#");
                let message = "a colour is #rrggbb or #rgb".into();
                Node::Color(self.word().parse().map_err(|_| Mistake { column, message })?)
            }
            Some('a'..='z' | 'A'..='Z' | '_') => match self.word() {
                name if self.take("(") => return self.call(name, column),
                name => self.named(name).map_err(|message| Mistake { column, message })?,
            },
            _ => return self.expected("a number, a name or ("),
        };
        self.node(node, Vec::new(), column)
    }

    fn number(&mut self) -> Parsed<f64> {
        let column = self.column();
        let start = self.at;
        self.take_while(|letter| letter.is_ascii_digit() || letter == '.');
        let sign = ["e-", "e+", "E-", "E+"].into_iter().find(|exponent| self.rest().starts_with(exponent));
        self.at += sign.map_or(0, str::len);
        self.word();
        let text = &self.text[start..self.at];
        let message = || format!("{text:?} is not a number; leave out any unit, and write 2 * x for 2x");
        text.parse().map(super::saturate).map_err(|_| Mistake { column, message: message() })
    }

    fn named(&self, name: &str) -> Result<Node, String> {
        if let Some(index) = self.names.iter().position(|&known| known == name) {
            return Ok(Node::Param(index));
        }
        let function = FUNCTIONS.into_iter().find(|function| function.0 == name);
        let advice = match (name, function, nearest(name, self.names.iter().copied().chain(["time", "pi"]))) {
            ("time", ..) => return Ok(Node::Time),
            ("pi", ..) => return Ok(Node::Number(std::f64::consts::PI)),
            (_, Some((.., operands)), _) => format!("the function is {name}({operands})"),
            ("t", ..) => "did you mean time?".into(),
            ("age" | "life" | "random" | "rand", ..) => {
                "an expression is the same for all particles, so use a curve over life or a spread".into()
            }
            ("red" | "green" | "blue" | "white" | "black" | "yellow" | "orange" | "purple", ..) => {
                "a colour is written as #rrggbb".into()
            }
            (.., Some(nearest)) => format!("did you mean {nearest}?"),
            _ if self.names.is_empty() => "declare it with add-param".into(),
            _ => format!("there are {}, and add-param declares more", self.names.join(", ")),
        };
        Err(format!("no parameter is named {name}; {advice}"))
    }

    fn brackets(&mut self, column: usize) -> Parsed {
        self.take("(");
        let mut parts = self.list()?;
        match parts.len() {
            1 => Ok(parts.remove(0)),
            2 | 3 => self.node(Node::Vector, parts, column),
            count => Err(Mistake { column, message: format!("a vector has two or three parts, not {count}") }),
        }
    }

    /// Up to and including the closing bracket.
    fn list(&mut self) -> Parsed<Vec<Expr>> {
        let mut items = vec![self.expression()?];
        while self.take(",") {
            items.push(self.expression()?);
        }
        if self.take(")") { Ok(items) } else { self.expected("a comma or )") }
    }

    fn call(&mut self, name: &str, column: usize) -> Parsed {
        let names = FUNCTIONS.map(|function| function.0);
        let Some((_, node, operands)) = FUNCTIONS.into_iter().find(|function| function.0 == name) else {
            let advice = match (name, nearest(name, names.into_iter())) {
                ("lerp", _) => "did you mean mix?".into(),
                ("pow" | "exp", _) => "write x * x, sqrt(x), or a curve()".into(),
                ("vec2" | "vec3" | "vec" | "rgb", _) => "a vector is just its brackets, as in (1, 2)".into(),
                (_, Some(nearest)) => format!("did you mean {nearest}?"),
                _ => format!("there are {}", names.join(", ")),
            };
            return Err(Mistake { column, message: format!("no function is named {name}; {advice}") });
        };
        if matches!(node, Node::Curve(_)) {
            return self.curve(column);
        }
        let args = if self.take(")") { Vec::new() } else { self.list()? };
        let most = operands.split(',').count();
        if !(most - usize::from(operands.contains('['))..=most).contains(&args.len()) {
            let message = format!("it is {name}({operands}), but here it is given {}", args.len());
            return Err(Mistake { column, message });
        }
        self.node(node, args, column)
    }

    fn curve(&mut self, column: usize) -> Parsed {
        let mut args = vec![self.expression()?];
        let mut keys: Vec<(f64, Interp)> = Vec::new();
        while self.take(",") {
            args.push(self.expression()?);
            if !self.take("@") {
                return self.expected("the @ of a key such as 1@0.5");
            }
            let column = self.column();
            let sign = if self.take("-") { -1.0 } else { 1.0 };
            if !matches!(self.peek(), Some('0'..='9' | '.')) {
                return self.expected("a plain number");
            }
            let at = sign * self.number()?;
            if keys.last().is_some_and(|last| at < last.0) {
                return Err(Mistake { column, message: "the keys must be in order, from the lowest @".into() });
            }
            keys.push((at, if self.take(":") { self.easing()? } else { Interp::Linear }));
        }
        if keys.is_empty() {
            return self.fail("a curve needs keys, as in curve(time, 0@0, 1@0.8)");
        }
        if self.take(")") { self.node(Node::Curve(keys), args, column) } else { self.expected("a comma or )") }
    }

    fn easing(&mut self) -> Parsed<Interp> {
        let column = self.column();
        let word = self.take_while(|letter| letter.is_ascii_alphabetic() || letter == '-');
        let message = || format!("an easing is one of {}", variant_names::<Interp>().join(", "));
        Interp::deserialize(StrDeserializer::<Error>::new(word)).map_err(|_| Mistake { column, message: message() })
    }
}
