//! Effects whose particles live in the game's world.

use crate::support::*;
use glam::Vec3;
use particle_core::model::System;
use particle_core::{Effect, Pose, Simulator, View};
use serde_json::{Value, json};

fn in_world(emitter: Value) -> System {
    system(json!({"loop": true, "placement": {"worldSpace": true}, "emitters": [emitter]}))
}

fn turned(system: &System) -> Simulator {
    let mut simulator = play(system);
    simulator.set_pose(Pose { position: [100.0, 0.0, 0.0], rotation: QUARTER_TURN, scale: 2.0, ..Pose::default() });
    simulator
}

fn along_x(x: f32) -> Pose {
    Pose { position: [x, 0.0, 0.0], ..Pose::default() }
}

#[test]
fn the_launch_turns_and_gravity_and_wind_do_not() {
    for attached in [false, true] {
        let forces = json!({"gravity": 8, "wind": [0, 0, 8]});
        let mut simulator = turned(&in_world(json!({"speed": 10, "forces": forces, "attached": attached})));
        simulator.step(500.0);
        let particle = only(simulator.particles());
        vector_near(particle.position, [90.0, -2.0, 2.0], 1e-3);
        assert_eq!(particle.size, 2.0);
    }
}

#[test]
fn an_option_overrules_the_system() {
    let system = in_world(json!({"forces": {"gravity": 8}}));
    let mut simulator = play_with(&system, options(|options| options.world_space = Some(false)));
    simulator.set_pose(Pose { rotation: QUARTER_TURN, ..Pose::default() });
    simulator.step(500.0);
    vector_near(only(simulator.particles()).position, [1.0, 0.0, 0.0], 1e-3);
}

#[test]
fn with_no_world_forces_it_looks_as_the_carried_effect_does() {
    let wall = json!({"shape": "box", "position": [0, 6, 0], "size": [30, 2, 30], "bounce": 0.5});
    let forces = json!({"vortex": 9, "orbit": 40, "colliders": [wall], "bounds": {"min": [-9, -3, -9], "max": [9, 9, 9]},
        "attractors": [{"position": [3, 0, 1], "strength": 5}]});
    let fields =
        json!({"emission": burst(9), "speed": 14, "coneAngle": 60, "forces": forces, "particle": {"plane": "xz"}});
    for scale in [2.0, -0.5] {
        let [world, carried] = [in_world(fields.clone()), looping(fields.clone())].map(|system| {
            let mut simulator = play(&system);
            simulator.set_pose(Pose { position: [7.0; 3], rotation: [0.1, 0.5, -0.3, 0.8], scale, anchor: [1.0; 3] });
            simulator.step(900.0);
            drawn(&simulator, &View::planar(100.0)).quads().iter().flat_map(frame_of).collect::<Vec<_>>()
        });
        assert!(world.len() >= 9 && world.len() == carried.len());
        world.into_iter().zip(carried).for_each(|(world, carried)| vector_near(world, carried, 0.02));
    }
}

#[test]
fn a_trail_is_even_and_reaches_the_emitter_at_any_frame_rate() {
    for fps in [20, 50, 60, 144] {
        let mut simulator = play(&in_world(json!({"emission": rate(600.0), "lifetimeMs": 500})));
        for frame in 1..=fps + 1 {
            simulator.set_pose(along_x(600.0 * frame as f32 / fps as f32));
            run(&mut simulator, 1, fps);
        }
        let places = positions(&simulator.particles());
        all_near(range(places.windows(2).map(|pair| pair[1].x - pair[0].x)), [1.0, 1.0], 0.01);
        near(places.last().unwrap().x, 600.0 + 600.0 / fps as f32, 1.01);
    }
}

#[test]
fn a_lone_move_does_not_overshoot_and_a_teleport_leaves_nothing_between() {
    let mut simulator = play(&in_world(json!({"emission": rate(1000.0)})));
    simulator.step(95.0);
    simulator.set_pose(along_x(10.0));
    run(&mut simulator, 20, 144);
    assert_eq!(range(positions(&simulator.particles()).iter().map(|at| at.x)), [0.0, 10.0]);
    simulator.teleport(along_x(50.0));
    simulator.step(100.0);
    assert!(positions(&simulator.particles()).iter().all(|at| at.x <= 10.0 || at.x == 50.0));
}

#[test]
fn particles_stay_put_when_the_scale_changes() {
    let mut simulator = turned(&in_world(json!({"position": [3, 0, 0]})));
    simulator.step(100.0);
    simulator.set_pose(Pose { scale: 0.1, ..along_x(-40.0) });
    simulator.step(100.0);
    vector_near(only(simulator.particles()).position, [100.0, 6.0, 0.0], 1e-3);
}

#[test]
fn births_take_a_share_of_the_effects_velocity() {
    let system = looping(json!({"emission": rate(50.0)}));
    for world_space in [true, false] {
        let options = options(|options| {
            options.world_space = Some(world_space);
            options.leave_behind = true;
        });
        let mut simulator = play_with(&system, options);
        simulator.set_inherit_velocity(0.5);
        for frame in 0..30 {
            simulator.set_pose(Pose { rotation: QUARTER_TURN, scale: 3.0, ..along_x(frame as f32) });
            run(&mut simulator, 1, 60);
        }
        vector_near(simulator.particles().last().unwrap().velocity, [30.0, 0.0, 0.0], 0.01);
    }
}

#[test]
fn the_authored_anchor_size_and_forward_direction_make_a_pose() {
    let placement = json!({"anchor": [10, 0, 0], "forward": [1, 0, 0], "worldSize": 5});
    let fields = json!({"position": [10, 0, 0], "direction": [1, 0, 0], "speed": 10});
    let effect = Effect::new(&system(json!({"placement": placement, "emitters": [fields]}))).unwrap();
    for towards in [Vec3::Z, Vec3::NEG_X, Vec3::X] {
        let mut simulator = Simulator::new(&effect, Default::default());
        simulator
            .set_pose(Pose { rotation: effect.rotation_towards((towards * 7.0).into()), ..effect.pose_at([2.0; 3]) });
        simulator.step(1000.0);
        vector_near(only(simulator.particles()).position, Vec3::splat(2.0) + towards, 1e-4);
    }
}
