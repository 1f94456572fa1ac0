//! The draw list's stream of meshes.

use super::list::covering;
use crate::MaterialParams;
use crate::model::Blend;
use bytemuck::{Pod, Zeroable};
use std::ops::Range;

/// One placed and tinted copy of a mesh, in 64 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
#[non_exhaustive]
pub struct MeshInstance {
    /// The rows of the matrix that takes a vertex (x, y, z, 1) into the space of the pose. Its first three columns are
    /// at right angles, none is zero, and they never mirror. So a normal is each column over its squared length, times
    /// the normal's part along that axis.
    pub rows: [[f32; 4]; 3],
    /// Straight sRGB and opacity.
    pub color: [u8; 4],
    pub(super) reserved: [u32; 3],
}

/// When a batch of meshes is drawn, and which of its faces. They are listed in drawing order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum MeshPass {
    /// First, writing depth, with no blending. A pixel is dropped where the material covers less than half of it, or
    /// where the opacity is no more than the dither's threshold there.
    Opaque = 0,
    /// Blended, before the quads.
    BeforeQuads = 1,
    /// Blended, after the quads.
    AfterQuads = 2,
}

/// Which of a mesh's triangles are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Faces {
    /// All of them.
    Both = 0,
    /// Those that face away from the viewer.
    Back = 1,
    /// Those that face the viewer.
    Front = 2,
}

/// A run of instances that draw alike.
///
/// Each pixel is shaded as a quad's is, at the mesh's UV, with the vertex colour multiplying the instance's. The
/// normal of a back face is reversed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshBatch {
    /// Its part of [`DrawList::instances`](crate::DrawList::instances). A translucent mesh has two batches over the
    /// same instances: one for its back faces, and one for its front.
    pub instances: Range<usize>,
    /// An index into [`Effect::meshes`](crate::Effect::meshes).
    pub mesh: u32,
    /// An index into [`Effect::sprites`](crate::Effect::sprites). With none, each part shows its own texture, or white.
    pub sprite: Option<u32>,
    /// When it is drawn.
    pub pass: MeshPass,
    /// Which triangles are drawn.
    pub faces: Faces,
    /// How it combines with what is behind it, unless it is opaque.
    pub blend: Blend,
    /// As [`Batch::intensity`](crate::Batch::intensity).
    pub intensity: f32,
    /// As [`Batch::additive`](crate::Batch::additive).
    pub additive: f32,
    /// As [`Batch::soft`](crate::Batch::soft). It is 0 if the batch is opaque.
    pub soft: f32,
    /// Every mesh has one, and its sprite always wraps round.
    pub material: MaterialParams,
}

impl MeshBatch {
    /// As [`Batch::covering`](crate::Batch::covering). It is 1 if the batch is opaque.
    pub fn covering(&self) -> f32 {
        covering(self.blend, self.additive)
    }
}
