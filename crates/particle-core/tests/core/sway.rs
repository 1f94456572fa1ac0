//! Rocking from side to side.

use crate::support::*;
use glam::Vec3;
use particle_core::model::System;
use serde_json::{Value, json};

const COUNT: u32 = 60;

/// A burst that lives 5 s and sways ± 3 units at 1 Hz.
fn swaying(forces: Value) -> Value {
    let forces = with(json!({"sway": {"amplitude": 3, "frequency": 1}}), forces);
    json!({"emission": burst(COUNT), "lifetimeMs": 5000, "forces": forces})
}

/// Each particle's position every 10 ms of the first 4 s.
fn paths(system: &System) -> Vec<Vec<Vec3>> {
    let mut simulator = play(system);
    let mut paths = vec![Vec::new(); COUNT as usize];
    for step in 0..400 {
        simulator.seek(f64::from(step) * 10.0);
        let positions = positions(&simulator.particles());
        assert_eq!(positions.len(), paths.len());
        paths.iter_mut().zip(positions).for_each(|(path, position)| path.push(position));
    }
    paths
}

fn x_range(path: &[Vec3]) -> [f32; 2] {
    range(path.iter().map(|position| position.x))
}

/// How often a path crosses x = 0, after its first second.
fn crossings(path: &[Vec3]) -> f32 {
    path[100..].windows(2).filter(|pair| (pair[0].x < 0.0) != (pair[1].x < 0.0)).count() as f32
}

fn speed_keys(keys: &[(f64, f64)]) -> Value {
    let keys: Vec<_> = keys.iter().map(|(value, at)| json!({"at": at, "value": value})).collect();
    json!({"speedCurve": {"interp": "linear", "from": 1, "to": 1, "keys": keys}})
}

#[test]
fn the_amplitude_is_as_given_whatever_the_drag_or_the_speed_curve() {
    let drags = [0, 2, 500].map(|drag| json!({"drag": drag}));
    for forces in drags.into_iter().chain([speed_keys(&[(2.0, 0.0), (0.3, 1.0)])]) {
        for path in paths(&planar(swaying(forces))) {
            all_near(x_range(&path), [-3.0, 3.0], 0.03);
        }
    }
}

#[test]
fn it_adds_a_level_offset_and_changes_no_other_draw() {
    for space in [planar, solid] {
        let launch = json!({"speed": 9, "speedSpread": 4, "coneAngle": 90, "shape": "sphere"});
        let swayed = space(with(swaying(json!({"gravity": 5, "drag": 1})), launch));
        let mut plain = swayed.clone();
        plain.emitters[0].forces.sway = None;
        for (swayed, plain) in paths(&swayed).iter().zip(paths(&plain)) {
            let offsets: Vec<_> = swayed.iter().zip(plain).map(|(&swayed, plain)| swayed - plain).collect();
            assert!(offsets.iter().all(|offset| offset.y == 0.0));
            near(range(offsets.iter().map(|offset| offset.length()))[1], 3.0, 0.02);
        }
    }
}

#[test]
fn each_particle_has_its_own_phase_and_a_rate_near_the_frequency() {
    let paths = paths(&planar(swaying(json!({}))));
    near(share(&paths, |path| path[30].x > 0.0), 0.5, 0.2);
    assert_eq!(range(paths.iter().map(|path| crossings(path))).map(|count| (count - 6.0).abs() <= 2.0), [true; 2]);
    assert!(paths.iter().any(|path| crossings(path) != crossings(&paths[0])));
    assert!(paths.iter().flatten().all(|position| position.z == 0.0));
}

#[test]
fn in_3d_each_particle_keeps_to_a_level_line_of_its_own() {
    let line = |path: &Vec<Vec3>| {
        let furthest = *path.iter().max_by(|a, b| a.length().total_cmp(&b.length())).unwrap();
        assert!(path.iter().all(|position| position.cross(furthest).length() < 1e-3));
        furthest
    };
    let lines: Vec<_> = paths(&solid(swaying(json!({})))).iter().map(line).collect();
    near(share(&lines, |line| line.x.abs() > line.z.abs()), 0.5, 0.2);
    near(share(&lines, |line| line.x * line.z > 0.0), 0.5, 0.2);
}

#[test]
fn a_birth_between_ticks_does_not_jump() {
    let system = planar(with(swaying(json!({})), json!({"emission": rate(970.0)})));
    let young: Vec<_> = at(&system, 507.0).into_iter().filter(|particle| particle.age_ms < 20.0).collect();
    assert!(young.len() > 15);
    young.iter().for_each(|particle| near(particle.position[0], 0.0, particle.age_ms * 2e-3));
}

#[test]
fn it_waits_while_the_speed_curve_is_zero() {
    let keys = speed_keys(&[(0.0, 0.0), (0.0, 0.1), (1.0, 0.11), (1.0, 0.4), (0.0, 0.41), (0.0, 0.5), (1.0, 0.51)]);
    for path in paths(&planar(swaying(keys))) {
        assert_eq!(x_range(&path[..48]), [0.0; 2]);
        assert_eq!(x_range(&path[208..248]), [path[208].x; 2]);
        all_near(x_range(&path[250..]), [-3.0, 3.0], 0.03);
    }
}

#[test]
fn a_wall_holds_a_particle_that_brushes_it_and_lets_it_go_again() {
    let wall = json!({"shape": "plane", "position": [1, 0, 0], "normal": [-1, 0, 0]});
    for path in paths(&planar(swaying(json!({"gravity": 5, "colliders": [wall]})))) {
        all_near(x_range(&path[200..]), [-5.0, 1.0], 0.03);
        assert!(x_range(&path)[1] <= 1.0);
    }
}

#[test]
fn a_particle_at_rest_on_a_collider_stays_still() {
    for space in [planar, solid] {
        for (friction, bounce) in [(0.0, 0.0), (0.3, 0.4), (1.0, 0.0)] {
            let floor = json!({"shape": "plane", "position": [0, -4, 0], "friction": friction, "bounce": bounce});
            let system = space(swaying(json!({"gravity": 20, "colliders": [floor]})));
            let resting = at(&system, 3000.0);
            assert_eq!(positions(&resting), positions(&at(&system, 4321.0)));
            assert!(resting.iter().all(|particle| particle.velocity == [0.0; 3]));
            assert!(resting.iter().any(|particle| particle.position[0].abs() > 1.0));
        }
    }
}

#[test]
fn it_scales_as_a_length_and_a_rate() {
    let sway = |amplitude, frequency| solid(swaying(json!({"sway": {"amplitude": amplitude, "frequency": frequency}})));
    let plain = positions(&at(&sway(3, 1), 1500.0));
    let larger = positions(&at(&sway(6, 1), 1500.0));
    let faster = positions(&at(&sway(3, 2), 750.0));
    for index in 0..plain.len() {
        assert_eq!(larger[index], plain[index] * 2.0);
        vector_near(faster[index], plain[index], 1e-4);
    }
}

#[test]
fn an_emitter_turns_a_global_sway_off_with_an_amplitude_of_zero() {
    let [own, global] = [0, 3].map(|amplitude| json!({"sway": {"amplitude": amplitude, "frequency": 1}}));
    let system = system(json!({"forces": global, "emitters": [{"forces": own}]}));
    assert_eq!(only(at(&system, 900.0)).position, [0.0; 3]);
}
