//! The software rasterizer's time for each pixel of a quad, with and without a material, and for frames of meshes.
//!
//! Throughput is in pixels of quads. Each case has the same quads, so the ratio of two times is that of their pixels.
//! The `scene` cases are whole frames of 512 pixels over a floor, and `floor` is that alone.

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
fn cases() -> [(&'static str, Option<&'static str>, Value); 9] {
    [
        ("plain disc", None, json!({})),
        ("plain sprite", Some("billow"), json!({})),
        ("erosion", Some("billow"), json!({"erodeCurve": constant(0.4)})),
        ("full", Some("billow"), full_material(0.4)),
        ("full, not eroded", Some("billow"), full_material(0.0)),
        ("lit", Some("billow"), json!({"lit": 1})),
        ("fresnel", Some("billow"), json!({"fresnel": 2})),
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
    preview_of(&system)
}

fn preview_of(system: &Value) -> Preview {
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

/// Each case's name, and the keys that it gives a cloud of still particles.
fn scene_cases() -> Vec<(&'static str, Value)> {
    let cloud = |count: u32, size: f64, mut look: Value, material: Value| {
        look["sizeCurve"] = constant(size);
        json!({"emission": {"mode": "burst", "count": count, "atMs": 0}, "particle": look, "material": material})
    };
    let smoke = |material| cloud(60, 15.0, json!({"sprite": "smoke", "blend": "alpha"}), material);
    let debris = |count, size, mesh: &str| cloud(count, size, json!({"mesh": mesh, "spin3d": 100}), json!({}));
    let glass = |look, material| cloud(10, 15.0, look, material);
    let with_lights = |mut emitter: Value| {
        emitter["light"] = json!({"radius": 50, "max": 4});
        emitter
    };
    vec![
        ("floor", debris(0, 1.0, "cube")),
        ("hard discs", cloud(60, 15.0, json!({}), json!({}))),
        ("soft discs", cloud(60, 15.0, json!({}), json!({"soft": 10}))),
        ("hard smoke", smoke(json!({}))),
        ("soft smoke", smoke(json!({"soft": 10}))),
        ("soft, lit smoke", smoke(json!({"soft": 10, "lit": 1}))),
        ("soft smoke in 4 lights", with_lights(smoke(json!({"soft": 10, "lit": 1})))),
        ("2,000 cubes", debris(2000, 1.0, "cube")),
        ("2,000 rocks", debris(2000, 1.0, "rock")),
        ("2,000 rocks in 4 lights", with_lights(debris(2000, 1.0, "rock"))),
        ("2,000,000 triangles", debris(1315, 1.5, "sphere")),
        ("10 shields", glass(json!({"mesh": "sphere", "blend": "additive"}), json!({"fresnel": 2}))),
        ("10 funnels", glass(json!({"mesh": "cone", "sprite": "noise", "blend": "alpha"}), full_material(0.2))),
    ]
}

fn scene(criterion: &mut Criterion) {
    let mut backend = Software::default();
    let mut group = criterion.benchmark_group("fill/scene");
    for (name, keys) in scene_cases() {
        let mut emitter = json!({
            "name": "cloud", "shape": "box", "position": [50, 35, 50], "extent": {"radius": 1, "size": [90, 60, 90]},
            "lifetimeMs": 1000, "speed": 0, "direction": [0, 1, 0],
        });
        keys.as_object().into_iter().flatten().for_each(|(key, value)| emitter[key] = value.clone());
        let system = json!({
            "dimensions": 3, "field": {"width": 100, "height": 100, "depth": 100}, "durationMs": 1000, "fps": 30,
            "loop": false, "emitters": [emitter],
        });
        let preview = preview_of(&system).with_scenery();
        group.bench_function(name, |b| b.iter(|| preview.still(&mut backend, FRAME).unwrap()));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1));
    targets = fill, scene
}
criterion_main!(benches);
