//! What must hold for every field of the table, now and later. Each is set in an effect of its own, so a wrong unit
//! or a missing phrase names its field.

use crate::drawing::{area, assert_draws, draw, mesh_point, play, quads};
use crate::specimens::{Setting, Specimen, specimens};
use crate::{BOTH, Bench};
use glam::{Quat, Vec3};
use particle_author::Dimensions;
use particle_core::Effect;
use particle_core::model::System;
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};

/// How many sets of values each property is tried with.
const ROUNDS: usize = 3;

/// The turbulence pattern is fixed to the field, so it is carried exactly only by a scale about the origin.
fn is_turbulent(specimen: &Specimen) -> bool {
    specimen.row.key.starts_with("turbulence")
}

pub fn for_each_specimen(rounds: usize, mut test: impl FnMut(Specimen, Bench, &mut TestRng)) {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    for dimensions in BOTH.repeat(rounds) {
        let all = specimens(dimensions, &mut random);
        assert!(all.len() > 100);
        for mut specimen in all {
            let mut bench = Bench::new(dimensions, "");
            bench.write("specimen.json", serde_json::to_string(&specimen.system).unwrap());
            bench.workspace.import("specimen.json".as_ref()).unwrap();
            specimen.system = bench.system();
            test(specimen, bench, &mut random);
        }
    }
}

/// While the effect emits, and after.
pub fn times(system: &System) -> [f64; 2] {
    let reach = Effect::new(system).unwrap().reach_ms();
    let late = if system.sub_emitters.is_empty() { 0.0 } else { 1013.0 };
    [reach.min(600.0) * 0.61, (reach * 0.77).max(late)]
}

fn spelt(vector: Vec3, dimensions: Dimensions) -> String {
    vector.to_array().map(|part| part.to_string())[..if dimensions.is_planar() { 2 } else { 3 }].join(",")
}

fn random_point(dimensions: Dimensions, random: &mut TestRng) -> Vec3 {
    let point = Vec3::from_array([(); 3].map(|()| random.random_range(-20..60) as f32));
    if dimensions.is_planar() { point.with_z(0.0) } else { point }
}

#[test]
fn scaled_and_moved_every_corner_of_every_quad_is_where_it_should_be() {
    for_each_specimen(ROUNDS, |specimen, mut bench, random| {
        let dimensions = bench.workspace.dimensions();
        let scale = random.random_range(4..30) as f32 / 10.0;
        let [pivot, offset] =
            [(); 2].map(|()| if is_turbulent(&specimen) { Vec3::ZERO } else { random_point(dimensions, random) });
        let [about, by] = [pivot, offset].map(|point| spelt(point, dimensions));
        bench.run(&format!("transform --scale {scale} --about {about} --move {by}"));
        let (old, new) = (&specimen.system, &bench.system());
        for time in times(old) {
            // A ribbon's segment that is just at the limit may be cut once more, by rounding.
            let counts = [(old, 1.0), (new, 1.0 / scale)].map(|(system, zoom)| draw(system, time, zoom).quads().len());
            if specimen.row.key.starts_with("trail") && counts[0].abs_diff(counts[1]) == 1 {
                continue;
            }
            assert_draws(&specimen.name(), (old, time), (new, time), 0.02, |at| pivot + (at - pivot) * scale + offset);
        }
    });
}

#[test]
fn at_another_speed_and_start_the_state_is_that_of_the_matching_time() {
    for_each_specimen(ROUNDS, |specimen, mut bench, random| {
        let speed = [0.5, 0.8, 1.25, 2.0][random.random_range(0..4)];
        // The pattern drifts from the start of the effect, whenever an emitter starts.
        let delay = if is_turbulent(&specimen) { 0.0 } else { f64::from(random.random_range(0..400)) };
        bench.run(&format!("transform --speed {speed} --delay {delay}"));
        let (old, new) = (&specimen.system, &bench.system());
        for time in times(old) {
            // Forces are read, and a ribbon has its joints, on a grid of ticks that does not scale.
            if specimen.row.key.starts_with("trail") {
                let ratio = area(&quads(new, time / speed + delay)) / area(&quads(old, time));
                assert!((ratio - 1.0).abs() < 0.05, "{}: {ratio}", specimen.pointer);
            } else {
                assert_draws(&specimen.name(), (old, time), (new, time / speed + delay), 0.35, |at| at);
            }
        }
    });
}

