//! Joining the draw lists of many plays. The web players' tests draw the tables.

use crate::support::*;
use glam::{Affine3A, Vec3};
use particle_core::batcher::{Batcher, MeshAsset, Part};
use particle_core::{DrawList, Faces, MeshPass};
use serde_json::{Value, json};

/// One still particle for each of these depths, whose red is `10 × (z + 10)`.
fn layers(particles: &[(i32, &str, i32)]) -> DrawList {
    let emitter = |&(z, blend, layer): &(i32, &str, i32)| {
        let color = format!("#{:02x}0000", 10 * (z + 10));
        let particle = json!({"blend": blend, "colorGradient": [{"color": color, "at": 0}]});
        json!({"name": color, "position": [0, 0, z], "speed": 0, "particle": particle, "material": {"layer": layer}})
    };
    scene_at(&system(json!({"emitters": particles.iter().map(emitter).collect::<Value>()})), 0.0)
}

fn meshes(triangles: usize) -> Vec<MeshAsset> {
    (0..4).map(|id| MeshAsset { id, triangles, pictures: 0..0 }).collect()
}

fn join(batcher: &mut Batcher, lists: &[&DrawList], meshes: &[MeshAsset]) -> usize {
    batcher.begin_sorted(Affine3A::from_translation(Vec3::NEG_Z * 100.0));
    for list in lists {
        batcher.add(&Part { list, matrix: Affine3A::IDENTITY, places: &[], meshes, has_quads: true });
    }
    batcher.finish().quads
}

/// The depth of each quad, in drawing order.
fn depths(lists: &[&DrawList]) -> Vec<i32> {
    let mut batcher = Batcher::default();
    let quads = join(&mut batcher, lists, &[]);
    batcher.texels()[5..].chunks(4).take(quads).map(|quad| quad[2][0] as i32 / 10 - 10).collect()
}

#[test]
fn the_quads_of_plays_are_interleaved_by_depth() {
    let smoke = layers(&[(4, "alpha", 0), (-4, "alpha", 0), (0, "alpha", 0)]);
    let sparks = layers(&[(6, "additive", 0), (-2, "additive", 0), (2, "additive", 0)]);
    assert_eq!(depths(&[&smoke, &sparks]), [-4, -2, 0, 2, 4, 6]);
    assert_eq!(depths(&[&sparks, &smoke]), [-4, -2, 0, 2, 4, 6]);
}

#[test]
fn each_play_keeps_its_own_layers() {
    let layered = layers(&[(3, "alpha", 0), (-5, "additive", 1), (-6, "alpha", 2)]);
    let other = layers(&[(0, "alpha", 0), (5, "alpha", 0)]);
    assert_eq!(depths(&[&layered, &other]), [0, 3, -5, -6, 5]);
}

#[test]
fn fifty_plays_take_the_draws_that_one_reports() {
    let emitters = json!([
        {"name": "a", "particle": {"mesh": "rock"}},
        {"name": "b", "particle": {"mesh": "cube", "blend": "alpha", "sprite": "square"}},
        {"name": "c", "particle": {"mesh": "rock", "sprite": "noise"}},
        {"name": "d", "particle": {"sprite": "smoke", "glow": 0.5}},
    ]);
    let system = system(json!({"emitters": emitters}));
    let list = scene_at(&system, 0.0);
    let mut batcher = Batcher::default();
    assert_eq!(join(&mut batcher, &[&list; 50], &meshes(12)), 100);
    let runs: Vec<_> = batcher.mesh_runs().iter().map(|run| (run.instances.clone(), run.pass, run.faces)).collect();
    let expected = [
        (0..100, MeshPass::Opaque, Faces::Both),
        (100..150, MeshPass::BeforeQuads, Faces::Back),
        (150..200, MeshPass::AfterQuads, Faces::Front),
    ];
    assert_eq!(runs, expected);
    assert_eq!(play(&system).effect().draw_calls(), 1 + runs.len());
}

#[test]
fn both_sides_of_a_translucent_mesh_are_cut_alike_to_the_triangles_of_a_play() {
    let list = scene_at(
        &solid(json!({"emission": burst(30), "particle": {"mesh": "cube", "blend": "alpha", "sprite": "square"}})),
        0.0,
    );
    let mut batcher = Batcher::default();
    join(&mut batcher, &[&list; 2], &meshes(100_000));
    let counts: Vec<_> = batcher.mesh_runs().iter().map(|run| run.instances.len()).collect();
    assert_eq!((counts, batcher.has_cut_meshes()), (vec![40, 40], true));
}

#[test]
fn a_table_is_never_taller_than_a_texture_can_be() {
    let list = scene_at(&solid(json!({"emission": burst(10_000)})), 0.0);
    let mut batcher = Batcher::default();
    let quads = join(&mut batcher, &[&list; 220], &[]);
    assert!((2_000_000..2_200_000).contains(&quads) && batcher.texels().len() <= 1024 * 8192, "{quads}");
}

#[test]
fn a_table_allocates_nothing_the_second_time() {
    let quads = layers(&[(4, "alpha", 0), (-4, "additive", 0)]);
    let glass = scene_at(
        &solid(json!({"emission": burst(9), "particle": {"mesh": "cube", "blend": "alpha", "sprite": "square"}})),
        0.0,
    );
    let (mut batcher, meshes) = (Batcher::default(), meshes(12));
    let mut frame = || assert_eq!(join(&mut batcher, &[&quads, &glass, &quads, &glass], &meshes), 4);
    frame();
    assert_eq!(allocation_counter::measure(frame).count_total, 0);
}
