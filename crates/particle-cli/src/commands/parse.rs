//! Reads a command line.

use super::Command;
use crate::console::usage;
use crate::manual::{brief, builtins};
use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches};
use particle_author::Dimensions;
use particle_author::internal::flags;
use particle_core::mesh::Mesh;
use std::ffi::OsString;
use std::path::PathBuf;

/// Author, simulate and preview {2D|3D} particle effects
#[derive(clap::Parser)]
#[command(version, before_help = include_str!("../../help/main.txt"), next_help_heading = "Everywhere")]
#[command(disable_help_subcommand = true)]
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

macro_rules! pages {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../../help/", $name, ".txt")))),*] };
}

/// The prose that follows each command's flags.
const PAGES: &[(&str, &str)] = pages! {
    "init" "recipe" "add-emitter" "add-beam" "set-particle" "set-material" "set-forces" "add-attractor" "add-collider"
    "add-subemitter" "set-timeline" "transform" "include" "edit-emitter" "edit-beam" "copy-emitter" "rename-emitter"
    "move-emitter" "remove-emitter" "remove-subemitter" "unset" "undo" "apply" "import" "render" "validate" "show" "log"
    "simulate" "bake" "add-light" "remove-light" "add-param" "remove-param" "bind" "unbind" "set-placement"
};

/// The whole interface of one binary, help included.
pub fn interface(dimensions: Dimensions) -> clap::Command {
    let meshes = String::from_iter(Mesh::builtins().map(|(name, words)| format!("  {name:<10}{words}\n")));
    let sprites = builtins::listing(&builtins::sprites());
    let add_page = |command: clap::Command| match PAGES.iter().find(|page| page.0 == command.get_name()) {
        Some(page) => command.after_help(page.1.replace("{meshes}", &meshes).replace("{sprites}", &sprites)),
        None => command,
    };
    flags::fit_help(flags::fit_flags(Cli::command(), dimensions).mut_subcommands(add_page), dimensions)
}

/// `words` starts with the program's name.
pub fn parse<T: Into<OsString> + Clone>(words: &[T], dimensions: Dimensions) -> Result<Cli, Stop> {
    let mut grammar = flags::fit_flags(Cli::command(), dimensions);
    // Wording the help takes longer than most commands do, so it waits until there is something to say.
    let matches = grammar.try_get_matches_from_mut(words.iter().cloned());
    let matches = matches.or_else(|_| interface(dimensions).try_get_matches_from(words.iter().cloned()));
    matches.and_then(|mut matches| Cli::from_arg_matches_mut(&mut matches)).map_err(|error| {
        let text = error.render().to_string();
        let mut named = words.iter().filter_map(|word| grammar.find_subcommand(word.clone().into()));
        let typed = || words.iter().map(|word| word.clone().into());
        let is_brief =
            typed().find(|word: &OsString| word == "-h" || word == "--help").is_some_and(|word| word == "-h");
        match error.kind() {
            ErrorKind::DisplayHelp if is_brief => {
                let mut interface = interface(dimensions);
                interface.build();
                Stop::Help(
                    match typed().take_while(|word| word != "-h").find_map(|word| interface.find_subcommand(word)) {
                        Some(command) => brief::of_command(command, format!("{}\n", text.trim_end()), dimensions),
                        None => brief::of_program(&interface, dimensions),
                    },
                )
            }
            _ if !error.use_stderr() => Stop::Help(format!("{}\n", text.trim_end())),
            ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => Stop::Error(usage(format!(
                "name a command\n\n{}",
                brief::of_program(&interface(dimensions), dimensions).trim_end()
            ))),
            _ => Stop::Error(flags::misread(&error, named.next().map_or("", clap::Command::get_name)).into()),
        }
    })
}
