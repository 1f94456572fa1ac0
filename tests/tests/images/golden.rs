//! Compares a picture with the one in `tests/golden`, which the software rasterizer drew.

use crate::pixels::{Pixels, decode_png, encode_png, painted};
use crate::support::Renderer;
use particle_render::Image;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

/// Levels out of 255. A GPU rounds after every quad and filters in its own way.
const SOFTWARE_TOLERANCE: u8 = 1;
const WGPU_TOLERANCE: u8 = 4;
/// A GPU also snaps corners to a grid, which moves a few pixels across hard edges. This is their share.
const WGPU_STRAYS: f64 = 0.002;
/// A GPU may filter to 8 bits, and a material's hard edge magnifies that. It may move such an edge this many pixels.
const WGPU_EDGE_SHIFT: f32 = 0.25;

#[track_caller]
pub fn check(renderer: &Renderer, name: &str, actual: &Image) {
    compare(renderer.name(), name, actual, 0.0);
}

#[track_caller]
pub fn check_material(renderer: &Renderer, name: &str, actual: &Image) {
    compare(renderer.name(), name, actual, if renderer.is_wgpu { WGPU_EDGE_SHIFT } else { 0.0 });
}

/// The same for what a game's GPU drew.
#[track_caller]
pub fn check_host(host: &str, name: &str, actual: &Image) {
    compare(host, name, actual, WGPU_EDGE_SHIFT);
}

pub fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("golden")
}

/// Those that every host draws, each as `FOLDER/NAME`.
pub fn shared_systems() -> Vec<String> {
    let named = |part: &'static str| systems_in(&folder().join(part)).into_iter().map(move |it| format!("{part}/{it}"));
    ["materials", "scenes"].into_iter().flat_map(named).collect()
}

/// Runs each check, and then fails with all the names whose checks did.
#[track_caller]
pub fn check_each(names: &[String], mut check: impl FnMut(&str)) {
    let failed: Vec<_> = names.iter().filter(|name| catch_unwind(AssertUnwindSafe(|| check(name))).is_err()).collect();
    assert!(!names.is_empty() && failed.is_empty(), "these differ: {failed:?}");
}

pub fn system(folder: &Path, name: &str) -> serde_json::Value {
    serde_json::from_slice(&std::fs::read(folder.join(format!("{name}.json"))).unwrap()).unwrap()
}

/// Their names, in order.
pub fn systems_in(folder: &Path) -> Vec<String> {
    let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = files.filter_map(|file| file.strip_suffix(".json").map(str::to_owned)).collect();
    names.sort();
    names
}

fn gap(a: [u8; 4], b: [u8; 4]) -> u8 {
    a.iter().zip(b).map(|(a, b)| a.abs_diff(b)).fold(0, u8::max)
}

/// The most that a pixel differs from the four beside it.
pub fn contrast(image: &Image, x: u32, y: u32) -> u8 {
    let beside = [(x.saturating_sub(1), y), (x + 1, y), (x, y.saturating_sub(1)), (x, y + 1)];
    let pixels = beside.map(|(x, y)| image.pixel(x.min(image.width - 1), y.min(image.height - 1)));
    pixels.into_iter().map(|other| gap(image.pixel(x, y), other)).fold(0, u8::max)
}

#[track_caller]
fn compare(back_end: &str, name: &str, actual: &Image, edge_shift: f32) {
    let path = folder().join(format!("{name}.png"));
    let is_gpu = back_end != "software";
    if !is_gpu && std::env::var_os("UPDATE_GOLDEN").is_some_and(|value| value == "1") {
        let smallest = |encoder: &mut png::Encoder<&mut Vec<u8>>| encoder.set_compression(png::Compression::High);
        std::fs::write(&path, encode_png([actual.width, actual.height], &actual.rgba, smallest)).unwrap();
    }
    let golden = decode_png(&std::fs::read(&path).expect("no golden image; UPDATE_GOLDEN=1 writes it"));
    assert_eq!((actual.width, actual.height), (golden.width, golden.height), "the size of {name}");

    let (tolerance, strays) = if is_gpu { (WGPU_TOLERANCE, WGPU_STRAYS) } else { (SOFTWARE_TOLERANCE, 0.0) };
    let is_wrong = |x, y| {
        let allowed = tolerance + (f32::from(contrast(&golden, x, y)) * edge_shift) as u8;
        gap(golden.pixel(x, y), actual.pixel(x, y)) > allowed
    };
    let wrong = (0..golden.width * golden.height).filter(|at| is_wrong(at % golden.width, at / golden.width)).count();
    if wrong as f64 > strays * golden.pixels().len() as f64 {
        let diff = painted(3 * golden.width, golden.height, |x, y| {
            let (expected, actual) = (golden.pixel(x % golden.width, y), actual.pixel(x % golden.width, y));
            let mark = if is_wrong(x % golden.width, y) { [255, 0, 0, 255] } else { [0, 0, 0, 255] };
            [expected, actual, mark][(x / golden.width) as usize]
        });
        let path =
            Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{}.{back_end}.diff.png", name.replace('/', ".")));
        std::fs::write(&path, diff.to_png()).unwrap();
        panic!("{wrong} pixels of {name} are wrong; {path:?} has the golden image, this one and their difference");
    }
}
