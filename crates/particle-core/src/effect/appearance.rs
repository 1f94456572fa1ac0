//! How one emitter's particles look, with defaults resolved and curves in tables.

use super::curve::{Gradient, Keys};
use crate::draw::{Builtin, Sprite};
use crate::math::{Micros, lerp, micros, sin_cos, tame};
use crate::model::{Blend, Look, Plane};
use crate::random::{Attribute, Draws};
use glam::Vec3;
use std::f32::consts::TAU;
use std::sync::OnceLock;

/// Steps in the tables over a particle's life. At this many, a colour moves by a quarter of an 8-bit level a step.
pub(crate) const STEPS: usize = 1024;

/// The values that change over a particle's life.
#[derive(Clone, Copy)]
pub(crate) struct Tone {
    pub size: f32,
    pub opacity: f32,
    pub color: Vec3,
}

/// A tone as the draw list stores it.
#[derive(Clone, Copy)]
pub(crate) struct PackedTone {
    pub size: f32,
    pub rgba: [u8; 4],
}

pub(crate) fn pack(color: Vec3, opacity: f32) -> [u8; 4] {
    [color.x, color.y, color.z, opacity].map(|channel| (channel * 255.0 + 0.5) as u8)
}

pub(crate) struct Appearance {
    size: Keys,
    opacity: Keys,
    gradient: Gradient,
    /// Built on first use, because budgets and checks never read them.
    tones: OnceLock<Vec<Tone>>,
    packed: OnceLock<Box<[PackedTone; STEPS + 1]>>,
    size_spread: f32,
    /// The depth, and cycles a second.
    twinkle: Option<(f32, f32)>,
    pub palette: Vec<Vec3>,
    pub sprite: u32,
    pub flipbook: Option<Flipbook>,
    pub blend: Option<Blend>,
    pub intensity: f32,
    pub turn: Option<Turn>,
    pub aspect: f32,
    /// Radians a second.
    pub tumble: Option<f32>,
    pub stretch: f32,
    pub streak_seconds: f32,
    pub plane: Option<Plane>,
    pub glow: Option<Glow>,
    pub ribbon: Option<Ribbon>,
}

/// In radians, and radians a second.
pub(crate) struct Turn {
    pub start: f32,
    pub start_spread: f32,
    pub rate: f32,
    pub rate_spread: f32,
}

pub(crate) struct Flipbook {
    pub columns: usize,
    pub rows: usize,
    pub fps: Option<f32>,
    pub random: bool,
}

pub(crate) struct Glow {
    pub opacity: f32,
    pub size: f32,
    pub sprite: u32,
}

pub(crate) struct Ribbon {
    pub length: Micros,
    pub width: f32,
    pub sprite: u32,
}

