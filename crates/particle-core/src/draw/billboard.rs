//! Quads that turn, stretch, tumble, lie flat or play a flipbook.

use super::orientation::Placed;
use super::quads::{Quad, Quads, are_finite, pack};
use super::shading::{Shading, in_pixels};
use super::stretch::Streaks;
use super::{QuadBuilder, at_least_a_pixel};
use crate::effect::appearance::Glow;
use crate::effect::form::Orientation;
use crate::random::Attribute;
use crate::sim::capture::LiveBlock;
use crate::simd::{Vec3x4, four, lane_count, lanes, min, sin_cos};
use std::ops::Range;
use wide::f32x4;

impl QuadBuilder<'_> {
    #[inline(never)]
    pub(super) fn billboards(&self, blocks: Range<usize>, glow: Option<&Glow>, quads: &mut Quads) {
        let tint = Vec3x4::splat(glow.map_or(self.tint, |glow| self.tint * glow.tint));
        let add = |live: &LiveBlock| self.billboard(live, glow, tint, quads);
        self.simulator.for_each_live_block_of(self.emitter, blocks, |_| 0b1111, add);
    }

    #[inline(always)]
    fn billboard(&self, live: &LiveBlock, glow: Option<&Glow>, tint: Vec3x4, quads: &mut Quads) {
        let look = self.look;
        let age = live.state.age();
        let draws = live.draws;
        let radius = live.visuals.size * self.unit_radius;
        let (mut right, mut up) = self.axes(self.pool.turns_of(live.block).as_ref().or(live.transform));
        let mut centre = live.state.position;
        let mut half = [radius * look.proportions[0], radius * look.proportions[1]];
        let card = self.card();
        if let Some(orientation) = card {
            let Placed { centre: lifted, basis: [x, y, _] } = self.place_cards(live, orientation);
            centre = lifted;
            if glow.is_none() {
                (right, up) = (x, y);
            }
        }

        let mut lengthening = f32x4::ZERO;
        if look.is_stretched() {
            let (heading, halted) = self.heading(live.block, live.state.velocity, live.transform);
            let streaks = Streaks { centre, axes: [right, up], half_height: half[1], heading, halted, age };
            let is_flat = look.plane.is_some() || card.is_some() && glow.is_none();
            (centre, [right, up], lengthening) = self.stretch(streaks, is_flat);
        }

        let mut opacity = live.visuals.opacity * self.opacity;
        let mut turn = None;
        let mut uv = [Quad::WHOLE; 4];
        if let Some(glow) = glow {
            half = [radius * glow.size; 2];
            // A glow has no material, so it fades as its particle erodes.
            opacity *= (1.0 - self.erosion(live.state.life)) * glow.opacity;
        } else {
            if let Some(spin) = &look.turn {
                turn = Some(sin_cos(self.pool.angles(live.block, spin, draws, age)));
            }
            if let Some(rate) = look.tumble {
                let rate = draws.around(Attribute::TumbleRate, rate, rate / 4.0);
                half[0] *=
                    sin_cos(draws.unit(Attribute::TumblePhase) + rate * self.pool.spin_time(live.block, age)).1.abs();
            }
            if let Some(flipbook) = &look.flipbook {
                uv = four(|lane| flipbook.uv(flipbook.frame(live, lane, false).0));
            }
        }

        let sized = min(half[0], half[1]).simd_gt(f32x4::ZERO);
        let pixel = self.view.pixel_at(centre);
        if turn.is_none() {
            half[1] += lengthening;
        }
        opacity *= at_least_a_pixel(&mut half[0], pixel) * at_least_a_pixel(&mut half[1], pixel);
        if let Some((sin, cos)) = turn {
            let long = up * (1.0 + lengthening / half[1]);
            (right, up) = (right * cos + long * sin, long * cos - right * sin);
        }
        let (right, up) = (right * half[0], up * half[1]);

        let finite = are_finite([centre, right, up]);
        let color = live.visuals.color.zip(tint, |color, tint| color * tint);
        let rgba = pack([color.x, color.y, color.z, opacity]);
        let added = quads.push_lanes(live.alive & (sized & finite).to_bitmask(), [centre, right, up], rgba, uv);
        if self.is_shaded(glow) {
            self.shade_billboards(live, added, [centre, right, up], quads);
        }
    }

    /// It is kept out of line, so that quads which do not turn in 3D are not slowed by it.
    #[inline(never)]
    fn place_cards(&self, live: &LiveBlock, orientation: Orientation) -> Placed {
        self.place(live, orientation, None)
    }

    /// Gives their shading to the last quads, which are those of the `added` lanes.
    #[inline(never)]
    fn shade_billboards(&self, live: &LiveBlock, added: u32, [centre, right, up]: [Vec3x4; 3], quads: &mut Quads) {
        let pixel = self.view.pixel_at(centre).to_array();
        let sides = [right, up].map(|half| {
            let across = self.view.across(centre, half);
            (across.dot(across).sqrt() * 2.0).to_array()
        });
        let erosion = self.erosion(live.state.life).to_array();
        for (index, lane) in (quads.as_slice().len() - lane_count(added)..).zip(lanes(added)) {
            let pixels = sides.map(|side| in_pixels(side[lane], pixel[lane]));
            quads.shade(index, Shading { pixels, erosion: [erosion[lane]; 2], ..self.shading_of(live, lane) });
        }
    }
}
