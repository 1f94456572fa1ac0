//! F-curves and gradients, evaluated exactly. The simulator reads them through tables.

use crate::limits;
use crate::math::{clamp_to_f32, lerp};
use crate::model::{Color, ColorStop, Curve, Interp, Key, Material};
use crate::order::sort_few;
use crate::simd::{clamp, four, mix, round};
use glam::Vec3;
use std::sync::OnceLock;
use wide::f32x4;

/// Steps in a table over a particle's life. At this many, a colour moves by a quarter of an 8-bit level a step.
pub(crate) const STEPS: usize = 1024;

/// A value at each step, and at the end.
pub(crate) type Samples<T> = Box<[T; STEPS + 1]>;

pub(crate) fn tabulate<T>(at: impl Fn(usize) -> T) -> Samples<T> {
    Box::new(std::array::from_fn(at))
}

/// Four particles' positions in a lookup table.
#[derive(Clone, Copy)]
pub(crate) struct TableIndex {
    pub steps: [usize; 4],
    /// The fraction of the way to the next step.
    pub fraction: f32x4,
}

impl TableIndex {
    #[inline(always)]
    pub fn of(life: f32x4) -> Self {
        // Just short of the end, so that there is always a next step.
        let position = clamp(life * STEPS as f32, 0.0, STEPS as f32 - 1e-4);
        let (whole, steps) = round(position - 0.5);
        Self { steps: four(|lane| steps.as_array()[lane] as usize % STEPS), fraction: position - whole }
    }
}

/// A curve, clamped to its range. Its samples are taken on first use, because budgets and checks never read them.
#[derive(Default)]
pub(crate) struct LookupTable {
    keys: Keys,
    highest: f32,
    samples: OnceLock<Samples<f32>>,
}

impl LookupTable {
    pub fn new(keys: Keys, highest: f32) -> Self {
        Self { keys, highest, samples: OnceLock::new() }
    }

    #[inline(always)]
    pub fn samples(&self) -> &Samples<f32> {
        let at = |step| clamp_to_f32(self.keys.at(step as f64 / STEPS as f64)).clamp(0.0, self.highest);
        self.samples.get_or_init(|| tabulate(at))
    }

    #[inline(always)]
    pub fn at(&self, TableIndex { steps, fraction }: TableIndex) -> f32x4 {
        let samples = self.samples();
        mix(four(|lane| samples[steps[lane]]).into(), four(|lane| samples[steps[lane] + 1]).into(), fraction)
    }

    /// The value at one point, from 0 to 1.
    #[inline(always)]
    pub fn at_one(&self, life: f32) -> f32 {
        let samples = self.samples();
        let position = life * STEPS as f32;
        let step = (position as usize).min(STEPS - 1);
        lerp(samples[step], samples[step + 1], (position - step as f32).clamp(0.0, 1.0))
    }

    /// The value of its highest key.
    pub fn peak(&self) -> f32 {
        self.keys.0.iter().map(|key| clamp_to_f32(key.value)).fold(0.0, f32::max)
    }

    /// Whether it has only one key.
    #[inline(always)]
    pub fn is_constant(&self) -> bool {
        self.keys.0.len() == 1
    }

    /// The value at the end. It takes no samples.
    pub fn last(&self) -> f64 {
        self.keys.at(1.0)
    }
}

/// A curve as keys in order.
pub(crate) struct Keys(Vec<Key>);

impl Default for Keys {
    fn default() -> Self {
        Self::new(None)
    }
}

impl Keys {
    /// An absent curve is 1 throughout.
    pub fn new(curve: Option<&Curve>) -> Self {
        let key = |at, value, interp| Key { at, value, interp, handles: None };
        let mut keys = match curve {
            None => vec![key(0.0, 1.0, None)],
            Some(curve) if !curve.keys.is_empty() => curve.keys.clone(),
            Some(curve) if curve.interp == Interp::Constant => vec![key(0.0, curve.from, None)],
            Some(curve) => vec![key(0.0, curve.from, Some(curve.interp)), key(1.0, curve.to, None)],
        };
        sort_few(&mut keys, |a, b| a.at.total_cmp(&b.at));
        Self(keys)
    }

    fn at(&self, life: f64) -> f64 {
        let (from, to, t) = segment(&self.0, |key| key.at, life);
        from.value + (to.value - from.value) * from.ease(t)
    }
}

/// A gradient as stops in order.
#[derive(Default)]
pub(crate) struct Gradient(Vec<ColorStop>);

impl Gradient {
    pub fn new(stops: Option<&[ColorStop]>) -> Self {
        let mut stops = stops.unwrap_or_default().to_vec();
        sort_few(&mut stops, |a, b| a.at.total_cmp(&b.at));
        Self(stops)
    }

    pub fn at(&self, life: f64) -> Vec3 {
        color_at(&self.0, life)
    }
}

/// A material's ramp, as stops in order. It allocates nothing.
pub(crate) struct Ramp([ColorStop; limits::RAMP_STOPS], usize);

impl Ramp {
    pub fn new(material: &Material) -> Self {
        let mut stops = [ColorStop { color: Color([255; 3]), at: 0.0 }; limits::RAMP_STOPS];
        let count = stops.iter_mut().zip(material.ramp.iter().flatten()).map(|(slot, stop)| *slot = *stop).count();
        sort_few(&mut stops[..count], |a, b| a.at.total_cmp(&b.at));
        Self(stops, count)
    }

    pub fn stops(&self) -> &[ColorStop] {
        &self.0[..self.1]
    }

    pub fn at(&self, brightness: f64) -> Vec3 {
        color_at(self.stops(), brightness)
    }
}

fn color_at(stops: &[ColorStop], at: f64) -> Vec3 {
    if stops.is_empty() {
        return Vec3::ONE;
    }
    let (from, to, t) = segment(stops, |stop| stop.at, at);
    lerp(Vec3::from(from.color.to_unit()), Vec3::from(to.color.to_unit()), t as f32)
}

/// The keys on each side of `at` and the fraction of the way between them. Beyond the ends, both are the end key.
fn segment<T>(keys: &[T], position: impl Fn(&T) -> f64, at: f64) -> (&T, &T, f64) {
    let next = keys.partition_point(|key| position(key) <= at);
    let (from, to) = (&keys[next.saturating_sub(1)], &keys[next.min(keys.len() - 1)]);
    let span = position(to) - position(from);
    (from, to, if span > 0.0 { (at - position(from)) / span } else { 0.0 })
}
