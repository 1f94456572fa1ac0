//! How one emitter's particles look, with defaults resolved and curves in tables.

use super::assets::Assets;
use super::bolt::Bolt;
use super::curve::{Gradient, Keys, LookupTable, STEPS, Samples, TableIndex, tabulate};
use super::form::{Aim, Hull, MeshLook, Orientation};
use super::lamp::Lamp;
use super::material::{Animation, MaterialParams};
use super::strip::{Body, Pin, Profile, Ribbon};
use crate::math::{Micros, clamp_to_f32, micros};
use crate::model::{Blend, Emitter, Plane};
use crate::random::{Attribute, Draws, Draws4};
use crate::simd::{Vec3x4, clamp, four, mix, round, sin_cos};
use crate::sprites::{Builtin, Sprite};
use glam::Vec3;
use std::sync::OnceLock;
use wide::{f32x4, i32x4};

/// The sprite of a trail, strip or beam that has none of its own.
const CROSS_SECTION: Sprite = Sprite::Builtin(Builtin::Ribbon);

/// The part of a ramp that colours a glow: that of the sprite's dim outer parts.
const GLOW_BRIGHTNESS: f64 = 0.3;

/// The values that change over life, for four particles.
#[derive(Clone, Copy)]
pub(crate) struct Visuals {
    pub size: f32x4,
    pub opacity: f32x4,
    pub color: Vec3x4,
}

/// One particle's size and colour as the draw list stores it.
#[derive(Clone, Copy)]
pub(crate) struct PackedVisuals {
    size: f32,
    rgba: [u8; 4],
}

impl PackedVisuals {
    /// Four particles' sizes, and their colours with red in the low byte, from the nearest steps of a table.
    #[inline(always)]
    pub fn at(table: &Samples<Self>, life: f32x4) -> (f32x4, i32x4) {
        let steps = round(life * STEPS as f32).1;
        let visuals = four(|lane| table[(steps.as_array()[lane] as usize).min(STEPS)]);
        (four(|lane| visuals[lane].size).into(), four(|lane| i32::from_le_bytes(visuals[lane].rgba)).into())
    }
}

fn pack(color: Vec3, opacity: f32) -> [u8; 4] {
    [color.x, color.y, color.z, opacity].map(|channel| (channel * 255.0 + 0.5) as u8)
}

pub(crate) struct Appearance {
    pub size: LookupTable,
    opacity: LookupTable,
    gradient: Gradient,
    /// Red, green, blue and opacity. Like the other tables, it is built on first use.
    colors: OnceLock<Samples<f32x4>>,
    packed: OnceLock<Samples<PackedVisuals>>,
    size_spread: f32,
    /// The depth, and cycles a second.
    twinkle: Option<(f32, f32)>,
    pub palette: Vec<Vec3>,
    /// Whether each particle has a colour of its own, from the palette, its parent or a picture.
    pub tinted: bool,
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
}

/// In turns, and turns a second.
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

pub(crate) struct Glow {
    pub opacity: f32,
    pub size: f32,
    /// Multiplies its colour. A glow has no material, so this stands for the ramp.
    pub tint: Vec3,
    pub sprite: u32,
}

/// What the look needs to know of how an emitter's particles live.
#[derive(Clone, Copy)]
pub(super) struct Lives {
    pub longest: Micros,
    /// Whether a collider or bounds can cut one short.
    pub end_early: bool,
    /// A loop's duration, if the emitter shows one thing that goes on from each cycle into the next.
    pub continuous_cycle: Option<Micros>,
}

