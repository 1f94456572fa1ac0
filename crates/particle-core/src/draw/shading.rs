//! What the material function needs to know about each quad.

use super::QuadBuilder;
use super::quads::Quad;
use crate::effect::appearance::{Flipbook, Glow};
use crate::effect::curve::TableIndex;
use crate::math::Micros;
use crate::random::{Attribute, Draws};
use crate::sim::capture::LiveBlock;
use bytemuck::{Pod, Zeroable};
use wide::f32x4;

/// The part of a material that differs from quad to quad, in 64 bytes. With its batch's
/// [`MaterialParams`](crate::MaterialParams), it is the input of the material function.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
#[non_exhaustive]
pub struct Shading {
    /// The part of the sprite that is shown, in the form of [`Quad::uv`], which it replaces.
    pub cell: [u16; 4],
    /// The part that it blends into.
    pub next_cell: [u16; 4],
    /// Where the quad's bottom and top edges are in the cell, from 0 at its bottom to 1. A strip's quads share it out.
    pub span: [f32; 2],
    /// The whole cell's width and height on screen, in pixels, before tiling. It chooses the mip level.
    pub pixels: [f32; 2],
    /// How far the sprite has moved, in repeats.
    pub scroll: [f32; 2],
    /// How far the map has moved, in repeats.
    pub map_scroll: [f32; 2],
    /// The erosion along the bottom edge and along the top edge, from 0 to 1.
    pub erosion: [f32; 2],
    /// The weight of `next_cell`, from 0 to 1.
    pub cell_blend: f32,
    /// In cycles.
    pub warp_phase: f32,
}

impl Shading {
    /// That of a whole sprite which nothing moves or erodes.
    pub(super) const PLAIN: Self = Self {
        cell: Quad::WHOLE,
        next_cell: Quad::WHOLE,
        span: [0.0, 1.0],
        pixels: [LARGEST_PIXELS; 2],
        scroll: [0.0; 2],
        map_scroll: [0.0; 2],
        erosion: [0.0; 2],
        cell_blend: 0.0,
        warp_phase: 0.0,
    };
}

/// The size of a quad in a view that does not give its scale, which then gets the finest mip level.
const LARGEST_PIXELS: f32 = 65_536.0;

/// How many pixels a length spans, where one is `pixel` wide.
#[inline(always)]
pub(super) fn in_pixels(length: f32, pixel: f32) -> f32 {
    if length < pixel * LARGEST_PIXELS { (length / pixel).max(1.0) } else { LARGEST_PIXELS }
}

impl QuadBuilder<'_> {
    /// Whether the particles, or else their glows, have a material.
    #[inline(always)]
    pub(super) fn is_shaded(&self, glow: Option<&Glow>) -> bool {
        self.look.material != 0 && glow.is_none()
    }

    /// The shading of a whole sprite whose material has run for `time`, less its size on screen.
    #[inline(always)]
    pub(super) fn shading_at(&self, time: Micros, draws: Draws) -> Shading {
        let animation = &self.look.animation;
        let offset = [Attribute::MapU, Attribute::MapV].map(|axis| draws.unit(axis));
        // A particle that lasts a whole cycle hands over to the next, which must go on where it left off.
        let offset = if self.look.is_continuous { [0.0; 2] } else { offset };
        Shading {
            scroll: animation.scroll.map(|rate| rate.phase(time)),
            map_scroll: [0, 1].map(|axis| animation.map_scroll[axis].phase(time) + offset[axis]),
            warp_phase: animation.warp.phase(time) + offset[0],
            ..Shading::PLAIN
        }
    }

    /// The erosion of four particles.
    #[inline(always)]
    pub(super) fn erosion(&self, life: f32x4) -> f32x4 {
        self.look.animation.erosion.as_ref().map_or(f32x4::ZERO, |curve| curve.at(TableIndex::of(life)))
    }

    /// The shading of one particle's own sprite, less its erosion and its size on screen.
    pub(super) fn shading_of(&self, live: &LiveBlock, lane: usize) -> Shading {
        let mut shading = self.shading_at(live.state.age_micros.as_array()[lane].into(), live.draws.0[lane]);
        if let Some(flipbook) = &self.look.flipbook {
            let (cell, fraction) = flipbook.frame(live, lane, self.look.animation.blends_cells);
            shading.cell = flipbook.uv(cell);
            shading.next_cell = flipbook.uv((cell + 1) % flipbook.cells);
            shading.cell_blend = fraction;
        }
        shading
    }
}

impl Flipbook {
    /// The cell that a particle shows, and if the cells are `blended`, how far it is towards the next.
    #[inline(always)]
    pub(super) fn frame(&self, live: &LiveBlock, lane: usize, blended: bool) -> (usize, f32) {
        let cells = self.cells;
        let first = if self.random { live.draws.0[lane].index(Attribute::Cell, cells) } else { 0 };
        // Age and life are biased up slightly, so that rounding never delays a cell that starts exactly on a frame.
        let age = f64::from(live.state.age_micros.as_array()[lane]) + 1.0;
        let life = live.state.life.as_array()[lane];
        let played = match self.fps {
            Some(fps) => age * f64::from(fps) / 1e6,
            // From the first slice at birth to the last at death.
            None if blended => f64::from(life.clamp(0.0, 1.0) * (cells - 1) as f32),
            None if self.random => 0.0,
            None => f64::from(life * cells as f32 + 1e-4).min((cells - 1) as f64),
        };
        let whole = played as u32;
        let fraction = if blended { (played - f64::from(whole)).min(1.0) as f32 } else { 0.0 };
        ((first + whole as usize % cells) % cells, fraction)
    }

    /// A cell's part of the sprite.
    #[inline(always)]
    pub(super) fn uv(&self, cell: usize) -> [u16; 4] {
        let edge = |index: usize, count: usize| ((index * 65_535 + count / 2) / count) as u16;
        let column = cell % self.columns;
        let row = cell / self.columns;
        [edge(column, self.columns), edge(row, self.rows), edge(column + 1, self.columns), edge(row + 1, self.rows)]
    }
}
