//! Strips along each particle's recent path. After its particle dies, a ribbon slides on into the place of that death.

use super::facing::Facing;
use super::paths::Detail;
use super::quads::{Quads, pack_rgb};
use super::strip::{Mapping, StripPoints};
use super::strip_point::taper_step;
use super::{QuadBuilder, Scratch};
use crate::effect::strip::{PROFILE_SEGMENTS, Ribbon};
use crate::sim::capture::LiveBlock;
use crate::simd::{Vec3x4, four, max, min};
use bytemuck::cast;
use std::ops::Range;
use wide::{f32x4, i32x4};

/// With fewer quads than this for each, there are over 2,000 ribbons, and nobody sees a pixel's skew in one.
const CROWDED: usize = 128;

impl QuadBuilder<'_> {
    #[inline(never)]
    pub(super) fn ribbons(&self, blocks: Range<usize>, ribbon: &Ribbon, scratch: &mut Scratch, quads: &mut Quads) {
        let now = self.simulator.now;
        let pool = self.pool;
        let facing = Facing::screen(self.view);
        self.simulator.for_each_trailing_block(self.emitter, blocks, ribbon.linger, |live| {
            self.trace(ribbon, live, &facing, scratch);
            let shading = |lane: usize| self.shading_at(now - pool.span(live.block * 4 + lane).0, live.draws.0[lane]);
            let mapping = if ribbon.material != 0 { Mapping::Shaded(&shading) } else { Mapping::CrossSection };
            scratch.strips.finish(&facing, mapping, quads);
        });
    }

    /// Gives four ribbons' points to the strips, with their widths and colours.
    #[inline(never)]
    fn trace(&self, ribbon: &Ribbon, live: &LiveBlock, facing: &Facing, scratch: &mut Scratch) {
        let now = self.simulator.now;
        let pool = self.pool;
        let profile = &self.look.profile;
        let posed = |point: Vec3x4| live.transform.map_or(point, |transform| transform.point(point));
        let scale = live.transform.map_or(f32x4::ONE, |transform| transform.scale.abs());
        let radius = live.visuals.size * self.unit_radius * scale;
        let half_width = radius * ribbon.width;
        let shown = live.alive & half_width.simd_gt(f32x4::ZERO).to_bitmask();
        let stretch = pool.stretch(live.block, now, ribbon.length, shown);

        let mut last = posed(live.state.position);
        let tolerance = self.tolerance(facing.project(last).1);
        let may_skew = ribbon.is_plain && self.quad_share < CROWDED;
        let for_taper = half_width * profile.steepest() / (tolerance * taper_step(may_skew));
        let for_taper = min(for_taper, (ribbon.taper_segments() as f32).into());
        let for_profile = if profile.has_curves() { (PROFILE_SEGMENTS - 1) as f32 } else { 0.0 };
        let detail = Detail {
            tolerance: tolerance / scale,
            fewest_segments: max(for_taper, for_profile.into()),
            most_segments: ribbon.quads(self.quad_share),
            mark: if ribbon.fades_in { radius / scale } else { f32x4::ZERO },
        };
        let segments = scratch.paths.cut(&pool.trails, (live.block, now), live.state.position, &stretch, &detail);
        if !ribbon.is_plain {
            // A sprite or a designed outline would bunch up wherever the particle was slow.
            scratch.paths.pace_by_distance(segments);
        }

        let [red, green, blue, opacity] = self.tinted(&live.visuals);
        let rgb = pack_rgb(Vec3x4 { x: red, y: green, z: blue });
        let erosion = self.erosion(live.state.life);
        let drained = stretch.drained.round_float() * 1e-6;
        let length = (stretch.drained + stretch.duration).round_float() * 1e-6;
        let mut fade_in = if ribbon.fades_in { f32x4::ZERO } else { f32x4::ONE };
        for number in 0..=segments.to_array().into_iter().fold(-1, i32::max) {
            let active = cast::<_, f32x4>(segments.simd_gt(i32x4::splat(number - 1)));
            let (point, time) = scratch.paths.points(number as usize);
            let position = posed(point);
            if number > 0 && (active & fade_in.simd_lt(f32x4::ONE)).any() {
                let step = position - last;
                fade_in = min(fade_in + step.dot(step).sqrt() / radius, f32x4::ONE);
                last = position;
            }
            let along = min((time + drained) / length, f32x4::ONE);
            let taper = 1.0 - along;
            let mut points = StripPoints { position, rgb, opacity: opacity * fade_in, half_width, v: taper, erosion };
            if profile.has_curves() {
                let values = four(|lane| profile.at(along.as_array()[lane], taper.as_array()[lane]));
                let tint = f32x4::transpose(values.map(|(_, tint)| tint));
                points.half_width *= f32x4::from(values.map(|(width, _)| width));
                points.rgb = pack_rgb(Vec3x4 { x: red * tint[0], y: green * tint[1], z: blue * tint[2] });
                points.opacity *= tint[3];
            } else {
                points.half_width *= taper;
                points.opacity *= taper;
            }
            scratch.strips.push(&points, active, facing);
        }
    }
}
