//! Bloom, and blending in linear light.

use crate::golden;
use crate::pixels::{Pixels, assert_near, decode_png, paste};
use crate::support::*;
use particle_core::model::Color;
use particle_render::backend::Scene;
use particle_render::{Backend, BakeOptions, Error, Image, Job, Options, Preview, Software};
use serde_json::{Value, json};
use std::num::NonZero;

fn still(preview: &Preview) -> Image {
    Renderer::software().at(preview, 600.0)
}

fn lamp(intensity: f64) -> Value {
    dot([50; 3], 4.0, "#ff6020", json!({"sprite": "circle", "intensity": intensity}))
}

fn bloomed(emitter: Value, options: Options) -> Image {
    still(&preview(&flat([emitter]), options).with_bloom(1.0))
}

#[test]
fn bloom_and_linear_light_have_their_looks() {
    let fire = || preview(&campfire(), Options { size: 128, ..on(DUSK) });
    golden::check(&Renderer::software(), "bloom", &still(&fire().with_bloom(1.0)));
    golden::check(&Renderer::software(), "linear", &still(&fire().with_linear_blending()));
}

#[test]
fn only_light_beyond_white_blooms_whatever_the_background() {
    let white_smoke = dot([50; 3], 9.0, "#fff", json!({"sprite": "circle", "blend": "alpha"}));
    for (emitter, background) in [(lamp(1.0), BLACK), (lamp(1.0), DAYLIGHT), (white_smoke, DAYLIGHT)] {
        let plain = still(&preview(&flat([emitter.clone()]), on(background)));
        let image = bloomed(emitter, on(background));
        image.pixels().iter().zip(plain.pixels()).for_each(|(&a, &b)| assert_near(a, b, 1));
    }
}

#[test]
fn a_halo_has_its_light_s_hue_and_grows_with_intensity_and_with_stacking() {
    let beside = |emitter| bloomed(emitter, on(BLACK)).pixel(62, 50);
    let [r, g, b, _] = beside(lamp(4.0));
    assert!(r > 30 && r > 2 * g && g > b, "{r}, {g}, {b}");
    assert!(beside(lamp(2.0))[0] < r);
    assert_near(beside(with(lamp(1.0), json!({"emission": burst(4, 0)}))), [r, g, b, 255], 1);
}

#[test]
fn a_halo_does_not_wash_out_daylight() {
    let image = bloomed(lamp(16.0), on(DAYLIGHT));
    assert_near(image.pixel(2, 2), [0xc8, 0xd0, 0xb0, 255], 1);
    let [r, _, b, _] = image.pixel(61, 50);
    assert!((0xd0..255).contains(&r) && b < 0xb8, "{r}, {b}");
}

#[test]
fn a_halo_is_steady_as_its_source_moves_and_alike_at_any_size() {
    let halo = |x: i32, size: u32| {
        let image = bloomed(with(lamp(6.0), json!({"position": [x, 50, 0]})), Options { size, ..on(BLACK) });
        image.pixel((x as u32 + 14) * size / 100 + size / 200, size / 2)
    };
    (41..57).for_each(|x| assert_near(halo(x, 100), halo(40, 100), 5));
    [200, 700].into_iter().for_each(|size| assert_near(halo(50, size), halo(50, 100), 5));
}

#[test]
fn a_transparent_picture_over_black_is_the_picture_on_black() {
    let finishes: [fn(Preview) -> Preview; 2] = [|preview| preview.with_bloom(1.0), Preview::with_linear_blending];
    for finish in finishes {
        let [clear, black] = [clear(), on(BLACK)].map(|options| still(&finish(preview(&campfire(), options))));
        clear.flattened().pixels().iter().zip(black.pixels()).for_each(|(&a, &b)| assert_near(a, b, 1));
        assert!(clear.pixel(0, 0)[3] < 5);
    }
}

