//! The common case, kept fast: square quads whose size and colour depend on age alone.

use super::{Pen, Quad, at_least_a_pixel};
use crate::effect::appearance::{Glow, STEPS};
use crate::math::Vec3x4;
use crate::sim::pool::lanes;
use glam::Vec3;
use wide::f32x4;

impl Pen<'_> {
    pub(super) fn upright(&self, glow: Option<&Glow>, quads: &mut Vec<Quad>) {
        let (simulator, view) = (self.simulator, self.view);
        let (pool, tones) = (&simulator.pools[self.emitter], self.look.packed_tones());
        let scale = simulator.frame.map_or(1.0, |frame| frame.scale.abs());
        let unit_radius = self.unit_radius * scale * glow.map_or(1.0, |glow| glow.size);
        let opacity = self.opacity * glow.map_or(1.0, |glow| glow.opacity);
        let tinted = self.tint != Vec3::ONE || opacity != 1.0;
        let tint = [self.tint.x, self.tint.y, self.tint.z, opacity].map(|factor| (factor * 256.0 + 0.5) as u32);
        let corners = Vec3x4::splat(view.right) * f32x4::from_array([-1.0, 1.0, 1.0, -1.0])
            + Vec3x4::splat(view.up) * f32x4::from_array([-1.0, -1.0, 1.0, 1.0]);
        let (eye, per_depth) = (view.eye.map(Vec3x4::splat), Vec3x4::splat(view.forward * view.pixel));

        for (block, alive) in pool.live_blocks(simulator.now) {
            let state = pool.state(block, simulator.now);
            let position = simulator.frame.as_ref().map_or(state.position, |frame| frame.points(state.position));
            let pixels = eye.map_or(f32x4::splat(view.pixel), |eye| (position - eye).dot(per_depth)).to_array();
            let steps = (state.life * STEPS as f32 + 0.5).fast_trunc_int().to_array();
            for lane in lanes(alive) {
                let tone = tones[(steps[lane] as usize).min(STEPS)];
                let (mut radius, mut rgba) = (tone.size * unit_radius, tone.rgba);
                if tinted {
                    rgba = [0, 1, 2, 3].map(|channel| ((u32::from(rgba[channel]) * tint[channel] + 128) >> 8) as u8);
                }
                if radius < pixels[lane] {
                    let fade = at_least_a_pixel(&mut radius, pixels[lane]);
                    rgba[3] = (f32::from(rgba[3]) * fade * fade + 0.5) as u8;
                }
                if rgba[3] > 0 {
                    let at = Vec3x4::splat(position.lane(lane)) + corners * f32x4::splat(radius);
                    let (x, y, z) = (at.x.to_array(), at.y.to_array(), at.z.to_array());
                    quads.push(Quad { x, y, z, colors: [rgba; 2], uv: Quad::WHOLE });
                }
            }
        }
    }
}
