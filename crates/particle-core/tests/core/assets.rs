//! The files that a sprite's name means, and the built-in pictures.

use particle_core::Builtin;
use particle_core::asset::{NameError, builtin_picture, is_builtin, sprite_paths};
use proptest::prelude::*;

#[test]
fn a_name_means_its_png_and_then_itself() {
    for (name, paths) in [
        ("puff", &["puff.png", "puff"][..]),
        ("puff.png", &["puff.png"]),
        ("puff.PNG", &["puff.PNG"]),
        ("puff.v2", &["puff.v2.png", "puff.v2"]),
        ("old.png/puff", &["old.png/puff.png", "old.png/puff"]),
        ("./fx//puff.png", &["fx/puff.png"]),
        ("fx\\puff.png", &["fx/puff.png"]),
        ("fx/../puff.png", &["puff.png"]),
        ("..puff.png", &["..puff.png"]),
        ("fx:puff.png", &["fx:puff.png"]),
        ("50% #1?.png", &["50% #1?.png"]),
        ("%2e%2e/é.png", &["%2e%2e/é.png"]),
    ] {
        assert_eq!(sprite_paths(name).unwrap(), paths, "{name}");
    }
}

#[test]
fn only_a_png_replaces_a_built_in() {
    assert_eq!(sprite_paths("smoke").unwrap(), ["smoke.png"]);
    assert_eq!(sprite_paths("fx/smoke").unwrap(), ["fx/smoke.png", "fx/smoke"]);
}

#[test]
fn a_later_built_in_leaves_its_name_to_a_file_with_no_extension() {
    assert_eq!(sprite_paths("ribbon").unwrap(), ["ribbon.png"]);
    for name in ["noise", "leaf", "ring-20"] {
        assert_eq!(sprite_paths(name).unwrap(), [format!("{name}.png"), name.into()]);
    }
}

#[test]
fn a_name_that_no_game_can_load_is_refused_with_a_cure() {
    for (error, cure, names) in [
        (NameError::Outside, "copy the file", &["../shared/puff", "..\\puff", "fx/../../puff", "./.."][..]),
        (NameError::Absolute, "copy the file", &["/puff", "\\\\nas\\puff", "C:\\puff", "c://puff", "./C:puff"]),
        (NameError::Url, "copy the file", &["https://example.com/puff", "DATA:image/png;base64,AA", "file:/puff"]),
        (NameError::NoFile, "name a PNG", &["", " ", ".", "fx/", "fx/.", "fx/.."]),
    ] {
        assert!(error.to_string().contains(cure), "{error}");
        for name in names {
            assert_eq!(sprite_paths(name), Err(error), "{name}");
        }
    }
}

proptest! {
    #[test]
    fn every_path_stays_in_the_folder_and_means_itself(name in r"(\.\.|\.|/|\\|C:|a|é|\.png){0,8}") {
        for path in sprite_paths(&name).unwrap_or_default() {
            prop_assert!(path.split('/').all(|part| !matches!(part, "" | "." | "..")), "{path}");
            prop_assert!(!path.contains('\\') && !path.starts_with("C:"), "{path}");
            prop_assert!(sprite_paths(&path).unwrap().contains(&path));
        }
    }
}

const SIDE: usize = Builtin::SIDE;
const MAPS: [&str; 3] = ["noise", "cells", "streaks"];

/// The cells of a built-in, in reading order.
fn cells(name: &str) -> Vec<Vec<[u8; 4]>> {
    let picture = builtin_picture(name).unwrap();
    let [columns, rows] = Builtin::named(name).and_then(Builtin::grid).unwrap_or([1, 1]).map(|count| count as usize);
    assert_eq!(picture.size, [columns, rows].map(|count| (count * SIDE) as u32), "{name}");
    let texel = |cell: usize, at: usize| {
        picture.pixels[(cell / columns * SIDE + at / SIDE) * columns * SIDE + cell % columns * SIDE + at % SIDE]
    };
    (0..columns * rows).map(|cell| (0..SIDE * SIDE).map(|at| texel(cell, at)).collect()).collect()
}

fn brightness(texel: [u8; 4]) -> f64 {
    f64::from(texel[0]) * f64::from(texel[3]) / (255.0 * 255.0)
}

/// The mean difference in brightness.
fn gap(a: &[[u8; 4]], b: &[[u8; 4]]) -> f64 {
    a.iter().zip(b).map(|(&a, &b)| (brightness(a) - brightness(b)).abs()).sum::<f64>() / a.len() as f64
}

