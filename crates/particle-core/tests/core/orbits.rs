//! Orbits under a speed curve, and spirals.

use crate::support::*;
use glam::Vec3;
use serde_json::{Value, json};

/// One particle that starts on the x axis.
fn orbiter(radius: f64, forces: Value) -> Value {
    json!({"shape": "disc", "extent": {"radius": radius, "innerRadius": radius, "arc": [0, 0]}, "forces": forces})
}

fn pace(value: f64) -> Value {
    json!({"interp": "constant", "from": value, "to": value})
}

#[test]
fn at_a_speed_of_0_a_particle_waits_under_every_force() {
    let forces = json!({"speedCurve": pace(0.0), "orbit": 90, "gravity": 50, "wind": [1, 2, 3], "radial": -9,
        "vortex": 9, "drag": 1, "turbulence": {"amplitude": 30, "scale": 0.2}, "turbulenceDrift": 1,
        "attractors": [{"position": [10, 0.5, 0], "strength": 2000, "falloff": "inverse-square"}],
        "colliders": [{"shape": "plane", "position": [0, -0.01, 0], "kill": true}]});
    for spiral in [false, true] {
        let fields = with(orbiter(10.0, with(forces.clone(), json!({"orbitSpiral": spiral}))), json!({"speed": 20}));
        for system in [planar(fields.clone()), solid(fields)] {
            let particle = only(at(&system, 1008.0));
            assert_eq!((particle.position, particle.velocity), ([10.0, 0.0, 0.0], [0.0; 3]));
        }
    }
}

#[test]
fn a_speed_curve_scales_an_orbits_rate_and_not_its_radius() {
    let doubled = planar(orbiter(10.0, json!({"orbit": 90, "speedCurve": pace(2.0)})));
    vector_near(only(at(&doubled, 1000.0)).position, [-10.0, 0.0, 0.0], 1e-3);
    let slowing = planar(orbiter(10.0, json!({"orbit": 90, "speedCurve": {"interp": "linear", "from": 1, "to": 0}})));
    vector_near(only(at(&slowing, 1999.0)).position, [0.0, 10.0, 0.0], 1e-2);
}

#[test]
fn a_spiral_widens_as_it_would_with_no_orbit() {
    for rate in [540.0_f32, -90.0, 2000.0] {
        let forces = json!({"radial": 10, "orbit": rate, "orbitSpiral": true});
        let (sin, cos) = libm::sincosf((rate * 1.9).to_radians());
        let radius = 2.0 + 5.0 * 1.9 * 1.9;
        vector_near(
            only(at(&planar(orbiter(2.0, forces.clone())), 1900.0)).position,
            Vec3::new(cos, sin, 0.0) * radius,
            0.2,
        );
        vector_near(only(at(&solid(orbiter(2.0, forces)), 1900.0)).position, Vec3::new(cos, 0.0, -sin) * radius, 0.2);
    }
}

#[test]
fn an_outward_launch_spirals_too_and_gravity_along_the_axis_is_unchanged() {
    let forces = json!({"orbit": 540, "orbitSpiral": true, "gravity": 8});
    let stream = with(orbiter(2.0, forces), json!({"emission": rate(70.0), "outward": true, "speed": 10}));
    let particles = at(&solid(stream), 1500.0);
    assert_eq!(particles.len(), 70);
    for particle in particles {
        let [x, y, z] = particle.position;
        let age = particle.age_ms / 1000.0;
        all_near([(x * x + z * z).sqrt(), y], [2.0 + 10.0 * age, -4.0 * age * age], 0.01);
    }
}

#[test]
fn without_the_spiral_an_orbit_leaves_velocity_alone() {
    let system = planar(orbiter(2.0, json!({"radial": 10, "orbit": 540})));
    near(Vec3::from(only(at(&system, 1900.0)).position).length(), 2.06, 0.01);
}
