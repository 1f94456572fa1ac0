use super::phrase::{clauses, curve, stops};
use super::{list, number, spread};
use particle_core::model::{Blend, Look, System};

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
            _ => return None,
        })
    })
}
