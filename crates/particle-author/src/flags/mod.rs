//! Reads flags: those of the field table, the forms of their values, and the errors of a mistyped command.

mod fields;
mod guesses;
mod lists;
mod param;
mod sizes;
mod syntax;
mod tailor;
mod values;

pub use fields::{Fields, Selection};
pub use param::ParamArg;
pub use tailor::{fit_flags, fit_help};
pub use values::*;

use crate::error::{Error, ErrorKind};
use clap::error::ContextKind;
use std::error::Error as _;

/// A command with the flag that every change takes.
#[derive(clap::Args)]
pub struct Dry<T: clap::Args> {
    #[command(flatten)]
    pub flags: T,
    /// Report what would happen, and write nothing
    #[arg(long, help_heading = "Everywhere")]
    pub dry_run: bool,
}

/// Explains why the words of `command` were not understood.
pub fn misread(error: &clap::Error, command: &str) -> Error {
    let text = error.render().to_string();
    let flag = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    if let Some(BadValue::Refused(reason)) = error.source().and_then(|source| source.downcast_ref()) {
        return Error::new(ErrorKind::Refused, format!("{} {reason}", flag.split(' ').next().unwrap_or_default()));
    }
    let unknown = match error.kind() {
        clap::error::ErrorKind::UnknownArgument => Some(flag.clone()),
        _ => error.get(ContextKind::InvalidSubcommand).map(ToString::to_string),
    };
    if let Some((advice, unknown)) = unknown.and_then(|unknown| Some((guesses::advice(command, &unknown)?, unknown))) {
        let subject = if unknown.starts_with('-') { format!("{command} has no") } else { "there is no command".into() };
        return Error::usage(format!("{} {unknown}; {advice}", subject.trim_start()));
    }
    let lost_colour = text.contains("none was supplied") && (flag.contains("COLOR") || flag.contains("STOPS"));
    let is_name_twice =
        text.contains("multiple times") && (flag.starts_with("--name") || flag.starts_with("--emitter"));
    let hint = if lost_colour {
        "\nAn unquoted # starts a comment, so quote colours: \"#ff8800\""
    } else if is_name_twice && command.ends_with("-emitter") {
        "\nHere --name and --emitter are the same flag"
    } else {
        ""
    };
    Error::usage(format!("{}{hint}", text.trim_start_matches("error: ").trim_end()))
}

/// A time shorter than this was probably meant in seconds.
pub const LEAST_LIKELY_MS: f64 = 10.0;
