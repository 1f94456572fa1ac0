//! Sprites, sampled by the previews' rules: premultiplied, trilinear, and within one cell of a sheet.

use glam::Vec2;
use std::rc::Rc;
use wide::{f32x4, i32x4};

/// Four pixels' red, green, blue and alpha.
pub type Rgba = [f32x4; 4];

/// A sprite and its halvings. Clones share them.
#[derive(Clone)]
pub struct Texture {
    levels: Rc<[Level]>,
    /// A white sprite needs only its alpha, so each texel holds the four alphas that a sample there blends.
    white: bool,
}

struct Level {
    width: usize,
    height: usize,
    texels: Vec<[u8; 4]>,
}

impl Level {
    fn size(&self) -> Vec2 {
        Vec2::new(self.width as f32, self.height as f32)
    }

    /// A texel and those to its right, below it, and both.
    fn square(&self, x: usize, y: usize) -> [[u8; 4]; 4] {
        let at = |x: usize, y: usize| self.texels[y.min(self.height - 1) * self.width + x.min(self.width - 1)];
        [at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)]
    }

    fn generate(width: usize, height: usize, texel: impl Fn(usize, usize) -> [u8; 4]) -> Self {
        Self { width, height, texels: (0..width * height).map(|index| texel(index % width, index / width)).collect() }
    }

    fn halved(&self) -> Option<Self> {
        (self.texels.len() > 1).then(|| {
            Self::generate((self.width / 2).max(1), (self.height / 2).max(1), |x, y| {
                let square = self.square(x * 2, y * 2);
                let mean = |channel: usize| square.iter().map(|texel| f32::from(texel[channel])).sum::<f32>() / 4.0;
                [0, 1, 2, 3].map(|channel| mean(channel).round_ties_even() as u8)
            })
        })
    }
}

impl Texture {
    pub fn new(straight: &[u8], width: usize, height: usize) -> Self {
        let premultiply = |&[r, g, b, a]: &[u8; 4]| {
            [r, g, b, 255].map(|channel| ((u32::from(channel) * u32::from(a) + 127) / 255) as u8)
        };
        let texels: Vec<_> = straight.as_chunks().0.iter().map(premultiply).collect();
        let white = texels.iter().all(|texel| *texel == [texel[3]; 4]);
        let mut levels: Vec<_> = std::iter::successors(Some(Level { width, height, texels }), Level::halved).collect();
        for level in levels.iter_mut().filter(|_| white) {
            *level = Level::generate(level.width, level.height, |x, y| level.square(x, y).map(|texel| texel[3]));
        }
        Self { levels: levels.into(), white }
    }

    /// What a pixel of it costs, in pixels of the disc.
    pub fn cost(&self) -> f32 {
        if self.white { 4.0 } else { 10.0 }
    }

    /// Prepares to sample the cell `uv` for a quad whose sides are this many pixels long.
    pub fn sampler(&self, uv: [u16; 4], sides: Vec2) -> Sampler<'_> {
        let size = self.levels[0].size();
        let [from, to] = [0, 2].map(|at| (Vec2::new(uv[at].into(), uv[at + 1].into()) * size / 65_535.0).round());
        let mut detail = ((to - from) / sides).max_element().max(1.0).log2().min((self.levels.len() - 1) as f32);
        for axis in (0..2).filter(|&axis| to[axis] > from[axis] && to[axis] - from[axis] < size[axis]) {
            // Any coarser, and every texel would hold some of the next cell.
            detail = detail.min((((to[axis] - from[axis]) as u32 / 2).max(1)).ilog2() as f32);
        }
        let tap = |number: usize, weight: f32| {
            let level = &self.levels[number.min(self.levels.len() - 1)];
            let [from, to] = [from, to].map(|corner| corner / (1 << number) as f32);
            let first = from.ceil().min(level.size() - 1.0);
            let (origin, extent) = (Vec2::new(from.x, to.y) - 0.5, Vec2::new(to.x - from.x, from.y - to.y));
            let [origin, extent, first, last] = [origin, extent, first, (to.floor() - 1.0).max(first)]
                .map(|pair| [f32x4::splat(pair.x), f32x4::splat(pair.y)]);
            Tap { level, origin, extent, first, last, weight: f32x4::splat(weight / 255.0) }
        };
        let (level, mix) = (detail as usize, detail.fract());
        Sampler { fine: tap(level, 1.0 - mix), coarse: (mix > 0.0).then(|| tap(level + 1, mix)), white: self.white }
    }
}

