//! The colour of a plain quad's pixels. The wgpu back end's shader follows the same rules.

use crate::sampler::{RowScratch, Sampler};
use crate::simd::{Rgba, Uv, splat};
use particle_core::model::Blend;
use particle_core::{Batch, Quad};
use wide::{f32x4, i32x4};

/// Shades a quad that has no material.
pub struct Shader<'a> {
    /// `None` is the disc.
    pub(crate) sampler: Option<&'a Sampler<'a>>,
    /// See [`tints`].
    bottom: f32x4,
    top: f32x4,
    /// Whether it is alpha-blended, rather than added.
    pub(crate) covers: bool,
}

impl<'a> Shader<'a> {
    /// With no sampler, the sprite is the disc.
    #[inline(always)]
    pub fn new(quad: &Quad, batch: &Batch, sampler: Option<&'a Sampler<'a>>) -> Self {
        let [bottom, top] = tints(quad.colors, batch.intensity, batch.additive);
        Self { sampler, bottom, top, covers: batch.blend == Blend::Alpha }
    }

    /// The premultiplied colour of four pixels, given the sprite's texels there. Light may go
    /// past 1.
    ///
    /// The blitters' fast paths pass no UV, which they may do only if the shader [is uniform](Self::is_uniform).
    #[inline(always)]
    pub(crate) fn shade(&self, texel: Rgba, uv: Option<Uv>) -> Rgba {
        let mut tint = splat(self.bottom);
        if let Some(uv) = uv {
            let gradient = splat(self.top - self.bottom);
            (0..4).for_each(|channel| tint[channel] += gradient[channel] * uv.v);
        }
        [texel[0] * tint[0], texel[1] * tint[1], texel[2] * tint[2], texel[3] * tint[3]]
    }

    /// Whether a pixel's colour depends only on its texel, and not on where it is on the quad.
    #[inline(always)]
    pub(crate) fn is_uniform(&self) -> bool {
        self.bottom == self.top
    }

    /// Whether it is a uniform disc, which can be drawn without UVs.
    #[inline(always)]
    pub(crate) fn is_plain_disc(&self) -> bool {
        self.sampler.is_none() && self.is_uniform()
    }

    /// The sprite's texels at four pixels.
    #[inline(always)]
    pub(crate) fn sample(&self, uv: Uv) -> Rgba {
        match self.sampler {
            Some(sampler) => sampler.sample(sampler.layout, uv),
            None => disc_at(uv),
        }
    }

    /// The sprite's texels along a row.
    #[inline(always)]
    pub(crate) fn sample_row(&self, uvs: &[Uv], texels: &mut [Rgba], scratch: &mut RowScratch) {
        match self.sampler {
            Some(sampler) => sampler.sample_row(uvs, texels, scratch),
            None => uvs.iter().zip(texels).for_each(|(&uv, texel)| *texel = disc_at(uv)),
        }
    }

    /// The premultiplied colours at four points, each from (0, 0) at the quad's bottom left to (1, 1) at its top right.
    #[inline(always)]
    pub fn colors_at(&self, [a, b, c, d]: [[f32; 2]; 4]) -> [[f32; 4]; 4] {
        let uv = Uv { u: f32x4::from([a[0], b[0], c[0], d[0]]), v: f32x4::from([a[1], b[1], c[1], d[1]]) };
        bytemuck::cast(f32x4::transpose(self.shade(self.sample(uv), Some(uv))))
    }
}

/// The premultiplied tint along a quad's bottom edge and along its top edge. Red, green and blue are times the
/// intensity, and alpha is less the additive share.
#[inline(always)]
pub(crate) fn tints(colors: [[u8; 4]; 2], intensity: f32, additive: f32) -> [f32x4; 2] {
    let scale = f32x4::from([intensity, intensity, intensity, 1.0 - additive]);
    let tint = |[r, g, b, alpha]: [u8; 4]| {
        let gain = scale * (f32::from(alpha) / (255.0 * 255.0));
        f32x4::from_i32x4(i32x4::from([r.into(), g.into(), b.into(), 255])) * gain
    };
    [tint(colors[0]), tint(colors[1])]
}

/// The default sprite: white, with an alpha that falls evenly from 1 at its centre to 0 at a radius of 1.
#[inline(always)]
pub(crate) fn disc(radius_squared: f32x4) -> Rgba {
    [(f32x4::ONE - radius_squared.sqrt()).fast_max(f32x4::ZERO); 4]
}

#[inline(always)]
pub(crate) fn disc_at(Uv { u, v }: Uv) -> Rgba {
    let (x, y) = (u + u - 1.0, v + v - 1.0);
    disc(x * x + y * y)
}
