//! The language of edits: its commands, and scripts of one command a line.

mod blame;
#[doc(hidden)]
mod command;
mod expand;
mod include;
mod recipe;

pub use command::{Command, Parser};

use crate::dimensions::Dimensions;
use crate::draft::Draft;
use crate::edits::link::idle_links;
use crate::error::{ErrorKind, Result, Warning, bail, ensure};
use crate::json::vocabulary::OPERATIONS;
use crate::store::Config;
use crate::{files, rebuild, shell};
use blame::Steps;
use expand::Expander;
use particle_core::model::System;
use std::path::{Path, PathBuf};

/// The most lines of `render` and `bake` in one script.
const PICTURES: usize = 10_000;

/// Edits, one a line, that are made all together or not at all. Quotes, `#` comments and `\` continuations work as in
/// a shell. `let` names a value, and `repeat` repeats the lines up to its `end`; nothing else is expanded.
pub struct Script {
    /// What messages call it.
    name: String,
    /// Where it was read from, if that was a file.
    folder: Option<PathBuf>,
    dimensions: Dimensions,
    commands: Vec<(usize, Command)>,
    pictures: Vec<(usize, Vec<String>)>,
}

impl Script {
    /// Understands every line, or names the first that it cannot. `name` is what messages call it.
    pub fn parse(name: &str, text: &str, dimensions: Dimensions) -> Result<Self> {
        let mut script =
            Self { name: name.into(), folder: None, dimensions, commands: Vec::new(), pictures: Vec::new() };
        let mut parser = Parser::new(dimensions);
        let placed = |(line, error): expand::Fault| error.in_script(name, line, ErrorKind::BadFile);
        let mut expander = Expander::default();
        for (line, words) in shell::commands(text) {
            let words = words.map_err(|error| placed((line, error)))?;
            expander.take((line, words), &mut |(line, words)| script.add(line, words, &mut parser)).map_err(placed)?;
        }
        expander.finish().map_err(placed)?;
        Ok(script)
    }

    /// Reads a file of UTF-8 or UTF-16, and parses it.
    pub fn read(path: &Path, dimensions: Dimensions) -> Result<Self> {
        let script = Self::parse(&path.display().to_string(), &files::read_script(path)?, dimensions)?;
        Ok(Self { folder: path.parent().map(Path::to_owned), ..script })
    }

    fn add(&mut self, line: usize, mut words: Vec<String>, parser: &mut Parser) -> Result<()> {
        let program = words.first().and_then(|first| first.rsplit(['/', '\\']).next()).unwrap_or_default();
        match program.trim_end_matches(".exe") {
            name if name == self.dimensions.binary() => drop(words.remove(0)),
            name if name == self.dimensions.other().binary() => bail!("this line is for {name}; run {name} apply"),
            _ => {}
        }
        if words.first().is_some_and(|command| command == "render" || command == "bake") {
            ensure!(self.pictures.len() < PICTURES, "a script may draw at most {PICTURES} pictures");
            self.pictures.push((line, words));
            return Ok(());
        }
        let command = parser.parse(&words)?;
        ensure!(self.pictures.is_empty(), "a change cannot follow render or bake, which come last; move them down");
        ensure!(self.commands.len() < OPERATIONS, "the script is over the limit of {OPERATIONS} operations");
        self.commands.push((line, command));
        Ok(())
    }

    /// The line and the words of each `render` and `bake` at its end. This crate draws nothing, so it leaves them.
    pub fn pictures(&self) -> &[(usize, Vec<String>)] {
        &self.pictures
    }

    /// Whether it begins by throwing the log away.
    pub(crate) fn restarts(&self) -> bool {
        self.commands.first().is_some_and(|(_, command)| command.restarts())
    }

    /// Makes the changes. Only the end result must fit the budget, since nothing else is ever written.
    pub(crate) fn run(self, draft: &mut Draft) -> Result<()> {
        let Self { name, folder, dimensions, commands, pictures } = self;
        draft.script_folder = folder;
        ensure!(dimensions == draft.dimensions, "{name} was read for {}", dimensions.binary());
        if commands.is_empty() && pictures.is_empty() {
            draft.warn("no-effect", format!("{name} holds no commands"));
        }
        let mut steps = Steps::starting_at(draft);
        for (line, command) in commands {
            let warned = draft.warnings.len();
            let restarts = command.restarts();
            change(command, draft).map_err(|error| {
                let kind = if error.kind() == ErrorKind::Usage { ErrorKind::Refused } else { error.kind() };
                error.in_script(&name, line, kind)
            })?;
            for warning in &mut draft.warnings[warned..] {
                warning.message = format!("{name}: line {line}: {}", warning.message);
            }
            if restarts {
                steps = Steps::starting_at(draft);
            }
            steps.push(line, draft);
        }
        if let Err(error) = draft.config.ceiling().admit(&draft.system, draft.before) {
            return Err(error.in_script(&name, steps.crossing(draft).unwrap_or(1), ErrorKind::OverBudget));
        }
        // A repeat would say the same of a line in each turn.
        let mut said = std::collections::HashSet::new();
        draft.warnings.retain(|warning| said.insert(warning.message.clone()));
        // A link may come before its child.
        draft.warnings.retain(|warning| warning.code != "idle-link");
        draft.warnings.extend(idle_links(&draft.system));
        Ok(())
    }
}

fn change(command: Command, draft: &mut Draft) -> Result<()> {
    match &command {
        Command::Init(init) if command.restarts() => init.flags.warn_of_inherited(draft)?,
        _ => {}
    }
    command.change(draft)
}

/// The effect that a script gives in a folder of its own.
pub fn scripted(name: &str, text: &str, dimensions: Dimensions) -> Result<System> {
    let mut draft = Draft::scratch(dimensions);
    Script::parse(name, text, dimensions)?.run(&mut draft)?;
    Ok(draft.system)
}

/// The shortest commands that rebuild a system, with a warning if they do not quite.
pub fn rebuilding_script(system: &System, config: &Config, warnings: &mut Vec<Warning>) -> String {
    let text = rebuild::script(system, config.background(), &config.ceiling());
    // A file can hold things that no flag gives, such as two emitters of one name.
    let rehearse = || -> Result<()> {
        let rebuilt = scripted("the script", &text, Dimensions::of(system))?;
        ensure!(rebuilt.emitters.len() == system.emitters.len(), "two emitters have one name");
        Ok(())
    };
    if let Err(error) = rehearse() {
        let message = format!("the script does not rebuild the effect exactly, though import would: {error}");
        warnings.push(Warning::new("inexact-script", message));
    }
    text
}
