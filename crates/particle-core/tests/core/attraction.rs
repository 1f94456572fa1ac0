//! Pulls conserve energy, however strong they are and however closely a particle passes.

use crate::support::*;
use glam::Vec3;
use particle_core::model::System;
use serde_json::{Value, json};

/// A cloud of radius 30 about the origin that starts at rest, in 2D and in 3D.
fn clouds(forces: Value) -> [System; 2] {
    let cloud = json!({"shape": "sphere", "extent": {"radius": 30}, "emission": burst(100),
        "lifetimeMs": 7000, "forces": forces});
    [planar(cloud.clone()), solid(cloud)]
}

fn attractor(strength: f64, falloff: &str) -> Value {
    json!({"position": [0, 0, 0], "strength": strength, "falloff": falloff})
}

/// Checks that in 6 s every particle gets back to the height that it started at, and none climbs above it. It
/// looks every `step_ms`.
#[track_caller]
fn swings_back_to_its_start(forces: Value, step_ms: f64, height: impl Fn(Vec3) -> f32) {
    for system in clouds(forces.clone()) {
        let mut simulator = play(&system);
        let starts: Vec<_> = positions(&simulator.particles()).into_iter().map(&height).collect();
        let mut late_peaks = vec![0.0_f32; starts.len()];
        while simulator.clock_ms() < 6000.0 {
            simulator.step(step_ms);
            for ((at, start), peak) in positions(&simulator.particles()).into_iter().zip(&starts).zip(&mut late_peaks) {
                assert!(height(at) <= start * 1.04 + 0.1, "{forces}: from {start} to {}", height(at));
                if simulator.clock_ms() > 1000.0 {
                    *peak = peak.max(height(at));
                }
            }
        }
        let kept = late_peaks.iter().sum::<f32>() / starts.iter().sum::<f32>();
        assert!(kept > 0.85, "{forces}: only {kept} of the height is kept");
    }
}

#[test]
fn what_starts_at_rest_never_climbs_above_its_start() {
    // A swing that is quicker than a tick is exact only on the ticks.
    for (strength, step_ms) in [(2000.0, 7.0), (50_000.0, 1000.0 / 60.0), (1e7, 1000.0 / 60.0)] {
        for falloff in ["inverse-square", "constant"] {
            swings_back_to_its_start(json!({"attractors": [attractor(strength, falloff)]}), step_ms, Vec3::length);
        }
        swings_back_to_its_start(json!({"radial": -strength}), step_ms, Vec3::length);
    }
}

#[test]
fn nor_does_it_under_two_pulls_or_a_speed_curve() {
    let well = attractor(2000.0, "inverse-square");
    swings_back_to_its_start(json!({"attractors": [well, well]}), 7.0, Vec3::length);
    swings_back_to_its_start(json!({"attractors": [well], "radial": -300}), 7.0, Vec3::length);
    let fast = json!({"interp": "constant", "from": 3, "to": 3});
    swings_back_to_its_start(json!({"attractors": [well], "speedCurve": fast}), 7.0, Vec3::length);
}

#[test]
fn nor_does_it_about_an_attracting_surface() {
    for falloff in ["inverse-square", "constant"] {
        let shell = with(attractor(2000.0, falloff), json!({"radii": [20, 20, 20]}));
        swings_back_to_its_start(json!({"attractors": [shell]}), 7.0, |at| (at.length() - 20.0).abs());
    }
}

#[test]
fn a_repelled_particle_leaves_with_the_energy_that_it_had() {
    for system in clouds(json!({"attractors": [attractor(-200_000.0, "inverse-square")]})) {
        for (start, end) in positions(&at(&system, 0.0)).iter().zip(at(&system, 3000.0)) {
            let potential = |distance: f32| 200_000.0 * if distance < 1.0 { 2.0 - distance } else { 1.0 / distance };
            let energy = Vec3::from(end.velocity).length_squared() / 2.0 + potential(Vec3::from(end.position).length());
            near(energy / potential(start.length()), 1.0, 0.01);
        }
    }
}

#[test]
fn a_tight_circular_orbit_keeps_its_radius() {
    let ring = json!({"radius": 2, "innerRadius": 2, "arc": [0, 0]});
    let forces = json!({"attractors": [attractor(3200.0, "inverse-square")]});
    let system = planar(json!({"shape": "disc", "extent": ring, "speed": 40, "lifetimeMs": 30_000, "forces": forces}));
    for ms in [100.0, 1000.0, 20_000.0] {
        near(Vec3::from(only(at(&system, ms)).position).length(), 2.0, 0.05);
    }
}
