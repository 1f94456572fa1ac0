//! Reads a command line.

mod guesses;
mod lists;
mod tailor;
mod values;

pub use lists::{Keys, Palette, PathKeys, Stops, gradient, keys, palette, path};
pub use tailor::choose;
pub use values::*;

use crate::Tool;
use crate::commands::Command;
use crate::console::{failure, usage};
use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, FromArgMatches};
use std::error::Error as _;
use std::ffi::OsString;
use std::path::PathBuf;

/// Author, simulate and preview {2D|3D} particle effects
#[derive(clap::Parser)]
#[command(version, before_help = include_str!("../../help/main.txt"), next_help_heading = "Everywhere")]
#[command(help_template = "{before-help}{usage-heading} {usage}\n\n{all-args}")]
pub struct Cli {
    /// The config file [default: {bin}.config.json, or the built-in settings]
    #[arg(long, global = true, value_name = "FILE", display_order = 998)]
    pub config: Option<PathBuf>,
    /// Print the result, or the error, as one JSON object
    #[arg(long, global = true, display_order = 999)]
    pub json: bool,
    #[command(subcommand)]
    pub command: Command,
}

/// Why there is no command to run.
pub enum Stop {
    Help(String),
    Error(anyhow::Error),
}

/// Reads any number of command lines for one binary.
pub struct Parser {
    tool: Tool,
    command: clap::Command,
}

/// The whole interface of one binary, help included.
pub fn interface(tool: Tool) -> clap::Command {
    tailor::help(tailor::flags(Cli::command(), tool), tool)
}

impl Parser {
    pub fn new(tool: Tool) -> Self {
        Self { tool, command: tailor::flags(Cli::command(), tool) }
    }

    /// `words` starts with the program's name.
    pub fn parse<T: Into<OsString> + Clone>(&mut self, words: &[T]) -> Result<Cli, Stop> {
        // Wording the help takes longer than most commands do, so it waits until there is something to say.
        let matches = self.command.try_get_matches_from_mut(words.iter().cloned());
        let matches = matches.or_else(|_| interface(self.tool).try_get_matches_from(words.iter().cloned()));
        matches.and_then(|mut matches| Cli::from_arg_matches_mut(&mut matches)).map_err(|error| {
            let mut named = words.iter().filter_map(|word| self.command.find_subcommand(word.clone().into()));
            stop(error, named.next().map_or("", clap::Command::get_name))
        })
    }
}

fn stop(error: clap::Error, command: &str) -> Stop {
    let text = error.render().to_string();
    if !error.use_stderr() {
        return Stop::Help(format!("{}\n", text.trim_end()));
    }
    if error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        return Stop::Error(usage(format!("name a command\n\n{}", text.trim_end())));
    }
    let flag = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    if let Some(BadValue::Refused(reason)) = error.source().and_then(|source| source.downcast_ref()) {
        return Stop::Error(failure("refused", format!("{} {reason}", flag.split(' ').next().unwrap_or_default())));
    }
    let unknown = match error.kind() {
        ErrorKind::UnknownArgument => Some(flag.clone()),
        _ => error.get(ContextKind::InvalidSubcommand).map(ToString::to_string),
    };
    if let Some((advice, unknown)) = unknown.and_then(|unknown| Some((guesses::advice(command, &unknown)?, unknown))) {
        let subject = if unknown.starts_with('-') { format!("{command} has no") } else { "there is no command".into() };
        return Stop::Error(usage(format!("{} {unknown}; {advice}", subject.trim_start())));
    }
    let lost_colour = text.contains("none was supplied") && (flag.contains("COLOR") || flag.contains("STOPS"));
    let hint = if lost_colour { "\nAn unquoted # starts a comment, so quote colours: \"#ff8800\"" } else { "" };
    Stop::Error(usage(format!("{}{hint}", text.trim_start_matches("error: ").trim_end())))
}

/// The flag that sets a JSON key.
pub fn flag_of(key: &str) -> String {
    let key = match key {
        "count" => "burst",
        "speedCurve" => "speedKeys",
        _ => key.strip_suffix("Ms").unwrap_or(key),
    };
    let mut flag = String::from("--");
    for c in key.chars() {
        flag.extend(c.is_ascii_uppercase().then_some('-').into_iter().chain([c.to_ascii_lowercase()]));
    }
    flag
}

/// The flag that sets the value at a pointer into an operation.
pub fn flag_at(pointer: &str) -> String {
    let groups = ["", "def", "forces", "particle", "collider", "attractor", "extent", "emission", "field"];
    let mut steps = pointer.split('/').skip_while(|step| groups.contains(step));
    let (key, next) = (steps.next().unwrap_or_default(), steps.next().unwrap_or_default());
    match (key, next, ["x", "y", "z"].get(next.parse().unwrap_or(0))) {
        ("sizeCurve" | "opacityCurve" | "speedCurve", "keys", _) if pointer.ends_with("/at") => {
            format!("--{}-keys: the share of life after each @", key.trim_end_matches("Curve"))
        }
        ("sizeCurve" | "opacityCurve", ..) => format!("--{}-{next}", key.trim_end_matches("Curve")),
        ("size", _, Some(axis)) if pointer.starts_with("/def") => format!("--size-{axis}"),
        ("colorGradient", ..) => "--color-gradient: the share of life after each @".into(),
        _ => flag_of(key),
    }
}
