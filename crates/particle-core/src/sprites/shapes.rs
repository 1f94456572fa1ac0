//! Sprites with a drawn outline. Each is a function of x and y from −1 to 1, with y up, and of the distance `r` from
//! the centre, and gives an alpha, or a shade and an alpha.

use super::paint::{distance_to_segment, fbm, smoothstep, solid, square};
use crate::math::{lerp, sin_cos};
use glam::{Vec2, vec2};
use std::f32::consts::{PI, TAU};

pub(super) fn spark(x: f32, y: f32, r: f32) -> f32 {
    let ray = |along: f32, across: f32| smoothstep(0.02 + 0.16 * square(1.0 - along), 0.0, across) * (1.0 - along);
    (ray(x, y).max(ray(y, x)) + 0.9 * square(smoothstep(0.45, 0.0, r)) + 0.16 * square(smoothstep(1.0, 0.0, r)))
        .min(1.0)
}

pub(super) fn star(x: f32, y: f32, r: f32) -> f32 {
    // Folded into half of one point, the outline is the line from the tip to the notch beside it.
    let from_tip = ((libm::atan2f(x, y) + TAU + PI / 5.0) % (TAU / 5.0) - PI / 5.0).abs();
    let (sin, cos) = sin_cos(from_tip);
    let (notch_sin, notch_cos) = sin_cos(PI / 5.0);
    let (tip, notch) = (0.96, 0.44);
    let (edge_x, edge_y) = (notch * notch_sin, notch * notch_cos - tip);
    let outside = (edge_x * (r * cos - tip) - edge_y * r * sin) / (edge_x * edge_x + edge_y * edge_y).sqrt();
    smoothstep(0.02, -0.02, outside)
}

pub(super) fn ring(x: f32, y: f32, r: f32) -> f32 {
    // The noise depends on the direction alone, so that the wake lies in rays.
    let rays = fbm(x / r * 5.0 + 9.0, y / r * 5.0 + 9.0, 0.4);
    let wake = square(smoothstep(0.5 - 0.2 * rays, 1.0, r));
    smoothstep(0.975, 0.935, r) * (0.62 * smoothstep(0.87, 0.935, r) + 0.4 * wake).min(1.0)
}

/// A solid band whose `thickness` is a fraction of its outer radius.
pub(super) fn band(r: f32, thickness: f32) -> f32 {
    const OUTER: f32 = 0.95;
    let disc = |radius: f32| solid(radius - r);
    if thickness < 1.0 { disc(OUTER) - disc(OUTER * (1.0 - thickness)) } else { disc(OUTER) }
}

/// Its outer edge is centred on the quad, so that it spins as a slash would. It dims towards its inner edge.
pub(super) fn crescent(x: f32, y: f32, r: f32) -> (f32, f32) {
    let from_outer = 0.94 - r;
    let from_inner = vec2(x, y + 0.3).length() - 0.84;
    (1.0 - 0.45 * smoothstep(0.08, 0.42, from_outer), solid(from_outer.min(from_inner)))
}

/// How far a point is to the right of the line from one point to another.
fn right_of(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    (point - from).perp_dot((to - from).normalize())
}

/// Three facets that meet at a ridge.
pub(super) fn shard(x: f32, y: f32, _: f32) -> (f32, f32) {
    let point = vec2(x, y);
    let corners = [vec2(0.08, 0.93), vec2(0.44, -0.2), vec2(-0.04, -0.93), vec2(-0.42, -0.42), vec2(-0.33, 0.2)];
    let depth = (0..5).map(|side| right_of(point, corners[side], corners[(side + 1) % 5])).fold(f32::MAX, f32::min);
    let [tip, right, _, left, _] = corners;
    let peak = vec2(0.03, -0.34);
    let upper = lerp(1.0, 0.76, solid(right_of(point, peak, tip)));
    let below = solid(right_of(point, left, peak).min(right_of(point, peak, right)));
    (lerp(upper, 0.54, below), solid(depth))
}

pub(super) fn droplet(x: f32, y: f32, _: f32) -> (f32, f32) {
    const RADIUS: f32 = 0.54;
    let from_bulb = vec2(x, y + 0.39);
    let rise = (from_bulb.y / 1.34).clamp(0.0, 1.0);
    let half_width = RADIUS * (1.0 - smoothstep(0.0, 1.25, rise) / smoothstep(0.0, 1.25, 1.0));
    let depth = if from_bulb.y < 0.0 { RADIUS - from_bulb.length() } else { 0.85 * (half_width - x.abs()) };
    let glint = solid(0.12 - vec2(x + 0.22, (y + 0.3) * 0.62).length());
    let lit = smoothstep(0.46, 0.6, vec2(x + 0.1, (y + 0.26).min(0.0)).length());
    (lerp(0.86 - 0.2 * lit, 1.0, glint), solid(depth) * smoothstep(0.96, 0.9, y))
}

