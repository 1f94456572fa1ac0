//! Strips that taper and fade along each particle's recent path.

use super::quads::{Quad, Quads};
use super::{QuadBuilder, at_least_a_pixel};
use crate::effect::appearance::{Ribbon, pack};
use crate::math::{Micros, lerp};
use crate::sim::capture::LiveBlock;
use crate::sim::trail::POINTS;
use crate::simd::{Vec3x4, four, lanes};
use glam::Vec3;
use wide::f32x4;

/// The middle row of the ribbon sprite, all the way along.
const UV: [u16; 4] = [0, u16::MAX / 2, u16::MAX, u16::MAX / 2];

/// A point on a ribbon's middle line.
#[derive(Clone, Copy, Default)]
struct RibbonPoint {
    point: Vec3,
    /// From 1 at the head to 0 at the tail.
    taper: f32,
    /// Rises from 0 to 1 over the first radius of the path, so that no hard edge lies across the particle.
    fade_in: f32,
}

impl QuadBuilder<'_> {
    pub(super) fn ribbons(&self, ribbon: &Ribbon, quads: &mut Quads) {
        let simulator = self.simulator;
        let pool = &simulator.pools[self.emitter];
        let moment = pool.moment(simulator.now);
        let mut path = [RibbonPoint::default(); POINTS + 1];
        simulator.for_each_live_block(self.emitter, |live| {
            let heads = pool.state(live.block, &moment).position;
            let radii = live.visuals.size * self.unit_radius;
            for lane in lanes(live.alive & (radii * ribbon.width).simd_gt(f32x4::ZERO).to_bitmask()) {
                let index = live.block * 4 + lane;
                let age = Micros::from(live.state.age_micros.as_array()[lane]);
                let transform = pool.transforms.get(index).or(simulator.transform.as_ref());
                let radius = radii.as_array()[lane];
                let mut count = 0;
                pool.trails.walk(index, heads.lane(lane), simulator.now, age, ribbon.length, |point, ago| {
                    let point = transform.map_or(point, |transform| transform.point(point));
                    let taper = 1.0 - ago as f32 / ribbon.length.min(age).max(1) as f32;
                    count = extend(&mut path, count, point, taper, radius);
                });
                self.strip(&path[..count], radius * ribbon.width, live, lane, quads);
            }
        });
    }

    /// Joins the points of one particle's path, working out the edges at four of them at a time.
    fn strip(&self, path: &[RibbonPoint], radius: f32, live: &LiveBlock, particle: usize, quads: &mut Quads) {
        let at = |index: usize| path[index.min(path.len() - 1)];
        let color = pack(live.visuals.color.lane(particle) * self.tint, 0.0);
        let opacity = live.visuals.opacity.as_array()[particle] * self.opacity;
        let mut ahead: Option<(Vec3, Vec3, [u8; 4])> = None;
        for first in (0..path.len()).step_by(4) {
            let points = Vec3x4::gather(|lane| at(first + lane).point);
            let tangents =
                Vec3x4::gather(|lane| at((first + lane).saturating_sub(1)).point - at(first + lane + 1).point);
            let taper = f32x4::from(four(|lane| at(first + lane).taper));
            let fade_in = f32x4::from(four(|lane| at(first + lane).fade_in));
            let mut half = taper * radius;
            let alpha =
                taper * fade_in * opacity * at_least_a_pixel(&mut half, self.view.pixel_at(points)) * 255.0 + 0.5;
            let sides = Vec3x4::splat(self.view.forward).cross(self.view.across(points, tangents)).unit();
            let moving = sides.dot(sides).simd_gt(f32x4::splat(0.5)).to_bitmask();
            let sides = sides * half;
            for lane in lanes(moving).take_while(|lane| first + lane < path.len()) {
                let point = points.lane(lane);
                let side = sides.lane(lane);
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
fn extend(path: &mut [RibbonPoint; POINTS + 1], mut count: usize, point: Vec3, taper: f32, radius: f32) -> usize {
    let mut fade_in = if count == 0 { 0.0 } else { 1.0 };
    if let Some(&last) = path[..count].last().filter(|last| last.fade_in < 1.0) {
        fade_in = last.fade_in + last.point.distance(point) / radius;
        // Points nearer than half a radius would fold the quad between them wherever the path bends.
        if fade_in > 1.5 && last.fade_in < 0.5 {
            let t = (1.0 - last.fade_in) / (fade_in - last.fade_in);
            path[count] =
                RibbonPoint { point: lerp(last.point, point, t), taper: lerp(last.taper, taper, t), fade_in: 1.0 };
            count += 1;
        } else if fade_in > 1.5 {
            path[count - 1].fade_in = 1.0;
        }
        fade_in = fade_in.min(1.0);
    }
    path[count] = RibbonPoint { point, taper, fade_in };
    count + 1
}
