//! One simulator.

use crate::frame::Frame;
use crate::{Port, address, scale};
use glam::Affine3A;
use particle_core::{Effect, PlayOptions, Pose, Seed, Simulator};

/// A simulator, with the frame that it drew last.
pub struct Play {
    pub(crate) simulator: Simulator,
    pub(crate) frame: Frame,
    /// The part of an uneven scale that the simulator leaves undone.
    pub(crate) stretch: Option<Affine3A>,
}

fn seed(number: f64, given: bool) -> Seed {
    // Games pass such seeds as `Math.random()` and signed hashes, which must not all round to 0.
    let value = if number as u64 as f64 == number { number as u64 } else { number.to_bits() };
    if given { Seed::Given(value) } else { Seed::Fresh(value) }
}

/// Starts a play at time 0.
#[unsafe(no_mangle)]
pub extern "C" fn play_new(
    effect: &Effect,
    number: f64,
    given: bool,
    cap: u32,
    prewarm: bool,
    periodic: bool,
    leave_behind: bool,
) -> Box<Play> {
    let mut options = PlayOptions::default();
    options.seed = seed(number, given);
    options.max_particles = cap;
    options.prewarm = prewarm;
    options.periodic = periodic;
    options.leave_behind = leave_behind;
    Box::new(Play { simulator: Simulator::new(effect, options), frame: Frame::default(), stretch: None })
}

/// Frees a play.
#[unsafe(no_mangle)]
pub extern "C" fn play_free(_: Box<Play>) {}

/// Slot 0 is a time in ms, to go to or to step by. Result: the clock.
#[unsafe(no_mangle)]
pub extern "C" fn play_advance(port: &mut Port, play: &mut Play, absolute: bool) {
    if absolute {
        play.simulator.seek(port.slots[0]);
    } else {
        play.simulator.step(port.slots[0]);
    }
    port.slots[0] = play.simulator.clock_ms();
}

/// Starts again from time 0.
#[unsafe(no_mangle)]
pub extern "C" fn play_reset(play: &mut Play, number: f64, given: bool) {
    play.simulator.reset_with(seed(number, given));
}

/// Ceases to emit.
#[unsafe(no_mangle)]
pub extern "C" fn play_stop(play: &mut Play) {
    play.simulator.stop();
}

/// The slots are the position, the rotation, the scale along each axis, and the anchor.
#[unsafe(no_mangle)]
pub extern "C" fn play_place(port: &Port, play: &mut Play, teleport: bool) {
    let pose = Pose { position: port.floats(0), rotation: port.floats(3), scale: 1.0, anchor: port.floats(10) };
    let (pose, stretch) = scale::apply(pose, port.floats(7).into(), play.simulator.effect().system().is_planar());
    play.stretch = stretch;
    if teleport { play.simulator.teleport(pose) } else { play.simulator.set_pose(pose) }
}

/// Slot 0 is the emission scale.
#[unsafe(no_mangle)]
pub extern "C" fn play_limit(port: &Port, play: &mut Play, cap: u32) {
    play.simulator.set_emission_scale(port.slots[0] as f32);
    play.simulator.set_max_particles(cap);
}

/// The particles alive in one emitter, or in all if `emitter` is negative.
#[unsafe(no_mangle)]
pub extern "C" fn play_live(play: &Play, emitter: isize) -> usize {
    match usize::try_from(emitter) {
        Ok(emitter) => play.simulator.live_counts().nth(emitter).unwrap_or(0),
        Err(_) => play.simulator.live_count(),
    }
}

/// Whether nothing is alive and nothing more will be born.
#[unsafe(no_mangle)]
pub extern "C" fn play_finished(play: &Play) -> bool {
    play.simulator.is_finished()
}

/// Results: the address and the number of the live particles.
#[unsafe(no_mangle)]
pub extern "C" fn play_capture(port: &mut Port, play: &Play) {
    play.simulator.capture(&mut port.particles);
    if let Some(stretch) = &play.stretch {
        for particle in &mut port.particles {
            particle.position = stretch.transform_point3(particle.position.into()).into();
            particle.velocity = stretch.transform_vector3(particle.velocity.into()).into();
        }
    }
    port.answer([address(&port.particles), port.particles.len()]);
}
