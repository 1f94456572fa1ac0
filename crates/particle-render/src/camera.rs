//! The preview's camera.
//!
//! It looks at the middle of its subject, which is normally the field's eight corners, and stands as close as it can
//! with all of it in view. The default 3D camera has a vertical field of view of 45° and looks from the direction
//! (1, 0.85, 1), with y up. 2D effects and the other angles use a parallel projection.

use crate::Angle;
use crate::backend::NEAR;
use glam::{Quat, Vec2, Vec3, Vec4};
use particle_core::View;
use std::f32::consts::TAU;

/// The tangent of half of 45°.
const HALF_FIELD_OF_VIEW: f32 = std::f32::consts::SQRT_2 - 1.0;
/// The turns at which an orbit is checked to keep its subject in view.
const ORBIT_CHECKS: u16 = 72;
/// In field units. It keeps the zoom finite on a subject with no size.
const SMALLEST_PIXEL: f32 = 1e-9;

/// A perspective camera's place, in place of an [`Angle`]. See [`Preview::with_camera`](crate::Preview::with_camera).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Viewpoint {
    /// In degrees.
    pub yaw: f32,
    pub pitch: f32,
    pub zoom: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Camera {
    /// The picture's width and height in pixels.
    pub size: [u32; 2],
    pub right: Vec3,
    pub up: Vec3,
    pub target: Vec3,
    /// Pixels to a field unit, at the target.
    pub scale: f32,
    pub perspective: bool,
    /// It multiplies the focal length. Only [`cropped`](Self::cropped) changes it.
    pub lens: f32,
    /// From the picture's centre to where the target shows, in pixels.
    pub shift: Vec2,
    /// Whether it sees the preview's scenery, if that has any.
    pub sees_scenery: bool,
}

impl Camera {
    /// A camera that faces the right way, but has yet to [`frame`](Self::frame) anything.
    pub fn new(angle: Angle, size: [u32; 2]) -> Self {
        let (right, up) = match angle {
            Angle::Iso => {
                let back = Vec3::new(1.0, 0.85, 1.0).normalize();
                let right = Vec3::Y.cross(back).normalize();
                (right, back.cross(right))
            }
            Angle::Front => (Vec3::X, Vec3::Y),
            Angle::Side => (Vec3::NEG_Z, Vec3::Y),
            Angle::Top => (Vec3::X, Vec3::NEG_Z),
        };
        let perspective = angle == Angle::Iso;
        Self {
            size,
            right,
            up,
            target: Vec3::ZERO,
            scale: 1.0,
            perspective,
            lens: 1.0,
            shift: Vec2::ZERO,
            sees_scenery: true,
        }
    }

    /// The same, from any direction. It is not yet [`zoomed`](Self::zoomed).
    pub fn at(viewpoint: Viewpoint, size: [u32; 2]) -> Self {
        let turn =
            Quat::from_rotation_y(viewpoint.yaw.to_radians()) * Quat::from_rotation_x(-viewpoint.pitch.to_radians());
        Self { right: turn * Vec3::X, up: turn * Vec3::Y, ..Self::new(Angle::Iso, size) }
    }

    /// A parallel view with no pixel size, which neither widens nor fades the smallest particles. It has meshes.
    pub fn sizeless_view(&self) -> View {
        let mut view = View::orthographic(self.right.into(), self.up.into(), 0.0);
        view.meshes = true;
        view
    }

    /// In perspective, it moves closer to its target.
    pub fn zoomed(self, zoom: f32) -> Self {
        Self { scale: self.scale * zoom, ..self }
    }

    /// Aims at the middle of `subject`, and zooms until it spans the fraction `fill` of the picture, from every side
    /// if the camera will `orbit`.
    pub fn frame(mut self, subject: &[Vec3], fill: f32, orbit: bool) -> Self {
        let axes = if orbit { Vec3::AXES } else { [self.right, self.up, self.back()] };
        self.target = axes.into_iter().map(|axis| axis * span(subject, axis).element_sum() / 2.0).sum();
        let turns = (0..if orbit { ORBIT_CHECKS } else { 1 }).map(|turn| f32::from(turn) / f32::from(ORBIT_CHECKS));
        let pixel = turns.map(|turn| self.turned(turn).pixel_to_show(subject, fill)).fold(SMALLEST_PIXEL, f32::max);
        Self { scale: 1.0 / pixel, ..self }
    }

    /// Like [`frame`](Self::frame), but closer: perspective puts a subject off centre, so it shifts its aim to centre it.
    pub fn frame_tightly(self, subject: &[Vec3], fill: f32, orbit: bool) -> Self {
        let mut camera = self.frame(subject, fill, orbit);
        for _ in 0..if self.perspective && !orbit { 3 } else { 0 } {
            let seen: Vec<_> = subject.iter().filter_map(|&point| Some(camera.point(point)?.extend(0.0))).collect();
            let middle = Vec2::from([Vec3::X, Vec3::Y].map(|axis| span(&seen, axis).element_sum() / 2.0));
            let off = (middle - camera.extent() / 2.0) / camera.scale;
            camera.target += camera.right * off.x - camera.up * off.y;
            camera.scale = 1.0 / camera.pixel_to_show(subject, fill).max(SMALLEST_PIXEL);
        }
        camera
    }

