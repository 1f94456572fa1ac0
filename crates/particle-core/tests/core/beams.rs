//! Beams, bolts and their children.

use crate::support::*;
use glam::Vec3;
use particle_core::model::{Beam, Emission, Emitter};
use particle_core::ops::Operation;
use particle_core::{PlayOptions, Quad, View, project};
use serde_json::{Value, json};

/// A beam along x, from 10 to 110. With a sprite, it has no caps.
fn beam(fields: Value) -> Value {
    json!({"beam": with(json!({"from": [10, 0, 0], "to": [110, 0, 0], "width": 2}), fields), "particle": {"sprite": "ribbon"}})
}

fn middle_line(quads: &[Quad]) -> Vec<Vec3> {
    quads.iter().flat_map(ribs_of).map(|rib| rib.0).collect()
}

#[test]
fn a_beam_joins_its_ends_at_its_width_whatever_the_forces() {
    let mut system = planar(with(beam(json!({})), json!({"speed": 50, "position": [3, 9, 0]})));
    system.forces.gravity = Some(90.0);
    let quads = quads_at(&system, 900.0);
    all_near(range(quads.iter().flat_map(|quad| quad.x)), [10.0, 110.0], 1e-4);
    all_near(range(quads.iter().flat_map(|quad| quad.y)), [-1.0, 1.0], 1e-4);
    assert_eq!(project(&system).total, 1);
}

#[test]
fn its_size_multiplies_its_width_and_a_plain_one_fades_beyond_its_ends() {
    let look = json!({"particle": {"sizeCurve": {"interp": "linear", "from": 1, "to": 5}}});
    let quads = quads_at(&planar(with(beam(json!({})), look)), 1000.0);
    all_near(range(quads.iter().flat_map(|quad| quad.y)), [-3.0, 3.0], 1e-3);
    all_near(range(quads.iter().flat_map(|quad| quad.x)), [7.0, 113.0], 1e-3);
    assert_eq!([quads[0].colors[1][3], quads[quads.len() - 1].colors[0][3]], [0, 0]);
}

#[test]
fn a_bend_moves_its_middle() {
    for point in middle_line(&quads_at(&planar(beam(json!({"bend": [0, 20, 0]}))), 0.0)) {
        near(point.y, 20.0 * (1.0 - (point.x - 60.0) * (point.x - 60.0) / 2500.0), 1e-3);
    }
}

#[test]
fn a_bolt_keeps_its_ends_and_its_jitter_and_differs_with_the_seed() {
    let mut seen = Vec::new();
    for seed in 0..50 {
        let simulator = play_with(&solid(beam(json!({"jitter": 8}))), PlayOptions::seeded(seed));
        let line = middle_line(drawn(&simulator, &camera()).quads());
        vector_near(line[1], [110.0, 0.0, 0.0], 1e-3);
        vector_near(line[line.len() - 2], [10.0, 0.0, 0.0], 1e-3);
        // A rib that is shortened at a sharp turn has its middle a little outside it.
        let furthest = range(line.iter().map(|point| point.with_x(0.0).length()))[1];
        assert!((3.0..8.3).contains(&furthest) && !seen.contains(&line), "seed {seed}: {furthest}");
        seen.push(line);
    }
}

#[test]
fn a_bolt_holds_its_shape_until_it_rejitters_and_its_end_for_life() {
    let system = planar(beam(json!({"jitter": 8, "rejitterMs": 100, "toSpread": 10})));
    let [first, held, next] = [0.0, 99.0, 100.0].map(|ms| middle_line(&quads_at(&system, ms)));
    assert!(first == held && first != next);
    vector_near(first[1], next[1], 1e-4);
    assert!((0.01..=10.0).contains(&first[1].distance(Vec3::X * 110.0)));
}

#[test]
fn each_fork_leaves_the_trunk_and_is_thinner() {
    let trunk = quads_at(&planar(beam(json!({"jitter": 8}))), 0.0);
    let forked = quads_at(&planar(beam(json!({"jitter": 8, "forks": 3}))), 0.0);
    let (forks, rest) = forked.split_at(forked.len() - trunk.len());
    assert_eq!(rest, trunk);
    let ribs: Vec<_> = forks.iter().map(|quad| ribs_of(quad)[0]).collect();
    let roots = ribs.iter().filter(|rib| middle_line(&trunk).iter().any(|point| point.distance(rib.0) < 1e-3));
    assert_eq!(roots.count(), 3);
    assert!(ribs.iter().all(|rib| rib.1 < 2.0));
}

#[test]
fn children_are_born_along_a_bolt_or_at_either_end() {
    let born = |place: &str| {
        let link = json!({"trigger": "birth", "place": place});
        positions(&children(at(&family(beam(json!({"jitter": 8})), link, json!({"emission": burst(400)})), 0.0)))
    };
    born("start").into_iter().for_each(|position| vector_near(position, [10.0, 0.0, 0.0], 1e-4));
    born("end").into_iter().for_each(|position| vector_near(position, [110.0, 0.0, 0.0], 1e-4));

    let along = born("along");
    near(share(&along, |position| position.x < 60.0), 0.5, 0.12);
    let segments: Vec<_> = quads_at(&solid(beam(json!({"jitter": 8}))), 0.0).iter().map(ribs_of).collect();
    for at in along {
        let detour = |[a, b]: &[(Vec3, f32); 2]| a.0.distance(at) + at.distance(b.0) - a.0.distance(b.0);
        assert!(range(segments.iter().map(detour))[0] < 1e-3, "{at} is off the bolt");
    }
}

