//! Runs commands in another program's process, for the project's own bindings. It prints nothing, sets no signal
//! handler, and draws in software.

pub use crate::commands::interface;

use crate::context::Context;
use crate::{commands, console};
use particle_author::{Warning, Workspace};
use particle_render::Preview;
use std::ffi::OsString;

/// Why a command did nothing.
pub struct Failure {
    /// As `--json` gives it.
    pub code: &'static str,
    pub message: String,
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        let kind = error.downcast_ref().map(particle_author::Error::kind);
        let is_unknown = kind == Some(particle_author::ErrorKind::UnknownEmitter);
        Self { code: if is_unknown { "unknown-emitter" } else { console::code(&error) }, message: format!("{error:#}") }
    }
}

/// What a command said.
pub struct Answer {
    /// What it prints without `--json`, if it has that as well.
    pub text: String,
    pub json: String,
}

/// `words` starts with the command's name. `input` is the script of an `apply -`.
pub fn run(workspace: Workspace, words: &[OsString], input: Option<String>) -> Result<(Answer, Vec<Warning>), Failure> {
    within(workspace, words, |words, context| {
        context.input = input;
        let reply = commands::run(words, context)?;
        let printed = String::from_utf8(context.captured.take().unwrap_or_default())? + &reply.text;
        Ok(match reply.json {
            serde_json::Value::Null => Answer { text: String::new(), json: printed },
            json => Answer { text: printed, json: json.to_string() },
        })
    })
}

/// What a `render` of these words would draw. Nothing is written.
pub fn preview(workspace: Workspace, words: &[OsString]) -> Result<(Preview, Vec<Warning>), Failure> {
    within(workspace, words, commands::preview)
}

fn within<T>(
    workspace: Workspace,
    words: &[OsString],
    command: impl FnOnce(&[OsString], &mut Context) -> anyhow::Result<T>,
) -> Result<(T, Vec<Warning>), Failure> {
    let words = [&[workspace.dimensions().binary().into()], words].concat();
    let mut context = Context { workspace, gpu: None, json: true, warned: 0, captured: Some(Vec::new()), input: None };
    Ok((command(&words, &mut context)?, context.workspace.take_warnings()))
}
