//! Particles that touch colliders with their edges, stop spinning and lie still.

use crate::geometry::corners;
use crate::support::*;
use glam::Vec3;
use particle_core::mesh::Mesh;
use particle_core::model::System;
use particle_core::{DrawList, MeshInstance};
use serde_json::{Value, json};

/// Forty particles of radius 1, thrown over a floor at y = 0.
fn thrown(look: Value, contact: Value) -> System {
    let floor = json!({"shape": "plane", "position": [0, 0, 0], "bounce": 0.4, "friction": 0.3, "particleRadius": 1});
    solid(json!({"emission": burst(40), "position": [0, 6, 0], "speed": 12, "coneAngle": 120, "lifetimeMs": 6000,
        "forces": {"gravity": 50, "colliders": [with(floor, contact)]}, "particle": look}))
}

/// The height of an instance's lowest vertex along `normal`.
fn lowest(instance: &MeshInstance, mesh: &str, normal: Vec3) -> f32 {
    let [x, y, z, centre] = columns(instance);
    let vertices = corners(Mesh::builtin(mesh).unwrap()).flatten();
    range(vertices.map(|at| (centre + x * at.x + y * at.y + z * at.z).dot(normal)))[0]
}

/// Every frame of the first 4 s, at 120 a second.
fn frames(system: &System) -> impl Iterator<Item = DrawList> {
    let mut simulator = play(system);
    (0..480).map(move |_| {
        simulator.step(1000.0 / 120.0);
        drawn(&simulator, &mesh_camera())
    })
}

#[test]
fn a_particle_rests_at_its_own_radius_from_each_kind_of_solid() {
    let solids = [
        json!({"shape": "plane", "position": [0, 2, 0]}),
        json!({"shape": "sphere", "position": [0, -1, 0], "radius": 3}),
        json!({"shape": "box", "position": [0, 0, 0], "size": [9, 4, 9]}),
    ];
    for (solid_fields, make) in solids.iter().flat_map(|it| [solid, planar].map(|make| (it, make))) {
        let collider = with(solid_fields.clone(), json!({"particleRadius": 0.5, "friction": 1}));
        let system = make(json!({"emission": burst(9), "position": [0, 9, 0], "particle": {"sizeSpread": 0.9},
            "forces": {"gravity": 50, "colliders": [collider]}}));
        for particle in at(&system, 1500.0) {
            near(particle.position[1], 2.0 + particle.size / 2.0, 1e-3);
            assert_eq!(particle.velocity, [0.0; 3]);
        }
    }
}

#[test]
fn every_mesh_comes_to_lie_still_on_the_floor() {
    for (mesh, _) in Mesh::builtins() {
        let system = thrown(json!({"mesh": mesh, "spin3d": 500, "sizeSpread": 0.5}), json!({}));
        let [earlier, later] = [4000.0, 5000.0].map(|ms| scene_at(&system, ms).instances().to_vec());
        assert_eq!(earlier.len(), 40);
        for (earlier, later) in earlier.iter().zip(&later) {
            all_near(earlier.rows.as_flattened(), later.rows.as_flattened(), 1e-5);
            near(lowest(later, mesh, Vec3::Y), 0.0, 0.02);
        }
    }
}

#[test]
fn each_shape_settles_on_the_side_that_it_should() {
    for (look, axis, cosines) in [
        (json!({"mesh": "shard"}), 2, [-1.0, 1.0]),
        (json!({"mesh": "torus"}), 1, [-1.0, 1.0]),
        (json!({"mesh": "cone"}), 1, [1.0, 1.0]),
        (json!({"mesh": "cube", "scale3d": [0.2, 1, 1]}), 0, [-1.0, 1.0]),
        (json!({"mesh": "plank.obj", "meshExtents": [1, 0.5, 0.1]}), 2, [-1.0, 1.0]),
        (json!({"mesh": "sign.obj", "meshExtents": [0.67, 1, 0.33]}), 2, [-1.0, 1.0]),
    ] {
        let list = scene_at(&thrown(with(json!({"spin3d": 500}), look.clone()), json!({})), 4000.0);
        let ups = Vec::from_iter(list.instances().iter().map(|instance| columns(instance)[axis].normalize().y));
        assert!(ups.iter().all(|up| up.abs() > 0.9999), "{look}: {ups:?}");
        all_near(range(ups), cosines, 1e-4);
    }
}

#[test]
fn no_corner_of_a_tumbling_cube_goes_through_the_floor_and_none_jumps() {
    let mut before: Option<DrawList> = None;
    for list in frames(&thrown(json!({"mesh": "cube", "spin3d": 500}), json!({}))) {
        assert!(list.instances().iter().all(|instance| lowest(instance, "cube", Vec3::Y) > -1e-3));
        for (now, before) in list.instances().iter().zip(before.iter().flat_map(DrawList::instances)) {
            all_near(now.rows.as_flattened(), before.rows.as_flattened(), 0.3);
        }
        before = Some(list);
    }
}

