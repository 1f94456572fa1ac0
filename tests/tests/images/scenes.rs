//! What meshes, lights and depth must do, worked out from their meaning rather than from a picture.

use crate::animations::apng;
use crate::golden;
use crate::pixels::{Pixels, assert_near};
use crate::support::*;
use particle_core::Daylight;
use particle_core::model::Color;
use particle_render::backend::Scene;
use particle_render::{Angle, Backend, BakeOptions, Error, Image, Job, Options, Preview, Software};
use serde_json::{Value, json};

on_both_back_ends!(
    a_face_has_the_colour_that_its_normal_gives,
    a_point_light_falls_off_as_it_is_documented,
    a_fresnel_clears_the_middle_and_keeps_the_rim,
    a_soft_edge_fades_by_its_gap,
    a_mesh_hides_only_what_is_behind_it,
    a_translucent_mesh_has_no_seams,
    a_mesh_around_the_camera_covers_each_pixel_once,
    an_opaque_mesh_is_solid_and_fades_by_dither,
    extreme_meshes_are_harmless,
    an_animation_of_a_scene_is_its_stills,
    a_free_camera_looks_at_a_scene,
);

/// A pixel to a unit, with x to the right and y up.
fn front() -> Options {
    Options { angle: Angle::Front, ..on(BLACK) }
}

fn draw(renderer: &mut Renderer, emitters: impl IntoIterator<Item = Value>, options: Options) -> Image {
    renderer.at(&preview(&solid(emitters), options), 100.0)
}

fn shaded(emitter: Value, material: Value) -> Value {
    with(emitter, json!({"material": material}))
}

/// Its front is the square from 10 to 90, at z = 50.
fn wall(color: &str) -> Value {
    dot([50, 50, 10], 20.0, color, json!({"mesh": "cube"}))
}

fn daylight(normal: [f32; 3]) -> [f32; 3] {
    let Daylight { sky, ground, sun_direction, sun_color, .. } = Daylight::PREVIEW;
    let sun = (0..3).map(|axis| normal[axis] * sun_direction[axis]).sum::<f32>().max(0.0);
    [0, 1, 2].map(|at| ground[at] + (sky[at] - ground[at]) * (normal[1] + 1.0) / 2.0 + sun_color[at] * sun)
}

/// A grey of this level, in this light.
fn in_light(level: f32, light: [f32; 3]) -> [u8; 4] {
    let [r, g, b] = light.map(|light| (level * light.sqrt()).round() as u8);
    [r, g, b, 255]
}

fn a_face_has_the_colour_that_its_normal_gives(renderer: &mut Renderer) {
    for (angle, normal) in
        [(Angle::Front, [0.0, 0.0, 1.0]), (Angle::Side, [1.0, 0.0, 0.0]), (Angle::Top, [0.0, 1.0, 0.0])]
    {
        let cube = dot([50; 3], 10.0, "#c8c8c8", json!({"mesh": "cube", "scale3d": [1, 0.5, 2]}));
        let image = draw(renderer, [cube.clone()], Options { angle, ..on(BLACK) });
        assert_near(image.pixel(50, 50), in_light(200.0, daylight(normal)), 1);
        let unlit = draw(renderer, [shaded(cube, json!({"lit": 0}))], Options { angle, ..on(BLACK) });
        assert_near(unlit.pixel(50, 50), [200, 200, 200, 255], 1);
    }
}

fn a_point_light_falls_off_as_it_is_documented(renderer: &mut Renderer) {
    let light = json!({"light": {"radius": 36, "intensity": 0.5, "color": "#f00"}});
    let image = draw(renderer, [wall("#646464"), with(dot([50, 50, 62], 0.0, "#000", json!({})), light)], front());
    for column in [50, 60, 72, 88] {
        let distance = (column as f32 - 49.5).hypot(0.5).hypot(12.0);
        let window = (1.0 - (distance / 36.0).powi(4)).max(0.0);
        let mut light = daylight([0.0, 0.0, 1.0]);
        light[0] += 0.5 * 36.0 / distance * window * window * 12.0 / distance;
        assert_near(image.pixel(column, 50), in_light(100.0, light), 1);
    }
}

