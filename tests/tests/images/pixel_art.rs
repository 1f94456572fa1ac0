//! Flipbooks as pixel art.

use crate::golden;
use crate::pixels::Pixels;
use crate::support::*;
use particle_core::model::Color;
use particle_render::{BakeOptions, Baked, Image, Software};
use serde_json::{Value, json};
use std::num::NonZero;

on_both_back_ends!(
    a_sheet_has_only_the_palette_s_colours_and_no_partial_alpha,
    a_thin_spark_is_one_pixel_wherever_it_is
);

const EMBERS: [Color; 5] =
    [Color([60, 56, 70]), Color([150, 40, 20]), Color([240, 110, 30]), Color([255, 210, 80]), Color([255, 255, 235])];

fn cells(side: u32, frames: u32) -> BakeOptions {
    BakeOptions { frame_size: [side; 2], frames, columns: None, padding: 0, premultiplied: false }
}

fn bake(renderer: &mut Renderer, system: &Value, palette: &[Color], options: BakeOptions) -> Baked {
    preview(system, clear()).with_pixel_art(palette).bake(&mut *renderer.backend, options).unwrap()
}

/// One frame of 32 pixels.
fn frame(renderer: &mut Renderer, emitters: impl IntoIterator<Item = Value>, palette: &[Color]) -> Image {
    bake(renderer, &flat(emitters), palette, cells(32, 1)).image
}

fn count(image: &Image, Color([r, g, b]): Color) -> usize {
    image.pixels().iter().filter(|&&pixel| pixel == [r, g, b, 255]).count()
}

#[track_caller]
fn assert_only(image: &Image, palette: &[Color]) {
    let clear = image.pixels().iter().filter(|&&pixel| pixel == [0; 4]).count();
    assert_eq!(clear + palette.iter().map(|&color| count(image, color)).sum::<usize>(), image.pixels().len());
}

fn a_sheet_has_only_the_palette_s_colours_and_no_partial_alpha(renderer: &mut Renderer) {
    for (frame_size, premultiplied) in [([48, 48], false), ([21, 37], true), ([600, 300], false)] {
        let options = BakeOptions { frame_size, frames: 3, columns: Some(2), padding: 1, premultiplied };
        let baked = bake(renderer, &campfire(), &EMBERS, options);
        assert_eq!([baked.image.width, baked.image.height], frame_size.map(|side| 2 * (side + 2)));
        assert_only(&baked.image, &EMBERS);
        assert!(EMBERS.iter().all(|&color| count(&baked.image, color) > 0), "{frame_size:?}");
    }
}

fn a_thin_spark_is_one_pixel_wherever_it_is(renderer: &mut Renderer) {
    let smoke = dot([50; 3], 20.0, "#3c3846", json!({"sprite": "square", "blend": "alpha"}));
    // It is a fifth of a pixel wide, and the field's centre is the corner of four pixels.
    for step in 0..8 {
        let at = [50.0 + 0.4 * f64::from(step), 50.05 + 0.15 * f64::from(step), 0.0];
        let spark = with(dot([0; 3], 0.16, "#ffffeb", json!({"sprite": "circle"})), json!({"position": at}));
        for emitters in [vec![spark.clone()], vec![smoke.clone(), spark]] {
            assert_eq!(count(&frame(renderer, emitters, &EMBERS), EMBERS[4]), 1, "at {at:?}");
        }
    }
}

#[test]
fn a_thin_line_is_unbroken_and_one_pixel_wide() {
    for angle in [0, 12, 40] {
        let line = dot([50; 3], 20.0, "#fff", json!({"sprite": "square", "aspect": 0.012, "angle": angle}));
        let image = frame(&mut Renderer::software(), [line], &EMBERS);
        let widths: Vec<_> = (9..23).map(|y| (0..32).filter(|&x| image.pixel(x, y)[3] > 0).count()).collect();
        assert!(widths.iter().all(|&width| width == 1), "at {angle} degrees: {widths:?}");
    }
}

#[test]
fn an_edge_takes_no_colour_from_between_its_sides() {
    let solid = |size, color| dot([47, 52, 0], size, color, json!({"sprite": "circle", "blend": "alpha"}));
    let image = frame(&mut Renderer::software(), [solid(20.0, "#962814"), solid(9.0, "#ffd250")], &EMBERS);
    assert_only(&image, &[EMBERS[1], EMBERS[3]]);
    // The inner circle's radius is 5.5 pixels.
    assert!((85..105).contains(&count(&image, EMBERS[3])));
}

#[test]
fn the_nearest_colour_is_the_one_that_looks_nearest() {
    // By its bytes, this green is nearer to the grey.
    let palette = [Color([110, 110, 110]), Color([0, 215, 0])];
    let green = dot([50; 3], 20.0, "#5ab450", json!({"sprite": "square", "blend": "alpha"}));
    assert_only(&frame(&mut Renderer::software(), [green], &palette), &palette[1..]);
}

#[test]
fn with_no_palette_a_few_of_the_effect_s_colours_are_chosen() {
    let [baked, again] = [1, 4].map(|threads| {
        let preview = preview(&campfire(), clear()).with_pixel_art(&[]).with_threads(NonZero::new(threads).unwrap());
        preview.bake(&mut Software::default(), cells(32, 4)).unwrap()
    });
    assert!(baked == again);
    assert!((4..=16).contains(&baked.palette.len()), "{:?}", baked.palette);
    assert_only(&baked.image, &baked.palette);
}

#[test]
fn a_campfire_has_its_look() {
    let mut renderer = Renderer::software();
    let sheet = bake(&mut renderer, &campfire(), &EMBERS, cells(48, 4)).image;
    golden::check(&renderer, "pixel_art", &sheet);
}
