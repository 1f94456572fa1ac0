//! Flipbooks.

use crate::golden;
use crate::pixels::{Pixels, decode_png};
use crate::support::*;
use particle_render::{BakeOptions, Baked, Error, Options, Software};
use serde_json::{Value, json};

const SIX: BakeOptions =
    BakeOptions { frame_size: [100; 2], frames: 6, columns: None, padding: 0, premultiplied: false };

on_both_back_ends!(cells_are_the_stills_on_an_even_grid);

fn bake(system: &Value, options: BakeOptions) -> Result<Baked, Error> {
    preview(system, clear()).bake(&mut Software::default(), options)
}

fn cells_are_the_stills_on_an_even_grid(renderer: &mut Renderer) {
    let preview = preview(&campfire(), clear());
    let baked =
        preview.bake(&mut *renderer.backend, BakeOptions { frames: 5, columns: Some(3), padding: 2, ..SIX }).unwrap();
    assert_eq!((baked.columns, baked.rows, baked.image.width, baked.image.height), (3, 2, 312, 208));
    assert_eq!(
        (baked.cells.len(), baked.cells[4], baked.frame_ms, baked.anchor),
        (5, [106, 106, 100, 100], 200.0, [0.5; 2])
    );
    // The time one cycle on shows that the last cell leads into the first.
    for (frame, &cell) in (0..6).zip(baked.cells.iter().cycle()) {
        assert!(
            baked.image.crop(cell).flattened() == renderer.at(&preview, f64::from(frame) * 200.0).flattened(),
            "{frame}"
        );
    }
    for blank in [[0, 102, 312, 4], [102, 0, 4, 208], [208, 104, 104, 104]] {
        assert!(baked.image.crop(blank).pixels().iter().all(|pixel| pixel[3] == 0));
    }
}

#[test]
fn a_streamed_sheet_is_the_baked_one() {
    let preview = preview(&campfire(), clear());
    for premultiplied in [false, true] {
        let options = BakeOptions { frame_size: [45, 70], frames: 5, columns: Some(3), padding: 2, premultiplied };
        let mut png = Vec::new();
        let flipbook = preview.write_flipbook(&mut Software::default(), options, &mut png).unwrap();
        let baked = preview.bake(&mut Software::default(), options).unwrap();
        assert!(decode_png(&png) == baked.image);
        assert_eq!((flipbook.size, flipbook.cells, flipbook.anchor), ([147, 148], baked.cells, baked.anchor));
    }
}

#[test]
fn cells_that_wait_compressed_lose_nothing() {
    let options = BakeOptions { frame_size: [900, 1001], frames: 2, ..SIX };
    let [narrow, wide] = [2, 5].map(|columns| bake(&campfire(), BakeOptions { columns: Some(columns), ..options }));
    assert!(wide.unwrap().image.crop([0, 0, 1800, 1001]) == narrow.unwrap().image);
}

#[test]
fn a_disk_that_fills_at_any_point_stops_a_sheet_with_its_error() {
    let preview = preview(&campfire(), clear());
    let options = BakeOptions { frame_size: [200; 2], ..SIX };
    let mut png = Vec::new();
    preview.write_flipbook(&mut Software::default(), options, &mut png).unwrap();
    for room in [0, 40, png.len() / 2, png.len() - 14, png.len() - 1] {
        let result = preview.write_flipbook(&mut Software::default(), options, &mut &mut png[..room]);
        assert!(matches!(result, Err(Error::Io(_))), "{room} bytes");
    }
}

#[test]
fn a_flipbook_knows_when_it_is_cropped() {
    for (position, cropped) in
        [([50, 50], false), ([0, 50], true), ([100, 50], true), ([50, 0], true), ([50, 100], true)]
    {
        let preview = preview(&flat([dot([position[0], position[1], 0], 5.0, "#fff", json!({}))]), clear());
        let flipbook = preview.write_flipbook(&mut Software::default(), SIX, &mut std::io::sink()).unwrap();
        assert_eq!(flipbook.cropped, cropped, "{position:?}");
    }
}

