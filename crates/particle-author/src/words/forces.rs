use super::phrase::clauses;
use super::{joined, number, point, way};
use particle_core::model::{Attractor, Collider, ColliderShape, Falloff, Forces, System, Vector};

/// Which way gravity pulls under these forces.
pub fn gravity(forces: &Forces, planar: bool) -> String {
    let has_length = |axis: &Vector| axis[..if planar { 2 } else { 3 }].iter().any(|&value| value != 0.0);
    let axis = forces.gravity_dir.filter(has_length).unwrap_or([0.0, -1.0, 0.0]);
    match forces.gravity.unwrap_or(0.0) {
        0.0 if forces.gravity_dir.is_some() => {
            format!("there is no gravity; a positive one would pull {}", way(axis, planar))
        }
        0.0 => "there is no gravity".into(),
        gravity => {
            let pull = way(axis.map(|value| value * gravity.signum()), planar);
            format!("gravity pulls {pull} at {} units/s²", number(gravity.abs()))
        }
    }
}

/// A clause for each force in `own`. `whole` is what is in force, with any inherited direction.
pub fn forces(own: &Forces, whole: &Forces, planar: bool) -> Vec<String> {
    let turning = |value: f64, axis: Option<Vector>| {
        let about =
            if planar { String::new() } else { format!(" about {}", point(axis.unwrap_or([0.0, 1.0, 0.0]), false)) };
        format!("{}clockwise{about} at {}", if value < 0.0 { "" } else { "counter-" }, number(value.abs()))
    };
    let strength = |[x, y, z]: Vector| number(x.hypot(y).hypot(z));
    let drag = |drag: f64| match drag {
        ..=0.0 => "there is no drag".into(),
        _ => format!(
            "drag {} halves the speed every {} ms",
            number(drag),
            number(1000.0 * std::f64::consts::LN_2 / drag)
        ),
    };
    let radial = |push: f64| {
        format!(
            "a radial force {} at {} units/s²",
            if push < 0.0 { "pulls inwards" } else { "pushes outwards" },
            number(push.abs())
        )
    };
    let clauses = clauses(own, planar, |key| match key {
        "gravity" => (own.gravity.is_some() || own.gravity_dir.is_some()).then(|| gravity(whole, planar)),
        "wind" => own.wind.map(|wind| format!("wind pushes {} at {} units/s²", way(wind, planar), strength(wind))),
        "drag" => own.drag.map(drag),
        "radial" => own.radial.map(radial),
        "vortex" => (own.vortex.is_some() || own.vortex_axis.is_some())
            .then(|| format!("a vortex turns {} units/s²", turning(whole.vortex.unwrap_or(0.0), whole.vortex_axis))),
        "turbulence" => own.turbulence.map(|noise| {
            let eddy = number(1.0 / noise.scale.max(0.0001));
            format!("turbulence of {} units/s², in eddies about {eddy} units wide", number(noise.amplitude))
        }),
        "orbit" => (own.orbit.is_some() || own.orbit_axis.is_some())
            .then(|| format!("particles orbit {}° a second", turning(whole.orbit.unwrap_or(0.0), whole.orbit_axis))),
        _ => None,
    });
    let attractors = own.attractors.iter().flatten().map(|it| attractor(it, planar));
    let colliders = own.colliders.iter().flatten().map(|it| collider(it, planar));
    clauses.into_iter().chain(attractors).chain(colliders).collect()
}

pub(super) fn attractor(attractor: &Attractor, planar: bool) -> String {
    let verb = if attractor.strength < 0.0 { "pushes away from" } else { "pulls to" };
    let surface =
        attractor.radii.map_or(String::new(), |radii| format!("the surface of radii {} around ", point(radii, planar)));
    let falloff = if attractor.falloff == Falloff::InverseSquare { " over the distance squared" } else { "" };
    let place = point(attractor.position, planar);
    let strength = number(attractor.strength.abs());
    format!("an attractor {verb} {surface}{place} at {strength} units/s²{falloff}")
}

pub(super) fn collider(collider: &Collider, planar: bool) -> String {
    let place = point(collider.position, planar);
    let solid = match (collider.shape, collider.normal) {
        (ColliderShape::Sphere, _) => {
            format!("a sphere of radius {} at {place}", number(collider.radius.unwrap_or(1.0)))
        }
        (ColliderShape::Box, _) => {
            format!("a box of {} at {place}", joined(collider.size.unwrap_or([1.0; 3]), planar, " × "))
        }
        (_, Some(normal)) => format!("a plane through {place} that faces {}", way(normal, planar)),
        (_, None) => format!("a floor at y = {}", number(collider.position[1])),
    };
    let [bounce, friction] = [collider.bounce, collider.friction].map(number);
    let contact = match collider.kill {
        true => format!("particles die on {solid}"),
        false => format!("particles hit {solid}, with bounce {bounce} and friction {friction}"),
    };
    [vec![contact], clauses(collider, planar, |_| None)].concat().join("; ")
}

/// The forces on an emitter, or the global ones.
pub fn forces_in(system: &System, emitter: Option<&str>) -> Forces {
    emitter.and_then(|name| system.emitter(name)).map_or_else(|| system.forces.clone(), |it| system.forces_on(it))
}
