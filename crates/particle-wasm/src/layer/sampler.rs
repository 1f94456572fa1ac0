//! Samples a sprite by the previews' rules: trilinear, and within one cell of a sheet.

use super::texture::{Kind, Texture};
use bytemuck::cast;
use glam::Vec2;
use wide::{f32x4, i16x8, i32x4, u16x8, u32x4};

/// Four pixels' red, green, blue and alpha.
pub type Rgba = [f32x4; 4];

pub struct Sampler<'a> {
    fine: Tap<'a>,
    coarse: Option<Tap<'a>>,
    pub kind: Kind,
}

impl<'a> Sampler<'a> {
    /// For the cell `uv`, on a quad whose sides are this many pixels long.
    pub fn new(texture: &'a Texture, uv: [u16; 4], sides: Vec2) -> Self {
        let (size, coarsest) = (texture.levels[0].size(), texture.levels.len() - 1);
        let [from, to] = [0, 2].map(|at| (Vec2::new(uv[at].into(), uv[at + 1].into()) * size / 65_535.0).round());
        let mut detail = ((to - from) / sides).max_element().max(1.0).log2().min(coarsest as f32);
        for axis in (0..2).filter(|&axis| to[axis] > from[axis] && to[axis] - from[axis] < size[axis]) {
            // Any coarser, and every texel would hold some of the next cell.
            detail = detail.min(((to[axis] - from[axis]) as u32 / 2).max(1).ilog2() as f32);
        }
        let tap = |number: usize, weight: f32| {
            let level = &texture.levels[number.min(coarsest)];
            let [from, to] = [from, to].map(|corner| corner / (1 << number) as f32);
            let first = from.ceil().min(level.size() - 1.0);
            let (origin, extent) = (Vec2::new(from.x, to.y) - 0.5, Vec2::new(to.x - from.x, from.y - to.y));
            let [origin, extent, first, last] = [origin, extent, first, (to.floor() - 1.0).max(first)]
                .map(|pair| [f32x4::splat(pair.x * 256.0), f32x4::splat(pair.y * 256.0)]);
            let (width, weight) = (i32x4::splat(level.width as i32), f32x4::splat(weight / (255.0 * 128.0 * 256.0)));
            Tap { words: &level.texels, width, origin, extent, first, last, weight }
        };
        let (level, mix) = (detail as usize, detail.fract());
        Self { fine: tap(level, 1.0 - mix), coarse: (mix > 0.0).then(|| tap(level + 1, mix)), kind: texture.kind }
    }

    /// `kind` is its own, given apart so that a caller's constant leaves only one case in its loop.
    #[inline(always)]
    pub fn sample(&self, kind: Kind, across: f32x4, up: f32x4) -> Rgba {
        let mut sum = self.fine.sample(kind, across, up);
        if let Some(coarse) = &self.coarse {
            let [r, g, b, a] = coarse.sample(kind, across, up);
            sum = [sum[0] + r, sum[1] + g, sum[2] + b, sum[3] + a];
        }
        sum
    }
}

/// One level, with the quad's place in it. Each pair is x and y, in 256ths of a texel.
struct Tap<'a> {
    words: &'a [[u8; 4]],
    width: i32x4,
    origin: [f32x4; 2],
    extent: [f32x4; 2],
    /// The first and last texels that lie wholly inside the cell.
    first: [f32x4; 2],
    last: [f32x4; 2],
    /// Its share of the result, over the fixed point's 1.
    weight: f32x4,
}

impl Tap<'_> {
    /// Works on two 16-bit values in each lane.
    #[inline(always)]
    fn sample(&self, kind: Kind, across: f32x4, up: f32x4) -> Rgba {
        let x = whole((across * self.extent[0] + self.origin[0]).fast_max(self.first[0]).fast_min(self.last[0]));
        let y = whole((up * self.extent[1] + self.origin[1]).fast_max(self.first[1]).fast_min(self.last[1]));
        let (index, right, lower) = ((y >> 8) * self.width + (x >> 8), x & i32x4::splat(255), y & i32x4::splat(255));
        let (right, rows): (u16x8, i16x8) = (cast(right | right << 16), cast((256 - lower) | lower << 16));
        let along = |a: u16x8, b: u16x8| (a * (u16x8::splat(256) - right) + b * right) >> 1;
        let down = |pairs: u16x8| f32x4::from_i32x4(cast::<_, i16x8>(pairs).dot(rows)) * self.weight;
        let even = |words: u16x8| words & u16x8::splat(255);
        let packed = |words: u16x8| down(along(even(words), words >> 8));
        match kind {
            Kind::White => [packed(self.gather(index)); 4],
            Kind::Grey => {
                let shade = packed(self.gather(index << 1));
                [shade, shade, shade, packed(self.gather((index << 1) + 1))]
            }
            Kind::Color => {
                let (a, b) = (self.gather(index), self.gather(index + 1));
                let (c, d) = (self.gather(index + self.width), self.gather(index + self.width + 1));
                let (red, blue) = unzip(along(even(a), even(b)), along(even(c), even(d)));
                let (green, alpha) = unzip(along(a >> 8, b >> 8), along(c >> 8, d >> 8));
                [down(red), down(green), down(blue), down(alpha)]
            }
        }
    }

    /// An index past the end has no weight, and may read anything.
    #[inline(always)]
    fn gather(&self, indices: i32x4) -> u16x8 {
        let [a, b, c, d] = cast::<_, u32x4>(indices).min(u32x4::splat(self.words.len() as u32 - 1)).to_array();
        let word = |index: u32| u32::from_le_bytes(self.words[index as usize]);
        cast(u32x4::from_array([word(a), word(b), word(c), word(d)]))
    }
}

/// Pairs the first value in each lane of `upper` with that of `lower`, and then the second ones.
#[inline(always)]
fn unzip(upper: u16x8, lower: u16x8) -> (u16x8, u16x8) {
    let (upper, lower, low): (u32x4, u32x4, _) = (cast(upper), cast(lower), u32x4::splat(0xffff));
    (cast(upper & low | lower << 16), cast(upper >> 16 | lower & !low))
}

/// Rounds numbers from 0 to 2²². Adding 2²³ leaves the result in the low bits, and is faster than a conversion.
#[inline(always)]
pub fn whole(value: f32x4) -> i32x4 {
    cast::<_, i32x4>(value + 8_388_608.0) & i32x4::splat(0x7f_ffff)
}
