//! Turns live particles into quads, meshes and lights. The look is decided here, so a renderer only draws them.

pub mod batcher;
mod beam;
mod billboard;
mod bounds;
mod decals;
mod facing;
mod instance;
mod joined;
mod lights;
mod list;
mod mesh_stream;
mod meshes;
pub(crate) mod offload;
mod orientation;
mod paths;
mod plane;
mod quads;
mod relay;
mod ribbon;
mod shading;
mod sort;
mod spline;
mod squares;
mod stretch;
mod strip;
mod strip_point;
mod view;

pub use bounds::bounds;
pub use instance::{Faces, MeshBatch, MeshInstance, MeshPass};
pub use list::{Batch, DrawList};
pub use quads::Quad;
pub use shading::Shading;
pub use view::View;

use crate::Simulator;
use crate::effect::appearance::{Appearance, Glow};
use crate::effect::form::{Aim, Orientation};
use crate::effect::strip::Body;
use crate::model::{Blend, Plane};
use crate::sim::pool::Pool;
use crate::simd::{Floats, Vec3x4};
use crate::transform::Transform4;
use glam::Vec3;
use offload::{Gap, Style};
use wide::f32x4;

/// Builds one emitter's part of a draw list.
struct QuadBuilder<'a> {
    simulator: &'a Simulator,
    emitter: usize,
    pool: &'a Pool,
    look: &'a Appearance,
    view: &'a View,
    planar: bool,
    unit_radius: f32,
    tint: Vec3,
    opacity: f32,
    /// The quads that each trail, beam or joined particle may have.
    quad_share: usize,
}

/// The buffers that are reused from frame to frame.
#[derive(Clone, Default)]
struct Scratch {
    squares: Vec<squares::Squares>,
    knots: Vec<spline::Knot>,
    paths: paths::Paths,
    strips: strip::Strips,
    joints: Vec<joined::Joint>,
    workers: Vec<relay::Worker>,
}

impl std::fmt::Debug for Scratch {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Scratch")
    }
}

impl Simulator {
    /// Replaces the contents of `list` with the effect as it looks now.
    ///
    /// Emitters draw by layer and then in order, each as its glows, then its ribbons, then its particles. In a 3D
    /// effect with any alpha-blended quads, each layer is instead sorted from far to near, with what is behind a quad
    /// in a fixed plane before it and what is in front after it.
    pub fn draw(&self, view: &View, list: &mut DrawList) {
        list.clear();
        list.materials.extend_from_slice(self.materials());
        let compiled = &self.effect.0;
        let [r, g, b, opacity] = view.usable_tint();
        let planar = compiled.system.is_planar();
        let layers =
            compiled.draw_order.chunk_by(|&a, &b| compiled.sources[a].look.layer == compiled.sources[b].look.layer);
        for (layer, emitters) in layers.enumerate() {
            for &emitter in emitters {
                let is_empty = self.pools[emitter].len() == 0 && !self.has_offloaded(emitter);
                if is_empty || view.hidden.get(emitter) == Some(&true) {
                    continue;
                }
                let builder = QuadBuilder {
                    simulator: self,
                    emitter,
                    pool: &self.pools[emitter],
                    look: &self.sources()[emitter].look,
                    view,
                    planar,
                    unit_radius: view.unit_radius.unwrap_or_else(|| self.effect.unit_radius()),
                    tint: Vec3::new(r, g, b),
                    opacity,
                    quad_share: self.effect.projection().quad_share,
                };
                builder.draw(layer, list);
            }
        }
        if !planar {
            list.sort_by_depth(view, self.glow_sprite(), self.options.threads());
            if view.scenery {
                list.meshes.add_scenery(self, view);
            }
            list.meshes.finish();
        }
    }

    fn glow_sprite(&self) -> Option<u32> {
        self.effect.0.sources.iter().find_map(|source| Some(source.look.glow.as_ref()?.sprite))
    }
}

