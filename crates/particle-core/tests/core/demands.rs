//! Births that a game asks for.

use crate::support::*;
use particle_core::{EmitOptions, EventKind, Pose, Simulator, View};
use serde_json::{Value, json};

fn idle(fields: Value, world_space: bool) -> Simulator {
    let options = options(|options| {
        options.stopped = true;
        options.max_particles = 100;
        options.world_space = Some(world_space);
    });
    play_with(&solid(with(json!({"emission": burst(7), "speed": 10}), fields)), options)
}

#[test]
fn particles_appear_at_once_where_and_as_they_are_asked_for() {
    for world_space in [false, true] {
        let mut simulator = idle(json!({}), world_space);
        simulator.set_pose(Pose { position: [50.0, 0.0, 0.0], rotation: QUARTER_TURN, scale: 2.0, ..Pose::default() });
        simulator.step(1234.5);
        assert!(simulator.is_finished());
        let mut options = EmitOptions::at([1.0, 2.0, 3.0]);
        options.velocity = Some([0.0, 0.0, 5.0]);
        options.direction = Some([0.0, -3.0, 0.0]);
        options.color = Some([1.0, 0.5, 0.0]);
        assert_eq!(simulator.emit("a", 1, &options), Ok(1));
        vector_near(only(simulator.particles()).position, [1.0, 2.0, 3.0], 1e-4);
        simulator.step(100.0);
        vector_near(only(simulator.particles()).position, [1.0, 0.0, 3.5], 1e-3);
        assert_eq!(drawn(&simulator, &View::planar(10.0)).quads()[0].colors[0], [255, 128, 0, 255]);
    }
}

#[test]
fn each_demand_has_its_own_draws_and_by_default_the_authored_count() {
    let mut simulator = idle(json!({"coneAngle": 360}), false);
    (0..2).for_each(|_| assert_eq!(simulator.emit("a", None, &EmitOptions::default()), Ok(7)));
    let particles = simulator.particles();
    assert_ne!(particles[0].velocity, particles[7].velocity);
}

#[test]
fn the_cap_holds_though_the_projection_is_under_it() {
    let mut simulator = idle(json!({"lifetimeMs": 100}), false);
    simulator.step(5.0);
    let admitted = [60, 60, u32::MAX].map(|count| simulator.emit("a", count, &EmitOptions::default()).unwrap());
    assert_eq!(admitted, [60, 40, 0]);
    simulator.step(100.0);
    assert_eq!(simulator.emit("a", 60, &EmitOptions::default()), Ok(60));
}

#[test]
fn a_demand_at_time_0_outlasts_later_set_up_but_not_a_reset() {
    let mut simulator = idle(json!({}), true);
    simulator.emit("a", 3, &EmitOptions::at([1.0, 0.0, 0.0])).unwrap();
    simulator.set_pose(Pose { position: [9.0; 3], ..Pose::default() });
    assert_eq!(positions(&simulator.particles()), [glam::Vec3::X; 3]);
    simulator.reset();
    assert_eq!(simulator.live_count(), 0);
    simulator.resume();
    assert_eq!(simulator.live_count(), 7);
}

#[test]
fn demands_trigger_their_children_and_are_heard_of_once() {
    let system = family(json!({"lifetimeMs": 50}), json!({"trigger": "birth"}), json!({"emission": burst(2)}));
    let mut simulator = play_with(&system, options(|options| options.stopped = true));
    simulator.listen(&[EventKind::Birth]);
    let mut times = Vec::new();
    for _ in 0..2 {
        simulator.emit("a", 1, &EmitOptions::default()).unwrap();
        simulator.step(30.0);
        times.extend(simulator.events().iter().map(|event| (event.time_ms, event.emitter)));
    }
    assert_eq!(times, [(0.0, 0), (0.0, 1), (0.0, 1), (30.0, 0), (30.0, 1), (30.0, 1)]);
}

#[test]
fn a_bad_demand_is_refused() {
    let mut simulator = idle(json!({"name": "sparks"}), false);
    let error = simulator.emit("spark", 1, &EmitOptions::default()).unwrap_err();
    assert_eq!(error.to_string(), "no emitter is named \"spark\"; did you mean \"sparks\"?");
    assert!(simulator.emit("sparks", 1, &EmitOptions::at([f32::NAN; 3])).is_err());
    assert_eq!(simulator.live_count(), 0);
}
