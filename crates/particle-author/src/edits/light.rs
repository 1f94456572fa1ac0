//! `add-light` and `remove-light`.

use crate::draft::Draft;
use crate::error::{Result, ensure};
use crate::flags::Fields;
use crate::words;
use particle_core::model::Light;
use particle_core::ops::Operation;

#[derive(clap::Args)]
#[command(mut_arg("radius", |arg| arg.required(true)))]
pub struct Add {
    /// The emitter or beam whose particles carry it. It replaces any light that they have
    #[arg(long, value_name = "NAME", alias = "name")]
    emitter: String,
    #[command(flatten)]
    fields: Fields<Light>,
}

#[derive(clap::Args)]
pub struct Remove {
    /// The emitter or beam whose light goes
    #[arg(long, value_name = "NAME", alias = "name")]
    emitter: String,
}

impl Add {
    pub fn change(self, draft: &mut Draft) -> Result<()> {
        let replaces = draft.emitter(&self.emitter)?.light.is_some();
        let mut light = Light::new(0.0);
        self.fields.write(&mut light, &draft.system)?;
        for flag in ["radius", "intensity"].into_iter().filter(|flag| self.fields.number(flag) == Some(0.0)) {
            draft.warn("no-effect", format!("a light of --{flag} 0 does not shine"));
        }
        super::warn_of_unmet(&self.fields, &light, draft)?;
        draft.record(Operation::add_light(self.emitter, light))?;
        draft.said.extend(replaces.then(|| "it replaces the light that they had, of which nothing is kept".into()));
        draft.said.push(words::shaded(&draft.system));
        Ok(())
    }
}

impl Remove {
    pub fn change(self, draft: &mut Draft) -> Result<()> {
        let has_light = draft.emitter(&self.emitter)?.light.is_some();
        ensure!(has_light, "{:?} has no light; show lists the emitters that have one", self.emitter);
        draft.record(Operation::remove_light(self.emitter))
    }
}
