//! Where particles start, and which way they go.

use crate::support::*;
use glam::Vec3;
use particle_core::model::System;
use particle_core::{Effect, Particle};
use serde_json::{Value, json};

/// Three standard errors of a share of the 8,000 samples.
const NOISE: f32 = 0.017;

type Space = fn(Value) -> System;

fn born(space: Space, fields: Value) -> Vec<Particle> {
    at(&space(with(json!({"emission": burst(8000)}), fields)), 0.0)
}

fn points(space: Space, shape: &str, extent: Value) -> Vec<Vec3> {
    positions(&born(space, json!({"shape": shape, "extent": extent})))
}

#[track_caller]
fn spans(points: &[Vec3], low: [f32; 3], high: [f32; 3]) {
    for axis in 0..3 {
        let slack = (high[axis] - low[axis]) * 0.03 + 1e-4;
        all_near(range(points.iter().map(|point| point[axis])), [low[axis], high[axis]], slack);
    }
}

#[test]
fn a_point_is_the_emitters_position() {
    spans(&positions(&born(solid, json!({"position": [1, 2, 3]}))), [1.0, 2.0, 3.0], [1.0, 2.0, 3.0]);
    spans(&positions(&born(planar, json!({"position": [1, 2, 3]}))), [1.0, 2.0, 0.0], [1.0, 2.0, 0.0]);
}

#[test]
fn round_shapes_are_filled_uniformly() {
    for (space, shape, half, inner_share) in [
        (solid as Space, "disc", [4.0, 0.0, 4.0], 0.25),
        (solid, "sphere", [4.0, 4.0, 4.0], 0.125),
        (solid, "cone", [4.0, 0.0, 4.0], 0.25),
        (planar, "disc", [4.0, 4.0, 0.0], 0.25),
        (planar, "sphere", [4.0, 4.0, 0.0], 0.25),
        (planar, "cone", [4.0, 0.0, 0.0], 0.5),
    ] {
        let points = points(space, shape, json!({"radius": 4}));
        spans(&points, half.map(|part: f32| -part), half);
        assert_eq!(share(&points, |point| point.length() < 4.0001), 1.0);
        near(share(&points, |point| point.length() < 2.0), inner_share, NOISE);
        near(share(&points, |point| point.x > 0.0), 0.5, NOISE);
    }
}

#[test]
fn a_cones_base_lies_across_its_direction() {
    for (space, direction) in [(solid as Space, [1.0, 2.0, 2.0]), (solid, [1.0, 0.0, 0.0]), (planar, [3.0, 4.0, 0.0])] {
        let points = positions(&born(space, json!({"shape": "cone", "direction": direction})));
        all_near(range(points.iter().map(|point| point.dot(direction.into()))), [0.0, 0.0], 1e-5);
        near(range(points.iter().map(|point| point.length()))[1], 1.0, 0.01);
    }
}

#[test]
fn boxes_and_edges_span_their_full_extents() {
    let size = json!({"size": [2, 4, 6]});
    let filled = points(solid, "box", size.clone());
    spans(&filled, [-1.0, -2.0, -3.0], [1.0, 2.0, 3.0]);
    near(share(&filled, |point| point.cmpgt(Vec3::ZERO).all()), 0.125, NOISE);
    spans(&points(planar, "box", size.clone()), [-1.0, -2.0, 0.0], [1.0, 2.0, 0.0]);
    spans(&points(solid, "edge", size), [-1.0, 0.0, 0.0], [1.0, 0.0, 0.0]);
    let line = points(solid, "edge", json!({"size": [10, 1, 1], "axis": [0, 3, 4]}));
    spans(&line, [0.0, -3.0, -4.0], [0.0, 3.0, 4.0]);
    assert_eq!(share(&line, |point| (point.y * 4.0 - point.z * 3.0).abs() < 1e-4), 1.0);
}

#[test]
fn rings_and_shells_are_hollow() {
    for (shape, within_three) in [("disc", 5.0 / 12.0), ("sphere", 19.0 / 56.0)] {
        let thick = points(solid, shape, json!({"radius": 4, "innerRadius": 2}));
        all_near(range(thick.iter().map(|point| point.length())), [2.0, 4.0], 0.01);
        near(share(&thick, |point| point.length() < 3.0), within_three, NOISE);
        let thin = points(solid, shape, json!({"radius": 4, "innerRadius": 4}));
        all_near(range(thin.iter().map(|point| point.length())), [4.0, 4.0], 1e-4);
    }
}

#[test]
fn radii_make_ellipses_and_a_normal_tilts_a_disc() {
    let radii = json!({"radii": [1, 2, 3]});
    spans(&points(solid, "sphere", radii.clone()), [-1.0, -2.0, -3.0], [1.0, 2.0, 3.0]);
    spans(&points(solid, "disc", radii.clone()), [-1.0, 0.0, -3.0], [1.0, 0.0, 3.0]);
    spans(&points(planar, "disc", radii), [-1.0, -2.0, 0.0], [1.0, 2.0, 0.0]);
    spans(&points(solid, "disc", json!({"normal": [5, 0, 0]})), [0.0, -1.0, -1.0], [0.0, 1.0, 1.0]);
}

