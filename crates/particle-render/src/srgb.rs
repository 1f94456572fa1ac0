//! Between sRGB and linear light.

use glam::Vec3;
use particle_core::model::Color;
use std::sync::LazyLock;

/// Steps of the square root of the light. Each is at most a twentieth of a level.
const STEPS: usize = 8192;

static ENCODED: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let encode = |light: f32| if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 };
    (0..=STEPS).map(|step| encode((step as f32 / STEPS as f32).powi(2))).collect()
});

pub(crate) fn decode(color: Color) -> Vec3 {
    let decode = |srgb: f32| if srgb <= 0.040_45 { srgb / 12.92 } else { ((srgb + 0.055) / 1.055).powf(2.4) };
    color.to_unit().map(decode).into()
}

/// `light` is from 0 to 1.
#[inline]
pub(crate) fn encode(light: f32) -> f32 {
    ENCODED[((light.sqrt() * STEPS as f32 + 0.5) as usize).min(STEPS)]
}
