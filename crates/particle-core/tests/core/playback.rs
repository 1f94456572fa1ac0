//! What a game does with a play: seeding, seeking, stopping, moving, thinning and capping it.

use crate::support::*;
use particle_core::model::System;
use particle_core::{PlayOptions, Pose, Seed};
use serde_json::{Value, json};

fn spray(name: &str) -> Value {
    json!({"name": name, "emission": rate(100.0), "lifetimeMs": 1000, "speed": 9, "coneAngle": 360})
}

fn placed(x: f32) -> Pose {
    Pose { position: [x, 0.0, 0.0], ..Pose::default() }
}

/// The velocities of the last emitter's particles.
fn draws(emitters: Value, seed: Seed) -> Vec<[f32; 3]> {
    let system = system(json!({"emitters": emitters}));
    let mut simulator = play(&system);
    simulator.reset_with(seed);
    simulator.step(100.0);
    let last = system.emitters.len() as u32 - 1;
    simulator.particles().iter().filter(|p| p.emitter == last).map(|p| p.velocity).collect()
}

#[test]
fn each_emitter_has_its_own_draws() {
    let alone = draws(json!([spray("a")]), Seed::Given(0));
    assert_eq!(draws(json!([spray("other"), spray("a")]), Seed::Given(0)), alone);
    let restyled = with(spray("a"), json!({"shape": "box", "particle": {"sizeSpread": 1}}));
    assert_eq!(draws(json!([restyled]), Seed::Given(0)), alone);
    assert_ne!(draws(json!([spray("b")]), Seed::Given(0)), alone);
    assert_ne!(draws(json!([spray("a"), spray("a")]), Seed::Given(0)), alone);
}

#[test]
fn a_given_seed_changes_every_emitter_and_a_fresh_one_spares_the_pinned() {
    let pinned = |seed: u64, play| draws(json!([with(spray("a"), json!({"seed": seed}))]), play);
    assert_ne!(pinned(7, Seed::Given(1)), pinned(7, Seed::Given(0)));
    assert_ne!(pinned(8, Seed::Given(0)), pinned(7, Seed::Given(0)));
    assert_eq!(pinned(7, Seed::Fresh(1)), pinned(7, Seed::Given(0)));
    assert_ne!(draws(json!([spray("a")]), Seed::Fresh(1)), draws(json!([spray("a")]), Seed::Fresh(2)));
    assert_eq!(pinned((1 << 60) + 1, Seed::Given(0)), pinned(1 << 60, Seed::Given(0)), "as JavaScript reads it");
}

#[test]
fn bad_steps_do_nothing_and_reset_starts_over() {
    let system = looping(spray("a"));
    let mut simulator = stepped(&system, 60, 500.0);
    [0.0, -5.0, f64::NAN, f64::INFINITY].into_iter().for_each(|dt| simulator.step(dt));
    simulator.seek(f64::NAN);
    assert_eq!((simulator.clock_ms(), simulator.particles()), (500.0, at(&system, 500.0)));
    simulator.reset();
    assert_eq!((simulator.clock_ms(), simulator.particles()), (0.0, at(&system, 0.0)));
}

#[test]
fn a_loop_is_as_steady_after_a_year_as_after_a_second() {
    let mut simulator = play_with(&looping(spray("a")), PlayOptions::preview(3));
    let first = simulator.particles();
    for ms in [2_148_000.0, 4_295_000.0, 365.0 * 86_400_000.0] {
        simulator.seek(ms);
        assert_eq!(simulator.particles(), first);
    }
}

#[test]
fn a_one_shot_finishes_when_its_last_descendant_dies() {
    let parent = json!({"emission": with(burst(1), json!({"atMs": 500})), "lifetimeMs": 100});
    let system = family(parent, json!({}), json!({"lifetimeMs": 300}));
    let finished = [0.0, 599.0, 600.0, 899.9, 900.0].map(|ms| stepped(&system, 60, ms).is_finished());
    assert_eq!(finished, [false, false, false, false, true]);
    assert_eq!(play(&system).effect().reach_ms(), 400.0);
}

