//! `help`: a command's own, that of some flags, or a search of all of it.

use super::parse::{Stop, interface, parse};
use crate::console::Reply;
use crate::manual::search::{explain, search};
use anyhow::Result;
use particle_author::Dimensions;

#[derive(clap::Args)]
pub struct Help {
    /// The command to explain, or else some flags, without their dashes [default: list the commands]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Find the flags, recipes, sprites and guides for these words, such as flutter or dissolve
    #[arg(long, value_name = "WORDS", num_args = 1.., conflicts_with = "names")]
    search: Vec<String>,
}

impl Help {
    pub fn run(self, dimensions: Dimensions) -> Result<Reply> {
        let interface = interface(dimensions);
        if !self.search.is_empty() {
            return Ok(search(&self.search, &interface, dimensions));
        }
        if self.names.len() > 1 || self.names.iter().any(|name| interface.find_subcommand(name).is_none()) {
            return explain(&self.names, &interface, dimensions);
        }
        let command = self.names.iter().map(String::as_str);
        let words: Vec<_> = [dimensions.binary()].into_iter().chain(command).chain(["--help"]).collect();
        match parse(&words, dimensions) {
            Err(Stop::Help(text)) => Ok(Reply::verbatim(text)),
            Err(Stop::Error(error)) => Err(error),
            Ok(_) => Err(crate::console::usage("name a command, as in help render")),
        }
    }
}
