//! Any quad, in perspective.
//!
//! Edges and texture coordinates are found from the homogeneous corners, so a quad that reaches behind the camera
//! needs no clipping. Two facets that share an edge get exactly the same line for it, and each pixel on it goes to
//! just one of them, so ribbons have no seams.

use super::band::{Band, Block, Paint, add, cover, spread};
use crate::backend::{NEAR, Projected, Region};
use glam::DVec3;
use wide::f32x4;

/// Where four pixels are on a quad.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    /// Across from the left, from 0 to 1.
    pub s: f32x4,
    /// Up from the bottom, from 0 to 1.
    pub t: f32x4,
    inside: f32x4,
}

/// One row's working values. A row goes through several short loops, since in one long loop each pixel's steps wait
/// on each other.
#[derive(Default)]
pub(super) struct Shader {
    places: Vec<Place>,
    texels: Vec<Block>,
}

impl Shader {
    /// `sample` writes the sprite's texels at some places.
    pub fn fill(
        &mut self,
        band: &mut Band,
        corners: &Projected,
        reach: Region,
        paint: &Paint,
        mut sample: impl FnMut(&[Place], &mut [Block]),
    ) {
        let (bottom, change) = (spread(paint.ends[0]), spread(paint.ends[1] - paint.ends[0]));
        let room = self.places.len().max(reach.width as usize / 4 + 2);
        self.places.resize(room, Place::default());
        self.texels.resize(room, Block::default());
        for facet in Facet::of(corners).iter().flatten() {
            for row in band.rows(reach) {
                let Some([start, end]) = facet.span(row, reach) else { continue };
                let (blocks, centres) = band.span(row, start as i32 as u32..(end + 0.5) as i32 as u32);
                let (places, texels) = (&mut self.places[..blocks.len()], &mut self.texels[..blocks.len()]);
                facet.locate(row, [start, end], centres, places);
                sample(places, texels);
                for ((block, texel), place) in blocks.iter_mut().zip(&*texels).zip(&*places) {
                    let tinted = |channel: usize| {
                        (texel[channel] * (bottom[channel] + change[channel] * place.t)) & place.inside
                    };
                    let source = [tinted(0), tinted(1), tinted(2), tinted(3)];
                    if paint.covers { cover(block, source) } else { add(block, source) }
                }
            }
        }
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
    /// The whole quad if it is a parallelogram, and otherwise its two triangles.
    fn of(corners: &Projected) -> [Option<Self>; 2] {
        let (x, y, w) = (corners.x.to_array(), corners.y.to_array(), corners.w.to_array());
        let [a, b, c, d] = std::array::from_fn(|index| DVec3::new(x[index].into(), y[index].into(), w[index].into()));
        let skew = a + c - b - d;
        if skew.truncate().length() < 1e-2 * a.z && skew.z.abs() < 1e-5 * a.z {
            return [Self::new([a, b, c], [1.0, 0.0], &[a, b, c, d]), None];
        }
        [Self::new([a, b, c], [1.0, 0.0], &[a, b, c]), Self::new([a, d, c], [0.0, 1.0], &[a, d, c])]
    }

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

    /// The x at which a row enters and leaves it.
    #[inline]
    fn span(&self, row: u32, reach: Region) -> Option<[f32; 2]> {
        let y = f64::from(row) + 0.5;
        let crossing = |[slope, offset]: [f64; 2]| slope * y + offset;
        let start = self.starts.into_iter().map(crossing).fold(reach.left.into(), f64::max) as f32;
        let end = self.ends.into_iter().map(crossing).fold(reach.right().into(), f64::min) as f32;
        (start < end && (self.rows[0]..self.rows[1]).contains(&y)).then_some([start, end])
    }

    #[inline]
    fn locate(&self, row: u32, [start, end]: [f32; 2], centres: &[f32x4], places: &mut [Place]) {
        let along = |plane: DVec3| {
            let (slope, offset) = (plane.x as f32, (plane.y * (f64::from(row) + 0.5) + plane.z) as f32);
            move |x: f32x4| x * slope + offset
        };
        let (s, t, nearness) = (along(self.planes[0]), along(self.planes[1]), along(self.planes[2]));
        for (place, &x) in places.iter_mut().zip(centres) {
            let w = f32x4::ONE / nearness(x);
            let share = |over_w: f32x4| (over_w * w).max(f32x4::ZERO).fast_min(f32x4::ONE);
            let inside = x.simd_ge(f32x4::splat(start)) & x.simd_lt(f32x4::splat(end));
            *place = Place { s: share(s(x)), t: share(t(x)), inside };
        }
    }
}
