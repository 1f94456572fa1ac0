//! Which emitters a GPU is given, and samples of large effects. The kernels are tested in `tests/tests/images/compute`.

use crate::support::*;
use particle_core::model::System;
use particle_core::offload::hindrances;
use particle_core::{Effect, PlayOptions, Simulator};
use serde_json::json;

fn uncapped() -> PlayOptions {
    options(|options| options.max_particles = u32::MAX)
}

/// For each emitter, why it stays on the CPU, or nothing.
fn reasons(system: &System, options: PlayOptions) -> Vec<String> {
    hindrances(&Effect::new(system).unwrap(), options).into_iter().map(Option::unwrap_or_default).collect()
}

#[test]
fn an_emitter_that_needs_more_than_the_kernels_have_says_what() {
    for (fields, reason) in [
        (json!({"particle": {"mesh": "rock", "spin3d": 90, "glow": 1}, "forces": {"orbit": 90}}), ""),
        (json!({"particle": {"trailMs": 100}}), "it has trails"),
        (json!({"particle": {"strip": true}}), "it is a strip"),
        (json!({"light": {"radius": 5}}), "it carries lights"),
        (json!({"particle": {"plane": "xz", "blend": "alpha"}}), "it lies in a plane, among sorted particles"),
        (json!({"emission": burst(0)}), "it gives birth only when a game asks"),
        (json!({"emission": burst(10_001)}), "the effect is over its cap"),
    ] {
        assert_eq!(reasons(&solid(fields), PlayOptions::default()), [reason]);
    }
}

#[test]
fn a_family_is_offloaded_as_far_as_the_times_of_its_births_are_known() {
    let floor = |kill| json!({"forces": {"colliders": [{"shape": "plane", "position": [0, -1, 0], "kill": kill}]}});
    let of = |parent, link, child| reasons(&family(parent, link, child), uncapped());
    assert_eq!(of(floor(false), json!({}), json!({})), ["", ""]);
    assert_eq!(of(json!({"particle": {"trailMs": 100}}), json!({}), json!({})), ["it has trails", ""]);
    assert_eq!(
        of(json!({}), json!({}), json!({"particle": {"trailMs": 100}})),
        ["its child \"b\" does", "it has trails"]
    );
    assert!(of(floor(true), json!({}), json!({}))[0].starts_with("its deaths give birth"));
    let collisions = of(floor(false), json!({"trigger": "collision"}), json!({}));
    assert_eq!(collisions, ["its collisions give birth", "it is born of collisions"]);
}

#[test]
fn a_sample_has_some_of_the_very_particles_and_estimates_their_count() {
    let parent = json!({"emission": burst(30_000), "lifetimeMs": 100, "speed": 9, "coneAngle": 360});
    let effect = Effect::new(&family(parent, json!({}), json!({"emission": burst(2), "shape": "sphere"}))).unwrap();
    assert!(effect.is_sampled(u32::MAX) && !effect.is_sampled(10_000));
    for time_ms in [50.0, 150.0] {
        let whole = Simulator::starting_at(&effect, uncapped(), time_ms).particles();
        let sample = Simulator::sampled(&effect, uncapped(), time_ms);
        let mut rest = whole.iter();
        assert!(sample.particles().iter().all(|particle| rest.any(|other| other == particle)));
        assert!((5000..=15_000).contains(&sample.live_count()), "{}", sample.live_count());
        near(sample.estimated_counts().sum::<usize>() as f32 / whole.len() as f32, 1.0, 0.04);
    }
}
