//! Turns live particles into quads. Everything about the look is decided here, so a renderer only draws quads.

mod billboard;
mod list;
mod ribbon;
mod sprites;
mod upright;
mod view;

pub use list::{Batch, DrawList, Quad};
pub use sprites::{Builtin, Sprite};
pub use view::View;

use crate::Simulator;
use crate::effect::appearance::{Appearance, Glow};
use crate::model::Blend;
use glam::Vec3;

/// What the builders of one emitter's quads share.
struct Pen<'a> {
    simulator: &'a Simulator,
    emitter: usize,
    look: &'a Appearance,
    view: &'a View,
    unit_radius: f32,
    tint: Vec3,
    opacity: f32,
}

impl Simulator {
    /// Replaces the contents of `list` with the effect as it looks now.
    ///
    /// Emitters draw in order, each as its glows, then its ribbons, then its particles. A 3D effect with any
    /// alpha-blended quads is instead sorted from far to near.
    pub fn draw(&self, view: &View, list: &mut DrawList) {
        list.clear();
        let [r, g, b, opacity] = view.tint.map(|channel| if channel.is_nan() { 1.0 } else { channel.clamp(0.0, 1.0) });
        let unit_radius = view.unit_radius.unwrap_or_else(|| self.effect.unit_radius());
        for (emitter, source) in self.effect.0.sources.iter().enumerate() {
            let (look, pool) = (&source.look, &self.pools[emitter]);
            if pool.len() == 0 || view.hidden.get(emitter) == Some(&true) {
                continue;
            }
            let pen = Pen { simulator: self, emitter, look, view, unit_radius, tint: Vec3::new(r, g, b), opacity };
            let simple = look.is_uniform() && look.is_upright() && !source.inherits_color && pool.frames.is_empty();
            let sprites = |glow: Option<&Glow>, list: &mut DrawList| {
                if simple { pen.upright(glow, &mut list.quads) } else { pen.billboards(glow, &mut list.quads) }
            };
            let own = Batch {
                quads: 0..0,
                sprite: look.sprite,
                blend: look.blend.unwrap_or(view.blend),
                declared: look.blend.is_some(),
                intensity: look.intensity,
            };
            if let Some(glow) = &look.glow {
                sprites(Some(glow), list);
                let blend = Blend::Additive;
                list.close_batch(&Batch { quads: 0..0, sprite: glow.sprite, blend, declared: true, intensity: 1.0 });
            }
            if let Some(ribbon) = &look.ribbon {
                pen.ribbons(ribbon, &mut list.quads);
                list.close_batch(&Batch { sprite: ribbon.sprite, ..own.clone() });
            }
            sprites(None, list);
            list.close_batch(&own);
        }
        if !self.effect.system().is_planar() {
            list.sort_by_depth(view);
        }
    }
}

/// Widens a half-extent to a pixel, and returns the share of its opacity that keeps its light the same. Sampling
/// anything thinner would flicker.
#[inline(always)]
fn at_least_a_pixel(half: &mut f32, pixel: f32) -> f32 {
    if *half >= pixel { 1.0 } else { std::mem::replace(half, pixel) / pixel }
}
