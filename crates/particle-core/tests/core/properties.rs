//! What holds for every system. The cases are seeded; set `PROPTEST_CASES` to run more.

use crate::generate::Values;
use crate::support::*;
use particle_core::mesh::Mesh;
use particle_core::model::{Emission, System};
use particle_core::ops::Operation;
use particle_core::{Faces, PlayOptions, Pose, Simulator, View, limits, project};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

/// Systems that never meet the cap.
fn systems() -> impl Strategy<Value = System> {
    Values::Ordinary.systems().prop_filter("too many particles to be quick", |system| project(system).total <= 1500)
}

fn plays() -> impl Strategy<Value = PlayOptions> {
    (any::<u64>(), any::<bool>())
        .prop_map(|(seed, periodic)| if periodic { PlayOptions::preview(seed) } else { PlayOptions::seeded(seed) })
}

fn steps() -> impl Strategy<Value = Vec<f64>> {
    vec(prop_oneof![0.0..3.0, 3.0..120.0, Just(1000.0 / 60.0), Just(50.0)], 30..90)
}

/// A periodic play keeps one birth a cycle of such a rate, and so may pass the projection.
fn has_a_rate_under_one_a_cycle(system: &System) -> bool {
    let slowest = 1000.0 / f64::from(*system.duration_ms);
    system
        .emitters
        .iter()
        .any(|emitter| matches!(emitter.emission, Emission::Rate { rate, .. } if rate > 0.0 && rate < slowest))
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn the_projection_is_never_exceeded(system in systems(), mut options in plays()) {
        options.periodic &= !has_a_rate_under_one_a_cycle(&system);
        options.max_particles = u32::MAX;
        let mut simulator = play_with(&system, options);
        let projection = project(&system);
        for _ in 0..3000 {
            let counts: Vec<_> = simulator.live_counts().collect();
            let within = counts.iter().zip(&projection.emitters).all(|(&live, &most)| live as u64 <= most);
            prop_assert!(within, "{counts:?} of {projection:?} at {} ms", simulator.clock_ms());
            simulator.step(1.0);
        }
    }

    #[test]
    fn the_draw_list_keeps_to_the_projected_quads(system in systems(), seed: u64, steps in steps()) {
        let mut simulator = play_with(&system, PlayOptions::seeded(seed));
        for dt in steps {
            simulator.step(dt);
            // So close that every curve wants more segments than it may have.
            let list = drawn(&simulator, &View::planar(1e6));
            prop_assert!(list.quads().len() as u64 <= simulator.effect().projection().quads);
            let last_shaded = list.batches().iter().rfind(|batch| batch.material != 0);
            prop_assert_eq!(list.shading().len(), last_shaded.map_or(0, |batch| batch.quads.end));
        }
    }

    #[test]
    fn the_draw_list_keeps_to_the_projected_triangles_and_lights(system in systems(), seed: u64, steps in steps()) {
        let mut simulator = play_with(&system, PlayOptions::seeded(seed));
        let effect = simulator.effect().clone();
        let triangles_of = |name: &str| Mesh::builtin(name).map_or(77, |mesh| mesh.triangles().len());
        let projected: u64 = effect.projection().triangles(|_| 77).iter().sum();
        for dt in steps {
            simulator.step(dt);
            let list = drawn(&simulator, &mesh_camera());
            let once = list.mesh_batches().iter().filter(|batch| batch.faces != Faces::Back);
            let each = once.map(|batch| batch.instances.len() * triangles_of(&effect.meshes()[batch.mesh as usize]));
            prop_assert!(each.sum::<usize>() as u64 <= projected);
            prop_assert!(list.lights().len() <= limits::LIGHTS.min(effect.projection().lights as usize));
            prop_assert_eq!(list.instance_shading().len(), list.instances().len());
        }
    }

    #[test]
    fn a_mesh_is_never_skewed_or_mirrored(system in systems(), scale in select(vec![1.0, -2.0]), steps in steps()) {
        let mut simulator = play(&system);
        simulator.set_pose(Pose { rotation: [0.1, 0.5, -0.3, 0.8], scale, ..Pose::default() });
        let mut view = mesh_camera();
        view.scenery = true;
        for dt in steps.into_iter().take(30) {
            simulator.step(dt);
            for instance in drawn(&simulator, &view).instances() {
                let [x, y, z, _] = columns(instance).map(glam::Vec3::normalize);
                prop_assert!(x.cross(y).distance(z) < 1e-3, "{instance:?} at {} ms", simulator.clock_ms());
            }
        }
    }

    #[test]
    fn no_quad_folds_over(mut system in systems(), options in plays(), steps in steps()) {
        // A quad that does not face the viewer may show its back.
        for look in system.emitters.iter_mut().map(|emitter| &mut emitter.particle) {
            look.plane = None;
            look.face = None;
            look.spin3d = None;
        }
        let mut simulator = play_with(&system, options);
        for dt in steps.into_iter().take(30) {
            simulator.step(dt);
            for quad in drawn(&simulator, &View::planar(8.0)).quads() {
                prop_assert!(!is_folded(quad), "{quad:?} at {} ms", simulator.clock_ms());
            }
        }
    }

    #[test]
    fn stepping_and_seeking_either_way_give_the_same_bits(system in systems(), options in plays(), steps in steps()) {
        let mut stepper = play_with(&system, options);
        let mut seeker = play_with(&system, options);
        for (index, chunk) in steps.chunks(20).enumerate() {
            chunk.iter().for_each(|&dt| stepper.step(dt));
            if index % 2 == 1 {
                seeker.step(777.0 + chunk.iter().sum::<f64>());
            }
            seeker.seek(stepper.clock_ms());
            let direct = Simulator::starting_at(stepper.effect(), options, stepper.clock_ms());
            prop_assert!(bits(&stepper) == bits(&seeker) && bits(&stepper) == bits(&direct), "at {}", stepper.clock_ms());
            prop_assert_eq!(stepper.is_finished(), direct.is_finished());
        }
    }

    #[test]
    fn a_periodic_loop_repeats_exactly(mut system in systems(), ms in 0..1000_u32, cycles in 1..5000_u32) {
        system.looping = true;
        let mut simulator = play_with(&system, PlayOptions::preview(0));
        simulator.seek(ms.into());
        let first = bits(&simulator);
        simulator.step(f64::from(cycles * *system.duration_ms));
        prop_assert!(bits(&simulator) == first);
    }

    #[test]
    fn the_cap_is_never_exceeded(system in Values::Ordinary.systems(), mut options in plays(), cap in 0..60_u32, steps in steps()) {
        options.max_particles = cap;
        let mut simulator = play_with(&system, options);
        for dt in steps {
            prop_assert!(simulator.live_count() <= cap as usize);
            simulator.step(dt);
        }
    }

    #[test]
    fn a_stopped_play_finishes_within_its_reach_and_stays_empty(system in systems(), options in plays(), ms in 0.0..900.0) {
        let mut simulator = play_with(&system, options);
        simulator.seek(ms);
        simulator.stop();
        while !simulator.is_finished() {
            prop_assert!(simulator.clock_ms() <= ms + simulator.effect().reach_ms());
            simulator.step(7.0);
        }
        prop_assert_eq!(drawn(&simulator, &camera()).quads().len(), 0);
        prop_assert_eq!((0..50).map(|_| { simulator.step(7.0); simulator.live_count() }).max(), Some(0));
    }

    #[test]
    fn extreme_values_never_give_nan(system in Values::Extreme.systems(), leave_behind: bool, steps in steps()) {
        let mut options = PlayOptions::default();
        options.max_particles = 40;
        options.leave_behind = leave_behind;
        let mut simulator = play_with(&system, options);
        let mut with_scenery = mesh_camera();
        with_scenery.scenery = true;
        for dt in steps.into_iter().take(12).chain([3000.0]) {
            simulator.set_pose(Pose { position: [dt as f32; 3], ..Pose::default() });
            simulator.step(dt);
            for particle in simulator.particles() {
                let numbers: [f32; 15] = bytemuck::cast(particle);
                prop_assert!(numbers.iter().all(|number| number.is_finite()), "{particle:?}");
            }
            for view in [camera(), View::planar(0.0), with_scenery.clone()] {
                let list = drawn(&simulator, &view);
                let rows = list.instances().iter().flat_map(|instance| instance.rows.as_flattened());
                let lights: &[f32] = bytemuck::cast_slice(list.lights());
                prop_assert!(rows.chain(lights).all(|part| part.is_finite()), "{:?} {lights:?}", list.instances());
                for shading in list.shading().iter().chain(list.instance_shading()) {
                    let numbers: [f32; 16] = bytemuck::cast(*shading);
                    prop_assert!(numbers[4..].iter().all(|number| number.is_finite()), "{shading:?}");
                }
                for quad in list.quads() {
                    prop_assert!([quad.x, quad.y, quad.z].as_flattened().iter().all(|part| part.is_finite()), "{quad:?}");
                }
            }
        }
    }

    #[test]
    fn documents_round_trip(system in Values::Extreme.systems()) {
        let text = serde_json::to_string(&system).unwrap();
        prop_assert_eq!(System::from_json(&text).unwrap(), system.clone());
        prop_assert_eq!(system.check(), []);
    }

    #[test]
    fn a_written_log_replays_to_its_system(mut system in Values::Extreme.systems()) {
        system.dimensions.0 = 3;
        // Applying one would rewrite its stand-in.
        system.emitters.iter_mut().for_each(|emitter| emitter.beam = None);
        let mut log = vec![
            Operation::SetTimeline { looping: system.looping, prewarm: Some(system.prewarm) },
            Operation::SetForces { emitter: None, forces: Box::new(system.forces.clone()) },
        ];
        for emitter in &system.emitters {
            log.push(Operation::AddEmitter { def: Box::new(emitter.clone()) });
            log.push(Operation::SetForces { emitter: Some(emitter.name.clone()), forces: Box::new(emitter.forces.clone()) });
            log.push(Operation::SetParticle { emitter: emitter.name.clone(), particle: Box::new(emitter.particle.clone()) });
            log.push(Operation::set_material(&emitter.name, emitter.material.clone()));
            log.extend(emitter.light.clone().map(|light| Operation::add_light(&emitter.name, light)));
        }
        log.extend(system.sub_emitters.iter().cloned().map(Box::new).map(Operation::AddSubemitter));
        let mut replayed = System::new(system.field, *system.duration_ms, *system.fps);
        replayed.dimensions = system.dimensions;
        for operation in serde_json::from_str::<Vec<Operation>>(&serde_json::to_string(&log).unwrap()).unwrap() {
            prop_assert_eq!(operation.check(), []);
            replayed.apply(&operation).unwrap();
        }
        prop_assert_eq!(replayed, system);
    }
}