impl Appearance {
    /// Adds the sprites that it needs to `sprites`.
    pub fn new(look: &Look, sprites: &mut Vec<Sprite>) -> Self {
        let mut index_of = |sprite: Sprite| {
            let index = sprites.iter().position(|known| *known == sprite).unwrap_or_else(|| {
                sprites.push(sprite);
                sprites.len() - 1
            });
            index as u32
        };
        let or = |value: Option<f64>, default: f32| value.map_or(default, tame);
        let used = |value: Option<f64>| value.map(tame).filter(|&value| value != 0.0);
        let radians = |degrees| or(degrees, 0.0).to_radians();
        let turn = Turn {
            start: radians(look.angle),
            start_spread: radians(look.angle_spread),
            rate: radians(look.rotation),
            rate_spread: radians(look.rotation_spread),
        };
        let turns = [turn.start, turn.start_spread, turn.rate, turn.rate_spread] != [0.0; 4];
        let round = look.sprite.is_none() && or(look.aspect, 1.0) == 1.0 && used(look.tumble).is_none();
        Self {
            size: Keys::new(look.size_curve.as_ref()),
            opacity: Keys::new(look.opacity_curve.as_ref()),
            gradient: Gradient::new(look.color_gradient.as_deref()),
            tones: OnceLock::new(),
            packed: OnceLock::new(),
            size_spread: or(look.size_spread, 0.0),
            twinkle: used(look.twinkle).map(|depth| (depth, or(look.twinkle_rate, 8.0))),
            palette: look.palette.iter().flatten().map(|color| color.to_unit().into()).collect(),
            sprite: index_of(
                look.sprite.clone().filter(|name| !name.trim().is_empty()).map_or(Sprite::Disc, Sprite::Named),
            ),
            flipbook: look.sprite_grid.map(|[columns, rows]| Flipbook {
                columns: *columns as usize,
                rows: *rows as usize,
                fps: look.sprite_fps.map(tame),
                random: look.sprite_random.unwrap_or(false),
            }),
            blend: look.blend,
            intensity: or(look.intensity, 1.0),
            turn: (turns && !round).then_some(turn),
            aspect: or(look.aspect, 1.0),
            tumble: used(look.tumble).map(f32::to_radians),
            stretch: or(look.stretch, 1.0),
            streak_seconds: or(look.streak_ms, 0.0) / 1000.0,
            plane: look.plane,
            glow: used(look.glow).map(|opacity| Glow {
                opacity,
                size: or(look.glow_size, 3.0),
                sprite: index_of(Sprite::Builtin(Builtin::Soft)),
            }),
            ribbon: look.trail_ms.map(micros).filter(|&length| length > 0).map(|length| Ribbon {
                length,
                width: or(look.trail_width, 1.0),
                sprite: index_of(Sprite::Builtin(Builtin::Ribbon)),
            }),
        }
    }

    /// Whether particles of one age all have the same tone.
    pub fn is_uniform(&self) -> bool {
        self.size_spread == 0.0 && self.twinkle.is_none() && self.palette.is_empty()
    }

    /// Whether every quad is an upright square that faces the viewer and shows the whole sprite.
    pub fn is_upright(&self) -> bool {
        let shaped = self.aspect != 1.0 || self.stretch > 1.0 || self.streak_seconds > 0.0;
        !shaped && self.turn.is_none() && self.tumble.is_none() && self.plane.is_none() && self.flipbook.is_none()
    }

    fn tones(&self) -> &[Tone] {
        self.tones.get_or_init(|| {
            let tone = |life| Tone {
                size: tame(self.size.at(life)).max(0.0),
                opacity: tame(self.opacity.at(life)).clamp(0.0, 1.0),
                color: self.gradient.at(life),
            };
            (0..=STEPS).map(|step| tone(step as f64 / STEPS as f64)).collect()
        })
    }

    pub fn packed_tones(&self) -> &[PackedTone; STEPS + 1] {
        self.packed.get_or_init(|| {
            let tones = self.tones();
            Box::new(std::array::from_fn(|step| PackedTone {
                size: tones[step].size,
                rgba: pack(tones[step].color, tones[step].opacity),
            }))
        })
    }

    /// One particle's tone at `life` from 0 to 1, which it reaches at `age` seconds.
    #[inline]
    pub fn tone(&self, life: f32, age: f32, draws: Draws, tint: Vec3) -> Tone {
        let position = life.clamp(0.0, 1.0) * STEPS as f32;
        let step = (position as i32 as usize).min(STEPS - 1);
        let (tones, t) = (self.tones(), position - step as f32);
        let (from, to) = (tones[step], tones[step + 1]);
        let mut tone = Tone {
            size: lerp(from.size, to.size, t),
            opacity: lerp(from.opacity, to.opacity, t),
            color: lerp(from.color, to.color, t) * tint,
        };
        if self.size_spread != 0.0 {
            tone.size *= 1.0 + self.size_spread * draws.signed(Attribute::Size);
        }
        if let Some((depth, rate)) = self.twinkle {
            let rate = rate * (1.0 + 0.25 * draws.signed(Attribute::TwinkleRate));
            let wave = sin_cos(TAU * (rate * age + draws.unit(Attribute::TwinklePhase))).0;
            tone.opacity *= 1.0 - depth * (wave + 1.0) / 2.0;
        }
        tone
    }
}
