//! The passes that read the map, and eat away what is below the front.

use super::fragments::Fragments;
use super::mip_level;
use crate::simd::{Uv, off_whole, saturate};
use crate::tap::PackedFootprint;
use crate::texture::Texture;
use glam::{UVec2, Vec2};
use particle_core::{MaterialParams, Shading};
use wide::f32x4;

pub(super) struct Erosion<'a> {
    params: &'a MaterialParams,
    /// `None` reads as 1.
    map: Option<Map<'a>>,
    softness: f32,
    /// The height of the front along the quad's bottom edge and along its top edge.
    front: [f32; 2],
}

/// One level of a map.
struct Map<'a> {
    /// See [`Texture::map`].
    words: &'a [u32],
    size: UVec2,
    /// From a UV to repeats of the map, rightwards and downwards from half a repeat past its first texel's centre.
    scale: Vec2,
    offset: Vec2,
}

impl<'a> Erosion<'a> {
    #[inline]
    pub fn new(map: Option<&'a Texture>, params: &'a MaterialParams, shading: &Shading, antialias: f32) -> Self {
        let softness = params.softness.max(antialias);
        let start = -softness - params.rim_width;
        let front = shading.erosion.map(|erosion| start * (1.0 - erosion) + erosion);
        Self { params, map: map.map(|texture| Map::new(texture, params, shading)), softness, front }
    }

    /// Scales each coverage, and sets how much of the colour is not the rim's.
    #[inline(never)]
    pub fn apply(&self, fragments: &mut Fragments) {
        // The map's value goes in `body` until that is known.
        match &self.map {
            Some(map) => {
                fragments.each(|fragment| fragment.footprint = map.footprint(fragment.uv));
                fragments.each(|fragment| fragment.body = fragment.footprint.filter(map.words, 0));
            }
            None => fragments.each(|fragment| fragment.body = PackedFootprint::ONE.into()),
        }
        if self.params.sweep == [0.0; 2] && self.front[0] == self.front[1] {
            self.erode::<false>(fragments);
        } else {
            self.erode::<true>(fragments);
        }
    }

    /// It is `SLOPED` if the sweep or the front changes across the quad.
    #[inline(always)]
    fn erode<const SLOPED: bool>(&self, fragments: &mut Fragments) {
        // Heights are in units of the softness.
        let scale = 1.0 / self.softness;
        let map_weight = self.params.map_weight * scale;
        let sweep = Vec2::from(self.params.sweep) * scale;
        let base = 0.5 * (scale - map_weight - sweep.element_sum());
        let front = self.front[0] * scale;
        let rise = (self.front[1] - self.front[0]) * scale;
        let rim_width = self.params.rim_width * scale;
        fragments.retain(|fragment| {
            let Uv { u, v } = fragment.uv;
            let mut swept = fragment.body * (map_weight / PackedFootprint::ONE) + base;
            let mut front = f32x4::splat(front);
            if SLOPED {
                swept += u * sweep.x + v * sweep.y;
                front += fragment.along * rise;
            }
            let above = swept * fragment.texel[3].sqrt() - front;
            fragment.coverage *= saturate(above);
            fragment.body = saturate(above - rim_width);
            fragment.coverage.simd_gt(f32x4::ZERO)
        });
    }
}

impl<'a> Map<'a> {
    #[inline]
    fn new(texture: &'a Texture, params: &MaterialParams, shading: &Shading) -> Self {
        let texels = UVec2::from(texture.levels[0].size).as_vec2();
        let level = (mip_level(texels, shading.pixels, params.map_tile) as usize).min(texture.levels.len() - 1);
        let size = UVec2::from(texture.levels[level].size);
        let downwards = Vec2::new(1.0, -1.0);
        Self {
            words: texture.map(level),
            size,
            scale: Vec2::from(params.map_tile) * downwards,
            offset: -Vec2::from(shading.map_scroll) * downwards - 0.5 / size.as_vec2() - 0.5,
        }
    }

    #[inline(always)]
    fn footprint(&self, uv: Uv) -> PackedFootprint {
        let along = |coordinate: f32x4, axis: usize| {
            let side = self.size[axis] as f32;
            off_whole(coordinate * self.scale[axis] + self.offset[axis]) * side + side / 2.0
        };
        PackedFootprint::new([along(uv.u, 0), along(uv.v, 1)], self.size.x + 1)
    }
}
