//! Faults that users have met in other particle engines.

use crate::support::*;
use glam::Vec3;
use particle_core::{PlayOptions, project};
use serde_json::json;

#[test]
fn negative_gravity_along_up_falls() {
    let system = planar(json!({"forces": {"gravity": -20, "gravityDir": [0, 1, 0]}}));
    vector_near(only(at(&system, 1000.0)).position, [0.0, -10.0, 0.0], 1e-3);
}

#[test]
fn drag_is_the_same_at_any_frame_rate() {
    for fps in [1, 7, 24, 30, 60, 144, 240] {
        let particle = only(stepped(&solid(json!({"speed": 10, "forces": {"drag": 2}})), fps, 1000.0).particles());
        all_near([particle.velocity[1], particle.position[1]], [1.353, 4.323], 1e-3);
    }
}

#[test]
fn a_burst_fires_once_wherever_frames_fall() {
    for at_ms in [150, 300, 450, 900] {
        for fps in [24, 30, 60] {
            let mut simulator = play(&solid(json!({"emission": with(burst(10), json!({"atMs": at_ms}))})));
            for frame in 0..2 * fps {
                assert_eq!(simulator.live_count(), if frame * 1000 >= at_ms * fps { 10 } else { 0 });
                simulator.step(1000.0 / f64::from(fps));
            }
        }
    }
}

#[test]
fn a_looping_burst_fires_once_a_cycle() {
    for (at_ms, born) in [(990, 100), (0, 110), (1000, 100)] {
        let system = looping(json!({"emission": with(burst(10), json!({"atMs": at_ms})), "lifetimeMs": 60_000}));
        assert_eq!(stepped(&system, 30, 10_500.0).live_count(), born);
    }
}

#[test]
fn a_trail_is_evenly_spaced_at_any_frame_rate() {
    let system =
        family(json!({"lifetimeMs": 1000, "speed": 10}), json!({"on": "step"}), json!({"emission": rate(20.0)}));
    for fps in [24, 60, 144] {
        let heights: Vec<_> = stepped(&system, fps, 1500.0).particles().iter().map(|child| child.position[1]).collect();
        all_near(heights, (0..20).map(|n| n as f32 * 0.5).collect::<Vec<_>>(), 1e-3);
    }
}

#[test]
fn a_death_child_is_born_at_the_instant_of_death() {
    let system = family(json!({"lifetimeMs": 250, "speed": 10}), json!({}), json!({}));
    let child = only(stepped(&system, 30, 8000.0 / 30.0).particles());
    all_near([child.position[1], child.age_ms], [2.5, 16.667], 1e-3);
}

#[test]
fn a_beam_is_not_cut_into_packets() {
    let particles = stepped(&solid(json!({"emission": rate(1000.0), "speed": 10})), 10, 900.0).particles();
    assert_eq!(particles.len(), 901);
    particles.windows(2).for_each(|pair| near(pair[0].position[1] - pair[1].position[1], 0.01, 1e-4));
}

#[test]
fn one_long_step_leaves_ages_spread_evenly() {
    let mut simulator = play(&looping(json!({"emission": rate(100.0), "lifetimeMs": 1000})));
    simulator.step(30_000.0);
    all_near(births(&simulator.particles(), 1000.0), (1..=100).map(|n| n as f32 * 10.0).collect::<Vec<_>>(), 1e-3);
}

#[test]
fn a_still_particle_at_the_centre_is_finite_and_visible() {
    let fields = json!({"forces": {"radial": 5, "vortex": 5}, "particle": {"stretch": 3}});
    for system in [solid(fields.clone()), planar(fields)] {
        for ms in [0.0, 1.0, 500.0] {
            let quad = only(quads_at(&system, ms));
            let [centre, right, up] = frame_of(&quad);
            assert!(centre.is_finite() && right.cross(up).length() > 0.99 && quad.colors[0][3] == 255, "{quad:?}");
        }
    }
}

#[test]
fn a_planar_vortex_turns_counter_clockwise() {
    let fields = json!({"shape": "disc", "extent": {"radius": 9}, "emission": burst(99), "forces": {"vortex": 100}});
    let particles = at(&planar(fields), 200.0);
    assert_eq!(share(&particles, |p| Vec3::from(p.position).cross(p.velocity.into()).z > 0.0), 1.0);
}

#[test]
fn parents_born_together_can_die_together() {
    let system =
        family(json!({"emission": burst(1000)}), json!({}), json!({"emission": burst(100), "lifetimeMs": 100}));
    assert_eq!(project(&system).emitters, [1000, 100_000]);
    let mut uncapped = play_with(&system, options(|options| options.max_particles = u32::MAX));
    uncapped.seek(2050.0);
    assert_eq!(uncapped.live_count(), 100_000);
}

#[test]
fn a_looping_burst_piles_up_over_cycles() {
    let system = looping(json!({"emission": burst(100), "lifetimeMs": 2500}));
    assert_eq!((project(&system).total, peak(play(&system), 6000)), (300, 300));
}

#[test]
fn a_chain_of_deaths_ends_at_generation_four() {
    let mut system = family(json!({"lifetimeMs": 100}), json!({}), json!({"emission": burst(2), "lifetimeMs": 100}));
    system.sub_emitters.push(particle_core::model::Link::new("b", particle_core::model::Event::Death, "b"));
    assert_eq!([50.0, 150.0, 250.0, 350.0, 450.0, 550.0].map(|ms| at(&system, ms).len()), [1, 2, 4, 8, 16, 0]);
    assert_eq!(project(&system).emitters, [1, 2 + 4 + 8 + 16]);
}

#[test]
fn a_loops_preview_starts_full() {
    let system = looping(json!({"emission": rate(300.0), "lifetimeMs": 800}));
    assert_eq!(play_with(&system, PlayOptions::preview(0)).live_count(), 240);
}

#[test]
fn opacity_is_applied_once_and_clear_particles_are_not_drawn() {
    let faded =
        |opacity| solid(json!({"particle": {"opacityCurve": {"interp": "constant", "from": opacity, "to": 0}}}));
    assert_eq!(only(quads_at(&faded(0.5), 0.0)).colors, [[255, 255, 255, 128]; 2]);
    assert_eq!(quads_at(&faded(0.0), 0.0), []);
}
