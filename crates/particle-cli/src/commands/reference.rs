//! Descriptions of the interface for other programs: the schema, completions and man pages.

use super::parse::interface;
use crate::console::Reply;
use anyhow::Result;
use particle_author::Dimensions;
use particle_author::internal::{self, files};
use serde_json::json;
use std::io::Write;
use std::path::Path;

pub fn schema() -> Result<Reply> {
    Ok(Reply::verbatim(serde_json::to_string_pretty(&internal::schema())? + "\n"))
}

pub fn completions(dimensions: Dimensions, shell: clap_complete::Shell) -> Reply {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut offered(&interface(dimensions)), dimensions.binary(), &mut script);
    let text = String::from_utf8_lossy(&script).into_owned();
    Reply { json: json!({"shell": shell.to_string(), "script": text}), ..Reply::verbatim(text) }
}

/// A command less its hidden parts, which completion scripts would otherwise offer.
fn offered(command: &clap::Command) -> clap::Command {
    let shown = command.get_arguments().filter(|arg| !arg.is_hide_set());
    let args = shown.map(|arg| arg.clone().conflicts_with(clap::builder::Resettable::Reset));
    let subcommands = command.get_subcommands().filter(|command| !command.is_hide_set()).map(offered);
    let about = command.get_about().cloned().unwrap_or_default();
    clap::Command::new(command.get_name().to_owned())
        .disable_help_subcommand(true)
        .about(about)
        .args(args)
        .subcommands(subcommands)
}

pub fn man(dimensions: Dimensions, folder: &Path) -> Result<Reply> {
    let interface = interface(dimensions);
    let overview = interface.get_before_help().cloned().unwrap_or_default();
    let mut interface = interface.before_help(None::<&str>).after_help(overview);
    interface.build();
    let mut paths = Vec::new();
    for command in [&interface].into_iter().chain(interface.get_subcommands().filter(|command| !command.is_hide_set()))
    {
        let source = format!("{} {}", dimensions.binary(), env!("CARGO_PKG_VERSION"));
        let page = clap_mangen::Man::new(command.clone()).source(source);
        let path = folder.join(page.get_filename());
        files::write(&path, &typeset(&page, command)?)?;
        paths.push(path.display().to_string());
    }
    Ok(Reply::new([format!("wrote {} pages to {}", paths.len(), folder.display())], json!({"written": paths})))
}

/// clap_mangen's own page reflows the help's tables and examples, and leaves values out of the synopsis.
fn typeset(page: &clap_mangen::Man, command: &clap::Command) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    page.render_title(&mut bytes)?;
    page.render_name_section(&mut bytes)?;
    let usage = command.clone().render_usage().to_string();
    // Unjustified and unhyphenated, so that a flag or a file's name can be copied.
    write!(bytes, ".ad l\n.nh\n.SH SYNOPSIS\n{}", paragraphs(usage.trim_start_matches("Usage: ")))?;
    page.render_description_section(&mut bytes)?;
    bytes.extend(paragraphs(&command.get_after_help().map(ToString::to_string).unwrap_or_default()).bytes());
    page.render_options_section(&mut bytes)?;
    if command.has_subcommands() {
        page.render_subcommands_section(&mut bytes)?;
    }
    Ok(bytes)
}

/// Help as roff. A line that is laid out with spaces stays as it is, and prose is reflowed.
fn paragraphs(help: &str) -> String {
    let line = |line: &str| {
        let text = line.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq");
        match line {
            "" => ".PP\n".to_owned(),
            _ if line.contains("  ") => format!(".nf\n\\&{text}\n.fi\n"),
            _ => format!("\\&{text}\n"),
        }
    };
    [""].into_iter().chain(help.lines()).map(line).collect()
}
