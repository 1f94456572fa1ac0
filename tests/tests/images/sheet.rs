//! The contact sheet.

use crate::golden;
use crate::pixels::Pixels;
use crate::support::*;
use particle_render::{Angle, Image, Options, SheetOptions, Software};
use serde_json::{Value, json};

on_both_back_ends!(a_sheet_tells_the_story);

fn sheet(renderer: &mut Renderer, system: &Value, options: Options) -> Image {
    let image = preview(system, options).sheet(&mut *renderer.backend).unwrap();
    assert!(image.width == 1500 && image.height < 2000, "{} by {}", image.width, image.height);
    assert!(image.pixels().iter().all(|pixel| pixel[3] == 255));
    image
}

fn a_sheet_tells_the_story(renderer: &mut Renderer) {
    let flash = with(dot([50; 3], 5.0, "#fea", json!({})), json!({"name": "flash", "lifetimeMs": 200}));
    let sparks =
        json!({"name": "sparks", "emission": burst(30, 100), "speed": 20, "lifetimeMs": 900, "lifetimeSpread": 300});
    let system = solid([flash, with(spray(0, 1.2, "#f93", json!({"stretch": 2})), sparks)]);
    let image = sheet(renderer, &system, clear());
    golden::check(renderer, "sheet", &image);
}

#[test]
fn the_legend_stays_readable_with_many_odd_names() {
    let odd =
        ["fumée", "дым", "火花", "line\nbreak", "<b>&amp;", &format!("{}end", "long-".repeat(40))].map(str::to_owned);
    let names = odd.into_iter().chain((6..256).map(|index| format!("emitter-{index}")));
    let emitters = names.zip(0..).map(|(name, index)| {
        let timing = json!({"name": name, "emission": burst(30 - index.min(29), index % 40 * 20), "lifetimeMs": 150});
        with(spray(0, 1.0, "#fff", json!({})), timing)
    });
    let image = sheet(&mut Renderer::software(), &flat(emitters), Options { fit: true, ..clear() });
    golden::check(&Renderer::software(), "legend", &image.crop([0, image.height - 400, 1500, 400]));
}

/// The left, top, right and bottom of each patch of a colour, in reading order. Patches are apart in x or in y.
fn patches(image: &Image, is_color: impl Fn([u8; 4]) -> bool) -> Vec<[u32; 4]> {
    let spans = |lit: Vec<bool>| {
        let is_start = |&at: &usize| lit[at] && (at == 0 || !lit[at - 1]);
        let span =
            |start: usize| [start, start + lit[start..].iter().take_while(|&&it| it).count()].map(|at| at as u32);
        Vec::from_iter((0..lit.len()).filter(is_start).map(span))
    };
    let rows = spans((0..image.height).map(|y| (0..image.width).any(|x| is_color(image.pixel(x, y)))).collect());
    let in_row = |[top, bottom]: [u32; 2]| {
        let columns = spans((0..image.width).map(|x| (top..bottom).any(|y| is_color(image.pixel(x, y)))).collect());
        columns.into_iter().map(move |[left, right]| [left, top, right, bottom])
    };
    rows.into_iter().flat_map(in_row).collect()
}

fn is_magenta(pixel: [u8; 4]) -> bool {
    matches!(pixel, [250..=255, ..20, 250..=255, _])
}

fn square(size: f64) -> Value {
    dot([50; 3], size, "#f0f", json!({"sprite": "square", "blend": "alpha"}))
}

#[test]
fn every_tile_catches_a_brief_burst_in_a_long_effect() {
    let brief = with(square(10.0), json!({"emission": burst(1, 345_678), "lifetimeMs": 90}));
    let image = sheet(&mut Renderer::software(), &with(flat([brief]), json!({"durationMs": 600_000})), clear());
    // Ten moments, five on the light row, and one in its field.
    assert_eq!(patches(&image, is_magenta).len(), 16);
}

#[test]
fn an_effect_fills_its_tiles_and_nothing_is_drawn_over_it() {
    // Its quad is many times the size of what shows.
    let haze = dot([50; 3], 20.0, "#010101", json!({"sprite": "soft"}));
    for system in [flat([square(0.5)]), flat([square(5.0), haze.clone()]), solid([square(5.0), haze])] {
        let image = sheet(&mut Renderer::software(), &system, clear());
        let found = patches(&image, is_magenta);
        assert!(found.len() >= 15);
        for &[left, top, right, bottom] in &found[..15] {
            assert!((235..285).contains(&(right - left)), "{found:?}");
            let inside = (top + 3..bottom - 3).flat_map(|y| (left + 3..right - 3).map(move |x| (x, y)));
            assert!(inside.into_iter().all(|(x, y)| is_magenta(image.pixel(x, y))));
        }
    }
}

