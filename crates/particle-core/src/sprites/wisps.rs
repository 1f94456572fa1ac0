//! The soft, ragged sprites: `smoke` and `flame`.

use super::paint::{fbm, smoothstep};
use crate::math::sin_cos;
use crate::noise;

/// The x, y, radius and density of the balls that make up a puff, from the back to the front.
const BILLOWS: [[f32; 4]; 16] = [
    [0.0, 0.0, 0.9, 0.22],
    [-0.26, 0.68, 0.22, 0.45],
    [0.7, 0.3, 0.22, 0.5],
    [0.56, -0.56, 0.24, 0.35],
    [-0.72, -0.1, 0.22, 0.5],
    [-0.2, -0.7, 0.22, 0.45],
    [0.16, 0.5, 0.34, 0.85],
    [-0.46, 0.26, 0.3, 0.75],
    [0.5, 0.04, 0.33, 0.85],
    [-0.1, 0.22, 0.36, 0.95],
    [0.25, 0.12, 0.24, 0.85],
    [-0.45, -0.32, 0.31, 0.8],
    [-0.26, -0.06, 0.26, 0.9],
    [0.26, -0.3, 0.3, 0.85],
    [0.02, -0.1, 0.25, 0.9],
    [-0.08, -0.42, 0.27, 0.85],
];

/// Soft balls laid over one another and lit from above, with noise to fray their edges.
pub(super) fn smoke(x: f32, y: f32, r: f32) -> (f32, f32) {
    let wisps = [fbm(x * 5.0 + 20.0, y * 5.0 + 20.0, 1.0), noise::value(x * 7.0, y * 7.0, 3.0)];
    let (x, y) = (x + 0.045 * wisps[1], y + 0.075 * wisps[0]);
    let mut light = 0.0;
    let mut alpha = 1e-6;
    for [centre_x, centre_y, radius, density] in BILLOWS {
        let (across, up) = ((x - centre_x) / radius, (y - centre_y) / radius);
        let rim = across * across + up * up;
        let cover = density * smoothstep(1.35, 0.2, rim);
        light += (0.84 + 0.22 * up - 0.08 * across - 0.08 * rim - light) * cover;
        alpha += (1.0 - alpha) * cover;
    }
    let shade = light / alpha + 0.16 * y + 0.05 * wisps[0];
    (shade.clamp(0.0, 1.0), alpha * smoothstep(1.0, 0.55, r - 0.06 * wisps[0]) * smoothstep(1.0, 0.92, r))
}

/// A tall tongue and two short ones, which curl more the higher they reach.
pub(super) fn flame(x: f32, y: f32) -> f32 {
    let height = (y + 1.0) / 2.0;
    let x = x + height * (0.17 * sin_cos(height * 8.0).0 + 0.14 * fbm(x * 2.0 + 11.0, y * 2.4 + 5.0, 2.4));
    let tongue = |lean: f32, top: f32, girth: f32| {
        let along = (height / top).min(1.0);
        let width = girth * along.sqrt() * (1.0 - along) * (1.0 - 0.45 * along);
        smoothstep(0.0, 0.1 + 0.3 * (1.0 - along), width - (x - lean * along.sqrt()).abs())
    };
    let gaps = (1.0 - tongue(0.0, 1.0, 2.0)) * (1.0 - tongue(-0.5, 0.76, 1.15)) * (1.0 - tongue(0.52, 0.64, 1.1));
    let grain = 0.86 + 0.3 * fbm(x * 5.0 + 3.0, y * 1.3, 0.7);
    ((1.0 - gaps) * smoothstep(0.0, 0.36, height) * grain).min(1.0)
}
