//! The line of a beam: straight, bowed or jagged, and its forks. Points are measured from the beam's start.

use crate::limits;
use crate::math::{Micros, clamp_to_f32, clamp_to_vec3, lerp, micros, sin_cos};
use crate::model::Beam;
use crate::random::{Draws, hash_combine};
use glam::Vec3;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use std::f32::consts::TAU;

/// The segments of a line are a power of two, from the first of these to the second.
pub(crate) const FEWEST_SEGMENTS: usize = 4;
const MOST_SEGMENTS: usize = 64;
/// Those of a beam that does not zigzag.
const SMOOTH_SEGMENTS: usize = 32;

/// Each halving of a zigzag's segments has this much of the last one's swing.
const ROUGHNESS: f32 = 0.62;
/// The most that a point swings, as a fraction of the distance to its neighbours. More would double back.
const STEEPEST: f32 = 0.6;

pub(crate) struct Bolt {
    /// From the start to the end, less any spread.
    pub reach: Vec3,
    to_spread: f32,
    bend: Vec3,
    jitter: f32,
    rejitter: Option<Micros>,
    planar: bool,
    pub half_width: f32,
    pub forks: usize,
    pub segments: usize,
}

/// A beam's trunk, or one of its forks.
pub(crate) struct Line {
    points: [Vec3; MOST_SEGMENTS + 1],
    pub segments: usize,
    /// Where on the trunk it starts, from 0 to 1.
    pub root: f32,
}

/// The shape that one beam has for a while.
pub(crate) struct Strike<'a> {
    bolt: &'a Bolt,
    rng: Pcg32,
    pub trunk: Line,
}

impl Bolt {
    pub fn new(beam: &Beam, planar: bool) -> Self {
        let reach = clamp_to_vec3(beam.to, planar) - clamp_to_vec3(beam.from, planar);
        let width = clamp_to_f32(beam.width);
        let jitter = beam.jitter.map_or(0.0, clamp_to_f32);
        let to_spread = beam.to_spread.map_or(0.0, clamp_to_f32);
        // A zigzag finer than the beam is wide would only pinch it.
        let zigzags = ((reach.length().max(to_spread) / width) as usize).clamp(FEWEST_SEGMENTS, MOST_SEGMENTS);
        Self {
            reach,
            to_spread,
            bend: clamp_to_vec3(beam.bend.unwrap_or_default(), planar),
            jitter,
            rejitter: beam.rejitter_ms.map(|ms| micros(ms).max(1)),
            planar,
            half_width: width / 2.0,
            forks: beam.forks.map_or(0, |forks| (*forks).min(limits::FORKS) as usize),
            segments: if jitter > 0.0 { 1 << zigzags.ilog2() } else { SMOOTH_SEGMENTS },
        }
    }

    pub fn is_jagged(&self) -> bool {
        self.jitter > 0.0
    }

