//! How one emitter's particles look, with defaults resolved and curves in tables.

mod packed;
mod resolve;

use super::bolt::Bolt;
use super::curve::{Gradient, LookupTable, STEPS, Samples, TableIndex, tabulate};
use super::form::{Aim, Hull, MeshLook, Orientation};
use super::lamp::Lamp;
use super::material::Animation;
use super::strip::{Body, Pin, Profile, Ribbon};
use crate::math::Micros;
use crate::model::{Blend, Plane};
use crate::random::{Attribute, Draws, Draws4};
use crate::simd::{Vec3x4, clamp, four, min, mix, sin_cos};
use glam::Vec3;
use packed::PackedVisuals;
use std::sync::OnceLock;
use wide::f32x4;

/// The values that change over life, for four particles.
#[derive(Clone, Copy)]
pub(crate) struct Visuals {
    pub size: f32x4,
    pub opacity: f32x4,
    pub color: Vec3x4,
}

/// What bindings multiply the curves by.
#[derive(Clone, Copy)]
pub(crate) struct Gains {
    pub size: f32,
    /// It may be above 1, though the product may not.
    pub opacity: f32,
    pub color: Vec3,
}

impl Default for Gains {
    fn default() -> Self {
        Self { size: 1.0, opacity: 1.0, color: Vec3::ONE }
    }
}

#[derive(Default)]
pub(crate) struct Appearance {
    pub gain: Option<Gains>,
    pub size: LookupTable,
    opacity: LookupTable,
    gradient: Gradient,
    /// Red, green, blue and opacity. Like the other tables, it is built on first use.
    colors: OnceLock<Samples<f32x4>>,
    packed: OnceLock<PackedVisuals>,
    pub(super) size_spread: f32,
    /// The depth, and cycles a second.
    pub(super) twinkle: Option<(f32, f32)>,
    pub palette: Vec<Vec3>,
    /// Whether each particle has a colour of its own, from the palette, its parent or a picture.
    pub tinted: bool,
    /// Whether each has a size, and an angle, from its parent.
    pub inherits_size: bool,
    pub inherits_angle: bool,
    pub body: Body,
    pub pin: Option<Pin>,
    pub profile: Profile,
    pub sprite: u32,
    /// Whether the sprite is the emitter's own choice.
    pub has_sprite: bool,
    pub flipbook: Option<Flipbook>,
    /// An index into the effect's materials, or 0 for none.
    pub material: u32,
    pub animation: Animation,
    /// Whether it is one particle or one strip that goes on from each cycle of a loop into the next.
    pub is_continuous: bool,
    pub blend: Option<Blend>,
    /// Under [`Blend::Alpha`], the fraction of its alpha that does not cover.
    pub additive: f32,
    pub layer: f32,
    pub intensity: f32,
    pub turn: Option<Turn>,
    /// Multiplies the radius for a quad's width and height. A mesh is drawn as such a quad in a view that has none.
    pub proportions: [f32; 2],
    pub mesh: Option<MeshLook>,
    pub orientation: Option<Orientation>,
    pub hull: Hull,
    pub lamp: Option<Lamp>,
    /// In field units.
    pub soft: Option<f32>,
    /// Turns a second.
    pub tumble: Option<f32>,
    pub stretch: f32,
    pub streak_seconds: f32,
    pub plane: Option<Plane>,
    pub glow: Option<Glow>,
    pub ribbon: Option<Ribbon>,
    /// Whether particles can ever point the way that they travel.
    pub keeps_headings: bool,
    pub(super) is_beam_bound: bool,
    /// Whether bindings change its materials, which it therefore shares with no other emitter.
    has_own_materials: bool,
    /// The index of the erosion's map, if it erodes.
    map: Option<u32>,
    /// Whether it is a quad that can be seen edge-on.
    is_card: bool,
    lives: Lives,
    pub(super) planar: bool,
}

/// In turns, and turns a second.
#[derive(Default)]
pub(crate) struct Turn {
    pub start: f32,
    pub start_spread: f32,
    pub rate: f32,
    pub rate_spread: f32,
}

impl Turn {
    /// Four particles' angles, once they have spun for `time`.
    #[inline(always)]
    pub fn at(&self, draws: Draws4, time: f32x4) -> f32x4 {
        let rate = draws.around(Attribute::Rotation, self.rate, self.rate_spread);
        draws.around(Attribute::Angle, self.start, self.start_spread) + rate * time
    }
}

pub(crate) struct Flipbook {
    pub columns: usize,
    pub rows: usize,
    /// Those that are used, from 1 to all.
    pub cells: usize,
    pub fps: Option<f32>,
    pub random: bool,
}

#[derive(Default)]
pub(crate) struct Glow {
    pub opacity: f32,
    pub size: f32,
    /// Multiplies its colour. A glow has no material, so this stands for the ramp.
    pub tint: Vec3,
    pub sprite: u32,
}

