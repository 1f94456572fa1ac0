//! The pass that colours texels by their brightness.

use super::fragments::Fragments;
use crate::simd::saturate;
use particle_core::MaterialParams;
use particle_core::limits::RAMP_STOPS;
use wide::f32x4;

/// The change from one stop to the next. Its weight is brightness × `scale` + `offset`, saturated.
#[derive(Clone, Copy, Default)]
struct Step {
    scale: f32x4,
    offset: f32x4,
    change: [f32x4; 3],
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
    for (step, pair) in steps.iter_mut().zip(params.ramp[..params.ramp_stops as usize].windows(2)) {
        let (before, stop) = (pair[0], pair[1]);
        let start = if params.ramp_steps != 0.0 { stop[3] } else { before[3] };
        let scale = 1.0 / (stop[3] - start).max(antialias);
        let change = |channel: usize| f32x4::splat(stop[channel] - before[channel]);
        step.scale = scale.into();
        step.offset = (0.5 - (start + stop[3]) / 2.0 * scale).into();
        step.change = [change(0), change(1), change(2)];
    }
    let [red, green, blue, _] = params.ramp[0];
    fragments.each(|fragment| {
        let brightness = fragment.texel[0];
        let mut color = [f32x4::splat(red), f32x4::splat(green), f32x4::splat(blue)];
        for step in &steps {
            let weight = saturate(brightness * step.scale + step.offset);
            (0..3).for_each(|channel| color[channel] += step.change[channel] * weight);
        }
        fragment.texel[..3].copy_from_slice(&color);
    });
}