impl Appearance {
    /// Adds the sprites and materials that it needs to `assets`.
    pub(super) fn new(emitter: &Emitter, planar: bool, lives: Lives, assets: &mut Assets) -> Self {
        let look = &emitter.particle;
        let body = match &emitter.beam {
            Some(beam) => Body::Beam(Bolt::new(beam, planar)),
            None if look.strip == Some(true) => Body::Joined,
            None if look.trail_only == Some(true) && look.trail_ms > Some(0.0) => Body::Hidden,
            None => Body::Billboard,
        };
        let is_strip = body.is_strip();
        let is_pinned = matches!(body, Body::Joined) && look.strip_pinned == Some(true);
        let pin = is_pinned.then(|| Pin::new(&emitter.material, lives.longest, lives.continuous_cycle));
        let material = &pin.map_or_else(|| emitter.material.clone(), |pin| pin.scrolled(&emitter.material));
        let own_sprite = match (look.sprite.as_deref(), look.ring_thickness) {
            (Some("ring"), Some(thickness)) => Some(Sprite::Named(format!("ring-{}", (thickness * 100.0).round()))),
            _ => named(&look.sprite),
        };
        let has_sprite = own_sprite.is_some();
        let sprite = assets.sprite(own_sprite.unwrap_or(if is_strip { CROSS_SECTION } else { Sprite::Disc }));
        let map = named(&material.erode_map).unwrap_or(Sprite::Builtin(Builtin::Noise));
        let map = material.erode_curve.is_some().then(|| assets.sprite(map));
        let is_turnable = matches!(body, Body::Billboard) && !planar;
        let mesh_name = look.mesh.as_deref().filter(|name| is_turnable && !name.trim().is_empty());
        let orientation = Orientation::new(emitter, mesh_name.is_some()).filter(|_| is_turnable);
        let is_card = mesh_name.is_none() && (orientation.is_some() || look.plane.is_some() && !planar);
        let hull = Hull::new(emitter, mesh_name, is_card, planar);
        let reach = hull.reach;
        let proportions = [if mesh_name.is_some() { reach.x.max(reach.z) } else { reach.x }, reach.y];
        let rounded_axes = if is_card { 0 } else { 2 - u8::from(is_strip) };
        let params = MaterialParams::new(material, map, look.sprite_grid.is_some(), rounded_axes);
        // Only the material function can share a sprite out among a strip's quads.
        let material_index = assets.material(params, is_strip && has_sprite);
        let additive = material.additive.map(clamp_to_f32);
        let or = |value: Option<f64>, default: f32| value.map_or(default, clamp_to_f32);
        let used = |value: Option<f64>| value.map(clamp_to_f32).filter(|&value| value != 0.0);
        let in_turns = |degrees| or(degrees, 0.0) / 360.0;
        let turn = Turn {
            start: in_turns(look.angle),
            start_spread: in_turns(look.angle_spread),
            rate: in_turns(look.rotation),
            rate_spread: in_turns(look.rotation_spread),
        };
        let turns = [turn.start, turn.start_spread, turn.rate, turn.rate_spread] != [0.0; 4];
        let is_disc = look.sprite.is_none() && mesh_name.is_none() && material_index == 0;
        let is_round = is_disc && proportions == [1.0; 2] && used(look.tumble).is_none();
        let mut appearance = Self {
            size: LookupTable::new(Keys::new(look.size_curve.as_ref()), f32::MAX),
            opacity: LookupTable::new(Keys::new(look.opacity_curve.as_ref()), 1.0),
            gradient: Gradient::new(look.color_gradient.as_deref()),
            colors: OnceLock::new(),
            packed: OnceLock::new(),
            size_spread: or(look.size_spread, 0.0),
            twinkle: used(look.twinkle).map(|depth| (depth, or(look.twinkle_rate, 8.0))),
            palette: look.palette.iter().flatten().map(|color| color.to_unit().into()).collect(),
            tinted: look.palette.as_ref().is_some_and(|palette| !palette.is_empty()) || emitter.extent.image_color,
            body,
            pin,
            profile: Profile::new(look),
            sprite,
            has_sprite,
            flipbook: look.sprite_grid.map(|[columns, rows]| Flipbook {
                columns: *columns as usize,
                rows: *rows as usize,
                cells: look.sprite_cells.map_or(u32::MAX, |cells| *cells).min(columns.saturating_mul(*rows)) as usize,
                fps: look.sprite_fps.map(clamp_to_f32),
                random: look.sprite_random.unwrap_or(false),
            }),
            material: material_index,
            animation: Animation::new(material, &params, lives.continuous_cycle),
            is_continuous: lives.continuous_cycle.is_some(),
            blend: additive.map(|share| if share < 1.0 { Blend::Alpha } else { Blend::Additive }).or(look.blend),
            additive: additive.filter(|&share| share < 1.0).unwrap_or(0.0),
            // Adding 0 turns −0 into 0, which sorts apart from it.
            layer: or(material.layer, 0.0) + 0.0,
            intensity: or(look.intensity, 1.0),
            turn: (turns && !is_round).then_some(turn),
            proportions,
            mesh: mesh_name.map(|name| MeshLook::new(name, emitter, params, assets)),
            orientation,
            hull,
            lamp: emitter
                .light
                .as_ref()
                .and_then(|light| Lamp::new(light, material.ramp.as_deref(), lives.continuous_cycle)),
            soft: material.soft.filter(|_| !planar).map(clamp_to_f32),
            tumble: used(look.tumble).map(|degrees| degrees / 360.0),
            // A beam's is a stand-in for base players.
            stretch: or(look.stretch.filter(|_| emitter.beam.is_none()), 1.0),
            streak_seconds: or(look.streak_ms, 0.0) / 1000.0,
            plane: look.plane.filter(|_| orientation.is_none()),
            glow: used(look.glow).map(|opacity| Glow {
                opacity,
                size: or(look.glow_size, 3.0),
                tint: Gradient::new(material.ramp.as_deref()).at(GLOW_BRIGHTNESS),
                sprite: assets.sprite(Sprite::Builtin(Builtin::Soft)),
            }),
            ribbon: None,
        };
        if let Some(length) = look.trail_ms.map(micros).filter(|&length| length > 0) {
            let length = length.min(lives.longest);
            let sprite = named(&look.trail_sprite);
            let material = assets.material(MaterialParams::new(material, map, false, 1), sprite.is_some());
            appearance.ribbon = Some(Ribbon {
                length,
                linger: if lives.end_early || appearance.shows_at_death() { length } else { 0 },
                width: or(look.trail_width, 1.0),
                fades_in: sprite.is_none() && look.trail_opacity_curve.is_none(),
                is_plain: material == 0 && !appearance.profile.has_curves(),
                material,
                sprite: assets.sprite(sprite.unwrap_or(CROSS_SECTION)),
            });
        }
        appearance
    }

