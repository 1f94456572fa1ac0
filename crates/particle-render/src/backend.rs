//! What a back end is given to draw.

use crate::engine::Engine;
use crate::{Error, Sprites};
use particle_core::{Daylight, DrawList, MaterialParams};
use std::sync::Arc;

pub use crate::sprites::{Model, Texture};

/// Whatever has a smaller w than this is too near the camera, and is clipped.
pub const NEAR: f32 = particle_raster::NEAR;
/// A quad is left out unless every projected coordinate is smaller than this, which keeps its arithmetic finite.
pub const VAST: f32 = particle_raster::MAX_COORDINATE;

/// Draws quads, and perhaps meshes. Several threads call it at once, each with its own frame.
pub trait Backend: Send + Sync {
    /// Overwrites `pixels` with the scene's region, in rows from the top.
    ///
    /// Red, green and blue are premultiplied. Alpha starts as the background's, and only what is opaque or
    /// alpha-blended adds to it.
    fn draw(&self, scene: &Scene, pixels: &mut [[u8; 4]]) -> Result<(), Error>;

    /// Does the same with no limit at white, for bloom and linear blending. The scene's background is clear.
    ///
    /// If `linear`, each source's straight colour is decoded from sRGB before it is blended, and `pixels` get linear
    /// light. Unless this is overridden, it fails with [`Error::NoFloatPixels`].
    fn draw_float(&self, scene: &Scene, linear: bool, pixels: &mut [[f32; 4]]) -> Result<(), Error> {
        let _ = (scene, linear, pixels);
        Err(Error::NoFloatPixels)
    }

    /// About how long it takes to fill a pixel, where [`Software`](crate::Software) takes 1. It scales an
    /// [`Effort`](crate::Effort).
    fn fill_cost(&self) -> f64 {
        1.0
    }

    /// Whether it draws [meshes](DrawList::mesh_batches). If not, each mesh particle is a quad, and there is no
    /// [scenery](crate::Preview::with_scenery).
    fn draws_meshes(&self) -> bool {
        false
    }

    /// What simulates on its device, if anything can.
    #[doc(hidden)]
    fn engine(&self) -> Option<Arc<dyn Engine>> {
        None
    }
}

/// One frame.
#[derive(Debug)]
#[non_exhaustive]
pub struct Scene<'a> {
    /// The quads, meshes and lights.
    pub list: &'a DrawList,
    /// What their batches show.
    pub sprites: &'a Sprites,
    /// What their batches' [`material`](particle_core::Batch::material) indexes.
    pub materials: &'a [MaterialParams],
    /// The rows that take a point (x, y, z, 1) to (column × w, row × w, w), in pixels from the top left corner.
    pub projection: [[f32; 4]; 3],
    /// Where the camera is, or `None` if the projection is parallel.
    pub eye: Option<[f32; 3]>,
    /// The unit vector that the camera looks along. Depth is distance along it.
    pub forward: [f32; 3],
    /// What shades lit particles and scenery, besides the list's own lights.
    pub daylight: Daylight,
    /// The whole picture's width and height.
    pub size: [u32; 2],
    /// The part of the picture that is wanted. It is never empty.
    pub region: Region,
    /// Premultiplied.
    pub background: [u8; 4],
    /// How many threads the back end may use for this frame.
    pub(crate) threads: usize,
}

/// A rectangle of pixels.
// It mirrors the rasterizer's, whose types are not public API.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    /// Its first column.
    pub left: u32,
    /// Its first row.
    pub top: u32,
    /// Its columns.
    pub width: u32,
    /// Its rows.
    pub height: u32,
}

impl Region {
    pub(crate) fn from_raster(region: particle_raster::Region) -> Self {
        Self { left: region.left, top: region.top, width: region.width, height: region.height }
    }
}
