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
    /// A thin ring that fades inwards.
    Ring,
    /// A ragged, shaded puff.
    Smoke,
    /// A tongue of flame that points up.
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
            Self::Circle => fade(0.97, 0.93, r),
            Self::Square => fade(0.92, 0.88, x.abs().max(y.abs())),
            Self::Spark => spark(x.abs(), y.abs(), r),
            Self::Star => star(x, y, r),
            Self::Ring => fade(0.98, 0.9, r) * (0.7 * fade(0.8, 0.9, r) + 0.3 * square(fade(0.4, 0.95, r))),
            Self::Smoke => return smoke(x, y, r),
            Self::Flame => flame(x, y),
            Self::Ribbon => fade(1.0, 0.0, x.abs()),
        };
        (1.0, alpha)
    }
}

fn square(value: f32) -> f32 {
    value * value
}

/// Goes smoothly from 0 at `none` to 1 at `full`.
fn fade(none: f32, full: f32, at: f32) -> f32 {
    let t = ((at - none) / (full - none)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Three octaves of noise, roughly from −1 to 1.
fn clouds(x: f32, y: f32, layer: f32) -> f32 {
    [(1.0, 0.7), (2.1, 0.36), (4.3, 0.18)]
        .iter()
        .map(|&(scale, gain)| gain * noise::value(x * scale, y * scale, layer * scale))
        .sum()
}

fn spark(x: f32, y: f32, r: f32) -> f32 {
    let ray = |along: f32, across: f32| fade(0.02 + 0.16 * square(1.0 - along), 0.0, across) * (1.0 - along);
    (ray(x, y).max(ray(y, x)) + 0.9 * square(fade(0.45, 0.0, r)) + 0.16 * square(fade(1.0, 0.0, r))).min(1.0)
}

fn star(x: f32, y: f32, r: f32) -> f32 {
    // Folded into half of one point, the outline is the line from the tip to the notch beside it.
    let from_tip = ((libm::atan2f(x, y) + TAU + PI / 5.0) % (TAU / 5.0) - PI / 5.0).abs();
    let ((sin, cos), (notch_sin, notch_cos)) = (sin_cos(from_tip), sin_cos(PI / 5.0));
    let (tip, notch) = (0.96, 0.44);
    let (edge_x, edge_y) = (notch * notch_sin, notch * notch_cos - tip);
    let outside = (edge_x * (r * cos - tip) - edge_y * r * sin) / (edge_x * edge_x + edge_y * edge_y).sqrt();
    fade(0.02, -0.02, outside)
}

fn smoke(x: f32, y: f32, r: f32) -> (f32, f32) {
    let billow = clouds(x * 2.2 + 7.0, y * 2.2 + 3.0, 1.3);
    let alpha = fade(0.95, 0.15, r - 0.26 * billow) * fade(1.0, 0.75, r) * (0.85 + 0.25 * billow);
    ((0.84 + 0.24 * clouds(x * 2.2 + 7.1, y * 2.2 + 2.8, 1.3)).min(1.0), alpha.min(1.0))
}

fn flame(x: f32, y: f32) -> f32 {
    let height = (y + 1.0) / 2.0;
    let sway = 0.3 * height * clouds(x * 1.5 + 11.0, y * 1.6 + 5.0, 2.4);
    let width = 2.1 * height.sqrt() * (1.0 - height) * (1.0 - 0.25 * height) + 1e-3;
    let body = fade(1.0, 0.1, (x + sway).abs() / width) * fade(0.0, 0.25, height) * fade(1.0, 0.6, height);
    (body * (0.95 + 0.3 * height * clouds(x * 4.0 + 3.0, y * 1.5, 0.7))).min(1.0)
}
