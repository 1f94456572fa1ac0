//! The effects that the benchmarks play.

use particle_core::model::{Binding, Param, System};
use serde_json::{Value, json};

/// A 3D loop that holds `particles` at once, under gravity, with size, opacity and colour over life.
pub fn fountain(particles: u32) -> System {
    build(3, particles, json!({}), json!({}))
}

/// The fountain with drag and turbulence, in 2 or 3 dimensions.
pub fn plume(dimensions: u32, particles: u32) -> System {
    build(dimensions, particles, json!({"drag": 0.5, "turbulence": {"amplitude": 40, "scale": 0.12}}), json!({}))
}

/// The fountain with one costly feature or a few related ones at a time, each with its name.
pub fn features(particles: u32) -> Vec<(&'static str, System)> {
    let force = |forces| build(3, particles, forces, json!({}));
    let look = |look| build(3, particles, json!({}), look);
    let floor = json!({"shape": "plane", "position": [0, 3, 0], "bounce": 0.3, "friction": 0.1});
    vec![
        ("vortex", force(json!({"radial": 6, "vortex": 20}))),
        ("orbit", force(json!({"orbit": 180, "speedCurve": {"interp": "ease-out", "from": 1, "to": 0.2}}))),
        ("sway", force(json!({"sway": {"amplitude": 2, "frequency": 1.2}}))),
        ("drag spread", force(json!({"drag": 2, "dragSpread": 0.5}))),
        ("floor", force(json!({"gravity": 150, "colliders": [floor]}))),
        ("stretch", look(json!({"stretch": 3}))),
        ("confetti", look(json!({"sprite": "square", "palette": ["#f44", "#4f4"], "rotation": 200, "tumble": 400}))),
        ("sorted", look(json!({"blend": "alpha"}))),
        ("ribbons", look(json!({"trailMs": 120}))),
        ("long ribbons", look(json!({"trailMs": 500}))),
    ]
}

/// Spinning rocks that bounce on their edges, settle, and lie still for the second half of their lives.
pub fn debris(particles: u32) -> System {
    let floor = json!({"shape": "plane", "position": [0, 0, 0], "bounce": 0.3, "friction": 0.3, "particleRadius": 1});
    build(3, particles, json!({"gravity": 300, "colliders": [floor]}), json!({"mesh": "rock", "spin3d": 400}))
}

/// The fountain with ten fields bound to a parameter `k`, from 0.5 to 1.
pub fn driven(particles: u32) -> System {
    let mut system = fountain(particles);
    system.params.push(Param::number("k", 1.0, 0.5, 1.0));
    let rate = Binding::new("/emission/rate", format!("{particles} * k"));
    system.emitters[0].bindings = BINDINGS.iter().map(|(field, to)| Binding::new(*field, *to)).chain([rate]).collect();
    system.emitters[0].forces.gravity = system.forces.gravity;
    system
}

/// With the rate, they are ten: of the launch, the forces and the look.
const BINDINGS: [(&str, &str); 9] = [
    ("/speed", "mix(4, 40, k) * (1 + 0.1 * noise(8 * time))"),
    ("/speedSpread", "10 * k"),
    ("/coneAngle", "mix(10, 40, smoothstep(0, 1, k))"),
    ("/extent/radius", "10 * k"),
    ("/position", "(32 + sin(time), 6, 32)"),
    ("/forces/gravity", "20 * k"),
    ("/particle/sizeCurve", "k"),
    ("/particle/opacityCurve", "curve(k, 0@0, 1@1)"),
    ("/particle/colorGradient", "mix(#ff8800, #ffffff, k)"),
];

fn build(dimensions: u32, particles: u32, forces: Value, mut look: Value) -> System {
    look["sizeCurve"] = json!({"interp": "ease-out", "from": 1.0, "to": 0.3});
    look["opacityCurve"] = json!({"interp": "linear", "from": 1.0, "to": 0.1});
    look["colorGradient"] =
        json!([{"color": "#e0f8ff", "at": 0}, {"color": "#30a0ff", "at": 0.4}, {"color": "#102060", "at": 1}]);
    let system = json!({
        "dimensions": dimensions, "field": {"width": 64, "height": 64, "depth": 64},
        "durationMs": 2000, "fps": 30, "loop": true, "forces": {"gravity": 20},
        "emitters": [{
            "name": "water", "shape": "disc", "position": [32, 6, 32], "extent": {"radius": 10, "size": [1, 1, 1]},
            "emission": {"mode": "rate", "rate": particles}, "lifetimeMs": 1000, "speed": 40, "speedSpread": 10,
            "direction": [0, 1, 0], "coneAngle": 40, "forces": forces, "particle": look,
        }],
    });
    serde_json::from_value(system).expect("the benchmark's system is well formed")
}
