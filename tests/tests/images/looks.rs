//! One golden image for each behaviour.

use crate::golden;
use crate::support::*;
use particle_core::Builtin;
use particle_render::{Angle, Options};
use serde_json::{Value, json};

/// Declares tests that each draw a system at 600 ms, and compare it with the golden image of their name.
macro_rules! looks {
    ($($name:ident: $system:expr $(, $options:expr)?;)*) => {
        $(fn $name(renderer: &mut Renderer) {
            let options = Options { size: 128, ..on(DUSK) };
            $(let options = $options(options);)?
            let image = renderer.at(&preview(&$system, options), 600.0);
            golden::check(renderer, stringify!($name), &image);
        })*
        on_both_back_ends!($($name),*);
    };
}

looks! {
    disc: flat([dot([50, 50, 0], 22.0, "#fff", json!({}))]);
    additive: primaries(json!({}));
    alpha: primaries(json!({"blend": "alpha", "sprite": "circle", "opacityCurve": constant(0.7)}));
    intensity: flat([28, 72].map(|x| dot([x, 50, 0], 10.0, "#f61", json!({"intensity": x / 14 - 1}))));
    glow: flat([spray(7, 2.5, "#6cf", json!({"glow": 0.7}))]);
    stretch: flat([spray(24, 1.5, "#fc6", json!({"stretch": 5}))]);
    rotation: flat([dot([50, 50, 0], 20.0, "#f84", json!({"sprite": "flame", "rotation": 75}))]);
    confetti: flat([spray(30, 2.5, "#fff", json!({"sprite": "square", "palette": ["#f55", "#5d6", "#59f"],
        "blend": "alpha", "aspect": 0.6, "angleSpread": 180, "tumble": 300}))]);
    builtins: flat(Builtin::ALL.iter().zip(0..).map(|((name, _), index)| {
        dot([18 + index % 3 * 32, 82 - index / 3 * 32, 0], 7.0, "#fff", json!({"sprite": name}))
    }));
    shrinking: flat((0..8).flat_map(|step| [(30, json!({})), (70, json!({"sprite": "star"}))].map(|(y, look)| {
        dot([12 + step * 11, y, 0], 3.5 * 0.6_f64.powi(step), "#fff", look)
    })));
    ribbons: flat([comets()]);
    fire_and_smoke: campfire();
    wide_field: with(flat([dot([100, 25, 0], 3.0, "#fff", json!({}))]), json!({"field": {"width": 200, "height": 50}})), guided;
    guides_2d: flat([with(dot([30, 70, 0], 2.0, "#fa4", json!({})), json!({"shape": "disc", "extent": {"radius": 15, "size": [1, 1, 1]}}))]), guided;
    fit: flat([with(spray(40, 0.3, "#8f8", json!({})), json!({"speed": 6, "speedSpread": 2}))]), |base| Options { fit: true, ..base };
    solo: primaries(json!({})), |base| Options { solo: Some(1), ..base };
    depth_order: solid([([60, 55, 75], "#f55"), ([30, 40, 30], "#59f"), ([55, 50, 50], "#5d6")].map(|(at, color)| {
        dot(at, 11.0, color, json!({"blend": "alpha", "sprite": "circle"}))
    }));
    flat_quads: solid([([50, 0, 50], "xz"), ([50, 50, 0], "xy"), ([0, 50, 50], "yz")].map(|(at, plane)| {
        dot(at, 22.0, "#9cf", if plane == "xy" { json!({"plane": plane}) } else { json!({"plane": plane, "sprite": "star"}) })
    }));
    floor_behind_the_camera: solid([dot([50, 90, 50], 150.0, "#486", json!({"plane": "xz", "sprite": "star", "angle": 45}))]);
    ribbons_3d: solid([comets()]);
    guides_3d: markers(), guided;
    front: markers(), |base| Options { angle: Angle::Front, ..guided(base) };
    side: markers(), |base| Options { angle: Angle::Side, ..guided(base) };
    top: markers(), |base| Options { angle: Angle::Top, ..guided(base) };
    orbit: markers(), |base| Options { orbit: true, ..guided(base) };
}

fn guided(base: Options) -> Options {
    Options { guides: true, size: 256, ..base }
}

fn primaries(look: Value) -> Value {
    let places = [([38, 40, 0], "#f00"), ([62, 40, 0], "#0f0"), ([50, 61, 0], "#00f")];
    flat(places.map(|(at, color)| dot(at, 15.0, color, look.clone())))
}

fn comets() -> Value {
    let motion = json!({"speed": 75, "forces": {"vortex": 170, "drag": 1.5}});
    with(spray(6, 2.5, "#7df", json!({"trailMs": 450})), motion)
}

/// Red far along x, green far along y and blue far along z.
fn markers() -> Value {
    solid(
        [([85, 20, 20], "#f44"), ([20, 85, 20], "#4f4"), ([20, 20, 85], "#48f")]
            .map(|(at, color)| dot(at, 5.0, color, json!({}))),
    )
}
