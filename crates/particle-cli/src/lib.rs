//! The command line shared by `particle-2d` and `particle-3d`: flags in, text out. Their flags and JSON output are the
//! interface; this crate exposes only what a `main` needs.

mod commands;
mod console;
mod context;
#[doc(hidden)]
pub mod embedded;
mod interrupt;
mod live;
mod manual;

pub use context::OpenGpu;

use context::Context;
use particle_author::Dimensions;
use std::process::ExitCode;

/// Runs `particle-2d` on the process's arguments.
pub fn main_2d() -> ExitCode {
    main(Dimensions::Two, None)
}

/// Runs `particle-3d` on the process's arguments.
pub fn main_3d(gpu: OpenGpu) -> ExitCode {
    main(Dimensions::Three, Some(gpu))
}

fn main(dimensions: Dimensions, gpu: Option<OpenGpu>) -> ExitCode {
    interrupt::clean_up_on_signals();
    let words: Vec<_> = std::env::args_os().collect();
    let json = words.iter().take_while(|word| *word != "--").any(|word| word == "--json");
    let mut context = Context::new(dimensions, gpu, json);
    let outcome = commands::run(&words, &mut context);
    console::finish(&mut context, outcome)
}
