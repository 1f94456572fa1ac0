//! What the draw list says of materials. The pictures that follow from it are tested with the renderers.

use crate::support::*;
use particle_core::model::Blend;
use particle_core::{Builtin, PlayOptions, Quad, Sprite, View};
use serde_json::{Value, json};

fn eroding() -> Value {
    json!({"erodeCurve": {"interp": "linear", "from": 0, "to": 1}})
}

#[test]
fn only_a_material_that_changes_pixels_is_shaded() {
    let list = list_at(&planar(json!({"material": {"additive": 0.25, "layer": 2, "tile": [1, 1]}})), 0.0);
    let batch = &list.batches()[0];
    assert_eq!((batch.material, batch.blend, batch.additive, list.shading().len()), (0, Blend::Alpha, 0.25, 0));
    let list = list_at(&planar(json!({"material": {"additive": 1}, "particle": {"blend": "alpha"}})), 0.0);
    assert_eq!((list.batches()[0].blend, list.batches()[0].additive), (Blend::Additive, 0.0));
}

#[test]
fn erosion_follows_life_and_each_particle_has_its_own_part_of_the_map() {
    let simulator = stepped(&planar(json!({"emission": burst(2), "material": eroding()})), 1, 500.0);
    let list = drawn(&simulator, &View::planar(10.0));
    let params = simulator.effect().materials()[list.batches()[0].material as usize];
    assert_eq!(simulator.effect().sprites()[params.map as usize], Sprite::Builtin(Builtin::Noise));
    let [first, second] = list.shading() else { panic!("{:?}", list.shading()) };
    all_near([first.erosion, first.pixels].as_flattened(), [0.25, 0.25, 20.0, 20.0], 1e-4);
    assert_ne!(first.map_scroll, second.map_scroll);
}

#[test]
fn a_glow_takes_the_ramps_dim_colour_and_fades_as_its_particle_erodes() {
    let ramp = json!({"ramp": [{"color": "#0000ff", "at": 0.3}, {"color": "#ffffff", "at": 1}]});
    let quads = quads_at(&planar(json!({"material": with(eroding(), ramp), "particle": {"glow": 0.8}})), 1000.0);
    assert_eq!(quads[0].colors[0], [0, 0, 255, 102]);
}

#[test]
fn slices_blend_from_the_first_at_birth_to_the_last_at_death() {
    let system = planar(json!({"material": {"cellBlend": true}, "particle": {"sprite": "a", "spriteGrid": [5, 1]}}));
    for (ms, cell, blend) in [(0.0, 0, 0.0), (750.0, 1, 0.5), (1999.0, 3, 0.998)] {
        let shading = list_at(&system, ms).shading()[0];
        assert_eq!([shading.cell[0], shading.next_cell[0]], [cell * 13_107, (cell + 1) * 13_107]);
        near(shading.cell_blend, blend, 1e-3);
    }
}

#[test]
fn scrolling_counts_from_each_birth() {
    let fields = json!({"emission": {"mode": "burst", "count": 1, "atMs": 300}, "material": {"scroll": [0.5, -3]}});
    all_near(list_at(&planar(fields), 800.0).shading()[0].scroll, [0.25, -0.5], 1e-5);
}

#[test]
fn a_particle_that_lasts_the_cycle_hands_over_with_no_jump() {
    let material = json!({"scroll": [0.2, 2.3], "warp": {"amount": 0.1, "speed": -1.4},
        "erodeCurve": {"interp": "constant", "from": 0.5, "to": 0}});
    let mut simulator = play_with(&looping(json!({"lifetimeMs": 1000, "material": material})), PlayOptions::seeded(3));
    let [before, after] = [999.999, 1000.0].map(|ms| {
        simulator.seek(ms);
        let shading = drawn(&simulator, &camera()).shading()[0];
        [shading.scroll[0], shading.scroll[1], shading.map_scroll[0], shading.map_scroll[1], shading.warp_phase]
    });
    for (before, after) in before.into_iter().zip(after) {
        near(before - after, (before - after).round(), 1e-4);
    }
    simulator.seek(1250.0);
    all_near(drawn(&simulator, &camera()).shading()[0].scroll, [0.25, 0.5], 1e-5);
}

#[test]
fn layers_come_before_order_and_depth() {
    let card = |x: u32, z: i32, layer: i32, plane: Value| {
        json!({"name": x.to_string(), "position": [x, 0, z], "material": with(eroding(), json!({"layer": layer})),
            "lifetimeMs": 1000 * (x + 1), "particle": {"blend": "alpha", "plane": plane}})
    };
    for plane in [Value::Null, json!("xy")] {
        let cards =
            [(0, -9, 1), (1, 9, 0), (2, 5, 0), (3, 20, -1)].map(|(x, z, layer)| card(x, z, layer, plane.clone()));
        for (dimensions, want) in [(2, [3.0, 1.0, 2.0, 0.0]), (3, [3.0, 2.0, 1.0, 0.0])] {
            let list =
                drawn(&stepped(&system(json!({"dimensions": dimensions, "emitters": cards})), 1, 600.0), &camera());
            all_near(Vec::from_iter(list.quads().iter().map(|quad: &Quad| frame_of(quad)[0].x)), want, 1e-5);
            // Each quad's shading goes with it.
            all_near(
                Vec::from_iter(list.shading().iter().map(|it| it.erosion[0])),
                want.map(|x| 0.6 / (x + 1.0)),
                1e-4,
            );
        }
    }
}

#[test]
fn alike_materials_share_a_batch() {
    let batches = |second: Value| {
        let emitters = json!([{"material": eroding()}, {"name": "b", "material": second}]);
        list_at(&system(json!({"dimensions": 2, "emitters": emitters})), 0.0).batches().len()
    };
    assert_eq!([eroding(), json!({"cutoff": 0.5}), with(eroding(), json!({"additive": 0.5}))].map(batches), [1, 2, 2]);
}
