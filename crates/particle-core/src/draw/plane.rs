//! The plane that a quad lies in, and where other quads are from it.

use super::View;
use super::quads::Quad;
use glam::Vec3;

/// A point this close to a plane lies in it, as a fraction of the size of the coordinates. It is 16 rounding errors.
const COPLANAR: f32 = 16.0 * f32::EPSILON;

#[derive(Clone, Copy, Debug)]
pub(super) struct QuadPlane {
    origin: Vec3,
    /// A unit vector, towards the viewer's side.
    normal: Vec3,
    /// A point this near lies in the plane.
    pub tolerance: f32,
}

impl QuadPlane {
    /// `None` if the quad has no area.
    pub fn facing(quad: &Quad, view: &View) -> Option<Self> {
        let [a, b, c, d] = corners(quad);
        let origin = a.midpoint(c);
        let normal = (c - a).cross(d - b).try_normalize()?;
        let sight = view.eye.map_or(view.forward, |eye| origin - eye);
        let normal = if normal.dot(sight) > 0.0 { -normal } else { normal };
        Some(Self { origin, normal, tolerance: COPLANAR * a.abs().max(c.abs()).element_sum() })
    }

    /// How far a point is above the plane.
    #[inline]
    pub fn height(&self, point: Vec3) -> f32 {
        (point - self.origin).dot(self.normal)
    }

    /// How far the quad's lowest and highest corners are above the plane.
    pub fn heights(&self, quad: &Quad) -> [f32; 2] {
        let [a, b, c, d] = corners(quad).map(|corner| self.height(corner));
        [a.min(b).min(c.min(d)), a.max(b).max(c.max(d))]
    }

    pub fn holds(&self, quad: &Quad) -> bool {
        self.heights(quad).iter().all(|height| height.abs() <= self.tolerance)
    }

    /// 0 for a quad that the plane halves, 1 for one that stands on it, and −1 for one that hangs from it.
    pub fn offset(&self, quad: &Quad) -> f32 {
        let [low, high] = self.heights(quad);
        (high + low) / (high - low).max(self.tolerance)
    }
}

#[inline]
pub(super) fn corners(quad: &Quad) -> [Vec3; 4] {
    std::array::from_fn(|corner| Vec3::new(quad.x[corner], quad.y[corner], quad.z[corner]))
}
