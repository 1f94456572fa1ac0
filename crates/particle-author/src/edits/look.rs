use super::{mesh, sprite};
use crate::draft::Draft;
use crate::error::{Error, Result, ensure};
use crate::flags::Fields;
use crate::parts::is_band;
use crate::words;
use particle_core::mesh::Mesh;
use particle_core::model::{Curve, Emission, Emitter, Face, Interp, Look, Material};
use particle_core::ops::Operation;
use serde_json::json;

/// The parts of a look that a strip or a beam has no use for.
const BILLBOARD_KEYS: &[&str] =
    &["rotation", "rotationSpread", "angle", "angleSpread", "aspect", "tumble", "stretch", "streakMs", "trailOnly"];
/// Those that only the particle itself has a use for, and so not its trail either.
const BODY_KEYS: &[&str] = &["mesh", "meshExtents", "scale3d", "spin3d", "face"];
/// Those that a beam has no use for either.
const MOVING_KEYS: &[&str] = &["trailMs", "trailWidth", "trailSprite", "strip", "stripPinned"];
/// Those that only a trail, a strip or a beam has a use for.
const ALONG_KEYS: &[&str] = &["trailWidthCurve", "trailOpacityCurve", "trailGradient"];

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
        let mut now = draft.emitter(&self.emitter)?.clone();
        ensure!(
            now.beam.is_none() || !self.fields.has_sizes_in_units(),
            "a beam's size multiplies its width, so leave out the u; edit-beam --width is in field units"
        );
        let mut look = self.curves_to_change(&now.particle, draft)?;
        self.fields.write(&mut look, &draft.system)?;
        if look == Look::default() {
            return Err(Error::usage("name a part of the look to set, such as --size-from 2; unset clears one"));
        }
        let before = now.resolved(draft.dimensions.is_planar());
        if look.sprite.is_some() {
            sprite::add_grid(&mut look, &now.particle, draft);
            sprite::drop_grid(&now, &look, draft)?;
        }
        mesh::measure(&mut look, draft)?;
        drop_stale(&now, &look, draft)?;
        now = draft.emitter(&self.emitter)?.clone();
        if now.beam.is_some() {
            // Base players need the stretch that the beam gave itself.
            look.stretch = None;
        }
        now.particle.overlay(&look);
        warn(&look, &now, draft);
        warn_of_unused(&self.fields, &now, draft);
        warn_of_overruled(&look, &now.particle, draft);
        super::warn_of_unmet(&self.fields, &now.particle, draft)?;
        if look == Look::default() {
            return Ok(());
        }
        draft.record(Operation::SetParticle { emitter: self.emitter.clone(), particle: Box::new(look) })?;
        mesh::say_style(&self.emitter, before, self.fields.has_any(&["mesh", "blend"]), draft)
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

/// Clears the extents of a mesh, and the direction of a `--face`, that `given` takes the place of.
fn drop_stale(emitter: &Emitter, given: &Look, draft: &mut Draft) -> Result<()> {
    let now = &emitter.particle;
    let parts = [
        ("meshExtents", given.mesh.is_some() && given.mesh_extents.is_none() && now.mesh_extents.is_some()),
        ("faceDirection", given.face.is_some_and(|face| face != Face::Direction) && now.face_direction.is_some()),
    ];
    let fields: Vec<_> = parts.iter().filter(|part| part.1).map(|part| part.0.into()).collect();
    if fields.is_empty() {
        return Ok(());
    }
    draft.adopt(Operation::Unset { emitter: Some(emitter.name.clone()), fields })
}

