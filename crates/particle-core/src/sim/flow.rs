//! Exact motion under a constant acceleration and drag.

use super::clock::Window;
use crate::math::seconds;
use crate::simd::Vec3x4;
use wide::f32x4;

/// What acts on four particles throughout a window.
#[derive(Clone, Copy)]
pub(super) struct Steer {
    /// The multiple of its velocity that a particle moves at.
    pub pace: f32x4,
    /// A velocity that carries it besides its own.
    pub drift: Vec3x4,
}

impl Default for Steer {
    fn default() -> Self {
        Self { pace: f32x4::ONE, drift: Vec3x4::default() }
    }
}

#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Body {
    pub position: Vec3x4,
    pub velocity: Vec3x4,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Flow {
    drag: f32,
    /// Drag too strong for the series over a whole window.
    stiff: bool,
}

impl Flow {
    pub fn new(drag: f32, window: Window) -> Self {
        Self { drag, stiff: drag * seconds(window.end - window.start) > 0.5 }
    }

    #[inline(always)]
    pub fn span(self, h: f32x4) -> Span {
        let [decay, first, second] = self.factors(h);
        Span { h, decay, first, second }
    }

    #[inline(always)]
    fn factors(self, h: f32x4) -> [f32x4; 3] {
        if self.drag == 0.0 {
            return [f32x4::ONE, h, h * h * 0.5];
        }
        if self.stiff {
            return self.stiff_factors(h);
        }
        let x = h * self.drag;
        let second = 0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x * (1.0 / 120.0 - x * (1.0 / 720.0))));
        let first = 1.0 - x * second;
        [1.0 - x * first, first * h, second * h * h]
    }

    #[inline(never)]
    fn stiff_factors(self, h: f32x4) -> [f32x4; 3] {
        let drag = f64::from(self.drag);
        let lanes = h.to_array().map(|h| {
            let lost = -libm::expm1(-drag * f64::from(h));
            [1.0 - lost, lost / drag, (f64::from(h) - lost / drag) / drag]
        });
        [0, 1, 2].map(|factor| lanes.map(|lane| lane[factor] as f32).into())
    }
}

/// What drag does over `h` seconds: e^(−kh), and its first and second integrals.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub h: f32x4,
    decay: f32x4,
    first: f32x4,
    second: f32x4,
}

impl Span {
    /// The body at the end.
    #[inline(always)]
    pub fn after(self, body: Body, acceleration: Vec3x4, steer: Option<&Steer>) -> Body {
        let position = self.moved(body, body.velocity * self.first + acceleration * self.second, steer);
        Body { position, velocity: body.velocity * self.decay + acceleration * self.first }
    }

    /// Where the body would end up with no acceleration.
    #[inline(always)]
    pub fn coast(self, body: Body, steer: Option<&Steer>) -> Vec3x4 {
        self.moved(body, body.velocity * self.first, steer)
    }

    /// How far a unit of acceleration moves the body.
    #[inline(always)]
    pub fn response(self, steer: Option<&Steer>) -> f32x4 {
        steer.map_or(self.second, |steer| self.second * steer.pace)
    }

    #[inline(always)]
    fn moved(self, body: Body, by: Vec3x4, steer: Option<&Steer>) -> Vec3x4 {
        body.position + steer.map_or(by, |steer| by * steer.pace + steer.drift * self.h)
    }
}
