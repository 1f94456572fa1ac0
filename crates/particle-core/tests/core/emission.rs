//! When top-level particles are born, and where the emitter is then.

use crate::support::*;
use particle_core::model::System;
use particle_core::{PlayOptions, project};
use serde_json::{Value, json};

fn lasting(emission: Value) -> Value {
    json!({"emission": emission, "lifetimeMs": 60_000})
}

#[track_caller]
fn born_at(system: &System, until: f32, want: &[f32]) {
    all_near(births(&at(system, until.into()), until), want, 1e-2);
}

#[test]
fn a_one_shot_stops_at_its_duration_and_a_loop_runs_on() {
    born_at(&solid(lasting(rate(4.0))), 3000.0, &[0.0, 250.0, 500.0, 750.0]);
    born_at(&looping(lasting(rate(1.25))), 3000.0, &[0.0, 800.0, 1600.0, 2400.0]);
}

#[test]
fn nothing_is_born_of_no_rate_no_count_or_a_late_burst() {
    for emission in
        [rate(0.0), burst(0), with(burst(5), json!({"atMs": 1001})), with(rate(5.0), json!({"startMs": 1000}))]
    {
        let system = looping(lasting(emission));
        assert_eq!((at(&system, 5000.0).len(), project(&system).total), (0, 0));
    }
}

#[test]
fn the_slowest_rate_has_one_birth_and_is_projected_so() {
    let system = looping(lasting(rate(5e-324)));
    assert_eq!((at(&system, 5000.0).len(), project(&system).total), (1, 1));
}

#[test]
fn a_rate_with_a_start_and_stop_is_alike_in_every_cycle() {
    let gated = lasting(with(rate(6.25), json!({"startMs": 100, "stopMs": 300})));
    born_at(&solid(gated.clone()), 2500.0, &[100.0, 260.0]);
    born_at(&looping(gated), 2500.0, &[100.0, 260.0, 1100.0, 1260.0, 2100.0, 2260.0]);
}

#[test]
fn bursts_repeat_until_the_end_or_their_count() {
    let repeating = |fields| lasting(with(burst(1), fields));
    born_at(&solid(repeating(json!({"intervalMs": 250}))), 2000.0, &[0.0, 250.0, 500.0, 750.0]);
    born_at(&looping(repeating(json!({"intervalMs": 500}))), 1600.0, &[0.0, 500.0, 1000.0, 1500.0]);
    let twice = repeating(json!({"atMs": 50, "intervalMs": 100, "repeat": 2}));
    born_at(&looping(twice), 1900.0, &[50.0, 150.0, 1050.0, 1150.0]);
}

#[test]
fn a_loop_starts_in_its_steady_state_if_the_file_or_the_player_asks() {
    let mut system = looping(json!({"emission": rate(50.0), "speed": 1}));
    assert_eq!(play(&system).live_count(), 1);
    let warm = play_with(&system, options(|options| options.prewarm = true)).particles();
    all_near(range(warm.iter().map(|particle| particle.position[1])), [0.0, 1.98], 1e-3);
    system.prewarm = true;
    assert_eq!((warm.len(), play(&system).particles()), (100, warm));
    system.looping = false;
    assert_eq!(play(&system).live_count(), 1);
}

#[test]
fn each_cycle_has_new_draws_unless_the_play_is_periodic() {
    let system = looping(json!({"emission": burst(5), "lifetimeMs": 500, "shape": "box"}));
    assert_ne!(at(&system, 100.0), at(&system, 1100.0));
    let mut preview = play_with(&system, PlayOptions::preview(0));
    preview.seek(7100.0);
    assert_eq!(preview.particles(), at(&system, 100.0));
}

#[test]
fn a_periodic_rate_rounds_to_whole_births_and_down_where_up_would_pass_the_projection() {
    let preview = |per_second, lifetime| {
        let steady = json!({"name": "steady", "emission": rate(3.9), "lifetimeMs": 1000});
        let system =
            system(json!({"loop": true, "emitters": [{"emission": rate(per_second), "lifetimeMs": lifetime}, steady]}));
        play_with(&system, PlayOptions::preview(0)).live_counts().collect::<Vec<_>>()
    };
    assert_eq!(preview(10.4, 1000), [10, 4]);
    assert_eq!(preview(10.6, 1000), [11, 4]);
    assert_eq!(preview(10.6, 10_000), [100, 4]);
    assert_eq!(preview(0.2, 1000), [1, 4]);
}

#[test]
fn spin_turns_the_launch_and_restarts_each_cycle() {
    let spinner = json!({"emission": rate(2.0), "speed": 1, "direction": [1, 0, 0], "spin": 180});
    let headings = |system: System| at(&system, 1000.0).iter().flat_map(|p| p.velocity).collect::<Vec<_>>();
    all_near(headings(planar(spinner.clone())), [1.0, 0.0, 0.0, 0.0, 1.0, 0.0], 1e-5);
    all_near(headings(looping(spinner.clone())), [1.0, 0.0, 0.0, 0.0, 0.0, -1.0, 1.0, 0.0, 0.0], 1e-5);
    all_near(headings(solid(with(spinner, json!({"spinAxis": [0, 0, -1]})))), [1.0, 0.0, 0.0, 0.0, -1.0, 0.0], 1e-5);
}

#[test]
fn a_path_moves_the_emitter_and_restarts_each_cycle() {
    let path = json!([
        {"atMs": 250, "position": [0, 0, 0]}, {"atMs": 500, "position": [8, 8, 0]}, {"atMs": 750, "position": [16, 0, 0]},
    ]);
    let heights = |smooth| {
        let system = looping(json!({"emission": rate(8.0), "position": [9, 9, 9], "path": path, "pathSmooth": smooth}));
        at(&system, 1375.0).iter().map(|particle| particle.position[1]).collect::<Vec<_>>()
    };
    all_near(heights(false), [0.0, 0.0, 0.0, 4.0, 8.0, 4.0, 0.0, 0.0, 0.0, 0.0, 0.0, 4.0], 1e-4);
    all_near(heights(true), [0.0, 0.0, 0.0, 5.0, 8.0, 5.0, 0.0, 0.0, 0.0, 0.0, 0.0, 5.0], 1e-4);
}