    fn shows_at_death(&self) -> bool {
        let is_eroded = self.animation.erosion.as_ref().is_some_and(|erosion| erosion.last() >= 1.0);
        self.size.last() > 0.0 && self.opacity.last() > 0.0 && !is_eroded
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
        self.size_spread == 0.0 && self.twinkle.is_none() && !self.tinted
    }

    /// Whether particles are lengthened the way that they travel.
    pub fn is_stretched(&self) -> bool {
        self.stretch > 1.0 || self.streak_seconds > 0.0
    }

    /// Whether particles point the way that they travel.
    pub fn follows_velocity(&self) -> bool {
        self.is_stretched() || matches!(self.orientation, Some(Orientation { aim: Aim::Velocity, .. }))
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

    /// Whether every quad is an upright square that faces the viewer and shows the whole sprite.
    pub fn is_upright(&self) -> bool {
        let shaped = self.proportions != [1.0; 2] || self.is_stretched() || self.material != 0;
        !shaped && !self.can_spin() && self.plane.is_none() && self.flipbook.is_none()
    }

    fn sample(&self, step: usize) -> (Vec3, f32) {
        (self.gradient.at(step as f64 / STEPS as f64), self.opacity.samples()[step])
    }

    pub fn packed_visuals(&self) -> &Samples<PackedVisuals> {
        self.packed.get_or_init(|| {
            tabulate(|step| {
                let (color, opacity) = self.sample(step);
                PackedVisuals { size: self.size.samples()[step], rgba: pack(color, opacity) }
            })
        })
    }

    #[inline(always)]
    fn colors(&self) -> &Samples<f32x4> {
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
        Visuals { size, opacity, color: Vec3x4 { x, y, z } }
    }
}

fn named(name: &Option<String>) -> Option<Sprite> {
    name.clone().filter(|name| !name.trim().is_empty()).map(Sprite::Named)
}
