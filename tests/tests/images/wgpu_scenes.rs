//! What only wgpu could get wrong in a scene: its tiles, its depth buffer, and what it keeps from frame to frame.

use crate::pixels::Pixels;
use crate::support::*;
use particle_render::{Angle, Image, Options, Preview};
use serde_json::{Value, json};

/// The share of the pixels in which two pictures plainly differ.
fn mismatch(a: &Image, b: &Image) -> f64 {
    let differs = |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 4);
    a.pixels().iter().zip(b.pixels()).filter(differs).count() as f64 / a.pixels().len() as f64
}

/// A dithered cube in lit, soft smoke, all behind a shield.
fn crowd() -> Value {
    let cube = dot([50; 3], 22.0, "#fa6", json!({"mesh": "cube", "opacityCurve": constant(0.4)}));
    let smoke =
        with(dot([60; 3], 30.0, "#889", json!({"blend": "alpha"})), json!({"material": {"lit": 1, "soft": 20}}));
    let shield = dot([50; 3], 40.0, "#246", json!({"mesh": "sphere", "blend": "additive"}));
    solid([cube, smoke, with(shield, json!({"light": {"radius": 90}}))])
}

#[test]
#[ignore = "needs Vulkan"]
fn depth_and_the_dither_run_on_across_tiles() {
    let preview = preview(&crowd(), Options { size: 1100, ..on(DUSK) }).with_scenery().with_camera(30.0, 20.0, 4.0);
    let [software, wgpu] = [Renderer::software(), Renderer::wgpu()].map(|mut renderer| renderer.at(&preview, 0.0));
    let last_tile = [1024, 1024, 76, 76];
    assert_ne!(software.pixel(1060, 1060), software.pixel(1061, 1060), "the dither does not reach the last tile");
    assert!(mismatch(&software, &wgpu) < 0.002, "{}", mismatch(&software, &wgpu));
    assert!(mismatch(&software.crop(last_tile), &wgpu.crop(last_tile)) < 0.002);
}

#[test]
#[ignore = "needs Vulkan"]
fn all_of_a_decal_shows_on_the_floor_in_a_field_of_any_size() {
    let mut wgpu = Renderer::wgpu();
    for side in [2, 100, 50_000] {
        let decal = dot([side / 2, 0, side / 2], 15.0, "#f00", json!({"plane": "xz", "sprite": "square"}));
        let system = with(solid([decal]), json!({"field": {"width": side, "height": side, "depth": side}}));
        let view = |angle| preview(&system, Options { angle, ..on(BLACK) });
        let orbited = [(10.0, 1.0), (60.0, 0.2), (89.0, 3.0)]
            .map(|(pitch, zoom)| view(Angle::Iso).with_camera(20.0, pitch, zoom));
        for preview in orbited.into_iter().chain([view(Angle::Iso), view(Angle::Top)]) {
            let alone = wgpu.at(&preview, 0.0);
            let on_floor = wgpu.at(&preview.with_scenery(), 0.0);
            let red: Vec<_> = alone.pixels().iter().zip(on_floor.pixels()).filter(|(it, _)| it[0] == 255).collect();
            assert!(!red.is_empty() && red.iter().all(|(_, it)| it[0] == 255 && it[1] > 0), "in a field of {side}");
        }
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn a_frame_does_not_depend_on_those_that_the_device_drew_before() {
    let rocks = |count| solid([spray(count, 2.0, "#fa6", json!({"mesh": "rock"}))]);
    let systems = [crowd(), campfire(), rocks(3), solid([]), rocks(300), crowd()];
    let previews: Vec<Preview> = systems.iter().map(|system| preview(system, on(DUSK))).collect();
    let mut shared = Renderer::wgpu();
    for preview in &previews {
        assert_eq!(shared.at(preview, 500.0), Renderer::wgpu().at(preview, 500.0));
    }
}
