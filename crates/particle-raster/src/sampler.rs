//! Trilinear sampling that stays inside one cell of an atlas. The wgpu back end's shader follows the same rules.

use crate::simd::{Rgba, Uv, floor, floor_to_int, to_fixed_point};
use crate::texture::{Layout, Texture};
use bytemuck::cast;
use glam::{UVec2, Vec2};
use wide::{f32x4, i16x8, i32x4, u16x8, u32x4};

/// Red and blue, then green and alpha, of four pixels, in 8.8 fixed point.
type FixedRgba = [u16x8; 2];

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
        let size = UVec2::from(texture.levels[0].size);
        let cell = texture.cell(uv);
        let extent = cell[1].saturating_sub(cell[0]);
        // A cell holds a whole texel of any level at which it is two texels across.
        let partial_axes = (0..2).filter(|&axis| extent[axis] > 0 && extent[axis] < size[axis]);
        let limits = partial_axes.map(|axis| extent[axis].ilog2().saturating_sub(1));
        let coarsest = limits.fold(texture.levels.len() as u32 - 1, u32::min);
        let texels_per_pixel = (extent.as_vec2() / pixels.max(Vec2::splat(1e-6))).max_element();
        let lod = texels_per_pixel.max(1.0).log2().min(coarsest as f32);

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

/// The 2×2 texels that each of four pixels blends. Each weight is there twice, for two channels.
#[derive(Clone, Copy, Default)]
struct Footprint {
    /// Of the top left texels.
    indices: u32x4,
    /// Out of 256.
    right: u16x8,
    /// Out of 65,535, and times the tap's weight.
    upper: u16x8,
    lower: u16x8,
}

/// Bilinear sampling of one level. Positions are in its texels, whose centres are whole numbers.
struct Tap<'a> {
    words: &'a [u32],
    width: u32,
    /// The position of UV (0, 0), and the offset from there to UV (1, 1).
    origin: Vec2,
    extent: Vec2,
    /// The first and last texels that lie wholly inside the cell.
    first: Vec2,
    last: Vec2,
    /// Its part of the result, out of 65,535.
    weight: f32,
}

impl<'a> Tap<'a> {
    #[inline]
    fn new(texture: &'a Texture, index: usize, [from, to]: [UVec2; 2], weight: f32) -> Self {
        let level = &texture.levels[index];
        let shrink = 1_u32 << index;
        let first = ((from + (shrink - 1)) / shrink).min(UVec2::from(level.size) - 1);
        let last = (to / shrink).saturating_sub(UVec2::ONE).max(first);
        let [from, to] = [from, to].map(|corner| corner.as_vec2() / shrink as f32 - 0.5);
        Self {
            words: &level.words,
            width: level.size[0],
            origin: Vec2::new(from.x, to.y),
            extent: Vec2::new(to.x - from.x, from.y - to.y),
            first: first.as_vec2(),
            last: last.as_vec2(),
            weight: weight * 65_535.0,
        }
    }

    /// The x and y that a UV maps to, clamped to the cell. Every layout is addressed through this.
    #[inline(always)]
    fn position(&self, uv: Uv) -> [f32x4; 2] {
        let along = |coordinate: f32x4, axis: usize| {
            let at = coordinate * self.extent[axis] + self.origin[axis];
            at.fast_max(f32x4::splat(self.first[axis])).fast_min(f32x4::splat(self.last[axis]))
        };
        [along(uv.u, 0), along(uv.v, 1)]
    }

    #[inline(always)]
    fn footprint(&self, uv: Uv) -> Footprint {
        let [x, y] = self.position(uv);
        let column = floor(x);
        let row = floor(y);
        let lower = twice(floor_to_int((y - row) * self.weight));
        Footprint {
            indices: cast((row * self.width as f32 + column).fast_trunc_int()),
            right: twice(floor_to_int((x - column) * 256.0 + 0.5)),
            upper: u16x8::splat(self.weight as u16) - lower,
            lower,
        }
    }

