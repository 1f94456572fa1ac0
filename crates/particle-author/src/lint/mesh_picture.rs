//! A draw list's meshes, at the points of the grid.

use super::picture::{Camera, Layer, POINTS, SIDE, channels};
use glam::{Mat4, Vec2, Vec3, Vec4};
use particle_core::{DrawList, MeshInstance, MeshPass};
use particle_raster::{BinnedMeshes, Blitter, Pixmap, Region};
use particle_render::Sprites;

/// About how many triangles are measured for the area of them all.
const SAMPLES: usize = 4096;

/// The meshes of one emitter, whose batches all have the same instances.
pub struct MeshPicture<'a> {
    list: &'a DrawList,
    sprites: &'a Sprites,
    camera: &'a Camera,
    triangles: usize,
    /// As a [`Layer`]'s.
    pub fill: f32,
    pub area: f32,
}

impl<'a> MeshPicture<'a> {
    /// `None` if there are no meshes.
    pub fn of(list: &'a DrawList, sprites: &'a Sprites, camera: &'a Camera) -> Option<Self> {
        let batch = list.mesh_batches().first()?;
        let mesh = sprites.mesh(batch.mesh).mesh();
        let each = mesh.triangles().len();
        let triangles = list.instances().len() * each;
        let samples = triangles.min(SAMPLES);
        let mut sum = Vec2::ZERO;
        for sample in 0..samples {
            // An even stride could fall on the same face of every instance.
            let stride = triangles / samples;
            let index = sample * triangles / samples + (sample * 7919) % stride;
            let to_grid = to_grid(&list.instances()[index / each], camera);
            let corners = mesh.triangles()[index % each].map(|corner| mesh.vertices()[corner as usize].position);
            sum += measure(corners.map(|corner| to_grid.transform_point3(Vec3::from(corner)).truncate()));
        }
        // An opaque mesh hides its own back faces.
        let sides = if batch.pass == MeshPass::Opaque { 0.5 } else { 1.0 };
        let [fill, area] = (sum * (sides * triangles as f32 / (samples * POINTS) as f32)).to_array();
        Some(Self { list, sprites, camera, triangles, fill, area })
    }

    /// The triangles and the points that drawing it would take.
    pub fn work(&self) -> usize {
        self.triangles + (self.fill * POINTS as f32) as usize
    }

    pub fn draw(&self, layer: &mut Layer) {
        let side = SIDE as u32;
        let lighting = self.camera.lighting();
        let whole = Region::whole([side; 2]);
        let meshes = BinnedMeshes::new(self.list, self.sprites, &lighting, self.camera.projection(), [side; 2], whole);
        let mut blitter = Blitter::default();
        let mut pixels = vec![[0.0; 4]; POINTS];
        let band_rows = Pixmap::BAND_ROWS as usize;
        for (top, band) in (0..).step_by(band_rows).zip(pixels.chunks_mut(band_rows * SIDE)) {
            blitter.pixmap.clear(Region { top, height: (band.len() / SIDE) as u32, ..whole }, [0; 4]);
            blitter.draw_meshes_before_quads(&meshes, Some(false));
            blitter.draw_meshes_after_quads(&meshes, Some(false));
            blitter.pixmap.resolve_float(band);
        }
        let batch = &self.list.mesh_batches()[0];
        // The grid's rows run upwards.
        for (point, &color) in pixels.chunks(SIDE).rev().flatten().enumerate() {
            layer.add(point, color, channels(batch.blend, batch.additive));
        }
    }
}

/// Takes a mesh's vertices to columns and rows.
fn to_grid(instance: &MeshInstance, camera: &Camera) -> Mat4 {
    let from_rows = |[x, y, z]: [[f32; 4]; 3]| Mat4::from_cols(x.into(), y.into(), z.into(), Vec4::W).transpose();
    from_rows(camera.projection()) * from_rows(instance.rows)
}

/// A triangle's area within the picture, taking it to be spread over the box around it, and its whole area.
fn measure([a, b, c]: [Vec2; 3]) -> Vec2 {
    let area = ((b - a).perp_dot(c - a).abs() / 2.0).min(1e20);
    let low = a.min(b).min(c);
    let high = a.max(b).max(c);
    let inside = (high.min(Vec2::splat(SIDE as f32)) - low.max(Vec2::ZERO)).max(Vec2::ZERO);
    let share = (inside / (high - low)).element_product();
    if (area * share).is_normal() { Vec2::new(area * share, area) } else { Vec2::ZERO }
}
