//! Finds values that a document can hold but that mean nothing.

mod emitter;
mod forces;
mod look;

use crate::limits;
use crate::model::{Link, System};
use std::fmt::{self, Display};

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

/// Why a system cannot be played. It holds at least one problem.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
pub struct Error(pub(crate) Vec<Problem>);

impl Error {
    /// Each bad value.
    pub fn problems(&self) -> &[Problem] {
        &self.0
    }
}

impl System {
    /// Parses a document without checking its values.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let mut reader = serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}'));
        let malformed = |pointer, message| Error(vec![Problem { pointer, message, playable: false }]);
        // The path is tracked even on success: a second, untracked parser would swell every game's WebAssembly.
        let system = serde_path_to_error::deserialize(&mut reader).map_err(|error| {
            let segments = error.path().iter().map(|segment| match segment {
                serde_path_to_error::Segment::Seq { index } => format!("/{index}"),
                serde_path_to_error::Segment::Map { key } => format!("/{key}"),
                _ => String::new(),
            });
            malformed(segments.collect(), error.inner().to_string())
        })?;
        reader.end().map(|()| system).map_err(|error| malformed(String::new(), error.to_string()))
    }

    /// Every bad value in the system.
    pub fn check(&self) -> Vec<Problem> {
        let mut check = Checker::default();
        if !matches!(*self.dimensions, 2 | 3) {
            check.refuse("dimensions", format!("must be 2 or 3, not {}", self.dimensions));
        }
        check.inside("field", |check| {
            let depth = self.field.depth.filter(|_| !self.is_planar());
            for (key, extent) in
                [("width", Some(self.field.width)), ("height", Some(self.field.height)), ("depth", depth)]
            {
                check.between(key, extent.map(|extent| f64::from(*extent)), 1.0, f64::from(u32::MAX));
            }
        });
        check.between("durationMs", f64::from(*self.duration_ms), 1.0, limits::TIME_MS);
        check.between("fps", f64::from(*self.fps), 1.0, f64::from(limits::FPS));
        check.list("emitters", &self.emitters, limits::EMITTERS, Checker::emitter);
        check.inside("forces", |check| check.forces(&self.forces));
        check.list("subEmitters", &self.sub_emitters, limits::LINKS, Checker::link);
        check.problems
    }
}

/// Collects problems while it walks a document.
#[derive(Default)]
pub(crate) struct Checker {
    pointer: String,
    playable: bool,
    pub problems: Vec<Problem>,
}

impl Checker {
    fn refuse(&mut self, key: impl Display, message: String) {
        self.problems.push(Problem { pointer: format!("{}/{key}", self.pointer), message, playable: self.playable });
    }

    pub fn inside(&mut self, key: impl Display, walk: impl FnOnce(&mut Self)) {
        let length = self.pointer.len();
        self.pointer += &format!("/{key}");
        walk(self);
        self.pointer.truncate(length);
    }

    /// Marks what `walk` finds as playable.
    fn leniently(&mut self, walk: impl FnOnce(&mut Self)) {
        let before = std::mem::replace(&mut self.playable, true);
        walk(self);
        self.playable = before;
    }

    fn list<T>(&mut self, key: &str, items: &[T], limit: usize, walk: impl Fn(&mut Self, &T)) {
        if items.len() > limit {
            return self.refuse(key, format!("holds {} entries, over the limit of {limit}", items.len()));
        }
        for (index, item) in items.iter().enumerate() {
            self.inside(format_args!("{key}/{index}"), |check| walk(check, item));
        }
    }

    fn between(&mut self, key: impl Display, value: impl Into<Option<f64>>, low: f64, high: f64) {
        let Some(value) = value.into() else { return };
        if !(value as f32).is_finite() {
            let message = format!("must be a finite number within ±3.4e38, not {value:e}");
            self.problems.push(Problem { pointer: format!("{}/{key}", self.pointer), message, playable: false });
        } else if value < low && low == 0.0 && high != 1.0 {
            self.refuse(key, format!("must be 0 or more, not {value}"));
        } else if value < low || value > high {
            self.refuse(key, format!("must be within the limits of {low} to {high}, not {value}"));
        }
    }

    fn finite(&mut self, key: impl Display, value: impl Into<Option<f64>>) {
        self.between(key, value, f64::MIN, f64::MAX);
    }

    fn not_negative(&mut self, key: impl Display, value: impl Into<Option<f64>>) {
        self.between(key, value, 0.0, f64::MAX);
    }

    fn share(&mut self, key: impl Display, value: impl Into<Option<f64>>) {
        self.between(key, value, 0.0, 1.0);
    }

    fn vector<const N: usize>(&mut self, key: &str, vector: impl Into<Option<[f64; N]>>) {
        for (index, value) in vector.into().into_iter().flatten().enumerate() {
            self.finite(format_args!("{key}/{index}"), value);
        }
    }

    fn extents(&mut self, key: &str, vector: impl Into<Option<[f64; 3]>>) {
        for (index, value) in vector.into().into_iter().flatten().enumerate() {
            self.not_negative(format_args!("{key}/{index}"), value);
        }
    }

    pub fn name(&mut self, key: &str, name: &str) {
        if name.trim().is_empty() {
            self.leniently(|check| check.refuse(key, "must not be empty".into()));
        }
    }

    pub fn link(&mut self, link: &Link) {
        self.name("parent", &link.parent);
        self.name("emitter", &link.emitter);
        self.finite("inheritVelocity", link.inherit_velocity);
        self.share("probability", link.probability);
        self.between("maxCollisions", link.max_collisions.map(|count| f64::from(*count)), 1.0, 255.0);
    }
}