fn a_fresnel_clears_the_middle_and_keeps_the_rim(renderer: &mut Renderer) {
    let square = dot([50; 3], 20.0, "#646464", json!({"sprite": "square"}));
    let image = draw(renderer, [shaded(square, json!({"fresnel": 2}))], front());
    for column in [50, 70, 82] {
        let offset = (column as f32 - 49.5).hypot(0.5) / 40.0;
        let rim = (1.0 - (1.0 - offset * offset).sqrt()).powi(2);
        let level = (100.0 * (1.0 + rim) * (0.12 + 0.88 * rim)).round() as u8;
        assert_near(image.pixel(column, 50), [level, level, level, 255], 1);
    }
}

fn a_soft_edge_fades_by_its_gap(renderer: &mut Renderer) {
    // Each is 200 in the middle. Only the slab's front is seen, since its back is in the wall.
    let plain = |z| shaded(dot([50, 50, z], 10.0, "#c8c8c8", json!({"sprite": "square"})), json!({"soft": 20}));
    let cut = |z| shaded(plain(z), json!({"soft": 20, "cutoff": 0.5}));
    let slab = |z| {
        shaded(
            dot([50, 50, z - 20], 10.0, "#c8c8c8", json!({"mesh": "cube", "blend": "additive"})),
            json!({"soft": 20}),
        )
    };
    for (gap, level) in [(-5, 0), (5, 31), (10, 100), (15, 169), (20, 200)] {
        for emitter in [plain(50 + gap), cut(50 + gap), slab(50 + gap)] {
            assert_near(draw(renderer, [wall("#000"), emitter], front()).pixel(50, 50), [level, level, level, 255], 1);
        }
    }
    assert_near(draw(renderer, [plain(0)], front()).pixel(50, 50), [200, 200, 200, 255], 1);
}

fn a_mesh_hides_only_what_is_behind_it(renderer: &mut Renderer) {
    for look in [json!({}), json!({"sprite": "smoke", "blend": "alpha"}), json!({"mesh": "torus", "blend": "additive"})]
    {
        let at = |z| dot([90, 50, z], 4.0, "#fa6", look.clone());
        let alone = draw(renderer, [at(70)], front());
        assert!(draw(renderer, [wall("#000"), at(70)], front()).error(&alone) < 0.01, "{look}");
        assert_eq!(draw(renderer, [at(30), wall("#000")], front()).lit().map(|lit| lit[0]), Some(90), "{look}");
    }
    // A quad that runs through a mesh is cut where it enters.
    let slanted = json!({"sprite": "square", "face": "direction", "faceDirection": [1, 0, 1]});
    let image = draw(renderer, [wall("#000"), dot([50; 3], 10.0, "#fff", slanted)], front());
    assert_eq!(image.lit().map(|lit| lit[2]), Some(50));
}

fn a_translucent_mesh_has_no_seams(renderer: &mut Renderer) {
    for mesh in ["sphere", "cube"] {
        let glass = dot([50; 3], 14.0, "#282828", json!({"mesh": mesh, "blend": "additive", "spin3d": 90}));
        for (seed, angle) in [(0, Angle::Front), (1, Angle::Iso), (2, Angle::Iso)] {
            let image = draw(renderer, [glass.clone()], Options { size: 200, seed, angle, ..on(BLACK) });
            // Each pixel has one back face and one front face, or neither.
            assert!(image.pixels().iter().all(|pixel| [0, 80].contains(&pixel[0])), "{mesh}");
            assert!(image.pixels().iter().filter(|pixel| pixel[0] == 80).count() > 2000);
        }
    }
}

