//! What materials must do, worked out from their meaning rather than from a picture.

use crate::pixels::{Pixels, assert_near};
use crate::support::*;
use particle_render::Image;
use serde_json::{Value, json};

on_both_back_ends!(
    an_erosion_of_0_keeps_all_of_the_sprite,
    an_erosion_of_1_draws_nothing,
    more_erosion_never_brings_a_pixel_back,
    additive_shares_of_0_and_1_are_the_two_blends,
    an_additive_share_covers_that_much_less,
    a_ramp_gives_each_brightness_its_colour,
    a_scrolling_loop_is_seamless,
    a_strip_has_no_seams,
    extreme_materials_are_harmless,
);

const MAPS: [&str; 3] = ["noise", "cells", "streaks"];

/// It is larger than its sprite, so that with or without a material it shows the finest mip level.
fn puff(look: Value, material: Value) -> Value {
    with(dot([50; 3], 70.0, "#fa6", look), json!({"material": material}))
}

fn draw(renderer: &mut Renderer, emitter: Value) -> Image {
    renderer.at(&preview(&flat([emitter]), on(DUSK)), 300.0)
}

fn eroded(erosion: f64, map: &str) -> Value {
    json!({"erodeCurve": constant(erosion), "erodeMap": map, "erodeSoftness": 0.3, "erodeSweep": [0.2, -0.4],
        "erodeEdge": {"color": "#0f0", "width": 0.2}})
}

#[track_caller]
fn assert_alike(a: &Image, b: &Image, tolerance: u8) {
    a.pixels().iter().zip(b.pixels()).for_each(|(&a, &b)| assert_near(a, b, tolerance));
}

fn an_erosion_of_0_keeps_all_of_the_sprite(renderer: &mut Renderer) {
    for look in [json!({}), json!({"sprite": "smoke", "blend": "alpha"}), json!({"sprite": "star"})] {
        let whole = draw(renderer, puff(look.clone(), json!({})));
        for map in MAPS {
            assert_alike(&draw(renderer, puff(look.clone(), eroded(0.0, map))), &whole, 2);
        }
    }
}

fn an_erosion_of_1_draws_nothing(renderer: &mut Renderer) {
    for map in MAPS {
        let image = draw(renderer, puff(json!({"sprite": "square", "intensity": 16}), eroded(1.0, map)));
        assert!(image.pixels().iter().all(|&pixel| pixel == [20, 24, 40, 255]), "{map}");
    }
}

fn more_erosion_never_brings_a_pixel_back(renderer: &mut Renderer) {
    let material = |step: u8| json!({"erodeCurve": constant(f64::from(step) / 5.0)});
    let steps = [1, 2, 3, 4].map(|step| draw(renderer, puff(json!({"sprite": "square"}), material(step))));
    for pair in steps.windows(2) {
        assert!(pair[0].pixels().iter().zip(pair[1].pixels()).all(|(before, after)| after[0] <= before[0]));
        assert_ne!(pair[0], pair[1]);
    }
}

fn additive_shares_of_0_and_1_are_the_two_blends(renderer: &mut Renderer) {
    for material in [json!({}), eroded(0.4, "noise")] {
        for (share, blend, other) in [(0, "alpha", "additive"), (1, "additive", "alpha")] {
            let shared = puff(json!({"blend": other}), with(material.clone(), json!({"additive": share})));
            assert_eq!(draw(renderer, shared), draw(renderer, puff(json!({"blend": blend}), material.clone())));
        }
    }
}

fn an_additive_share_covers_that_much_less(renderer: &mut Renderer) {
    for material in [json!({"additive": 0.25}), json!({"additive": 0.25, "cutoff": 0.5})] {
        let square = dot([50; 3], 10.0, "#402000", json!({"sprite": "square"}));
        let image = renderer.at(&preview(&flat([with(square, json!({"material": material}))]), on(DAYLIGHT)), 0.0);
        assert_near(image.pixel(50, 50), [0x40 + 0xc8 / 4, 0x20 + 0xd0 / 4, 0xb0 / 4, 255], 1);
    }
}

