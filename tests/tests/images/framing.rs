//! Where the camera looks.

use crate::pixels::Pixels;
use crate::support::*;
use particle_render::{Angle, Error, Frames, Options, Software};
use serde_json::{Value, json};

fn lit(system: &Value, options: Options, time_ms: f64) -> [u32; 4] {
    Renderer::software().at(&preview(system, options), time_ms).lit().unwrap()
}

fn corner_dots() -> Value {
    solid(
        (0..8).map(|corner| dot([1, 2, 4].map(|bit| if corner & bit == 0 { 0 } else { 100 }), 1.0, "#fff", json!({}))),
    )
}

#[test]
fn a_one_shot_has_one_more_frame_than_a_loop() {
    let frames = |changes| Frames::of(effect(&with(flat([]), changes)).system());
    assert_eq!(frames(json!({})).count(), 31);
    assert_eq!(frames(json!({"loop": true})).count(), 30);
    assert_eq!(frames(json!({"loop": true, "durationMs": 1})).count(), 1);
    assert_eq!(frames(json!({"durationMs": 1020, "fps": 40})).count(), 42);
    assert_eq!(frames(json!({"fps": 40})).time_ms(3), 75.0);
}

#[test]
fn a_flat_field_is_fitted_and_centred_with_y_up() {
    let system = with(flat([dot([20, 40, 0], 2.5, "#fff", json!({}))]), json!({"field": {"width": 200, "height": 50}}));
    assert_eq!(lit(&system, Options { size: 200, ..on(BLACK) }, 0.0), [10, 75, 30, 95]);
}

#[test]
fn the_corners_of_a_solid_field_are_framed_closely() {
    let [left, top, right, bottom] = lit(&corner_dots(), on(BLACK), 0.0);
    assert!(left > 0 && top > 0 && right == 100 - left && bottom == 100, "{:?}", [left, top, right, bottom]);
}

#[test]
fn a_particle_that_flies_away_does_not_move_the_camera() {
    let (steady, mut renderer) = (dot([30, 60, 70], 8.0, "#fff", json!({})), Renderer::software());
    let stray = with(dot([50; 3], 1.0, "#fff", json!({})), json!({"speed": 5000}));
    let alone = renderer.at(&preview(&solid([steady.clone()]), on(BLACK)), 900.0);
    assert!(renderer.at(&preview(&solid([steady, stray]), on(BLACK)), 900.0) == alone);
}

#[test]
fn fit_fills_the_picture_at_the_widest_moment_and_ignores_strays() {
    let small =
        with(spray(200, 0.3, "#fff", json!({})), json!({"position": [-300, 9, 0], "speed": 5, "speedSpread": 1}));
    let strays = with(spray(4, 0.3, "#fff", json!({})), json!({"speed": 900, "coneAngle": 20}));
    for system in [flat([small.clone(), strays.clone()]), solid([small, strays])] {
        let width = |time_ms| {
            let [left, _, right, _] = lit(&system, Options { fit: true, ..on(BLACK) }, time_ms);
            right - left
        };
        assert!(
            (80..100).contains(&width(1000.0)) && (35..55).contains(&width(500.0)),
            "{} {}",
            width(1000.0),
            width(500.0)
        );
    }
}

#[test]
fn fit_keeps_one_large_flash_among_many_sparks() {
    let sparks = with(spray(5000, 0.2, "#fff", json!({})), json!({"speed": 3, "speedSpread": 1}));
    let system = flat([sparks, dot([90, 50, 0], 10.0, "#fff", json!({}))]);
    let [left, top, right, bottom] = lit(&system, Options { fit: true, ..on(BLACK) }, 1000.0);
    assert!(left > 0 && right < 100 && right - left > 85 && bottom - top > 50);
}

#[test]
fn fit_frames_the_field_when_nothing_shows() {
    let view = |fit| preview(&solid([]), Options { fit, ..on(BLACK) }).view();
    assert_eq!(view(true), view(false));
}

#[test]
fn an_orbit_comes_full_circle_and_keeps_the_field_in_view() {
    let system = solid([dot([90, 50, 50], 2.5, "#fff", json!({}))]);
    let place = |time_ms| lit(&system, Options { orbit: true, angle: Angle::Front, ..on(BLACK) }, time_ms);
    assert_eq!(place(1000.0), place(0.0));
    assert_eq!(place(500.0)[0], 100 - place(0.0)[2]);
    for step in 0..10 {
        let [left, top, right, _] = lit(&corner_dots(), Options { orbit: true, ..on(BLACK) }, f64::from(step) * 50.0);
        assert!(left > 0 && top > 0 && right < 100);
    }
}

#[test]
fn a_solo_child_is_still_triggered_by_its_hidden_parent() {
    let parent = with(dot([20, 50, 0], 5.0, "#f00", json!({})), json!({"lifetimeMs": 500}));
    let links = json!({"subEmitters": [{"parent": "e0", "on": "death", "emitter": "e1"}]});
    let system = with(flat([parent, dot([0; 3], 5.0, "#0f0", json!({}))]), links);
    let (solo, mut renderer) = (preview(&system, Options { solo: Some(1), ..on(BLACK) }), Renderer::software());
    assert_eq!(renderer.at(&solo, 200.0).lit(), None);
    assert_eq!(renderer.at(&solo, 700.0).lit(), Some([10, 40, 30, 60]));
}

#[test]
fn the_fullest_frame_is_where_the_most_shows() {
    let brief = |at_ms, count| {
        with(spray(count, 3.0, "#fff", json!({})), json!({"emission": burst(count, at_ms), "lifetimeMs": 300}))
    };
    let system = with(flat([brief(0, 5), brief(200_000, 80), brief(500_000, 5)]), json!({"durationMs": 600_000}));
    assert!((6003..6009).contains(&preview(&system, on(BLACK)).fullest_frame()));
    assert_eq!(preview(&flat([]), on(BLACK)).fullest_frame(), 0);
}

#[test]
fn a_size_out_of_range_is_refused() {
    for size in [0, 4097, u32::MAX] {
        let refusal = preview(&flat([]), Options { size, ..on(BLACK) }).still(&mut Software::default(), 0).unwrap_err();
        assert!(matches!(refusal, Error::FrameSize(side) if side == size) && refusal.to_string().contains("4096"));
    }
}
