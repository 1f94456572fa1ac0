//! Trilinear sampling that stays inside one cell of an atlas. The wgpu back end's shader follows the same rules.

use crate::simd::{Rgba, Uv};
use crate::tap::{FixedRgba, Footprint, Tap, to_float};
use crate::texture::{Layout, Texture};
use glam::Vec2;

/// Samples one cell of a texture at one level of detail.
pub struct Sampler<'a> {
    fine: Tap<'a>,
    coarse: Option<Tap<'a>>,
    pub(crate) layout: Layout,
}

impl<'a> Sampler<'a> {
    /// Chooses the level of detail for a whole quad, from its width and height in pixels.
    #[inline]
    pub(crate) fn new(texture: &'a Texture, uv: [u16; 4], pixels: Vec2) -> Self {
        let cell = texture.cell(uv);
        let extent = cell[1].saturating_sub(cell[0]);
        let texels_per_pixel = (extent.as_vec2() / pixels.max(Vec2::splat(1e-6))).max_element();
        let lod = texels_per_pixel.max(1.0).log2().min(texture.coarsest_level(extent) as f32);

        let level = lod as usize;
        let fraction = lod - level as f32;
        Self {
            fine: Tap::new(texture, level, cell, 1.0 - fraction),
            coarse: (fraction > 0.0).then(|| Tap::new(texture, level + 1, cell, fraction)),
            layout: texture.layout,
        }
    }

    /// Samples just one mip level, whatever the quad's size.
    #[inline]
    pub fn at_level(texture: &'a Texture, uv: [u16; 4], level: usize) -> Self {
        Self { fine: Tap::new(texture, level, texture.cell(uv), 1.0), coarse: None, layout: texture.layout }
    }

    /// `layout` is the sampler's own. A caller that passes a constant gets a loop with only that case in it.
    #[inline(always)]
    pub(crate) fn sample(&self, layout: Layout, uv: Uv) -> Rgba {
        if layout == Layout::Rgba {
            let mut sum = self.fine.filter(&self.fine.footprint(uv));
            if let Some(coarse) = &self.coarse {
                sum = add(sum, coarse.filter(&coarse.footprint(uv)));
            }
            return to_float(sum);
        }
        let [mut grey, mut alpha] = self.fine.filter_packed(layout, uv);
        if let Some(coarse) = &self.coarse {
            let more = coarse.filter_packed(layout, uv);
            grey += more[0];
            alpha += more[1];
        }
        [grey, grey, grey, alpha]
    }

    /// Does what [`sample`](Self::sample) does for a row of an RGBA texture, one step at a time. On a long row that is
    /// faster, since in a single loop each step waits for the one before.
    pub(crate) fn sample_row(&self, uvs: &[Uv], texels: &mut [Rgba], scratch: &mut RowScratch) {
        debug_assert_eq!(self.layout, Layout::Rgba);
        let scratch = scratch.with_length(uvs.len());
        self.fine.footprints(uvs, scratch);
        for (footprint, sum) in &mut *scratch {
            *sum = self.fine.filter(footprint);
        }
        if let Some(coarse) = &self.coarse {
            coarse.footprints(uvs, scratch);
            for (footprint, sum) in &mut *scratch {
                *sum = add(*sum, coarse.filter(footprint));
            }
        }
        for (texel, (_, sum)) in texels.iter_mut().zip(scratch) {
            *texel = to_float(*sum);
        }
    }
}

/// The working memory of [`Sampler::sample_row`].
#[derive(Default)]
pub(crate) struct RowScratch(Vec<(Footprint, FixedRgba)>);

impl RowScratch {
    #[inline(always)]
    fn with_length(&mut self, length: usize) -> &mut [(Footprint, FixedRgba)] {
        if self.0.len() < length {
            self.0.resize(length, Default::default());
        }
        &mut self.0[..length]
    }
}

#[inline(always)]
fn add(a: FixedRgba, b: FixedRgba) -> FixedRgba {
    [a[0] + b[0], a[1] + b[1]]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::texture::PackedTexture;
    use particle_core::Quad;
    use wide::f32x4;

    const RIGHT_HALF: [u16; 4] = [32_768, 0, 65_535, 65_535];

    fn texture(texel: impl Fn(u8, u8) -> [u8; 4]) -> Texture {
        let texels = (0..12).flat_map(|y| (0..32).map(move |x| (x, y)));
        Texture::new([32, 12], texels.map(|(x, y)| u32::from_ne_bytes(texel(x, y))).collect())
    }

    fn noise(x: u8, y: u8) -> u8 {
        x.wrapping_mul(73) ^ y.wrapping_mul(151)
    }

    /// A grid that runs a little past the quad's edges.
    fn uvs() -> Vec<Uv> {
        let at = |step: u8| f32::from(step) / 23.0 - 0.04;
        let row = |v| (0..26).map(move |u| Uv { u: f32x4::from([0.0, 0.01, 0.02, 0.03]) + at(u), v: at(v).into() });
        (0..26).flat_map(row).collect()
    }

    #[test]
    fn a_packed_texture_samples_as_the_plain_one_does() {
        let white: fn(u8, u8) -> [u8; 4] = |x, y| [255, 255, 255, noise(x, y)];
        let grey: fn(u8, u8) -> [u8; 4] = |x, y| [noise(y, x), noise(y, x), noise(y, x), noise(x, y)];
        for (texel, layout) in [(white, Layout::PackedWhite), (grey, Layout::PackedGrey)] {
            let plain = texture(texel);
            let packed = PackedTexture::new(texture(texel));
            for (cell, pixels) in [(Quad::WHOLE, 90.0), (Quad::WHOLE, 7.0), (RIGHT_HALF, 5.0)] {
                let [plain, packed] =
                    [&plain, &packed.0].map(|texture| Sampler::new(texture, cell, Vec2::splat(pixels)));
                for uv in uvs() {
                    for (a, b) in plain.sample(Layout::Rgba, uv).into_iter().zip(packed.sample(layout, uv)) {
                        assert!((a - b).abs().simd_lt(f32x4::splat(1.0 / 255.0)).all(), "{layout:?}: {a} and {b}");
                    }
                }
            }
        }
    }

    #[test]
    fn a_row_is_the_same_as_its_samples() {
        let texture = texture(|x, y| [noise(x, y), noise(y, x), x, noise(x, x)]);
        let sampler = Sampler::new(&texture, Quad::WHOLE, Vec2::splat(11.0));
        let mut row = vec![Rgba::default(); uvs().len()];
        sampler.sample_row(&uvs(), &mut row, &mut RowScratch::default());
        assert_eq!(row, uvs().into_iter().map(|uv| sampler.sample(Layout::Rgba, uv)).collect::<Vec<_>>());
    }

    #[test]
    fn a_cell_takes_nothing_from_its_neighbour_at_any_size() {
        let texture = texture(|x, _| if x < 16 { [255, 0, 0, 255] } else { [0, 255, 0, 255] });
        for pixels in [0.0, 1.0, 3.0, 16.0, 500.0] {
            let sampler = Sampler::new(&texture, RIGHT_HALF, Vec2::splat(pixels));
            for uv in uvs() {
                let [red, green, ..] = sampler.sample(Layout::Rgba, uv);
                assert!(red == f32x4::ZERO && green.simd_gt(f32x4::splat(0.999)).all(), "{pixels} pixels");
            }
        }
    }
}
