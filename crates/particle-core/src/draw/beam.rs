//! Beams: a strip for each particle, and one for each of its forks.

use super::QuadBuilder;
use super::quads::Quads;
use super::strip::Strips;
use super::strip_point::StripPoint;
use crate::effect::appearance::Glow;
use crate::effect::bolt::{Bolt, FEWEST_SEGMENTS, Line};
use crate::effect::strip::BeamDetail;
use crate::math::lerp;
use crate::simd::lanes;
use glam::Vec3;
use wide::f32x4;

/// A fork's width, as a fraction of the trunk's, at its root and at its tip.
const FORK_WIDTH: [f32; 2] = [0.6, 0.1];

impl QuadBuilder<'_> {
    pub(super) fn beams(&self, bolt: &Bolt, glow: Option<&Glow>, strips: &mut Strips, quads: &mut Quads) {
        let detail = BeamDetail::within(self.quad_share / self.look.passes(), bolt);
        let stride = bolt.segments / detail.segments;
        // A sprite has its own ends, and the plain cross-section has none.
        let is_capped = glow.is_some() || !self.look.has_sprite;
        self.simulator.for_each_live_block(self.emitter, |live| {
            let colors = f32x4::transpose(self.tinted(&live.visuals));
            let erosion = self.erosion(live.state.life).to_array();
            let half_widths = (live.visuals.size * bolt.half_width).to_array();
            for lane in lanes(live.alive).filter(|&lane| half_widths[lane] > 0.0) {
                let index = live.block * 4 + lane;
                let transform = self.simulator.transform_of(self.emitter, index);
                let facing = self.facing(index);
                let shading = |_| self.shading_of(live, lane);
                let position = live.state.position.lane(lane);
                let half_width = half_widths[lane];
                let start = StripPoint { position, color: colors[lane], half_width, v: 0.0, erosion: erosion[lane] };
                let start = glow.map_or(start, |glow| glow.around(start));
                let posed = |offset: Vec3| transform.map_or(offset, |transform| transform.vector(offset));

                let mut draw = |line: &Line, widths: [f32; 2], is_capped: bool| {
                    let point = |number: usize| {
                        let t = number as f32 / line.segments as f32;
                        let along = lerp(line.root, 1.0, t);
                        let position = start.position + posed(line.points()[number]);
                        let half_width = start.half_width * lerp(widths[0], widths[1], t);
                        self.profiled(StripPoint { position, half_width, v: along, ..start }, along)
                    };
                    let stride = match glow {
                        Some(glow) if bolt.is_jagged() => {
                            glow_stride(line, bolt.half_width * glow.size * widths[0], stride)
                        }
                        _ => stride,
                    };
                    if is_capped {
                        strips.push_one(cap(point(line.segments), point(line.segments - stride)), &facing);
                    }
                    (0..=line.segments)
                        .rev()
                        .step_by(stride)
                        .for_each(|number| strips.push_one(point(number), &facing));
                    if is_capped {
                        strips.push_one(cap(point(0), point(stride)), &facing);
                    }
                    strips.finish(&facing, self.is_shaded(glow).then_some(&shading), quads);
                };
                let mut strike = bolt.strike(live.draws.0[lane], live.state.age_micros.as_array()[lane].into());
                for _ in 0..detail.forks {
                    draw(&strike.fork(stride), FORK_WIDTH, false);
                }
                draw(&strike.trunk, [1.0; 2], is_capped);
            }
        });
    }
}

/// A glow is wider than the finest zigzags are long, so it follows only the larger ones. It is at least `stride`.
fn glow_stride(line: &Line, half_width: f32, mut stride: usize) -> usize {
    let spacing = line.points()[0].distance(line.points()[line.segments]) / line.segments as f32;
    while spacing * (stride as f32) < half_width * 1.5 && stride * FEWEST_SEGMENTS < line.segments {
        stride *= 2;
    }
    stride
}

/// A clear point half a width beyond `end`, which fades it out.
fn cap(end: StripPoint, inner: StripPoint) -> StripPoint {
    let position = end.position + (end.position - inner.position).normalize_or_zero() * end.half_width;
    StripPoint { position, color: end.color * f32x4::from([1.0, 1.0, 1.0, 0.0]), ..end }
}
