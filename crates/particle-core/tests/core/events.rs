//! Births, deaths and collisions, as a game hears of them.

use crate::support::*;
use particle_core::model::System;
use particle_core::{EventKind, ParticleEvent, Pose, Simulator};
use serde_json::json;
use std::sync::{Arc, Mutex};

/// A drop falls 5 units in a second and dies on the floor, where it leaves a ring for 100 ms.
fn drop() -> System {
    let floor = json!({"shape": "plane", "position": [0, 0, 0], "kill": true});
    let drop = json!({"position": [1, 5, 0], "forces": {"gravity": 10, "colliders": [floor]}});
    family(drop, json!({"trigger": "collision"}), json!({"lifetimeMs": 100}))
}

fn heard(simulator: &mut Simulator, steps: impl IntoIterator<Item = f64>) -> Vec<ParticleEvent> {
    simulator.listen(EventKind::ALL);
    let step = |dt| {
        simulator.step(dt);
        simulator.events().to_vec()
    };
    steps.into_iter().flat_map(step).collect()
}

#[test]
fn an_event_says_what_happened_to_which_particle_where_and_when() {
    let mut simulator = play(&drop());
    simulator.set_pose(Pose { position: [100.0, 0.0, 0.0], rotation: QUARTER_TURN, scale: 2.0, ..Pose::default() });
    let mut ids = Vec::new();
    simulator.ids(&mut ids);
    let events = heard(&mut simulator, [5000.0]);
    let kinds: Vec<_> = events.iter().map(|event| (event.emitter, event.kind.name())).collect();
    assert_eq!(kinds, [(0, "birth"), (0, "collision"), (0, "death"), (1, "birth"), (1, "death")]);
    all_near(
        events.iter().map(|event| event.time_ms as f32).collect::<Vec<_>>(),
        [0.0, 1000.0, 1000.0, 1000.0, 1100.0],
        0.1,
    );
    assert!(events[..3].iter().all(|event| [event.id] == ids[..]) && events[3].id != ids[0]);
    vector_near(events[1].position, [100.0, 2.0, 0.0], 1e-3);
    vector_near(events[1].velocity, [20.0, 0.0, 0.0], 1e-2);
    vector_near(events[1].normal, [-1.0, 0.0, 0.0], 1e-6);
}

#[test]
fn a_seek_is_silent_and_what_is_replayed_is_heard_again() {
    let mut simulator = play(&drop());
    simulator.listen(EventKind::ALL);
    simulator.seek(1050.0);
    assert_eq!(simulator.events(), []);
    assert_eq!(heard(&mut simulator, [500.0]).len(), 1);
    simulator.seek(900.0);
    assert_eq!(heard(&mut simulator, [500.0, 0.0, f64::NAN]).len(), 4);
}

#[test]
fn handlers_hear_their_kind_until_they_are_dropped() {
    let times = Arc::new(Mutex::new(Vec::new()));
    let mut simulator = play(&looping(json!({"emission": rate(10.0), "lifetimeMs": 5})));
    let heard = times.clone();
    simulator.on(EventKind::Death, move |event| heard.lock().unwrap().push(event.time_ms));
    simulator.step(250.0);
    simulator.off(EventKind::Death);
    simulator.step(250.0);
    assert_eq!(*times.lock().unwrap(), [5.0, 105.0, 205.0]);
}

#[test]
fn a_birth_that_a_stop_cancels_is_never_heard_of() {
    let mut simulator = play(&looping(json!({"emission": rate(1000.0), "lifetimeMs": 50})));
    let mut events = heard(&mut simulator, [20.5]);
    simulator.stop();
    events.extend(heard(&mut simulator, [500.0]));
    assert_eq!(events.len(), 2 * 21);
}

#[test]
fn a_periodic_loop_does_not_repeat_its_ids() {
    let system = looping(json!({"emission": rate(5.0)}));
    let mut simulator = play_with(&system, particle_core::PlayOptions::preview(0));
    let births = heard(&mut simulator, [4999.0]).into_iter().filter(|event| event.kind == EventKind::Birth);
    assert_eq!(births.map(|event| event.id).collect::<std::collections::HashSet<_>>().len(), 25);
}

#[test]
fn a_step_too_long_to_report_says_so_and_still_arrives() {
    let system = looping(json!({"emission": rate(5000.0)}));
    let mut simulator = play(&system);
    assert!(heard(&mut simulator, [3_600_000.0]).len() > 100_000);
    assert!(simulator.missed_events());
    assert_eq!(simulator.particles(), at(&system, 3_600_000.0));
    assert_eq!(heard(&mut simulator, [10.0]).len(), 100);
    assert!(!simulator.missed_events());
}
