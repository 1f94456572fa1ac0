//! What holds for every system, with any of its fields bound and under any inputs.

use crate::drive::*;
use crate::generate::Values;
use crate::support::*;
use particle_core::{Effect, EventKind, ParticleEvent, PlayOptions, Simulator, View, project};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;
use std::collections::HashSet;

/// Steps by `ms` in pieces of at most `longest`, and gives the events.
fn step_in_pieces(simulator: &mut Simulator, mut ms: f64, longest: f64) -> Vec<ParticleEvent> {
    let mut events = Vec::new();
    while ms > 0.0 {
        simulator.step(ms.min(longest));
        events.extend(simulator.events());
        ms -= longest;
    }
    events
}

fn rebuilt(simulator: &mut Simulator, options: PlayOptions) -> Simulator {
    let mut bytes = Vec::new();
    simulator.save(&mut bytes);
    let mut rebuilt = Simulator::new(simulator.effect(), options);
    rebuilt.load(&bytes);
    rebuilt
}

fn ids(simulator: &Simulator) -> Vec<u64> {
    let mut ids = Vec::new();
    simulator.ids(&mut ids);
    ids
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn the_same_inputs_give_the_same_bits_however_time_is_cut_and_across_a_rebuild(
        system in systems(), options in plays(), inputs in inputs(), piece in select(vec![3.125, 16.625, 41.0]),
    ) {
        let [mut whole, mut cut, mut evicted] = [(); 3].map(|()| play_with(&system, options));
        // Listening must change nothing either.
        cut.listen(EventKind::ALL);
        for (wait, input) in inputs.iter().chain([&(300.0, Input::Resume)]) {
            whole.step(*wait);
            step_in_pieces(&mut cut, *wait, piece);
            evicted = rebuilt(&mut evicted, options);
            evicted.step(*wait);
            evicted = rebuilt(&mut evicted, options);
            [&mut whole, &mut cut, &mut evicted].into_iter().for_each(|simulator| give(simulator, input));
            let at = whole.clock_ms();
            prop_assert!(bits(&whole) == bits(&cut) && ids(&whole) == ids(&cut), "cut, at {at} after {input:?}");
            prop_assert!(bits(&whole) == bits(&evicted) && ids(&whole) == ids(&evicted), "rebuilt, at {at}");
            prop_assert!(whole.live_count() <= options.max_particles as usize);
        }
    }

    #[test]
    fn each_event_comes_once_and_in_order_whatever_the_step(
        system in systems(), mut options in plays(), inputs in inputs(), piece in select(vec![3.125, 16.625, 41.0]),
    ) {
        options.periodic = false;
        options.prewarm = false;
        let system = { let mut system = system; system.prewarm = false; system };
        let [(whole, alive), (cut, _)] = [f64::MAX, piece].map(|longest| {
            let mut simulator = play_with(&system, options);
            simulator.listen(EventKind::ALL);
            let mut events = Vec::new();
            for (wait, input) in &inputs {
                events.extend(step_in_pieces(&mut simulator, *wait, longest));
                give(&mut simulator, input);
            }
            events.extend(step_in_pieces(&mut simulator, 100.0, longest));
            (events, ids(&simulator))
        });
        prop_assert!(whole == cut, "{:?}", whole.iter().zip(&cut).find(|(a, b)| a != b));
        prop_assert!(whole.is_sorted_by_key(|event| event.time_ms));
        let mut living = HashSet::new();
        for event in &whole {
            let fits = match event.kind {
                EventKind::Birth => living.insert(event.id),
                EventKind::Death => living.remove(&event.id),
                _ => living.contains(&event.id),
            };
            prop_assert!(fits, "{event:?}");
        }
        prop_assert_eq!(living, HashSet::from_iter(alive));
    }

    #[test]
    fn the_projection_holds_for_every_value(system in systems(), mut options in plays(), inputs in inputs()) {
        options.periodic = false;
        options.max_particles = u32::MAX;
        let mut simulator = play_with(&system, options);
        let projection = project(&system);
        for (wait, input) in inputs.iter().filter(|input| !matches!(input.1, Input::Emit(..) | Input::Colliders(_))) {
            for _ in 0..wait.min(400.0) as u32 {
                simulator.step(1.0);
                let counts: Vec<_> = simulator.live_counts().collect();
                let within = counts.iter().zip(&projection.emitters).all(|(&live, &most)| live as u64 <= most);
                prop_assert!(within, "{counts:?} of {projection:?} at {} ms", simulator.clock_ms());
            }
            give(&mut simulator, input);
            let list = drawn(&simulator, &View::planar(1e6));
            prop_assert!(list.quads().len() as u64 <= projection.quads && list.lights().len() as u64 <= projection.lights);
        }
    }

    #[test]
    fn a_seek_either_way_gives_the_bits_of_stepping(system in systems(), mut options in plays(), ms in 0..40_000_u32) {
        options.max_particles = 10_000;
        let effect = Effect::new(&system).unwrap().with_param("k", &[(0.0, 0.2.into()), (700.0, 1.4.into())]).unwrap();
        let ms = f64::from(ms) / 8.0;
        let mut stepper = Simulator::new(&effect, options);
        step_in_pieces(&mut stepper, ms, 16.625);
        let mut seeker = Simulator::starting_at(&effect, options, ms + 900.0);
        seeker.seek(ms);
        prop_assert!(bits(&stepper) == bits(&seeker));
    }

    #[test]
    fn a_periodic_loop_still_repeats_exactly(mut system in systems(), ms in 0..1000_u32, cycles in 1..5000_u32) {
        system.looping = true;
        let mut simulator = play_with(&system, PlayOptions::preview(0));
        simulator.seek(ms.into());
        let first = bits(&simulator);
        simulator.step(f64::from(cycles * *system.duration_ms));
        prop_assert!(bits(&simulator) == first);
    }

    #[test]
    fn no_input_gives_nan(
        system in bound_systems(Values::Extreme, &["k", "(1 / (k - 1))", "(1e30 * sin(time))"]),
        mut options in plays(), inputs in inputs(),
    ) {
        options.max_particles = 40;
        let mut simulator = play_with(&system, options);
        for (wait, input) in inputs.iter().take(10) {
            give(&mut simulator, input);
            simulator.step(wait.min(100.0));
            let list = drawn(&simulator, &mesh_camera());
            let particles = simulator.particles().into_iter().flat_map(bytemuck::cast::<_, [f32; 15]>);
            let corners = list.quads().iter().flat_map(|quad| [quad.x, quad.y, quad.z]).flatten();
            let materials = bytemuck::cast_slice::<_, f32>(list.materials()).iter().copied();
            prop_assert!(particles.chain(corners).chain(materials).all(f32::is_finite), "after {input:?}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4, max_shrink_iters: 0, ..config() })]

    /// The inputs repeat, and particles are few and brief, so that a second's arrays are soon as large as any.
    #[test]
    fn an_hour_of_changing_input_holds_no_more_memory_than_a_second(inputs in inputs(), options in plays()) {
        let fields = json!({"emission": rate(60.0), "lifetimeMs": 100, "speed": 40, "coneAngle": 360});
        let emitter = bound(fields, &[("/emission/rate", "30 + 30 * k"), ("/position", "target")]);
        let system = with_params(json!({"loop": true, "emitters": [emitter]}));
        let held_after = |frames: usize| {
            let mut kept = None;
            let held = allocation_counter::measure(|| {
                let simulator = kept.insert(play_with(&system, options));
                simulator.listen(EventKind::ALL);
                for (frame, (_, input)) in inputs.iter().cycle().take(frames).enumerate() {
                    give(simulator, input);
                    give(simulator, &Input::Set(frame as f64 / frames as f64));
                    simulator.step(1000.0 / 60.0);
                }
            });
            held.bytes_current
        };
        let [second, hour] = [60, 216_000].map(held_after);
        // An array may double once more, on meeting a fuller moment. A byte a frame would be 216,000.
        prop_assert!(hour <= 2 * second, "{second} bytes after a second, and {hour} after an hour");
    }
}
