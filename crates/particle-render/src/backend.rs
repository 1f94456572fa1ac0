//! What a back end is given to draw.

use crate::{Error, Sprites};
use particle_core::DrawList;

pub use particle_raster::{Region, Texture};

/// Whatever has a smaller w than this is too near the camera, and is clipped.
pub const NEAR: f32 = particle_raster::NEAR;
/// A quad is left out unless every projected coordinate is smaller than this, which keeps its arithmetic finite.
pub const VAST: f32 = particle_raster::MAX_COORDINATE;

/// Draws quads. Several threads call it at once, each with its own frame.
pub trait Backend: Send + Sync {
    /// Overwrites `pixels` with the scene's region, in rows from the top.
    ///
    /// Red, green and blue are premultiplied. Alpha starts as the background's, and only alpha-blended quads add to it.
    fn draw(&self, scene: &Scene, pixels: &mut [[u8; 4]]) -> Result<(), Error>;

    /// About how long it takes to fill a pixel, where [`Software`](crate::Software) takes 1. It scales an
    /// [`Effort`](crate::Effort).
    fn fill_cost(&self) -> f64 {
        1.0
    }
}

/// One frame.
#[derive(Debug)]
#[non_exhaustive]
pub struct Scene<'a> {
    /// The quads.
    pub list: &'a DrawList,
    /// What their batches show.
    pub sprites: &'a Sprites,
    /// The rows that take a point (x, y, z, 1) to (column × w, row × w, w), in pixels from the top left corner.
    pub projection: [[f32; 4]; 3],
    /// The whole picture's width and height.
    pub size: [u32; 2],
    /// The part of the picture that is wanted. It is never empty.
    pub region: Region,
    /// Premultiplied.
    pub background: [u8; 4],
    /// How many threads the back end may use for this frame.
    pub(crate) threads: usize,
}
