use super::{name_of, number, spread};
use particle_core::model::{Blend, Curve, Interp, Look};

pub(super) fn curve(curve: &Curve) -> String {
    let keys: Vec<_> =
        curve.keys.iter().map(|key| format!("{} at {}%", number(key.value), number(key.at * 100.0))).collect();
    match curve.interp {
        _ if !keys.is_empty() => format!("{} of life", keys.join(", ")),
        interp if interp == Interp::Constant || curve.from == curve.to => format!("{} throughout", number(curve.from)),
        interp => format!("{} at birth to {} at death, {}", number(curve.from), number(curve.to), name_of(interp)),
    }
}

/// A clause for each part that is set. `unit_radius` is the radius of size 1.
pub fn look(look: &Look, unit_radius: f64) -> Vec<String> {
    let say =
        |value: Option<f64>, before: &str, after: &str| value.map(|value| format!("{before}{}{after}", number(value)));
    let percent = |share: Option<f64>| share.map(|share| share * 100.0);
    let varied =
        |value: Option<f64>, by: Option<f64>| value.or(by).map(|_| spread(value.unwrap_or(0.0), by.unwrap_or(0.0)));
    let clauses = [
        look.size_curve
            .as_ref()
            .map(|size| format!("size {} (size 1 has a radius of {} units)", curve(size), number(unit_radius))),
        say(percent(look.size_spread), "sizes vary by ± ", "%"),
        say(look.aspect, "", " times as wide as high"),
        look.opacity_curve.as_ref().map(|opacity| format!("opacity {}", curve(opacity))),
        look.color_gradient.as_ref().map(|stops| {
            let stops: Vec<_> =
                stops.iter().map(|stop| format!("{} at {}%", stop.color, number(stop.at * 100.0))).collect();
            format!("colour {} of life", stops.join(", "))
        }),
        look.palette.as_ref().map(|colors| {
            format!("each is tinted {}", super::list(&colors.iter().map(ToString::to_string).collect::<Vec<_>>(), "or"))
        }),
        look.blend
            .map(|blend| if blend == Blend::Alpha { "covers what is behind (alpha)" } else { "adds light" }.into()),
        say(look.intensity, "", " times as bright"),
        say(percent(look.glow), "a glow of ", "% opacity"),
        say(look.glow_size, "the glow is ", " times the particle's size"),
        say(percent(look.twinkle), "twinkles by ", "%"),
        say(look.twinkle_rate, "", " twinkles a second"),
        look.sprite.as_ref().map(|sprite| format!("sprite {sprite:?}")),
        look.sprite_grid.map(|[columns, rows]| format!("a flipbook of {columns} columns and {rows} rows")),
        look.sprite_cells.map(|cells| format!("uses its first {}", super::counted(cells, "cell"))),
        say(look.sprite_fps, "plays ", " cells a second"),
        look.sprite_random.map(|random| format!("starts at {} cell", if random { "a random" } else { "the first" })),
        varied(look.angle, look.angle_spread).map(|angle| format!("starts turned by {angle}°")),
        varied(look.rotation, look.rotation_spread).map(|rate| format!("spins {rate}° a second counter-clockwise")),
        say(look.tumble, "tumbles ", "° a second"),
        look.plane.map(|plane| format!("lies flat in the {} plane", name_of(plane))),
        say(look.stretch.map(|stretch| stretch.max(1.0)), "", " times as long along its motion"),
        say(look.streak_ms, "streaks over its last ", " ms"),
        say(look.trail_ms, "a ribbon trails its last ", " ms"),
        say(look.trail_width, "the ribbon is ", " times the particle's width"),
    ];
    clauses.into_iter().flatten().collect()
}
