//! A game's camera.

use wgpu::TextureView;

/// Who is looking. The matrices are in columns.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Camera {
    /// From the world to a right-handed camera that looks along its −z.
    pub view: [[f32; 4]; 4],
    /// From there to wgpu's clip space, in perspective or in parallel.
    pub projection: [[f32; 4]; 4],
    /// The viewport's width and height in pixels.
    pub viewport: [u32; 2],
    /// The scene's depth, which soft particles fade against. Without it, edges are hard. It has one sample a pixel and
    /// the target's size. It may be the pass's own depth buffer only if that pass does not write depth.
    pub scene_depth: Option<TextureView>,
}

impl Camera {
    /// One with no scene depth.
    pub fn new(view: [[f32; 4]; 4], projection: [[f32; 4]; 4], viewport: [u32; 2]) -> Self {
        Self { view, projection, viewport, scene_depth: None }
    }
}
