//! Gives a line of points its width, as a run of quads that share their edges. Trails, strips and beams all end here.
//!
//! A rib lies across the line at each point, and halves the turn there. Where a turn is tighter than the strip is wide,
//! the inner ends of its ribs stop where their lines meet, so every quad is convex and none folds over. At a
//! hairpin the strip breaks into two square ends, where a mitre would spike.
//!
//! Four strips are built at once, one in each lane. None depends on the others, or on their lengths.

use super::at_least_a_pixel;
use super::facing::Facing;
use super::quads::{Quad, Quads, uv_halves, with_opacity};
use super::shading::{Shading, in_pixels};
use crate::math::lerp;
use crate::sim::lanes::copy_lane;
use crate::simd::{Vec3x4, four, lanes};
use bytemuck::{Pod, Zeroable, cast};
use wide::{f32x4, i32x4, u32x4};

/// A turn whose cosine is less than this is a hairpin.
const HAIRPIN: f32 = -0.2;
/// A point nearer to the last than this fraction of its half-width is skipped, since rounding would decide its turn.
const NEAREST: f32 = 0.004;
/// The middle row of the ribbon sprite, all the way along.
const CROSS_SECTION: [u16; 4] = [0, u16::MAX / 2, u16::MAX, u16::MAX / 2];

/// A point on the middle line of each of four strips.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct StripPoints {
    /// A mask of the strips that have one.
    pub active: f32x4,
    pub position: Vec3x4,
    /// Straight red, green and blue, [packed](super::quads::pack_rgb).
    pub rgb: i32x4,
    pub opacity: f32x4,
    pub half_width: f32x4,
    /// From 1 at the sprite's top to 0 at its bottom.
    pub v: f32x4,
    pub erosion: f32x4,
}

/// How a sprite lies on a strip.
#[derive(Clone, Copy)]
pub(super) enum Mapping<'a> {
    /// Its middle row runs all the way along.
    CrossSection,
    /// Each quad shows its slice, by the points' `v`.
    Sliced,
    /// The same, with a material. This gives a lane's shading, less what varies along the strip.
    Shaded(&'a dyn Fn(usize) -> Shading),
}

/// Directions on the surface that strips face.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Direction {
    x: f32x4,
    y: f32x4,
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Ribs {
    position: Vec3x4,
    /// How far it reaches to the left and to the right.
    reach: [f32x4; 2],
    /// The magnitude of w on the surface.
    depth: f32x4,
    /// The unit direction of the line on each side, towards the top. Once turned, they differ only at a hairpin.
    above: Direction,
    below: Direction,
    /// The cosine of half the turn.
    cos: f32x4,
    /// The length of the segment above, times the depths of both its ends.
    length: f32x4,
    /// A mask of the lanes in which the quad above is drawn.
    shown: i32x4,
    rgba: i32x4,
    v: f32x4,
    erosion: f32x4,
}

/// Four strips as they are built, from top to bottom. Reusing it allocates nothing.
#[derive(Clone, Default)]
pub(super) struct Strips {
    points: Vec<StripPoints>,
    rows: Vec<Ribs>,
    /// How many of the points are in use, and then of the rows.
    len: usize,
    /// How many of the rows each strip fills.
    counts: i32x4,
}

impl Strips {
    /// Adds some points to the strips, for the caller to overwrite.
    #[inline(always)]
    pub fn extend(&mut self, count: usize) -> &mut [StripPoints] {
        let first = self.len;
        self.len += count;
        if self.points.len() < self.len {
            self.points.resize(self.len, StripPoints::zeroed());
            self.rows.resize(self.len, Ribs::zeroed());
        }
        &mut self.points[first..self.len]
    }

    /// Makes a rib of each point that is apart from the one before.
    #[inline(never)]
    fn lay(&mut self, facing: &Facing) {
        let mut counts = i32x4::ZERO;
        // The x × w, y × w and w of each strip's last point.
        let mut last = Vec3x4::default();
        let rows = &mut self.rows[..self.len];
        for (row, points) in self.points[..self.len].iter().enumerate() {
            let (at, pixel) = facing.project(points.position);
            let mut half_width = points.half_width;
            let coverage = at_least_a_pixel(&mut half_width, pixel);
            // In this form the direction is right even where one end is behind the camera.
            let x = last.x * at.z - at.x * last.z;
            let y = last.y * at.z - at.y * last.z;
            let length = (x * x + y * y).sqrt();
            let is_apart = length.simd_gt(half_width * last.z.abs() * NEAREST + 1e-15) & length.simd_lt(1e30);
            let taken = points.active & (is_apart | cast::<_, f32x4>(counts.simd_eq(i32x4::ZERO)));
            let above = Direction { x: x / length, y: y / length };
            rows[row] = Ribs {
                position: points.position,
                reach: [half_width; 2],
                depth: at.z.abs(),
                above,
                below: above,
                cos: f32x4::ONE,
                length,
                shown: i32x4::ZERO,
                rgba: with_opacity(points.rgb, points.opacity * coverage),
                v: points.v,
                erosion: points.erosion,
            };
            let behind = (cast::<_, i32x4>(taken) & counts.simd_lt(i32x4::splat(row as i32))).to_bitmask();
            if behind != 0 {
                close_gaps(&mut rows[..=row], counts.to_array(), behind);
            }
            last = at.select(taken, last);
            counts -= cast::<_, i32x4>(taken);
        }
        self.counts = counts;
        self.len = counts.to_array().into_iter().fold(0, i32::max) as usize;
    }

