//! The rows being drawn, and how colours blend into them.

use crate::geometry::Region;
use crate::simd::Rgba;
use std::ops::Range;
use wide::{f32x4, i32x4};

/// One band of a picture, in premultiplied `f32`, as blocks of four pixels in a row.
///
/// Added light may take a channel past 1, and leaves alpha alone. A pixel's value never depends on its band.
#[derive(Default)]
pub struct Pixmap {
    blocks: Vec<Rgba>,
    rows: Range<u32>,
    columns: Range<u32>,
    /// The x of each pixel's centre, for each block in a row.
    centres: Vec<f32x4>,
}

impl Pixmap {
    /// The height of a band that stays in the cache while every quad that touches it is drawn.
    pub const BAND_ROWS: u32 = 32;

    /// Starts on a region, which must not be empty. `background` is premultiplied.
    pub fn clear(&mut self, region: Region, background: [u8; 4]) {
        self.rows = region.top..region.bottom();
        self.columns = region.left..region.right();
        self.centres.clear();
        self.centres.extend(self.columns.clone().step_by(4).map(|x| f32x4::from([0.5, 1.5, 2.5, 3.5]) + x as f32));
        let count = self.centres.len() * region.height as usize;
        if cfg!(target_arch = "wasm32") && background == [0; 4] {
            // One `memory.fill`, which in a browser is faster than a loop.
            self.blocks.resize(count, Rgba::default());
            bytemuck::fill_zeroes(&mut self.blocks);
        } else {
            self.blocks.clear();
            self.blocks.resize(count, background.map(|channel| f32x4::splat(f32::from(channel) / 255.0)));
        }
    }

    /// Each row's blocks, from the top. A block is the red, green, blue and alpha of four pixels.
    #[inline]
    pub fn block_rows(&self) -> impl Iterator<Item = &[[f32x4; 4]]> {
        self.blocks.chunks(self.centres.len())
    }

    /// Clamps and rounds the band into `pixels`.
    pub fn resolve(&self, pixels: &mut [[u8; 4]]) {
        let pack = |block: &Rgba| -> [[u8; 4]; 4] {
            let level = |channel: usize| (block[channel].fast_min(f32x4::ONE) * 255.0 + 0.5).fast_trunc_int();
            let packed: i32x4 = level(0) | level(1) << 8 | level(2) << 16 | level(3) << 24;
            packed.to_array().map(i32::to_le_bytes)
        };
        for (blocks, row) in self.block_rows().zip(pixels.chunks_mut(self.columns.len())) {
            let (whole, rest) = row.as_chunks_mut::<4>();
            whole.iter_mut().zip(blocks).for_each(|(four, block)| *four = pack(block));
            rest.copy_from_slice(&pack(&blocks[blocks.len() - 1])[..rest.len()]);
        }
    }

    /// Copies the band into `pixels` as it is.
    pub fn resolve_float(&self, pixels: &mut [[f32; 4]]) {
        for (blocks, row) in self.block_rows().zip(pixels.chunks_mut(self.columns.len())) {
            for (four, &block) in row.chunks_mut(4).zip(blocks) {
                four.iter_mut().zip(f32x4::transpose(block)).for_each(|(pixel, color)| *pixel = color.to_array());
            }
        }
    }

    /// The band.
    #[inline]
    pub(crate) fn region(&self) -> Region {
        let Self { rows, columns, .. } = self;
        Region {
            left: columns.start,
            top: rows.start,
            width: columns.end - columns.start,
            height: rows.end - rows.start,
        }
    }

    /// The rows of `bounds` that are in the band.
    #[inline]
    pub(crate) fn rows(&self, bounds: Region) -> Range<u32> {
        bounds.top.max(self.rows.start)..bounds.bottom().min(self.rows.end)
    }

    /// The blocks that hold some columns of a row, and the x of each one's pixels' centres.
    #[inline(always)]
    pub(crate) fn span(&mut self, row: u32, columns: Range<u32>) -> (&mut [Rgba], &[f32x4]) {
        let [start, first, end] = self.locate(row, columns);
        (&mut self.blocks[start + first..start + end], &self.centres[first..end])
    }

    /// The same span as the index of its first block, and its centres.
    #[inline(always)]
    pub(crate) fn indexed_span(&self, row: u32, columns: Range<u32>) -> (usize, &[f32x4]) {
        let [start, first, end] = self.locate(row, columns);
        (start + first, &self.centres[first..end])
    }

    /// The same span as the index of its first block, and its blocks' places in the row.
    #[inline(always)]
    pub(crate) fn block_span(&self, row: u32, columns: Range<u32>) -> (usize, Range<usize>) {
        let [start, first, end] = self.locate(row, columns);
        (start + first, first..end)
    }

    /// The x of the pixels' centres, in the block at this place in a row.
    #[inline(always)]
    pub(crate) fn centres(&self, place: usize) -> f32x4 {
        self.centres[place]
    }

    #[inline(always)]
    pub(crate) fn blocks_mut(&mut self) -> &mut [Rgba] {
        &mut self.blocks
    }

    /// The index of a row's first block, and the first and the end of the row's blocks that hold some columns.
    #[inline(always)]
    fn locate(&self, row: u32, columns: Range<u32>) -> [usize; 3] {
        let inside = |column: u32| (column.max(self.columns.start).min(self.columns.end) - self.columns.start) as usize;
        let first = inside(columns.start) / 4;
        let end = inside(columns.end).div_ceil(4).max(first);
        [(row - self.rows.start) as usize * self.centres.len(), first, end]
    }
}

/// [`blend`], or another way to put a source into a block.
pub(crate) trait Blender: Fn(&mut Rgba, Rgba, bool) + Copy {}

impl<F: Fn(&mut Rgba, Rgba, bool) + Copy> Blender for F {}

/// Lays `source` over the block if it `covers`, and otherwise adds its light.
#[inline(always)]
pub(crate) fn blend(block: &mut Rgba, source: Rgba, covers: bool) {
    if covers {
        // Both are clamped first, as in an 8-bit target, so smoke dims white rather than the light beyond white.
        let kept = f32x4::ONE - source[3];
        for (under, over) in block.iter_mut().zip(source) {
            *under = under.fast_min(f32x4::ONE) * kept + over.fast_min(f32x4::ONE);
        }
    } else {
        (0..3).for_each(|channel| block[channel] += source[channel]);
    }
}
