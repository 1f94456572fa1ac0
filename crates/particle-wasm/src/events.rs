//! A step's births, collisions and deaths.

use crate::play::Play;
use crate::{Port, address};
use particle_core::EventKind;

/// `kinds` has a bit for each kind of event to report, by its number.
#[unsafe(no_mangle)]
pub extern "C" fn play_listen(play: &mut Play, kinds: u32) {
    let wanted: Vec<_> = EventKind::ALL.iter().copied().filter(|&kind| kinds >> kind as u32 & 1 == 1).collect();
    play.simulator.listen(&wanted);
}

/// Returns whether the last step missed any. Results: the address and the number of its events.
///
/// Each is 13 doubles: its kind, emitter, time and id, and then its position, velocity and normal in the game's world.
#[unsafe(no_mangle)]
pub extern "C" fn play_events(port: &mut Port, play: &Play) -> bool {
    let Play { simulator, space, .. } = play;
    port.numbers.clear();
    port.numbers.extend(simulator.events().iter().flat_map(|event| space.event_out(event)));
    port.answer([address(&port.numbers), simulator.events().len()]);
    simulator.missed_events()
}
