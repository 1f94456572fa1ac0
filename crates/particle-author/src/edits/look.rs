use crate::draft::Draft;
use crate::error::{Error, Result};
use crate::flags::Fields;
use crate::store::has_sprite_beside;
use crate::words;
use particle_core::model::{Curve, Interp, Look};
use particle_core::ops::Operation;
use particle_core::{Builtin, asset};
use serde_json::json;

#[derive(clap::Args)]
pub struct SetParticle {
    /// The emitter whose particles change
    #[arg(long, value_name = "NAME", alias = "name")]
    emitter: String,
    #[command(flatten)]
    fields: Fields<Look>,
}

impl SetParticle {
    pub fn change(self, draft: &mut Draft) -> Result<()> {
        let mut now = draft.emitter(&self.emitter)?.particle.clone();
        let mut look = self.curves_to_change(&now, draft)?;
        self.fields.write(&mut look, &draft.system)?;
        if look == Look::default() {
            return Err(Error::usage("name a part of the look to set, such as --size-from 2; unset clears one"));
        }
        now.overlay(&look);
        warn(&look, &now, draft);
        super::warn_of_unmet(&self.fields, &now, draft)?;
        draft.record(Operation::SetParticle { emitter: self.emitter, particle: Box::new(look) })
    }

    /// A look that holds each curve of which only a part is given, as it is now.
    fn curves_to_change(&self, now: &Look, draft: &mut Draft) -> Result<Look> {
        let now = serde_json::to_value(now)?;
        let mut curves = json!({});
        for row in self.fields.partial_curves() {
            let curve: Option<Curve> = serde_json::from_value(now[row.key].clone())?;
            let mut curve = curve.unwrap_or(Curve::new(Interp::Linear, 1.0, 0.0));
            if !std::mem::take(&mut curve.keys).is_empty() {
                let name = words::curve_name(row);
                let message =
                    format!("the {name} had keys, which are dropped; to change one, give --{name}-keys again");
                draft.warn("replaced", message);
            }
            curves[row.key] = json!(curve);
        }
        Ok(serde_json::from_value(curves)?)
    }
}

/// Warns of each part of `given` that does not do what it seems to in the whole look, `now`.
fn warn(given: &Look, now: &Look, draft: &mut Draft) {
    if let Some(stretch) = given.stretch.filter(|&stretch| stretch < 1.0 && stretch > 0.0) {
        let cure = "use 2 or more, or --streak MS for a length that follows speed";
        draft.warn(
            "stretch",
            format!("--stretch {stretch} draws round, as it multiplies the length and is no speed factor; {cure}"),
        );
    }
    if let Some(name) = &given.sprite {
        warn_of_sprite(name, draft);
    }
    if let (Some(cells), Some([columns, rows])) = (now.sprite_cells, now.sprite_grid) {
        if given.sprite_cells.is_some() && *cells > *columns * *rows {
            draft.warn("no-effect", format!("--sprite-cells {cells} is more than a {columns}x{rows} grid holds"));
        } else if given.sprite_grid.is_some() && given.sprite_cells.is_none() {
            draft.warn("kept", format!("only the first {cells} cells are used; unset sprite-cells to use all"));
        }
    }
    let is_round = now.sprite.is_none() && now.aspect.or(now.tumble).is_none();
    let turns = [given.rotation, given.angle, given.angle_spread, given.rotation_spread];
    if is_round && turns.iter().flatten().any(|&turn| turn != 0.0) {
        draft.warn("no-effect", "turning the round default disc does nothing until --sprite is set");
    }
}

fn warn_of_sprite(name: &str, draft: &mut Draft) {
    let system = draft.config.system_path();
    if let Err(error) = asset::sprite_paths(name) {
        draft.warn("missing-sprite", format!("the sprite {name:?} {error}"));
    } else if Builtin::named(name).is_none() && !has_sprite_beside(&system, name) {
        let nearest = words::nearest(name, Builtin::ALL.iter().map(|entry| entry.0));
        let advice = nearest.map_or(String::new(), |nearest| format!("; did you mean the built-in {nearest}?"));
        draft.warn("missing-sprite", format!("there is no PNG named {name:?} beside {} yet{advice}", system.display()));
    }
}