fn a_mesh_around_the_camera_covers_each_pixel_once(renderer: &mut Renderer) {
    for mesh in ["sphere", "cube", "rock"] {
        let system = solid([dot([50; 3], 40.0, "#282828", json!({"mesh": mesh, "blend": "additive"}))]);
        for (yaw, pitch) in [(0.0, 0.0), (40.0, 25.0), (-130.0, -90.0)] {
            let image = renderer.at(&preview(&system, on(BLACK)).with_camera(yaw, pitch, 6.0), 100.0);
            assert!(image.pixels().iter().all(|pixel| pixel[0] == 40), "{mesh} from {yaw}, {pitch}");
        }
    }
}

fn an_opaque_mesh_is_solid_and_fades_by_dither(renderer: &mut Renderer) {
    for (opacity, solid) in [(1.0, 6400), (0.75, 4800), (0.25, 1600)] {
        let cube = dot([50; 3], 20.0, "#123", json!({"mesh": "cube", "opacityCurve": constant(opacity)}));
        let image = draw(renderer, [cube], Options { background: None, ..front() });
        let count = |alpha| image.pixels().iter().filter(|pixel| pixel[3] == alpha).count();
        assert_eq!([count(255), count(0)], [solid, 10_000 - solid]);
    }
}

fn extreme_meshes_are_harmless(renderer: &mut Renderer) {
    let most = particle_core::limits::REPEATS;
    let material = json!({"tile": [most, most], "warp": {"amount": 0.5, "speed": 1}, "erodeCurve": constant(0.1),
        "fresnel": 32, "soft": 1e-30, "lit": 1});
    for size in [1e-8, 0.01, 20.0, 1e6, 1e15] {
        for (scale, blend) in [([0, 1, 1000], json!("alpha")), ([1, 1, 1], json!(null))] {
            let look = json!({"mesh": "torus", "scale3d": scale, "spin3d": 100, "sprite": "square", "blend": blend});
            let light = json!({"light": {"radius": size * size, "intensity": 100}, "material": material});
            let system = solid([with(dot([50; 3], size, "#f00", look), light)]);
            let image = renderer.at(&preview(&system, on(BLACK)), 100.0);
            assert!(image.pixels().iter().all(|pixel| pixel[1..] == [0, 0, 255]), "size {size}");
            assert!(size != 20.0 || !blend.is_null() || image.lit().is_some());
        }
    }
}

/// Rocks, glass and smoke fly past a light.
fn blast() -> Value {
    let flash = json!({"light": {"radius": 60, "flicker": 0.5}, "lifetimeMs": 150});
    let emitters = [
        spray(30, 3.0, "#b98", json!({"mesh": "rock", "spin3d": 300})),
        shaded(spray(4, 6.0, "#4af", json!({"mesh": "sphere", "blend": "alpha"})), json!({"fresnel": 2})),
        shaded(spray(6, 9.0, "#ccc", json!({"sprite": "smoke", "blend": "alpha"})), json!({"lit": 1, "soft": 9})),
        with(dot([50, 20, 50], 6.0, "#f83", json!({})), flash),
    ];
    with(solid(emitters), json!({"durationMs": 800, "fps": 10}))
}

fn an_animation_of_a_scene_is_its_stills(renderer: &mut Renderer) {
    for preview in [preview(&blast(), clear()), preview(&blast(), clear()).with_scenery()] {
        for (frame, number) in apng(renderer, &preview).frames.iter().zip(0..) {
            assert!(*frame == preview.still(&mut *renderer.backend, number).unwrap(), "frame {number}");
        }
    }
}

fn a_free_camera_looks_at_a_scene(renderer: &mut Renderer) {
    let preview = preview(&blast(), Options { size: 160, guides: true, ..on(DUSK) });
    let image = renderer.at(&preview.with_scenery().with_camera(-25.0, 12.0, 0.9), 140.0);
    golden::check_material(renderer, "camera", &image);
}

fn software(preview: &Preview) -> Image {
    Renderer::software().at(preview, 100.0)
}

