//! What must hold for every field of the table, now and later. Each is set in an effect of its own, so a wrong unit
//! or a missing phrase names its field.

use crate::specimens::{Specimen, specimens};
use crate::{BOTH, Bench};
use glam::{Quat, Vec3};
use particle_author::Dimensions;
use particle_core::model::System;
use particle_core::{DrawList, Effect, PlayOptions, Quad, Shading, Simulator, View};
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};

/// How many sets of values each property is tried with.
const ROUNDS: usize = 3;

/// The turbulence pattern is fixed to the field, so it is carried exactly only by a scale about the origin.
fn is_turbulent(specimen: &Specimen) -> bool {
    specimen.row.key.starts_with("turbulence")
}

fn for_each_specimen(rounds: usize, mut test: impl FnMut(Specimen, Bench, &mut TestRng)) {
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

fn play(system: &System, time_ms: f64) -> Simulator {
    let mut simulator = Simulator::new(&Effect::new(system).unwrap(), PlayOptions::seeded(5));
    simulator.seek(time_ms);
    simulator
}

fn draw(system: &System, time_ms: f64, zoom: f32) -> DrawList {
    let mut list = DrawList::default();
    // So close that no quad is widened to a pixel.
    play(system, time_ms).draw(&View::orthographic([1.0, 0.0, 0.0], [0.0, 1.0, 0.0], 1000.0 * zoom), &mut list);
    list
}

fn quads(system: &System, time_ms: f64) -> Vec<Quad> {
    draw(system, time_ms, 1.0).quads().to_vec()
}

/// Whether two quads are shaded alike, whatever their sizes on screen.
fn is_shaded_alike(old: &Shading, new: &Shading) -> bool {
    let phases = |it: &Shading| [it.scroll, it.map_scroll, [it.warp_phase; 2]].concat();
    let amounts = |it: &Shading| [it.span, it.erosion, [it.cell_blend; 2]].concat();
    (old.cell, old.next_cell) == (new.cell, new.next_cell)
        && phases(old).iter().zip(phases(new)).all(|(old, new)| (old - new - (old - new).round()).abs() < 0.01)
        && amounts(old).iter().zip(amounts(new)).all(|(old, new)| (old - new).abs() < 0.01)
}

fn corner(quad: &Quad, at: usize) -> Vec3 {
    Vec3::new(quad.x[at], quad.y[at], quad.z[at])
}

fn area(quads: &[Quad]) -> f32 {
    let diagonal = |quad: &Quad, from: usize| corner(quad, from + 2) - corner(quad, from);
    quads.iter().map(|quad| diagonal(quad, 0).cross(diagonal(quad, 1)).length() / 2.0).sum()
}

/// Asserts that `new` at one time draws what `old` does at another, each corner within `slack` of where it is put.
#[track_caller]
fn assert_draws(name: &str, old: (&System, f64), new: (&System, f64), slack: f32, place: impl Fn(Vec3) -> Vec3) {
    let materials = [old, new].map(|(system, _)| Effect::new(system).unwrap().materials().to_vec());
    assert_eq!(materials[0], materials[1], "{name}");
    // A strip is cut by its size on screen, which must then be the same.
    let scale = place(Vec3::ZERO).distance(place(Vec3::X));
    let [old, new] = [(old, 1.0), (new, 1.0 / scale)].map(|((system, time_ms), zoom)| draw(system, time_ms, zoom));
    let styles = |list: &DrawList| Vec::from_iter(list.batches().iter().map(|it| (it.material, it.additive)));
    assert_eq!(styles(&old), styles(&new), "{name}");
    for batch in old.batches().iter().filter(|batch| batch.material != 0) {
        for (old, new) in old.shading()[batch.quads.clone()].iter().zip(&new.shading()[batch.quads.clone()]) {
            assert!(is_shaded_alike(old, new), "{name}: {old:?} is now {new:?}");
        }
    }
    let [old, new] = [old.quads(), new.quads()];
    assert!(!old.is_empty(), "{name} draws nothing");
    assert_eq!(old.len(), new.len(), "{name}");
    for (old, new) in old.iter().zip(new) {
        let error = (0..4).map(|at| place(corner(old, at)).distance(corner(new, at))).fold(0.0, f32::max);
        let channels = old.colors.as_flattened().iter().zip(new.colors.as_flattened());
        assert!(error <= slack, "{name}: a corner is {error} off");
        assert!(channels.into_iter().all(|(old, new)| old.abs_diff(*new) <= 2), "{name}: {old:?} is now {new:?}");
        // A strip's slice of its sprite is rounded from its length.
        assert!(old.uv.iter().zip(new.uv).all(|(old, new)| old.abs_diff(new) <= 16), "{name}: {old:?} is now {new:?}");
    }
}

/// While the effect emits, and after.
fn times(system: &System) -> [f64; 2] {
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
            assert_draws(&specimen.pointer, (old, time), (new, time), 0.02, |at| pivot + (at - pivot) * scale + offset);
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
                assert_draws(&specimen.pointer, (old, time), (new, time / speed + delay), 0.3, |at| at);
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
        if is_of_world || is_drawn && !specimen.pointer.contains("colliders") {
            return;
        }
        let time = times(&specimen.system)[1];
        // A zigzag in 3D, and an end in a ball, are such draws too.
        if specimen.pointer.contains("/beam/") && dimensions.is_planar() && specimen.row.key != "toSpread" {
            let turn = |at: Vec3| pivot + Quat::from_axis_angle(axis, degrees.to_radians()) * (at - pivot);
            assert_draws(&specimen.pointer, (&specimen.system, time), (&bench.system(), time), 0.02, turn);
        }
        let [old, new] = [specimen.system.clone(), bench.system()].map(|system| play(&system, time).particles());
        assert_eq!(old.len(), new.len(), "{}", specimen.pointer);
        for (old, new) in old.iter().zip(new) {
            let wanted = pivot + Quat::from_axis_angle(axis, degrees.to_radians()) * (Vec3::from(old.position) - pivot);
            assert!(wanted.distance(new.position.into()) < 0.02, "{}", specimen.pointer);
        }
    });
}

#[test]
fn every_field_survives_a_script_is_described_and_can_be_unset_if_it_is_optional() {
    for_each_specimen(1, |Specimen { pointer, row, system }, mut bench, _| {
        let script = bench.workspace.script().unwrap();
        let value = |system: &System| serde_json::to_value(system).unwrap().pointer(&pointer).cloned();
        let rebuilt = Bench::new(bench.workspace.dimensions(), &script).system();
        for time in times(&system) {
            assert_draws(&pointer, (&system, time), (&rebuilt, time), 0.001, |at| at);
        }

        let is_in_list = pointer.matches("/0").count() > usize::from(pointer.starts_with("/emitters"));
        if row.optional && !is_in_list {
            let described =
                |bench: &mut Bench| format!("{:?}", particle_author::describe(&bench.workspace.effect().unwrap()));
            let before = described(&mut bench);
            let scope = if pointer.starts_with("/emitters") { "--emitter a" } else { "" };
            bench.run(&format!("unset {scope} {}", row.key));
            assert_eq!(value(&bench.system()), None, "{pointer}");
            assert_ne!(described(&mut bench), before, "{pointer} is not described");
        }
    });
}
