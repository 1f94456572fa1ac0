//! Large emitters, on several threads and in eight lanes.

use crate::support::*;
use serde_json::json;

#[test]
fn threads_and_lanes_change_no_bit() {
    let turbulence = json!({"amplitude": 40, "scale": 0.2});
    let fade = json!({"interp": "linear", "from": 1, "to": 0});
    let floor = json!([{"shape": "plane", "position": [0, -2, 0], "bounce": 0.4, "friction": 0.2}]);
    let every_force = json!({
        "turbulence": turbulence, "vortex": 9, "radial": -5, "orbit": 90, "orbitSpiral": true, "drag": 1,
        "dragSpread": 0.5, "sway": {"amplitude": 1, "frequency": 2}, "attractors": [{"position": [1, 2, 3], "strength": 9}],
    });
    for fields in [
        json!({"forces": {"turbulence": turbulence}, "particle": {"opacityCurve": fade, "glow": 0.1}}),
        json!({"forces": every_force, "particle": {"stretch": 2, "glow": 0.5}, "material": {"erodeCurve": fade}}),
        json!({"forces": {"gravity": 300, "colliders": floor}, "particle": {"blend": "alpha", "twinkle": 1}}),
        json!({"particle": {"sizeCurve": with(fade.clone(), json!({"from": 0}))}, "material": {"cutoff": 0.5}}),
        json!({"forces": {"gravity": 300, "colliders": floor}, "particle": {"stretch": 3, "glow": 0.3}}),
        json!({"forces": {"gravity": 300, "colliders": floor}, "particle": {"mesh": "rock", "spin3d": 300}}),
        json!({"forces": {"gravity": 300, "colliders": floor}, "particle": {"trailMs": 50}}),
        json!({"particle": {"mesh": "cube", "blend": "alpha", "opacityCurve": fade}, "material": {"erodeCurve": fade}}),
        // More than can wait to be launched at once, and not a whole number of blocks.
        json!({"emission": burst(70_001), "lifetimeMs": 400, "particle": {"palette": ["#f00", "#00f"]}}),
    ] {
        let stream = json!({"emission": rate(200_000.0), "lifetimeMs": 200, "lifetimeSpread": 90, "shape": "sphere",
            "speed": 20, "coneAngle": 360});
        let system = solid(with(stream, fields));
        let [mut alone, mut shared] = [false, true].map(|parallel| {
            let options = options(|options| {
                options.max_particles = u32::MAX;
                options.parallel = parallel;
            });
            play_with(&system, options)
        });
        alone.keep_to_four_lanes();
        let threads = rayon::ThreadPoolBuilder::new().num_threads(5).build().unwrap();
        for dt_ms in [170.0, 9.0, 200.0] {
            alone.step(dt_ms);
            threads.install(|| shared.step(dt_ms));
            assert!(alone.live_count() > 30_000 && bits(&alone) == threads.install(|| bits(&shared)));
        }
    }
}
