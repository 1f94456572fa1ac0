//! Scripts of one command a line: reading and running them, and writing one that rebuilds a system.

mod blame;
mod line;
mod rebuild;
mod split;
mod write;

pub use line::{named, spell_keys};
pub use rebuild::operations;
pub use split::quote;
pub use write::write;

use crate::Tool;
use crate::args::{Parser, Stop};
use crate::commands::Command;
use crate::console::failure;
use crate::draft::Draft;
use crate::edits::{Edit, idle_links};
use crate::json::vocabulary::OPERATIONS;
use anyhow::{Result, bail, ensure};
use blame::Steps;

/// A script whose every line has been understood.
pub struct Script {
    /// What messages call it.
    name: String,
    edits: Vec<(usize, Edit)>,
    /// Commands at the end that look at the result, each with its line.
    pub views: Vec<(usize, Command)>,
}

impl Script {
    pub fn parse(name: &str, text: &str, tool: Tool) -> Result<Self> {
        let (mut script, mut parser) =
            (Self { name: name.into(), edits: Vec::new(), views: Vec::new() }, Parser::new(tool));
        for (line, words) in split::commands(text) {
            let added = words.and_then(|words| script.add(line, command(words, &mut parser, tool)?));
            // A line's usage error is not a usage error of the command that runs the script.
            added.map_err(|error| failure("bad-file", format!("{}: {error:#}", script.place(line))))?;
        }
        Ok(script)
    }

    fn add(&mut self, line: usize, command: Command) -> Result<()> {
        match command {
            Command::Edit(edit) => {
                ensure!(
                    self.views.is_empty(),
                    "a change cannot follow render or bake, which come last; move them down"
                );
                ensure!(!edit.is_dry(), "--dry-run is for the whole script; give it to apply");
                ensure!(self.edits.len() < OPERATIONS, "the script is over the limit of {OPERATIONS} operations");
                self.edits.push((line, edit));
            }
            Command::Render(_) | Command::Bake(_) => self.views.push((line, command)),
            _ => bail!("this command cannot be in a script, which takes init, recipe, the operations, render and bake"),
        }
        Ok(())
    }

    pub fn place(&self, line: usize) -> String {
        format!("{}: line {line}", self.name)
    }

    /// Whether it begins by throwing the log away.
    pub fn restarts(&self) -> bool {
        self.edits.first().is_some_and(|(_, edit)| edit.restarts())
    }

    /// Makes the changes. Only the end result must fit the budget, since nothing else is ever written.
    pub fn run(&mut self, draft: &mut Draft) -> Result<()> {
        let mut steps = Steps::starting_at(draft);
        for (line, edit) in std::mem::take(&mut self.edits) {
            let warned = draft.warnings.len();
            let restarts = edit.restarts();
            change(edit, draft).map_err(|error| failure("refused", format!("{}: {error:#}", self.place(line))))?;
            for warning in &mut draft.warnings[warned..] {
                warning.message = format!("{}: {}", self.place(line), warning.message);
            }
            if restarts {
                steps = Steps::starting_at(draft);
            }
            steps.push(line, draft);
        }
        if let Err(error) = draft.config.ceiling().admit(&draft.system, draft.before) {
            return Err(error.context(steps.crossing(draft).map_or(self.name.clone(), |line| self.place(line))));
        }
        // A link may come before its child.
        draft.warnings.retain(|warning| warning.code != "idle-link");
        draft.warnings.extend(idle_links(&draft.system));
        Ok(())
    }
}

fn change(edit: Edit, draft: &mut Draft) -> Result<()> {
    match &edit {
        Edit::Init(init) if edit.restarts() => init.flags.warn_of_inherited(draft)?,
        _ => {}
    }
    edit.change(draft)
}

fn command(mut words: Vec<String>, parser: &mut Parser, tool: Tool) -> Result<Command> {
    let program = words.first().and_then(|first| first.rsplit(['/', '\\']).next()).unwrap_or_default();
    match program.trim_end_matches(".exe") {
        name if name == tool.name() => {}
        name if name == tool.sibling() => bail!("this line is for {name}; run {name} apply"),
        _ => words.insert(0, tool.name().into()),
    }
    match parser.parse(&words) {
        Ok(cli) if cli.json || cli.config.is_some() => {
            bail!("--config and --json are for the whole script; give them to apply")
        }
        Ok(cli) => Ok(cli.command),
        Err(Stop::Help(_)) => bail!("a script cannot ask for help or the version"),
        Err(Stop::Error(error)) => Err(error),
    }
}
