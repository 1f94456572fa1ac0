//! A step's births, collisions and deaths.

use super::{ParticlePlay, with_play};
use crate::boundary::{Flags, put_array};
use crate::status::ParticleStatus;
use particle_core::EventKind;

/// A particle is born.
pub const PARTICLE_EVENT_BIRTH: u32 = 1;
/// It strikes a collider, or first comes to lie on one.
pub const PARTICLE_EVENT_COLLISION: u32 = 2;
/// It dies, of age or early.
pub const PARTICLE_EVENT_DEATH: u32 = 4;

/// One thing that happened to one particle, in 64 bytes.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ParticleEvent {
    /// On the play's clock.
    pub time_ms: f64,
    /// As `particle_play_ids` gives it.
    pub id: u64,
    /// One of `PARTICLE_EVENT_*`.
    pub kind: u32,
    pub emitter: u32,
    pub position: [f32; 3],
    /// In a collision, that with which it arrived.
    pub velocity: [f32; 3],
    /// In a collision, the surface's. Otherwise it is zero.
    pub normal: [f32; 3],
    pub reserved: u32,
}

fn flag_of(kind: EventKind) -> u32 {
    1 << kind as u32
}

/// Chooses the kinds of event to report: any of `PARTICLE_EVENT_*`. At first there are none, and they cost nothing.
#[unsafe(no_mangle)]
pub extern "C" fn particle_play_listen(play: *mut ParticlePlay, kinds: u32) -> ParticleStatus {
    with_play(play, |play| {
        let kinds = Flags::new(kinds, PARTICLE_EVENT_BIRTH | PARTICLE_EVENT_COLLISION | PARTICLE_EVENT_DEATH)?;
        play.simulator.listen(&Vec::from_iter(EventKind::ALL.iter().copied().filter(|&it| kinds.has(flag_of(it)))));
        Ok(())
    })
}

/// Gives the events of the last step, in order of time. Each comes once, whatever the size of the steps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn particle_play_events(
    play: *mut ParticlePlay,
    items: *mut *const ParticleEvent,
    count: *mut usize,
) -> ParticleStatus {
    with_play(play, |play| {
        play.events.clear();
        play.events.extend(play.simulator.events().iter().map(|event| ParticleEvent {
            time_ms: event.time_ms,
            id: event.id,
            kind: flag_of(event.kind),
            emitter: event.emitter,
            position: event.position,
            velocity: event.velocity,
            normal: event.normal,
            reserved: 0,
        }));
        unsafe { put_array(items, count, &play.events) }
    })
}
