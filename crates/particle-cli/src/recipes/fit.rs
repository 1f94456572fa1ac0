//! Carries a recipe's emitters into another field and duration, so that they trace the same shapes there.

use super::space::{Anchor, Space, rounded};
use particle_core::limits;
use particle_core::model::{Emission, Emitter, Forces, Look, PathKey, System};

pub struct Fit {
    space: Space,
    /// Multiplies times.
    time: f64,
    /// How often the recipe's own duration passes in the author's. A loop repeats its beat instead of slowing down.
    beats: u32,
    /// The recipe's own duration.
    beat_ms: f64,
}

fn multiply<'a>(values: impl IntoIterator<Item = &'a mut f64>, factor: f64) {
    values.into_iter().for_each(|value| *value = rounded(*value * factor, 3));
}

/// Multiplies those of the values that are set.
fn multiply_set<const N: usize>(values: [&mut Option<f64>; N], factor: f64) {
    multiply(values.into_iter().flatten(), factor);
}

impl Fit {
    pub fn new(made: &System, target: &System, anchor: Anchor, scale: f64) -> Self {
        let [beat_ms, duration] = [made, target].map(|system| f64::from(*system.duration_ms));
        let legs = made.emitters.iter().filter_map(|emitter| emitter.path.len().checked_sub(1)).max();
        let most = legs.and_then(|legs| (limits::KEYS - 1).checked_div(legs)).map_or(u32::MAX, |most| most as u32);
        let beats = if made.looping { ((duration / beat_ms).round() as u32).clamp(1, most) } else { 1 };
        let time = duration / (beat_ms * f64::from(beats));
        Self { space: Space::new(made, target, anchor, scale), time, beats, beat_ms }
    }

    /// To whole ms, and downwards so that nothing outlasts the duration.
    fn retime<'a>(&self, times: impl IntoIterator<Item = &'a mut f64>) {
        for ms in times.into_iter().filter(|ms| **ms > 0.0) {
            *ms = (*ms * self.time + 1e-6).floor().clamp(1.0, limits::TIME_MS);
        }
    }

    pub fn emitter(&self, emitter: &mut Emitter) {
        let (space, extent) = (&self.space, &mut emitter.extent);
        emitter.position = space.point(emitter.position);
        // A measurement that the shape does not use stays at its default, which scripts leave out.
        if extent.radius != 1.0 {
            multiply([&mut extent.radius].into_iter().chain(&mut extent.inner_radius), space.length);
        }
        let sides = extent.size.iter_mut().zip(space.axes).filter(|(side, _)| **side != 1.0);
        let radii = extent.radii.iter_mut().flatten().zip(space.axes);
        sides.chain(radii).for_each(|(side, factor)| multiply([side], factor));

        let stretched = space.stretched(emitter.direction).map(|part| part / space.length);
        let [before, after] = [emitter.direction, stretched].map(|[x, y, z]| (x * x + y * y + z * z).sqrt());
        emitter.direction = stretched.map(|part| rounded(part, 3));
        multiply([&mut emitter.speed, &mut emitter.speed_spread], space.length * after / before / self.time);
        multiply(&mut emitter.spin, 1.0 / self.time);

        self.retime([&mut emitter.lifetime_ms, &mut emitter.lifetime_spread]);
        match &mut emitter.emission {
            Emission::Rate { rate, start_ms, stop_ms, .. } => {
                multiply([rate], 1.0 / self.time);
                self.retime(start_ms.iter_mut().chain(stop_ms));
            }
            Emission::Burst { at_ms, interval_ms, .. } => self.retime([at_ms].into_iter().chain(interval_ms)),
        }
        emitter.path = self.path(&emitter.path);
        self.forces(&mut emitter.forces);
        self.look(&mut emitter.particle);
    }

    /// A loop's path ends where it began, so each further lap leaves out its first key.
    fn path(&self, keys: &[PathKey]) -> Vec<PathKey> {
        let laps = (0..self.beats).flat_map(|lap| keys.iter().skip(usize::from(lap > 0)).map(move |key| (lap, key)));
        laps.map(|(lap, key)| PathKey {
            at_ms: ((f64::from(lap) * self.beat_ms + key.at_ms) * self.time).round(),
            position: self.space.point(key.position),
        })
        .collect()
    }

    fn forces(&self, forces: &mut Forces) {
        let (space, squared) = (&self.space, self.time * self.time);
        let acceleration = space.length / squared;
        multiply_set([&mut forces.gravity, &mut forces.radial, &mut forces.vortex], acceleration);
        multiply_set([&mut forces.drag, &mut forces.orbit, &mut forces.turbulence_drift], 1.0 / self.time);
        multiply(&mut forces.vortex_falloff, space.length);
        if let Some(wind) = &mut forces.wind {
            *wind = space.stretched(*wind);
            multiply(wind, 1.0 / squared);
        }
        if let Some(turbulence) = &mut forces.turbulence {
            multiply([&mut turbulence.amplitude], acceleration);
            multiply([&mut turbulence.scale], 1.0 / space.length);
        }
        for collider in forces.colliders.iter_mut().flatten() {
            collider.position = space.point(collider.position);
        }
    }

    fn look(&self, look: &mut Look) {
        if let Some(size) = &mut look.size_curve {
            let keys = size.keys.iter_mut().map(|key| &mut key.value);
            multiply(keys.chain([&mut size.from, &mut size.to]), self.space.size);
        }
        let rates = [&mut look.rotation, &mut look.rotation_spread, &mut look.tumble, &mut look.twinkle_rate];
        multiply_set(rates, 1.0 / self.time);
        self.retime(look.streak_ms.iter_mut().chain(&mut look.trail_ms));
    }
}
