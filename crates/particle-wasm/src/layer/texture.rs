//! Sprites, sampled by the previews' rules: premultiplied, trilinear, and within one cell of a sheet.

use glam::Vec2;
use wide::{f32x4, i32x4};

/// Four pixels' red, green, blue and alpha.
pub type Rgba = [f32x4; 4];

/// A sprite and its halvings.
pub struct Texture {
    levels: Vec<Level>,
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
        Self { levels, white }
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
        let tap = |number: usize| {
            let level = &self.levels[number.min(self.levels.len() - 1)];
            let [from, to] = [from, to].map(|corner| corner / (1 << number) as f32);
            let first = from.ceil().min(level.size() - 1.0);
            let (origin, extent) = (Vec2::new(from.x, to.y) - 0.5, Vec2::new(to.x - from.x, from.y - to.y));
            Tap { level, origin, extent, first, last: (to.floor() - 1.0).max(first) }
        };
        Sampler { taps: [tap(detail as usize), tap(detail as usize + 1)], mix: detail.fract(), white: self.white }
    }
}

pub struct Sampler<'a> {
    taps: [Tap<'a>; 2],
    mix: f32,
    white: bool,
}

/// One level, with the quad's place in its texels.
struct Tap<'a> {
    level: &'a Level,
    origin: Vec2,
    extent: Vec2,
    /// The first and last texels that lie wholly inside the cell.
    first: Vec2,
    last: Vec2,
}

impl Sampler<'_> {
    #[inline(always)]
    pub fn sample(&self, across: f32x4, up: f32x4) -> Rgba {
        let mut texel = self.taps[0].sample(across, up, self.white);
        if self.mix > 0.0 {
            let coarse = self.taps[1].sample(across, up, self.white);
            texel = [0, 1, 2, 3].map(|channel| lerp(texel[channel], coarse[channel], self.mix.into()));
        }
        texel.map(|channel| channel * (1.0 / 255.0))
    }
}

impl Tap<'_> {
    #[inline(always)]
    fn sample(&self, across: f32x4, up: f32x4, white: bool) -> Rgba {
        let x = (across * self.extent.x + self.origin.x).fast_max(self.first.x.into()).fast_min(self.last.x.into());
        let y = (up * self.extent.y + self.origin.y).fast_max(self.first.y.into()).fast_min(self.last.y.into());
        let (left, top, width) = (x.floor(), y.floor(), self.level.width as f32);
        let gather = |x: f32x4, y: f32x4| -> i32x4 {
            let indices = (y * width + x).fast_trunc_int().to_array();
            bytemuck::cast(indices.map(|index| self.level.texels.get(index as usize).copied().unwrap_or_default()))
        };
        let byte = |words: i32x4, place: i32| ((words >> (8 * place)) & i32x4::splat(255)).round_float();
        let blend = |[a, b, c, d]: [f32x4; 4]| lerp(lerp(a, b, x - left), lerp(c, d, x - left), y - top);
        if white {
            let squares = gather(left, top);
            return [blend([0, 1, 2, 3].map(|place| byte(squares, place))); 4];
        }
        let (right, bottom) = (x.ceil(), y.ceil());
        let squares = [gather(left, top), gather(right, top), gather(left, bottom), gather(right, bottom)];
        [0, 1, 2, 3].map(|channel| blend(squares.map(|words| byte(words, channel))))
    }
}

#[inline(always)]
fn lerp(from: f32x4, to: f32x4, t: f32x4) -> f32x4 {
    from + (to - from) * t
}
