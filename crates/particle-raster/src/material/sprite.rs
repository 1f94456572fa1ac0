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
    addressing: Addressing,
    cutoff: f32,
    /// The weight of the next cell.
    cell_blend: f32,
    /// `None` is the disc, or plain white on a mesh.
    cells: Option<Cells<'a>>,
    is_on_mesh: bool,
}

/// How a UV is taken to a place in a cell.
#[derive(Clone, Copy)]
struct Addressing {
    /// An axis that does not wrap is neither tiled nor scrolled.
    wraps: [bool; 2],
    tile: [f32; 2],
    scroll: [f32; 2],
    nearest: bool,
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
    pub fn new(texture: Option<&'a Texture>, params: &MaterialParams, shading: &Shading, is_on_mesh: bool) -> Self {
        let addressing = Addressing {
            wraps: params.wraps.map(|wraps| wraps != 0.0),
            tile: params.tile,
            scroll: shading.scroll,
            nearest: params.nearest != 0.0,
        };
        Self {
            addressing,
            cutoff: params.cutoff,
            cell_blend: shading.cell_blend,
            cells: texture.map(|texture| Cells::new(texture, params, shading)),
            is_on_mesh,
        }
    }

    /// Sets each block's texels and coverage, and drops those that are clear.
    #[inline(never)]
    pub fn read(&self, fragments: &mut Fragments, antialias: f32) {
        match &self.cells {
            Some(cells) => self.read_cells(cells, fragments.queued()),
            None if self.is_on_mesh => {
                fragments.queued().iter_mut().for_each(|fragment| fragment.texel = [f32x4::ONE; 4])
            }
            None => fragments
                .queued()
                .iter_mut()
                .for_each(|fragment| fragment.texel = disc_at(self.addressing.tiled(fragment.uv))),
        }
        let cutoff = self.cutoff;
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
        if self.cells.is_none() && self.is_on_mesh {
            return;
        }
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
            Texels::White(words) => self.read_packed(cells, fragments, |at, offset| [at.filter(words, offset); 2]),
            Texels::Grey(pairs) => self.read_packed(cells, fragments, |at, offset| at.filter_pairs(pairs, offset)),
            Texels::Color => self.read_color(cells, fragments),
        }
    }

    #[inline(always)]
    fn read_packed(
        &self,
        cells: &Cells,
        fragments: &mut [Fragment],
        filter: impl Fn(&PackedFootprint, i32) -> [f32x4; 2],
    ) {
        self.addressing.find_footprints(&cells.first, fragments);
        let next_weight = if cells.next.is_some() { self.cell_blend } else { 0.0 };
        let scale = (1.0 - next_weight) / PackedFootprint::ONE;
        for fragment in &mut *fragments {
            let [brightness, alpha] = filter(&fragment.footprint, 0);
            fragment.texel[0] = brightness * scale;
            fragment.texel[3] = alpha * scale;
        }
        let Some(next) = &cells.next else { return };
        let offset = cells.first.offset_to(next).unwrap_or_else(|| {
            self.addressing.find_footprints(next, fragments);
            0
        });
        let scale = next_weight / PackedFootprint::ONE;
        for fragment in fragments {
            let [brightness, alpha] = filter(&fragment.footprint, offset);
            fragment.texel[0] += brightness * scale;
            fragment.texel[3] += alpha * scale;
        }
    }

    #[inline(never)]
    fn read_color(&self, Cells { first, next, .. }: &Cells, fragments: &mut [Fragment]) {
        let offset = next.as_ref().and_then(|next| first.offset_to(next));
        let weight = self.cell_blend;
        for fragment in fragments {
            let footprint = first.footprint_at(self.addressing.position(first, fragment.uv));
            fragment.texel = to_float(first.filter(&footprint));
            let Some(next) = next else { continue };
            let footprint = match offset {
                Some(offset) => footprint.moved(offset),
                None => next.footprint_at(self.addressing.position(next, fragment.uv)),
            };
            for (channel, other) in fragment.texel.iter_mut().zip(to_float(next.filter(&footprint))) {
                *channel += (other - *channel) * weight;
            }
        }
    }
}

impl Addressing {
    #[inline(never)]
    fn find_footprints(self, tap: &Tap, fragments: &mut [Fragment]) {
        // Each common case gets a loop with no branches in it.
        match (self.wraps, self.nearest) {
            ([false, false], false) => Self { wraps: [false; 2], nearest: false, ..self }.footprints(tap, fragments),
            ([false, true], false) => Self { wraps: [false, true], nearest: false, ..self }.footprints(tap, fragments),
            ([true, true], false) => Self { wraps: [true; 2], nearest: false, ..self }.footprints(tap, fragments),
            _ => self.footprints(tap, fragments),
        }
    }

    #[inline(always)]
    fn footprints(self, tap: &Tap, fragments: &mut [Fragment]) {
        for fragment in fragments {
            fragment.footprint = tap.packed_footprint_at(self.position(tap, fragment.uv));
        }
    }

    #[inline(always)]
    fn position(self, tap: &Tap, uv: Uv) -> [f32x4; 2] {
        let [x, y] = tap.position(self.tiled(uv));
        if self.nearest { [floor(x + 0.5), floor(y + 0.5)] } else { [x, y] }
    }

    #[inline(always)]
    fn tiled(self, uv: Uv) -> Uv {
        let along = |coordinate: f32x4, axis: usize| match self.wraps[axis] {
            true => off_whole(coordinate * self.tile[axis] - (self.scroll[axis] + 0.5)) + 0.5,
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
