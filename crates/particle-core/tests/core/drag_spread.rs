//! A drag for each particle.

use crate::support::*;
use particle_core::model::System;
use serde_json::{Value, json};

/// A burst that is thrown along +x at 30 units a second.
fn thrown(count: u32, forces: Value) -> System {
    solid(json!({"emission": burst(count), "speed": 30, "direction": [1, 0, 0], "forces": forces}))
}

/// Each particle's drag, read from the speed that it has lost by the time that `drag` would take about two thirds.
fn drags(count: u32, drag: f64, spread: f64) -> Vec<f64> {
    let ms = (1000.0 / drag).min(1000.0);
    let particles = at(&thrown(count, json!({"drag": drag, "dragSpread": spread})), ms);
    particles.iter().map(|particle| -libm::log(f64::from(particle.velocity[0]) / 30.0) * 1000.0 / ms).collect()
}

#[test]
fn drag_is_uniform_within_the_spread() {
    let drags = drags(2000, 4.0, 0.5);
    all_near(range(drags.iter().map(|&drag| drag as f32)), [2.0, 6.0], 0.02);
    for (limit, fraction) in [(3.0, 0.25), (4.0, 0.5), (5.0, 0.75)] {
        near(share(&drags, |&drag| drag < limit), fraction, 0.03);
    }
}

#[test]
fn each_particle_follows_the_closed_form_of_its_own_drag_between_ticks_too() {
    let multiples = drags(40, 1.0, 1.0);
    for mean in [0.01, 0.5, 8.0, 29.0, 31.0, 500.0, 1e6] {
        for ms in [3.0, 333.3, 1999.0] {
            let particles = at(&thrown(40, json!({"gravity": 9, "drag": mean, "dragSpread": 1})), ms);
            for (particle, multiple) in particles.iter().zip(&multiples) {
                let drag = mean * multiple;
                let t = ms / 1000.0;
                let coast = -libm::expm1(-drag * t) / drag;
                let got = [particle.position[0], particle.position[1], particle.velocity[1]];
                for (got, want) in got.into_iter().zip([30.0 * coast, -9.0 * (t - coast) / drag, -9.0 * coast]) {
                    near(got, want as f32, want.abs() as f32 * 2e-3);
                }
            }
        }
    }
}

#[test]
fn a_particle_keeps_its_own_drag_through_a_bounce() {
    let wall = json!({"shape": "plane", "position": [1, 0, 0], "normal": [-1, 0, 0], "bounce": 1});
    let forces = json!({"drag": 8, "dragSpread": 0.8});
    let free = at(&thrown(40, forces.clone()), 400.0);
    let bounced = at(&thrown(40, with(forces, json!({"colliders": [wall]}))), 400.0);
    for (free, bounced) in free.iter().zip(bounced) {
        near(bounced.velocity[0], -free.velocity[0], free.velocity[0] * 1e-3);
        near(bounced.position[0], 2.0 - free.position[0], 0.03);
    }
}

#[test]
fn it_does_nothing_without_drag_or_at_zero() {
    let play = |forces| at(&thrown(9, with(json!({"gravity": 9}), forces)), 700.0);
    assert_eq!(play(json!({"dragSpread": 0.7})), play(json!({})));
    assert_eq!(play(json!({"drag": 2, "dragSpread": 0})), play(json!({"drag": 2})));
}

#[test]
fn a_spread_above_one_is_refused() {
    let problems = thrown(1, json!({"drag": 2, "dragSpread": 1.5})).check();
    assert_eq!(Vec::from_iter(problems.iter().map(|problem| &problem.pointer)), ["/emitters/0/forces/dragSpread"]);
}
