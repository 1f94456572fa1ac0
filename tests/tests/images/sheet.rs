//! The contact sheet.

use crate::golden;
use crate::pixels::Pixels;
use crate::support::*;
use particle_render::{Angle, Image, Options};
use serde_json::{Value, json};

on_both_back_ends!(a_sheet_tells_the_story);

fn sheet(renderer: &mut Renderer, system: &Value, options: Options) -> Image {
    let image = preview(system, options).sheet(&mut *renderer.backend).unwrap();
    assert!(image.width == 1500 && image.height < 1750, "{} by {}", image.width, image.height);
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
    golden::check(&Renderer::software(), "legend", &image.crop([0, image.height - 350, 1500, 350]));
}

#[test]
fn every_cell_catches_a_brief_burst_in_a_long_effect() {
    let brief = with(
        dot([50; 3], 10.0, "#f0f", json!({"sprite": "square"})),
        json!({"emission": burst(1, 345_678), "lifetimeMs": 90}),
    );
    let image = sheet(&mut Renderer::software(), &with(flat([brief]), json!({"durationMs": 600_000})), clear());
    let is_lit = |x: u32, y: u32| matches!(image.pixel(x, y), [255, ..128, 255, _]);
    let points = (1..image.height).flat_map(|y| (1..image.width).map(move |x| (x, y)));
    let mut squares: Vec<(u32, u32)> = Vec::new();
    for (x, y) in points.filter(|&(x, y)| is_lit(x, y) && y < 1250) {
        if squares.iter().all(|square| square.0.abs_diff(x).max(square.1.abs_diff(y)) > 180) {
            squares.push((x, y));
        }
    }
    assert_eq!(squares.len(), 12);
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
        let (puff, stage) = (image.pixel(560, 270), image.pixel(445, 150));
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
