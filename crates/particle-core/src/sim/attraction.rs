//! Pulls towards a point or a surface.
//!
//! Near its target a pull changes too fast to be read once a tick: a particle would gain energy on one pass and lose it
//! on another, and sooner or later be flung out. On such a close pass the pull is instead its mean over the move, so
//! that the work it does is exactly the potential energy that the particle gives up (a discrete gradient).

use crate::effect::motion::Attractor;
use crate::simd::{self, Vec3x4, lanes};
use glam::Vec3;
use wide::f32x4;

/// A pass is close if the target is within this many of the window's moves. A constant pull changes only in direction.
const CLOSE_CONSTANT: f32 = 2.0;
const CLOSE_INVERSE_SQUARE: f32 = 12.0;

/// The relative error that is accepted in a mean pull, and the most iterations that it may take.
const TOLERANCE: f32 = 1e-5;
const MAX_ITERATIONS: usize = 40;

/// How often several pulls are solved in turn, since each changes the move that the others act over.
const ROUNDS: usize = 4;

/// The moves of four particles through a window.
#[derive(Clone, Copy)]
pub(super) struct Moves {
    pub from: Vec3x4,
    /// Where forces are read.
    pub midpoint: Vec3x4,
    /// Where they end with no acceleration.
    pub coasted: Vec3x4,
    /// How far a unit of acceleration moves their ends.
    pub response: f32x4,
}

/// An attractor, and where it is for each of four particles.
#[derive(Clone, Copy)]
pub(super) struct PlacedAttractor<'a> {
    pub attractor: &'a Attractor,
    pub centre: Vec3x4,
}

/// Adds the attractors' pulls to the other acceleration. `pulls` is scratch space, with an entry for each.
pub(super) fn attract<'a>(
    attractors: impl Iterator<Item = PlacedAttractor<'a>> + Clone,
    moves: &Moves,
    others: Vec3x4,
    pulls: &mut [Pull],
) -> Vec3x4 {
    let mut total = others;
    for (placed, pull) in attractors.clone().zip(&mut *pulls) {
        *pull = placed.pull_at(moves.midpoint);
        total = total + pull.acceleration;
    }
    // A particle that turns round within the window goes further than its ends are apart.
    let coast = moves.coasted - moves.from;
    let travel = coast + total * moves.response;
    let travel_squared = simd::max(travel.dot(travel), coast.dot(coast));
    let close = |pull: &Pull| pull.safe_travel_squared.simd_lt(travel_squared).to_bitmask();
    for lane in lanes(pulls.iter().fold(0, |any, pull| any | close(pull))) {
        let is_close = |pull: &Pull| close(pull) >> lane & 1 == 1;
        let rounds = if pulls.iter().filter(|pull| is_close(pull)).count() > 1 { ROUNDS } else { 1 };
        let response = moves.response.as_array()[lane];
        for _ in 0..rounds {
            for (placed, pull) in attractors.clone().zip(&mut *pulls).filter(|(_, pull)| is_close(pull)) {
                let rest = total.lane(lane) - pull.acceleration.lane(lane);
                let centre = placed.centre.lane(lane);
                let from = moves.from.lane(lane) - centre;
                let unpulled = moves.coasted.lane(lane) + rest * response - centre;
                let mean = mean_pull(placed.attractor, from, unpulled, response);
                pull.acceleration.set_lane(lane, mean);
                total.set_lane(lane, rest + mean);
            }
        }
    }
    total
}

/// One attractor's pull on four particles.
#[derive(Clone, Copy, Default)]
pub(super) struct Pull {
    acceleration: Vec3x4,
    /// The square of the longest move that is not a close pass.
    safe_travel_squared: f32x4,
}

impl PlacedAttractor<'_> {
    #[inline(always)]
    fn pull_at(&self, position: Vec3x4) -> Pull {
        let attractor = self.attractor;
        let mut towards = self.centre - position;
        let centre_squared = towards.dot(towards);
        if let Some(radii) = attractor.radii.map(Vec3x4::splat) {
            let direction = towards.zip(radii, |part, radius| part / radius).unit();
            towards = towards - direction.zip(radii, |part, radius| part * radius);
        }
        let distance_squared = towards.dot(towards);
        let (attenuation, close) = match attractor.inverse_square {
            true => (simd::max(distance_squared, f32x4::ONE), CLOSE_INVERSE_SQUARE),
            false => (f32x4::ONE, CLOSE_CONSTANT),
        };
        Pull {
            acceleration: towards.unit() * (attractor.strength / attenuation),
            safe_travel_squared: simd::min(distance_squared, centre_squared) * (1.0 / (close * close)),
        }
    }
}

/// The pull that conserves energy over one move. `from` and `unpulled`, its end without this pull, are relative to the
/// attractor's centre.
///
/// The pull lies along the line from the centre to the middle of the move, which also conserves angular momentum. That
/// leaves one unknown, its fraction of full strength, which is between −1 and 1 however strong the attractor is.
fn mean_pull(attractor: &Attractor, from: Vec3, unpulled: Vec3, response: f32) -> Vec3 {
    let Some(outward) = (from + unpulled).try_normalize() else { return Vec3::ZERO };
    let surface = attractor.radii.map_or(0.0, |radii| (outward / radii).length_recip());
    let start = from.length();
    let mean_given = |fraction: f32| {
        let to = unpulled - outward * (fraction * attractor.strength * response);
        let end = to.length();
        let alignment = (from + to).dot(outward) / (start + end).max(f32::MIN_POSITIVE);
        mean_fraction(attractor, start - surface, end - surface) * alignment
    };
    let (mut low, mut high) = (-1.0, 1.0);
    let mut fraction = 0.0;
    for iteration in 0..MAX_ITERATIONS {
        let mean = mean_given(fraction);
        if (mean - fraction).abs() <= TOLERANCE * mean.abs() {
            break;
        }
        *(if mean > fraction { &mut low } else { &mut high }) = fraction;
        // Fixed-point iteration converges in two or three steps for a weak pull. Bisection always converges.
        fraction = if iteration < 6 && low <= mean && mean <= high { mean } else { (low + high) / 2.0 };
    }
    outward * (-fraction * attractor.strength)
}

/// The mean fraction of full strength between two heights above the target. Inside a surface both are negative.
fn mean_fraction(attractor: &Attractor, from: f32, to: f32) -> f32 {
    let (low, high) = if from < to { (from, to) } else { (to, from) };
    if low < 0.0 && high > 0.0 {
        let potential = |distance: f32| distance * mean_falloff(attractor, 0.0, distance);
        (potential(high) - potential(-low)) / (high - low)
    } else if low < 0.0 {
        -mean_falloff(attractor, -high, -low)
    } else {
        mean_falloff(attractor, low, high)
    }
}

/// The mean of the falloff between two distances.
fn mean_falloff(attractor: &Attractor, near: f32, far: f32) -> f32 {
    if !attractor.inverse_square || far <= 1.0 {
        1.0
    } else if near >= 1.0 {
        1.0 / (near * far)
    } else {
        ((1.0 - near) + (far - 1.0) / far) / (far - near)
    }
}
