//! Turns meshes, and the quads that have a direction of their own in 3D.

use super::mapping::{Mapping, round_together};
use super::rules::is_plain_disc;
use glam::{DVec3, Vec3};
use particle_core::model::{Emitter, Extent, Face, Look};

/// Gives the look of an emitter whose particles all point one way that way turned, and the angle about it that turns
/// their sides too. Says whether they do all point one way.
pub fn turn_fixed(old: &Emitter, new: &mut Look, mapping: &Mapping) -> bool {
    let look = &old.particle;
    // A direction that is not in use stays as it is.
    new.face_direction = look.face_direction;
    let resolved = old.resolved(mapping.planar);
    let Some(aim) = resolved.fixed_aim.map(|aim| Vec3::from(aim).as_dvec3()) else { return false };
    let given =
        look.face_direction.map(DVec3::from).filter(|it| look.face == Some(Face::Direction) && it.length() > 0.0);
    let aim = given.unwrap_or(aim);
    let turned = mapping.rotation.apply(aim);
    let turned = if turned.abs_diff_eq(aim, aim.length() * 1e-9) { aim } else { round_together(turned) };
    if turned != aim {
        new.face = Some(Face::Direction);
        new.face_direction = Some(turned.to_array());
        new.plane = None;
    }
    let wanted = mapping.rotation.apply(level_side(aim));
    let side = level_side(turned);
    let roll = wanted.dot(turned.normalize_or_zero().cross(side)).atan2(wanted.dot(side)).to_degrees();
    // A stretched quad's top follows its motion, which has turned already.
    let is_stretched = look.stretch > Some(1.0) || look.streak_ms > Some(0.0);
    if roll.abs() > 1e-4 && (resolved.is_mesh || !is_stretched && !is_plain_disc(old)) {
        new.angle = Some(((look.angle.unwrap_or(0.0) + roll) * 1e4).round() / 1e4);
    }
    true
}

/// Where a particle's own x is before its `angle`, when it points this way.
fn level_side(aim: DVec3) -> DVec3 {
    let side = DVec3::Y.cross(aim.normalize_or_zero());
    if side.length() > 1e-6 { side.normalize() } else { DVec3::X }
}

/// Whether its particles point along their own motion or place, and so cannot be turned about that with the effect.
pub fn keeps_roll(emitter: &Emitter, mapping: &Mapping) -> bool {
    let look = &emitter.particle;
    let has_any_roll = look.spin3d.is_some() || look.angle_spread >= Some(180.0);
    mapping.rotation.apply(DVec3::Y) != DVec3::Y && !has_any_roll && emitter.resolved(mapping.planar).has_own_aim
}

/// Writes out the axis that a mesh's x takes when its top is along the one that it is given, so that it can be turned.
pub fn settle_axis(extent: &mut Extent) {
    let unit = |vector: Option<[f64; 3]>, default| vector.map_or(default, |it| DVec3::from(it).normalize_or(default));
    let top = unit(extent.normal, DVec3::Y);
    let is_across = |axis: &DVec3| axis.cross(top).length() > 1e-3;
    if !is_across(&unit(extent.axis, DVec3::X)) {
        extent.axis = Some([0.0, 0.0, -1.0]).filter(|&back| is_across(&back.into())).or(Some([1.0, 0.0, 0.0]));
    }
}
