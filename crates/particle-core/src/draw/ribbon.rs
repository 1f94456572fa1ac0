//! Strips that taper and fade along each particle's recent path.

use super::{Pen, Quad, at_least_a_pixel};
use crate::effect::appearance::{Ribbon, pack};
use crate::sim::trail::POINTS;
use glam::Vec3;

/// The middle row of the ribbon sprite, all the way along.
const UV: [u16; 4] = [0, u16::MAX / 2, u16::MAX, u16::MAX / 2];

impl Pen<'_> {
    pub(super) fn ribbons(&self, ribbon: &Ribbon, quads: &mut Vec<Quad>) {
        let (simulator, pool) = (self.simulator, &self.simulator.pools[self.emitter]);
        simulator.each_seen(self.emitter, |seen| {
            let radius = seen.tone.size * self.unit_radius * ribbon.width;
            if radius <= 0.0 || seen.age == 0 {
                return;
            }
            // Each point, with what is left there of the head's width and opacity.
            let (mut path, mut count) = ([(Vec3::ZERO, 0.0); POINTS], 0);
            let head = pool.state(seen.index / 4, simulator.now).position.lane(seen.index % 4);
            pool.trails.walk(seen.index, head, simulator.now, seen.age, ribbon.length, |point, ago| {
                let point = seen.frame.map_or(point, |frame| frame.point(point));
                path[count] = (point, 1.0 - ago as f32 / ribbon.length.min(seen.age) as f32);
                count += 1;
            });

            let mut ahead: Option<(Vec3, Vec3, [u8; 4])> = None;
            for (index, &(point, left)) in path[..count].iter().enumerate() {
                let tangent = path[index.saturating_sub(1)].0 - path[(index + 1).min(count - 1)].0;
                let Some(side) = self.view.forward.cross(self.view.across(point, tangent)).try_normalize() else {
                    continue;
                };
                let mut half = radius * left;
                let fade = at_least_a_pixel(&mut half, self.view.pixel_at(point));
                let rgba = pack(seen.tone.color * self.tint, seen.tone.opacity * self.opacity * left * fade);
                // Where the path doubles back, the sides would cross.
                let side = side * if ahead.is_some_and(|(_, before, _)| before.dot(side) < 0.0) { -half } else { half };
                if let Some((top, top_side, top_rgba)) = ahead.replace((point, side, rgba)).filter(|top| top.2[3] > 0) {
                    quads.push(Quad::new(
                        [point - side, point + side, top + top_side, top - top_side],
                        [rgba, top_rgba],
                        UV,
                    ));
                }
            }
        });
    }
}
