//! All that the checks know about an effect.

use super::Finding;
use super::family::Family;
use super::moments;
use super::picture::Lens;
use super::probe::Purse;
use super::survey::Survey;
use super::tones::Tones;
use crate::error::Fault;
use particle_core::Effect;
use particle_core::model::System;
use particle_render::Sprites;

pub struct Case<'a> {
    pub effect: &'a Effect,
    pub system: &'a System,
    pub family: &'a Family,
    pub lens: Lens,
    /// For each emitter.
    pub tones: Vec<Tones>,
    pub survey: Survey,
    pub purse: Purse,
    /// What each advised command ends with.
    pub config_flag: &'a str,
}

impl<'a> Case<'a> {
    pub fn open(
        effect: &'a Effect,
        family: &'a Family,
        sprites: &Sprites,
        seed: u64,
        config_flag: &'a str,
    ) -> Option<Self> {
        let lens = Lens::of(effect);
        let tones = Tones::of(effect, sprites, &lens)?;
        let survey = Survey::of(effect, sprites, &lens, &moments::wanted(effect, family), seed);
        Some(Self { effect, system: effect.system(), family, lens, tones, survey, purse: Purse::full(), config_flag })
    }

    /// The index of each emitter that emits.
    pub fn emitting(&self) -> impl Iterator<Item = usize> {
        (0..self.system.emitters.len()).filter(|&emitter| self.family.emits(emitter))
    }

    /// Says whether a particle of some size, at some position, has its core in the field.
    pub fn field(&self) -> impl Fn([f32; 3], f32) -> bool + use<> {
        let (extents, unit) = (self.system.extents().map(|extent| extent as f32), self.effect.unit_radius());
        move |position, size| {
            let margin = unit * (size / 2.0).max(0.25);
            (0..3).all(|axis| (-margin..=extents[axis] + margin).contains(&position[axis]))
        }
    }

    /// A warning whose message follows an emitter's name. `key` is the rest of the pointer.
    pub fn warn(&self, code: &'static str, emitter: usize, key: &str, message: &str) -> Finding {
        let message = format!("{:?} {message}", self.system.emitters[emitter].name);
        Finding::warning(code, Fault::new(format!("/emitters/{emitter}/{key}"), message))
    }
}