#[test]
fn a_faint_launch_is_shown_before_the_burst_that_it_leads_to() {
    let rocket = with(square(0.7), json!({"position": [50, 10, 50], "speed": 50, "lifetimeMs": 700}));
    let burst = with(dot([50; 3], 20.0, "#0f0", json!({})), json!({"emission": burst(1, 700), "lifetimeMs": 300}));
    let image = sheet(&mut Renderer::software(), &flat([rocket, burst]), clear());
    let first_row = image.crop([0, 0, 1500, 380]);
    assert!(patches(&first_row, is_magenta).len() >= 3);
}

#[test]
fn an_effect_that_is_mostly_outside_its_field_is_followed() {
    let rocket = with(square(8.0), json!({"speed": 500}));
    let image = sheet(&mut Renderer::software(), &flat([rocket]), clear());
    let pixels = |column: u32| image.crop([12 + column * 211, 0, 205, image.height / 2 + 100]);
    assert!((0..7).all(|column| patches(&pixels(column), is_magenta).len() >= 2));
}

#[test]
fn chosen_times_are_the_only_moments() {
    let blink = with(square(10.0), json!({"emission": burst(1, 400), "lifetimeMs": 200}));
    let options = SheetOptions { times: vec![100.0, 500.0, 900.0], ..SheetOptions::default() };
    let image = preview(&flat([blink]), clear()).with_sheet_options(options).sheet(&mut Software::default()).unwrap();
    let columns: Vec<_> = patches(&image, is_magenta).iter().map(|patch| patch[0] / 296).collect();
    assert_eq!(columns, [1, 1, 0]);
}

#[test]
fn a_loop_shows_both_sides_of_its_seam() {
    let early = with(square(10.0), json!({"lifetimeMs": 500}));
    let image = sheet(&mut Renderer::software(), &with(flat([early]), json!({"loop": true})), clear());
    let found = patches(&image, is_magenta);
    let last_row = found.iter().filter(|patch| patch[1] == found[found.len() - 1][1]);
    // It is in its field; then gone in the last frame, and back in the first and the second.
    assert_eq!(Vec::from_iter(last_row.map(|patch| patch[0] / 296)), [0, 3, 4]);
}

#[test]
fn any_effect_and_any_options_make_a_sheet() {
    let speck = || dot([50; 3], 1.0, "#fff", json!({}));
    let systems = [
        flat([]),
        with(solid([]), json!({"durationMs": 1, "loop": true})),
        flat([dot([50; 3], 0.0, "#fff", json!({}))]),
        solid([dot([50; 3], 1e-20, "#fff", json!({})), with(speck(), json!({"position": [3e38, -3e38, 1e9]}))]),
        solid([with(speck(), json!({"speed": 1e9, "shape": "sphere", "extent": {"radius": 3e38, "size": [1, 1, 1]}}))]),
        with(flat([speck()]), json!({"field": {"width": 1, "height": 100_000}, "fps": 1, "durationMs": 3})),
        with(solid([speck()]), json!({"field": {"width": 100_000, "height": 1, "depth": 1}})),
    ];
    let everything = Options { guides: true, fit: true, orbit: true, solo: Some(0), ..clear() };
    for system in &systems {
        for options in [clear(), everything.clone(), Options { guides: true, angle: Angle::Top, ..clear() }] {
            sheet(&mut Renderer::software(), system, options);
        }
    }
}

#[test]
fn smoke_of_any_grey_stands_out_from_the_stage() {
    for color in ["#000", "#222", "#333", "#444", "#555", "#666", "#888"] {
        let smoke = dot([50; 3], 10.0, color, json!({"sprite": "circle", "blend": "alpha"}));
        let image = sheet(&mut Renderer::software(), &flat([smoke]), clear());
        let (puff, stage) = (image.pixel(450, 235), image.pixel(320, 105));
        assert!(puff[2].abs_diff(stage[2]) >= 20, "{puff:?} on {stage:?}");
    }
}

#[test]
fn the_peak_is_that_of_the_frames_however_many_there_are() {
    let burst_of = |count, at_ms, lifetime_ms| {
        with(spray(0, 1.0, "#fff", json!({})), json!({"emission": burst(count, at_ms), "lifetimeMs": lifetime_ms}))
    };
    // The larger burst lives and dies between two frames.
    let system = flat([burst_of(50, 105, 20), burst_of(7, 500, 100)]);
    for duration_ms in [1000, 600_000] {
        assert_eq!(preview(&with(system.clone(), json!({"durationMs": duration_ms})), clear()).peak(), 7);
    }
}
