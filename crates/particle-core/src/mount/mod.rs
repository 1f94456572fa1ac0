//! Puts a play in a game's scene, for the project's own hosts.
//!
//! Two things come between a simulator's space and the game's world: the stretch of an uneven scale, and the *mount*,
//! which is the matrix of the scene graph's node that holds the effect, or of a canvas's units. In world space a node's
//! matrix is part of the pose.

mod scale;
mod space;

pub use space::{Space, similarity};

use crate::{Pose, Simulator, View};
use glam::{Affine3A, Quat, Vec3};

/// Where a host has an effect.
pub struct Placement {
    /// Under the mount. Its own scale is 1.
    pub pose: Pose,
    /// Along each of the effect's axes.
    pub scale: Vec3,
    pub mount: Affine3A,
    /// Whether the mount is a scene's node. Any other only changes units.
    pub moves: bool,
    /// Whether the world's y runs down.
    pub is_flat: bool,
}

/// How an effect gets to its place.
#[derive(Clone, Copy)]
pub enum Travel {
    Teleport,
    InNextStep,
    OverMs(f64),
}

impl Placement {
    /// Moves a play here.
    pub fn apply(&self, simulator: &mut Simulator, travel: Travel) -> Space {
        let planar = simulator.effect().system().is_planar();
        let (mut pose, stretch) = scale::apply(self.pose, self.scale, planar);
        let is_in_world = simulator.is_in_world_space() && self.moves;
        let space = if is_in_world {
            Space::new(self.upright(), None, Vec3::ZERO, planar)
        } else {
            Space::new(self.mount, stretch, pose.position.into(), planar)
        };
        let mount = self.upright() * self.mount;
        if is_in_world && mount != Affine3A::IDENTITY {
            let (rotation, scale) = similarity(&mount, planar || self.is_flat);
            pose.position = mount.transform_point3(pose.position.into()).into();
            pose.rotation = (rotation * Quat::from_array(pose.rotation)).to_array();
            pose.scale *= scale;
        }
        match travel {
            Travel::Teleport => simulator.teleport(pose),
            Travel::InNextStep => simulator.set_pose(pose),
            Travel::OverMs(duration_ms) => simulator.set_pose_over(pose, duration_ms),
        }
        simulator.place_colliders(space.of_colliders);
        space
    }

    /// The simulator's world has y up, so that things fall down the screen. This leads there from the game's, and back.
    pub fn upright(&self) -> Affine3A {
        Affine3A::from_scale(Vec3::new(1.0, if self.is_flat { -1.0 } else { 1.0 }, 1.0))
    }
}

/// A camera that looks along its −z, as seen from a simulator's space, which `to_view` leads from. `focal_pixels` is the
/// pixels that one of the camera's units spans; in perspective, at one unit of depth.
pub fn view_from(to_view: &Affine3A, focal_pixels: f32, is_perspective: bool) -> View {
    let scale = libm::cbrtf(to_view.matrix3.determinant());
    let camera = to_view.inverse();
    // Under an uneven scale these are not unit vectors, which is what keeps particles round.
    let [right, up] = [camera.x_axis * scale, camera.y_axis * scale.abs()].map(Into::into);
    if is_perspective {
        View::perspective(camera.translation.into(), right, up, focal_pixels)
    } else {
        View::orthographic(right, up, focal_pixels * scale.abs())
    }
}
