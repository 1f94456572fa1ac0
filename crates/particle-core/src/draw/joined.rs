//! Strips that join an emitter's particles in birth order.

use super::quads::Quads;
use super::shading::Shading;
use super::spline::{Spline, length_squared, widen};
use super::strip::{Facing, Strip, StripPoint};
use super::{QuadBuilder, Scratch};
use crate::effect::appearance::Glow;
use crate::effect::strip::{Body, PROFILE_SEGMENTS};
use crate::sim::strand::Strand;
use crate::simd::lanes;

/// One live particle of a strip.
#[derive(Clone, Copy, Debug)]
pub(super) struct Joint {
    strand: Strand,
    /// Its index in the pool, which is in birth order.
    index: usize,
    point: StripPoint,
    /// Its cells, as they would be on a billboard.
    shading: Option<Shading>,
}

impl QuadBuilder<'_> {
    pub(super) fn joined(&self, glow: Option<&Glow>, scratch: &mut Scratch, quads: &mut Quads) {
        let Scratch { spline, strip, joints } = scratch;
        self.gather_joints(glow, joints);
        for joints in joints.chunk_by_mut(|a, b| a.strand == b.strand) {
            let Joint { strand, index, shading, .. } = joints[0];
            let facing = self.facing(index);
            let count = fit_spline(joints, spline);
            self.trace_joints(&joints[..count], spline, &facing, strip);
            let shading = shading.map(|cells| {
                let pool = &self.simulator.pools[self.emitter];
                let age = strand.age(self.simulator.now, self.simulator.effect.0.duration);
                let Shading { cell, next_cell, cell_blend, .. } = cells;
                Shading { cell, next_cell, cell_blend, ..self.shading_at(age, pool.draws_of(strand)) }
            });
            strip.finish(&facing, shading, quads);
        }
    }

    /// Lists the live particles by strand, and each strand from its newest.
    fn gather_joints(&self, glow: Option<&Glow>, joints: &mut Vec<Joint>) {
        let pool = &self.simulator.pools[self.emitter];
        let is_shaded = self.look.material != 0 && glow.is_none();
        joints.clear();
        self.simulator.for_each_live_block(self.emitter, |live| {
            let colors = self.colors(&live.visuals);
            let erosion = self.erosion(live.state.life).to_array();
            let radii = (live.visuals.size * self.unit_radius).to_array();
            joints.extend(lanes(live.alive).map(|lane| {
                let index = live.block * 4 + lane;
                let position = widen(live.state.position.lane(lane));
                let point = StripPoint {
                    position,
                    color: colors[lane],
                    half_width: radii[lane],
                    v: 0.0,
                    erosion: erosion[lane],
                };
                Joint {
                    strand: pool.strands[index],
                    index,
                    point: glow.map_or(point, |glow| glow.around(point)),
                    shading: is_shaded.then(|| self.shading_of(live, lane)),
                }
            }));
        });
        joints.sort_unstable_by_key(|joint| (joint.strand, !joint.index));
    }

    fn trace_joints(&self, joints: &[Joint], spline: &Spline, facing: &Facing, strip: &mut Strip) {
        let profile = &self.look.profile;
        let gaps = joints.len() - 1;
        let most = Body::joint_segments(self.quad_share, self.look.passes());
        let least = if profile.has_curves() { PROFILE_SEGMENTS.div_ceil(gaps.max(1)) } else { 1 };
        for (knot, [from, to]) in joints.array_windows().enumerate() {
            let curve = spline.segment(knot);
            let tolerance = self.tolerance(facing.pixel_at(from.point.position));
            let for_curve = (curve.sag() / tolerance).sqrt();
            let for_taper = (from.point.half_width - to.point.half_width).abs() / (4.0 * tolerance);
            let segments = (for_curve.max(for_taper).min(1e6) as usize + 1).max(least).min(most);
            for number in usize::from(knot > 0)..=segments {
                let t = number as f32 / segments as f32;
                let along = (knot as f32 + t) / gaps as f32;
                let point = StripPoint { position: curve.at(t), v: 1.0 - along, ..from.point.lerp(&to.point, t) };
                strip.push(self.profiled(point, along), facing);
            }
        }
    }
}

/// Runs a spline through the joints, timed by distance. Moves those that are not on top of the one before to the front,
/// and returns their count.
fn fit_spline(joints: &mut [Joint], spline: &mut Spline) -> usize {
    spline.start(joints[0].point.position);
    let mut count = 1;
    for index in 1..joints.len() {
        let position = joints[index].point.position;
        let so_far = spline.time_of(count - 1);
        let distance = so_far + length_squared(position - joints[count - 1].point.position).sqrt();
        if distance > so_far * 1.00001 + 1e-6 && distance.is_finite() {
            spline.push(position, distance);
            joints[count] = joints[index];
            count += 1;
        }
    }
    count
}
