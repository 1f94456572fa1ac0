//! The stream of lights.

use crate::support::*;
use particle_core::model::System;
use particle_core::{PointLight, limits, project};
use serde_json::{Value, json};

fn lit(light: Value, fields: Value) -> System {
    solid(with(json!({"light": with(json!({"radius": 9}), light)}), fields))
}

fn lights_at(system: &System, ms: f64) -> Vec<PointLight> {
    list_at(system, ms).lights().to_vec()
}

#[test]
fn a_light_has_its_particles_place_colour_and_fade() {
    let look = json!({"colorGradient": [{"color": "#ff8000", "at": 0}], "opacityCurve": {"interp": "linear", "from": 1, "to": 0}});
    let light = only(lights_at(&lit(json!({"intensity": 4}), json!({"speed": 6, "particle": look})), 500.0));
    all_near(light.position, [0.0, 3.0, 0.0], 1e-4);
    all_near(light.color, [1.0, 0.252, 0.0], 1e-3);
    all_near([light.radius, light.intensity], [9.0, 3.0], 1e-3);
}

#[test]
fn its_own_colour_and_curve_let_an_unseen_particle_shine() {
    let light = json!({"color": "#00f", "intensityCurve": {"interp": "linear", "from": 0, "to": 2}});
    let system = lit(light, json!({"particle": {"opacityCurve": {"interp": "linear", "from": 0, "to": 0}}}));
    assert_eq!(lights_at(&system, 0.0), []);
    let light = only(lights_at(&system, 1500.0));
    assert_eq!(light.color, [0.0, 0.0, 1.0]);
    near(light.intensity, 1.5, 1e-3);
}

#[test]
fn a_light_fades_as_its_particle_erodes() {
    let system = lit(json!({}), json!({"material": {"erodeCurve": {"interp": "linear", "from": 0, "to": 1}}}));
    near(only(lights_at(&system, 1500.0)).intensity, 0.25, 1e-3);
}

#[test]
fn a_beams_light_is_at_its_middle() {
    let system = lit(json!({}), json!({"beam": {"from": [2, 0, 0], "to": [8, 4, 0], "width": 1}}));
    assert_eq!(only(lights_at(&system, 0.0)).position, [5.0, 2.0, 0.0]);
}

#[test]
fn a_stream_keeps_its_cap_of_lights_and_each_stays_with_its_particle() {
    let emitter = json!({"emission": rate(60.0), "lifetimeMs": 1000, "speed": 12, "light": {"radius": 9, "max": 3}});
    let mut simulator = play(&looping(emitter));
    simulator.seek(1005.0);
    for _ in 0..200 {
        simulator.step(10.0);
        // Each rises 12 units in its life, so three that are never handed over stay 4 apart.
        let heights = Vec::from_iter(drawn(&simulator, &camera()).lights().iter().map(|light| light.position[1]));
        all_near([heights[0] - heights[1], heights[1] - heights[2], heights.len() as f32], [4.0, 4.0, 3.0], 1e-2);
    }
}

#[test]
fn of_many_bursts_the_brightest_have_the_lights() {
    let child = json!({"emission": burst(50), "lifetimeMs": 1000, "light": {"radius": 9},
        "particle": {"opacityCurve": {"interp": "linear", "from": 1, "to": 0}}});
    let system = family(json!({"emission": rate(10.0), "lifetimeMs": 100}), json!({}), child);
    all_near(range(lights_at(&system, 850.0).iter().map(|light| light.intensity)), [0.85, 0.95], 1e-3);
}

#[test]
fn an_effect_has_no_more_lights_than_the_limit_whatever_it_asks_for() {
    let emitter = |number: u32| json!({"name": number.to_string(), "light": {"radius": 1, "intensity": number}});
    let system = system(json!({"emitters": Vec::from_iter((1..=12).map(emitter))}));
    assert_eq!(project(&system).lights, 12);
    let lights = lights_at(&system, 0.0);
    assert_eq!((lights.len(), range(lights.iter().map(|light| light.intensity))), (limits::LIGHTS, [5.0, 12.0]));
}

#[test]
fn a_flicker_is_smooth_spans_its_depth_and_has_no_seam_in_a_loop() {
    let mut simulator =
        play(&looping(json!({"lifetimeMs": 1000, "light": {"radius": 9, "flicker": 0.6, "flickerRate": 6.3}})));
    let levels = Vec::from_iter((0..3000).map(|_| {
        simulator.step(1.0);
        drawn(&simulator, &camera()).lights()[0].intensity
    }));
    assert!(levels.array_windows().all(|[a, b]| (a - b).abs() < 0.015));
    let [low, high] = range(levels);
    assert!((0.4..0.5).contains(&low) && (0.9..=1.0).contains(&high), "{low} to {high}");
}

#[test]
fn a_views_tint_and_hidden_emitters_reach_lights() {
    let simulator = play(&lit(json!({}), json!({})));
    let mut view = camera();
    view.tint = [1.0, 0.5, 0.0, 0.5];
    let light = drawn(&simulator, &view).lights()[0];
    assert_eq!((light.color, light.intensity), ([1.0, 0.25, 0.0], 0.5));
    view.hidden = vec![true];
    assert_eq!(drawn(&simulator, &view).lights(), []);
}
