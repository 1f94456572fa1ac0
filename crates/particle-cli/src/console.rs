//! Results on stdout, warnings and errors on stderr, and the exit status.

use crate::Context;
use serde::Serialize;
use serde_json::{Value, json};
use std::io::{self, Write};
use std::process::ExitCode;

/// Something that worked, but perhaps not as the author meant.
#[derive(Clone, Debug, Serialize)]
pub struct Warning {
    pub code: &'static str,
    pub message: String,
}

impl Warning {
    pub fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }
}

/// An error with a code for `--json`. Any other is `io` or `refused`.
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

/// Escapes control characters, so that a name in a file cannot drive the terminal.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() && c != '\n' { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    safe
}

/// Writes to stderr, which has nowhere to report its own failure.
pub fn complain(context: &Context, severity: &str, message: &str) {
    let _ = io::stderr().write_all(format!("{}: {severity}: {}\n", context.tool.name(), printable(message)).as_bytes());
}

/// Writes to stdout. A reader that stops early, as `head` does, is no failure.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(anyhow::Error::new(error).context("cannot write to standard output"))
        }
        _ => Ok(()),
    }
}

pub fn finish(context: &Context, outcome: anyhow::Result<Reply>) -> ExitCode {
    let printed = outcome.and_then(|reply| {
        if context.json && !reply.json.is_null() {
            print_json(context, reply.ok, reply.json)?;
        } else {
            print(|out| out.write_all(reply.text.as_bytes()))?;
        }
        Ok(reply.ok)
    });
    context.warnings.iter().for_each(|warning| complain(context, "warning", &warning.message));
    ExitCode::from(printed.map_or_else(|error| report(context, &error), |ok| u8::from(!ok)))
}

fn print_json(context: &Context, ok: bool, mut object: Value) -> anyhow::Result<()> {
    object["ok"] = ok.into();
    object["warnings"] = json!(context.warnings);
    print(|out| writeln!(out, "{object}"))
}

fn report(context: &Context, error: &anyhow::Error) -> u8 {
    let plain = if error.chain().any(|cause| cause.is::<io::Error>()) { "io" } else { "refused" };
    let code = error.downcast_ref::<Failure>().map_or(plain, |failure| failure.code);
    let message = format!("{error:#}");
    complain(context, "error", &message);
    if context.json {
        let _ = print_json(context, false, json!({"error": {"code": code, "message": message}}));
    }
    if code == "usage" { 2 } else { 1 }
}