/// Warns of each part of `given` that does not do what it seems to on the whole emitter.
fn warn(given: &Look, emitter: &Emitter, draft: &mut Draft) {
    let now = &emitter.particle;
    if let Some(stretch) = given.stretch.filter(|&stretch| stretch < 1.0 && stretch > 0.0) {
        let cure = "use 2 or more, or --streak MS for a length that follows speed";
        draft.warn(
            "stretch",
            format!("--stretch {stretch} draws round, as it multiplies the length and is no speed factor; {cure}"),
        );
    }
    for name in given.sprite.iter().chain(&given.trail_sprite) {
        sprite::warn_if_missing(name, sprite::SPRITE, draft);
    }
    if let Some(ms) = given.trail_ms.filter(|&ms| ms > 0.0 && ms < 10.0) {
        draft.warn("units", format!("--trail {ms} is in ms, and less than a frame; a second is 1000"));
    }
    if given.strip_pinned == Some(true) && matches!(emitter.emission, Emission::Burst { .. }) {
        draft.warn("no-effect", "--strip-pinned lays the sprite by age, which a --burst shares; use a --rate");
    }
    if given.ring_thickness.is_some() && now.sprite.as_ref().is_some_and(|name| name != "ring") {
        draft.warn("no-effect", "--ring-thickness does nothing on this sprite; add --sprite ring");
    }
    if given.blend.is_some() && emitter.material.additive.is_some() {
        draft.warn("no-effect", "--blend does nothing under set-material's --additive; change that, or unset additive");
    }
    if let (Some(cells), Some([columns, rows])) = (now.sprite_cells, now.sprite_grid) {
        if given.sprite_cells.is_some() && *cells > *columns * *rows {
            draft.warn("no-effect", format!("--sprite-cells {cells} is more than a {columns}x{rows} grid holds"));
        } else if given.sprite_grid.is_some() && given.sprite_cells.is_none() {
            draft.warn("kept", format!("only the first {cells} cells are used; unset sprite-cells to use all"));
        }
    }
    if given.scale3d.is_some_and(|[x, y, z]| [x, y] == [1.0; 2] && z != 1.0) && now.mesh.is_none() {
        draft.warn("no-effect", "the z of --scale-3d does nothing on a sprite, which is flat; add --mesh");
    }
    let is_file = given.mesh.as_deref().is_some_and(|name| Mesh::builtin(name).is_none());
    if let Some(sprite) = now.sprite.as_ref().filter(|_| is_file && given.sprite.is_none()) {
        let message = format!("the mesh shows the sprite {sprite:?} in place of any textures of its own");
        draft.warn("kept", format!("{message}; unset sprite to see those"));
    }
    if given.mesh_extents.is_some() && now.mesh.as_deref().and_then(Mesh::builtin).is_some() {
        draft.warn("no-effect", "--mesh-extents does nothing on a built-in mesh, whose own are known");
    }
    let is_round = now.sprite.is_none() && now.mesh.is_none() && now.scale3d.is_none();
    let is_round = is_round && now.aspect.or(now.tumble).is_none();
    let turns = [given.rotation, given.angle, given.angle_spread, given.rotation_spread];
    let is_plain = emitter.material == Material::default() && !is_band(emitter);
    if is_round && is_plain && turns.iter().flatten().any(|&turn| turn != 0.0) {
        draft.warn("no-effect", "turning the round default disc does nothing until --sprite is set");
    }
}

/// Warns of each flag that is for another way of drawing than the emitter's: billboards, trails, a strip or beams.
fn warn_of_unused(fields: &Fields<Look>, now: &Emitter, draft: &mut Draft) {
    let is_strip = now.particle.strip == Some(true);
    let is_trail_only = now.particle.trail_only == Some(true) && now.particle.trail_ms > Some(0.0);
    for (flag, row) in fields.in_use() {
        let is_for_billboards = BILLBOARD_KEYS.contains(&row.key) || BODY_KEYS.contains(&row.key);
        let reason = if now.beam.is_some() && (is_for_billboards || MOVING_KEYS.contains(&row.key)) {
            "on a beam, whose shape comes from edit-beam and --trail-width-keys"
        } else if is_strip && is_for_billboards {
            "on a strip, which is drawn in place of its particles; unset strip to draw them"
        } else if is_strip && row.key == "trailSprite" && now.particle.trail_ms.is_none() {
            "on a strip, which shows --sprite"
        } else if is_trail_only && !is_band(now) && BODY_KEYS.contains(&row.key) {
            "under --trail-only, which draws no particle; unset trail-only"
        } else if row.key == "tumble" && now.resolved(draft.dimensions.is_planar()).is_mesh {
            "on a mesh; turn it over with --spin-3d"
        } else if row.key == "plane" && now.particle.face.is_some() && !is_band(now) {
            "under --face; unset face"
        } else if row.key == "plane" && is_band(now) && draft.dimensions.is_planar() {
            "on a strip or a beam in 2D, which always lies in the picture"
        } else if ALONG_KEYS.contains(&row.key) && !is_band(now) && now.particle.trail_ms.is_none() {
            "until --trail or --strip is set"
        } else {
            continue;
        };
        draft.warn("no-effect", format!("--{flag} does nothing {reason}"));
    }
}

/// Warns of each part that was already set, and that one in `given` leaves with nothing to do.
fn warn_of_overruled(given: &Look, now: &Look, draft: &mut Draft) {
    let keeps_mesh = now.mesh.is_some() && given.mesh.is_none();
    let cases = [
        ("strip", "mesh", given.strip == Some(true) && keeps_mesh),
        ("trail-only", "mesh", given.trail_only == Some(true) && now.trail_ms > Some(0.0) && keeps_mesh),
        ("mesh", "tumble", given.mesh.is_some() && now.tumble.is_some() && given.tumble.is_none()),
        (
            "face",
            "plane",
            given.face.is_some() && now.plane.is_some() && given.plane.is_none() && now.strip != Some(true),
        ),
    ];
    for (flag, old, _) in cases.into_iter().filter(|case| case.2) {
        draft.warn("no-effect", format!("its --{old} does nothing now that it has --{flag}; unset {old}"));
    }
}