#[test]
fn arcs_run_counter_clockwise_from_x() {
    spans(&points(planar, "disc", json!({"arc": [90, 180]})), [-1.0, 0.0, 0.0], [0.0, 1.0, 0.0]);
    spans(&points(planar, "disc", json!({"arc": [270, 90]})), [0.0, -1.0, 0.0], [1.0, 1.0, 0.0]);
    spans(&points(solid, "disc", json!({"arc": [0, 90]})), [0.0, 0.0, -1.0], [1.0, 0.0, 0.0]);
    spans(&points(solid, "sphere", json!({"arc": [0, 90]})), [0.0, -1.0, -1.0], [1.0, 1.0, 0.0]);
    near(share(&points(planar, "disc", json!({"arc": [0, 540]})), |point| point.y > 0.0), 0.5, NOISE);
}

#[test]
fn directions_are_uniform_by_solid_angle_in_3d_and_by_angle_in_2d() {
    let cosines = |space, cone| -> Vec<f32> {
        let particles = born(space, json!({"speed": 1, "direction": [-2, 0, 0], "coneAngle": cone}));
        near(share(&particles, |particle| particle.velocity[1] > 0.0), 0.5, NOISE);
        particles.iter().map(|particle| -particle.velocity[0]).collect()
    };
    near(share(&cosines(solid, 180), |&cos| cos > 0.5), 0.5, NOISE);
    near(share(&cosines(planar, 180), |&cos| cos > 0.5), 2.0 / 3.0, NOISE);
    for space in [solid as Space, planar] {
        all_near(range(cosines(space, 120)), [0.5, 1.0], 0.005);
        all_near(range(cosines(space, 360)), [-1.0, 1.0], 0.005);
    }
}

#[test]
fn a_zero_direction_means_up() {
    assert_eq!(born(solid, json!({"speed": 2, "direction": [0, 0, 0]}))[0].velocity, [0.0, 2.0, 0.0]);
    assert_eq!(born(planar, json!({"speed": 2, "direction": [0, 0, 1]}))[0].velocity, [0.0, 2.0, 0.0]);
}

#[test]
fn outward_launches_away_from_the_centre_and_all_round_from_a_point() {
    for particle in born(solid, json!({"shape": "sphere", "outward": true, "speed": 3})) {
        vector_near(particle.velocity, Vec3::from(particle.position).normalize() * 3.0, 1e-4);
    }
    near(share(&born(solid, json!({"outward": true, "speed": 3})), |p| p.velocity[1] > 1.5), 0.25, NOISE);
}

#[test]
fn spreads_are_uniform_whatever_their_sign_and_a_life_is_at_least_a_millisecond() {
    let speeds: Vec<_> = born(solid, json!({"speed": 10, "speedSpread": -4})).iter().map(|p| p.velocity[1]).collect();
    all_near(range(speeds.clone()), [6.0, 14.0], 0.01);
    near(share(&speeds, |&speed| speed < 8.0), 0.25, NOISE);
    let system = solid(json!({"emission": burst(8000), "lifetimeMs": 100, "lifetimeSpread": 200}));
    all_near([0.9, 1.0, 200.0, 300.0].map(|ms| at(&system, ms).len() as f32 / 8000.0), [1.0, 0.7475, 0.25, 0.0], NOISE);
}

#[test]
fn an_outline_traces_the_shape_where_the_emitter_is() {
    let fields = json!({"shape": "box", "position": [10, 10, 10], "extent": {"size": [2, 4, 6]}});
    let effect = Effect::new(&solid(fields)).unwrap();
    let ends: Vec<_> = effect.outline(0, 0.0).into_iter().flatten().map(Vec3::from).collect();
    spans(&ends, [9.0, 8.0, 7.0], [11.0, 12.0, 13.0]);
    assert!(effect.outline(1, 0.0).is_empty());
}

#[test]
fn an_even_burst_has_equal_gaps_around_a_ring_along_an_edge_and_across_a_cone() {
    let four = |fields| born(planar, with(json!({"emission": burst(4), "even": true, "speed": 1}), fields));
    let degrees = |[x, y, _]: [f32; 3]| libm::atan2f(y, x).to_degrees();
    let ring = four(json!({"shape": "disc", "extent": {"radius": 2, "innerRadius": 2}, "outward": true}));
    all_near(ring.iter().map(|p| degrees(p.velocity)).collect::<Vec<_>>(), [45.0, 135.0, -135.0, -45.0], 0.01);
    let edge = four(json!({"shape": "edge", "extent": {"size": [8, 0, 0]}}));
    all_near(edge.iter().map(|p| p.position[0]).collect::<Vec<_>>(), [-3.0, -1.0, 1.0, 3.0], 1e-4);
    let fan = four(json!({"coneAngle": 80}));
    all_near(fan.iter().map(|p| degrees(p.velocity)).collect::<Vec<_>>(), [60.0, 80.0, 100.0, 120.0], 0.01);
}

#[test]
fn an_even_burst_leaves_no_clumps_on_a_sphere() {
    let ball = born(solid, json!({"emission": burst(100), "even": true, "speed": 1, "coneAngle": 360}));
    for (index, one) in ball.iter().enumerate() {
        assert!(ball[..index].iter().all(|other| Vec3::from(one.velocity).distance(other.velocity.into()) > 0.25));
    }
}
