//! Particles that are joined into strips.

use crate::support::*;
use particle_core::{DrawList, Pose, Quad, View};
use serde_json::{Value, json};

/// An emitter that lays a strip along x at 100 units a second, for a second.
fn skid(fields: Value) -> Value {
    let path = json!([{"atMs": 0, "position": [0, 0, 0]}, {"atMs": 1000, "position": [100, 0, 0]}]);
    with(json!({"emission": rate(20.0), "lifetimeMs": 500, "path": path, "particle": {"strip": true}}), fields)
}

/// The least and greatest x of each run of quads that share their edges.
fn pieces(list: &DrawList) -> Vec<[f32; 2]> {
    let is_joined = |a: &Quad, b: &Quad| (a.x[0], a.y[0], a.x[1], a.y[1]) == (b.x[3], b.y[3], b.x[2], b.y[2]);
    let ends = |run: &[Quad]| range(run.iter().flat_map(ribs_of).map(|rib| rib.0.x));
    list.quads().chunk_by(is_joined).map(ends).collect()
}

#[track_caller]
fn assert_pieces(list: &DrawList, want: &[[f32; 2]]) {
    all_near(pieces(list).as_flattened(), want.as_flattened(), 1e-3);
}

#[test]
fn a_strip_joins_the_live_particles_with_their_own_sizes_and_colours() {
    let look = json!({"strip": true, "sizeCurve": {"interp": "linear", "from": 3, "to": 1},
        "colorGradient": [{"color": "#ffffff", "at": 0}, {"color": "#000000", "at": 1}]});
    let list = list_at(&planar(skid(json!({"particle": look}))), 800.0);
    assert_pieces(&list, &[[35.0, 80.0]]);
    for quad in list.quads() {
        let (middle, width) = ribs_of(quad)[1];
        let life = (80.0 - middle.x) / 50.0;
        near(width, 6.0 - 4.0 * life, 0.01);
        near(quad.colors[1][0].into(), 255.0 * (1.0 - life), 1.0);
    }
}

#[test]
fn a_strip_curves_through_a_sparse_burst() {
    let extent = json!({"radius": 20, "innerRadius": 20, "arc": [0, 180]});
    let fields =
        json!({"shape": "disc", "extent": extent, "emission": burst(8), "even": true, "particle": {"strip": true}});
    let list = list_at(&planar(fields), 10.0);
    assert_eq!(pieces(&list).len(), 1);
    let middles = list.quads().iter().map(ribs_of).map(|[bottom, top]| bottom.0.midpoint(top.0).length());
    // Straight lines between the particles would be 0.38 inside the arc.
    all_near(range(middles), [20.0, 20.0], 0.1);
}

#[test]
fn one_particle_or_many_in_one_place_draw_nothing() {
    for count in [1, 30] {
        assert_eq!(quads_at(&planar(json!({"emission": burst(count), "particle": {"strip": true}})), 10.0), []);
    }
}

#[test]
fn a_strip_breaks_where_its_emitter_jumps() {
    assert_pieces(&list_at(&looping(skid(json!({}))), 1200.0), &[[75.0, 95.0], [0.0, 20.0]]);
    let key = |ms: u32, x: u32| json!({"atMs": ms, "position": [x, 0, 0]});
    let path = json!([key(0, 0), key(500, 50), key(500, 200), key(1000, 250)]);
    assert_pieces(&list_at(&planar(skid(json!({"path": path}))), 700.0), &[[25.0, 45.0], [200.0, 220.0]]);
}

#[test]
fn a_strip_runs_on_round_a_closed_path() {
    let key = |ms: u32, x: u32, y: u32| json!({"atMs": ms, "position": [x, y, 0]});
    let path = json!([key(0, 0, 0), key(250, 40, 0), key(500, 40, 40), key(750, 0, 40), key(1000, 0, 0)]);
    assert_eq!(pieces(&list_at(&looping(skid(json!({"path": path, "pathSmooth": true}))), 1200.0)).len(), 1);
}

