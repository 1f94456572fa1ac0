use super::parse::{Stop, parse};
use super::{Command, change};
use crate::console::{Reply, failure};
use crate::context::Context;
use anyhow::{Context as _, Result};
use particle_author::internal::files;
use particle_author::{Change, Dimensions, Script};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Apply {
    /// The script, or - for standard input
    file: PathBuf,
    /// Say what each line was understood to mean, and not only what the effect now is
    #[arg(long)]
    verbose: bool,
}

impl Apply {
    pub fn run(self, context: &mut Context, dry_run: bool) -> Result<Reply> {
        let is_piped = self.file.to_str() == Some("-");
        let name = match &context.input {
            Some(_) => "the script".into(),
            None if is_piped => "standard input".into(),
            None => self.file.display().to_string(),
        };
        let script = if let Some(text) = &context.input {
            Script::parse(&name, text, context.dimensions())?
        } else if is_piped {
            let text = files::script_text(&name, files::read_stream(std::io::stdin(), 0))?;
            Script::parse(&name, &text, context.dimensions())?
        } else {
            Script::read(&self.file, context.dimensions())?
        };
        let mut pictures = Vec::new();
        for (line, words) in script.pictures() {
            let place = format!("{name}: line {line}");
            // A line's usage error is not a usage error of the command that runs the script.
            let command = picture(words, context.dimensions())
                .map_err(|cause| failure("bad-file", format!("{place}: {cause}")))?;
            pictures.push((place, command));
        }

        let say = |change: &Change| if self.verbose { change.summary.clone() } else { change.overview.clone() };
        let mut reply = change::make_and_say(context, dry_run, |workspace| workspace.run(script), say)?;
        let mut results = Vec::new();
        for (place, command) in pictures.into_iter().filter(|_| !dry_run) {
            let result = command.run(context).with_context(|| format!("{place}: the changes are recorded, but"))?;
            reply.text += &result.text;
            results.push(result.json);
        }
        reply.json["results"] = results.into();
        Ok(reply)
    }
}

/// Reads a script's `render` or `bake`.
fn picture(words: &[String], dimensions: Dimensions) -> Result<Command, String> {
    match parse(&[&[dimensions.binary().to_owned()], words].concat(), dimensions) {
        Ok(cli) if cli.json || cli.config.is_some() => {
            Err("--config and --json are for the whole script; give them to apply".into())
        }
        Ok(cli) => Ok(cli.command),
        Err(Stop::Help(_)) => Err("a script cannot ask for help or the version".into()),
        Err(Stop::Error(error)) => Err(error.to_string()),
    }
}
