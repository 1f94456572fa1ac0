//! A program written against release 0.1 of the four library crates. It is frozen.

mod authoring;
mod playing;
mod rendering;
mod signatures;

use particle_core::Effect;
use particle_core::model::{Emission, Emitter, Field, System, Whole};

/// Ten particles that leave the middle of a field of 100 a side at 10 units a second, along x, and live for 800 ms.
fn dart() -> System {
    let mut emitter = Emitter::new("dart", Emission::burst(10, 0.0), 800.0);
    emitter.position = [50.0, 50.0, 0.0];
    emitter.direction = [1.0, 0.0, 0.0];
    emitter.speed = 10.0;
    let mut system = System::new(Field { width: Whole(100), height: Whole(100), depth: None }, 1000, 10);
    system.emitters.push(emitter);
    system
}

fn compiled(system: &System) -> Effect {
    Effect::new(system).unwrap()
}

#[track_caller]
fn assert_near(actual: [f32; 3], expected: [f32; 3]) {
    assert!(actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.01), "{actual:?} is not {expected:?}");
}
