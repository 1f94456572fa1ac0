//! One change, as it is typed.

use crate::error::{Error, Result};
use crate::shell;
use std::fmt::{self, Display};

/// One authoring command and its flags, such as `set-forces --gravity -6`. Every command that a script may hold is one,
/// `recipe` and `transform` included. It is checked when a [`Workspace`](crate::Workspace) is given it.
///
/// It parses from, and prints as, a line that a shell reads back as the same words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    words: Vec<String>,
}

impl Edit {
    /// A command with no flags yet.
    pub fn new(command: &str) -> Self {
        Self { words: vec![command.into()] }
    }

    /// Adds a flag, named without its dashes. A switch takes `true`.
    pub fn flag(mut self, name: &str, value: impl Display) -> Self {
        let value = value.to_string();
        // Apart, such a value would be read as a flag.
        if value.starts_with('-') {
            self.words.push(format!("--{name}={value}"));
        } else {
            self.words.extend([format!("--{name}"), value]);
        }
        self
    }

    /// Adds one word, such as a recipe's name or `--keep-log`.
    pub fn word(mut self, word: impl Into<String>) -> Self {
        self.words.push(word.into());
        self
    }

    /// The command, then its flags and values.
    pub fn words(&self) -> &[String] {
        &self.words
    }
}

impl std::str::FromStr for Edit {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        let mut commands = shell::commands(line);
        match (commands.next(), commands.next()) {
            (Some((_, words)), None) => Ok(Self { words: words? }),
            _ => Err(Error::usage("an edit is exactly one command; for several, use a script")),
        }
    }
}

impl Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.words.iter().map(|word| shell::quote(word)).collect::<Vec<_>>().join(" "))
    }
}

impl serde::Serialize for Edit {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
