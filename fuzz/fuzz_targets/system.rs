//! From the text of a `system.json` through a few steps to the draw list: no panic, hang or NaN, and no more
//! particles than the cap and the projection allow. From the project's root:
//!
//! ```sh
//! mkdir -p fuzz/corpus/system
//! cargo +nightly fuzz run --sanitizer none system fuzz/corpus/system fuzz/seeds/system -- \
//!     -dict=fuzz/system.dict -timeout=10 -max_total_time=600
//! ```

#![no_main]

use particle_core::model::System;
use particle_core::{DrawList, Effect, PlayOptions, Simulator, View, project};

/// Low, so that each input is quick and many meet it.
const CAP: u32 = 48;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(system) = System::from_json(text) else { return };
    let projection = project(&system);
    let Ok(effect) = Effect::new(&system) else { return };

    // The length picks the options, so that the whole input stays a document.
    let mut options = PlayOptions::default();
    (options.max_particles, options.periodic, options.leave_behind) = (CAP, text.len() % 2 == 1, text.len() % 3 == 1);
    let (mut simulator, mut list) = (Simulator::new(&effect, options), DrawList::default());
    let plain = View::perspective([0.0, 0.0, 90.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], 600.0);
    let mut solid = plain.clone();
    solid.meshes = true;
    solid.scenery = true;
    let views = [View::planar(4.0), plain, solid];

    for time_ms in [0.0, 5.0, 40.0, 330.0, 3_600_000.0, 20.0] {
        simulator.seek(time_ms);
        let most = if options.periodic { u64::MAX } else { projection.total };
        assert!(simulator.live_count() as u64 <= most.min(CAP.into()));
        for particle in simulator.particles() {
            let rest = [particle.size, particle.opacity, particle.life];
            assert!(is_finite(&[particle.position, particle.velocity, particle.color, rest]), "{particle:?}");
        }
        for view in &views {
            simulator.draw(view, &mut list);
            list.quads().iter().for_each(|quad| assert!(is_finite(&[quad.x, quad.y, quad.z]), "{quad:?}"));
            list.instances().iter().for_each(|instance| assert!(is_finite(&instance.rows), "{instance:?}"));
            list.lights().iter().for_each(|light| assert!(is_finite(&[light.position, light.color]), "{light:?}"));
        }
    }
});

fn is_finite<const N: usize>(rows: &[[f32; N]]) -> bool {
    rows.as_flattened().iter().all(|number| number.is_finite())
}
