//! Any plain quad, in perspective.

use super::polygon::Polygon;
use crate::depth::DepthTest;
use crate::geometry::{Projected, Region};
use crate::pixmap::{Blender, Pixmap};
use crate::sampler::RowScratch;
use crate::shader::Shader;
use crate::simd::{Rgba, Uv, masked};

/// One row's working values. A row goes through several short loops, since in one long loop each pixel's steps wait
/// on each other.
#[derive(Default)]
pub(super) struct Scanline {
    uvs: Vec<Uv>,
    texels: Vec<Rgba>,
    scratch: RowScratch,
}

impl Scanline {
    pub fn fill(
        &mut self,
        pixmap: &mut Pixmap,
        corners: &Projected,
        bounds: Region,
        shader: &Shader,
        test: impl DepthTest,
        blend: impl Blender,
    ) {
        let most_blocks = bounds.width as usize / 4 + 2;
        if self.uvs.len() < most_blocks {
            self.uvs.resize(most_blocks, Uv::default());
            self.texels.resize(most_blocks, Rgba::default());
        }
        for polygon in Polygon::of(corners).iter().flatten() {
            for row in pixmap.rows(bounds) {
                let Some(span) = polygon.span(row, bounds) else { continue };
                let (mut index, _) = pixmap.block_span(row, span.columns());
                let (blocks, centres) = pixmap.span(row, span.columns());
                let uvs = &mut self.uvs[..blocks.len()];
                let texels = &mut self.texels[..blocks.len()];
                let uv_at = polygon.interpolator(row);
                uvs.iter_mut().zip(centres).for_each(|(uv, &x)| *uv = uv_at(x));
                shader.sample_row(uvs, texels, &mut self.scratch);
                for (((block, &texel), &uv), &x) in blocks.iter_mut().zip(&*texels).zip(&*uvs).zip(centres) {
                    let source = test(shader.shade(texel, Some(uv)), index, uv);
                    blend(block, masked(source, span.contains(x)), shader.covers);
                    index += 1;
                }
            }
        }
    }
}
