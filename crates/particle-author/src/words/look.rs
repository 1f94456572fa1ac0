use super::phrase::{clauses, curve};
use super::{list, number, spread};
use particle_core::model::{Blend, ColorStop, Look};

/// A clause for each part that is set. `unit_radius` is the radius of size 1.
pub fn look(look: &Look, unit_radius: f64) -> Vec<String> {
    let varied =
        |value: Option<f64>, by: Option<f64>| value.or(by).map(|_| spread(value.unwrap_or(0.0), by.unwrap_or(0.0)));
    clauses(look, false, |key| {
        Some(match key {
            "sizeCurve" => {
                format!(
                    "size {} (size 1 has a radius of {} units)",
                    curve(look.size_curve.as_ref()?),
                    number(unit_radius)
                )
            }
            "colorGradient" => {
                let stop = |stop: &ColorStop| format!("{} at {}%", stop.color, number(stop.at * 100.0));
                format!("colour {} of life", Vec::from_iter(look.color_gradient.as_ref()?.iter().map(stop)).join(", "))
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
