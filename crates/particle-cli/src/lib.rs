//! The commands shared by `particle-2d` and `particle-3d`. Their flags and JSON output are the interface; this crate
//! exposes only what a `main` needs.

mod args;
mod ceiling;
mod commands;
mod console;
mod diagnose;
mod draft;
mod edits;
mod files;
#[cfg(fuzzing)]
pub mod fuzzing;
mod interrupt;
mod json;
mod live;
mod recipes;
mod script;
mod store;
mod transaction;
mod words;

use console::Warning;
use particle_render::Backend;
use std::path::PathBuf;
use std::process::ExitCode;

/// Opens a graphics device and gives its name, or says why there is none.
pub type OpenGpu = fn() -> anyhow::Result<(Box<dyn Backend>, String)>;

/// Runs `particle-2d` on the process's arguments.
pub fn main_2d() -> ExitCode {
    main(Tool { gpu: None })
}

/// Runs `particle-3d` on the process's arguments.
pub fn main_3d(gpu: OpenGpu) -> ExitCode {
    main(Tool { gpu: Some(gpu) })
}

/// Which of the two binaries is running.
#[derive(Clone, Copy)]
struct Tool {
    /// Only `particle-3d` links a graphics library.
    gpu: Option<OpenGpu>,
}

impl Tool {
    fn is_planar(self) -> bool {
        self.gpu.is_none()
    }

    fn name(self) -> &'static str {
        if self.is_planar() { "particle-2d" } else { "particle-3d" }
    }

    fn sibling(self) -> &'static str {
        if self.is_planar() { "particle-3d" } else { "particle-2d" }
    }
}

/// What every command is given.
struct Context {
    tool: Tool,
    json: bool,
    /// The file that `--config` names.
    config: Option<PathBuf>,
    warnings: Vec<Warning>,
}

fn main(tool: Tool) -> ExitCode {
    interrupt::clean_up_on_signals();
    let words: Vec<_> = std::env::args_os().collect();
    let json = words.iter().take_while(|word| *word != "--").any(|word| word == "--json");
    let mut context = Context { tool, json, config: None, warnings: Vec::new() };
    let outcome = match args::Parser::new(tool).parse(&words) {
        Ok(cli) => {
            context.config = cli.config;
            cli.command.run(&mut context)
        }
        Err(args::Stop::Help(text)) => Ok(console::Reply::verbatim(text)),
        Err(args::Stop::Error(error)) => Err(error),
    };
    console::finish(&context, outcome)
}
