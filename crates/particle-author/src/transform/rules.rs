//! The fields whose meaning depends on others, so that their units alone do not carry them.

use super::aim;
use super::mapping::{Mapping, rounded};
use super::rotation::Rotation;
use crate::error::Result;
use crate::parts::{is_band, shape_mesh};
use glam::DVec3;
use particle_core::model::{
    ColliderShape, Emission, Emitter, Event, Falloff, Forces, Look, Material, Plane, Shape, System, Vector,
};

pub fn forces(old: &Forces, mapping: &Mapping) -> Result<Forces> {
    let mut new = mapping.record(old)?;
    for attractor in new.attractors.iter_mut().flatten().filter(|it| it.falloff == Falloff::InverseSquare) {
        // Its strength is divided by a distance squared.
        attractor.strength = mapping.scale(attractor.strength, mapping.length * mapping.length);
    }
    if let Some((old, new)) = old.bounds.zip(new.bounds.as_mut()) {
        let corner =
            |number: usize| [0, 1, 2].map(|axis| if number >> axis & 1 == 0 { old.min[axis] } else { old.max[axis] });
        let corners = (0..8).map(|number| mapping.point(corner(number).into()));
        new.min = corners.clone().fold(DVec3::MAX, DVec3::min).to_array();
        new.max = corners.fold(DVec3::MIN, DVec3::max).to_array();
    }
    Ok(new)
}

/// All but its forces, which depend on the global ones.
pub fn emitter(old: &Emitter, system: &System, mapping: &Mapping) -> Result<Emitter> {
    let mut old = old.clone();
    let is_child = system.is_child(&old.name);
    if system.is_planar() && old.even && mapping.rotation.planar_degrees() != 0.0 && is_round(old.shape) {
        // Evenly spaced births count from where the arc starts.
        old.extent.arc.get_or_insert([0.0, 360.0]);
    }
    if mapping.rotation.planar_degrees() != 0.0 {
        old.particle = as_ellipse(&old).unwrap_or(old.particle);
    }
    if shape_mesh(&old, mapping.planar).is_some() && !mapping.rotation.is_none() {
        aim::settle_axis(&mut old.extent);
    }
    let mut new = mapping.record(&old)?;
    new.forces = old.forces.clone();
    if !aim::turn_fixed(&old, &mut new.particle, mapping) {
        turn_look(&old, &mut new.particle, mapping);
    }
    let mut links = system.sub_emitters.iter().filter(|link| link.emitter == old.name);
    if is_child && links.all(|link| link.inherit_angle && system.emitter(&link.parent).is_some_and(turns_by_its_angle))
    {
        // Its parent has been turned.
        new.particle.angle = old.particle.angle;
    }
    if is_child {
        new.emission = child_emission(&old, system, mapping);
    } else if let Some(spin) = new.spin.filter(|_| mapping.delay_ms != 0.0) {
        unwind(&mut new, -spin * mapping.delay_ms / 1000.0, mapping.planar)?;
    }
    if old.extent.image.is_some() {
        // The picture stays upright, so its box must too.
        new.extent = Mapping { rotation: Rotation::NONE, ..*mapping }.record(&old)?.extent;
    }
    Ok(new)
}

/// Whether its quads are billboards that show their sprite as it is.
fn is_plain(emitter: &Emitter) -> bool {
    let mut shading = emitter.material.clone();
    shading.additive = None;
    shading.layer = None;
    shading == Material::default() && !is_band(emitter)
}

/// Whether its particles look the same at any angle.
pub fn is_plain_disc(emitter: &Emitter) -> bool {
    let look = &emitter.particle;
    look.sprite.is_none() && look.aspect.or(look.tumble).is_none() && look.scale3d.is_none() && is_plain(emitter)
}

fn is_round(shape: Shape) -> bool {
    matches!(shape, Shape::Disc | Shape::Sphere)
}

/// A round sprite that is foreshortened in a 2D effect, as the same ellipse in the picture's plane, where it can turn.
fn as_ellipse(emitter: &Emitter) -> Option<Look> {
    let look = &emitter.particle;
    let is_round = look.sprite.as_deref().is_none_or(|name| ["soft", "circle", "ring"].contains(&name));
    let shaping = [look.aspect, look.tumble, look.glow, look.stretch, look.streak_ms];
    let mut ellipse =
        Some(look.clone()).filter(|_| is_round && is_plain(emitter) && shaping.iter().all(Option::is_none))?;
    ellipse.angle = Some(match look.plane? {
        Plane::Yz => 0.0,
        Plane::Xz => 90.0,
        Plane::Xy => return None,
    });
    ellipse.plane = Some(Plane::Xy);
    ellipse.aspect = Some(rounded(Plane::FORESHORTENING.into(), 3));
    // Spinning did not show on a circle, and would on an ellipse.
    for spin in [&mut ellipse.angle_spread, &mut ellipse.rotation, &mut ellipse.rotation_spread] {
        *spin = spin.map(|_| 0.0);
    }
    Some(ellipse)
}

