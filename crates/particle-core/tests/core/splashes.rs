//! The children of a particle that hits something are born on the open side.

use crate::support::*;
use glam::Vec3;
use particle_core::model::System;
use serde_json::{Value, json};

/// A parent that flies this way from the origin at 100 units a second, and 500 droplets in a ball of radius 3.
fn splash(dimensions: u32, direction: [i32; 3], forces: Value, link: Value) -> System {
    let droplets =
        json!({"shape": "sphere", "extent": {"radius": 3}, "emission": burst(500), "speed": 5, "coneAngle": 360});
    let mut system = family(json!({"speed": 100, "direction": direction}), link, droplets);
    system.forces = serde_json::from_value(forces).unwrap();
    system.dimensions.0 = dimensions;
    system
}

fn killer(fields: Value) -> Value {
    with(json!({"shape": "plane", "position": [0, -20, 0], "kill": true}), fields)
}

#[test]
fn every_child_lives_on_every_kind_of_surface() {
    let surfaces = [
        ([0, -1, 0], killer(json!({}))),
        ([0, -1, 0], killer(json!({"normal": [1, 2, 1]}))),
        ([0, 1, 0], killer(json!({"position": [0, 20, 0], "normal": [0, -1, 0]}))),
        ([0, -1, 0], killer(json!({"shape": "sphere", "position": [3, -25, 0], "radius": 6}))),
        ([0, -1, 0], killer(json!({"shape": "sphere", "radius": 0.5}))),
        ([1, 0, 0], killer(json!({"shape": "box", "position": [25, 4, 0], "size": [10, 10, 10]}))),
        ([0, -1, 0], killer(json!({"shape": "box", "size": [40, 0.01, 40]}))),
    ];
    for (direction, surface) in surfaces {
        for link in [json!({"trigger": "collision"}), json!({"on": "death", "inheritVelocity": 0.1})] {
            for dimensions in [2, 3] {
                let system = splash(dimensions, direction, json!({"colliders": [surface]}), link.clone());
                assert_eq!(children(at(&system, 900.0)).len(), 500, "{dimensions}D, {surface}, {link}");
            }
        }
    }
}

#[test]
fn every_child_of_a_death_at_the_bounds_lives() {
    let bounds = json!({"bounds": {"min": [-20.1, -20.1, -20.1], "max": [20.1, 20.1, 20.1]}});
    for (dimensions, direction) in [(2, [0, -1, 0]), (2, [7, 2, 0]), (3, [-3, 1, 1]), (3, [1, 0, 9])] {
        let system = splash(dimensions, direction, bounds.clone(), json!({"inheritVelocity": 0.1}));
        assert_eq!(children(at(&system, 700.0)).len(), 500, "{direction:?}");
    }
}

#[test]
fn in_a_corner_children_start_clear_of_both_walls() {
    let walls =
        json!({"colliders": [killer(json!({})), killer(json!({"position": [1, -20, 0], "normal": [-2, -1, 0]}))]});
    let mut system = splash(2, [0, -1, 0], walls, json!({"trigger": "collision"}));
    system.emitters[0].position = [0.0, -19.0, 0.0];
    system.emitters[1].speed = 0.0;
    assert_eq!(children(at(&system, 500.0)).len(), 500);
}

#[test]
fn children_are_not_piled_on_a_surface_that_they_would_bounce_off() {
    let floor = json!({"colliders": [killer(json!({"kill": false, "bounce": 1}))]});
    let mut system = splash(2, [0, -1, 0], floor, json!({"trigger": "collision"}));
    system.emitters[1].speed = 0.0;
    let droplets = positions(&children(at(&system, 300.0)));
    assert!(share(&droplets, |at| at.y > -19.99) > 0.98);
    assert_eq!(share(&droplets, |at| at.distance(Vec3::Y * -20.0) < 3.01), 1.0);
}

#[test]
fn other_children_keep_their_whole_shape() {
    let mut unhindered = splash(2, [0, -1, 0], json!({"colliders": [killer(json!({}))]}), json!({}));
    let mut in_the_air = unhindered.clone();
    unhindered.emitters[0].forces = std::mem::take(&mut unhindered.forces);
    near(share(&positions(&children(at(&unhindered, 201.0))), |at| at.y < -20.0), 0.5, 0.1);
    in_the_air.emitters[0].lifetime_ms = 190.0;
    assert!((300..400).contains(&at(&in_the_air, 191.0).len()), "a floor cuts off a burst above it");
}
