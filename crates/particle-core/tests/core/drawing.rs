//! The draw list as a whole: order, batches and the view.

use crate::support::*;
use particle_core::model::Blend;
use particle_core::{Pose, View};
use serde_json::{Value, json};

/// A look that draws as the default does, but not through the path for plain squares.
fn general() -> Value {
    json!({"palette": ["#fff"]})
}

#[test]
fn emitters_draw_in_order_in_2d_and_alike_ones_share_a_batch() {
    let layer = |name, x, blend| json!({"name": name, "position": [x, 0, 0], "particle": {"blend": blend}});
    let emitters =
        [layer("a", 1, None), layer("b", 2, None), layer("c", 3, Some("alpha")), layer("d", 4, Some("additive"))];
    let simulator = play(&system(json!({"dimensions": 2, "emitters": emitters})));
    let mut view = View::planar(10.0);
    let batches = |view: &View| -> Vec<_> {
        drawn(&simulator, view)
            .batches()
            .iter()
            .map(|batch| (batch.quads.clone(), batch.blend, batch.declared))
            .collect()
    };
    assert_eq!(
        batches(&view),
        [(0..2, Blend::Additive, false), (2..3, Blend::Alpha, true), (3..4, Blend::Additive, true)]
    );
    view.blend = Blend::Alpha;
    view.hidden = vec![true, false, true];
    assert_eq!(batches(&view), [(0..1, Blend::Alpha, false), (1..2, Blend::Additive, true)]);
    assert_eq!(drawn(&simulator, &view).quads().iter().map(|quad| frame_of(quad)[0].x).collect::<Vec<_>>(), [2.0, 4.0]);
}

#[test]
fn alpha_in_3d_sorts_every_emitter_from_far_to_near() {
    let cloud = |name, look| json!({"name": name, "shape": "box", "extent": {"size": [9, 9, 150]}, "emission": burst(700), "particle": look});
    let clouds = [cloud("smoke", json!({"blend": "alpha"})), cloud("fire", json!({"palette": ["#f00"]}))];
    let simulator = play(&system(json!({"emitters": clouds})));
    for view in [camera(), View::planar(10.0)] {
        let list = drawn(&simulator, &view);
        assert_eq!(list.quads().len(), 1400);
        assert!(list.quads().windows(2).all(|pair| pair[0].z[0] <= pair[1].z[0] + 0.01));
        for batch in list.batches() {
            let green = if batch.blend == Blend::Alpha { 255 } else { 0 };
            assert!(list.quads()[batch.quads.clone()].iter().all(|quad| quad.colors[0][1] == green));
        }
    }
}

#[test]
fn a_sorted_glow_is_always_drawn_before_its_particle() {
    let look = json!({"blend": "alpha", "glow": 0.4});
    let cloud = json!({"shape": "sphere", "extent": {"radius": 20}, "emission": burst(3000), "particle": look});
    let view = View::perspective([60.0, 0.0, 80.0], [0.8, 0.0, -0.6], [0.0, 1.0, 0.0], 600.0);
    let mut glows = Vec::new();
    for quad in drawn(&play(&solid(cloud)), &view).quads() {
        let centre = frame_of(quad)[0];
        if quad.colors[0][3] < 255 {
            glows.push(centre);
        } else {
            assert!(glows.iter().rev().any(|glow| glow.distance(centre) < 1e-4));
        }
    }
    assert_eq!(glows.len(), 3000);
}

#[test]
fn particles_under_a_pixel_widen_and_fade_to_keep_their_light() {
    for look in [json!({}), general()] {
        let far = play(&solid(json!({"position": [0, 0, -1100], "particle": look})));
        for view in [View::planar(0.5), camera()] {
            let quad = only(drawn(&far, &view).quads().to_vec());
            assert_eq!(quad.colors[0][3], 64);
            near(frame_of(&quad)[1].x, 2.0, 1e-4);
        }
    }
}

#[test]
fn a_particle_of_no_size_is_not_drawn() {
    for look in [json!({}), general()] {
        let look = with(look, json!({"sizeCurve": {"interp": "constant", "from": 0, "to": 0}}));
        assert_eq!(drawn(&play(&solid(json!({"particle": look}))), &View::planar(0.0)).quads(), []);
    }
}

