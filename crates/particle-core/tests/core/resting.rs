//! A particle at rest is still, in position and in picture.

use crate::support::*;
use glam::Vec3;
use particle_core::model::System;
use particle_core::{Pose, View};
use serde_json::{Value, json};

/// A long, thin quad, which shows any change of speed or heading.
fn needle() -> Value {
    json!({"sprite": "square", "aspect": 0.2, "streakMs": 100, "stretch": 2})
}

fn plane(normal: [f64; 3]) -> Value {
    json!({"shape": "plane", "position": [64, 20, 64], "normal": normal})
}

fn ball(x: f64, z: f64) -> Value {
    json!({"shape": "sphere", "position": [64.0 + x, 10, 64.0 + z], "radius": 10})
}

fn block(x: f64, y: f64) -> Value {
    json!({"shape": "box", "position": [64.0 + x, y, 64], "size": [20, 20, 90]})
}

/// Needles that drop from just above (64, 20, 64) onto colliders of one material.
fn dropped(colliders: &[Value], material: Value, forces: Value) -> Value {
    let colliders: Vec<_> = colliders.iter().map(|collider| with(collider.clone(), material.clone())).collect();
    let forces = with(json!({"gravity": 200, "colliders": colliders}), forces);
    json!({"shape": "sphere", "position": [64, 25, 64], "extent": {"radius": 2}, "emission": burst(12),
        "lifetimeMs": 60_000, "particle": needle(), "forces": forces})
}

/// Checks that from 12 s on, on ticks and between them, nothing moves by a bit.
#[track_caller]
fn comes_to_rest(system: &System) {
    let mut simulator = stepped(system, 1, 12_000.0);
    let places = positions(&simulator.particles());
    let picture = drawn(&simulator, &camera());
    let forces = json!(system.emitters[0].forces);
    assert!(places.iter().all(|at| at.y > 0.0) && picture.quads().len() == 12, "{forces}: {places:?}");
    for dt in [0.002, 0.05, 3.0, 7.0, 11.0, 17.0, 17.0, 3000.0] {
        simulator.step(dt);
        assert_eq!(positions(&simulator.particles()), places, "{forces}");
        assert!(simulator.particles().iter().all(|particle| particle.velocity == [0.0; 3]), "{forces}");
        assert!(drawn(&simulator, &camera()).quads() == picture.quads(), "{forces}");
    }
}

#[test]
fn full_friction_holds_a_particle_on_any_surface_under_any_force() {
    let pushes = [
        json!({}),
        json!({"gravity": 0.5}),
        json!({"wind": [30, 0, 9], "drag": 1}),
        json!({"turbulence": {"amplitude": 9, "scale": 0.1}, "turbulenceDrift": 1, "vortex": 9, "radial": 9}),
        json!({"orbit": 9}),
    ];
    for surface in [plane([0.3, 1.0, 0.2]), ball(0.0, 0.0), block(0.0, 10.0)] {
        for forces in &pushes {
            let emitter = dropped(std::slice::from_ref(&surface), json!({"friction": 1}), forces.clone());
            comes_to_rest(&planar(emitter.clone()));
            comes_to_rest(&solid(emitter));
        }
    }
}

#[test]
fn a_corner_holds_a_particle_whatever_its_material() {
    let wind = json!({"wind": [60, 0, 0]});
    let corners = [
        (vec![plane([1.0, 1.0, 0.0]), plane([-1.0, 1.0, 0.0])], json!({})),
        (vec![plane([1.0, 0.1, 0.0]), plane([-1.0, 0.2, 0.0])], json!({})),
        (vec![plane([0.3, 1.0, 0.0]), plane([-0.5, 1.0, 0.0])], json!({})),
        (vec![plane([0.0, 1.0, 0.0]), plane([-1.0, 0.0, 0.0])], wind.clone()),
        (vec![plane([0.0, 1.0, 0.0]), plane([-1.0, -2.0, 0.0])], wind.clone()),
        (vec![ball(-8.0, 0.0), ball(8.0, 0.0)], json!({})),
        (vec![ball(-8.0, 0.0), plane([-1.0, 0.0, 0.0])], json!({})),
        (vec![plane([0.4, 1.0, 0.0]), block(15.0, 20.0)], json!({})),
        (vec![block(0.0, 10.0), block(15.0, 25.0)], wind),
    ];
    for (colliders, forces) in corners {
        for material in [json!({}), json!({"bounce": 0.5}), json!({"bounce": 0.3, "friction": 0.2})] {
            comes_to_rest(&planar(dropped(&colliders, material, forces.clone())));
        }
    }
}

#[test]
fn a_funnel_holds_a_particle_in_3d() {
    let three = vec![plane([1.0, 1.0, 0.0]), plane([-0.5, 1.0, 0.9]), plane([-0.5, 1.0, -0.9])];
    let four = vec![plane([1.0, 1.0, 0.0]), plane([-1.0, 1.0, 0.0]), plane([0.0, 1.0, 1.0]), plane([0.0, 1.0, -1.0])];
    let balls = vec![ball(9.0, 0.0), ball(-4.5, 7.8), ball(-4.5, -7.8)];
    for colliders in [three, four, balls] {
        for material in [json!({"friction": 0.02}), json!({"bounce": 0.3, "friction": 0.2})] {
            comes_to_rest(&solid(dropped(&colliders, material, json!({}))));
        }
    }
}

