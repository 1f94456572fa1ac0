//! A small picture to draw quads in.

use particle_core::model::Blend;
use particle_core::{Batch, DrawList, Effect, PlayOptions, Simulator, View};
use particle_raster::{Blitter, Region};

pub const SIDE: u32 = 48;
pub const IDENTITY: [[f32; 4]; 3] = [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 0.0, 1.0]];
pub const GRADIENT: [[u8; 4]; 2] = [[255, 160, 60, 255], [20, 90, 255, 70]];

/// Only the core makes batches.
pub fn batch(blend: Blend, intensity: f32) -> Batch {
    let effect = Effect::from_json(
        r#"{"dimensions": 2, "field": {"width": 64, "height": 64}, "durationMs": 100, "fps": 30, "loop": false,
        "emitters": [{"name": "a", "shape": "point", "position": [0, 0, 0], "extent": {"radius": 1, "size": [1, 1, 1]},
        "emission": {"mode": "burst", "count": 1, "atMs": 0}, "lifetimeMs": 100, "speed": 0, "direction": [0, 1, 0]}]}"#,
    );
    let mut list = DrawList::default();
    let view = View::orthographic([1.0, 0.0, 0.0], [0.0, 1.0, 0.0], 8.0);
    Simulator::starting_at(&effect.unwrap(), PlayOptions::preview(0), 10.0).draw(&view, &mut list);
    let mut batch = list.batches()[0].clone();
    batch.blend = blend;
    batch.intensity = intensity;
    batch
}

pub fn paint(draw: impl FnOnce(&mut Blitter)) -> Vec<[u8; 4]> {
    let mut blitter = Blitter::default();
    blitter.pixmap.clear(Region::whole([SIDE; 2]), [0; 4]);
    draw(&mut blitter);
    let mut pixels = vec![[0; 4]; (SIDE * SIDE) as usize];
    blitter.pixmap.resolve(&mut pixels);
    pixels
}
