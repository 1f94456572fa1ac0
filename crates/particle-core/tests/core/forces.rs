//! Forces against their closed forms.

use crate::support::*;
use glam::Vec3;
use particle_core::PlayOptions;
use serde_json::{Value, json};

/// One particle that starts at rest at `offset` from its centre, which is the origin.
fn resting_at(offset: f64, forces: Value) -> Value {
    json!({"shape": "disc", "extent": {"radius": offset, "innerRadius": offset, "arc": [0, 0]}, "forces": forces})
}

/// The acceleration of a particle that starts at rest.
fn acceleration(system: &particle_core::model::System) -> Vec3 {
    Vec3::from(only(at(system, 10.0)).velocity) * 100.0
}

#[test]
fn gravity_defaults_to_down_and_its_direction_is_normalised() {
    vector_near(acceleration(&solid(json!({"forces": {"gravity": 60}}))), [0.0, -60.0, 0.0], 1e-3);
    let slanted = json!({"forces": {"gravity": 10, "gravityDir": [30, 0, 40], "wind": [1, 2, 3]}});
    vector_near(acceleration(&solid(slanted.clone())), [7.0, 2.0, 11.0], 1e-3);
    vector_near(acceleration(&planar(slanted)), [11.0, 2.0, 0.0], 1e-3);
}

#[test]
fn gravity_with_any_drag_follows_the_closed_form_between_ticks_too() {
    for drag in [0.001, 0.5, 8.0, 29.0, 31.0, 500.0, 1e6] {
        for ms in [3.0, 333.3, 1999.0] {
            let particle = only(at(&solid(json!({"speed": 30, "forces": {"gravity": 9, "drag": drag}})), ms));
            let t = ms / 1000.0;
            let terminal = -9.0 / drag;
            let lost = -libm::expm1(-drag * t);
            let height = (terminal * t + (30.0 - terminal) * lost / drag) as f32;
            let speed = (30.0 - (30.0 - terminal) * lost) as f32;
            near(particle.position[1], height, height.abs() * 1e-3);
            near(particle.velocity[1], speed, speed.abs() * 1e-3);
        }
    }
}

#[test]
fn an_emitters_forces_replace_the_global_ones_field_by_field() {
    let system = system(json!({"forces": {"gravity": 5, "wind": [3, 0, 0]}, "emitters": [{"forces": {"gravity": 0}}]}));
    vector_near(acceleration(&system), [3.0, 0.0, 0.0], 1e-3);
}

#[test]
fn radial_pushes_from_the_centre_or_along_the_launch_direction() {
    vector_near(only(at(&solid(resting_at(3.0, json!({"radial": 8}))), 1000.0)).position, [7.0, 0.0, 0.0], 1e-3);
    let centred = solid(json!({"position": [5, 5, 5], "direction": [0, 0, 2], "forces": {"radial": 8}}));
    vector_near(only(at(&centred, 1000.0)).position, [5.0, 5.0, 9.0], 1e-3);
}

#[test]
fn a_pull_to_the_centre_holds_a_circular_orbit_for_a_minute() {
    let fields = json!({"speed": 10, "lifetimeMs": 61_000});
    let system = planar(with(resting_at(5.0, json!({"radial": -20})), fields));
    for ms in [700.0, 10_000.0, 60_000.0] {
        near(Vec3::from(only(at(&system, ms)).position).length(), 5.0, 0.02);
    }
}

#[test]
fn vortex_acts_along_the_tangent() {
    let swirl = |forces| resting_at(4.0, with(json!({"vortex": 10}), forces));
    vector_near(acceleration(&solid(swirl(json!({})))), [0.0, 0.0, -10.0], 1e-3);
    vector_near(acceleration(&planar(swirl(json!({})))), [0.0, 10.0, 0.0], 1e-3);
    vector_near(acceleration(&solid(swirl(json!({"vortexAxis": [0, 0, -3]})))), [0.0, -10.0, 0.0], 1e-3);
    vector_near(acceleration(&solid(swirl(json!({"vortexFalloff": 4})))), [0.0, 0.0, -5.0], 1e-3);
}

#[test]
fn a_childs_centre_is_where_its_parent_was() {
    let child = with(resting_at(1.0, json!({"radial": 2})), json!({"position": [40, 40, 40]}));
    let system = family(json!({"speed": 10, "lifetimeMs": 500}), json!({}), child);
    vector_near(only(at(&system, 1500.0)).position, [2.0, 5.0, 0.0], 1e-3);
}

#[test]
fn turbulence_is_the_formats_field() {
    let noisy =
        |position, scale| json!({"position": position, "forces": {"turbulence": {"amplitude": 2, "scale": scale}}});
    vector_near(acceleration(&solid(noisy([0.5, 0.5, 0.5], 1.0))) / 2.0, [-0.4650, -1.5416, -0.3271], 0.05);
    vector_near(acceleration(&solid(noisy([-3.7, 5.2, -8.9], 0.3))) / 2.0, [0.1829, -0.4700, -2.7441], 0.08);
    vector_near(acceleration(&planar(noisy([64.0, 64.0, 0.0], 0.06))) / 2.0, [0.3254, 0.2983, 0.0], 0.05);
}

