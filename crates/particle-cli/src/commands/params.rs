//! `--param`, which `render`, `bake` and `simulate` share.

use crate::context::Context;
use anyhow::Result;
use particle_author::internal::flags::ParamArg;
use particle_core::Effect;

#[derive(Clone, clap::Args)]
pub struct Params {
    /// Play it with a parameter at a value, as throttle=0.3, or following keys of VALUE@MS, as "throttle=0@0,1@800"
    /// or "target={20,90@0 110,64@800|8,40,24@0 44,24,24@800}". Give it again for another. system.json does not change [default: their defaults]
    #[arg(long, value_name = "NAME=VALUE")]
    param: Vec<ParamArg>,
}

impl Params {
    pub fn apply(&self, effect: &Effect, context: &mut Context) -> Result<Effect> {
        Ok(ParamArg::apply_all(&self.param, effect, context.workspace.warnings())?)
    }
}

impl std::fmt::Display for Params {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&Vec::from_iter(self.param.iter().map(ParamArg::to_string)).join(" "))
    }
}
