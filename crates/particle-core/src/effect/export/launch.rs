//! How an emitter's particles start.

use super::Tables;
use crate::effect::launch::{Cone, Launch};
use crate::effect::mesh_region::MeshRegion;
use crate::effect::shape::Region;
use crate::effect::source::Source;
use crate::effect::stencil::ImageRegion;
use crate::model::MeshFrom;
use crate::records::{self, Slice, fixed};
use crate::transform::Transform;
use glam::Vec3;
use std::f32::consts::TAU;

impl Source {
    pub fn launch_record(&self, tables: &Tables, lists: &mut Vec<u32>) -> records::Launch {
        let Launch { region, image, mesh, spin, heading, outward, even, speed, speed_spread, life, planar, .. } =
            &self.launch;
        let Cone(half, lowest_cos) = self.launch.cone;
        let (region, [a, b, c], inner_ratio, arc) = match *region {
            Region::Point => (records::IN_POINT, [Vec3::ZERO; 3], 0.0, [0.0; 2]),
            Region::Box(axes) => (records::IN_BOX, axes, 0.0, [0.0; 2]),
            Region::Disc { axes: [a, b], inner_ratio, arc } => (records::IN_DISC, [a, b, Vec3::ZERO], inner_ratio, arc),
            Region::Sphere { radii, inner_ratio, arc } => (records::IN_SPHERE, [radii; 3], inner_ratio, arc),
        };
        let (spin_axis, spin) = spin.unwrap_or_default();
        let axes = mesh.as_ref().and_then(|mesh| mesh.remap).unwrap_or(Vec3::AXES);
        records::Launch {
            a,
            b,
            c,
            region,
            inner_ratio,
            is_planar: *planar,
            spin_axis,
            spin: spin / TAU,
            heading: *heading,
            is_outward: *outward,
            arc: arc.map(|radians| radians / TAU),
            cone: [half / TAU, lowest_cos],
            speed: *speed,
            speed_spread: *speed_spread,
            // The half rounds a lifetime to the nearest µs.
            shortest_life: fixed((life.ms - life.spread_ms) * 1000.0 + 0.5),
            life_range: fixed(life.spread_ms * 2000.0),
            is_even: *even,
            stride: self.launch.stride.0,
            palette: Slice::of(lists, self.look.palette.iter().copied()),
            picture: image.as_ref().map(|image| picture(image, tables.pixels)).unwrap_or_default(),
            mesh: records::MeshRegion { remap: Transform { axes, ..Transform::default() }.into(), ..tables.mesh },
        }
    }
}

fn picture(image: &ImageRegion, pixels: Slice) -> records::Picture {
    let sweep = image.window.filter(|_| image.sweep.is_some());
    records::Picture {
        pixels,
        grid: image.stencil.size().map(|side| side as u32),
        sweep: sweep.map_or([0.0; 2], |[start, stop]| [start as f32, (stop - start).max(1) as f32]),
        size: image.size,
        is_ordered: image.sweep.is_some(),
        is_colored: image.colored,
    }
}

pub(super) fn pixels(image: &ImageRegion, words: &mut Vec<u32>) -> Slice {
    let first = words.len() as u32;
    for pixel in image.pixels() {
        let color = u32::from_le_bytes(image.stencil.pixels()[pixel.index as usize]);
        words.extend([pixel.running_alpha, pixel.index, color]);
    }
    Slice { first, len: image.pixels().len() as u32 }
}

pub(super) fn mesh_region(mesh: &MeshRegion, words: &mut Vec<u32>) -> records::MeshRegion {
    let geometry = mesh.geometry();
    let mut record = records::MeshRegion::default();
    if mesh.from == MeshFrom::Vertices {
        let points = geometry.vertices.iter().flat_map(|&(position, normal)| [position, normal]);
        record.vertices = Slice { len: geometry.vertices.len() as u32, ..Slice::of(words, points) };
        return record;
    }
    let corners = geometry.triangles.as_flattened().iter().copied();
    record.triangles = Slice { len: geometry.triangles.len() as u32, ..Slice::of(words, corners) };
    record.triangle_quantiles = quantiles(&geometry.running_areas, words);
    let Some(volume) = &geometry.volume else { return record };
    let mut columns = Vec::new();
    for column in &volume.columns {
        let triangles = Slice::of(words, column.triangles.iter().map(|&index| u32::from(index)));
        columns.extend([column.bottom.to_bits(), column.top.to_bits(), triangles.first, triangles.len]);
    }
    record.columns = Slice::of(words, columns).first;
    record.column_quantiles = quantiles(&volume.running_heights, words);
    record.side = volume.grid.side as u32;
    record.low = volume.grid.low.into();
    record.size = volume.grid.size.into();
    record
}

/// For each running sum, the least quantile at which [`pick`](crate::random::pick) passes it.
fn quantiles(sums: &[f64], words: &mut Vec<u32>) -> u32 {
    let total = sums.last().copied().unwrap_or(0.0);
    let quantile = |&sum: &f64| {
        let nearest = if total > 0.0 { (sum / total) as f32 } else { 0.0 };
        if total * f64::from(nearest) < sum { nearest.next_up() } else { nearest }
    };
    Slice::of(words, sums.iter().map(quantile)).first
}
