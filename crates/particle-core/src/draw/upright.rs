//! The common case, kept fast: square quads whose size and colour depend on age alone.

use super::quads::{Quad, Quads};
use super::{QuadBuilder, at_least_a_pixel};
use crate::effect::appearance::{Gains, Glow, PackedVisuals};
use crate::sim::pool::State;
use crate::simd::round;
use bytemuck::cast;
use std::ops::Range;
use wide::{f32x4, i32x4, u16x8};

impl QuadBuilder<'_> {
    pub(super) fn upright(&self, blocks: Range<usize>, glow: Option<&Glow>, quads: &mut Quads) {
        let pool = self.pool;
        let plain = pool.plain_blocks().clamp(blocks.start, blocks.end);
        let moment = pool.moment(self.simulator.now);
        self.upright_among(blocks.start..plain, glow, quads, |block| pool.plain_state(block, &moment));
        self.upright_among(plain..blocks.end, glow, quads, |block| pool.state(block, &moment));
    }

    #[inline(never)]
    fn upright_among(
        &self,
        blocks: Range<usize>,
        glow: Option<&Glow>,
        quads: &mut Quads,
        state: impl Fn(usize) -> State,
    ) {
        let now = self.simulator.now;
        let transform = self.pool.shared_transform();
        let pool = self.pool;
        let table = self.look.packed_visuals();
        let scale = transform.map_or(f32x4::ONE, |transform| transform.scale.abs());
        let gain = self.look.gain.unwrap_or_default();
        let unit_radius = scale * self.unit_radius * glow.map_or(1.0, |glow| glow.size) * gain.size;
        let dimmer = Dimmer::new(&gain);
        let opacity = self.opacity * glow.map_or(1.0, |glow| glow.opacity);
        let (right, up) = self.axes(transform.as_ref());

        for (block, alive) in pool.live_among(blocks, now) {
            let state = state(block);
            let centre = transform.as_ref().map_or(state.position, |transform| transform.point(state.position));
            let (size, mut rgba) = PackedVisuals::at(table, state.life);
            if let Some(dimmer) = &dimmer {
                rgba = dimmer.apply(rgba);
            }
            let mut radius = size * unit_radius;
            let shown = alive & radius.simd_gt(f32x4::ZERO).to_bitmask();
            let pixel = self.view.pixel_at(centre);
            if opacity != 1.0 || radius.simd_lt(pixel).any() {
                let fade = at_least_a_pixel(&mut radius, pixel);
                let alpha = (rgba >> 24_i32 & i32x4::splat(0xff)).round_float() * opacity * fade * fade;
                rgba = rgba & i32x4::splat(0xff_ffff) | round(alpha).1 << 24_i32;
            }
            quads.push_lanes(shown, [centre, right * radius, up * radius], rgba, [Quad::WHOLE; 4]);
        }
    }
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