#[test]
fn a_plank_falls_flat_as_soon_as_its_bounces_cannot_lift_its_ends() {
    // Its first bounce, within 0.8 s, is under a unit high, and it reaches 4 units.
    let system = thrown(json!({"mesh": "cube", "spin3d": 60, "scale3d": [4, 0.25, 1]}), json!({"bounce": 0.3}));
    let list = scene_at(&system, 1050.0);
    assert!(list.instances().iter().all(|instance| columns(instance)[1].normalize().y.abs() > 0.9999));
    assert!(at(&system, 1050.0).iter().any(|particle| particle.velocity[1] != 0.0));
}

#[test]
fn a_mesh_in_the_air_has_the_same_bits_whether_or_not_its_neighbours_have_settled() {
    let system = thrown(json!({"mesh": "cube"}), json!({}));
    let bits = |instance: &MeshInstance| columns(instance)[2].to_array().map(f32::to_bits);
    let untouched = bits(&scene_at(&system, 0.0).instances()[0]);
    let mut simulator = play(&system);
    for _ in 0..150 {
        simulator.step(10.0);
        let list = drawn(&simulator, &mesh_camera());
        let airborne = list.instances().iter().filter(|instance| columns(instance)[3].y > 1.5);
        assert!(airborne.map(bits).all(|bits| bits == untouched), "at {} ms", simulator.clock_ms());
    }
}

#[test]
fn debris_lies_along_a_slope() {
    let normal = Vec3::new(0.6, 0.8, 0.0);
    let system = thrown(json!({"mesh": "cube", "spin3d": 500}), json!({"normal": normal.to_array(), "friction": 1}));
    for instance in scene_at(&system, 5000.0).instances() {
        near(range(columns(instance)[..3].iter().map(|axis| axis.dot(normal).abs()))[1], 1.0, 1e-4);
        near(lowest(instance, "cube", normal), 0.0, 1e-3);
    }
}

#[test]
fn debris_that_shrinks_or_grows_stays_on_the_floor_and_collides_no_more() {
    for (from, to) in [(3.0, 0.0), (0.5, 3.0)] {
        let look = json!({"mesh": "cube", "spin3d": 500, "sizeCurve": {"interp": "linear", "from": from, "to": to}});
        let parent = serde_json::to_value(&thrown(look, json!({})).emitters[0]).unwrap();
        let system = family(parent, json!({"trigger": "collision", "maxCollisions": 255}), json!({"lifetimeMs": 500}));
        for ms in [4000.0, 4508.0, 5900.0] {
            let list = scene_at(&system, ms);
            list.instances().iter().for_each(|instance| near(lowest(instance, "cube", Vec3::Y), 0.0, 0.01));
            assert_eq!(children(at(&system, ms)).len(), 0);
        }
    }
}

#[test]
fn a_card_that_turns_over_ends_flat_just_above_the_floor() {
    let quads = quads_at(&thrown(json!({"sprite": "square", "spin3d": 500}), json!({})), 5000.0);
    all_near(range(quads.iter().flat_map(|quad| quad.y)), [0.04, 0.04], 1e-3);
}

#[test]
fn a_sprite_stops_spinning_only_where_a_collider_damps_it() {
    let look = json!({"sprite": "square", "rotation": 200, "tumble": 300});
    for (contact, stops) in [
        (json!({}), true),
        (json!({"particleRadius": 0, "spinDamping": 0.5}), true),
        (json!({"spinDamping": 0}), false),
        (json!({"particleRadius": 0}), false),
    ] {
        let system = thrown(look.clone(), contact.clone());
        let [earlier, later] = [4000.0, 4500.0].map(|ms| frame_of(&quads_at(&system, ms)[0])[1]);
        assert_eq!(earlier.distance(later) < 1e-4, stops, "{contact}");
    }
}

#[test]
fn each_bounce_takes_its_share_of_the_spin() {
    // It bounces after 0.2 s, and every 0.4 s from then on.
    let floor = json!({"shape": "plane", "position": [0, -1, 0], "bounce": 1, "spinDamping": 0.25});
    let system =
        solid(json!({"forces": {"gravity": 50, "colliders": [floor]}, "particle": {"mesh": "cube", "rotation": 100}}));
    for (ms, degrees) in [(50.0, 10.0), (350.0, 7.5), (750.0, 5.625)] {
        let [from, to] = [ms, ms + 100.0].map(|ms| columns(&scene_at(&system, ms).instances()[0])[0]);
        near(libm::acosf(from.dot(to)).to_degrees(), degrees, 0.02);
    }
}
