//! The rows being drawn, and how colour lands on them.

use crate::backend::Region;
use std::ops::Range;
use wide::{f32x4, i32x4};

/// The premultiplied red, green, blue and alpha of four pixels in a row.
pub(super) type Block = [f32x4; 4];

#[derive(Default)]
pub(super) struct Band {
    blocks: Vec<Block>,
    rows: Range<u32>,
    columns: Range<u32>,
    /// The x of each pixel's centre, for each block in a row.
    centres: Vec<f32x4>,
}

impl Band {
    pub fn clear(&mut self, region: Region, background: [u8; 4]) {
        (self.rows, self.columns) = (region.top..region.bottom(), region.left..region.right());
        self.centres.clear();
        self.centres.extend(self.columns.clone().step_by(4).map(|x| f32x4::from([0.5, 1.5, 2.5, 3.5]) + x as f32));
        self.blocks.clear();
        let block = background.map(|channel| f32x4::splat(f32::from(channel) / 255.0));
        self.blocks.resize(self.centres.len() * region.height as usize, block);
    }

    /// The rows of `reach` that are in the band.
    #[inline]
    pub fn rows(&self, reach: Region) -> Range<u32> {
        reach.top.max(self.rows.start)..reach.bottom().min(self.rows.end)
    }

    /// The blocks that hold some columns of a row, and the x of each one's pixels' centres.
    #[inline(always)]
    pub fn span(&mut self, row: u32, columns: Range<u32>) -> (&mut [Block], &[f32x4]) {
        let inside = |column: u32| (column.max(self.columns.start).min(self.columns.end) - self.columns.start) as usize;
        let first = inside(columns.start) / 4;
        let end = inside(columns.end).div_ceil(4).max(first);
        let start = (row - self.rows.start) as usize * self.centres.len();
        (&mut self.blocks[start + first..start + end], &self.centres[first..end])
    }

    pub fn resolve(&self, pixels: &mut [[u8; 4]]) {
        let pack = |block: &Block| -> [[u8; 4]; 4] {
            let level = |channel: usize| (block[channel].fast_min(f32x4::ONE) * 255.0 + 0.5).fast_trunc_int();
            let packed: i32x4 = level(0) | level(1) << 8 | level(2) << 16 | level(3) << 24;
            packed.to_array().map(i32::to_le_bytes)
        };
        for (blocks, row) in self.blocks.chunks(self.centres.len()).zip(pixels.chunks_mut(self.columns.len())) {
            let (whole, rest) = row.as_chunks_mut::<4>();
            whole.iter_mut().zip(blocks).for_each(|(four, block)| *four = pack(block));
            rest.copy_from_slice(&pack(&blocks[blocks.len() - 1])[..rest.len()]);
        }
    }
}

/// A quad's colour and blend.
pub(super) struct Paint {
    /// Premultiplied and times the intensity, along the bottom edge and the top edge.
    pub ends: [f32x4; 2],
    /// Whether it is alpha-blended.
    pub covers: bool,
}

impl Paint {
    #[inline]
    pub fn new(colors: [[u8; 4]; 2], intensity: f32, covers: bool) -> Self {
        let premultiply = |[r, g, b, alpha]: [u8; 4]| {
            let gain = f32x4::from([intensity, intensity, intensity, 1.0]) * (f32::from(alpha) / (255.0 * 255.0));
            f32x4::from_i32x4(i32x4::from([r.into(), g.into(), b.into(), 255])) * gain
        };
        Self { ends: [premultiply(colors[0]), premultiply(colors[1])], covers }
    }
}

/// One colour in all four pixels.
#[inline(always)]
pub(super) fn spread(color: f32x4) -> Block {
    let [r, g, b, alpha] = color.to_array();
    [f32x4::splat(r), f32x4::splat(g), f32x4::splat(b), f32x4::splat(alpha)]
}

/// Adds light. The sum may pass 1, and is clamped when it is next read.
#[inline(always)]
pub(super) fn add(block: &mut Block, source: Block) {
    (0..3).for_each(|channel| block[channel] += source[channel]);
}

/// Lays `source` over the block. Both are clamped first, as in an 8-bit target.
#[inline(always)]
pub(super) fn cover(block: &mut Block, source: Block) {
    let left = f32x4::ONE - source[3];
    for (under, top) in block.iter_mut().zip(source) {
        *under = under.fast_min(f32x4::ONE) * left + top.fast_min(f32x4::ONE);
    }
}
