//! The size and the angle that a child takes from its parent.

use crate::support::*;
use particle_core::Particle;
use serde_json::{Value, json};

fn size_curve(from: f64, to: f64) -> Value {
    json!({"interp": "linear", "from": from, "to": to})
}

#[test]
fn a_larger_parent_has_larger_children() {
    let parent = json!({"emission": burst(20), "shape": "box", "lifetimeMs": 500,
        "particle": {"sizeSpread": 0.6, "sizeCurve": size_curve(4.0, 0.0)}});
    let child = json!({"particle": {"sizeCurve": size_curve(2.0, 2.0)}});
    let system = family(parent.clone(), json!({"inheritSize": true}), child.clone());
    let (parents, born) = (at(&system, 0.0), at(&system, 600.0));
    assert_eq!(born.len(), 20);
    for child in born {
        let parent = parents.iter().find(|parent| parent.position == child.position).unwrap();
        near(child.size / 2.0, parent.size / 4.0, 1e-4);
    }
    assert!(at(&family(parent, json!({}), child), 600.0).iter().all(|child| child.size == 2.0));
}

#[test]
fn the_children_of_a_step_shrink_as_their_parent_does() {
    let parent = json!({"lifetimeMs": 1000, "particle": {"sizeCurve": size_curve(4.0, 0.0)}});
    let system = family(parent, json!({"on": "step", "inheritSize": true}), json!({"emission": rate(10.0)}));
    let born = children(at(&system, 950.0));
    assert!(born.len() >= 9);
    born.iter().for_each(|child: &Particle| near(child.size, 1.0 - (950.0 - child.age_ms) / 1000.0, 0.02));
}

#[test]
fn a_child_starts_at_its_parents_angle_and_adds_its_own() {
    let parent = json!({"lifetimeMs": 500, "particle": {"sprite": "square", "angle": 10, "rotation": 60}});
    let angle = |link: Value, look: Value| {
        let [_, right, _] = frame_of(&only(quads_at(&family(parent.clone(), link, json!({"particle": look})), 800.0)));
        right.truncate().to_angle().to_degrees()
    };
    near(angle(json!({"inheritAngle": true}), json!({"sprite": "square"})), 40.0, 0.1);
    near(angle(json!({"inheritAngle": true}), json!({"sprite": "square", "angle": 25})), 65.0, 0.1);
    near(angle(json!({}), json!({"sprite": "square", "angle": 25})), 25.0, 0.1);
}
