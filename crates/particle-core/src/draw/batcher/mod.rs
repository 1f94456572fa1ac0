//! Joins the draw lists of many plays into one table of floats, which a GPU draws from with one atlas and few calls.
//!
//! `particle-gpu/src/table.wgsl` reads it. A *texel* is four floats, and every whole number in it is exact. In order:
//!
//! | part | texels | holds |
//! | --- | --- | --- |
//! | header | 1 | the texels of a quad, the first texel of the instances, and that of the looks |
//! | daylight | 4 | the sky, the ground, the sun's direction and its colour |
//! | each quad | 3 or 4 | the corners' x, their y, its paint, and perhaps their z |
//! | each instance | 4 | the rows of its matrix, and its paint |
//! | looks | | see `looks.rs` |
//!
//! A quad's paint is its bottom and top colours as 24 bits each, their two opacities as 16, and its look. An instance's
//! is its colour, its opacity, its look, and the scale at which a pass that cannot dither or erode it draws it.

mod instances;
mod looks;
mod merge;

pub use instances::{MeshAsset, MeshRun};

use super::offload::{Frame, Style};
use super::{Batch, DrawList, Quad, View};
use crate::model::Blend;
use crate::{Daylight, Simulator, limits};
use glam::Affine3A;
use instances::Instances;
use looks::Looks;
use merge::Merger;
use wide::f32x4;

/// Four floats.
pub type Texel = [f32; 4];

/// The texels in a row of a table's texture. table.wgsl has the same.
pub const TABLE_WIDTH: usize = 1024;

const FIRST_QUAD: usize = 5;
/// Those of a texture of 1024 by 8192, which is as tall as WebGPU allows.
const MOST_TEXELS: usize = 1 << 23;
/// The quads that are added between checks of that limit, and the most texels that one takes with its look.
const CHUNK: usize = 1024;
const LARGEST_QUAD: usize = 10;

/// One play's part in a table.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    /// What it draws.
    pub list: &'a DrawList,
    /// From the list's space to the table's.
    pub matrix: Affine3A,
    /// The left, top, width and height in the atlas of each of its sprites, and then of its meshes' pictures. The disc,
    /// and a picture that is missing, have no size.
    pub places: &'a [Texel],
    /// By the index that its batches give.
    pub meshes: &'a [MeshAsset],
    /// False if they are off screen. Its meshes may still cast shadows.
    pub has_quads: bool,
}

/// What a renderer must know of a table's quads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// How many there are.
    pub quads: usize,
    /// Whether any dims what is behind it.
    pub covers: bool,
    /// Whether any adds light that dims nothing.
    pub adds_light: bool,
    /// Whether any has a blend that its effect chose.
    pub is_declared: bool,
    /// Whether any of them, or any mesh, fades near a solid.
    pub is_soft: bool,
    /// Whether some were left out, because the table was full.
    pub is_full: bool,
}

impl Summary {
    #[inline(always)]
    fn note(&mut self, batch: &Batch) {
        self.covers |= batch.blend == Blend::Alpha;
        self.adds_light |= batch.blend != Blend::Alpha || batch.additive > 0.0;
        self.is_declared |= batch.declared;
        self.is_soft |= batch.soft > 0.0;
    }
}

/// Builds tables. Reuse it from frame to frame, and it allocates nothing.
#[derive(Default)]
pub struct Batcher {
    /// The table is its first `len`, and the rest is room.
    texels: Vec<Texel>,
    len: usize,
    has_depth: bool,
    to_view: Option<Affine3A>,
    looks: Looks,
    instances: Instances,
    merger: Merger,
    summary: Summary,
}

impl Batcher {
    /// Starts a table whose parts are drawn one over another, as in a 2D game. Only lighting needs their depth.
    pub fn begin_flat(&mut self, has_depth: bool) {
        self.begin(has_depth, None);
    }

    /// Starts a table whose parts are sorted against each other. `to_view` leads to a camera that looks along −z.
    pub fn begin_sorted(&mut self, to_view: Affine3A) {
        self.begin(true, Some(to_view));
    }

    /// Adds a play.
    pub fn add(&mut self, part: &Part) {
        let to_view = self.to_view.unwrap_or_default() * part.matrix;
        self.looks.begin_part(part, &to_view);
        self.instances.add(part, &to_view, &mut self.looks);
        self.summary.is_soft |= part.list.mesh_batches().iter().any(|batch| batch.soft > 0.0);
        if !part.has_quads {
            return;
        }
        let first = self.summary.quads;
        for batch in part.list.batches() {
            if self.has_depth {
                self.add_quads::<4>(part, batch);
            } else {
                self.add_quads::<3>(part, batch);
            }
        }
        if self.to_view.is_some() {
            self.merger.add(part.list.batches(), first..self.summary.quads);
        }
    }