#[test]
fn a_sheet_of_tall_frames() {
    let options = BakeOptions { frame_size: [36, 64], padding: 1, ..SIX };
    let baked =
        preview(&campfire(), Options { fit: true, ..on(DUSK) }).bake(&mut Software::default(), options).unwrap();
    golden::check(&Renderer::software(), "flipbook", &baked.image);
}

#[test]
fn straight_alpha_has_no_dark_fringe() {
    let system = flat([dot([30, 60, 0], 8.0, "#f00", json!({"sprite": "star", "blend": "alpha"}))]);
    let image = bake(&system, BakeOptions { padding: 3, ..SIX }).unwrap().image;
    assert!(image.pixels().iter().all(|pixel| pixel[..3] == [255, 0, 0]));
    assert_eq!(image.pixel(0, 0)[3], 0);
}

#[test]
fn premultiplied_is_straight_times_alpha() {
    let straight = bake(&campfire(), SIX).unwrap().image;
    let premultiplied = bake(&campfire(), BakeOptions { premultiplied: true, ..SIX }).unwrap().image;
    assert_eq!(premultiplied.error(&straight.flattened()), 0.0);
    assert!(premultiplied.pixels().iter().zip(straight.pixels()).all(|(a, b)| a[3] == b[3]));
}

#[test]
fn a_baked_sheet_plays_as_a_sprite() {
    let (baked, folder) = (bake(&campfire(), SIX).unwrap(), tempfile::tempdir().unwrap());
    std::fs::write(folder.path().join("fire.png"), baked.image.to_png()).unwrap();
    let look = json!({"sprite": "fire", "spriteGrid": [baked.columns, baked.rows], "blend": "alpha"});
    let player = preview_in(folder.path(), &flat([dot([50; 3], 25.0, "#fff", look)]), on(BLACK));
    for (&cell, frame) in baked.cells.iter().zip(0..) {
        let played = Renderer::software().at(&player, (f64::from(frame) + 0.5) * 2000.0 / 6.0);
        assert!(played.error(&baked.image.crop(cell).flattened()) < 0.1, "frame {frame}");
    }
}

#[test]
fn the_anchor_follows_the_fields_centre_when_the_particles_are_framed() {
    let fitted = preview(&flat([dot([60, 60, 0], 5.0, "#fff", json!({}))]), Options { fit: true, ..clear() });
    let [x, y] = fitted.bake(&mut Software::default(), SIX).unwrap().anchor;
    assert!((x - 0.03).abs() < 0.01 && (y - 0.97).abs() < 0.01, "{x}, {y}");
}

#[test]
fn the_default_grid_is_full_unless_that_makes_it_long() {
    for (frames, grid) in [(1, (1, 1)), (16, (4, 4)), (24, (6, 4)), (30, (6, 5)), (31, (6, 6))] {
        let baked = bake(&flat([]), BakeOptions { frames, frame_size: [4; 2], ..SIX }).unwrap();
        assert_eq!((baked.columns, baked.rows), grid, "{frames} frames");
    }
}

#[test]
fn an_impossible_layout_is_refused() {
    let refusals = [
        (BakeOptions { frames: 0, ..SIX }, "at least one"),
        (BakeOptions { columns: Some(0), ..SIX }, "at least one"),
        (BakeOptions { frame_size: [0, 9], ..SIX }, "4096"),
        (BakeOptions { frame_size: [9, 4097], ..SIX }, "4096"),
        (BakeOptions { columns: Some(164), ..SIX }, "16384"),
        (BakeOptions { frames: u32::MAX, frame_size: [u32::MAX; 2], padding: u32::MAX, ..SIX }, "16384"),
    ];
    for (options, limit) in refusals {
        let message = bake(&campfire(), options).unwrap_err().to_string();
        assert!(message.contains(limit), "{options:?}: {message}");
    }
}