    /// The shape that a particle's beam has at an age.
    pub fn strike(&self, draws: Draws, age: Micros) -> Strike<'_> {
        // The end stays put while the zigzag changes.
        let end = self.reach + self.in_ball(&mut Pcg32::seed_from_u64(draws.0)) * self.to_spread;
        let number = self.rejitter.map_or(0, |period| age / period);
        let mut rng = Pcg32::seed_from_u64(hash_combine(draws.0, number as u64));
        let mut trunk = self.zigzag(Vec3::ZERO, end, self.jitter, self.segments, &mut rng);
        for (index, point) in trunk.points[..=self.segments].iter_mut().enumerate() {
            let t = index as f32 / self.segments as f32;
            *point += self.bend * (4.0 * t * (1.0 - t));
        }
        Strike { bolt: self, rng, trunk }
    }

    /// Line segments that trace it with no zigzag.
    pub fn outline(&self) -> Vec<[Vec3; 2]> {
        let point = |step: u8| {
            let t = f32::from(step) / 16.0;
            self.reach * t + self.bend * (4.0 * t * (1.0 - t))
        };
        (0..16).map(|step| [point(step), point(step + 1)]).collect()
    }

    /// A uniformly random point within 1 of the origin.
    fn in_ball(&self, rng: &mut Pcg32) -> Vec3 {
        loop {
            let point = Vec3::new(signed(rng), signed(rng), if self.planar { 0.0 } else { signed(rng) });
            if point.length_squared() <= 1.0 {
                return point;
            }
        }
    }

    /// A random unit vector at right angles to `direction`, which is a unit vector.
    fn across(&self, direction: Vec3, rng: &mut Pcg32) -> Vec3 {
        if self.planar {
            return Vec3::Z.cross(direction) * if rng.random() { 1.0 } else { -1.0 };
        }
        let (first, second) = direction.any_orthonormal_pair();
        let (sin, cos) = sin_cos(rng.random::<f32>() * TAU);
        first * cos + second * sin
    }

    /// Midpoint displacement, kept within `jitter` of the straight line.
    fn zigzag(&self, from: Vec3, to: Vec3, jitter: f32, segments: usize, rng: &mut Pcg32) -> Line {
        let direction = (to - from).try_normalize().unwrap_or(Vec3::Y);
        let mut offsets = [Vec3::ZERO; MOST_SEGMENTS + 1];
        let mut along = [0.0; MOST_SEGMENTS + 1];
        along[segments] = 1.0;
        let mut swing = jitter;
        let mut step = segments / 2;
        while step > 0 {
            let steepest = STEEPEST * from.distance(to) * step as f32 / segments as f32;
            for index in (step..segments).step_by(2 * step) {
                let (before, after) = (index - step, index + step);
                let t = if jitter > 0.0 { 0.5 + 0.14 * signed(rng) } else { 0.5 };
                along[index] = lerp(along[before], along[after], t);
                offsets[index] = lerp(offsets[before], offsets[after], t);
                if jitter > 0.0 {
                    offsets[index] += self.across(direction, rng) * (swing.min(steepest) * between(0.3, 1.0, rng));
                }
            }
            // The first two swings are alike, or one bow would rule the whole shape.
            swing *= if step == segments / 2 { 1.0 } else { ROUGHNESS };
            step /= 2;
        }
        let furthest = offsets[..segments].iter().map(|offset| offset.length_squared()).fold(0.0, f32::max).sqrt();
        let fit = if furthest > jitter { jitter / furthest } else { 1.0 };
        for (offset, &t) in offsets[..=segments].iter_mut().zip(&along) {
            *offset = lerp(from, to, t) + *offset * fit;
        }
        Line { points: offsets, segments, root: 0.0 }
    }
}

impl Strike<'_> {
    /// The next of its forks, which has this number. Each starts at one of every `stride` points of the trunk.
    pub fn fork(&mut self, number: usize, stride: usize) -> Line {
        let Self { bolt, rng, trunk } = self;
        // Each has its own part of the trunk, so that they do not bunch.
        let place = lerp(0.1, 0.8, (number as f32 + rng.random::<f32>()) / bolt.forks as f32);
        let index = ((place * (trunk.segments / stride) as f32) as usize).max(1) * stride;
        let root = index as f32 / trunk.segments as f32;
        let reach = trunk.points[trunk.segments];
        let direction = reach.try_normalize().unwrap_or(Vec3::Y);
        // It leaves on the side away from where the trunk goes next.
        let onwards = trunk.at((root + 0.2).min(1.0)) - trunk.points[index];
        let side = bolt.across(direction, rng);
        let side = if side.dot(onwards) > 0.0 { -side } else { side };
        let (sin, cos) = sin_cos(between(0.4, 0.85, rng));
        let scale = between(0.22, 0.5, rng) * (1.0 - 0.5 * root);
        let way = (direction * cos + side * sin) * (reach.length() * scale);
        let from = trunk.points[index];
        Line { root, ..bolt.zigzag(from, from + way, bolt.jitter * scale * 1.3, trunk.segments / 2, rng) }
    }
}

impl Line {
    /// The point at `t`, from 0 at its start to 1 at its end.
    pub fn at(&self, t: f32) -> Vec3 {
        let position = t * self.segments as f32;
        let index = (position as usize).min(self.segments - 1);
        lerp(self.points[index], self.points[index + 1], position - index as f32)
    }
}

fn between(low: f32, high: f32, rng: &mut Pcg32) -> f32 {
    lerp(low, high, rng.random())
}

fn signed(rng: &mut Pcg32) -> f32 {
    between(-1.0, 1.0, rng)
}
