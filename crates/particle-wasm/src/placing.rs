//! Placing, aiming and following. A matrix crosses as the x, y and z of each of its four columns.

use crate::Port;
use crate::play::Play;
use glam::{Affine3A, Quat, Vec3};
use particle_core::mount::{Placement, Travel, similarity};
use particle_core::{Effect, Pose};

/// Places a play, and returns whether the game's points now lie elsewhere in its space.
///
/// The slots are the position (0), the rotation (3), the scale along each axis (7), the anchor (10), the mount (13),
/// and the ms that the move takes, or NaN (25).
#[unsafe(no_mangle)]
pub extern "C" fn play_place(port: &Port, play: &mut Play, teleport: bool, moves: bool, is_flat: bool) -> bool {
    let pose = Pose { position: port.floats(0), rotation: port.floats(3), scale: 1.0, anchor: port.floats(10) };
    let mount = Affine3A::from_cols_array(&port.floats(13));
    let travel = match port.slots[25] {
        _ if teleport => Travel::Teleport,
        over_ms if over_ms.is_nan() => Travel::InNextStep,
        over_ms => Travel::OverMs(over_ms),
    };
    let space =
        Placement { pose, scale: port.floats(7).into(), mount, moves, is_flat }.apply(&mut play.simulator, travel);
    std::mem::replace(&mut play.space, space) != space
}

/// Whether its colliders are out of place, because it is scaled unevenly.
#[unsafe(no_mangle)]
pub extern "C" fn play_uneven(play: &Play) -> bool {
    play.space.is_uneven
}

/// The slots are a direction. Results: the rotation that turns the effect's forward direction to it.
#[unsafe(no_mangle)]
pub extern "C" fn effect_aim(port: &mut Port, effect: &Effect) {
    port.answer_floats(0, &effect.rotation_towards(port.floats(0)));
}

/// Finds the placement that puts an effect on an object.
///
/// The slots are an offset (0) and a rotation (3) in the object's space. Then come the object's matrix (7) and the mount
/// (19), or else its position (7) and its rotation (10) under the mount. Results: the position, and then the rotation.
#[unsafe(no_mangle)]
pub extern "C" fn follow_pose(port: &mut Port, has_matrix: bool) {
    let object = if has_matrix {
        let [object, mount] = [7, 19].map(|slot| Affine3A::from_cols_array(&port.floats(slot)));
        Some(mount.inverse()).filter(Affine3A::is_finite).unwrap_or_default() * object
    } else {
        Affine3A::from_rotation_translation(Quat::from_array(port.floats(10)).normalize(), port.floats(7).into())
    };
    let position = object.transform_point3(Vec3::from(port.floats(0)));
    // A rotation cannot mirror, so a mirrored object keeps its x and y, as a flipped sprite does.
    let rotation = similarity(&object, true).0 * Quat::from_array(port.floats(3));
    port.answer_floats(0, &position.to_array());
    port.answer_floats(3, &rotation.to_array());
}

/// Slot 0 is the share of the effect's own velocity that its particles are born with.
#[unsafe(no_mangle)]
pub extern "C" fn play_inherit(port: &Port, play: &mut Play) {
    play.simulator.set_inherit_velocity(port.slots[0] as f32);
}
