//! Light and fresnel. It follows `lighting.wgsl` in `particle-gpu`, which says what each step is for.

use crate::geometry::Viewer;
use crate::simd::{Vec3x4, bits, saturate};
use glam::Vec3;
use particle_core::{Daylight, MaterialParams, PointLight, limits};
use wide::f32x4;

/// The part of a translucent surface that a fresnel leaves where it faces the viewer.
const FACING_OPACITY: f32 = 0.12;
/// A point light grows no brighter within this fraction of its radius.
const CORE: f32 = 1.0 / 6.0;

/// The light of one frame, and who sees it.
pub struct Lighting<'a> {
    daylight: Daylight,
    lights: &'a [PointLight],
    pub(crate) viewer: Viewer,
}

impl<'a> Lighting<'a> {
    /// `lights` are a draw list's.
    #[inline]
    pub fn new(daylight: Daylight, lights: &'a [PointLight], viewer: Viewer) -> Self {
        Self { daylight, lights: &lights[..lights.len().min(limits::LIGHTS)], viewer }
    }
}

/// What light falls on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Body {
    /// It stands for something thin or cloudy, so light wraps round it.
    Quad,
    OpaqueMesh,
    TranslucentMesh,
}

/// The lighting of one quad or mesh.
pub(crate) struct LitSurface<'a> {
    lighting: &'a Lighting<'a>,
    /// A bit for each light that may reach it.
    near_lights: u64,
    body: Body,
    lit: f32,
    fresnel: f32,
}

/// What multiplies the straight colour of four pixels, and their coverage.
pub(crate) struct Gain {
    pub color: [f32x4; 3],
    pub opacity: f32x4,
}

impl<'a> LitSurface<'a> {
    /// All of it is within `radius` of `centre`.
    #[inline]
    pub fn new(lighting: &'a Lighting<'a>, params: &MaterialParams, body: Body, centre: Vec3, radius: f32) -> Self {
        let reaches =
            |light: &PointLight| params.lit > 0.0 && centre.distance(light.position.into()) < radius + light.radius;
        let near_lights = lighting.lights.iter().rfold(0, |mask, light| mask << 1 | u64::from(reaches(light)));
        Self { lighting, near_lights, body, lit: params.lit, fresnel: params.fresnel }
    }

    /// Whether [`gain`](Self::gain) reads its position.
    #[inline(always)]
    pub fn needs_position(&self) -> bool {
        self.near_lights != 0 || self.fresnel > 0.0
    }

    /// `normal` is a unit vector.
    #[inline(always)]
    pub fn gain(&self, position: Vec3x4, normal: Vec3x4) -> Gain {
        let mut gain = Gain { color: [f32x4::ONE; 3], opacity: f32x4::ONE };
        if self.lit > 0.0 {
            let light = self.light(position, normal);
            (0..3).for_each(|channel| gain.color[channel] = light[channel].sqrt() * self.lit + (1.0 - self.lit));
        }
        if self.fresnel > 0.0 {
            let rim = self.rim(position, normal);
            gain.color.iter_mut().for_each(|channel| *channel += rim);
            if self.body != Body::OpaqueMesh {
                gain.opacity = rim * (1.0 - FACING_OPACITY) + FACING_OPACITY;
            }
        }
        gain
    }

    #[inline(always)]
    fn light(&self, position: Vec3x4, normal: Vec3x4) -> [f32x4; 3] {
        let Daylight { sky, ground, sun_direction, sun_color, .. } = &self.lighting.daylight;
        let skyward = saturate(normal.y * 0.5 + 0.5);
        let sun = self.diffuse(normal.dot(Vec3x4::splat((*sun_direction).into())));
        let daylight =
            |channel: usize| skyward * (sky[channel] - ground[channel]) + ground[channel] + sun * sun_color[channel];
        let mut sum = [daylight(0), daylight(1), daylight(2)];

        for light in bits(self.near_lights).map(|index| &self.lighting.lights[index]) {
            let offset = (Vec3x4::splat(light.position.into()) - position) * f32x4::splat(light.radius.recip());
            let squared = offset.dot(offset);
            let is_reached = squared.simd_lt(f32x4::ONE);
            if is_reached.any() {
                let window = 1.0 - squared * squared;
                let nearness = 1.0 / squared.sqrt().fast_max(f32x4::splat(CORE));
                let diffuse = self.diffuse(normal.dot(offset) * nearness);
                let strength = (nearness * light.intensity * (window * window) * diffuse) & is_reached;
                (0..3).for_each(|channel| sum[channel] += strength * light.color[channel]);
            }
        }
        sum
    }

    #[inline(always)]
    fn diffuse(&self, cosine: f32x4) -> f32x4 {
        saturate(if self.body == Body::Quad { cosine * 0.5 + 0.5 } else { cosine })
    }

    #[inline(always)]
    fn rim(&self, position: Vec3x4, normal: Vec3x4) -> f32x4 {
        let Viewer { eye, forward } = self.lighting.viewer;
        let sight = match eye {
            Some(eye) => (position - Vec3x4::splat(eye)).normalize(),
            None => Vec3x4::splat(forward),
        };
        let grazing = (1.0 - normal.dot(sight).abs()).fast_max(f32x4::splat(1e-4));
        // The floor keeps the result from being a denormal, which is slow.
        (grazing.ln() * self.fresnel).fast_max(f32x4::splat(-30.0)).exp()
    }
}