#[test]
fn a_view_tints_and_resizes() {
    for (tint, want) in [([1.0, 0.2, 0.0, 0.4], [255, 51, 0, 102]), ([1.0, 9.0, f32::NAN, 0.4], [255, 255, 255, 102])] {
        let mut view = View::planar(10.0);
        view.tint = tint;
        view.unit_radius = Some(4.0);
        let quad = only(drawn(&play(&solid(json!({}))), &view).quads().to_vec());
        assert_eq!((quad.colors, frame_of(&quad)[2].y), ([want; 2], 4.0));
    }
}

#[test]
fn plain_squares_match_the_general_path_under_any_pose() {
    let curves = json!({"sizeCurve": {"interp": "ease-out", "from": 1, "to": 0}, "glow": 0.5,
        "colorGradient": [{"color": "#f80", "at": 0}, {"color": "#04f", "at": 1}]});
    let pose = Pose { position: [3.0, 4.0, 0.0], rotation: [0.0, 0.0, 0.6, 0.8], scale: 2.0, anchor: [1.0, 0.0, 0.0] };
    for (space, view) in [(planar as fn(_) -> _, View::planar(9.0)), (solid, camera())] {
        let [fast, slow] = [curves.clone(), with(curves.clone(), general())].map(|look| {
            let fields = json!({"emission": rate(50.0), "speed": 9, "coneAngle": 90, "particle": look});
            let mut simulator = stepped(&space(fields), 30, 1700.0);
            simulator.set_pose(pose);
            drawn(&simulator, &view)
        });
        assert_eq!((fast.batches(), fast.quads().len()), (slow.batches(), 100));
        for (fast, slow) in fast.quads().iter().zip(slow.quads()) {
            all_near([fast.x, fast.y, fast.z].as_flattened(), [slow.x, slow.y, slow.z].as_flattened(), 0.01);
            all_near(fast.colors[0].map(f32::from), slow.colors[0].map(f32::from), 2.0);
        }
    }
}

#[test]
fn in_perspective_a_particle_flying_at_the_camera_is_not_stretched() {
    let fields =
        |direction| json!({"position": [50, 0, 0], "speed": 5, "direction": direction, "particle": {"streakMs": 900}});
    let length =
        |direction| frame_of(&drawn(&stepped(&solid(fields(direction)), 1, 1000.0), &camera()).quads()[0])[2].length();
    near(length([-1, 0, 2]), 1.0, 1e-3);
    assert!(length([0, 0, 1]) > 2.0);
}

#[test]
fn a_negative_scale_mirrors_sprites_that_follow_the_pose() {
    let pose = |scale| Pose { rotation: [0.0, 0.0, 0.6, 0.8], scale, ..Pose::default() };
    let flat = ["xz", "xy", "yz"].map(|plane| json!({"plane": plane, "sprite": "flame", "angle": 20}));
    let in_3d = flat.clone().map(|look| (solid as fn(_) -> _, look));
    let in_2d = flat.into_iter().chain([json!({}), general()]).map(|look| (planar as fn(_) -> _, look));
    for (space, look) in in_3d.into_iter().chain(in_2d) {
        for leave_behind in [false, true] {
            let system = space(json!({"position": [3, 4, 5], "particle": look}));
            let [plain, mirrored] = [2.0, -2.0].map(|scale| {
                let mut simulator = play_with(&system, options(|options| options.leave_behind = leave_behind));
                simulator.set_pose(pose(scale));
                frame_of(&drawn(&simulator, &View::planar(100.0)).quads()[0])
            });
            plain.into_iter().zip(mirrored).for_each(|(plain, mirrored)| vector_near(mirrored, -plain, 1e-4));
        }
    }
}

#[test]
fn a_negative_scale_leaves_a_3d_billboard_upright() {
    let mut simulator = play(&solid(json!({})));
    simulator.set_pose(Pose { scale: -1.0, ..Pose::default() });
    let [_, right, up] = frame_of(&drawn(&simulator, &camera()).quads()[0]);
    vector_near(right, [1.0, 0.0, 0.0], 1e-4);
    vector_near(up, [0.0, 1.0, 0.0], 1e-4);
}
