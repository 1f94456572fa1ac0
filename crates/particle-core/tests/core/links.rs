//! Sub-emitters.

use crate::support::*;
use particle_core::model::Event;
use particle_core::project;
use serde_json::json;

#[test]
fn a_childs_emission_sets_how_many_each_trigger_brings() {
    for (on, emission, want) in [
        ("death", burst(7), 7),
        ("death", rate(84.0), 8),
        ("death", rate(85.0), 9),
        ("death", rate(1.0), 1),
        ("death", rate(0.0), 0),
        ("step", burst(8), 4),
        ("step", rate(30.0), 15),
    ] {
        let system = family(json!({"lifetimeMs": 500}), json!({"on": on}), json!({"emission": emission}));
        assert_eq!((at(&system, 900.0).len(), project(&system).emitters[1]), (want, want as u64), "{on} {emission}");
    }
}

#[test]
fn a_child_ignores_its_own_position_and_time_but_keeps_its_shape() {
    let child = json!({"position": [9, 9, 9], "emission": with(burst(500), json!({"atMs": 5000})), "shape": "edge"});
    let system = family(json!({"position": [3, 0, 0], "lifetimeMs": 100}), json!({}), child);
    assert_eq!(at(&system, 99.0).len(), 1);
    all_near(range(at(&system, 100.0).iter().map(|child| child.position[0])), [2.5, 3.5], 0.02);
}

#[test]
fn links_to_and_from_undeclared_emitters_are_idle() {
    assert_eq!(at(&family(json!({}), json!({"emitter": "ghost"}), json!({})), 10.0).len(), 2);
    assert_eq!(at(&family(json!({}), json!({"parent": "ghost"}), json!({})), 10.0).len(), 1);
}

#[test]
fn a_birth_trigger_fires_where_the_parent_starts() {
    let parent = json!({"emission": rate(4.0), "speed": 10, "position": [1, 2, 3]});
    let born = children(at(&family(parent, json!({"trigger": "birth"}), json!({})), 600.0));
    all_near(births(&born, 600.0), [0.0, 250.0, 500.0], 1e-3);
    assert!(born.iter().all(|child| child.position == [1.0, 2.0, 3.0]));
}

#[test]
fn children_inherit_a_share_of_velocity_and_the_colour_of_that_moment() {
    let stops = json!([{"color": "#ff0000", "at": 0}, {"color": "#ffff00", "at": 1}]);
    let parent = json!({"speed": 10, "lifetimeMs": 100, "particle": {"colorGradient": stops}});
    let child = json!({"speed": 1, "direction": [1, 0, 0], "particle": {"palette": ["#33ffff"]}});
    let heir = family(parent.clone(), json!({"inheritVelocity": 0.5, "inheritColor": true}), child.clone());
    vector_near(only(at(&heir, 200.0)).velocity, [1.0, 5.0, 0.0], 1e-5);
    assert_eq!(only(quads_at(&heir, 200.0)).colors[0], [0x33, 0xff, 0, 0xff]);
    let plain = only(at(&family(parent.clone(), json!({}), child), 200.0));
    assert_eq!((plain.velocity, plain.color), ([1.0, 0.0, 0.0], [0.2, 1.0, 1.0]));
    let bare = family(parent, json!({"inheritColor": true}), json!({}));
    assert_eq!(only(quads_at(&bare, 200.0)).colors[0], [0xff, 0xff, 0, 0xff]);
}

#[test]
fn a_probability_thins_firings_but_not_the_projection() {
    let parents = json!({"emission": burst(3000), "lifetimeMs": 100});
    let system = family(parents, json!({"probability": 0.3}), json!({"emission": burst(2)}));
    let born = at(&system, 200.0).len();
    near(born as f32, 1800.0, 150.0);
    assert_eq!((born % 2, project(&system).emitters[1]), (0, 6000));
}

#[test]
fn a_collision_triggers_once_unless_more_are_asked_for() {
    let floor = json!({"shape": "plane", "position": [0, 0, 0], "bounce": 0.5});
    let parent = json!({"position": [0, 5, 0], "lifetimeMs": 9000, "forces": {"gravity": 10, "colliders": [floor]}});
    let splashes = |link| {
        let system = family(parent.clone(), with(json!({"trigger": "collision"}), link), json!({"lifetimeMs": 20_000}));
        at(&system, 10_000.0)
    };
    vector_near(only(splashes(json!({}))).position, [0.0; 3], 1e-3);
    all_near(births(&splashes(json!({"maxCollisions": 3})), 10_000.0), [1000.0, 2000.0, 2500.0], 3.0);
    assert!(splashes(json!({"maxCollisions": 255})).len() < 9, "lying on the floor is not colliding");
}

#[test]
fn an_early_death_triggers_where_it_happens() {
    let wall = json!({"shape": "plane", "position": [0, 3, 0], "normal": [0, -1, 0], "kill": true});
    for (forces, collisions) in
        [(json!({"colliders": [wall]}), 1), (json!({"bounds": {"min": [-3, -3, -3], "max": [3, 3, 3]}}), 0)]
    {
        let parent = json!({"speed": 40, "forces": forces});
        let child = only(at(&family(parent.clone(), json!({}), json!({})), 100.0));
        all_near([child.position[1], child.age_ms], [3.0, 25.0], 2e-3);
        assert_eq!(at(&family(parent, json!({"trigger": "collision"}), json!({})), 100.0).len(), collisions);
    }
}

#[test]
fn the_numbers_that_key_a_links_draws_are_fixed() {
    assert_eq!([Event::Death, Event::Step, Event::Birth, Event::Collision].map(|event| event as u64), [0, 1, 2, 3]);
}
