//! A frame as vertices and indices, which any renderer draws in one call.

use super::{ParticlePlay, Play, with_play};
use crate::atlas::{Atlas, Sprite};
use crate::boundary::{Tagged, fill, read};
use crate::records::ParticleLight;
use crate::status::ParticleStatus;
use crate::view::{Camera, ParticleView};
use glam::{Vec2, Vec3, Vec4};
use particle_core::{DrawList, Quad};

/// A corner of a quad, in 36 bytes.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ParticleVertex {
    pub position: [f32; 3],
    /// Premultiplied sRGB, which may be past 1. Added light has no alpha.
    pub color: [f32; 4],
    /// In the atlas, where v is 0 at its first row.
    pub uv: [f32; 2],
}

/// Triangles to draw in order, from both sides, writing no depth. A pixel is the atlas's texel times the vertices'
/// colour, and is blended with the factors ONE and ONE_MINUS_SRC_ALPHA.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ParticleGeometry {
    pub size: u32,
    pub vertices: *const ParticleVertex,
    pub vertex_count: usize,
    /// Those of a frame begin with those of any that has fewer, so they need uploading only when they grow.
    pub indices: *const u32,
    pub index_count: usize,
    pub lights: *const ParticleLight,
    pub light_count: usize,
}

// SAFETY: it starts with its size, and holds only numbers and pointers.
unsafe impl Tagged for ParticleGeometry {}

#[derive(Default)]
pub struct Buffers {
    quads: Vec<[ParticleVertex; 4]>,
    indices: Vec<[u32; 6]>,
}

impl Buffers {
    fn build(&mut self, list: &DrawList, atlas: &Atlas, camera: &Camera) -> ParticleGeometry {
        self.quads.clear();
        for batch in list.batches() {
            let (sprite, is_disc) = atlas.sprite(batch.sprite);
            let gain = Vec3::splat(batch.intensity).extend(batch.covering());
            let edges = |quad: &Quad| {
                if is_disc { cell_edges(sprite.levels[0], Quad::WHOLE) } else { edges_of(quad, sprite, camera) }
            };
            self.quads.extend(list.quads()[batch.quads.clone()].iter().map(|quad| vertices(quad, edges(quad), gain)));
        }
        let new_quads = self.indices.len() as u32..self.quads.len() as u32;
        self.indices.extend(new_quads.map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| quad * 4 + corner)));
        ParticleGeometry {
            size: 0,
            vertices: self.quads.as_ptr().cast(),
            vertex_count: self.quads.len() * 4,
            indices: self.indices.as_ptr().cast(),
            index_count: self.quads.len() * 6,
            lights: list.lights().as_ptr().cast(),
            light_count: list.lights().len(),
        }
    }
}

fn corner(quad: &Quad, index: usize) -> Vec3 {
    Vec3::new(quad.x[index], quad.y[index], quad.z[index])
}

/// The left, top, right and bottom in the atlas of a cell of one level.
fn cell_edges([left, top, width, height]: [f32; 4], cell: [u16; 4]) -> [f32; 4] {
    let fractions = Vec4::from(cell.map(f32::from)) / 65535.0;
    (Vec4::new(left, top, left, top) + fractions * Vec4::new(width, height, width, height)).into()
}

/// Those of the level that suits the quad's size on screen.
fn edges_of(quad: &Quad, sprite: &Sprite, camera: &Camera) -> [f32; 4] {
    let [left, top, right, bottom] = quad.uv.map(f32::from);
    let texels = Vec2::new(right - left, bottom - top).abs() * Vec2::from(sprite.size) / 65535.0;
    let [a, b, c, d] = [0, 1, 2, 3].map(|index| corner(quad, index));
    let pixels = Vec2::new((b - a + c - d).length(), (d - a + c - b).length()) * camera.pixels_at(a) / 2.0;
    // It leans to the finer level, as the material function does.
    let shrink = (texels / pixels.max(Vec2::splat(1e-6))).max_element() * 1.27;
    // No level is so coarse that a sheet's cells run together.
    let most_shrink = if quad.uv == Quad::WHOLE { f32::MAX } else { texels.min_element() / 8.0 };
    let level = (shrink.min(most_shrink) as u32).max(1).ilog2() as usize;
    cell_edges(sprite.levels[level.min(sprite.levels.len() - 1)], quad.uv)
}

/// `gain` multiplies its premultiplied colour.
fn vertices(quad: &Quad, [left, top, right, bottom]: [f32; 4], gain: Vec4) -> [ParticleVertex; 4] {
    let colors = quad.colors.map(|color| {
        let straight = Vec4::from(color.map(f32::from)) / 255.0;
        (straight.with_w(1.0) * gain * straight.w).to_array()
    });
    let uvs = [[left, bottom], [right, bottom], [right, top], [left, top]];
    std::array::from_fn(|index| ParticleVertex {
        position: corner(quad, index).into(),
        color: colors[index / 2],
        uv: uvs[index],
    })
}

/// Gives a frame as buffers that need no shader of ours. So meshes are quads, and materials, lighting and soft edges are
/// left out. They last until the next call of this or of `particle_play_frame` on the play.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn particle_play_geometry(
    play: *mut ParticlePlay,
    view: *const ParticleView,
    geometry: *mut ParticleGeometry,
) -> ParticleStatus {
    with_play(play, |Play { loaded, simulator, list, buffers, .. }| {
        let mut camera = Camera::new(unsafe { read(view, "view") }?)?;
        camera.view.meshes = false;
        let draw = || {
            simulator.draw(&camera.view, list);
            Ok(buffers.build(list, loaded.atlas(), &camera))
        };
        unsafe { fill(geometry, "geometry", draw) }
    })
}