    /// Adds the quads of each strip in turn, and starts afresh.
    #[inline(never)]
    pub fn finish(&mut self, facing: &Facing, mapping: Mapping, quads: &mut Quads) {
        self.lay(facing);
        let has_hairpins = self.turn();
        let counts = self.shorten().to_array().map(|count| count as usize);
        let first = quads.as_slice().len();
        let firsts = [0, counts[0], counts[0] + counts[1], counts[0] + counts[1] + counts[2]];
        quads.fill(firsts[3] + counts[3] + 1, false, |room, _| self.write(facing, has_hairpins, firsts, room));
        if !matches!(mapping, Mapping::CrossSection) {
            for lane in (0..4).filter(|&lane| counts[lane] > 0) {
                let shading = match mapping {
                    Mapping::Shaded(shading) => Some(Shading { pixels: self.pixels(lane, facing), ..shading(lane) }),
                    _ => None,
                };
                self.slice(lane, shading, first + firsts[lane], quads);
            }
        }
        self.len = 0;
    }

    /// Writes each strip's quads from its place in `firsts`. Those that are not drawn go to a spare last place.
    #[inline(always)]
    fn write(&self, facing: &Facing, has_hairpins: bool, firsts: [usize; 4], room: &mut [Quad]) -> usize {
        let spare = u32x4::splat(room.len() as u32 - 1);
        let mut next = u32x4::from(firsts.map(|first| first as u32));
        let uv = uv_halves([CROSS_SECTION; 4]);
        let mut ends = self.rows.first().map(|top| top.ends(top.below, facing)).unwrap_or_default();
        for [top, bottom] in self.rows[..self.len].array_windows() {
            let [top_left, top_right] = if has_hairpins { top.ends(top.below, facing) } else { ends };
            ends = bottom.ends(bottom.above, facing);
            let corners = [ends[0], ends[1], top_right, top_left];
            let shown: u32x4 = cast(bottom.shown);
            let places = shown.select(next, spare).to_array();
            next -= shown;
            let x = f32x4::transpose(four(|corner| corners[corner].x));
            let y = f32x4::transpose(four(|corner| corners[corner].y));
            let z = f32x4::transpose(four(|corner| corners[corner].z));
            let rest = f32x4::transpose([cast(bottom.rgba), cast(top.rgba), uv[0], uv[1]]);
            for lane in 0..4 {
                room[places[lane] as usize] = cast([x[lane], y[lane], z[lane], rest[lane]]);
            }
        }
        1
    }

    /// Sets each rib across the turn at its point. Returns whether any is a hairpin.
    #[inline(always)]
    fn turn(&mut self) -> bool {
        let mut hairpins = f32x4::ZERO;
        for row in 1..self.len {
            let [ribs, next] = &mut self.rows[row - 1..=row] else { continue };
            let has_next = cast::<_, f32x4>(self.counts.simd_gt(i32x4::splat(row as i32)));
            let above = if row == 1 { next.above } else { ribs.above };
            let below = Direction::select(has_next, next.above, above);
            let sum = Direction { x: above.x + below.x, y: above.y + below.y };
            let length = (sum.x * sum.x + sum.y * sum.y).sqrt();
            let mean = Direction { x: sum.x / length, y: sum.y / length };
            let is_gentle = has_next & (above.x * below.x + above.y * below.y).simd_gt(HAIRPIN);
            ribs.above = Direction::select(is_gentle, mean, above);
            ribs.below = Direction::select(is_gentle, mean, below);
            ribs.cos = is_gentle.select(length * 0.5, f32x4::ONE);
            // A mitre, which keeps the strip's width through the turn.
            ribs.reach = [ribs.reach[0] / ribs.cos; 2];
            hairpins |= has_next & !is_gentle;
        }
        hairpins.any()
    }