    /// Enlarges a window of its picture to fit one of `size`. It does not move, so the perspective is the same.
    pub fn cropped(self, [low, high]: [Vec2; 2], size: [u32; 2]) -> Self {
        let resized = Self { size, ..self };
        let growth = (resized.extent() / (high - low)).min_element();
        Self {
            scale: self.scale * growth,
            lens: self.lens * growth * self.extent().y / resized.extent().y,
            shift: (self.extent() / 2.0 + self.shift - low.midpoint(high)) * growth,
            ..resized
        }
    }

    /// The smallest pixel, in field units at the target, with which every point is in view.
    fn pixel_to_show(&self, subject: &[Vec3], fill: f32) -> f32 {
        let half = self.extent() * fill / 2.0;
        let nearer = if self.perspective { self.back() / self.focal() } else { Vec3::ZERO };
        let needs = subject.iter().map(|&point| point - self.target).map(|offset| {
            (Vec2::new(offset.dot(self.right), offset.dot(self.up)).abs() / half).max_element() + offset.dot(nearer)
        });
        needs.fold(0.0, f32::max)
    }

    /// The same camera, after this fraction of a turn about the upright axis through its target.
    pub fn turned(self, turns: f32) -> Self {
        let turn = Quat::from_rotation_y(turns * TAU);
        Self { right: turn * self.right, up: turn * self.up, ..self }
    }

    pub fn extent(&self) -> Vec2 {
        Vec2::from(self.size.map(|side| side as f32))
    }

    /// From the target towards the viewer.
    pub fn back(&self) -> Vec3 {
        self.right.cross(self.up)
    }

    /// The pixels that one unit spans at one unit of depth.
    fn focal(&self) -> f32 {
        self.extent().y / 2.0 / HALF_FIELD_OF_VIEW * self.lens
    }

    /// `None` if the projection is parallel.
    pub fn eye(&self) -> Option<Vec3> {
        self.perspective.then(|| self.target + self.back() * self.focal() / self.scale)
    }

    pub fn view(&self) -> View {
        match self.eye() {
            Some(eye) => View::perspective(eye.into(), self.right.into(), self.up.into(), self.focal()),
            None => View::orthographic(self.right.into(), self.up.into(), self.scale),
        }
    }

    /// See [`Scene::projection`](crate::backend::Scene::projection).
    pub fn projection(&self) -> [[f32; 4]; 3] {
        let along = |axis: Vec3| axis.extend(-axis.dot(self.target)) * self.scale;
        let w = Vec4::W - if self.perspective { along(self.back()) / self.focal() } else { Vec4::ZERO };
        let centre = self.extent() / 2.0 + self.shift;
        [w * centre.x + along(self.right), w * centre.y - along(self.up), w].map(Vec4::into)
    }

    fn homogeneous(&self, point: Vec3) -> Vec3 {
        self.projection().map(|row| Vec4::from(row).dot(point.extend(1.0))).into()
    }

    /// Where a point is in the picture, unless it is behind the camera.
    pub fn point(&self, point: Vec3) -> Option<Vec2> {
        self.segment([point; 2]).map(|ends| ends[0])
    }

    /// The part of a line segment that is in front of the camera, in pixels.
    pub fn segment(&self, ends: [Vec3; 2]) -> Option<[Vec2; 2]> {
        let [a, b] = ends.map(|end| self.homogeneous(end));
        let place = |end: Vec3, other: Vec3| {
            let end = if end.z < NEAR { end.lerp(other, (NEAR - end.z) / (other.z - end.z)) } else { end };
            end.truncate() / end.z
        };
        Some([place(a, b), place(b, a)]).filter(|ends| a.z.max(b.z) >= NEAR && ends.iter().all(|end| end.is_finite()))
    }
}

/// The least and the most that some points reach along an axis.
pub(crate) fn span(points: &[Vec3], axis: Vec3) -> Vec2 {
    let reaches = points.iter().map(|point| point.dot(axis));
    Vec2::new(reaches.clone().fold(f32::MAX, f32::min), reaches.fold(f32::MIN, f32::max))
}

/// The corners of a box. Bits 0, 1 and 2 of a corner's index say whether it is at the far end of x, y and z.
pub(crate) fn corners(low: Vec3, high: Vec3) -> [Vec3; 8] {
    std::array::from_fn(|index| Vec3::select([1, 2, 4].map(|bit| index & bit != 0).into(), high, low))
}
