//! The passes that read the sprite: tiled, scrolled, and blended with its next cell.

use super::fragments::{Fragment, Fragments};
use super::mip_level;
use crate::shader::disc_at;
use crate::simd::{Uv, floor, off_whole, saturate};
use crate::tap::{PackedFootprint, Tap, to_float};
use crate::texture::{Layout, Texture};
use particle_core::{MaterialParams, Shading};
use wide::f32x4;

pub(super) struct Sprite<'a> {
    params: &'a MaterialParams,
    shading: &'a Shading,
    /// `None` is the disc.
    cells: Option<Cells<'a>>,
}

/// The one or two cells that a quad shows, at one level.
struct Cells<'a> {
    texels: Texels<'a>,
    first: Tap<'a>,
    next: Option<Tap<'a>>,
}

#[derive(Clone, Copy)]
enum Texels<'a> {
    White(&'a [u32]),
    /// Brightness and alpha.
    Grey(&'a [[u32; 2]]),
    /// The taps' own.
    Color,
}

/// Whether more than brightness and alpha must be read. A ramp replaces the colours.
#[inline]
pub(super) fn needs_color(texture: &Texture, params: &MaterialParams) -> bool {
    texture.compact_layout() == Layout::Rgba && params.ramp_stops == 0.0
}

impl<'a> Sprite<'a> {
    #[inline]
    pub fn new(texture: Option<&'a Texture>, params: &'a MaterialParams, shading: &'a Shading) -> Self {
        Self { params, shading, cells: texture.map(|texture| Cells::new(texture, params, shading)) }
    }

    /// Sets each block's texels and coverage, and drops those that are clear.
    #[inline(never)]
    pub fn read(&self, fragments: &mut Fragments, antialias: f32) {
        match &self.cells {
            Some(cells) => self.read_cells(cells, fragments.queued()),
            None => {
                fragments.queued().iter_mut().for_each(|fragment| fragment.texel = disc_at(self.tiled(fragment.uv)))
            }
        }
        let cutoff = self.params.cutoff;
        let sharpness = 1.0 / antialias;
        fragments.select(|fragment| {
            let alpha = fragment.texel[3];
            fragment.coverage &= if cutoff > 0.0 { saturate((alpha - cutoff) * sharpness) } else { alpha };
            fragment.coverage.simd_gt(f32x4::ZERO)
        });
    }

    /// Replaces each texel's red, green and blue with its straight colour.
    #[inline(never)]
    pub fn unpremultiply(&self, fragments: &mut Fragments) {
        let is_color = matches!(self.cells, Some(Cells { texels: Texels::Color, .. }));
        fragments.each(|fragment| {
            let [red, green, blue, alpha] = fragment.texel;
            let gain = 1.0 / alpha.fast_max(f32x4::splat(1e-4));
            let color = if is_color { [red * gain, green * gain, blue * gain] } else { [red * gain; 3] };
            fragment.texel[..3].copy_from_slice(&color);
        });
    }

    #[inline(always)]
    fn read_cells(&self, cells: &Cells, fragments: &mut [Fragment]) {
        match cells.texels {
            Texels::White(words) => self.read_packed(cells, fragments, |footprint| [footprint.filter(words); 2]),
            Texels::Grey(pairs) => self.read_packed(cells, fragments, |footprint| footprint.filter_pairs(pairs)),
            Texels::Color => self.read_color(cells, fragments),
        }
    }

    #[inline(always)]
    fn read_packed(&self, cells: &Cells, fragments: &mut [Fragment], filter: impl Fn(&PackedFootprint) -> [f32x4; 2]) {
        self.find_footprints(&cells.first, fragments);
        for fragment in &mut *fragments {
            [fragment.texel[0], fragment.texel[3]] = filter(&fragment.footprint);
        }
        let Some(next) = &cells.next else { return };
        let offset = cells.first.offset_to(next).unwrap_or_else(|| {
            self.find_footprints(next, fragments);
            0
        });
        let weight = self.shading.cell_blend;
        for fragment in fragments {
            let [brightness, alpha] = filter(&fragment.footprint.moved(offset));
            fragment.texel[0] += (brightness - fragment.texel[0]) * weight;
            fragment.texel[3] += (alpha - fragment.texel[3]) * weight;
        }
    }

    #[inline(never)]
    fn find_footprints(&self, tap: &Tap, fragments: &mut [Fragment]) {
        for fragment in fragments {
            fragment.footprint = tap.packed_footprint_at(self.position(tap, fragment.uv));
        }
    }

    #[inline(never)]
    fn read_color(&self, Cells { first, next, .. }: &Cells, fragments: &mut [Fragment]) {
        let offset = next.as_ref().and_then(|next| first.offset_to(next));
        let weight = self.shading.cell_blend;
        for fragment in fragments {
            let footprint = first.footprint_at(self.position(first, fragment.uv));
            fragment.texel = to_float(first.filter(&footprint));
            let Some(next) = next else { continue };
            let footprint = match offset {
                Some(offset) => footprint.moved(offset),
                None => next.footprint_at(self.position(next, fragment.uv)),
            };
            for (channel, other) in fragment.texel.iter_mut().zip(to_float(next.filter(&footprint))) {
                *channel += (other - *channel) * weight;
            }
        }
    }

    #[inline(always)]
    fn position(&self, tap: &Tap, uv: Uv) -> [f32x4; 2] {
        let [x, y] = tap.position(self.tiled(uv));
        if self.params.nearest != 0.0 { [floor(x + 0.5), floor(y + 0.5)] } else { [x, y] }
    }

    #[inline(always)]
    fn tiled(&self, uv: Uv) -> Uv {
        // An axis that does not wrap is neither tiled nor scrolled.
        let along = |coordinate: f32x4, axis: usize| match self.params.wraps[axis] != 0.0 {
            true => off_whole(coordinate * self.params.tile[axis] - (self.shading.scroll[axis] + 0.5)) + 0.5,
            false => coordinate,
        };
        Uv { u: along(uv.u, 0), v: along(uv.v, 1) }
    }
}

impl<'a> Cells<'a> {
    #[inline]
    fn new(texture: &'a Texture, params: &MaterialParams, shading: &Shading) -> Self {
        let cell = texture.cell(shading.cell);
        let extent = cell[1].saturating_sub(cell[0]);
        let level = mip_level(extent.as_vec2(), shading.pixels, params.tile).min(texture.coarsest_level(extent));
        let level = level as usize;
        let texels = if needs_color(texture, params) {
            Texels::Color
        } else if texture.compact_layout() == Layout::PackedWhite {
            Texels::White(texture.tones(level))
        } else {
            Texels::Grey(texture.tones(level).as_chunks().0)
        };
        let blends = params.cell_blend != 0.0 && shading.cell_blend != 0.0;
        let next = blends.then(|| Tap::new(texture, level, texture.cell(shading.next_cell), 1.0));
        Self { texels, first: Tap::new(texture, level, cell, 1.0), next }
    }
}
