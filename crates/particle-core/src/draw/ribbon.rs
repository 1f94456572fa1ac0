//! Strips along each particle's recent path. After its particle dies, a ribbon slides on into the place of that death.

use super::facing::Facing;
use super::paths::{Detail, Paths};
use super::quads::{Quads, pack_rgb};
use super::strip::{Mapping, StripPoints};
use super::strip_point::taper_step;
use super::{QuadBuilder, Scratch};
use crate::effect::strip::{PROFILE_SEGMENTS, Profile, Ribbon};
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
        let scale = live.transform.map_or(f32x4::ONE, |transform| transform.scale.abs());
        let radius = live.visuals.size * self.unit_radius * scale;
        let half_width = radius * ribbon.width;
        let shown = live.alive & half_width.simd_gt(f32x4::ZERO).to_bitmask();
        let stretch = pool.stretch(live.block, now, ribbon.length, shown);

        let head = live.transform.map_or(live.state.position, |transform| transform.point(live.state.position));
        let tolerance = self.tolerance(facing.project(head).1);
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
        let color = Vec3x4 { x: red, y: green, z: blue };
        let heads = Heads {
            segments,
            rgb: pack_rgb(color),
            opacity,
            half_width,
            erosion: self.erosion(live.state.life),
            drained: stretch.drained.round_float() * 1e-6,
            length: (stretch.drained + stretch.duration).round_float() * 1e-6,
        };
        let count = segments.to_array().into_iter().fold(-1, i32::max) + 1;
        let points = scratch.strips.extend(count as usize);
        heads.follow(&scratch.paths, points);
        if let Some(transform) = live.transform {
            points.iter_mut().for_each(|points| points.position = transform.point(points.position));
        }
        if ribbon.fades_in {
            fade_in(points, radius);
        }
        if profile.has_curves() {
            shape_by(profile, color, points);
        } else {
            points.iter_mut().for_each(taper);
        }
    }
}

/// What four ribbons have at their heads.
struct Heads {
    /// How many each has, or −1.
    segments: i32x4,
    rgb: i32x4,
    opacity: f32x4,
    half_width: f32x4,
    erosion: f32x4,
    /// The seconds of it that have slid into its place of death, and all its seconds with those.
    drained: f32x4,
    length: f32x4,
}

impl Heads {
    /// Carries those values along the paths. For now, each point's `v` runs from 0 at the head to 1.
    #[inline(never)]
    fn follow(&self, paths: &Paths, points: &mut [StripPoints]) {
        let Self { rgb, opacity, half_width, erosion, .. } = *self;
        let mut left = self.segments;
        for (points, (position, time)) in points.iter_mut().zip(paths.points()) {
            let active = cast(left.simd_gt(i32x4::splat(-1)));
            let v = min((time + self.drained) / self.length, f32x4::ONE);
            *points = StripPoints { active, position, rgb, opacity, half_width, v, erosion };
            left += i32x4::splat(-1);
        }
    }
}

/// Raises the opacity from nothing over the first `radius` of each ribbon.
#[inline(always)]
fn fade_in(points: &mut [StripPoints], radius: f32x4) {
    let Some((head, rest)) = points.split_first_mut() else { return };
    let mut last = head.position;
    let mut share = f32x4::ZERO;
    head.opacity *= share;
    for points in rest {
        if !(points.active & share.simd_lt(f32x4::ONE)).any() {
            return;
        }
        let step = points.position - last;
        share = min(share + step.dot(step).sqrt() / radius, f32x4::ONE);
        last = points.position;
        points.opacity *= share;
    }
}

/// Narrows and fades a ribbon evenly, and turns its `v` round.
#[inline(always)]
fn taper(points: &mut StripPoints) {
    points.v = 1.0 - points.v;
    points.half_width *= points.v;
    points.opacity *= points.v;
}

/// The same by an emitter's curves.
#[inline(never)]
fn shape_by(profile: &Profile, color: Vec3x4, points: &mut [StripPoints]) {
    for points in points {
        let along = points.v.to_array();
        points.v = 1.0 - points.v;
        let values = four(|lane| profile.at(along[lane], points.v.as_array()[lane]));
        let [red, green, blue, opacity] = f32x4::transpose(values.map(|(_, tint)| tint));
        points.half_width *= f32x4::from(values.map(|(width, _)| width));
        points.rgb = pack_rgb(Vec3x4 { x: color.x * red, y: color.y * green, z: color.z * blue });
        points.opacity *= opacity;
    }
}