#[test]
fn turned_by_a_right_angle_every_particle_is_where_it_should_be() {
    for_each_specimen(ROUNDS, |specimen, mut bench, random| {
        let dimensions = bench.workspace.dimensions();
        let axis = if dimensions.is_planar() { Vec3::Z } else { Vec3::AXES[random.random_range(0..3)] };
        let degrees = [90.0_f32, 180.0, 270.0][random.random_range(0..3)];
        let pivot = random_point(dimensions, random);
        let around = if dimensions.is_planar() { String::new() } else { format!("--axis {}", spelt(axis, dimensions)) };
        bench.run(&format!("transform --rotate {degrees} {around} --about {}", spelt(pivot, dimensions)));
        // These belong to the world. Random draws within a shape or a cone come out as other, equally likely ones.
        let is_of_world = is_turbulent(&specimen) || ["gravity", "sway"].contains(&specimen.row.key);
        let is_drawn =
            specimen.pointer.contains("/extent/") || ["shape", "coneAngle", "outward"].contains(&specimen.row.key);
        // A mesh's surface and vertices are drawn from in its own axes.
        let is_drawn = is_drawn && specimen.setting != Setting::MeshShape;
        if is_of_world || is_drawn && !specimen.pointer.contains("colliders") {
            return;
        }
        let time = times(&specimen.system)[1];
        let turn = |at: Vec3| pivot + Quat::from_axis_angle(axis, degrees.to_radians()) * (at - pivot);
        // A zigzag in 3D, and an end in a ball, are such draws too.
        if specimen.pointer.contains("/beam/") && dimensions.is_planar() && specimen.row.key != "toSpread" {
            assert_draws(&specimen.pointer, (&specimen.system, time), (&bench.system(), time), 0.02, turn);
        }
        let [old, new] = [specimen.system.clone(), bench.system()].map(|system| play(&system, time).particles());
        assert_eq!(old.len(), new.len(), "{}", specimen.pointer);
        for (old, new) in old.iter().zip(new) {
            assert!(turn(old.position.into()).distance(new.position.into()) < 0.02, "{}", specimen.name());
        }
        let [old, new] = [specimen.system.clone(), bench.system()].map(|system| draw(&system, time, 1.0));
        assert_eq!(old.lights().len(), new.lights().len(), "{}", specimen.name());
        for (old, new) in old.lights().iter().zip(new.lights()) {
            assert!(turn(old.position.into()).distance(new.position.into()) < 0.02, "{}", specimen.name());
        }
    });
}

#[test]
fn turned_by_any_angle_every_mesh_and_every_aimed_quad_turns_too() {
    let mut turned = 0;
    for_each_specimen(ROUNDS, |specimen, mut bench, random| {
        let emitter = &specimen.system.emitters[0];
        let resolved = emitter.resolved(specimen.system.is_planar());
        // These face the viewer, which does not turn.
        let has_billboards = emitter.particle.glow.or(emitter.particle.trail_ms).is_some();
        if has_billboards || resolved.fixed_aim.is_none() && !resolved.has_own_aim {
            return;
        }
        let axis = random_point(Dimensions::Three, random).with_x(7.0);
        let degrees = random.random_range(1..360) as f32;
        bench.run(&format!("transform --rotate {degrees} --axis {} --about 0,0,0", spelt(axis, Dimensions::Three)));
        let turn = |at: Vec3| Quat::from_axis_angle(axis.normalize(), degrees.to_radians()) * at;
        let [old, new] = [&specimen.system, &bench.system()];
        let time = times(old)[1];
        turned += 1;
        // Translucent meshes are sorted by depth, and so come in another order.
        if resolved.fixed_aim.is_some() && (resolved.is_opaque || !resolved.is_mesh) {
            return assert_draws(&specimen.name(), (old, time), (new, time), 0.02, turn);
        }
        let [old, new] = [old, new].map(|system| draw(system, time, 1.0));
        assert!(!old.instances().is_empty() && old.instances().len() == new.instances().len(), "{}", specimen.name());
        for top in old.instances().iter().map(|instance| turn(mesh_point(instance, Vec3::Y))) {
            let is_there = new.instances().iter().any(|instance| mesh_point(instance, Vec3::Y).distance(top) < 0.02);
            assert!(is_there, "{}", specimen.name());
        }
    });
    assert!(turned > 40 * ROUNDS, "{turned}");
}

#[test]
fn every_field_survives_a_script_is_described_and_can_be_unset_if_it_is_optional() {
    for_each_specimen(1, |specimen, mut bench, _| {
        let name = specimen.name();
        let Specimen { pointer, row, system, .. } = specimen;
        let script = bench.workspace.script().unwrap();
        let value = |system: &System| serde_json::to_value(system).unwrap().pointer(&pointer).cloned();
        let mut again = Bench::new(bench.workspace.dimensions(), &script);
        let rebuilt = again.system();
        for time in times(&system) {
            assert_draws(&name, (&system, time), (&rebuilt, time), 0.001, |at| at);
        }
        // The commands sort the keys of these.
        if !["--path ", "--ramp ", "-gradient "].iter().any(|flag| script.contains(flag)) {
            assert_eq!(again.workspace.script().unwrap(), script, "{name}");
        }

        let is_in_list = pointer.matches("/0").count() > usize::from(pointer.starts_with("/emitters"));
        if row.optional && !is_in_list {
            let described =
                |bench: &mut Bench| format!("{:?}", particle_author::describe(&bench.workspace.effect().unwrap()));
            let before = described(&mut bench);
            let scope = if pointer.starts_with("/emitters") { "--emitter a" } else { "" };
            bench.run(&format!("unset {scope} {}", row.key));
            assert_eq!(value(&bench.system()), None, "{name}");
            assert_ne!(described(&mut bench), before, "{name} is not described");
        }
    });
}