    /// Plans the frame of the part that was added last, whose simulator has particles on a device. Its list was drawn
    /// for `view`. The table must hold no other part.
    #[doc(hidden)]
    pub fn add_offloaded(&mut self, simulator: &Simulator, view: &View, part: &Part, frame: &mut Frame) {
        let place = |style: &Style| {
            let id = match style {
                Style::Quads(batch) => {
                    self.summary.note(batch);
                    self.looks.style_of(batch, part)
                }
                Style::Meshes(batch) => {
                    self.summary.is_soft |= batch.soft > 0.0;
                    self.looks.add_mesh_style(batch, part)
                }
            };
            self.looks.first_texel(id) as u32
        };
        simulator.plan_frame_in_table(view, part.list, &part.matrix, place, frame);
        frame.mesh_runs.clear();
        for batch in &frame.meshes {
            let Some(asset) = part.meshes.get(batch.mesh as usize) else { continue };
            let count = batch.instances.len().min(limits::TRIANGLES as usize / asset.triangles.max(1));
            self.instances.are_cut |= count < batch.instances.len();
            let first = batch.instances.start;
            frame.mesh_runs.push(MeshRun::of(batch, asset, first..first + count));
        }
    }

    /// Ends the table.
    pub fn finish(&mut self) -> Summary {
        if let Some(to_view) = self.to_view.filter(|_| self.summary.covers) {
            self.merger.sort(self.texels[FIRST_QUAD..self.len].as_chunks_mut().0, &to_view);
        }
        let first_instance = self.len;
        let count = self.instances.len();
        self.instances.finish(append(&mut self.texels, &mut self.len, 4 * count).as_chunks_mut().0);
        let first_look = self.len;
        let looks = self.looks.texels();
        append(&mut self.texels, &mut self.len, looks.len()).copy_from_slice(looks);
        let stride = if self.has_depth { 4.0 } else { 3.0 };
        self.texels[0] = [stride, first_instance as f32, first_look as f32, 0.0];
        self.summary
    }

    /// The finished table.
    pub fn texels(&self) -> &[Texel] {
        &self.texels[..self.len]
    }

    /// The same, followed by texels that mean nothing, for a texture of `len` or more.
    pub fn padded(&mut self, len: usize) -> &[Texel] {
        if self.texels.len() < len {
            self.texels.resize(len, [0.0; 4]);
        }
        &self.texels
    }

    /// The draws of the finished table's instances, in order.
    pub fn mesh_runs(&self) -> &[MeshRun] {
        self.instances.runs()
    }

    /// Whether a play's meshes were cut to [`limits::TRIANGLES`](crate::limits::TRIANGLES).
    pub fn has_cut_meshes(&self) -> bool {
        self.instances.are_cut
    }

    fn begin(&mut self, has_depth: bool, to_view: Option<Affine3A>) {
        let Daylight { sky, ground, sun_direction, sun_color } = Daylight::PREVIEW;
        let header = [[0.0; 3], sky, ground, sun_direction, sun_color].map(|[x, y, z]| [x, y, z, 0.0]);
        self.len = 0;
        append(&mut self.texels, &mut self.len, FIRST_QUAD).copy_from_slice(&header);
        self.has_depth = has_depth;
        self.to_view = to_view;
        self.looks.clear();
        self.instances.clear();
        self.merger.clear();
        self.summary = Summary::default();
    }

    #[inline(always)]
    fn add_quads<const STRIDE: usize>(&mut self, part: &Part, batch: &Batch) {
        let summary = &mut self.summary;
        summary.note(batch);
        let style = self.looks.style_of(batch, part);
        let columns = part.matrix.to_cols_array_2d();
        let rows = [0, 1, 2].map(|row| columns.map(|column| f32x4::splat(column[row])));
        let mut index = batch.quads.start;
        for quads in part.list.quads()[batch.quads.clone()].chunks(CHUNK) {
            let used = self.len + 4 * self.instances.len() + self.looks.texels().len();
            summary.is_full |= used + CHUNK * LARGEST_QUAD > MOST_TEXELS;
            if summary.is_full {
                return;
            }
            summary.quads += quads.len();
            let records = append(&mut self.texels, &mut self.len, quads.len() * STRIDE).as_chunks_mut::<STRIDE>().0;
            for (quad, record) in quads.iter().zip(records) {
                let look = match batch.material {
                    0 => self.looks.plain(style, quad.uv),
                    _ => self.looks.shaded(style, &part.list.shading()[index]),
                };
                write_quad(quad, &rows, look, record);
                index += 1;
            }
        }
    }
}

/// Lengthens a table, and returns its new texels.
#[inline(always)]
fn append<'a>(texels: &'a mut Vec<Texel>, len: &mut usize, count: usize) -> &'a mut [Texel] {
    let first = *len;
    *len += count;
    if texels.len() < *len {
        texels.resize(*len, [0.0; 4]);
    }
    &mut texels[first..*len]
}

#[inline(always)]
fn write_quad<const STRIDE: usize>(quad: &Quad, rows: &[[f32x4; 4]; 3], look: f32, record: &mut [Texel; STRIDE]) {
    let [x, y, z] = [f32x4::from(quad.x), f32x4::from(quad.y), f32x4::from(quad.z)];
    let along = |row: &[f32x4; 4]| (x * row[0] + y * row[1] + z * row[2] + row[3]).to_array();
    let [bottom, top] = [u32::from_le_bytes(quad.colors[0]), u32::from_le_bytes(quad.colors[1])];
    let opacities = bottom >> 24 | top >> 24 << 8;
    record[0] = along(&rows[0]);
    record[1] = along(&rows[1]);
    record[2] = [(bottom & 0xff_ffff) as f32, (top & 0xff_ffff) as f32, opacities as f32, look];
    if let Some(depths) = record.get_mut(3) {
        *depths = along(&rows[2]);
    }
}
