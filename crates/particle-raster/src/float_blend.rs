//! Blending as an engine's float target does it, with no limit at white.

use crate::pixmap::{Blender, blend};
use crate::simd::Rgba;
use particle_core::model::Blend;
use particle_core::{Batch, MeshBatch};
use wide::f32x4;

/// How one batch's colours go into a float target.
#[derive(Clone, Copy)]
pub struct FloatBlend {
    /// Whether the target holds linear light, rather than sRGB.
    linear: bool,
    /// From a source's alpha to its opacity, which is without the additive share taken off.
    to_opacity: f32,
    /// 1 if a source's alpha dims the picture, and else 0.
    cover: f32,
}

impl FloatBlend {
    /// A `linear` target holds linear light, and any other holds sRGB.
    pub fn new(batch: &Batch, linear: bool) -> Self {
        Self::of(batch.blend, batch.additive, linear)
    }

    pub(crate) fn of_mesh(batch: &MeshBatch, linear: bool) -> Self {
        Self::of(batch.blend, batch.additive, linear)
    }

    fn of(blend: Blend, additive: f32, linear: bool) -> Self {
        Self { linear, to_opacity: 1.0 / (1.0 - additive), cover: (blend == Blend::Alpha).into() }
    }

    #[inline(always)]
    pub(crate) fn blend(self, block: &mut Rgba, mut source: Rgba) {
        if self.linear {
            let opacity = source[3] * self.to_opacity;
            let to_straight = 1.0 / opacity.fast_max(f32x4::splat(1e-6));
            (0..3).for_each(|channel| source[channel] = decode(source[channel] * to_straight) * opacity);
        }
        source[3] *= f32x4::splat(self.cover);
        let kept = 1.0 - source[3];
        (0..4).for_each(|channel| block[channel] = block[channel] * kept + source[channel]);
    }
}

/// Into a float target if there is a `float`. It decides at each block, for paths that are not worth having twice.
#[inline(always)]
pub(crate) fn blender_of(float: Option<FloatBlend>) -> impl Blender {
    #[inline(always)]
    move |block: &mut Rgba, source, covers| match float {
        Some(float) => float.blend(block, source),
        None => blend(block, source, covers),
    }
}

/// From sRGB to linear light, to within 0.06%. Above 1 it goes on in a straight line, as in the three.js player, so
/// that an intensity of 16 gives 16 times white.
#[inline(always)]
fn decode(srgb: f32x4) -> f32x4 {
    let shown = srgb.fast_min(f32x4::ONE);
    let base = (shown + 0.055) * (1.0 / 1.055);
    let root = base.sqrt();
    // The cubic is a least-squares fit to the root's power of 0.8.
    let curve = base * base * (((root * 0.096_458_92 - 0.330_543_6) * root + 1.178_659) * root + 0.055_425_696);
    shown.simd_le(f32x4::splat(0.040_45)).select(shown * (1.0 / 12.92), curve) + (srgb - shown)
}
