//! Strips along each particle's recent path.
//!
//! A path is cut into as few segments as keep it within the tolerance, so a short, straight trail is cheap. After its
//! particle dies, a ribbon slides on into the place of that death.

use super::quads::Quads;
use super::spline::{Spline, length_squared, widen};
use super::strip::{Facing, Strip, StripPoint, greater};
use super::{QuadBuilder, Scratch};
use crate::effect::strip::{PROFILE_SEGMENTS, Ribbon};
use crate::math::{Micros, lerp, seconds};
use crate::sim::trail::Stretch;
use crate::simd::lanes;
use glam::Vec3;
use wide::f32x4;

/// A quad that tapers skews its sprite by half the taper. This many segments hide that at any width.
const TAPER_SEGMENTS: f32 = 16.0;

/// One particle's ribbon, whose path is in a spline. The spline's time runs back from the head, in seconds.
struct Trail {
    radius: f32,
    color: f32x4,
    erosion: f32,
    /// The time that the path covers.
    duration: f32,
    /// How much of the ribbon has slid into the place of death, from 0 to 1.
    drained: f32,
    segments: usize,
}

impl QuadBuilder<'_> {
    pub(super) fn ribbons(&self, ribbon: &Ribbon, scratch: &mut Scratch, quads: &mut Quads) {
        let simulator = self.simulator;
        let now = simulator.now;
        let pool = &simulator.pools[self.emitter];
        let facing = Facing::screen(self.view);
        let most_segments = ribbon.quads(self.quad_share) - 1;
        let Scratch { spline, strip, .. } = scratch;
        simulator.for_each_trailing_block(self.emitter, ribbon.linger, |live| {
            let colors = self.colors(&live.visuals);
            let erosion = self.erosion(live.state.life).to_array();
            let radii = (live.visuals.size * self.unit_radius).to_array();
            for lane in lanes(live.alive).filter(|&lane| radii[lane] * ribbon.width > 0.0) {
                let index = live.block * 4 + lane;
                let (born, dies) = pool.span(index);
                let head = now.min(dies);
                let length = ribbon.length.min(head - born);
                let stretch = Stretch { born, head, tail: now - length };
                if stretch.tail >= head {
                    continue;
                }

                let transform = simulator.transform_of(self.emitter, index);
                let posed = |point: Vec3| widen(transform.map_or(point, |transform| transform.point(point)));
                let place = posed(if now < dies { live.state.position.lane(lane) } else { pool.place_of_death(index) });
                let mut acceleration_squared = 0.0;
                spline.start(place);
                pool.trails.walk(index, &stretch, |point: Vec3, time: Micros| {
                    acceleration_squared =
                        greater(spline.push(posed(point), seconds(head - time)), acceleration_squared);
                });

                let duration = seconds(head - stretch.tail);
                let tolerance = self.tolerance(facing.pixel_at(place));
                let for_curve = duration * (acceleration_squared.sqrt() / (8.0 * tolerance)).sqrt();
                let for_taper = (radii[lane] * ribbon.width / (4.0 * tolerance)).min(TAPER_SEGMENTS);
                let for_profile = if self.look.profile.has_curves() { PROFILE_SEGMENTS } else { 1 };
                let trail = Trail {
                    radius: radii[lane],
                    color: colors[lane],
                    erosion: erosion[lane],
                    duration,
                    drained: (now - head) as f32 / length as f32,
                    segments: (greater(for_curve, for_taper).min(1e6) as usize + 1).max(for_profile).min(most_segments),
                };
                self.trace(ribbon, &trail, spline, place, &facing, strip);
                let shading = (ribbon.material != 0).then(|| self.shading_at(now - born, live.draws.0[lane]));
                strip.finish(&facing, shading, quads);
            }
        });
    }

    /// Adds a ribbon's points to `strip`, from the one at `head`.
    #[inline(always)]
    fn trace(&self, ribbon: &Ribbon, trail: &Trail, path: &Spline, head: f32x4, facing: &Facing, strip: &mut Strip) {
        let mut push = |position: f32x4, t: f32, fade_in: f32| {
            let along = lerp(trail.drained, 1.0, t);
            let (width, tint) = self.look.profile.at(along, 1.0 - along);
            let color = trail.color * tint * f32x4::from([1.0, 1.0, 1.0, fade_in]);
            let half_width = trail.radius * ribbon.width * width;
            strip.push(StripPoint { position, color, half_width, v: 1.0 - along, erosion: trail.erosion }, facing);
        };
        let step = 1.0 / trail.segments as f32;
        let mut fade_in = if ribbon.fades_in { 0.0 } else { 1.0 };
        let mut last = head;
        let mut knot = 0;
        push(head, 0.0, fade_in);
        for number in 1..=trail.segments {
            let t = if number == trail.segments { 1.0 } else { number as f32 * step };
            let position = path.at(t * trail.duration, &mut knot);
            if fade_in < 1.0 {
                let gain = length_squared(position - last).sqrt() / trail.radius;
                // A point where the fade ends, unless that is close to this one anyway.
                if fade_in + gain > 1.5 {
                    let part = (1.0 - fade_in) / gain;
                    push(lerp(last, position, part), t - step * (1.0 - part), 1.0);
                }
                fade_in = (fade_in + gain).min(1.0);
                last = position;
            }
            push(position, t, fade_in);
        }
    }
}
