//! Every command, one file each. Those that add to the log are in `edits`.

mod apply;
mod bake;
mod effort;
mod import;
mod log;
mod reference;
mod render;
mod show;
mod simulate;
mod stage;
mod undo;
mod validate;

use crate::Context;
use crate::console::Reply;
use crate::edits::{Dry, Edit};
use crate::transaction::{Start, Transaction};

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(flatten)]
    Edit(Edit),
    /// Take back the last commands
    #[command(after_help = include_str!("../../help/undo.txt"))]
    Undo(Dry<undo::Undo>),
    /// Run a script of these commands, all or nothing
    #[command(after_help = include_str!("../../help/apply.txt"))]
    Apply(Dry<apply::Apply>),
    /// Turn a system.json into a log and config, to edit it
    #[command(after_help = include_str!("../../help/import.txt"))]
    Import(Dry<import::Import>),
    /// Write system.json, and draw a GIF, a still or a contact sheet
    #[command(after_help = include_str!("../../help/render.txt"))]
    Render(Box<render::Render>),
    /// Check system.json files for errors and for effects that look wrong
    #[command(after_help = include_str!("../../help/validate.txt"))]
    Validate(validate::Validate),
    /// Describe the effect in plain words, or as a script
    #[command(after_help = include_str!("../../help/show.txt"))]
    Show(show::Show),
    /// List the operations, numbered
    #[command(after_help = include_str!("../../help/log.txt"))]
    Log,
    /// Play the effect as a game does, and print counts or particles
    #[command(after_help = include_str!("../../help/simulate.txt"))]
    Simulate(simulate::Simulate),
    /// Write a flipbook and its atlas, for engines without the runtime
    #[command(after_help = include_str!("../../help/bake.txt"))]
    Bake(Box<bake::Bake>),
    /// Print the JSON Schema of system.json
    #[command(after_help = "Example:\n  {bin} schema > system.schema.json")]
    Schema,
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  {bin} completions bash > {bin}.bash")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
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
            Self::Edit(Edit::Recipe(recipe)) if recipe.flags.only_lists() => Ok(crate::recipes::listing(context.tool)),
            Self::Edit(edit) => {
                let start = if edit.restarts() { Start::Afresh } else { Start::Log };
                Transaction::run(context, start, edit.is_dry(), |draft| edit.change(draft))
            }
            Self::Undo(undo) => undo.flags.run(context, undo.dry_run),
            Self::Apply(apply) => apply.flags.run(context, apply.dry_run),
            Self::Import(import) => import.flags.run(context, import.dry_run),
            Self::Render(render) => render.run(context),
            Self::Validate(validate) => validate.run(context),
            Self::Show(show) => show.run(context),
            Self::Log => log::run(context),
            Self::Simulate(simulate) => simulate.run(context),
            Self::Bake(bake) => bake.run(context),
            Self::Schema => reference::schema(),
            Self::Completions { shell } => Ok(reference::completions(context.tool, shell)),
            Self::Man { folder } => reference::man(context.tool, &folder),
        }
    }
}
