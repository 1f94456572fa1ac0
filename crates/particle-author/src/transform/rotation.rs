//! A turn, and what it does to things that must stay square to the axes.

use glam::{DMat3, DQuat, DVec3};

#[derive(Clone, Copy)]
pub struct Rotation {
    matrix: DMat3,
    /// The angle of a turn in a 2D effect, and 0 in 3D.
    planar_degrees: f64,
}

impl Rotation {
    pub const NONE: Self = Self { matrix: DMat3::IDENTITY, planar_degrees: 0.0 };

    /// Counter-clockwise, looking down a unit axis. In 2D the axis is z.
    pub fn about(axis: DVec3, degrees: f64, planar: bool) -> Self {
        let degrees = degrees % 360.0;
        let matrix = DMat3::from_axis_angle(if planar { DVec3::Z } else { axis }, degrees.to_radians());
        // So that a quarter turn is exact.
        let snap = |entry: f64| if (entry - entry.round()).abs() < 1e-12 { entry.round() + 0.0 } else { entry };
        let matrix = DMat3::from_cols_array(&matrix.to_cols_array().map(snap));
        Self { matrix, planar_degrees: if planar { degrees } else { 0.0 } }
    }

    /// The shortest turn from one unit direction to another. A half turn keeps up as up, where it can.
    pub fn between(from: DVec3, to: DVec3, planar: bool) -> Self {
        if planar {
            return Self::about(DVec3::Z, from.truncate().angle_to(to.truncate()).to_degrees(), true);
        }
        let across = DVec3::Y.reject_from_normalized(from).try_normalize().unwrap_or(DVec3::Z);
        let normal = from.cross(to);
        Self::about(normal.try_normalize().unwrap_or(across), normal.length().atan2(from.dot(to)).to_degrees(), false)
    }

    /// This turn, and after it another.
    pub fn then(self, next: Self) -> Self {
        Self { matrix: next.matrix * self.matrix, planar_degrees: self.planar_degrees + next.planar_degrees }
    }

    pub fn inverse(self) -> Self {
        Self { matrix: self.matrix.transpose(), planar_degrees: -self.planar_degrees }
    }

    /// In 2D the axis is z.
    pub fn axis_and_degrees(self) -> (DVec3, f64) {
        if self.planar_degrees != 0.0 {
            return (DVec3::Z, self.planar_degrees);
        }
        let (axis, radians) = DQuat::from_mat3(&self.matrix).to_axis_angle();
        (axis, radians.to_degrees())
    }

    pub fn is_none(self) -> bool {
        self.matrix == DMat3::IDENTITY
    }

    /// Whether it takes each axis to an axis.
    pub fn is_square(self) -> bool {
        self.matrix.to_cols_array().iter().all(|entry| entry.fract() == 0.0)
    }

    pub fn planar_degrees(self) -> f64 {
        self.planar_degrees
    }

    pub fn apply(self, vector: DVec3) -> DVec3 {
        self.matrix * vector + DVec3::ZERO
    }

    /// For x, y and z, the axis that each goes to in the nearest square turn.
    pub fn nearest_axes(self) -> [usize; 3] {
        let fit = |axes: &[usize; 3]| (0..3).map(|from| self.matrix.col(from)[axes[from]].abs()).sum::<f64>();
        // The last of equals wins, so halfway between two, things stay as they are.
        let orders = [[2, 1, 0], [2, 0, 1], [1, 2, 0], [1, 0, 2], [0, 2, 1], [0, 1, 2]];
        orders.into_iter().max_by_key(|axes| (fit(axes) * 1e9).round() as i64).unwrap_or([0, 1, 2])
    }

    /// The extents of a box after the nearest square turn.
    pub fn permute(self, extents: DVec3) -> DVec3 {
        let mut turned = DVec3::ZERO;
        for (from, to) in self.nearest_axes().into_iter().enumerate() {
            turned[to] = extents[from];
        }
        turned
    }
}
