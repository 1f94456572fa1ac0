//! The quads of one emitter. In these fields a particle of size 1 has a radius of 1.

use crate::support::*;
use particle_core::model::Blend;
use particle_core::{Builtin, Effect, Quad, Sprite};
use serde_json::{Value, json};

fn quad(fields: Value, ms: f64) -> Quad {
    only(quads_at(&solid(fields), ms))
}

fn crowd(look: Value, ms: f64) -> Vec<Quad> {
    quads_at(&solid(json!({"emission": burst(2000), "particle": look})), ms)
}

#[track_caller]
fn lies(quad: Quad, want: [[f32; 3]; 3]) {
    all_near(frame_of(&quad).map(|part| part.to_array()).as_flattened(), want.as_flattened(), 1e-3);
}

#[test]
fn the_radius_is_size_times_two_percent_of_the_largest_extent() {
    let look = json!({"sizeCurve": {"interp": "constant", "from": 1.5, "to": 0}});
    let system = system(json!({"field": {"width": 10, "height": 20, "depth": 200},
        "emitters": [{"position": [1, 2, 3], "particle": look}]}));
    let quad = only(quads_at(&system, 0.0));
    lies(quad, [[1.0, 2.0, 3.0], [6.0, 0.0, 0.0], [0.0, 6.0, 0.0]]);
    assert_eq!(quad.uv, Quad::WHOLE);
}

#[test]
fn stretch_lengthens_along_the_velocity_on_screen() {
    let moving = |direction, stretch| json!({"speed": 5, "direction": direction, "particle": {"stretch": stretch}});
    lies(quad(moving([3, 4, 7], 3.0), 0.0), [[0.0; 3], [0.8, -0.6, 0.0], [1.8, 2.4, 0.0]]);
    for round in [moving([3, 4, 0], 0.5), moving([0, 0, 1], 3.0)] {
        lies(quad(round, 0.0), [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]);
    }
}

#[test]
fn a_streak_trails_by_the_distance_moved_but_never_behind_the_birthplace() {
    let streak = json!({"speed": 20, "particle": {"streakMs": 200}});
    lies(quad(streak.clone(), 500.0), [[0.0, 8.0, 0.0], [1.0, 0.0, 0.0], [0.0, 3.0, 0.0]]);
    lies(quad(streak, 100.0), [[0.0, 1.0, 0.0], [1.0, 0.0, 0.0], [0.0, 2.0, 0.0]]);
}

#[test]
fn rotation_spins_counter_clockwise_from_the_start_angle() {
    let look = json!({"sprite": "star", "angle": 45, "rotation": 90, "aspect": 2});
    lies(quad(json!({"particle": look}), 500.0), [[0.0; 3], [0.0, 2.0, 0.0], [-1.0, 0.0, 0.0]]);
}

#[test]
fn a_stretched_sprite_spins_inside_its_stretch() {
    let fields = json!({"speed": 1, "particle": {"sprite": "star", "angle": 90, "stretch": 3}});
    lies(quad(fields, 0.0), [[0.0; 3], [0.0, 3.0, 0.0], [-1.0, 0.0, 0.0]]);
}

#[test]
fn spreads_vary_size_angle_and_spin() {
    let sines = |look, ms| range(crowd(with(json!({"sprite": "star"}), look), ms).iter().map(|q| frame_of(q)[1].y));
    all_near(sines(json!({"angleSpread": 30}), 500.0), [-0.5, 0.5], 0.01);
    all_near(sines(json!({"rotation": 30, "rotationSpread": 30}), 500.0), [0.0, 0.5], 0.01);
    all_near(range(crowd(json!({"sizeSpread": 0.4}), 0.0).iter().map(|quad| frame_of(quad)[1].x)), [0.6, 1.4], 0.01);
}

