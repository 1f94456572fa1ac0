//! Strips that join an emitter's particles in birth order.

use super::facing::Facing;
use super::quads::Quads;
use super::shading::Shading;
use super::spline::{Knot, Spline};
use super::strip::{Mapping, Strips};
use super::strip_point::{StripPoint, taper_step};
use super::{QuadBuilder, Scratch};
use crate::effect::appearance::Glow;
use crate::effect::strip::{Body, PROFILE_SEGMENTS};
use crate::sim::strand::Strand;
use crate::simd::lanes;
use glam::Vec3;
use wide::f32x4;

/// One live particle of a strip.
#[derive(Clone, Copy)]
pub(super) struct Joint {
    strand: Strand,
    /// Its index in the pool, which is in birth order.
    index: usize,
    point: StripPoint,
    /// Its cells, as they would be on a billboard.
    shading: Shading,
}

impl QuadBuilder<'_> {
    pub(super) fn joined(&self, glow: Option<&Glow>, scratch: &mut Scratch, quads: &mut Quads) {
        let Scratch { knots, strips, joints, .. } = scratch;
        let pool = self.pool;
        self.gather_joints(glow, joints);
        for joints in joints.chunk_by_mut(|a, b| a.strand == b.strand) {
            let Joint { strand, index, shading: Shading { cell, next_cell, cell_blend, .. }, .. } = joints[0];
            let facing = self.facing(index);
            let joints = tie_knots(joints, knots);
            self.trace_joints(joints, Spline(knots), &facing, strips);
            let age = strand.age(self.simulator.now, self.simulator.effect.0.duration);
            let shading = |_| Shading { cell, next_cell, cell_blend, ..self.shading_at(age, pool.draws_of(strand)) };
            let mapping = if self.is_shaded(glow) { Mapping::Shaded(&shading) } else { Mapping::CrossSection };
            strips.finish(&facing, mapping, quads);
        }
    }

    /// Lists the live particles by strand, and each strand from its newest.
    fn gather_joints(&self, glow: Option<&Glow>, joints: &mut Vec<Joint>) {
        let pool = self.pool;
        joints.clear();
        self.simulator.for_each_live_block(self.emitter, |live| {
            let colors = f32x4::transpose(self.tinted(&live.visuals));
            let erosion = self.erosion(live.state.life).to_array();
            let pinned_v = self.look.pin.map_or(f32x4::ZERO, |pin| 1.0 - live.state.age() * pin.per_second).to_array();
            let radii = (live.visuals.size * self.unit_radius).to_array();
            joints.extend(lanes(live.alive).map(|lane| {
                let index = live.block * 4 + lane;
                let position = live.state.position.lane(lane);
                let point = StripPoint {
                    position,
                    color: colors[lane],
                    half_width: radii[lane],
                    v: pinned_v[lane],
                    erosion: erosion[lane],
                };
                Joint {
                    strand: pool.strands[index],
                    index,
                    point: glow.map_or(point, |glow| glow.around(point)),
                    shading: self.shading_of(live, lane),
                }
            }));
        });
        joints.sort_unstable_by_key(|joint| (joint.strand, !joint.index));
    }

    fn trace_joints(&self, joints: &[Joint], spline: Spline, facing: &Facing, strips: &mut Strips) {
        let profile = &self.look.profile;
        let gaps = joints.len() - 1;
        let most = Body::joint_segments(self.quad_share, self.look.glow.is_some());
        let least = if profile.has_curves() { PROFILE_SEGMENTS.div_ceil(gaps.max(1)) } else { 1 };
        for (knot, [from, to]) in joints.array_windows().enumerate() {
            let curve = spline.segment(knot);
            let tolerance = self.tolerance_at(from.point.position, facing);
            let for_curve = (curve.sag() / tolerance).sqrt();
            let along = |t: f32| (knot as f32 + t) / gaps as f32;
            let point = |t: f32| {
                let position = Vec3::from_slice(curve.at(t).as_array());
                let between = from.point.lerp(&to.point, t);
                let v = if self.look.pin.is_some() { between.v } else { 1.0 - along(t) };
                self.profiled(StripPoint { position, v, ..between }, along(t))
            };
            let points = [0.0, 0.5, 1.0].map(point);
            let [first, middle, last] = points.map(|point| point.half_width);
            let taper = 2.0 * (middle - first).abs().max((last - middle).abs());
            // Where a wide strip turns, its quads fan out, which skews a sprite as a taper does.
            let taper = taper.max(middle * facing.turn(points.map(|point| point.position)));
            let for_taper = taper / (tolerance * taper_step(self.look.material == 0));
            let segments = (for_curve.max(for_taper).min(1e6) as usize + 1).max(least).min(most);
            for number in usize::from(knot > 0)..=segments {
                strips.push_one(point(number as f32 / segments as f32));
            }
        }
    }
}

/// Makes a knot of each joint, timed by distance, and returns those joints. One on top of the last is left out.
fn tie_knots<'a>(joints: &'a mut [Joint], knots: &mut Vec<Knot>) -> &'a [Joint] {
    knots.clear();
    knots.push(Knot::new(joints[0].point.position, 0.0));
    for index in 1..joints.len() {
        let last = knots.len() - 1;
        let position = joints[index].point.position;
        let distance = knots[last].time() + position.distance(joints[last].point.position);
        if distance > knots[last].time() * 1.00001 + 1e-6 && distance.is_finite() {
            joints[last + 1] = joints[index];
            knots.push(Knot::new(position, distance));
        }
    }
    &joints[..knots.len()]
}
