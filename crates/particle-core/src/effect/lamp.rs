//! The lights that one emitter's particles carry, with defaults resolved.

use super::curve::{Keys, LookupTable, Ramp};
use super::material::Rate;
use crate::limits;
use crate::math::{Micros, clamp_to_f32};
use crate::model::Light;
use glam::Vec3;

/// The rates of the waves that make a flicker, as multiples of its own. They do not soon repeat.
const FLICKER_WAVES: [f64; 3] = [0.43, 1.0, 1.87];
/// The part of a ramp that colours a light: that of the sprite's body, short of its hottest core.
const RAMP_BRIGHTNESS: f64 = 0.6;

#[derive(Default)]
pub(crate) struct Lamp {
    pub radius: f32,
    pub intensity: f32,
    /// With none, a light fades as its particle does.
    pub curve: Option<LookupTable>,
    /// sRGB.
    pub color: Option<Vec3>,
    /// Multiplies its particle's colour, if it has none of its own. It stands for the ramp.
    pub tint: Vec3,
    pub flicker: f32,
    pub flicker_waves: [Rate; 3],
    /// The most that shine at once.
    pub max: usize,
    /// The most that a binding can make that.
    pub most: usize,
}

impl Lamp {
    /// `None` if it could never shine. It is dark until it is updated.
    pub(super) fn new(light: &Light) -> Option<Self> {
        let curve = light.intensity_curve.as_ref().map(|curve| LookupTable::new(Keys::new(Some(curve)), 100.0));
        let shines = clamp_to_f32(light.radius) > 0.0 && light.intensity.map_or(1.0, clamp_to_f32) > 0.0;
        shines.then(|| Self { curve, most: most_of(light), ..Self::default() })
    }

    /// The flicker is rounded to repeat in `cycle`, if there is one.
    pub(super) fn update(&mut self, light: &Light, ramp: &Ramp, cycle: Option<Micros>) {
        self.radius = clamp_to_f32(light.radius);
        self.intensity = light.intensity.map_or(1.0, clamp_to_f32);
        self.color = light.color.map(|color| color.to_unit().into());
        self.tint = ramp.at(RAMP_BRIGHTNESS);
        self.flicker = light.flicker.map_or(0.0, clamp_to_f32);
        self.flicker_waves = FLICKER_WAVES.map(|wave| Rate::new(wave * light.flicker_rate.unwrap_or(7.0), cycle));
        self.max = most_of(light);
    }

    /// One particle in this many carries a light, where `live` can be alive at once. So a light stays with its particle
    /// for life, and does not jump to another.
    pub fn stride(&self, live: u64) -> i64 {
        live.div_ceil(self.most as u64).clamp(1, u32::MAX.into()) as i64
    }
}

fn most_of(light: &Light) -> usize {
    light.max.map_or(2, |max| (*max as usize).clamp(1, limits::LIGHTS))
}