#[test]
fn an_animation_has_each_whole_halo_on_any_number_of_threads() {
    let system = with(flat([with(lamp(8.0), json!({"speed": 60}))]), json!({"fps": 5}));
    let shown = || preview(&system, on(DUSK)).with_bloom(1.0).with_linear_blending();
    let [apng, again] = [1, 5].map(|threads| {
        let mut bytes = Vec::new();
        let preview = shown().with_threads(NonZero::new(threads).unwrap());
        preview.write_apng(&mut Software::default(), &mut bytes, &|_, _| ()).unwrap();
        bytes
    });
    assert!(apng == again);

    let mut canvas = decode_png(&apng);
    let mut reader = png::Decoder::new(std::io::Cursor::new(&apng)).read_info().unwrap();
    let mut buffer = vec![0; reader.output_buffer_size().unwrap()];
    for frame in 0..6 {
        let length = reader.next_frame(&mut buffer).unwrap().buffer_size();
        let control = reader.info().frame_control.unwrap();
        paste(&mut canvas, [control.x_offset, control.y_offset, control.width], &buffer[..length]);
        assert!(canvas == shown().still(&mut Software::default(), frame).unwrap(), "frame {frame}");
    }
}

#[test]
fn a_baked_halo_fades_out_before_the_frame_s_edge() {
    let options = BakeOptions { frame_size: [40, 30], frames: 1, columns: None, padding: 0, premultiplied: false };
    let lamp = dot([50; 3], 16.0, "#fff", json!({"sprite": "circle", "intensity": 16}));
    let sheet = preview(&flat([lamp]), clear()).with_bloom(2.0).bake(&mut Software::default(), options).unwrap().image;
    assert!(sheet.pixel(20, 3)[3] > 60);
    assert!((0..40).all(|x| sheet.pixel(x, 0)[3] == 0) && (0..30).all(|y| sheet.pixel(39, y)[3] == 0));
}

#[test]
fn linear_blending_decodes_blends_and_encodes() {
    let centre = |color: &str, look: Value, material: Value, background| {
        let square = dot([50; 3], 10.0, color, with(json!({"sprite": "square"}), look));
        let system = flat([with(square, json!({"material": material}))]);
        let image = still(&preview(&system, on(background)).with_linear_blending());
        let Color([r, g, b]) = background;
        assert_eq!(image.pixel(0, 0), [r, g, b, 255]);
        image.pixel(50, 50)
    };
    for material in [json!({}), json!({"erodeCurve": constant(0.0)})] {
        let share = |share: f64| with(material.clone(), json!({"additive": share}));
        let half = json!({"opacityCurve": constant(0.5)});
        // An opaque colour is kept. Half of white's light is 188, and twice the light of 128 is 176.
        assert_near(centre("#0a64d2", json!({}), share(0.0), DAYLIGHT), [10, 100, 210, 255], 1);
        assert_near(centre("#fff", half.clone(), share(0.0), BLACK), [188, 188, 188, 255], 1);
        assert_near(centre("#000", half, share(0.0), Color([255; 3])), [187, 187, 187, 255], 1);
        assert_near(centre("#808080", json!({}), share(1.0), Color([128; 3])), [176, 176, 176, 255], 1);
        assert_near(centre("#808080", json!({}), share(0.5), Color([128; 3])), [154, 154, 154, 255], 1);
    }
}

#[test]
fn a_back_end_that_has_no_float_pixels_says_so() {
    struct Plain;
    impl Backend for Plain {
        fn draw(&self, _: &Scene, _: &mut [[u8; 4]]) -> Result<(), Error> {
            Ok(())
        }
    }
    let plain = || preview(&campfire(), on(BLACK));
    assert!(plain().with_bloom(0.0).still(&mut Plain, 0).is_ok());
    for preview in [plain().with_bloom(1.0), plain().with_linear_blending()] {
        assert!(matches!(preview.still(&mut Plain, 0), Err(Error::NoFloatPixels)));
        assert!(matches!(preview.sheet(&mut Plain), Err(Error::NoFloatPixels)));
        let seconds = |preview: &Preview| preview.effort(&Software::default(), Job::Gif).unwrap().frame_seconds;
        assert!(seconds(&preview) > seconds(&plain()));
    }
}
