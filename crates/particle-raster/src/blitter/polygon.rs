//! The pixels and UVs of any quad, in perspective.
//!
//! Edges and UVs are found from the homogeneous corners, so a quad that reaches behind the camera needs no clipping.
//! Two polygons that share an edge get exactly the same line for it, and each pixel on it goes to just one of them, so
//! ribbons have no seams.

use crate::geometry::{NEAR, Projected, Region, Span};
use crate::simd::Uv;
use glam::DVec3;
use wide::f32x4;

/// A convex part of a quad.
pub(super) struct Polygon {
    /// The edges at which a row may start or end, as the slope and offset in x = slope × y + offset.
    left_edges: [[f64; 2]; 4],
    right_edges: [[f64; 2]; 4],
    /// The y of its top and bottom, where those are horizontal edges.
    rows: [f64; 2],
    /// A pixel's (x, y, 1), dotted with these, gives u / w, v / w and 1 / w.
    planes: [DVec3; 3],
}

impl Polygon {
    /// The whole quad if it is a parallelogram, and otherwise its two triangles.
    pub fn of(corners: &Projected) -> [Option<Self>; 2] {
        let [x, y, w] = corners.homogeneous();
        let [a, b, c, d] = std::array::from_fn(|index| DVec3::new(x[index].into(), y[index].into(), w[index].into()));
        let skew = a + c - b - d;
        if skew.truncate().length() < 1e-2 * a.z && skew.z.abs() < 1e-5 * a.z {
            return [Self::new([a, b, c], [1.0, 0.0], &[a, b, c, d]), None];
        }
        [Self::new([a, b, c], [1.0, 0.0], &[a, b, c]), Self::new([a, d, c], [0.0, 1.0], &[a, d, c])]
    }

    /// `basis` is the bottom left corner, the corner whose UV is `middle_uv`, and the top right corner.
    fn new(basis: [DVec3; 3], middle_uv: [f64; 2], outline: &[DVec3]) -> Option<Self> {
        let [a, b, c] = basis;
        let determinant = a.dot(b.cross(c));
        if determinant.abs() < 1e-9 {
            return None;
        }
        let [weight_a, weight_b, weight_c] = [b.cross(c), c.cross(a), a.cross(b)].map(|plane| plane / determinant);
        let planes =
            [weight_b * middle_uv[0] + weight_c, weight_b * middle_uv[1] + weight_c, weight_a + weight_b + weight_c];
        let mut polygon = Self {
            left_edges: [[0.0, f64::MIN]; 4],
            right_edges: [[0.0, f64::MAX]; 4],
            rows: [f64::MIN, f64::MAX],
            planes,
        };

        let sides = outline.iter().zip(outline.iter().cycle().skip(1));
        let near = outline.iter().any(|corner| corner.z < NEAR.into()).then(|| DVec3::Z / f64::from(NEAR) - planes[2]);
        let mut left_edges = polygon.left_edges.iter_mut();
        let mut right_edges = polygon.right_edges.iter_mut();
        for edge in sides.map(|(from, to)| from.cross(*to) * determinant.signum()).chain(near) {
            if edge.x != 0.0 {
                let slot = if edge.x > 0.0 { left_edges.next()? } else { right_edges.next()? };
                *slot = [-edge.y / edge.x, -edge.z / edge.x];
            } else if edge.y > 0.0 {
                polygon.rows[0] = polygon.rows[0].max(-edge.z / edge.y);
            } else if edge.y < 0.0 {
                polygon.rows[1] = polygon.rows[1].min(-edge.z / edge.y);
            }
        }
        Some(polygon)
    }

    /// Its part of a row.
    #[inline(always)]
    pub fn span(&self, row: u32, bounds: Region) -> Option<Span> {
        let y = f64::from(row) + 0.5;
        let crossing = |[slope, offset]: [f64; 2]| slope * y + offset;
        let start = self.left_edges.into_iter().map(crossing).fold(bounds.left.into(), f64::max) as f32;
        let end = self.right_edges.into_iter().map(crossing).fold(bounds.right().into(), f64::min) as f32;
        (start < end && (self.rows[0]..self.rows[1]).contains(&y)).then_some(Span { start, end })
    }

    /// Gives the perspective-correct UVs of four pixels of a row, from the x of their centres.
    #[inline(always)]
    pub fn interpolator(&self, row: u32) -> impl Fn(f32x4) -> Uv {
        let along_row = |plane: DVec3| {
            let slope = plane.x as f32;
            let offset = (plane.y * (f64::from(row) + 0.5) + plane.z) as f32;
            move |x: f32x4| x * slope + offset
        };
        let u_over_w = along_row(self.planes[0]);
        let v_over_w = along_row(self.planes[1]);
        let one_over_w = along_row(self.planes[2]);
        let saturate = |value: f32x4| value.max(f32x4::ZERO).fast_min(f32x4::ONE);
        move |x| {
            let w = f32x4::ONE / one_over_w(x);
            Uv { u: saturate(u_over_w(x) * w), v: saturate(v_over_w(x) * w) }
        }
    }
}
