use super::phrase::{clauses, curve, stops};
use super::{list, number, spread, way};
use particle_core::Resolved;
use particle_core::model::{Blend, Face, Look, System};

/// A clause for each part that is set.
pub fn look(look: &Look, is_beam: bool, system: &System) -> Vec<String> {
    let varied =
        |value: Option<f64>, by: Option<f64>| value.or(by).map(|_| spread(value.unwrap_or(0.0), by.unwrap_or(0.0)));
    clauses(look, false, |key| {
        Some(match key {
            "sizeCurve" if is_beam => format!("its width is multiplied by {}", curve(look.size_curve.as_ref()?)),
            "stretch" if is_beam => return None,
            "sizeCurve" => {
                format!(
                    "size {} (size 1 has a radius of {} units)",
                    curve(look.size_curve.as_ref()?),
                    number(system.unit_radius())
                )
            }
            "colorGradient" => format!("colour {} of life", stops(look.color_gradient.as_ref()?)),
            "trailGradient" => {
                format!("from head to tail, the tint is {} of the way", stops(look.trail_gradient.as_ref()?))
            }
            "palette" => {
                let colors: Vec<_> = look.palette.as_ref()?.iter().map(ToString::to_string).collect();
                format!("each is tinted {}", list(&colors, "or"))
            }
            "blend" => if look.blend? == Blend::Alpha { "covers what is behind (alpha)" } else { "adds light" }.into(),
            "angle" => format!("starts turned by {}°", varied(look.angle, look.angle_spread)?),
            "rotation" => format!("spins {}° a second counter-clockwise", varied(look.rotation, look.rotation_spread)?),
            "stretch" => format!("{} times as long along its motion", number(look.stretch?.max(1.0))),
            "face" => match look.face.or(look.face_direction.map(|_| Face::Direction))? {
                Face::Velocity => "faces the way that it moves".into(),
                Face::Outward => "faces away from the emitter".into(),
                _ => format!("faces {}", way(look.face_direction.unwrap_or_default(), false)),
            },
            _ => return None,
        })
    })
}

/// Whether an emitter's meshes are opaque and lit, if it has any.
pub fn mesh_style(resolved: Resolved) -> Option<String> {
    let cover = if resolved.is_opaque { "opaque" } else { "translucent" };
    let light = match resolved.lit {
        0.0 => "unlit".into(),
        1.0 => "lit".into(),
        share => format!("{}% lit", number(f64::from(share) * 100.0)),
    };
    resolved.is_mesh.then(|| format!("its meshes are {cover} and {light}"))
}
