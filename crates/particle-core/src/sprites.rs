//! The sprites that need no file. They are drawn by code, so every renderer gets the same pixels.

use crate::math::sin_cos;
use crate::noise;
use std::f32::consts::{PI, TAU};

/// What a batch's quads show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sprite {
    /// A white disc that fills the quad whatever its `uv`, with an alpha that falls linearly from centre to rim.
    Disc,
    /// Always this built-in sprite.
    Builtin(Builtin),
    /// The PNG of this name beside `system.json`, or else the built-in sprite of this name, or else the disc.
    Named(String),
}

/// A sprite that is generated in code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Builtin {
    /// A bright core with a long, smooth falloff.
    Soft,
    /// A solid circle.
    Circle,
    /// A solid square.
    Square,
    /// A glint with four rays.
    Spark,
    /// A solid star with five points.
    Star,
    /// A thin ring with a faint wake inside it.
    Ring,
    /// A ragged puff, lit from above.
    Smoke,
    /// A forked flame that points up.
    Flame,
    /// The cross-section of a trail.
    Ribbon,
}

impl Builtin {
    /// The width and height of each, in pixels.
    pub const SIDE: usize = 128;

    /// Each with its name.
    pub const ALL: &[(&str, Self)] = &[
        ("soft", Self::Soft),
        ("circle", Self::Circle),
        ("square", Self::Square),
        ("spark", Self::Spark),
        ("star", Self::Star),
        ("ring", Self::Ring),
        ("smoke", Self::Smoke),
        ("flame", Self::Flame),
        ("ribbon", Self::Ribbon),
    ];

    /// The one with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
    }

    /// Straight RGBA bytes, in rows from the top.
    pub fn pixels(self) -> Vec<u8> {
        let at = |index: usize| (index as f32 + 0.5) / Self::SIDE as f32 * 2.0 - 1.0;
        let texels =
            (0..Self::SIDE * Self::SIDE).map(|index| self.texel(at(index % Self::SIDE), -at(index / Self::SIDE)));
        texels
            .flat_map(|(shade, alpha)| [shade, shade, shade, alpha].map(|value| (value * 255.0 + 0.5) as u8))
            .collect()
    }

    /// The shade and alpha at a point from −1 to 1, with y up.
    fn texel(self, x: f32, y: f32) -> (f32, f32) {
        let r = (x * x + y * y).sqrt();
        let alpha = match self {
            Self::Soft => square((1.0 - r * r).max(0.0)) / (1.0 + 6.0 * r * r),
            Self::Circle => smoothstep(0.97, 0.93, r),
            Self::Square => smoothstep(0.92, 0.88, x.abs().max(y.abs())),
            Self::Spark => spark(x.abs(), y.abs(), r),
            Self::Star => star(x, y, r),
            Self::Ring => ring(x, y, r),
            Self::Smoke => return smoke(x, y, r),
            Self::Flame => flame(x, y),
            Self::Ribbon => smoothstep(1.0, 0.0, x.abs()),
        };
        (1.0, alpha)
    }
}

fn square(value: f32) -> f32 {
    value * value
}

/// Goes smoothly from 0 at `edge0` to 1 at `edge1`.
fn smoothstep(edge0: f32, edge1: f32, at: f32) -> f32 {
    let t = ((at - edge0) / (edge1 - edge0)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Three octaves of noise, roughly from −1 to 1.
fn fbm(x: f32, y: f32, layer: f32) -> f32 {
    [(1.0, 0.7), (2.1, 0.36), (4.3, 0.18)]
        .iter()
        .map(|&(scale, gain)| gain * noise::value(x * scale, y * scale, layer * scale))
        .sum()
}

fn spark(x: f32, y: f32, r: f32) -> f32 {
    let ray = |along: f32, across: f32| smoothstep(0.02 + 0.16 * square(1.0 - along), 0.0, across) * (1.0 - along);
    (ray(x, y).max(ray(y, x)) + 0.9 * square(smoothstep(0.45, 0.0, r)) + 0.16 * square(smoothstep(1.0, 0.0, r)))
        .min(1.0)
}

fn star(x: f32, y: f32, r: f32) -> f32 {
    // Folded into half of one point, the outline is the line from the tip to the notch beside it.
    let from_tip = ((libm::atan2f(x, y) + TAU + PI / 5.0) % (TAU / 5.0) - PI / 5.0).abs();
    let (sin, cos) = sin_cos(from_tip);
    let (notch_sin, notch_cos) = sin_cos(PI / 5.0);
    let (tip, notch) = (0.96, 0.44);
    let (edge_x, edge_y) = (notch * notch_sin, notch * notch_cos - tip);
    let outside = (edge_x * (r * cos - tip) - edge_y * r * sin) / (edge_x * edge_x + edge_y * edge_y).sqrt();
    smoothstep(0.02, -0.02, outside)
}

fn ring(x: f32, y: f32, r: f32) -> f32 {
    // The noise depends on the direction alone, so that the wake lies in rays.
    let rays = fbm(x / r * 5.0 + 9.0, y / r * 5.0 + 9.0, 0.4);
    let wake = square(smoothstep(0.5 - 0.2 * rays, 1.0, r));
    smoothstep(0.975, 0.935, r) * (0.62 * smoothstep(0.87, 0.935, r) + 0.4 * wake).min(1.0)
}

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
fn smoke(x: f32, y: f32, r: f32) -> (f32, f32) {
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
fn flame(x: f32, y: f32) -> f32 {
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
