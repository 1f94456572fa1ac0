//! Exact motion under a constant acceleration and drag.

use super::clock::Window;
use crate::math::seconds;
use crate::persist::{persist, persist_plainly};
use crate::simd::{Vec3x4, four};
use wide::f32x4;

/// The largest product of drag and time for which the series is accurate.
const SERIES_LIMIT: f32 = 0.5;

/// What acts on four particles throughout a window.
#[derive(Clone, Copy)]
pub(super) struct Steer {
    /// The multiple of its velocity that a particle moves at.
    pub speed_scale: f32x4,
    /// A velocity that carries it besides its own.
    pub drift: Vec3x4,
    /// Each particle's own drag, in place of its emitter's.
    pub drag: Option<f32x4>,
}

persist!(Steer { speed_scale, drift, drag });
persist_plainly!(Body);
persist!(Integrator { drag, stiff });

impl Default for Steer {
    fn default() -> Self {
        Self { speed_scale: f32x4::ONE, drift: Vec3x4::default(), drag: None }
    }
}

#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Body {
    pub position: Vec3x4,
    pub velocity: Vec3x4,
}

impl Body {
    /// This in the lanes of `mask`, and `other` in the rest.
    #[inline(always)]
    pub fn select(self, mask: f32x4, other: Self) -> Self {
        Self {
            position: self.position.select(mask, other.position),
            velocity: self.velocity.select(mask, other.velocity),
        }
    }

    /// The same, with the velocity that it travels at.
    #[inline(always)]
    pub fn travelling(self, steer: &Steer) -> Self {
        Self { velocity: self.velocity * steer.speed_scale + steer.drift, ..self }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Integrator {
    drag: f32,
    /// Drag too strong for the series over a whole window.
    stiff: bool,
}

impl Integrator {
    pub fn new(drag: f32, window: Window) -> Self {
        Self { drag, stiff: drag * seconds(window.end - window.start) > SERIES_LIMIT }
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
            return exact_factors(self.drag.into(), h);
        }
        series_factors(self.drag.into(), h)
    }
}

#[inline(always)]
fn series_factors(drag: f32x4, h: f32x4) -> [f32x4; 3] {
    let x = h * drag;
    let second = 0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x * (1.0 / 120.0 - x * (1.0 / 720.0))));
    let first = 1.0 - x * second;
    [1.0 - x * first, first * h, second * h * h]
}

#[inline(never)]
fn exact_factors(drag: f32x4, h: f32x4) -> [f32x4; 3] {
    let lanes = four(|lane| {
        let drag = f64::from(drag.as_array()[lane]);
        let h = f64::from(h.as_array()[lane]);
        let lost = -libm::expm1(-drag * h);
        [1.0 - lost, lost / drag, (h - lost / drag) / drag]
    });
    [0, 1, 2].map(|factor| lanes.map(|lane| lane[factor] as f32).into())
}

/// Each lane chooses its own method, so that a particle's bits do not depend on which others share its block.
#[inline(never)]
fn per_lane_factors(drag: f32x4, h: f32x4) -> [f32x4; 3] {
    let series = series_factors(drag, h);
    let stiff = (drag * h).simd_gt(f32x4::splat(SERIES_LIMIT));
    if !stiff.any() {
        return series;
    }
    let exact = exact_factors(drag, h);
    [0, 1, 2].map(|factor| stiff.select(exact[factor], series[factor]))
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
        let Self { decay, first, second, .. } = self.with_own_drag(steer);
        let position = self.moved(body, body.velocity * first + acceleration * second, steer);
        Body { position, velocity: body.velocity * decay + acceleration * first }
    }

    /// Where the body would end up with no acceleration.
    #[inline(always)]
    pub fn coast(self, body: Body, steer: Option<&Steer>) -> Vec3x4 {
        self.moved(body, body.velocity * self.with_own_drag(steer).first, steer)
    }

    /// How far a unit of acceleration moves the body.
    #[inline(always)]
    pub fn response(self, steer: Option<&Steer>) -> f32x4 {
        let second = self.with_own_drag(steer).second;
        steer.map_or(second, |steer| second * steer.speed_scale)
    }

    /// The same time under the particles' own drag, if they have one.
    #[inline(always)]
    fn with_own_drag(self, steer: Option<&Steer>) -> Self {
        let Some(drag) = steer.and_then(|steer| steer.drag) else { return self };
        let [decay, first, second] = per_lane_factors(drag, self.h);
        Self { h: self.h, decay, first, second }
    }

    #[inline(always)]
    fn moved(self, body: Body, by: Vec3x4, steer: Option<&Steer>) -> Vec3x4 {
        body.position + steer.map_or(by, |steer| by * steer.speed_scale + steer.drift * self.h)
    }
}
