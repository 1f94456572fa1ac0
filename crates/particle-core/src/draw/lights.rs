//! Fills the stream of lights.

use super::QuadBuilder;
use crate::effect::curve::TableIndex;
use crate::effect::lamp::Lamp;
use crate::random::Attribute;
use crate::sim::capture::LiveBlock;
use crate::simd::{lanes, sin_cos};
use crate::{PointLight, limits};
use wide::f32x4;

impl QuadBuilder<'_> {
    /// Adds the emitter's lights. Past its cap, or the effect's, the dimmest are left out.
    pub(super) fn lights(&self, lamp: &Lamp, lights: &mut Vec<PointLight>) {
        let pool = self.pool;
        let first = lights.len();
        let carriers = |block| pool.records_of(block).iter().rfold(0, |mask, it| mask << 1 | u32::from(it.has_light));
        self.simulator.for_each_live_block_of(self.emitter, 0..self.pool.len().div_ceil(4), carriers, |live| {
            for light in lanes(live.alive).map(|lane| self.light(lamp, live, lane)) {
                let place = light.position.iter().sum::<f32>() + light.radius;
                if light.intensity > 0.0 && light.radius > 0.0 && place.is_finite() {
                    lights.push(light);
                    drop_dimmest(lights, first, lamp.max);
                }
            }
        });
        drop_dimmest(lights, 0, limits::LIGHTS);
    }

    fn light(&self, lamp: &Lamp, live: &LiveBlock, lane: usize) -> PointLight {
        let life = live.state.life;
        let fade = match &lamp.curve {
            Some(curve) => curve.at(TableIndex::of(life)),
            None => live.visuals.opacity * (1.0 - self.erosion(life)),
        };
        let color = lamp.color.unwrap_or(live.visuals.color.lane(lane) * lamp.tint) * self.tint;
        let mut position = live.state.position.lane(lane);
        let transform = self.pool.orientation_of(live.block * 4 + lane);
        if let Some(middle) = self.look.bolt().map(|bolt| bolt.reach / 2.0) {
            position += transform.map_or(middle, |transform| transform.vector(middle));
        }
        PointLight {
            position: position.into(),
            radius: lamp.radius * transform.map_or(1.0, |transform| transform.scale.abs()),
            // As in the shading, light is the square of sRGB.
            color: (color * color).into(),
            intensity: lamp.intensity * fade.as_array()[lane] * self.opacity * self.flicker(lamp, live, lane),
        }
    }

    /// The fraction of its brightness that a light has.
    fn flicker(&self, lamp: &Lamp, live: &LiveBlock, lane: usize) -> f32 {
        let age = live.state.age_micros.as_array()[lane].into();
        // A particle that lasts a whole cycle hands over to the next, which must go on where it left off.
        let start = if self.look.is_continuous { 0.0 } else { live.draws.0[lane].unit(Attribute::Flicker) };
        let [slow, middle, fast] = lamp.flicker_waves.map(|wave| wave.phase(age));
        let waves = sin_cos(f32x4::from([slow, middle, fast, 0.0]) + f32x4::from([1.0, 3.0, 7.0, 0.0]) * start).0;
        let [slow, middle, fast, _] = waves.to_array();
        1.0 - lamp.flicker * (0.5 + 0.17 * slow + 0.2 * middle + 0.13 * fast).min(1.0)
    }
}

/// Leaves at most `most` of the lights from `first` on.
fn drop_dimmest(lights: &mut Vec<PointLight>, first: usize, most: usize) {
    while lights.len() - first > most {
        let brightness = |index: usize| lights[index].intensity * lights[index].color.iter().sum::<f32>();
        // Of equals, the last goes, so that a light is not taken from its particle for another just as bright.
        let dimmest = (first..lights.len()).rev().min_by(|&a, &b| brightness(a).total_cmp(&brightness(b)));
        lights.remove(dimmest.unwrap_or(first));
    }
}
