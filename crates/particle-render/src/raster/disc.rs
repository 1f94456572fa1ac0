//! The default sprite. Nearly every disc is an ellipse of one colour on screen, and needs no edges.

use super::band::{Band, Block, Paint, add, cover, spread};
use super::facet::Place;
use crate::backend::{Projected, Region};
use glam::Vec2;
use wide::f32x4;

/// Up to this width, shading the corners is cheaper than finding where each row starts and ends.
const NARROW: u32 = 32;

/// Draws a quad that is an ellipse of one colour on screen, and says whether it was one.
#[inline]
pub(super) fn fill(band: &mut Band, corners: &Projected, reach: Region, paint: &Paint) -> bool {
    match Ellipse::new(corners).filter(|_| paint.ends[0] == paint.ends[1]) {
        Some(ellipse) if paint.covers => ellipse.fill(band, reach, spread(paint.ends[0]), cover),
        Some(ellipse) => ellipse.fill(band, reach, spread(paint.ends[0]), add),
        None => return false,
    }
    true
}

/// The disc as a sprite, for any other quad.
pub(super) fn sample(places: &[Place], texels: &mut [Block]) {
    for (place, texel) in places.iter().zip(texels) {
        let (x, y) = (place.s + place.s - 1.0, place.t + place.t - 1.0);
        *texel = [falloff(x * x + y * y); 4];
    }
}

#[inline(always)]
fn falloff(radius_squared: f32x4) -> f32x4 {
    (f32x4::ONE - radius_squared.sqrt()).fast_max(f32x4::ZERO)
}

/// At an offset (x, y) from the centre, the squared radius is ((x − lean × y) × across)² + (y × down)².
struct Ellipse {
    centre: Vec2,
    lean: f32,
    across: f32,
    down: f32,
}

impl Ellipse {
    /// `None` unless the quad is a parallelogram that faces the camera.
    #[inline]
    fn new(corners: &Projected) -> Option<Self> {
        let (x, y) = ((corners.x / corners.w).to_array(), (corners.y / corners.w).to_array());
        let at = |index: usize| Vec2::new(x[index], y[index]);
        let (right, up) = ((at(1) - at(0)) / 2.0, (at(3) - at(0)) / 2.0);
        let (w, skew) = (corners.w.to_array()[0], at(0) + at(2) - at(1) - at(3));
        let level = (corners.w - w).abs().simd_le(f32x4::splat(w * 1e-4)).all();
        let (area, height_squared) = (right.perp_dot(up).abs(), right.y * right.y + up.y * up.y);
        (level && skew.length_squared() < 1e-4 && area > 1e-6).then(|| Self {
            centre: (at(0) + at(2)) / 2.0,
            lean: (right.x * right.y + up.x * up.y) / height_squared,
            across: height_squared.sqrt() / area,
            down: 1.0 / height_squared.sqrt(),
        })
    }

    #[inline(always)]
    fn fill(&self, band: &mut Band, reach: Region, color: Block, blend: impl Fn(&mut Block, Block)) {
        for row in band.rows(reach) {
            let y = row as i32 as f32 + 0.5 - self.centre.y;
            let (middle, rise) = (self.centre.x + self.lean * y, (y * self.down) * (y * self.down));
            let mut columns = reach.left..reach.right();
            if reach.width > NARROW {
                let half = (1.0 - rise).max(0.0).sqrt() / self.across;
                columns = (middle - half) as u32..(middle + half + 1.0) as u32;
            }
            let (blocks, centres) = band.span(row, columns);
            for (block, &x) in blocks.iter_mut().zip(centres) {
                let run = (x - middle) * self.across;
                let alpha = falloff(run * run + rise);
                blend(block, [color[0] * alpha, color[1] * alpha, color[2] * alpha, color[3] * alpha]);
            }
        }
    }
}
