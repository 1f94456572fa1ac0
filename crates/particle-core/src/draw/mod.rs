//! Turns live particles into quads. Everything about the look is decided here, so a renderer only draws quads.

mod billboard;
mod decals;
mod list;
mod plane;
mod quads;
mod ribbon;
mod shading;
mod sort;
mod upright;
mod view;

pub use list::{Batch, DrawList};
pub use quads::Quad;
pub use shading::Shading;
pub use view::View;

use crate::Simulator;
use crate::effect::appearance::{Appearance, Glow};
use crate::model::{Blend, Plane};
use crate::sim::pose::Transform4;
use crate::simd::Vec3x4;
use glam::Vec3;
use wide::f32x4;

/// Builds one emitter's quads.
struct QuadBuilder<'a> {
    simulator: &'a Simulator,
    emitter: usize,
    look: &'a Appearance,
    view: &'a View,
    planar: bool,
    unit_radius: f32,
    tint: Vec3,
    opacity: f32,
}

impl Simulator {
    /// Replaces the contents of `list` with the effect as it looks now.
    ///
    /// Emitters draw in order, each as its glows, then its ribbons, then its particles. A 3D effect with any
    /// alpha-blended quads is instead sorted from far to near, with what is behind a quad in a fixed plane before
    /// it and what is in front after it.
    pub fn draw(&self, view: &View, list: &mut DrawList) {
        list.clear();
        let [r, g, b, opacity] = view.tint.map(|channel| if channel.is_nan() { 1.0 } else { channel.clamp(0.0, 1.0) });
        let unit_radius = view.unit_radius.unwrap_or_else(|| self.effect.unit_radius());
        let planar = self.effect.system().is_planar();
        let tint = Vec3::new(r, g, b);
        for &emitter in &self.effect.0.draw_order {
            let look = &self.effect.0.sources[emitter].look;
            let pool = &self.pools[emitter];
            if pool.len() == 0 || view.hidden.get(emitter) == Some(&true) {
                continue;
            }
            let builder = QuadBuilder { simulator: self, emitter, look, view, planar, unit_radius, tint, opacity };
            let simple = look.is_uniform() && look.is_upright() && tint == Vec3::ONE && pool.transforms.is_empty();
            let sprites = |glow: Option<&Glow>, material: &Batch, list: &mut DrawList| {
                let first = list.quads().len();
                if simple {
                    builder.upright(glow, &mut list.quads)
                } else {
                    builder.billboards(glow, &mut list.quads)
                }
                list.close_batch(material);
                if look.plane.is_some() && !planar {
                    list.mark_flat(first, material.blend);
                }
            };
            let own = Batch {
                quads: 0..0,
                sprite: look.sprite,
                blend: look.blend.unwrap_or(view.blend),
                declared: look.blend.is_some(),
                intensity: look.intensity,
                additive: look.additive,
                material: look.material,
            };
            if let Some(glow) = &look.glow {
                let blend = Blend::Additive;
                let light = Batch {
                    quads: 0..0,
                    sprite: glow.sprite,
                    blend,
                    declared: true,
                    intensity: 1.0,
                    additive: 0.0,
                    material: 0,
                };
                sprites(Some(glow), &light, list);
            }
            if let Some(ribbon) = &look.ribbon {
                builder.ribbons(ribbon, &mut list.quads);
                list.close_batch(&Batch { sprite: ribbon.sprite, material: ribbon.material, ..own.clone() });
            }
            sprites(None, &own, list);
        }
        if !planar {
            let glow = self.effect.0.sources.iter().find_map(|source| source.look.glow.as_ref());
            list.sort_by_depth(view, glow.map(|glow| glow.sprite));
        }
    }
}

impl QuadBuilder<'_> {
    /// The directions of an unturned sprite's right and top.
    #[inline(always)]
    fn axes(&self, transform: Option<&Transform4>) -> (Vec3x4, Vec3x4) {
        let posed = |axis: usize| transform.map_or(Vec3x4::splat(Vec3::AXES[axis]), |transform| transform.axis(axis));
        let view = self.view;
        let squashed = f32x4::splat(Plane::FORESHORTENING);
        let away = f32x4::splat(-1.0);
        match self.look.plane {
            None if self.planar && view.eye.is_none() && (view.right, view.up) == (Vec3::X, Vec3::Y) => {
                (posed(0), posed(1))
            }
            None => (Vec3x4::splat(view.right), Vec3x4::splat(view.up)),
            Some(Plane::Xy) => (posed(0), posed(1)),
            Some(Plane::Xz) => (posed(0), if self.planar { posed(1) * squashed } else { posed(2) * away }),
            Some(Plane::Yz) => (if self.planar { posed(0) * squashed } else { posed(2) * away }, posed(1)),
        }
    }
}

/// Widens half-extents to a pixel, and returns the fraction of the opacity that keeps the light the same. Sampling
/// anything thinner would flicker.
#[inline(always)]
fn at_least_a_pixel(half: &mut f32x4, pixel: f32x4) -> f32x4 {
    let thin = half.simd_lt(pixel);
    let coverage = thin.select(*half / pixel, f32x4::ONE);
    *half = thin.select(pixel, *half);
    coverage
}