fn a_ramp_gives_each_brightness_its_colour(renderer: &mut Renderer) {
    let ramp = json!([{"color": "#f00", "at": 0.2}, {"color": "#00f", "at": 0.7}]);
    // The disc's brightness falls from 1 to 0 over 40 pixels, so these columns have about 0.86, 0.45 and 0.14.
    let columns = [55, 71, 84];
    for (steps, middle) in [(false, [121, 0, 134, 255]), (true, [255, 0, 0, 255])] {
        let material = json!({"ramp": ramp, "rampSteps": steps, "cutoff": 0.05, "additive": 0});
        let image = draw(renderer, with(dot([50; 3], 20.0, "#fff", json!({})), json!({"material": material})));
        for (column, expected) in columns.into_iter().zip([[0, 0, 255, 255], middle, [255, 0, 0, 255]]) {
            assert_near(image.pixel(column, 50), expected, 2);
        }
    }
}

fn a_scrolling_loop_is_seamless(renderer: &mut Renderer) {
    // None of these rates fits the loop a whole number of times.
    let material = json!({"scroll": [0.7, -1.3], "warp": {"amount": 0.1, "speed": 1.6}, "erodeCurve": constant(0.3),
        "erodeScroll": [0, 2.4]});
    let flame = dot([50; 3], 20.0, "#fa6", json!({"sprite": "flame"}));
    let steady = json!({"material": material, "lifetimeMs": 1000});
    let stream = json!({"material": material, "lifetimeMs": 700, "emission": {"mode": "rate", "rate": 3}});
    for emitter in [steady, stream] {
        let system = with(flat([with(flame.clone(), emitter)]), json!({"loop": true}));
        let preview = preview(&system, on(BLACK));
        let [early, middle, next_cycle] = [100.0, 500.0, 1100.0].map(|time| renderer.at(&preview, time));
        assert!(early.error(&middle) > 100.0);
        assert_alike(&early, &next_cycle, 1);
    }

    let system = with(flat([with(flame, json!({"material": material, "lifetimeMs": 1000}))]), json!({"loop": true}));
    let preview = preview(&system, on(BLACK));
    let [first, second, last] = [0.5, 1.5, 999.5].map(|time| renderer.at(&preview, time));
    assert!(last.error(&first) < 2.0 * first.error(&second), "the last moment does not lead into the first");
}

fn a_strip_has_no_seams(renderer: &mut Renderer) {
    let path = [(0, [10, 20, 0]), (300, [50, 70, 0]), (600, [90, 30, 0])];
    let path = path.map(|(at, position)| json!({"atMs": at, "position": position}));
    let motion = json!({"emission": {"mode": "rate", "rate": 50}, "path": path, "pathSmooth": true,
        "material": {"cutoff": 0.01, "filter": "nearest"}});
    let strip = with(dot([0; 3], 3.0, "#646464", json!({"strip": true, "sprite": "ribbon"})), motion);
    let image = renderer.at(&preview(&flat([strip]), on(BLACK)), 600.0);

    let is_lit = |x, y| image.pixel(x, y)[0] > 50;
    assert!(image.pixels().iter().filter(|pixel| pixel[0] > 50).count() > 900);
    assert!(image.pixels().iter().all(|pixel| pixel[0] <= 101), "two quads overlap");
    for (x, y) in (1..99).flat_map(|x| (1..99).map(move |y| (x, y))) {
        let is_between = is_lit(x - 1, y) && is_lit(x + 1, y) && is_lit(x, y + 1) && is_lit(x, y - 1);
        assert!(is_lit(x, y) || !is_between, "there is a gap at {x}, {y}");
    }
}

fn extreme_materials_are_harmless(renderer: &mut Renderer) {
    let most = particle_core::limits::REPEATS;
    let ramp = json!([{"color": "#f00", "at": 0.5}, {"color": "#0f0", "at": 0.5}]);
    for repeats in [0.0, most] {
        let material = json!({"tile": [repeats, most], "scroll": [most, -most], "warp": {"amount": 0.5, "speed": most},
            "erodeCurve": constant(0.2), "erodeSoftness": 0, "erodeSweep": [1, -1], "ramp": ramp, "cellBlend": true});
        let look = json!({"sprite": "noise", "spriteGrid": [64, 3], "plane": "xz"});
        for size in [0.01, 20.0, 1e6] {
            let emitter = with(dot([50; 3], size, "#fff", look.clone()), json!({"material": material}));
            let image = renderer.at(&preview(&solid([emitter]), on(BLACK)), 700.0);
            assert!(image.pixels().iter().all(|pixel| pixel[2] == 0), "{repeats} repeats at size {size}");
            assert!(size != 20.0 || image.lit().is_some(), "{repeats} repeats at size {size}");
        }
    }
}
