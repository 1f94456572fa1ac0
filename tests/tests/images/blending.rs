//! The values of single pixels, worked out from the rules rather than from a picture.

use crate::pixels::{Pixels, assert_near, painted};
use crate::support::*;
use particle_core::model::Color;
use particle_render::{Angle, Options};
use serde_json::{Value, json};

on_both_back_ends!(
    half_opacity_is_half_as_bright,
    the_disc_falls_linearly_to_its_rim,
    faint_layers_add_up,
    motes_show_on_their_own_side_of_a_decal,
    a_large_picture_has_no_seams,
    a_tall_sprite_keeps_every_row,
    light_is_clamped_before_smoke_covers_it,
    clear_particles_in_front_hide_nothing,
    black_texels_add_no_alpha,
    a_transparent_picture_over_black_is_the_picture_on_black,
    a_still_particle_under_every_force_is_visible,
    a_ribbon_has_no_seams,
    a_tiny_particle_fades_instead_of_flickering,
    wild_quads_are_harmless,
    any_size_shows_the_same_thing,
);

fn half_opacity_is_half_as_bright(renderer: &mut Renderer) {
    for look in [json!({}), json!({"blend": "alpha"}), json!({"sprite": "circle"})] {
        let particle = dot([50; 3], 100.0, "#fff", with(look, json!({"opacityCurve": constant(0.5)})));
        for system in [flat([particle.clone()]), solid([particle])] {
            assert_near(renderer.at(&preview(&system, on(BLACK)), 0.0).pixel(50, 50), [128, 128, 128, 255], 2);
        }
    }
}

fn the_disc_falls_linearly_to_its_rim(renderer: &mut Renderer) {
    let image = renderer.at(&preview(&flat([dot([40, 70, 0], 12.0, "#f80", json!({}))]), on(BLACK)), 0.0);
    for (x, y) in (0..100).flat_map(|x| (0..100).map(move |y| (x, y))) {
        let alpha = (1.0 - (f64::from(x) - 39.5).hypot(f64::from(y) - 29.5) / 24.0).max(0.0);
        assert_near(image.pixel(x, y), [255.0 * alpha, 136.0 * alpha, 0.0, 255.0].map(|level| level.round() as u8), 1);
    }
}

fn faint_layers_add_up(renderer: &mut Renderer) {
    let mut stack = |count, color, opacity: f64, blend| {
        let look = json!({"sprite": "square", "blend": blend, "opacityCurve": constant(opacity / 255.0)});
        let layers = with(dot([50; 3], 4.0, color, look), json!({"emission": burst(count, 0)}));
        renderer.at(&preview(&solid([layers]), on(BLACK)), 0.0).pixel(50, 50)
    };
    // Each layer adds half a level of blue, and then a sixteenth.
    assert_near(stack(400, "#ff4010", 8.0, "additive"), [255, 255, 201, 255], 2);
    assert_near(stack(2000, "#ff4010", 1.0, "additive"), [255, 255, 125, 255], 2);
    // 400 layers leave a fifth of the background.
    assert_near(stack(400, "#ff4010", 1.0, "alpha"), [202, 51, 13, 255], 2);
}

fn motes_show_on_their_own_side_of_a_decal(renderer: &mut Renderer) {
    let decal = dot([50, 30, 50], 22.0, "#400", json!({"sprite": "circle", "plane": "xz", "blend": "alpha"}));
    let motes = |y| {
        let spread = json!({"shape": "disc", "extent": {"radius": 25, "size": [1, 1, 1]}, "emission": burst(24, 0)});
        with(dot([50, y, 50], 1.5, "#0f0", json!({})), spread)
    };
    for angle in [Angle::Iso, Angle::Top] {
        for time_ms in [0.0, 150.0, 400.0, 700.0] {
            let mut greens = |emitters: &[Value]| -> Vec<u8> {
                let preview = preview(&solid(emitters.to_vec()), Options { angle, orbit: true, ..on(BLACK) });
                renderer.at(&preview, time_ms).pixels().iter().map(|pixel| pixel[1]).collect()
            };
            let alone = greens(&[motes(33)]);
            assert!(alone.iter().any(|&green| green > 100));
            assert!(greens(&[motes(33), decal.clone()]) == alone, "{angle:?} at {time_ms} ms");
            assert!(greens(&[decal.clone(), motes(27)]).iter().all(|&green| green == 0), "{angle:?} at {time_ms} ms");
        }
    }
}

