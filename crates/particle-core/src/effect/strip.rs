//! Trails, strips and beams, and how many quads each may have.
//!
//! An effect's strips share one allowance of quads, so a few are as smooth as they need be, and 10,000 are coarser.

use super::bolt::{Bolt, FEWEST_SEGMENTS};
use super::curve::{Gradient, Keys, LookupTable};
use crate::math::{Micros, SECOND};
use crate::model::{Curve, Look};
use wide::f32x4;

/// The quads that all the trails, strips and beams of an effect may have.
const QUAD_ALLOWANCE: u64 = 1 << 18;
/// The least and the most of that for each.
const SHARES: [u64; 2] = [12, 2048];

/// The segments that a strip needs to show curves along it.
pub(crate) const PROFILE_SEGMENTS: usize = 32;
/// The most segments between two known points of a path.
const SUBDIVISIONS: usize = 8;
/// No tick is shorter.
const SHORTEST_TICK: Micros = SECOND / 90;

/// The quads for each of this many trails, beams and joined particles.
pub(super) fn quad_share(count: u64) -> usize {
    (QUAD_ALLOWANCE / count.max(1)).clamp(SHARES[0], SHARES[1]) as usize
}

/// What is drawn for a particle, besides its trail.
pub(crate) enum Body {
    Billboard,
    /// Nothing, under `trailOnly`.
    Hidden,
    /// A point of a strip.
    Joined,
    Beam(Bolt),
}

impl Body {
    pub fn is_strip(&self) -> bool {
        matches!(self, Self::Beam(_) | Self::Joined)
    }

    /// The most segments between two joined particles. `passes` is 2 with a glow, and otherwise 1.
    pub fn joint_segments(share: usize, passes: usize) -> usize {
        (share / passes).min(SUBDIVISIONS)
    }

    /// The most quads for one particle, with its glow.
    pub(super) fn quads(&self, share: usize, passes: usize) -> usize {
        match self {
            Self::Billboard => passes,
            Self::Hidden => passes - 1,
            Self::Joined => passes * Self::joint_segments(share, passes),
            Self::Beam(bolt) => passes * BeamDetail::within(share / passes, bolt).quads(),
        }
    }
}

/// How much of a beam's shape is drawn.
#[derive(Clone, Copy)]
pub(crate) struct BeamDetail {
    /// Of the trunk. A fork has half as many.
    pub segments: usize,
    pub forks: usize,
}

impl BeamDetail {
    /// Gives up segments, and then forks, to fit in this many quads.
    pub fn within(quads: usize, bolt: &Bolt) -> Self {
        let mut detail = Self { segments: bolt.segments, forks: bolt.forks };
        while detail.quads() > quads && detail.segments > FEWEST_SEGMENTS {
            detail.segments /= 2;
        }
        while detail.quads() > quads && detail.forks > 0 {
            detail.forks -= 1;
        }
        detail
    }

    /// The trunk has a cap at each end.
    fn quads(self) -> usize {
        self.segments + 2 + self.forks * (self.segments / 2)
    }
}

/// A trail along each particle's recent path.
pub(crate) struct Ribbon {
    /// No more than the longest lifetime.
    pub length: Micros,
    /// The longest that it outlasts its particle: its length, or 0 if it has always faded away by then.
    pub linger: Micros,
    pub width: f32,
    /// Whether it fades in over its particle's radius, so that no hard edge lies across the particle.
    pub fades_in: bool,
    pub sprite: u32,
    pub material: u32,
}

impl Ribbon {
    /// How many points of each path are kept, and the least time between them. It is every tick if `share` allows.
    pub fn sampling(&self, share: usize) -> (usize, Micros) {
        let period = (self.length / share as Micros + 1).max(SHORTEST_TICK);
        // One beyond each end, and two for the rounding of their times to ticks.
        ((self.length / period) as usize + 4, period)
    }

    /// The most quads in one. The fade at its head takes one of them.
    pub fn quads(&self, share: usize) -> usize {
        let ticks = (self.length * 60 / SECOND) as usize + 1;
        (ticks * SUBDIVISIONS).max(PROFILE_SEGMENTS + 1).min(share)
    }
}

/// What multiplies the width and the colour along a strip.
pub(crate) struct Profile {
    width: Option<LookupTable>,
    opacity: Option<LookupTable>,
    gradient: Option<Gradient>,
}

impl Profile {
    pub(super) fn new(look: &Look) -> Self {
        let table = |curve: Option<&Curve>, highest| curve.map(|_| LookupTable::new(Keys::new(curve), highest));
        Self {
            width: table(look.trail_width_curve.as_ref(), 1000.0),
            opacity: table(look.trail_opacity_curve.as_ref(), 1.0),
            gradient: look.trail_gradient.as_deref().map(|stops| Gradient::new(Some(stops))),
        }
    }

    pub fn has_curves(&self) -> bool {
        self.width.is_some() || self.opacity.is_some() || self.gradient.is_some()
    }

    /// The width, and the red, green, blue and opacity, at `along` from 0 to 1. An absent curve gives `default`.
    #[inline(always)]
    pub fn at(&self, along: f32, default: f32) -> (f32, f32x4) {
        let value = |table: &Option<LookupTable>| table.as_ref().map_or(default, |table| table.at_one(along));
        let [red, green, blue] = self.gradient.as_ref().map_or([1.0; 3], |gradient| gradient.at(along.into()).into());
        (value(&self.width), [red, green, blue, value(&self.opacity)].into())
    }
}
