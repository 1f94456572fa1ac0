//! Strips that taper and fade along each particle's recent path.

use super::quads::{Quad, Quads};
use super::{Pen, at_least_a_pixel};
use crate::effect::appearance::{Ribbon, pack};
use crate::math::Micros;
use crate::sim::capture::Seen;
use crate::sim::trail::POINTS;
use crate::simd::{Vec3x4, four, lanes};
use glam::Vec3;
use wide::f32x4;

/// The middle row of the ribbon sprite, all the way along.
const UV: [u16; 4] = [0, u16::MAX / 2, u16::MAX, u16::MAX / 2];

impl Pen<'_> {
    pub(super) fn ribbons(&self, ribbon: &Ribbon, quads: &mut Quads) {
        let (simulator, pool) = (self.simulator, &self.simulator.pools[self.emitter]);
        let moment = pool.moment(simulator.now);
        // Each point, with what is left there of the head's width and opacity.
        let mut path = [(Vec3::ZERO, 0.0); POINTS];
        simulator.each_seen(self.emitter, |seen| {
            let (heads, radii) =
                (pool.state(seen.block, &moment).position, seen.tone.size * self.unit_radius * ribbon.width);
            for lane in lanes(seen.alive & radii.simd_gt(f32x4::ZERO).to_bitmask()) {
                let (index, age) = (seen.block * 4 + lane, Micros::from(seen.state.age_micros.as_array()[lane]));
                let (frame, mut count) = (pool.frames.get(index).or(simulator.frame.as_ref()), 0);
                pool.trails.walk(index, heads.lane(lane), simulator.now, age, ribbon.length, |point, ago| {
                    let point = frame.map_or(point, |frame| frame.point(point));
                    path[count] = (point, 1.0 - ago as f32 / ribbon.length.min(age).max(1) as f32);
                    count += 1;
                });
                self.strip(&path[..count], radii.as_array()[lane], seen, lane, quads);
            }
        });
    }

    /// Joins the points of one particle's path, working out the edges at four of them at a time.
    fn strip(&self, path: &[(Vec3, f32)], radius: f32, seen: &Seen, particle: usize, quads: &mut Quads) {
        let at = |index: usize| path[index.min(path.len() - 1)];
        let color = pack(seen.tone.color.lane(particle) * self.tint, 0.0);
        let opacity = seen.tone.opacity.as_array()[particle] * self.opacity;
        let mut ahead: Option<(Vec3, Vec3, [u8; 4])> = None;
        for first in (0..path.len()).step_by(4) {
            let points = Vec3x4::gather(|lane| at(first + lane).0);
            let tangents = Vec3x4::gather(|lane| at((first + lane).saturating_sub(1)).0 - at(first + lane + 1).0);
            let left = f32x4::from(four(|lane| at(first + lane).1));
            let mut half = left * radius;
            let alpha = left * opacity * at_least_a_pixel(&mut half, self.view.pixel_at(points)) * 255.0 + 0.5;
            let sides = Vec3x4::splat(self.view.forward).cross(self.view.across(points, tangents)).unit();
            let moving = sides.dot(sides).simd_gt(f32x4::splat(0.5)).to_bitmask();
            let sides = sides * half;
            for lane in lanes(moving).take_while(|lane| first + lane < path.len()) {
                let (point, side) = (points.lane(lane), sides.lane(lane));
                let rgba = [color[0], color[1], color[2], alpha.as_array()[lane] as u8];
                // Where the path doubles back, the sides would cross.
                let side = if ahead.is_some_and(|(_, before, _)| before.dot(side) < 0.0) { -side } else { side };
                if let Some((top, top_side, top_rgba)) = ahead.replace((point, side, rgba)).filter(|top| top.2[3] > 0) {
                    let corners = [point - side, point + side, top + top_side, top - top_side];
                    quads.push(Quad::new(corners, [rgba, top_rgba], UV));
                }
            }
        }
    }
}
