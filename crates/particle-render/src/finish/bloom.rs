//! The halo of light that is beyond white.
//!
//! That light is halved again and again, and the levels are summed on the way back up. Each halving weighs six pixels,
//! which keeps a halo's shape steady as its source moves between pixels.

use glam::{Vec3A, Vec4};

/// The most light beyond white that a pixel gives, which it nears gradually. More would turn one hot spark into a sun.
const MOST_EXCESS: f32 = 1.5;
/// The light is shared among blurs of this many sizes, each twice the last. The wider get more, since the narrow
/// mostly fall on the source itself.
const OCTAVES: f32 = 6.0;
/// The narrowest is this fraction of the picture, so that a halo looks the same at any resolution.
const NARROWEST: f32 = 1.0 / 160.0;
/// The light of a halo of strength 1, against that of its source.
const GAIN: f32 = 16.0;

/// Red, green and blue, in rows from the top.
pub(super) struct Level {
    size: [usize; 2],
    pub pixels: Vec<Vec3A>,
}

/// `None` if no pixel is beyond white. `pixels` are premultiplied, and hold the effect alone: with a light background
/// counted in, any glimmer would bloom.
pub(super) fn halo(pixels: &[[f32; 4]], size: [usize; 2], strength: f32) -> Option<Level> {
    if !pixels.iter().any(|&[r, g, b, _]| r.max(g).max(b) > 1.001) {
        return None;
    }
    let narrowest = size[0].max(size[1]) as f32 * NARROWEST;
    // The share of the light that is in the levels up to this one, where level 1 is half the size of the picture.
    let share = |level: usize| ((level as f32 - narrowest.log2() + 1.0) / OCTAVES).clamp(0.0, 1.0).powf(1.4);
    let weight = |level: usize| (share(level) - if level > 1 { share(level - 1) } else { 0.0 }) * strength * GAIN;

    let mut levels = vec![Level::halving(size, |index| excess(pixels[index]))];
    while share(levels.len()) < 1.0 {
        let last = &levels[levels.len() - 1];
        levels.push(Level::halving(last.size, |index| last.pixels[index]));
    }
    let mut sum: Option<Level> = None;
    for (index, mut level) in levels.into_iter().enumerate().rev() {
        let weight = weight(index + 1);
        level.pixels.iter_mut().for_each(|pixel| *pixel *= weight);
        if let Some(coarser) = sum {
            level.pixels.iter_mut().zip(coarser.doubled(level.size).pixels).for_each(|(pixel, more)| *pixel += more);
        }
        sum = Some(level);
    }
    sum.map(|sum| sum.doubled(size))
}

/// It has the pixel's hue, so a core that is clipped to white still gets a coloured halo.
#[inline]
fn excess(pixel: [f32; 4]) -> Vec3A {
    let color = Vec3A::from_vec4(Vec4::from(pixel));
    let peak = color.max_element();
    if peak <= 1.0 {
        return Vec3A::ZERO;
    }
    let hue = color / peak;
    // Squared, since sRGB values added over a dark scene look paler than the light that they stand for.
    hue * hue * (MOST_EXCESS * (peak - 1.0) / (MOST_EXCESS + peak - 1.0))
}

impl Level {
    /// Half of a picture of this size. All is dark beyond its edges.
    fn halving([width, height]: [usize; 2], pixel: impl Fn(usize) -> Vec3A) -> Self {
        let size = [width.div_ceil(2), height.div_ceil(2)];
        let binomial = |[a, b, c, d, e, f]: [Vec3A; 6]| (a + f + (b + e) * 5.0 + (c + d) * 10.0) / 32.0;
        // Two dark rows above and three below, and likewise columns.
        let mut narrowed = vec![Vec3A::ZERO; size[0] * (height + 5)];
        let mut line = vec![Vec3A::ZERO; width + 5];
        for (y, row) in narrowed.chunks_mut(size[0]).skip(2).take(height).enumerate() {
            (0..width).for_each(|x| line[x + 2] = pixel(y * width + x));
            row.iter_mut().zip(line.array_windows().step_by(2)).for_each(|(result, &six)| *result = binomial(six));
        }
        let mut pixels = Vec::with_capacity(size[0] * size[1]);
        for y in 0..size[1] {
            let [a, b, c, d, e, f] = std::array::from_fn(|row| &narrowed[(2 * y + row) * size[0]..][..size[0]]);
            pixels.extend((0..size[0]).map(|x| binomial([a[x], b[x], c[x], d[x], e[x], f[x]])));
        }
        Self { size, pixels }
    }

    /// `size` is that of the picture that this one is half of.
    fn doubled(&self, size: [usize; 2]) -> Self {
        let [width, height] = self.size;
        // The nearest of this level's pixels, and the next nearest.
        let sources = |at: usize, side: usize| [at / 2, (at / 2 + 2 * (at % 2)).saturating_sub(1).min(side - 1)];
        let mut pixels = Vec::with_capacity(size[0] * size[1]);
        let mut line = Vec::with_capacity(width);
        for y in 0..size[1] {
            let [near, far] = sources(y, height).map(|row| &self.pixels[row * width..][..width]);
            line.clear();
            line.extend(near.iter().zip(far).map(|(near, far)| near.lerp(*far, 0.25)));
            pixels.extend((0..size[0]).map(|x| sources(x, width)).map(|[near, far]| line[near].lerp(line[far], 0.25)));
        }
        Self { size, pixels }
    }
}
