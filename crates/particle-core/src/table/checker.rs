//! Finds values that a document can hold but that mean nothing.

use super::FieldType;
use std::fmt::{self, Display, Write};

/// One bad value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Where it is, as a JSON pointer such as `/emitters/0/lifetimeMs`.
    pub pointer: String,
    /// What is wrong, and what would be right.
    pub message: String,
    /// Players clamp this value and carry on, as games already rely on.
    pub playable: bool,
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", if self.pointer.is_empty() { "/" } else { &self.pointer }, self.message)
    }
}

/// What a row allows.
#[derive(Clone, Copy)]
pub(crate) struct Rule {
    /// None leaves it to the row around this one.
    pub range: Option<[f64; 2]>,
    pub clamped: bool,
    pub limit: usize,
}

impl Rule {
    pub const ANY: Self = Self { range: None, clamped: false, limit: usize::MAX };

    /// This rule, for a field of an object that is held to `outer`.
    pub fn inside(self, outer: Self) -> Self {
        Self { range: self.range.or(outer.range), ..self }
    }
}

enum Step {
    Key(&'static str),
    Index(usize),
}

/// Collects problems while it walks a document.
#[derive(Default)]
pub(crate) struct Checker {
    path: Vec<Step>,
    pub problems: Vec<Problem>,
}

impl Checker {
    pub fn field(&mut self, key: &'static str, value: &impl FieldType, rule: Rule) {
        self.at(Step::Key(key), |checker| value.check(rule, checker));
    }

    pub fn items<T: FieldType>(&mut self, items: &[T], rule: Rule) {
        if items.len() > rule.limit {
            return self.report(format!("holds {} entries, over the limit of {}", items.len(), rule.limit), false);
        }
        for (index, item) in items.iter().enumerate() {
            self.at(Step::Index(index), |checker| item.check(rule, checker));
        }
    }

    pub fn number(&mut self, value: f64, rule: Rule) {
        let [low, high] = rule.range.unwrap_or([f64::MIN, f64::MAX]);
        if !(value as f32).is_finite() {
            self.report(format!("must be a finite number within ±3.4e38, not {value:e}"), false);
        } else if value < low && low == 0.0 && high != 1.0 {
            self.report(format!("must be 0 or more, not {value}"), rule.clamped);
        } else if value < low || value > high {
            self.report(format!("must be within the limits of {low} to {high}, not {value}"), rule.clamped);
        }
    }

    pub fn name(&mut self, name: &str) {
        if name.trim().is_empty() {
            self.report("must not be empty".into(), true);
        }
    }

    /// For a range that depends on other fields. The field's own row reports a value that is not finite.
    pub fn narrow(&mut self, key: &'static str, value: f64, range: [f64; 2]) {
        if (value as f32).is_finite() {
            self.field(key, &value, Rule { range: Some(range), ..Rule::ANY });
        }
    }

    /// Reports a field of the object that is being checked.
    pub fn refuse(&mut self, key: &'static str, message: String) {
        self.at(Step::Key(key), |checker| checker.report(message, false));
    }

    /// Reports the value that is being checked.
    pub fn report(&mut self, message: String, playable: bool) {
        let mut pointer = String::new();
        for step in &self.path {
            let _ = match step {
                Step::Key(key) => write!(pointer, "/{key}"),
                Step::Index(index) => write!(pointer, "/{index}"),
            };
        }
        self.problems.push(Problem { pointer, message, playable });
    }

    fn at(&mut self, step: Step, walk: impl FnOnce(&mut Self)) {
        self.path.push(step);
        walk(self);
        self.path.pop();
    }
}
