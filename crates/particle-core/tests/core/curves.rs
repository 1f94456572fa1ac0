//! Size, opacity and colour over life.

use crate::support::*;
use particle_core::model::{Curve, Key};
use serde_json::{Value, json};

fn sizes<const N: usize>(curve: Value, lives: [f64; N]) -> [f32; N] {
    let system = solid(json!({"lifetimeMs": 1000, "particle": {"sizeCurve": curve}}));
    lives.map(|life| only(at(&system, life * 1000.0)).size)
}

fn keyed(keys: Value) -> Value {
    json!({"interp": "linear", "from": 9, "to": 9, "keys": keys})
}

#[test]
fn a_bare_particle_is_white_opaque_and_of_size_one() {
    let particle = only(at(&solid(json!({})), 500.0));
    assert_eq!((particle.size, particle.opacity, particle.color, particle.stretch), (1.0, 1.0, [1.0; 3], 1.0));
    near(particle.life, 0.25, 1e-6);
}

#[test]
fn the_six_interpolations_have_their_values() {
    for (interp, want) in [
        ("constant", [0.0, 0.0, 0.0, 0.0]),
        ("linear", [0.0, 0.25, 0.5, 0.75]),
        ("bezier", [0.0, 0.15625, 0.5, 0.84375]),
        ("ease-in", [0.0, 0.09346, 0.31536, 0.62186]),
        ("ease-out", [0.0, 0.37814, 0.68464, 0.90654]),
        ("ease-in-out", [0.0, 0.12916, 0.5, 0.87084]),
    ] {
        let got = sizes(json!({"interp": interp, "from": 3, "to": 1}), [0.0, 0.25, 0.5, 0.75]);
        all_near(got, want.map(|share: f32| 3.0 - 2.0 * share), 1e-4);
    }
}

#[test]
fn keys_have_an_interpolation_each_and_hold_beyond_their_ends() {
    let curve = keyed(json!([
        {"at": 0.8, "value": 1}, {"at": 0.2, "value": 2}, {"at": 0.4, "value": 4, "interp": "constant"},
        {"at": 0.6, "value": 3, "interp": "bezier"},
    ]));
    all_near(sizes(curve, [0.0, 0.3, 0.59, 0.65, 0.999]), [2.0, 3.0, 4.0, 2.6875, 1.0], 1e-3);
}

#[test]
fn handles_are_a_css_cubic_bezier_and_may_overshoot() {
    let curve = |handles| keyed(json!([{"at": 0, "value": 0, "handles": handles}, {"at": 1, "value": 1}]));
    all_near(sizes(curve([0.25, 0.1, 0.25, 1.0]), [0.25, 0.5]), [0.40851, 0.80240], 1e-3);
    all_near(sizes(curve([0.5, 2.0, 0.5, 2.0]), [0.5]), [1.625], 1e-3);
    assert_eq!(sizes(curve([0.5, -2.0, 0.5, -2.0]), [0.5]), [0.0]);
}

#[test]
fn base_players_get_a_stand_in_that_keeps_the_peak() {
    let keys: Vec<Key> =
        serde_json::from_value(json!([{"at": 1, "value": 0}, {"at": 0, "value": 0}, {"at": 0.2, "value": 2}])).unwrap();
    let curve = Curve::keyed(keys);
    assert_eq!((curve.from, curve.to, curve.keys[1].at), (2.0, 0.0, 0.2));
}

#[test]
fn gradients_blend_stored_values_and_hold_their_end_stops() {
    let stops = json!([{"color": "#0000ff", "at": 0.75}, {"color": "#ff3300", "at": 0.25}]);
    let system = solid(json!({"lifetimeMs": 1000, "particle": {"colorGradient": stops}}));
    for (ms, color) in [(0.0, [1.0, 0.2, 0.0]), (500.0, [0.5, 0.1, 0.5]), (999.0, [0.0, 0.0, 1.0])] {
        all_near(only(at(&system, ms)).color, color, 1e-4);
        all_near(
            only(quads_at(&system, ms)).colors[0].map(f32::from),
            [color[0], color[1], color[2], 1.0].map(|c| c * 255.0),
            0.6,
        );
    }
}
