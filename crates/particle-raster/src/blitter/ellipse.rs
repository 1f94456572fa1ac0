//! The fast path for discs. Nearly every one is an ellipse of one colour on screen, which needs no edges and no UVs.

use crate::depth::DepthTest;
use crate::geometry::Region;
use crate::pixmap::{Blender, Pixmap};
use crate::shader::{Shader, disc};
use crate::simd::Uv;
use glam::Vec2;

/// Up to this width, shading the corners is cheaper than finding where each row starts and ends.
const NARROW: u32 = 32;

/// At an offset (x, y) from the centre, the squared radius is ((x − shear × y) × scale.x)² + (y × scale.y)².
pub(super) struct Ellipse {
    centre: Vec2,
    shear: f32,
    scale: Vec2,
}

impl Ellipse {
    /// The ellipse inside a parallelogram, unless that has no area.
    #[inline(always)]
    pub fn inscribed([bottom_left, bottom_right, top_right, top_left]: [Vec2; 4]) -> Option<Self> {
        let right = (bottom_right - bottom_left) / 2.0;
        let up = (top_left - bottom_left) / 2.0;
        let area = right.perp_dot(up).abs();
        let height_squared = right.y * right.y + up.y * up.y;
        (area > 1e-6).then(|| Self {
            centre: (bottom_left + top_right) / 2.0,
            shear: (right.x * right.y + up.x * up.y) / height_squared,
            scale: Vec2::new(height_squared.sqrt() / area, 1.0 / height_squared.sqrt()),
        })
    }

    /// `test` is given no real UVs.
    #[inline(always)]
    pub fn fill(
        &self,
        pixmap: &mut Pixmap,
        bounds: Region,
        shader: &Shader,
        test: impl DepthTest,
        blend: impl Blender,
    ) {
        if shader.covers {
            self.fill_rows::<true>(pixmap, bounds, shader, test, blend);
        } else {
            self.fill_rows::<false>(pixmap, bounds, shader, test, blend);
        }
    }

    #[inline(always)]
    fn fill_rows<const COVERS: bool>(
        &self,
        pixmap: &mut Pixmap,
        bounds: Region,
        shader: &Shader,
        test: impl DepthTest,
        blend: impl Blender,
    ) {
        for row in pixmap.rows(bounds) {
            let offset = row as i32 as f32 + 0.5 - self.centre.y;
            let middle = self.centre.x + self.shear * offset;
            let y = offset * self.scale.y;
            let mut columns = bounds.left..bounds.right();
            if bounds.width > NARROW {
                let half_width = (1.0 - y * y).max(0.0).sqrt() / self.scale.x;
                columns = (middle - half_width) as u32..(middle + half_width + 1.0) as u32;
            }
            let (mut index, _) = pixmap.block_span(row, columns.clone());
            let (blocks, centres) = pixmap.span(row, columns);
            for (block, &centre) in blocks.iter_mut().zip(centres) {
                let x = (centre - middle) * self.scale.x;
                blend(block, test(shader.shade(disc(x * x + y * y), None), index, Uv::default()), COVERS);
                index += 1;
            }
        }
    }
}
