//! One golden image for each system in `tests/golden/scenes`, which the web players' tests also draw.

use crate::golden;
use crate::support::*;
use particle_render::{Angle, Options};
use std::path::{Path, PathBuf};

looks!(
    colliders_scene,
    cone,
    cube,
    cylinder,
    debris_scene,
    file_mesh,
    fresnel_2d,
    hidden_quads,
    inside,
    light_scene,
    lit_2d,
    lit_smoke,
    lit_strip,
    material_cone,
    opaque_cut,
    opaque_fade,
    parallel_scene_front,
    rock,
    shard,
    shield,
    soft_scene,
    sphere,
    torus,
    turning,
    vertex_colors,
);

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("golden/scenes")
}

fn check(renderer: &mut Renderer, name: &str) {
    let angle = if name.contains("_front") { Angle::Front } else { Angle::Iso };
    let preview = preview_in(&folder(), &golden::system(&folder(), name), Options { size: 128, angle, ..on(DUSK) });
    let preview = if name.contains("_scene") { preview.with_scenery() } else { preview };
    let image = renderer.at(&preview, 600.0);
    golden::check_material(renderer, &format!("scenes/{name}"), &image);
}

#[test]
fn every_system_is_drawn() {
    assert_eq!(golden::systems_in(&folder()), NAMES);
}