/// A bright border round a dimmer face.
pub(super) fn hexagon(x: f32, y: f32, _: f32) -> (f32, f32) {
    let depth = 0.82 - x.abs().max(0.5 * x.abs() + 0.866 * y.abs());
    let face = 0.68 + 0.14 * smoothstep(0.6, 0.1, depth);
    (lerp(1.0, face, solid(depth - 0.11)), solid(depth))
}

pub(super) fn leaf(x: f32, y: f32, _: f32) -> (f32, f32) {
    let x = x - 0.09 * sin_cos(y * 2.4 + 2.2).0;
    let along = ((y + 0.66) / 1.6).clamp(0.0, 1.0);
    let half_width = 2.45 * along * (1.0 - along) * (1.15 - 0.62 * along);
    let blade = (0.8 * (half_width - x.abs())).min(y + 0.66).min(0.94 - y);
    let stalk = 0.03 - distance_to_segment(vec2(x, y), vec2(0.0, -0.9), Vec2::ZERO);
    let midrib = solid(0.03 * (1.0 - along) - x.abs());
    let from_vein = (((y - 0.9 * x.abs()) * 3.2 + 8.0).fract() - 0.5).abs() / 4.3;
    let vein = solid(0.012 - from_vein) * smoothstep(0.03, 0.16, blade);
    let half = lerp(1.0, 0.8, solid(x)) - 0.16 * vein;
    (lerp(half, 0.6, midrib), solid(blade.max(stalk)))
}

/// A film that thickens towards its rim, with a glint and a reflection opposite it.
pub(super) fn bubble(x: f32, y: f32, r: f32) -> f32 {
    let film = 0.07 + 0.4 * square(smoothstep(0.4, 0.95, r)) + 0.5 * smoothstep(0.85, 0.91, r);
    let towards_light = (0.8 * y - 0.6 * x) / r;
    let arc = |facing: f32, span: f32, width: f32| {
        let taper = ((facing - 1.0) / span + 1.0).max(0.0).sqrt();
        solid((width + 0.02) * taper - 0.02 - (r - 0.68).abs())
    };
    let glints = arc(towards_light, 0.1, 0.085).max(0.55 * arc(-towards_light, 0.24, 0.04));
    lerp(film, 1.0, glints) * solid(0.95 - r)
}

pub(super) fn plus(x: f32, y: f32, _: f32) -> f32 {
    let from_arm = vec2(x.abs().max(y.abs()) - 0.78, x.abs().min(y.abs()) - 0.17);
    solid(0.12 - from_arm.max(Vec2::ZERO).length())
}

/// A cutting edge down the left, and a streaked wake that narrows from the head to the tail.
pub(super) fn blade(x: f32, y: f32, _: f32) -> f32 {
    let along = (y + 1.0) / 2.0;
    let across = (x + 0.92) / 1.86;
    let streaks = fbm(across * 9.0 + 4.0, along * 0.5, 1.3);
    let point = ((1.0 - along) / 0.2).min(1.0);
    let reach = (0.1 + 1.1 * along).min(1.0) * point * (2.0 - point) * (0.82 + 0.3 * streaks).min(1.0);
    let wake = smoothstep(reach, 0.08 * reach, across);
    solid(x + 0.92) * wake * smoothstep(0.0, 0.45, along) * smoothstep(0.995, 0.975, along)
}

/// How far each spike of a burst reaches.
const SPIKES: [f32; 11] = [0.97, 0.66, 0.88, 0.72, 0.97, 0.62, 0.84, 0.95, 0.64, 0.9, 0.72];

/// Spikes with hollow sides. It brightens towards its centre, so that a stepped ramp nests bursts in one another.
pub(super) fn burst(x: f32, y: f32, r: f32) -> (f32, f32) {
    const NOTCH: f32 = 0.44;
    let turn = (libm::atan2f(x, y) / TAU + 1.0) * SPIKES.len() as f32 + 0.5;
    let tip = SPIKES[turn as usize % SPIKES.len()];
    let peak = 1.0 - (turn.fract() * 2.0 - 1.0).abs();
    let reach = NOTCH + (tip - NOTCH) * peak * (0.25 + 0.75 * peak);
    let slope = (tip - NOTCH) * (0.25 + 1.5 * peak) * SPIKES.len() as f32 / (PI * reach);
    ((1.25 - 0.75 * r / reach).clamp(0.5, 1.0), solid((reach - r) / (1.0 + slope * slope).sqrt() - 0.008))
}
