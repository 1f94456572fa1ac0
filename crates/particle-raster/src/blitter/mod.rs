//! Finds the pixels that a quad covers, and fills them with its shader's colours.
//!
//! There is a path for each kind of outline. They differ only in how they find pixels and UVs.

mod affine;
mod ellipse;
mod perspective;
mod polygon;
mod queued;

pub use affine::AffineQuad;

use crate::float_blend::FloatBlend;
use crate::geometry::{Projected, Region};
use crate::material::{Fragments, Material, MaterialShader};
use crate::pixmap::{Blender, Pixmap, blend};
use crate::sampler::Sampler;
use crate::shader::Shader;
use crate::simd::Rgba;
use crate::texture::{PackedTexture, Texture};
use ellipse::Ellipse;
use particle_core::{Batch, Quad, Shading};

/// Draws quads into a band. Each thread needs its own.
#[derive(Default)]
pub struct Blitter {
    /// What it draws into.
    pub pixmap: Pixmap,
    scanline: perspective::Scanline,
    fragments: Fragments,
}

impl Blitter {
    /// Draws any quad that has no material. `bounds` is its [region](Projected::region). No texture means the disc.
    pub fn draw(
        &mut self,
        quad: &Quad,
        batch: &Batch,
        texture: Option<&Texture>,
        projection: &[[f32; 4]; 3],
        bounds: Region,
    ) {
        self.draw_with(quad, batch, texture, &Projected::new(quad, projection), bounds, blend);
    }

    /// The same, into a float target.
    pub fn draw_float(
        &mut self,
        quad: &Quad,
        batch: &Batch,
        texture: Option<&Texture>,
        corners: &Projected,
        bounds: Region,
        float: FloatBlend,
    ) {
        self.draw_with(quad, batch, texture, corners, bounds, blender(float));
    }

    #[inline(always)]
    fn draw_with(
        &mut self,
        quad: &Quad,
        batch: &Batch,
        texture: Option<&Texture>,
        corners: &Projected,
        bounds: Region,
        blend: impl Blender,
    ) {
        let sampler = texture.map(|texture| Sampler::new(texture, quad.uv, corners.mean_size()));
        let shader = Shader::new(quad, batch, sampler.as_ref());
        if shader.is_plain_disc()
            && let Some(ellipse) = corners.parallelogram().and_then(Ellipse::inscribed)
        {
            ellipse.fill(&mut self.pixmap, bounds, &shader, blend);
        } else {
            self.scanline.fill(&mut self.pixmap, corners, bounds, &shader, blend);
        }
    }

    /// Draws a quad that has no material and no perspective, which takes far less setting up.
    #[inline]
    pub fn draw_affine(&mut self, quad: &Quad, batch: &Batch, texture: Option<&PackedTexture>, outline: &AffineQuad) {
        let sampler = texture.map(|texture| Sampler::new(&texture.0, quad.uv, outline.mean_size()));
        let shader = Shader::new(quad, batch, sampler.as_ref());
        if shader.is_plain_disc()
            && let Some(ellipse) = outline.parallelogram().and_then(Ellipse::inscribed)
        {
            ellipse.fill(&mut self.pixmap, outline.bounds(), &shader, blend);
        } else {
            outline.fill(&mut self.pixmap, &shader);
        }
    }

    /// Draws any quad that has a material. `bounds` is its [region](Projected::region).
    pub fn draw_material(
        &mut self,
        quad: &Quad,
        shading: &Shading,
        material: &Material,
        corners: &Projected,
        bounds: Region,
    ) {
        if let Some(shader) = MaterialShader::new(quad, shading, material) {
            queued::fill(&mut self.pixmap, &mut self.fragments, corners, bounds, &shader, blend);
        }
    }

    /// The same, into a float target.
    pub fn draw_material_float(
        &mut self,
        quad: &Quad,
        shading: &Shading,
        material: &Material,
        corners: &Projected,
        bounds: Region,
        float: FloatBlend,
    ) {
        if let Some(shader) = MaterialShader::new(quad, shading, material) {
            queued::fill(&mut self.pixmap, &mut self.fragments, corners, bounds, &shader, blender(float));
        }
    }
}

fn blender(float: FloatBlend) -> impl Blender {
    #[inline(always)]
    move |block: &mut Rgba, source, _| float.blend(block, source)
}
