//! A quad in pixels, as one parallelogram or two triangles.

use glam::{Affine2, Mat2, Vec2};
use particle_core::Quad;
use wide::f32x4;

/// The part of a parallelogram that is drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Whole,
    /// Corners 0, 1 and 2.
    Lower,
    /// Corners 0, 2 and 3.
    Upper,
}

pub struct Piece {
    pub quad: usize,
    pub batch: usize,
    pub part: Part,
    /// The pixels whose centres may be inside are from `low` up to, but not including, `high`.
    pub low: Vec2,
    pub high: Vec2,
    /// The bottom left corner.
    pub origin: Vec2,
    /// From an offset from the origin to the share of the way across, and up, the quad.
    pub shares: Mat2,
    /// The quad's mean width and height.
    pub sides: Vec2,
}

impl Piece {
    /// Calls `keep` with each piece of a quad that falls within `size`.
    #[inline(always)]
    pub fn cut(quad: &Quad, indices: [usize; 2], matrix: Affine2, size: Vec2, mut keep: impl FnMut(Self)) {
        let (x, y) = (f32x4::from_array(quad.x), f32x4::from_array(quad.y));
        let [a, b, c, d, e, f] = matrix.to_cols_array();
        let (x, y) = ((x * a + y * c + e).to_array(), (x * b + y * d + f).to_array());
        let [p0, p1, p2, p3] = [0, 1, 2, 3].map(|corner| Vec2::new(x[corner], y[corner]));
        let low = (p0.min(p1).min(p2.min(p3)) - 0.5).ceil().max(Vec2::ZERO);
        let high = (p0.max(p1).max(p2.max(p3)) + 0.5).floor().min(size);
        if !low.cmplt(high).all() {
            return;
        }
        let sides = Vec2::new(p0.distance(p1) + p3.distance(p2), p0.distance(p3) + p1.distance(p2)) / 2.0;
        let mut add = |part, across: Vec2, up: Vec2| {
            let ([quad, batch], axes) = (indices, Mat2::from_cols(across, up));
            if axes.determinant().is_normal() {
                keep(Self { quad, batch, part, low, high, origin: p0, shares: axes.inverse(), sides });
            }
        };
        if (p0 + p2 - p1 - p3).length_squared() < 1e-4 {
            add(Part::Whole, p1 - p0, p3 - p0);
        } else {
            add(Part::Lower, p1 - p0, p2 - p1);
            add(Part::Upper, p2 - p3, p3 - p0);
        }
    }

    /// Roughly the pixels that it fills.
    pub fn area(&self) -> f32 {
        let (boxed, own) = ((self.high - self.low).element_product(), 1.0 / self.shares.determinant().abs());
        if own < boxed { own } else { boxed }
    }

    /// The pixels of a row that may be inside, given the shares at its first pixel. `reach` is the pixels along a row
    /// from one side of the quad to the opposite one.
    #[inline(always)]
    pub fn span(&self, shares: Vec2, reach: Vec2) -> [usize; 2] {
        let (mut start, mut end) = (self.low.x, self.high.x);
        for (share, reach) in [(shares.x, reach.x), (shares.y, reach.y)] {
            if reach.abs() < 1e5 {
                let enters = -share * reach + if reach < 0.0 { reach } else { 0.0 };
                let leaves = enters + reach.abs() + 1.01;
                (start, end) = (if enters > start { enters } else { start }, if leaves < end { leaves } else { end });
            }
        }
        [start as usize, end as usize]
    }
}
