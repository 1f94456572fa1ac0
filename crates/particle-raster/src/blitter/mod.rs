//! Finds the pixels that a quad covers, and fills them with its shader's colours.
//!
//! There is a path for each kind of outline. They differ only in how they find pixels and UVs.

mod affine;
mod ellipse;
mod perspective;
mod polygon;
mod queued;

pub use affine::AffineQuad;

use crate::depth::{DepthBuffer, QuadDepth, untested};
use crate::float_blend::{FloatBlend, blender_of};
use crate::geometry::{Projected, Region, Viewer};
use crate::material::{Fragments, Material, MaterialShader};
use crate::mesh::{BinnedMeshes, Surfaces, Target};
use crate::pixmap::{Blender, Pixmap, blend};
use crate::sampler::Sampler;
use crate::shader::Shader;
use crate::simd::Rgba;
use crate::texture::{PackedTexture, Texture};
use ellipse::Ellipse;
use particle_core::{Batch, Quad, Shading};

/// How a batch's quads are drawn in a frame that has opaque meshes.
#[derive(Clone, Copy)]
pub struct DepthTested {
    /// Depth is measured from here.
    pub viewer: Viewer,
    /// The batch's.
    pub soft: f32,
    /// `None` unless the target is of floats.
    pub float: Option<FloatBlend>,
}

/// Draws quads and meshes into a band. Each thread needs its own.
#[derive(Default)]
pub struct Blitter {
    /// What it draws into.
    pub pixmap: Pixmap,
    scanline: perspective::Scanline,
    fragments: Fragments,
    depths: DepthBuffer,
    surfaces: Surfaces,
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
            ellipse.fill(&mut self.pixmap, bounds, &shader, untested, blend);
        } else {
            self.scanline.fill(&mut self.pixmap, corners, bounds, &shader, untested, blend);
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
            ellipse.fill(&mut self.pixmap, outline.bounds(), &shader, untested, blend);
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
            queued::fill(&mut self.pixmap, &mut self.fragments, corners, bounds, &shader, None, blend);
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
            queued::fill(&mut self.pixmap, &mut self.fragments, corners, bounds, &shader, None, blender(float));
        }
    }

    /// Draws the band's opaque meshes and those that come before the quads, into a pixmap that was just cleared.
    /// `linear` is `None` unless the target is of floats.
    pub fn draw_meshes_before_quads(&mut self, meshes: &BinnedMeshes, linear: Option<bool>) {
        self.depths.clear(self.pixmap.blocks_mut().len());
        meshes.draw(&mut self.mesh_target(), false, linear);
    }

    /// Draws the rest of them.
    pub fn draw_meshes_after_quads(&mut self, meshes: &BinnedMeshes, linear: Option<bool>) {
        meshes.draw(&mut self.mesh_target(), true, linear);
    }

    fn mesh_target(&mut self) -> Target<'_> {
        let Self { pixmap, depths, fragments, surfaces, .. } = self;
        Target { pixmap, depths, fragments, surfaces }
    }

    /// Does what [`draw`](Self::draw) does, once the band has its
    /// [opaque meshes](Self::draw_meshes_before_quads).
    pub fn draw_tested(
        &mut self,
        quad: &Quad,
        batch: &Batch,
        texture: Option<&Texture>,
        corners: &Projected,
        bounds: Region,
        tested: &DepthTested,
    ) {
        let sampler = texture.map(|texture| Sampler::new(texture, quad.uv, corners.mean_size()));
        let shader = Shader::new(quad, batch, sampler.as_ref());
        let depth = QuadDepth::new(&self.depths, quad, &tested.viewer, tested.soft);
        let blend = blender_of(tested.float);
        if shader.is_plain_disc()
            && depth.is_level
            && let Some(ellipse) = corners.parallelogram().and_then(Ellipse::inscribed)
        {
            ellipse.fill(&mut self.pixmap, bounds, &shader, depth.test(), blend);
        } else {
            self.scanline.fill(&mut self.pixmap, corners, bounds, &shader, depth.test(), blend);
        }
    }

    /// The same, for a quad that has a material.
    pub fn draw_material_tested(
        &mut self,
        quad: &Quad,
        shading: &Shading,
        material: &Material,
        corners: &Projected,
        bounds: Region,
        tested: &DepthTested,
    ) {
        if let Some(shader) = MaterialShader::new(quad, shading, material) {
            let depth = QuadDepth::new(&self.depths, quad, &tested.viewer, tested.soft);
            let blend = blender_of(tested.float);
            queued::fill(&mut self.pixmap, &mut self.fragments, corners, bounds, &shader, Some(&depth), blend);
        }
    }
}

fn blender(float: FloatBlend) -> impl Blender {
    #[inline(always)]
    move |block: &mut Rgba, source, _| float.blend(block, source)
}
