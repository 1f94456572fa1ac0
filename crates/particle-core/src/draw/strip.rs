//! Gives a line of points its width, as a run of quads that share their edges. Trails, strips and beams all end here.
//!
//! A rib lies across the line at each point, and halves the turn there. Where a turn is tighter than the strip is wide,
//! ribs are shortened until none crosses the line of its neighbour, so every quad is convex and none folds over. At a
//! hairpin the strip breaks into two square ends, where a mitre would spike.

use super::View;
use super::quads::{Quad, Quads};
use super::shading::{Shading, in_pixels};
use super::spline::{length_squared, widen};
use crate::math::lerp;
use crate::simd::round;
use glam::{Vec2, Vec3};
use wide::f32x4;

/// A turn whose cosine is less than this is a hairpin.
const HAIRPIN: f32 = -0.2;
/// A point nearer to the last than this fraction of its half-width is skipped, since rounding would decide its turn.
const NEAREST: f32 = 0.05;
/// The middle row of the ribbon sprite, all the way along.
const CROSS_SECTION: [u16; 4] = [0, u16::MAX / 2, u16::MAX, u16::MAX / 2];

/// A point of a strip's middle line.
#[derive(Clone, Copy, Debug)]
pub(super) struct StripPoint {
    /// x, y and z, and 0.
    pub position: f32x4,
    /// Straight red, green, blue and opacity.
    pub color: f32x4,
    pub half_width: f32,
    /// From 1 at the sprite's top to 0 at its bottom.
    pub v: f32,
    pub erosion: f32,
}

impl StripPoint {
    pub fn lerp(&self, to: &Self, t: f32) -> Self {
        Self {
            position: lerp(self.position, to.position, t),
            color: lerp(self.color, to.color, t),
            half_width: lerp(self.half_width, to.half_width, t),
            v: lerp(self.v, to.v, t),
            erosion: lerp(self.erosion, to.erosion, t),
        }
    }
}

/// The surface that a strip's width lies in: the screen, or a fixed plane.
#[derive(Clone, Copy)]
pub(super) struct Facing {
    right: f32x4,
    up: f32x4,
    /// The columns of the matrix that takes a point to its x × w, y × w and w there, and the width of a pixel.
    columns: [f32x4; 4],
}

impl Facing {
    pub fn screen(view: &View) -> Self {
        Self::new(view.right, view.up, view.eye, view)
    }

    pub fn plane(right: Vec3, up: Vec3, view: &View) -> Self {
        Self::new(right, up, None, view)
    }

    fn new(right: Vec3, up: Vec3, eye: Option<Vec3>, view: &View) -> Self {
        let from = |origin: Vec3, axis: Vec3| f32x4::from([axis.x, axis.y, axis.z, -origin.dot(axis)]);
        let depth = |eye: Option<Vec3>| eye.map_or([0.0, 0.0, 0.0, 1.0].into(), |eye| from(eye, view.forward));
        let origin = eye.unwrap_or_default();
        let rows = [from(origin, right), from(origin, up), depth(eye), depth(view.eye) * view.pixel];
        Self { right: widen(right), up: widen(up), columns: f32x4::transpose(rows) }
    }

    #[inline(always)]
    fn project(&self, position: f32x4) -> [f32; 4] {
        let [x, y, z, _] = position.to_array();
        (self.columns[0] * x + self.columns[1] * y + self.columns[2] * z + self.columns[3]).to_array()
    }

    /// A pixel's width at a point, or 0 if the view does not give one.
    #[inline(always)]
    pub fn pixel_at(&self, position: f32x4) -> f32 {
        greater(self.project(position)[3], 0.0)
    }
}

/// Not `f32::max`, which also spends time on NaN.
#[inline(always)]
pub(super) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[derive(Clone, Copy, Debug)]
struct Rib {
    position: f32x4,
    /// Its x × w, y × w and w on the surface.
    at: Vec2,
    w: f32,
    half_width: f32,
    /// The unit direction of the line on each side, towards the top. They differ only at a hairpin.
    above: Vec2,
    below: Vec2,
    /// The cosine of half the turn.
    cos: f32,
    /// The length of the segment above it, times the w of both its ends.
    length: f32,
    rgba: [u8; 4],
    v: f32,
    erosion: f32,
}

/// One strip as it is built, from its top to its bottom. Reusing it allocates nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Strip {
    ribs: Vec<Rib>,
}

