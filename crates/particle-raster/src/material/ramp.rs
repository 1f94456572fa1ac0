//! The pass that colours texels by their brightness.

use super::fragments::Fragments;
use glam::Vec3;
use particle_core::MaterialParams;
use particle_core::limits::RAMP_STOPS;
use wide::f32x4;

/// The change from one stop to the next, which adds `slope` times the brightness, clamped from `low` to `high`.
#[derive(Clone, Copy, Default)]
struct Step {
    low: f32x4,
    high: f32x4,
    slope: [f32x4; 3],
}

/// Replaces each texel's red, green and blue with the ramp's straight colour.
#[inline(never)]
pub(super) fn apply(fragments: &mut Fragments, params: &MaterialParams, antialias: f32) {
    // With a fixed count, the inner loop is unrolled.
    match params.ramp_stops as usize {
        ..=2 => apply_steps::<1>(fragments, params, antialias),
        3 => apply_steps::<2>(fragments, params, antialias),
        4 => apply_steps::<3>(fragments, params, antialias),
        5 => apply_steps::<4>(fragments, params, antialias),
        _ => apply_steps::<{ RAMP_STOPS - 1 }>(fragments, params, antialias),
    }
}

#[inline(always)]
fn apply_steps<const COUNT: usize>(fragments: &mut Fragments, params: &MaterialParams, antialias: f32) {
    let mut steps = [Step::default(); COUNT];
    let mut base = Vec3::from_slice(&params.ramp[0]);
    for (step, pair) in steps.iter_mut().zip(params.ramp[..params.ramp_stops as usize].windows(2)) {
        let (before, stop) = (pair[0], pair[1]);
        let start = if params.ramp_steps != 0.0 { stop[3] } else { before[3] };
        let width = (stop[3] - start).max(antialias);
        let low = (start + stop[3] - width) / 2.0;
        let slope = (Vec3::from_slice(&stop) - Vec3::from_slice(&before)) / width;
        *step = Step { low: low.into(), high: (low + width).into(), slope: slope.to_array().map(f32x4::splat) };
        base -= slope * low;
    }
    let base = base.to_array().map(f32x4::splat);
    fragments.each(|fragment| {
        let mut color = base;
        for step in &steps {
            let brightness = fragment.texel[0].fast_max(step.low).fast_min(step.high);
            (0..3).for_each(|channel| color[channel] += step.slope[channel] * brightness);
        }
        fragment.texel[..3].copy_from_slice(&color);
    });
}
