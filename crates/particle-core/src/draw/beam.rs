//! Beams: a strip for each particle, and one for each of its forks.

use super::facing::Facing;
use super::quads::{Quad, Quads, pack};
use super::strip::{Mapping, Strips};
use super::strip_point::{StripPoint, taper_step};
use super::{DrawList, QuadBuilder};
use crate::effect::appearance::Glow;
use crate::effect::bolt::{Bolt, Line};
use crate::effect::strip::{BeamDetail, HALOS_PER_SEGMENT};
use crate::math::lerp;
use crate::simd::{Vec3x4, lanes};
use crate::transform::Transform;
use wide::f32x4;

/// A fork's width, as a fraction of the trunk's, at its root and at its tip.
const FORK_WIDTH: [f32; 2] = [0.6, 0.1];
/// Halos run together when there are this many in each radius.
const HALOS_PER_RADIUS: f32 = 2.5;
/// The light along a line through the middle of a halo, in radii.
const HALO_INTEGRAL: f32 = 0.72;

/// A beam's trunk or one of its forks, with the look of its particle.
struct Branch<'a> {
    line: &'a Line,
    /// The point at the beam's start.
    start: StripPoint,
    transform: Option<&'a Transform>,
    /// How many of the line's corners are drawn, less one.
    segments: usize,
    is_trunk: bool,
}