#[test]
fn a_scene_is_the_same_on_any_number_of_threads() {
    let on_threads = |threads: usize| {
        let preview = preview(&blast(), Options { size: 1000, ..on(DUSK) }).with_scenery();
        software(&preview.with_camera(10.0, 30.0, 2.0).with_threads(threads.try_into().unwrap()))
    };
    assert!(on_threads(1) == on_threads(3));
}

#[test]
fn a_mesh_of_any_shape_is_fitted_whole_and_closely() {
    for (mesh, scale) in [("sphere", [1, 1, 1]), ("cone", [1, 9, 1]), ("cube", [1, 1, 9]), ("shard", [9, 1, 1])] {
        let system = solid([dot([20, 70, 40], 3.0, "#fff", json!({"mesh": mesh, "scale3d": scale, "spin3d": 0}))]);
        let lit = software(&preview(&system, Options { fit: true, ..on(BLACK) })).lit().unwrap();
        let [left, top, right, bottom] = lit;
        assert!(left > 0 && top > 0 && right < 100 && bottom < 100, "{mesh}: {lit:?}");
        assert!((right - left).max(bottom - top) > 85, "{mesh}: {lit:?}");
    }
}

#[test]
fn daylight_never_blooms_and_a_glowing_mesh_does() {
    let blooms = |intensity: u32| {
        let ball = dot([50, 30, 50], 15.0, "#fff", json!({"mesh": "sphere", "intensity": intensity}));
        let preview = preview(&solid([ball]), on(BLACK)).with_scenery().with_bloom(1.0);
        software(&preview);
        preview.has_bloomed()
    };
    assert!(!blooms(1) && blooms(2));
}

#[test]
fn opaque_meshes_look_the_same_in_linear_light() {
    let rocks = || preview(&solid([spray(30, 5.0, "#b98", json!({"mesh": "rock"}))]), clear()).with_scenery();
    let [plain, linear] = [rocks(), rocks().with_linear_blending()].map(|preview| software(&preview));
    plain.pixels().iter().zip(linear.pixels()).for_each(|(&a, &b)| assert_near(a, b, 1));
}

#[test]
fn a_mesh_bakes_to_solid_pixel_art() {
    let preview = preview(&solid([wall("#f00")]), Options { background: None, ..front() });
    let options = BakeOptions { frame_size: [10; 2], frames: 1, columns: None, padding: 0, premultiplied: false };
    let baked = preview.with_pixel_art(&[Color([200, 0, 0])]).bake(&mut Software::default(), options).unwrap();
    assert_eq!(baked.image.pixels().iter().filter(|&&pixel| pixel == [200, 0, 0, 255]).count(), 64);
}

#[test]
fn an_estimate_counts_triangles_scenery_and_lights() {
    let effort = |preview: Preview| preview.effort(&Software::default(), Job::Still(1)).unwrap();
    let crowd = |mesh: &str| preview(&solid([spray(100, 1.0, "#fff", json!({"mesh": mesh}))]), clear());
    assert_eq!(effort(crowd("cube")).triangles, 1200.0);
    assert!(effort(crowd("sphere")).fill_seconds > 10.0 * effort(crowd("cube")).fill_seconds);

    let lamp = |radius: u32| with(dot([50; 3], 0.0, "#fff", json!({})), json!({"light": {"radius": radius}}));
    let [dark, lit] = [0, 80].map(|radius| effort(preview(&solid([lamp(radius)]), clear()).with_scenery()));
    assert!(dark.filled_pixels > 2000.0 && lit.fill_seconds > dark.fill_seconds);
}

#[test]
fn a_back_end_that_draws_no_meshes_is_given_quads() {
    struct QuadsOnly;
    impl Backend for QuadsOnly {
        fn draw(&self, scene: &Scene, pixels: &mut [[u8; 4]]) -> Result<(), Error> {
            assert_eq!([scene.list.instances().len(), scene.list.quads().len()], [0, 1]);
            Software::default().draw(scene, pixels)
        }
    }
    let preview = preview(&solid([wall("#fff")]), front()).with_scenery();
    assert!(preview.still(&mut QuadsOnly, 1).unwrap().lit().is_some());
}
