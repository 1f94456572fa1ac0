//! The common case, kept fast: square quads, which may be stretched, whose size and colour depend on age alone.

use super::quads::{Quad, Quads, are_finite};
use super::stretch::Streaks;
use super::{QuadBuilder, at_least_a_pixel};
use crate::effect::appearance::{Gains, Glow, PackedVisuals};
use crate::sim::block::State;
use crate::sim::pool::Moment;
use crate::simd::{Floats, Width, at_widest, round};
use crate::transform::Transform4;
use bytemuck::cast;
use std::ops::Range;
use wide::{f32x4, i32x4, u16x8};

impl QuadBuilder<'_> {
    pub(super) fn squares(&self, blocks: Range<usize>, glow: Option<&Glow>, quads: &mut Quads) {
        let plain = self.pool.plain_blocks().clamp(blocks.start, blocks.end);
        if self.look.is_stretched() {
            self.squares_among::<false, true>(blocks, glow, quads);
        } else {
            self.squares_among::<true, false>(blocks.start..plain, glow, quads);
            self.squares_among::<false, false>(plain..blocks.end, glow, quads);
        }
    }

    /// `PLAIN` is whether they are all [plain blocks](crate::sim::pool::Pool::plain_blocks).
    #[inline(never)]
    fn squares_among<const PLAIN: bool, const STRETCHED: bool>(
        &self,
        blocks: Range<usize>,
        glow: Option<&Glow>,
        quads: &mut Quads,
    ) {
        at_widest!(self.pool.is_narrow, |width| self.add_squares::<_, PLAIN, STRETCHED>(width, &blocks, glow, quads));
    }

    #[inline(always)]
    fn add_squares<W: Width, const PLAIN: bool, const STRETCHED: bool>(
        &self,
        width: W,
        blocks: &Range<usize>,
        glow: Option<&Glow>,
        quads: &mut Quads,
    ) {
        let pool = self.pool;
        let now = self.simulator.now;
        let moment = pool.moment(now);
        let transform = pool.shared_transform();
        let transform = transform.as_ref();
        let table = self.look.packed_visuals();
        let gain = self.look.gain.unwrap_or_default();
        let scale = width.join([transform.map_or(f32x4::ONE, |transform| transform.scale.abs()); 2]);
        let unit_radius = scale * scale.filled(self.unit_radius) * scale.filled(gain.size);
        let glow_size = scale.filled(glow.map_or(1.0, |glow| glow.size));
        let dimmer = Dimmer::new(&gain);
        let opacity = self.opacity * glow.map_or(1.0, |glow| glow.opacity);
        let (right, up) = self.axes(transform);
        let axes = [width.join_vectors([right; 2]), width.join_vectors([up; 2])];

        for first in blocks.clone().step_by(W::BLOCKS) {
            // A last block that has no partner stands in for one, with no live lane.
            let indices = [first, (first + W::BLOCKS - 1).min(blocks.end - 1)];
            let second = if indices[1] > first { pool.alive(indices[1], now) } else { 0 };
            let alive = pool.alive(first, now) | second << 4;
            if alive == 0 {
                continue;
            }
            let states = width.each(
                #[inline(always)]
                |block| self.posed_state::<PLAIN>(indices[block], &moment, transform),
            );
            let visuals = width.each(
                #[inline(always)]
                |block| PackedVisuals::at(table, states[block].life),
            );
            let mut rgba = [visuals[0].1, visuals[1].1];
            if let Some(dimmer) = &dimmer {
                rgba = [dimmer.apply(rgba[0]), dimmer.apply(rgba[1])];
            }
            let radius = width.join([visuals[0].0, visuals[1].0]) * unit_radius;
            let mut centre = width.join_vectors([states[0].position, states[1].position]);
            let [mut right, mut up] = axes;
            let mut half = [radius * glow_size; 2];
            let mut shown = alive & half[0].simd_gt(radius.filled(0.0)).to_bitmask();
            if STRETCHED {
                let headings = width.each(
                    #[inline(always)]
                    |block| self.heading(indices[block], states[block].velocity, transform),
                );
                let heading = width.join_vectors([headings[0].0, headings[1].0]);
                let halted = width.join([headings[0].1, headings[1].1]);
                let age = width.join([states[0].age(), states[1].age()]);
                let lengthening;
                (centre, [right, up], lengthening) =
                    self.stretch(Streaks { centre, axes, half_height: radius, heading, halted, age }, false);
                half[1] = half[1] + lengthening;
            }
            let pixel = self.view.pixel_at(centre);
            // Neither side is shorter than the first.
            if opacity != 1.0 || half[0].simd_lt(pixel).to_bitmask() != 0 {
                let across = at_least_a_pixel(&mut half[0], pixel);
                let along = if STRETCHED { at_least_a_pixel(&mut half[1], pixel) } else { across };
                let fade = (across * along * across.filled(opacity)).split();
                rgba = [faded(rgba[0], fade[0]), faded(rgba[1], fade[1])];
            }
            let shape = [centre, right * half[0], up * half[usize::from(STRETCHED)]];
            if STRETCHED {
                shown &= are_finite(shape).to_bitmask();
            }
            quads.push_lanes(width, shown, shape, rgba, [Quad::WHOLE; 4]);
        }
    }

    #[inline(always)]
    fn posed_state<const PLAIN: bool>(&self, block: usize, moment: &Moment, transform: Option<&Transform4>) -> State {
        let state = if PLAIN { self.pool.plain_state(block, moment) } else { self.pool.state(block, moment) };
        let Some(transform) = transform else { return state };
        State { position: transform.point(state.position), velocity: transform.vector(state.velocity), ..state }
    }
}

/// Packed colours with their opacities multiplied.
#[inline(always)]
fn faded(rgba: i32x4, factor: f32x4) -> i32x4 {
    let alpha = (rgba >> 24_i32 & i32x4::splat(0xff)).round_float() * factor;
    rgba & i32x4::splat(0xff_ffff) | round(alpha).1 << 24_i32
}

/// Multiplies packed colours. Each factor is out of 256: those of red and blue, and those of green and opacity.
struct Dimmer([u16x8; 2]);

impl Dimmer {
    /// None if it would change nothing.
    fn new(gain: &Gains) -> Option<Self> {
        let factors = gain.color.extend(gain.opacity).to_array().map(|factor| (factor * 256.0 + 0.5) as u16);
        let [red, green, blue, opacity] = factors;
        (factors != [256; 4]).then(|| Self([cast([[red, blue]; 4]), cast([[green, opacity]; 4])]))
    }

    #[inline(always)]
    fn apply(&self, rgba: i32x4) -> i32x4 {
        let pairs: u16x8 = cast(rgba);
        let half = u16x8::splat(128);
        let low = ((pairs & u16x8::splat(0xff)) * self.0[0] + half) >> 8_u32;
        let high = ((pairs >> 8_u32) * self.0[1] + half) & u16x8::splat(0xff00);
        cast(low | high)
    }
}