impl QuadBuilder<'_> {
    pub(super) fn beams(&self, bolt: &Bolt, glow: Option<&Glow>, list: &mut DrawList) {
        let detail = BeamDetail::within(self.quad_share, bolt, self.look);
        let stride = bolt.segments / detail.segments;
        // A strip cannot follow zigzags that are finer than it is wide. The choice holds as its size changes.
        let spacing = bolt.reach.length() / detail.segments as f32;
        let has_halos = glow.is_some_and(|glow| {
            bolt.is_jagged() && bolt.half_width * glow.size * HALOS_PER_SEGMENT as f32 > spacing * HALOS_PER_RADIUS
        });
        self.simulator.for_each_live_block(self.emitter, |live| {
            let colors = f32x4::transpose(self.tinted(&live.visuals));
            let erosion = self.erosion(live.state.life).to_array();
            let half_widths = (live.visuals.size * bolt.half_width).to_array();
            for lane in lanes(live.alive).filter(|&lane| half_widths[lane] > 0.0) {
                let index = live.block * 4 + lane;
                let transform = self.pool.orientation_of(index);
                let transform = transform.as_ref();
                let facing = self.facing(index);
                let start = StripPoint {
                    position: live.state.position.lane(lane),
                    color: colors[lane],
                    half_width: half_widths[lane],
                    v: 0.0,
                    erosion: erosion[lane],
                };
                let start = glow.map_or(start, |glow| glow.around(start));

                let shading = |_| self.shading_of(live, lane);
                let mapping = match glow {
                    Some(_) => Mapping::Sliced,
                    None if self.look.material != 0 => Mapping::Shaded(&shading),
                    None => Mapping::CrossSection,
                };
                let first = list.quads().len();
                let DrawList { quads, scratch, .. } = list;
                let strips = &mut scratch.strips;
                let mut draw = |line: &Line, is_trunk: bool| {
                    let branch = Branch { line, start, transform, segments: line.segments / stride, is_trunk };
                    if has_halos {
                        return self.halos(&branch, &facing, quads);
                    }
                    self.trace_branch(&branch, glow.is_some(), detail.subdivisions, &facing, strips);
                    strips.finish(&facing, mapping, quads);
                };
                let mut strike = bolt.strike(live.draws.0[lane], live.state.age_micros.as_array()[lane].into());
                for number in 0..detail.forks {
                    draw(&strike.fork(number, stride), false);
                }
                draw(&strike.trunk, true);
                // Sorted quad by quad, a core and its sheath would take turns on top. A flat beam sorts by its plane.
                if self.look.plane.is_none() {
                    let middle = bolt.reach / 2.0;
                    list.mark_whole(first, start.position + transform.map_or(middle, |pose| pose.vector(middle)));
                }
            }
        });
    }

    /// The point at `t`, from 0 at the branch's root to 1 at its tip.
    fn branch_point(&self, branch: &Branch, t: f32) -> StripPoint {
        let Branch { line, start, transform, .. } = *branch;
        let along = lerp(line.root, 1.0, t);
        let position = start.position + transform.map_or(line.at(t), |transform| transform.vector(line.at(t)));
        let half_width = start.half_width * branch.width_at(t);
        self.profiled(StripPoint { position, half_width, v: along, ..start }, along)
    }

    /// Gives a branch's points to the strips, from its tip. A segment that tapers is cut into up to `subdivisions`.
    fn trace_branch(&self, branch: &Branch, is_glow: bool, subdivisions: usize, facing: &Facing, strips: &mut Strips) {
        let point = |number: f32| {
            let point = self.branch_point(branch, number / branch.segments as f32);
            // A glow is the middle row of a halo, with half of the halo beyond each end.
            if is_glow { StripPoint { v: 0.5, ..point } } else { point }
        };
        let cap = |end: StripPoint, inner: StripPoint, v: f32| {
            let position = end.position + (end.position - inner.position).normalize_or_zero() * end.half_width;
            let fade = f32x4::from([1.0, 1.0, 1.0, is_glow.into()]);
            StripPoint { position, v, color: end.color * fade, ..end }
        };
        // A sprite has its own ends, and the plain cross-section has none.
        let is_capped = branch.is_trunk && (is_glow || !self.look.has_sprite);
        let mut last = point(branch.segments as f32);
        if is_capped {
            strips.push_one(cap(last, point((branch.segments - 1) as f32), 1.0));
        }
        strips.push_one(last);
        for number in (0..branch.segments).rev().map(|number| number as f32) {
            let next = point(number);
            let step = self.tolerance_at(next.position, facing) * taper_step(is_glow || self.look.material == 0);
            let parts =
                (((next.half_width - last.half_width).abs() / step) as usize).saturating_add(1).min(subdivisions);
            (1..parts).rev().for_each(|part| strips.push_one(point(number + part as f32 / parts as f32)));
            strips.push_one(next);
            last = next;
        }
        if is_capped {
            strips.push_one(cap(last, point(1.0), 0.0));
        }
    }

    /// Draws a branch's glow as a row of round halos, which add up to the light of a strip.
    fn halos(&self, branch: &Branch, facing: &Facing, quads: &mut Quads) {
        let [root, tip] = [0.0, 1.0].map(|t| self.branch_point(branch, t).position);
        let length = root.distance(tip);
        let radius = branch.start.half_width * branch.width_at(0.0);
        let most = branch.segments * HALOS_PER_SEGMENT;
        let count = ((length / radius * HALOS_PER_RADIUS) as usize).saturating_add(1).min(most);
        for number in 0..count {
            let point = self.branch_point(branch, (number as f32 + 0.5) / count as f32);
            // Where the branch is thinner its halos dim, since smaller ones would show as beads.
            let gain = point.half_width / radius * length / (count as f32 * radius * HALO_INTEGRAL);
            let [red, green, blue, opacity] = point.color.to_array();
            let rgba = pack([red, green, blue, (opacity * gain).min(1.0)].map(f32x4::splat));
            if radius + point.position.length_squared() < 1e37 {
                let [right, up] = [facing.right, facing.up].map(|axis| axis * f32x4::splat(radius));
                quads.push_lanes(1, [Vec3x4::splat(point.position), right, up], rgba, [Quad::WHOLE; 4]);
            }
        }
    }
}

impl Branch<'_> {
    /// As a multiple of the beam's.
    fn width_at(&self, t: f32) -> f32 {
        if self.is_trunk { 1.0 } else { lerp(FORK_WIDTH[0], FORK_WIDTH[1], t) }
    }
}
