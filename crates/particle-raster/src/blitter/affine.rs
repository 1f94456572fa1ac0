//! A quad with no perspective, whose UVs change evenly across the screen.

use crate::geometry::{Projected, Region, is_parallelogram, mean_size, to_points};
use crate::pixmap::{Pixmap, blend};
use crate::shader::Shader;
use crate::simd::{Rgba, Uv, masked};
use crate::texture::Layout;
use glam::{Affine2, Mat2, Vec2};
use particle_core::Quad;
use std::ops::Range;
use wide::f32x4;

/// A quad's corners in pixels.
pub struct AffineQuad {
    corners: [Vec2; 4],
    bounds: Region,
}

impl AffineQuad {
    /// `matrix` takes the quad's x and y to pixels. `None` if it has no area, or misses a picture of this size.
    #[inline(always)]
    pub fn new(quad: &Quad, matrix: Affine2, size: Vec2) -> Option<Self> {
        let (x, y) = (f32x4::from_array(quad.x), f32x4::from_array(quad.y));
        let [xx, xy, yx, yy, left, top] = matrix.to_cols_array();
        let corners = to_points(x * xx + y * yx + left, x * xy + y * yy + top);
        let [a, b, c, d] = corners;
        let low = (a.min(b).min(c.min(d)) - 0.5).ceil().max(Vec2::ZERO);
        let high = (a.max(b).max(c.max(d)) + 0.5).floor().min(size);
        let has_area = (b - a).perp_dot(c - a).is_normal() || (c - a).perp_dot(d - a).is_normal();
        if !(low.cmplt(high).all() && has_area) {
            return None;
        }
        let [left, top] = low.as_uvec2().into();
        let [width, height] = (high - low).as_uvec2().into();
        Some(Self { corners, bounds: Region { left, top, width, height } })
    }

    /// The pixels whose centres may be inside it.
    #[inline]
    pub fn bounds(&self) -> Region {
        self.bounds
    }

    /// Its corners, as [`Blitter::draw_material`](super::Blitter::draw_material) takes them.
    #[inline]
    pub fn projected(&self) -> Projected {
        Projected::flat(self.corners)
    }

    /// About how many pixels are shaded to draw it.
    #[inline]
    pub fn shaded_pixels(&self) -> f32 {
        let boxed = self.bounds.width as f32 * self.bounds.height as f32;
        let mut sum = 0.0;
        self.each_patch(|patch| sum += patch.axes.determinant().abs().min(boxed));
        sum
    }

    /// Its corners, if it is one.
    #[inline(always)]
    pub(super) fn parallelogram(&self) -> Option<[Vec2; 4]> {
        is_parallelogram(self.corners).then_some(self.corners)
    }

    #[inline(always)]
    pub(super) fn mean_size(&self) -> Vec2 {
        mean_size(self.corners)
    }

    pub(super) fn fill(&self, pixmap: &mut Pixmap, shader: &Shader) {
        self.each_patch(|patch| patch.fill(pixmap, self.bounds, shader));
    }

    /// Visits the whole quad if it is a parallelogram, and otherwise its two triangles.
    #[inline(always)]
    fn each_patch(&self, mut visit: impl FnMut(Patch)) {
        let [a, b, c, d] = self.corners;
        let patches: &[_] = match is_parallelogram(self.corners) {
            true => &[(Part::Whole, b - a, d - a)],
            false => &[(Part::Lower, b - a, c - b), (Part::Upper, c - d, d - a)],
        };
        for &(part, u_axis, v_axis) in patches {
            let axes = Mat2::from_cols(u_axis, v_axis);
            if axes.determinant().is_normal() {
                visit(Patch { part, origin: a, axes });
            }
        }
    }
}

/// The part of a parallelogram that is drawn.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Whole,
    /// The triangle of corners 0, 1 and 2.
    Lower,
    /// The triangle of corners 0, 2 and 3.
    Upper,
}

/// A part of a quad with one mapping from UV to pixels.
struct Patch {
    part: Part,
    /// The pixel at UV (0, 0).
    origin: Vec2,
    /// From a UV to an offset from there.
    axes: Mat2,
}

impl Patch {
    #[inline(always)]
    fn fill(&self, pixmap: &mut Pixmap, bounds: Region, shader: &Shader) {
        // Nearly every sprite is a uniform parallelogram with a packed texture, and those get loops of their own.
        match shader.sampler.filter(|_| self.part == Part::Whole && shader.is_uniform()) {
            Some(sampler) if sampler.layout == Layout::PackedWhite => self.fill_rows(pixmap, bounds, shader, |uv| {
                shader.shade(masked(sampler.sample(Layout::PackedWhite, uv), Part::Whole.contains(uv)), None)
            }),
            Some(sampler) if sampler.layout == Layout::PackedGrey => self.fill_rows(pixmap, bounds, shader, |uv| {
                shader.shade(masked(sampler.sample(Layout::PackedGrey, uv), Part::Whole.contains(uv)), None)
            }),
            _ => self.fill_rows(pixmap, bounds, shader, |uv| {
                masked(shader.shade(shader.sample(uv), Some(uv)), self.part.contains(uv))
            }),
        }
    }

    #[inline(always)]
    fn fill_rows(&self, pixmap: &mut Pixmap, bounds: Region, shader: &Shader, color: impl Fn(Uv) -> Rgba) {
        let to_uv = self.axes.inverse();
        let uv_per_pixel = to_uv.x_axis;
        let pixels_per_uv = uv_per_pixel.recip();
        let is_upright = uv_per_pixel.y == 0.0;
        for row in pixmap.rows(bounds) {
            let row_uv = to_uv * (Vec2::new(0.0, row as i32 as f32 + 0.5) - self.origin);
            let columns = if is_upright { bounds.left..bounds.right() } else { span(bounds, row_uv, pixels_per_uv) };
            let (blocks, centres) = pixmap.span(row, columns);
            for (block, &x) in blocks.iter_mut().zip(centres) {
                let uv = Uv { u: x * uv_per_pixel.x + row_uv.x, v: x * uv_per_pixel.y + row_uv.y };
                blend(block, color(uv), shader.covers);
            }
        }
    }
}

impl Part {
    #[inline(always)]
    fn contains(self, Uv { u, v }: Uv) -> f32x4 {
        let in_square = u.fast_min(v).simd_ge(f32x4::ZERO) & u.fast_max(v).simd_lt(f32x4::ONE);
        match self {
            Self::Whole => in_square,
            Self::Lower => in_square & v.simd_lt(u),
            Self::Upper => in_square & v.simd_ge(u),
        }
    }
}

/// The columns of a row in which both u and v may be from 0 to 1. `row_uv` is the UV where x is 0.
#[inline(always)]
fn span(bounds: Region, row_uv: Vec2, pixels_per_uv: Vec2) -> Range<u32> {
    let mut start = bounds.left as f32;
    let mut end = bounds.right() as f32;
    for (at_zero, pixels) in [(row_uv.x, pixels_per_uv.x), (row_uv.y, pixels_per_uv.y)] {
        if pixels.abs() < 1e5 {
            // Less a half, to go from the x of a pixel's centre to its column.
            let enters = -at_zero * pixels + (if pixels < 0.0 { pixels } else { 0.0 } - 0.5);
            let leaves = enters + (pixels.abs() + 1.01);
            // Not `max` and `min`, which also spend time on NaN.
            start = if enters > start { enters } else { start };
            end = if leaves < end { leaves } else { end };
        }
    }
    start as u32..end as u32
}
