//! `particle_fx._native`, which the Python package wraps, and whose tests cover it. Whatever may take time releases the
//! GIL.

mod arrays;
mod error;
mod grammar;
mod play;
mod preview;
mod project;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        arrays::Memory,
        grammar::commands,
        play::{Simulator, parse_color},
        preview::Preview,
        project::{Project, dimensions_of},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
