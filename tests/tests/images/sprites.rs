//! Finding, reading and sampling sprites.

use crate::golden;
use crate::pixels::{Pixels, assert_near, encode_png, painted};
use crate::support::*;
use particle_core::Builtin;
use particle_render::{Preview, SpriteProblem, Sprites, read_picture};
use png::{BitDepth, ColorType};
use serde_json::{Value, json};
use std::path::Path;
use tempfile::TempDir;

on_both_back_ends!(
    a_sprite_is_upright_and_tinted,
    atlas_cells_play_in_order_and_never_bleed,
    a_shrunken_sprite_is_averaged,
    transparent_texels_lend_no_colour,
    the_later_built_ins_are_drawn,
);

fn folder_with(name: &str, bytes: &[u8]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("fx")).unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    folder
}

fn showing(sprite: &str, size: f64, look: Value) -> Value {
    flat([dot([50; 3], size, "#fff", with(look, json!({"sprite": sprite})))])
}

fn centre(folder: &Path, sprite: &str) -> [u8; 4] {
    let system = showing(sprite, 20.0, json!({"blend": "alpha"}));
    Renderer::software().at(&preview_in(folder, &system, clear()), 0.0).pixel(50, 50)
}

/// Checks that there is one problem, and that the disc is drawn instead.
fn problem(folder: &Path, sprite: &str) -> SpriteProblem {
    let effect = effect(&showing(sprite, 20.0, json!({})));
    let (sprites, mut problems) = Sprites::load(&effect, folder);
    let disc = preview(&flat([dot([50; 3], 20.0, "#fff", json!({}))]), clear());
    assert!(
        Renderer::software().at(&Preview::new(&effect, &sprites, clear()), 0.0) == Renderer::software().at(&disc, 0.0)
    );
    assert_eq!((problems.len(), &*problems[0].name), (1, sprite));
    problems.remove(0)
}

/// A PNG that claims this size, and ends after its header.
fn header_only(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    png::Encoder::new(&mut bytes, width, height).write_header().unwrap();
    bytes
}

fn a_sprite_is_upright_and_tinted(renderer: &mut Renderer) {
    let letter_f = painted(7, 9, |x, y| match (x, y) {
        (1..6, 1) => [255, 80, 80, 255],
        (1, 1..8) | (1..5, 4) => [255; 4],
        _ => [0, 0, 255, 60],
    });
    let folder = folder_with("f.png", &letter_f.to_png());
    let system =
        flat([(27, "#fff"), (73, "#fd0")].map(|(x, tint)| dot([x, 50, 0], 10.0, tint, json!({"sprite": "f"}))));
    let image = renderer.at(&preview_in(folder.path(), &system, on(DUSK)), 0.0);
    golden::check(renderer, "sprite_file", &image);
}

fn atlas_cells_play_in_order_and_never_bleed(renderer: &mut Renderer) {
    let color = |cell: u32| [1, 2, 4, 7].map(|bits| if (cell + 1) & bits == 0 { 0 } else { 255 });
    // No side is a power of two, so the cells' edges fall inside the texels of smaller levels.
    let folder = folder_with("atlas.png", &painted(303, 150, |x, y| color(y / 75 * 3 + x / 101)).to_png());
    for (size, cell) in [30.0, 9.0, 2.0, 0.5].into_iter().flat_map(|size| (0..6).map(move |cell| (size, cell))) {
        let system = showing("atlas", size, json!({"spriteGrid": [3, 2]}));
        let image = renderer.at(&preview_in(folder.path(), &system, on(BLACK)), (f64::from(cell) + 0.5) * 2000.0 / 6.0);
        let cell_only =
            image.crop(image.lit().map(|[left, top, right, bottom]| [left, top, right - left, bottom - top]).unwrap());
        cell_only.pixels().iter().for_each(|&pixel| assert_near(pixel, color(cell), 1));
    }
}

fn a_shrunken_sprite_is_averaged(renderer: &mut Renderer) {
    let checks = painted(256, 256, |x, y| if (x + y) % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] });
    let folder = folder_with("checks.png", &checks.to_png());
    let image = renderer.at(&preview_in(folder.path(), &showing("checks", 7.3, json!({"angle": 20})), on(BLACK)), 0.0);
    image.crop([42, 42, 16, 16]).pixels().iter().for_each(|&pixel| assert_near(pixel, [128, 128, 128, 255], 2));
}

fn transparent_texels_lend_no_colour(renderer: &mut Renderer) {
    let folder =
        folder_with("edge.png", &painted(2, 1, |x, _| [[0, 255, 0, 255], [255, 0, 0, 0]][x as usize]).to_png());
    let image = renderer.at(&preview_in(folder.path(), &showing("edge", 25.0, json!({})), on(BLACK)), 0.0);
    assert!(image.pixels().iter().all(|pixel| pixel[0] == 0));
    assert_near(image.pixel(50, 50), [0, 125, 0, 255], 2);
}

fn the_later_built_ins_are_drawn(renderer: &mut Renderer) {
    let names = Builtin::ALL[Builtin::Noise as usize..].iter().map(|entry| entry.0).chain(["ring-20"]);
    let system = flat(names.zip(0..).map(|(name, index)| {
        let mut look = json!({"sprite": name, "blend": "alpha"});
        if let Some(grid) = Builtin::named(name).and_then(Builtin::grid) {
            look["spriteGrid"] = json!(grid);
        }
        dot([14 + index % 4 * 24, 86 - index / 4 * 24, 0], 5.5, "#fff", look)
    }));
    let image = renderer.at(&preview(&system, on(DUSK)), 0.0);
    golden::check(renderer, "later_builtins", &image);
}

