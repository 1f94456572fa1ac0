//! Where a game has put an effect.

use crate::Effect;
use crate::math::{clamp_to_vec3, direction, lerp};
use crate::persist::persist;
use crate::transform::Transform;
use glam::Vec3;

/// A position, rotation and scale for an effect. Unless it is in world space, its forces turn with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// Where `anchor` goes.
    pub position: [f32; 3],
    /// A quaternion: x, y, z, w.
    pub rotation: [f32; 4],
    /// Multiplies distances and sizes.
    pub scale: f32,
    /// The point of the field that the effect turns and scales about.
    pub anchor: [f32; 3],
}

persist!(Pose { position, rotation, scale, anchor });

impl Default for Pose {
    fn default() -> Self {
        Self { position: [0.0; 3], rotation: [0.0, 0.0, 0.0, 1.0], scale: 1.0, anchor: [0.0; 3] }
    }
}

fn dot(a: [f32; 4], b: [f32; 4]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
}

impl Pose {
    pub(super) fn is_finite(&self) -> bool {
        self.position.iter().chain(&self.rotation).chain(&self.anchor).chain([&self.scale]).all(|part| part.is_finite())
    }

    pub(super) fn towards(&self, to: &Self, t: f32) -> Self {
        let short_way = if dot(self.rotation, to.rotation) < 0.0 { -1.0 } else { 1.0 };
        Self {
            position: lerp(Vec3::from(self.position), to.position.into(), t).into(),
            rotation: [0, 1, 2, 3].map(|part| lerp(self.rotation[part], to.rotation[part] * short_way, t)),
            scale: lerp(self.scale, to.scale, t),
            anchor: lerp(Vec3::from(self.anchor), to.anchor.into(), t).into(),
        }
    }

    pub(super) fn transform(&self) -> Transform {
        let transform = Transform { scale: self.scale, ..Transform::rotation(self.rotation) };
        Transform { origin: Vec3::from(self.position) - transform.vector(self.anchor.into()), ..transform }
    }
}

impl Effect {
    /// The pose that puts the effect's authored anchor at `position`, at its authored world size.
    pub fn pose_at(&self, position: [f32; 3]) -> Pose {
        let system = self.system();
        let extents = system.extents();
        let anchor = system.placement.anchor.unwrap_or(extents.map(|extent| extent / 2.0));
        let scale = system.placement.world_size.map_or(1.0, |size| size / extents.into_iter().fold(1.0, f64::max));
        let anchor = clamp_to_vec3(anchor, system.is_planar()).into();
        Pose { position, anchor, scale: scale as f32, ..Pose::default() }
    }

    /// The shortest [`Pose::rotation`] that turns the effect's authored forward direction to `towards`. It is no turn
    /// if that has no length.
    pub fn rotation_towards(&self, towards: [f32; 3]) -> [f32; 4] {
        let system = self.system();
        let from = direction(system.placement.forward, system.is_planar(), Vec3::Y);
        let to = direction(Some(towards.map(f64::from)), false, from);
        let Some(halfway) = (from + to).try_normalize().filter(|_| from.dot(to) > -0.999_999) else {
            // A flat effect must turn within its plane.
            let axis = if from.z == 0.0 { Vec3::Z } else { from.any_orthonormal_vector() };
            return [axis.x, axis.y, axis.z, 0.0];
        };
        let axis = from.cross(halfway);
        [axis.x, axis.y, axis.z, from.dot(halfway)]
    }
}
