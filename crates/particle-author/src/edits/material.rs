use super::{mesh, sprite};
use crate::draft::Draft;
use crate::error::{Error, Result};
use crate::flags::Fields;
use particle_core::model::{Emitter, Material};
use particle_core::ops::Operation;

#[derive(clap::Args)]
pub struct SetMaterial {
    /// The emitter or beam whose shading changes
    #[arg(long, value_name = "NAME", alias = "name")]
    emitter: String,
    #[command(flatten)]
    fields: Fields<Material>,
}

impl SetMaterial {
    pub fn change(self, draft: &mut Draft) -> Result<()> {
        let mut now = draft.emitter(&self.emitter)?.clone();
        let mut given = Material::default();
        self.fields.write(&mut given, &draft.system)?;
        if given == Material::default() {
            return Err(Error::usage("name a part of the material to set, such as --erode-keys 0,1; unset clears one"));
        }
        let before = now.resolved(draft.dimensions.is_planar());
        now.material.overlay(&given);
        warn(&given, &now, draft);
        super::warn_of_unmet(&self.fields, &now.material, draft)?;
        draft.record(Operation::set_material(&self.emitter, given))?;
        mesh::say_style(&self.emitter, before, self.fields.has_any(&["erode-keys", "fresnel", "additive"]), draft)
    }
}

/// Warns of each part of `given` that does not do what it seems to on the whole emitter, `now`.
fn warn(given: &Material, now: &Emitter, draft: &mut Draft) {
    if let Some(name) = &given.erode_map {
        sprite::warn_if_missing(name, sprite::MAP, draft);
    }
    if given.tile.is_some_and(|tile| tile.contains(&0.0)) {
        draft.warn("units", "a --tile of 0 smears one edge of the sprite over all of it; 1 shows it once");
    }
    let ends_at_one = now.material.ramp.iter().flatten().any(|stop| stop.at >= 1.0);
    if (given.ramp.is_some() || given.ramp_steps.is_some()) && now.material.ramp_steps == Some(true) && ends_at_one {
        draft.warn("no-effect", "under --ramp-steps a stop at 1 has no band of its own; place it lower, as in @0.85");
    }
    if now.resolved(draft.dimensions.is_planar()).is_opaque {
        let has_quads = now.particle.glow > Some(0.0) || now.particle.trail_ms > Some(0.0);
        let cure = match now.material.additive {
            Some(_) => "raise --additive",
            None => "give set-particle --blend alpha or --blend additive",
        };
        let flags = [("soft", given.soft > Some(0.0)), ("layer", given.layer.is_some())];
        for (flag, _) in flags.into_iter().filter(|flag| flag.1 && !has_quads) {
            draft.warn("no-effect", format!("--{flag} does nothing on an opaque mesh; to make it translucent, {cure}"));
        }
    }
    if given.cell_blend == Some(true) && now.particle.sprite_grid.is_none() {
        let cure = "use set-particle --sprite billow, or a PNG with --sprite-grid";
        draft.warn("no-effect", format!("--cell-blend does nothing until the sprite is a flipbook; {cure}"));
    }
}