    /// Keeps each rib short of its neighbours' lines. Notes which quads are drawn, and returns each strip's count.
    #[inline(always)]
    fn shorten(&mut self) -> i32x4 {
        let mut counts = i32x4::ZERO;
        for row in 1..self.len {
            let [top, bottom] = &mut self.rows[row - 1..=row] else { continue };
            let exists = self.counts.simd_gt(i32x4::splat(row as i32));
            // It is positive where the strip turns left on its way up.
            let sin = cast::<_, f32x4>(exists) & (bottom.above.x * top.below.y - bottom.above.y * top.below.x);
            let rooms = [bottom.length * bottom.cos, bottom.length * top.cos];
            let rates = [sin * bottom.depth, sin * top.depth];
            if (cast::<_, f32x4>(exists) & (top.exceeds(rooms[0], rates[0]) | bottom.exceeds(rooms[1], rates[1]))).any()
            {
                top.limit(rooms[0], rates[0], cast(exists));
                bottom.limit(rooms[1], rates[1], cast(exists));
            }
            let is_clear = ((top.rgba | bottom.rgba) >> 24_i32).simd_eq(i32x4::ZERO);
            bottom.shown = exists & !is_clear & cast::<_, i32x4>(top.is_finite() & bottom.is_finite());
            counts -= bottom.shown;
        }
        counts
    }

    /// Shares the sprite out among one strip's quads, which start at `first`.
    fn slice(&self, lane: usize, shading: Option<Shading>, first: usize, quads: &mut Quads) {
        let drawn = self.rows[..self.len].array_windows().filter(|[_, bottom]| bottom.shown.as_array()[lane] != 0);
        let [left, cell_top, right, cell_bottom] = shading.map_or(Quad::WHOLE, |shading| shading.cell);
        let row_at = |v: f32| lerp(f32::from(cell_bottom), f32::from(cell_top), v) as u16;
        for (index, [top, bottom]) in (first..).zip(drawn) {
            let span = [bottom, top].map(|ribs| ribs.v.as_array()[lane]);
            let erosion = [bottom, top].map(|ribs| ribs.erosion.as_array()[lane]);
            quads.as_mut_slice()[index].uv = [left, row_at(span[1]), right, row_at(span[0])];
            if let Some(shading) = shading {
                quads.shade(index, Shading { span, erosion, ..shading });
            }
        }
    }

    /// The whole sprite's width and height on screen. A strip's quads share it, so that their mip levels match.
    fn pixels(&self, lane: usize, facing: &Facing) -> [f32; 2] {
        let rows = &self.rows[..self.counts.as_array()[lane] as usize];
        let pixel = facing.project(rows[rows.len() / 2].position).1.as_array()[lane];
        let width = rows.iter().map(|ribs| (ribs.reach[0] + ribs.reach[1]).as_array()[lane]).fold(0.0, f32::max);
        let chords = rows.array_windows().map(|[top, bottom]| (top.position - bottom.position).lane(lane).length());
        let shown = (rows[0].v - rows[rows.len() - 1].v).as_array()[lane];
        [width, chords.sum::<f32>() / shown.max(1e-3)].map(|side| in_pixels(side, pixel))
    }
}

/// Moves the last row's ribs up to follow the `counts` before them, in the lanes of strips that have skipped points.
#[cold]
fn close_gaps(rows: &mut [Ribs], counts: [i32; 4], behind: u32) {
    let Some((last, rows)) = rows.split_last_mut() else { return };
    lanes(behind).for_each(|lane| copy_lane(last, lane, &mut rows[counts[lane] as usize], lane));
}

impl Direction {
    #[inline(always)]
    fn select(mask: f32x4, yes: Self, no: Self) -> Self {
        Self { x: mask.select(yes.x, no.x), y: mask.select(yes.y, no.y) }
    }
}

impl Ribs {
    /// A mask of those that [`limit`](Self::limit) would change.
    #[inline(always)]
    fn exceeds(&self, room: f32x4, rate: f32x4) -> f32x4 {
        (self.reach[0] * rate).simd_gt(room) | (self.reach[1] * -rate).simd_gt(room)
    }

    /// Limits the reach of the ribs in `mask` to `room` over `rate`: on the left, or if that is negative, on the right.
    #[inline(always)]
    fn limit(&mut self, room: f32x4, rate: f32x4, mask: f32x4) {
        for (reach, rate) in self.reach.iter_mut().zip([rate, -rate]) {
            let is_over = mask & (*reach * rate).simd_gt(room);
            *reach = is_over.select(room / rate, *reach);
        }
    }

    /// Widths and distances that are each legal can multiply past what a float holds.
    #[inline(always)]
    fn is_finite(&self) -> f32x4 {
        (self.position.dot(self.position) + self.reach[0] + self.reach[1]).simd_lt(1e37)
    }

    /// Their left and right ends, across lines that run in `direction`.
    #[inline(always)]
    fn ends(&self, direction: Direction, facing: &Facing) -> [Vec3x4; 2] {
        let right = facing.right * direction.y - facing.up * direction.x;
        [self.position - right * self.reach[0], self.position + right * self.reach[1]]
    }
}
