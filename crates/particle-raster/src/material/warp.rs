//! The pass that takes a quad's UVs to its cell's, and bends them.

use super::fragments::Fragments;
use crate::simd::{Uv, off_whole};
use particle_core::Shading;
use wide::f32x4;

/// The wave is this many times [`arch`]. Its weights take the factor instead.
const WAVE: f32 = 16.0;

#[inline(never)]
pub(super) fn apply(fragments: &mut Fragments, amount: f32, shading: &Shading) {
    let fragments = fragments.queued();
    if shading.span != [0.0, 1.0] {
        let [bottom, top] = shading.span;
        fragments.iter_mut().for_each(|fragment| fragment.uv.v = fragment.uv.v * (top - bottom) + bottom);
    }
    if amount == 0.0 {
        return;
    }
    // Each wave waits for the one before, so each has a loop of its own. The texel is free to hold them.
    let phase = shading.warp_phase;
    for fragment in &mut *fragments {
        let Uv { u, v } = fragment.uv;
        fragment.texel[0] = arch(v * 1.3 + u * 0.4 - phase);
    }
    for fragment in &mut *fragments {
        let Uv { u, v } = fragment.uv;
        fragment.texel[1] = arch(u * 1.7 - v * 0.9 + phase + fragment.texel[0] * (0.2 * WAVE));
    }
    for fragment in &mut *fragments {
        let Uv { u, v } = fragment.uv;
        fragment.texel[2] = arch(v * 2.9 - u * 1.1 - 2.0 * phase + fragment.texel[1] * (0.2 * WAVE));
    }
    let gain = amount * 4.0 * WAVE;
    for fragment in fragments {
        let Uv { u, v } = fragment.uv;
        let [slow, cross, fast, _] = fragment.texel;
        fragment.uv.u = u + (slow * (0.6 * gain) + fast * (0.4 * gain)) * (u - u * u);
        fragment.uv.v = v + (cross * (0.7 * gain) + fast * (0.3 * gain)) * (v - v * v);
    }
}

#[inline(always)]
fn arch(cycles: f32x4) -> f32x4 {
    let x = off_whole(cycles);
    x * (0.5 - x.abs())
}
