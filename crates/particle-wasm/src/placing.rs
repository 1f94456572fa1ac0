//! Placing, aiming and following. A matrix crosses as the x, y and z of each of its four columns.

use crate::play::Play;
use crate::space::{Space, similarity};
use crate::{Port, scale};
use glam::{Affine3A, Quat, Vec3};
use particle_core::{Effect, Pose};

/// Places a play, and returns whether the game's points now lie elsewhere in its space.
///
/// The slots are the position (0), the rotation (3), the scale along each axis (7), the anchor (10), the mount (13),
/// and the ms that the move takes, or NaN (25). A mount that `moves` is a scene's node, and any other only changes
/// units. In a world that `is_flat`, y runs down.
#[unsafe(no_mangle)]
pub extern "C" fn play_place(port: &Port, play: &mut Play, teleport: bool, moves: bool, is_flat: bool) -> bool {
    let simulator = &mut play.simulator;
    let planar = simulator.effect().system().is_planar();
    let pose = Pose { position: port.floats(0), rotation: port.floats(3), scale: 1.0, anchor: port.floats(10) };
    let (mut pose, stretch) = scale::apply(pose, port.floats(7).into(), planar);
    let mount = Affine3A::from_cols_array(&port.floats(13));
    let is_in_world = simulator.is_in_world_space() && moves;
    // The simulator's world has y up, so that things fall down the screen.
    let upright = Affine3A::from_scale(Vec3::new(1.0, if is_flat { -1.0 } else { 1.0 }, 1.0));
    let space = if is_in_world {
        Space::new(upright, None, Vec3::ZERO, planar)
    } else {
        Space::new(mount, stretch, pose.position.into(), planar)
    };
    let mount = upright * mount;
    if is_in_world && mount != Affine3A::IDENTITY {
        let (rotation, scale) = similarity(&mount, planar || is_flat);
        pose.position = mount.transform_point3(pose.position.into()).into();
        pose.rotation = (rotation * Quat::from_array(pose.rotation)).to_array();
        pose.scale *= scale;
    }
    match port.slots[25] {
        _ if teleport => simulator.teleport(pose),
        over_ms if over_ms.is_nan() => simulator.set_pose(pose),
        over_ms => simulator.set_pose_over(pose, over_ms),
    }
    simulator.place_colliders(space.of_colliders);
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
