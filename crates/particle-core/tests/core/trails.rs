//! Ribbons along particles' paths.

use crate::support::*;
use glam::Vec3;
use particle_core::model::System;
use particle_core::{Pose, Sprite, View, project};
use serde_json::{Value, json};

#[test]
fn a_ribbon_follows_the_path_without_gaps_and_tapers_and_fades_to_nothing() {
    for (trail_ms, ms, tail) in [(500, 1234.0, 7.34), (500, 300.0, 0.0), (20, 1234.0, 12.14), (1500, 1900.0, 4.0)] {
        let list = list_at(&planar(json!({"speed": 10, "particle": {"trailMs": trail_ms, "trailWidth": 2}})), ms);
        let strip = batch_quads(&list, 0);
        let head = strip[0];
        let end = strip[strip.len() - 1];
        all_near([head.y[2], end.y[0], head.x[2].abs(), end.x[0].abs()], [ms as f32 / 100.0, tail, 2.0, 0.01], 1e-3);
        assert_eq!((head.colors[1][3], end.colors[0][3]), (0, 0));
        for pair in strip.windows(2) {
            assert_eq!(
                (pair[0].x[0], pair[0].y[0], pair[0].colors[0]),
                (pair[1].x[3], pair[1].y[3], pair[1].colors[1])
            );
        }
    }
}

#[test]
fn a_ribbon_fades_in_over_its_particles_radius() {
    let quads = quads_at(&planar(json!({"speed": 200, "particle": {"trailMs": 500}})), 1000.0);
    all_near([quads[0].y[2], quads[0].y[0]], [200.0, 199.0], 1e-3);
    assert_eq!(quads[0].colors.map(|rgba| rgba[3]), [252, 0]);
}

#[test]
fn a_bending_ribbon_never_folds_where_it_fades_in() {
    for size in 20..150 {
        let look =
            json!({"trailMs": 600, "sizeCurve": {"interp": "constant", "from": f64::from(size) / 50.0, "to": 0}});
        let ring = json!({"radius": 10, "innerRadius": 10});
        let fields = json!({"shape": "disc", "extent": ring, "forces": {"orbit": 300}, "particle": look});
        let list = list_at(&planar(fields), 1000.0);
        assert!(!list.quads().iter().any(is_folded), "size {size}");
    }
}

fn trail(ms: u32, look: Value) -> Value {
    with(json!({"trailMs": ms, "trailOnly": true}), look)
}

fn keys(values: &[f64]) -> Value {
    let key = |(index, value)| json!({"at": index as f64 / (values.len() - 1).max(1) as f64, "value": value});
    json!({"interp": "linear", "from": 1, "to": 1, "keys": Vec::from_iter(values.iter().enumerate().map(key))})
}

#[test]
fn a_ribbon_stays_on_its_circle_at_any_length_and_speed() {
    for (trail_ms, orbit) in [(2000, 360), (100, 360), (2000, 1440), (300, 2400), (20_000, 360), (500_000, 5)] {
        let fields = json!({"shape": "disc", "extent": {"radius": 40, "innerRadius": 40}, "lifetimeMs": 600_000,
            "forces": {"orbit": orbit}, "particle": trail(trail_ms, json!({}))});
        // On a tick, since between two the particle itself cuts the corner.
        let simulator = stepped(&planar(fields), 1, f64::from(trail_ms) + 400.0);
        let list = drawn(&simulator, &View::planar(4.0));
        let radii = list.quads().iter().flat_map(|quad| {
            let [(bottom, _), (top, _)] = ribs_of(quad);
            [bottom.length(), bottom.midpoint(top).length()]
        });
        let [least, most] = range(radii);
        assert!(least > 39.6 && most < 40.3, "{least} to {most} for {trail_ms} ms at {orbit}° a second");
    }
}

#[test]
fn a_ribbon_has_only_the_segments_that_its_size_on_screen_needs() {
    let fields =
        json!({"speed": 30, "direction": [1, 1, 0], "forces": {"gravity": 40}, "particle": trail(900, json!({}))});
    let simulator = stepped(&planar(fields), 1, 1000.0);
    let [far, near] = [1.0, 40.0].map(|scale| drawn(&simulator, &View::planar(scale)).quads().len());
    assert!((2..=6).contains(&far) && near > 3 * far, "{far} and {near}");
}

#[test]
fn a_ribbon_neither_folds_nor_spikes_where_its_path_doubles_back() {
    let floor = json!([{"shape": "plane", "position": [0, -3, 0], "bounce": 0.8}]);
    let look = trail(1500, json!({"trailWidth": 2, "trailWidthCurve": keys(&[1.0])}));
    for lean in [0.0, 0.01, 0.1, 0.4] {
        let forces = json!({"gravity": 90, "colliders": floor});
        let mut simulator =
            play(&planar(json!({"speed": 30, "direction": [lean, 1, 0], "forces": forces, "particle": look})));
        for _ in 0..200 {
            simulator.step(9.0);
            let list = drawn(&simulator, &View::planar(10.0));
            assert!(!list.quads().iter().any(is_folded), "lean {lean} at {} ms", simulator.clock_ms());
            let widest = range(list.quads().iter().flat_map(ribs_of).map(|rib| rib.1))[1];
            assert!((3.9..4.0 * 1.6).contains(&widest), "{widest} wide, lean {lean} at {} ms", simulator.clock_ms());
        }
    }
}

