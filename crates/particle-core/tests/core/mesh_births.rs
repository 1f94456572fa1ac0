//! Particles that are born from a mesh.

use crate::geometry::mesh_of;
use crate::support::*;
use glam::{Vec2, Vec3, Vec3Swizzles};
use particle_core::model::{MeshShape, MeshShapeError};
use particle_core::{Particle, limits};
use serde_json::{Value, json};

fn born(extent: Value, fields: Value) -> Vec<Particle> {
    let emitter = json!({"shape": "sphere", "emission": burst(8000), "extent": with(json!({"radius": 10}), extent)});
    at(&solid(with(emitter, fields)), 0.0)
}

/// The distance from the middle of a torus's tube, whose radius is 2.5.
fn off_core(at: Vec3) -> f32 {
    Vec2::new(at.xz().length() - 7.5, at.y).length()
}

#[test]
fn a_surface_is_covered_by_area_after_it_is_scaled() {
    let places = positions(&born(json!({"mesh": "cube", "radii": [4, 1, 1]}), json!({})));
    assert!(places.iter().all(|at| ((at / Vec3::new(4.0, 1.0, 1.0)).abs().max_element() - 1.0).abs() < 1e-4));
    // The ends are 8 of its 72 square units.
    near(share(&places, |at| at.x.abs() > 3.9999), 1.0 / 9.0, 0.012);
    let top: Vec<_> = places.into_iter().filter(|at| at.y > 0.9999).collect();
    near(share(&top, |at| at.x > 2.0 && at.z > 0.0), 0.125, 0.025);
}

#[test]
fn a_volume_is_filled_evenly_and_its_hole_stays_empty() {
    let places = positions(&born(json!({"mesh": "torus", "meshFrom": "volume"}), json!({})));
    assert!(places.iter().all(|&at| off_core(at) < 2.53));
    near(share(&places, |&at| off_core(at) < 1.25), 0.257, 0.02);
    near(share(&places, |at| at.x > 0.0 && at.z > 0.0), 0.25, 0.02);
    // By Pappus's theorem, the outer half of the tube holds this much of it.
    near(share(&places, |at| at.xz().length() > 7.5), 0.571, 0.02);

    let places = positions(&born(json!({"mesh": "cone", "meshFrom": "volume"}), json!({})));
    near(share(&places, |at| at.y > 0.0), 0.125, 0.012);
}

#[test]
fn a_mesh_that_encloses_nothing_gives_its_surface() {
    let roof = mesh_of(&[[-1.0, 0.0, -1.0], [1.0, 1.0, -1.0], [1.0, 1.0, 1.0]], &[[0, 2, 1]]).unwrap();
    let extent = json!({"mesh": MeshShape::copy_of(&roof).unwrap(), "meshFrom": "volume"});
    assert!(positions(&born(extent, json!({}))).iter().all(|at| (at.y - at.x / 2.0).abs() < 1e-3));
}

#[test]
fn an_even_burst_takes_each_vertex_once_and_leaves_along_its_normal() {
    let fields = json!({"emission": burst(8), "even": true, "outward": true, "speed": 3});
    let particles = born(json!({"mesh": "cube", "meshFrom": "vertices"}), fields);
    let mut octants: Vec<_> = positions(&particles).iter().map(|at| at.is_negative_bitmask()).collect();
    octants.sort();
    assert_eq!(octants, [0, 1, 2, 3, 4, 5, 6, 7]);
    for particle in particles {
        vector_near(Vec3::from(particle.position).abs(), [10.0; 3], 1e-4);
        vector_near(particle.velocity, Vec3::from(particle.position).normalize() * 3.0, 1e-3);
    }
}

#[test]
fn outward_is_along_the_normal_even_towards_the_centre() {
    let particles = born(json!({"mesh": "torus"}), json!({"outward": true, "speed": 1}));
    for particle in &particles {
        let at = Vec3::from(particle.position);
        near(off_core(at + Vec3::from(particle.velocity)) - off_core(at), 1.0, 0.03);
    }
    assert!(share(&particles, |it| Vec3::from(it.position).dot(it.velocity.into()) < 0.0) > 0.2);
}

#[test]
fn a_normal_and_an_axis_turn_the_mesh() {
    let places = positions(&born(json!({"mesh": "cone", "normal": [1, 0, 0]}), json!({})));
    assert!(places.iter().all(|at| at.yz().length() <= (10.0 - at.x) / 2.0 + 1e-3));
    let places = positions(&born(json!({"mesh": "shard", "axis": [0, 0, 1]}), json!({})));
    assert!(range(places.iter().map(|at| at.x))[1] < 1.2 && range(places.iter().map(|at| at.z))[1] > 3.5);
}

#[test]
fn a_dense_mesh_is_copied_more_coarsely_and_keeps_its_shape() {
    let side = 200;
    let height = |x: f32, z: f32| x * z / 2.0;
    let coordinate = |step: u32| step as f32 / side as f32 * 2.0 - 1.0;
    let grid = || (0..=side).flat_map(|row| (0..=side).map(move |column| (column, row)));
    let points: Vec<_> =
        grid().map(|(x, z)| [coordinate(x), height(coordinate(x), coordinate(z)), coordinate(z)]).collect();
    let squares = grid().filter(|&(x, z)| x < side && z < side).map(|(x, z)| z * (side + 1) + x);
    let triangles: Vec<_> =
        squares.flat_map(|a| [[a, a + side + 1, a + 1], [a + 1, a + side + 1, a + side + 2]]).collect();
    let shape = MeshShape::copy_of(&mesh_of(&points, &triangles).unwrap()).unwrap();

    assert!((limits::SHAPE_TRIANGLES / 2..=limits::SHAPE_TRIANGLES).contains(&shape.geometry().1.len()));
    assert_eq!(shape.to_string().parse(), Ok(shape.clone()));
    let places = positions(&born(json!({"mesh": shape, "radius": 1}), json!({})));
    assert!(places.iter().all(|at| (at.y - height(at.x, at.z)).abs() < 0.002));
    all_near(range(places.iter().map(|at| at.x)), [-1.0, 1.0], 0.02);
}

#[test]
fn a_damaged_copy_is_refused() {
    for (text, error) in [
        ("crate.glb", MeshShapeError::Malformed),
        ("0x0:", MeshShapeError::Size),
        ("3x1:AAAA", MeshShapeError::Size),
        ("3x1:AAAAAAAA/38AAAAAAAAAAP9/AAABAAMA", MeshShapeError::Size),
        ("18446744073709551615x1:AAAA", MeshShapeError::Size),
    ] {
        assert_eq!(text.parse::<MeshShape>(), Err(error), "{text}");
    }
}