#[test]
fn stopping_ends_births_at_once_and_lets_lines_play_out() {
    let mut system =
        family(json!({"emission": rate(1000.0), "lifetimeMs": 100}), json!({}), json!({"lifetimeMs": 900}));
    system.looping = true;
    let mut simulator = stepped(&system, 60, 20.5);
    simulator.stop();
    simulator.step(500.0);
    assert_eq!((simulator.live_counts().collect::<Vec<_>>(), simulator.is_finished()), (vec![0, 21], false));
    simulator.seek(1020.0);
    assert!(simulator.is_finished());
    simulator.seek(50.0);
    assert_eq!(simulator.live_count(), 21);
    simulator.seek(10.0);
    simulator.seek(50.0);
    assert_eq!(simulator.live_count(), 51, "going back before the stop undoes it");
}

#[test]
fn a_pose_carries_particles_and_turns_their_forces() {
    let mut simulator = stepped(&solid(json!({"position": [5, 5, 0], "forces": {"gravity": 2}})), 30, 1000.0);
    let quarter_turn = [0.0, 0.0, 3.0, 3.0];
    simulator.set_pose(Pose {
        position: [100.0, 0.0, 0.0],
        rotation: quarter_turn,
        scale: 2.0,
        anchor: [5.0, 5.0, 0.0],
    });
    simulator.set_pose(placed(f32::NAN));
    let particle = only(simulator.particles());
    vector_near(particle.position, [102.0, 0.0, 0.0], 1e-3);
    vector_near(particle.velocity, [4.0, 0.0, 0.0], 1e-3);
    assert_eq!(particle.size, 2.0);
}

#[test]
fn a_moving_effect_leaves_an_even_trail_and_a_teleport_leaves_none() {
    let system = family(json!({"emission": rate(200.0), "lifetimeMs": 12}), json!({}), json!({}));
    let mut simulator = play_with(&system, options(|options| options.leave_behind = true));
    simulator.set_pose(placed(10.0));
    simulator.step(5.0);
    for frame in 1..=10 {
        simulator.set_pose(placed(10.0 + frame as f32 * 22.0));
        simulator.step(22.0);
    }
    simulator.teleport(placed(1000.0));
    simulator.step(32.0);
    let want: Vec<_> = (0..50).map(|n| if n <= 45 { 5.0 + n.max(1) as f32 * 5.0 } else { 1000.0 }).collect();
    let trail = children(simulator.particles());
    all_near(trail.iter().map(|particle| particle.position[0]).collect::<Vec<_>>(), &want, 1e-3);
    let quads = drawn(&simulator, &camera());
    near(frame_of(&quads.quads()[quads.quads().len() - 40])[0].x, want[10], 1e-3);
}

fn thinned(system: &System, scale: f32, ms: f64) -> usize {
    let mut simulator = play(system);
    simulator.set_emission_scale(scale);
    simulator.step(ms);
    simulator.live_count()
}

#[test]
fn the_emission_scale_keeps_that_share() {
    for emission in [rate(100.0), burst(100)] {
        let system = solid(json!({"emission": emission}));
        assert_eq!(
            [0.0, 1e-9, 0.1, 0.3, 1.0, 7.0].map(|scale| thinned(&system, scale, 1500.0)),
            [0, 1, 10, 30, 100, 100]
        );
    }
    let rocket = family(json!({"lifetimeMs": 100}), json!({}), json!({"emission": burst(200)}));
    assert_eq!(thinned(&rocket, 0.25, 200.0), 50, "a lone parent passes the thinning on");
}

#[test]
fn the_cap_holds_and_is_reached() {
    let flood = looping(json!({"emission": rate(20_000.0), "lifetimeMs": 700}));
    assert_eq!(peak(play(&flood), 1000), 10_000);
    assert_eq!(peak(play_with(&flood, options(|options| options.max_particles = 0)), 100), 0);
    assert_eq!(peak(play_with(&flood, options(|options| options.max_particles = 20_000)), 1000), 14_000);
}

#[test]
fn a_cap_set_at_the_start_applies_to_the_first_burst() {
    let mut simulator = play(&solid(json!({"emission": burst(100)})));
    let count = |cap| {
        simulator.set_max_particles(cap);
        simulator.live_count()
    };
    assert_eq!([500, 30, 60, 500].map(count), [100, 30, 60, 100]);
}

#[test]
fn a_lowered_cap_stops_births_at_once_but_kills_nothing() {
    let mut simulator = stepped(&looping(json!({"emission": rate(1000.0), "lifetimeMs": 500})), 60, 205.0);
    simulator.set_max_particles(50);
    simulator.step(100.0);
    assert_eq!(simulator.live_count(), 206);
    simulator.seek(800.0);
    assert_eq!(simulator.live_count(), 50);
}
