//! The pixels of a triangle, and where each is on it.
//!
//! As on a GPU, corners are snapped to a grid, and a pixel whose centre is on an edge belongs to the triangle that is
//! to its right or below it. An edge is worked out from its upper end whichever triangle asks, so meshes have no seams.

use super::placement::to_screen;
use crate::geometry::{NEAR, Span};
use glam::{DVec2, DVec3, Vec2, Vec3A, Vec4, Vec4Swizzles};
use particle_core::Faces;
use std::ops::Range;
use wide::f32x4;

/// A corner of a triangle, or of what is left of one after clipping.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    /// See [`Placement::project`](super::placement::Placement::project).
    projected: Vec4,
    /// The weights there of the whole triangle's second and third vertices.
    weights: Vec2,
}

/// Gives `visit` the parts of a triangle that are in front of the camera: none, one or two.
#[inline(always)]
pub(super) fn clip([a, b, c]: [Vec4; 3], mut visit: impl FnMut([Corner; 3])) {
    let corner = |projected, weights| Corner { projected, weights };
    let whole = [corner(a, Vec2::ZERO), corner(b, Vec2::X), corner(c, Vec2::Y)];
    let (outline, count) =
        if a.min(b).min(c).z >= NEAR { ([whole[0], whole[1], whole[2], whole[2]], 3) } else { cut(whole) };
    for last in 2..count {
        visit([outline[0], outline[last - 1], outline[last]]);
    }
}

/// The outline of the part that is in front of the camera, and the number of its corners.
#[cold]
fn cut(corners: [Corner; 3]) -> ([Corner; 4], usize) {
    let is_ahead = |corner: Corner| corner.projected.z >= NEAR;
    // Always from the end that is ahead, so that two triangles cut an edge at the same place.
    let crossing = |ahead: Corner, behind: Corner| {
        let along = (ahead.projected.z - NEAR) / (ahead.projected.z - behind.projected.z);
        let projected = ahead.projected.lerp(behind.projected, along).with_z(NEAR);
        Corner { projected, weights: ahead.weights.lerp(behind.weights, along) }
    };
    let mut outline = [corners[0]; 4];
    let mut count = 0;
    for (from, to) in [0, 1, 2].map(|index| (corners[index], corners[(index + 1) % 3])) {
        let crossed = match (is_ahead(from), is_ahead(to)) {
            (true, false) => Some(crossing(from, to)),
            (false, true) => Some(crossing(to, from)),
            _ => None,
        };
        for corner in is_ahead(from).then_some(from).into_iter().chain(crossed) {
            outline[count] = corner;
            count += 1;
        }
    }
    (outline, count)
}

/// Twice the area. Rows run downwards, so it is negative for a front face.
#[inline(always)]
pub(super) fn signed_area([a, b, c]: [DVec2; 3]) -> f64 {
    (b - a).perp_dot(c - a)
}

#[inline(always)]
pub(super) fn is_wanted(signed_area: f64, faces: Faces) -> bool {
    match faces {
        Faces::Front => signed_area < 0.0,
        Faces::Back => signed_area > 0.0,
        _ => signed_area != 0.0,
    }
}

/// A triangle on screen.
pub(super) struct Triangle {
    pub is_front: bool,
    /// From the top corner to the bottom one.
    long: Edge,
    /// From the top corner to the middle one, and from there to the bottom one.
    upper: Edge,
    lower: Edge,
    bottom: f64,
    /// A point in the picture, so that `f32` has precision to spare around it.
    anchor: Vec2,
    /// The two weights over w, and 1 over w: at the anchor, and their changes with each column and each row.
    at_anchor: Vec3A,
    per_column: Vec3A,
    per_row: Vec3A,
}

struct Edge {
    top: DVec2,
    slope: f64,
}

impl Edge {
    #[inline(always)]
    fn new(top: DVec2, bottom: DVec2) -> Self {
        Self { top, slope: (bottom.x - top.x) / (bottom.y - top.y) }
    }

    #[inline(always)]
    fn x_at(&self, y: f64) -> f32 {
        (self.top.x + (y - self.top.y) * self.slope) as f32
    }
}

impl Triangle {
    /// `None` if it has no area, or is not one of `faces`. `extent` is the picture's size.
    #[inline(always)]
    pub fn new(corners: [Corner; 3], faces: Faces, extent: Vec2) -> Option<Self> {
        let point = |corner: Corner| to_screen(corner.projected).xy().as_dvec2();
        let [a, b, c] = [point(corners[0]), point(corners[1]), point(corners[2])];
        let area = signed_area([a, b, c]);
        if !is_wanted(area, faces) {
            return None;
        }
        let over_w = |corner: Corner| DVec3::from(corner.weights.extend(1.0) * corner.projected.z.recip());
        let first = over_w(corners[0]);
        let to_second = (over_w(corners[1]) - first) * area.recip();
        let to_third = (over_w(corners[2]) - first) * area.recip();
        let per_column = to_second * (c.y - a.y) - to_third * (b.y - a.y);
        let per_row = to_third * (b.x - a.x) - to_second * (c.x - a.x);
        let anchor = a.max(DVec2::ZERO).min(extent.as_dvec2());
        let at_anchor = first + per_column * (anchor.x - a.x) + per_row * (anchor.y - a.y);

        let ordered = |a: DVec2, b: DVec2| if a.y <= b.y { (a, b) } else { (b, a) };
        let (a, b) = ordered(a, b);
        let (b, bottom) = ordered(b, c);
        let (top, middle) = ordered(a, b);
        Some(Self {
            is_front: area < 0.0,
            long: Edge::new(top, bottom),
            upper: Edge::new(top, middle),
            lower: Edge::new(middle, bottom),
            bottom: bottom.y,
            anchor: anchor.as_vec2(),
            at_anchor: at_anchor.as_vec3a(),
            per_column: per_column.as_vec3a(),
            per_row: per_row.as_vec3a(),
        })
    }

    /// Those of a band's rows whose centres are from its top to just before its bottom.
    #[inline(always)]
    pub fn rows(&self, band: Range<u32>) -> Range<u32> {
        // A y is on the grid, so this rounds it less a half upwards.
        let row_from = |y: f64| ((y + 255.0 / 512.0) as u32).max(band.start).min(band.end);
        row_from(self.long.top.y)..row_from(self.bottom)
    }

    /// Its part of one of its [`rows`](Self::rows).
    #[inline(always)]
    pub fn span(&self, row: u32) -> Span {
        let y = f64::from(row) + 0.5;
        let long = self.long.x_at(y);
        let short = if y < self.lower.top.y { self.upper.x_at(y) } else { self.lower.x_at(y) };
        let [start, end] = if long < short { [long, short] } else { [short, long] };
        let in_picture = |x: f32| if x > 0.0 { x } else { 0.0 };
        Span { start: in_picture(start), end: in_picture(end) }
    }

    /// Gives the perspective-correct weights of the second and third vertices at four pixels of a row, from the x of
    /// their centres.
    #[inline(always)]
    pub fn interpolator(&self, row: u32) -> impl Fn(f32x4) -> [f32x4; 2] {
        let on_row = self.at_anchor + self.per_row * (row as i32 as f32 + 0.5 - self.anchor.y);
        move |x| {
            let x = x - self.anchor.x;
            let w = 1.0 / (x * self.per_column.z + on_row.z);
            [(x * self.per_column.x + on_row.x) * w, (x * self.per_column.y + on_row.y) * w]
        }
    }
}
