//! Memory: none is allocated in steady state, and no legal system needs much. The ticks that a long step may take are
//! tested beside the code that chooses them.

use crate::support::*;
use allocation_counter::measure;
use particle_core::model::System;
use particle_core::{DrawList, PlayOptions, Pose, project};
use serde_json::{Value, json};

const HOUR: f64 = 3_600_000.0;

#[test]
fn a_steady_play_allocates_nothing_even_when_it_restarts() {
    let forces = json!({"gravity": 30, "vortex": 4, "orbit": 40, "turbulence": {"amplitude": 9, "scale": 0.2},
        "radial": -9, "orbitSpiral": true, "sway": {"amplitude": 1, "frequency": 2}, "drag": 1, "dragSpread": 0.5,
        "colliders": [{"shape": "plane", "position": [0, -2, 0], "bounce": 0.4}]});
    let look = json!({"blend": "alpha", "glow": 0.3, "trailMs": 90, "stretch": 2, "palette": ["#f00", "#0f0"]});
    let parent = json!({"emission": rate(200.0), "lifetimeMs": 600, "lifetimeSpread": 300, "speed": 9,
        "coneAngle": 200, "forces": forces, "particle": look});
    let mut system = family(parent, json!({"trigger": "collision"}), json!({"emission": burst(3), "lifetimeMs": 200}));
    let material = json!({"erodeCurve": {"interp": "linear", "from": 0, "to": 1}, "layer": 1});
    let strip = json!({"name": "strip", "emission": rate(20.0), "lifetimeMs": 300, "particle": {"strip": true}});
    let bolt = json!({"from": [0, 0, 0], "to": [0, 30, 0], "width": 1, "jitter": 3, "forks": 2, "rejitterMs": 50});
    for fields in [strip, json!({"name": "bolt", "beam": bolt, "lifetimeMs": 300})] {
        system.emitters.push(serde_json::from_value(emitter(with(fields, json!({"material": material})))).unwrap());
    }
    system.looping = true;
    for cap in [10_000, 100] {
        let mut options = PlayOptions::preview(0);
        options.max_particles = cap;
        options.leave_behind = true;
        let mut simulator = play_with(&system, options);
        let view = camera();
        let mut list = DrawList::default();
        let mut particles = Vec::new();
        let mut run = |frames| {
            simulator.reset();
            for frame in 0..frames {
                simulator.set_pose(Pose { position: [(frame % 60) as f32, 0.0, 0.0], ..Pose::default() });
                simulator.step(1000.0 / 60.0);
                simulator.draw(&view, &mut list);
                simulator.capture(&mut particles);
            }
        };
        run(600);
        assert_eq!(measure(|| run(1200)).count_total, 0);
        assert!(particles.len() >= 90);
    }
}

/// Plays through short steps and vast ones, and returns the most particles seen. All of it must fit in 16 MiB.
#[track_caller]
fn survives(system: &System) -> usize {
    let mut most = 0;
    let memory = measure(|| {
        let mut simulator = play(system);
        for dt in [1.0, 20.0, HOUR, 1.0, 20.0] {
            simulator.step(dt);
            most = most.max(simulator.live_count());
        }
    });
    assert!(memory.bytes_max < 16 << 20 && most <= 10_000, "{most} particles, {memory:?}");
    most
}

#[test]
fn the_highest_rate_survives_the_shortest_and_longest_lives() {
    assert_eq!(survives(&looping(json!({"emission": rate(1e6), "lifetimeMs": 1}))), 1000);
    assert_eq!(
        survives(&looping(json!({"emission": rate(1e6), "lifetimeMs": 600_000, "lifetimeSpread": 600_000}))),
        10_000
    );
    assert_eq!(survives(&looping(json!({"emission": rate(10.0), "lifetimeMs": 600_000}))), 6000);
}

#[test]
fn a_vast_burst_in_the_shortest_loop_survives() {
    for lifetime in [5, 600_000] {
        let emitter = json!({"emission": burst(u32::MAX), "lifetimeMs": lifetime});
        assert_eq!(survives(&system(json!({"loop": true, "durationMs": 1, "emitters": [emitter]}))), 10_000);
    }
}

#[test]
fn a_long_life_with_the_densest_trail_survives() {
    let trail = json!({"emission": rate(1e6), "lifetimeMs": 1});
    let mut system = family(json!({"emission": rate(0.001), "lifetimeMs": 600_000}), json!({"on": "step"}), trail);
    system.looping = true;
    assert_eq!(survives(&system), 1001);
}

#[test]
fn the_densest_web_of_links_survives() {
    let emitters: Vec<Value> = (0..256)
        .map(|n| json!({"name": n.to_string(), "emission": rate(1e6), "lifetimeMs": 1 + n * 2339, "lifetimeSpread": n * 37}))
        .collect();
    let links: Vec<Value> = (0..1024)
        .map(|n| {
            let (parent, child) = if n < 256 { (0, n % 255 + 1) } else { (n % 16 + 1, n / 16 % 16 + 1) };
            json!({"parent": parent.to_string(), "emitter": child.to_string(), "on": if n % 3 == 0 { "step" } else { "death" }})
        })
        .collect();
    let web = system(json!({"loop": true, "emitters": emitters, "subEmitters": links}));
    assert_eq!(project(&web).total, u64::MAX);
    assert!(survives(&web) > 9000);
}

#[test]
fn projecting_a_system_far_past_the_limits_needs_little_memory() {
    let mut system = solid(json!({}));
    system.emitters = vec![system.emitters[0].clone(); 1000];
    system.forces.colliders = Some(vec![Default::default(); 20_000]);
    assert!(measure(|| assert_eq!(project(&system).total, 256)).bytes_total < 16 << 20);
}

#[test]
fn a_play_carries_on_across_the_wrap_of_its_32_bit_times() {
    let fields = json!({"emission": rate(0.01), "lifetimeMs": 600_000, "speed": 0.5});
    let simulator = stepped(&looping(fields), 1, 4_450_000.0);
    let heights: Vec<_> = simulator.particles().iter().map(|particle| particle.position[1]).collect();
    all_near(heights, [275.0, 225.0, 175.0, 125.0, 75.0, 25.0], 0.3);
}
