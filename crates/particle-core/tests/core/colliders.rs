//! Bouncing, sliding and dying on solids.

use crate::support::*;
use glam::Vec3;
use particle_core::EventKind;
use serde_json::{Value, json};

fn floor(fields: Value) -> Value {
    with(json!({"shape": "plane", "position": [0, 0, 0]}), fields)
}

#[test]
fn a_ball_bounces_to_the_square_of_its_bounce() {
    let forces = json!({"gravity": 10, "colliders": [floor(json!({"bounce": 0.5}))]});
    let system = planar(json!({"position": [0, 5, 0], "lifetimeMs": 9000, "forces": forces}));
    all_near([500.0, 1500.0, 2250.0].map(|ms| only(at(&system, ms)).position[1]), [3.75, 1.25, 0.3125], 0.01);
    for ms in (4000..4040).map(f64::from) {
        near(only(at(&system, ms)).position[1], 0.0, 1e-4);
    }
}

#[test]
fn friction_is_the_share_lost_at_each_contact() {
    let forces = json!({"colliders": [floor(json!({"bounce": 1, "friction": 0.25}))]});
    let system = solid(json!({"position": [0, 3, 0], "speed": 5, "direction": [4, -3, 0], "forces": forces}));
    let particle = only(at(&system, 1500.0));
    vector_near(particle.velocity, [3.0, 3.0, 0.0], 1e-4);
    vector_near(particle.position, [5.5, 1.5, 0.0], 1e-3);
}

#[test]
fn a_particle_slides_down_a_smooth_slope() {
    let forces = json!({"gravity": 10, "colliders": [floor(json!({"normal": [3, 4, 0]}))]});
    vector_near(only(at(&solid(json!({"forces": forces})), 1000.0)).position, [2.4, -1.8, 0.0], 0.03);
}

#[test]
fn nothing_tunnels_at_speed() {
    let obstacles = [
        json!({"shape": "plane", "position": [0, 10, 0], "normal": [0, -1, 0]}),
        json!({"shape": "sphere", "position": [0, 10.25, 0], "radius": 0.25}),
        json!({"shape": "box", "position": [0, 10.0005, 0], "size": [4, 0.001, 4]}),
        json!({"shape": "box", "position": [0, 10, 0], "size": [4, 0, 4]}),
    ];
    for obstacle in obstacles {
        for speed in [3e3, 1e5, 1e7] {
            let forces = json!({"colliders": [with(obstacle.clone(), json!({"bounce": 0.5}))]});
            let fields = json!({"position": [0, -speed / 77.0, 0], "speed": speed, "forces": forces});
            for system in [solid(fields.clone()), planar(fields)] {
                let particle = only(at(&system, 100.0));
                near(particle.velocity[1] / speed as f32, -0.5, 1e-3);
                assert!(particle.position[1] < 10.0, "{obstacle} at {speed}: {particle:?}");
            }
        }
    }
}

#[test]
fn fast_particles_stay_inside_a_room_of_planes() {
    let walls = [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]]
        .map(|normal| floor(json!({"normal": normal, "position": normal.map(|part| -part), "bounce": 1})));
    let forces = json!({"gravity": 50, "colliders": walls});
    let mut simulator = play(&solid(
        json!({"emission": burst(60), "speed": 500, "speedSpread": 490, "coneAngle": 360, "forces": forces}),
    ));
    for _ in 0..200 {
        simulator.step(7.0);
        assert_eq!(share(&positions(&simulator.particles()), |at| at.abs().max_element() < 1.01), 1.0);
    }
}

#[test]
fn a_sphere_reflects_about_its_normal_and_a_miss_flies_on() {
    let after = |x: f64| {
        let ball = json!({"shape": "sphere", "position": [0, 9, 0], "radius": 5, "bounce": 1});
        only(at(&solid(json!({"position": [x, 0, 0], "speed": 25, "forces": {"colliders": [ball]}})), 900.0)).velocity
    };
    vector_near(after(3.0), [24.0, -7.0, 0.0], 1e-2);
    vector_near(after(5.1), [0.0, 25.0, 0.0], 0.0);
}

#[test]
fn particles_bounce_clear_of_vast_solids() {
    let planet = json!({"shape": "sphere", "position": [0, -20_000, 0], "radius": 20_000});
    for ground in [planet, floor(json!({"position": [40_000, -3000, 0], "normal": [3, 40, 0]}))] {
        let forces = json!({"colliders": [with(ground, json!({"bounce": 1}))]});
        let rain =
            json!({"shape": "disc", "position": [0, 5, 0], "emission": burst(99), "speed": -10, "forces": forces});
        all_near(range(at(&solid(rain), 1000.0).iter().map(|drop| drop.position[1])), [5.0, 5.0], 0.4);
    }
}

#[test]
fn a_particle_born_inside_a_solid_is_put_on_its_surface() {
    for (collider, want) in [
        (floor(json!({"position": [0, 2, 0]})), Vec3::Y * 2.0),
        (json!({"shape": "sphere", "position": [1, 0, 0], "radius": 3}), Vec3::X * -2.0),
        (json!({"shape": "box", "position": [0, 0, 1], "size": [9, 9, 4]}), Vec3::Z * -1.0),
    ] {
        vector_near(only(at(&solid(json!({"forces": {"colliders": [collider]}})), 100.0)).position, want, 1e-3);
    }
}

#[test]
fn an_emitters_colliders_add_to_the_global_ones() {
    let ceiling = floor(json!({"position": [0, 1, 0], "normal": [0, -1, 0], "bounce": 1}));
    let system = system(json!({"forces": {"colliders": [floor(json!({"position": [0, -1, 0], "kill": true}))]},
        "emitters": [{"speed": 10, "forces": {"colliders": [ceiling]}}]}));
    assert_eq!([299.0, 301.0].map(|ms| at(&system, ms).len()), [1, 0]);
}

/// A speed curve that stays at 1 changes no motion, but has each particle followed alone. With none, four bounce at once.
#[test]
fn four_bounces_at_once_are_those_of_one_at_a_time() {
    let wall = json!({"shape": "plane", "position": [4, 0, 0], "normal": [-1, 0.2, 0], "bounce": 0.9});
    let ball = json!({"shape": "sphere", "position": [1, 0, 1], "radius": 1.5, "bounce": 0.5});
    for (drag, colliders) in [
        (0, json!([floor(json!({"bounce": 0.8, "friction": 0.1}))])),
        (2, json!([floor(json!({"bounce": 0.8, "normal": [1, 5, 2]}))])),
        (0, json!([floor(json!({"kill": true}))])),
        (0, json!([ball, wall, floor(json!({"bounce": 0.8}))])),
    ] {
        let [mut together, mut alone] = [json!(null), json!({"interp": "linear", "from": 1, "to": 1})].map(|curve| {
            let forces = json!({"gravity": 40, "drag": drag, "colliders": colliders, "speedCurve": curve});
            let mut simulator =
                play(&solid(json!({"position": [0, 3, 0], "emission": rate(2000.0), "lifetimeMs": 600,
                "lifetimeSpread": 200, "speed": 15, "coneAngle": 360, "forces": forces})));
            simulator.listen(&[EventKind::Collision]);
            simulator
        });
        let mut collisions = 0;
        for dt_ms in [1000.0 / 60.0, 7.0, 40.0].repeat(20) {
            together.step(dt_ms);
            alone.step(dt_ms);
            assert!(together.particles() == alone.particles(), "{colliders} at {} ms", alone.clock_ms());
            assert_eq!(together.events(), alone.events());
            collisions += alone.events().len();
        }
        assert!(collisions > 500, "{collisions}");
    }
}
