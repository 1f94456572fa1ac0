//! A puff drawn as pixel art. It grows and breaks up within its cells, so its pixels keep one size.

use super::paint::{Picture, SHEET, shaded, sheet};
use crate::math::lerp;
use glam::{Vec2, vec2};

/// The pixels from the centre of a cell to its edge.
const REACH: f32 = 8.0;

/// The centre and radius of each ball, in pixels, from the back to the front, and the time at which it is gone.
const BALLS: [(Vec2, f32, f32); 4] = [
    (vec2(-1.0, 2.0), 4.9, 1.06),
    (vec2(3.0, 0.5), 3.9, 0.95),
    (vec2(-3.0, -2.0), 3.7, 0.85),
    (vec2(1.0, -2.6), 4.1, 0.72),
];

pub(super) fn pixel_puff() -> Picture {
    let snap = |at: f32| (at * REACH).floor() + 0.5;
    sheet(&mut |cell| shaded(&|x, y, _| pixel(vec2(snap(x), snap(y)), cell as f32 / (SHEET * SHEET - 1) as f32)))
}

/// The shade falls with time, so that a stepped ramp cools the puff through a few flat colours.
fn pixel(point: Vec2, time: f32) -> (f32, f32) {
    let growth = (0.55 + 3.0 * time).min(1.0);
    let shade_in = |&(centre, radius, end): &(Vec2, f32, f32)| {
        let left = ((end - time) / 0.5).clamp(0.0, 1.0);
        let offset = (point - centre * growth * lerp(1.45, 1.0, left)) / (radius * growth * left).max(0.01);
        let from_highlight = offset.distance(vec2(-0.28, 0.45));
        (offset.length() < 1.0).then_some(1.1 - 0.55 * time - 0.34 * from_highlight * from_highlight)
    };
    BALLS.iter().rev().find_map(shade_in).map_or((0.0, 0.0), |shade| (shade.clamp(0.05, 1.0), 1.0))
}
