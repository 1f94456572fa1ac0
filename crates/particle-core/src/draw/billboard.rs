//! Quads that turn, stretch, tumble, lie flat or play a flipbook.

use super::{Pen, Quad, at_least_a_pixel};
use crate::effect::appearance::{Flipbook, Glow, pack};
use crate::math::{seconds, sin_cos};
use crate::model::Plane;
use crate::random::Attribute;
use crate::sim::capture::Seen;
use glam::Vec3;
use std::f32::consts::TAU;

/// How much a floor or a side wall is squashed in a 2D effect, which has no depth to lay it in.
const FORESHORTENING: f32 = 0.3;

impl Pen<'_> {
    pub(super) fn billboards(&self, glow: Option<&Glow>, quads: &mut Vec<Quad>) {
        self.simulator.each_seen(self.emitter, |seen| quads.extend(self.billboard(seen, glow)));
    }

    #[inline(always)]
    fn billboard(&self, seen: &Seen, glow: Option<&Glow>) -> Option<Quad> {
        let (look, age) = (self.look, seconds(seen.age));
        let radius = seen.tone.size * self.unit_radius;
        if radius <= 0.0 {
            return None;
        }
        let (mut right, mut up) = self.axes(seen);
        let (mut centre, mut half) = (seen.position, [radius * look.aspect, radius]);

        // Stretching turns the sprite's top to face the way it moves, and lengthens it that way however it spins.
        let mut lengthening = 0.0;
        if look.stretch > 1.0 || look.streak_seconds > 0.0 {
            let velocity = if look.plane.is_some() { seen.velocity } else { self.view.across(centre, seen.velocity) };
            let (x, y) = (velocity.dot(right), velocity.dot(up));
            let speed = (x * x + y * y).sqrt();
            if speed > 1e-6 {
                (right, up) = ((right * y - up * x) / speed, (right * x + up * y) / speed);
                let streak = speed * look.streak_seconds.min(age) / 2.0;
                centre -= up * streak;
                lengthening = radius * (look.stretch.max(1.0) - 1.0) + streak;
            }
        }

        let (mut opacity, mut turn, mut uv) = (seen.tone.opacity * self.opacity, None, Quad::WHOLE);
        if let Some(glow) = glow {
            (half, opacity) = ([radius * glow.size; 2], opacity * glow.opacity);
        } else {
            turn = look.turn.as_ref().map(|turn| {
                let rate = turn.rate + turn.rate_spread * seen.draws.signed(Attribute::Rotation);
                sin_cos(turn.start + turn.start_spread * seen.draws.signed(Attribute::Angle) + rate * age)
            });
            if let Some(rate) = look.tumble {
                let rate = rate * (1.0 + 0.25 * seen.draws.signed(Attribute::TumbleRate));
                half[0] *= sin_cos(TAU * seen.draws.unit(Attribute::TumblePhase) + rate * age).1.abs();
            }
            uv = look.flipbook.as_ref().map_or(uv, |flipbook| cell(flipbook, seen, age));
        }

        let pixel = self.view.pixel_at(centre);
        if turn.is_none() {
            half[1] += lengthening;
        }
        opacity *= at_least_a_pixel(&mut half[0], pixel) * at_least_a_pixel(&mut half[1], pixel);
        if let Some((sin, cos)) = turn {
            let long = up * (1.0 + lengthening / half[1]);
            (right, up) = (right * cos + long * sin, long * cos - right * sin);
        }
        let (right, up, rgba) = (right * half[0], up * half[1], pack(seen.tone.color * self.tint, opacity));
        let corners = [centre - right - up, centre + right - up, centre + right + up, centre - right + up];
        (rgba[3] > 0).then(|| Quad::new(corners, [rgba; 2], uv))
    }

    /// The directions of an unturned sprite's right and top.
    #[inline(always)]
    fn axes(&self, seen: &Seen) -> (Vec3, Vec3) {
        let [x, y, z] = seen.frame.map_or(Vec3::AXES, |frame| frame.axes);
        let planar = self.simulator.effect.system().is_planar();
        match self.look.plane {
            None if planar && self.view.eye.is_none() && self.view.forward == Vec3::NEG_Z => (x, y),
            None => (self.view.right, self.view.up),
            Some(Plane::Xy) => (x, y),
            Some(Plane::Xz) => (x, if planar { y * FORESHORTENING } else { -z }),
            Some(Plane::Yz) => (if planar { x * FORESHORTENING } else { -z }, y),
        }
    }
}

fn cell(flipbook: &Flipbook, seen: &Seen, age: f32) -> [u16; 4] {
    let (columns, rows, cells) = (flipbook.columns, flipbook.rows, flipbook.columns * flipbook.rows);
    let first = if flipbook.random { seen.draws.index(Attribute::Cell, cells) } else { 0 };
    let played = match flipbook.fps {
        Some(fps) => (age * fps) as u32 as usize % cells,
        None if flipbook.random => 0,
        None => ((seen.life * cells as f32) as usize).min(cells - 1),
    };
    let cell = (first + played) % cells;
    let edge = |index: usize, count: usize| ((index * 65_535 + count / 2) / count) as u16;
    let (column, row) = (cell % columns, cell / columns);
    [edge(column, columns), edge(row, rows), edge(column + 1, columns), edge(row + 1, rows)]
}
