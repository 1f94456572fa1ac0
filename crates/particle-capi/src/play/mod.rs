//! Starting, stepping and placing a play.

mod colliders;
mod events;
mod frame;
mod geometry;
mod inputs;

use crate::boundary::{Flags, Tagged, fill, finite, put, put_array, read, read_or_zero, rotation};
use crate::effect::{EFFECTS, Loaded, ParticleEffect};
use crate::handles::Handles;
use crate::records::ParticleSample;
use crate::status::{Failure, Outcome, ParticleStatus, bad_argument, guard};
use colliders::Colliders;
use events::ParticleEvent;
use frame::Streams;
use geometry::Buffers;
use particle_core::{DrawList, Particle, PlayOptions, Seed, Simulator};
use std::sync::{Arc, Mutex, TryLockError};

/// One play of an effect. Any thread may use it, but only one at a time.
pub struct ParticlePlay {}

/// A simulator, and the arrays that it lends to the caller.
pub struct Play {
    pub loaded: Arc<Loaded>,
    pub simulator: Simulator,
    pub list: DrawList,
    pub streams: Streams,
    pub buffers: Buffers,
    pub events: Vec<ParticleEvent>,
    pub colliders: Colliders,
    particles: Vec<Particle>,
    ids: Vec<u64>,
}

static PLAYS: Handles<ParticlePlay, Mutex<Play>> = Handles::new("play");

/// Runs the body of an exported function that takes a play.
pub fn with_play(play: *const ParticlePlay, body: impl FnOnce(&mut Play) -> Outcome) -> ParticleStatus {
    let failure = |status, message: &str| Err(Failure(status, message.into()));
    guard(|| match PLAYS.get(play)?.try_lock() {
        Ok(mut play) => body(&mut play),
        Err(TryLockError::WouldBlock) => failure(ParticleStatus::Busy, "another thread is using `play`; take turns"),
        Err(TryLockError::Poisoned(_)) => failure(ParticleStatus::Internal, "`play` has failed before; free it"),
    })
}

/// Starts a loop in its steady state.
pub const PARTICLE_PLAY_PREWARM: u32 = 1;
/// Makes a loop repeat exactly, as its preview does.
pub const PARTICLE_PLAY_PERIODIC: u32 = 2;
/// Nothing is born until `particle_play_emit` or `particle_play_resume`.
pub const PARTICLE_PLAY_STOPPED: u32 = 4;
/// Particles stay in the world once born, and gravity does not turn with the effect, whatever the system says.
pub const PARTICLE_PLAY_WORLD_SPACE: u32 = 8;
/// Particles move with the effect, whatever the system says.
pub const PARTICLE_PLAY_LOCAL_SPACE: u32 = 16;

/// How to play an effect.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ParticlePlayOptions {
    pub size: u32,
    /// Any of `PARTICLE_PLAY_*`.
    pub flags: u32,
    /// The preview's is 0. Give each play its own for variety.
    pub seed: u64,
    /// Nothing is born while this many are alive. 0 stands for 10,000.
    pub max_particles: u32,
    /// Must be 0.
    pub reserved: u32,
}

// SAFETY: each starts with its size, and holds only numbers.
unsafe impl Tagged for ParticlePlayOptions {}
unsafe impl Tagged for ParticlePlacement {}
unsafe impl Tagged for ParticlePlayState {}

fn play_options(given: ParticlePlayOptions) -> Outcome<PlayOptions> {
    let flags = Flags::new(given.flags, 2 * PARTICLE_PLAY_LOCAL_SPACE - 1)?;
    let mut options = PlayOptions::seeded(given.seed);
    options.prewarm = flags.has(PARTICLE_PLAY_PREWARM);
    options.periodic = flags.has(PARTICLE_PLAY_PERIODIC);
    options.stopped = flags.has(PARTICLE_PLAY_STOPPED);
    options.world_space = match [PARTICLE_PLAY_WORLD_SPACE, PARTICLE_PLAY_LOCAL_SPACE].map(|flag| flags.has(flag)) {
        [true, true] => return bad_argument("the flags ask for both world and local space; choose one"),
        [is_world, is_local] => (is_world || is_local).then_some(is_world),
    };
    if given.reserved != 0 {
        return bad_argument("`reserved` is not 0; zero the struct before you fill it");
    }
    if given.max_particles > 0 {
        options.max_particles = given.max_particles;
    }
    Ok(options)
}

