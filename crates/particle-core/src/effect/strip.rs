//! Trails, strips and beams, and how many quads each may have.
//!
//! An effect's strips share one allowance of quads, so a few are as smooth as they need be, and 10,000 are coarser.

use super::appearance::Appearance;
use super::bolt::{Bolt, FEWEST_SEGMENTS};
use super::curve::{Gradient, Keys, LookupTable};
use super::material::Scroll;
use crate::math::{Micros, SECOND};
use crate::model::{Curve, Look, Material};
use std::sync::OnceLock;
use wide::f32x4;

/// The quads that all the trails, strips and beams of an effect may have.
const QUAD_ALLOWANCE: u64 = 1 << 18;
/// The least and the most of that for each.
const SHARES: [u64; 2] = [12, 2048];

/// The segments that a strip needs to show curves along it.
pub(crate) const PROFILE_SEGMENTS: usize = 32;
/// The most segments that a taper needs: with a sprite or curves along it, and with neither.
const TAPER_SEGMENTS: [usize; 2] = [128, 16];
/// The most segments of a trail for each tick of its path, and of a strip between two particles.
const TICK_SEGMENTS: usize = 8;
const JOINT_SEGMENTS: usize = 32;
/// Those of a beam that has a width curve, if it tapered steeply all along.
const BEAM_TAPER_SEGMENTS: usize = 512;
/// The most round halos for each segment of a bolt's glow.
pub(crate) const HALOS_PER_SEGMENT: usize = 2;
/// No tick is shorter.
const SHORTEST_TICK: Micros = SECOND / 90;

/// The quads for each of this many trails, beams and joined particles.
pub(super) fn quad_share(count: u64) -> usize {
    (QUAD_ALLOWANCE / count.max(1)).clamp(SHARES[0], SHARES[1]) as usize
}

/// What is drawn for a particle, besides its trail.
#[derive(Default)]
pub(crate) enum Body {
    #[default]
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

    /// The most segments between two joined particles.
    pub fn joint_segments(share: usize, glows: bool) -> usize {
        (share / (1 + usize::from(glows))).min(JOINT_SEGMENTS)
    }
}

impl Appearance {
    /// The most quads for one particle, with its glow but not its trail.
    pub(super) fn body_quads(&self, share: usize) -> usize {
        let glows = self.glow.is_some();
        let passes = 1 + usize::from(glows);
        match &self.body {
            Body::Billboard => passes,
            Body::Hidden => passes - 1,
            Body::Joined => passes * Body::joint_segments(share, glows),
            // Its segments depend on its length and width. The least detail has its trunk, its caps and a glow.
            Body::Beam(_) if self.is_beam_bound => share.max(4 * FEWEST_SEGMENTS),
            Body::Beam(bolt) => BeamDetail::within(share, bolt, self).quads(glows),
        }
    }
}

/// Holds a strip's sprite where it was laid. Each particle slides down the sprite as it ages, and the sprite scrolls
/// down as fast.
#[derive(Clone, Copy)]
pub(crate) struct Pin {
    /// How fast a particle's V falls.
    pub per_second: f32,
}

impl Pin {
    /// A lifetime is the whole sprite. In a `cycle` that the strip runs on through, the repeats are made whole.
    pub(super) fn new(material: &Material, lifetime: Micros, cycle: Option<Micros>) -> Self {
        let per_second = SECOND as f64 / lifetime as f64;
        let tile = material.tile.map_or(1.0, |[_, along]| along);
        let per_second = match cycle.filter(|_| tile > 1e-6) {
            Some(cycle) => {
                let repeats_per_unit = tile * cycle as f64 / SECOND as f64;
                (per_second * repeats_per_unit + 1e-9).floor().max(1.0) / repeats_per_unit
            }
            None => per_second,
        };
        Self { per_second: per_second as f32 }
    }

    /// The material's own scroll, with that added.
    pub(super) fn scroll(self, material: &Material) -> Scroll {
        let held = |[across, along]: [f64; 2], tile: Option<[f64; 2]>| {
            [across, along - tile.map_or(1.0, |tile| tile[1]) * f64::from(self.per_second)]
        };
        let Scroll { sprite, map } = Scroll::new(material);
        Scroll { sprite: held(sprite, material.tile), map: held(map, material.erode_tile.or(material.tile)) }
    }
}

/// How much of a beam's shape is drawn.
#[derive(Clone, Copy)]
pub(crate) struct BeamDetail {
    /// Of the trunk. A fork has half as many.
    pub segments: usize,
    /// The most parts that a segment is cut into where it tapers.
    pub subdivisions: usize,
    pub forks: usize,
}

