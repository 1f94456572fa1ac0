//! Smooth paths at pauses and jumps.

use crate::support::*;
use serde_json::json;

/// The emitter's x at each millisecond of a second, on a smooth path through these times and values.
fn trace(keys: &[(u32, f64)]) -> Vec<f32> {
    let path: Vec<_> = keys.iter().map(|&(ms, x)| json!({"atMs": ms, "position": [x, 7, 0]})).collect();
    let system = solid(json!({"emission": rate(1000.0), "path": path, "pathSmooth": true}));
    at(&system, 1000.0).iter().map(|particle| particle.position[0]).collect()
}

#[test]
fn between_two_equal_keys_the_emitter_stands_still() {
    let xs = trace(&[(0, 20.0), (150, 100.0), (850, 100.0), (1000, 20.0)]);
    assert_eq!(range(xs[150..=850].iter().copied()), [100.0, 100.0]);
    all_near(range(xs), [20.0, 100.0], 1e-4);
}

#[test]
fn it_never_runs_past_a_pause() {
    for values in [
        [0.0, 0.0, 50.0, 100.0, 100.0],
        [0.0, 95.0, 100.0, 100.0, 0.0],
        [100.0, 100.0, 95.0, 0.0, 0.0],
        [0.0, 0.0, 100.0, 100.0, 0.0],
        [0.0, 100.0, 100.0, 100.0, 50.0],
        [0.0, 99.999, 100.0, 50.0, 50.0],
    ] {
        let keys: Vec<_> = (0..).step_by(200).zip(values).collect();
        all_near(range(trace(&keys)), [0.0, 100.0], 1e-2);
    }
}

#[test]
fn it_eases_into_a_pause() {
    let xs = trace(&[(0, 0.0), (500, 100.0), (1000, 100.0)]);
    assert!(xs[500] - xs[499] < 0.01 && xs[1] - xs[0] > 0.19);
}

#[test]
fn a_jump_does_not_bend_the_legs_beside_it() {
    let xs = trace(&[(0, 0.0), (500, 10.0), (500, 90.0), (1000, 100.0)]);
    all_near([xs[250], xs[499], xs[500], xs[750]], [5.0, 9.98, 90.0, 95.0], 1e-3);
}
