//! What each of an emitter's particles keeps on the device.

use crate::effect::form::Aim;
use crate::effect::source::Source;
use crate::model::Emitter;
use crate::records::Ring;

/// A body is a position, a birth time, a velocity and a lifetime.
pub(super) const BODY_BYTES: u32 = 32;
/// The first extra words are the key of its draws, and where it is shown.
const FIRST_OPTIONAL: u32 = 3;
/// A sorted quad is in two lists, which take turns.
const SORT_BYTES: u32 = 8;

/// The ring's `stride`, `home`, and places of its extra words. `source` has each bound field at its worst.
pub(super) fn layout(source: &Source, emitter: &Emitter, is_root: bool, is_world: bool) -> Ring {
    let Source { motion, look, .. } = source;
    let aim = look.orientation.map(|orientation| orientation.aim);
    let is_centred = motion.radial.is_some() || motion.centre_pull.is_some() || motion.vortex.is_some();
    let minds_centre = is_centred || motion.orbit.is_some() || matches!(aim, Some(Aim::Outward));
    let moves = is_world || !source.launch.path.is_still() || emitter.binds("/position") || emitter.binds("/path");
    let has_one_centre = is_root && (source.is_attached || !moves);
    let minds_launch = motion.radial.is_some() || matches!(aim, Some(Aim::Velocity | Aim::Outward | Aim::Launch));

    let mut stride = FIRST_OPTIONAL;
    let mut place = |is_kept: bool, words: u32| {
        stride += if is_kept { words } else { 0 };
        if is_kept { stride - words } else { 0 }
    };
    Ring {
        centre: place(minds_centre && !has_one_centre, 3),
        launch: place(minds_launch, 1),
        heading: place(look.keeps_headings, 1),
        tint: place(look.tinted, 1),
        turn: place(source.keeps_turns(is_world), 2),
        spin: place(source.is_damped, 3),
        stride,
        home: source.home,
        ..Ring::default()
    }
}

/// All that one particle takes.
pub(super) fn bytes(ring: &Ring, source: &Source, is_sorted: bool) -> u32 {
    let quads = u32::from(source.look.mesh.is_none()) + u32::from(source.look.glow.is_some());
    BODY_BYTES + 4 * ring.stride + if is_sorted { quads * SORT_BYTES } else { 0 }
}
