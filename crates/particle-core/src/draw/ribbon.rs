//! Strips that taper and fade along each particle's recent path.

use super::quads::{Quad, Quads};
use super::{Pen, at_least_a_pixel};
use crate::effect::appearance::{Ribbon, pack};
use crate::math::{Micros, lerp};
use crate::sim::capture::Seen;
use crate::sim::trail::POINTS;
use crate::simd::{Vec3x4, four, lanes};
use glam::Vec3;
use wide::f32x4;

/// The middle row of the ribbon sprite, all the way along.
const UV: [u16; 4] = [0, u16::MAX / 2, u16::MAX, u16::MAX / 2];

/// A point on a ribbon's middle line.
#[derive(Clone, Copy, Default)]
struct Knot {
    point: Vec3,
    /// From 1 at the head to 0 at the tail.
    left: f32,
    /// Rises from 0 to 1 over the first radius of the path, so that no hard edge lies across the particle.
    shown: f32,
}

impl Pen<'_> {
    pub(super) fn ribbons(&self, ribbon: &Ribbon, quads: &mut Quads) {
        let (simulator, pool) = (self.simulator, &self.simulator.pools[self.emitter]);
        let (moment, mut path) = (pool.moment(simulator.now), [Knot::default(); POINTS + 1]);
        simulator.each_seen(self.emitter, |seen| {
            let (heads, radii) = (pool.state(seen.block, &moment).position, seen.tone.size * self.unit_radius);
            for lane in lanes(seen.alive & (radii * ribbon.width).simd_gt(f32x4::ZERO).to_bitmask()) {
                let (index, age) = (seen.block * 4 + lane, Micros::from(seen.state.age_micros.as_array()[lane]));
                let (frame, radius) = (pool.frames.get(index).or(simulator.frame.as_ref()), radii.as_array()[lane]);
                let mut count = 0;
                pool.trails.walk(index, heads.lane(lane), simulator.now, age, ribbon.length, |point, ago| {
                    let point = frame.map_or(point, |frame| frame.point(point));
                    let left = 1.0 - ago as f32 / ribbon.length.min(age).max(1) as f32;
                    count = extend(&mut path, count, point, left, radius);
                });
                self.strip(&path[..count], radius * ribbon.width, seen, lane, quads);
            }
        });
    }

    /// Joins the points of one particle's path, working out the edges at four of them at a time.
    fn strip(&self, path: &[Knot], radius: f32, seen: &Seen, particle: usize, quads: &mut Quads) {
        let at = |index: usize| path[index.min(path.len() - 1)];
        let color = pack(seen.tone.color.lane(particle) * self.tint, 0.0);
        let opacity = seen.tone.opacity.as_array()[particle] * self.opacity;
        let mut ahead: Option<(Vec3, Vec3, [u8; 4])> = None;
        for first in (0..path.len()).step_by(4) {
            let points = Vec3x4::gather(|lane| at(first + lane).point);
            let tangents =
                Vec3x4::gather(|lane| at((first + lane).saturating_sub(1)).point - at(first + lane + 1).point);
            let left = f32x4::from(four(|lane| at(first + lane).left));
            let shown = f32x4::from(four(|lane| at(first + lane).shown));
            let mut half = left * radius;
            let alpha = left * shown * opacity * at_least_a_pixel(&mut half, self.view.pixel_at(points)) * 255.0 + 0.5;
            let sides = Vec3x4::splat(self.view.forward).cross(self.view.across(points, tangents)).unit();
            let moving = sides.dot(sides).simd_gt(f32x4::splat(0.5)).to_bitmask();
            let sides = sides * half;
            for lane in lanes(moving).take_while(|lane| first + lane < path.len()) {
                let (point, side) = (points.lane(lane), sides.lane(lane));
                let rgba = [color[0], color[1], color[2], alpha.as_array()[lane] as u8];
                // Where the path doubles back, the sides would cross.
                let side = if ahead.is_some_and(|(_, before, _)| before.dot(side) < 0.0) { -side } else { side };
                if let Some((top, top_side, top_rgba)) =
                    ahead.replace((point, side, rgba)).filter(|top| top.2[3] | rgba[3] > 0)
                {
                    let corners = [point - side, point + side, top + top_side, top - top_side];
                    quads.push(Quad::new(corners, [rgba, top_rgba], UV));
                }
            }
        }
    }
}

/// Adds a point after the first `count`, with one before it where the path leaves `radius`. Returns the new count.
#[inline(always)]
fn extend(path: &mut [Knot; POINTS + 1], mut count: usize, point: Vec3, left: f32, radius: f32) -> usize {
    let mut shown = if count == 0 { 0.0 } else { 1.0 };
    if let Some(&last) = path[..count].last().filter(|last| last.shown < 1.0) {
        shown = last.shown + last.point.distance(point) / radius;
        // Knots nearer than half a radius would fold the quad between them wherever the path bends.
        if shown > 1.5 && last.shown < 0.5 {
            let t = (1.0 - last.shown) / (shown - last.shown);
            path[count] = Knot { point: lerp(last.point, point, t), left: lerp(last.left, left, t), shown: 1.0 };
            count += 1;
        } else if shown > 1.5 {
            path[count - 1].shown = 1.0;
        }
        shown = shown.min(1.0);
    }
    path[count] = Knot { point, left, shown };
    count + 1
}