/// Whether turning it changes its `angle`. Otherwise its motion or its plane turns it, or it is round.
fn turns_by_its_angle(emitter: &Emitter) -> bool {
    let look = &emitter.particle;
    let follows_motion = is_band(emitter) || look.stretch > Some(1.0) || look.streak_ms > Some(0.0);
    !follows_motion && !is_plain_disc(emitter) && !matches!(look.plane, Some(Plane::Xz | Plane::Yz))
}

fn turn_look(emitter: &Emitter, new: &mut Look, mapping: &Mapping) {
    let old = &emitter.particle;
    if !turns_by_its_angle(emitter) {
        new.angle = old.angle;
    }
    if let Some(plane) = old.plane {
        let by_normal = [Plane::Yz, Plane::Xz, Plane::Xy];
        let normal = by_normal.iter().position(|&other| other == plane).unwrap_or_default();
        new.plane = Some(by_normal[mapping.rotation.nearest_axes()[normal]]);
    }
}

/// A child's times are unused, and its amount is a rate on `step` and a count on any other trigger.
fn child_emission(old: &Emitter, system: &System, mapping: &Mapping) -> Emission {
    let mut links = system.sub_emitters.iter().filter(|link| link.emitter == old.name);
    if mapping.time == 1.0 || !links.all(|link| link.event() == Event::Step) {
        return old.emission;
    }
    Emission::rate(match old.emission {
        Emission::Rate { rate, .. } => mapping.scale(rate, 1.0 / mapping.time),
        Emission::Burst { count, .. } => mapping.scale(f64::from(*count), 1.0 / mapping.time),
    })
}

/// A spin counts from the start of the cycle, so an emitter that starts late is turned back by as much.
fn unwind(emitter: &mut Emitter, degrees: f64, planar: bool) -> Result<()> {
    if shape_mesh(emitter, planar).is_some() {
        aim::settle_axis(&mut emitter.extent);
    }
    let axis = emitter.spin_axis.and_then(|axis| DVec3::from(axis).try_normalize()).unwrap_or(DVec3::Y);
    let turned =
        Mapping { rotation: Rotation::about(axis, degrees, planar), ..Mapping::identity(planar) }.record(emitter)?;
    emitter.direction = turned.direction;
    emitter.extent = turned.extent;
    Ok(())
}

/// The parts of an emitter that a turn cannot carry exactly, because they have no direction of their own.
pub fn unturned(emitter: &Emitter, mapping: &Mapping) -> Vec<&'static str> {
    let rotation = mapping.rotation;
    let keeps = |axis: DVec3| rotation.apply(axis) == axis;
    let extent = &emitter.extent;
    let is_misaligned = |plane: Plane| {
        let normal = match plane {
            Plane::Yz => DVec3::X,
            Plane::Xz => DVec3::Y,
            Plane::Xy => DVec3::Z,
        };
        rotation.apply(normal).abs().max_element() != 1.0 && !(mapping.planar && as_ellipse(emitter).is_some())
    };
    let keeps_arcs = mapping.planar || keeps(DVec3::X) && keeps(DVec3::Y);
    let resolved = emitter.resolved(mapping.planar);
    let is_aimed = resolved.fixed_aim.is_some() || resolved.has_own_aim;
    let parts = [
        ("box", emitter.shape == Shape::Box && extent.image.is_none() && !rotation.is_square()),
        ("radii", is_oblong(extent.radii, mapping.planar) && !rotation.is_square()),
        ("arc", extent.arc.is_some() && !keeps_arcs),
        ("plane", emitter.particle.plane.is_some_and(is_misaligned) && !is_aimed),
    ];
    parts
        .into_iter()
        .filter(|part| part.1)
        .map(|part| part.0)
        .chain(unturned_forces(&emitter.forces, mapping))
        .collect()
}

pub fn unturned_forces(forces: &Forces, mapping: &Mapping) -> Vec<&'static str> {
    let parts = [
        ("bounds", forces.bounds.is_some()),
        ("box collider", forces.colliders.iter().flatten().any(|it| it.shape == ColliderShape::Box)),
        ("attractor's radii", forces.attractors.iter().flatten().any(|it| is_oblong(it.radii, mapping.planar))),
    ];
    parts.into_iter().filter(|part| part.1 && !mapping.rotation.is_square()).map(|part| part.0).collect()
}

fn is_oblong(radii: Option<Vector>, planar: bool) -> bool {
    radii.is_some_and(|[x, y, z]| x != y || !planar && x != z)
}
