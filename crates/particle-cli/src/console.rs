//! Results on stdout, warnings and errors on stderr, and the exit status.

use crate::context::Context;
use particle_author::ErrorKind;
use particle_author::internal::printable;
use serde_json::{Value, json};
use std::io::{self, Write};
use std::process::ExitCode;

/// An error of the command line's own, with its code for `--json`.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    code: &'static str,
    message: String,
}

pub fn failure(code: &'static str, message: impl Into<String>) -> anyhow::Error {
    Failure { code, message: message.into() }.into()
}

/// An error in how the command was typed, which exits with status 2.
pub fn usage(message: impl Into<String>) -> anyhow::Error {
    failure("usage", message)
}

/// What a command has to say.
pub struct Reply {
    pub text: String,
    /// An object, or null if `text` serves with `--json` too.
    pub json: Value,
    pub ok: bool,
}

impl Reply {
    pub fn new(lines: impl IntoIterator<Item = String>, json: Value) -> Self {
        Self { text: lines.into_iter().map(|line| printable(&line) + "\n").collect(), json, ok: true }
    }

    /// Text that another program reads, printed as it is.
    pub fn verbatim(text: String) -> Self {
        Self { text, json: Value::Null, ok: true }
    }
}

/// Writes to stderr, which has nowhere to report its own failure.
pub fn complain(context: &Context, severity: &str, message: &str) {
    if context.captured.is_some() {
        return;
    }
    let _ = io::stderr()
        .write_all(format!("{}: {severity}: {}\n", context.dimensions().binary(), printable(message)).as_bytes());
}

/// Writes to stdout. A reader that stops early, as `head` does, is no failure.
pub fn print(context: &mut Context, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    if let Some(captured) = &mut context.captured {
        return Ok(write(captured)?);
    }
    let mut out = io::BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(anyhow::Error::new(error).context("cannot write to standard output"))
        }
        _ => Ok(()),
    }
}

/// Prints the warnings that have not been printed yet.
pub fn warn_now(context: &mut Context) {
    let warnings = context.workspace.warnings().clone();
    warnings[context.warned..].iter().for_each(|warning| complain(context, "warning", &warning.message));
    context.warned = warnings.len();
}

pub fn finish(context: &mut Context, outcome: anyhow::Result<Reply>) -> ExitCode {
    let printed = outcome.and_then(|reply| {
        if context.json && !reply.json.is_null() {
            print_json(context, reply.ok, reply.json)?;
        } else {
            print(context, |out| out.write_all(reply.text.as_bytes()))?;
        }
        Ok(reply.ok)
    });
    warn_now(context);
    ExitCode::from(printed.map_or_else(|error| report(context, &error), |ok| u8::from(!ok)))
}

fn print_json(context: &mut Context, ok: bool, mut object: Value) -> anyhow::Result<()> {
    object["ok"] = ok.into();
    object["warnings"] = json!(context.workspace.warnings());
    print(context, |out| writeln!(out, "{object}"))
}

pub fn code(error: &anyhow::Error) -> &'static str {
    if let Some(failure) = error.downcast_ref::<Failure>() {
        return failure.code;
    }
    match error.downcast_ref::<particle_author::Error>().map(particle_author::Error::kind) {
        Some(ErrorKind::Usage) => "usage",
        Some(ErrorKind::OverBudget) => "over-budget",
        Some(ErrorKind::BadFile) => "bad-file",
        Some(ErrorKind::Io) => "io",
        None if error.chain().any(|cause| cause.is::<io::Error>()) => "io",
        _ => "refused",
    }
}

fn report(context: &mut Context, error: &anyhow::Error) -> u8 {
    let code = code(error);
    let message = format!("{error:#}");
    complain(context, "error", &message);
    if context.json {
        let _ = print_json(context, false, json!({"error": {"code": code, "message": message}}));
    }
    if code == "usage" { 2 } else { 1 }
}
