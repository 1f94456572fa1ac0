//! The colliders of a game's world. They are gathered in the port one at a time, and then given to a play.

use crate::Port;
use crate::play::Play;
use crate::surface::Surface;
use glam::Affine3A;
use particle_core::WorldCollider;
use particle_core::mount::similarity;

/// The numbers of the shapes that have no surface. Any other is a capsule.
const PLANE: u32 = 0;
const SPHERE: u32 = 1;
const BOX: u32 = 2;

/// Drops those that a call has left, which threw.
#[unsafe(no_mangle)]
pub extern "C" fn colliders_clear(port: &mut Port) {
    port.colliders.clear();
}

/// Adds a collider.
///
/// The slots are its position (0), its rotation (3), its normal, size or second end (7), its radius (10), and its bounce
/// (11), friction (12) and 1 to kill (13), of which each may be NaN. A depth image is placed by a matrix (14) instead.
#[unsafe(no_mangle)]
pub extern "C" fn colliders_add(port: &mut Port, shape: u32, surface: Option<&Surface>) {
    let [position, vector] = [0, 7].map(|slot| port.floats(slot));
    let [radius] = port.floats(10);
    let mut rotation = port.floats(3);
    let mut collider = match (surface, shape) {
        (Some(Surface::Heights(heights)), _) => WorldCollider::height_field(position, heights.clone()),
        (Some(Surface::Depths(depths)), _) => {
            let camera = Affine3A::from_cols_array(&port.floats(14));
            rotation = similarity(&camera, true).0.to_array();
            WorldCollider::depth_image(camera.translation.into(), rotation, depths.clone())
        }
        (_, PLANE) => WorldCollider::plane(position, vector),
        (_, SPHERE) => WorldCollider::sphere(position, radius),
        (_, BOX) => WorldCollider::cuboid(position, vector),
        _ => WorldCollider::capsule(position, vector, radius),
    };
    collider.rotation = rotation;
    collider.bounce = port.optional(11).map(|[bounce]| bounce);
    collider.friction = port.optional(12).map(|[friction]| friction);
    collider.kill = port.optional(13).map(|[kill]| kill != 0.0);
    port.colliders.push(collider);
}

/// Gives a play those that have been added. The first `emitters` bytes are the indices of the emitters that collide. On
/// failure, returns false and answers with the reason.
#[unsafe(no_mangle)]
pub extern "C" fn play_colliders(port: &mut Port, play: &mut Play, replace: bool, emitters: usize) -> bool {
    let options = &mut port.collider_options;
    options.replace = replace;
    options.emitters.clear();
    options.emitters.extend(port.bytes.iter().take(emitters).map(|&index| usize::from(index)));
    let result = play.simulator.set_colliders(&port.colliders, options);
    play.simulator.place_colliders(play.space.of_colliders);
    port.colliders.clear();
    port.explain(result).is_some()
}