#[test]
fn each_particle_keeps_one_colour_of_the_palette() {
    let look = json!({"palette": ["#f00", "#0f0", "#00f"], "colorGradient": [{"color": "#808080", "at": 0}]});
    let quads = crowd(look.clone(), 0.0);
    for color in [[128, 0, 0, 255], [0, 128, 0, 255], [0, 0, 128, 255]] {
        near(share(&quads, |quad| quad.colors[0] == color), 1.0 / 3.0, 0.035);
    }
    assert_eq!(crowd(look, 900.0), quads);
}

#[test]
fn tumbling_narrows_and_twinkling_dims_out_of_step() {
    let tumbling = crowd(json!({"tumble": 360}), 0.0);
    near(share(&tumbling, |quad| frame_of(quad)[1].x < 0.5), 1.0 / 3.0, 0.035);
    all_near(range(tumbling.iter().map(|quad| frame_of(quad)[2].y)), [1.0, 1.0], 1e-5);
    assert_ne!(crowd(json!({"tumble": 360}), 100.0), tumbling);

    let system = solid(json!({"particle": {"twinkle": 0.6, "twinkleRate": 10}}));
    let opacities: Vec<_> = (0..1000).map(|ms| only(at(&system, ms.into())).opacity).collect();
    all_near(range(opacities.clone()), [0.4, 1.0], 0.01);
    near(opacities.windows(2).filter(|pair| pair[0] < 0.7 && pair[1] >= 0.7).count() as f32, 10.0, 3.0);
}

#[test]
fn flipbooks_play_in_reading_order_over_life_or_at_a_rate() {
    let book = |fields| with(json!({"sprite": "sheet", "spriteGrid": [5, 3]}), fields);
    let cell = |quad: &Quad| quad.uv[0] / 13_107 + quad.uv[1] / 21_845 * 5;
    for frame in 0..15 {
        let over_life = quad(json!({"lifetimeMs": 1500, "particle": book(json!({}))}), f64::from(frame) * 100.0);
        let at_rate = quad(json!({"particle": book(json!({"spriteFps": 30}))}), f64::from(frame + 15) / 0.03);
        assert_eq!([cell(&over_life), cell(&at_rate)], [frame; 2]);
    }
    assert_eq!(quad(json!({"particle": book(json!({}))}), 1999.0).uv, [52_428, 43_690, 65_535, 65_535]);
    let random = crowd(book(json!({"spriteRandom": true})), 0.0);
    (0..15).for_each(|want| near(share(&random, |quad| cell(quad) == want), 1.0 / 15.0, 0.02));
    assert_eq!(crowd(book(json!({"spriteRandom": true})), 1500.0), random);
}

#[test]
fn flat_quads_lie_in_their_plane_and_are_foreshortened_in_2d() {
    let flat = |plane| json!({"particle": {"plane": plane}});
    lies(quad(flat("xz"), 0.0), [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 0.0, -1.0]]);
    lies(quad(flat("yz"), 0.0), [[0.0; 3], [0.0, 0.0, -1.0], [0.0, 1.0, 0.0]]);
    lies(only(quads_at(&planar(flat("xz")), 0.0)), [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 0.3, 0.0]]);
}

#[test]
fn a_glow_is_a_soft_additive_halo_behind_its_particle() {
    for spread in [0.0, 1e-6] {
        let look = json!({"glow": 0.4, "blend": "alpha", "intensity": 2, "sizeSpread": spread});
        let system = solid(json!({"particle": look}));
        let list = list_at(&system, 0.0);
        let effect = Effect::new(&system).unwrap();
        let materials =
            list.batches().iter().map(|b| (effect.sprites()[b.sprite as usize].clone(), b.blend, b.intensity));
        let want = [(Sprite::Builtin(Builtin::Soft), Blend::Additive, 1.0), (Sprite::Disc, Blend::Alpha, 2.0)];
        assert_eq!(materials.collect::<Vec<_>>(), want);
        lies(list.quads()[0], [[0.0; 3], [3.0, 0.0, 0.0], [0.0, 3.0, 0.0]]);
        assert_eq!((list.quads()[0].colors[0][3], effect.draw_calls()), (102, 1));
    }
}
