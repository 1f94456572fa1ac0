//! Reads a system, and finds its bad values.

use crate::model::System;
use crate::program::Program;
use crate::table::{Checker, FieldType, Problem, Rule};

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
        let mut checker = Checker::default();
        FieldType::check(self, Rule::ANY, &mut checker);
        checker.problems.extend(Program::new(self).err().into_iter().flatten());
        checker.problems
    }
}