    fn footprints(&self, uvs: &[Uv], scratch: &mut [(Footprint, FixedRgba)]) {
        for (&uv, (footprint, _)) in uvs.iter().zip(scratch) {
            *footprint = self.footprint(uv);
        }
    }

    /// Filters a level in [`Layout::Rgba`].
    #[inline(always)]
    fn filter(&self, footprint: &Footprint) -> FixedRgba {
        let gather = |offset: usize| {
            let pair = |lane: usize| {
                let index = footprint.indices.as_array()[lane] as usize + offset;
                let pair = &self.words[index..index + 2];
                cast::<_, f32x4>([pair[0], pair[1], 0, 0])
            };
            let even = pair(0).interleave_low(pair(2));
            let odd = pair(1).interleave_low(pair(3));
            cast::<_, [u16x8; 2]>([even.interleave_low(odd), even.interleave_high(odd)])
        };
        let [a, b] = gather(0);
        let [c, d] = gather(self.width as usize);
        let Footprint { right, upper, lower, .. } = *footprint;
        let bilinear = |a: u16x8, b: u16x8, c: u16x8, d: u16x8| {
            lerp(a, b, right).mul_keep_high(upper) + lerp(c, d, right).mul_keep_high(lower)
        };
        let low = u16x8::splat(0xff);
        [bilinear(a & low, b & low, c & low, d & low), bilinear(a >> 8, b >> 8, c >> 8, d >> 8)]
    }

    /// Filters a level in a packed layout, and returns the grey and the alpha.
    #[inline(always)]
    fn filter_packed(&self, layout: Layout, uv: Uv) -> [f32x4; 2] {
        let [x, y] = self.position(uv);
        let (x, y) = (to_fixed_point::<8>(x), to_fixed_point::<8>(y));
        let indices = (y >> 8) * i32x4::splat(self.width as i32) + (x >> 8);
        let right = twice(x & i32x4::splat(255));
        let lower = y & i32x4::splat(255);
        let row_weights: i16x8 = cast((256 - lower) | lower << 16);
        let bilinear = |words: u16x8| {
            // Halved, because the dot product is signed.
            let rows: i16x8 = cast(lerp(words & u16x8::splat(255), words >> 8, right) >> 1);
            f32x4::from_i32x4(rows.dot(row_weights)) * (self.weight / (65_535.0 * 255.0 * 128.0 * 256.0))
        };
        if layout == Layout::PackedWhite {
            return [bilinear(self.gather(indices)); 2];
        }
        [bilinear(self.gather(indices << 1)), bilinear(self.gather((indices << 1) + 1))]
    }

    /// An index past the end, which only a UV of NaN gives, reads the last word.
    #[inline(always)]
    fn gather(&self, indices: i32x4) -> u16x8 {
        let [a, b, c, d] = cast::<_, u32x4>(indices).min(u32x4::splat(self.words.len() as u32 - 1)).to_array();
        let word = |index: u32| self.words[index as usize];
        cast(u32x4::from_array([word(a), word(b), word(c), word(d)]))
    }
}

/// Copies a 16-bit value into both halves of its lane.
#[inline(always)]
fn twice(value: i32x4) -> u16x8 {
    cast(value | value << 16)
}

/// Blends bytes into 8.8 fixed point. `weight` is that of `to`, out of 256.
#[inline(always)]
fn lerp(from: u16x8, to: u16x8, weight: u16x8) -> u16x8 {
    from * (u16x8::splat(256) - weight) + to * weight
}

#[inline(always)]
fn add(a: FixedRgba, b: FixedRgba) -> FixedRgba {
    [a[0] + b[0], a[1] + b[1]]
}

#[inline(always)]
fn to_float(color: FixedRgba) -> Rgba {
    let [red_blue, green_alpha] = cast::<_, [u32x4; 2]>(color);
    let low = u32x4::splat(0xffff);
    let unit = |values: u32x4| f32x4::from_i32x4(cast(values)) * (1.0 / 65_280.0);
    [unit(red_blue & low), unit(green_alpha & low), unit(red_blue >> 16), unit(green_alpha >> 16)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::texture::PackedTexture;
    use particle_core::Quad;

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
