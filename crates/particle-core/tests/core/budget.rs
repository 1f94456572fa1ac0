//! The projection's values. That it is a bound is a property test.

use crate::support::*;
use particle_core::project;
use serde_json::json;

#[test]
fn a_rate_holds_its_longest_lifetime_rounded_up_whatever_the_duration() {
    for (per_second, lifetime, spread, want) in
        [(20_000.0, 1600, 0, 32_000), (80.0, 500, -250, 60), (0.1, 10, 0, 1), (1.1, 10_000, 0, 11), (1e6, 0, 0, 1000)]
    {
        let system = solid(json!({"emission": rate(per_second), "lifetimeMs": lifetime, "lifetimeSpread": spread}));
        assert_eq!(project(&system).total, want);
    }
}

#[test]
fn bursts_and_gated_rates_are_projected_exactly() {
    for (emission, lifetime, want) in [
        (burst(10), 1000, 10),
        (burst(10), 1001, 20),
        (with(burst(10), json!({"intervalMs": 100, "repeat": 3})), 700, 30),
        (with(burst(10), json!({"intervalMs": 300})), 150, 20),
        (with(rate(100.0), json!({"stopMs": 200})), 500, 20),
        (with(rate(100.0), json!({"startMs": 300, "stopMs": 500})), 2055, 46),
    ] {
        let system = looping(json!({"emission": emission, "lifetimeMs": lifetime}));
        assert_eq!((project(&system).total, peak(play(&system), 4000) as u64), (want, want), "{emission}");
    }
}

#[test]
fn a_rate_whose_births_fall_on_half_microseconds_stays_within_its_projection() {
    let mut simulator = play(&looping(json!({"emission": rate(25.6), "lifetimeMs": 2500})));
    for birth in 64..3000 {
        for nudge in [-0.0005, 0.0005] {
            simulator.seek(f64::from(birth) * 39.0625 + nudge);
            assert!(simulator.live_count() <= 64);
        }
    }
}

#[test]
fn children_are_projected_from_their_parents_traffic() {
    let stream = json!({"emission": rate(10.0), "lifetimeMs": 1000});
    let deadly = json!({"colliders": [{"shape": "plane", "position": [0, -9, 0], "kill": true}]});
    for (parent, link, want) in [
        (stream.clone(), json!({}), 20 * 5),
        (stream.clone(), json!({"trigger": "birth"}), 20 * 5),
        (stream.clone(), json!({"on": "step"}), 100),
        (stream.clone(), json!({"trigger": "collision"}), 0),
        (with(stream.clone(), json!({"lifetimeSpread": 100})), json!({}), 20 * 7),
        (with(stream.clone(), json!({"forces": deadly})), json!({}), 20 * 15),
        (with(stream, json!({"forces": deadly})), json!({"trigger": "collision", "maxCollisions": 2}), 2 * 20 * 15),
        (json!({"emission": burst(10), "lifetimeSpread": 1500}), json!({}), 20 * 10),
        (json!({"emission": burst(10)}), json!({"on": "step"}), 10 * 10),
        (json!({"emission": burst(0)}), json!({}), 0),
    ] {
        let system = family(parent.clone(), link.clone(), json!({"emission": burst(20), "lifetimeMs": 500}));
        assert_eq!(project(&system).emitters[1], want, "{parent} {link}");
    }
}

#[test]
fn bad_values_can_still_be_projected() {
    let mut system =
        family(json!({"emission": rate(1e300), "lifetimeMs": -5}), json!({}), json!({"emission": rate(-1.0)}));
    system.duration_ms.0 = 0;
    system.emitters[1].lifetime_ms = f64::NAN;
    assert_eq!(project(&system).emitters, [1000, 0]);
}
