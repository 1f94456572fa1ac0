//! The software rasterizer behind previews, the canvas player and lint. It reads no files, and builds for the browser.
//!
//! Use it through `particle-render`. Its items serve this project's own crates, and may change in any release.

// A quad is drawn in four steps, each on four pixels at a time:
//
// 1. `blitter` finds the pixels that the quad covers, and their UVs.
// 2. `sampler` filters the quad's `texture` at those UVs.
// 3. `shader` turns each texel into a colour. Every caller's pixels pass through `Shader::shade`.
// 4. `pixmap` blends the colours into a band of rows, or `float_blend` does with no limit at white.
//
// For a quad that has a material, `material` does steps 2 and 3, and `lighting` shades it if it is lit. `mesh` does
// step 1 for triangles, which then take the same way. Opaque ones leave a `depth` that hides or fades what comes after.

mod blitter;
mod depth;
mod float_blend;
mod geometry;
mod lighting;
mod material;
mod mesh;
mod pixmap;
mod sampler;
mod shader;
mod simd;
mod tap;
mod texture;

#[doc(hidden)]
pub use {
    blitter::{AffineQuad, Blitter, DepthTested},
    float_blend::FloatBlend,
    geometry::{MAX_COORDINATE, NEAR, Projected, Region, Viewer},
    lighting::Lighting,
    material::{Fragments, Material, MaterialShader},
    mesh::{BinnedMeshes, MeshAssets, mesh_region},
    pixmap::Pixmap,
    sampler::Sampler,
    shader::Shader,
    simd::round_to_int,
    texture::{Layout, PackedTexture, Texture},
};