#[test]
fn a_child_beam_starts_at_its_parent() {
    let parent = json!({"position": [0, 30, 0], "lifetimeMs": 10});
    let line = middle_line(&quads_at(&family(parent, json!({}), beam(json!({}))), 20.0));
    vector_near(line[1], [100.0, 30.0, 0.0], 1e-4);
    vector_near(line[line.len() - 2], [0.0, 30.0, 0.0], 1e-4);
}

#[test]
fn a_beam_that_passes_the_camera_keeps_its_side() {
    let system = solid(beam(json!({"from": [5, 0, 0], "to": [5, 0, 200]})));
    let list = drawn(&play(&system), &camera());
    assert!(list.quads().len() >= 31);
    list.quads().iter().for_each(|quad| all_near(quad.y.map(f32::abs), [1.0; 4], 1e-3));
    assert!(list.quads().iter().all(|quad| quad.y == list.quads()[0].y));
}

#[test]
fn a_crowd_of_forked_bolts_keeps_to_the_allowance() {
    let crowd = json!({"emission": burst(10_000), "particle": {"glow": 0.5}});
    let system = planar(with(beam(json!({"jitter": 8, "forks": 16})), crowd));
    let quads = drawn(&play(&system), &View::planar(4.0)).quads().len() as u64;
    assert!(quads > 100_000 && quads <= project(&system).quads && project(&system).quads <= 262_144);
}

#[test]
fn a_base_player_draws_a_streak_between_its_ends() {
    let mut def = Emitter::new("a", Emission::burst(1, 0.0), 500.0);
    def.beam = Some(Beam::new([10.0, 0.0, 0.0], [110.0, 0.0, 0.0], 2.0));
    let mut system = system(json!({}));
    system.apply(&Operation::AddEmitter { def: Box::new(def) }).unwrap();
    system.emitters[0].beam = None;
    all_near(range(only(quads_at(&system, 100.0)).x), [10.0, 110.0], 0.01);
}

#[test]
fn a_sprite_is_not_skewed_where_a_beam_tapers() {
    let flare =
        json!({"interp": "linear", "from": 0.1, "to": 1, "keys": [{"at": 0, "value": 0.1}, {"at": 0.3, "value": 1}]});
    let look = json!({"particle": {"sprite": "ribbon", "trailWidthCurve": flare}});
    let list = drawn(&play(&planar(with(beam(json!({"width": 30})), look))), &View::planar(5.0));
    // The two triangles of a quad put the sprite's middle a quarter of its taper off the line.
    let skews = list.quads().iter().map(ribs_of).map(|[bottom, top]| (bottom.1 - top.1).abs() / 4.0 * 5.0);
    assert!(range(skews)[1] < 0.55 && list.quads().len() < 200, "{} quads", list.quads().len());
}

#[test]
fn a_wide_glow_follows_a_bolt_as_round_halos_and_a_straight_beam_as_a_strip() {
    let glowing = json!({"particle": {"glow": 0.5, "glowSize": 8}});
    let list = list_at(&planar(with(beam(json!({"jitter": 8})), glowing.clone())), 0.0);
    let line = middle_line(&batch_quads(&list, 1));
    for [centre, right, up] in batch_quads(&list, 0).iter().map(frame_of) {
        all_near([right.length(), up.length()], [8.0; 2], 1e-3);
        assert!(line.iter().any(|point| point.distance(centre) < 4.0));
    }
    let glow = batch_quads(&list_at(&planar(with(beam(json!({})), glowing)), 0.0), 0);
    all_near(range(glow.iter().flat_map(|quad| quad.x)), [2.0, 118.0], 1e-3);
    assert_eq!([glow[0].uv, glow[1].uv], [[0, 0, 65_535, 32_767], [0, 32_767, 65_535, 32_767]]);
}

#[test]
fn beams_with_one_seed_share_their_zigzag() {
    for (seed, alike) in [(json!(4), true), (Value::Null, false)] {
        let bolt = |name: &str| with(beam(json!({"jitter": 8, "forks": 2})), json!({"name": name, "seed": seed}));
        let quads = quads_at(&system(json!({"emitters": [bolt("core"), bolt("outline")]})), 0.0);
        let (first, second) = quads.split_at(quads.len() / 2);
        assert_eq!(first == second, alike);
    }
}

#[test]
fn a_core_stays_over_its_sheath_from_any_side() {
    let flare = json!({"interp": "linear", "from": 0.2, "to": 1});
    let sheath = with(beam(json!({"width": 6})), json!({"particle": {"blend": "alpha", "trailWidthCurve": flare}}));
    let simulator = play(&system(json!({"emitters": [sheath, with(beam(json!({})), json!({"name": "core"}))]})));
    for right in [[0.6, 0.0, 0.8], [0.6, 0.0, -0.8], [-1.0, 0.0, 0.0]] {
        let list = drawn(&simulator, &View::orthographic(right, [0.0, 1.0, 0.0], 8.0));
        assert_eq!(Vec::from_iter(list.batches().iter().map(|batch| batch.declared)), [true, false]);
    }
}