/// wgpu draws it in tiles, and an animation's later frames start part-way through one.
fn a_large_picture_has_no_seams(renderer: &mut Renderer) {
    let system = with(solid([dot([90, 10, 10], 14.0, "#f80", json!({}))]), json!({"fps": 2}));
    let preview = preview(&system, Options { size: 1300, angle: Angle::Front, ..on(BLACK) });
    let still = renderer.at(&preview, 0.0);
    for (pixel, index) in still.pixels().iter().zip(0..) {
        let radius = (f64::from(index % 1300) - 1169.5).hypot(f64::from(index / 1300) - 1169.5);
        assert!((f64::from(pixel[0]) - 255.0 * (1.0 - radius / 364.0).max(0.0)).abs() < 1.0, "pixel {index}");
    }
    assert!(crate::animations::apng(renderer, &preview).frames[2] == still);
}

/// wgpu uploads it in strips.
fn a_tall_sprite_keeps_every_row(renderer: &mut Renderer) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("ramp.png"), painted(2, 1200, |_, y| [(y / 5) as u8, 0, 0, 255]).to_png())
        .unwrap();
    let system = flat([dot([50; 3], 25.0, "#fff", json!({"sprite": "ramp"}))]);
    let image = renderer.at(&preview_in(folder.path(), &system, Options { size: 1200, ..on(BLACK) }), 0.0);
    (0..1200).for_each(|y| assert_near(image.pixel(600, y), [(y / 5) as u8, 0, 0, 255], 1));
}

fn light_is_clamped_before_smoke_covers_it(renderer: &mut Renderer) {
    let light = dot([50; 3], 20.0, "#fff", json!({"sprite": "square", "intensity": 8}));
    let smoke =
        dot([50; 3], 20.0, "#000", json!({"sprite": "square", "blend": "alpha", "opacityCurve": constant(0.75)}));
    let image = renderer.at(&preview(&flat([light.clone(), light, smoke]), on(BLACK)), 0.0);
    assert_near(image.pixel(50, 50), [64, 64, 64, 255], 1);
}

fn clear_particles_in_front_hide_nothing(renderer: &mut Renderer) {
    let behind = dot([50; 3], 10.0, "#f80", json!({}));
    let alone = renderer.at(&preview(&solid([behind.clone()]), on(DUSK)), 0.0);
    for blend in ["additive", "alpha"] {
        let ghost = dot([80, 75, 80], 20.0, "#fff", json!({"blend": blend, "opacityCurve": constant(0.0)}));
        assert!(renderer.at(&preview(&solid([ghost, behind.clone()]), on(DUSK)), 0.0) == alone);
    }
}

fn black_texels_add_no_alpha(renderer: &mut Renderer) {
    let folder = tempfile::tempdir().unwrap();
    let sprite = painted(16, 16, |x, _| if x < 8 { [0, 0, 0, 255] } else { [0, 100, 0, 255] });
    std::fs::write(folder.path().join("half.png"), sprite.to_png()).unwrap();
    let mut draw = |blend| {
        let system = flat([dot([50; 3], 25.0, "#fff", json!({"sprite": "half", "blend": blend}))]);
        let image = renderer.at(&preview_in(folder.path(), &system, clear()), 0.0);
        [image.pixel(20, 50), image.pixel(80, 50)]
    };
    assert_eq!(draw("additive"), [[0; 4], [0, 255, 0, 100]]);
    assert_eq!(draw("alpha"), [[0, 0, 0, 255], [0, 100, 0, 255]]);
}

fn a_transparent_picture_over_black_is_the_picture_on_black(renderer: &mut Renderer) {
    let transparent = renderer.at(&preview(&campfire(), clear()), 300.0);
    assert_eq!(transparent.pixel(0, 99), [0; 4]);
    assert!(transparent.flattened() == renderer.at(&preview(&campfire(), on(BLACK)), 300.0));
}