/// Starts a play at time 0. Until it is placed, it is in the field's own coordinates. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn particle_play_new(
    effect: *const ParticleEffect,
    options: *const ParticlePlayOptions,
    play: *mut *mut ParticlePlay,
) -> ParticleStatus {
    let start = || {
        let loaded = EFFECTS.get(effect)?;
        let options = play_options(unsafe { read_or_zero(options, "options") }?)?;
        Ok(PLAYS.add(Mutex::new(Play {
            simulator: Simulator::new(&loaded.effect, options),
            loaded,
            list: DrawList::default(),
            streams: Streams::default(),
            buffers: Buffers::default(),
            events: Vec::new(),
            colliders: Colliders::default(),
            particles: Vec::new(),
            ids: Vec::new(),
        })))
    };
    guard(|| unsafe { put(play, "play", start) })
}

/// Frees a play, and the arrays that it has given.
#[unsafe(no_mangle)]
pub extern "C" fn particle_play_free(play: *mut ParticlePlay) -> ParticleStatus {
    guard(|| PLAYS.free(play))
}

fn time(ms: f64, name: &str) -> Outcome<f64> {
    if ms >= 0.0 && ms.is_finite() { Ok(ms) } else { bad_argument(format!("`{name}` is {ms}; give 0 or more ms")) }
}

/// Moves time on.
#[unsafe(no_mangle)]
pub extern "C" fn particle_play_step(play: *mut ParticlePlay, dt_ms: f64) -> ParticleStatus {
    with_play(play, |play| time(dt_ms, "dt_ms").map(|ms| play.simulator.step(ms)))
}

/// Goes to any time, with no events.
#[unsafe(no_mangle)]
pub extern "C" fn particle_play_seek(play: *mut ParticlePlay, time_ms: f64) -> ParticleStatus {
    with_play(play, |play| time(time_ms, "time_ms").map(|ms| play.simulator.seek(ms)))
}

/// Starts again from time 0. It keeps the placement, the parameters, the colliders and its memory, so it serves a pool.
#[unsafe(no_mangle)]
pub extern "C" fn particle_play_restart(play: *mut ParticlePlay, seed: u64) -> ParticleStatus {
    control(play, |simulator| simulator.reset_with(Seed::Given(seed)))
}

/// Ceases to emit. Live particles play out.
#[unsafe(no_mangle)]
pub extern "C" fn particle_play_stop(play: *mut ParticlePlay) -> ParticleStatus {
    control(play, Simulator::stop)
}

/// Emits again.
#[unsafe(no_mangle)]
pub extern "C" fn particle_play_resume(play: *mut ParticlePlay) -> ParticleStatus {
    control(play, Simulator::resume)
}

fn control(play: *mut ParticlePlay, change: impl FnOnce(&mut Simulator)) -> ParticleStatus {
    with_play(play, |play| {
        change(&mut play.simulator);
        Ok(())
    })
}

/// Emits this share of the authored particles, from 0 to 1, for a distant effect or a slow device.
#[unsafe(no_mangle)]
pub extern "C" fn particle_play_set_emission_scale(play: *mut ParticlePlay, scale: f32) -> ParticleStatus {
    with_play(play, |play| finite([scale], "scale").map(|_| play.simulator.set_emission_scale(scale)))
}

/// Moves it at once, leaving no particles along the way.
pub const PARTICLE_PLACE_TELEPORT: u32 = 1;
/// Uses `anchor`, and not the effect's own.
pub const PARTICLE_PLACE_ANCHOR: u32 = 2;
/// Uses `forward`, and not `rotation`.
pub const PARTICLE_PLACE_AIM: u32 = 4;

