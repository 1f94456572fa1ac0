//! The lights that one emitter's particles carry, with defaults resolved.

use super::curve::{Gradient, Keys, LookupTable};
use super::material::Rate;
use crate::limits;
use crate::math::{Micros, clamp_to_f32};
use crate::model::{ColorStop, Light};
use glam::Vec3;

/// The rates of the waves that make a flicker, as multiples of its own. They do not soon repeat.
const FLICKER_WAVES: [f64; 3] = [0.43, 1.0, 1.87];
/// The part of a ramp that colours a light: that of the sprite's body, short of its hottest core.
const RAMP_BRIGHTNESS: f64 = 0.6;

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
}

impl Lamp {
    /// `None` if it could never shine. The flicker is rounded to repeat in `cycle`, if there is one.
    pub(super) fn new(light: &Light, ramp: Option<&[ColorStop]>, cycle: Option<Micros>) -> Option<Self> {
        let lamp = Self {
            radius: clamp_to_f32(light.radius),
            intensity: light.intensity.map_or(1.0, clamp_to_f32),
            curve: light.intensity_curve.as_ref().map(|curve| LookupTable::new(Keys::new(Some(curve)), 100.0)),
            color: light.color.map(|color| color.to_unit().into()),
            tint: Gradient::new(ramp).at(RAMP_BRIGHTNESS),
            flicker: light.flicker.map_or(0.0, clamp_to_f32),
            flicker_waves: FLICKER_WAVES.map(|wave| Rate::new(wave * light.flicker_rate.unwrap_or(7.0), cycle)),
            max: light.max.map_or(2, |max| (*max as usize).clamp(1, limits::LIGHTS)),
        };
        (lamp.radius > 0.0 && lamp.intensity > 0.0).then_some(lamp)
    }

    /// One particle in this many carries a light, where `live` can be alive at once. So a light stays with its particle
    /// for life, and does not jump to another.
    pub fn stride(&self, live: u64) -> i64 {
        live.div_ceil(self.max as u64).clamp(1, u32::MAX.into()) as i64
    }
}