fn a_still_particle_under_every_force_is_visible(renderer: &mut Renderer) {
    let particle =
        with(dot([50; 3], 4.0, "#fff", json!({"stretch": 3})), json!({"forces": {"radial": 9, "vortex": 9}}));
    for system in [flat([particle.clone()]), solid([particle])] {
        for time_ms in [0.0, 100.0] {
            assert!(renderer.at(&preview(&system, on(BLACK)), time_ms).pixel(50, 50)[0] > 150);
        }
    }
}

/// A gap between two quads would be a dark pixel, and an overlap a bright one.
fn a_ribbon_has_no_seams(renderer: &mut Renderer) {
    let look = json!({"trailMs": 900, "trailWidth": 20, "opacityCurve": constant(0.5)});
    for direction in [[1, 0, 0], [1, 1, 0], [0, 1, 0]] {
        // The joints fall exactly on pixels' centres, where ties are decided.
        let start = json!({"position": [10.5, 10.5, 0], "speed": 90, "direction": direction});
        let image =
            renderer.at(&preview(&flat([with(dot([0; 3], 0.5, "#fff", look.clone()), start)]), on(BLACK)), 900.0);
        let along: Vec<_> =
            (20..55).map(|step| image.pixel(10 + step * direction[0], 89 - step * direction[1])[0]).collect();
        assert!(
            along[0] > 10 && along.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 4),
            "{direction:?}: {along:?}"
        );
    }
}

fn a_tiny_particle_fades_instead_of_flickering(renderer: &mut Renderer) {
    let drifting = with(dot([50; 3], 0.3, "#fff", json!({})), json!({"speed": 1, "direction": [1, 0.6, 0]}));
    let preview = preview(&flat([drifting]), on(BLACK));
    for step in 0..12 {
        let light: u32 =
            renderer.at(&preview, f64::from(step) * 100.0).pixels().iter().map(|pixel| u32::from(pixel[0])).sum();
        // A cone of radius 0.6 and height 255 has a volume of 96.
        assert!((80..=112).contains(&light), "{light} at step {step}");
    }
}

fn wild_quads_are_harmless(renderer: &mut Renderer) {
    let witness = dot([50; 3], 10.0, "#0f0", json!({}));
    let alone = renderer.at(&preview(&solid([witness.clone()]), on(BLACK)), 500.0);
    for look in [json!({}), json!({"sprite": "star", "rotation": 50}), json!({"plane": "xz"}), json!({"trailMs": 300})]
    {
        let red = |at, size, changes: Value| with(dot(at, size, "#f00", look.clone()), changes);
        let wild = [
            red([900, 800, 900], 10.0, json!({})),
            red([50; 3], 3e38, json!({})),
            red([50; 3], 1e9, json!({})),
            red([50; 3], 1e-30, json!({})),
            red([50; 3], 5.0, json!({"speed": 3e38, "forces": {"radial": 3e38}})),
            red([50; 3], 5.0, json!({"speed": 700, "direction": [1, 0.85, 1]})),
        ];
        let image = renderer.at(&preview(&solid(wild.into_iter().chain([witness.clone()])), on(BLACK)), 500.0);
        assert!(image.pixels().iter().zip(alone.pixels()).all(|(a, b)| a[1..] == b[1..]), "{look}");
    }
    let vast = renderer.at(&preview(&flat([dot([50; 3], 1e5, "#f00", json!({}))]), on(BLACK)), 0.0);
    assert!(vast.pixels().iter().all(|&pixel| pixel == [255, 0, 0, 255]));
}

fn any_size_shows_the_same_thing(renderer: &mut Renderer) {
    let system = flat([dot([50; 3], 1000.0, "#804020", json!({"sprite": "square"}))]);
    for size in [1, 2, 3, 5, 33, 257] {
        let image = renderer.at(&preview(&system, Options { size, ..on(Color([1, 2, 3])) }), 0.0);
        assert!(image == painted(size, size, |_, _| [129, 66, 35, 255]), "{size} pixels");
    }
}
