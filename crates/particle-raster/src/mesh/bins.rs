//! Which triangles each band has to draw.

use super::placement::{Placement, to_screen};
use super::triangle::{is_wanted, signed_area};
use crate::geometry::{NEAR, Region};
use crate::pixmap::Pixmap;
use crate::simd::bits;
use glam::{Vec4, Vec4Swizzles};
use particle_core::Faces;
use particle_core::mesh::{Mesh, Part};
use std::ops::Range;

const RUN_LENGTH: usize = u64::BITS as usize;
/// Adding this rounds a coordinate to a whole number.
const ROUND: f32 = (3 << 22) as f32;

/// Some of 64 triangles in a row, of one instance. So 2,000,000 triangles take a megabyte or two, and their vertices
/// are projected again in the band, which costs less than keeping them.
pub(super) struct Run {
    pub draw: u32,
    pub instance: u32,
    first: u32,
    mask: u64,
}

impl Run {
    /// Their indices in the mesh.
    #[inline(always)]
    pub fn triangles(&self) -> impl Iterator<Item = usize> + use<> {
        let first = self.first as usize;
        bits(self.mask).map(move |bit| first + bit)
    }
}

/// A part of a mesh, and the draw that it belongs to.
pub(super) struct Piece<'a> {
    mesh: &'a Mesh,
    triangles: Range<usize>,
    /// The vertices that are projected beforehand. They are all that it uses, or none if those are too scattered.
    vertices: Range<usize>,
    draw: u32,
}

impl<'a> Piece<'a> {
    pub fn new(mesh: &'a Mesh, part: &Part, draw: u32) -> Self {
        let indices = mesh.triangles()[part.triangles.clone()].as_flattened();
        let first = indices.iter().min().map_or(0, |&index| index as usize);
        let end = indices.iter().max().map_or(0, |&index| index as usize + 1);
        let vertices = if end - first <= indices.len() { first..end } else { 0..0 };
        Self { mesh, triangles: part.triangles.clone(), vertices, draw }
    }
}

pub(super) struct Bins {
    region: Region,
    /// For each band, in drawing order. It is empty until there is a mesh.
    bands: Vec<Vec<Run>>,
    /// The last piece's [`Corner`]s.
    corners: Vec<Corner>,
}

/// A vertex's column and row, and then the first column and row of the region whose centres are not before it. Those
/// two are −1 if it is behind the camera.
type Corner = Vec4;

impl Bins {
    pub fn new(region: Region) -> Self {
        Self { region, bands: Vec::new(), corners: Vec::new() }
    }

    pub fn of(&self, band: Region) -> &[Run] {
        self.bands.get(((band.top - self.region.top) / Pixmap::BAND_ROWS) as usize).map_or(&[], Vec::as_slice)
    }

    /// Adds one instance of a piece.
    pub fn add(&mut self, piece: &Piece, instance: u32, placement: &Placement, faces: Faces) {
        let region = self.region;
        self.bands.resize_with(region.height.div_ceil(Pixmap::BAND_ROWS) as usize, Vec::new);
        let low = Vec4::new(region.left as f32, region.top as f32, 0.0, 0.0);
        let high = Vec4::new(region.right() as f32, region.bottom() as f32, 0.0, 0.0);
        let corner_at = |position: [f32; 3]| {
            let projected = placement.project(position);
            let at = to_screen(projected);
            // Half a step of the grid less, so that a corner right on a pixel's centre gives that pixel.
            let pixel = (at.clamp(low, high) - 1.0 / 512.0 + ROUND) - ROUND;
            if projected.z < NEAR { Vec4::NEG_ONE } else { Vec4::new(at.x, at.y, pixel.x, pixel.y) }
        };
        let vertices = piece.mesh.vertices();
        self.corners.clear();
        self.corners.extend(vertices[piece.vertices.clone()].iter().map(|vertex| corner_at(vertex.position)));
        let corner = |index: u32| match self.corners.get((index as usize).wrapping_sub(piece.vertices.start)) {
            Some(&corner) => corner,
            None => corner_at(vertices[index as usize].position),
        };

        for index in piece.triangles.clone() {
            let [a, b, c] = piece.mesh.triangles()[index];
            let Some(rows) = rows_of([corner(a), corner(b), corner(c)], faces, region) else { continue };
            let band_of = |row: u32| ((row - region.top) / Pixmap::BAND_ROWS) as usize;
            let first = (index - index % RUN_LENGTH) as u32;
            let bit = 1 << (index % RUN_LENGTH);
            for runs in &mut self.bands[band_of(rows.start)..band_of(rows.end - 1) + 1] {
                match runs.last_mut() {
                    Some(run) if (run.first, run.instance, run.draw) == (first, instance, piece.draw) => {
                        run.mask |= bit
                    }
                    _ => runs.push(Run { draw: piece.draw, instance, first, mask: bit }),
                }
            }
        }
    }
}

/// The rows of a region in which a triangle may have pixels, unless there are none.
#[inline(always)]
fn rows_of([a, b, c]: [Corner; 3], faces: Faces, region: Region) -> Option<Range<u32>> {
    let low = a.min(b).min(c);
    let high = a.max(b).max(c);
    if low.cmplt(high).bitmask() >> 2 != 0b11 {
        return None;
    }
    if low.w < 0.0 {
        return Some(region.top..region.bottom());
    }
    let area = signed_area([a.xy().as_dvec2(), b.xy().as_dvec2(), c.xy().as_dvec2()]);
    is_wanted(area, faces).then_some(low.w as u32..high.w as u32)
}
