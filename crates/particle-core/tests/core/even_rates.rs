//! `even` on a rate: any run of its births is spread over the shape, with no clumps or gaps.

use crate::support::*;
use serde_json::json;

/// The widest gap between the 40 that are alive on an edge 40 long.
fn widest_gap(even: bool, time_ms: f64) -> f32 {
    let edge = json!({"shape": "edge", "extent": {"size": [40, 1, 1]}, "emission": rate(40.0), "lifetimeMs": 1000, "even": even});
    let mut places: Vec<_> = at(&looping(edge), time_ms).iter().map(|particle| particle.position[0]).collect();
    places.extend([-20.0, 20.0]);
    places.sort_by(f32::total_cmp);
    range(places.windows(2).map(|pair| pair[1] - pair[0]))[1]
}

#[test]
fn a_rate_leaves_no_gaps_at_any_time() {
    let times = [1010.0, 1510.0, 2230.0, 7777.0];
    let [_, even] = range(times.map(|time| widest_gap(true, time)));
    let [random, _] = range(times.map(|time| widest_gap(false, time)));
    assert!(even < 2.3 && random > even, "{even} against {random}");
}

#[test]
fn a_rate_covers_a_sphere_evenly() {
    let sphere = json!({"shape": "sphere", "emission": rate(400.0), "even": true});
    let places = positions(&at(&solid(sphere), 1000.0));
    for octant in 0..8 {
        near(share(&places, |place| place.is_negative_bitmask() == octant), 0.125, 0.012);
    }
}

#[test]
fn the_children_of_a_step_are_spaced_too() {
    let child = json!({"shape": "edge", "extent": {"size": [40, 1, 1]}, "emission": rate(100.0), "even": true});
    let born = children(at(&family(json!({}), json!({"on": "step"}), child), 1000.0));
    for quarter in [-20.0, -10.0, 0.0, 10.0] {
        near(share(&born, |it| (quarter..quarter + 10.0).contains(&it.position[0])), 0.25, 0.025);
    }
}

#[test]
fn a_loops_seam_leaves_no_clumps() {
    for births in [17, 30, 45, 64, 100, 250] {
        let edge = json!({"shape": "edge", "extent": {"size": [40, 1, 1]}, "emission": rate(births.into()),
            "lifetimeMs": 660, "even": true});
        let mut preview = play_with(&looping(edge), particle_core::PlayOptions::preview(0));
        for time_ms in [110.0, 330.0, 560.0, 900.0] {
            preview.seek(time_ms);
            let mut places: Vec<_> = preview.particles().iter().map(|particle| particle.position[0]).collect();
            places.sort_by(f32::total_cmp);
            let [least, most] = range(places.windows(2).map(|pair| pair[1] - pair[0]));
            assert!(most < 3.1 * least, "{births} at {time_ms}: gaps of {least} to {most}");
        }
    }
}
