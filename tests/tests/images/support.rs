//! Short ways to write an effect and draw it.

use particle_core::Effect;
use particle_core::model::Color;
use particle_gpu::Gpu;
use particle_render::{Backend, Image, Options, Preview, Software, Sprites};
use serde_json::{Value, json};
use std::path::Path;

pub const DUSK: Color = Color([20, 24, 40]);
pub const DAYLIGHT: Color = Color([0xc8, 0xd0, 0xb0]);
pub const BLACK: Color = Color([0; 3]);

pub struct Renderer {
    pub backend: Box<dyn Backend>,
    pub is_wgpu: bool,
}

impl Renderer {
    pub fn software() -> Self {
        Self { backend: Box::new(Software::default()), is_wgpu: false }
    }

    pub fn wgpu() -> Self {
        let gpu = Gpu::new().unwrap();
        assert!(!gpu.adapter_name().is_empty());
        Self { backend: Box::new(gpu), is_wgpu: true }
    }

    pub fn name(&self) -> &'static str {
        if self.is_wgpu { "wgpu" } else { "software" }
    }

    pub fn at(&mut self, preview: &Preview, time_ms: f64) -> Image {
        preview.still_at(&mut *self.backend, time_ms).unwrap()
    }
}

/// `base` with the keys of `changes` replaced.
pub fn with(mut base: Value, changes: Value) -> Value {
    base.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    base
}

/// A one-shot of a second in a field 100 units square, where size 1 is a radius of 2 units.
pub fn flat(emitters: impl IntoIterator<Item = Value>) -> Value {
    let named =
        emitters.into_iter().enumerate().map(|(index, emitter)| with(json!({"name": format!("e{index}")}), emitter));
    json!({"dimensions": 2, "field": {"width": 100, "height": 100}, "durationMs": 1000, "fps": 30, "loop": false,
        "emitters": named.collect::<Vec<_>>()})
}

/// The same in a cube.
pub fn solid(emitters: impl IntoIterator<Item = Value>) -> Value {
    with(flat(emitters), json!({"dimensions": 3, "field": {"width": 100, "height": 100, "depth": 100}}))
}

pub fn constant(value: f64) -> Value {
    json!({"interp": "constant", "from": value, "to": value})
}

/// One particle that stays put for two seconds.
pub fn dot(position: [i32; 3], size: f64, color: &str, look: Value) -> Value {
    let plain = json!({"sizeCurve": constant(size), "colorGradient": [{"color": color, "at": 0}]});
    json!({"shape": "point", "position": position, "extent": {"radius": 1, "size": [1, 1, 1]},
        "emission": burst(1, 0), "lifetimeMs": 2000, "speed": 0, "direction": [0, 1, 0], "particle": with(plain, look)})
}

pub fn burst(count: u32, at_ms: u32) -> Value {
    json!({"mode": "burst", "count": count, "atMs": at_ms})
}

/// Particles that fly out all round from the field's centre.
pub fn spray(count: u32, size: f64, color: &str, look: Value) -> Value {
    with(
        dot([50; 3], size, color, look),
        json!({"emission": burst(count, 0), "speed": 50, "speedSpread": 20, "coneAngle": 360}),
    )
}

/// Flames under alpha-blended smoke, as a loop.
pub fn campfire() -> Value {
    let fade = |from| json!({"interp": "ease-in", "from": from, "to": 0});
    let heat = json!([{"color": "#ffe9a0", "at": 0}, {"color": "#ff7a18", "at": 0.4}, {"color": "#701408", "at": 1}]);
    let rising = |rate, lifetime| {
        json!({"shape": "disc", "extent": {"radius": 9, "size": [1, 1, 1]}, "emission": {"mode": "rate", "rate": rate},
            "lifetimeMs": lifetime, "speed": 45, "speedSpread": 15, "coneAngle": 35})
    };
    let smoke = dot([50, 35, 50], 7.0, "#778", json!({"blend": "alpha", "sprite": "smoke", "opacityCurve": fade(0.4)}));
    let flames = dot([50, 18, 50], 3.5, "#fff", json!({"colorGradient": heat, "opacityCurve": fade(0.5)}));
    with(flat([with(smoke, rising(25, 1100)), with(flames, rising(300, 800))]), json!({"loop": true}))
}

pub fn effect(system: &Value) -> Effect {
    Effect::from_json(&system.to_string()).unwrap()
}

/// A pixel to a field unit, on an opaque background.
pub fn on(background: Color) -> Options {
    Options { size: 100, background: Some(background), ..Options::default() }
}

pub fn clear() -> Options {
    Options { background: None, ..on(BLACK) }
}

pub fn preview(system: &Value, options: Options) -> Preview {
    preview_in(Path::new(env!("CARGO_TARGET_TMPDIR")), system, options)
}

/// With the sprite files in `folder`.
pub fn preview_in(folder: &Path, system: &Value, options: Options) -> Preview {
    let effect = effect(system);
    let (sprites, problems) = Sprites::load(&effect, folder);
    assert_eq!(problems, []);
    assert_eq!(sprites.mesh_problems(), []);
    Preview::new(&effect, &sprites, options)
}
