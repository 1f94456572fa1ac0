//! One simulator.

use crate::frame::Frame;
use crate::{Port, place};
use particle_core::mount::Space;
use particle_core::offload::{self, Storage, Work};
use particle_core::{Effect, PlayOptions, Seed, Simulator};

/// A simulator, with the frame that it drew last.
pub struct Play {
    pub(crate) simulator: Simulator,
    pub(crate) frame: Frame,
    /// It follows from the last placement alone, so a snapshot leaves it out.
    pub(crate) space: Space,
    pub(crate) computed: Option<Box<Computed>>,
}

/// What a play that starts with particles on a device has besides.
#[derive(Default)]
pub(crate) struct Computed {
    pub storage: Storage,
    pub hindrances: Vec<Option<String>>,
    /// What JavaScript was last given, unless that was the frame's.
    pub work: Work,
    pub frame: offload::Frame,
    pub commands: Vec<[usize; 7]>,
}

impl Play {
    pub(crate) fn new(simulator: Simulator, computed: Option<Box<Computed>>) -> Box<Self> {
        Box::new(Self { simulator, frame: Frame::default(), space: Space::default(), computed })
    }

    /// Results: the address and the number of the port's particles, which are this play's.
    pub(crate) fn answer_particles(&self, port: &mut Port) {
        if let Some(stretch) = &self.space.stretch {
            for particle in &mut port.particles {
                particle.position = stretch.transform_point3(particle.position.into()).into();
                particle.velocity = stretch.transform_vector3(particle.velocity.into()).into();
            }
        }
        port.answer(place(&port.particles));
    }
}

/// The bits of `play_new`'s flags.
const PREWARM: u32 = 1;
const PERIODIC: u32 = 2;
const LEAVE_BEHIND: u32 = 4;
const WORLD_SPACE: u32 = 8;
const STOPPED: u32 = 16;

fn seed(number: f64, given: bool) -> Seed {
    // Games pass such seeds as `Math.random()` and signed hashes, which must not all round to 0.
    let value = if number as u64 as f64 == number { number as u64 } else { number.to_bits() };
    if given { Seed::Given(value) } else { Seed::Fresh(value) }
}

pub(crate) fn options(number: f64, given: bool, cap: u32, flags: u32) -> PlayOptions {
    let mut options = PlayOptions::default();
    options.seed = seed(number, given);
    options.max_particles = cap;
    options.prewarm = flags & PREWARM != 0;
    options.periodic = flags & PERIODIC != 0;
    options.leave_behind = flags & LEAVE_BEHIND != 0;
    options.world_space = Some(flags & WORLD_SPACE != 0);
    options.stopped = flags & STOPPED != 0;
    options
}

/// Starts a play at time 0.
#[unsafe(no_mangle)]
pub extern "C" fn play_new(effect: &Effect, number: f64, given: bool, cap: u32, flags: u32) -> Box<Play> {
    Play::new(Simulator::new(effect, options(number, given, cap, flags)), None)
}

/// Answers with a snapshot of a play.
#[unsafe(no_mangle)]
pub extern "C" fn play_save(port: &mut Port, play: &mut Play) {
    let mut bytes = Vec::new();
    play.simulator.save(&mut bytes);
    port.answer_bytes(bytes);
}

/// Takes the snapshot in the bytes. The play must have the options and the placement of the one that was saved.
#[unsafe(no_mangle)]
pub extern "C" fn play_load(port: &mut Port, play: &mut Play) {
    play.simulator.load(&std::mem::take(&mut port.bytes));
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

/// Emits again.
#[unsafe(no_mangle)]
pub extern "C" fn play_resume(play: &mut Play) {
    play.simulator.resume();
}

/// Whether it has ceased to emit.
#[unsafe(no_mangle)]
pub extern "C" fn play_stopped(play: &Play) -> bool {
    play.simulator.is_stopped()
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
    play.answer_particles(port);
}

/// Results: the address and the number of the live particles' ids, as doubles.
#[unsafe(no_mangle)]
pub extern "C" fn play_ids(port: &mut Port, play: &Play) {
    play.simulator.ids(&mut port.ids);
    port.numbers.clear();
    port.numbers.extend(port.ids.iter().map(|&id| id as f64));
    port.answer(place(&port.numbers));
}
