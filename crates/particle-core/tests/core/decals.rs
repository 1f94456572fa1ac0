//! The drawing order around quads that lie in a fixed plane.

use crate::support::*;
use glam::Vec3;
use particle_core::{Pose, Quad, View};
use serde_json::{Value, json};

fn sized(size: f32, look: Value) -> Value {
    with(json!({"sizeCurve": {"interp": "constant", "from": size, "to": size}}), look)
}

/// Its red channel tells it from the others.
fn decal(red: u8, plane: &str, position: [f32; 3], size: f32) -> Value {
    let look =
        json!({"plane": plane, "blend": "alpha", "colorGradient": [{"color": format!("#{red:02x}0000"), "at": 0}]});
    json!({"name": format!("decal{red}"), "position": position, "particle": sized(size, look)})
}

/// Tiny white billboards that fill a box.
fn motes(position: [f32; 3], size: [f32; 3]) -> Value {
    json!({"name": "motes", "shape": "box", "position": position, "extent": {"size": size}, "emission": burst(400),
        "particle": sized(0.05, json!({}))})
}

fn is_flat(quad: &Quad) -> bool {
    quad.colors[0][1] == 0
}

/// Eyes all round the origin, near and far, from steeply below to steeply above.
fn eyes() -> impl Iterator<Item = Vec3> {
    let around = [[1.0, 1.0], [-1.0, 0.3], [0.2, -1.0], [-0.7, -0.6]];
    let directions =
        [-5.0, -0.8, -0.15, 0.15, 0.8, 5.0].into_iter().flat_map(move |y| around.map(|[x, z]| Vec3::new(x, y, z)));
    directions.flat_map(|direction| [60.0, 400.0].map(|distance| direction.normalize() * distance))
}

/// A perspective view and a parallel one.
fn views(eye: Vec3) -> [View; 2] {
    let right = Vec3::Y.cross(eye).normalize();
    let up = eye.normalize().cross(right);
    [View::perspective(eye.into(), right.into(), up.into(), 1e6), View::orthographic(right.into(), up.into(), 1e6)]
}

/// Casts a ray through each quad's centre, and checks the order of every flat quad that it hits.
#[track_caller]
fn assert_painted_far_to_near(emitters: &[Value], pose: Pose, eyes: impl Iterator<Item = Vec3>) {
    let mut simulator = play(&system(json!({"emitters": emitters})));
    simulator.set_pose(pose);
    let mut hits = 0;
    for eye in eyes {
        for (view, in_perspective) in views(eye).into_iter().zip([true, false]) {
            let list = drawn(&simulator, &view);
            for (flat_place, flat) in list.quads().iter().enumerate().filter(|(_, quad)| is_flat(quad)) {
                let [centre, right, up] = frame_of(flat);
                let normal = right.cross(up);
                for (place, quad) in list.quads().iter().enumerate() {
                    let point = frame_of(quad)[0];
                    let ray = if in_perspective { point - eye } else { -eye }.normalize();
                    let beyond = (centre - point).dot(normal) / ray.dot(normal);
                    let hit = point + ray * beyond - centre;
                    if beyond.abs() > 0.01
                        && [right, up].iter().all(|axis| hit.dot(*axis).abs() < axis.length_squared())
                    {
                        assert_eq!(place > flat_place, beyond > 0.0, "{point} against {centre}, seen from {eye}");
                        hits += 1;
                    }
                }
            }
        }
    }
    assert!(hits > 500, "only {hits} rays hit");
}

#[test]
fn a_decal_covers_what_is_behind_its_plane_and_nothing_in_front() {
    let turned = Pose { position: [3.0, -2.0, 1.0], rotation: [0.3, 0.1, 0.5, 0.8], scale: 0.7, anchor: [0.0; 3] };
    for plane in ["xz", "xy", "yz"] {
        for pose in [Pose::default(), turned] {
            assert_painted_far_to_near(&[decal(1, plane, [0.0; 3], 20.0), motes([0.0; 3], [40.0; 3])], pose, eyes());
        }
    }
}

#[test]
fn a_decal_of_light_is_dimmed_only_by_smoke_in_front() {
    let mut emitters = [motes([0.0; 3], [40.0; 3]), decal(1, "xz", [0.0; 3], 20.0)];
    emitters[0]["particle"]["blend"] = "alpha".into();
    emitters[1]["particle"]["blend"] = "additive".into();
    assert_painted_far_to_near(&emitters, Pose::default(), eyes());
}

#[test]
fn a_floor_that_reaches_behind_the_camera_is_still_under_everything() {
    let emitters = [motes([0.0, 3.0, 0.0], [30.0, 5.0, 30.0]), decal(1, "xz", [200.0, 0.0, 0.0], 1000.0)];
    assert_painted_far_to_near(&emitters, Pose::default(), eyes());
}

#[test]
fn scattered_decals_stack_by_height() {
    for (count, height) in [(60, 12.0), (600, 0.0)] {
        let scatter = json!({"shape": "box", "extent": {"size": [30, height, 30]}, "emission": burst(count)});
        let emitters = [with(decal(1, "xz", [0.0; 3], 5.0), scatter), motes([0.0; 3], [30.0, 14.0, 30.0])];
        assert_painted_far_to_near(&emitters, Pose::default(), eyes().step_by(5));
    }
}

#[test]
fn a_wall_stands_on_a_floor_of_any_size() {
    for floor_size in [12.0, 25.0] {
        let wall = decal(2, "xy", [0.0, 15.0, -4.0], 15.0);
        let emitters = [wall, decal(1, "xz", [0.0; 3], floor_size), motes([0.0, 8.0, 0.0], [24.0, 15.0, 24.0])];
        assert_painted_far_to_near(&emitters, Pose::default(), eyes().filter(|eye| eye.y > 0.0));
    }
}

#[test]
fn decals_in_one_plane_keep_the_order_of_their_emitters_under_what_lies_on_them() {
    let decals =
        [decal(1, "xz", [4.0, 0.0, 4.0], 9.0), decal(2, "xz", [-3.0, 0.0, 0.0], 20.0), decal(3, "xz", [0.0; 3], 6.0)];
    let emitters = [&[motes([0.0; 3], [5.0, 0.0, 5.0])], &decals[..]].concat();
    let simulator = play(&system(json!({"emitters": emitters})));
    for view in eyes().flat_map(views) {
        let reds: Vec<_> = drawn(&simulator, &view).quads()[..4].iter().map(|quad| quad.colors[0][0]).collect();
        assert_eq!(reds, [1, 2, 3, 255]);
    }
}

#[test]
fn smoke_stays_sorted_by_depth_over_a_floor_and_among_leaves() {
    let smoke = with(motes([0.0, 20.0, 0.0], [30.0; 3]), json!({"particle": sized(6.0, json!({"blend": "alpha"}))}));
    let scatter = json!({"shape": "box", "extent": {"size": [30, 30, 30]}, "emission": burst(2000)});
    let leaves = with(decal(2, "xz", [0.0, 20.0, 0.0], 0.2), scatter);
    let simulator = play(&system(json!({"emitters": [smoke, leaves, decal(1, "xz", [0.0; 3], 30.0)]})));
    for eye in eyes() {
        let list = drawn(&simulator, &views(eye)[0]);
        let puffs = list.quads().iter().filter(|quad| !is_flat(quad));
        let nearness: Vec<_> = puffs.map(|quad| frame_of(quad)[0].dot(eye.normalize())).collect();
        assert_eq!((list.quads().len(), nearness.len()), (2401, 400));
        assert!(nearness.windows(2).all(|pair| pair[0] < pair[1] + 2.0), "from {eye}");
    }
}
