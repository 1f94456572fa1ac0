//! Sprites with a drawn outline. Each is a function of x and y from −1 to 1, with y up, and of the distance `r` from
//! the centre.

use super::paint::{fbm, smoothstep, square};
use crate::math::sin_cos;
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
    let disc = |radius: f32| smoothstep(radius + 0.015, radius - 0.015, r);
    if thickness < 1.0 { disc(OUTER) - disc(OUTER * (1.0 - thickness)) } else { disc(OUTER) }
}