#[test]
fn drifting_turbulence_changes_with_time_and_loops_without_a_seam() {
    let drifting = |drift| {
        let forces = json!({"turbulence": {"amplitude": 30, "scale": 0.2}, "turbulenceDrift": drift});
        looping(json!({"emission": rate(20.0), "lifetimeMs": 900, "speed": 5, "forces": forces}))
    };
    let oldest = |drift, ms| at(&drifting(drift), ms)[0].position;
    vector_near(oldest(0.0, 1000.0), oldest(0.0, 1500.0), 1e-4);
    assert!(Vec3::from(oldest(2.0, 1000.0)).distance(oldest(2.0, 1500.0).into()) > 0.5);

    let mut preview = play_with(&drifting(2.0), PlayOptions::preview(0));
    let first = preview.particles();
    preview.seek(1000.0);
    assert_eq!(preview.particles(), first);
    // Neighbours in the stream stay close, so the pattern does not jump where the cycle wraps.
    preview.seek(1400.0);
    let path = positions(&preview.particles());
    assert!(path.windows(2).all(|pair| pair[0].distance(pair[1]) < 2.5), "{path:?}");
}

#[test]
fn attractors_pull_to_a_point_or_a_surface() {
    let pull = |fields| {
        let attractor = with(json!({"position": [0, 0, 4], "strength": 32}), fields);
        acceleration(&solid(json!({"forces": {"attractors": [attractor]}})))
    };
    vector_near(pull(json!({})), [0.0, 0.0, 32.0], 1e-3);
    vector_near(pull(json!({"strength": -5})), [0.0, 0.0, -5.0], 1e-3);
    vector_near(pull(json!({"falloff": "inverse-square"})), [0.0, 0.0, 2.0], 1e-3);
    vector_near(pull(json!({"falloff": "inverse-square", "position": [0.1, 0, 0]})), [32.0, 0.0, 0.0], 1e-3);
    vector_near(pull(json!({"radii": [9, 9, 2]})), [0.0, 0.0, 32.0], 1e-3);
    vector_near(pull(json!({"radii": [2, 2, 9]})), [0.0, 0.0, -32.0], 1e-3);
}

#[test]
fn particles_settle_on_an_attracting_ellipsoid() {
    let forces = json!({"drag": 8, "attractors": [{"position": [0, 0, 0], "strength": 60, "radii": [8, 4, 6]}]});
    let system = solid(json!({"shape": "sphere", "emission": burst(50), "lifetimeMs": 4000, "forces": forces}));
    let levels = positions(&at(&system, 3500.0)).into_iter().map(|at| (at / Vec3::new(8.0, 4.0, 6.0)).length());
    all_near(range(levels), [1.0, 1.0], 0.02);
}

#[test]
fn an_orbit_keeps_its_distance_and_its_rate() {
    let orbiter = |forces| with(resting_at(5.0, forces), json!({"lifetimeMs": 70_000}));
    let system = solid(orbiter(json!({"orbit": 90})));
    vector_near(only(at(&system, 0.0)).velocity, [0.0, 0.0, -7.854], 1e-2);
    vector_near(only(at(&system, 1000.0)).position, [0.0, 0.0, -5.0], 1e-3);
    vector_near(only(at(&system, 62_000.0)).position, [-5.0, 0.0, 0.0], 1e-2);
    vector_near(only(at(&planar(orbiter(json!({"orbit": 90}))), 1000.0)).position, [0.0, 5.0, 0.0], 1e-3);
    let tilted = solid(orbiter(json!({"orbit": -90, "orbitAxis": [0, 0, 1]})));
    vector_near(only(at(&tilted, 1000.0)).position, [0.0, -5.0, 0.0], 1e-3);
}

#[test]
fn a_speed_curve_scales_travel_and_can_hold_a_particle_in_place() {
    let paced = |curve| solid(json!({"speed": 10, "forces": {"speedCurve": curve}}));
    let slowing = only(at(&paced(json!({"interp": "linear", "from": 1, "to": 0})), 1000.0));
    all_near([slowing.position[1], slowing.velocity[1]], [7.5, 5.0], 0.05);
    let keys = json!([{"at": 0, "value": 0, "interp": "constant"}, {"at": 0.5, "value": 2}]);
    let waiting = paced(json!({"interp": "linear", "from": 0, "to": 2, "keys": keys}));
    all_near([990.0, 1500.0].map(|ms| only(at(&waiting, ms)).position[1]), [0.0, 10.0], 1e-3);
}