/// What the look needs to know of how an emitter's particles live.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lives {
    pub longest: Micros,
    /// Whether a collider or bounds can cut one short.
    pub end_early: bool,
    /// A loop's duration, if the emitter shows one thing that goes on from each cycle into the next.
    pub continuous_cycle: Option<Micros>,
}

impl Appearance {
    /// Notes what a link passes on to it.
    pub(super) fn inherit(&mut self, size: bool, angle: bool) {
        self.inherits_size |= size;
        self.inherits_angle |= angle;
        if self.inherits_angle {
            self.turn.get_or_insert_default();
        }
    }

    /// The longest that a trail outlasts its particle.
    pub fn linger(&self) -> Micros {
        self.ribbon.as_ref().map_or(0, |ribbon| ribbon.linger)
    }

    pub fn bolt(&self) -> Option<&Bolt> {
        if let Body::Beam(bolt) = &self.body { Some(bolt) } else { None }
    }

    /// Whether particles of one age all have the same size, colour and opacity.
    pub fn is_uniform(&self) -> bool {
        self.size_spread == 0.0 && self.twinkle.is_none() && !self.tinted && !self.inherits_size
    }

    /// Whether particles are lengthened the way that they travel.
    pub fn is_stretched(&self) -> bool {
        self.stretch > 1.0 || self.streak_seconds > 0.0
    }

    /// Whether it would look otherwise, in the same place, were its effect turned.
    pub fn has_direction(&self) -> bool {
        let is_aimed = matches!(self.orientation, Some(Orientation { aim: Aim::Fixed(_), .. }));
        let is_disc = !self.has_sprite && self.material == 0 && self.proportions == [1.0; 2];
        is_aimed || self.plane.is_some() || self.bolt().is_some() || self.planar && !is_disc
    }

    /// Whether particles have a spin for a collider to damp, or a side to settle on.
    pub fn can_spin(&self) -> bool {
        self.turn.is_some() || self.tumble.is_some() || self.orientation.is_some()
    }

    /// Whether it has any quads in a view that has meshes.
    pub fn has_quads(&self) -> bool {
        self.mesh.is_none() || self.glow.is_some() || self.ribbon.is_some()
    }

    /// What multiplies one particle's size curve.
    pub fn size_factor(&self, draws: Draws) -> f32 {
        1.0 + draws.signed(Attribute::Size) * self.size_spread
    }

    /// Whether every quad, but for any stretch, is an upright square that faces the viewer and shows the whole sprite.
    pub fn is_square(&self) -> bool {
        let shaped = self.proportions != [1.0; 2] || self.material != 0;
        !shaped && !self.can_spin() && self.plane.is_none() && self.flipbook.is_none()
    }

    fn sample(&self, step: usize) -> (Vec3, f32) {
        (self.gradient.at(step as f64 / STEPS as f64), self.opacity.samples()[step])
    }

    pub fn packed_visuals(&self) -> &PackedVisuals {
        self.packed.get_or_init(|| PackedVisuals::new(|step| (self.size.samples()[step], self.sample(step))))
    }

    #[inline(always)]
    pub(super) fn colors(&self) -> &Samples<f32x4> {
        self.colors.get_or_init(|| {
            tabulate(|step| {
                let (color, opacity) = self.sample(step);
                [color.x, color.y, color.z, opacity].into()
            })
        })
    }

    /// Four particles' visuals, before their own tints. `life` is from 0 to 1, and `age` is in seconds.
    #[inline(always)]
    pub fn visuals(&self, life: f32x4, age: f32x4, draws: Draws4) -> Visuals {
        let index = TableIndex::of(life);
        let colors = self.colors();
        let [x, y, z, mut opacity] = f32x4::transpose(four(|lane| {
            let step = index.steps[lane];
            mix(colors[step], colors[step + 1], index.fraction.as_array()[lane].into())
        }));
        if let Some((depth, rate)) = self.twinkle {
            let rate = draws.around(Attribute::TwinkleRate, rate, rate / 4.0);
            let wave = sin_cos(rate * age + draws.unit(Attribute::TwinklePhase)).1;
            opacity *= clamp(1.0 - (wave + 1.0) * (depth / 2.0), 0.0, 1.0);
        }
        let size = self.size.at(index) * draws.around(Attribute::Size, 1.0, self.size_spread);
        let color = Vec3x4 { x, y, z };
        let Some(gain) = &self.gain else { return Visuals { size, opacity, color } };
        Visuals {
            size: size * gain.size,
            opacity: min(opacity * gain.opacity, f32x4::ONE),
            color: color.zip(Vec3x4::splat(gain.color), |own, gain| own * gain),
        }
    }
}