#[test]
fn each_parent_has_a_strip_of_its_own() {
    let parents = json!({"emission": burst(2), "shape": "edge", "extent": {"size": [200, 1, 1]}, "even": true,
        "speed": 20, "direction": [1, 0, 0], "particle": {"opacityCurve": {"interp": "constant", "from": 0, "to": 0}}});
    let system = family(parents, json!({"on": "step"}), json!({"emission": rate(10.0), "particle": {"strip": true}}));
    let mut found = pieces(&list_at(&system, 500.0));
    found.sort_by(|a, b| a[0].total_cmp(&b[0]));
    all_near(found.as_flattened(), [-50.0, -40.0, 50.0, 60.0], 1e-3);
}

#[test]
fn tyre_marks_follow_a_game_and_break_at_a_teleport() {
    let system = looping(json!({"emission": rate(10.0), "particle": {"strip": true}}));
    let mut simulator = play_with(&system, options(|options| options.leave_behind = true));
    let at = |x: f32| Pose { position: [x, 0.0, 0.0], ..Pose::default() };
    simulator.set_pose(at(0.0));
    simulator.step(1.0);
    for (from, to) in [(0.0, 30.0), (500.0, 530.0)] {
        if from > 0.0 {
            simulator.teleport(at(from));
        }
        simulator.set_pose(at(to));
        simulator.step(300.0);
    }
    all_near(pieces(&drawn(&simulator, &View::planar(10.0))).as_flattened(), [0.0, 29.9, 509.9, 529.9], 0.01);
}

#[test]
fn a_strip_can_lie_on_the_ground() {
    let list = drawn(&stepped(&solid(skid(json!({"particle": {"strip": true, "plane": "xz"}}))), 1, 800.0), &camera());
    all_near(range(list.quads().iter().flat_map(|quad| quad.y)), [0.0, 0.0], 1e-6);
    all_near(range(list.quads().iter().flat_map(|quad| quad.z)), [-1.0, 1.0], 1e-4);
}

#[test]
fn a_strip_erodes_from_its_oldest_end() {
    let material = json!({"erodeCurve": {"interp": "linear", "from": 0, "to": 1}});
    let list = list_at(&planar(skid(json!({"material": material}))), 800.0);
    assert_eq!(list.shading().len(), 9);
    for (quad, shading) in list.quads().iter().zip(list.shading()) {
        all_near(shading.erosion, ribs_of(quad).map(|rib| (80.0 - rib.0.x) / 50.0), 1e-3);
    }
}

#[test]
fn a_pinned_sprite_stays_where_it_was_laid() {
    let look = json!({"strip": true, "stripPinned": true, "sprite": "star"});
    let system = planar(skid(json!({"particle": look, "material": {"tile": [1, 4]}})));
    for ms in [130.0, 420.0, 777.0] {
        let list = list_at(&system, ms);
        assert!(list.quads().len() >= 2);
        for (quad, shading) in list.quads().iter().zip(list.shading()) {
            // Four repeats in each 50 units.
            let slip = shading.span[1] * 4.0 - shading.scroll[1] - ribs_of(quad)[1].0.x * 4.0 / 50.0;
            near(slip, slip.round(), 1e-3);
        }
    }
}

#[test]
fn a_pinned_sprite_does_not_creep_in_a_loop() {
    let look = json!({"strip": true, "stripPinned": true, "sprite": "star"});
    let fields =
        json!({"emission": rate(10.0), "lifetimeMs": 700, "speed": 30, "particle": look, "material": {"tile": [1, 3]}});
    let system = looping(fields);
    // The newest particle is the same one at each of these times.
    let [early, late] =
        [1905.0, 1995.0].map(|ms| list_at(&system, ms).shading()[0]).map(|it| it.span[1] * 3.0 - it.scroll[1]);
    near(early - late, (early - late).round(), 1e-3);
}