#[test]
fn every_kind_of_png_is_read() {
    let kinds: [(ColorType, BitDepth, &[u8], [u8; 4]); 8] = [
        (ColorType::Grayscale, BitDepth::One, &[0xc0], [255; 4]),
        (ColorType::Grayscale, BitDepth::Eight, &[90, 90], [90, 90, 90, 255]),
        (ColorType::Grayscale, BitDepth::Sixteen, &[90, 7, 90, 7], [90, 90, 90, 255]),
        (ColorType::GrayscaleAlpha, BitDepth::Eight, &[255, 51, 255, 51], [255, 255, 255, 51]),
        (ColorType::Rgb, BitDepth::Eight, &[1, 2, 3, 1, 2, 3], [1, 2, 3, 255]),
        (ColorType::Rgb, BitDepth::Sixteen, &[1, 0, 2, 0, 3, 0, 1, 0, 2, 0, 3, 0], [1, 2, 3, 255]),
        (ColorType::Rgba, BitDepth::Sixteen, &[[255, 255, 0, 0, 0, 0, 51, 51]; 2].concat(), [255, 0, 0, 51]),
        (ColorType::Indexed, BitDepth::Two, &[0x50], [0, 255, 0, 102]),
    ];
    for (color, depth, data, expected) in kinds {
        let png = encode_png([2, 1], data, |encoder| {
            encoder.set_color(color);
            encoder.set_depth(depth);
            if color == ColorType::Indexed {
                encoder.set_palette(vec![9, 9, 9, 0, 255, 0]);
                encoder.set_trns(vec![255, 102]);
            }
        });
        assert_eq!(centre(folder_with("kind.png", &png).path(), "kind"), expected, "{color:?} {depth:?}");
    }
}

#[test]
fn the_extension_is_optional_and_a_file_beats_a_built_in() {
    let red = [255, 0, 0, 255];
    let png = painted(1, 1, |_, _| red).to_png();
    for (file, name) in
        [("fx/é v1.2.png", "fx/é v1.2"), ("fx/a.png", "fx/a.png"), ("A.PNG", "A.PNG"), ("star.png", "star")]
    {
        assert_eq!(centre(folder_with(file, &png).path(), name), red, "{name}");
    }
    assert_eq!(centre(folder_with("star", b"a script, say").path(), "star"), [255; 4]);
}

#[test]
fn a_png_keeps_a_name_that_a_later_built_in_has() {
    let red = [255, 0, 0, 255];
    let png = painted(1, 1, |_, _| red).to_png();
    for (file, name) in [("plus.png", "plus"), ("plus", "plus"), ("ring-100", "ring-100")] {
        assert_eq!(centre(folder_with(file, &png).path(), name), red, "{file}");
    }
    assert_eq!(centre(folder_with("plus", b"a script, say").path(), "plus"), [255; 4]);
}

#[test]
fn a_picture_is_read_with_straight_alpha() {
    let texels = [[200, 100, 50, 10], [1, 2, 3, 255]];
    let folder = folder_with("two.png", &painted(2, 1, |x, _| texels[x as usize]).to_png());
    assert_eq!(read_picture(&folder.path().join("two.png")), Ok(([2, 1], texels.to_vec())));
    assert!(read_picture(&folder.path().join("none.png")).unwrap_err().contains("there is no file"));
    assert!(read_picture(&folder.path().join("fx")).unwrap_err().contains("not an ordinary file"));
}

#[test]
fn a_missing_sprite_names_the_file_and_the_built_ins() {
    let problem = problem(tempfile::tempdir().unwrap().path(), "puff");
    assert!(problem.missing && problem.reason.contains("puff.png") && problem.reason.contains("smoke"), "{problem:?}");
}

#[test]
fn an_unusable_file_says_why() {
    let whole = painted(40, 40, |x, y| [(x * y) as u8; 4]).to_png();
    let files: [(&[u8], &str); 5] = [
        (b"", "not a whole PNG"),
        (b"GIF89a and so on", "not a whole PNG"),
        (&whole[..whole.len() / 2], "not a whole PNG"),
        (&header_only(4097, 1), "limit of 4096"),
        (&header_only(2_000_000_000, 2_000_000_000), "limit of 4096"),
    ];
    for (bytes, cause) in files {
        let problem = problem(folder_with("bad.png", bytes).path(), "bad");
        assert!(!problem.missing && problem.reason.contains(cause), "{problem:?}");
    }
    let folder = folder_with("good.png", &whole);
    assert!(problem(folder.path(), folder.path().join("good.png").to_str().unwrap()).reason.contains("absolute"));
}

#[cfg(unix)]
#[test]
fn a_fifo_is_refused_without_waiting() {
    let folder = tempfile::tempdir().unwrap();
    assert!(std::process::Command::new("mkfifo").arg(folder.path().join("pipe.png")).status().unwrap().success());
    assert!(problem(folder.path(), "pipe").reason.contains("not an ordinary file"));
}

#[test]
fn all_of_an_effects_sprites_share_one_limit() {
    let folder = folder_with("big.png", &header_only(4096, 4096));
    let spellings = (0..5).map(|dots| dot([50; 3], 1.0, "#fff", json!({"sprite": "./".repeat(dots) + "big"})));
    let (_, problems) = Sprites::load(&effect(&flat(spellings)), folder.path());
    let over: Vec<_> = problems.iter().map(|problem| problem.reason.contains("pixels in all")).collect();
    assert_eq!(over, [false, false, false, true, true]);
}
