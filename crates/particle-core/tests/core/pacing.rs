//! Rates and schedules that change as an effect plays.

use crate::support::*;
use particle_core::model::System;
use particle_core::{EventKind, PlayOptions, Pose, Simulator};
use serde_json::{Value, json};

fn paced(fields: Value, bindings: &[(&str, &str)]) -> System {
    with_params(json!({"loop": true, "emitters": [bound(with(json!({"emission": rate(1.0)}), fields), bindings)]}))
}

/// The times of the births in this many frames, before each of which `each` is given its number.
fn birth_times(simulator: &mut Simulator, frames: u32, mut each: impl FnMut(&mut Simulator, u32)) -> Vec<f64> {
    simulator.listen(&[EventKind::Birth]);
    let mut times = Vec::new();
    for frame in 0..frames {
        each(simulator, frame);
        simulator.step(1000.0 / 60.0);
        times.extend(simulator.events().iter().map(|event| event.time_ms));
    }
    times
}

#[test]
fn a_steady_bound_rate_gives_the_very_particles_of_its_literal() {
    let fields = json!({"emission": rate(37.0), "speed": 9, "coneAngle": 90, "lifetimeSpread": 300});
    for options in [PlayOptions::seeded(3), PlayOptions::preview(3)] {
        let mut plain = play_with(&paced(fields.clone(), &[]), options);
        let mut driven = play_with(&paced(fields.clone(), &[("/emission/rate", "37 * k")]), options);
        for ms in [0.0, 777.0, 5432.0, 3_600_000.0] {
            plain.seek(ms);
            driven.seek(ms);
            assert_eq!(driven.particles(), plain.particles(), "at {ms}");
        }
    }
}

#[test]
fn a_changing_rate_is_its_integral_with_no_bunch_or_gap() {
    let mut simulator = play(&paced(json!({"lifetimeMs": 5}), &[("/emission/rate", "mix(20, 200, k)")]));
    let times =
        birth_times(&mut simulator, 240, |simulator, frame| simulator.set("k", f64::from(frame) / 240.0).unwrap());
    near(times.len() as f32, 4.0 * 110.0, 2.0);
    let gaps: Vec<_> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(gaps.windows(2).all(|pair| pair[1] <= pair[0] + 0.002 && pair[1] > 0.85 * pair[0]), "{gaps:?}");
}

#[test]
fn a_layer_of_one_particle_never_blinks_out() {
    let relay = [("/emission/rate", "mix(2, 20, k)"), ("/lifetimeMs", "1000 / mix(2, 20, k) + 1")];
    let single = json!({"emission": burst(1), "lifetimeMs": 1000});
    for system in [paced(json!({}), &relay), paced(single, &[("/emission/count", "0.1 + 0.9 * k")])] {
        let mut simulator = play(&system);
        for step in 0..5000 {
            if step % 137 == 0 {
                simulator.set("k", f64::from(step / 137 % 3) / 2.0).unwrap();
            }
            simulator.step(1.0);
            assert!(simulator.live_count() >= 1, "at {step} ms");
        }
    }
}

#[test]
fn a_steady_layer_comes_back_within_a_tick_of_resuming() {
    for fields in [json!({"emission": burst(1), "lifetimeMs": 1000}), json!({"emission": rate(2.0), "lifetimeMs": 500})]
    {
        let mut simulator = play(&looping(fields));
        simulator.stop();
        simulator.step(2100.0);
        assert!(simulator.is_finished());
        simulator.resume();
        assert!(!simulator.is_finished());
        simulator.step(17.0);
        for _ in 0..2000 {
            simulator.step(1.0);
            assert_eq!(simulator.live_count(), 1, "at {}", simulator.clock_ms());
        }
    }
}

#[test]
fn a_bound_interval_is_a_rate_of_fire() {
    let emission = json!({"mode": "burst", "count": 1, "atMs": 0, "intervalMs": 100});
    let mut simulator = play(&paced(json!({"emission": emission}), &[("/emission/intervalMs", "mix(300, 100, k)")]));
    let slow_down = |simulator: &mut Simulator, frame| simulator.set("k", f64::from(frame < 15)).unwrap();
    assert_eq!(birth_times(&mut simulator, 65, slow_down), [0.0, 100.0, 200.0, 500.0, 800.0, 1000.0]);
}

#[test]
fn a_childs_bound_amount_thins_its_trail() {
    let child = bound(json!({"name": "b", "emission": rate(100.0)}), &[("/emission/rate", "100 * k")]);
    let links = json!([{"parent": "a", "on": "step", "emitter": "b"}]);
    let mut simulator = play(&with_params(json!({"emitters": [{}, child], "subEmitters": links})));
    simulator.set("k", 0.25).unwrap();
    simulator.step(995.0);
    assert_eq!(children(simulator.particles()).len(), 25);
}

#[test]
fn births_by_distance_are_evenly_spaced_at_any_speed_and_frame_rate() {
    let system = looping(json!({"emission": rate(1000.0), "perDistance": 2, "lifetimeMs": 9000}));
    for fps in [24, 60, 144] {
        let mut simulator = play_with(&system, options(|options| options.world_space = Some(true)));
        run(&mut simulator, fps, fps);
        assert_eq!(simulator.live_count(), 0, "a still emitter emits nothing");
        for seconds in (1..=2 * fps).map(|frame| frame as f32 / fps as f32) {
            simulator.set_pose(Pose { position: [10.0 * seconds * seconds, 0.0, 0.0], ..Pose::default() });
            run(&mut simulator, 1, fps);
        }
        let places = positions(&simulator.particles());
        near(places.len() as f32, 80.0, 1.0);
        all_near(range(places.windows(2).map(|pair| pair[1].x - pair[0].x)), [0.5, 0.5], 0.002);

        simulator.teleport(Pose { position: [900.0, 0.0, 0.0], ..Pose::default() });
        run(&mut simulator, fps, fps);
        assert!(simulator.live_count() <= places.len() + 2, "a teleport is no distance");
    }
}

#[test]
fn a_path_is_distance_too_and_the_rate_is_the_most() {
    let path = json!([{"atMs": 0, "position": [0, 0, 0]}, {"atMs": 1000, "position": [30, 0, 0]}]);
    for (most, want) in [(1000.0, 30.0), (10.0, 10.0)] {
        let system = solid(json!({"emission": rate(most), "perDistance": 1, "path": path}));
        near(at(&system, 1500.0).len() as f32, want, 1.0);
    }
}