#[test]
fn a_slide_that_friction_has_ended_stays_ended() {
    let skid = json!({"speed": 30, "direction": [1, 0, 0]});
    comes_to_rest(&planar(with(dropped(&[plane([0.0, 1.0, 0.0])], json!({"friction": 0.2}), json!({})), skid)));
}

#[test]
fn a_particle_still_slides_along_a_groove_and_over_a_seam() {
    let start = json!({"position": [64, 20, 64], "shape": "point", "emission": burst(1)});
    let groove = [plane([1.0, 1.0, 0.0]), plane([-1.0, 1.0, 0.0])];
    let blown = solid(with(dropped(&groove, json!({}), json!({"wind": [0, 0, 10]})), start.clone()));
    vector_near(only(at(&blown, 2000.0)).position, [64.0, 20.0, 84.0], 0.05);

    let flush = dropped(&[block(-9.0, 10.0), block(11.0, 10.0)], json!({}), json!({}));
    let crawl = json!({"position": [64.99, 20.01, 64], "speed": 0.01, "direction": [1, 0, 0]});
    near(only(at(&planar(with(with(flush, start), crawl)), 3000.0)).position[0], 65.02, 0.002);

    let bend = planar(dropped(&[plane([1.0, 1.0, 0.0]), plane([0.1, 1.0, 0.0])], json!({"friction": 0.5}), json!({})));
    assert_eq!(share(&positions(&at(&bend, 20_000.0)), |at| at.x > 68.0), 1.0);
}

#[test]
fn light_friction_sets_the_speed_of_a_slide() {
    let slope = json!({"shape": "plane", "position": [0, 0, 0], "normal": [3, 4, 0], "friction": 0.1});
    let system = planar(json!({"lifetimeMs": 9000, "forces": {"gravity": 100, "colliders": [slope]}}));
    let [early, late] = [2000.0, 3000.0].map(|ms| Vec3::from(only(at(&system, ms)).position));
    // Each tick adds 1 to the speed, and takes a tenth.
    near(early.distance(late), 9.5, 0.15);
}

fn heading(system: &System, ms: f64) -> Vec3 {
    frame_of(&only(quads_at(system, ms)))[2].normalize()
}

#[test]
fn a_quad_keeps_its_heading_however_it_stops() {
    let wall = json!({"shape": "plane", "position": [5, 0, 0], "normal": [-1, 0, 0]});
    let keys = json!([{"at": 0, "value": 1}, {"at": 0.2, "value": 0}]);
    let stops = [
        json!({"speedCurve": {"interp": "linear", "from": 1, "to": 0, "keys": keys}}),
        json!({"speedCurve": {"interp": "constant", "from": 0, "to": 0}}),
        json!({"drag": 40}),
        json!({"colliders": [wall]}),
    ];
    for forces in stops {
        for look in [json!({"streakMs": 100}), json!({"stretch": 3})] {
            let fields = json!({"speed": 30, "direction": [1, 0, 0], "forces": forces, "particle": look});
            for system in [planar(fields.clone()), solid(fields)] {
                for ms in [0.0, 160.0, 170.0, 399.0, 420.0, 1900.0] {
                    vector_near(heading(&system, ms), Vec3::X, 1e-4);
                }
                let length = frame_of(&only(quads_at(&system, 1900.0)))[2].length();
                near(length, look["stretch"].as_f64().unwrap_or(1.0) as f32, 1e-4);
            }
        }
    }
}

#[test]
fn the_heading_kept_is_the_last_one_and_turns_with_the_pose() {
    let floor = json!({"shape": "plane", "position": [0, -5, 0], "friction": 1});
    let arrows = json!({"emission": rate(20.0), "lifetimeMs": 1500, "speed": 10, "direction": [1, 0, 0],
        "forces": {"gravity": 10, "colliders": [floor]}, "particle": needle()});
    let mut simulator = stepped(&looping(arrows), 60, 4000.0);
    let oldest = |simulator: &_| frame_of(&drawn(simulator, &View::planar(100.0)).quads()[0])[2].normalize();
    assert_eq!(simulator.particles()[0].velocity, [0.0; 3]);
    vector_near(oldest(&simulator), Vec3::new(1.0, -1.0, 0.0).normalize(), 0.02);
    simulator.set_pose(Pose { rotation: [0.0, 0.0, 1.0, 1.0], ..Pose::default() });
    vector_near(oldest(&simulator), Vec3::new(1.0, 1.0, 0.0).normalize(), 0.02);
}

#[test]
fn a_particle_that_has_never_moved_is_upright_and_round() {
    let quad = only(quads_at(&planar(json!({"direction": [1, 0, 0], "particle": needle()})), 500.0));
    vector_near(frame_of(&quad)[2], Vec3::Y, 1e-5);
}
