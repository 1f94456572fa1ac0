//! Any quad, in perspective.
//!
//! Edges and texture coordinates are found from the homogeneous corners, so a quad that reaches behind the camera
//! needs no clipping. Two facets that share an edge get exactly the same line for it, and each pixel on it goes to
//! just one of them, so ribbons have no seams.

use super::band::{Band, Block, Paint, add, cover, spread};
use crate::backend::{NEAR, Projected, Region};
use glam::DVec3;
use wide::f32x4;

/// `texel` gives the sprite at s across from the left and t up from the bottom, each from 0 to 1.
#[inline]
pub(super) fn fill(
    band: &mut Band,
    corners: &Projected,
    reach: Region,
    paint: &Paint,
    texel: impl Fn(f32x4, f32x4) -> Block,
) {
    let (x, y, w) = (corners.x.to_array(), corners.y.to_array(), corners.w.to_array());
    let [a, b, c, d] = std::array::from_fn(|index| DVec3::new(x[index].into(), y[index].into(), w[index].into()));
    let skew = a + c - b - d;
    let facets = if skew.truncate().length() < 1e-2 * a.z && skew.z.abs() < 1e-5 * a.z {
        [Facet::new([a, b, c], [1.0, 0.0], &[a, b, c, d]), None]
    } else {
        [Facet::new([a, b, c], [1.0, 0.0], &[a, b, c]), Facet::new([a, d, c], [0.0, 1.0], &[a, d, c])]
    };
    let (bottom, change) = (spread(paint.ends[0]), spread(paint.ends[1] - paint.ends[0]));
    for facet in facets.iter().flatten() {
        facet.shade(band, reach, |block, s, t, inside| {
            let mut source = texel(s, t);
            for channel in 0..4 {
                source[channel] = (source[channel] * (bottom[channel] + change[channel] * t)) & inside;
            }
            if paint.covers { cover(block, source) } else { add(block, source) }
        });
    }
}

/// A convex part of a quad. Each vector is a function of a pixel (x, y, 1), by its dot product.
struct Facet {
    /// Where each row starts or ends: x = slope × y + offset.
    starts: [[f64; 2]; 4],
    ends: [[f64; 2]; 4],
    /// The y at which level edges start and end it.
    rows: [f64; 2],
    /// s / w, t / w and 1 / w.
    planes: [DVec3; 3],
}

impl Facet {
    /// `basis` is the bottom left corner, the corner whose s and t are `middle`, and the top right corner.
    fn new(basis: [DVec3; 3], middle: [f64; 2], outline: &[DVec3]) -> Option<Self> {
        let [a, b, c] = basis;
        let volume = a.dot(b.cross(c));
        if volume.abs() < 1e-9 {
            return None;
        }
        let [of_a, of_b, of_c] = [b.cross(c), c.cross(a), a.cross(b)].map(|weight| weight / volume);
        let planes = [of_b * middle[0] + of_c, of_b * middle[1] + of_c, of_a + of_b + of_c];
        let (starts, ends) = ([[0.0, f64::MIN]; 4], [[0.0, f64::MAX]; 4]);
        let mut facet = Self { starts, ends, rows: [f64::MIN, f64::MAX], planes };

        let sides = outline.iter().zip(outline.iter().cycle().skip(1));
        let near = outline.iter().any(|corner| corner.z < NEAR.into()).then(|| DVec3::Z / f64::from(NEAR) - planes[2]);
        let (mut starts, mut ends) = (facet.starts.iter_mut(), facet.ends.iter_mut());
        for edge in sides.map(|(from, to)| from.cross(*to) * volume.signum()).chain(near) {
            if edge.x != 0.0 {
                *if edge.x > 0.0 { starts.next()? } else { ends.next()? } = [-edge.y / edge.x, -edge.z / edge.x];
            } else if edge.y > 0.0 {
                facet.rows[0] = facet.rows[0].max(-edge.z / edge.y);
            } else if edge.y < 0.0 {
                facet.rows[1] = facet.rows[1].min(-edge.z / edge.y);
            }
        }
        Some(facet)
    }

    /// Visits each block with its pixels' s and t, and a mask of those that are inside.
    #[inline(always)]
    fn shade(&self, band: &mut Band, reach: Region, visit: impl Fn(&mut Block, f32x4, f32x4, f32x4)) {
        let slopes = self.planes.map(|plane| f32x4::splat(plane.x as f32));
        for row in band.rows(reach) {
            let y = f64::from(row) + 0.5;
            let crossing = |[slope, offset]: [f64; 2]| slope * y + offset;
            let start = self.starts.into_iter().map(crossing).fold(reach.left.into(), f64::max) as f32;
            let end = self.ends.into_iter().map(crossing).fold(reach.right().into(), f64::min) as f32;
            if start >= end || !(self.rows[0]..self.rows[1]).contains(&y) {
                continue;
            }
            let at_left = |plane: usize| f32x4::splat((self.planes[plane].y * y + self.planes[plane].z) as f32);
            let offsets = [at_left(0), at_left(1), at_left(2)];
            band.span(row, start as i32 as u32..(end + 0.5) as i32 as u32, |block, x| {
                let w = f32x4::ONE / (slopes[2] * x + offsets[2]);
                let share =
                    |plane: usize| ((slopes[plane] * x + offsets[plane]) * w).max(f32x4::ZERO).fast_min(f32x4::ONE);
                visit(block, share(0), share(1), x.simd_ge(f32x4::splat(start)) & x.simd_lt(f32x4::splat(end)));
            });
        }
    }
}