impl BeamDetail {
    /// Gives up subdivisions, then segments, and then forks, to fit in this many quads.
    pub fn within(quads: usize, bolt: &Bolt, look: &Appearance) -> Self {
        let subdivisions = if look.profile.width.is_some() { BEAM_TAPER_SEGMENTS / bolt.segments } else { 1 };
        let mut detail = Self { segments: bolt.segments, subdivisions, forks: bolt.forks };
        while detail.quads(look.glow.is_some()) > quads {
            match detail {
                Self { subdivisions: 2.., .. } => detail.subdivisions -= 1,
                Self { segments, .. } if segments > FEWEST_SEGMENTS => detail.segments /= 2,
                Self { forks: 1.., .. } => detail.forks -= 1,
                _ => break,
            }
        }
        detail
    }

    /// The trunk has a cap at each end.
    fn quads(self, glows: bool) -> usize {
        let segments = self.segments + self.forks * (self.segments / 2);
        let glow = if glows { segments * self.subdivisions.max(HALOS_PER_SEGMENT) + 2 } else { 0 };
        segments * self.subdivisions + 2 + glow
    }
}

/// A trail along each particle's recent path.
pub(crate) struct Ribbon {
    /// No more than the longest lifetime.
    pub length: Micros,
    /// The most that a binding can make that.
    pub longest: Micros,
    /// The longest that it outlasts its particle: its length, or 0 if it has always faded away by then.
    pub linger: Micros,
    pub width: f32,
    /// Whether it fades in over its particle's radius, so that no hard edge lies across the particle.
    pub fades_in: bool,
    /// Whether it has no sprite, material or curves, and so nothing that would show its segments.
    pub is_plain: bool,
    pub sprite: u32,
    pub material: u32,
}

impl Ribbon {
    /// How many points of each path are kept, and the least time between them. It is every tick if `share` allows.
    pub fn sampling(&self, share: usize) -> (usize, Micros) {
        // The spline between two points is good for two segments.
        let period = (2 * self.longest / share as Micros + 1).max(SHORTEST_TICK);
        // One beyond each end, and two for the rounding of their times to ticks.
        ((self.longest / period) as usize + 4, period)
    }

    /// The most quads in one. The fade at its head takes one of them.
    pub fn quads(&self, share: usize) -> usize {
        let ticks = (self.longest * 60 / SECOND) as usize + 1;
        (ticks * TICK_SEGMENTS).max(self.taper_segments() + 2).min(share)
    }

    pub fn taper_segments(&self) -> usize {
        TAPER_SEGMENTS[usize::from(self.is_plain)]
    }
}

/// What multiplies the width and the colour along a strip.
#[derive(Default)]
pub(crate) struct Profile {
    width: Option<LookupTable>,
    opacity: Option<LookupTable>,
    gradient: Option<Gradient>,
    steepest: OnceLock<f32>,
}

impl Profile {
    pub(super) fn new(look: &Look) -> Self {
        let table = |curve: Option<&Curve>, highest| curve.map(|_| LookupTable::new(Keys::new(curve), highest));
        Self {
            width: table(look.trail_width_curve.as_ref(), 1000.0),
            opacity: table(look.trail_opacity_curve.as_ref(), 1.0),
            gradient: look.trail_gradient.as_deref().map(|stops| Gradient::new(Some(stops))),
            steepest: OnceLock::new(),
        }
    }

    pub fn has_curves(&self) -> bool {
        self.width.is_some() || self.opacity.is_some() || self.gradient.is_some()
    }

    /// How fast a ribbon's width changes along it, at the most. It is no less than the plain taper's 1, since a sprite
    /// is also skewed where a wide ribbon turns.
    #[inline(always)]
    pub fn steepest(&self) -> f32 {
        let Some(width) = &self.width else { return 1.0 };
        *self.steepest.get_or_init(|| {
            let at = |step: usize| width.at_one(step as f32 / PROFILE_SEGMENTS as f32);
            let changes = (0..PROFILE_SEGMENTS).map(|step| (at(step + 1) - at(step)).abs());
            (changes.fold(0.0, f32::max) * PROFILE_SEGMENTS as f32).max(1.0)
        })
    }

    /// The width, and the red, green, blue and opacity, at `along` from 0 to 1. An absent curve gives `default`.
    #[inline(always)]
    pub fn at(&self, along: f32, default: f32) -> (f32, f32x4) {
        let value = |table: &Option<LookupTable>| table.as_ref().map_or(default, |table| table.at_one(along));
        let [red, green, blue] = self.gradient.as_ref().map_or([1.0; 3], |gradient| gradient.at(along.into()).into());
        (value(&self.width), [red, green, blue, value(&self.opacity)].into())
    }
}
