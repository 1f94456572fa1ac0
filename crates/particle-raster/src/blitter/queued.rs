//! Any quad that has a material. Its pixels are queued and shaded together, whatever rows they are in, so that a small
//! quad's short rows do not each pay to start the material's passes.

use super::polygon::Polygon;
use crate::depth::QuadDepth;
use crate::geometry::{Projected, Region};
use crate::material::{Fragments, MaterialShader};
use crate::pixmap::{Blender, Pixmap};

pub(super) fn fill(
    pixmap: &mut Pixmap,
    fragments: &mut Fragments,
    corners: &Projected,
    bounds: Region,
    shader: &MaterialShader,
    depth: Option<&QuadDepth>,
    blend: impl Blender,
) {
    for polygon in Polygon::of(corners).iter().flatten() {
        for row in pixmap.rows(bounds) {
            let Some(span) = polygon.span(row, bounds) else { continue };
            let uv_at = polygon.interpolator(row);
            let mut done = 0;
            loop {
                let (first, centres) = pixmap.indexed_span(row, span.columns());
                let blocks = centres[done..].iter().map(|&x| (uv_at(x), span.contains(x)));
                done += fragments.extend(first + done, blocks);
                if done == centres.len() {
                    break;
                }
                flush(pixmap, fragments, shader, depth, blend);
            }
        }
    }
    flush(pixmap, fragments, shader, depth, blend);
}

#[inline(never)]
fn flush(
    pixmap: &mut Pixmap,
    fragments: &mut Fragments,
    shader: &MaterialShader,
    depth: Option<&QuadDepth>,
    blend: impl Blender,
) {
    let blocks = pixmap.blocks_mut();
    let covers = shader.covers();
    shader.shade(fragments, depth, |target, color| blend(&mut blocks[target], color, covers));
}
