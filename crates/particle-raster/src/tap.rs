//! Bilinear sampling of one mip level.

use crate::simd::{Rgba, Uv, floor, floor_to_int, to_fixed_point};
use crate::texture::{Layout, Texture};
use bytemuck::cast;
use glam::{UVec2, Vec2};
use wide::{f32x4, i16x8, i32x4, u16x8, u32x4};

/// Red and blue, then green and alpha, of four pixels, in 8.8 fixed point.
pub(crate) type FixedRgba = [u16x8; 2];

/// The 2×2 texels that each of four pixels blends. Each weight is there twice, for two channels.
#[derive(Clone, Copy, Default)]
pub(crate) struct Footprint {
    /// Of the top left texels.
    indices: u32x4,
    /// Out of 256.
    right: u16x8,
    /// Out of 65,535, and times the tap's weight.
    upper: u16x8,
    lower: u16x8,
}

impl Footprint {
    /// The same, `offset` texels further on.
    #[inline(always)]
    pub fn moved(self, offset: i32) -> Self {
        Self { indices: cast(cast::<_, i32x4>(self.indices) + offset), ..self }
    }
}

/// A [`Footprint`] in a packed layout, where one word holds a channel of all four texels.
#[derive(Clone, Copy, Default)]
pub(crate) struct PackedFootprint {
    indices: i32x4,
    /// Out of 256, and there twice, for the two rows.
    right: u16x8,
    /// The upper row's weight and the lower's, out of 256.
    rows: i16x8,
}

impl PackedFootprint {
    /// What a level of 255 blends to.
    pub const ONE: f32 = 255.0 * 128.0 * 256.0;

    /// Neither coordinate may be negative.
    #[inline(always)]
    pub fn new([x, y]: [f32x4; 2], width: u32) -> Self {
        let (x, y) = (to_fixed_point::<8>(x), to_fixed_point::<8>(y));
        let lower = y & i32x4::splat(255);
        // SSE2 multiplies 32-bit lanes slowly, and a row's number fits in 16 bits.
        let row_starts = cast::<_, i16x8>(y >> 8_i32).dot(cast(i32x4::splat(width as i32)));
        Self {
            indices: row_starts + (x >> 8),
            right: twice(x & i32x4::splat(255)),
            rows: cast((256 - lower) | lower << 16),
        }
    }

    /// Filters texels of one word each, `offset` texels further on. The result is out of [`ONE`](Self::ONE).
    #[inline(always)]
    pub fn filter(&self, words: &[u32], offset: i32) -> f32x4 {
        let Some(words) = self.fetch(words, offset) else { return f32x4::ZERO };
        self.blend(cast(words))
    }

    /// The same, for texels of two words each.
    #[inline(always)]
    pub fn filter_pairs(&self, pairs: &[[u32; 2]], offset: i32) -> [f32x4; 2] {
        let Some(pairs) = self.fetch(pairs, offset) else { return [f32x4::ZERO; 2] };
        let [firsts, seconds] = unzip(|lane| pairs[lane]);
        [self.blend(firsts), self.blend(seconds)]
    }

    /// `None` if any is past the end, which only a position of NaN gives.
    #[inline(always)]
    fn fetch<T: Copy>(&self, texels: &[T], offset: i32) -> Option<[T; 4]> {
        let texel = |lane: usize| texels.get(self.indices.as_array()[lane].wrapping_add(offset) as u32 as usize);
        let [a, b, c, d] = [texel(0)?, texel(1)?, texel(2)?, texel(3)?];
        Some([*a, *b, *c, *d])
    }

    #[inline(always)]
    fn blend(&self, words: u16x8) -> f32x4 {
        // Halved, because the dot product is signed.
        let rows: i16x8 = cast(lerp(words & u16x8::splat(255), words >> 8, self.right) >> 1);
        f32x4::from_i32x4(rows.dot(self.rows))
    }
}

/// Bilinear sampling of one level. Positions are in its texels, whose centres are whole numbers.
pub(crate) struct Tap<'a> {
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
    pub fn new(texture: &'a Texture, index: usize, [from, to]: [UVec2; 2], weight: f32) -> Self {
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
    pub fn position(&self, uv: Uv) -> [f32x4; 2] {
        let along = |coordinate: f32x4, axis: usize| {
            let at = coordinate * self.extent[axis] + self.origin[axis];
            at.fast_max(f32x4::splat(self.first[axis])).fast_min(f32x4::splat(self.last[axis]))
        };
        [along(uv.u, 0), along(uv.v, 1)]
    }

    #[inline(always)]
    pub fn footprint(&self, uv: Uv) -> Footprint {
        self.footprint_at(self.position(uv))
    }

    #[inline(always)]
    pub fn footprint_at(&self, [x, y]: [f32x4; 2]) -> Footprint {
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

    #[inline(always)]
    pub fn packed_footprint_at(&self, position: [f32x4; 2]) -> PackedFootprint {
        PackedFootprint::new(position, self.width)
    }

    /// How many texels further on `other` reads, if its cell is this one's moved by whole texels. One footprint then
    /// serves both.
    #[inline]
    pub fn offset_to(&self, other: &Self) -> Option<i32> {
        let moved = other.first - self.first;
        let is_same = other.extent == self.extent && other.origin - self.origin == moved;
        (is_same && other.last - self.last == moved).then(|| moved.y as i32 * self.width as i32 + moved.x as i32)
    }

    pub fn footprints(&self, uvs: &[Uv], scratch: &mut [(Footprint, FixedRgba)]) {
        for (&uv, (footprint, _)) in uvs.iter().zip(scratch) {
            *footprint = self.footprint(uv);
        }
    }

    /// Filters a level in [`Layout::Rgba`].
    #[inline(always)]
    pub fn filter(&self, footprint: &Footprint) -> FixedRgba {
        let gather = |offset: usize| {
            unzip(
                #[inline(always)]
                |lane| {
                    let index = footprint.indices.as_array()[lane] as usize + offset;
                    let pair = &self.words[index..index + 2];
                    [pair[0], pair[1]]
                },
            )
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
    pub fn filter_packed(&self, layout: Layout, uv: Uv) -> [f32x4; 2] {
        let footprint = self.packed_footprint_at(self.position(uv));
        let indices = footprint.indices;
        let scale = self.weight / (65_535.0 * PackedFootprint::ONE);
        let bilinear = |words: u16x8| footprint.blend(words) * scale;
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

/// The first words of four pairs, and their second words.
#[inline(always)]
fn unzip(pair_of: impl Fn(usize) -> [u32; 2]) -> [u16x8; 2] {
    let widened = |[first, second]: [u32; 2]| cast::<_, f32x4>([first, second, 0, 0]);
    let even = widened(pair_of(0)).interleave_low(widened(pair_of(2)));
    let odd = widened(pair_of(1)).interleave_low(widened(pair_of(3)));
    cast([even.interleave_low(odd), even.interleave_high(odd)])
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
pub(crate) fn to_float(color: FixedRgba) -> Rgba {
    let [red_blue, green_alpha] = cast::<_, [u32x4; 2]>(color);
    let low = u32x4::splat(0xffff);
    let unit = |values: u32x4| f32x4::from_i32x4(cast(values)) * (1.0 / 65_280.0);
    [unit(red_blue & low), unit(green_alpha & low), unit(red_blue >> 16), unit(green_alpha >> 16)]
}