fn row(cell: &[[u8; 4]], y: usize) -> Vec<[u8; 4]> {
    cell[y * SIDE..][..SIDE].to_vec()
}

fn column(cell: &[[u8; 4]], x: usize) -> Vec<[u8; 4]> {
    cell.iter().copied().skip(x).step_by(SIDE).collect()
}

#[test]
fn every_built_in_has_its_name_and_distinct_pixels_of_one_size() {
    let all: Vec<_> = Builtin::ALL.iter().map(|entry| entry.1.pixels()).collect();
    for (index, &(name, builtin)) in Builtin::ALL.iter().enumerate() {
        assert_eq!(builtin.name(), name);
        assert!(is_builtin(name));
        assert_eq!(all[index].len(), SIDE * SIDE * 4, "{name}");
        assert!(all[index].chunks(4).any(|texel| texel[3] > 200) && !all[..index].contains(&all[index]), "{name}");
    }
}

#[test]
fn every_cell_of_a_sprite_is_clear_at_its_edges() {
    let names = Builtin::ALL.iter().map(|entry| entry.0).filter(|name| !MAPS.contains(name));
    for name in names.chain(["ring-1", "ring-100"]) {
        for cell in cells(name) {
            let mut edges = [column(&cell, 0), column(&cell, SIDE - 1)].concat();
            if name != "ribbon" {
                edges.extend([row(&cell, 0), row(&cell, SIDE - 1)].concat());
            }
            assert!(edges.iter().all(|texel| texel[3] < 8), "{name}");
        }
    }
}

#[test]
fn a_map_tiles_and_erodes_the_area_asked_for() {
    for name in MAPS {
        let map = &cells(name)[0];
        assert!(map.iter().all(|texel| texel[..3] == [255; 3]), "{name}");
        for erosion in [0.1, 0.3, 0.5, 0.7, 0.9] {
            let gone = map.iter().filter(|&&texel| brightness(texel) < erosion).count() as f64 / map.len() as f64;
            assert!((gone - erosion).abs() < 0.01, "{name} at {erosion}: {gone}");
        }
        for line in [row, column] {
            let step = |at: usize| gap(&line(map, at), &line(map, (at + 1) % SIDE));
            let steepest = (0..SIDE - 1).map(step).fold(0.0, f64::max);
            assert!(step(SIDE - 1) <= 1.1 * steepest, "{name} has a seam");
        }
    }
}

#[test]
fn streaks_run_along_v() {
    let map = &cells("streaks")[0];
    let [across, along] =
        [column, row].map(|line| (1..SIDE).map(|at| gap(&line(map, at - 1), &line(map, at))).sum::<f64>());
    assert!(across > 3.0 * along, "{across} {along}");
}

#[test]
fn the_billow_rolls_evenly_round_a_loop_with_a_wide_range_of_shades() {
    let slices = cells("billow");
    let steps: Vec<_> = (0..16).map(|at| gap(&slices[at], &slices[(at + 1) % 16])).collect();
    let mean = steps.iter().sum::<f64>() / 16.0;
    assert!(steps.iter().all(|step| (0.6..1.4).contains(&(step / mean))), "{steps:?}");
    assert!(gap(&slices[0], &slices[8]) > 2.5 * mean);
    for slice in slices {
        let shades = slice.iter().filter(|texel| texel[3] == 255).map(|texel| texel[0]);
        assert!(shades.clone().min() < Some(60) && shades.max() > Some(215));
    }
}

#[test]
fn no_two_runes_are_alike() {
    let runes = cells("runes");
    for (index, rune) in runes.iter().enumerate() {
        assert!(runes[..index].iter().all(|other| gap(rune, other) > 0.01), "{index}");
    }
}

#[test]
fn a_ring_is_as_thick_as_its_name_says() {
    let width =
        |percent: u32| row(&cells(&format!("ring-{percent}"))[0], SIDE / 2).into_iter().map(brightness).sum::<f64>();
    for percent in [1, 5, 20, 60] {
        assert!((width(percent) / width(100) * 100.0 - f64::from(percent)).abs() < 0.5, "{percent}");
    }
    for name in ["ring-0", "ring-101", "ring-020", "ring-+5", "ring-", "ring-2.5", "ring-999999999999", "fx/ring-5"] {
        assert!(!is_builtin(name) && builtin_picture(name).is_none(), "{name}");
    }
}
