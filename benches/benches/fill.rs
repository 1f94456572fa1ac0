//! The software rasterizer's time for each pixel of a quad, with and without a material.
//!
//! Throughput is in pixels of quads. Each case has the same quads, so the ratio of two times is that of their pixels.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use particle_core::Effect;
use particle_render::{Job, Options, Preview, Software, Sprites};
use serde_json::{Value, json};
use std::num::NonZero;
use std::time::Duration;

/// The name, the number of quads and their size. At 512 pixels they are 307 and 31 pixels wide, and a cell is 128.
const SCALES: [(&str, u32, f64); 2] = [("magnified", 60, 15.0), ("minified", 6000, 1.5)];
/// Half way through life.
const FRAME: u32 = 15;

fn constant(value: f64) -> Value {
    json!({"interp": "constant", "from": value, "to": value})
}

fn full_material(erosion: f64) -> Value {
    let ramp = [("#701008", 0.0), ("#e04010", 0.3), ("#ffb020", 0.6), ("#fff8d0", 0.9)];
    json!({
        "erodeCurve": constant(erosion), "erodeEdge": {"color": "#ff8020", "width": 0.1},
        "ramp": ramp.map(|(color, at)| json!({"color": color, "at": at})), "scroll": [0.3, 0.7], "tile": [1.1, 1.1],
        "warp": {"amount": 0.1, "speed": 1.5}, "cellBlend": true, "additive": 0.5,
    })
}

/// Each case's name, sprite and material.
fn cases() -> [(&'static str, Option<&'static str>, Value); 7] {
    [
        ("plain disc", None, json!({})),
        ("plain sprite", Some("billow"), json!({})),
        ("erosion", Some("billow"), json!({"erodeCurve": constant(0.4)})),
        ("full", Some("billow"), full_material(0.4)),
        ("full, not eroded", Some("billow"), full_material(0.0)),
        // A grey sprite with no clear texel, so no pixel can be skipped.
        ("plain, opaque", Some("noise"), json!({})),
        ("full, opaque", Some("noise"), full_material(0.0)),
    ]
}

fn preview(count: u32, size: f64, sprite: Option<&str>, material: &Value) -> Preview {
    let mut look = json!({"sizeCurve": constant(size), "blend": "alpha", "angleSpread": 180});
    if let Some(sprite) = sprite {
        look["sprite"] = sprite.into();
        look["spriteGrid"] = if sprite == "billow" { json!([4, 4]) } else { json!([2, 1]) };
    }
    let spread = 100.0 - 5.7 * size;
    let system = json!({
        "dimensions": 2, "field": {"width": 100, "height": 100}, "durationMs": 1000, "fps": 30, "loop": false,
        "emitters": [{
            "name": "puffs", "shape": "box", "position": [50, 50, 0], "extent": {"radius": 1, "size": [spread, spread, 1]},
            "emission": {"mode": "burst", "count": count, "atMs": 0}, "lifetimeMs": 1000, "speed": 0,
            "direction": [0, 1, 0], "particle": look, "material": material,
        }],
    });
    let effect = Effect::from_json(&system.to_string()).expect("the benchmark's system is valid");
    let options = Options { background: Some(particle_core::model::Color([0; 3])), ..Options::default() };
    Preview::new(&effect, &Sprites::load(&effect, ".".as_ref()).0, options).with_threads(NonZero::<usize>::MIN)
}

fn fill(criterion: &mut Criterion) {
    let mut backend = Software::default();
    for (scale, count, size) in SCALES {
        let mut group = criterion.benchmark_group(format!("fill/{scale}"));
        for (name, sprite, material) in cases() {
            let preview = preview(count, size, sprite, &material);
            let effort = preview.effort(&backend, Job::Still(FRAME)).unwrap();
            group.throughput(Throughput::Elements(effort.filled_pixels as u64));
            group.bench_function(name, |b| b.iter(|| preview.still(&mut backend, FRAME).unwrap()));
        }
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1));
    targets = fill
}
criterion_main!(benches);
