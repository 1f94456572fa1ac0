//! Holds the frames that `scripts/test godot` has had Godot draw to the previews.

use crate::golden;
use crate::pixels::{Pixels, decode_png};
use crate::support::*;
use particle_render::{Angle, Image, Options};
use std::path::PathBuf;

/// For Forward+ in 3D: levels out of 255, and pixels.
const LINEAR_TOLERANCE: u8 = 8;
const LINEAR_STRAYS: usize = 64;
/// Players dim faint added light in a linear target, on purpose, and in this system that fills the picture.
const DIMMED: (&str, u8) = ("scenes/inside", 24);

fn frame(renderer: &str, node: &str, name: &str) -> Image {
    let folder = PathBuf::from(std::env::var_os("PARTICLE_GODOT_FRAMES").expect("run scripts/test godot"));
    decode_png(&std::fs::read(folder.join(format!("{renderer}/{node}/{name}.png"))).unwrap())
}

fn planar_systems() -> Vec<String> {
    let is_planar = |name: &String| golden::system(&golden::folder(), name)["dimensions"] == 2;
    golden::shared_systems().into_iter().filter(is_planar).collect()
}

#[test]
#[ignore = "needs Godot"]
fn the_2d_node_meets_the_goldens_in_both_renderers() {
    for renderer in ["forward_plus", "gl_compatibility"] {
        golden::check_each(&planar_systems(), |name| golden::check_host(renderer, name, &frame(renderer, "2d", name)));
    }
}

#[test]
#[ignore = "needs Godot"]
fn the_3d_node_meets_the_goldens_in_compatibility() {
    golden::check_each(&golden::shared_systems(), |name| {
        golden::check_host("gl_compatibility-3d", name, &frame("gl_compatibility", "3d", name));
    });
}

/// Forward+ blends in linear light, so each pixel is held between the preview and the preview that does so too.
#[test]
#[ignore = "needs Godot"]
fn the_3d_node_in_forward_plus_lies_between_the_two_kinds_of_preview() {
    golden::check_each(&golden::shared_systems(), |name| {
        let angle = if name.contains("_front") { Angle::Front } else { Angle::Iso };
        let options = Options { size: 128, angle, ..on(if name.ends_with("_daylight") { DAYLIGHT } else { DUSK }) };
        let preview = || {
            let folder = golden::folder().join(name).with_file_name("");
            let preview = preview_in(&folder, &golden::system(&golden::folder(), name), options.clone());
            if name.contains("_scene") { preview.with_scenery() } else { preview }
        };
        let bounds = [preview(), preview().with_linear_blending()].map(|it| Renderer::software().at(&it, 600.0));
        let actual = frame("forward_plus", "3d", name);
        let tolerance = if name == DIMMED.0 { DIMMED.1 } else { LINEAR_TOLERANCE };
        let is_wrong = |x, y| {
            let allowed = tolerance + golden::contrast(&bounds[1], x, y) / 4;
            (0..3).any(|channel| {
                let [a, b, seen] = [&bounds[0], &bounds[1], &actual].map(|image| image.pixel(x, y)[channel]);
                seen.abs_diff(seen.clamp(a.min(b), a.max(b))) > allowed
            })
        };
        let wrong = (0..128 * 128).filter(|at| is_wrong(at % 128, at / 128)).count();
        assert!(wrong <= LINEAR_STRAYS, "{wrong} pixels of {name} are wrong");
    });
}
