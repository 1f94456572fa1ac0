//! Every command. What a change does is in `particle-author`.

mod apply;
mod bake;
mod camera;
mod catalogue;
mod change;
mod effort;
mod help;
mod log;
mod output;
mod params;
mod parse;
mod reference;
mod render;
mod renderer;
mod sheet;
mod show;
mod simulate;
mod simulator;
mod stage;
mod validate;

pub use parse::interface;

use crate::console::{Reply, usage};
use crate::context::Context;
use parse::Stop;
use particle_author::internal::{self, flags::Dry};
use std::ffi::OsString;

/// `words` starts with the program's name.
pub fn run(words: &[OsString], context: &mut Context) -> anyhow::Result<Reply> {
    match parse::parse(words, context.dimensions()) {
        Ok(cli) => {
            cli.config.into_iter().for_each(|path| context.workspace.set_config(path));
            cli.command.run(context)
        }
        Err(Stop::Help(text)) => Ok(Reply::verbatim(text)),
        Err(Stop::Error(error)) => Err(error),
    }
}

/// What a `render` of these words would draw.
pub fn preview(words: &[OsString], context: &mut Context) -> anyhow::Result<particle_render::Preview> {
    match parse::parse(words, context.dimensions()).map(|cli| cli.command) {
        Ok(Command::Render(render)) => render.preview(context),
        Err(Stop::Error(error)) => Err(error),
        _ => Err(usage("only render has a preview")),
    }
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print all that a good effect needs, in one page; or a script for one craft
    #[command(
        after_help = "A topic is a script that runs as it is.\n\nExample:\n  {bin} guide\n  {bin} guide fire | {bin} apply -"
    )]
    Guide(crate::manual::guide::Guide),
    #[command(flatten)]
    Edit(internal::Command),
    /// Take back the last commands
    Undo(Dry<change::Undo>),
    /// Run a script of these commands, all or nothing
    Apply(Dry<apply::Apply>),
    /// Turn a system.json into a log and config, to edit it
    Import(Dry<change::Import>),
    /// Write system.json, and draw a GIF, a still or a contact sheet
    Render(Box<render::Render>),
    /// Check system.json files for errors and for effects that look wrong
    Validate(validate::Validate),
    /// Describe the effect in plain words, or as a script
    Show(show::Show),
    /// List the operations, numbered
    Log,
    /// Play the effect as a game does, and print counts or particles
    Simulate(simulate::Simulate),
    /// Write a flipbook and its atlas, for engines without the runtime
    Bake(Box<bake::Bake>),
    /// Describe and draw every built-in {sprite and map|sprite, map and mesh}
    #[command(after_help = "Example:\n  {bin} sprites")]
    Sprites(catalogue::ShowSprites),
    /// Print the JSON Schema of system.json
    #[command(after_help = "Example:\n  {bin} schema > system.schema.json")]
    Schema,
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  {bin} completions bash > {bin}.bash")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Explain a command or some flags, or with --search find the flag or the recipe for something
    #[command(after_help = "Example:\n  {bin} help --search flutter\n  {bin} help streak orbit\n  {bin} help render")]
    Help(help::Help),
    /// Write a man page for each command
    #[command(hide = true)]
    Man {
        /// The folder to write them in
        folder: std::path::PathBuf,
    },
}

impl Command {
    pub fn run(self, context: &mut Context) -> anyhow::Result<Reply> {
        match self {
            Self::Guide(guide) => Ok(guide.run(context.dimensions())),
            Self::Help(help) => help.run(context.dimensions()),
            Self::Sprites(sprites) => sprites.run(context),
            Self::Edit(edit) if edit.only_shows_recipes() => catalogue::recipes(context),
            Self::Edit(edit) if edit.only_lists_recipes() => Ok(change::list_recipes(context.dimensions())),
            Self::Edit(edit) => change::make(context, edit.is_dry(), |workspace| workspace.execute(edit)),
            Self::Undo(undo) => {
                change::make(context, undo.dry_run, |workspace| workspace.undo(undo.flags.count as usize))
            }
            Self::Apply(apply) => apply.flags.run(context, apply.dry_run),
            Self::Import(import) => {
                change::make(context, import.dry_run, |workspace| workspace.import(&import.flags.file))
            }
            Self::Render(render) => render.run(context),
            Self::Validate(validate) => validate.run(context),
            Self::Show(show) => show.run(context),
            Self::Log => log::run(context),
            Self::Simulate(simulate) => simulate.run(context),
            Self::Bake(bake) => bake.run(context),
            Self::Schema => reference::schema(),
            Self::Completions { shell } => Ok(reference::completions(context.dimensions(), shell)),
            Self::Man { folder } => reference::man(context.dimensions(), &folder),
        }
    }
}