/// A particle that falls at 100 units a second, and dies on a floor 100 units down.
fn killed(fields: Value) -> System {
    let floor = json!([{"shape": "plane", "position": [0, -100, 0], "kill": true}]);
    let falling = json!({"speed": 100, "direction": [0, -1, 0], "forces": {"colliders": floor}});
    planar(with(with(falling, json!({"particle": {"trailMs": 600}})), fields))
}

#[test]
fn a_ribbon_drains_into_the_place_where_its_particle_died() {
    let solid = json!({"trailWidthCurve": keys(&[1.0]), "trailOpacityCurve": keys(&[1.0])});
    let system = killed(json!({"particle": trail(600, solid)}));
    for (ms, top) in [(1001.0, -40.1), (1010.0, -41.0), (1300.0, -70.0), (1550.0, -95.0)] {
        let simulator = stepped(&system, 30, ms);
        let list = drawn(&simulator, &View::planar(10.0));
        all_near(range(list.quads().iter().flat_map(|quad| quad.y)), [-100.0, top], 0.02);
        assert!(simulator.live_count() == 0 && !simulator.is_finished());
    }
    let simulator = stepped(&system, 30, 1601.0);
    assert!(simulator.is_finished() && drawn(&simulator, &camera()).quads().is_empty());
}

#[test]
fn a_ribbon_drains_in_no_longer_than_its_particle_lived() {
    let system = killed(json!({"position": [0, -90, 0]}));
    all_near(range(quads_at(&system, 150.0).iter().flat_map(|quad| quad.y)), [-100.0, -95.0], 0.02);
    assert!(stepped(&system, 1, 201.0).is_finished());
}

#[test]
fn a_ribbon_that_has_faded_away_does_not_hold_up_the_end() {
    let fading = json!({"trailMs": 600, "opacityCurve": {"interp": "linear", "from": 1, "to": 0}});
    assert_eq!(play(&planar(json!({"particle": fading}))).effect().reach_ms(), 2000.0);
    assert_eq!(play(&planar(json!({"particle": {"trailMs": 600}}))).effect().reach_ms(), 2600.0);
}

#[test]
fn keys_and_a_gradient_run_from_the_head_to_the_tail() {
    let gradient = json!([{"color": "#ff0000", "at": 0}, {"color": "#0000ff", "at": 1}]);
    let look = json!({"trailWidthCurve": keys(&[1.0, 3.0, 0.5]), "trailOpacityCurve": keys(&[1.0]), "trailGradient": gradient});
    let quads = quads_at(&planar(json!({"speed": 40, "particle": trail(500, look)})), 1000.0);
    let width_at = |y: f32| quads.iter().flat_map(ribs_of).find(|rib| (rib.0.y - y).abs() < 0.1).unwrap().1;
    all_near([40.0, 30.0, 20.0].map(width_at), [2.0, 6.0, 1.0], 0.06);
    assert_eq!([quads[0].colors[1], quads[quads.len() - 1].colors[0]], [[255, 0, 0, 255], [0, 0, 255, 255]]);
}

#[test]
fn keys_are_spread_by_distance_however_the_speed_changed() {
    let look = trail(1000, json!({"trailWidthCurve": keys(&[1.0, 3.0]), "trailOpacityCurve": keys(&[1.0])}));
    let slowing = json!({"speed": 40, "forces": {"gravity": 40}, "particle": look});
    for (middle, width) in quads_at(&planar(slowing), 1000.0).iter().flat_map(ribs_of) {
        near(width, 6.0 - middle.y / 5.0, 0.01);
    }
}

#[test]
fn a_ribbons_sprite_is_shared_out_from_its_head() {
    let simulator =
        stepped(&planar(json!({"speed": 40, "particle": trail(500, json!({"trailSprite": "flame"}))})), 1, 1000.0);
    let list = drawn(&simulator, &View::planar(10.0));
    let batch = only(list.batches().iter().collect());
    assert_eq!(simulator.effect().sprites()[batch.sprite as usize], Sprite::Named("flame".into()));
    assert_ne!(batch.material, 0);
    for (quad, shading) in list.quads().iter().zip(list.shading()) {
        let heights = ribs_of(quad).map(|rib| (rib.0.y - 20.0) / 20.0);
        all_near(shading.span, heights, 1e-4);
        all_near([quad.uv[3], quad.uv[1]].map(|row| 1.0 - f32::from(row) / 65_535.0), heights, 1e-4);
        all_near(shading.pixels, [20.0, 200.0], 0.1);
    }
}

#[test]
fn a_ribbon_moves_and_scales_with_the_pose() {
    let mut simulator = stepped(&planar(json!({"speed": 10, "particle": trail(500, json!({}))})), 1, 1000.0);
    simulator.set_pose(Pose { position: [7.0, 0.0, 0.0], scale: 2.0, ..Pose::default() });
    let (head, width) = ribs_of(&drawn(&simulator, &View::planar(10.0)).quads()[0])[1];
    vector_near(head, Vec3::new(7.0, 20.0, 0.0), 1e-3);
    near(width, 4.0, 1e-3);
}

#[test]
fn many_long_ribbons_share_one_allowance_of_quads() {
    for count in [200, 10_000] {
        let fields = json!({"emission": burst(count), "lifetimeMs": 600_000, "particle": trail(600_000, json!({}))});
        let projection = project(&planar(fields));
        assert_eq!(projection.total, u64::from(count));
        assert!((250_000..=262_144).contains(&projection.quads), "{projection:?}");
    }
}