pub struct Sampler<'a> {
    fine: Tap<'a>,
    coarse: Option<Tap<'a>>,
    pub white: bool,
}

impl Sampler<'_> {
    /// For a white sprite.
    #[inline(always)]
    pub fn alpha(&self, across: f32x4, up: f32x4) -> f32x4 {
        let fine = self.fine.alpha(across, up);
        if let Some(coarse) = &self.coarse { fine + coarse.alpha(across, up) } else { fine }
    }

    /// For any other.
    #[inline(always)]
    pub fn color(&self, across: f32x4, up: f32x4) -> Rgba {
        let mut sum = [f32x4::ZERO; 4];
        for tap in std::iter::once(&self.fine).chain(&self.coarse) {
            let ([left, top], weights) = tap.locate(across, up);
            let (right, bottom) = ((left + 1.0).fast_min(tap.last[0]), (top + 1.0).fast_min(tap.last[1]));
            for ((x, y), weight) in
                [(left, top), (right, top), (left, bottom), (right, bottom)].into_iter().zip(weights)
            {
                let bytes = tap.gather(x, y);
                (0..4).for_each(|channel| sum[channel] += bytes[channel] * weight);
            }
        }
        sum
    }
}

/// One level, with the quad's place in its texels. Each pair is x and y.
struct Tap<'a> {
    level: &'a Level,
    origin: [f32x4; 2],
    extent: [f32x4; 2],
    /// The first and last texels that lie wholly inside the cell.
    first: [f32x4; 2],
    last: [f32x4; 2],
    /// Its share of the result, over 255.
    weight: f32x4,
}

impl Tap<'_> {
    /// The first of the four texels around a point, and their weights.
    #[inline(always)]
    fn locate(&self, across: f32x4, up: f32x4) -> ([f32x4; 2], [f32x4; 4]) {
        let x = (across * self.extent[0] + self.origin[0]).fast_max(self.first[0]).fast_min(self.last[0]);
        let y = (up * self.extent[1] + self.origin[1]).fast_max(self.first[1]).fast_min(self.last[1]);
        let (left, top) = (x.floor(), y.floor());
        let (right, lower) = (x - left, (y - top) * self.weight);
        let upper = self.weight - lower;
        ([left, top], [upper - upper * right, upper * right, lower - lower * right, lower * right])
    }

    /// The four bytes of a texel in each lane.
    #[inline(always)]
    fn gather(&self, x: f32x4, y: f32x4) -> [f32x4; 4] {
        let [a, b, c, d] = (whole(y) * i32x4::splat(self.level.width as i32) + whole(x)).to_array();
        let texel = |index: i32| self.level.texels.get(index as usize).map_or(0, |&texel| i32::from_le_bytes(texel));
        let words = i32x4::from_array([texel(a), texel(b), texel(c), texel(d)]);
        let byte = |shift: i32| f32x4::from_i32x4((words >> shift) & i32x4::splat(255));
        [byte(0), byte(8), byte(16), byte(24)]
    }

    #[inline(always)]
    fn alpha(&self, across: f32x4, up: f32x4) -> f32x4 {
        let ([left, top], weights) = self.locate(across, up);
        let [a, b, c, d] = self.gather(left, top);
        (a * weights[0] + b * weights[1]) + (c * weights[2] + d * weights[3])
    }
}

/// Rounds numbers from 0 to 65,535. Adding 2²³ leaves the result in the low bits, and is faster than a conversion.
#[inline(always)]
pub fn whole(value: f32x4) -> i32x4 {
    bytemuck::cast::<_, i32x4>(value + 8_388_608.0) & i32x4::splat(0xffff)
}
