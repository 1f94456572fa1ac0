//! One golden image for each system in `tests/golden/materials`, which the web players' tests also draw.

use crate::golden;
use crate::support::*;
use particle_render::Options;
use std::path::{Path, PathBuf};

looks!(
    additive_share_daylight,
    beam,
    bolt,
    bolt_3d,
    cell_blend,
    cutoff,
    erosion_cells,
    erosion_noise,
    erosion_png,
    erosion_rim,
    erosion_softness,
    erosion_streaks,
    erosion_sweep,
    everything,
    everything_3d,
    floor_3d,
    layer,
    layer_3d,
    nearest,
    picture_births,
    ramp_smooth,
    ramp_steps,
    scroll_and_tile,
    strip,
    strip_3d,
    trail_3d,
    trail_keys,
    trail_sprite,
    warp,
);

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("golden/materials")
}

fn check(renderer: &mut Renderer, name: &str) {
    let system = golden::system(&folder(), name);
    let options = Options { size: 128, ..on(if name.ends_with("_daylight") { DAYLIGHT } else { DUSK }) };
    let image = renderer.at(&preview_in(&folder(), &system, options), 600.0);
    golden::check_material(renderer, &format!("materials/{name}"), &image);
}

#[test]
fn every_system_is_drawn() {
    assert_eq!(golden::systems_in(&folder()), NAMES);
}