impl Strip {
    #[inline(always)]
    pub fn push(&mut self, point: StripPoint, facing: &Facing) {
        let [x, y, w, pixel] = facing.project(point.position);
        let at = Vec2::new(x, y);
        // Anything thinner than a pixel would flicker, so it is widened, and faded to match.
        let half_width = greater(point.half_width, pixel);
        let coverage = if point.half_width < pixel { point.half_width / pixel } else { 1.0 };
        let mut direction = Vec2::Y;
        let mut length = 0.0;
        if let [before @ .., last] = self.ribs.as_mut_slice() {
            // In this form the direction is right even where one end is behind the camera.
            let upwards = last.at * w - at * last.w;
            length = upwards.length();
            if !(length > NEAREST * half_width * last.w.abs() && length.is_normal()) {
                return;
            }
            direction = upwards / length;
            last.turn_to(direction, before.is_empty());
        }
        let color = point.color * f32x4::from([255.0, 255.0, 255.0, 255.0 * coverage]);
        self.ribs.push(Rib {
            position: point.position,
            at,
            w,
            half_width,
            above: direction,
            below: direction,
            cos: 1.0,
            length,
            rgba: round(color).1.to_array().map(|channel| channel as u8),
            v: point.v,
            erosion: point.erosion,
        });
    }

    /// Adds its quads, and starts afresh. With no `shading`, they show only the sprite's cross-section.
    #[inline(always)]
    pub fn finish(&mut self, facing: &Facing, shading: Option<Shading>, quads: &mut Quads) {
        let shading = shading.map(|shading| Shading { pixels: self.pixels(facing), ..shading });
        for index in 1..self.ribs.len() {
            let [top, bottom] = &mut self.ribs[index - 1..=index] else { continue };
            let sin = top.below.perp_dot(bottom.above).abs();
            top.shorten(bottom.length * bottom.cos, sin * bottom.w.abs());
            bottom.shorten(bottom.length * top.cos, sin * top.w.abs());
        }
        for [top, bottom] in self.ribs.array_windows().filter(|[top, bottom]| top.rgba[3] | bottom.rgba[3] > 0) {
            let [top_left, top_right] = top.ends(top.below, facing);
            let [bottom_left, bottom_right] = bottom.ends(bottom.above, facing);
            // Widths and distances that are each legal can multiply past what a float holds.
            if !(top_right.abs() + bottom_left.abs()).simd_lt(f32x4::splat(1e37)).all() {
                continue;
            }
            let [x, y, z, _] = f32x4::transpose([bottom_left, bottom_right, top_right, top_left]).map(f32x4::to_array);
            let mut uv = CROSS_SECTION;
            if let Some(shading) = shading {
                let [left, cell_top, right, cell_bottom] = shading.cell;
                let row = |v: f32| lerp(f32::from(cell_bottom), f32::from(cell_top), v) as u16;
                uv = [left, row(top.v), right, row(bottom.v)];
                let own = Shading { span: [bottom.v, top.v], erosion: [bottom.erosion, top.erosion], ..shading };
                quads.shade(quads.as_slice().len(), own);
            }
            quads.push(Quad { x, y, z, colors: [bottom.rgba, top.rgba], uv });
        }
        self.ribs.clear();
    }

    /// The whole sprite's width and height on screen. All the quads share it, so that their mip levels match.
    #[inline(never)]
    fn pixels(&self, facing: &Facing) -> [f32; 2] {
        let (Some(first), Some(last)) = (self.ribs.first(), self.ribs.last()) else { return [1.0; 2] };
        let pixel = facing.pixel_at(self.ribs[self.ribs.len() / 2].position);
        let width = 2.0 * self.ribs.iter().map(|rib| rib.half_width).fold(0.0, greater);
        let chords =
            self.ribs.array_windows().map(|[top, bottom]| length_squared(top.position - bottom.position).sqrt());
        let height = chords.sum::<f32>() / greater(first.v - last.v, 1e-3);
        [width, height].map(|side| in_pixels(side, pixel))
    }
}

impl Rib {
    /// Takes the direction of the segment below it.
    #[inline(always)]
    fn turn_to(&mut self, direction: Vec2, is_first: bool) {
        self.below = direction;
        if !is_first && self.above.dot(direction) > HAIRPIN {
            let sum = self.above + direction;
            let length = sum.length();
            self.above = sum / length;
            self.below = self.above;
            self.cos = length / 2.0;
            // A mitre, which keeps the strip's width through the turn.
            self.half_width /= self.cos;
        }
    }

    /// Limits its half-width to `room` over `rate`.
    #[inline(always)]
    fn shorten(&mut self, room: f32, rate: f32) {
        if self.half_width * rate > room {
            self.half_width = room / rate;
        }
    }

    /// Its left and right ends, across a line that runs in `direction`.
    #[inline(always)]
    fn ends(&self, direction: Vec2, facing: &Facing) -> [f32x4; 2] {
        let side = facing.right * (direction.y * self.half_width) - facing.up * (direction.x * self.half_width);
        [self.position - side, self.position + side]
    }
}