impl QuadBuilder<'_> {
    /// `layer` counts the effect's layers from 0.
    fn draw(&self, layer: usize, list: &mut DrawList) {
        let look = self.look;
        let own = Batch {
            quads: 0..0,
            sprite: look.sprite,
            blend: look.blend.unwrap_or(self.view.blend),
            declared: look.blend.is_some(),
            intensity: look.intensity,
            additive: look.additive,
            material: look.material,
            soft: self.soft(look.plane.is_none() && self.card().is_none()),
        };
        if let Some(lamp) = &look.lamp {
            self.lights(lamp, &mut list.lights);
        }
        let own_tier = 2 * layer + 1;
        if let Some(glow) = &look.glow {
            // Sorted among its strip's quads, a glow would lie over some and under others.
            list.start_tier(own_tier - usize::from(look.body.is_strip()));
            let light = Batch {
                quads: 0..0,
                sprite: glow.sprite,
                blend: Blend::Additive,
                declared: true,
                intensity: 1.0,
                additive: 0.0,
                material: 0,
                soft: self.soft(look.plane.is_none()),
            };
            self.bodies(Some(glow), &light, list);
        }
        list.start_tier(own_tier);
        if let Some(ribbon) = &look.ribbon {
            self.quads_in_parts(ribbon.quads(self.quad_share), ribbon.material != 0, list, |blocks, quads, scratch| {
                self.ribbons(blocks, ribbon, scratch, quads);
            });
            let soft = self.soft(true);
            list.close_batch(&Batch { sprite: ribbon.sprite, material: ribbon.material, soft, ..own.clone() });
        }
        match (&look.mesh, look.orientation) {
            (Some(mesh), Some(orientation)) if self.view.meshes => {
                self.meshes(mesh, orientation, list);
                self.leave_gaps(false, self.mesh_batches(mesh, 0..0).map(Style::Meshes), list);
            }
            (Some(mesh), _) if mesh.is_opaque => {
                self.bodies(None, &Batch { blend: Blend::Alpha, declared: true, ..own }, list);
            }
            _ if matches!(look.body, Body::Hidden) => {}
            _ => self.bodies(None, &own, list),
        }
    }

    /// The distance over which the emitter fades as it nears a solid. The view's counts only if it `may_be_softened`.
    fn soft(&self, may_be_softened: bool) -> f32 {
        let default = if may_be_softened && !self.planar { self.view.soft } else { 0.0 };
        let soft = self.look.soft.unwrap_or(default) * self.simulator.transform.map_or(1.0, |pose| pose.scale.abs());
        if soft > 0.0 { soft.min(f32::MAX) } else { 0.0 }
    }

    /// Whether the particles share one pose, and their size and colour can be read from a table by age.
    fn looks_by_age(&self) -> bool {
        let is_turned = self.planar && !self.pool.turns.is_empty();
        let is_brightened = self.look.gain.is_some_and(|gain| gain.opacity > 1.0);
        let is_uniform = self.look.is_uniform() && !self.pool.is_tinted && !is_brightened;
        is_uniform && self.tint == Vec3::ONE && self.pool.transforms.is_empty() && !is_turned
    }

    /// How the particles are turned, if they are quads that turn in 3D.
    #[inline(always)]
    fn card(&self) -> Option<Orientation> {
        self.look.orientation.filter(|_| self.look.mesh.is_none())
    }

    /// Adds the particles or their glows, as a batch like `style`.
    fn bodies(&self, glow: Option<&Glow>, style: &Batch, list: &mut DrawList) {
        let look = self.look;
        let first = list.quads().len();
        match &look.body {
            Body::Joined => self.joined(glow, &mut list.scratch, &mut list.quads),
            Body::Beam(bolt) => self.beams(bolt, glow, list),
            _ => self.quads_in_parts(1, self.is_shaded(glow), list, |blocks, quads, scratch| {
                if self.looks_by_age() && look.is_square() {
                    self.squares(blocks, glow, &mut scratch.squares, quads);
                } else {
                    self.billboards(blocks, glow, quads);
                }
            }),
        }
        list.close_batch(style);
        self.leave_gaps(glow.is_some(), std::iter::once_with(|| Style::Quads(style.clone())), list);
        let is_fixed = glow.is_none() && matches!(self.card(), Some(Orientation { aim: Aim::Fixed(_), .. }));
        if (look.plane.is_some() || is_fixed) && !self.planar {
            list.mark_flat(first, style.blend);
        }
    }

    /// Notes where the emitter's particles on a GPU belong, if it has any.
    fn leave_gaps(&self, is_glow: bool, styles: impl Iterator<Item = Style>, list: &mut DrawList) {
        if self.simulator.has_offloaded(self.emitter) {
            let (emitter, quads_before, tier) = (self.emitter, list.quads().len(), list.tier());
            list.gaps.extend(styles.map(|style| Gap { emitter, is_glow, quads_before, tier, style }));
        }
    }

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
fn at_least_a_pixel<F: Floats>(half: &mut F, pixel: F) -> F {
    let thin = half.simd_lt(pixel);
    let coverage = thin.select(*half / pixel, pixel.filled(1.0));
    *half = thin.select(pixel, *half);
    coverage
}
