//! Where an effect's particles go, leaving out the few that stray.

use crate::backend::VAST;
use crate::camera::{Camera, span};
use crate::hull::{Hulls, each_mesh};
use glam::Vec3;
use particle_core::{DrawList, MeshInstance};

/// The fraction of an effect at each end of each axis that may be left out, if it is far from the rest.
const OUTSKIRTS: f32 = 0.1;
/// How far that is, as a multiple of the size of the rest.
const FAR: f32 = 1.5;
/// The fraction at each end that is left out anyway.
const FRINGE: f32 = 0.0005;
/// The largest so many meshes are outlined by their vertices, and the rest by their boxes.
const TIGHT_MESHES: usize = 1000;

/// A quad or a mesh that stands for some of its neighbours in the draw list.
pub(super) struct Sample {
    /// A mesh has those of a quad that covers its box, as the camera sees it.
    pub corners: [Vec3; 4],
    /// The opacity of all that it stands for. Erosion counts as a fade.
    pub opacity: f32,
    pub area: f32,
    /// Its index in the effect's meshes, and its place.
    mesh: Option<(u32, MeshInstance)>,
}

impl Sample {
    /// It stands for this many times as much.
    pub fn weighted(self, weight: f32) -> Self {
        Self { opacity: self.opacity * weight, ..self }
    }

    fn centre(&self) -> Vec3 {
        self.corners[0].midpoint(self.corners[2])
    }
}

/// About `wanted` of the quads, and every one that is far larger than most.
pub(super) fn sample_quads(list: &DrawList, wanted: usize) -> impl Iterator<Item = Sample> {
    let quads = list.quads();
    let indices = list.batches().iter().flat_map(|batch| batch.quads.clone().map(|index| (index, batch.material != 0)));
    let samples = indices.filter_map(|(index, has_material)| {
        let quad = &quads[index];
        let erosion = if has_material { list.shading()[index].erosion } else { [0.0; 2] };
        let left = 1.0 - erosion[0].min(erosion[1]);
        let corners: [Vec3; 4] = std::array::from_fn(|index| Vec3::new(quad.x[index], quad.y[index], quad.z[index]));
        let area = (corners[2] - corners[0]).cross(corners[3] - corners[1]).length() / 2.0;
        let opacity = f32::from(quad.colors[0][3].max(quad.colors[1][3])) / 255.0 * left;
        (left > 0.0).then_some(Sample { corners, opacity, area, mesh: None })
    });
    thinned(samples, quads.len(), wanted)
}

/// The same of the meshes.
pub(super) fn sample_meshes(
    list: &DrawList,
    hulls: &Hulls,
    camera: &Camera,
    wanted: usize,
) -> impl Iterator<Item = Sample> {
    let samples = each_mesh(list).map(|(batch, instance, shading)| {
        let boxed = hulls.boxed(batch.mesh, instance);
        let centre = boxed[0].midpoint(boxed[7]);
        let [right, up] = [camera.right, camera.up].map(|axis| axis * (span(&boxed, axis).y - centre.dot(axis)));
        Sample {
            corners: [centre - right - up, centre + right - up, centre + right + up, centre - right + up],
            opacity: f32::from(instance.color[3]) / 255.0 * (1.0 - shading.erosion[0]),
            area: 4.0 * right.length() * up.length(),
            mesh: Some((batch.mesh, *instance)),
        }
    });
    thinned(samples, list.instances().len(), wanted)
}

/// There are at most `count` samples.
fn thinned(samples: impl Iterator<Item = Sample> + Clone, count: usize, wanted: usize) -> impl Iterator<Item = Sample> {
    let samples = samples.filter(|sample| sample.area > 0.0 && sample.area < VAST && sample.centre().length() < VAST);
    let large = samples.clone().map(|sample| sample.area).sum::<f32>() * 8.0 / wanted as f32;
    let stride = count.div_ceil(wanted);
    samples.enumerate().filter_map(move |(index, sample)| match sample.area > large {
        true => Some(sample),
        false => (index % stride == 0).then_some(sample.weighted(stride as f32)),
    })
}

/// The corners of the samples that belong to the effect, whether it is weighed by particles or by light. That way a few
/// large puffs count for as much as a thousand sparks.
pub(super) fn outline(samples: &[Sample], hulls: &mut Hulls) -> Vec<Vec3> {
    let boxes = [bounds(samples, |sample| sample.opacity), bounds(samples, |sample| sample.opacity * sample.area)];
    let belongs = |at: Vec3| boxes.iter().any(|&[low, high]| at.cmpge(low).all() && at.cmple(high).all());
    let kept = samples.iter().filter(|sample| belongs(sample.centre()));
    let mut points: Vec<_> =
        kept.clone().filter(|sample| sample.mesh.is_none()).flat_map(|sample| sample.corners).collect();
    let mut meshes: Vec<_> = kept.filter_map(|sample| Some((sample.area, sample.mesh.as_ref()?))).collect();
    meshes.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (rank, (_, (mesh, instance))) in meshes.into_iter().enumerate() {
        match rank < TIGHT_MESHES {
            true => points.extend(hulls.tight(*mesh, instance)),
            false => points.extend(hulls.boxed(*mesh, instance)),
        }
    }
    points
}

fn bounds(samples: &[Sample], weight: impl Fn(&Sample) -> f32) -> [Vec3; 2] {
    let mut points: Vec<_> = samples.iter().map(|sample| (sample.centre(), weight(sample))).collect();
    let [low, high] = trimmed(&mut points, OUTSKIRTS);
    let mean_size = samples.iter().map(|sample| sample.area.sqrt()).sum::<f32>() / samples.len() as f32;
    let margin = ((high - low).max_element() + mean_size) * FAR;
    points.retain(|(at, _)| at.cmpge(low - margin).all() && at.cmple(high + margin).all());
    trimmed(&mut points, FRINGE)
}

/// The box that is left when `fraction` of the weight is cut from each end of each axis.
fn trimmed(points: &mut [(Vec3, f32)], fraction: f32) -> [Vec3; 2] {
    let cut = points.iter().map(|point| f64::from(point.1 * fraction)).sum::<f64>();
    let mut bounds = [Vec3::ZERO; 2];
    for axis in 0..3 {
        points.sort_unstable_by(|a, b| a.0[axis].total_cmp(&b.0[axis]));
        for bound in &mut bounds {
            let mut passed = 0.0;
            let first_kept = points.iter().find(|point| {
                passed += f64::from(point.1);
                passed >= cut
            });
            bound[axis] = first_kept.map_or(0.0, |point| point.0[axis]);
            points.reverse();
        }
    }
    bounds
}
