//! Converts points and vectors between a simulator's space and the game's world.

use crate::{ParticleEvent, Pose};
use glam::{Affine3A, Mat3, Quat, Vec3};

/// How the space that a simulator's poses lead to lies in the game's world.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Space {
    /// The part of an uneven scale that the simulator leaves undone.
    pub stretch: Option<Affine3A>,
    /// To the game's world and back, unless it is the same.
    maps: Option<[Affine3A; 2]>,
    /// From the game's world, as nearly as a pose can. Colliders keep their shapes.
    pub of_colliders: Pose,
    /// Whether that is so far out that particles would be seen to miss them.
    pub is_uneven: bool,
}

impl Space {
    /// `origin` is where the effect is, which a stretch leaves in place.
    pub(super) fn new(mount: Affine3A, stretch: Option<Affine3A>, origin: Vec3, planar: bool) -> Self {
        let to_game = stretch.map_or(mount, |stretch| mount * stretch);
        let from_game = to_game.inverse();
        // A node that is scaled to nothing shows nothing, so any space will do.
        if to_game == Affine3A::IDENTITY || !from_game.is_finite() {
            return Self { stretch, ..Self::default() };
        }
        let (rotation, scale) = similarity(&to_game, planar);
        let axes = [to_game.x_axis, to_game.y_axis, to_game.z_axis];
        let is_uneven =
            axes[..if planar { 2 } else { 3 }].iter().any(|it| (it.length() / scale.abs() - 1.0).abs() > 0.01);
        let of_colliders = Pose {
            position: origin.into(),
            rotation: rotation.inverse().to_array(),
            scale: 1.0 / scale,
            anchor: to_game.transform_point3(origin).into(),
        };
        Self { stretch, maps: Some([to_game, from_game]), of_colliders, is_uneven }
    }

    pub fn point_in(&self, point: [f64; 3]) -> [f64; 3] {
        self.maps.map_or(point, |[_, from_game]| from_game.as_daffine3().transform_point3(point.into()).into())
    }

    pub fn vector_in(&self, vector: [f32; 3]) -> [f32; 3] {
        self.maps.map_or(vector, |[_, from_game]| from_game.transform_vector3(vector.into()).into())
    }

    pub fn point_out(&self, point: [f64; 3]) -> [f64; 3] {
        self.maps.map_or(point, |[to_game, _]| to_game.as_daffine3().transform_point3(point.into()).into())
    }

    fn vector_out(&self, vector: [f32; 3]) -> [f32; 3] {
        self.maps.map_or(vector, |[to_game, _]| to_game.transform_vector3(vector.into()).into())
    }

    /// Its kind, emitter, time and id, and then its position, velocity and normal.
    pub fn event_out(&self, event: &ParticleEvent) -> [f64; 13] {
        let [x, y, z] = self.point_out(event.position.map(f64::from));
        let [vx, vy, vz] = self.vector_out(event.velocity).map(f64::from);
        let [nx, ny, nz] = self.normal_out(event.normal).map(f64::from);
        [
            (event.kind as u8).into(),
            event.emitter.into(),
            event.time_ms,
            event.id as f64,
            x,
            y,
            z,
            vx,
            vy,
            vz,
            nx,
            ny,
            nz,
        ]
    }

    fn normal_out(&self, normal: [f32; 3]) -> [f32; 3] {
        let Some([_, from_game]) = self.maps else { return normal };
        (from_game.matrix3.transpose() * Vec3::from(normal)).normalize_or_zero().into()
    }
}

/// The rotation and the even scale that are nearest to a matrix. The scale is negative if it mirrors.
pub fn similarity(matrix: &Affine3A, planar: bool) -> (Quat, f32) {
    let [x, y] = [matrix.x_axis, matrix.y_axis].map(Vec3::from);
    // Depth is free in 2D, so a mirror can be a turn, which flips the sprites too.
    let scale = if planar { x.cross(y).length().sqrt() } else { libm::cbrtf(matrix.matrix3.determinant()) };
    let axes = (x * scale.signum()).try_normalize().zip(x.cross(y).try_normalize());
    let rotation = axes.map_or(Quat::IDENTITY, |(x, z)| Quat::from_mat3(&Mat3::from_cols(x, z.cross(x), z)));
    (rotation.normalize(), scale)
}
