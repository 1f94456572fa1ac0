//! Takes a mesh's vertices to the screen.

use crate::geometry::{MAX_COORDINATE, NEAR, Region, Viewer};
use glam::{Mat4, Vec2, Vec3, Vec4, Vec4Swizzles};
use particle_core::MeshInstance;
use particle_core::mesh::Mesh;

/// Adding this to a coordinate leaves it 8 bits for its fraction, which is the grid that GPUs snap corners to.
const SNAP: f32 = (3 << 14) as f32;

/// The matrix from one instance's vertices to column × w, row × w, w and depth.
#[derive(Clone, Copy)]
pub(super) struct Placement(Mat4);

/// Where a mesh's box is in a picture.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub region: Region,
    /// Whether all of it is in front of the camera.
    pub is_ahead: bool,
}

impl Placement {
    #[inline]
    pub fn new(instance: &MeshInstance, projection: &[[f32; 4]; 3], viewer: &Viewer) -> Self {
        let [x, y, w] = projection.map(Vec4::from);
        let depth = viewer.forward.extend(viewer.depth(Vec3::ZERO));
        Self(Mat4::from_cols(x, y, w, depth).transpose() * to_world(instance))
    }

    /// That of the mesh's centre.
    #[inline]
    pub fn depth(&self) -> f32 {
        self.0.w_axis.w
    }

    #[inline(always)]
    pub fn project(&self, position: [f32; 3]) -> Vec4 {
        self.0 * Vec3::from(position).extend(1.0)
    }

    /// `None` if it misses a picture of this size, or is too vast to draw.
    pub fn bounds(&self, mesh: &Mesh, size: [u32; 2]) -> Option<Bounds> {
        let [x, y, z] = mesh.extents();
        let corners = [[-x, -y], [x, -y], [-x, y], [x, y]].map(|[x, y]| [-z, z].map(|z| self.project([x, y, z])));
        let corners = corners.as_flattened();
        let is_ahead = |corner: &Vec4| corner.z >= NEAR;
        let in_range = |corner: &Vec4| corner.abs().cmplt(Vec4::splat(MAX_COORDINATE)).all();
        if !corners.iter().all(in_range) || !corners.iter().any(is_ahead) {
            return None;
        }
        if !corners.iter().all(is_ahead) {
            return Some(Bounds { region: Region::whole(size), is_ahead: false });
        }
        let points = corners.iter().map(|&corner| to_screen(corner));
        let extent = Vec2::new(size[0] as f32, size[1] as f32);
        let low = points.clone().fold(Vec4::MAX, Vec4::min).xy().max(Vec2::ZERO).as_uvec2();
        let high = (points.fold(Vec4::MIN, Vec4::max).xy() + 1.0).min(extent).as_uvec2();
        let region = || Region { left: low.x, top: low.y, width: high.x - low.x, height: high.y - low.y };
        low.cmplt(high).all().then(|| Bounds { region: region(), is_ahead: true })
    }
}

/// The pixels that an instance of a mesh may touch in a picture of this size.
pub fn mesh_region(instance: &MeshInstance, mesh: &Mesh, projection: &[[f32; 4]; 3], size: [u32; 2]) -> Option<Region> {
    Some(Placement::new(instance, projection, &Viewer::FRONT).bounds(mesh, size)?.region)
}

/// The matrix from an instance's vertices to the space of the pose.
#[inline]
pub(super) fn to_world(instance: &MeshInstance) -> Mat4 {
    let [x, y, z] = instance.rows.map(Vec4::from);
    Mat4::from_cols(x, y, z, Vec4::W).transpose()
}

/// A projected vertex's snapped column and row, in x and y.
#[inline(always)]
pub(super) fn to_screen(projected: Vec4) -> Vec4 {
    (projected / projected.zzzz() + SNAP) - SNAP
}