/// Where an effect is in the game's world, which is right-handed, with y up.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ParticlePlacement {
    pub size: u32,
    /// Any of `PARTICLE_PLACE_*`.
    pub flags: u32,
    /// Where its anchor goes. That is the field's centre, unless the effect has its own.
    pub position: [f32; 3],
    /// A quaternion: x, y, z, w. All zero is no turn.
    pub rotation: [f32; 4],
    /// 1 is its authored world size, or else a world unit for each of the field's. It cannot be 0.
    pub scale: f32,
    /// A point of the field.
    pub anchor: [f32; 3],
    /// Where its authored forward direction points.
    pub forward: [f32; 3],
    /// In world space, the share of the effect's own velocity that its particles are born with.
    pub inherit_velocity: f32,
}

/// Moves a play. In world space, the births of the next step are spread along the move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn particle_play_place(
    play: *mut ParticlePlay,
    placement: *const ParticlePlacement,
) -> ParticleStatus {
    with_play(play, |Play { simulator, .. }| {
        let given = unsafe { read(placement, "placement") }?;
        let flags = Flags::new(given.flags, 2 * PARTICLE_PLACE_AIM - 1)?;
        if !given.scale.is_normal() {
            return bad_argument(format!("`scale` is {}; give 1 for the effect's own size", given.scale));
        }
        let mut pose = simulator.effect().pose_at(finite(given.position, "position")?);
        pose.scale *= given.scale;
        pose.rotation = match flags.has(PARTICLE_PLACE_AIM) {
            true => simulator.effect().rotation_towards(finite(given.forward, "forward")?),
            false => rotation(given.rotation)?,
        };
        if flags.has(PARTICLE_PLACE_ANCHOR) {
            pose.anchor = finite(given.anchor, "anchor")?;
        }
        simulator.set_inherit_velocity(finite([given.inherit_velocity], "inherit_velocity")?[0]);
        if flags.has(PARTICLE_PLACE_TELEPORT) {
            simulator.teleport(pose)
        } else {
            simulator.set_pose(pose)
        }
        Ok(())
    })
}

/// Nothing is left to draw, and nothing more will be born.
pub const PARTICLE_STATE_FINISHED: u32 = 1;
/// It has ceased to emit.
pub const PARTICLE_STATE_STOPPED: u32 = 2;
/// The last step was so long that its later events were passed over.
pub const PARTICLE_STATE_MISSED_EVENTS: u32 = 4;

/// How a play stands.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ParticlePlayState {
    pub size: u32,
    /// Any of `PARTICLE_STATE_*`.
    pub flags: u32,
    pub clock_ms: f64,
    pub live_count: usize,
}

/// Says how a play stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn particle_play_state(
    play: *const ParticlePlay,
    state: *mut ParticlePlayState,
) -> ParticleStatus {
    with_play(play, |Play { simulator, .. }| {
        let flags = (u32::from(simulator.is_finished()) * PARTICLE_STATE_FINISHED)
            | (u32::from(simulator.is_stopped()) * PARTICLE_STATE_STOPPED)
            | (u32::from(simulator.missed_events()) * PARTICLE_STATE_MISSED_EVENTS);
        let now =
            ParticlePlayState { size: 0, flags, clock_ms: simulator.clock_ms(), live_count: simulator.live_count() };
        unsafe { fill(state, "state", || Ok(now)) }
    })
}

/// Gives the live particles, by emitter and then in a stable order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn particle_play_particles(
    play: *mut ParticlePlay,
    items: *mut *const ParticleSample,
    count: *mut usize,
) -> ParticleStatus {
    with_play(play, |play| {
        play.simulator.capture(&mut play.particles);
        unsafe { put_array(items.cast(), count, &play.particles) }
    })
}

/// Gives those particles' ids, in the same order. Each is its particle's for life.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn particle_play_ids(
    play: *mut ParticlePlay,
    items: *mut *const u64,
    count: *mut usize,
) -> ParticleStatus {
    with_play(play, |play| {
        play.simulator.ids(&mut play.ids);
        unsafe { put_array(items, count, &play.ids) }
    })
}
