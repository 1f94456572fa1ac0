//! Trilinear sampling that stays inside one cell of an atlas. The wgpu back end's shader follows the same rules.

use super::band::Block;
use super::facet::Place;
use crate::backend::{NEAR, Projected, Texture};
use crate::sprites::Level;
use bytemuck::cast;
use glam::{UVec2, Vec2};
use wide::{f32x4, i32x4, u16x8, u32x4};

/// Red and blue, then green and alpha, of four pixels, in 8.8 fixed point.
type Pairs = [u16x8; 2];

pub(super) struct Sampler<'a> {
    fine: Tap<'a>,
    coarse: Option<Tap<'a>>,
}

impl<'a> Sampler<'a> {
    /// Chooses one level of detail for the whole quad, from the mean length of its sides on screen.
    pub fn new(texture: &'a Texture, uv: [u16; 4], corners: &Projected) -> Self {
        let size = UVec2::from(texture.levels[0].size);
        let cell = texture.cell(uv);
        let extent = cell[1].saturating_sub(cell[0]);

        let w = corners.w.fast_max(f32x4::splat(NEAR));
        let (x, y) = ((corners.x / w).to_array(), (corners.y / w).to_array());
        let side = |from: usize, to: usize| Vec2::new(x[to] - x[from], y[to] - y[from]).length();
        let pixels = (Vec2::new(side(0, 1) + side(3, 2), side(0, 3) + side(1, 2)) / 2.0).max(Vec2::splat(1e-6));
        // A cell holds a whole texel of any level at which it is two texels across.
        let partial = (0..2).filter(|&axis| extent[axis] > 0 && extent[axis] < size[axis]);
        let limits = partial.map(|axis| extent[axis].ilog2().saturating_sub(1));
        let coarsest = limits.fold(texture.levels.len() as u32 - 1, u32::min);
        let detail = (extent.as_vec2() / pixels).max_element().max(1.0).log2().min(coarsest as f32);

        let (level, share) = (detail as usize, detail - detail as usize as f32);
        let tap = |level: usize, weight| Tap::new(&texture.levels[level], 1 << level, cell, weight);
        Self { fine: tap(level, 1.0 - share), coarse: (share > 0.0).then(|| tap(level + 1, share)) }
    }

    pub fn sample(&self, places: &[Place], texels: &mut [Block], footprints: &mut Vec<Footprint>) {
        footprints.resize(footprints.len().max(places.len()), Footprint::default());
        self.fine.plan(places, footprints);
        let (texels, footprints) = (&mut texels[..places.len()], &mut footprints[..places.len()]);
        footprints.iter_mut().for_each(|footprint| footprint.sum = self.fine.mix(footprint));
        if let Some(coarse) = &self.coarse {
            coarse.plan(places, footprints);
            for footprint in &mut *footprints {
                let more = coarse.mix(footprint);
                footprint.sum = [footprint.sum[0] + more[0], footprint.sum[1] + more[1]];
            }
        }
        let unit = |values: u32x4| f32x4::from_i32x4(cast(values)) * (1.0 / 65_280.0);
        for (texel, footprint) in texels.iter_mut().zip(footprints) {
            let ([rb, ga], low) = (cast::<_, [u32x4; 2]>(footprint.sum), u32x4::splat(0xffff));
            *texel = [unit(rb & low), unit(ga & low), unit(rb >> 16), unit(ga >> 16)];
        }
    }
}

/// How four pixels mix the texels around them. Each weight is there twice, for two channels.
#[derive(Clone, Copy, Default)]
pub(super) struct Footprint {
    /// Of the top left texels.
    indices: u32x4,
    /// Out of 256.
    right: u16x8,
    /// Out of 65,535.
    upper: u16x8,
    lower: u16x8,
    sum: Pairs,
}

/// Bilinear sampling of one level. Positions are in its texels, whose centres are whole numbers.
struct Tap<'a> {
    texels: &'a [u32],
    width: u32,
    origin: Vec2,
    extent: Vec2,
    /// The first and last texels that lie wholly inside the cell.
    first: Vec2,
    last: Vec2,
    /// Its share of the result, out of 65,535.
    weight: f32,
}

impl<'a> Tap<'a> {
    fn new(level: &'a Level, shrink: u32, [from, to]: [UVec2; 2], weight: f32) -> Self {
        let first = ((from + (shrink - 1)) / shrink).min(UVec2::from(level.size) - 1);
        let last = (to / shrink).saturating_sub(UVec2::ONE).max(first);
        let [from, to] = [from, to].map(|corner| corner.as_vec2() / shrink as f32 - 0.5);
        Self {
            texels: &level.texels,
            width: level.size[0],
            origin: Vec2::new(from.x, to.y),
            extent: Vec2::new(to.x - from.x, from.y - to.y),
            first: first.as_vec2(),
            last: last.as_vec2(),
            weight: weight * 65_535.0,
        }
    }

    fn plan(&self, places: &[Place], footprints: &mut [Footprint]) {
        let split = |share: f32x4, axis: usize| {
            let at = share * self.extent[axis] + self.origin[axis];
            let at = at.fast_max(f32x4::splat(self.first[axis])).fast_min(f32x4::splat(self.last[axis]));
            let whole = f32x4::from_i32x4(at.fast_trunc_int());
            (whole, at - whole)
        };
        let twice = |weight: f32x4| {
            let weight: i32x4 = weight.fast_trunc_int();
            cast::<_, u16x8>(weight | weight << 16)
        };
        for (place, footprint) in places.iter().zip(footprints) {
            let ((column, across), (row, down)) = (split(place.s, 0), split(place.t, 1));
            footprint.indices = cast((row * self.width as f32 + column).fast_trunc_int());
            (footprint.right, footprint.lower) = (twice(across * 256.0 + 0.5), twice(down * self.weight));
            footprint.upper = u16x8::splat(self.weight as u16) - footprint.lower;
        }
    }

    #[inline(always)]
    fn mix(&self, &Footprint { ref indices, right, upper, lower, .. }: &Footprint) -> Pairs {
        let gather = |offset: usize| {
            let pair = |lane: usize| {
                let index = indices.as_array()[lane] as usize + offset;
                let pair = &self.texels[index..index + 2];
                cast::<_, f32x4>([pair[0], pair[1], 0, 0])
            };
            let (even, odd) = (pair(0).interleave_low(pair(2)), pair(1).interleave_low(pair(3)));
            cast::<_, [u16x8; 2]>([even.interleave_low(odd), even.interleave_high(odd)])
        };
        let ([a, b], [c, d], left) = (gather(0), gather(self.width as usize), u16x8::splat(256) - right);
        let mix = |a: u16x8, b: u16x8, c: u16x8, d: u16x8| {
            (a * left + b * right).mul_keep_high(upper) + (c * left + d * right).mul_keep_high(lower)
        };
        let low = u16x8::splat(0xff);
        [mix(a & low, b & low, c & low, d & low), mix(a >> 8, b >> 8, c >> 8, d >> 8)]
    }
}
