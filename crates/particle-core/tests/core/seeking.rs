//! Long seeks give the same bits as steps.

use crate::support::*;
use particle_core::model::System;
use particle_core::{PlayOptions, Simulator, project};
use serde_json::json;

#[track_caller]
fn seeks_as_it_steps(system: &System, options: PlayOptions, ms: f64) {
    let mut stepper = play_with(system, options);
    while stepper.clock_ms() < ms {
        stepper.step(250.0);
    }
    assert!(stepper.live_count() > 20);
    assert!(Simulator::starting_at(stepper.effect(), options, ms).particles() == stepper.particles());
}

#[test]
fn a_projection_far_above_what_is_alive_does_not_coarsen_a_seek() {
    let walls = [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]].map(
        |normal| json!({"shape": "plane", "normal": normal, "position": normal.map(|part| part * -20), "bounce": 0.8}),
    );
    let forces = json!({"gravity": 40, "turbulence": {"amplitude": 20, "scale": 0.1}, "colliders": walls});
    let balls = json!({"emission": burst(10), "lifetimeMs": 10_000, "speed": 20, "coneAngle": 360, "forces": forces});
    let mut system = family(json!({"emission": rate(90.0), "lifetimeMs": 200}), json!({"probability": 0.03}), balls);
    system.looping = true;
    assert!(project(&system).total > 9000);
    for options in [PlayOptions::default(), PlayOptions::preview(4), options(|options| options.max_particles = 500)] {
        seeks_as_it_steps(&system, options, 30_000.0);
    }
}

#[test]
fn nor_do_long_lifetimes_that_a_collider_cuts_short() {
    let floor = json!({"shape": "plane", "position": [0, -5, 0], "kill": true});
    let rain = json!({"emission": burst(9000), "lifetimeMs": 60_000, "forces": {"gravity": 90, "colliders": [floor]}});
    let motes = json!({"name": "b", "emission": burst(30), "lifetimeMs": 60_000, "speed": 9, "coneAngle": 360,
        "forces": {"vortex": 5, "drag": 1}});
    seeks_as_it_steps(&system(json!({"emitters": [rain, motes]})), PlayOptions::default(), 50_000.0);
}

#[test]
fn what_turbulence_remembers_of_scattered_particles_changes_nothing() {
    let dust = |dimensions: u32, side: f64| {
        let emitter = json!({"shape": "box", "extent": {"size": [side, side, side]}, "emission": burst(3000),
            "speed": 20, "coneAngle": 360, "forces": {"turbulence": {"amplitude": 30, "scale": 0.2}}});
        system(json!({"dimensions": dimensions, "emitters": [emitter]}))
    };
    let systems = [dust(2, 2000.0), dust(3, 2000.0), dust(3, 200_000.0), dust(2, 200_000.0)];
    let mut together = systems.each_ref().map(play);
    for _ in 0..10 {
        together.iter_mut().for_each(|simulator| simulator.step(50.0));
    }
    for (system, simulator) in systems.into_iter().zip(together) {
        let on_a_fresh_thread = std::thread::spawn(move || at(&system, 500.0)).join().unwrap();
        assert!(simulator.particles() == on_a_fresh_thread);
    }
}
