use crate::console::{Reply, failure};
use crate::script::Script;
use crate::transaction::{Start, Transaction};
use crate::{Context, files};
use anyhow::{Context as _, Result};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Apply {
    /// The script, or - for standard input
    file: PathBuf,
}

impl Apply {
    pub fn run(self, context: &mut Context, dry_run: bool) -> Result<Reply> {
        let (name, bytes) = match self.file.to_str() {
            Some("-") => ("standard input".into(), files::read_stream(std::io::stdin(), 0)),
            _ => (self.file.display().to_string(), files::read_bytes(&self.file)),
        };
        let text = bytes.map_err(anyhow::Error::from).and_then(files::decode_exactly);
        let text = text.map_err(|error| failure("bad-file", format!("{name}: cannot be read: {error}")))?;
        let mut script = Script::parse(&name, &text, context.tool)?;

        let start = if script.restarts() { Start::Afresh } else { Start::Log };
        let mut reply = Transaction::run(context, start, dry_run, |draft| {
            script.run(draft)?;
            if draft.said.is_empty() && script.views.is_empty() {
                draft.warn("no-effect", format!("{name} holds no commands"));
            }
            Ok(())
        })?;

        let mut results = Vec::new();
        for (line, view) in std::mem::take(&mut script.views).into_iter().filter(|_| !dry_run) {
            let result =
                view.run(context).with_context(|| format!("{}: the changes are recorded, but", script.place(line)))?;
            reply.text += &result.text;
            results.push(result.json);
        }
        reply.json["results"] = results.into();
        Ok(reply)
    }
}
